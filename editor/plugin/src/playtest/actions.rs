//! What a click in the panel or on the legend does.

use fyrox_muster::{Game, PlayerIndex, Tick, Vec3};
use fyroxed_base::Editor;

use super::{Options, PlaytestPanel, Results, Run, View, exports};
use crate::{
    framing, remembered,
    replay::{self, Rerun},
    words,
};

#[derive(Clone, PartialEq)]
pub(super) enum Action {
    Choose(Options),
    Run,
    /// Adds matches until what is suspected is settled.
    PlayOn,
    Stop,
    OpenPage,
    Clear,
    View(View),
    LookFromAbove,
    LookAt(Vec3),
    /// Opens the start's lines or closes them, and goes to it.
    Start(usize),
    /// The same, without closing them.
    FindStart(usize),
    /// Explains one of the open start's bad spawns, or stops that.
    Spawn(usize),
    /// Opens the first match over the scene.
    Replay,
    Improve,
    AcceptMoves,
    DiscardMoves,
    /// Goes to one of the proposed moves, or shows them all.
    ShowMove(Option<usize>),
}

impl PlaytestPanel {
    pub(super) fn act(&mut self, action: Action, editor: &mut Editor) {
        let tab = editor.scenes.current_scene_entry_ref().id;
        let is_stale = self.staleness(editor).is_some();
        (self.note, self.drawn) = (None, None);
        let told = match (action, self.results.get_mut(&tab)) {
            (Action::Choose(options), _) => {
                return remembered::choose(editor, |choices| choices.playtest = options);
            }
            (action @ (Action::Run | Action::Improve), _) => {
                replay::close(editor);
                return self.ask(tab, action);
            }
            (Action::PlayOn, _) if self.run.is_some() || self.search.is_some() => return,
            (Action::DiscardMoves, _) => return drop(self.proposals.remove(&tab)),
            (Action::ShowMove(open), _) => {
                let proposal = self.proposals.get_mut(&tab);
                return proposal.into_iter().for_each(|it| it.look_at(open, editor));
            }
            (Action::AcceptMoves, _) if is_stale => Err(
                "These moves were found for the scene as it was. Undo the changes, or search again.".into(),
            ),
            (Action::AcceptMoves, _) => match self.proposals.remove(&tab).and_then(|it| it.accept(editor)) {
                Some(()) => return,
                None => Err("A start cannot be moved: a node above it has a scale of 0.".into()),
            },
            (Action::Stop, _) => {
                self.asked = None;
                self.search.iter().for_each(|search| search.stop());
                return self.run.iter().for_each(|run| run.stop());
            }
            (Action::Clear, _) => {
                self.results.remove(&tab);
                return replay::close(editor);
            }
            (Action::OpenPage, Some(results)) => exports::open_page(editor, results),
            (Action::PlayOn, _) if is_stale => {
                Err("That was suspected before the changes. Undo them, or run again.".into())
            }
            (Action::PlayOn, Some(results)) => match Run::settle(tab, &mut results.after) {
                Ok(run) => return self.run = Some(run),
                Err(reason) => Err(reason),
            },
            (action @ (Action::Spawn(_) | Action::Replay), Some(results)) => {
                let wants_first = action == Action::Replay;
                browse(results, action, editor);
                return match rerun(&self.game, results, wants_first) {
                    Some(rerun) => replay::open_match(editor, rerun),
                    None => replay::close(editor),
                };
            }
            (action, Some(results)) => {
                replay::close(editor);
                return browse(results, action, editor);
            }
            (_, None) => return,
        };
        self.note = Some(match told {
            Ok(text) => (tab, text, words::PLAIN),
            Err(text) => (tab, text, words::BAD),
        });
    }
}

/// The match of the death that is being explained, or the first. It is played on the scene as it was then.
fn rerun(game: &Game, results: &Results, wants_first: bool) -> Option<Rerun> {
    let subject = &results.after.subject;
    let test = (subject.options).playtest(game, &subject.survey, subject.rules.clone());
    let mut test = test.ok()?;
    test.matches = 1..=results.after.report.matches;
    let spawn = match wants_first {
        true => None,
        false => Some(results.explained()?.1),
    };
    let (test, noun) = match spawn.is_some_and(|it| it.trial) {
        true => (test.as_trials(), "Trial"),
        false => (test, "Match"),
    };
    Some(Rerun {
        test: test.into(),
        number: spawn.map_or(1, |it| it.match_number),
        noun,
        death: spawn.map(|it| (PlayerIndex(it.player), Tick(it.tick))),
    })
}

fn browse(results: &mut Results, action: Action, editor: &mut Editor) {
    match action {
        // The legend is of the heat, which an explanation hides.
        Action::View(_) | Action::LookFromAbove => results.open_spawn = None,
        // From within the level, paint that shows through walls only confuses.
        _ => results.view.storey = None,
    }
    match action {
        Action::View(view) => results.look(view),
        Action::LookAt(feet) => framing::frame_pawn(editor, feet),
        Action::LookFromAbove => {
            let tiles = results.painted().floor.tiles.iter();
            let tiles = tiles.filter(|tile| results.view.storey.is_none_or(|it| it == tile.storey));
            framing::frame_from_above(editor, tiles.map(|tile| tile.corners[0].position));
        }
        Action::Start(at) | Action::FindStart(at) => {
            let closes = action == Action::Start(at) && results.open_start == Some(at);
            (results.open_start, results.open_spawn) = (Some(at).filter(|_| !closes), None);
            if let Some(node) = results.after.start_node(at) {
                framing::select_and_frame(editor, node);
            }
        }
        Action::Spawn(at) => {
            results.open_spawn = Some(at).filter(|_| results.open_spawn != Some(at));
            results.look(View {
                is_before: false,
                ..results.view
            });
            if let Some((start, spawn)) = results.explained() {
                let killer = spawn.killed_from.unwrap_or(start.position);
                framing::frame_pair(editor, killer.into(), start.position.into());
            }
        }
        _ => {}
    }
}
