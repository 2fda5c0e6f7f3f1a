//! Following one match's log, line by line, into its record.

mod spans;

use std::collections::BTreeMap;

use muster_rules::player::plain_text;
use muster_world::{EliminationKind, MatchState, SpawnExplanation};

use super::{
    Line,
    line::Position,
    objectives::{Deed, was_portable},
    pickups::MAX_PICKUPS,
    record::{Allegiance, Fate, Mark, Pickup, Record},
};

/// The most characters that are kept of a name.
const MAX_NAME: usize = 80;
const MAX_TEAMS: usize = 8;

/// How a match ends that the playtest has stopped.
pub(crate) const CUT_OFF: &str = "cut_off";

#[derive(Default)]
struct Player {
    is_bot: bool,
    team: Option<u8>,
    /// Their present life, and their last one that ended in death, among the record's.
    living: Option<usize>,
    died: Option<usize>,
    is_dead: bool,
    /// The kill, among the record's, by which they last died.
    killed: Option<usize>,
    explanation: Option<Box<SpawnExplanation>>,
}

pub(crate) struct Recorder {
    record: Record,
    rate: f64,
    players: BTreeMap<u16, Player>,
    /// The deeds, among the record's, whose hold goes on.
    holds: Vec<usize>,
    opened: u32,
    began: Option<u32>,
    /// When the countdown of the latest round ends.
    round_begins: u32,
    now: u32,
}

pub(super) fn name(text: &str) -> String {
    plain_text(text, MAX_NAME)
}

impl Recorder {
    pub fn new(number: u32, ticks_a_second: u16) -> Self {
        Self {
            record: Record {
                number,
                ..Record::default()
            },
            rate: ticks_a_second.into(),
            players: BTreeMap::new(),
            holds: Vec::new(),
            opened: 0,
            began: None,
            round_begins: 0,
            now: 0,
        }
    }

    /// Refuses what would give a life a wrong length.
    pub fn check_order(&self, tick: u32, line: &Line) -> Result<(), String> {
        match line {
            Line::Spawn { .. } | Line::Elimination { .. } if tick < self.now => Err(format!(
                "tick {tick} comes after tick {}: keep a log's lines in their order",
                self.now
            )),
            _ => Ok(()),
        }
    }

