//! What a check found, for a terminal and as JSON.

use std::{collections::HashSet, fmt, path::Path};

use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Serialize, Serializer};
use strum_macros::IntoStaticStr;

use super::Support;

/// Everything that a check found. It serializes as the report of `check --json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The findings, none of them twice.
    pub findings: Vec<Finding>,
    /// How many files were looked at.
    #[serde(skip)]
    pub files: usize,
    /// The file of each map, and which game types it supports.
    #[serde(skip)]
    pub maps: Vec<(String, Vec<Support>)>,
}

impl Report {
    /// Whether anything is an error, and not only a warning.
    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    pub(super) fn add(&mut self, finding: Finding) {
        self.add_all([finding]);
    }

    /// A prefab's fault is met again in each map that uses it.
    pub(super) fn add_all(&mut self, findings: impl IntoIterator<Item = Finding>) {
        let key = |finding: &Finding| (finding.message.clone(), finding.handle);
        let mut known: HashSet<_> = self.findings.iter().map(key).collect();
        let new = findings.into_iter().filter(|it| known.insert(key(it)));
        self.findings.extend(new);
    }

    fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .count()
    }
}

/// A line for each finding, the game types of each map, and a line that sums up.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings
            .iter()
            .try_for_each(|finding| writeln!(f, "{finding}"))?;
        for (file, game_types) in self.maps.iter().filter(|(_, all)| !all.is_empty()) {
            let (yes, no): (Vec<_>, Vec<_>) =
                game_types.iter().partition(|it| it.reasons.is_empty());
            let names: Vec<_> = yes.iter().map(|it| it.name.as_str()).collect();
            match names[..] {
                [] => writeln!(f, "{file} supports no game type")?,
                _ => writeln!(f, "{file} supports {}", names.join(", "))?,
            }
            for Support { name, reasons, .. } in no {
                writeln!(f, "  not {name}: {}", reasons.join("; "))?;
            }
        }
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(
            f,
            "Checked {}: {}, {}.",
            counted(self.files, "file"),
            counted(self.count(Severity::Error), "error"),
            counted(self.count(Severity::Warning), "warning"),
        )
    }
}

/// One thing that is wrong with one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// What kind of fault it is.
    pub code: FindingCode,
    /// The file.
    pub file: String,
    /// The name of the node, if one is to blame.
    pub node: Option<String>,
    /// What is wrong and what to do. It starts with the file, and the line or node.
    pub message: String,
    /// The message without the file and the node, where it can do without them.
    #[serde(skip)]
    pub detail: String,
    /// The node, if it is one of the scene that was [surveyed](super::Survey).
    #[serde(skip)]
    pub handle: Option<Handle<Node>>,
    /// The field that is to blame, in the node's script or else in the game type: `rules.flow.lives`.
    #[serde(skip)]
    pub field: Option<String>,
    /// Whether it is about another file of the project, and no fault of the scene that was surveyed.
    #[serde(skip)]
    pub is_elsewhere: bool,
}

impl Finding {
    pub(super) fn error(
        code: FindingCode,
        file: &Path,
        node: Option<&str>,
        detail: impl ToString,
    ) -> Self {
        let (detail, place) = (detail.to_string(), file.display());
        let message = match node {
            Some(node) => format!("{place}: node `{node}`: {detail}"),
            None => format!("{place}: {detail}"),
        };
        Self {
            node: node.map(str::to_owned),
            detail,
            ..Self::quoting(code, file, message)
        }
    }

    /// An error whose `message` names the file already.
    pub(super) fn quoting(code: FindingCode, file: &Path, message: impl ToString) -> Self {
        Self {
            severity: Severity::Error,
            code,
            file: file.display().to_string(),
            node: None,
            message: message.to_string(),
            detail: message.to_string(),
            handle: None,
            field: None,
            is_elsewhere: false,
        }
    }

    pub(super) fn only_warning(self) -> Self {
        Self {
            severity: Severity::Warning,
            ..self
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (severity, code): (&str, &str) = (self.severity.into(), self.code.into());
        write!(f, "{severity}[{code}]: {}", self.message)
    }
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot be played as it is.
    Error,
    /// It can, but is probably not what was meant.
    Warning,
}

/// The kinds of finding. Reports spell them in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum FindingCode {
    /// What was asked for does not exist, or is no kind of file that can be checked.
    NotFound,
    /// A game type does not load, or its rules cannot work.
    BadGameType,
    /// A game type is outside the one folder that is searched.
    StrayGameType,
    /// The announcer does not load, or one of its sounds cannot be played.
    BadAnnouncer,
    /// An announcer is not the one file that the game reads.
    StrayAnnouncer,
    /// The theme does not load, or one of its assets does not.
    BadTheme,
    /// A theme is not the one file that the game reads.
    StrayTheme,
    /// A language file cannot be read, or one of its entries cannot work.
    BadTranslation,
    /// A language lacks keys, which show in English.
    MissingTranslation,
    /// A language has a key that the game does not.
    UnknownTranslation,
    /// A Fluent file is outside the languages' folders.
    StrayTranslation,
    /// A scene has no `GameMode`.
    NoGameMode,
    /// It has more than one.
    ManyGameModes,
    /// Its `GameMode` names a kind of mode that the game lacks.
    UnknownMode,
    /// A number or a rule on its `GameMode` is not allowed.
    BadGameMode,
    /// It has no enabled start.
    NoStarts,
    /// It has too few for its seats, or for a game type.
    TooFewStarts,
    /// One of a game type's teams has no start that it may use.
    TeamWithoutStarts,
    /// A game type's objective is not in the map.
    MissingObjective,
    /// The pawn does not fit at a start.
    StartBlocked,
    /// A start is well above its floor, or has none.
    StartFloating,
    /// There is no way from a start to the main group of starts.
    StartUnreachable,
    /// Pawns at two starts would be in each other.
    StartsOverlap,
    /// A start is under the kill height.
    StartUnderKillHeight,
    /// A start is in a kill volume.
    StartInKillVolume,
    /// The level's navmesh cannot be baked.
    NoNavmesh,
    /// A map's file is unreadable or damaged, or the map passes a limit.
    BrokenScene,
    /// A prefab or another asset that a map needs is missing or does not load.
    BrokenAsset,
    /// A script did not load.
    BrokenScript,
    /// A collider or a rigid body is unusable, or a kill volume has no sensor.
    BadCollider,
    /// A jump pad, a teleporter or a lift is not set up to work.
    BadDevice,
    /// A zone, an item or a destination is not set up to work.
    BadObjective,
    /// One is inside a wall or the floor.
    ObjectiveBlocked,
    /// There is no way to one from the main group of starts, or none back with an item.
    ObjectiveUnreachable,
    /// One is under the kill height.
    ObjectiveUnderKillHeight,
    /// A Character Animator names a value, an event or a clip that is not there.
    BadAnimation,
    /// A mirrored node differs from its twin, or has none.
    MirrorDrift,
    /// A wire is not filled in, cannot be read or leads to nothing, or an action is not for its nodes.
    BadWire,
    /// A wire or a rule waits for what cannot happen on the map.
    ImpossibleEvent,
    /// A wire or a game type's logic names a tag that no node has.
    MissingTag,
    /// A start is cut off by a door that nothing opens.
    StartBehindDoor,
    /// A group of a wave spawner names no NPC, or never comes.
    BadSpawner,
    /// A place of a wave spawner has no floor for one of its NPCs, or no way from there to any start.
    SpawnerUnreachable,
    /// A joint lacks a body, or has an unusable value.
    BadJoint,
}

impl Serialize for FindingCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.into())
    }
}
