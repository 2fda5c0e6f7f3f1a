//! The words for refusals, endings, flaws and rules.

use std::{collections::BTreeSet, fmt::Display};

use fyrox_muster::{
    PlayerError, Team,
    auth::Refusal,
    event::Declined,
    language::Translations,
    map::Shortfall,
    net::{Ending, LobbyError},
    rules::{CustomGameError, Flaw, GameRules, RuleKind, Rules},
    transport::Disconnect,
};

use super::{project_with, pseudo, untranslated};
use crate::project::game;

fn rules_with(settings: &str) -> (Rules, GameRules) {
    let (game, mut rules, mut own) = (game(), Rules::default(), GameRules::default());
    for setting in settings.split_whitespace() {
        let schema = game.rule_schema();
        schema.set(&mut rules, &mut own, setting).unwrap();
    }
    (rules, own)
}

fn flaws_of(settings: &str) -> Vec<Flaw> {
    game().rule_schema().flaws(&rules_with(settings).0)
}

/// Whether no plain English word of its own is left, even inside another message's brackets.
fn assert_translated(pseudo: &Translations, error: &dyn Display) {
    let text = pseudo.explain(error);
    let is_plain = |word: &str| word.len() > 1 && word.chars().all(|it| it.is_ascii_lowercase());
    assert_eq!(untranslated(&text).replace("; ", ""), "", "{text}");
    assert!(!text.split(' ').any(is_plain), "{text}");
}

#[test]
fn every_reason_that_a_player_is_given_is_translated_and_unchanged_in_english() {
    let name = || String::from("X1");
    let refusals = [
        Refusal::VersionMismatch(name()),
        Refusal::ContentMismatch(name()),
        Refusal::ServerFull,
        Refusal::SpectatorsFull,
        Refusal::AuthorizationFailed,
        Refusal::TimedOut,
        Refusal::ControllerSpawnFailed,
        Refusal::Banned,
    ];
    let errors: [&dyn Display; _] = [
        &Ending::Left,
        &Ending::ServerEnded,
        &Ending::Kicked(String::new()),
        &Ending::Kicked(name()),
        &Ending::Replaced,
        &Ending::Unreachable(Disconnect::TimedOut.to_string()),
        &Ending::ConnectionLost(Disconnect::Overloaded.to_string()),
        &Ending::ConnectionLost(Disconnect::Failed(name()).to_string()),
        &Declined::TooFast,
        &Declined::NoSeat,
        &Declined::NotAllowed,
        &Declined::ClassClosed,
        &Declined::ClassFull,
        &LobbyError::NotInLobby,
        &LobbyError::NoLobby,
        &LobbyError::UnknownGameType(name()),
        &LobbyError::UnknownMap(name()),
        &LobbyError::RulesTooLarge,
        &LobbyError::ListFull,
        &LobbyError::StemTaken(name()),
        &LobbyError::Bot(PlayerError::Full),
        &LobbyError::Bot(PlayerError::TeamClosed(Team::RED)),
        &Shortfall::TeamWithoutStarts(Team::BLUE),
        &"it needs 2 starts, and the map has 1; the map has no Item tagged `F` for the Red side",
        &Shortfall::MissingTag(name()),
        &Shortfall::MissingPrefab(name()),
        &CustomGameError::NoName,
        &CustomGameError::Shipped(name()),
        &CustomGameError::Exists("/X1".into()),
        &CustomGameError::Namesake("/X1".into()),
        &CustomGameError::BadFileName("/X1".into()),
        &CustomGameError::TooMany("/X1".into()),
    ];
    let refused = refusals.map(Ending::Refused);
    let pseudo = pseudo();
    for error in errors.into_iter().chain(refused.iter().map(|it| it as _)) {
        assert_translated(&pseudo, error);
        assert_eq!(Translations::default().explain(error), error.to_string());
    }
}

