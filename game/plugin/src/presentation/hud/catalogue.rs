//! The list of the HUD's widgets.

use fyrox::{
    core::pool::Handle,
    gui::{BuildContext, UiNode, constructor::WidgetConstructorContainer},
};

use super::{readout::Readout, widgets::*};

/// One type of HUD widget, for a menu that creates them.
#[derive(Debug)]
pub struct HudWidgetKind {
    name: &'static str,
    /// Whether the standard HUD has one.
    pub(super) is_standard: bool,
    build: fn(&mut BuildContext<'_>) -> Handle<UiNode>,
    register: fn(&WidgetConstructorContainer),
    cast: fn(&UiNode) -> Option<&dyn Readout>,
    cast_mut: fn(&mut UiNode) -> Option<&mut dyn Readout>,
}

macro_rules! kind {
    ($type:ident, standard: $is_standard:literal) => {
        HudWidgetKind {
            name: $type::NAME,
            is_standard: $is_standard,
            build: |ctx| $type::build(ctx).to_base(),
            register: |constructors| {
                use fyrox::{core::TypeUuidProvider, graph::constructor::ConstructorProvider};
                constructors.add_custom($type::type_uuid(), $type::constructor());
            },
            cast: |node| Some(node.cast::<$type>()?),
            cast_mut: |node| Some(node.cast_mut::<$type>()?),
        }
    };
}

/// From back to front.
static KINDS: [HudWidgetKind; 22] = [
    kind!(ObjectiveMarkers, standard: true),
    kind!(NameTags, standard: true),
    kind!(DamageDirection, standard: false),
    kind!(Crosshair, standard: false),
    kind!(HitMarker, standard: false),
    kind!(Gauge, standard: false),
    kind!(KillFeed, standard: true),
    kind!(Scores, standard: true),
    kind!(StatusLine, standard: true),
    kind!(ObjectiveState, standard: true),
    kind!(Prompt, standard: true),
    kind!(Messages, standard: true),
    kind!(UsePrompt, standard: true),
    kind!(RoundState, standard: true),
    kind!(SpawnProtection, standard: true),
    kind!(RespawnTimer, standard: true),
    kind!(KillCamBanner, standard: true),
    kind!(Scoreboard, standard: true),
    kind!(Countdown, standard: true),
    kind!(WinnerBanner, standard: true),
    kind!(ResultsTable, standard: true),
    kind!(RequestButton, standard: false),
];

impl HudWidgetKind {
    /// Every kind.
    pub fn all() -> &'static [Self] {
        &KINDS
    }

    /// Its name in a menu, which is also the name of a new widget.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Adds a widget of this kind, set to its usual place in a view.
    pub fn build(&self, ctx: &mut BuildContext<'_>) -> Handle<UiNode> {
        (self.build)(ctx)
    }

    /// Whether a HUD that lacks one is given one. Any map or game type may need these to be playable,
    /// and a file may be older than they are.
    pub(super) fn is_essential(&self) -> bool {
        [Messages::NAME, UsePrompt::NAME, KillCamBanner::NAME].contains(&self.name)
    }

    pub(super) fn of(node: &UiNode) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.readout(node).is_some())
    }

    pub(super) fn readout<'a>(&self, node: &'a UiNode) -> Option<&'a dyn Readout> {
        (self.cast)(node)
    }

    pub(super) fn readout_mut<'a>(&self, node: &'a mut UiNode) -> Option<&'a mut dyn Readout> {
        (self.cast_mut)(node)
    }
}

/// Lets an engine load the HUD's and the menus' widgets from `.ui` files. A second call does no harm.
pub(crate) fn register(constructors: &WidgetConstructorContainer) {
    KINDS.iter().for_each(|kind| (kind.register)(constructors));
    crate::presentation::menu_widgets::register(constructors);
}
