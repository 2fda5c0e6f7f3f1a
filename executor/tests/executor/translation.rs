//! `init --translation`, and what `check` says of its files.

use std::{fs, path::Path};

use crate::{program::Program, ship::small_data};

fn run(data: &Path, arguments: &str) -> Program {
    Program::with(arguments, |command| command.arg("--data").arg(data))
}

#[test]
fn a_translator_gets_all_the_english_and_later_only_what_is_new() {
    let data = small_data();
    let (data, folder) = (data.path(), data.path().join("languages/pt-BR"));
    run(data, "init --translation pt_br").exits_with(0);
    let english = fs::read_to_string(folder.join("pt-BR.ftl")).unwrap();
    let goal = "rule-score-goal = Score Goal\n";
    for line in [
        "message-server-full = the server is full\n",
        "weapon-rifle = Rifle\n",
        "game-type-team-slayer = Team Slayer\n",
        "map-ring = ",
        "hud-respawn-timer-text = Respawning in { $seconds }\n",
        "action-throw-grenade = Throw grenade\n",
        "losing-text = You Lose\n",
        "choice-tie-sudden-death = Sudden death\n",
        goal,
    ] {
        assert!(english.contains(line), "no {line}");
    }
    let said = run(data, "check").exits_with(0);
    assert!(!said.contains("_translation"), "{said}");

    let edited = english.replace(goal, "");
    fs::write(folder.join("pt-BR.ftl"), &edited).unwrap();
    let said = run(data, "check").exits_with(0);
    assert!(
        said.contains("lacks 1 of") && said.contains("rule-score-goal."),
        "{said}"
    );
    run(data, "init --translation pt-BR").exits_with(0);
    let read = |file| fs::read_to_string(folder.join(file)).unwrap();
    assert_eq!(read("pt-BR.ftl"), edited);
    assert_eq!(
        read("pt-BR_2.ftl").trim(),
        format!("## Rules\n\n{goal}").trim()
    );
}

#[test]
fn what_is_no_tag_is_wrong_usage() {
    for arguments in ["init --translation ../de", "--language German"] {
        let said = Program::run(arguments).exits_with(2);
        assert!(said.contains("such as de or pt-BR"), "{said}");
    }
}
