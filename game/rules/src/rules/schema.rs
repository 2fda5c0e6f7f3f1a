//! Which rules a build of a game knows, and checking values against them.

use fyrox_core::reflect::{FieldMetadata, Reflect};

use super::{
    GameRules, GameRulesForm, Reader, RuleError, RuleTable, RuleTypes, Rules, kind::Kind, to_table,
};
use crate::logic::Signature;

/// The rules that a game knows: the standard ones, its spawn policies and its own `[game]` table.
#[derive(Clone, Debug)]
pub struct RuleSchema {
    types: RuleTypes,
    game: GameRulesForm,
    scores_itself: bool,
}

impl Default for RuleSchema {
    fn default() -> Self {
        let schema = Self {
            types: RuleTypes::of::<Rules>(),
            game: GameRulesForm::default(),
            scores_itself: false,
        };
        ["farthest", "random", "safest"]
            .into_iter()
            .fold(schema, Self::with_spawn_policy)
    }
}

impl RuleSchema {
    /// Makes `T` the type of the `[game]` table.
    ///
    /// # Panics
    /// If a field of `T` cannot be a rule, or is an enum or a list that [`RuleTable::declare`] leaves
    /// out. It would otherwise show in the Inspector and never be saved.
    #[must_use]
    pub fn with_game_rules<T: RuleTable>(mut self) -> Self {
        self.game = GameRulesForm::of::<T>();
        self.game.declare(&mut self.types);
        self.assert_fields_are_rules(&T::default(), &mut Vec::new());
        self
    }

    /// Makes `T` the type of the game's own traits: the `game` table of each row of `traits`.
    ///
    /// # Panics
    /// As [`with_game_rules`](Self::with_game_rules).
    #[must_use]
    pub fn with_game_traits<T: RuleTable>(mut self) -> Self {
        self.types.game_traits = GameRulesForm::of::<T>();
        T::declare(&mut self.types);
        self.assert_fields_are_rules(&T::default(), &mut Vec::new());
        self
    }

    /// Adds words that a loadout may hold. Until there are some, it may hold any.
    #[must_use]
    pub fn with_loadout_words(
        mut self,
        words: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        for word in words.into_iter().map(Into::into) {
            if !self.types.loadout_words.contains(&word) {
                self.types.loadout_words.push(word);
            }
        }
        self
    }

    /// Makes these the words of logic. Until there are some, a clause is checked only as a match opens.
    #[must_use]
    pub fn with_words(mut self, words: &[Signature]) -> Self {
        self.types.words = words.to_vec();
        self
    }

    /// The words of logic.
    pub fn words(&self) -> &[Signature] {
        &self.types.words
    }

    /// Says that the game's modes give points or end matches by themselves, so that it is no
    /// [flaw](Self::flaws) if the rules do not.
    #[must_use]
    pub fn with_own_scoring(mut self) -> Self {
        self.scores_itself = true;
        self
    }

    /// Adds a name that `spawn_policy` may take.
    #[must_use]
    pub fn with_spawn_policy(mut self, name: impl Into<String>) -> Self {
        let name = name.into();
        if !self.types.spawn_policies.contains(&name) {
            self.types.spawn_policies.push(name);
        }
        self
    }

    /// Checks rules that did not come from a file, but from the Inspector, a peer or code, and
    /// returns them as a file would have given them: `"Farthest"` becomes `"farthest"`.
    pub fn validate(
        &self,
        rules: &Rules,
        game: &GameRules,
    ) -> Result<(Rules, GameRules), RuleError> {
        let mut checked = Rules::default();
        let mut reader = Reader::new(&self.types, "");
        reader.read_table(&to_table(rules, &self.types), &mut checked, "rules");
        let mut form = self.game.clone();
        let faults: Vec<_> = [reader.finish(), game.read_into(&mut form, &self.types)]
            .into_iter()
            .filter_map(Result::err)
            .flat_map(|error| error.faults)
            .collect();
        if faults.is_empty() {
            Ok((checked, form.values()))
        } else {
            Err(RuleError { faults })
        }
    }

    /// The game's own rules as fields to edit, holding `values`.
    pub fn form(&self, values: &GameRules) -> GameRulesForm {
        let mut form = self.game.clone();
        form.fill(values);
        form
    }

    /// `rules` with the game's own traits as fields, for the Inspector. [`validate`](Self::validate)
    /// gives them back in the form that a match is played by.
    pub fn editable(&self, mut rules: Rules) -> Rules {
        for row in &mut rules.traits {
            row.game = self.types.traits_form(&row.game.values());
        }
        rules
    }

    pub(crate) fn scores_itself(&self) -> bool {
        self.scores_itself
    }

    pub(crate) fn types(&self) -> &RuleTypes {
        &self.types
    }

    fn assert_fields_are_rules(&self, table: &dyn Reflect, seen: &mut Vec<&'static str>) {
        // A table may hold a list of its own type.
        if seen.contains(&table.type_name()) {
            return;
        }
        seen.push(table.type_name());
        table.fields_ref(&mut |fields| {
            for field in fields {
                self.assert_is_rule(field.value.field_value_as_reflect(), field.metadata, seen);
            }
        });
    }

    fn assert_is_rule(
        &self,
        value: &dyn Reflect,
        field: &FieldMetadata,
        seen: &mut Vec<&'static str>,
    ) {
        match Kind::of(value, field, &self.types) {
            Kind::List(new_item, _) => self.assert_is_rule(&*new_item(), field, seen),
            Kind::Table => {
                let mut is_struct = false;
                // The engine names the fields of an enum's variant `Variant@field`.
                value.fields_ref(&mut |fields| {
                    is_struct = fields
                        .first()
                        .is_some_and(|first| !first.name.contains('@'));
                });
                assert!(
                    is_struct,
                    "the field `{}` of type `{}` cannot be a rule: name its enum or list in \
                     `RuleTable::declare`, or mark it `#[reflect(hidden)]`",
                    field.name,
                    value.type_name(),
                );
                self.assert_fields_are_rules(value, seen);
            }
            _ => {}
        }
    }
}
