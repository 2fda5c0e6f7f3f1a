//! Why a data folder, a map or a prefab cannot be used.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use fyrox::{
    core::{Uuid, pool::Handle},
    scene::node::Node,
};
use muster_rules::rules::RuleError;
use muster_space::{ShapeError, SpaceError};
use muster_world::{DeviceFault, MapError, ObjectiveFault, UnknownMode};

use super::folder::MAX_FILE_BYTES;

/// Why a data folder cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DataFolderError {
    /// It is missing, or not a folder that can be listed.
    #[error("the data folder {} cannot be read: {cause}", folder.display())]
    #[non_exhaustive]
    Unreadable {
        /// The folder.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The game's embedded data cannot be written to the user's cache folder.
    #[error("the game's data cannot be unpacked into {}: {cause}. Name another cache folder in MUSTER_CACHE, or a data folder with --data", folder.display())]
    #[non_exhaustive]
    Unpacking {
        /// Where it was to go.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// There is no cache folder for the game's embedded data.
    #[error(
        "there is no cache folder to unpack the game's data into. Name one in MUSTER_CACHE, or a data folder with --data"
    )]
    NoCache,
    /// The engine has been given a data folder before.
    #[error("the engine already has a data folder")]
    AlreadyMounted,
}

/// No map goes by the name that was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no map `{wanted}`. {}", on_offer(folder, known))]
pub struct FindMapError {
    pub(super) wanted: String,
    pub(super) folder: PathBuf,
    pub(super) known: Vec<String>,
}

fn on_offer(folder: &Path, known: &[String]) -> String {
    let folder = folder.display();
    match known {
        [] => format!(
            "The folder {folder} is missing or holds no .rgs file. In a new game, the command `init` makes one."
        ),
        _ => format!("The maps in {folder} are: {}.", known.join(", ")),
    }
}

/// Why a scene was not saved. Whatever was there is unchanged.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot be written: {cause}", file.display())]
pub struct SaveError {
    pub(super) file: PathBuf,
    pub(super) cause: io::Error,
}

/// Why a map does not load, and where the fault is.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub struct LoadError {
    /// The map, or the prefab or other asset that is at fault.
    pub file: PathBuf,
    /// The name of the node, if one is to blame.
    pub node: Option<String>,
    /// What is wrong.
    pub fault: LoadFault,
    /// The node in the file's graph, where that is known.
    pub(crate) handle: Handle<Node>,
}

impl LoadError {
    pub(crate) fn in_file(file: &Path, fault: impl Into<LoadFault>) -> Self {
        Self {
            file: file.into(),
            node: None,
            fault: fault.into(),
            handle: Handle::NONE,
        }
    }

    pub(super) fn on_node(file: &Path, node: &str, fault: impl Into<LoadFault>) -> Self {
        Self {
            node: Some(node.into()),
            ..Self::in_file(file, fault)
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.file.display())?;
        if let Some(node) = &self.node {
            write!(f, "node `{node}`: ")?;
        }
        self.fault.fmt(f)
    }
}

/// The cause of a [`LoadError`].
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadFault {
    /// The file is missing or cannot be opened.
    #[error("cannot be read: {0}")]
    Unreadable(String),
    /// The file is over 256 MiB.
    #[error("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// The file is of some other format.
    #[error("is not a Fyrox scene")]
    NotAScene,
    /// The file is cut short or corrupt.
    #[error("is damaged: {0}. Restore it from version control")]
    Damaged(String),
    /// A script is of a type that the game has not registered, or its data does not fit that type.
    #[error(
        "the script with the UUID {0} does not load. Register its type with the game, or remove it"
    )]
    Script(Uuid),
    /// A node refers to an asset that is not in the data folder.
    #[error(
        "the {kind} with the UUID {uuid} is missing. Restore it and its .meta file, or choose another"
    )]
    #[non_exhaustive]
    Missing {
        /// What kind of asset it should be.
        kind: &'static str,
        /// The UUID that its `.meta` file had.
        uuid: Uuid,
    },
    /// An asset is there, but does not load as what it is used for.
    #[error("does not load as a {kind}: {cause}")]
    #[non_exhaustive]
    Asset {
        /// What kind of asset it should be.
        kind: &'static str,
        /// What its loader said.
        cause: String,
    },
    /// Prefabs refer to each other, which the engine would wait on for ever.
    #[error(
        "refers to a prefab that refers back to this one. Clear one of the fields, and spawn that prefab by its name"
    )]
    Circular,
    /// A collider's shape is unusable.
    #[error("the collider's shape is unusable: {0}")]
    Shape(#[from] ShapeError),
    /// A collider takes its shape from a node that is gone or has no geometry.
    #[error("the collider's geometry source is missing. Assign its mesh or terrain")]
    NoGeometry,
    /// A rigid body or a collider has an unusable value.
    #[error(transparent)]
    Physics(#[from] SpaceError),
    /// A `KillVolume` has nothing to feel with.
    #[error("the KillVolume has no sensor. Give its rigid body a collider with Is Sensor ticked")]
    NoSensor,
    /// A `Ladder` or a `Water` has nothing to fill.
    #[error(
        "the {0:?} has no sensor. Put it on a collider with Is Sensor ticked, or on that collider's rigid body"
    )]
    NoVolume(muster_space::Medium),
    /// A device cannot work, such as a `Door`, a `Trigger` or a `Lift`.
    #[error(transparent)]
    Device(#[from] DeviceFault),
    /// A zone, an item or a destination cannot work.
    #[error(transparent)]
    Objective(#[from] ObjectiveFault),
    /// A script would spawn a prefab that has an objective.
    #[error(
        "the rules put objectives into play, so a prefab with one cannot be spawned. Place it in the map"
    )]
    SpawnedObjective,
    /// A `PredictedBody` has nothing to predict.
    #[error(
        "the Predicted Body has no dynamic rigid body. Put it on one whose Body Type is Dynamic"
    )]
    NotDynamic,
    /// A joint node lacks a body, or has an unusable value. The map loads, and the check warns of it.
    #[error("the joint holds nothing: {0}")]
    Joint(String),
    /// A prefab that is to be spawned has a further rigid body, which is not both dynamic and jointed.
    #[error(
        "this is a second rigid body, which a prefab that is spawned may have only if it is dynamic and a joint holds it. Add a joint, or move its colliders to the first"
    )]
    SecondBody,
    /// A prefab that is to be spawned has tags and wires on more than one node.
    #[error(
        "this is a second node with wires, but a prefab that is spawned may have one. Place it in the map"
    )]
    SecondNode,
    /// A `CharacterAnimator` names something that is not there. The map loads, and the check warns of it.
    #[error("{0}")]
    Animation(String),
    /// A number on the `GameMode` is outside its range.
    #[error("the GameMode's {field} is {value}, but must be from {least} to {most}")]
    #[non_exhaustive]
    Setting {
        /// The field, as the Inspector calls it.
        field: String,
        /// Its value.
        value: f32,
        /// The least allowed.
        least: f64,
        /// The most allowed.
        most: f64,
    },
    /// The `GameMode`'s own rules, or those of its game type, are not allowed.
    #[error("the GameMode's rules are wrong: {0}")]
    Rules(#[from] RuleError),
    /// The `GameMode` names a kind of mode that the game lacks.
    #[error(transparent)]
    Mode(#[from] UnknownMode),
    /// The scene as a whole is not a map.
    #[error(transparent)]
    Map(#[from] MapError),
}
