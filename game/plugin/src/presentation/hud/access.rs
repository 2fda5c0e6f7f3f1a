//! How a game puts its own values into a player's HUD.

use std::collections::BTreeMap;

use fyrox::{
    core::pool::Handle,
    gui::{Control, UiNode, UserInterface, text::Text},
};
use glam::Vec3;

use super::{
    label,
    widgets::{DamageDirection, Gauge, HitMarker, MarkedHit},
};
use crate::presentation::language::Translations;

/// One player's HUD, addressed by the names that its widgets have in the editor.
///
/// A call reaches every widget of that name and of the right type. With none it does nothing, so a
/// designer may leave any of them out. Setting what is already shown costs next to nothing.
#[derive(Debug)]
pub struct HudAccess<'a> {
    ui: &'a mut UserInterface,
    translations: &'a Translations,
    named: &'a BTreeMap<String, Vec<Handle<UiNode>>>,
}

impl<'a> HudAccess<'a> {
    pub(super) fn new(
        ui: &'a mut UserInterface,
        translations: &'a Translations,
        named: &'a BTreeMap<String, Vec<Handle<UiNode>>>,
    ) -> Self {
        Self {
            ui,
            translations,
            named,
        }
    }

    /// The player's language, for the words that the game [sets](Self::set_text).
    pub fn translations(&self) -> &'a Translations {
        self.translations
    }

    /// Has a [`Gauge`] show `value` out of `full`.
    pub fn set_gauge(&mut self, name: &str, value: f32, full: f32) {
        self.each(name, |gauge: &mut Gauge| gauge.set(value, full));
    }

    /// Sets the words of one of the engine's `Text` widgets, or words for a [`Gauge`] to show in
    /// place of its caption unless they are empty. They are never read as markup.
    pub fn set_text(&mut self, name: &str, text: &str) {
        self.each(name, |gauge: &mut Gauge| gauge.set_note(text));
        self.each(name, |widget: &mut Text| label::set_text(widget, text));
    }

    /// Shows or hides a widget of any type, with all that is inside it.
    pub fn set_visible(&mut self, name: &str, is_visible: bool) {
        self.each_node(name, |node| {
            node.set_visibility(is_visible);
        });
    }

    /// Flashes a [`HitMarker`].
    pub fn flash(&mut self, name: &str, hit: MarkedHit) {
        self.each(name, |marker: &mut HitMarker| marker.flash(hit));
    }

    /// Has a [`DamageDirection`] point for a moment at `source`, a place in the world.
    pub fn point_at(&mut self, name: &str, source: Vec3) {
        self.each(name, |pointer: &mut DamageDirection| {
            pointer.point_at(source)
        });
    }

    fn each<W: Control>(&mut self, name: &str, mut change: impl FnMut(&mut W)) {
        self.each_node(name, |node| {
            node.cast_mut().into_iter().for_each(&mut change)
        });
    }

    fn each_node(&mut self, name: &str, mut change: impl FnMut(&mut UiNode)) {
        for &handle in self.named.get(name).into_iter().flatten() {
            if let Ok(node) = self.ui.try_get_node_mut(handle) {
                change(node);
            }
        }
    }
}
