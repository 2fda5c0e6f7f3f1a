//! One Fluent file: parsing it within bounds, and Muster's own English.

use std::{
    borrow::Borrow,
    sync::{Arc, LazyLock},
};

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

/// Fluent's parser recurses into each of these, and its resolver gives up after as many.
const MAX_BRACKETS: usize = 100;
/// Fluent overflows on the plural of a much longer number.
const MAX_NUMBER_LENGTH: usize = 12;

/// The names and the texts of Muster's English files.
pub(crate) const BUILT_IN_FILES: [(&str, &str); 5] = [
    ("words.ftl", include_str!("en/words.ftl")),
    ("messages.ftl", include_str!("en/messages.ftl")),
    ("rule_messages.ftl", include_str!("en/rule_messages.ftl")),
    ("menus.ftl", include_str!("en/menus.ftl")),
    ("screens.ftl", include_str!("en/screens.ftl")),
];

pub(crate) static BUILT_IN: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let parse = |(name, text)| {
        let (source, faults) = Source::parse(text);
        debug_assert!(faults.is_empty(), "{name}: {faults:?}");
        source
    };
    BUILT_IN_FILES.into_iter().filter_map(parse).collect()
});

/// A parsed file, none of whose messages can make Fluent panic.
#[derive(Clone, Debug)]
pub(crate) struct Source(Arc<FluentResource>);

/// What is wrong at one line of a file.
#[derive(Debug)]
pub(crate) struct Fault {
    pub line: usize,
    pub problem: String,
}

/// A message or a term.
pub(crate) struct Definition<'a> {
    pub key: &'a str,
    pub is_term: bool,
    pub value: Option<&'a Pattern<&'a str>>,
    /// Every expression in it, at any depth.
    pub expressions: Vec<&'a InlineExpression<&'a str>>,
    has_fixed_selector: bool,
}

impl Source {
    /// An entry with a syntax error is left out. With one that passes a limit there is no source.
    pub fn parse(text: &str) -> (Option<Self>, Vec<Fault>) {
        if let Some(line) = line_with_too_many_brackets(text) {
            let problem = format!("an entry has over {MAX_BRACKETS} opening brackets. Split it");
            return (None, vec![Fault { line, problem }]);
        }
        if let Some(at) = text.lines().position(has_escape_cut_by_letter) {
            let problem = "a `\\u` or `\\U` lacks some of its 4 or 6 hexadecimal digits".into();
            return (
                None,
                vec![Fault {
                    line: at + 1,
                    problem,
                }],
            );
        }
        let (resource, errors) = match FluentResource::try_new(text.into()) {
            Ok(resource) => (resource, Vec::new()),
            Err(partly) => partly,
        };
        let source = Self(Arc::new(resource));
        let syntax = errors.into_iter().map(|error| Fault {
            line: source.line_at(error.slice.map_or(error.pos.start, |entry| entry.start)),
            problem: format!("this entry is not valid Fluent: {}", error.kind),
        });
        let mut faults: Vec<_> = syntax.collect();
        let excess = source.definitions().find_map(|definition| {
            Some(Fault {
                problem: format!("`{}` {}", definition.key, definition.excess()?),
                line: source.line_of(&definition),
            })
        });
        let source = excess.is_none().then_some(source);
        faults.extend(excess);
        (source, faults)
    }

    pub fn text(&self) -> &str {
        self.0.source()
    }

    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        self.0.entries().filter_map(|entry| {
            let (id, value, attributes) = match entry {
                Entry::Message(it) => (&it.id, it.value.as_ref(), &it.attributes),
                Entry::Term(it) => (&it.id, Some(&it.value), &it.attributes),
                _ => return None,
            };
            let mut definition = Definition {
                key: id.name,
                is_term: matches!(entry, Entry::Term(_)),
                value,
                expressions: Vec::new(),
                has_fixed_selector: false,
            };
            let patterns = value
                .into_iter()
                .chain(attributes.iter().map(|it| &it.value));
            patterns.for_each(|pattern| definition.add_pattern(pattern));
            Some(definition)
        })
    }

    /// The line, from 1, of one of its own definitions.
    pub fn line_of(&self, definition: &Definition<'_>) -> usize {
        // Fluent keeps no positions, but a key is a slice of the text.
        let start = self.0.source().as_ptr().addr();
        self.line_at(definition.key.as_ptr().addr().saturating_sub(start))
    }

    fn line_at(&self, offset: usize) -> usize {
        let before = self.0.source().bytes().take(offset);
        1 + before.filter(|&byte| byte == b'\n').count()
    }
}

