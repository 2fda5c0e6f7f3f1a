//! One player's HUD: a copy of a `.ui` file, whose widgets read the match by themselves.

mod access;
mod catalogue;
mod chart;
mod frame;
pub(crate) mod glyphs;
mod ink;
mod label;
mod look;
mod net_graph;
mod parties;
mod readout;
mod sketch;
mod table;
mod token;
mod typeface;
mod variables;
mod view;
mod widgets;

use std::collections::BTreeMap;

use fyrox::{
    asset::Resource,
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        BuildContext, UiNode, UserInterface, screen::ScreenBuilder, text::Text,
        widget::WidgetBuilder,
    },
};

pub use self::{
    access::HudAccess,
    catalogue::HudWidgetKind,
    frame::HudFrame,
    look::HudLook,
    widgets::{
        Countdown, Crosshair, DamageDirection, Gauge, HitMarker, KillCamBanner, KillFeed,
        MarkedHit, Messages, NameTags, ObjectiveMarkers, ObjectiveState, Prompt, RequestButton,
        RespawnTimer, ResultsTable, RoundState, Scoreboard, Scores, SpawnProtection, StatusLine,
        UsePrompt, WidgetRequest, WinnerBanner,
    },
};
pub(crate) use self::{catalogue::register, look::register_editors, net_graph::NetGraph};
use self::{chart::Chart, label::Label, view::View};
use crate::presentation::language::Translations;

/// One player's HUD. Muster makes one for each local player; make your own to test a game's HUD,
/// or to show one in a view that the game draws itself.
#[derive(Debug)]
pub struct Hud {
    view: View,
    readouts: Vec<(Handle<UiNode>, &'static HudWidgetKind)>,
    named: BTreeMap<String, Vec<Handle<UiNode>>>,
    labels: Vec<Label>,
    /// How far the crosshair is from its place, in the HUD's units.
    aim: fyrox::core::algebra::Vector2<f32>,
    /// The last frame's.
    translations: Translations,
}

impl Hud {
    /// Copies `source` into `ui`, to fill `parent` and scale with it. Without a source, or with one
    /// that is not loaded, it is the [standard HUD](Self::build_standard). A source without
    /// [`Messages`], a [`UsePrompt`] or a [`KillCamBanner`] gets the standard ones; to have none, include
    /// one and hide it.
    pub fn new(
        ui: &mut UserInterface,
        parent: Handle<UiNode>,
        source: Option<&Resource<UserInterface>>,
    ) -> Self {
        let copy = source.and_then(|source| {
            let source = source.data_ref();
            let source = source.as_loaded_ref()?;
            Some(source.copy_node_to(source.root(), ui, &mut |_, _, _| {}).0)
        });
        let content = copy.unwrap_or_else(|| Self::build_standard(&mut ui.build_ctx()));
        add_essentials(ui, content);
        let mut hud = Self {
            view: View::new(ui, parent, content),
            readouts: Vec::new(),
            named: BTreeMap::new(),
            labels: Vec::new(),
            aim: Default::default(),
            translations: Translations::default(),
        };
        for handle in ui.traverse_handle_iter(content).collect::<Vec<_>>() {
            let node = ui.node_mut(handle);
            let namesakes = hud.named.entry(node.name().into()).or_default();
            namesakes.push(handle);
            hud.labels.extend(Label::of(handle, node));
            if let Some(kind) = HudWidgetKind::of(node)
                && let Some(readout) = kind.readout_mut(node)
            {
                readout.clear();
                hud.readouts.push((handle, kind));
            }
        }
        hud
    }

    /// Builds a `Screen` that holds each widget which needs nothing from the game, in its usual place.
    pub fn build_standard(ctx: &mut BuildContext<'_>) -> Handle<UiNode> {
        let standard = HudWidgetKind::all().iter().filter(|kind| kind.is_standard);
        let children: Vec<_> = standard.map(|kind| kind.build(ctx)).collect();
        let view = WidgetBuilder::new().with_name("View");
        ScreenBuilder::new(view.with_children(children))
            .build(ctx)
            .to_base()
    }

