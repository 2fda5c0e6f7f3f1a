//! The project's game types, kept up to date with their folder.
//!
//! A game type's file is the only truth. The panel and the Inspector show what it holds, and an edit
//! is a change to it.

mod creation;
mod edit;
mod flaws;
mod list_panel;
mod selection;

use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    time::{Duration, Instant, SystemTime},
};

use fyrox::{
    core::color::Color,
    engine::ApplicationLoopController,
    gui::{brush::Brush, style::StyledProperty},
};
use fyrox_muster::{Game, rules::GameType};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use muster_rules::{
    game_type::{Catalogue, GameTypeError},
    rules::RuleSchema,
};

pub(crate) use self::{creation::create, flaws::marks, list_panel::show_panel};
use self::{
    list_panel::ListPanel,
    selection::{GameTypeSelection, InspectorHead},
};

/// The engine watches files too, but looks only when its window gains the focus, and tells nobody.
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// One file of the folder.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub path: PathBuf,
    pub stem: String,
    /// Or what is wrong with the file.
    pub game_type: Result<GameType, String>,
}

/// What tells that a file has changed.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

struct Folder {
    schema: Rc<RuleSchema>,
    entries: Rc<[Entry]>,
    stamps: Vec<Stamp>,
    looked_at: Option<Instant>,
}

/// Whether the Inspector shows a game type.
pub(crate) fn is_selected(editor: &Editor) -> bool {
    selection::GameTypeSelection::of(editor).is_some()
}

/// Puts a game type in the Inspector.
pub(crate) fn select(editor: &Editor, file: &Path) {
    (editor.message_sender).do_command(GameTypeSelection::command(editor, file));
}

pub(crate) fn add_to(editor: &mut Editor, game: &Game) {
    editor.add_editor_plugin(Folder {
        schema: Rc::new(game.rule_schema().clone()),
        entries: Rc::default(),
        stamps: Vec::new(),
        looked_at: None,
    });
    editor.add_editor_plugin(ListPanel::default());
    editor.add_editor_plugin(flaws::FlawNotes::default());
    editor.add_editor_plugin(InspectorHead::default());
}

/// In the lobby's order, and then the broken ones. It is the same allocation until they change.
pub(crate) fn entries(editor: &Editor) -> Rc<[Entry]> {
    editor.plugins.get::<Folder>().entries.clone()
}

/// A line of a list of game types: its stem, and what it reads.
pub(crate) type Offer = (Option<String>, String);

/// A choice that can no longer be played stays in the list, and says so.
pub(crate) fn offers(chosen: &Option<String>, entries: &[Entry]) -> Vec<Offer> {
    let mut offers = vec![(None, "The map's own".to_owned())];
    offers.extend(entries.iter().filter_map(|entry| {
        let name = &entry.game_type.as_ref().ok()?.name;
        Some((Some(entry.stem.clone()), name.clone()))
    }));
    if let Some(stem) = chosen
        && offers.iter().all(|(offered, _)| offered != chosen)
    {
        let is_there = entries.iter().any(|entry| entry.stem == *stem);
        let fault = if is_there { "broken" } else { "missing" };
        offers.push((Some(stem.clone()), format!("{stem} ({fault})")));
    }
    offers
}

fn schema(editor: &Editor) -> Rc<RuleSchema> {
    editor.plugins.get::<Folder>().schema.clone()
}

fn folder() -> PathBuf {
    Path::new("data").join(Catalogue::FOLDER)
}

impl EditorPlugin for Folder {
    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.looked_at = None;
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.looked_at.is_some_and(|at| at.elapsed() < LOOK_EVERY) {
            return;
        }
        self.looked_at = Some(Instant::now());
        let stamps = stamps(editor);
        if stamps == self.stamps {
            return;
        }
        // A scene that refers to a game type holds it as a resource.
        let mut resources = editor.engine.resource_manager.state();
        for (path, _) in stamps.iter().filter(|stamp| !self.stamps.contains(stamp)) {
            resources.try_reload_resource_from_path(path);
        }
        self.stamps = stamps;
        self.entries = read(&self.schema).into();
        if GameTypeSelection::of(editor).is_some() {
            editor.message_sender.send(Message::ForceSync);
        }
    }
}

/// Of the folder's game types, and of the one in the Inspector, which may lie elsewhere.
fn stamps(editor: &Editor) -> Vec<Stamp> {
    let files = fs::read_dir(folder()).into_iter().flatten().flatten();
    let mut files: Vec<_> = files
        .map(|file| file.path())
        .filter(|path| GameType::is_file_name(path))
        .chain(GameTypeSelection::of(editor).map(|selected| selected.path.clone()))
        .collect();
    files.sort();
    files.dedup();
    let stamp = |path: PathBuf| {
        let about = fs::metadata(&path).ok();
        (
            path,
            about.and_then(|about| Some((about.modified().ok()?, about.len()))),
        )
    };
    files.into_iter().map(stamp).collect()
}

fn read(schema: &RuleSchema) -> Vec<Entry> {
    let catalogue = Catalogue::load(folder(), schema);
    let good = catalogue.listings().iter();
    let good = good.map(|listing| (listing.path.as_path(), Ok(listing.game_type.clone())));
    let broken = catalogue.broken().iter();
    let broken = broken.filter(|error| GameType::is_file_name(error.file()));
    let entry = |(path, game_type): (&Path, _)| Entry {
        path: path.into(),
        stem: path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        game_type,
    };
    good.chain(broken.map(|error| (error.file(), Err(fault(error)))))
        .map(entry)
        .collect()
}

/// The error without its file's name, for a place that names the file already.
fn fault(error: &GameTypeError) -> String {
    let (text, file) = (error.to_string(), format!("{}:", error.file().display()));
    let lines = text.lines().map(|line| match line.strip_prefix(&file) {
        Some(rest) if rest.starts_with(' ') => rest.trim_start().to_owned(),
        Some(rest) => format!("Line {rest}"),
        None => line.to_owned(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The editor's own red cannot be read on its greys.
fn fault_brush() -> StyledProperty<Brush> {
    Brush::Solid(Color::opaque(255, 120, 110)).into()
}
