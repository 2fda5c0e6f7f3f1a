//! Reads TOML into reflected rules, collecting every fault. Files, options, the Inspector and the
//! wire are all judged here.

use fyrox_core::reflect::{FieldMetadata, Reflect};
use toml_edit::{Item, TableLike};

use super::{
    Problem, RuleError, RuleFault, RuleTypes, excerpt, kind::Kind, nearest, spelling::join,
    table::NewItem,
};

use crate::parts::bounded::MAX_GAME_TRAITS_LENGTH;

/// Reading stops here: so many faults mean that the file is something else.
const MAX_FAULTS: usize = 100;

/// Where a value was written.
struct Place {
    key: String,
    offset: Option<usize>,
}

pub(crate) struct Reader<'a> {
    types: &'a RuleTypes,
    source: &'a str,
    /// The full name of every key, to recognise one that is in the wrong table.
    known: Vec<String>,
    faults: Vec<RuleFault>,
}

impl<'a> Reader<'a> {
    /// `source` is the text that the TOML's spans point into, or empty if it came from no file.
    pub fn new(types: &'a RuleTypes, source: &'a str) -> Self {
        Self {
            types,
            source,
            known: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// Notes the keys of `table`, whose own name is `path`.
    pub fn learn_keys(&mut self, table: &dyn Reflect, path: &str) {
        table.fields_ref(&mut |fields| {
            for field in fields {
                let key = join(path, field.name);
                self.learn_keys(field.value.field_value_as_reflect(), &key);
                self.known.push(key);
            }
        });
    }

    /// Sets the fields of `target` that `table` gives good values for, and leaves the others.
    pub fn read_table(&mut self, table: &dyn TableLike, target: &mut dyn Reflect, path: &str) {
        target.fields_mut(&mut |fields| {
            let names: Vec<String> = fields.iter().map(|field| field.name.to_owned()).collect();
            let mut given: Vec<&str> = Vec::new();
            for (key, item) in table.iter() {
                if self.faults.len() >= MAX_FAULTS {
                    break;
                }
                let span = table.key(key).and_then(|key| key.span());
                let place = Place {
                    key: join(path, &excerpt(key)),
                    offset: span.map(|span| span.start),
                };
                let is_key = |name: &str| name.eq_ignore_ascii_case(key);
                if let Some(first) = given.iter().find(|earlier| is_key(earlier)) {
                    self.report(
                        &place,
                        Problem::Repeated {
                            first: first.to_string(),
                        },
                    );
                } else if let Some(field) = fields.iter_mut().find(|field| is_key(field.name)) {
                    given.push(key);
                    let value = field.value.field_value_as_reflect_mut();
                    self.read(item, value, field.metadata, &place);
                } else {
                    self.report(&place, self.unknown_key(key, &names));
                }
            }
        });
    }

    /// The faults in the order of their lines, if there are any.
    pub fn finish(mut self) -> Result<(), RuleError> {
        if self.faults.is_empty() {
            return Ok(());
        }
        self.faults.sort_by_key(|fault| fault.line);
        Err(RuleError {
            faults: self.faults,
        })
    }

    fn read(
        &mut self,
        item: &Item,
        target: &mut dyn Reflect,
        field: &FieldMetadata,
        place: &Place,
    ) {
        if field.tag == "overrides" && item.is_table_like() {
            return;
        }
        let kind = Kind::of(target, field, self.types);
        if let (Kind::Table | Kind::Points, Some(table)) = (&kind, item.as_table_like()) {
            self.read_table(table, target, &place.key);
        } else if let (Kind::GameTraits, Some(table)) = (&kind, item.as_table_like()) {
            self.read_game_traits(table, target, place);
        } else if field.tag == "team_list" && (item.is_integer() || item.is_bool()) {
            self.report(
                place,
                Problem::UnknownChoice {
                    found: "a single value".into(),
                    allowed: "a list of tables".into(),
                    nearest: Some("teams".into()),
                },
            );
        } else if let Kind::List(new_item, most) = kind
            && (item.is_array() || item.is_array_of_tables())
        {
            self.read_list(item, target, (new_item, most), field, place);
        } else {
            match kind.accept(item) {
                // The kind was taken from the target, so the types agree.
                Ok(value) => drop(target.set(value)),
                Err(problem) => self.report(place, problem),
            }
        }
    }

    fn read_game_traits(&mut self, table: &dyn TableLike, target: &mut dyn Reflect, place: &Place) {
        let mut form = self.types.game_traits.clone();
        self.read_table(table, &mut form, &place.key);
        let values = form.values();
        if values.toml.len() > MAX_GAME_TRAITS_LENGTH {
            let found = "longer".to_owned();
            let allowed = format!("at most {MAX_GAME_TRAITS_LENGTH} bytes");
            return self.report(place, Problem::OutOfRange { found, allowed });
        }
        drop(target.set(Box::new(crate::rules::sealed_form(values))));
    }

    fn read_list(
        &mut self,
        items: &Item,
        target: &mut dyn Reflect,
        (new_item, most): (NewItem, usize),
        field: &FieldMetadata,
        place: &Place,
    ) {
        if items.get(most).is_some() {
            let found = "longer".to_owned();
            let allowed = format!("a list of at most {most} items");
            return self.report(place, Problem::OutOfRange { found, allowed });
        }
        target.as_list_mut(&mut |list| {
            let Some(list) = list else { return };
            while list.reflect_pop().is_some() {}
            for (index, item) in (0_usize..).map_while(|index| items.get(index)).enumerate() {
                let place = Place {
                    key: format!("{}[{index}]", place.key),
                    offset: item.span().map(|span| span.start).or(place.offset),
                };
                let mut value = new_item();
                self.read(item, &mut *value, field, &place);
                drop(list.reflect_push(value));
            }
        });
    }

    fn unknown_key(&self, key: &str, allowed: &[String]) -> Problem {
        let elsewhere = self.known.iter().find(|known| {
            let name = known.rsplit('.').next();
            name.is_some_and(|name| name.eq_ignore_ascii_case(key))
        });
        match elsewhere {
            Some(belongs) => Problem::Misplaced {
                belongs: belongs.clone(),
            },
            None => Problem::UnknownKey {
                allowed: allowed.to_vec(),
                nearest: nearest(key, allowed),
            },
        }
    }

    fn report(&mut self, place: &Place, problem: Problem) {
        if self.faults.len() < MAX_FAULTS {
            let in_file = place.offset.filter(|_| !self.source.is_empty());
            self.faults.push(RuleFault {
                line: in_file.map(|offset| line_at(self.source, offset)),
                key: place.key.clone(),
                problem,
            });
        }
    }
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|byte| *byte == b'\n')
        .count()
}
