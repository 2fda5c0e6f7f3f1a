//! A level's images, as files for the data folder.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    io::Cursor,
    path::PathBuf,
};

use fyrox::{
    core::Uuid,
    resource::texture::{
        Texture, TextureImportOptions, TextureMinificationFilter, TextureResource,
    },
};
use gltf::json::{
    self, Index,
    texture::{MagFilter, Sampler, WrappingMode},
    validation::Checked::Valid,
};
use image::{ImageFormat, ImageReader, ImageResult, Limits};

use super::{ImportFault, names::file_name, source::Source};
use crate::scene::content::{Content, SaveError};

const MAX_SIDE: u32 = 8192;
const MAX_MEGAPIXELS: usize = 512;
const MAX_TEXTURES: usize = 1000;

pub(super) struct Textures<'a> {
    content: &'a Content,
    /// Where they go, inside the data folder.
    folder: PathBuf,
    /// By image and import options.
    files: BTreeMap<(usize, String), TextureFile>,
    pixels: usize,
}

struct TextureFile {
    asset: PathBuf,
    uuid: Uuid,
    bytes: Vec<u8>,
}

impl<'a> Textures<'a> {
    pub fn new(content: &'a Content, level: &str) -> Self {
        Self {
            content,
            folder: PathBuf::from("textures").join(file_name(level, "level")),
            files: BTreeMap::new(),
            pixels: 0,
        }
    }

    /// A reference to what will be the file of a texture.
    pub fn get(
        &mut self,
        source: &Source,
        index: Index<json::Texture>,
    ) -> Result<TextureResource, ImportFault> {
        let texture = source.get(index, "texture")?;
        let sampler = texture.sampler.map(|index| source.get(index, "sampler"));
        let options = sampler.transpose()?.map(options).unwrap_or_default();
        let key = (texture.source.value(), options);
        if let Some(file) = self.files.get(&key) {
            return Ok(file.uuid.into());
        }
        ImportFault::limit(self.files.len() + 1, MAX_TEXTURES, "textures")?;
        let file = self.read(source, texture.source, &key.1)?;
        Ok(self.files.entry(key).or_insert(file).uuid.into())
    }

    fn read(
        &mut self,
        source: &Source,
        index: Index<json::Image>,
        options: &str,
    ) -> Result<TextureFile, ImportFault> {
        let image = source.get(index, "image")?;
        let side_file = image.uri.clone().filter(|uri| !uri.starts_with("data:"));
        let name = (image.name.clone().or(side_file)).unwrap_or_else(|| format!("image {index}"));
        let unusable = |cause: String| ImportFault::Image {
            name: name.clone(),
            cause,
        };
        let mut bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => source.view(view)?.to_vec(),
            (None, Some(uri)) => source.fetch(uri)?,
            (None, None) => Vec::new(),
        };
        let extension = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => "png",
            [0xff, 0xd8, ..] => "jpg",
            [b'R', b'I', b'F', b'F', ..] => {
                let png = webp_as_png(&bytes);
                bytes = png
                    .map_err(|error| unusable(format!("does not load: {error}. Save it again")))?;
                "png"
            }
            _ => {
                return Err(unusable(
                    "is not a PNG, a JPEG or a WebP. Save it as one".into(),
                ));
            }
        };
        let without_mips = TextureImportOptions::default()
            .with_minification_filter(TextureMinificationFilter::Linear);
        let decoded = Texture::load_from_memory(&bytes, without_mips)
            .map_err(|error| unusable(format!("does not load: {error}. Save it again")))?;
        let size = decoded.kind().rectangle_size().unwrap_or_default();
        if size.x.max(size.y) > MAX_SIDE {
            let cause = format!("has a side of more than {MAX_SIDE} pixels. Scale it down");
            return Err(unusable(cause));
        }
        self.pixels += size.x as usize * size.y as usize;
        ImportFault::limit(self.pixels >> 20, MAX_MEGAPIXELS, "megapixels of textures")?;

        // Named after its contents, so that no import replaces a file that some map still shows.
        let mut hasher = DefaultHasher::new();
        (&bytes, options).hash(&mut hasher);
        let (stem, sum) = (file_name(&name, "image"), hasher.finish() as u32);
        let asset = self.folder.join(format!("{stem}_{sum:08x}.{extension}"));
        let twin = self.files.values().find(|file| file.asset == asset);
        Ok(TextureFile {
            uuid: twin.map_or_else(|| self.content.identity(&asset), |twin| twin.uuid),
            asset,
            bytes,
        })
    }

    pub fn count(&self) -> usize {
        self.files.len()
    }

    pub fn save(&self) -> Result<(), SaveError> {
        for ((_, options), file) in &self.files {
            let options = Some(format!("({options})")).filter(|_| !options.is_empty());
            self.content
                .add_asset(&file.asset, file.uuid, &file.bytes, options.as_deref())?;
        }
        Ok(())
    }
}

/// The engine loads no WebP file.
fn webp_as_png(webp: &[u8]) -> ImageResult<Vec<u8>> {
    let mut reader = ImageReader::with_format(Cursor::new(webp), ImageFormat::WebP);
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    reader.limits(limits);
    let mut png = Cursor::new(Vec::new());
    reader.decode()?.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

/// The fields of an `.options` file in which a sampler differs from the engine's default.
fn options(sampler: &Sampler) -> String {
    let mut fields = Vec::new();
    if sampler.mag_filter == Some(Valid(MagFilter::Nearest)) {
        fields.push("magnification_filter: Nearest".to_owned());
    }
    for (axis, wrap) in [("s", sampler.wrap_s), ("t", sampler.wrap_t)] {
        let mode = match wrap {
            Valid(WrappingMode::ClampToEdge) => "ClampToEdge",
            Valid(WrappingMode::MirroredRepeat) => "MirroredRepeat",
            _ => continue,
        };
        fields.push(format!("{axis}_wrap_mode: {mode}"));
    }
    fields.join(", ")
}
