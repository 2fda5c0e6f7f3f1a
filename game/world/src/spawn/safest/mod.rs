//! The `safest` policy: it adds up what counts for and against each start, and takes the best.

mod atlas;
mod footing;
mod pace;
mod prospect;
mod sight;
mod situation;

use std::collections::BTreeMap;

use glam::Vec3;

pub(crate) use self::atlas::Atlas;
use self::{
    atlas::{Lookout, Outlook},
    pace::Pace,
    prospect::{Exposure, Prospect},
    situation::Situation,
};
use super::{SpawnChoice, SpawnContext, SpawnPolicy, StartCandidate};
use crate::{Map, Occupancy, StartId};

/// With more pairs of a start and an enemy than this, who sees what is read from the atlas.
const MAX_PAIRS: usize = 256;
/// Points that outweigh any danger: nobody begins beside another while a start stands empty.
const OCCUPIED: f32 = 1e4;
/// Points that outweigh even that: nobody is sent to a certain death while there is another start.
const DEADLY: f32 = 1e5;

#[derive(Default)]
pub(super) struct Safest {
    /// The outlooks of starts that the mode has moved, and where each was then.
    moved: BTreeMap<StartId, (Vec3, Option<Outlook>)>,
    pace: Pace,
}

struct Rating {
    score: f32,
    /// The points that enemies and threats took off, which are what a wait may change.
    danger: f32,
    /// The chance of a fight within about 3 s.
    fight: f32,
    /// How near the enemies are, as the crow flies.
    crowding: f32,
}

impl SpawnPolicy for Safest {
    fn choose(&mut self, ctx: &mut SpawnContext<'_>) -> Option<SpawnChoice> {
        let (world, starts) = (ctx.world, ctx.candidates());
        let (situation, weights) = (Situation::of(ctx), &world.rules().safest);
        self.follow_moves(world.map(), starts);
        let prospect = |start: &StartCandidate| Prospect {
            situation: &situation,
            feet: start.position,
            outlook: match self.moved.get(&start.id) {
                Some((_, outlook)) => outlook.as_ref(),
                None => situation
                    .atlas
                    .and_then(|atlas| atlas.outlooks.get(start.id.0)?.as_ref()),
            },
            casts_rays: starts.len() * situation.enemies.len() <= MAX_PAIRS,
        };
        // Nobody is in a hurry to fight before play has begun, or when they first join it.
        let urgency = self.pace.urgency * f32::from(is_respawn(ctx));
        let rated = starts
            .iter()
            .map(|at| (at, rate(ctx, at, &prospect(at), urgency)));
        let rated: Vec<_> = rated.collect();
        let (best, rating) = rated
            .iter()
            .max_by(|(_, a), (_, b)| a.score.total_cmp(&b.score))?;
        let (_, farthest) = rated
            .iter()
            .min_by(|(_, a), (_, b)| a.crowding.total_cmp(&b.crowding))?;
        if is_respawn(ctx) {
            self.pace.note(rating.fight, weights.pace * farthest.fight);
        }

        let mut choice = SpawnChoice::at(best);
        // A first spawn, and a round's, shows the map as its designer meant it to be seen.
        let may_turn = weights.turn && is_respawn(ctx);
        if let Some(yaw) = may_turn.then(|| prospect(best).useful_yaw()).flatten() {
            choice = choice.facing(yaw);
        }
        if rating.danger > weights.wait_above {
            choice = choice.or_wait();
        }
        Some(choice)
    }
}

impl Safest {
    fn follow_moves(&mut self, map: &Map, starts: &[StartCandidate]) {
        let Some(atlas) = map.atlas() else { return };
        for start in starts {
            let placed = map.starts().get(start.id.0);
            let placed = placed.map(|start| start.transform.position);
            let known = self.moved.get(&start.id).map(|&(at, _)| at).or(placed);
            if known != Some(start.position) {
                let lookout = Lookout::on(map);
                let outlook = lookout.and_then(|mut it| it.outlook(atlas, start.position));
                self.moved.insert(start.id, (start.position, outlook));
            }
        }
    }
}

fn is_respawn(ctx: &SpawnContext<'_>) -> bool {
    ctx.restart().from.is_some() && ctx.world.game_state().allows_action(ctx.world.now())
}

fn rate(
    ctx: &mut SpawnContext<'_>,
    start: &StartCandidate,
    prospect: &Prospect<'_>,
    urgency: f32,
) -> Rating {
    let (world, record) = (ctx.world, ctx.memory.record(start.id));
    let weights = &world.rules().safest;
    let enemies = prospect.enemies();
    // With no ways to follow, whoever is near may soon be in sight.
    let Exposure { soon, later, fight } = prospect.exposure().unwrap_or(Exposure {
        soon: enemies.near,
        later: enemies.near,
        fight: 0.0,
    });
    let team = world.player(ctx.restart().player).and_then(|it| it.team);
    let zones = world.map().spawn_zones().iter();
    let side = team.map(|team| world.game_state().side_of(team));
    let pull: f32 = zones.map(|zone| zone.pull_at(start.position, side)).sum();
    let is_shared = start.occupancy != Occupancy::Empty && !is_respawn(ctx);
    let pawn = world.map().prefab(ctx.restart().prefab);
    let is_deadly = pawn.is_some_and(|pawn| footing::is_deadly(world, pawn, start.position));
    let dangers = [
        ("seen", -weights.seen * enemies.seen),
        ("watched", -weights.watched * enemies.watched),
        ("seen_soon", -weights.seen_soon * soon),
        ("seen_later", -weights.seen_later * later),
        ("near", -weights.near * enemies.near),
        ("threats", -weights.threats * prospect.threats()),
    ];
    let others = [
        ("remote", -weights.remote * enemies.remote),
        ("action", weights.action * urgency * fight),
        ("deaths", -weights.deaths * prospect.deaths()),
        ("record", -weights.record * record.early_deaths),
        ("mishaps", -weights.mishaps * record.mishaps),
        ("objective", -weights.objective * prospect.objective()),
        ("teammates", weights.teammates * prospect.teammates()),
        ("zones", weights.zones * pull),
        ("reuse", -weights.reuse * record.share),
        ("occupied", if is_shared { -OCCUPIED } else { 0.0 }),
        ("deadly", if is_deadly { -DEADLY } else { 0.0 }),
        ("luck", weights.luck * ctx.random().between(0.0..1.0)),
    ];
    let mut score = 0.0;
    for (term, value) in dangers.into_iter().chain(others) {
        ctx.explain(start, term, value);
        score += value;
    }
    Rating {
        score,
        fight,
        crowding: enemies.crowding,
        danger: dangers.iter().map(|(_, value)| -value).sum(),
    }
}
