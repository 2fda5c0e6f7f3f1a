//! The Playtest panel: bot matches on the open scene, and what they showed, painted on the level.

mod account;
mod actions;
mod exports;
mod form;
mod heat;
mod history;
mod improve;
mod legend;
mod list;
mod moves;
mod paint;
mod picture;
mod plan;
mod results;
mod run;

use std::collections::HashMap;

use fyrox::{
    core::{Uuid, color::Color, pool::Handle},
    engine::ApplicationLoopController,
    gui::{
        BuildContext,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        widget::WidgetBuilder,
        window::Window,
    },
    scene::node::Node,
};
use fyrox_muster::{Game, playtest::Playtest, rules::ChosenRules};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, scene::GameScene};

use self::{
    actions::Action,
    form::{Form, Status},
    history::History,
    improve::Proposal,
    legend::Legend,
    list::List,
    paint::Painter,
    results::{Results, View},
    run::{Run, Subject},
};
pub(crate) use self::{legend::WIDTH as LEGEND_WIDTH, plan::Options};
use crate::{game_types, labels, panel, remembered, replay, survey, words};

/// The updates that it takes for a list to get its rows, be laid out and settle on its scroll bars.
const SETTLING: u8 = 6;

pub(crate) fn show_panel(editor: &mut Editor) {
    panel::show_as_tab(editor, editor.plugins.get::<PlaytestPanel>().window);
}

/// Opens the panel and begins the search.
pub(crate) fn improve_starts(editor: &mut Editor) {
    show_panel(editor);
    let tab = editor.scenes.current_scene_entry_ref().id;
    editor
        .plugins
        .get_mut::<PlaytestPanel>()
        .ask(tab, Action::Improve);
}

/// The objectives that were no part of the playtest that is painted, if one is.
pub(crate) fn idle_objectives(editor: &Editor) -> Option<&[Handle<Node>]> {
    let tab = editor.scenes.current_scene_entry_ref().id;
    let results = editor
        .plugins
        .try_get::<PlaytestPanel>()?
        .results
        .get(&tab)?;
    Some(&results.painted().subject.idle_objectives)
}

fn title(rules: &ChosenRules) -> &str {
    match rules.title.as_str() {
        "" => "The Game Mode's rules",
        title => title,
    }
}

pub(crate) struct PlaytestPanel {
    game: Game,
    window: Handle<Window>,
    form: Form,
    list: List,
    legend: Legend,
    painter: Painter,
    history: History,
    /// The tab whose playtest or search waits for the survey, and which of them it is.
    asked: Option<(Uuid, Action)>,
    run: Option<Run>,
    search: Option<Run<Proposal>>,
    /// While a tab has one, it is shown in the place of the results.
    proposals: HashMap<Uuid, Proposal>,
    results: HashMap<Uuid, Results>,
    /// What came of the last click, and in which tab.
    note: Option<(Uuid, String, Color)>,
    /// The tab that the list, the legend and the paint are of, whether it was stale, and whether
    /// a replay had taken the legend's place.
    drawn: Option<(Uuid, bool, bool)>,
    /// For how many more updates the editor must stay awake.
    settling: u8,
}

impl PlaytestPanel {
    /// Made before the editor starts, so that a saved layout finds the panel.
    pub fn new(ctx: &mut BuildContext, game: Game) -> Self {
        let (form, list) = (
            Form::new(ctx),
            List::new(ctx, WidgetBuilder::new().on_row(1)),
        );
        let content =
            GridBuilder::new(WidgetBuilder::new().with_children([form.widget, list.widget]))
                .add_rows(vec![Row::auto(), Row::stretch()])
                .add_column(Column::stretch())
                .build(ctx);
        Self {
            game,
            window: panel::build(ctx, "Playtest", [350.0, 600.0], content),
            form,
            list,
            legend: Legend::default(),
            painter: Painter::default(),
            history: History::default(),
            asked: None,
            run: None,
            search: None,
            proposals: HashMap::new(),
            results: HashMap::new(),
            note: None,
            drawn: None,
            settling: 0,
        }
    }

    /// One playtest or search at a time, since each takes every core.
    fn ask(&mut self, tab: Uuid, action: Action) {
        if self.run.is_none() && self.search.is_none() {
            self.proposals.remove(&tab);
            (self.asked, self.note, self.drawn) = (Some((tab, action)), None, None);
        }
    }

