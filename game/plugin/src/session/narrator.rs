//! Telling a terminal what happens in a match.

use std::{collections::BTreeMap, fmt::Write};

use muster_rules::player::plain_text;
use muster_world::{
    Elimination, EliminationKind, Event, EventKind, LeaveReason, LogLine, MatchState,
    ObjectiveAction, ObjectiveEvent, PlayerIndex, Results, Role, Rules, TickRate, Winner,
};

use super::fired_line::FiredLine;
use crate::process::journal::say_about;

/// Remembers names, since an event can be about someone who has left.
#[derive(Default)]
pub(super) struct Narrator {
    names: BTreeMap<PlayerIndex, String>,
}

impl Narrator {
    pub fn tell(&mut self, event: &Event, rules: &Rules, rate: TickRate) {
        let line = match &event.kind {
            EventKind::Travel { map, game_type, .. } => {
                let game_type = game_type
                    .as_deref()
                    .map(|stem| format!(", {stem}"))
                    .unwrap_or_default();
                format!("-- {}{game_type} --", map.as_deref().unwrap_or("lobby"))
            }
            EventKind::Joined {
                player,
                name,
                role,
                team,
                ..
            } => {
                self.names.insert(*player, name.clone());
                match (role, team) {
                    (Role::Spectator, _) => format!("{name} is watching"),
                    (_, Some(team)) => format!("{name} joined {}", rules.team_name(*team)),
                    _ => format!("{name} joined"),
                }
            }
            EventKind::Rejected(refusal) => format!("Someone was refused: {refusal}"),
            EventKind::Dropped {
                address, reason, ..
            } => match address {
                Some(address) => format!("Dropped {address}: {reason}"),
                None => format!("Dropped a connection: {reason}"),
            },
            EventKind::Left { player, reason, .. } => match reason {
                LeaveReason::ConnectionLost => {
                    format!("{} lost the connection", self.name(*player))
                }
                LeaveReason::Kicked(words) => {
                    format!("{} was removed: {words}", self.name(*player))
                }
                _ => format!("{} left", self.name(*player)),
            },
            EventKind::Countdown { ends_at, .. } => {
                format!("Starting in {} s", rate.seconds(ends_at.since(event.tick)))
            }
            EventKind::State {
                to: MatchState::InProgress,
                ..
            } => "Go!".into(),
            EventKind::State {
                to: MatchState::Aborted,
                ..
            } => "The match was called off".into(),
            EventKind::Chat { name, text, .. } => format!("<{name}> {text}"),
            EventKind::Notice { text, .. } => format!("To everyone: {text}"),
            EventKind::Elimination(death) => self.elimination(death),
            EventKind::Team {
                player,
                team: Some(team),
                ..
            } => format!(
                "{} is now with {}",
                self.name(*player),
                rules.team_name(*team)
            ),
            EventKind::Objective(event) => match self.objective(event) {
                Some(line) => line,
                None => return,
            },
            EventKind::Round(end) => match end.winner {
                Some(Winner::Team(team)) => {
                    let name = rules.alliance_name(team).unwrap_or(rules.team_name(team));
                    format!("Round {} goes to {name}", end.number)
                }
                Some(Winner::Player(player)) => {
                    format!("Round {} goes to {}", end.number, self.name(player))
                }
                None if rules.is_cooperative() => format!("Round {} is lost", end.number),
                None => format!("Round {} is drawn", end.number),
            },
            EventKind::Fired(fired) => FiredLine {
                seconds: rate.seconds(event.tick.0),
                player: fired.player.map(|player| self.name(player).into()),
                fired: fired.clone(),
            }
            .to_string(),
            EventKind::Results(results) => scoreboard(results),
            _ => return,
        };
        say_about(&line, LogLine::of(event).as_ref());
    }

    fn name(&self, player: PlayerIndex) -> &str {
        self.names.get(&player).map_or("Someone", String::as_str)
    }

    /// Stepping in and out of a zone is too common to tell.
    fn objective(&self, event: &ObjectiveEvent) -> Option<String> {
        let (what, who) = (&event.name, event.player.map(|player| self.name(player)));
        Some(match (event.action, who) {
            (ObjectiveAction::Taken, Some(who)) if event.is_portable => {
                format!("{who} took {what}")
            }
            (ObjectiveAction::Dropped, Some(who)) => format!("{who} dropped {what}"),
            (ObjectiveAction::Captured, Some(who)) => format!("{who} captured {what}"),
            (ObjectiveAction::Planted, Some(who)) => format!("{who} planted {what}"),
            (ObjectiveAction::Defused, Some(who)) => format!("{who} defused {what}"),
            (ObjectiveAction::Detonated, _) => format!("{what} has detonated"),
            (ObjectiveAction::Delivered, _) => format!("Delivery at {what}"),
            (ObjectiveAction::Returned, _) => format!("{what} is home"),
            (ObjectiveAction::Moved, _) => format!("{what} is in play"),
            _ => return None,
        })
    }

    fn elimination(&self, death: &Elimination) -> String {
        let (victim, cause) = (self.name(death.victim), plain_text(&death.cause, 40));
        let npc = death.npc.as_ref().map(|npc| plain_text(npc, 40));
        match death
            .killer
            .map(|killer| self.name(killer))
            .or(npc.as_deref())
        {
            Some(killer) if death.kind == EliminationKind::Betrayal => {
                format!("{killer} betrayed {victim} ({cause})")
            }
            Some(killer) => format!("{killer} killed {victim} ({cause})"),
            None => format!("{victim} died ({cause})"),
        }
    }
}

fn scoreboard(results: &Results) -> String {
    let mut text = match (results.winner_name(), results.outcome) {
        (Some(winner), _) => format!("\nVictory for {winner}"),
        (None, Some(_)) => "\nDefeat".into(),
        (None, None) => "\nA draw".into(),
    };
    let teams = results.teams.iter().zip(&results.team_scores);
    let teams: Vec<_> = teams
        .map(|(team, score)| format!("{} {score}", team.name))
        .collect();
    if !teams.is_empty() {
        _ = write!(text, ": {}", teams.join(", "));
    }
    // The name comes last, where its width on screen cannot disturb the columns.
    let width = results
        .teams
        .iter()
        .map(|team| team.name.chars().count())
        .fold(6, usize::max);
    _ = writeln!(
        text,
        "\n\nPlace  Score  Kills  Deaths  {:<width$}  Name",
        "Team"
    );
    for row in &results.standings {
        let (tally, team) = (
            row.tally,
            row.team
                .map_or("-".into(), |team| results.team_look(team).name),
        );
        _ = writeln!(
            text,
            "{:>5}  {:>5}  {:>5}  {:>6}  {team:<width$}  {}",
            row.place, tally.score, tally.kills, tally.deaths, row.name
        );
    }
    text
}
