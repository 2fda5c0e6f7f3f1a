//! Rows that come from the session.

use super::prelude::*;

/// A list, which scrolls when its rows do not fit.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "cbbafab3-4d4c-49dc-ab90-bf842a40ce4b")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct MenuList {
    /// What it lists.
    pub source: InheritableVariable<ListSource>,

    /// For the roster: the number of the one team to list, from 1. With 0, everyone.
    #[reflect(max_value = 8.0)]
    pub team: InheritableVariable<u8>,

    /// Its name, place and size.
    pub widget: Widget,

    #[component(include)]
    #[reflect(hidden)]
    #[visit(skip)]
    face: MenuFace,
}

menu_widget!(MenuList, "Menu List", 320.0, 240.0);

/// What a [`MenuList`] lists.
// Files store a choice by its number, so a new one goes last.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "980d5627-36ae-44d2-9cb5-16e171ecfb22")]
#[non_exhaustive]
pub enum ListSource {
    /// The people and the bots. The host picks one to kick them.
    #[default]
    Roster,
    /// The lobby's game types. The host picks one.
    GameTypes,
    /// The lobby's maps. The host picks one.
    Maps,
    /// The games on the local network, which is searched when the list appears. Picking one joins it.
    LanGames,
    /// What has been said, with the newest at the bottom.
    Chat,
}
