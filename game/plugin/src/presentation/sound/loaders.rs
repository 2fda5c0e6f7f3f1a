//! The resource loaders of announcers and of sounds.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::Arc,
};

use fyrox::{
    asset::{
        constructor::ResourceDataConstructor,
        io::ResourceIo,
        loader::{
            BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader,
        },
        manager::ResourceManager,
        options::{BaseImportOptions, try_get_import_settings},
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid, log::Log},
    scene::sound::{DataSource, SoundBuffer, SoundBufferImportOptions, SoundBufferLoader},
};

use super::{Announcer, announcer_file::AnnouncerFile};
use crate::presentation::asset_file::Paths;

pub(crate) const SOUND_EXTENSIONS: &[&str] = &["wav", "ogg"];

/// Lets `resources` load and create announcers, and survive damaged sounds.
pub(crate) fn register(resources: &ResourceManager) {
    resources.add_loader(Announcers(resources.clone()));
    let paths = Paths::of(resources);
    let constructor = ResourceDataConstructor {
        type_name: std::any::type_name::<Announcer>().to_owned(),
        callback: Box::new(move || Box::new(Announcer::silent(paths.clone()))),
    };
    let state = resources.state();
    let uuid = <Announcer as TypeUuidProvider>::type_uuid();
    state.constructors_container.add_custom(uuid, constructor);
    let sounds = Sounds(SoundBufferLoader {
        default_import_options: SoundBufferImportOptions::default(),
    });
    let mut loaders = state.loaders.lock();
    loaders.try_replace::<SoundBufferLoader, _>(sounds);
}

struct Announcers(ResourceManager);

impl ResourceLoader for Announcers {
    fn extensions(&self) -> &[&str] {
        &[Announcer::EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Announcer as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let resources = self.0.clone();
        Box::pin(async move {
            let file = io.file_reader(&path).await;
            let file = file
                .map_err(|error| io::Error::other(error.to_string()).into())
                .and_then(AnnouncerFile::read)
                .map_err(|fault| fault.at(&path))
                // The engine logs a failed load only as information, which a designer would miss.
                .inspect_err(|error| Log::err(error.to_string()))
                .map_err(LoadError::new)?;
            Ok(LoaderPayload::new(Announcer::new(file, &resources)))
        })
    }
}

/// Stands in for the engine's loader, whose decoder panics on some damaged files and so leaves
/// whoever needs the sound waiting for ever.
struct Sounds(SoundBufferLoader);

impl ResourceLoader for Sounds {
    fn extensions(&self) -> &[&str] {
        SOUND_EXTENSIONS
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let options = try_get_import_settings(&path, &*io).await;
            let SoundBufferImportOptions { stream } = options.unwrap_or_default();
            let source = DataSource::from_file(&path, &*io).await;
            let source = source.map_err(LoadError::new)?;
            let sound = catch_unwind(AssertUnwindSafe(|| decode(source, stream)));
            let sound = sound.ok().flatten().map(LoaderPayload::new);
            let damaged = || format!("{} is damaged, empty or not a sound", path.display());
            sound.ok_or_else(|| LoadError::new(damaged()))
        })
    }

    fn try_load_import_settings(
        &self,
        path: PathBuf,
        io: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        self.0.try_load_import_settings(path, io)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        self.0.default_import_options()
    }
}

fn decode(source: DataSource, is_streamed: bool) -> Option<SoundBuffer> {
    let sound = if is_streamed {
        SoundBuffer::raw_streaming(source)
    } else {
        // The engine leaves a file's last packet out of its length. A short click then has none,
        // and playing it panics. It measures raw samples properly.
        let decoded = SoundBuffer::raw_generic(source).ok()?;
        SoundBuffer::raw_generic(DataSource::Raw {
            sample_rate: decoded.sample_rate(),
            channel_count: decoded.channel_count(),
            samples: decoded.samples().to_vec(),
        })
    };
    sound.ok().filter(|sound| !sound.duration().is_zero())
}
