//! Improve Starts, in the Playtest panel.

use std::{cell::RefCell, rc::Rc};

use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use fyrox_muster::scripts::PlayerStart;
use fyroxed_base::{Editor, Message, scene::commands::graph::MoveNodeCommand};

use crate::{
    designer::*,
    menu,
    playtest::{PANEL, brawl},
    project,
};

fn starts(editor: &Editor) -> Vec<Vector3<f32>> {
    let nodes = open_scene(editor).graph.linear_iter();
    let starts = nodes.filter(|node| node.has_script::<PlayerStart>());
    starts
        .map(|node| **node.local_transform().position())
        .collect()
}

/// Puts every other start beyond the level's edge.
fn spoil(editor: &mut Editor) {
    let nodes = open_scene(editor).graph.pair_iter();
    let starts = nodes.filter(|(_, node)| node.has_script::<PlayerStart>());
    for (handle, node) in starts.step_by(2) {
        let from = **node.local_transform().position();
        let to = from + Vector3::new(200.0, 0.0, 0.0);
        editor
            .message_sender
            .do_command(MoveNodeCommand::new(handle, from, to));
    }
}

#[test]
fn the_moves_are_shown_and_accepted_as_one_step_of_undo_unless_the_scene_has_changed() {
    project::alone(|| {
        let spoiled = Rc::new(RefCell::new(Vec::new()));
        let is_spoiled = || {
            let spoiled = spoiled.clone();
            move |editor: &mut Editor| starts(editor) == *spoiled.borrow()
        };
        let steps = brawl(6)
            .then(|editor| type_number(editor, PANEL, "Bots", 5_u16))
            .then(spoil)
            .wait(3)
            .then({
                let spoiled = spoiled.clone();
                move |editor| drop(spoiled.replace(starts(editor)))
            })
            .then(|editor| menu::click(editor, "Improve Starts"))
            .until_said("Searching")
            .then(|editor| click(editor, PANEL, "Stop"))
            .until_said("nothing has changed")
            .push("Improve Starts")
            .until_said("no floor")
            .until("the new places are named in the viewport", |editor| {
                !labels(editor).is_empty()
            })
            .then(|editor| {
                let mut texts = texts(editor, PANEL).into_iter();
                click(
                    editor,
                    PANEL,
                    &texts.find(|it| it.contains(" moves ")).unwrap(),
                );
            })
            .until("the camera is close enough to read the move", |editor| {
                labels(editor).iter().any(|it| it.0.contains(" moves "))
            })
            .until("nothing has moved yet", is_spoiled())
            .send(|| Message::UndoCurrentSceneCommand)
            .until_said("Out of date")
            .push("Accept")
            .until_said("were found for the scene as it was")
            .send(|| Message::RedoCurrentSceneCommand)
            .until_said("takes deaths within 3 s")
            .push("Accept")
            .until("every start is on the level", |editor| {
                starts(editor).iter().all(|start| start.x < 100.0)
            })
            .send(|| Message::UndoCurrentSceneCommand)
            .until("one undo puts all back", is_spoiled());
        project::edit(steps);
    });
}
