//! A line of text for the player to type.

use super::prelude::*;

/// A text field. A gamepad gets a keyboard on the screen. What is typed lasts from screen to screen.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "16cb33f0-6c2b-4cbf-9416-45abc776037c")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct MenuField {
    /// What is typed in it.
    pub source: InheritableVariable<FieldSource>,

    /// Its name, place and size.
    pub widget: Widget,

    #[component(include)]
    #[reflect(hidden)]
    #[visit(skip)]
    face: MenuFace,
}

menu_widget!(MenuField, "Menu Field", 400.0, 44.0);

/// What is typed in a [`MenuField`].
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
#[type_uuid(id = "daead5ad-0fc3-4933-a7de-9b95eb0f0262")]
#[non_exhaustive]
pub enum FieldSource {
    /// The invite to join by. Enter joins.
    #[default]
    Invite,
    /// The password to host or to join with.
    Password,
    /// A line of chat. Enter says it.
    Chat,
    /// The player's name in the settings.
    PlayerName,
}
