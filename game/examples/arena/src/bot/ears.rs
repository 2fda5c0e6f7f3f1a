//! What a bot hears: shots, blasts and steps, from what any client is sent.

use fyrox_muster::prelude::*;

use super::{
    Skill,
    brain::{GLANCE, Me},
    senses::enemies,
};
use crate::{Arsenal, Grenade, Soldier};

/// One who moves faster than this, in metres a second, makes a noise.
const RUNNING: f32 = 3.5;
/// How far off it may place a noise, as a share of the distance.
const BLUR: f32 = 0.1;
/// A noise takes its mind off the last one if it is this much nearer.
const NEARER: f32 = 0.6;
/// Seconds for which it looks the way that a noise came from.
const ATTENTION: f32 = 0.8;
/// The chance that it goes to see. If every bot did, all would soon be in one room.
const CURIOSITY: f32 = 0.5;

/// An enemy as of the last glance.
#[derive(Clone, Copy)]
struct Trace {
    pawn: ActorId,
    feet: Vec3,
    shots: u8,
}

#[derive(Clone, Copy)]
struct Noise {
    place: Vec3,
    /// The bot's age once it has had time to react.
    noticed_at: f32,
    is_worth_a_visit: bool,
}

#[derive(Default)]
pub(super) struct Ears {
    /// In order of their pawns.
    traces: Vec<Trace>,
    noise: Option<Noise>,
}

impl Ears {
    /// Takes in what there was to hear since the last glance.
    pub fn listen(&mut self, ctx: &mut BrainContext<'_>, skill: &Skill, me: &Me) {
        let world = ctx.world();
        self.noise
            .take_if(|noise| me.age > noise.noticed_at + skill.memory.max(ATTENTION));
        let range = |place: &Vec3| place.distance(me.feet);
        let earshot = skill.hears_shots.max(skill.hears_steps);
        let traces = enemies(world, me).filter_map(|pawn| {
            let feet = world.transform(pawn)?.position;
            let shots = || world.state::<Arsenal>(pawn).map_or(0, |state| state.shots);
            (range(&feet) < earshot).then(|| Trace {
                pawn,
                feet,
                shots: shots(),
            })
        });
        let mut traces: Vec<_> = traces.collect();
        traces.sort_by_key(|trace| trace.pawn);

        let is_heard = |now: &&Trace| {
            let before = self
                .traces
                .binary_search_by_key(&now.pawn, |trace| trace.pawn);
            let Some(before) = before.ok().and_then(|at| self.traces.get(at)) else {
                return false;
            };
            let is_afoot = || {
                world
                    .state::<Soldier>(now.pawn)
                    .is_some_and(|body| body.motor.grounded)
            };
            let has_run = before.feet.distance(now.feet) > RUNNING * GLANCE;
            (now.shots != before.shots && range(&now.feet) < skill.hears_shots)
                || (has_run && range(&now.feet) < skill.hears_steps && is_afoot())
        };
        let blasts = world
            .actors_with::<Grenade>()
            .filter(|(_, state)| state.has_burst && state.thrown_by != Some(me.pawn))
            .filter_map(|(grenade, _)| Some(world.transform(grenade)?.position))
            .filter(|place| range(place) < skill.hears_shots);
        let noises = traces
            .iter()
            .filter(is_heard)
            .map(|trace| trace.feet)
            .chain(blasts);
        let nearest = noises.min_by(|a, b| range(a).total_cmp(&range(b)));
        self.traces = traces;

        let is_news = |place: &Vec3| {
            self.noise
                .is_none_or(|old| range(place) < NEARER * range(&old.place))
        };
        if let Some(place) = nearest.filter(is_news) {
            let [x, z] = [(); 2].map(|()| ctx.random().between(-BLUR..BLUR));
            self.noise = Some(Noise {
                place: place + Vec3::new(x, 0.0, z) * range(&place),
                noticed_at: me.age + skill.reaction_time,
                is_worth_a_visit: ctx.random().chance(CURIOSITY),
            });
        }
    }

    /// It has something better to attend to.
    pub fn forget(&mut self) {
        self.traces.clear();
        self.noise = None;
    }

    /// The way to a noise that it has just noticed.
    pub fn attention(&self, me: &Me) -> Option<Vec3> {
        let noise = self.noise?;
        let way = (noise.place - me.feet).with_y(0.0).try_normalize();
        way.filter(|_| (0.0..ATTENTION).contains(&(me.age - noise.noticed_at)))
    }

    /// The place of a noise that it means to look into.
    pub fn lead(&self, me: &Me) -> Option<Vec3> {
        let noise = self.noise?;
        (noise.is_worth_a_visit && me.age >= noise.noticed_at).then_some(noise.place)
    }

    /// It has been there, or found that it cannot.
    pub fn give_up(&mut self) {
        self.noise
            .iter_mut()
            .for_each(|noise| noise.is_worth_a_visit = false);
    }
}
