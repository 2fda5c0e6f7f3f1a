//! A hurt bot's way out of a fight, until it has healed.

use fyrox_muster::prelude::*;

use super::{Skill, brain::Me, legs::Legs};

/// The share of its health with which it comes back.
const HEALED: f32 = 0.75;
/// Seconds after which it fights on, healed or not.
const LONGEST: f32 = 7.0;
/// Seconds before it thinks again about a refuge that is not hiding it, or about having none.
const SECOND_THOUGHTS: f32 = 1.0;
/// The places that it weighs up.
const CANDIDATES: usize = 10;
/// The height above the feet at which one sees and is seen, in metres.
const HEAD: Vec3 = Vec3::new(0.0, 1.5, 0.0);

/// Once for each time that its health runs low.
#[derive(Default)]
pub(super) struct Retreat(Option<Escape>);

struct Escape {
    threat: Vec3,
    begun_at: f32,
    refuge: Option<Vec3>,
    thinks_again_at: f32,
}

impl Retreat {
    /// Where to run, if it should. `threat` is the place of an enemy who can hit it now.
    pub fn refuge(
        &mut self,
        ctx: &mut BrainContext<'_>,
        skill: &Skill,
        me: &Me,
        legs: &Legs,
        threat: Option<Vec3>,
    ) -> Option<Vec3> {
        self.0
            .take_if(|_| me.health >= HEALED.max(skill.retreat_below));
        if let Some(threat) = threat.filter(|_| me.health < skill.retreat_below) {
            self.0.get_or_insert(Escape {
                threat,
                begun_at: me.age,
                refuge: None,
                thinks_again_at: me.age,
            });
        }
        let escape = self
            .0
            .as_mut()
            .filter(|escape| me.age < escape.begun_at + LONGEST)?;
        escape.threat = threat.unwrap_or(escape.threat);
        let is_exposed = threat.is_some() || escape.refuge.is_none();
        let has_arrived = escape
            .refuge
            .is_some_and(|refuge| legs.is_done_with(refuge));
        if me.is_glancing && (has_arrived || (is_exposed && me.age >= escape.thinks_again_at)) {
            escape.refuge = choose(ctx, me.feet, escape.threat);
            escape.thinks_again_at = me.age + SECOND_THOUGHTS;
        }
        escape.refuge
    }
}

/// A place a short, straight run away: out of the threat's sight if there is one, and far from it.
fn choose(ctx: &mut BrainContext<'_>, feet: Vec3, threat: Vec3) -> Option<Vec3> {
    let world = ctx.world();
    let mesh = world.map().navigation().ok()?;
    let away = (feet - threat).with_y(0.0).try_normalize()?;
    let places = (0..CANDIDATES).filter_map(|_| {
        let turn = Quat::from_rotation_y(ctx.random().between(-1.9..1.9));
        let place = feet + turn * away * ctx.random().between(3.0..9.0);
        let place = mesh.can_walk(feet, place).then(|| mesh.nearest(place))??;
        let is_hidden = !world.line_of_sight(threat + HEAD, place + HEAD);
        Some((place, is_hidden, place.distance(threat)))
    });
    let best = places.max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
    best.map(|(place, ..)| place)
}
