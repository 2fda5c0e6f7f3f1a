//! The match at the moment of a spawn, laid on the atlas: who is where, and where they are heading.

use glam::{Vec3, Vec3Swizzles};

use super::{
    atlas::{Atlas, HORIZONS, Shares},
    sight::opponents_in_sight,
};
use crate::{Eye, OtherPawn, SpawnContext, Threat, World};

/// Seconds for which a death counts, less and less.
const MOURNING: f32 = 10.0;
/// Slower than this, in metres a second, an enemy is heading nowhere.
const STROLL: f32 = 1.0;
/// The chance that an enemy is still where they are a moment later: one who is running somewhere,
/// and one who stands or fights.
const STAYS: [f32; 2] = [0.15, 0.6];
/// How strongly a running enemy is expected to keep their heading.
const PERSISTENCE: f32 = 2.5;
/// The height of the eye of a pawn that declares none and does not walk, in metres.
const LOW_EYE: f32 = 0.5;

/// A point, and its place in the atlas if it has one.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub position: Vec3,
    pub place: Option<usize>,
}

pub(super) struct Enemy {
    pub spot: Spot,
    pub eye: Eye,
    /// How free they are to deal with a newcomer, from 1 down to 0.
    pub attention: f32,
}

pub(super) struct Situation<'a> {
    pub world: &'a World,
    pub atlas: Option<&'a Atlas>,
    /// From the feet of the player who is coming in to their eye.
    pub stature: Vec3,
    pub enemies: Vec<Enemy>,
    /// For each horizon, how many enemies to expect in each place, each counted by their attention.
    pub expected: [Shares; HORIZONS.len()],
    pub teammates: Vec<Spot>,
    /// Recent deaths, and how fresh each is, from 1 down to 0.
    pub deaths: Vec<(Spot, f32)>,
    pub threats: Vec<Threat>,
    /// The live objectives, the radius of each, and whether it marks an opponent's home ground.
    pub objectives: Vec<(Spot, f32, bool)>,
}

impl<'a> Situation<'a> {
    pub fn of(ctx: &SpawnContext<'a>) -> Self {
        let (world, map) = (ctx.world, ctx.world.map());
        let atlas = map.atlas();
        let charts = atlas.and_then(|atlas| Some((atlas, map.navigation().ok()?)));
        let spot = |position| Spot {
            position,
            place: charts.and_then(|(atlas, mesh)| atlas.places.at(mesh, position)),
        };
        let height = charts.map_or(LOW_EYE, |(_, mesh)| {
            muster_nav::walker_of(mesh).height * 0.9
        });
        let declared = map.prefab(ctx.restart().prefab);
        let declared = declared.and_then(|prefab| prefab.eye_height());
        let stature = Vec3::Y * declared.unwrap_or(height);

        let team = world.player(ctx.restart().player).and_then(|it| it.team);
        let (mut enemies, mut teammates) = (Vec::new(), Vec::new());
        let places = atlas.map_or(0, |atlas| atlas.ahead.len());
        let mut expected = HORIZONS.map(|_| vec![0.0; places]);
        for (other, in_sight) in ctx
            .others()
            .iter()
            .zip(opponents_in_sight(world, ctx.others()))
        {
            let spot = spot(other.position);
            if !other.is_enemy {
                teammates.push(spot);
                continue;
            }
            let is_fighting = ctx.memory.is_fighting(other.player, world.now());
            let concerns = f32::from(is_fighting) + in_sight;
            let attention = (1.0 - world.rules().safest.distraction).powf(concerns);
            if let Some((atlas, place)) = atlas.zip(spot.place) {
                foresee(atlas, other, place, is_fighting, attention, &mut expected);
            }
            let eye = other.eye.unwrap_or_else(|| Eye {
                position: other.position + stature,
                direction: world.transform(other.pawn).unwrap_or_default().forward(),
            });
            enemies.push(Enemy {
                spot,
                eye,
                attention,
            });
        }
        let deaths = ctx.memory.deaths(world.now());
        let deaths = deaths.take_while(|&(_, age)| age < MOURNING);
        Self {
            world,
            atlas,
            stature,
            enemies,
            expected: expected.map(|counts| {
                let counts = counts.into_iter().enumerate();
                counts.filter(|&(_, count)| count > 0.0).collect()
            }),
            teammates,
            deaths: deaths
                .map(|(at, age)| (spot(at), 1.0 - age / MOURNING))
                .collect(),
            threats: world.threats().collect(),
            objectives: world
                .objectives()
                .filter(|it| !it.profile.is_boundary)
                .map(|it| {
                    let changes_hands = it.profile.is_taken && !it.profile.is_portable;
                    let is_home = !changes_hands && it.is_at_home();
                    let is_theirs = it
                        .team()
                        .is_some_and(|owner| world.rules().are_opposed(Some(owner), team));
                    (spot(it.position), it.area.radius(), is_home && is_theirs)
                })
                .collect(),
        }
    }
}

/// Spreads one enemy over the places where they may be at each horizon.
fn foresee(
    atlas: &Atlas,
    enemy: &OtherPawn,
    place: usize,
    is_fighting: bool,
    attention: f32,
    expected: &mut [Vec<f32>; HORIZONS.len()],
) {
    // In a fight they dodge, and their velocity says nothing of where they will go.
    let is_running = !is_fighting && enemy.velocity.xz().length() > STROLL;
    let heading = enemy.velocity.xz().normalize_or_zero() * f32::from(is_running);
    let stays = STAYS[usize::from(!is_running)];
    for (ahead, expected) in atlas.ahead[place].iter().zip(expected) {
        let odds = ahead.iter().map(|&(to, share)| {
            let way = (atlas.places.points()[to] - enemy.position).xz();
            let keeps_heading = heading.dot(way.normalize_or_zero());
            (to, share * (PERSISTENCE * keeps_heading).exp())
        });
        let odds: Shares = odds.collect();
        let whole: f32 = odds.iter().map(|(_, odds)| odds).sum();
        expected[place] += attention * stays;
        for (to, odds) in odds {
            expected[to] += attention * (1.0 - stays) * odds / whole.max(f32::MIN_POSITIVE);
        }
    }
}
