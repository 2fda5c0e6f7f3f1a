//! The Game Types panel, and a game type in the Inspector.

use std::{fs, path::Path};

use fyrox::{
    core::reflect::prelude::*,
    gui::inspector::{
        CollectionAction, FieldAction, InspectorMessage, ObjectValue, PropertyChanged,
    },
};
use fyrox_muster::rules::{GameType, RuleTable, RuleTypes};
use fyroxed_base::{Editor, Message, plugins::inspector::InspectorPlugin};

use crate::{designer::*, project};

const PANEL: &str = "Game Types";
const DUEL: &str = "data/game_types/duel.gametype";
const TEXT: &str =
    "# For two.\nname = \"Duel\"\nsort_order = -1\n\n[rules]\nscore_goal = 5 # Short.\n";

fn text() -> String {
    fs::read_to_string(DUEL).unwrap()
}

fn load(file: &str) -> GameType {
    GameType::load(file, project::game().rule_schema()).unwrap()
}

fn goal_is(goal: u32) -> impl Fn(&mut Editor) -> bool {
    move |editor| {
        text() == TEXT.replace("= 5", &format!("= {goal}"))
            && number_in_inspector::<u32>(editor, "Score Goal") == Some(goal)
    }
}

fn select_duel() -> Steps {
    fs::write(DUEL, TEXT).unwrap();
    Steps::default()
        .until("it is listed", |editor| shows(editor, PANEL, "Duel"))
        .then(|editor| click(editor, PANEL, "Duel"))
        .until("it is in the Inspector", goal_is(5))
}

#[test]
fn the_list_follows_the_folder_in_the_lobbys_order_with_broken_files_last() {
    project::alone(|| {
        let order = |editor: &Editor, names: &[&str]| {
            let texts = texts(editor, PANEL);
            let places = names
                .iter()
                .map(|name| texts.iter().position(|text| text == name));
            places
                .collect::<Option<Vec<_>>>()
                .is_some_and(|places| places.is_sorted())
        };
        let steps = select_duel()
            .then(move |editor| assert!(order(editor, &["Duel", "Slayer", "Team Slayer"])))
            .then(|_| fs::write(DUEL, TEXT.replace("= 5", "= -5")).unwrap())
            .until("it is listed as broken", move |editor| {
                order(editor, &["Team Slayer", "duel (broken)"])
            })
            .until("both say why", |editor| {
                let fault = "Line 6: `rules.score_goal` must be";
                shows(editor, PANEL, fault) && shows(editor, "Inspector", fault)
            })
            .then(|editor| assert!(!inspector_shows(editor, "Score Goal")))
            .then(|_| fs::write(DUEL, TEXT.replace("= 5", "= 123")).unwrap())
            .until("the mended file is shown", goal_is(123))
            .then(|_| fs::remove_file(DUEL).unwrap())
            .until("it has gone", |editor| !shows(editor, PANEL, "duel"))
            .until("the Inspector says so", |editor| {
                shows(editor, "Inspector", "renamed or removed")
            });
        project::edit(steps);
    });
}

#[test]
fn edits_undo_redo_and_paste_leave_the_file_as_shown_with_its_comments() {
    project::alone(|| {
        let steps = select_duel()
            .then(|editor| set_in_inspector(editor, "rules", "score_goal", 7_u32))
            .until("the edit is saved", goal_is(7))
            .send(|| Message::UndoCurrentSceneCommand)
            .until("the undoing is saved", goal_is(5))
            // Setting what is there already is no edit, and so does not cost the redo.
            .then(|editor| set_in_inspector(editor, "rules", "score_goal", 5_u32))
            .wait(2)
            .send(|| Message::RedoCurrentSceneCommand)
            .until("the redoing is saved", goal_is(7))
            .then(|editor| paste_in_inspector(editor, "rules.score_goal", 9_u32))
            .until("the paste is saved", goal_is(9))
            .then(|_| fs::write(DUEL, text() + "teams = 4\n").unwrap())
            .send(|| Message::UndoCurrentSceneCommand)
            .until("undoing keeps what a text editor added", |editor| {
                text() == TEXT.replace("= 5", "= 7") + "teams = 4\n"
                    && number_in_inspector::<u8>(editor, "Teams") == Some(4)
            });
        project::edit(steps);
    });
}

