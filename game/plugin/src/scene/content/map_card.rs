//! What the menus show of a map, read from its file without building its scene.

use std::{path::Path, sync::Arc};

use fyrox::{
    core::{
        TypeUuidProvider,
        variable::InheritableVariable,
        visitor::{Visit, Visitor, error::VisitError},
    },
    resource::texture::TextureResource,
};
use muster_rules::player::plain_text;

use super::{
    Content, LoadError, LoadFault,
    reading::{find_script, framing, guarded, read_bytes},
};
use crate::scene::scripts::GameMode;

const MAX_NAME: usize = 60;
const MAX_DESCRIPTION: usize = 300;

/// What a map's [`GameMode`] says about it for the menus. Any of it may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapCard {
    /// Plain text of at most 60 characters.
    pub display_name: String,
    /// Plain text of at most 300 characters.
    pub description: String,
    /// It may still be loading.
    pub picture: Option<TextureResource>,
}

impl Content {
    /// The card of the map at `path`. This reads the whole file, so call it off the main thread, but
    /// it builds no scene and loads no asset besides the picture.
    pub fn map_card(&self, path: impl AsRef<Path>) -> Result<MapCard, LoadError> {
        let file = path.as_ref();
        let bytes = read_bytes(file)?;
        framing::check(&bytes).map_err(|fault| LoadError::in_file(file, fault))?;
        let card = guarded(file, || {
            let mut visitor = Visitor::load_from_memory(&bytes)?;
            let script = <GameMode as TypeUuidProvider>::type_uuid();
            Ok(find_script(&mut visitor, script, &|data| {
                self.card_in(data)
            }))
        })?;
        card.map(Option::unwrap_or_default)
            .map_err(|error: VisitError| {
                LoadError::in_file(file, LoadFault::Damaged(error.to_string()))
            })
    }

    /// `data` is the region of a `GameMode`. An older one lacks these fields.
    fn card_in(&self, data: &mut Visitor) -> MapCard {
        let mut text = |field, most| {
            let mut text = InheritableVariable::<String>::default();
            _ = text.visit(field, data);
            plain_text(&text, most)
        };
        MapCard {
            display_name: text("DisplayName", MAX_NAME),
            description: text("Description", MAX_DESCRIPTION),
            picture: self.picture_in(data),
        }
    }

    fn picture_in(&self, data: &mut Visitor) -> Option<TextureResource> {
        let resources = Arc::new(self.resources().clone());
        data.blackboard.register(resources);
        let mut picture = InheritableVariable::<Option<TextureResource>>::default();
        picture.visit("Picture", data).ok()?;
        picture.take()
    }
}
