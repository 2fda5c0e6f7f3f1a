//! Custom games as files, in a scratch folder.

use std::{fs, path::Path};

use fyrox_muster::{
    Content,
    rules::{ChosenRules, CustomGameError, CustomGames, Replace},
};
use tempfile::TempDir;

use crate::project::{Moon, Project};

/// A game that ships Slayer, and a user who has no custom game yet.
struct User {
    content: Content,
    home: TempDir,
    _project: Project,
}

impl User {
    fn new() -> Self {
        let (project, home) = (Project::new(), TempDir::new().unwrap());
        project.write("game_types/slayer.gametype", "name = 'Free for All'");
        let folder = home.path().join("config/games");
        Self {
            content: project.content.clone().with_custom_games(folder),
            home,
            _project: project,
        }
    }

    fn games(&self) -> CustomGames<'_> {
        self.content.custom_games().unwrap()
    }

    fn rules(&self, changes: &[&str]) -> ChosenRules {
        let (mut chosen, schema) = (ChosenRules::default(), self.content.game().rule_schema());
        for change in changes {
            schema
                .set(&mut chosen.rules, &mut chosen.game, change)
                .unwrap();
        }
        chosen
    }

    fn save(&self, name: &str, goal: u32, replace: Replace) -> Result<String, CustomGameError> {
        let rules = self.rules(&[&format!("score_goal={goal}")]);
        let file = self.games().save(name, "", &rules, replace)?;
        assert_eq!(file.parent(), Some(self.games().folder()), "{name}");
        Ok(file.file_name().unwrap().to_str().unwrap().into())
    }

    fn receive(&self, file: &str, text: &str) {
        fs::create_dir_all(self.games().folder()).unwrap();
        fs::write(self.games().folder().join(file), text).unwrap();
    }

    fn goal_of(&self, wanted: &str) -> u32 {
        let listing = self.content.find_game_type(wanted).unwrap();
        listing.game_type.rules.score_goal
    }
}

fn count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_saved_game_comes_back_whole_by_its_stem_or_its_name() {
    let user = User::new();
    let rules = user.rules(&[
        "teams=2",
        "team[0].name=Loups",
        "traits[0].speed=1.5",
        "game.gravity=1.6",
    ]);
    let games = user.games();
    games
        .save("Moon  Hop!", "Up\nwe go", &rules, Replace::Never)
        .unwrap();
    for wanted in ["moon_hop", "MOON_HOP.gametype", "moon hop!"] {
        let found = user.content.find_game_type(wanted).unwrap().game_type;
        assert_eq!(
            (&*found.name, &*found.description),
            ("Moon Hop!", "Up we go")
        );
        assert_eq!(
            (&found.rules, found.game.get::<Moon>().gravity),
            (&rules.rules, 1.6)
        );
    }
    assert_eq!(count(games.folder()), 1, "no draft is left behind");
    let unknown = user.content.find_game_type("moon").unwrap_err().to_string();
    assert!(unknown.contains("slayer, moon_hop"), "{unknown}");
}

#[test]
fn a_copy_of_a_shipped_type_is_still_that_type_to_a_maps_filters() {
    let user = User::new();
    let mut rules = user.rules(&["score_goal=7"]);
    rules.game_type = Some("slayer".into());
    user.games()
        .save("Quick", "", &rules, Replace::Never)
        .unwrap();
    let found = user.content.find_game_type("quick").unwrap();
    let copy = ChosenRules::of_game_type(found.stem, &found.game_type);
    assert!(fyrox_muster::map::LayerFilter::new("slayer", "").admits(&copy));
}

#[test]
fn no_name_chooses_where_its_file_goes() {
    let user = User::new();
    let long = "界".repeat(300);
    for (name, stem) in [
        ("../../escape", "escape"),
        ("/etc/passwd", "etc_passwd"),
        ("C:\\Windows\\x", "c_windows_x"),
        ("..", "custom_game"),
        (".hidden", "hidden"),
        ("CON", "con_game"),
        ("nul.", "nul_game"),
        ("Com¹", "com¹_game"),
        ("a:stream*?\0", "a_stream"),
        ("Été\u{202e}", "été"),
        (&long, &long[..96]),
    ] {
        assert_eq!(
            user.save(name, 1, Replace::Never).unwrap(),
            format!("{stem}.gametype")
        );
    }
    assert_eq!(
        [
            count(user.home.path()),
            count(&user.home.path().join("config"))
        ],
        [1, 1]
    );
    assert_eq!(user.games().list().0.len(), 11);
    assert!(matches!(
        user.save(" \t", 1, Replace::Never),
        Err(CustomGameError::NoName)
    ));
    for name in ["SLAYER", "../slayer", "free for all"] {
        let outcome = user.save(name, 1, Replace::IfThere);
        assert!(
            matches!(outcome, Err(CustomGameError::Shipped(_))),
            "{name}"
        );
    }
}

