//! The weapon in a soldier's hands, as its own player and as others see it.

use fyrox::{core::pool::Handle, scene::node::Node};
use fyrox_muster::prelude::*;

use super::{
    Pace, WeaponLook,
    counter::{Counter, Swing},
    easing, restrict, shift, show, turn,
};
use crate::{Arsenal, Melee, Soldier, input};

/// Seconds for which a muzzle flash shows.
const FLASH: f32 = 0.04;

/// Shows the weapon that a soldier holds, and its shots.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "58b0a3c9-f614-4d7e-a029-6c3e8f51b908")]
#[visit(optional)]
pub struct ArsenalLook {
    /// A child of the root that is kept at its own player's camera, and that only they see. Keep
    /// what is under it within the soldier's radius, so that it never enters a wall.
    pub view: Handle<Node>,
    /// Under the view. It bobs, recoils, strikes, and dips to reload and to switch.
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
    /// The pose that it has got to.
    #[reflect(hidden)]
    #[visit(skip)]
    pub motion: ArsenalMotion,
}

/// What an [`ArsenalLook`] carries from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct ArsenalMotion {
    shots: Counter,
    swing: Swing,
    held: Option<usize>,
    flash_left: f32,
    pace: Pace,
    /// Each of these is 0 at rest, and about 1 at its usual most.
    bob: f32,
    recoil: f32,
    dip: f32,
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
        motion.dip += (f32::from(state.reload.is_set()) - motion.dip) * easing(ctx.dt, 0.06);
        if std::mem::replace(&mut motion.held, state.held()) != state.held() {
            motion.dip = 4.0;
        }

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
        show(graph, self.view, ctx.view.is_some());
        if let Some(view) = ctx.view {
            self.hold(ctx, view);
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

impl ArsenalLook {
    /// Keeps the hands at the camera, which turns between ticks as the pawn does not.
    fn hold(&mut self, ctx: &mut PresentContext<'_>, view: Eye) {
        let world = ctx.world();
        let Some((at, body)) = world.transform(ctx.id).zip(world.state::<Soldier>(ctx.id)) else {
            return;
        };
        let (graph, motion) = (&mut ctx.scene.graph, &mut self.motion);
        let ((yaw, pitch), undo) = (input::angles(view.direction), at.rotation.inverse());
        restrict(graph, self.view, ctx.first_person_mask);
        shift(
            graph,
            self.view,
            undo * (view.position - at.position) / at.scale,
        );
        turn(
            graph,
            self.view,
            undo * Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch),
        );

        motion.pace.follow(at.position, ctx.dt);
        let effort = if body.motor.grounded {
            motion.pace.effort()
        } else {
            0.0
        };
        motion.bob += (effort - motion.bob) * easing(ctx.dt, 0.08);
        let stride = motion.pace.stride;
        let bob = Vec3::new(0.003 * stride.sin(), 0.002 * (2.0 * stride).cos(), 0.0) * motion.bob;
        let swings = world.state::<Melee>(ctx.id).map_or(0, |melee| melee.swings);
        let blow = motion.swing.follow(swings, ctx.dt);
        let offset = Vec3::new(
            -0.03 * blow,
            -0.01 * motion.dip,
            0.04 * blow - 0.012 * motion.recoil,
        );
        shift(graph, self.hands, bob + offset);
        let tip = Quat::from_rotation_x(0.2 * motion.dip - 0.015 * motion.recoil - 0.1 * blow);
        turn(
            graph,
            self.hands,
            tip * Quat::from_rotation_y(0.15 * motion.dip + 0.6 * blow),
        );
    }
}
