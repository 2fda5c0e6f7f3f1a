//! Reading a glTF file and the files beside it. Nothing in it is trusted: the `gltf` crate's own
//! validation and readers panic on indices and lengths that are out of range.

use std::{
    cell::Cell,
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use gltf::{
    Glb,
    json::{Index, Root, Scene, buffer::View, root::Get},
};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, de::value::MapDeserializer};
use serde_json::Value;

use super::{
    ImportFault, compression, dialects,
    extensions::{Extensions, is_read},
    meshopt,
};

/// For the level and the files beside it together, and what is unpacked from them.
pub(super) const MAX_MIB: usize = 256;
/// An empty object takes two bytes in the file and hundreds in memory.
const MAX_OBJECTS: usize = 1_000_000;
const GLB_HEADER: usize = 12;

/// What is left out of a level, and so need not be well formed.
const UNREAD: [&str; 3] = ["animations", "cameras", "skins"];

pub(super) struct Source {
    pub root: Root,
    /// The same, with its extensions and custom properties.
    pub json: Value,
    pub extensions: Extensions,
    pub buffers: Vec<Vec<u8>>,
    folder: PathBuf,
    bytes_read: Cell<usize>,
}

impl Source {
    pub fn open(file: &Path) -> Result<Self, ImportFault> {
        let unreadable = |error: io::Error| ImportFault::Unreadable(error.to_string());
        let bytes_read = Cell::new(0);
        let bytes = read(file, &bytes_read, unreadable)?;
        let (json, mut blob) = split(&bytes)?;
        let objects = json.iter().filter(|&&byte| byte == b'{').count();
        ImportFault::limit(objects, MAX_OBJECTS, "JSON objects")?;

        let damaged = |error: serde_json::Error| ImportFault::Damaged(error.to_string());
        let mut json: Value = serde_json::from_slice(&json).map_err(damaged)?;
        let version = json["asset"]["version"].as_str();
        if !version.is_some_and(|version| version.starts_with("2.")) {
            return Err(ImportFault::NotGltf);
        }
        dialects::rewrite(&mut json);
        let extensions = Extensions::deserialize(&json).map_err(damaged)?;
        // One for materials only refines the look.
        let is_tolerated = |name: &&String| is_read(name) || name.starts_with("KHR_materials_");
        if let Some(name) = extensions.required().find(|name| !is_tolerated(name)) {
            return Err(ImportFault::Extension(name.clone()));
        }
        let parts = json.as_object().into_iter().flatten();
        let parts = parts.filter(|(key, _)| !UNREAD.contains(&key.as_str()));
        let parts = MapDeserializer::new(parts.map(|(key, value)| (key.as_str(), value)));
        let root = <Root as Deserialize>::deserialize(parts).map_err(damaged)?;
        let folder = file.parent().unwrap_or(Path::new("")).join(".");
        let mut source = Self {
            root,
            json,
            extensions,
            buffers: Vec::new(),
            folder: fs::canonicalize(folder).map_err(unreadable)?,
            bytes_read,
        };
        let buffers = source.root.buffers.iter().enumerate().map(|(at, buffer)| {
            // It only stands for what will be unpacked.
            let packed = meshopt::extension(&source.json["buffers"][at]);
            match &buffer.uri {
                _ if packed.is_some_and(|it| it["fallback"] == true) => Ok(Vec::new()),
                Some(uri) => source.fetch(uri),
                None if at > 0 => Ok(Vec::new()),
                None => {
                    (blob.take()).ok_or_else(|| ImportFault::Damaged("a buffer has no data".into()))
                }
            }
        });
        source.buffers = buffers.collect::<Result<_, _>>()?;
        compression::unpack(&mut source)?;
        Ok(source)
    }

    /// The scene that the file names, or else its first that has anything in it.
    pub fn scene(&self) -> Option<Index<Scene>> {
        let scenes = &self.root.scenes;
        let has_nodes = |scene: &Scene| !scene.nodes.is_empty();
        let named = self
            .root
            .scene
            .filter(|&it| self.root.get(it).is_none_or(has_nodes));
        let first = scenes.iter().position(has_nodes).unwrap_or(0);
        (!scenes.is_empty()).then(|| named.unwrap_or(Index::new(first as u32)))
    }

    /// Counts more bytes toward the limit.
    pub fn count_bytes(&self, more: usize) -> Result<(), ImportFault> {
        count(&self.bytes_read, more)
    }

