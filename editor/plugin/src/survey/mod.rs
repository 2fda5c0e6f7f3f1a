//! Keeps a survey of the open scene up to date, for the Map Check panel and the viewport.

mod workers;

use std::sync::{
    Arc,
    mpsc::{self, Receiver, Sender},
};

use fyrox::{
    asset::event::ResourceEvent,
    core::{Uuid, log::Log},
    engine::ApplicationLoopController,
};
use fyrox_muster::{
    Game,
    bot::NavCache,
    check::{SceneCopy, Survey, Surveyor},
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, scene::GameScene};

pub(crate) use self::workers::Verdict;
use self::workers::{Job, News};

/// What the scene is called in messages until it has a file.
const UNSAVED: &str = "untitled";

/// The last survey of the current tab. There is none of a UI, nor until the first is ready.
pub(crate) fn latest(editor: &Editor) -> Option<Arc<Survey>> {
    state(editor)?.survey.clone()
}

/// Changes whenever [`latest`] or its navmesh does.
pub(crate) fn revision(editor: &Editor) -> u64 {
    let surveys = editor.plugins.try_get::<Surveys>();
    surveys.map_or(0, |surveys| surveys.revision)
}

/// Whether [`latest`] has every edit in it.
pub(crate) fn is_current(editor: &Editor) -> bool {
    let surveys = editor.plugins.try_get::<Surveys>();
    state(editor).is_some() && surveys.is_some_and(Surveys::is_current)
}

/// What is known of the current tab, if that is a 3D scene.
pub(crate) fn state(editor: &Editor) -> Option<&State> {
    let state = editor.plugins.try_get::<Surveys>()?.state.as_ref();
    state.filter(|state| state.tab == editor.scenes.current_scene_entry_ref().id)
}

#[derive(Default)]
pub(crate) struct State {
    pub tab: Uuid,
    /// Jobs before this one were of another tab.
    first_job: u64,
    pub survey: Option<Arc<Survey>>,
    /// Why there is no survey.
    pub failure: Option<String>,
    /// Of the last survey that has one.
    pub verdict: Option<Arc<Verdict>>,
    /// Whether the verdict is that of `survey`, with the findings that take a navmesh.
    pub is_finished: bool,
    /// The share of the navmesh that is baked, while one is baking.
    pub baked: Option<f32>,
}

pub(crate) struct Surveys {
    workers: Option<(Sender<Job>, Receiver<News>)>,
    resource_events: Option<Receiver<ResourceEvent>>,
    state: Option<State>,
    is_edited: bool,
    /// The numbers of the last job that was sent, and of the last that came back.
    sent: u64,
    answered: u64,
    revision: u64,
}

impl Surveys {
    pub fn new(game: &Game) -> Self {
        // Play then finds the navmesh baked.
        let surveyor = Surveyor::new(game, "data").with_nav_cache(NavCache::for_user(game));
        let workers = workers::start(surveyor)
            .inspect_err(|error| Log::err(format!("maps cannot be checked: {error}")));
        Self {
            workers: workers.ok(),
            resource_events: None,
            state: None,
            is_edited: false,
            sent: 0,
            answered: 0,
            revision: 0,
        }
    }

    fn is_current(&self) -> bool {
        !self.is_edited && self.answered == self.sent
    }

    fn hear(&mut self, news: News) {
        if let News::Surveyed(job, _) | News::Failed(job, _) = news {
            self.answered = job;
        }
        let Some(state) = &mut self.state else { return };
        let is_latest = |it| state.survey.iter().any(|latest| Arc::ptr_eq(latest, it));
        match news {
            News::Surveyed(job, survey) if job >= state.first_job => {
                (state.survey, state.failure) = (Some(survey), None);
                state.is_finished = false;
                self.revision += 1;
            }
            News::Failed(job, failure) if job >= state.first_job => {
                (state.survey, state.verdict, state.failure) = (None, None, Some(failure));
                state.is_finished = true;
                self.revision += 1;
            }
            News::Checked(ref survey, verdict) if is_latest(survey) && !state.is_finished => {
                state.verdict = Some(Arc::new(verdict));
            }
            News::Finished(ref survey, verdict) if is_latest(survey) => {
                (state.verdict, state.baked) = (Some(Arc::new(verdict)), None);
                state.is_finished = true;
                self.revision += 1;
            }
            News::Baking(share) if !state.is_finished => state.baked = Some(share),
            _ => {}
        }
    }

    fn send_scene(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        let Some(open) = entry.controller.downcast_ref::<GameScene>() else {
            return self.state = None;
        };
        if self.state.as_ref().is_none_or(|it| it.tab != entry.id) {
            self.state = Some(State {
                tab: entry.id,
                first_job: self.sent + 1,
                ..State::default()
            });
            self.is_edited = true;
        }
        // One at a time, since dragging a number in the Inspector is an edit in every frame.
        if let Some((jobs, _)) = &self.workers
            && self.is_edited
            && self.answered == self.sent
        {
            let graph = &mut editor.engine.scenes[open.scene].graph;
            let file = entry.path.clone().unwrap_or(UNSAVED.into());
            let copy = SceneCopy::new(graph, open.scene_content_root, file);
            (self.sent, self.is_edited) = (self.sent + 1, false);
            if jobs.send((self.sent, copy)).is_err() {
                self.workers = None;
            }
        }
    }
}

impl EditorPlugin for Surveys {
    fn on_start(&mut self, editor: &mut Editor) {
        let (sender, events) = mpsc::channel();
        let resources = editor.engine.resource_manager.state();
        resources.event_broadcaster.add(sender);
        self.resource_events = Some(events);
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        self.is_edited |= match message {
            // Selecting is a command too.
            Message::DoCommand(command) => command.is_significant(),
            Message::UndoCurrentSceneCommand
            | Message::RedoCurrentSceneCommand
            | Message::SaveScene { .. }
            | Message::ForceSync => true,
            _ => false,
        };
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let inbox = self.workers.iter().flat_map(|(_, news)| news.try_iter());
        for news in inbox.collect::<Vec<_>>() {
            self.hear(news);
        }
        self.send_scene(editor);
        // The engine brings the instances of a reloaded model up to date in its next update.
        let events = self.resource_events.iter().flat_map(Receiver::try_iter);
        let reloads = events.filter(|event| matches!(event, ResourceEvent::Reloaded(_)));
        self.is_edited |= reloads.count() > 0;
    }

    // An idle editor stops updating, and would not show the outcome until the mouse moved.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        let is_waiting = |state: &State| !(state.is_finished && self.is_current());
        self.workers.is_some() && self.state.as_ref().is_some_and(is_waiting)
    }
}
