//! Teaching the engine and the Inspector what a theme is.

use std::{io, path::PathBuf, sync::Arc};

use fyrox::{
    asset::{
        constructor::ResourceDataConstructor,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid, log::Log},
    gui::inspector::editors::{
        PropertyEditorDefinitionContainer, inspectable::InspectablePropertyEditorDefinition,
    },
};

use super::{Theme, ThemeColors, ThemeError, ThemeFonts, ThemeScreens, ThemeSounds};
use crate::presentation::asset_file::{AssetFile, Paths};

/// Lets `resources` load and create themes.
pub(crate) fn register(resources: &ResourceManager) {
    resources.add_loader(Themes(resources.clone()));
    let neutral = Theme {
        paths: Paths::of(resources),
        ..Theme::default()
    };
    let constructor = ResourceDataConstructor {
        type_name: std::any::type_name::<Theme>().to_owned(),
        callback: Box::new(move || Box::new(neutral.clone())),
    };
    let (state, uuid) = (resources.state(), <Theme as TypeUuidProvider>::type_uuid());
    state.constructors_container.add_custom(uuid, constructor);
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(InspectablePropertyEditorDefinition::<ThemeFonts>::new());
    editors.insert(InspectablePropertyEditorDefinition::<ThemeColors>::new());
    editors.insert(InspectablePropertyEditorDefinition::<ThemeSounds>::new());
    editors.insert(InspectablePropertyEditorDefinition::<ThemeScreens>::new());
}

struct Themes(ResourceManager);

impl ResourceLoader for Themes {
    fn extensions(&self) -> &[&str] {
        &[Theme::EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Theme as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let resources = self.0.clone();
        Box::pin(async move {
            let file = io.file_reader(&path).await;
            let file = file.map_err(|error| LoadError::new(io::Error::other(error.to_string())))?;
            let theme = AssetFile::read(file)
                .and_then(|file| Theme::read(&file, Some(&resources)))
                .map_err(|fault| ThemeError::new(&path, fault))
                // The engine logs a failed load only as information, which a designer would miss.
                .inspect_err(|error| Log::err(error.to_string()))
                .map_err(LoadError::new)?;
            Ok(LoaderPayload::new(theme))
        })
    }
}
