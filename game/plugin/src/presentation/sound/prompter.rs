//! Decides what the announcer says at one machine, and when.

use std::collections::{BTreeMap, BTreeSet};

use muster_world::{Client, Event, EventKind, GameState, Now, Phase, Role, Tick, Winner};

use super::{Cue, news::News};

/// Seconds for which the start is news.
const FRESH: f32 = 1.5;
/// A number that is to be shown for less than this many seconds gets no tick.
const SHORTEST_NUMBER: f32 = 0.3;
/// Seconds for which the lead must stay as it is before it is announced.
const SETTLE: f32 = 0.4;
/// Seconds of quiet after any other line before one about the lead.
const REST: f32 = 1.5;
/// The most seconds for which the end of the match waits for a line to finish.
const PATIENCE: f32 = 2.0;

/// Follows a client and gives the [`Cue`]s for its machine: each one once, however many play there.
///
/// It compares the match with what it has already said, and keeps no backlog. What was so when the
/// level first showed is never announced, and neither is a lead that changes back before its turn.
#[derive(Clone, Debug)]
#[doc(alias = "AnnouncerQueue")]
pub struct Prompter {
    lengths: BTreeMap<Cue, f32>,
    /// `None` until the level shows.
    known: Option<Known>,
}

#[derive(Clone, Debug)]
struct Known {
    /// The end of the count, and the lowest number of it that has been shown.
    count: Option<(Tick, u32)>,
    has_begun: bool,
    is_sudden_death: bool,
    is_over: bool,
    /// Whom the people at this machine play for.
    ours: BTreeSet<Side>,
    round: u16,
    lead: Lead,
    /// Seconds for which the lead has been so.
    lead_age: f32,
    told_lead: Lead,
    /// The line that waits its turn. A newer one takes its place.
    next: Option<Cue>,
    news: News,
    /// Seconds since the last sound ended; negative while it plays.
    quiet: f32,
}

/// The number of a team, or where players contend of a player.
type Side = u16;

/// The lead, as it concerns this machine.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Lead {
    Held(Side),
    Shared,
    /// Others have it, or nobody has scored.
    NotOurs,
}

impl Prompter {
    /// `seconds_of` gives the length of each cue's sound, for the next line to wait for.
    pub fn new(seconds_of: impl Fn(Cue) -> f32) -> Self {
        let length = |cue| (cue, seconds_of(cue).max(0.0));
        Self {
            lengths: Cue::all().map(length).collect(),
            known: None,
        }
    }

    /// Starts again, as when the level first shows.
    pub(crate) fn forget(&mut self) {
        self.known = None;
    }

    /// Each frame, after the client's update and with the events of it: what to play now, if anything.
    pub fn update(&mut self, client: &Client, events: &[Event], dt: f32) -> Option<Cue> {
        let is_travel = |event: &Event| matches!(event.kind, EventKind::Travel { .. });
        if events.iter().any(is_travel) {
            self.forget();
        }
        let (state, now) = (client.game_state()?, client.input_now()?);
        let ours = sides_of(client, state);
        let known = self
            .known
            .get_or_insert_with(|| Known::new(state, now, ours.clone()));
        known.quiet += dt;
        known.follow_lead(state, ours, dt);
        known.news.follow(client, state, events, now, dt);
        let beep = known.follow_count(state, now);
        known.follow_phase(state, now);
        let cue = beep.or_else(|| known.take_line())?;
        known.quiet = -self.lengths.get(&cue).copied().unwrap_or(0.0);
        Some(cue)
    }
}

impl Known {
    fn new(state: &GameState, now: Now, ours: BTreeSet<Side>) -> Self {
        let lead = lead_of(state, &ours);
        let has_begun = has_begun(state, now);
        let end = state.countdown().ends_at();
        Self {
            count: end.filter(|_| has_begun).map(|end| (end, 0)),
            has_begun,
            is_sudden_death: state.is_sudden_death(),
            is_over: state.phase() == Phase::Over,
            ours,
            round: state.round(),
            lead,
            lead_age: 0.0,
            told_lead: lead,
            next: None,
            news: News::default(),
            quiet: REST,
        }
    }

