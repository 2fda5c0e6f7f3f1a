//! A replay over the open scene, with a timeline to scrub. It is drawn as lines and labels, so none
//! of it is in the scene or in undo.

mod bar;
mod picture;
mod screening;
mod scrubber;

use std::{collections::HashMap, sync::Arc, thread::JoinHandle, time::Instant};

use fyrox::{
    core::{Uuid, color::Color},
    engine::ApplicationLoopController,
    gui::message::UiMessage,
};
use fyrox_muster::{Game, PlayerIndex, Tick, playtest::Playtest, replay::Replay};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

use self::{
    bar::{Bar, Command},
    screening::Screening,
    scrubber::Scrubber,
};
use crate::{framing, labels, survey, words};

/// One match of a playtest, which is played again to record it.
#[derive(Clone)]
pub(crate) struct Rerun {
    pub test: Arc<Playtest>,
    pub number: u32,
    /// "Match" or "Trial".
    pub noun: &'static str,
    /// The death to go to: the first of this player from this tick on.
    pub death: Option<(PlayerIndex, Tick)>,
}

struct Recording {
    tab: Uuid,
    rerun: Rerun,
    thread: JoinHandle<Result<Replay, String>>,
}

struct Open {
    scrubber: Scrubber,
    title: String,
    rerun: Option<Rerun>,
    warnings: Vec<String>,
}

pub(crate) struct Replays {
    game: Game,
    bar: Bar,
    recording: Option<Recording>,
    /// The latest that was asked for while another was being recorded.
    next: Option<(Uuid, Rerun)>,
    open: HashMap<Uuid, Open>,
    /// What came of the last click, and in which tab.
    note: Option<(Uuid, String, Color)>,
    screening: Option<Screening>,
    last_update: Instant,
    /// For how many more updates the editor must stay awake.
    settling: u8,
}

/// Whether the current tab shows a replay, in the place of a playtest's labels.
pub(crate) fn is_shown(editor: &Editor) -> bool {
    let tab = editor.scenes.current_scene_entry_ref().id;
    let replays = editor.plugins.try_get::<Replays>();
    replays.is_some_and(|it| it.open.contains_key(&tab))
}

/// Shows a file's replay over the current scene.
pub(crate) fn open_file(editor: &mut Editor, replay: Replay, title: String, warnings: Vec<String>) {
    close(editor);
    with_plugin(editor, |replays, editor| {
        let tab = editor.scenes.current_scene_entry_ref().id;
        replays.show_replay(editor, tab, replay, title, None, warnings);
    });
}

/// Records a playtest's match in the background, and then shows it over the current scene.
pub(crate) fn open_match(editor: &mut Editor, rerun: Rerun) {
    close(editor);
    let tab = editor.scenes.current_scene_entry_ref().id;
    editor.plugins.get_mut::<Replays>().next = Some((tab, rerun));
}

/// Takes the current tab's replay away.
pub(crate) fn close(editor: &mut Editor) {
    let tab = editor.scenes.current_scene_entry_ref().id;
    editor.plugins.get_mut::<Replays>().close(tab);
}

/// The plugin needs the editor that holds it, so another stands in for it meanwhile.
fn with_plugin(editor: &mut Editor, act: impl FnOnce(&mut Replays, &mut Editor)) {
    let held = editor.plugins.get_mut::<Replays>();
    let stand_in = Replays::new(held.game.clone());
    let mut replays = std::mem::replace(held, stand_in);
    act(&mut replays, editor);
    *editor.plugins.get_mut::<Replays>() = replays;
}

