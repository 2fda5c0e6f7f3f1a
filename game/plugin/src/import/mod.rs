//! Making maps: of a glTF level, or from nothing.
//!
//! The engine's own glTF loader drops primitives that have no material, misplaces shared meshes and
//! has no lights, so a level is read here, and its meshes are stored in the map itself.

mod accessor;
mod colliders;
mod compression;
mod default_mode;
mod dialects;
mod error;
mod extensions;
mod fields;
mod fitting;
mod geometry;
mod instancing;
mod level;
mod lights;
mod markers;
mod materials;
mod merge;
mod merge_scripts;
mod meshes;
mod meshopt;
mod names;
mod new_map;
mod notes;
mod omissions;
mod outline;
mod paint;
pub(crate) mod pawn;
mod physics;
mod pieces;
mod platform;
mod poses;
mod proxies;
mod record;
mod scale;
mod shells;
mod source;
mod textures;
mod values;
mod variants;

use std::{fmt, path::Path};

use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::futures::executor::block_on,
    graph::SceneGraph,
    material::{MaterialResource, MaterialResourceBinding},
    resource::model::ModelResource,
};
use serde::Serialize;

pub use self::error::{ImportError, ImportFault};
pub(crate) use self::platform::platform;
use self::{
    fitting::{Catalogue, Purpose},
    names::node_name,
    pieces::{Piece, Role},
    source::Source,
    textures::Textures,
};
use crate::scene::{content::Content, scripts::GameMode};

/// A glTF level that has been read. It displays as a count of what is in it.
#[derive(Debug)]
pub struct GltfLevel {
    file_name: String,
    pieces: Vec<Piece>,
    materials: Vec<MaterialResource>,
    kill_height: f32,
    nodes: Vec<ImportedNode>,
    triangles: usize,
    textures: usize,
    notes: Vec<String>,
}

/// What a node of a glTF level has become.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ImportedNode {
    /// Its name in the map.
    pub name: String,
    /// Whether it shows something: a mesh, a prefab or an objective.
    pub visible: bool,
    /// Whether it has a collider of its own that is no sensor.
    pub solid: bool,
    /// The script that it was given, by the name that designers see.
    pub script: Option<String>,
    /// The stem of the prefab that it is an instance of.
    pub prefab: Option<String>,
}

/// How a glTF level is read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// What all its lengths are multiplied by: 0.01 for a level in centimetres. By default 1.
    pub scale: f32,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { scale: 1.0 }
    }
}

impl Content {
    /// Makes the glTF file `level` a map, or updates `map` if it exists, which keeps the designer's
    /// own nodes. The map may be anywhere; textures are added under `textures` in this folder.
    pub fn import(
        &self,
        level: impl AsRef<Path>,
        map: impl AsRef<Path>,
    ) -> Result<GltfLevel, ImportError> {
        self.import_with(level, map, ImportOptions::default())
    }

    /// As [`import`](Self::import), with options.
    pub fn import_with(
        &self,
        level: impl AsRef<Path>,
        map: impl AsRef<Path>,
        options: ImportOptions,
    ) -> Result<GltfLevel, ImportError> {
        let map = map.as_ref();
        check_name(map)?;
        self.with_level(level.as_ref(), options, |level, textures| {
            let mut scene = if map.metadata().is_ok_and(|file| file.len() > 0) {
                self.read_scene(map)?
            } else if level.count(|it| it.role == Role::Light) > 0 {
                lights::lit_scene(lights::LAMPLIGHT)
            } else {
                lights::lit_scene(lights::DAYLIGHT)
            };
            let graph = &mut scene.graph;
            let brings_mode = level.count(|it| it.fitting.has::<GameMode>()) > 0;
            if !brings_mode && !graph.linear_iter().any(|it| it.has_script::<GameMode>()) {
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
            Ok(self.write_scene(map, text.as_bytes())?)
        })
    }

    /// Reads the glTF file `level` and adds its textures to this folder, for a scene that is open
    /// elsewhere: see [`GltfLevel::merge_into`].
    pub fn read_level(&self, level: impl AsRef<Path>) -> Result<GltfLevel, ImportError> {
        self.read_level_with(level, ImportOptions::default())
    }

    /// As [`read_level`](Self::read_level), with options.
    pub fn read_level_with(
        &self,
        level: impl AsRef<Path>,
        options: ImportOptions,
    ) -> Result<GltfLevel, ImportError> {
        self.with_level(level.as_ref(), options, |_, textures| Ok(textures.save()?))
    }

    /// Calls `save` once all of `file` is known to be sound.
    fn with_level(
        &self,
        file: &Path,
        ImportOptions { scale }: ImportOptions,
        save: impl FnOnce(&mut GltfLevel, &Textures<'_>) -> Result<(), ImportError>,
    ) -> Result<GltfLevel, ImportError> {
        let in_file = |fault| ImportError::Level {
            file: file.into(),
            fault,
        };
        if !(scale.is_finite() && scale > 0.0) {
            return Err(ImportError::Scale(scale));
        }
        let source = Source::open(file).map_err(in_file)?;
        let textures = Textures::new(
            self,
            &file.file_stem().unwrap_or_default().to_string_lossy(),
        );
        let read = level::read(&source, &Catalogue::new(self), textures, scale);
        let (mut level, textures) = read.map_err(in_file)?;
        level.file_name = node_name(&file.file_name().unwrap_or_default().to_string_lossy());
        save(&mut level, &textures)?;
        Ok(level)
    }
}

impl GltfLevel {
    /// What the designer should know of it, as sentences.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What has become of each node of the file's scene, parents first.
    pub fn nodes(&self) -> &[ImportedNode] {
        &self.nodes
    }

    /// How many triangles it has, counting those of a mesh again for each instance.
    pub fn triangles(&self) -> usize {
        self.triangles
    }

    /// Swaps its prefabs, and the assets in its scripts, for those of the engine that is to show it.
    /// It blocks until the prefabs have loaded.
    pub fn load_prefabs(&mut self, resources: &ResourceManager) {
        for fitting in self.pieces.iter_mut().map(|piece| &mut piece.fitting) {
            if let Some(prefab) = &mut fitting.prefab {
                let mut own = ModelResource::from(prefab.model.resource_uuid());
                resources.request_resource(&mut own);
                prefab.model = block_on(own).unwrap_or_else(|_| prefab.model.clone());
            }
            for wanted in &mut fitting.scripts {
                fields::each_part(&mut wanted.script, &mut |part| {
                    let asset = part.as_any_raw_mut().downcast_mut::<UntypedResource>();
                    if let Some(asset) = asset.filter(|asset| !asset.is_embedded()) {
                        *asset = asset.resource_uuid().into();
                        resources.state().request_resource(asset);
                    }
                });
            }
        }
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

    fn count(&self, counts: fn(&Piece) -> bool) -> usize {
        self.pieces.iter().filter(|piece| counts(piece)).count()
    }
}

impl fmt::Display for GltfLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_scripted =
            |it: &Piece| it.fitting.script.is_some() && it.fitting.purpose != Purpose::Start;
        let counts = [
            (self.triangles, "triangle"),
            (
                self.count(|it| matches!(it.role, Role::Collider { .. })),
                "collider",
            ),
            (self.count(|it| it.fitting.is_start()), "start"),
            (self.count(|it| it.role == Role::Light), "light"),
            (self.textures, "texture"),
            (self.count(is_scripted), "script"),
            (self.count(|it| it.fitting.prefab.is_some()), "prefab"),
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
