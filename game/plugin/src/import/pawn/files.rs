//! A model's files: what the engine will miss in them, and copying them into the data folder.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use fyrox::{
    core::pool::Handle,
    scene::{
        animation::{AnimationContainer, AnimationPlayer},
        graph::Graph,
        node::Node,
    },
};

use super::{PawnError, fbx::Fbx};
use crate::scene::content::{Content, reading::read_bytes};

pub(super) struct Source<'a> {
    file: &'a Path,
    /// Its buffers and textures, from its own folder.
    companions: Vec<PathBuf>,
    /// Its own, and then those of `STEM@CLIP.fbx` beside it.
    takes: Option<Vec<Fbx>>,
}

impl<'a> Source<'a> {
    pub fn read(file: &'a Path, notes: &mut Vec<String>) -> Result<Self, PawnError> {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        let (companions, takes) = match extension.to_str() {
            Some("glb" | "gltf") => (read_gltf(file, notes)?, None),
            Some("fbx") => {
                let takes = read_fbx(file)?;
                (takes[0].textures.clone(), Some(takes))
            }
            _ => return Err(PawnError::model(file, "is not a .glb, .gltf or .fbx file")),
        };
        let is_beside = |path: &PathBuf| {
            let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            path.components().all(is_plain) && file.with_file_name(path).is_file()
        };
        let (companions, missing): (Vec<_>, Vec<_>) = companions.into_iter().partition(is_beside);
        notes.extend(missing.iter().map(|path| {
            let path = path.display();
            format!("{path} is not in the model's folder. Put it there, or embed it in the model.")
        }));
        Ok(Self {
            file,
            companions,
            takes,
        })
    }

    /// Gives its path inside the data folder: where it is, or else that of a copy in `folder`.
    pub fn bring_into(&self, content: &Content, folder: &Path) -> Result<PathBuf, PawnError> {
        if let Some(asset) = content.inside(self.file) {
            return Ok(asset);
        }
        let own = PathBuf::from(self.file.file_name().unwrap_or_default());
        for name in self.companions.iter().chain([&own]) {
            let (bytes, asset) = (
                read_bytes(&self.file.with_file_name(name))?,
                folder.join(name),
            );
            content.add_asset(&asset, content.identity(&asset), &bytes, None)?;
        }
        Ok(folder.join(own))
    }

    /// Puts an FBX file's takes in `player`. The engine makes one clip of them all.
    pub fn add_takes(
        &self,
        graph: &mut Graph,
        model: Handle<Node>,
        player: Handle<Node>,
        notes: &mut Vec<String>,
    ) {
        let Some(files) = &self.takes else { return };
        let mut clips = AnimationContainer::new();
        for take in files.iter().flat_map(|file| &file.takes) {
            let clip = take.clip(graph, model, notes);
            clips.add(clip);
        }
        if let Some(player) = graph[player].cast_mut::<AnimationPlayer>() {
            player.set_animations(clips);
        }
    }
}

/// Gives the files that it names.
fn read_gltf(file: &Path, notes: &mut Vec<String>) -> Result<Vec<PathBuf>, PawnError> {
    let unreadable = |error| {
        let advice = "Export it again without compression or required extensions";
        PawnError::model(file, format!("cannot be read as glTF: {error}. {advice}"))
    };
    let gltf = gltf::Gltf::from_slice(&read_bytes(file)?).map_err(unreadable)?;
    // The engine lists the meshes in the order of their nodes, and looks each up by its own number.
    let listed = Vec::from_iter(gltf.nodes().filter_map(|it| Some(it.mesh()?.index())));
    if listed.iter().any(|&mesh| listed.get(mesh) != Some(&mesh)) {
        let cause = "the engine would put its meshes on the wrong nodes. Give each object a mesh of its own, and export it from Blender";
        return Err(PawnError::model(file, cause));
    }
    for mesh in gltf.meshes() {
        if mesh.primitives().any(|it| it.material().index().is_none()) {
            let name = mesh.name().unwrap_or("A mesh");
            notes.push(format!(
                "{name} has faces with no material, which the engine leaves out."
            ));
        }
    }
    let json = gltf.document.as_json();
    let buffers = json.buffers.iter().map(|buffer| &buffer.uri);
    let uris = buffers.chain(json.images.iter().map(|image| &image.uri));
    let uris = uris.flatten().filter(|uri| !uri.starts_with("data:"));
    // The engine takes each as a path, without undoing its escapes.
    let paths = uris.map(|uri| match uri.contains('%') {
        true => Err(PawnError::model(
            file,
            format!("the engine cannot open `{uri}`. Give that file a name of plain letters with no spaces, or export one .glb"),
        )),
        false => Ok(PathBuf::from(uri)),
    });
    paths.collect()
}

fn read_fbx(file: &Path) -> Result<Vec<Fbx>, PawnError> {
    let read = |file: &Path| {
        Fbx::read(&read_bytes(file)?).map_err(|error| {
            PawnError::model(
                file,
                format!("cannot be read as FBX: {error}. Export it as binary FBX 7"),
            )
        })
    };
    let mut all = vec![read(file)?];
    let stem = |file: &Path| Some(file.file_stem()?.to_str()?.to_owned());
    let prefix = format!("{}@", stem(file).unwrap_or_default());
    let beside = fs::read_dir(file.with_file_name(".")).into_iter().flatten();
    let mut beside = Vec::from_iter(beside.flatten().map(|entry| entry.path()));
    beside.sort();
    for other in beside
        .iter()
        .filter(|it| it.extension() == file.extension())
    {
        if let Some(name) = stem(other).as_ref().and_then(|it| it.strip_prefix(&prefix)) {
            let mut fbx = read(other)?;
            fbx.takes.retain(|take| take.length() > 0.0);
            if let [only] = &mut fbx.takes[..] {
                only.name = name.into();
            }
            all.push(fbx);
        }
    }
    Ok(all)
}
