//! What a struct of rules declares beyond its reflected fields: its enums and its lists.

use std::{any::TypeId, collections::BTreeMap, str::FromStr};

use fyrox_core::reflect::Reflect;
use strum::VariantNames;

use super::{GameRules, GameRulesForm};
use crate::logic::Signature;

/// A struct whose fields are rules, such as a game's own `[game]` table.
///
/// A field may be a `bool`, a number, a `String`, another reflected struct, an enum without fields
/// or a `Vec` of any of these. `#[reflect(min_value = 0.0, max_value = 9.0)]` gives a number its range.
///
/// ```
/// # use fyrox_core::reflect::prelude::*;
/// # use muster_rules::rules::{GameRules, RuleSchema, RuleTable, Rules};
/// #[derive(Clone, Debug, Default, Reflect)]
/// struct Moon {
///     /// Metres per second squared.
///     #[reflect(min_value = 0.0, max_value = 50.0)]
///     gravity: f32,
/// }
/// impl RuleTable for Moon {}
///
/// let schema = RuleSchema::default().with_game_rules::<Moon>();
/// let (mut rules, mut game) = (Rules::default(), GameRules::default());
/// schema.set(&mut rules, &mut game, "game.gravity=1.6")?;
/// assert_eq!(game.get::<Moon>().gravity, 1.6);
/// # Ok::<(), muster_rules::rules::RuleError>(())
/// ```
pub trait RuleTable: Reflect + Clone + Default + Send + Sync {
    /// Names each enum and each kind of list in the struct, at any depth. Fyrox's reflection can
    /// neither list an enum's variants nor make a new item for a list.
    fn declare(types: &mut RuleTypes) {
        let _ = types;
    }
}

/// The enums and lists that a [`RuleTable`] uses.
#[derive(Clone, Debug, Default)]
pub struct RuleTypes {
    pub(super) choices: BTreeMap<TypeId, Choice>,
    pub(super) lists: BTreeMap<TypeId, NewItem>,
    pub(super) spawn_policies: Vec<String>,
    /// What a loadout may hold; any word, if there are none.
    pub(super) loadout_words: Vec<String>,
    pub(super) game_traits: GameRulesForm,
    /// What clauses are made of; any text, if there are none.
    pub(super) words: Vec<Signature>,
}

impl RuleTypes {
    /// Declares an enum. A file spells its variant `SuddenDeath` as `"sudden_death"`.
    pub fn choice<E>(&mut self) -> &mut Self
    where
        E: Reflect + VariantNames + FromStr + AsRef<str>,
    {
        let choice = Choice {
            variants: E::VARIANTS,
            make: |variant| Some(Box::new(E::from_str(variant).ok()?)),
            variant_of: |value| Some(value.as_any_raw().downcast_ref::<E>()?.as_ref()),
        };
        self.choices.insert(TypeId::of::<E>(), choice);
        self
    }

    /// Declares `Vec<Item>`. What a file leaves out of an item comes from `Item::default()`.
    pub fn list<Item: Reflect + Clone + Default>(&mut self) -> &mut Self {
        self.lists
            .insert(TypeId::of::<Vec<Item>>(), || Box::new(Item::default()));
        self
    }

    /// The game's own traits as fields, holding `values`.
    pub(super) fn traits_form(&self, values: &GameRules) -> GameRulesForm {
        let mut form = self.game_traits.clone();
        form.fill(values);
        form
    }

    pub(super) fn of<T: RuleTable>() -> Self {
        let mut types = Self::default();
        T::declare(&mut types);
        types
    }
}

pub(super) type NewItem = fn() -> Box<dyn Reflect>;

/// An enum with its type erased.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub variants: &'static [&'static str],
    pub make: fn(&str) -> Option<Box<dyn Reflect>>,
    pub variant_of: fn(&dyn Reflect) -> Option<&str>,
}
