//! Who does what for the team. Each bot works out the same roster from what everyone can see.

use fyrox_muster::{logic::Marked, objective::Errand as Job, prelude::*};

use super::{brain::Me, legs::Leash};

/// A job this many metres away is worth half as much.
const FAR: f32 = 150.0;
/// A metre up or down counts as this many along the floor, as stairs are seldom at hand.
const CLIMB: f32 = 4.0;

/// What the rules want of one bot, beyond killing whom it meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Duty {
    /// What an objective, or one of logic's markers, asks.
    Job(Marked, Job),
    /// The clock is on its side.
    Survive,
    /// Particular enemies must be found.
    Hunt,
}

/// A job that the team has, and how many it has given it so far.
struct Opening {
    target: Marked,
    job: Job,
    place: Vec3,
    worth: f32,
    hands: f32,
}

impl Opening {
    fn duty(&self) -> Duty {
        Duty::Job(self.target, self.job)
    }
}

/// Where the target of a job is.
pub(super) fn place_of(world: &World, target: Marked) -> Option<Vec3> {
    let actor = match target {
        Marked::Node(node) => node,
        Marked::Player(player) => world.pawn_of(player)?,
        _ => return None,
    };
    let placed = || Some(world.transform(actor)?.position);
    world.objective(actor).map(|it| it.position).or_else(placed)
}

/// `None` where kills are all that counts.
pub(super) fn of(world: &World, player: PlayerIndex, me: &Me) -> Option<Duty> {
    let (marked, mut jobs) = (
        marked_jobs(world, player),
        objectives_jobs(world, player, me),
    );
    let nearest = |jobs: &[Opening], wanted: &[Job]| {
        let jobs = jobs.iter().filter(|it| wanted.contains(&it.job));
        let way = |it: &Opening| effort(me.feet, it.place);
        jobs.min_by(|a, b| way(a).total_cmp(&way(b)))
            .map(Opening::duty)
    };
    // Nobody else can do these for it.
    if let Some(own) = nearest(&marked, &[Job::Take]).or_else(|| nearest(&jobs, &[Job::Pass])) {
        return Some(own);
    }
    jobs.extend(marked);
    if jobs.is_empty() {
        return without_objectives(world, me);
    }
    let free = free_hands(world, player, me);
    if world.carried_by(player).is_none() {
        return share_out(jobs, free, player);
    }
    // The nearest site, every round, is the only one that defenders would need to guard.
    let sites: Vec<_> = jobs.iter().filter(|it| it.job == Job::Plant).collect();
    let turn = usize::from(world.game_state().round() / 2) % sites.len().max(1);
    // Two lone carriers would otherwise wait at home for each other.
    let must_recover = free.is_empty() && world.is_capture_blocked(me.team);
    nearest(&jobs, &[Job::Chase, Job::Return])
        .filter(|_| must_recover)
        .or_else(|| sites.get(turn).map(|site| site.duty()))
        .or_else(|| nearest(&jobs, &[Job::Deliver]))
        .or_else(|| nearest(&jobs, &[Job::Keep]))
}

/// Keeping inside a zone is no job: it goes on beside any.
fn objectives_jobs(world: &World, player: PlayerIndex, me: &Me) -> Vec<Opening> {
    let jobs = world.objectives().filter_map(|objective| {
        let job = world
            .errand(player, &objective)
            .filter(|&job| job != Job::Shelter)?;
        is_in_reach(world, me, &objective).then(|| Opening {
            target: Marked::Node(objective.actor),
            job,
            place: objective.position,
            worth: worth_at(world, &objective, job),
            hands: 0.0,
        })
    });
    jobs.collect()
}

fn marked_jobs(world: &World, player: PlayerIndex) -> Vec<Opening> {
    let markers = world
        .markers_for(player)
        .filter(|it| it.on != Marked::Player(player));
    let jobs = markers.filter_map(|marker| {
        let job = marker.errand?;
        Some(Opening {
            target: marker.on,
            job,
            place: place_of(world, marker.on)?,
            worth: worth(job),
            hands: 0.0,
        })
    });
    jobs.collect()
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
    if rules.is_cooperative() {
        // Alone, they would be surrounded one by one. A person leads, if there is one.
        let living = world.players().iter().filter(|it| it.pawn.is_some());
        let leader = living
            .min_by_key(|it| it.is_bot)
            .filter(|it| it.pawn != Some(me.pawn));
        return Some(leader.map_or(Duty::Hunt, |it| {
            Duty::Job(Marked::Player(it.index), Job::Escort)
        }));
    }
    let favourite = rules.team_named(&rules.flow.wins_on_time);
    if favourite.is_some_and(|side| {
        !world
            .rules()
            .are_opposed(me.team, Some(world.game_state().team_on(side)))
    }) {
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
    mut openings: Vec<Opening>,
    mut free: Vec<(PlayerIndex, Vec3)>,
    player: PlayerIndex,
) -> Option<Duty> {
    loop {
        let bids = openings.iter_mut().filter_map(|opening| {
            let ways = free.iter().map(|&(_, feet)| effort(feet, opening.place));
            let (who, way) = ways.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
            let bid = opening.worth / (1.0 + opening.hands) / (1.0 + way / FAR);
            Some((opening, who, bid))
        });
        let (opening, who, _) = bids.max_by(|a, b| a.2.total_cmp(&b.2))?;
        if free.swap_remove(who).0 == player {
            return Some(opening.duty());
        }
        opening.hands += 1.0;
    }
}

/// A team spreads over its jobs in about these proportions: three attack a flag for one who guards.
fn worth(job: Job) -> f32 {
    match job {
        Job::Defuse => 5.0,
        Job::Chase | Job::Return => 4.0,
        Job::Take | Job::Hold | Job::Contest => 3.0,
        Job::Escort => 2.0,
        _ => 0.9,
    }
}

fn worth_at(world: &World, objective: &ObjectiveView<'_>, job: Job) -> f32 {
    let is_safe = !objective.is_contested && objective.capture.is_none();
    match job {
        Job::Take if objective.is_dropped => 5.0,
        Job::Hold if is_safe && world.rules().zones.stays_owned => worth(Job::Guard),
        _ => worth(job),
    }
}

fn effort(from: Vec3, to: Vec3) -> f32 {
    (to - from).with_y(0.0).length() + (to.y - from.y).abs() * CLIMB
}
