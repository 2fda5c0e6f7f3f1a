//! What is heard of a soldier and of a grenade.

use fyrox_muster::prelude::*;

use super::counter::Counter;
use crate::{Arsenal, Grenade, HitLanded, Melee, Wounded};

/// Plays a soldier's sounds. Those of its shots are in its Arsenal Look.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f82c6d1-a45e-4b90-97d3-e60b1c58a40a")]
#[visit(optional)]
pub struct SoldierSounds {
    /// Each blow.
    pub swing: SoundEffect,
    /// Taking another weapon in hand.
    pub draw: SoundEffect,
    /// Changing the magazine. Only its own player's machine knows of that.
    pub reload: SoundEffect,
    /// Tells its player that they have hurt someone.
    pub hit: SoundEffect,
    /// Tells its player that they have been hurt.
    pub hurt: SoundEffect,
    /// As it falls apart.
    pub death: SoundEffect,
    /// What has been heard of it so far.
    #[reflect(hidden)]
    #[visit(skip)]
    pub heard: SoldierHeard,
}

/// What [`SoldierSounds`] carries from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct SoldierHeard {
    swings: Counter,
    /// The weapon in hand in the last frame, if there was a last frame.
    held: Option<Option<usize>>,
    was_reloading: bool,
    position: Option<Vec3>,
}

impl Actor for SoldierSounds {
    type State = ();
}

impl ScriptTrait for SoldierSounds {}

impl ActorScript for SoldierSounds {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let (world, heard) = (ctx.world(), &mut self.heard);
        heard.position = world.eye(ctx.id).map(|eye| eye.position);
        if let Some((melee, position)) = world.state::<Melee>(ctx.id).zip(heard.position)
            && heard.swings.is_new(melee.swings)
        {
            ctx.play_sound(&self.swing, position);
        }
        if let Some((arsenal, position)) = world.state::<Arsenal>(ctx.id).zip(heard.position) {
            if heard
                .held
                .replace(arsenal.held())
                .is_some_and(|before| before != arsenal.held())
            {
                ctx.play_sound(&self.draw, position);
            }
            let is_reloading = arsenal.reload.is_set();
            if !std::mem::replace(&mut heard.was_reloading, is_reloading) && is_reloading {
                ctx.play_sound(&self.reload, position);
            }
        }
        // These events reach only the machine of the player whom they name.
        let owner = world.owner(ctx.id).map(|player| player.index);
        for event in ctx.events {
            let EventKind::Game(message) = &event.kind else {
                continue;
            };
            let (hit, wound) = (message.get::<HitLanded>(), message.get::<Wounded>());
            if hit.is_some_and(|hit| Some(hit.attacker) == owner) {
                ctx.play_unplaced_sound(&self.hit);
            }
            if wound.is_some_and(|wound| Some(wound.victim) == owner) {
                ctx.play_unplaced_sound(&self.hurt);
            }
        }
    }

    fn vanish(&mut self, ctx: &mut PresentContext<'_>) {
        if let Some(position) = self.heard.position {
            ctx.play_sound(&self.death, position);
        }
    }
}

/// Plays a grenade's sounds.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9d15e7b8-02fc-4c63-a8b1-74c3f9e6d20b")]
#[visit(optional)]
pub struct GrenadeSounds {
    /// As it leaves the hand.
    pub throw: SoundEffect,
    /// As it bursts.
    pub explosion: SoundEffect,
    /// Whether it had burst in the last frame; `None` before its first.
    #[reflect(hidden)]
    #[visit(skip)]
    pub had_burst: Option<bool>,
}

impl Actor for GrenadeSounds {
    type State = ();
}

impl ScriptTrait for GrenadeSounds {}

impl ActorScript for GrenadeSounds {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let world = ctx.world();
        let Some((grenade, at)) = world.state::<Grenade>(ctx.id).zip(world.transform(ctx.id))
        else {
            return;
        };
        match (self.had_burst.replace(grenade.has_burst), grenade.has_burst) {
            (None, false) => ctx.play_sound(&self.throw, at.position),
            (None | Some(false), true) => ctx.play_sound(&self.explosion, at.position),
            _ => {}
        }
    }
}
