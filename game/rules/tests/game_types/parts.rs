//! Nested tables and lists of rules: in files, by option, on the wire and in a form.

use fyrox_core::reflect::prelude::*;
use muster_rules::{
    game_type::GameType,
    parts::{Circumstances, Points, TraitRule, game_traits_of, trait_rows, traits_of},
    rules::{GameRules, RuleKind, RuleSchema, RuleTable, Rules},
};

use crate::samples::{self, Moon, assert_says};

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
struct Powers {
    /// Seconds of flight.
    #[reflect(min_value = 0.0, max_value = 9.0)]
    fuel: f32,
    cloak: bool,
}

impl RuleTable for Powers {}

const FILE: &str = "name = 'x'\n[rules]\nteams = 2\n\n[rules.scoring]\nkill = 2 # double\n\n# fast\n[[rules.traits]]\n\
                    speed = 2\ngame.fuel = 3\n\n# armed\n[[rules.traits]]\ncarrier = true\nloadout = ['Sword']\ngame.cloak = true\n";

fn schema() -> RuleSchema {
    samples::schema()
        .with_game_traits::<Powers>()
        .with_loadout_words(["sword", "bow"])
}

fn read(file: &str) -> Result<GameType, String> {
    GameType::from_bytes(file.as_bytes(), "x", &schema()).map_err(|error| error.to_string())
}

fn set(game_type: &mut GameType, assignment: &str) -> Result<(), String> {
    let outcome = schema().set(&mut game_type.rules, &mut game_type.game, assignment);
    outcome.map_err(|error| error.to_string())
}

