//! How wins, kills and objectives are shared out between the teams.

use std::collections::BTreeMap;

use muster_world::{ChosenRules, ObjectiveAction, Rules, Team, Winner};

use super::{
    Record,
    doubt::{Excess, Faults},
    record::Allegiance,
    recorder::name,
};
use crate::{
    Balance, Finding, FindingKind, TeamRow,
    stats::{Proportion, rounded},
    words::{list, percent},
};

/// A team is favoured only with this much more than an even share.
const LEAST_EDGE: f64 = 1.1;

/// The sides of the map, each named for the team that begins a match on it.
pub(super) struct Sides<'a> {
    pub teams: &'a [TeamRow],
    pub rules: Option<&'a ChosenRules>,
}

impl Sides<'_> {
    /// `None` in a free-for-all.
    pub fn of(&self, who: Allegiance) -> Option<usize> {
        let swaps = self.rules.is_some_and(|it| it.rules.flow.swap_sides);
        let steps = if swaps { usize::from(who.round) } else { 0 };
        (usize::from(who.team?) + steps).checked_rem(self.teams.len())
    }

    pub fn name(&self, side: usize) -> &str {
        self.teams.get(side).map_or("other", |team| &team.name)
    }

    /// Teams that are unlike, or that take turns on each side, may well have unlike ground.
    pub fn are_meant_equal(&self) -> bool {
        self.rules.is_none_or(|ChosenRules { rules, .. }| {
            are_alike(rules) && !has_allies(rules) && !rules.flow.swap_sides
        })
    }
}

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

pub(super) fn measure(records: &[Record], sides: &Sides<'_>, faults: &mut Faults) -> Vec<Balance> {
    let (rules, teams) = (sides.rules, sides.teams.len());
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
        && rules.is_none_or(|it| !has_allies(&it.rules));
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
    let looks = measures.iter().filter(|it| it.1).count() * teams;
    let (mut rows, mut leads) = (Vec::new(), vec![Vec::new(); teams]);
    for (measure, is_tested, matches) in measures {
        let Some((mut balance, best, own)) = share_out(measure.into(), &matches, teams) else {
            continue;
        };
        let rival = Proportion::exactly(1.0 / teams as f64);
        let excess = Excess { own, rival, looks };
        if is_tested && own.share >= LEAST_EDGE * rival.share && excess.is_suspect() {
            balance.favours = excess.is_beyond_chance().then_some(best as u8);
            leads[best].push((excess, lead_in_words(&balance, best)));
        }
        rows.push(balance);
    }
    for (side, leads) in leads.into_iter().enumerate() {
        favoured(side, leads, sides, faults);
    }
    rows
}

/// "75% of the matches won (18 of 24)".
fn lead_in_words(balance: &Balance, side: usize) -> String {
    let (own, all) = (balance.amounts[side], balance.amounts.iter().sum::<f64>());
    let share = percent(balance.shares[side].value);
    let measure = balance.measure.trim_end_matches(" by side");
    format!("{share} of the {measure} ({own:.0} of {all:.0})")
}

fn favoured(side: usize, mut leads: Vec<(Excess, String)>, sides: &Sides<'_>, faults: &mut Faults) {
    if leads.iter().any(|(excess, _)| excess.is_beyond_chance()) {
        leads.retain(|(excess, _)| excess.is_beyond_chance());
    }
    let excesses = leads.iter().map(|&(excess, _)| excess);
    let Some(clearest) = excesses.min_by_key(|it| it.matches_to_settle(faults.matches)) else {
        return;
    };
    let sizes: Option<Vec<_>> = sides.teams.iter().map(|team| team.players).collect();
    let sizes = sizes.filter(|all| all.iter().any(|size| (size - all[0]).abs() >= 0.5));
    let caveat = sizes.map_or(String::new(), |sizes| {
        let sizes = list(sizes.iter().map(f64::to_string));
        format!(" The teams are not of one size: {sizes} players.")
    });
    faults.weigh(clearest, |is_found| {
        let (name, has) = (sides.name(side), if is_found { "has" } else { "may have" });
        let leads = list(leads.into_iter().map(|(_, words)| words));
        let message = format!("The {name} side {has} the advantage, with {leads}.{caveat}");
        Finding::new(FindingKind::FavouredSide, message)
    });
}

fn has_allies(rules: &Rules) -> bool {
    rules.team.iter().any(|team| !team.alliance.is_empty())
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

/// With the team that has the most, and its share.
fn share_out(
    measure: String,
    matches: &[BTreeMap<u8, f64>],
    teams: usize,
) -> Option<(Balance, usize, Proportion)> {
    let amount = |one: &BTreeMap<u8, f64>, team: u8| one.get(&team).copied().unwrap_or(0.0);
    let numbers = 0..teams as u8;
    let share = |team| {
        let whole = |one| numbers.clone().map(|team| amount(one, team)).sum();
        Proportion::of(matches.iter().map(|one| (amount(one, team), whole(one))))
    };
    let shares: Vec<_> = numbers.clone().map(share).collect::<Option<_>>()?;
    let best = shares.iter().copied().enumerate();
    let (best, share) = best.max_by(|a, b| a.1.share.total_cmp(&b.1.share))?;
    let total = |team| rounded(matches.iter().map(|one| amount(one, team)).sum(), 1);
    let balance = Balance {
        measure,
        amounts: numbers.clone().map(total).collect(),
        shares: shares.iter().map(|share| share.estimate()).collect(),
        favours: None,
    };
    Some((balance, best, share))
}
