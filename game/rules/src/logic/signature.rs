//! How a word is written: its kind, its name and its parameters.

use std::fmt;

/// Where a word can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WordKind {
    /// Something that happens: a rule's `when`.
    Event,
    /// Something that is so or not: a line of its `if`.
    Condition,
    /// Something to do: a line of its `do`.
    Action,
    /// A number that is worked out, wherever one is wanted: `count(red)`.
    Number,
}

impl fmt::Display for WordKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Event => "event",
            Self::Condition => "condition",
            Self::Action => "action",
            Self::Number => "number",
        })
    }
}

/// What a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParamKind {
    /// Some players, or whole teams.
    Players,
    /// Some of the map's nodes.
    Nodes,
    /// Players, nodes, or where the event happened.
    Places,
    /// A number, a variable or a sum.
    Number,
    /// A variable, to change.
    Variable,
    /// Any one word.
    Name,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Text in quotes, with blanks to fill in.
    Text,
    /// A condition.
    Condition,
}

impl fmt::Display for ParamKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Players => "players, such as `player`, `team`, `red` or `#vip`",
            Self::Nodes => "nodes, such as `@gate` for those tagged gate, `node` or `target`",
            Self::Places => "players or nodes, such as `player`, `#vip` or `@gate`",
            Self::Number => "a number, such as `3`, `player.laps` or `count(red)`",
            Self::Variable => "a variable, such as `match.wave`, `team.stock` or `player.laps`",
            Self::Name => "a name of up to 24 letters",
            Self::Choice(choices) => return write!(f, "`{}`", choices.join("` or `")),
            Self::Text => "text in quotes, such as 'Go!'",
            Self::Condition => "a condition, such as `alive` or `player.laps >= 3`",
        })
    }
}

/// What a name stands for, so that a mistyped one is found before a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Referent {
    /// A prefab that the map can spawn.
    Prefab,
    /// One of the game type's classes, with `_` for a space.
    Class,
    /// A player's tag, which something else must give.
    Tag,
    /// A player's tag, which this word gives.
    GivenTag,
}

/// One parameter of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Param {
    /// What the word's code and the reference call it.
    pub name: &'static str,
    /// What it takes.
    pub kind: ParamKind,
    /// What stands for it where a clause ends before it.
    pub default: Option<&'static str>,
    /// What it stands for, if it is a name that can be checked.
    pub referent: Option<Referent>,
}

impl Param {
    /// One of any kind.
    pub const fn new(name: &'static str, kind: ParamKind) -> Self {
        Self {
            name,
            kind,
            default: None,
            referent: None,
        }
    }

    /// Some players, or whole teams.
    pub const fn players(name: &'static str) -> Self {
        Self::new(name, ParamKind::Players)
    }

    /// Some of the map's nodes.
    pub const fn nodes(name: &'static str) -> Self {
        Self::new(name, ParamKind::Nodes)
    }

    /// Players, nodes, or where the event happened.
    pub const fn places(name: &'static str) -> Self {
        Self::new(name, ParamKind::Places)
    }

    /// A number.
    pub const fn number(name: &'static str) -> Self {
        Self::new(name, ParamKind::Number)
    }

    /// A variable, to change.
    pub const fn variable(name: &'static str) -> Self {
        Self::new(name, ParamKind::Variable)
    }

    /// Any one word, which arrives in lower case.
    pub const fn name(name: &'static str) -> Self {
        Self::new(name, ParamKind::Name)
    }

    /// A [name](Self::name) that stands for `referent`.
    pub const fn name_of(name: &'static str, referent: Referent) -> Self {
        let mut param = Self::name(name);
        param.referent = Some(referent);
        param
    }

    /// One of `choices`, which are in lower case.
    pub const fn choice(name: &'static str, choices: &'static [&'static str]) -> Self {
        Self::new(name, ParamKind::Choice(choices))
    }

    /// Text in quotes.
    pub const fn text(name: &'static str) -> Self {
        Self::new(name, ParamKind::Text)
    }

    /// Lets a clause end before it. `default` is written as a designer would write it.
    #[must_use]
    pub const fn or(mut self, default: &'static str) -> Self {
        self.default = Some(default);
        self
    }
}

/// All that is needed to check a word's clauses, and to explain it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// Where it can stand.
    pub kind: WordKind,
    /// How it is spelled, in lower case.
    pub name: &'static str,
    /// What it means.
    pub doc: String,
    /// What follows it.
    pub params: Vec<Param>,
    /// Whether it can give points.
    pub is_scoring: bool,
    /// Whether it can end a round.
    pub is_deciding: bool,
}

impl Signature {
    /// A word with no parameters.
    pub fn new(kind: WordKind, name: &'static str, doc: impl Into<String>) -> Self {
        Self {
            kind,
            name,
            doc: doc.into(),
            params: Vec::new(),
            is_scoring: false,
            is_deciding: false,
        }
    }

    /// How it is written, with what may be left out in brackets: `damage WHO AMOUNT [BY]`.
    pub fn usage(&self) -> String {
        let shown = |param: &Param| match self.needs(param) {
            true => param.name.to_uppercase(),
            false => format!("[{}]", param.name.to_uppercase()),
        };
        let params = self.params.iter().map(shown).collect::<Vec<_>>().join(" ");
        match self.kind {
            WordKind::Number => format!("{}({params})", self.name),
            _ => format!("{} {params}", self.name).trim_end().to_owned(),
        }
    }

    /// An event's parameters only narrow it, unless they are its period.
    fn needs(&self, param: &Param) -> bool {
        param.default.is_none() && (self.kind != WordKind::Event || param.kind == ParamKind::Number)
    }
}
