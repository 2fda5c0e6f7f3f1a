//! Puts a soldier's own values into the widgets of `arena_hud.ui`.

use fyrox_muster::{MarkedHit, prelude::*};

use crate::{
    Ammunition, Arsenal, GrenadePouch, Health, HitLanded, Hull, Seats, Wounded, controls, soldier,
};

/// Faster than this, in metres a second, those in a vehicle are not reminded how to get out.
const UNDER_WAY: f32 = 2.0;

pub(crate) fn show(ctx: &ControlsContext<'_>, hud: &mut HudAccess<'_>) {
    let (pawn, is_driving) = (soldier::of(ctx, ctx.me), controls::driven(ctx).is_some());
    hud.set_visible("Soldier", pawn.is_some());
    if let Some(pawn) = pawn {
        show_health(ctx, pawn, hud);
        show_weapons(ctx, ctx.pawn().unwrap_or(pawn), hud);
    }
    hud.set_visible("Crosshair", !is_driving);
    let vehicle = pawn.and_then(|pawn| Seats::vehicle_of(ctx, pawn));
    let velocity = vehicle.and_then(|it| ctx.velocity(it)).unwrap_or_default();
    hud.set_visible("Use Prompt", velocity.length() < UNDER_WAY);
    for event in ctx.events {
        let EventKind::Game(message) = &event.kind else {
            continue;
        };
        if let Some(hit) = message
            .get::<HitLanded>()
            .filter(|hit| hit.attacker == ctx.me)
        {
            hud.flash(
                "Hit Marker",
                if hit.is_fatal {
                    MarkedHit::Lethal
                } else {
                    MarkedHit::Hurt
                },
            );
        }
        if let Some(wound) = message
            .get::<Wounded>()
            .filter(|wound| wound.victim == ctx.me)
        {
            hud.point_at("Damage Direction", wound.from.into());
        }
    }
}

fn show_health(world: &World, pawn: ActorId, hud: &mut HudAccess<'_>) {
    if let Some((health, state)) = world.part::<Health>(pawn).zip(world.state::<Health>(pawn)) {
        hud.set_gauge("Health", state.points, health.full);
    }
    let vehicle = Seats::vehicle_of(world, pawn);
    let hull = vehicle.and_then(|it| world.part::<Hull>(it).zip(world.state::<Hull>(it)));
    hud.set_visible("Vehicle", hull.is_some());
    if let Some((hull, state)) = hull {
        hud.set_gauge("Vehicle", hull.strength - state.damage, hull.strength);
    }
}

fn show_weapons(world: &World, pawn: ActorId, hud: &mut HudAccess<'_>) {
    let held = Arsenal::held_by(world, pawn).zip(world.state::<Arsenal>(pawn));
    hud.set_visible("Ammunition", held.is_some());
    if let Some((weapon, state)) = held {
        let Ammunition { rounds, spare } = state.in_hand();
        let words = hud.translations();
        let title = words.name("weapon", &weapon.title);
        let caption = match spare {
            _ if state.reload.is_set() => words.text_or("arena-reloading", "Reloading…"),
            0 | Ammunition::ENDLESS => title,
            _ => format!("{title} +{spare}"),
        };
        hud.set_text("Ammunition", &caption);
        hud.set_gauge("Ammunition", rounds.into(), weapon.magazine.into());
    }
    let pouch = world
        .part::<GrenadePouch>(pawn)
        .zip(world.state::<GrenadePouch>(pawn));
    let pouch = pouch.filter(|(_, state)| state.is_issued || state.grenades > 0);
    hud.set_visible("Grenades", pouch.is_some());
    if let Some((pouch, state)) = pouch {
        hud.set_gauge("Grenades", state.grenades.into(), pouch.count.into());
    }
}
