//! Why a level was not imported, or a map not made.

use std::path::PathBuf;

use crate::scene::content::{LoadError, SaveError};

/// Why no map was written. Whatever was there is unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// The glTF file is at fault.
    #[error("{}: {fault}", file.display())]
    Level {
        /// The glTF file.
        file: PathBuf,
        /// What is wrong with it.
        fault: ImportFault,
    },
    /// The map that is to be updated, or the project's default `GameMode`, does not load.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The map or a texture cannot be written.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The name for the map is not that of a scene.
    #[error("{}: a map's name must end in .rgs", .0.display())]
    NotAMap(PathBuf),
    /// The scale is not a number above 0.
    #[error("the scale is {0}, but must be a number above 0")]
    Scale(f32),
    /// A new map would replace a file.
    #[error("{} exists already. Choose another name", .0.display())]
    Exists(PathBuf),
}

/// What is wrong with a glTF file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImportFault {
    /// It is missing or cannot be opened.
    #[error("cannot be read: {0}")]
    Unreadable(String),
    /// It is of some other format.
    #[error("is not a glTF 2.0 file. Export the level as .glb or .gltf")]
    NotGltf,
    /// It is cut short, or contradicts itself.
    #[error("is damaged: {0}. Export it again")]
    Damaged(String),
    /// It is over a limit.
    #[error("has more than the limit of {limit} {what}. Simplify the level")]
    TooMuch {
        /// The most allowed.
        limit: usize,
        /// What is counted.
        what: &'static str,
    },
    /// It cannot be read without an extension of the format.
    #[error(
        "needs the glTF extension {0}. Export it without that, and with PNG, JPEG or WebP images"
    )]
    Extension(String),
    /// It refers to something outside its own folder.
    #[error(
        "refers to `{0}`, which is outside its folder. Move that file beside the level, or export a .glb"
    )]
    Outside(String),
    /// A file that it refers to cannot be read.
    #[error("needs the file `{file}` beside it, which cannot be read: {cause}")]
    SideFile {
        /// The file, as the level names it.
        file: String,
        /// What the system said.
        cause: String,
    },
    /// An image is unusable.
    #[error("the image `{name}` {cause}")]
    Image {
        /// Its name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A node reaches too far out.
    #[error(
        "node `{node}` reaches more than {limit} m from the origin. One unit is a metre: move the level or scale it, as `--scale 0.01` does for centimetres"
    )]
    TooFar {
        /// Its name.
        node: String,
        /// How far a map may reach along each axis, in metres.
        limit: u16,
    },
    /// There is nothing to stand on.
    #[error("has no mesh with triangles. Export the whole scene, not only a selection")]
    Empty,
}

impl ImportFault {
    /// Refuses a `count` above `limit`.
    pub(super) fn limit(count: usize, limit: usize, what: &'static str) -> Result<(), Self> {
        if count > limit {
            return Err(Self::TooMuch { limit, what });
        }
        Ok(())
    }
}
