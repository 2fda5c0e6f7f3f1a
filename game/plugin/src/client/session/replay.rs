//! Watching a replay: opening it, and the viewer's controls.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use muster_world::{PlayerIndex, Replay, ReplayWarning, Tick};

use super::{ClientCommand, Session, SessionError};
use crate::session::{
    Launch,
    replays::{self, ReplayFolder},
};

/// Where a replay is seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayCamera {
    /// As this player saw it, with their HUD.
    Player(PlayerIndex),
    /// From behind this player.
    Chase(PlayerIndex),
    /// From wherever the viewer flies.
    Free,
}

impl ReplayCamera {
    /// Whom it follows.
    pub fn player(self) -> Option<PlayerIndex> {
        match self {
            Self::Player(player) | Self::Chase(player) => Some(player),
            Self::Free => None,
        }
    }
}

/// What a viewer can [ask](Session::control_replay) of a replay.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ReplayCommand {
    /// Plays on; at the end, plays it again.
    Play,
    /// Stops where it is.
    Pause,
    /// Pauses, and moves by this many ticks, forwards or back.
    Step(i32),
    /// Plays at this many times the real speed, from 1/8 to 8.
    Speed(f32),
    /// Goes to a tick. Nothing on the way is heard or shown.
    Seek(Tick),
    /// Goes to a little before the next of the replay's [marks](Replay::marks).
    NextMark,
    /// The same for the one before.
    PreviousMark,
    /// Chooses the camera. If its player is not playing, it goes to one who is.
    Camera(ReplayCamera),
    /// Goes from a player's view to the chase camera, from that to the free one, and round again.
    NextCamera,
    /// Follows the next player.
    NextPlayer,
    /// Follows the one before.
    PreviousPlayer,
}

/// How a replay is being shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayStatus {
    /// Its length, its marks and all else that does not change.
    pub replay: Replay,
    /// The tick on screen.
    pub tick: Tick,
    /// Whether it stands still: paused, or at its end.
    pub is_paused: bool,
    /// How many times the real speed it plays at.
    pub speed: f32,
    /// Where it is seen from.
    pub camera: ReplayCamera,
    /// Why it may not show all that happened, or not as it was.
    pub warnings: Vec<ReplayWarning>,
    /// How many commands it has carried out, those of its own keys included. Show the controls when it rises.
    pub commands: u32,
    /// Whether the viewer has last touched a gamepad, and not the keyboard or the mouse.
    pub uses_pad: bool,
}

/// One of this user's replays.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReplayFile {
    /// Where it is.
    pub path: PathBuf,
    /// When it was last written.
    pub modified: SystemTime,
}

impl Session {
    /// The folder that this user's matches are recorded into; `None` for a user who has no folders.
    pub fn replay_folder(&self) -> Option<PathBuf> {
        Some(ReplayFolder::of_player(self.content().ok()?.game())?.path)
    }

    /// The replays in that folder, the newest first.
    pub fn replay_files(&self) -> Vec<ReplayFile> {
        let files = self.replay_folder().map(|folder| replays::list(&folder));
        let files = files.unwrap_or_default().into_iter();
        files
            .map(|file| ReplayFile {
                path: file.path,
                modified: file.modified,
            })
            .collect()
    }

    /// Reads a replay from anywhere, to describe it or to watch it.
    pub fn read_replay(&self, path: impl AsRef<Path>) -> Result<Replay, SessionError> {
        replays::open(path.as_ref()).map_err(SessionError::of)
    }

    /// Loads a replay's map, and plays it from the tick `from`. The status goes through `Loading` to
    /// `Match`, as for any session, and [`leave`](Self::leave) closes it.
    pub fn watch_replay(&self, replay: Replay, from: Tick) -> Result<(), SessionError> {
        let library = self.library_if_idle()?;
        self.launch(&library, Launch::replay(replay, from), None)
            .map_err(SessionError::of)
    }

    /// How the replay is being shown, once its map is loaded; `None` in any other session.
    pub fn replay(&self) -> Option<ReplayStatus> {
        self.shared().snapshot.replay.clone()
    }

    /// Has the viewer do something in Muster's next update, or once the map is loaded. Outside a
    /// replay it does nothing.
    pub fn control_replay(&self, command: ReplayCommand) {
        self.send(ClientCommand::Replay(command));
    }
}
