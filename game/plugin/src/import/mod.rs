//! Making maps: of a glTF level, or from nothing.
//!
//! The engine's own glTF loader drops primitives that have no material, misplaces shared meshes and
//! has no lights, so a level is read here, and its meshes are stored in the map itself.

mod accessor;
mod default_mode;
mod error;
mod extensions;
mod geometry;
mod lights;
mod materials;
mod merge;
mod names;
mod new_map;
mod outline;
mod paint;
mod pieces;
mod platform;
mod poses;
mod shells;
mod source;
mod textures;

use std::{fmt, path::Path};

use fyrox::{
    asset::manager::ResourceManager,
    graph::SceneGraph,
    material::{MaterialResource, MaterialResourceBinding},
};

pub use self::error::{ImportError, ImportFault};
pub(crate) use self::platform::platform;
use self::{
    materials::Materials,
    names::{Names, node_name},
    outline::Outline,
    pieces::{Piece, Pieces, Role},
    source::Source,
    textures::Textures,
};
use crate::scene::{content::Content, scripts::GameMode};

/// How far under a level's lowest point pawns die, in metres.
const KILL_DEPTH: f32 = 10.0;
const LOWEST_KILL_HEIGHT: f32 = -4000.0;

/// A glTF level that has been read. It displays as a count of what is in it.
#[derive(Debug)]
pub struct GltfLevel {
    file_name: String,
    pieces: Vec<Piece>,
    materials: Vec<MaterialResource>,
    kill_height: f32,
    triangles: usize,
    starts: usize,
    textures: usize,
    notes: Vec<String>,
}

impl Content {
    /// Makes the glTF file `level` a map, or updates `map` if it exists, which keeps the designer's
    /// own nodes. The map may be anywhere; textures are added under `textures` in this folder.
    pub fn import(
        &self,
        level: impl AsRef<Path>,
        map: impl AsRef<Path>,
    ) -> Result<GltfLevel, ImportError> {
        let map = map.as_ref();
        check_name(map)?;
        self.with_level(level.as_ref(), |level, textures| {
            let mut scene = if map.metadata().is_ok_and(|file| file.len() > 0) {
                self.read_scene(map)?
            } else if level.count(Role::Light) > 0 {
                lights::lit_scene(lights::LAMPLIGHT)
            } else {
                lights::lit_scene(lights::DAYLIGHT)
            };
            let graph = &mut scene.graph;
            if !graph.linear_iter().any(|it| it.has_script::<GameMode>()) {
                let mode = self.add_default_game_mode(graph, level.kill_height)?;
                let script = graph[mode].try_get_script::<GameMode>();
                if script.is_some_and(|mode| mode.pawn.is_none()) {
                    let note = "The GameMode has no Pawn, and no other map had one to copy. Choose one in the editor.";
                    level.notes.push(note.into());
                }
            }
            level.merge_into(graph, graph.root());
            let text = Self::scene_text(map, &mut scene)?;
            textures.save()?;
            Ok(self.write_scene(map, &text)?)
        })
    }

    /// Reads the glTF file `level` and adds its textures to this folder, for a scene that is open
    /// elsewhere: see [`GltfLevel::merge_into`].
    pub fn read_level(&self, level: impl AsRef<Path>) -> Result<GltfLevel, ImportError> {
        self.with_level(level.as_ref(), |_, textures| Ok(textures.save()?))
    }

    /// Calls `save` once all of `file` is known to be sound.
    fn with_level(
        &self,
        file: &Path,
        save: impl FnOnce(&mut GltfLevel, &Textures<'_>) -> Result<(), ImportError>,
    ) -> Result<GltfLevel, ImportError> {
        let in_file = |fault| ImportError::Level {
            file: file.into(),
            fault,
        };
        let source = Source::open(file).map_err(in_file)?;
        let mut names = Names::default();
        let outline = Outline::of(&source, &mut names).map_err(in_file)?;
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let materials = Materials::new(Textures::new(self, &stem));
        let pieces = Pieces::of(&source, &outline, names, materials).map_err(in_file)?;

        let starts = outline.entries.iter().filter(|it| it.start.is_some());
        let mut level = GltfLevel {
            file_name: node_name(&file.file_name().unwrap_or_default().to_string_lossy()),
            pieces: pieces.list,
            materials: pieces.materials.made.into_values().collect(),
            kill_height: (pieces.heights.0.floor() - KILL_DEPTH).max(LOWEST_KILL_HEIGHT),
            triangles: outline.triangles,
            starts: starts.count(),
            textures: pieces.materials.textures.count(),
            notes: pieces.notes,
        };
        if level.starts == 0 {
            let note = "No node's name begins with PlayerStart. Name some so, or add starts in the editor.";
            level.notes.push(note.into());
        }
        if !source.root.animations.is_empty() || !source.root.skins.is_empty() {
            let note = "Animations and skins are left out: a level stands still.";
            level.notes.push(note.into());
        }
        save(&mut level, &pieces.materials.textures)?;
        Ok(level)
    }
}

impl GltfLevel {
    /// What the designer should know of it, as sentences.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Has its textures loaded by the engine that is to draw it.
    pub fn load_textures(&self, resources: &ResourceManager) {
        for material in &self.materials {
            let mut material = material.data_ref();
            for (name, binding) in material.bindings().clone() {
                if let MaterialResourceBinding::Texture(binding) = binding
                    && let Some(mut texture) = binding.value
                {
                    resources.request_resource(&mut texture);
                    material.bind(name, texture);
                }
            }
        }
    }

    fn count(&self, role: Role) -> usize {
        self.pieces.iter().filter(|it| it.role == role).count()
    }
}

impl fmt::Display for GltfLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.triangles, "triangle"),
            (self.count(Role::Collider), "collider"),
            (self.starts, "start"),
            (self.count(Role::Light), "light"),
            (self.textures, "texture"),
        ];
        let words = counts.map(|(count, what)| match count {
            1 => format!("1 {what}"),
            _ => format!("{count} {what}s"),
        });
        f.write_str(&words.join(", "))
    }
}

fn check_name(map: &Path) -> Result<(), ImportError> {
    Content::is_scene(map)
        .then_some(())
        .ok_or_else(|| ImportError::NotAMap(map.into()))
}
