//! Turns reflected rules into TOML values, with one spelling for each value.

use fyrox_core::reflect::{FieldMetadata, Reflect};
use toml_edit::{Array, DocumentMut, InlineTable, Value};

use super::{GameRulesForm, RuleTypes, kind::Kind, spelling::snake_case};
use crate::parts::Points;

/// Every field of `table`, in the order of its declaration, whether in range or not.
pub(crate) fn to_table(table: &dyn Reflect, types: &RuleTypes) -> InlineTable {
    let mut values = InlineTable::new();
    table.fields_ref(&mut |fields| {
        for field in fields {
            let value = field.value.field_value_as_reflect();
            values.insert(field.name, to_value(value, field.metadata, types));
        }
    });
    values
}

/// Whether two values made by [`to_table`] are equal.
pub(crate) fn same(a: &Value, b: &Value) -> bool {
    let bare = |value: &Value| value.clone().decorated("", "").to_string();
    bare(a) == bare(b)
}

pub(super) fn to_value(value: &dyn Reflect, field: &FieldMetadata, types: &RuleTypes) -> Value {
    let any = value.as_any_raw();
    match Kind::of(value, field, types) {
        Kind::Switch => (any.downcast_ref() == Some(&true)).into(),
        Kind::Number(number) | Kind::TeamCount(number) => number.to_toml(),
        Kind::Text
        | Kind::NotBlank
        | Kind::FileInFolder
        | Kind::Name(_)
        | Kind::Word
        | Kind::Team
        | Kind::Class
        | Kind::Sentence
        | Kind::Color
        | Kind::Clause(..)
        | Kind::Variable
        | Kind::Loadout(_) => any.downcast_ref().map_or("", String::as_str).into(),
        Kind::Choice(choice) => snake_case((choice.variant_of)(value).unwrap_or_default()).into(),
        Kind::List(..) => {
            let mut items = Array::new();
            value.as_list(&mut |list| {
                let all = (0..).map_while(|index| list?.reflect_index(index));
                items.extend(all.map(|item| to_value(item, field, types)));
            });
            items.into()
        }
        Kind::Table => to_table(value, types).into(),
        Kind::Points => match any.downcast_ref() {
            Some(&Points { player, team }) if player == team => i64::from(player).into(),
            _ => to_table(value, types).into(),
        },
        Kind::GameTraits => game_traits(any.downcast_ref(), types),
    }
}

/// Not through their fields, which would hold the default in place of a value that is not allowed.
fn game_traits(form: Option<&GameRulesForm>, types: &RuleTypes) -> Value {
    let text = form.map(GameRulesForm::values).unwrap_or_default().toml;
    let Ok(given) = text.parse::<DocumentMut>() else {
        return text.into();
    };
    let mut all = to_table(&types.game_traits, types);
    for (key, value) in given.into_table().into_inline_table() {
        all.insert(key, value);
    }
    all.fmt();
    all.into()
}
