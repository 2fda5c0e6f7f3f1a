//! What the window shows, written to a file for a test to read.
//!
//! With `MUSTER_SCREEN=FILE`, the file is replaced up to ten times a second by a JSON object:
//! `frame`; `place`; `invite`; `texts`, each with its `text`, its `widget`, its `rect` in pixels and whether it
//! has the `focus`; `play`, for a match; and `counts` of what the engine holds.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{UiNode, UserInterface},
    plugin::PluginContext,
};
use fyrox_muster::{client::Session, testing::Hud};
use serde_json::{Value, json};

use super::{
    Place,
    kit::{Area, Board},
};

const PERIOD: f32 = 0.1;

pub(crate) struct Report {
    file: PathBuf,
    frame: u64,
    since: f32,
}

impl Report {
    /// `None` unless the environment asks for one.
    pub fn from_environment() -> Option<Self> {
        Some(Self {
            file: env::var_os("MUSTER_SCREEN")?.into(),
            frame: 0,
            since: PERIOD,
        })
    }

    /// Call it each frame, once the widgets have been laid out.
    pub fn write(&mut self, session: &Session, ctx: &PluginContext) -> io::Result<()> {
        let (place, scenes, interfaces) = (
            Place::of(session.status()),
            &ctx.scenes,
            &ctx.user_interfaces,
        );
        (self.frame, self.since) = (self.frame + 1, self.since + ctx.dt);
        if self.since < PERIOD {
            return Ok(());
        }
        self.since = 0.0;
        let mut texts = Vec::new();
        interfaces
            .iter()
            .for_each(|ui| gather(ui, ui.root(), &mut texts));
        let report = json!({
                   "frame": self.frame,
                   "place": format!("{place:?}").to_lowercase(),
                   "texts": texts,
                   "play": play(session),
        "invite": session.invite(),
                   "counts": {
                       "widgets": interfaces.iter().map(|ui| ui.nodes().alive_count()).sum::<u32>(),
                       "scenes": scenes.iter().count(),
                       "nodes": scenes.iter().map(|scene| scene.graph.node_count()).sum::<u32>(),
                   },
               });
        replace(&self.file, &report.to_string())
    }
}

/// A HUD's texts are given with the bounds of their widget.
fn gather(ui: &UserInterface, widget: Handle<UiNode>, texts: &mut Vec<Value>) {
    let node = ui.node(widget);
    let entry = |text: &str, Area { x, y, w, h }, has_focus: bool| {
        let rect = [x, y, w, h].map(|at| at.round() as i32);
        json!({ "text": text, "widget": node.name(), "rect": rect, "focus": has_focus })
    };
    let board = node.cast().or(super::custom::board_of(node));
    if let Some(board) = board.filter(|_| node.visibility()) {
        let lines = Board::picture(board).texts();
        texts.extend(lines.map(|(text, area, has_focus)| entry(text, area, has_focus)));
    }
    if node.children().is_empty() {
        let lines = Hud::texts(ui, widget).into_iter();
        texts.extend(lines.map(|text| entry(&text, node.screen_bounds().into(), false)));
    } else if node.visibility() {
        for &child in node.children() {
            gather(ui, child, texts);
        }
    }
}

/// The tick that this machine's players act on, the one on which the count ends, and where their pawns are.
fn play(session: &Session) -> Option<Value> {
    let (state, now) = (session.game_state()?, session.now()?);
    let players = session.local_players().into_iter();
    let pawns: Vec<_> = players
        .map(|it| Some(it.pawn?.position.to_array()))
        .collect();
    let go = state.countdown().ends_at();
    Some(json!({ "tick": now.tick, "go": go, "pawns": pawns }))
}

/// A reader sees the old contents or the new, never a part.
fn replace(file: &Path, text: &str) -> io::Result<()> {
    let draft = file.with_added_extension("new");
    fs::write(&draft, text)?;
    fs::rename(draft, file)
}
