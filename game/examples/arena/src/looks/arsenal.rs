//! The weapon in a soldier's hands, as its own player and as others see it.

use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyrox_muster::prelude::*;

use super::{WeaponLook, clips::SpareAnimator, counter::Counter, easing, show, turn};
use crate::Arsenal;

/// Seconds for which a muzzle flash shows.
const FLASH: f32 = 0.04;

/// Shows the weapon that a soldier holds, and its shots.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "58b0a3c9-f614-4d7e-a029-6c3e8f51b908")]
#[visit(optional)]
pub struct ArsenalLook {
    /// The model of a Character Animator that is shown to its owner, and comes before this script.
    /// It recoils. Keep what is under it within the soldier's radius, so that it never enters a wall.
    pub view: Handle<Node>,
    /// Under the view. What [`add_clips`](Self::add_clips) is for.
    pub hands: Handle<Node>,
    /// One for each weapon of the Arsenal.
    pub weapons: Vec<WeaponLook>,
    /// What others see in the arms of a soldier who has no weapon.
    pub blade: Handle<Node>,
    /// The same for its own player, under the hands.
    pub own_blade: Handle<Node>,
    /// A hidden mesh of one metre each way, of which small copies fly from a wall that is hit.
    pub spark: Handle<Node>,
    /// The same, for a hit on a soldier.
    pub chip: Handle<Node>,
    /// What it has shown so far.
    #[reflect(hidden)]
    #[visit(skip)]
    pub motion: ArsenalMotion,
}

/// What an [`ArsenalLook`] carries from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct ArsenalMotion {
    shots: Counter,
    flash_left: f32,
    /// 0 at rest, and 1 for a rifle's shot.
    recoil: f32,
    animator: SpareAnimator,
}

impl Actor for ArsenalLook {
    type State = ();
}

impl ScriptTrait for ArsenalLook {}

impl ActorScript for ArsenalLook {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let world = ctx.world();
        let (Some(state), Some(eye)) = (world.state::<Arsenal>(ctx.id), world.eye(ctx.id)) else {
            return;
        };
        let (weapon, motion) = (Arsenal::held_by(world, ctx.id), &mut self.motion);
        let is_of_weapon = |look: &WeaponLook| {
            weapon.is_some_and(|weapon| weapon.word.eq_ignore_ascii_case(&look.word))
        };
        let has_fired = motion.shots.is_new(state.shots);
        motion.flash_left = if has_fired {
            FLASH
        } else {
            motion.flash_left - ctx.dt
        };
        // A heavy kick takes longer to settle.
        motion.recoil *= 1.0 - easing(ctx.dt, 0.035 * motion.recoil.max(1.0));

        let graph = &mut ctx.scene.graph;
        for look in &self.weapons {
            let is_held = is_of_weapon(look);
            for (model, flash) in [(look.model, look.flash), (look.own_model, look.own_flash)] {
                show(graph, model, is_held);
                show(graph, flash, is_held && motion.flash_left > 0.0);
                if has_fired && is_held {
                    turn(
                        graph,
                        flash,
                        Quat::from_rotation_z(f32::from(state.shots) * 2.4),
                    );
                    motion.recoil = look.kick;
                }
            }
        }
        for blade in [self.blade, self.own_blade] {
            show(graph, blade, weapon.is_none());
        }
        let mut animator = std::mem::take(&mut self.motion.animator);
        animator.present(ctx, self.view, |graph, motor| self.add_clips(graph, motor));
        self.motion.animator = animator;
        if let (Some(_), Ok(view)) = (ctx.view, ctx.scene.graph.try_get_node_mut(self.view)) {
            let (at, recoil) = (view.local_transform_mut(), self.motion.recoil);
            let facing = Quat::from(**at.rotation());
            at.offset((facing * Vec3::Z * -0.012 * recoil).into());
            at.set_rotation((facing * Quat::from_rotation_x(-0.015 * recoil)).into());
        }
        let look = self
            .weapons
            .iter()
            .find(|look| has_fired && is_of_weapon(look));
        if let Some((look, weapon)) = look.zip(weapon) {
            look.show_shot(
                ctx,
                weapon,
                ctx.view.unwrap_or(eye),
                [self.spark, self.chip],
            );
        }
    }
}
