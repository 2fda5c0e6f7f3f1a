//! The grammar of a clause.
//!
//! ```text
//! clause    = word argument*
//! condition = test ("or" test)*
//! test      = "not" test | clause | sum ("=" | "!=" | "<" | "<=" | ">" | ">=") sum
//! sum       = numbers joined by + - * / %
//! number    = digits | "-" number | "(" sum ")" | word "(" argument* ")" | variable
//! variable  = ("match" | group) "." name
//! group     = (keyword | team | "#" tag | "@" tag | keyword "(" group ")") ("[" condition ("," condition)* "]")?
//! ```

use super::{
    ClauseError, Operator, ParamKind, Signature, Term, WordKind, check_text,
    cursor::{Cursor, is_name},
};
use crate::rules::{did_you_mean, nearest};

/// How deep brackets may nest.
const MAX_DEPTH: usize = 8;
/// The most blanks in one text.
const MAX_BLANKS: usize = 8;

/// The words that stand for players or nodes, and so for no team.
pub(super) const KEYWORDS: [&str; 9] = [
    "player",
    "other",
    "everyone",
    "nobody",
    "team",
    "opponents",
    "node",
    "target",
    "here",
];

/// Longer signs come before those that they begin with.
const COMPARISONS: &[(&str, Operator)] = &[
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("!=", Operator::Unequal),
    ("==", Operator::Equal),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::Greater),
];

/// From the loosest to the tightest.
const ARITHMETIC: [&[(&str, Operator)]; 2] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("%", Operator::Remainder),
    ],
];

type Read = Result<Term, ClauseError>;

