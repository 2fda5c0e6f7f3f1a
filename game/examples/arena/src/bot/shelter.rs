//! Keeping a bot inside a zone that it hurts to be outside.

use std::f32::consts::TAU;

use fyrox_muster::prelude::*;

use super::{brain::Me, legs::Leash};
use crate::input;

/// It turns back this many metres from the edge, or in a small zone at this share of the way there.
const MARGIN: f32 = 3.0;
const NEAR_EDGE: f32 = 0.75;
/// The places that it tries on each glance.
const CANDIDATES: u8 = 8;
/// It is free again within this many metres of its refuge.
const ARRIVED: f32 = 1.0;

#[derive(Default)]
pub(super) struct Shelter {
    refuge: Option<Vec3>,
}

impl Shelter {
    /// Where it must go first, if the edge is near or it is past it.
    pub fn refuge(&mut self, ctx: &mut BrainContext<'_>, me: &Me) -> Option<Vec3> {
        if me.is_glancing {
            self.refuge = self.choose(ctx, me);
        }
        self.refuge
    }

    fn choose(&self, ctx: &mut BrainContext<'_>, me: &Me) -> Option<Vec3> {
        let world = ctx.world();
        let from_middle =
            |zone: &ObjectiveView<'_>, place: Vec3| (place - zone.position).with_y(0.0);
        let to_edge = |zone: &ObjectiveView<'_>| {
            from_middle(zone, me.feet).length() - Leash::inside(zone).radius
        };
        let zones = world.objectives().filter(|it| it.profile.is_boundary);
        let zone = zones.min_by(|a, b| to_edge(a).total_cmp(&to_edge(b)))?;
        let radius = Leash::inside(&zone).radius;
        let safe = (radius - MARGIN).max(NEAR_EDGE * radius);
        let is_safe =
            |place: Vec3| zone.contains(place) && from_middle(&zone, place).length() <= safe;
        if let Some(refuge) = self.refuge.filter(|&refuge| is_safe(refuge)) {
            return (refuge.distance(me.feet) > ARRIVED || !is_safe(me.feet)).then_some(refuge);
        }
        if is_safe(me.feet) {
            return None;
        }
        // On its own side of the middle, and the farther round the more tries fail.
        let mesh = world.map().navigation().ok()?;
        let inward = zone.position + from_middle(&zone, me.feet).clamp_length_max(0.6 * safe);
        let places = (1..=CANDIDATES).filter_map(|tries| {
            let spread = safe * f32::from(tries) / f32::from(CANDIDATES);
            let place = inward + input::direction(ctx.random().between(0.0..TAU), 0.0) * spread;
            // The zone's own floor may be far under the ground there, and so may the bot.
            let level = mesh.nearest(place.with_y(me.feet.y));
            level.or_else(|| mesh.nearest(place + Vec3::Y * 100.0))
        });
        let mut places = places.filter(|&place| mesh.can_reach(me.feet, place));
        places.find(|&place| is_safe(place)).or(self.refuge)
    }
}
