//! Points, places and the verdict.

use muster_rules::{
    player::PlayerIndex,
    rules::{Rules, Tie},
    scoring::{
        EliminationKind::{self, *},
        Tally, rank,
    },
    teams::Team,
    verdict::{Verdict, Winner, judge},
};

fn tally(kinds: &[EliminationKind], deaths: u32) -> Tally {
    let mut tally = Tally::default();
    for &kind in kinds {
        muster_rules::scoring::count_elimination(&mut tally, kind);
        tally.score += Rules::default().scoring.of(kind).player;
    }
    tally.deaths = deaths;
    tally
}

#[test]
fn score_is_kills_less_suicides_and_betrayals() {
    let tally = tally(&[Kill, Kill, Kill, Suicide, Betrayal], 9);
    assert_eq!(
        (tally.score, tally.kills, tally.suicides, tally.betrayals),
        (1, 3, 1, 1)
    );
}

#[test]
fn an_elimination_is_classed_by_who_is_to_blame() {
    let who = |index, arrival, team: Option<u8>| {
        muster_rules::scoring::combatant(PlayerIndex(index), arrival, team.map(Team))
    };
    let red = who(0, 0, Some(0));
    assert_eq!(EliminationKind::of(red, None), Suicide);
    assert_eq!(EliminationKind::of(red, Some(who(0, 0, Some(1)))), Suicide);
    assert_eq!(EliminationKind::of(red, Some(who(1, 1, Some(0)))), Betrayal);
    assert_eq!(EliminationKind::of(red, Some(who(1, 1, Some(1)))), Kill);
    assert_eq!(
        EliminationKind::of(who(0, 0, None), Some(who(1, 1, None))),
        Kill
    );
    let earlier_holder_of_the_index = who(0, 7, Some(1));
    assert_eq!(
        EliminationKind::of(red, Some(earlier_holder_of_the_index)),
        Kill
    );
}

#[test]
fn equal_scores_share_a_place_and_sort_by_kills_then_deaths() {
    let rows = vec![
        ("last", tally(&[], 0)),
        ("died more", tally(&[Kill], 5)),
        ("died less", tally(&[Kill], 2)),
        ("killed more", tally(&[Kill, Kill, Suicide], 9)),
    ];
    let ranked: Vec<_> = rank(rows, |row| row.1)
        .into_iter()
        .map(|(place, row)| (place, row.0))
        .collect();
    assert_eq!(
        ranked,
        [
            (1, "killed more"),
            (1, "died less"),
            (1, "died more"),
            (4, "last")
        ]
    );
}

#[test]
fn the_goal_or_the_clock_ends_a_match_and_a_tie_never_goes_by_seat() {
    let [a, b] = [0, 1].map(|index| Winner::Player(PlayerIndex(index)));
    let mut rules = Rules::default();
    assert_eq!(judge(&rules, &[(a, 24), (b, 3)], false), Verdict::PlayOn);
    assert_eq!(
        judge(&rules, &[(a, 24), (b, 25)], false),
        Verdict::Over(Some(b))
    );
    assert_eq!(
        judge(&rules, &[(a, 2), (b, 1)], true),
        Verdict::Over(Some(a))
    );
    assert_eq!(
        judge(&rules, &[(a, 25), (b, 25)], false),
        Verdict::SuddenDeath
    );
    assert_eq!(judge(&rules, &[], true), Verdict::Over(None));
    rules.tie = Tie::Draw;
    assert_eq!(
        judge(&rules, &[(a, 12), (b, 12)], true),
        Verdict::Over(None)
    );
    rules.score_goal = 0;
    assert_eq!(judge(&rules, &[(a, 900), (b, 0)], false), Verdict::PlayOn);
}
