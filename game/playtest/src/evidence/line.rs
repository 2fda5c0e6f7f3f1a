//! The lines of a match log that a report is made from.

use muster_world::{
    EliminationKind, Map, MatchState, ObjectiveAction, ObjectiveKind, Outcome, SpawnExplanation,
    TickRate, Transform, Vec3, Winner,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A position that a world can have.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "[f32; 3]", into = "[f32; 3]")]
pub(crate) struct Position(pub Vec3);

impl From<Position> for [f32; 3] {
    fn from(position: Position) -> Self {
        position.0.into()
    }
}

impl TryFrom<[f32; 3]> for Position {
    type Error = String;

    fn try_from(place: [f32; 3]) -> Result<Self, String> {
        // A pawn dies on the tick after it has left the world.
        let is_near = Map::reaches(&Transform::at(Vec3::from(place) / 2.0));
        is_near
            .then_some(Self(place.into()))
            .ok_or_else(|| format!("the position {place:?} is outside any map"))
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Line {
    Listening {
        tick_rate: TickRate,
    },
    Travel {
        to: String,
        game_type: Option<String>,
        tick_rate: Option<TickRate>,
    },
    Joined {
        player: u16,
        bot: bool,
        team: Option<u8>,
    },
    Left {
        player: u16,
    },
    Role {
        player: u16,
        team: Option<u8>,
    },
    Team {
        player: u16,
        team: Option<u8>,
    },
    State {
        to: MatchState,
    },
    SpawnExplained(Box<SpawnExplanation>),
    Spawn {
        player: u16,
        start: Option<String>,
        position: Position,
    },
    Sighted {
        player: u16,
        from: Vec<Position>,
    },
    Contact {
        player: u16,
    },
    Elimination {
        victim: u16,
        killer: Option<u16>,
        kind: EliminationKind,
        cause: String,
        position: Position,
    },
    NpcKilled {},
    KilledFrom {
        victim: u16,
        position: Position,
    },
    Stuck {
        position: Position,
        ticks: u16,
    },
    Whereabouts {
        players: Vec<u16>,
        positions: Vec<Position>,
    },
    Results {
        winner: Option<Winner>,
        outcome: Option<Outcome>,
        team_scores: Vec<i64>,
        reason: Option<String>,
    },
    Round {
        side: Option<u8>,
        reason: Option<String>,
    },
    Objective {
        action: ObjectiveAction,
        kind: ObjectiveKind,
        portable: Option<bool>,
        name: String,
        player: Option<u16>,
        team: Option<u8>,
        position: Position,
    },
    Pickup {
        gives: String,
        position: Position,
        player: Option<u16>,
    },
    RoundSetUp {
        begins_at: u32,
    },
    CutOff,
    #[serde(other)]
    Other,
}

impl Line {
    /// The line and its tick; `None` for an event that no report uses.
    pub fn parse(text: &str) -> Result<Option<(u32, Self)>, String> {
        const ADVICE: &str = "a match log has one JSON object on each line, as --events writes it";
        let value: Value = serde_json::from_str(text).map_err(|error| {
            format!("this is not JSON from column {}: {ADVICE}", error.column())
        })?;
        let Some(event) = value.get("event").and_then(Value::as_str) else {
            return Err(format!("it has no `event`: {ADVICE}"));
        };
        let tick = value.get("tick").and_then(Value::as_u64);
        let read = Self::deserialize(&value);
        // Later versions will have more actions, and more kinds of objective.
        let is_new = |error: &serde_json::Error| error.to_string().starts_with("unknown variant");
        if event == "objective" && read.as_ref().is_err_and(is_new) {
            return Ok(None);
        }
        match (read, tick.map(u32::try_from)) {
            (Ok(Self::Other), _) => Ok(None),
            (Ok(line), Some(Ok(tick))) => Ok(Some((tick, line))),
            (Ok(_), _) => Err(format!(
                "this `{event}` has no `tick` that is a whole number"
            )),
            (Err(error), _) => {
                let error = muster_rules::player::plain_text(&error.to_string(), 200);
                Err(format!("this `{event}` cannot be read: {error}"))
            }
        }
    }
}
