//! Working out the terms of a clause: who is meant, how much, and whether it is so.

use muster_rules::{
    logic::{Operator, ParamKind, Term, WordKind},
    player::{PlayerIndex, plain_text},
    teams::Team,
};
use muster_space::Transform;

use super::{
    Args, Holder, LogicNode, Phrase, Vocabulary,
    args::{Focus, Group, Scope, Value},
    word::Code,
};
use crate::{ActorId, Authority, HookResult};

/// No number is farther from 0.
const MAX_NUMBER: f64 = 1e9;
/// The most letters that fill one blank of a text.
const MAX_BLANK_LENGTH: usize = 48;

/// The nearest number that logic can hold. What is no number, as after dividing 0 by 0, is 0.
pub(super) fn tame(number: f64) -> f64 {
    match number.is_nan() {
        true => 0.0,
        // Adding 0 turns -0 into 0.
        false => number.clamp(-MAX_NUMBER, MAX_NUMBER) + 0.0,
    }
}

/// Once the tick's steps are spent, filters let nothing through, so that every term is soon done.
pub(super) struct Evaluator<'a> {
    pub ctx: &'a mut Authority,
    pub vocabulary: &'a Vocabulary,
}

impl Evaluator<'_> {
    pub fn holds(&mut self, term: &Term, scope: Scope) -> bool {
        match term {
            Term::Not(inner) => !self.holds(inner, scope),
            Term::Operation(Operator::Or, pair) => pair.iter().any(|it| self.holds(it, scope)),
            Term::Operation(operator, pair) => {
                let [a, b] = [&pair[0], &pair[1]].map(|term| self.number(term, scope));
                match operator {
                    Operator::Equal => a == b,
                    Operator::Unequal => a != b,
                    Operator::Less => a < b,
                    Operator::AtMost => a <= b,
                    Operator::Greater => a > b,
                    _ => a >= b,
                }
            }
            Term::Word(word, terms) => {
                let values = self.values(*word, terms, scope);
                self.ask(*word, &values, scope)
            }
            _ => false,
        }
    }

    pub fn number(&mut self, term: &Term, scope: Scope) -> f64 {
        self.ctx.logic.watchdog.spend(1);
        tame(match term {
            Term::Number(number) => *number,
            Term::Variable(holder, name) => {
                let holders = self.holders(holder, scope).into_iter();
                holders.map(|holder| self.ctx.variable(holder, name)).sum()
            }
            Term::Operation(operator, pair) => {
                let [a, b] = [&pair[0], &pair[1]].map(|term| self.number(term, scope));
                match operator {
                    Operator::Add => a + b,
                    Operator::Subtract => a - b,
                    Operator::Multiply => a * b,
                    _ if b == 0.0 => 0.0,
                    Operator::Divide => a / b,
                    _ => a.rem_euclid(b),
                }
            }
            Term::Word(word, terms) => {
                let values = self.values(*word, terms, scope);
                let calls = self.calls(*word, &values, scope).into_iter();
                let value = |(code, args): (Code, Args)| match code {
                    Code::Number(value) => value(self.ctx, &args),
                    _ => 0.0,
                };
                calls.map(value).sum()
            }
            _ => 0.0,
        })
    }

    pub fn group(&mut self, term: &Term, scope: Scope) -> Group {
        let (ctx, mut group) = (&*self.ctx, Group::default());
        let everyone = || ctx.staying().map(|player| player.index);
        let only = |one| everyone().filter(|&it| Some(it) == one).collect();
        let is_there = |&node: &ActorId| ctx.exists(node);
        let mut searched = ctx.players().len();
        match term {
            Term::Player => (group.players, searched) = (only(scope.player), 0),
            Term::Other => (group.players, searched) = (only(scope.other), 0),
            Term::Everyone => (group.players, group.is_everyone) = (everyone().collect(), true),
            Term::Team(name) => group = self.members(ctx.rules().team_named(name)),
            Term::Side(name) => {
                let side = ctx.rules().team_named(name);
                group = self.members(side.map(|side| ctx.state.team_on(side)));
            }
            Term::Node => group.nodes.extend(scope.node.filter(is_there)),
            Term::Target => group.nodes.extend(scope.target.filter(is_there)),
            Term::NodeTag(tag) => {
                searched = ctx.logic_nodes.len() / 4;
                group.nodes.extend(ctx.nodes_tagged(tag));
            }
            Term::PlayerTag(tag) => {
                group.players = everyone().collect();
                let word = self.vocabulary.find(WordKind::Condition, "tagged");
                let tag = [Value::Name(tag.clone())];
                group.players.retain(|&player| {
                    word.is_some_and(|word| self.ask(word, &tag, scope.about_player(player)))
                });
            }
            Term::TeamOf(whose) => {
                let (teams, loners) = self.sides(whose, scope);
                group = self.members(teams);
                group.players.extend(loners);
            }
            Term::OpponentsOf(whose) => group = self.opponents(whose, scope),
            Term::Filter(pair) => {
                let Group { players, nodes, .. } = self.group(&pair[0], scope);
                let mut meets =
                    |scope| !self.ctx.logic.watchdog.is_spent() && self.holds(&pair[1], scope);
                (group.players, group.nodes) = (players, nodes);
                group.players.retain(|&it| meets(scope.about_player(it)));
                group.nodes.retain(|&it| meets(scope.about_node(it)));
            }
            _ => {}
        }
        let found = group.players.len() + group.nodes.len();
        self.ctx.logic.watchdog.spend(1 + searched / 8 + found);
        group
    }

    /// Carries an action out.
    pub fn act(&mut self, word: usize, values: &[Value], scope: Scope) -> HookResult {
        let mut calls = self.calls(word, values, scope).into_iter();
        calls.try_for_each(|(code, args)| match code {
            Code::Action(run) => run(self.ctx, &args),
            _ => Ok(()),
        })
    }

    /// The arguments of a word.
    pub fn values(&mut self, word: usize, terms: &[Term], scope: Scope) -> Vec<Value> {
        let params = self.vocabulary.word(word).params().iter().zip(terms);
        let values = params.map(|(param, term)| match (param.kind, term) {
            (_, Term::Name(name)) => Value::Name(name.clone()),
            (_, Term::Text(template, blanks)) => Value::Text(Phrase {
                template: template.clone(),
                values: (blanks.iter())
                    .map(|(blank, term)| (blank.clone(), self.spell(term, scope)))
                    .collect(),
            }),
            (ParamKind::Variable, Term::Variable(holder, name)) => {
                Value::Variable(self.holders(holder, scope), name.clone())
            }
            (ParamKind::Number, _) => Value::Number(self.number(term, scope)),
            (ParamKind::Condition, _) => Value::Truth(self.holds(term, scope)),
            _ => {
                let mut group = self.group(term, scope);
                group.places = match term {
                    Term::Here => Vec::from_iter(self.here(scope)),
                    _ => self.places(&group),
                };
                Value::Group(group)
            }
        });
        values.collect()
    }

    fn ask(&mut self, word: usize, values: &[Value], scope: Scope) -> bool {
        let mut calls = self.calls(word, values, scope).into_iter();
        calls.any(|(code, args)| matches!(code, Code::Condition(holds) if holds(self.ctx, &args)))
    }

    /// Each meaning of a word, with the arguments under its own names, and only the nodes that it is for.
    fn calls(&mut self, word: usize, values: &[Value], scope: Scope) -> Vec<(Code, Args)> {
        let word = self.vocabulary.word(word);
        self.ctx.logic.watchdog.spend(word.meanings.len());
        let calls = word.meanings.iter().map(|meaning| {
            let names = meaning.params.iter().map(|param| param.name);
            let mut values: Vec<_> = names.zip(values.iter().cloned()).collect();
            let nodes = word.node_param().and_then(|at| values.get_mut(at));
            if let Some((_, Value::Group(group))) = nodes {
                group.nodes.retain(|&node| {
                    let prefab = self.ctx.prefab_of(node);
                    prefab.is_some_and(|id| meaning.applies_to(&self.ctx.prefabs[id.index()]))
                });
                group.places = self.places(group);
            }
            (meaning.code, Args { scope, values })
        });
        calls.collect()
    }

    fn members(&self, teams: impl IntoIterator<Item = Team>) -> Group {
        let teams = Vec::from_iter(teams);
        let players = self.ctx.staying();
        let players = players.filter(|player| player.team.is_some_and(|it| teams.contains(&it)));
        Group {
            players: players.map(|player| player.index).collect(),
            teams,
            ..Group::default()
        }
    }

    /// The teams of some players or nodes, and those of the players who have none.
    fn sides(&mut self, whose: &Term, scope: Scope) -> (Vec<Team>, Vec<PlayerIndex>) {
        let mut group = self.group(whose, scope);
        let ctx = &*self.ctx;
        group.players.retain(|&player| {
            let team = ctx.player(player).and_then(|player| player.team);
            group.teams.extend(team);
            team.is_none()
        });
        let side = |&node: &ActorId| ctx.part::<LogicNode>(node)?.side;
        let sides = group.nodes.iter().filter_map(side);
        let sides = sides.filter(|side| side.0 < ctx.rules().teams);
        let mut teams = group.teams;
        teams.extend(sides.map(|side| ctx.state.team_on(side)));
        teams.sort_unstable();
        teams.dedup();
        (teams, group.players)
    }

    fn opponents(&mut self, whose: &Term, scope: Scope) -> Group {
        let (teams, loners) = self.sides(whose, scope);
        let rules = self.ctx.rules();
        let is_opposed = |&team: &Team| {
            teams
                .iter()
                .all(|&own| self.ctx.rules().are_opposed(Some(own), Some(team)))
        };
        match (&teams[..], &loners[..]) {
            ([], []) => Group::default(),
            ([], _) => {
                let everyone = self.ctx.staying().map(|player| player.index);
                Group {
                    players: everyone.filter(|it| !loners.contains(it)).collect(),
                    ..Group::default()
                }
            }
            _ => self.members(rules.all_teams().filter(is_opposed)),
        }
    }

    fn holders(&mut self, whose: &Term, scope: Scope) -> Vec<Holder> {
        if *whose == Term::Match {
            return vec![Holder::Match];
        }
        let group = self.group(whose, scope);
        if !group.teams.is_empty() {
            return group.teams.into_iter().map(Holder::Team).collect();
        }
        let players = group.players.into_iter().map(Holder::Player);
        (players.chain(group.nodes.into_iter().map(Holder::Node))).collect()
    }

    fn places(&self, group: &Group) -> Vec<Transform> {
        let pawns = group.players.iter().filter_map(|&it| self.ctx.pawn_of(it));
        let actors = pawns.chain(group.nodes.iter().copied());
        actors.filter_map(|it| self.ctx.transform(it)).collect()
    }

    fn here(&self, scope: Scope) -> Option<Transform> {
        self.ctx.transform(match (scope.focus, scope.player) {
            (Focus::Point(position), _) => return Some(Transform::at(position)),
            (Focus::Player, Some(player)) => self.ctx.pawn_of(player)?,
            _ => scope.node?,
        })
    }

    /// What fills a blank: a number to two places, or names.
    fn spell(&mut self, term: &Term, scope: Scope) -> String {
        if let Term::Number(_) | Term::Variable(..) | Term::Operation(..) | Term::Word(..) = term {
            return tame((self.number(term, scope) * 100.0).round() / 100.0).to_string();
        }
        let group = self.group(term, scope);
        let ctx = &*self.ctx;
        let mut names: Vec<&str> =
            (group.teams.iter().map(|&it| ctx.rules().team_name(it))).collect();
        if names.is_empty() {
            let players = group.players.iter().filter_map(|&it| ctx.player(it));
            names.extend(players.map(|player| player.name.as_str()));
            names.extend(group.nodes.iter().filter_map(|&it| ctx.name_of(it)));
        }
        plain_text(&names.join(", "), MAX_BLANK_LENGTH)
    }
}
