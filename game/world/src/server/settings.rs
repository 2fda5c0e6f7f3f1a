//! What a host decides: how the session runs, and what is played in it.

use std::sync::Arc;

use muster_rules::{seats::Limits, time::TickRate};
use tokio::runtime::Handle;

use crate::{AnyAuthorizer, ChosenRules, Map, Options, Transform};

/// What holds for a whole session.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerSettings {
    /// 60 a second by default.
    pub tick_rate: TickRate,
    /// With the same input, the same seed gives the same matches. 0 by default.
    pub seed: u64,
    /// Who may join; anyone by default.
    pub authorizer: AnyAuthorizer,
    /// Seconds that the authorizer may take, while a seat is held; 10 by default.
    pub authorization_timeout: f32,
    /// The tokio runtime on which the authorizer runs, which whoever lends it must keep running. With
    /// one, the server starts no thread. By default it starts a runtime of its own, with one.
    pub runtime: Option<Handle>,
    /// Seconds for which a match keeps the seat, team and score of someone whose connection was lost;
    /// 60 by default. Meanwhile nobody else can have that seat.
    pub reconnect_grace: f32,
    /// The session ends after this many matches have been played to their results. Never, by default.
    pub matches: Option<u32>,
    /// Whether each spawn comes with a [`SpawnExplanation`](crate::SpawnExplanation) among the server's
    /// events. Not by default.
    pub explain_spawns: bool,
    /// Whether the server's events have what a playtest's report needs: who sees a spawn, first
    /// contact, where killers stand and where everyone walks. Not by default.
    pub observe: bool,
    /// Whether each action of a wire or a rule is among the server's events, as [`Fired`](crate::Fired).
    /// Not by default.
    pub trace_logic: bool,
    /// Whether each match is recorded as a [`Replay`](crate::Replay), for
    /// [`Server::take_recording`](crate::Server::take_recording). Not by default.
    pub record: bool,
    /// Whether a replay has the explanations of spawns, if there are any. They are large. It does by default.
    pub record_explanations: bool,
    /// Seconds by which a machine on which nobody plays is sent each match late, so that spectators
    /// cannot tell players what they see; at most [`MAX_BROADCAST_DELAY`](Self::MAX_BROADCAST_DELAY).
    /// None by default.
    #[doc(alias = "spectator_delay")]
    pub broadcast_delay: f32,
}

impl ServerSettings {
    /// The longest [`broadcast_delay`](Self::broadcast_delay), in seconds.
    pub const MAX_BROADCAST_DELAY: f32 = 300.0;
}

impl Default for ServerSettings {
    fn default() -> Self {
        Self {
            tick_rate: TickRate::default(),
            seed: 0,
            authorizer: AnyAuthorizer::default(),
            authorization_timeout: 10.0,
            runtime: None,
            reconnect_grace: 60.0,
            matches: None,
            explain_spawns: false,
            observe: false,
            trace_logic: false,
            record: false,
            record_explanations: true,
            broadcast_delay: 0.0,
        }
    }
}

/// How a match gets going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "StartCondition")]
pub enum Opening {
    /// At once, with no wait and no countdown; and after the end the map stays open. This is Play
    /// in the editor.
    Direct,
    /// Once this many people have come to play and are ready, with a countdown.
    WaitFor(u16),
}

/// One match to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchPlan {
    /// Where.
    pub map: Arc<Map>,
    /// By which rules; the `GameMode`'s by default.
    pub rules: ChosenRules,
    /// For the mode to read; none by default.
    pub options: Options,
    /// How many seats; the `GameMode`'s by default.
    pub limits: Limits,
    /// How many bots to keep in the match, as far as people leave them seats.
    pub bots: u16,
    /// How it starts.
    pub opening: Opening,
    /// Where people's feet go, in place of a start, whenever a pawn has room there. Nowhere by default.
    pub from_here: Option<Transform>,
}

impl MatchPlan {
    /// A match with no bots that waits for one person.
    pub fn new(map: Arc<Map>) -> Self {
        let settings = map.settings();
        Self {
            rules: settings.rules.clone(),
            options: Options::default(),
            limits: settings.limits,
            bots: 0,
            opening: Opening::WaitFor(1),
            from_here: None,
            map,
        }
    }

    /// The map opened directly, with its `GameMode`'s rules and bots.
    pub fn direct(map: Arc<Map>) -> Self {
        Self {
            bots: map.settings().bots,
            opening: Opening::Direct,
            ..Self::new(map)
        }
    }
}
