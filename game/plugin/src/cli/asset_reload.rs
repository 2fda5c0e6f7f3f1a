//! In the editor's Play, a saved asset shows at once.
//!
//! The engine's own reloading watches the whole working folder, would also swap prefabs under a
//! match that was compiled from them, and says nothing of a save that it cannot read.

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use fyrox::{
    asset::{manager::ResourceManager, metadata::ResourceMetadata, untyped::UntypedResource},
    core::{
        TypeUuidProvider,
        futures::executor::block_on,
        reflect::prelude::*,
        replace_slashes,
        visitor::{Format, prelude::*},
    },
    engine::GraphicsContext,
    material::shader::Shader,
    plugin::{Plugin, PluginContext, error::GameResult},
    renderer::cache::shader::RenderPassContainer,
    resource::model::Model,
};
use muster_rules::game_type::GameType;

use crate::{
    client::{Session, SessionAccess},
    process::journal::say,
    scene::content::{
        languages::{LANGUAGES, LanguageFolder, is_fluent},
        reading::framing,
    },
    session::saves::Saves,
};

#[derive(Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
pub(super) struct AssetReload {
    #[visit(skip)]
    saves: Saves,
}

impl AssetReload {
    pub fn new(data: &Path) -> Result<Self, String> {
        Saves::watch(data).map(|saves| Self { saves })
    }
}

impl Plugin for AssetReload {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let (saved, resources) = (self.saves.take(), ctx.resource_manager);
        for file in saved.iter().filter(|it| !GameType::is_file_name(it)) {
            let path = replace_slashes(Path::new("data").join(file));
            match file.extension().and_then(|it| it.to_str()) {
                Some("meta") => register(resources, &path.with_extension("")),
                // An asset's import options are in a file beside it.
                Some("options") => reload(ctx, &path.with_extension("")),
                _ if is_fluent(file) => reload_words(&ctx.session()?, file)?,
                _ => reload(ctx, &path),
            }
        }
        Ok(())
    }
}

/// Lets a saved HUD or material refer to an asset that was made during this Play.
fn register(resources: &ResourceManager, path: &Path) {
    let (meta, io) = (path.with_added_extension("meta"), resources.resource_io());
    if let Ok(meta) = block_on(ResourceMetadata::load_from_file_async(&meta, &*io)) {
        let registry = resources.state().resource_registry.clone();
        registry
            .lock()
            .modify()
            .register(meta.resource_id, path.into());
    }
}

/// `file` is inside the data folder.
fn reload_words(session: &Session, file: &Path) -> GameResult {
    let is_language = |it: &&Path| it.parent() == Some(Path::new(LANGUAGES));
    let data = session.content()?.folder().to_owned();
    let folder = file.ancestors().find(is_language);
    let Some(folder) = folder.and_then(|it| LanguageFolder::at(&data.join(it))) else {
        return Ok(());
    };
    let mut errors = folder.read().errors;
    errors.retain(|(faulty, _)| faulty.ends_with(file));
    for (_, error) in &errors {
        say(format_args!(
            "warning: the words stay as they were: {error}"
        ));
    }
    if errors.is_empty() {
        session.reload_translations();
        say(format_args!("Reloading data/{}.", file.display()));
    }
    Ok(())
}

fn reload(ctx: &PluginContext, path: &Path) {
    let resources = ctx.resource_manager;
    let Some(resource) = resources.state().find_by_path(path).cloned() else {
        return;
    };
    if resource.type_uuid() == Some(<Model as TypeUuidProvider>::type_uuid()) {
        return say(format_args!(
            "{} will show in the next Play.",
            path.display()
        ));
    }
    let trial = catch_unwind(AssertUnwindSafe(|| try_out(ctx, path, &resource)));
    match trial.unwrap_or(Err("the engine cannot make sense of it".into())) {
        Ok(()) => {
            resources.state().reload_resource(resource);
            say(format_args!("Reloading {}.", path.display()));
        }
        Err(fault) => say(format_args!(
            "warning: {} stays as it was: {}",
            path.display(),
            fault.trim().replace('\n', "\n  ")
        )),
    }
}

/// Loads the file without putting it to use.
fn try_out(ctx: &PluginContext, path: &Path, resource: &UntypedResource) -> Result<(), String> {
    let io = ctx.resource_manager.resource_io();
    let bytes = block_on(io.load_file(path)).map_err(|it| it.to_string())?;
    if Visitor::detect_format_from_slice(&bytes) != Format::Unknown {
        framing::check(&bytes).map_err(|it| it.to_string())?;
    }
    let loaders = ctx.resource_manager.state().loaders.clone();
    let loading = loaders
        .lock()
        .loader_for(path)
        .map(|it| it.load(path.into(), io));
    block_on(loading.ok_or("the engine has no loader for it")?).map_err(|it| it.to_string())?;
    // A shader's code is first read by the driver.
    if resource.type_uuid() == Some(<Shader as TypeUuidProvider>::type_uuid())
        && let GraphicsContext::Initialized(graphics) = &*ctx.graphics_context
    {
        let shader = Shader::from_string_bytes(&bytes).map_err(|it| it.to_string())?;
        RenderPassContainer::new(graphics.renderer.graphics_server(), &shader)
            .map_err(|it| it.to_string())?;
    }
    Ok(())
}

impl fmt::Debug for AssetReload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("AssetReload")
    }
}
