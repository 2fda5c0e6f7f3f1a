//! Zones: places to hold, or to keep inside.

use muster_rules::{
    parts::{Points, zones_are_held},
    player::Role,
    rules::Rules,
    scoring::Statistic,
    verdict::Winner,
};

use super::{
    Errand, Objective, ObjectiveAction, ObjectiveBehavior, ObjectiveContext, ObjectiveProfile,
    ObjectiveView, Occupant, errand::attacks,
};
use crate::{Damage, HookResult, Map, PlayerState, Replicate, Usable, World};

#[derive(Debug)]
pub(super) struct Zone;

/// What the server counts.
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
pub(super) struct ZoneState {
    /// Ticks held since the last points.
    #[net(local)]
    held: u32,
    /// Ticks that the challenger has to their credit.
    #[net(local)]
    claimed: u32,
    /// Ticks in play in this round.
    #[net(local)]
    age: u32,
}

impl ObjectiveBehavior for Zone {
    type State = ZoneState;

    fn profile(&self, rules: &Rules) -> ObjectiveProfile {
        ObjectiveProfile {
            is_taken: zones_are_held(rules),
            is_boundary: rules.zones.outside_damage > 0.0,
            ..ObjectiveProfile::place("zone")
        }
    }

    fn errand(
        &self,
        _: &ZoneState,
        world: &World,
        zone: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Errand> {
        let is_threatened = zone.owner.is_some() || zone.capture.is_some() || zone.is_contested;
        Some(
            match attacks(world, &world.rules().zones.attackers, player.team) {
                _ if !zone.profile.is_taken => Errand::Shelter,
                true if zone.owner == Some(world.party_of(player)) => Errand::Hold,
                true => Errand::Take,
                false if is_threatened => Errand::Contest,
                false => Errand::Guard,
            },
        )
    }

    fn is_played(&self, zone: &Objective, _: &Map, rules: &Rules) -> bool {
        zone.is_tagged(&rules.zones.tag)
    }

    fn begin(&self, _: &mut ZoneState, ctx: &mut ObjectiveContext<'_>) -> HookResult {
        let rules = ctx.rules();
        let may_own =
            |&team: &_| rules.zones.stays_owned && attacks(ctx, &rules.zones.attackers, Some(team));
        let team = ctx.view().team().filter(may_own);
        ctx.status.owner = team.map(|team| Winner::Team(rules.alliance_of(team)));
        Ok(())
    }

    fn tick(&self, state: &mut ZoneState, ctx: &mut ObjectiveContext<'_>) -> HookResult {
        if ctx.is_live() {
            if state.age == 0 {
                plan_shrinking(ctx);
            }
            state.age = state.age.saturating_add(1);
            if state.age.is_multiple_of(ctx.now().rate.per_second().into()) {
                hurt_outsiders(ctx);
            }
        }
        if zones_are_held(ctx.rules()) {
            hold(state, ctx);
        }
        Ok(())
    }

    fn usable(
        &self,
        _: &ZoneState,
        world: &World,
        zone: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Usable> {
        let seconds = world.rules().zones.use_seconds;
        let is_open = seconds > 0.0 && !zone.is_contested && world.is_in(player.index, zone);
        (is_open && world.errand(player.index, zone) == Some(Errand::Take))
            .then(|| Usable::new("use-capture").held_for(seconds).anywhere())
    }

    fn used(
        &self,
        state: &mut ZoneState,
        ctx: &mut ObjectiveContext<'_>,
        user: Occupant,
    ) -> HookResult {
        // A teammate's hold may have ended on the same tick.
        if ctx.status.owner != Some(user.party) {
            hand_over(state, ctx, user, ObjectiveAction::Captured);
        }
        Ok(())
    }
}

fn plan_shrinking(ctx: &mut ObjectiveContext<'_>) {
    let rules = ctx.rules().zones.clone();
    if rules.shrink_to < 1.0 {
        ctx.resize(
            rules.shrink_to,
            rules.shrink_after_seconds,
            rules.shrink_seconds,
        );
    }
    if rules.drifts {
        // A start is a place where a pawn is known to fit, with no navmesh to wait for.
        let (zone, map) = (ctx.view(), ctx.map().clone());
        let starts = map.starts().iter().filter(|start| start.enabled);
        let places = starts.map(|start| start.transform.position);
        let places: Vec<_> = places.filter(|&place| zone.contains(place)).collect();
        if let Some(place) = ctx.random().pick(&places) {
            let to = place.with_y(zone.position.y);
            ctx.glide(to, rules.shrink_after_seconds, rules.shrink_seconds);
        }
    }
}

/// Of several zones, the first hurts those who are in none.
fn hurt_outsiders(ctx: &mut ObjectiveContext<'_>) {
    let shelters = || {
        ctx.objectives()
            .filter(|it| it.profile.is_boundary && it.kind == ctx.view().kind)
    };
    if shelters()
        .next()
        .is_none_or(|first| first.actor != ctx.id())
    {
        return;
    }
    let is_outside = |it: &Occupant| !shelters().any(|zone| zone.contains(it.feet));
    let outsiders: Vec<_> = ctx.occupants().filter(is_outside).collect();
    for outsider in outsiders {
        ctx.damage(Damage::new(
            outsider.pawn,
            ctx.rules().zones.outside_damage,
            "zone",
        ));
    }
}

fn hold(state: &mut ZoneState, ctx: &mut ObjectiveContext<'_>) {
    let inside = ctx.inside();
    let attackers = &ctx.rules().zones.attackers;
    let first = inside
        .iter()
        .find(|it| attacks(ctx, attackers, it.who.team()))
        .copied();
    let is_contested = first.is_some_and(|first| inside.iter().any(|it| it.party != first.party));
    let was_contested = std::mem::replace(&mut ctx.status.is_contested, is_contested);

    let owner = ctx.status.owner;
    let has_left = matches!(owner, Some(Winner::Player(owner))
        if ctx.player(owner).is_none_or(|it| it.role != Role::Player));
    let is_vacated =
        !ctx.rules().zones.stays_owned && inside.iter().all(|it| Some(it.party) != owner);
    if has_left || is_vacated {
        state.held = 0;
        ctx.disown();
    }
    if is_contested {
        if !was_contested {
            ctx.report(ObjectiveAction::Contested, None);
        }
        return;
    }
    if ctx.rules().zones.use_seconds <= 0.0 {
        claim(state, ctx, first);
    }
    if let Some(owner) = ctx.status.owner {
        state.held = (state.held + 1) % u32::from(ctx.now().rate.per_second());
        if state.held == 0 {
            award(ctx, owner, ctx.rules().scoring.hold, Statistic::ZoneSeconds);
        }
    }
}

/// Counts for a side that is alone in a zone which is not theirs, and otherwise lets a claim fade.
fn claim(state: &mut ZoneState, ctx: &mut ObjectiveContext<'_>, first: Option<Occupant>) {
    let needed = ctx.now().rate.ticks(ctx.rules().zones.capture_seconds);
    let earlier = ctx.status.capture.map(|(side, _)| side);
    let first = first.filter(|first| Some(first.party) != ctx.status.owner);
    state.claimed = match first {
        None => state.claimed.saturating_sub(1),
        Some(first) if Some(first.party) == earlier => state.claimed + 1,
        Some(_) => 1,
    };
    let challenger = first
        .map(|first| first.party)
        .or(earlier)
        .filter(|_| state.claimed > 0);
    ctx.status.capture = challenger.map(|side| (side, state.claimed as f32 / needed.max(1) as f32));
    match first.filter(|_| state.claimed >= needed) {
        Some(first) if needed == 0 => hand_over(state, ctx, first, ObjectiveAction::Taken),
        Some(first) => hand_over(state, ctx, first, ObjectiveAction::Captured),
        None => {}
    }
}

fn hand_over(
    state: &mut ZoneState,
    ctx: &mut ObjectiveContext<'_>,
    to: Occupant,
    action: ObjectiveAction,
) {
    ctx.disown();
    (state.held, state.claimed) = (0, 0);
    (ctx.status.owner, ctx.status.capture) = (Some(to.party), None);
    ctx.report(action, to.who);
    if action == ObjectiveAction::Captured {
        award(
            ctx,
            to.party,
            ctx.rules().scoring.capture,
            Statistic::Captures,
        );
    }
}

fn award(ctx: &mut ObjectiveContext<'_>, party: Winner, points: Points, statistic: Statistic) {
    for member in ctx.inside().iter().filter(|it| it.party == party) {
        ctx.count(member.who.player(), statistic);
    }
    ctx.award_party(party, points);
}
