//! The command that makes a map of a glTF level.

use std::path::PathBuf;

use clap::Args;

use crate::{
    import::ImportError,
    process::{failure::Failure, journal::say},
    scene::content::Content,
};

#[derive(Debug, Args)]
pub(super) struct Import {
    /// A .glb or .gltf file. Each node named PlayerStart... becomes a start
    #[arg(value_name = "LEVEL")]
    level: PathBuf,
    /// The map to write. One that exists is updated, and keeps the nodes that were added to it
    #[arg(long, value_name = "MAP")]
    out: PathBuf,
}

impl Import {
    pub fn run(&self, content: &Content) -> Result<(), Failure> {
        let is_stem = self.out.components().count() == 1 && self.out.extension().is_none();
        let map = if is_stem {
            let file = self.out.with_extension("rgs");
            content.folder().join("maps").join(file)
        } else {
            self.out.clone()
        };
        let verb = if map.exists() { "Updated" } else { "Wrote" };
        let level = content.import(&self.level, &map);
        let level = level.map_err(|error| match error {
            ImportError::NotAMap(_) => Failure::usage(error.to_string()),
            _ => error.into(),
        })?;
        say(format_args!("{verb} {}: {level}.", map.display()));
        for note in level.notes() {
            say(format_args!("note: {note}"));
        }
        Ok(())
    }
}