#[test]
fn a_game_is_replaced_only_when_that_is_asked_for_whatever_the_letter_case() {
    let user = User::new();
    user.receive(
        "Duel.GAMETYPE",
        "# Mine.\nname = 'Pistols'\nrules.score_goal = 5",
    );
    user.receive("half.gametype", "name = ");
    for name in ["duel", "PISTOLS", "Half"] {
        let outcome = user.save(name, 9, Replace::Never);
        assert!(matches!(outcome, Err(CustomGameError::Exists(_))), "{name}");
    }
    assert_eq!(user.goal_of("duel"), 5);
    assert_eq!(
        user.save("Pistols", 9, Replace::IfThere).unwrap(),
        "Duel.GAMETYPE"
    );
    user.save("Half", 2, Replace::IfThere).unwrap();
    assert_eq!([user.goal_of("duel"), user.goal_of("half")], [9, 2]);
    let text = fs::read_to_string(user.games().folder().join("Duel.GAMETYPE")).unwrap();
    assert!(text.starts_with("# Mine."), "{text}");
}

#[cfg(unix)]
#[test]
fn saving_does_not_follow_a_link_out_of_the_folder() {
    let user = User::new();
    let outside = user.home.path().join("outside.gametype");
    fs::write(&outside, "name = 'Link'").unwrap();
    user.receive("readme.txt", "");
    std::os::unix::fs::symlink(&outside, user.games().folder().join("link.gametype")).unwrap();
    user.save("Link", 7, Replace::IfThere).unwrap();
    assert_eq!(fs::read_to_string(outside).unwrap(), "name = 'Link'");
    assert_eq!(user.goal_of("link"), 7);
}

#[test]
fn a_strangers_bad_files_are_named_and_hide_nothing() {
    let user = User::new();
    user.receive("a.gametype", "name = 'A'\n[rules]\nscore_goal = -5");
    user.receive("big.gametype", &"#".repeat(300_000));
    user.receive("Slayer.gametype", "name = 'Mine'\nrules.score_goal = 1");
    user.receive(
        "z.gametype",
        &format!("name = \"[b]Z\\n\\u202e{}\"", "z".repeat(9000)),
    );
    let (listings, errors) = user.games().list();
    let errors: Vec<_> = errors.iter().map(ToString::to_string).collect();
    let expected = [
        "Slayer.gametype: another game type's",
        "a.gametype:3:",
        "too large",
    ];
    assert_eq!(errors.len(), expected.len());
    assert!(
        errors
            .iter()
            .zip(expected)
            .all(|(error, part)| error.contains(part)),
        "{errors:?}"
    );
    let [listing] = &listings[..] else {
        panic!("{listings:?}")
    };
    let title = ChosenRules::of_game_type("z", &listing.game_type).title;
    assert_eq!(title, format!("[b]Z {}", "z".repeat(43)));
    assert_eq!(user.goal_of("Slayer"), 25);
    let broken = user.content.find_game_type("a").unwrap_err().to_string();
    assert!(broken.contains("a.gametype:3:"), "{broken}");
}

#[test]
fn a_folder_with_too_many_files_lists_the_first_and_says_so() {
    let user = User::new();
    for number in 0..=CustomGames::MOST {
        user.receive(&format!("{number}.gametype"), "name = 'x'");
    }
    let (listings, errors) = user.games().list();
    assert_eq!(listings.len(), CustomGames::MOST);
    assert!(matches!(errors[..], [CustomGameError::TooMany(_)]));
}

#[test]
fn a_saved_game_has_only_what_differs_from_the_defaults_and_keeps_its_description() {
    let user = User::new();
    let save = |description, changes: &[&str]| {
        let rules = user.rules(changes);
        let file = user
            .games()
            .save("Hop", description, &rules, Replace::IfThere);
        let found = user.content.find_game_type("hop").unwrap().game_type;
        assert_eq!(found.rules, rules.rules);
        let text = fs::read_to_string(file.unwrap()).unwrap();
        Vec::from_iter(text.lines().filter(|line| !line.is_empty())).join("; ")
    };
    let head = r#"format = 1; name = "Hop"; description = "Up""#;
    let changes = [
        "flow.rounds=3",
        "scoring.kill=2",
        "traits[0].speed=1",
        "traits[1].jump=2.5",
    ];
    let text = save("Up", &changes);
    assert!(
        text.starts_with(head) && text.matches('=').count() == 6,
        "{text}"
    );
    assert_eq!(
        save("", &["score_goal=7"]),
        format!("{head}; [rules]; score_goal = 7")
    );
}

#[test]
fn only_a_listed_custom_game_can_be_deleted() {
    let user = User::new();
    user.save("Hop", 1, Replace::Never).unwrap();
    for stem in ["slayer", "../hop", "hop.gametype", ""] {
        let refusal = user.games().delete(stem);
        assert!(
            matches!(refusal, Err(CustomGameError::Unknown(_))),
            "{stem}"
        );
    }
    user.games().delete("hop").unwrap();
    assert_eq!(count(user.games().folder()), 0);
    assert!(user.content.find_game_type("slayer").is_ok());
}
