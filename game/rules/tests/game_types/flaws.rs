//! Rules that are each allowed, but cannot work together.

use crate::samples::{assert_says, read, schema};

#[test]
fn each_flaw_names_its_rule_and_what_to_do() {
    for (rules, key, is_fatal, says) in [
        ("score_goal = 0", "score_goal", false, "no way to end"),
        (
            "teams = 1\nscore_goal = 0\nflow.lives = 1",
            "score_goal",
            false,
            "they can only lose",
        ),
        ("flow.lives = 1", "flow.lives", true, "Set `flow.rounds`"),
        (
            "scoring.kill = 0",
            "score_goal",
            true,
            "gives a player points",
        ),
        (
            "teams = 2\nscoring.kill.team = 0",
            "score_goal",
            true,
            "gives a team points",
        ),
        (
            "flow.rounds_to_win = 2",
            "flow.rounds_to_win",
            true,
            "Raise `flow.rounds`",
        ),
        (
            "score_goal = 0\ntime_limit_seconds = 9\nscoring = { kill = 0, suicide = 0 }",
            "tie",
            false,
            "no score can change",
        ),
        (
            "teams = 2\ntraits = [{ team = 'Bleu' }]",
            "traits[0].team",
            true,
            "Did you mean `Blue`?",
        ),
        (
            "traits = [{ team = 'Red' }]",
            "traits[0].team",
            true,
            "there are no teams",
        ),
        (
            "teams = 2\nteam = [{ name = 'blue' }]",
            "team[0].name",
            true,
            "Rename",
        ),
        (
            "teams = 2\nteam = [{ picked = 1 }, { picked = 1 }]",
            "team[0].picked",
            true,
            "nobody to pick from",
        ),
        (
            "teams = 2\nflow.swap_sides = true",
            "flow.swap_sides",
            false,
            "2 rounds",
        ),
        (
            "flow.overtime_seconds = 5",
            "flow.overtime_seconds",
            false,
            "time limit",
        ),
        (
            "teams = 2\nflow.rounds = 2\nteam = [{ picked = 1 }]\nscoring = { kill.player = 0, suicide = 0, betrayal = 0 }",
            "flow.rounds",
            false,
            "nothing gives a player any",
        ),
        (
            "flow.late_join = 'as_if_killed'",
            "flow.late_join",
            false,
            "does nothing",
        ),
        ("zones.count = 2", "zones.tag", false, "Give the tag"),
        (
            "zones = { tag = 'a', move_seconds = 5, capture_seconds = 5 }",
            "zones.capture_seconds",
            true,
            "moves before",
        ),
        ("items.tag = 'ball'", "items.bring_to", false, "of no use"),
        (
            "traits = [{ from_score = 25 }]",
            "traits[0].from_score",
            false,
            "only by winning",
        ),
    ] {
        let flaws = schema().flaws(&read(format!("name = 'x'\n[rules]\n{rules}")).rules);
        let found: Vec<_> = flaws
            .iter()
            .map(|flaw| (flaw.key.as_str(), flaw.is_fatal))
            .collect();
        assert_eq!(found, [(key, is_fatal)], "{rules}");
        assert_says(&flaws[0].to_string(), &[says]);
    }
}

#[test]
fn a_game_that_scores_by_itself_needs_no_points_from_the_rules() {
    for rules in ["rules.scoring.kill = 0", "rules.score_goal = 0"] {
        let rules = read(format!("name = 'x'\n{rules}")).rules;
        assert_eq!(schema().with_own_scoring().flaws(&rules), []);
    }
}
