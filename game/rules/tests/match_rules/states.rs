//! The order of the match states, and tick timers.

use muster_rules::{
    match_state::{MatchState::*, Phase, path_to},
    time::{Now, Tick, TickRate, TickTimer},
};

#[test]
fn only_the_next_state_and_a_timely_abort_are_allowed() {
    let all = [
        EnteringMap,
        WaitingToStart,
        InProgress,
        WaitingPostMatch,
        LeavingMap,
        Aborted,
    ];
    let pairs = all.into_iter().flat_map(|from| all.map(|to| (from, to)));
    let allowed: Vec<_> = pairs
        .filter(|(from, to)| from.check_move(*to).is_ok())
        .collect();
    let expected = [
        (EnteringMap, WaitingToStart),
        (WaitingToStart, InProgress),
        (WaitingToStart, Aborted),
        (InProgress, WaitingPostMatch),
        (InProgress, Aborted),
        (WaitingPostMatch, LeavingMap),
    ];
    assert_eq!(allowed, expected);
}

#[test]
fn a_phase_is_reached_through_every_state_between() {
    assert_eq!(
        path_to(EnteringMap, Phase::Over).unwrap(),
        [WaitingToStart, InProgress, WaitingPostMatch]
    );
    assert_eq!(path_to(EnteringMap, Phase::Waiting).unwrap(), []);
    assert_eq!(path_to(Aborted, Phase::Over).unwrap(), []);
    assert!(path_to(InProgress, Phase::Waiting).is_err());
}

#[test]
fn a_timer_runs_until_its_tick_and_none_does_neither() {
    let rate = TickRate::try_from(128).unwrap();
    let at = |tick| Now {
        tick: Tick(tick),
        rate,
    };
    let timer = TickTimer::from_seconds(at(10), 0.5);
    assert!(timer.is_running(at(73)) && !timer.expired(at(73)));
    assert!(timer.expired(at(74)) && !timer.is_running(at(74)));
    assert_eq!(
        (timer.remaining(at(42)), timer.remaining(at(99))),
        (Some(0.25), Some(0.0))
    );
    assert!(!TickTimer::NONE.is_running(at(0)) && !TickTimer::NONE.expired(at(0)));
    assert_eq!(TickTimer::NONE.remaining(at(0)), None);
    assert!(TickRate::try_from(0).is_err());
}
