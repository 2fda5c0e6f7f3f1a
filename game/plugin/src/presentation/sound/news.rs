//! What is worth saying of objectives, rounds and teams, from the side of those at one machine.

use std::collections::BTreeMap;

use muster_world::{
    Client, Event, EventKind, GameState, Now, ObjectiveAction, ObjectiveEvent, PlayerIndex,
    PlayerState, Role, Rules, Team, TeamBalance, Winner,
};

use super::Cue;

/// Seconds after which a line that has not had its turn is no longer news.
const STALE: f32 = 3.0;
/// Seconds before the same line about a zone is said again.
const ZONE_REST: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub(super) struct News {
    /// The line that waits its turn, and for how many seconds it has.
    waiting: Option<(Cue, f32)>,
    /// Seconds since each line about a zone was said.
    said: BTreeMap<Cue, f32>,
    /// Whether each zone was last said to be ours, by its name.
    zones: BTreeMap<String, bool>,
    /// `None` until the level shows, since what was so by then is no news.
    last: Option<Situation>,
}

/// How things stood when play was last live.
#[derive(Clone, Debug, PartialEq)]
struct Situation {
    round: u16,
    is_overtime: bool,
    /// Each local player's team, and how many of it are in the round if they are.
    teams: BTreeMap<PlayerIndex, (Team, usize)>,
}