    pub fn take(&mut self, tick: u32, line: Line) {
        // A match's last tick still has things to say after its results.
        if self.record.ending.is_some() && tick > self.now {
            return;
        }
        self.now = self.now.max(tick);
        match line {
            Line::Travel { to, game_type, .. } => {
                (self.record.map, self.opened) = (name(&to), tick);
                self.record.game_type = game_type.as_deref().map(name);
            }
            Line::Joined { player, bot, team } => {
                let player = self.players.entry(player).or_default();
                (player.is_bot, player.team) = (bot, team);
            }
            Line::Left { player } => {
                self.end_life(player, Fate::CutShort);
                self.players.remove(&player);
            }
            Line::Team { player, team } => {
                self.players.entry(player).or_default().team = team;
                // Rules that pick players for a team do so as play begins.
                if self.began == Some(tick) {
                    self.count_teams();
                }
            }
            Line::Round { side, reason } => {
                let reason = name(reason.as_deref().unwrap_or("finished"));
                self.record.rounds.push((side, reason));
                self.clear_field();
            }
            Line::Objective {
                action,
                kind,
                portable,
                name: called,
                player,
                team,
                position,
            } => self.note(Deed {
                action,
                kind,
                is_portable: portable.unwrap_or(was_portable(kind)),
                name: name(&called),
                position,
                player,
                team,
                tick,
                held_seconds: 0.0,
            }),
            Line::Role { player, team } => {
                self.end_life(player, Fate::CutShort);
                self.players.entry(player).or_default().team = team;
            }
            Line::State { to } => self.change_state(to),
            Line::SpawnExplained(why) => self.explain(why),
            Line::Spawn {
                player,
                start,
                position,
            } => self.spawn(player, start.as_deref().map(name), position),
            Line::Sighted { player, from } => {
                if let Some(life) = self.latest_life(player) {
                    life.seen_from = Some(from);
                }
            }
            Line::Contact { player } => {
                let rate = self.rate;
                if let Some(life) = self.latest_life(player) {
                    let seconds = f64::from(tick.saturating_sub(life.tick)) / rate;
                    life.contact.get_or_insert(seconds);
                }
            }
            Line::Elimination {
                victim,
                killer,
                kind,
                cause,
                position,
            } => {
                let killer = killer.filter(|_| kind == EliminationKind::Kill);
                let is_by_npc = kind == EliminationKind::Npc;
                self.record.deaths_by_npcs += u64::from(is_by_npc);
                let fate = match killer.is_some() || is_by_npc {
                    true => Fate::Killed(name(&cause)),
                    false => Fate::DiedOtherwise(name(&cause)),
                };
                self.die(victim, killer, fate, position);
            }
            Line::NpcKilled {} => self.record.npcs_killed += 1,
            Line::KilledFrom { victim, position } => {
                self.record.marks.push(Mark::KilledFrom(position));
                let killed = self
                    .players
                    .get_mut(&victim)
                    .and_then(|it| it.killed.take());
                if let Some(kill) = killed.and_then(|at| self.record.kill_list.get_mut(at)) {
                    kill.from = Some(position);
                }
                let died = self.players.get(&victim).and_then(|player| player.died);
                if let Some(life) = died.and_then(|at| self.record.lives.get_mut(at)) {
                    life.killed_from = Some(position);
                }
            }
            Line::Stuck { position, ticks } => {
                let seconds = f64::from(ticks) / self.rate;
                self.record.stuck_seconds += seconds;
                let millis = (seconds * 1000.0) as u64;
                self.record.marks.push(Mark::Stuck(position, millis));
            }
            Line::Whereabouts { players, positions } => {
                let is_bot = |player: &&u16| self.players.get(player).is_some_and(|it| it.is_bot);
                self.record.bot_seconds += players.iter().filter(is_bot).count() as f64;
                let walked = positions.iter().copied().map(Mark::Walked);
                self.record.marks.extend(walked);
                for (player, position) in players.into_iter().zip(positions) {
                    self.follow(player, position);
                }
            }
            Line::Pickup {
                gives,
                position,
                player,
            } => self.note_pickup(name(&gives), position, player),
            Line::RoundSetUp { begins_at } => self.round_begins = begins_at,
            Line::Results {
                winner,
                outcome,
                team_scores,
                reason,
            } => {
                let teams = team_scores.len().min(MAX_TEAMS);
                self.record.team_sizes.resize(teams, 0);
                self.record.outcome = outcome;
                (self.record.winner, self.record.was_played) = (winner, true);
                self.record.seconds = self.began.map(|began| self.since(began));
                let by_rounds = (!self.record.rounds.is_empty()).then_some("rounds");
                self.end(by_rounds.or(reason.as_deref()).unwrap_or("finished"));
            }
            Line::CutOff => {
                self.record.seconds = self.began.map(|began| self.since(began));
                self.record.was_played = true;
                self.end(CUT_OFF);
            }
            Line::Listening { .. } | Line::Other => {}
        }
    }

    /// Takes the reasons for the spawn that comes next.
    pub fn explain(&mut self, why: Box<SpawnExplanation>) {
        let player = self.players.entry(why.player.0).or_default();
        player.explanation = Some(why);
    }

    pub fn finish(mut self) -> Record {
        self.end("unfinished");
        self.record.simulated_seconds = self.since(self.opened);
        let lives = &mut self.record.lives;
        lives.retain(|life| life.is_respawn || life.seconds > 0.0);
        self.record
    }

    fn since(&self, tick: u32) -> f64 {
        f64::from(self.now.saturating_sub(tick)) / self.rate
    }

    fn allegiance(&self, player: u16) -> Allegiance {
        Allegiance {
            team: self.players.get(&player).and_then(|it| it.team),
            round: self.record.rounds.len() as u16,
        }
    }

    fn note_pickup(&mut self, gives: String, position: Position, taker: Option<u16>) {
        let new = Pickup {
            gives,
            position,
            takers: Vec::from_iter(taker.map(|player| self.allegiance(player))),
        };
        let pickups = &mut self.record.pickups;
        let has_room = pickups.len() < MAX_PICKUPS;
        match pickups
            .iter_mut()
            .find(|it| it.gives == new.gives && it.cell() == new.cell())
        {
            Some(known) => known.takers.extend(new.takers),
            None => pickups.extend(has_room.then_some(new)),
        }
    }

    fn change_state(&mut self, to: MatchState) {
        match to {
            MatchState::InProgress => {
                (self.began, self.record.was_played) = (Some(self.now), true);
                self.count_teams();
            }
            MatchState::Aborted => self.end("aborted"),
            _ => {}
        }
    }

    fn count_teams(&mut self) {
        let sizes = &mut self.record.team_sizes;
        sizes.fill(0);
        let teams = self.players.values().filter_map(|player| player.team);
        for team in teams.map(usize::from).filter(|&team| team < MAX_TEAMS) {
            sizes.resize(sizes.len().max(team + 1), 0);
            sizes[team] += 1;
        }
    }

    fn end(&mut self, ending: &str) {
        self.clear_field();
        self.record.ending.get_or_insert_with(|| name(ending));
    }
}
