//! Improve Starts: the search, and its moves while they wait to be accepted as one step of undo.

use fyrox::{core::Uuid, graph::SceneGraph};
use fyrox_muster::{
    __internal::{local_pose, tuner_for},
    Vec3,
    playtest::{Playtest, StartMove, Tuning},
};
use fyroxed_base::{
    Editor,
    command::{Command, CommandGroup},
    scene::{
        GameScene,
        commands::graph::{MoveNodeCommand, RotateNodeCommand},
    },
};

use super::{
    Action,
    heat::Floor,
    list::Line,
    run::{Run, Subject},
};
use crate::{framing, words};

/// What a search has found.
pub(super) struct Proposal {
    pub subject: Subject,
    pub tuning: Tuning,
    pub floor: Floor,
    /// The move that is being looked at; `None` for all of them, from above.
    pub open: Option<usize>,
}

impl Proposal {
    pub fn search(tab: Uuid, test: Playtest, subject: Subject) -> Result<Run<Self>, String> {
        let tuner = tuner_for(&subject.survey, test);
        Run::spawn(tab, [0, 0], move |progress| {
            let tuning = tuner.run(progress);
            let tuning = tuning.map_err(|error| words::sentence(&error.to_string()))?;
            Ok(Self {
                floor: Floor::new(&tuning.before, &subject.survey),
                subject,
                tuning,
                open: None,
            })
        })
    }

    /// Goes to one move's new place, or shows them all.
    pub fn look_at(&mut self, open: Option<usize>, editor: &mut Editor) {
        self.open = open;
        match open.and_then(|at| self.tuning.moves.get(at)) {
            Some(moved) => framing::frame_pawn(editor, Vec3::from(moved.to)),
            None if self.tuning.moves.is_empty() => {}
            None => {
                let tiles = self.floor.tiles.iter();
                framing::frame_from_above(editor, tiles.map(|tile| tile.corners[0].position));
            }
        }
    }

    /// Makes every move, or none. The scene must be as it was searched.
    pub fn accept(&self, editor: &Editor) -> Option<()> {
        let open = editor.scenes.current_scene_controller_ref();
        let graph = &editor.engine.scenes[open.downcast_ref::<GameScene>()?.scene].graph;
        let commands = |moved: &StartMove| {
            let node = *self.subject.survey.start_nodes().get(moved.start)?;
            let (position, rotation) = local_pose(graph, node, moved)?;
            let now = graph.try_get_node(node).ok()?.local_transform();
            Some([
                Command::new(MoveNodeCommand::new(node, **now.position(), position)),
                Command::new(RotateNodeCommand::new(node, **now.rotation(), rotation)),
            ])
        };
        let commands: Option<Vec<_>> = self.tuning.moves.iter().map(commands).collect();
        let group = CommandGroup::from(Vec::from_iter(commands?.into_iter().flatten()));
        (editor.message_sender).do_command(group.with_custom_name("Improve Starts"));
        Some(())
    }

    /// What the panel lists.
    pub fn lines(&self) -> Vec<(u8, Line)> {
        let tuning = &self.tuning;
        let button = |text: &str, action| Line::Button(text.into(), action);
        let mut lines = match tuning.moves.is_empty() {
            true => vec![button("Close", Action::DiscardMoves)],
            false => vec![
                button("Accept", Action::AcceptMoves),
                button("Discard", Action::DiscardMoves),
                button("From Above", Action::ShowMove(None)),
                Line::Heading("Moves"),
            ],
        };
        lines.extend(tuning.moves.iter().enumerate().map(|(at, moved)| {
            let title = (
                format!("{} {}", moved.name, moved.action()),
                super::moves::NEW,
            );
            let reason = (moved.reason.clone(), words::PLAIN);
            Line::Card(vec![title, reason], Action::ShowMove(Some(at)))
        }));
        let tables = [
            ("With starts at random", &tuning.gains),
            ("By the rules", &tuning.as_played),
        ];
        for (heading, gains) in tables.into_iter().filter(|it| !it.1.is_empty()) {
            lines.push(Line::Heading(heading));
            let pairs = gains
                .iter()
                .map(|it| (it.figure.label().into(), it.to_string()));
            lines.extend(pairs.map(|(name, value)| Line::Pair(name, (value, words::PLAIN))));
        }
        lines.extend((tuning.notes.iter()).map(|note| Line::Text((note.clone(), words::FAINT))));
        lines.into_iter().map(|line| (0, line)).collect()
    }
}
