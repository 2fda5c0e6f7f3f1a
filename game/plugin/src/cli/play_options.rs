//! What the editor's Play asks of the game.

use std::{fmt, str::FromStr, time::Duration};

use muster_net::Conditions;
use muster_world::{Transform, Vec3};
use serde::{Deserialize, Serialize};

/// The choices of the editor's Play panel. As text, it is the value of the executor's `--play`.
/// Only `muster-editor` uses it, and it may change in any version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayOptions {
    /// A stem or a path; `None` for what the map's `GameMode` says.
    pub game_type: Option<String>,
    /// `None` for as many as the map's `GameMode` says.
    pub bots: Option<u16>,
    /// People in the first window.
    pub local_players: u8,
    /// Windows that join over the network.
    pub clients: u8,
    /// Whether the server has no window and no players of its own.
    pub dedicated: bool,
    /// Whether to open as a real session does, rather than directly.
    pub lobby: bool,
    /// Milliseconds added to the clients' round trip.
    pub lag_ms: u16,
    /// The share of the clients' packets that is lost each way.
    pub loss_percent: u16,
    /// Where people's feet go, and their yaw in radians.
    pub from_here: Option<([f32; 3], f32)>,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self {
            game_type: None,
            bots: None,
            local_players: 1,
            clients: 0,
            dedicated: false,
            lobby: false,
            lag_ms: 0,
            loss_percent: 0,
            from_here: None,
        }
    }
}

impl PlayOptions {
    /// The most `bots`.
    pub const MAX_BOTS: u16 = 512;
    /// The most `local_players`.
    pub const MAX_LOCAL_PLAYERS: u8 = 4;
    /// The most `clients`.
    pub const MAX_CLIENTS: u8 = 8;
    /// The most `lag_ms`.
    pub const MAX_LAG_MS: u16 = 2000;
    /// The most `loss_percent`. With more, nobody could connect.
    pub const MAX_LOSS_PERCENT: u16 = 50;

    /// The nearest options that can be played. A dedicated server needs a client.
    #[must_use]
    pub fn within_limits(self) -> Self {
        Self {
            bots: self.bots.map(|bots| bots.min(Self::MAX_BOTS)),
            local_players: self.local_players.clamp(1, Self::MAX_LOCAL_PLAYERS),
            clients: self.clients.clamp(self.dedicated.into(), Self::MAX_CLIENTS),
            lag_ms: self.lag_ms.min(Self::MAX_LAG_MS),
            loss_percent: self.loss_percent.min(Self::MAX_LOSS_PERCENT),
            ..self
        }
    }

    pub(super) fn windows(&self) -> u8 {
        self.clients + u8::from(!self.dedicated)
    }

    pub(super) fn people(&self) -> u16 {
        (self.windows() - 1 + self.local_players).into()
    }

    pub(super) fn link(&self) -> Conditions {
        Conditions::PERFECT
            .with_round_trip(Duration::from_millis(self.lag_ms.into()))
            .with_loss(f32::from(self.loss_percent) / 100.0)
    }

    pub(super) fn spot(&self) -> Option<Transform> {
        self.from_here
            .map(|(feet, yaw)| Transform::at(Vec3::from_array(feet)).facing(yaw))
    }
}

impl fmt::Display for PlayOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for PlayOptions {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(text).map(Self::within_limits)
    }
}