    /// Each frame: lets every widget read the match. Only one whose content changed is drawn again.
    pub fn update(&mut self, ui: &mut UserInterface, frame: &HudFrame<'_>) {
        let bounds = self.view.fit(ui);
        if self.translations != *frame.translations {
            self.translations = frame.translations.clone();
            for label in &mut self.labels {
                label.translate(ui, frame.translations);
            }
        }
        for &(handle, kind) in &self.readouts {
            if let Ok(node) = ui.try_get_node_mut(handle)
                && let Some(readout) = kind.readout_mut(node)
            {
                readout.follow(frame, bounds);
            }
        }
    }

    /// Forgets what it has been showing, such as the feed's lines, for a jump in time or to another player.
    #[cfg(feature = "client")]
    pub(crate) fn clear(&self, ui: &mut UserInterface) {
        for &(handle, kind) in &self.readouts {
            if let Ok(node) = ui.try_get_node_mut(handle) {
                node.invalidate_visual();
                kind.readout_mut(node).into_iter().for_each(|it| it.clear());
            }
        }
    }

    /// Moves the crosshair and the hit marker to a point of the view, from 0 to 1.
    pub(crate) fn aim_at(&mut self, ui: &mut UserInterface, point: muster_world::Vec2) {
        let offset = self.view.offset_of(point.into());
        let change = offset - std::mem::replace(&mut self.aim, offset);
        for &(handle, _) in self.readouts.iter().filter(|_| change.norm() > 0.0) {
            if let Ok(node) = ui.try_get_node_mut(handle)
                && (node.cast::<Crosshair>().is_some() || node.cast::<HitMarker>().is_some())
            {
                let moved = node.render_transform().append_translation(&change);
                node.set_render_transform(moved);
            }
        }
    }

    /// The widgets by name, for a game to put its own values into.
    pub fn access<'a>(&'a mut self, ui: &'a mut UserInterface) -> HudAccess<'a> {
        HudAccess::new(ui, &self.translations, &self.named)
    }

    /// The first widget with this name.
    pub fn find(&self, name: &str) -> Option<Handle<UiNode>> {
        self.named.get(name)?.first().copied()
    }

    /// The texts that `widget` and all inside it show, as `ui` last laid them out: shortened where
    /// they do not fit, and none for what is hidden.
    pub fn texts(ui: &UserInterface, widget: Handle<UiNode>) -> Vec<String> {
        let node = ui.try_get_node(widget).ok();
        let Some(node) = node.filter(|node| node.visibility()) else {
            return Vec::new();
        };
        let readout = HudWidgetKind::of(node).and_then(|kind| kind.readout(node));
        let own = readout.map(|readout| readout.sketch());
        let own = own.or_else(|| node.cast::<Chart>().map(Chart::sketch));
        let inside = node.children().iter();
        own.into_iter()
            .flat_map(sketch::Sketch::into_texts)
            .chain(node.cast::<Text>().map(Text::text))
            .chain(inside.flat_map(|&child| Self::texts(ui, child)))
            .collect()
    }

    /// Takes all of its widgets out of `ui`.
    pub fn remove(self, ui: &mut UserInterface) {
        self.view.remove(ui);
    }
}

fn add_essentials(ui: &mut UserInterface, content: Handle<UiNode>) {
    let has = |kind: &HudWidgetKind| {
        let mut widgets = ui.traverse_handle_iter(content);
        widgets.any(|widget| kind.readout(ui.node(widget)).is_some())
    };
    let kinds = HudWidgetKind::all().iter();
    let missing = Vec::from_iter(kinds.filter(|kind| kind.is_essential() && !has(kind)));
    if !missing.is_empty() {
        let ctx = &mut ui.build_ctx();
        let children = Vec::from_iter(missing.into_iter().map(|kind| kind.build(ctx)));
        let screen = ScreenBuilder::new(WidgetBuilder::new().with_children(children)).build(ctx);
        // Behind all else, where it hides no menu and takes none of its clicks.
        ui.link_nodes(screen, content, true);
    }
}
