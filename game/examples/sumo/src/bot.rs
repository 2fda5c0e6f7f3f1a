//! A bot that rams the nearest ball, and heads for the middle when the edge is near.

use fyrox_muster::prelude::*;

use crate::Push;

/// Makes a controller prefab a bot that plays Sumo on a platform round the origin.
#[actor_script("e74a0d93-18c5-4f26-9b8d-6fa2c1e94b12")]
pub struct SumoBot {
    /// It turns back when it is about to be this far from the middle, in metres.
    #[reflect(
        display_name = "Daring (m)",
        min_value = 0.0,
        max_value = 100.0,
        step = 0.5
    )]
    pub daring: f32,
}

impl Default for SumoBot {
    fn default() -> Self {
        Self { daring: 6.0 }
    }
}

impl Actor for SumoBot {
    type State = ();

    fn brain(&self) -> Option<AnyBrain> {
        Some(
            Rammer {
                daring: self.daring,
                was_at: Vec3::ZERO,
            }
            .into(),
        )
    }
}

impl ActorScript for SumoBot {}

struct Rammer {
    daring: f32,
    was_at: Vec3,
}

impl Brain for Rammer {
    type Input = Push;

    fn think(&mut self, ctx: &mut BrainContext<'_>) -> Push {
        let (world, me) = (ctx.world(), ctx.me());
        let place = |player| {
            Some(
                world
                    .transform(world.pawn_of(player)?)?
                    .position
                    .with_y(0.0),
            )
        };
        let Some(at) = place(me) else {
            return Push::default();
        };
        let soon = at + (at - std::mem::replace(&mut self.was_at, at)) / world.dt() * 0.35;
        let rivals = world
            .players()
            .iter()
            .filter(|rival| rival.index != me)
            .filter_map(|rival| place(rival.index));
        let nearest = rivals.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        let way = nearest
            .filter(|_| soon.length() < self.daring)
            .map_or(-soon, |rival| rival - at);
        let wobble = Vec2::from_angle(ctx.random().between(-0.4..0.4));
        Push {
            direction: wobble.rotate(Vec2::new(way.x, way.z).normalize_or_zero()),
        }
    }
}
