//! Translating errors, which are made in English: for logs, and often on another machine.
//!
//! As with gettext, the English is what identifies one. Each `message-*` of an English file is a
//! template, and what its variables stand for in a text that fits it goes into the translation.

use std::{cmp::Reverse, fmt::Display};

use fluent_syntax::ast::{Expression, InlineExpression, PatternElement};

use super::{Argument, Translations, source::Source};

/// How far causes within causes are followed.
const MAX_DEPTH: usize = 8;
/// What stands between the messages of a list.
const SEPARATORS: [&str; 2] = ["\n", "; "];

/// The English of one message.
pub(super) struct Template {
    key: String,
    start: String,
    /// Each variable, and the text that follows it.
    rest: Vec<(String, String)>,
}

impl Template {
    /// The more particular come first.
    pub fn all_in(english: &[Source]) -> Vec<Self> {
        let definitions = english.iter().flat_map(Source::definitions);
        let messages = definitions.filter(|it| !it.is_term && it.key.starts_with("message-"));
        let templates = messages.filter_map(|it| Self::new(it.key, &it.value?.elements));
        let mut templates: Vec<_> = templates.collect();
        templates.sort_by_key(|it| (it.start.is_empty(), Reverse(it.fixed_length())));
        templates
    }

    fn new(key: &str, elements: &[PatternElement<&str>]) -> Option<Self> {
        let (mut start, mut rest) = (String::new(), Vec::<(String, String)>::new());
        for element in elements {
            let text = match element {
                PatternElement::TextElement { value } => value,
                PatternElement::Placeable { expression } => match expression {
                    Expression::Inline(InlineExpression::StringLiteral { value }) => value,
                    Expression::Inline(InlineExpression::VariableReference { id }) => {
                        rest.push((id.name.into(), String::new()));
                        continue;
                    }
                    _ => return None,
                },
            };
            *rest.last_mut().map_or(&mut start, |(_, after)| after) += text;
        }
        let key = key.into();
        // One that is all variables would fit anything.
        Some(Self { key, start, rest }).filter(|it| it.fixed_length() > 0)
    }

    fn fixed_length(&self) -> usize {
        self.start.len() + self.rest.iter().map(|(_, it)| it.len()).sum::<usize>()
    }

    /// What each variable stands for, if `text` fits.
    fn fit<'a>(&'a self, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let (mut text, mut values) = (text.strip_prefix(&self.start)?, Vec::new());
        for (name, after) in &self.rest {
            let value;
            (value, text) = match values.len() + 1 == self.rest.len() {
                true => (text.strip_suffix(after)?, ""),
                false => text.split_once(after)?,
            };
            let is_possible = match name.as_str() {
                "cause" | "words" => true,
                _ if SEPARATORS.iter().any(|it| value.contains(it)) => false,
                "rule" => rule_key(value).is_some(),
                "file" => value.contains(['/', '\\']),
                _ => true,
            };
            values.push(is_possible.then_some((name.as_str(), value))?);
        }
        text.is_empty().then_some(values)
    }
}

impl Translations {
    /// An error or a reason in this language: a [`Refusal`](crate::auth::Refusal), an
    /// [`Ending`](crate::net::Ending), a [`Declined`](crate::event::Declined), a
    /// [`LobbyError`](crate::net::LobbyError), a [`Shortfall`](crate::map::Shortfall), a
    /// [`Flaw`](crate::rules::Flaw), a [`CustomGameError`](crate::rules::CustomGameError), or the
    /// text of one, as a [`Lobby`](crate::net::Lobby) has it. Rules are called by their titles.
    ///
    /// It recognises the English of every message whose key begins with `message-`, a game's own
    /// too. Any other text is given back as it is.
    pub fn explain(&self, what: &(impl Display + ?Sized)) -> String {
        self.explain_text(&what.to_string(), 0)
    }

    fn explain_text(&self, text: &str, depth: usize) -> String {
        if depth > MAX_DEPTH {
            return text.into();
        }
        let mut templates = self.0.templates.iter();
        if let Some((key, values)) = templates.find_map(|it| Some((&it.key, it.fit(text)?))) {
            return self.reword(key, &values, depth);
        }
        let Some(separator) = SEPARATORS.into_iter().find(|it| text.contains(it)) else {
            return text.into();
        };
        let parts = text.split(separator);
        Vec::from_iter(parts.map(|part| self.explain_text(part, depth + 1))).join(separator)
    }

    fn reword(&self, key: &str, values: &[(&str, &str)], depth: usize) -> String {
        let rule = values.iter().find(|(name, _)| *name == "rule");
        let rule = rule.and_then(|(_, value)| rule_key(value));
        let arguments = values.iter().map(|&(name, value)| {
            let value = match (name, rule) {
                ("cause" | "allowed" | "found", _) => self.explain_text(value, depth + 1),
                ("team", _) => self.name("team", value),
                ("choice", Some(rule)) => self.rule_value(rule, value),
                _ => value.into(),
            };
            (name, Argument::read(value))
        });
        let text = self.format(key, &Vec::from_iter(arguments));
        if rule.is_none() {
            return text;
        }
        let parts = text.split('`').enumerate().map(|(at, part)| match at % 2 {
            0 => part.to_owned(),
            _ => self.format("value-quoted", &[("text", self.rule_title(part).into())]),
        });
        parts.collect()
    }
}

fn rule_key(quoted: &str) -> Option<&str> {
    let key = quoted.strip_prefix('`')?.strip_suffix('`')?;
    (!key.contains('`')).then_some(key)
}
