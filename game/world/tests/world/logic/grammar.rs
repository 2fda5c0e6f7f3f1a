//! Reading clauses, and what a designer is told of one that is wrong.

use super::*;

fn error_of(kind: WordKind, clause: &str) -> String {
    let checked = Vocabulary::default().check(kind, clause);
    checked.expect_err(clause).to_string()
}

#[test]
fn a_file_with_a_bad_clause_names_its_line_and_key_and_the_nearest_word() {
    let file =
        "name = 'x'\n[[rules.logic]]\nwhen = 'dise'\ndo = [\n  'wait 1',\n  'scor team 1',\n]\n";
    let error = GameType::from_bytes(file.as_bytes(), "x.gametype", &schema()).unwrap_err();
    let error = error.to_string();
    let lines: Vec<_> = error.lines().collect();
    assert_says(
        lines[0],
        &[
            "x.gametype",
            "3",
            "`rules.logic[0].when`",
            "Did you mean `dies`?",
        ],
    );
    assert_says(
        lines[1],
        &["6", "`rules.logic[0].do[1]`", "Did you mean `score`?"],
    );
}

#[test]
fn each_mistake_says_what_is_wanted() {
    use WordKind::*;
    let deep = format!("{}1{} > 0", "(".repeat(9), ")".repeat(9));
    for (kind, clause, says) in [
        (
            Action,
            "enable gate",
            "In place of `gate` it needs nodes, such as `@gate`",
        ),
        (Action, "damage player", "lacks its AMOUNT"),
        (
            Action,
            "score @gate 1",
            "In place of `@gate` it needs players",
        ),
        (
            Action,
            "wait 1 2",
            "`2` is left over. Write `wait SECONDS`.",
        ),
        (Action, "set laps 1", "it needs a variable"),
        (Action, "dies", "There is the event `dies"),
        (Action, "message 'Go", "lacks its closing '"),
        (Action, "message '{player'", "lacks its `}`"),
        (Action, "marker player '' red follow", "`reach` or `escort`"),
        (Action, "message 'a\nb'", "one line of plain text"),
        (Action, "message '{{player}}'", "single braces"),
        (Action, "message “Go”", "Curly quotes"),
        (Action, "message 'Go’", "Curly quotes"),
        (Action, "set player.x player.x + 1", "Put a sum in brackets"),
        (Event, "every", "lacks its SECONDS"),
        (Condition, "player.laps 3", "one of = != <"),
        (Condition, "cuont(red) > 1", "Did you mean `count`?"),
        (Condition, "any red[alive", "it needs `]`"),
        (Condition, &deep, "nests more than 8"),
        (Condition, &"not ".repeat(41), "longer than 160"),
    ] {
        assert_says(&error_of(kind, clause), &[says]);
    }
}

#[test]
fn every_word_is_explained_and_its_defaults_can_be_read() {
    for word in Vocabulary::default().words() {
        assert!(word.doc().ends_with('.'), "{}", word.usage());
        let needed = word.params().iter().rposition(|it| it.default.is_none());
        let args = word.params().iter().take(needed.map_or(0, |at| at + 1));
        let args = args.map(|param| match param.kind {
            ParamKind::Nodes => "@a",
            ParamKind::Number | ParamKind::Variable => "match.a",
            ParamKind::Text => "'It's a'",
            ParamKind::Choice(choices) => choices[0],
            _ => "alive",
        });
        let args = args.collect::<Vec<_>>().join(" ");
        let clause = match word.kind() {
            WordKind::Number => format!("{}({args})", word.name()),
            _ => format!("{} {args}", word.name()),
        };
        assert_eq!(
            Vocabulary::default().check(word.kind(), &clause),
            Ok(()),
            "{clause}"
        );
    }
}

#[test]
fn logic_is_set_by_options_and_survives_a_file_and_the_wire() {
    let (schema, mut rules, mut game) = (schema(), Rules::default(), GameRules::default());
    for option in [
        "logic[0].when=every 5",
        "logic[0].if=['match.wave >= 2']",
        "logic[0].do[0]=message 'Wave {match.wave}'",
        "variables[0].name=Match.Wave",
    ] {
        schema.set(&mut rules, &mut game, option).unwrap();
    }
    assert_eq!(rules.logic[0].actions, ["message 'Wave {match.wave}'"]);
    assert_eq!(rules.variables[0].name, "match.wave");
    let refused = schema.set(&mut rules, &mut game, "logic[0].do[1]=expode");
    assert_says(&refused.unwrap_err().to_string(), &["no action `expode`"]);

    let through_wire =
        |rules: &Rules| postcard::from_bytes::<Rules>(&postcard::to_stdvec(rules).unwrap());
    assert_eq!(through_wire(&rules).unwrap(), rules);
    assert_eq!(schema.validate(&rules, &game).unwrap().0, rules);
    rules.logic[0].when = "x".repeat(161);
    assert!(through_wire(&rules).is_err());
}

#[test]
fn flaws_know_what_logic_can_do() {
    let flaws = |rules: &str| {
        let flaws = schema().flaws(&rules_of(rules));
        Vec::from_iter(flaws.iter().map(|flaw| (flaw.is_fatal, flaw.to_string())))
    };
    let does = |head: &str, action: &str| {
        flaws(&format!(
            "{head}\nlogic = [{{when = 'dies', do = ['{action}']}}]"
        ))
    };
    assert!(does("scoring.kill = 0", "wait 1")[0].0);
    assert_eq!(does("scoring.kill = 0", "score other"), []);
    assert_says(
        &does("score_goal = 0", "score other")[0].1,
        &["no way to end"],
    );
    assert_eq!(does("score_goal = 0", "end_round other"), []);

    let (is_fatal, typo) = &does("teams = 2", "score bleu")[0];
    assert!(is_fatal);
    assert_says(typo, &["`logic[0].do[0]`", "Did you mean `blue`?"]);
    let nobody = flaws("logic = [{when = 'round_begins', do = ['kill', 'each everyone', 'kill']}]");
    assert_eq!(nobody.len(), 1);
    assert_says(&nobody[0].1, &["`logic[0].do[0]`", "the event has none"]);
}

#[test]
fn a_mistyped_name_is_a_flaw() {
    let flaws = |more: &str, action: &str| {
        schema().flaws(&rules_of(&format!(
            "classes = [{{name = 'Heavy Gunner'}}]\n{more}\n\
             logic = [{{when = 'dies', do = ['tag vip', 'add player.laps', \"{action}\"]}}]"
        )))
    };
    for action in ["set_class heavy_gunner", "score #vip other.laps"] {
        assert_eq!(flaws("traits = [{tag = 'VIP'}]", action), []);
    }
    for (more, action, is_fatal, says) in [
        ("", "set_class snipr", true, "the class \"snipr\""),
        ("", "message 'Hi {name}'", true, "write {player}."),
        ("", "kill #vipp", false, "Did you mean `vip`?"),
        ("", "if tagged vpi", false, "the tag \"vpi\""),
        ("traits = [{tag = 'itt'}]", "kill", false, "`traits[0].tag`"),
        (
            "",
            "score player player.lasp",
            false,
            "Did you mean `laps`?",
        ),
    ] {
        let found = flaws(more, action);
        assert_eq!(found.len(), 1, "{action}: {found:?}");
        assert_eq!(found[0].is_fatal, is_fatal, "{action}");
        assert_says(&found[0].to_string(), &[says]);
    }
}