fn saved(file: &str, assignments: &[&str]) -> String {
    let mut game_type = read(file).unwrap();
    assignments
        .iter()
        .for_each(|it| set(&mut game_type, it).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.gametype");
    std::fs::write(&path, file).unwrap();
    game_type.save(&path, &schema()).unwrap();
    let text = std::fs::read_to_string(path).unwrap();
    assert_eq!(read(&text), Ok(game_type), "{text}");
    text
}

#[test]
fn rows_of_traits_add_up_with_the_games_own() {
    let rules = read(FILE).unwrap().rules;
    let mut carrier = Circumstances::default();
    let plain = trait_rows(&rules, carrier);
    carrier.is_carrier = true;
    let rows = trait_rows(&rules, carrier);
    assert!(traits_of(&rules, rows).loadout().eq(["sword"]));
    assert_eq!(
        game_traits_of::<Powers>(&rules, rows),
        Powers {
            fuel: 3.0,
            cloak: true
        }
    );
    assert_eq!(
        game_traits_of::<Powers>(&rules, plain),
        Powers {
            fuel: 3.0,
            cloak: false
        }
    );
    assert_eq!(rules.scoring.kill, Points::both(2));
}

#[test]
fn mistakes_inside_the_parts_are_explained() {
    for (line, says) in [
        (
            "traits = [{ loadout = ['swrod'] }]",
            "Did you mean `sword`?",
        ),
        (
            "traits = [{ game.fuel = 10 }]",
            "`rules.traits[0].game.fuel` must be a number from 0 to 9",
        ),
        ("team = [{ color = 'red' }]", "\"#ff8800\""),
        ("team = [{ name = \"a\\u202eb\" }]", "plain text"),
        ("team = 2", "Did you mean `teams`?"),
        ("lives = 1", "under [rules.flow]"),
        ("scoring.kill = 0.5", "{ player = 2, team = 0 }"),
        (&format!("traits = [{}]", "{},".repeat(33)), "at most 32"),
    ] {
        assert_says(
            &read(&format!("name = 'x'\n[rules]\n{line}")).unwrap_err(),
            &["x:3:", says],
        );
    }
}

#[test]
fn an_option_reaches_into_rows_and_adds_one_at_the_end() {
    let mut read = read(FILE).unwrap();
    for assignment in [
        "traits[0].speed=3",
        "Rules.Traits.1.loadout.1=bow",
        "traits[2].loadout[0]=bow",
        "traits[0].game.cloak=true",
        "team[0].name=007",
        "team[0].color=#00ff00",
        "scoring.kill.team=0",
        "game.waves[0].size=4",
    ] {
        set(&mut read, assignment).unwrap();
    }
    let traits = &read.rules.traits;
    assert_eq!(
        (
            traits[0].speed,
            &traits[1].loadout[1],
            &traits[2].loadout[0]
        ),
        (3.0, &"bow".into(), &"bow".into())
    );
    assert_eq!(
        traits[0].game.values().get::<Powers>(),
        Powers {
            fuel: 3.0,
            cloak: true
        }
    );
    assert_eq!(
        (read.rules.team[0].name.as_str(), read.rules.scoring.kill),
        ("007", Points { player: 2, team: 0 })
    );
    assert_eq!(read.game.get::<Moon>().waves[0].size, 4);

    let before = read.clone();
    for (assignment, says) in [
        ("traits[9].speed=1", "which has 3 rows"),
        ("traits[0].sped=1", "Did you mean `speed`?"),
        ("trats[0].speed=1", "Did you mean `traits`?"),
        ("teams[0]=1", "does not name a list"),
        ("traits[0].speed=99", "from 0 to 10"),
    ] {
        assert_says(&set(&mut read, assignment).unwrap_err(), &[says]);
    }
    assert_eq!(read, before);
}

#[test]
fn saving_keeps_the_comments_of_tables_and_rows() {
    assert_eq!(
        saved(FILE, &["traits[0].speed=4", "scoring.kill=5"]),
        FILE.replace("speed = 2", "speed = 4")
            .replace("kill = 2", "kill = 5")
    );
    let text = saved(
        FILE,
        &[
            "traits[0].game.fuel=0",
            "scoring.kill.team=0",
            "team[0].name=Ants",
            "traits[2].jump=2",
        ],
    );
    assert_says(
        &text,
        &[
            "# fast",
            "# armed",
            "# double",
            "[[rules.team]]\nname = \"Ants\"",
        ],
    );
    for file in [
        "name = 'x'",
        "name = 'x'\nrules = { traits = [] }",
        "name = 'x'\nrules.traits = []",
        "name = 'x'\n[rules.scoring.kill]\nteam = 4",
    ] {
        saved(
            file,
            &[
                "traits[0].game.fuel=1",
                "scoring.kill=3",
                "scoring.death.team=1",
            ],
        );
    }
}

#[test]
fn rules_survive_the_wire_unless_they_pass_a_limit() {
    let sent =
        |rules: &Rules| postcard::from_bytes::<Rules>(&postcard::to_stdvec(rules).unwrap()).ok();
    let rules = read(FILE).unwrap().rules;
    assert_eq!(sent(&rules).as_ref(), Some(&rules));
    let edits: [fn(&mut Rules); 4] = [
        |rules| rules.traits = vec![TraitRule::default(); 33],
        |rules| rules.traits[0].loadout = vec!["bow".into(); 17],
        |rules| rules.zones.tag = "a".repeat(25),
        |rules| rules.flow.wins_on_time = "\u{1b}[2J".into(),
    ];
    for edit in edits {
        let mut rules = rules.clone();
        edit(&mut rules);
        assert!(
            sent(&rules).is_none() && schema().validate(&rules, &GameRules::default()).is_err()
        );
    }
}

#[test]
fn every_described_value_can_be_set_back_as_it_reads() {
    let original = read(FILE).unwrap();
    let entries = schema().describe(&original.rules, &original.game);
    let mut copy = original.clone();
    for entry in entries
        .iter()
        .filter(|it| !matches!(it.kind, RuleKind::Table | RuleKind::List { .. }))
    {
        set(&mut copy, &format!("{}={}", entry.key, entry.value)).unwrap();
        assert!(
            !entry.doc.is_empty() || entry.key.contains("game."),
            "{}",
            entry.key
        );
    }
    assert_eq!(copy, original);
    let fuel = entries
        .iter()
        .find(|it| it.key == "traits[0].game.fuel")
        .unwrap();
    assert_eq!(
        [&fuel.title, &fuel.doc, &fuel.value, &fuel.default],
        ["Traits 1: Game: Fuel", "Seconds of flight.", "3", "0"]
    );
    assert!(matches!(
        fuel.kind,
        RuleKind::Number {
            min: 0.0,
            max: 9.0,
            whole: false,
            ..
        }
    ));
    let team = entries
        .iter()
        .find(|it| it.key == "traits[1].team")
        .unwrap();
    assert_eq!(
        team.kind,
        RuleKind::Choice(vec!["".into(), "Red".into(), "Blue".into()])
    );
}

#[test]
fn rows_are_added_and_removed_and_the_differences_listed() {
    let (schema, base) = (schema(), read(FILE).unwrap());
    let GameType {
        mut rules,
        mut game,
        ..
    } = base.clone();
    schema
        .add_row(&mut rules, &mut game, "traits[0].loadout")
        .unwrap();
    schema
        .add_row(&mut rules, &mut game, "game.craters")
        .unwrap();
    schema
        .remove_row(&mut rules, &mut game, "traits", 1)
        .unwrap();
    assert!(schema.add_row(&mut rules, &mut game, "teams").is_err());
    assert!(
        schema
            .remove_row(&mut rules, &mut game, "traits", 1)
            .is_err()
    );
    assert_eq!(
        schema.get(&rules, &game, "traits[0].loadout[0]").unwrap(),
        "sword"
    );
    let differences = schema.differences((&base.rules, &base.game), (&rules, &game));
    let keys: Vec<_> = differences.iter().map(|it| it.key.as_str()).collect();
    assert_eq!(
        keys,
        [
            "traits[0].loadout[0]",
            "game.craters[1]",
            "traits[1].carrier",
            "traits[1].loadout[0]",
            "traits[1].game.cloak"
        ]
    );
    assert_eq!(
        (differences[2].from.as_deref(), differences[2].to.as_deref()),
        (Some("true"), None)
    );
}
