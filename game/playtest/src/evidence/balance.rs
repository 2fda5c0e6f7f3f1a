//! How wins, kills and objectives are shared out between the teams.

use std::collections::BTreeMap;

use muster_world::{ChosenRules, ObjectiveAction, Rules, Team, Winner};

use super::{Record, findings::FALSE_ALARM, recorder::name};
use crate::{
    Balance, TeamRow,
    stats::{Proportion, rounded},
};

/// A team is favoured only with this much more than an even share.
const LEAST_EDGE: f64 = 1.1;

pub(super) fn teams(records: &[Record], rules: Option<&ChosenRules>) -> Vec<TeamRow> {
    let seen = records.iter().map(|record| record.team_sizes.len()).max();
    let count = seen.unwrap_or(rules.map_or(0, |it| it.rules.teams.into()));
    let row = |number: usize| {
        let team = Team(number as u8);
        let sizes = records.iter().filter(|it| it.seconds.is_some());
        let sizes: Vec<_> = sizes.filter_map(|it| it.team_sizes.get(number)).collect();
        let players = f64::from(sizes.iter().copied().sum::<u32>()) / sizes.len() as f64;
        TeamRow {
            name: name(rules.map_or(team.name(), |it| it.rules.team_name(team))),
            color: rules.map_or(team.color(), |it| it.rules.team_color(team)),
            players: (!sizes.is_empty()).then(|| rounded(players, 1)),
        }
    };
    (0..count).map(row).collect()
}

pub(super) fn measure(
    records: &[Record],
    rules: Option<&ChosenRules>,
    teams: usize,
) -> Vec<Balance> {
    if teams < 2 {
        return Vec::new();
    }
    let each = |amounts: &dyn Fn(&Record) -> BTreeMap<u8, f64>| -> Vec<_> {
        records.iter().map(amounts).collect()
    };
    let winner = |record: &Record| match record.winner {
        Some(Winner::Team(team)) => Some(team.0),
        _ => None,
    };
    let done = |action| {
        each(&|record| {
            let deeds = record.deeds.iter().filter(|deed| deed.is(action));
            tally(deeds.map(|deed| (deed.team, 1.0)))
        })
    };
    let rounds = each(&|it| tally(it.rounds.iter().map(|round| (round.0, 1.0))));
    let held = each(&|it| tally(it.deeds.iter().map(|deed| (deed.team, deed.held_seconds))));
    // Where players win for themselves, teams are roles, and are not meant to be even.
    // Nor are allies, whose wins all stand under their first team.
    let is_contest = !records
        .iter()
        .any(|it| matches!(it.winner, Some(Winner::Player(_))))
        && rules.is_none_or(|it| it.rules.team.iter().all(|team| team.alliance.is_empty()));
    // Teams that the rules make unlike are meant to win as often, but by other means.
    let is_even = is_contest && rules.is_none_or(|it| are_alike(&it.rules));
    let mut measures = vec![
        (
            "matches won",
            is_contest,
            each(&|it| tally([(winner(it), 1.0)])),
        ),
        ("rounds won by side", is_contest, rounds),
        ("kills", is_even, each(&|it| it.kills_by_team.clone())),
        ("takes", false, done(ObjectiveAction::Taken)),
        ("captures", is_even, done(ObjectiveAction::Captured)),
        ("returns", false, done(ObjectiveAction::Returned)),
        ("seconds held", is_even, held),
    ];
    measures.retain(|(.., matches)| matches.iter().any(|it| !it.is_empty()));
    let tests = measures.iter().filter(|it| it.1).count() * teams;
    // Each test is of one team being ahead, which takes half of an interval's risk.
    let risk = 2.0 * FALSE_ALARM / tests.max(1) as f64;
    let weigh = |(measure, is_tested, matches): (&str, bool, Vec<_>)| {
        let mut balance = weigh(measure.into(), &matches, teams, risk)?;
        balance.favours.take_if(|_| !is_tested);
        Some(balance)
    };
    measures.into_iter().filter_map(weigh).collect()
}

fn are_alike(rules: &Rules) -> bool {
    let shares = rules.shares();
    !rules.moves_players()
        && shares.windows(2).all(|pair| pair[0] == pair[1])
        && rules.traits.iter().all(|it| it.team.is_empty())
}

fn tally(amounts: impl IntoIterator<Item = (Option<u8>, f64)>) -> BTreeMap<u8, f64> {
    let mut sums = BTreeMap::new();
    for (team, amount) in amounts {
        if let Some(team) = team {
            *sums.entry(team).or_default() += amount;
        }
    }
    sums
}

fn weigh(
    measure: String,
    matches: &[BTreeMap<u8, f64>],
    teams: usize,
    risk: f64,
) -> Option<Balance> {
    let amount = |one: &BTreeMap<u8, f64>, team: u8| one.get(&team).copied().unwrap_or(0.0);
    let numbers = 0..teams as u8;
    let share = |team| {
        let whole = |one| numbers.clone().map(|team| amount(one, team)).sum();
        Proportion::of(matches.iter().map(|one| (amount(one, team), whole(one))))
    };
    let shares: Vec<_> = numbers.clone().map(share).collect::<Option<_>>()?;
    let even = 1.0 / teams as f64;
    let best = numbers.clone().zip(&shares);
    let (best, share) = best.max_by(|a, b| a.1.share.total_cmp(&b.1.share))?;
    let is_ahead = share.share >= LEAST_EDGE * even && share.interval(risk)[0] > even;
    let total = |team| rounded(matches.iter().map(|one| amount(one, team)).sum(), 1);
    Some(Balance {
        measure,
        amounts: numbers.clone().map(total).collect(),
        shares: shares.iter().map(|share| share.estimate()).collect(),
        favours: is_ahead.then_some(best),
    })
}
