//! A game's own rules as reflected fields, for code that does not know their type.

use std::any::{Any, TypeId};

use fyrox_core::{reflect::prelude::*, visitor::prelude::*};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{GameRules, RuleTable, RuleTypes};
use crate::parts::bounded::MAX_GAME_TRAITS_LENGTH;

/// An editable copy of the type that a game registered for `[game]`, or for its traits. It reflects that type's fields,
/// so the Inspector can show them. [`RuleSchema::form`](super::RuleSchema::form) makes one.
#[derive(Debug)]
pub struct GameRulesForm {
    table: Box<dyn AnyTable>,
}

impl GameRulesForm {
    pub(super) fn of<T: RuleTable>() -> Self {
        Self {
            table: Box::new(T::default()),
        }
    }

    /// The values that the fields hold now.
    pub fn values(&self) -> GameRules {
        self.table.values()
    }

    pub(super) fn fill(&mut self, values: &GameRules) {
        self.table.fill(values);
    }

    pub(super) fn declare(&self, types: &mut RuleTypes) {
        self.table.declare_types(types);
    }
}

/// A form with no fields, which keeps `values` as they are.
pub fn sealed_form(values: GameRules) -> GameRulesForm {
    GameRulesForm {
        table: Box::new(Sealed { values }),
    }
}

/// The form of a game that has no rules of its own.
impl Default for GameRulesForm {
    fn default() -> Self {
        Self::of::<NoRules>()
    }
}

impl Clone for GameRulesForm {
    fn clone(&self) -> Self {
        Self {
            table: self.table.duplicate(),
        }
    }
}

impl PartialEq for GameRulesForm {
    fn eq(&self, other: &Self) -> bool {
        self.values() == other.values()
    }
}

impl Serialize for GameRulesForm {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.values().serialize(to)
    }
}

impl<'de> Deserialize<'de> for GameRulesForm {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Some(GameRules::deserialize(from)?)
            .filter(|values| values.toml.len() <= MAX_GAME_TRAITS_LENGTH)
            .map(sealed_form)
            .ok_or_else(|| D::Error::custom("a game's traits are too long"))
    }
}

impl Visit for GameRulesForm {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut values = self.values();
        values.toml.visit(name, visitor)?;
        if visitor.is_reading() {
            self.fill(&values);
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, Reflect)]
struct NoRules {}

impl RuleTable for NoRules {}

/// Values whose type is not known here. They are also far cheaper to compare than fields.
#[derive(Clone, Debug, Reflect)]
struct Sealed {
    #[reflect(hidden)]
    values: GameRules,
}

impl AnyTable for Sealed {
    fn duplicate(&self) -> Box<dyn AnyTable> {
        Box::new(self.clone())
    }

    fn values(&self) -> GameRules {
        self.values.clone()
    }

    fn fill(&mut self, values: &GameRules) {
        self.values.clone_from(values);
    }

    fn declare_types(&self, _: &mut RuleTypes) {}
}

/// The part of [`RuleTable`] that works behind `dyn`.
trait AnyTable: Reflect + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyTable>;
    fn values(&self) -> GameRules;
    fn fill(&mut self, values: &GameRules);
    fn declare_types(&self, types: &mut RuleTypes);
}

impl<T: RuleTable> AnyTable for T {
    fn duplicate(&self) -> Box<dyn AnyTable> {
        Box::new(self.clone())
    }

    fn values(&self) -> GameRules {
        GameRules::new(self)
    }

    fn fill(&mut self, values: &GameRules) {
        *self = values.get();
    }

    fn declare_types(&self, types: &mut RuleTypes) {
        T::declare(types);
    }
}

// By hand, because the derive cannot take its fields from a trait object.
impl Reflect for GameRulesForm {
    fn fields_ref(&self, func: &mut dyn FnMut(&[FieldRef])) {
        self.table.fields_ref(func);
    }

    fn fields_mut(&mut self, func: &mut dyn FnMut(&mut [FieldMut])) {
        self.table.fields_mut(func);
    }

    fn doc(&self) -> &'static str {
        self.table.doc()
    }

    fn set(&mut self, value: Box<dyn Reflect>) -> Result<Box<dyn Reflect>, Box<dyn Reflect>> {
        Ok(Box::new(std::mem::replace(self, value.take()?)))
    }

    fn try_clone_box(&self) -> Option<Box<dyn Reflect>> {
        Some(Box::new(self.clone()))
    }

    fn source_path() -> &'static str {
        file!()
    }

    fn derived_types() -> &'static [TypeId] {
        &[]
    }

    fn query_derived_types(&self) -> &'static [TypeId] {
        &[]
    }

    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    fn assembly_name(&self) -> &'static str {
        Self::type_assembly_name()
    }

    fn type_assembly_name() -> &'static str {
        env!("CARGO_PKG_NAME")
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }

    fn as_any(&self, func: &mut dyn FnMut(&dyn Any)) {
        func(self);
    }

    fn as_any_mut(&mut self, func: &mut dyn FnMut(&mut dyn Any)) {
        func(self);
    }

    fn as_reflect(&self, func: &mut dyn FnMut(&dyn Reflect)) {
        func(self);
    }

    fn as_reflect_mut(&mut self, func: &mut dyn FnMut(&mut dyn Reflect)) {
        func(self);
    }
}