#[test]
fn every_flaw_is_translated() {
    let flawed = [
        "score_goal=5 scoring.kill=0",
        "teams=2 score_goal=5 scoring.kill=0",
        "score_goal=0 time_limit_seconds=0 flow.overtime_seconds=5 flow.wins_on_time=Red",
        "score_goal=0 time_limit_seconds=9 tie=sudden_death scoring.kill=0 scoring.suicide=0",
        "teams=2 flow.rounds=2 scoring.kill=0 scoring.suicide=0 scoring.betrayal=0 team=[{on_death='Blue'}]",
        "teams=2 won_by=player flow.wins_on_time=Redd",
        "flow.lives=1 flow.rounds_to_win=2 flow.swap_sides=true flow.late_join=next_round",
        "flow.late_join=as_if_killed flow.last_standing=true team=[{}]",
        "teams=2 team=[{name='A',picked=1,on_death='A'},{name='A',picked=1,on_death='Z9'}]",
        "zones.move_seconds=5 zones.capture_seconds=9 items.bring_to=B",
        "items.tag=F",
        "logic=[{},{when='round_begins',do=['kill']}]",
        "traits=[{tag='Z9'}] logic=[{when='dies',if=['match.z9>1']}]",
        "variables=[{name='team.a'},{name='team.a'}]",
        "teams=2 team=[{alliance='A'}] classes=[{limit=1}] traits=[{class='Z9'}]",
        "teams=2 team=[{alliance='A'},{alliance='A'}] classes=[{name='A'},{name='A'}]",
        "score_goal=5 traits=[{carrier=true,from_score=9}]",
    ];
    let (pseudo, mut seen) = (pseudo(), BTreeSet::new());
    for flaw in flawed.into_iter().flat_map(flaws_of) {
        assert_translated(&pseudo, &flaw);
        seen.insert(flaw.message);
    }
    assert!(seen.len() >= 26, "{seen:#?}");
}

#[test]
fn a_flaw_calls_rules_and_choices_by_their_names() {
    let flaw = &flaws_of("flow.late_join=next_round")[0];
    assert_eq!(
        Translations::default().explain(flaw),
        "“Flow: Late Join” is \"Next round\", but there are no rounds, so a late joiner never \
         plays. Set “Flow: Rounds”."
    );
}

#[test]
fn a_game_translates_its_own_reasons_and_what_people_typed_stays() {
    let german = "message-list = du fehlst auf der Liste { $name }\nmessage-server-full = voll\n\
        message-refused = Abgelehnt: { $cause }\nmessage-kicked-with-words = Raus: { $words }";
    let english = "message-list = you are not on the list { $name }\nmessage-server-full = no room";
    let project = project_with(&[("de/a.ftl", german), ("en/a.ftl", english)]);
    let german = project.content.translations("de");
    let own = Refusal::Other("you are not on the list 007".into());
    let endings = [
        Ending::Refused(own),
        Ending::Refused(Refusal::ServerFull),
        Ending::Kicked("the server is full".into()),
        Ending::Failed("something new; and more".into()),
    ];
    assert_eq!(
        endings.map(|ending| german.explain(&ending)),
        [
            "Abgelehnt: du fehlst auf der Liste 007",
            "Abgelehnt: voll",
            "Raus: the server is full",
            "something new; and more"
        ]
    );
    let english = project.content.translations("en");
    assert_eq!(english.explain(&Refusal::ServerFull), "no room");
}

#[test]
fn every_rule_has_words_which_in_english_are_its_description() {
    let (rules, own) = rules_with("teams=2 team=[{},{}] traits=[{},{loadout=['a']}]");
    let project = project_with(&[]);
    let (english, pseudo) = (project.content.translations("en"), pseudo());
    for entry in game().rule_schema().describe(&rules, &own) {
        let key = &entry.key;
        assert_eq!(english.rule_label(key), entry.label);
        assert_eq!(english.rule_title(key), entry.title);
        assert_eq!(english.rule_help(key), entry.doc);
        let mut texts = vec![pseudo.rule_title(key), pseudo.rule_help(key)];
        texts.push(pseudo.rule_allowed(&entry));
        if entry.kind == RuleKind::Switch {
            texts.push(pseudo.rule_value(key, &entry.value));
        }
        for text in texts {
            assert!(!untranslated(&text).contains(char::is_alphabetic), "{text}");
        }
    }
}

#[test]
fn a_rules_words_come_from_keys_made_from_its_own() {
    let text = "rule-game-gravity = Schwerkraft\nrule-traits-speed = Tempo\n\
        rule-traits-speed-help = Wie schnell\nchoice-tie-sudden-death = Stechen\nteam-red = Rot";
    let german = project_with(&[("de/a.ftl", text)])
        .content
        .translations("de");
    assert_eq!(german.rule_title("game.gravity"), "Schwerkraft");
    assert_eq!(german.rule_title("traits[11].speed"), "Traits 12: Tempo");
    assert_eq!(german.rule_help("traits[0].speed"), "Wie schnell");
    assert_eq!(german.rule_value("tie", "sudden_death"), "Stechen");
    assert_eq!(german.rule_value("flow.wins_on_time", "Red"), "Rot");
    assert_eq!(german.rule_value("zones.tag", "true"), "true");
}