    pub fn node_json(&self, node: usize) -> &Value {
        &self.json["nodes"][node]
    }

    /// A number in the JSON, as an index.
    pub fn index<T>(number: &Value) -> Option<Index<T>> {
        Some(Index::new(
            u32::try_from(number.as_u64()?).unwrap_or(u32::MAX),
        ))
    }

    /// What `index` refers to. `what` names its kind.
    pub fn get<T>(&self, index: Index<T>, what: &str) -> Result<&T, ImportFault>
    where
        Root: Get<T>,
    {
        let number = index.value();
        let missing = || ImportFault::Damaged(format!("there is no {what} {number}"));
        self.root.get(index).ok_or_else(missing)
    }

    pub fn view(&self, index: Index<View>) -> Result<&[u8], ImportFault> {
        let view = self.get(index, "buffer view")?;
        let bytes = || {
            let start = usize::try_from(view.byte_offset.unwrap_or_default().0).ok()?;
            let buffer = self.buffers.get(view.buffer.value())?;
            buffer
                .get(start..)?
                .get(..usize::try_from(view.byte_length.0).ok()?)
        };
        bytes().ok_or_else(|| {
            ImportFault::Damaged(format!("buffer view {index} reaches outside its buffer"))
        })
    }

    /// The data in `uri`, or that of the file which it names in or under the level's folder.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>, ImportFault> {
        if let Some(data) = uri.strip_prefix("data:") {
            let bytes = data
                .split_once(";base64,")
                .and_then(|(_, text)| STANDARD_NO_PAD.decode(text.trim_end_matches('=')).ok());
            return bytes.ok_or_else(|| ImportFault::Damaged("a data URI is not base64".into()));
        }
        let name = percent_decode_str(uri)
            .decode_utf8_lossy()
            .replace('\\', "/");
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        // A colon makes it a URL, or a drive on Windows.
        if name.contains(':') || !Path::new(&name).components().all(stays) {
            return Err(ImportFault::Outside(name));
        }
        let unreadable = |error: io::Error| ImportFault::SideFile {
            file: name.clone(),
            cause: error.to_string(),
        };
        let file = fs::canonicalize(self.folder.join(&name)).map_err(unreadable)?;
        // A symbolic link can lead out too.
        if !file.starts_with(&self.folder) {
            return Err(ImportFault::Outside(name));
        }
        read(&file, &self.bytes_read, unreadable)
    }
}

fn count(total: &Cell<usize>, more: usize) -> Result<(), ImportFault> {
    total.set(total.get().saturating_add(more));
    ImportFault::limit(total.get().div_ceil(1 << 20), MAX_MIB, "MiB of files")
}

fn read(
    file: &Path,
    total: &Cell<usize>,
    unreadable: impl Fn(io::Error) -> ImportFault,
) -> Result<Vec<u8>, ImportFault> {
    let metadata = fs::metadata(file).map_err(&unreadable)?;
    if !metadata.is_file() {
        return Err(unreadable(io::Error::other("it is not a file")));
    }
    let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    count(total, length)?;
    let mut bytes = Vec::with_capacity(length);
    File::open(file)
        .and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    Ok(bytes)
}

/// The JSON of a file, and the binary chunk of a .glb.
fn split(bytes: &[u8]) -> Result<(Vec<u8>, Option<Vec<u8>>), ImportFault> {
    if !bytes.starts_with(b"glTF") {
        let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        let is_json = text.trim_ascii_start().starts_with(b"{");
        return is_json
            .then(|| (text.to_vec(), None))
            .ok_or(ImportFault::NotGltf);
    }
    let cut_short = || ImportFault::Damaged("it is cut short".into());
    let [_, _, _, _, version, _, _, _, length @ ..] =
        *bytes.first_chunk::<GLB_HEADER>().ok_or_else(cut_short)?;
    if version != 2 {
        return Err(ImportFault::NotGltf);
    }
    let whole = bytes.get(..u32::from_le_bytes(length) as usize);
    let whole = whole.filter(|whole| whole.len() > GLB_HEADER);
    let glb = Glb::from_slice(whole.ok_or_else(cut_short)?)
        .map_err(|error| ImportFault::Damaged(error.to_string()))?;
    Ok((glb.json.into_owned(), glb.bin.map(|bin| bin.into_owned())))
}
