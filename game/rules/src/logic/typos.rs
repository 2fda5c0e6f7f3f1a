//! Tags and variables that a game type asks for, and that none of its rules gives or sets.
//!
//! A map's wires or a game's code may, so these are only warnings.

use super::{ParamKind, Referent, Signature, Term, WordKind, clauses_of, read_clause};
use crate::{
    parts::{Flaw, is_same_word},
    rules::{Rules, did_you_mean, nearest},
};

pub(super) fn typos(rules: &Rules, words: &[Signature]) -> Vec<Flaw> {
    let (mut given, mut set) = (Vec::<String>::new(), Vec::<String>::new());
    // Each name with the key of where it stands.
    let mut tags = Vec::<(String, String)>::new();
    let mut variables = Vec::<(String, String)>::new();
    for (at, rule) in rules.logic.iter().enumerate() {
        for (kind, key, text) in clauses_of(rule) {
            // What cannot be read may give or set anything.
            let Ok(term) = read_clause(words, kind, text) else {
                return Vec::new();
            };
            let keyed = |name: &str| (format!("logic[{at}].{key}"), name.to_owned());
            let gives = term.names_of(Referent::GivenTag, words);
            given.extend(gives.into_iter().map(str::to_owned));
            for name in term.names_of(Referent::Tag, words) {
                tags.push(keyed(name));
            }
            for (param, argument) in term.arguments(words) {
                let changes = kind == WordKind::Action && param.kind == ParamKind::Variable;
                match argument {
                    Term::Variable(_, name) if changes => set.push(name.clone()),
                    _ => {}
                }
            }
            for part in term.all() {
                match part {
                    Term::PlayerTag(name) => tags.push(keyed(name)),
                    Term::Variable(_, name) => variables.push(keyed(name)),
                    _ => {}
                }
            }
        }
    }
    for (at, row) in rules.traits.iter().enumerate() {
        if !row.tag.trim().is_empty() {
            tags.push((format!("traits[{at}].tag"), row.tag.clone()));
        }
    }
    let mut flaws = unknown(tags, &given, |name| {
        format!(
            "names the tag \"{name}\", which no rule gives. Unless the map or the game does, nobody has it."
        )
    });
    flaws.extend(unknown(variables, &set, |name| {
        format!("reads the variable \"{name}\", which no rule sets. Unless the map or the game does, it is always 0.")
    }));
    flaws
}

/// A warning for the first use of each name that is not `known`.
fn unknown(uses: Vec<(String, String)>, known: &[String], say: fn(&str) -> String) -> Vec<Flaw> {
    let (mut flaws, mut seen) = (Vec::new(), known.to_vec());
    for (key, name) in uses {
        if !seen.iter().any(|it| is_same_word(it, &name)) {
            flaws.push(Flaw {
                key,
                message: format!("{}{}", say(&name), did_you_mean(&nearest(&name, known))),
                is_fatal: false,
            });
            seen.push(name);
        }
    }
    flaws
}
