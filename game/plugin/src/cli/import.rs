//! The command that makes a map of a glTF level.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::Args;
use serde_json::json;

use crate::{
    import::{ImportError, ImportOptions},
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
    /// Multiply all lengths by N: 0.01 for a level in centimetres
    #[arg(long, value_name = "N", default_value_t = 1.0)]
    scale: f32,
    /// Print what became of each node, and the notes, as JSON on standard output
    #[arg(long)]
    json: bool,
}

impl Import {
    pub fn run(&self, content: &Content) -> Result<(), Failure> {
        let map = content.map_to_write(&self.out);
        let verb = if map.exists() { "Updated" } else { "Wrote" };
        let level = content.import_with(&self.level, &map, ImportOptions { scale: self.scale });
        let level = level.map_err(|error| match error {
            ImportError::NotAMap(_) | ImportError::Scale(_) => Failure::usage(error.to_string()),
            _ => error.into(),
        })?;
        say(format_args!("{verb} {}: {level}.", map.display()));
        if self.json {
            let (nodes, triangles, notes) = (level.nodes(), level.triangles(), level.notes());
            let report = json!({"nodes": nodes, "triangles": triangles, "notes": notes});
            return Ok(writeln!(io::stdout(), "{report:#}")?);
        }
        for note in level.notes() {
            say(format_args!("note: {note}"));
        }
        Ok(())
    }
}