    /// `None` until the survey has every edit in it, and its navmesh.
    fn prepare(&self, editor: &Editor, tab: Uuid) -> Option<Result<(Playtest, Subject), String>> {
        let state =
            survey::state(editor).filter(|it| it.is_finished && survey::is_current(editor))?;
        let Some(survey) = state.survey.clone() else {
            return state.failure.as_deref().map(words::sentence).map(Err);
        };
        let options = remembered::choices(editor).playtest.clone();
        let rules = options.rules(&survey, &game_types::entries(editor));
        Some(rules.and_then(|rules| {
            let mut test = options.playtest(&self.game, &survey, rules.clone())?;
            survey.add_errors_to(&mut test);
            let subject = Subject {
                edition: self.history.edition(tab),
                idle_objectives: survey.idle_objectives(&rules.rules),
                survey,
                options,
                rules,
            };
            Ok((test, subject))
        }))
    }

    fn advance(&mut self, editor: &mut Editor, tab: Uuid) {
        self.asked.take_if(|asked| asked.0 != tab);
        if let Some(prepared) = self.asked.as_ref().and_then(|_| self.prepare(editor, tab)) {
            let begun = prepared.and_then(|(test, subject)| match self.asked {
                Some((_, Action::Improve)) => {
                    Proposal::search(tab, test, subject).map(|it| self.search = Some(it))
                }
                _ => Run::start(tab, test, subject).map(|run| self.run = Some(run)),
            });
            self.asked = None;
            self.note = begun.err().map(|reason| (tab, reason, words::BAD));
        }
        self.advance_search(editor, tab);
        let is_open = |tab: Uuid| editor.scenes.entry_by_scene_id(tab).is_some();
        if let Some(run) = self.run.as_ref().filter(|run| !is_open(run.tab)) {
            run.stop();
        }
        if let Some((of, outcome)) =
            (self.run.as_mut()).and_then(|run| Some((run.tab, run.finish()?)))
        {
            (self.run, self.drawn) = (None, None);
            match outcome {
                Ok(outcome) => {
                    let results = Results::new(outcome, self.results.remove(&of));
                    self.results.insert(of, results);
                    self.list.rewind(editor.engine.user_interfaces.first());
                }
                Err(reason) => self.note = Some((of, reason, words::BAD)),
            }
        }
        self.results.retain(|tab, _| is_open(*tab));
    }

    fn advance_search(&mut self, editor: &mut Editor, tab: Uuid) {
        if let Some((of, found)) =
            (self.search.as_mut()).and_then(|it| Some((it.tab, it.finish()?)))
        {
            (self.search, self.drawn) = (None, None);
            match found {
                Ok(mut proposal) => {
                    if of == tab {
                        proposal.look_at(None, editor);
                    }
                    self.proposals.insert(of, proposal);
                    self.list.rewind(editor.engine.user_interfaces.first());
                }
                Err(reason) => self.note = Some((of, reason, words::BAD)),
            }
        }
        let is_open = |tab: Uuid| editor.scenes.entry_by_scene_id(tab).is_some();
        self.proposals.retain(|tab, _| is_open(*tab));
        if let Some(search) = self.search.as_ref().filter(|it| !is_open(it.tab)) {
            search.stop();
        }
    }

