//! Keeps the file of an asset such as the announcer equal to what the Inspector shows.
//!
//! The editor writes the file before it undoes a change, and not at all after a paste.

use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::log::Log,
};
use fyrox_muster::{Announcer, theme::Theme};
use fyroxed_base::{Editor, Message, Mode, plugin::EditorPlugin};

/// A kind of asset that is edited in the Inspector.
pub(crate) trait Edited: TypedResourceData {
    type Values: PartialEq + 'static;

    fn values(&self) -> Self::Values;
}

impl Edited for Announcer {
    type Values = Self;

    fn values(&self) -> Self {
        self.clone()
    }
}

impl Edited for Theme {
    type Values = Self;

    fn values(&self) -> Self {
        self.clone()
    }
}

#[derive(Default)]
pub(crate) struct AssetFiles<T: Edited> {
    /// The loaded assets as they were before the commands that are being carried out. Only one
    /// that those change is written, so that an edit in a text editor is never overwritten.
    before: Option<Vec<(Resource<T>, T::Values)>>,
    /// Those with a value that a file may not have, and what they held then.
    refused: Vec<(Resource<T>, T::Values)>,
}

impl<T: Edited> AssetFiles<T> {
    fn save(&mut self, asset: Resource<T>, resources: &ResourceManager) {
        self.refused.retain(|(refused, _)| *refused != asset);
        if let Some(path) = resources.resource_path(&asset)
            && let Err(error) = asset.save(&path)
        {
            Log::err(error.to_string());
            self.refused
                .extend(values(&asset).map(|values| (asset, values)));
        }
    }

    fn save_changed(&mut self, resources: &ResourceManager) {
        for (asset, before) in self.before.take().unwrap_or_default() {
            if values(&asset).is_some_and(|now| now != before) {
                self.save(asset, resources);
            }
        }
    }
}

impl<T: Edited> EditorPlugin for AssetFiles<T> {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if matches!(
            message,
            Message::DoCommand(_)
                | Message::UndoCurrentSceneCommand
                | Message::RedoCurrentSceneCommand
        ) {
            self.before
                .get_or_insert_with(|| loaded(&editor.engine.resource_manager));
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.save_changed(&editor.engine.resource_manager);
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        if matches!(editor.mode, Mode::Build { .. }) {
            self.save_changed(&editor.engine.resource_manager);
            // Tried again, so that the log says why Play has not got what the Inspector shows.
            for (asset, refused) in std::mem::take(&mut self.refused) {
                if values(&asset) == Some(refused) {
                    self.save(asset, &editor.engine.resource_manager);
                }
            }
        }
    }
}

fn loaded<T: Edited>(resources: &ResourceManager) -> Vec<(Resource<T>, T::Values)> {
    let all = resources.state().resources();
    let assets = all.iter().filter_map(|resource| resource.try_cast());
    assets
        .filter_map(|asset| values(&asset).map(|values| (asset, values)))
        .collect()
}

fn values<T: Edited>(asset: &Resource<T>) -> Option<T::Values> {
    asset.data_ref().as_loaded_ref().map(T::values)
}
