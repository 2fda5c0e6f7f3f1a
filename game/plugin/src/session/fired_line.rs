//! How the server of a Play tells the editor what logic has done: a line of its standard error.

use std::{fmt, str::FromStr};

use muster_world::Fired;
use serde::{Deserialize, Serialize};

const PREFIX: &str = "fired: ";

/// One action of a wire or a rule. Only `muster-editor` reads it, and it may change in any version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FiredLine {
    /// The match's time.
    pub seconds: f32,
    /// The name of the player that it was about.
    pub player: Option<String>,
    /// What was done.
    pub fired: Fired,
}

impl fmt::Display for FiredLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = serde_json::to_string(self).map_err(|_| fmt::Error)?;
        write!(f, "{PREFIX}{json}")
    }
}

impl FromStr for FiredLine {
    type Err = ();

    fn from_str(line: &str) -> Result<Self, ()> {
        serde_json::from_str(line.strip_prefix(PREFIX).ok_or(())?).map_err(drop)
    }
}
