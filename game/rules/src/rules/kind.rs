//! What sort of value a reflected field takes, and whether a TOML value is one.

use fyrox_core::reflect::{FieldMetadata, Reflect};
use toml_edit::{Item, Value};

use super::{
    GameRulesForm, Problem, RuleTypes, excerpt, nearest,
    number::Number,
    spelling::snake_case,
    table::{Choice, NewItem},
};

use crate::logic::{self, Signature, WordKind};
use crate::parts::{
    Points, TeamRules,
    bounded::{
        MAX_CLASSES, MAX_SENTENCE_LENGTH, MAX_TEAMS, MAX_TRAITS, MAX_WORD_LENGTH, MAX_WORDS,
        is_plain, is_word,
    },
};

/// The most items in a list that has no limit of its own.
const MAX_ITEMS: usize = 1024;

/// The sorts of rule. Those that a type and a range cannot express are asked for with
/// `#[reflect(tag = "...")]`.
pub(super) enum Kind<'a> {
    Switch,
    Number(Number),
    TeamCount(Number),
    Text,
    NotBlank,
    FileInFolder,
    Name(&'a [String]),
    Choice(Choice),
    /// A short line of plain text.
    Word,
    /// The name of a team. Whether the rules have it is for [`RuleSchema::flaws`](super::RuleSchema::flaws)
    /// to say, so that a team can be renamed in one step after another.
    Team,
    /// The name of a class, which is checked as a team's is.
    Class,
    /// A longer line of plain text.
    Sentence,
    Color,
    /// One of the game's words. A blank is allowed, since that is what the Inspector adds to a list.
    Loadout(&'a [String]),
    /// A line of logic, made of these words. It too may be blank.
    Clause(WordKind, &'a [Signature]),
    /// `player.laps`, or a blank.
    Variable,
    /// A list, and the most items that it may have.
    List(NewItem, usize),
    Table,
    /// A table that one number can stand for.
    Points,
    /// A table whose fields the schema knows, and the value does not.
    GameTraits,
}

impl<'a> Kind<'a> {
    /// The kind of `value`, which is `field` itself or an item of it.
    pub fn of(value: &dyn Reflect, field: &FieldMetadata, types: &'a RuleTypes) -> Self {
        let any = value.as_any_raw();
        if any.is::<bool>() {
            Self::Switch
        } else if let Some(number) = Number::of(any) {
            match field.tag {
                "team_count" => Self::TeamCount(number.within(field)),
                _ => Self::Number(number.within(field)),
            }
        } else if any.is::<String>() {
            match field.tag {
                "not_blank" => Self::NotBlank,
                "file_in_folder" => Self::FileInFolder,
                "loadout" if !types.loadout_words.is_empty() => Self::Loadout(&types.loadout_words),
                "word" | "loadout" => Self::Word,
                "team" => Self::Team,
                "class" => Self::Class,
                "sentence" => Self::Sentence,
                "color" => Self::Color,
                "event" => Self::Clause(WordKind::Event, &types.words),
                "condition" => Self::Clause(WordKind::Condition, &types.words),
                "action" => Self::Clause(WordKind::Action, &types.words),
                "variable" => Self::Variable,
                "spawn_policy" => Self::Name(&types.spawn_policies),
                _ => Self::Text,
            }
        } else if let Some(choice) = types.choices.get(&any.type_id()) {
            Self::Choice(*choice)
        } else if let Some(new_item) = types.lists.get(&any.type_id()) {
            let most = match field.tag {
                "team_list" => MAX_TEAMS,
                "class_list" => MAX_CLASSES,
                "trait_list" => MAX_TRAITS,
                "loadout" => MAX_WORDS,
                "logic_list" => logic::MAX_RULES,
                "variable_list" => logic::MAX_VARIABLES,
                "condition" | "action" => logic::MAX_CLAUSES,
                _ => MAX_ITEMS,
            };
            Self::List(*new_item, most)
        } else if any.is::<Points>() {
            Self::Points
        } else if field.tag == "game_traits" && any.is::<GameRulesForm>() {
            Self::GameTraits
        } else {
            Self::Table
        }
    }

    /// The single value that `item` stands for, in the field's own type.
    pub fn accept(&self, item: &Item) -> Result<Box<dyn Reflect>, Problem> {
        let wrong_type = || self.wrong_type(item);
        let number = || {
            let whole = item.as_integer().map(|whole| whole as f64);
            whole.or(item.as_float()).ok_or_else(wrong_type)
        };
        let text = || item.as_str().ok_or_else(wrong_type);
        let owned = |text: &str| Box::new(text.to_owned()) as Box<dyn Reflect>;

        let accepted: Option<Box<dyn Reflect>> = match self {
            Self::Switch => Some(Box::new(item.as_bool().ok_or_else(wrong_type)?)),
            Self::Number(range) => range.accept(number()?),
            Self::TeamCount(range) => match item.as_bool() {
                Some(teams) => range.accept(if teams { 2.0 } else { 0.0 }),
                None => range.accept(number()?),
            },
            Self::Text => Some(owned(text()?)),
            Self::NotBlank => Some(text()?)
                .filter(|text| !text.trim().is_empty())
                .map(owned),
            Self::FileInFolder => Some(text()?)
                .filter(|path| stays_in_folder(path))
                .map(owned),
            Self::Sentence => Some(text()?.trim())
                .filter(|text| is_plain(text, MAX_SENTENCE_LENGTH))
                .map(owned),
            Self::Word | Self::Team | Self::Class => {
                Some(text()?.trim()).filter(|text| is_word(text)).map(owned)
            }
            Self::Color => Some(text()?)
                .filter(|text| text.is_empty() || TeamRules::parse_color(text).is_some())
                .map(owned),
            Self::Clause(kind, words) => {
                let clause = text()?.trim();
                let checked = match clause.is_empty() || words.is_empty() {
                    true => logic::check_text(clause),
                    false => logic::read_clause(words, *kind, clause).map(drop),
                };
                let found = shown(item);
                checked.map_err(|cause| Problem::BadClause { found, cause })?;
                Some(owned(clause))
            }
            Self::Variable => Some(text()?.trim().to_lowercase())
                .filter(|name| name.is_empty() || logic::is_variable(name))
                .map(|name| owned(&name)),
            Self::Loadout(_) if text()?.is_empty() => Some(owned("")),
            Self::Points => Some(number()?)
                .filter(|points| points.fract() == 0.0 && points.abs() <= 1000.0)
                .map(|points| Box::new(Points::both(points as i32)) as Box<dyn Reflect>),
            Self::Name(names) | Self::Loadout(names) => {
                names.get(self.position(text()?)?).map(|name| owned(name))
            }
            Self::Choice(choice) => {
                let variant = choice.variants.get(self.position(text()?)?);
                variant.and_then(|variant| (choice.make)(variant))
            }
            Self::List(..) | Self::Table | Self::GameTraits => return Err(wrong_type()),
        };
        accepted.ok_or_else(|| Problem::OutOfRange {
            found: shown(item),
            allowed: self.allowed(),
        })
    }

    fn wrong_type(&self, item: &Item) -> Problem {
        let found = match item.as_value() {
            Some(Value::String(_)) => format!("the text {}", shown(item)),
            _ => shown(item),
        };
        Problem::WrongType {
            found,
            allowed: self.allowed(),
        }
    }

    pub fn choices(&self) -> Vec<String> {
        match self {
            Self::Name(names) | Self::Loadout(names) => names.to_vec(),
            Self::Choice(choice) => choice.variants.iter().copied().map(snake_case).collect(),
            _ => Vec::new(),
        }
    }

    fn position(&self, typed: &str) -> Result<usize, Problem> {
        let choices = self.choices();
        let lower = typed.to_lowercase();
        let position = choices
            .iter()
            .position(|choice| choice.to_lowercase() == lower);
        position.ok_or_else(|| Problem::UnknownChoice {
            found: format!("\"{}\"", excerpt(typed)),
            allowed: self.allowed(),
            nearest: nearest(typed, &choices),
        })
    }

    pub fn allowed(&self) -> String {
        match self {
            Self::Switch => "true or false".to_owned(),
            Self::Number(range) => range.allowed(),
            Self::TeamCount(range) => {
                format!(
                    "0 or false for a free-for-all, 1 for co-op, 2 to {}, or true for 2",
                    range.max()
                )
            }
            Self::Text => "text in quotes".to_owned(),
            Self::NotBlank => "text in quotes that is not blank".to_owned(),
            Self::FileInFolder => {
                "a path inside the game type's own folder, such as \"slayer.png\"".to_owned()
            }
            Self::Word => format!("plain text of up to {MAX_WORD_LENGTH} letters"),
            Self::Clause(WordKind::Condition, _) => "a condition".to_owned(),
            Self::Clause(kind, _) => format!("an {kind}"),
            Self::Variable => "\"match.NAME\", \"team.NAME\" or \"player.NAME\"".to_owned(),
            Self::Sentence => format!("plain text of up to {MAX_SENTENCE_LENGTH} letters"),
            Self::Class => "the name of a class".to_owned(),
            Self::Team => "the name of a team".to_owned(),
            Self::Color => "a colour such as \"#ff8800\", or \"\"".to_owned(),
            Self::Points => {
                "a whole number from -1000 to 1000, or one for each: { player = 2, team = 0 }"
                    .to_owned()
            }
            Self::Name(_) | Self::Loadout(_) | Self::Choice(_) => {
                format!("\"{}\"", self.choices().join("\" or \""))
            }
            Self::List(..) => "a list in square brackets".to_owned(),
            Self::Table | Self::GameTraits => "a table".to_owned(),
        }
    }
}

/// Judged by the rules of every platform at once, since a file may be written on one and read on another.
fn stays_in_folder(path: &str) -> bool {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    !path.starts_with(SEPARATORS)
        && !path.contains(|letter: char| letter == ':' || letter.is_control())
        && !path.split(SEPARATORS).any(|part| part.trim() == "..")
}

fn shown(item: &Item) -> String {
    match item {
        Item::Value(Value::String(text)) => format!("\"{}\"", excerpt(text.value())),
        Item::Value(Value::Integer(number)) => number.value().to_string(),
        Item::Value(Value::Float(number)) => format!("{:?}", number.value()),
        Item::Value(Value::Boolean(switch)) => switch.value().to_string(),
        Item::Value(Value::Datetime(time)) => format!("the date or time {}", time.value()),
        Item::Value(Value::Array(_)) | Item::ArrayOfTables(_) => "a list".to_owned(),
        Item::Value(Value::InlineTable(_)) | Item::Table(_) => "a table".to_owned(),
        Item::None => "missing".to_owned(),
    }
}
