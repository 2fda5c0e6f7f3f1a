//! What an imported node remembers of the file, in its properties, for the next import.

use fyrox::scene::{
    base::{Property, PropertyValue},
    node::Node,
};

// Of the node that holds a level.
pub(super) const FILE: &str = "Imported from";
pub(super) const KILL_HEIGHT: &str = "Imported kill height";
// Of each node in it.
pub(super) const NAME: &str = "Imported as";
pub(super) const PARENT: &str = "Imported under";
pub(super) const VALUES: &str = "Imported values";
// Of those that have markers.
pub(super) const HIDDEN: &str = "Imported hidden";
pub(super) const PREFAB: &str = "Imported prefab";
pub(super) const SCRIPTS: &str = "Imported scripts";
/// Followed by the field's path.
pub(super) const FIELD: &str = "Imported field ";

pub(super) fn property<'a>(node: &'a Node, name: &str) -> Option<&'a str> {
    match &node.find_first_property_ref(name)?.value {
        PropertyValue::String(text) => Some(text),
        _ => None,
    }
}

/// Sets a property, or with `None` removes it.
pub(super) fn set_property<'a>(node: &mut Node, name: &str, text: impl Into<Option<&'a str>>) {
    let properties = node.properties.get_value_mut_and_mark_modified();
    properties.retain(|property| property.name != name);
    properties.extend(text.into().map(|text| Property {
        name: name.into(),
        value: PropertyValue::String(text.into()),
    }));
}