#[test]
fn a_bad_value_is_refused_with_its_reason_also_from_the_asset_browser() {
    project::alone(|| {
        fs::write(DUEL, TEXT).unwrap();
        let steps = Steps::default()
            .open("data/maps/ring.rgs")
            .send(|| Message::ShowInAssetBrowser(DUEL.into()))
            .until("the Inspector names it", |editor| {
                shows(editor, "Inspector", "duel.gametype")
            })
            .then(|editor| set_in_inspector(editor, "rules", "score_goal", 7_u32))
            .until("a good value is saved", goal_is(7))
            .then(|editor| set_in_inspector(editor, "rules", "score_goal", 2_000_000_u32))
            .until("the reason is shown", |editor| {
                shows(editor, "Inspector", "`rules.score_goal` must be")
            })
            .then(|editor| paste_in_inspector(editor, "name", " ".to_owned()))
            .until("a paste is refused too", |editor| {
                shows(editor, "Inspector", "`name` must be")
            })
            .then(|editor| assert!(goal_is(7)(editor)))
            .send(|| Message::UndoCurrentSceneCommand)
            .until("one undo takes back the good value", goal_is(5))
            .then(|editor| {
                assert!(!shows(editor, "Inspector", "must be"));
                assert!(!editor.scenes.current_scene_entry_ref().has_unsaved_changes);
            });
        project::edit(steps);
    });
}

#[test]
fn the_arrows_step_between_no_teams_and_one() {
    project::alone(|| {
        let teams_are = |teams: u8| {
            move |editor: &mut Editor| {
                load(DUEL).rules.teams == teams
                    && number_in_inspector(editor, "Teams") == Some(teams)
            }
        };
        let steps = select_duel()
            .then(|editor| step_in_inspector(editor, "Teams", true))
            .until("there is one", teams_are(1))
            .then(|editor| step_in_inspector(editor, "Teams", false))
            .until("there are none", teams_are(0));
        project::edit(steps);
    });
}

#[test]
fn new_and_duplicated_types_get_files_of_their_own_and_can_be_undone() {
    project::alone(|| {
        const COPY: &str = "data/game_types/duel_copy.gametype";
        const SECOND: &str = "data/game_types/new_game_type_2.gametype";
        let has_meta = |file: &str| Path::new(&format!("{file}.meta")).exists();
        let steps = select_duel()
            .then(|editor| click(editor, PANEL, "Duplicate"))
            .until("the copy is selected", |editor| {
                shows(editor, "Inspector", "duel_copy")
            })
            .then(move |_| {
                assert_eq!(
                    fs::read_to_string(COPY).unwrap(),
                    TEXT.replace("Duel", "Duel Copy")
                );
                assert!(has_meta(COPY));
            })
            .send(|| Message::UndoCurrentSceneCommand)
            .until("the copy has gone", move |_| {
                !Path::new(COPY).exists() && !has_meta(COPY)
            })
            .then(|editor| click(editor, PANEL, "New"))
            .until("one is listed", |editor| {
                shows(editor, PANEL, "New Game Type")
            })
            .then(|editor| click(editor, PANEL, "New"))
            .until("another is listed", |editor| {
                shows(editor, PANEL, "New Game Type 2")
            })
            .then(|_| fs::write(SECOND, "name = \"Mine\"").unwrap())
            .send(|| Message::UndoCurrentSceneCommand)
            .until("the first is selected again", |editor| {
                shows(editor, "Inspector", "new_game_type.gametype")
            });
        project::edit(steps);
        assert_eq!(text(), TEXT);
        assert_eq!(
            load(SECOND).name,
            "Mine",
            "undo removed work from a text editor"
        );
    });
}

#[derive(Clone, Debug, Default, Reflect)]
struct Siege {
    #[reflect(max_value = 9.0)]
    ladders: u32,
    waves: Vec<u32>,
}

impl RuleTable for Siege {
    fn declare(types: &mut RuleTypes) {
        types.list::<u32>();
    }
}

fn add_wave(editor: &mut Editor) {
    let value = Box::new(6_u32);
    let waves = PropertyChanged {
        name: "waves".into(),
        action: FieldAction::CollectionAction(Box::new(CollectionAction::Add(ObjectValue {
            value,
        }))),
    };
    let change = InspectorMessage::PropertyChanged(PropertyChanged {
        name: "game".into(),
        action: FieldAction::InspectableAction(Box::new(waves)),
    });
    let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
    editor
        .engine
        .user_interfaces
        .first()
        .post(inspector, change);
}