impl Replays {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            bar: Bar::default(),
            recording: None,
            next: None,
            open: HashMap::new(),
            note: None,
            screening: None,
            last_update: Instant::now(),
            settling: 0,
        }
    }

    fn close(&mut self, tab: Uuid) {
        self.open.remove(&tab);
        self.note = None;
        self.next.take_if(|(of, _)| *of == tab);
        // A match cannot be stopped halfway, so it is played out for no tab.
        if let Some(recording) = self.recording.as_mut().filter(|it| it.tab == tab) {
            recording.tab = Uuid::nil();
        }
    }

    fn show_replay(
        &mut self,
        editor: &mut Editor,
        tab: Uuid,
        replay: Replay,
        title: String,
        rerun: Option<Rerun>,
        mut warnings: Vec<String>,
    ) {
        let played_on = rerun.as_ref().map(|it| it.test.plan.map.clone());
        let map = played_on.or_else(|| Some(survey::latest(editor)?.map().clone()));
        let map = map.ok_or("The scene has not been read as a map yet.".to_owned());
        let mut scrubber = match map.and_then(|map| Scrubber::new(&self.game, map, replay)) {
            Ok(scrubber) => scrubber,
            Err(error) => return self.note = Some((tab, error, words::BAD)),
        };
        warnings.extend(scrubber.warnings());
        let death = rerun.as_ref().and_then(|it| it.death);
        let pair = death.and_then(|(victim, from)| scrubber.go_to_death_of(victim, from));
        if let Some([killer, victim]) = pair
            && tab == editor.scenes.current_scene_entry_ref().id
        {
            framing::frame_pair(editor, killer, victim);
        }
        let open = Open {
            scrubber,
            title,
            rerun,
            warnings,
        };
        self.open.insert(tab, open);
    }

    fn record(&mut self, editor: &mut Editor) {
        if let Some(Recording { tab, rerun, thread }) =
            self.recording.take_if(|it| it.thread.is_finished())
            && editor.scenes.entry_by_scene_id(tab).is_some()
        {
            let crashed = |_| Err("The match crashed. The terminal says why.".into());
            match thread.join().unwrap_or_else(crashed) {
                Ok(replay) => {
                    let title = format!("{} {}", rerun.noun, rerun.number);
                    self.show_replay(editor, tab, replay, title, Some(rerun), Vec::new());
                }
                Err(error) => self.note = Some((tab, error, words::BAD)),
            }
        }
        if let Some((tab, rerun)) = self.next.take_if(|_| self.recording.is_none()) {
            let (test, number) = (rerun.test.clone(), rerun.number);
            let work =
                move || (test.record_match(number)).map_err(|it| words::sentence(&it.to_string()));
            // As much as a playtest's own threads have.
            match std::thread::Builder::new().stack_size(8 << 20).spawn(work) {
                Ok(thread) => self.recording = Some(Recording { tab, rerun, thread }),
                Err(error) => self.note = Some((tab, error.to_string(), words::BAD)),
            }
        }
    }

    fn obey(&mut self, command: Command, editor: &mut Editor) {
        let tab = editor.scenes.current_scene_entry_ref().id;
        self.note = None;
        let Some(open) = self
            .open
            .get_mut(&tab)
            .filter(|_| command != Command::Close)
        else {
            return self.close(tab);
        };
        let scrubber = &mut open.scrubber;
        match command {
            Command::Close => {}
            Command::Seek(share) => scrubber.seek_share(share),
            Command::Step(seconds) => scrubber.step(seconds),
            Command::PlayOrPause => scrubber.is_playing ^= true,
            Command::Speed(speed) => scrubber.speed = speed,
            Command::Death { is_forward } => {
                if let Some([killer, victim]) = scrubber.go_to_next_death(is_forward) {
                    framing::frame_pair(editor, killer, victim);
                }
            }
            Command::NextMatch => {
                let Some(mut rerun) = open.rerun.clone() else {
                    return;
                };
                let matches = &rerun.test.matches;
                let next = Some(rerun.number + 1).filter(|it| matches.contains(it));
                (rerun.number, rerun.death) = (next.unwrap_or(*matches.start()), None);
                self.close(tab);
                self.next = Some((tab, rerun));
            }
            Command::Watch => {
                self.screening = None;
                let started = Screening::start(editor, scrubber.replay(), scrubber.tick());
                self.note = Some(match started.map(|it| self.screening = Some(it)) {
                    Ok(()) => (tab, "The game is starting.".into(), words::PLAIN),
                    Err(error) => (
                        tab,
                        format!("The game could not be started: {error}."),
                        words::BAD,
                    ),
                });
            }
        }
    }
}

impl EditorPlugin for Replays {
    fn on_start(&mut self, editor: &mut Editor) {
        self.bar = Bar::build(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(command) = self
            .bar
            .read(message, editor.engine.user_interfaces.first_mut())
        {
            self.obey(command, editor);
        }
    }

    // Not sooner, because the editor's update clears the scene's lines.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let tab = editor.scenes.current_scene_entry_ref().id;
        let elapsed = std::mem::replace(&mut self.last_update, Instant::now()).elapsed();
        self.open
            .retain(|of, _| editor.scenes.entry_by_scene_id(*of).is_some());
        self.record(editor);
        if let Some(is_well) = self.screening.as_mut().and_then(Screening::ending) {
            let failure = "The game has failed. The Message Log says why.";
            self.note = (!is_well).then(|| (tab, failure.into(), words::BAD));
            self.screening = None;
        }

        let mut look = bar::Look::default();
        if let Some(open) = self.open.get_mut(&tab) {
            open.scrubber.advance(elapsed);
            look = bar::Look::of(&open.scrubber, &open.title, open.rerun.is_some());
            look.note = (open.warnings.join(" "), words::DOUBTFUL);
            let scene = editor
                .scenes
                .current_scene_controller_ref()
                .downcast_ref::<GameScene>();
            if let Some((scene, survey)) = scene.map(|it| it.scene).zip(survey::latest(editor)) {
                let lines = &mut editor.engine.scenes[scene].drawing_context.lines;
                let labels = picture::draw(&open.scrubber, &survey, lines);
                labels::put(editor, labels);
            }
        }
        let recorded = self.recording.iter().map(|it| (it.tab, &it.rerun));
        let mut awaited = self.next.iter().map(|(of, it)| (*of, it)).chain(recorded);
        if let Some((_, rerun)) = awaited.find(|(of, _)| *of == tab) {
            look.title = format!("{} {} is being played again...", rerun.noun, rerun.number);
        }
        if let Some((_, text, color)) = self.note.clone().filter(|it| it.0 == tab) {
            look.note = (text, color);
        }
        self.settling = match self
            .bar
            .show(editor.engine.user_interfaces.first_mut(), look)
        {
            true => 4,
            false => self.settling.saturating_sub(1),
        };
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.screening = None;
    }

    // An idle editor stops updating unless a plugin says this.
    fn is_in_preview_mode(&self, editor: &Editor) -> bool {
        let open = self.open.get(&editor.scenes.current_scene_entry_ref().id);
        let is_playing = open.is_some_and(|it| it.scrubber.is_playing);
        is_playing || self.recording.is_some() || self.next.is_some() || self.settling > 0
    }
}
