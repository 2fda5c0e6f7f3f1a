//! Shows rules in the Inspector with room for their long names, and their choices in words.

use std::{any::TypeId, fmt::Debug, str::FromStr};

use fyrox::{
    core::reflect::Reflect,
    gui::{
        inspector::{
            InspectorError, PropertyChanged,
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
                enumeration::{EnumPropertyEditorDefinition, InspectableEnum},
                inspectable::InspectablePropertyEditorDefinition,
            },
        },
        message::UiMessage,
    },
};
use strum::VariantNames;

/// The Inspector's column of names has one width, however long they are and however far indented.
/// These are in pixels.
const LETTER: f32 = 7.6;
const INDENT: f32 = 10.0;
const MARGIN: f32 = 24.0;
const WIDEST: f32 = 240.0;

#[derive(Debug)]
pub(crate) struct RulesEditor<T: Reflect>(InspectablePropertyEditorDefinition<T>);

impl<T: Reflect> RulesEditor<T> {
    pub fn new() -> Self {
        Self(InspectablePropertyEditorDefinition::new())
    }
}

impl<T: Reflect> PropertyEditorDefinition for RulesEditor<T>
where
    InspectablePropertyEditorDefinition<T>: PropertyEditorDefinition,
{
    fn value_type_id(&self) -> TypeId {
        self.0.value_type_id()
    }

    fn create_instance(
        &self,
        mut ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let mut letters = 0;
        ctx.property_info
            .cast_value::<T>()?
            .fields_ref(&mut |fields| {
                let lengths = fields.iter().map(|field| field.display_name.len());
                letters = lengths.max().unwrap_or_default();
            });
        let needed = MARGIN + INDENT * ctx.layer_index as f32 + LETTER * letters as f32;
        ctx.name_column_width = ctx.name_column_width.max(needed.min(WIDEST));
        self.0.create_instance(ctx)
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        self.0.create_message(ctx)
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        self.0.translate_message(ctx)
    }
}

/// A drop-down list that has `Sudden death` for the variant `SuddenDeath`.
pub(crate) fn choice_editor<T>() -> EnumPropertyEditorDefinition<T>
where
    T: InspectableEnum + VariantNames + AsRef<str> + FromStr<Err: Debug>,
{
    EnumPropertyEditorDefinition {
        names_generator: || T::VARIANTS.iter().map(|name| in_words(name)).collect(),
        ..EnumPropertyEditorDefinition::new()
    }
}

fn in_words(variant: &str) -> String {
    let mut words = String::new();
    for letter in variant.chars() {
        match letter.is_ascii_uppercase() && !words.is_empty() {
            true => words.extend([' ', letter.to_ascii_lowercase()]),
            false => words.push(letter),
        }
    }
    words
}
