//! Rules set by `KEY=VALUE`, and rules that came from elsewhere than a file.

use muster_rules::rules::{GameRules, Rules, Tie};

use crate::samples::{Moon, Tool, assert_says, schema};

fn set(assignments: &[&str]) -> (Rules, Moon) {
    let (mut rules, mut game) = Default::default();
    for assignment in assignments {
        schema().set(&mut rules, &mut game, assignment).unwrap();
    }
    (rules, game.get())
}

#[test]
fn an_option_sets_any_rule_and_keeps_the_others() {
    let (rules, moon) = set(&[
        "score_goal=3",
        "Rules.TIE = Draw",
        "teams=TRUE",
        "respawn_seconds=.5",
        "spawn_policy=\"safest\"",
        "game.suit.air=7",
        "game.suit.tool=laser_drill",
        "game.craters=[4, 5]",
    ]);
    assert_eq!(
        (rules.score_goal, rules.tie, rules.teams),
        (3, Tie::Draw, 2)
    );
    assert_eq!(
        (rules.respawn_seconds, &*rules.spawn_policy),
        (0.5, "safest")
    );
    assert_eq!((moon.suit.air, moon.suit.tool), (7, Tool::LaserDrill));
    assert_eq!((moon.craters, moon.gravity), (vec![4, 5], 9.8));
}

#[test]
fn text_needs_no_quotes_even_when_it_looks_like_something_else() {
    for text in ["007", "a=b c", "true", ""] {
        assert_eq!(set(&[&format!("game.motto={text}")]).1.motto, text);
    }
}

#[test]
fn a_bad_option_is_explained_and_changes_nothing() {
    for (assignment, says) in [
        (
            "scoregoal=3",
            "`scoregoal` is not a known key. Did you mean `score_goal`?",
        ),
        (
            "score_goal=many",
            "must be a whole number from 0 to 1000000",
        ),
        ("score_goal=-1", "but is -1."),
        ("tie=suden_death", "Did you mean `sudden_death`?"),
        ("gravity=2", "as `game.gravity`"),
        ("game.gravty=2", "Did you mean `gravity`?"),
        (
            "game.craters=[2, 10]",
            "`game.craters[1]` must be a whole number from 1 to 9",
        ),
        ("teams.red=2", "but is a table"),
        ("score_goal", "KEY=VALUE"),
        ("=3", "KEY=VALUE"),
    ] {
        let (mut rules, mut game) = Default::default();
        let error = schema().set(&mut rules, &mut game, assignment).unwrap_err();
        assert_says(&error.to_string(), &[says]);
        assert_eq!((rules, game), Default::default());
    }
}

#[test]
fn values_from_code_are_held_to_the_ranges_of_a_file() {
    let mut rules = Rules::default();
    rules.teams = 9;
    rules.countdown_seconds = f32::NAN;
    rules.spawn_policy = "nearest".into();
    let game = GameRules::new(&Moon {
        gravity: 51.0,
        ..Moon::default()
    });
    let faults = schema().validate(&rules, &game).unwrap_err().faults;
    let keys: Vec<_> = faults.iter().map(|fault| &fault.key).collect();
    assert_eq!(
        keys,
        [
            "rules.teams",
            "rules.countdown_seconds",
            "rules.spawn_policy",
            "game.gravity"
        ]
    );
}

#[test]
fn validating_gives_a_name_its_registered_spelling() {
    let mut rules = Rules::default();
    rules.spawn_policy = "Farthest".into();
    assert_eq!(
        schema().validate(&rules, &GameRules::default()),
        Ok(Default::default())
    );
}

#[test]
fn a_malformed_table_from_a_peer_is_refused_and_reads_as_the_defaults() {
    let bytes = postcard::to_stdvec(&format!("craters = {}", "[".repeat(100_000))).unwrap();
    let game: GameRules = postcard::from_bytes(&bytes).unwrap();
    assert!(schema().validate(&Rules::default(), &game).is_err());
    assert_eq!(game.get::<Moon>(), Moon::default());
}