#[test]
fn a_games_own_rules_and_their_lists_are_edited_and_undone_alike() {
    project::alone(|| {
        let steps = select_duel()
            .then(|editor| type_number(editor, "Inspector", "Ladders", 3_u32))
            .until("the number is saved", |_| text().contains("ladders = 3"))
            .then(|editor| paste_in_inspector(editor, "game.ladders", 10_u32))
            .until("too many are refused", |editor| {
                shows(editor, "Inspector", "`game.ladders` must be")
            })
            .then(add_wave)
            .until("the list is saved", |_| text().contains("waves = [6]"))
            .send(|| Message::UndoCurrentSceneCommand)
            .until("it is empty again", |_| {
                !text().contains('6') && text().contains("ladders = 3")
            });
        project::edit_game(project::game().rules::<Siege>(), steps);
    });
}

/// What the Inspector's button for one more row of traits sends.
fn add_traits(editor: &mut Editor) {
    let value = Box::new(fyrox_muster::rules::TraitRule::default());
    change_traits(editor, CollectionAction::Add(ObjectValue { value }));
}

fn change_traits(editor: &mut Editor, action: CollectionAction) {
    let traits = PropertyChanged {
        name: "traits".into(),
        action: FieldAction::CollectionAction(Box::new(action)),
    };
    let change = InspectorMessage::PropertyChanged(PropertyChanged {
        name: "rules".into(),
        action: FieldAction::InspectableAction(Box::new(traits)),
    });
    let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
    editor
        .engine
        .user_interfaces
        .first()
        .post(inspector, change);
}

#[derive(Clone, Debug, Default, Reflect)]
struct Powers {
    fuel: u32,
}

impl RuleTable for Powers {}

#[test]
fn nested_rules_and_rows_of_traits_are_edited_with_the_games_own_traits() {
    project::alone(|| {
        let steps = select_duel()
            .then(|editor| type_number(editor, "Inspector", "Rounds To Win", 3_u16))
            .until("a nested rule is saved", |_| {
                text().contains("[rules.flow]\nrounds_to_win = 3")
            })
            .then(add_traits)
            .until("the row is saved and shown", |editor| {
                text().contains("[[rules.traits]]") && inspector_shows(editor, "Fuel")
            })
            .then(|editor| type_number(editor, "Inspector", "Fuel", 7_u32))
            .until("the game's trait is saved", |_| text().contains("fuel = 7"))
            .send(|| Message::UndoCurrentSceneCommand)
            .until("it is undone", |_| !text().contains("fuel = 7"))
            .send(|| Message::UndoCurrentSceneCommand)
            .until("the row has gone, and the comments have not", |_| {
                !text().contains("[[rules.traits]]") && text().contains("# Short.")
            });
        project::edit_game(project::game().traits::<Powers>(), steps);
    });
}

#[test]
fn rules_that_cannot_work_are_explained_as_they_are_edited() {
    project::alone(|| {
        let is_explained =
            |editor: &mut Editor| shows(editor, "Inspector", "Cannot work: Score Goal is 5");
        let steps = select_duel()
            .then(|editor| paste_in_inspector(editor, "rules.scoring.kill.player", 0_i32))
            .until("the Inspector says why", is_explained)
            .until("the list marks it", |editor| {
                shows(editor, PANEL, "duel: its rules cannot work")
            })
            .send(|| Message::UndoCurrentSceneCommand)
            .until("it works again", move |editor| !is_explained(editor));
        project::edit(steps);
    });
}

#[test]
fn undoing_the_removal_of_a_row_brings_its_comments_back() {
    project::alone(|| {
        const ROWS: &str = "\n# Fast.\n[[rules.traits]]\nspeed = 2 # Very.\n\n# Slow.\n[[rules.traits]]\ncarrier = true\n";
        let steps = select_duel()
            .then(|_| fs::write(DUEL, [TEXT, ROWS].concat()).unwrap())
            .until("the rows are shown", |editor| {
                inspector_shows(editor, "Loadout")
            })
            .then(|editor| change_traits(editor, CollectionAction::Remove(0)))
            .until("only that row has gone", |_| {
                !text().contains("# Very.") && text().contains("# Slow.")
            })
            .wait(2)
            .send(|| Message::UndoCurrentSceneCommand)
            .until("the file is as it was", |_| text() == [TEXT, ROWS].concat());
        project::edit(steps);
    });
}
