//! Wiring a map, and a game type's logic, in the Inspector.

use std::fs;

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        UiNode, button::ButtonMessage, menu::MenuItemMessage, text::TextMessage, text_box::TextBox,
    },
    scene::node::Node,
};
use fyrox_muster::{
    Content,
    logic::Word,
    scripts::{Button, Door, Wire},
};
use fyroxed_base::{
    Editor, Message,
    scene::{Selection, commands::ChangeSelectionCommand},
    world::selection::GraphSelection,
};

use crate::{designer::*, map_check::*, menu, project};

const MAP: &str = "data/maps/courtyard.rgs";

fn node(editor: &Editor, name: &str) -> Option<Handle<Node>> {
    Some(open_scene(editor).graph.find_by_name_from_root(name)?.0)
}

fn wires(editor: &Editor) -> Vec<Wire> {
    let buttons = open_scene(editor)
        .graph
        .linear_iter()
        .filter_map(|it| it.try_get_script::<Button>());
    buttons.flat_map(|it| it.wires.iter().cloned()).collect()
}

impl Steps {
    fn add(self, name: &'static str) -> Self {
        self.then(move |editor| menu::click(editor, &format!("Add {name}")))
            .until(name, move |it| node(it, &format!("{name} 1")).is_some())
    }

    /// Opens the list of the first clause of that kind, and clicks a line of it.
    fn choose_word(self, kind: &'static str, usage: &'static str) -> Self {
        self.until("the clause is in the Inspector", move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let button = ui.find_by_name_from_root(&format!("Choose {kind}"));
            button
                .map(|(it, _)| ui.post(it, ButtonMessage::Click))
                .is_some()
        })
        .wait(2)
        .then(move |editor| click(editor, "Words", usage))
    }

    /// Commits `new` in the text box that reads `old`.
    fn retype(self, old: &'static str, new: &'static str) -> Self {
        self.until(old, move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let is_it = &mut |it: &UiNode| it.cast::<TextBox>().is_some_and(|it| it.text() == old);
            let found = ui.find_from_root(is_it);
            found
                .map(|(it, _)| ui.post(it, TextMessage::Text(new.into())))
                .is_some()
        })
    }
}

#[test]
fn a_button_is_wired_to_the_selected_door_changed_from_a_list_and_pasted_with_it() {
    project::alone(|| {
        let does = |action: &'static str| move |it: &mut Editor| wires(it)[0].action == action;
        let mut steps = with_panel(MAP)
            .until_shown(CLEAN)
            .add("Door")
            .add("Button")
            .then(|editor| {
                assert_eq!(
                    wires(editor),
                    [Wire::new("uses", "open", first_with::<Door>(editor))]
                )
            })
            .until("its wire is labelled", |it| {
                labels(it).iter().any(|it| it.0 == "uses: open")
            })
            .until("it is checked", |it| {
                shows(it, "Inspector", "Cooldown") && shows(it, PANEL, "Supports")
            })
            .wait(30)
            .choose_word("action", "toggle [DOORS]")
            .until("the wire toggles", does("toggle"))
            .then(|editor| assert_eq!(texts(editor, "Words")[0], "For Door 1"))
            .retype("toggle", "togle")
            .until("it is refused in place", |it| {
                shows(it, "Inspector", "Not saved.")
            })
            .then(move |editor| assert!(does("toggle")(editor)))
            .retype("toggle", "count")
            .until("the check speaks in place", |it| {
                shows(it, "Inspector", "`count` is not for `Door 1`")
            })
            .send(|| Message::UndoCurrentSceneCommand)
            .until("it toggles again", does("toggle"))
            .then(|editor| {
                let both = ["Button 1", "Door 1"].map(|name| node(editor, name).unwrap());
                let selection = Selection::new(GraphSelection::from_list(both.into()));
                editor
                    .message_sender
                    .do_command(ChangeSelectionCommand::new(selection));
            });
        for is_copy in [true, false] {
            steps = steps.wait(2).then(move |editor| {
                let menu = &editor.menu.edit_menu;
                let item = if is_copy { menu.copy } else { menu.paste };
                editor
                    .engine
                    .user_interfaces
                    .first()
                    .post(item, MenuItemMessage::Click);
            });
        }
        steps = steps
            .until("it is pasted", |it| wires(it).len() == 2)
            .then(|editor| {
                let [one, other] = [0, 1].map(|at| wires(editor)[at].target);
                let graph = &open_scene(editor).graph;
                assert!(
                    one != other
                        && [one, other]
                            .iter()
                            .all(|&it| graph[it].has_script::<Door>())
                );
            });
        for name in ["Mover", "Counter", "Timer", "Trigger", "Ladder", "Water"] {
            steps = steps.add(name).wait(2);
            steps = steps.then(|it| assert!(!inspector_shows(it, "Property Editor Is Missing")));
        }
        project::edit(
            steps
                .then(|editor| {
                    let (id, path) = (editor.scenes.current_scene_entry_ref().id, MAP.into());
                    editor.message_sender.send(Message::SaveScene { id, path });
                })
                .wait(3),
        );

        let content = Content::open(&project::game(), "data").unwrap();
        let report = content.check(&[MAP.into()], None);
        let is_of_a_wire = report.findings.iter().any(|it| it.field.is_some());
        assert!(!report.has_errors() && !is_of_a_wire, "{report}");
    });
}

#[test]
fn a_rule_takes_a_games_own_word_from_the_list_and_shows_its_flaw_in_place() {
    project::alone(|| {
        const FILE: &str = "data/game_types/duel.gametype";
        fs::write(
            FILE,
            "name = 'Duel'\n[[rules.logic]]\nwhen = 'dies'\ndo = ['signal over']\n",
        )
        .unwrap();
        let has = |words: &'static str| {
            move |_: &mut Editor| fs::read_to_string(FILE).unwrap().contains(words)
        };
        let steps = Steps::default()
            .until("it is listed", |editor| shows(editor, "Game Types", "Duel"))
            .then(|editor| click(editor, "Game Types", "Duel"))
            .choose_word("action", "confetti")
            .until("the file has it", has("confetti"))
            .retype("confetti", "kill green")
            .until("the flaw is under its clause", |it| {
                shows(it, "Inspector", "It names `green`")
            })
            .then(|editor| {
                assert!(shows(
                    editor,
                    "Inspector",
                    "Cannot work: Logic[0] > Do[0] names"
                ))
            });
        let confetti = Word::action("confetti", "Throws some.", |_, _| Ok(()));
        project::edit_game(project::game().word(confetti), steps);
    });
}
