//! Each value of a theme as its file has it, which is always as text.

use std::path::Path;

use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager, untyped::UntypedResource},
    core::{color::Color, replace_slashes},
    gui::{UserInterface, font::Font},
    resource::texture::Texture,
    scene::sound::SoundBuffer,
};
use muster_rules::player::plain_text;

use super::Theme;
use crate::presentation::{
    asset_file::{DATA, Paths, is_asset},
    sound::SOUND_EXTENSIONS,
};

const MAX_TEXT: usize = 100;

/// One value, and its place in the file.
pub(super) struct Entry<'a> {
    /// Empty for the top of the file.
    pub table: &'static str,
    pub key: &'static str,
    pub value: &'a mut dyn Value,
}

impl Entry<'_> {
    /// What messages call it.
    pub fn name(&self) -> String {
        match self.table {
            "" => self.key.into(),
            table => format!("{table}.{}", self.key),
        }
    }
}

/// Every value of `theme`, in the order of a new file.
pub(super) fn entries(theme: &mut Theme) -> Vec<Entry<'_>> {
    macro_rules! list {
        ($($top:ident)*; $($table:ident { $($key:ident)* })*) => {
            vec![
                $(Entry { table: "", key: stringify!($top), value: &mut theme.$top },)*
                $($(Entry {
                    table: stringify!($table),
                    key: stringify!($key),
                    value: &mut theme.$table.$key,
                },)*)*
            ]
        };
    }
    list! {
        title tagline logo background;
        fonts { regular bold }
        colors {
            backdrop glow panel field row selected button text muted_text faint_text accent good bad
        }
        sounds { focus accept back }
        screens { main_menu join search settings connecting lobby loading pause }
    }
}

pub(super) trait Value {
    /// What the file may have, to follow "must be".
    fn allowed(&self) -> String;

    /// `None` if `text` is not allowed. An asset starts loading, or without `resources` is left empty.
    fn read(&mut self, text: &str, resources: Option<&ResourceManager>) -> Option<()>;

    /// `None` for an asset that is no file in the data folder.
    fn written(&self, paths: &Paths) -> Option<String>;

    fn asset(&self) -> Option<UntypedResource> {
        None
    }
}

impl Value for String {
    fn allowed(&self) -> String {
        format!("text in quotes, of at most {MAX_TEXT} characters")
    }

    fn read(&mut self, text: &str, _: Option<&ResourceManager>) -> Option<()> {
        (text.chars().count() <= MAX_TEXT).then(|| *self = plain_text(text, MAX_TEXT))
    }

    fn written(&self, _: &Paths) -> Option<String> {
        Some(self.clone())
    }
}

impl Value for Color {
    fn allowed(&self) -> String {
        "a colour in quotes, such as \"#ff8800\"".into()
    }

    fn read(&mut self, text: &str, _: Option<&ResourceManager>) -> Option<()> {
        let is_hex = |text: &&str| text.len() == 6 && text.bytes().all(|it| it.is_ascii_hexdigit());
        let digits = text.strip_prefix('#').filter(is_hex)?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        *self = Self::opaque(red, green, blue);
        Some(())
    }

    fn written(&self, _: &Paths) -> Option<String> {
        Some(format!("#{:02x}{:02x}{:02x}", self.r, self.g, self.b))
    }
}

/// A kind of asset that a theme names.
trait Asset: TypedResourceData {
    const EXTENSIONS: &[&str];
}

impl Asset for Texture {
    const EXTENSIONS: &[&str] = &[
        "png", "jpg", "jpeg", "tga", "bmp", "gif", "tif", "tiff", "dds",
    ];
}

impl Asset for Font {
    const EXTENSIONS: &[&str] = &["ttf", "otf"];
}

impl Asset for SoundBuffer {
    const EXTENSIONS: &[&str] = SOUND_EXTENSIONS;
}

impl Asset for UserInterface {
    const EXTENSIONS: &[&str] = &["ui"];
}

impl<T: Asset> Value for Option<Resource<T>> {
    fn allowed(&self) -> String {
        let kinds = T::EXTENSIONS.join(", .");
        format!("the path in quotes of a file (.{kinds}) inside the data folder, or \"\" for none")
    }

    fn read(&mut self, text: &str, resources: Option<&ResourceManager>) -> Option<()> {
        let asset = text.replace('\\', "/");
        let resources = resources.filter(|_| !asset.is_empty());
        (asset.is_empty() || is_asset(asset.as_ref(), T::EXTENSIONS)).then(|| {
            *self = resources.and_then(|it| it.try_request(Path::new(DATA).join(&asset)));
        })
    }

    fn written(&self, paths: &Paths) -> Option<String> {
        let Some(asset) = self else {
            return Some(String::new());
        };
        let path = replace_slashes(paths.asset_of(asset.resource_uuid())?);
        Some(path.to_string_lossy().into_owned())
    }

    fn asset(&self) -> Option<UntypedResource> {
        self.clone().map(Resource::into_untyped)
    }
}