impl News {
    pub fn follow(
        &mut self,
        client: &Client,
        state: &GameState,
        events: &[Event],
        now: Now,
        dt: f32,
    ) {
        self.waiting.iter_mut().for_each(|(_, age)| *age += dt);
        self.waiting.take_if(|(_, age)| *age > STALE);
        self.said.values_mut().for_each(|age| *age += dt);
        let locals = client
            .players()
            .filter_map(|(_, index)| state.player(index));
        let locals: Vec<_> = locals.filter(|it| it.role == Role::Player).collect();
        let present = Situation::of(state, &locals);
        let Some(last) = self.last.take() else {
            return self.last = Some(present);
        };
        let rules = &state.chosen_rules().rules;
        for event in events {
            let cue = match &event.kind {
                EventKind::Objective(event) => self.of_objective(event, &locals, rules),
                EventKind::Round(end) => Some(of_round(end.winner, &locals, rules)),
                _ => None,
            };
            cue.into_iter().for_each(|cue| self.offer(cue));
        }
        if !state.is_live(now) {
            self.zones.clear();
            return self.last = Some(last);
        }
        self.compare(&last, &present, state);
        self.last = Some(present);
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn take(&mut self) -> Option<Cue> {
        let (cue, _) = self.waiting.take()?;
        if rank(cue) == 0 {
            self.said.insert(cue, 0.0);
        }
        Some(cue)
    }

    /// It takes the place of the line that waits, unless that matters more.
    fn offer(&mut self, cue: Cue) {
        let is_rested = self.said.get(&cue).is_none_or(|&age| age >= ZONE_REST);
        if is_rested && self.waiting.is_none_or(|(old, _)| rank(old) <= rank(cue)) {
            self.waiting = Some((cue, 0.0));
        }
    }

    fn compare(&mut self, last: &Situation, present: &Situation, state: &GameState) {
        let rules = &state.chosen_rules().rules;
        let is_new_round = present.round != last.round;
        if is_new_round {
            self.offer(match present.round >= rules.flow.rounds {
                true => Cue::FinalRound,
                false => Cue::RoundStart,
            });
        }
        if present.is_overtime && (is_new_round || !last.is_overtime) {
            self.offer(Cue::Overtime);
        }
        // Whoever changes teams by their own choice knows that they have.
        let is_imposed = rules.moves_players() || rules.team_balance == TeamBalance::Always;
        let is_knockout = rules.flow.ends_with_last_standing() && !is_new_round;
        for (player, &(team, left)) in &present.teams {
            match last.teams.get(player) {
                Some(&(old, _)) if old != team && is_imposed => self.offer(Cue::TeamChanged),
                Some(&(old, 2..)) if old == team && left == 1 && is_knockout => {
                    self.offer(Cue::LastStanding);
                }
                _ => {}
            }
        }
    }

    fn of_objective(
        &mut self,
        event: &ObjectiveEvent,
        locals: &[&PlayerState],
        rules: &Rules,
    ) -> Option<Cue> {
        use ObjectiveAction::*;
        let is_local = locals.iter().any(|it| Some(it.index) == event.player);
        let is_ours = is_local
            || locals
                .iter()
                .any(|it| !rules.are_opposed(it.team, event.team));
        let either =
            |ours, theirs| (!locals.is_empty()).then_some(if is_ours { ours } else { theirs });
        match (event.is_portable, event.action) {
            (_, Planted) => Some(Cue::ItemPlanted),
            (_, Defused) => Some(Cue::ItemDefused),
            (_, Detonated) => Some(Cue::ItemDetonated),
            (_, Delivered) => Some(Cue::Delivered),
            (_, Shrinking) => Some(Cue::ZoneShrinking),
            (_, Checkpoint) => is_local.then_some(Cue::Checkpoint),
            (false, Moved) => {
                self.zones.clear();
                Some(Cue::ZoneMoved)
            }
            (false, Taken | Captured) => {
                // Stepping out of a zone and in again is no news.
                let told = self.zones.insert(event.name.clone(), is_ours);
                either(Cue::ZoneTaken, Cue::ZoneTakenByEnemy).filter(|_| told != Some(is_ours))
            }
            (false, Contested) => {
                let was_ours = is_ours || self.zones.get(&event.name) == Some(&true);
                was_ours.then_some(Cue::ZoneContested)
            }
            (true, Taken) if is_local => Some(Cue::ItemTaken),
            (true, Taken) => either(Cue::ItemTakenByTeam, Cue::ItemTakenByEnemy),
            (true, Dropped) => {
                either(Cue::ItemDropped, Cue::ItemDroppedByEnemy).or(Some(Cue::ItemDropped))
            }
            (true, Returned) => Some(Cue::ItemReturned),
            (true, Captured) => {
                either(Cue::ItemCaptured, Cue::ItemCapturedByEnemy).or(Some(Cue::ItemCaptured))
            }
            _ => None,
        }
    }
}

impl Situation {
    fn of(state: &GameState, locals: &[&PlayerState]) -> Self {
        let standing = |player: &&PlayerState| {
            let (rules, all) = (&state.chosen_rules().rules, state.players().iter());
            let mates = all.filter(|it| !rules.are_opposed(it.team, player.team));
            let left = mates.filter(|it| !it.is_out() && !player.is_out()).count();
            Some((player.index, (player.team?, left)))
        };
        Self {
            round: state.round(),
            is_overtime: state.overtime().is_set(),
            teams: locals.iter().filter_map(standing).collect(),
        }
    }
}

/// A sofa that has both winners and losers hears only that the round is over.
fn of_round(winner: Option<Winner>, locals: &[&PlayerState], rules: &Rules) -> Cue {
    let has_won = |player: &&&PlayerState| match winner {
        Some(Winner::Team(team)) => !rules.are_opposed(player.team, Some(team)),
        other => other == Some(Winner::Player(player.index)),
    };
    match locals.iter().filter(has_won).count() {
        _ if winner.is_none() && !rules.is_cooperative() || locals.is_empty() => Cue::RoundOver,
        0 => Cue::RoundLost,
        winners if winners == locals.len() => Cue::RoundWon,
        _ => Cue::RoundOver,
    }
}

fn rank(cue: Cue) -> u8 {
    match cue {
        Cue::ZoneTaken | Cue::ZoneTakenByEnemy | Cue::ZoneContested => 0,
        Cue::ItemCaptured | Cue::ItemCapturedByEnemy | Cue::RoundStart | Cue::FinalRound => 2,
        Cue::Overtime | Cue::LastStanding | Cue::TeamChanged | Cue::ItemPlanted => 3,
        // These end a round on the same tick, and say why. The banner says who has won it.
        Cue::ItemDefused | Cue::ItemDetonated | Cue::Delivered => 5,
        Cue::RoundWon | Cue::RoundLost | Cue::RoundOver => 4,
        _ => 1,
    }
}
