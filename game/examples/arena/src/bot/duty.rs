//! Who does what for the team. Each bot works out the same roster from what everyone can see.

use fyrox_muster::{objective::Errand as Job, prelude::*};

use super::{brain::Me, legs::Leash};

/// A job this many metres away is worth half as much.
const FAR: f32 = 150.0;
/// A metre up or down counts as this many along the floor, as stairs are seldom at hand.
const CLIMB: f32 = 4.0;

/// What the rules want of one bot, beyond killing whom it meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Duty {
    Objective(ActorId, Job),
    /// The clock is on its side.
    Survive,
    /// Particular enemies must be found.
    Hunt,
}

/// A job that the team has, and how many it has given it so far.
struct Opening {
    duty: Duty,
    place: Vec3,
    worth: f32,
    hands: f32,
}

/// `None` where kills are all that counts.
pub(super) fn of(world: &World, player: PlayerIndex, me: &Me) -> Option<Duty> {
    let jobs = world.objectives().filter_map(|objective| {
        let job = world.errand(player, &objective)?;
        is_in_reach(world, me, &objective).then_some((objective, job))
    });
    let jobs: Vec<_> = jobs.collect();
    if jobs.is_empty() {
        return without_objectives(world, me);
    }
    let free = free_hands(world, player, me);
    if world.carried_by(player).is_none() {
        return share_out(world, &jobs, free, player);
    }
    let nearest = |wanted: &[Job]| {
        let jobs = jobs.iter().filter(|(_, job)| wanted.contains(job));
        let way = |objective: &ObjectiveView<'_>| effort(me.feet, objective.position);
        jobs.min_by(|(a, _), (b, _)| way(a).total_cmp(&way(b)))
            .map(|(objective, job)| Duty::Objective(objective.actor, *job))
    };
    // Two lone carriers would otherwise wait at home for each other.
    let must_recover = free.is_empty() && world.is_capture_blocked(me.team);
    nearest(&[Job::Chase, Job::Return])
        .filter(|_| must_recover)
        .or_else(|| nearest(&[Job::Deliver]))
        .or_else(|| nearest(&[Job::Keep]))
}

fn is_in_reach(world: &World, me: &Me, objective: &ObjectiveView<'_>) -> bool {
    // A zone's middle may be a pillar, and a carrier may be in mid-air.
    let aside = 0.7 * Leash::inside(objective).radius;
    let offsets = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    let mut places = offsets
        .into_iter()
        .map(|way| objective.position + way * aside);
    let mesh = world.map().navigation();
    objective.carrier.is_some()
        || mesh.is_ok_and(|mesh| places.any(|place| mesh.can_reach(me.feet, place)))
}

fn without_objectives(world: &World, me: &Me) -> Option<Duty> {
    let rules = world.rules();
    let favourite = rules.team_named(&rules.flow.wins_on_time);
    if favourite.is_some_and(|side| me.team == Some(world.game_state().team_on(side))) {
        return Some(Duty::Survive);
    }
    let has_quarry = rules.team.iter().any(|team| team.picked > 0);
    (has_quarry || favourite.is_some() || rules.flow.ends_with_last_standing())
        .then_some(Duty::Hunt)
}

/// Where its side's living players are, people included, but for those who carry something.
fn free_hands(world: &World, player: PlayerIndex, me: &Me) -> Vec<(PlayerIndex, Vec3)> {
    let side = world.players().iter().filter(|other| {
        (other.index == player || !world.rules().are_opposed(me.team, other.team))
            && world.carried_by(other.index).is_none()
    });
    side.filter_map(|other| Some((other.index, world.transform(other.pawn?)?.position)))
        .collect()
}

/// Gives the job that most wants another pair of hands to whoever is nearest, until that is `player`.
/// Going to a job brings one nearer to it, so the roster holds until something happens.
fn share_out(
    world: &World,
    jobs: &[(ObjectiveView<'_>, Job)],
    mut free: Vec<(PlayerIndex, Vec3)>,
    player: PlayerIndex,
) -> Option<Duty> {
    let openings = jobs.iter().map(|(objective, job)| Opening {
        duty: Duty::Objective(objective.actor, *job),
        place: objective.position,
        worth: worth(world, objective, *job),
        hands: 0.0,
    });
    let mut openings: Vec<_> = openings.collect();
    loop {
        let bids = openings.iter_mut().filter_map(|opening| {
            let ways = free.iter().map(|&(_, feet)| effort(feet, opening.place));
            let (who, way) = ways.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
            let bid = opening.worth / (1.0 + opening.hands) / (1.0 + way / FAR);
            Some((opening, who, bid))
        });
        let (opening, who, _) = bids.max_by(|a, b| a.2.total_cmp(&b.2))?;
        if free.swap_remove(who).0 == player {
            return Some(opening.duty);
        }
        opening.hands += 1.0;
    }
}

/// A team spreads over its jobs in about these proportions: three attack a flag for one who guards.
fn worth(world: &World, objective: &ObjectiveView<'_>, job: Job) -> f32 {
    let is_safe = !objective.is_contested && objective.capture.is_none();
    match job {
        Job::Take if objective.is_dropped => 5.0,
        Job::Chase | Job::Return => 4.0,
        Job::Hold if is_safe && world.rules().zones.stays_owned => 0.9,
        Job::Take | Job::Hold => 3.0,
        Job::Escort => 2.0,
        _ => 0.9,
    }
}

fn effort(from: Vec3, to: Vec3) -> f32 {
    (to - from).with_y(0.0).length() + (to.y - from.y).abs() * CLIMB
}