    /// What has changed since the current tab's search, or else its playtest, if anything has.
    fn staleness(&self, editor: &Editor) -> Option<&'static str> {
        let tab = editor.scenes.current_scene_entry_ref().id;
        let searched = self.proposals.get(&tab).map(|it| &it.subject);
        let subject = searched.or(self.results.get(&tab).map(|it| &it.after.subject))?;
        if subject.edition != self.history.edition(tab) {
            return Some("the scene has");
        }
        let (survey, entries) = (survey::latest(editor)?, game_types::entries(editor));
        let rules = subject.options.rules(&survey, &entries);
        (rules.as_ref() != Ok(&subject.rules)).then_some("the rules have")
    }

    fn status(&self, editor: &Editor, tab: Uuid, staleness: Option<&str>) -> Status {
        let (state, results) = (survey::state(editor), self.results.get(&tab));
        let note = self.note.as_ref().filter(|note| note.0 == tab);
        let (mut color, mut progress) = (words::PLAIN, None);
        let text = if let Some(run) = &self.run {
            let [done, matches] = run.progress();
            progress = Some(done as f32 / matches as f32);
            let place = if run.tab == tab { "" } else { " another scene" };
            format!("Playing{place}: {done} of {matches} over.")
        } else if let Some(search) = &self.search {
            let [done, matches] = search.progress();
            progress = Some(done as f32 / matches.max(1) as f32);
            let place = if search.tab == tab {
                ""
            } else {
                " in another scene"
            };
            format!("Searching for better starts{place}: {done} of {matches} matches over.")
        } else if self.asked.is_some() {
            let baked = state.and_then(|state| state.baked);
            progress = Some(baked.unwrap_or_default());
            baked
                .map_or("Reading the map...", |_| "Baking the navmesh...")
                .into()
        } else if let Some((_, text, its_color)) = note {
            color = *its_color;
            text.clone()
        } else if let Some(Proposal { tuning, .. }) = self.proposals.get(&tab) {
            let summary;
            (color, summary) = match staleness {
                Some(what) => (
                    words::DOUBTFUL,
                    format!("Out of date: {what} changed since the search."),
                ),
                None if tuning.moves.is_empty() => (words::PLAIN, tuning.summary.clone()),
                None => (words::GOOD, tuning.summary.clone()),
            };
            summary
        } else if let Some(what) = staleness {
            color = words::DOUBTFUL;
            format!("Out of date: {what} changed. Run again to see before and after.")
        } else if let Some(Results { after, .. }) = results {
            format!(
                "Took {:.0} s: {}.",
                after.report.wall_seconds.ceil(),
                after.setting()
            )
        } else if state.is_some() {
            "Run plays bot matches, and paints what they show on the level.".into()
        } else {
            "Open a map to playtest it.".into()
        };
        Status {
            text,
            color,
            progress,
            can_run: state.is_some(),
            has_results: results.is_some() && !self.proposals.contains_key(&tab),
        }
    }

    fn show(&mut self, editor: &mut Editor, tab: Uuid) {
        let (staleness, has_replay) = (self.staleness(editor), replay::is_shown(editor));
        let status = self.status(editor, tab, staleness);
        let options = remembered::choices(editor).playtest.clone();
        let offers = game_types::offers(&options.game_type, &game_types::entries(editor));
        let open = editor.scenes.current_scene_controller_ref();
        let scene = open.downcast_ref::<GameScene>().map(|open| open.scene);
        let proposal = self.proposals.get(&tab);
        let results = self.results.get(&tab).filter(|_| proposal.is_none());

        let ui = editor.engine.user_interfaces.first_mut();
        self.form.show_options(ui, &options, offers);
        if self.form.show_status(ui, status) {
            self.settling = SETTLING;
        }
        if self.settling == SETTLING / 2 {
            self.list.reveal(ui);
        }
        let drawn = (tab, staleness.is_some(), has_replay);
        if self.drawn.replace(drawn) != Some(drawn) {
            let lines = proposal
                .map(Proposal::lines)
                .or(results.map(account::lines));
            self.list.show(ui, lines.unwrap_or_default());
            let keyed = results.filter(|_| !has_replay);
            self.legend.show(ui, keyed, staleness.is_some());
            let paint = proposal.map(moves::paint).or(results.map(picture::paint));
            let mut paint = paint.unwrap_or_default();
            paint.scene = scene.unwrap_or_default();
            self.painter.show(editor, paint);
            self.settling = SETTLING;
        }
        if let Some(scene) = scene.filter(|_| !has_replay) {
            let lines = &mut editor.engine.scenes[scene].drawing_context.lines;
            let proposed = proposal.map(|it| moves::annotate(it, lines));
            let labels = proposed.or(results.map(|it| picture::annotate(it, lines)));
            labels::put(editor, labels.unwrap_or_default());
        }
    }
}

impl EditorPlugin for PlaytestPanel {
    fn on_start(&mut self, editor: &mut Editor) {
        self.legend = Legend::build(editor);
        self.history.listen(editor);
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let tab = editor.scenes.current_scene_entry_ref().id;
        let edition = self.history.edition(tab);
        self.history.hear(message, editor);
        self.note.take_if(|_| edition != self.history.edition(tab));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let results = self
            .results
            .get(&editor.scenes.current_scene_entry_ref().id);
        let action = (self.form.read(message))
            .or_else(|| self.list.read(message))
            .or_else(|| self.legend.read(message, results?.view));
        if let Some(action) = action {
            self.act(action, editor);
        }
    }

    // Not sooner, because the editor's update clears the scene's lines.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let tab = editor.scenes.current_scene_entry_ref().id;
        self.settling = self.settling.saturating_sub(1);
        self.history.update(editor);
        self.advance(editor, tab);
        self.show(editor, tab);
    }

    fn on_exit(&mut self, _: &mut Editor) {
        (self.run, self.search) = (None, None);
    }

    // An idle editor stops updating unless a plugin says this.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.run.is_some() || self.search.is_some() || self.asked.is_some() || self.settling > 0
    }
}
