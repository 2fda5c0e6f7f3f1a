//! Logic that reads well, but cannot do what it says.

use super::{
    ParamKind, Referent, Signature, Term, WordKind, clauses_of, parse::KEYWORDS, read_clause,
    typos::typos,
};
use crate::{
    parts::{Flaw, is_same_word},
    rules::{Rules, did_you_mean, nearest},
};

/// What a game type's logic can do towards ending a match.
#[derive(Clone, Copy)]
pub(crate) struct Powers {
    pub scores: bool,
    pub decides: bool,
}

impl Powers {
    /// An action that is none of `words` may do anything.
    pub fn of(rules: &Rules, words: &[Signature]) -> Self {
        let actions = rules.logic.iter().flat_map(clauses_of);
        let actions = actions.filter(|(kind, ..)| *kind == WordKind::Action);
        let powers = actions.map(|(kind, _, text)| match read_clause(words, kind, text) {
            Ok(Term::Word(word, _)) => (words[word].is_scoring, words[word].is_deciding),
            _ => (true, true),
        });
        let (scores, decides) = powers.fold((false, false), |a, b| (a.0 || b.0, a.1 || b.1));
        Self { scores, decides }
    }
}

pub(crate) fn flaws(rules: &Rules, words: &[Signature]) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    let mut report = |key: String, message: String, is_fatal| {
        flaws.push(Flaw {
            key,
            message,
            is_fatal,
        });
    };
    for (at, rule) in rules.logic.iter().enumerate() {
        if rule.when.trim().is_empty() {
            let message = "is empty, so the rule never runs. Name an event, such as \"dies\".";
            report(format!("logic[{at}].when"), message.into(), false);
        }
        let mut has_player = true;
        for (kind, key, text) in clauses_of(rule) {
            let Ok(term) = read_clause(words, kind, text) else {
                continue;
            };
            let key = format!("logic[{at}].{key}");
            let mut parts = term.all().into_iter();
            let unknown =
                parts.find_map(|it| unknown_blank(rules, it).or_else(|| unknown_team(rules, it)));
            if let Some(message) = unknown.or_else(|| unknown_class(rules, words, &term)) {
                report(key, message, true);
            } else if !has_player && needs_player(&term) {
                let message = "is about `player`, but the event has none. Name others, or put \"each everyone\" before it.";
                report(key, message.into(), false);
            }
            if let Term::Word(word, _) = term {
                let word = &words[word];
                let is_bare = word.params.iter().all(|it| it.kind == ParamKind::Number);
                has_player = match kind {
                    WordKind::Event => !is_bare,
                    _ => has_player || word.name == "each",
                };
            }
        }
    }
    for (at, row) in rules.variables.iter().enumerate() {
        let key = format!("variables[{at}].name");
        if rules.variables[..at].iter().any(|it| it.name == row.name) {
            report(key, "is also an earlier row's. Remove one.".into(), false);
        } else if row.name.starts_with("team.") && rules.teams == 0 {
            let message =
                "is a team's, but there are no teams. Make it a player's, or set `teams`.";
            report(key, message.into(), false);
        }
    }
    flaws.extend(typos(rules, words));
    flaws
}

/// A filter has a player of its own.
fn needs_player(term: &Term) -> bool {
    match term {
        Term::Player => true,
        Term::Filter(pair) => needs_player(&pair[0]),
        _ => term.parts().into_iter().any(needs_player),
    }
}

fn unknown_class(rules: &Rules, words: &[Signature], term: &Term) -> Option<String> {
    let is_known = |name: &str| {
        let mut classes = rules.classes.iter().map(|class| class.name.trim());
        classes.any(|it| is_same_word(&it.replace(' ', "_"), &name.replace(' ', "_")))
    };
    let mut names = term.names_of(Referent::Class, words).into_iter();
    let name = names.find(|&name| !is_known(name))?;
    Some(format!(
        "names the class \"{name}\", but there is none of that name. Add it to `classes`."
    ))
}

/// Any bare word in braces reads as a team, but is more often meant as a player.
fn unknown_blank(rules: &Rules, term: &Term) -> Option<String> {
    let Term::Text(_, blanks) = term else {
        return None;
    };
    blanks.iter().find_map(|(_, blank)| match blank {
        Term::Team(name) if rules.team_named(name).is_none() => Some(format!(
            "has \"{name}\" in braces, but no team is called that. For the player's name, write {{player}}."
        )),
        _ => None,
    })
}

fn unknown_team(rules: &Rules, term: &Term) -> Option<String> {
    let (Term::Team(name) | Term::Side(name)) = term else {
        return None;
    };
    rules.team_named(name).is_none().then(|| {
        let teams = rules.all_teams().map(|team| rules.team_name(team));
        let known: Vec<_> = teams.chain(KEYWORDS).map(str::to_lowercase).collect();
        format!(
            "names `{name}`, but no team is called that.{} Write # before a player's tag, and @ before a node's.",
            did_you_mean(&nearest(name, &known))
        )
    })
}
