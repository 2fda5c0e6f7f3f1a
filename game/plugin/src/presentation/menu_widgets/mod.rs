//! The widgets that a game's own screens are made of. Each is a place in a layout, and a choice of
//! what goes there. The menus draw them and answer for them.

mod button;
mod field;
mod list;
mod panel;
mod text;
mod widget;

use fyrox::{
    core::TypeUuidProvider,
    graph::constructor::ConstructorProvider,
    gui::{
        UiNode, UserInterface,
        constructor::WidgetConstructorContainer,
        inspector::editors::{
            PropertyEditorDefinitionContainer, enumeration::EnumPropertyEditorDefinition,
            inherit::InheritablePropertyEditorDefinition,
        },
    },
};

pub use self::{
    button::{MenuAction, MenuButton},
    field::{FieldSource, MenuField},
    list::{ListSource, MenuList},
    panel::{MenuPanel, PanelCondition, PanelFill},
    text::{MenuText, TextColor, TextSource},
    widget::MenuFace,
};

/// Lets an engine load these widgets from `.ui` files. A second call does no harm.
pub(super) fn register(constructors: &WidgetConstructorContainer) {
    fn add<W: ConstructorProvider<UiNode, UserInterface>>(to: &WidgetConstructorContainer) {
        to.add_custom(<W as TypeUuidProvider>::type_uuid(), W::constructor());
    }
    add::<MenuButton>(constructors);
    add::<MenuField>(constructors);
    add::<MenuList>(constructors);
    add::<MenuPanel>(constructors);
    add::<MenuText>(constructors);
}

/// Teaches the Inspector their choices.
pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    macro_rules! add {
        ($($choice:ty),*) => {$(
            editors.insert(EnumPropertyEditorDefinition::<$choice>::new());
            editors.insert(InheritablePropertyEditorDefinition::<$choice>::new());
        )*};
    }
    add!(
        MenuAction,
        FieldSource,
        ListSource,
        PanelCondition,
        PanelFill,
        TextColor,
        TextSource
    );
}

/// What every widget's file needs.
mod prelude {
    pub(super) use fyrox::{
        core::{
            reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
            visitor::prelude::*,
        },
        gui::{UiNode, widget::Widget},
    };
    pub(super) use strum_macros::{AsRefStr, EnumString, VariantNames};

    pub(super) use super::widget::{MenuFace, menu_widget};
}