/// Reads `text` as a clause of `kind`, made of `words`.
pub fn read_clause(words: &[Signature], kind: WordKind, text: &str) -> Read {
    check_text(text)?;
    let (at, depth) = (Cursor(""), 0);
    Parser { words, at, depth }.whole(text, |parser| match kind {
        WordKind::Event | WordKind::Action => parser.clause(kind),
        WordKind::Condition => parser.condition(),
        WordKind::Number => parser.sum(0),
    })
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    words: &'a [Signature],
    at: Cursor<'a>,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Reads another text, of which nothing may be left over.
    fn whole(mut self, text: &'a str, read: impl FnOnce(&mut Self) -> Read) -> Read {
        self.at = Cursor(text);
        let term = read(&mut self)?;
        let usage = match &term {
            Term::Word(word, _) => format!(" Write `{}`.", self.words[*word].usage()),
            _ => String::new(),
        };
        match self.at.0.trim() {
            "" => Ok(term),
            rest if rest.starts_with(['+', '-', '*', '/', '%']) => Err(ClauseError(format!(
                "`{rest}` is left over. Put a sum in brackets, as in `(player.laps + 1)`."
            ))),
            rest => Err(ClauseError(format!("`{rest}` is left over.{usage}"))),
        }
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Read) -> Read {
        if self.depth >= MAX_DEPTH {
            return Err(ClauseError(format!(
                "It nests more than {MAX_DEPTH} deep. Work a part of it out in a variable."
            )));
        }
        self.depth += 1;
        let term = read(self);
        self.depth -= 1;
        term
    }

    fn bracketed(&mut self, read: impl FnOnce(&mut Self) -> Read) -> Read {
        let term = self.nested(read)?;
        self.at.require(")").map(|()| term)
    }

    fn clause(&mut self, kind: WordKind) -> Read {
        let word = self.word(kind)?;
        self.arguments(word)
    }

    fn word(&mut self, kind: WordKind) -> Result<usize, ClauseError> {
        let name = self.at.word();
        if name.is_empty() {
            return Err(self.at.expected(format!("the name of the {kind}")));
        }
        let is_named = |word: &Signature| word.name == name;
        let mut words = self.words.iter();
        let found = words.position(|word| word.kind == kind && is_named(word));
        found.ok_or_else(|| {
            let known = self.words.iter().filter(|word| word.kind == kind);
            let known: Vec<String> = known.map(|word| word.name.into()).collect();
            let hint = match self.words.iter().find(|word| is_named(word)) {
                Some(word) => format!(" There is the {} `{}`.", word.kind, word.usage()),
                None => did_you_mean(&nearest(&name, &known)),
            };
            ClauseError(format!("There is no {kind} `{name}`.{hint}"))
        })
    }

    fn arguments(&mut self, word: usize) -> Read {
        let (signature, mut args) = (&self.words[word], Vec::new());
        for param in &signature.params {
            let argument = |parser: &mut Self| parser.argument(param.kind);
            args.push(match (self.at.is_at_end(), param.default) {
                (false, _) => argument(self)?,
                _ if signature.kind == WordKind::Event && param.kind != ParamKind::Number => break,
                (true, Some(default)) => self.whole(default, argument)?,
                (true, None) => {
                    let (name, usage) = (param.name.to_uppercase(), signature.usage());
                    let kind = param.kind;
                    return Err(ClauseError(format!("`{usage}` lacks its {name}: {kind}.")));
                }
            });
        }
        Ok(Term::Word(word, args))
    }

    fn argument(&mut self, kind: ParamKind) -> Read {
        let start = self.at;
        let term = match kind {
            ParamKind::Number => return self.number(),
            ParamKind::Condition => return self.nested(Self::condition),
            ParamKind::Variable => self.variable()?,
            ParamKind::Places => self.group()?,
            ParamKind::Players => self
                .group()?
                .filter(|group| !group.is_nodes() && *group != Term::Here),
            ParamKind::Nodes => self.group()?.filter(Term::is_nodes),
            ParamKind::Name => self.at.name()?.map(Term::Name),
            ParamKind::Choice(choices) => {
                let name = self.at.name()?;
                name.filter(|name| choices.contains(&name.as_str()))
                    .map(Term::Name)
            }
            ParamKind::Text => self.at.quoted()?.map(|text| self.text(text)).transpose()?,
        };
        term.ok_or_else(|| start.expected(kind))
    }

    fn condition(&mut self) -> Read {
        let mut term = self.test()?;
        while self.at.keyword("or") {
            term = Term::Operation(Operator::Or, Box::new([term, self.test()?]));
        }
        Ok(term)
    }

    fn test(&mut self) -> Read {
        if self.at.keyword("not") {
            return Ok(Term::Not(self.nested(Self::test)?.into()));
        }
        let mut after = self.at;
        let is_word = after.word().starts_with(char::is_alphabetic);
        if is_word && !after.0.starts_with(['.', '(', '[']) {
            return self.clause(WordKind::Condition);
        }
        let left = self.sum(0)?;
        let operator = self.operator(COMPARISONS);
        let operator = operator.ok_or_else(|| self.at.expected("one of = != < <= > >="))?;
        Ok(Term::Operation(operator, Box::new([left, self.sum(0)?])))
    }

    fn operator(&mut self, signs: &[(&str, Operator)]) -> Option<Operator> {
        let found = signs.iter().find(|(sign, _)| self.at.sign(sign));
        found.map(|&(_, operator)| operator)
    }

    fn sum(&mut self, tightness: usize) -> Read {
        let Some(signs) = ARITHMETIC.get(tightness) else {
            return self.number();
        };
        let mut term = self.sum(tightness + 1)?;
        while let Some(operator) = self.operator(signs) {
            term = Term::Operation(operator, Box::new([term, self.sum(tightness + 1)?]));
        }
        Ok(term)
    }

    fn number(&mut self) -> Read {
        if let Some(number) = self.at.digits() {
            return Ok(Term::Number(number));
        } else if self.at.sign("-") {
            let pair = [Term::Number(0.0), self.nested(Self::number)?];
            return Ok(Term::Operation(Operator::Subtract, pair.into()));
        } else if self.at.sign("(") {
            return self.bracketed(|parser| parser.sum(0));
        }
        let (start, mut after) = (self.at, self.at);
        let is_group = ["team", "opponents", "side"].contains(&after.word().as_str());
        if !is_group && after.attached("(") {
            let word = self.word(WordKind::Number)?;
            self.at = after;
            return self.bracketed(|parser| parser.arguments(word));
        }
        let variable = self.variable()?;
        variable.ok_or_else(|| start.expected(ParamKind::Number))
    }

    fn variable(&mut self) -> Result<Option<Term>, ClauseError> {
        let holder = match self.at.keyword("match") {
            true => Some(Term::Match),
            false => self.group()?.filter(|group| *group != Term::Here),
        };
        let name = self.at.attached(".").then(|| self.at.word());
        let parts = holder.zip(name.filter(|name| is_name(name)));
        Ok(parts.map(|(holder, name)| Term::Variable(holder.into(), name)))
    }

    fn group(&mut self) -> Result<Option<Term>, ClauseError> {
        let Some(mut group) = self.root()? else {
            return Ok(None);
        };
        if group != Term::Here && self.at.attached("[") {
            loop {
                group = Term::Filter(Box::new([group, self.nested(Self::condition)?]));
                if !self.at.sign(",") {
                    break self.at.require("]")?;
                }
            }
        }
        Ok(Some(group))
    }

    fn root(&mut self) -> Result<Option<Term>, ClauseError> {
        if self.at.sign("#") {
            return Ok(self.at.name()?.map(Term::PlayerTag));
        } else if self.at.sign("@") {
            return Ok(self.at.name()?.map(Term::NodeTag));
        } else if self.at.0.starts_with(['\'', '"']) {
            return Ok(self.at.name()?.map(Term::Team));
        } else if { self.at }.digits().is_some() {
            return Ok(None);
        }
        let Some(name) = self.at.name()? else {
            return Ok(None);
        };
        let mut whose = || match self.at.attached("(") {
            true => self.bracketed(|parser| parser.argument(ParamKind::Places)),
            false => Ok(Term::Player),
        };
        Ok(Some(match name.as_str() {
            "player" => Term::Player,
            "other" => Term::Other,
            "everyone" => Term::Everyone,
            "nobody" => Term::Nobody,
            "node" => Term::Node,
            "target" => Term::Target,
            "here" => Term::Here,
            "team" => Term::TeamOf(whose()?.into()),
            "opponents" => Term::OpponentsOf(whose()?.into()),
            "side" if self.at.attached("(") => self.bracketed(|parser| {
                let side = parser.at.name()?.map(Term::Side);
                side.ok_or_else(|| parser.at.expected("the name of a team"))
            })?,
            _ => Term::Team(name),
        }))
    }

    fn text(mut self, text: &'a str) -> Read {
        if text.contains("{{") {
            return Err(ClauseError(
                "The text has `{{`. A blank has single braces, as in `{player}`.".into(),
            ));
        }
        let mut blanks = Vec::new();
        for piece in text.split('{').skip(1) {
            let Some((blank, _)) = piece.split_once('}') else {
                return Err(ClauseError("A `{` in the text lacks its `}`.".into()));
            };
            let read = |parser: &mut Self| {
                let who = parser.whole(blank, |parser| parser.argument(ParamKind::Places));
                who.or_else(|_| parser.whole(blank, |parser| parser.sum(0)))
            };
            blanks.push((blank.to_owned(), self.nested(read)?));
        }
        match blanks.len() <= MAX_BLANKS {
            true => Ok(Term::Text(text.into(), blanks)),
            false => Err(ClauseError(format!(
                "The text has more than {MAX_BLANKS} blanks."
            ))),
        }
    }
}
