//! The match log: events as lines of JSON.

use std::fmt;

use glam::Vec3;
use muster_rules::time::Tick;
use serde_json::{Value, json};

use crate::{DropReason, Elimination, Event, EventKind, LeaveReason, Refusal, Results};

/// One line of the match log: a JSON object that begins with `event` and `tick`.
#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    event: &'static str,
    tick: Tick,
    fields: Value,
}

impl LogLine {
    /// A line for a server's own `event`. `fields` is a JSON object, without the keys `event` and `tick`.
    pub fn new(event: &'static str, tick: Tick, fields: Value) -> Self {
        Self {
            event,
            tick,
            fields,
        }
    }

    /// The line for `event`, if it is of a kind that the log has.
    pub fn of(event: &Event) -> Option<Self> {
        let (name, fields) = match &event.kind {
            EventKind::Travel {
                map,
                game_type,
                tick_rate,
            } => (
                "travel",
                json!({ "to": map.as_deref().unwrap_or("lobby"), "game_type": game_type, "tick_rate": tick_rate }),
            ),
            EventKind::Joined {
                player,
                name,
                role,
                is_bot,
                team,
            } => (
                "joined",
                json!({ "player": player, "name": name, "role": role, "bot": is_bot, "team": team }),
            ),
            EventKind::Rejected(refusal) => (
                "rejected",
                json!({ "reason": refusal_code(refusal), "message": refusal.to_string() }),
            ),
            EventKind::Dropped { address, reason } => (
                "connection_dropped",
                json!({ "addr": address, "reason": drop_code(reason), "message": reason.to_string() }),
            ),
            EventKind::Left { player, reason } => (
                "left",
                json!({ "player": player, "reason": leave_code(reason) }),
            ),
            EventKind::State { from, to } => ("state", json!({ "from": from, "to": to })),
            EventKind::Countdown { ends_at } => ("countdown", json!({ "ends_at": ends_at })),
            EventKind::Spawn(spawn) => (
                "spawn",
                json!({
                    "player": spawn.player,
                    "start": spawn.start,
                    "position": millimetres(spawn.position),
                    "occupancy": spawn.occupancy,
                }),
            ),
            EventKind::SpawnExplained(explanation) => ("spawn_explained", fields_of(explanation)?),
            EventKind::Elimination(death) => ("elimination", elimination_fields(death)),
            EventKind::NpcKilled(kill) => (
                "npc_killed",
                json!({
                    "npc": kill.npc,
                    "killer": kill.killer,
                    "cause": kill.cause,
                    "position": millimetres(kill.position),
                }),
            ),
            EventKind::Team { player, team } => ("team", json!({ "player": player, "team": team })),
            EventKind::Role { player, role, team } => (
                "role",
                json!({ "player": player, "role": role, "team": team }),
            ),
            EventKind::Chat { player, text, .. } => {
                ("chat", json!({ "player": player, "text": text }))
            }
            EventKind::Notice { text } => ("notice", json!({ "text": text })),
            EventKind::Objective(event) => (
                "objective",
                json!({
                    "action": event.action,
                    "player": event.player,
                    "team": event.team,
                    "kind": event.kind,
                    "portable": event.is_portable,
                    "name": event.name,
                    "position": millimetres(event.position),
                }),
            ),
            EventKind::RoundSetUp { number, begins_at } => (
                "round_set_up",
                json!({ "number": number, "begins_at": begins_at }),
            ),
            EventKind::Round(end) => (
                "round",
                json!({ "number": end.number, "winner": end.winner, "side": end.side, "reason": end.decided_by }),
            ),
            EventKind::Results(results) => ("results", results_fields(results)),
            EventKind::Observed(observation) => observation.line(),
            EventKind::Fired(fired) => ("fired", fields_of(fired)?),
            EventKind::Phase(_)
            | EventKind::Cue(_)
            | EventKind::Declined { .. }
            | EventKind::Game(_)
            | EventKind::Warning(_) => return None,
        };
        Some(Self::new(name, event.tick, fields))
    }
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"{{"event":{},"tick":{}"#, json!(self.event), self.tick)?;
        for (key, value) in self.fields.as_object().into_iter().flatten() {
            write!(f, ",{}:{value}", json!(key))?;
        }
        f.write_str("}")
    }
}

/// By way of text, since a `Value` would widen each `f32` to 17 digits.
fn fields_of(value: &impl serde::Serialize) -> Option<Value> {
    serde_json::from_str(&serde_json::to_string(value).ok()?).ok()
}

fn millimetres(position: Vec3) -> [f64; 3] {
    position
        .to_array()
        .map(|metres| (f64::from(metres) * 1000.0).round() / 1000.0)
}

fn elimination_fields(death: &Elimination) -> Value {
    let mut fields = json!({
        "victim": death.victim,
        "killer": death.killer,
        "kind": death.kind,
        "cause": death.cause,
        "position": millimetres(death.position),
    });
    if let Some(npc) = &death.npc {
        fields["npc"] = json!(npc);
    }
    fields
}

fn results_fields(results: &Results) -> Value {
    let rows = results.standings.iter().map(|row| {
        json!({
            "player": row.player,
            "name": row.name,
            "team": row.team,
            "score": row.tally.score,
            "kills": row.tally.kills,
            "deaths": row.tally.deaths,
            "suicides": row.tally.suicides,
            "betrayals": row.tally.betrayals,
            "place": row.place,
        })
    });
    json!({ "winner": results.winner, "outcome": results.outcome, "reason": results.decided_by, "team_scores": results.team_scores, "players": rows.collect::<Value>() })
}

fn refusal_code(refusal: &Refusal) -> &'static str {
    match refusal {
        Refusal::ServerFull => "server_full",
        Refusal::SpectatorsFull => "spectators_full",
        Refusal::AuthorizationFailed => "authorization_failed",
        Refusal::TimedOut => "timed_out",
        Refusal::ControllerSpawnFailed => "controller_spawn_failed",
        Refusal::VersionMismatch(_) => "version_mismatch",
        Refusal::ContentMismatch(_) => "content_mismatch",
        Refusal::Banned => "banned",
        Refusal::Other(_) => "other",
    }
}

fn drop_code(reason: &DropReason) -> &'static str {
    match reason {
        DropReason::Refused(refusal) => refusal_code(refusal),
        DropReason::Kicked => "kicked",
        DropReason::Replaced => "replaced",
        DropReason::Idle => "idle",
        DropReason::Violation(_) => "violation",
        DropReason::ConnectionLost(_) => "connection_lost",
    }
}

fn leave_code(reason: &LeaveReason) -> &'static str {
    match reason {
        LeaveReason::Quit => "quit",
        LeaveReason::ConnectionLost => "connection_lost",
        LeaveReason::Kicked(_) => "kicked",
        LeaveReason::GaveUpSeat => "gave_up_seat",
    }
}
