//! One weapon's models and sound, and its shots' tracers and sparks.

use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use fyrox_muster::prelude::*;

use super::{
    StandIn,
    effect::{Effect, Fade, scatter},
    place_of,
};
use crate::{Health, Weapon};

/// How far along its path a tracer starts for the shooter, in metres. Nearer, it would fill their view.
const TRACER_LEAD: f32 = 1.5;

/// An entry of an [`ArsenalLook`](super::ArsenalLook).
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "63d9c1b4-f827-4a50-8e13-b7a2f46c0d19")]
#[visit(optional)]
pub struct WeaponLook {
    /// The weapon's word in the Arsenal.
    pub word: String,
    /// What others see in the soldier's arms while it is held.
    pub model: Handle<Node>,
    /// Its muzzle flash.
    pub flash: Handle<Node>,
    /// What its own player sees, under the hands.
    pub own_model: Handle<Node>,
    /// The muzzle flash of that.
    pub own_flash: Handle<Node>,
    /// A hidden mesh of one metre each way, which is stretched along Z for each pellet.
    pub tracer: Handle<Node>,
    /// How thick a tracer is, in metres.
    #[reflect(
        display_name = "Tracer Width (m)",
        min_value = 0.0,
        max_value = 1.0,
        step = 0.01
    )]
    pub tracer_width: f32,
    /// Seconds for which a tracer shows.
    #[reflect(
        display_name = "Tracer Time (s)",
        min_value = 0.01,
        max_value = 5.0,
        step = 0.05
    )]
    pub tracer_time: f32,
    /// How hard it kicks in the hands. The rifle's is 1.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.5)]
    pub kick: f32,
    /// Each shot.
    pub shot: SoundEffect,
}

impl WeaponLook {
    /// `debris` is what flies from a wall, and what from a soldier.
    pub(super) fn show_shot(
        &self,
        ctx: &mut PresentContext<'_>,
        weapon: &Weapon,
        eye: Eye,
        debris: [Handle<Node>; 2],
    ) {
        ctx.play_sound(&self.shot, eye.position);
        if weapon.fires_rockets() {
            return StandIn::fire(ctx, &weapon.rocket);
        }
        let (muzzle, lead) = match ctx.view {
            Some(_) => (self.own_flash, TRACER_LEAD),
            None => (self.flash, 0.0),
        };
        let (world, pawn) = (ctx.world(), ctx.id);
        let graph = &mut ctx.scene.graph;
        let muzzle = place_of(graph, muzzle).unwrap_or(eye.position);
        // The hands are small and near, so their muzzle stands for one farther out on the same line of sight.
        let start = muzzle + (muzzle - eye.position).normalize_or_zero() * lead;
        let sparks = (4 / weapon.pellets.max(1)).max(1);
        for way in weapon.pattern(eye.direction) {
            let hit = world.cast_ray(Ray::new(eye.position, way, weapon.range).ignoring(pawn));
            let end = hit
                .as_ref()
                .map_or(eye.position + way * weapon.range, |hit| hit.point);
            if (end - start).dot(way) > 0.0 {
                self.draw_tracer(graph, start, end);
            }
            let Some(hit) = hit else { continue };
            let is_soldier = hit
                .actor
                .is_some_and(|actor| world.part::<Health>(actor).is_some());
            for _ in 0..sparks {
                let spark = Effect {
                    position: hit.point + hit.normal * 0.03,
                    size: Vec3::splat(if is_soldier { 0.08 } else { 0.05 }),
                    velocity: (hit.normal + scatter()) * 2.2,
                    gravity: 10.0,
                    spin: scatter() * 12.0,
                    seconds: 0.28,
                    ..Effect::default()
                };
                spark.play(graph, debris[usize::from(is_soldier)]);
            }
        }
    }

    /// Its head stays on the mark while its tail catches up.
    fn draw_tracer(&self, graph: &mut Graph, start: Vec3, end: Vec3) {
        let (way, length) = (end - start).normalize_and_length();
        let seconds = self.tracer_time.max(0.01);
        let tracer = Effect {
            position: start.midpoint(end),
            rotation: Quat::from_rotation_arc(Vec3::Z, way),
            size: Vec3::new(self.tracer_width, self.tracer_width, length),
            velocity: (end - start) / 2.0 / seconds,
            seconds,
            fade: Fade::Streak,
            ..Effect::default()
        };
        tracer.play(graph, self.tracer);
    }
}