impl Borrow<FluentResource> for Source {
    fn borrow(&self) -> &FluentResource {
        &self.0
    }
}

impl<'a> Definition<'a> {
    fn add_pattern(&mut self, pattern: &'a Pattern<&'a str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { .. } => {}
                PatternElement::Placeable { expression } => match expression {
                    Expression::Inline(inline) => self.add(inline),
                    Expression::Select { selector, variants } => {
                        self.has_fixed_selector |= matches!(
                            selector,
                            InlineExpression::StringLiteral { .. }
                                | InlineExpression::NumberLiteral { .. }
                        );
                        self.add(selector);
                        variants.iter().for_each(|it| self.add_pattern(&it.value));
                    }
                },
            }
        }
    }

    fn add(&mut self, expression: &'a InlineExpression<&'a str>) {
        self.expressions.push(expression);
        if let InlineExpression::FunctionReference { arguments, .. }
        | InlineExpression::TermReference {
            arguments: Some(arguments),
            ..
        } = expression
        {
            let named = arguments.named.iter().map(|it| &it.value);
            let all = arguments.positional.iter().chain(named);
            all.for_each(|argument| self.add(argument));
        }
    }

    /// What it has that is valid Fluent, of no use, and able to make the resolver panic.
    fn excess(&self) -> Option<&'static str> {
        let of_expression = |expression: &&InlineExpression<&str>| match expression {
            InlineExpression::Placeable { .. } => Some("has braces twice over. Use one pair"),
            InlineExpression::NumberLiteral { value } if value.len() > MAX_NUMBER_LENGTH => {
                Some("has a number with too many digits. Write it as text")
            }
            _ => None,
        };
        let fixed = "chooses by a value that never changes. Choose by a variable";
        let fixed = self.has_fixed_selector.then_some(fixed);
        fixed.or_else(|| self.expressions.iter().find_map(of_expression))
    }
}

/// Fluent's parser panics as it quotes such an escape, if the letter takes more than one byte.
fn has_escape_cut_by_letter(line: &str) -> bool {
    [("\\u", 4), ("\\U", 6)]
        .into_iter()
        .any(|(escape, digits)| {
            line.split(escape).skip(1).any(|rest| {
                let stray = rest.chars().take(digits).find(|it| !it.is_ascii_hexdigit());
                stray.is_some_and(|it| !it.is_ascii())
            })
        })
}

/// Only an entry's first line can begin with `key =`, so no nesting goes on past such a line.
fn line_with_too_many_brackets(text: &str) -> Option<usize> {
    let is_key = |key: &str| {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        !key.is_empty() && key.chars().all(is_allowed)
    };
    let mut count = 0;
    let at = text.lines().position(|line| {
        if (line.split_once('=')).is_some_and(|(key, _)| is_key(key.trim_end())) {
            count = 0;
        }
        if !line.starts_with('#') {
            count += line.matches(['{', '(']).count();
        }
        count > MAX_BRACKETS
    });
    at.map(|at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escape_that_is_cut_short_is_a_fault_at_its_line() {
        for escape in [r"\u009攀", r"\ué", r"\U00009é", r"\u00x"] {
            let (_, faults) = Source::parse(&format!("one = 1\ntwo = {{ \"{escape}\" }}\n"));
            assert_eq!(
                Vec::from_iter(faults.iter().map(|it| it.line)),
                [2],
                "{escape}"
            );
        }
        assert!(Source::parse(r#"whole = { "\u00e9é" }"#).1.is_empty());
    }
}