    /// Reads the count against the same tick as the HUD does, which a correction can set back.
    fn follow_count(&mut self, state: &GameState, now: Now) -> Option<Cue> {
        let end = state.countdown().ends_at()?;
        let (left, second) = (end.since(now.tick), u32::from(now.rate.per_second()));
        let number = left.div_ceil(second);
        let is_shown = |(was, lowest)| end <= was && lowest <= number;
        if state.phase() == Phase::Over || self.count.is_some_and(is_shown) {
            return None;
        }
        self.count = Some((end, number));
        match number.checked_sub(1) {
            Some(next) => (now.rate.seconds(left - next * second) >= SHORTEST_NUMBER)
                .then_some(Cue::CountdownTick),
            None => (now.rate.seconds(now.tick.since(end)) <= FRESH).then_some(Cue::CountdownGo),
        }
    }

    fn follow_phase(&mut self, state: &GameState, now: Now) {
        if comes_true(&mut self.has_begun, has_begun(state, now)) && state.elapsed(now) <= FRESH {
            self.next = Some(Cue::Start);
        }
        // Each round can have its own.
        self.is_sudden_death &= state.is_sudden_death();
        if comes_true(&mut self.is_sudden_death, state.is_sudden_death()) {
            // It says all that there is to say of the scores.
            (self.next, self.told_lead) = (Some(Cue::SuddenDeath), self.lead);
        }
        if comes_true(&mut self.is_over, state.phase() == Phase::Over) {
            (self.next, self.quiet) = (Some(Cue::GameOver), self.quiet.max(-PATIENCE));
        }
    }

    fn follow_lead(&mut self, state: &GameState, ours: BTreeSet<Side>, dt: f32) {
        let lead = lead_of(state, &ours);
        self.lead_age = if lead == self.lead {
            self.lead_age + dt
        } else {
            0.0
        };
        self.lead = lead;
        // Nobody takes or loses the lead by joining, leaving or changing sides, or with a round's scores.
        let is_fresh = std::mem::replace(&mut self.round, state.round()) != self.round;
        if ours != self.ours || is_fresh || state.intermission().is_set() {
            (self.ours, self.told_lead) = (ours, lead);
        }
    }

    fn take_line(&mut self) -> Option<Cue> {
        if self.next.is_some() || self.is_over {
            return self.next.take_if(|_| self.quiet >= 0.0);
        }
        if self.news.is_waiting() {
            return (self.quiet >= 0.0).then(|| self.news.take())?;
        }
        if self.lead == self.told_lead || self.lead_age < SETTLE || self.quiet < REST {
            return None;
        }
        self.told_lead = self.lead;
        Some(match self.lead {
            Lead::Held(_) => Cue::LeadTaken,
            Lead::Shared => Cue::Tied,
            Lead::NotOurs => Cue::LeadLost,
        })
    }
}

/// Whether `is` holds for the first time.
fn comes_true(was: &mut bool, is: bool) -> bool {
    is && !std::mem::replace(was, true)
}

/// The count runs out for this machine's players a little before it is told that the match is on.
fn has_begun(state: &GameState, now: Now) -> bool {
    state.phase() != Phase::Waiting || state.countdown().expired(now)
}

fn sides_of(client: &Client, state: &GameState) -> BTreeSet<Side> {
    let players = client
        .players()
        .filter_map(|(_, index)| state.player(index));
    players
        .filter(|player| player.role == Role::Player)
        .map(|player| match state.contender_of(player) {
            Winner::Team(team) => team.0.into(),
            Winner::Player(player) => player.0,
        })
        .collect()
}

fn lead_of(state: &GameState, ours: &BTreeSet<Side>) -> Lead {
    let rules = &state.chosen_rules().rules;
    // Then scores decide nothing, or there is no rival to lead.
    if rules.score_goal == 0 && !rules.flow.wins_on_time.is_empty() || rules.is_cooperative() {
        return Lead::NotOurs;
    }
    let scores = state
        .contenders()
        .into_iter()
        .map(|(who, score)| match who {
            Winner::Team(team) => (team.0.into(), score),
            Winner::Player(player) => (player.0, score),
        });
    let scores: Vec<(Side, i32)> = scores.collect();
    let best = scores.iter().map(|&(_, score)| score).max();
    let in_front = |&&(_, score): &&(Side, i32)| score > 0 && Some(score) == best;
    let front = scores.iter().filter(in_front).map(|&(side, _)| side);
    match *front.collect::<Vec<_>>() {
        [side] if ours.contains(&side) => Lead::Held(side),
        ref sides if sides.iter().any(|side| ours.contains(side)) => Lead::Shared,
        _ => Lead::NotOurs,
    }
}
