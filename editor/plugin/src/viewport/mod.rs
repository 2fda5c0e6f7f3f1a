//! What Muster draws in the scene preview: the starts, who sees one, the kill height and the navmesh.

mod caption;
mod level;
mod pen;
mod picking;
mod starts;

use fyrox::{
    core::color::Color, engine::ApplicationLoopController, gui::message::UiMessage,
    scene::debug::Line,
};
use fyrox_muster::{Vec3, check::Survey};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

pub(crate) use self::starts::rotation;
use self::{
    caption::Caption,
    pen::Pen,
    picking::Picker,
    starts::{Start, Starts},
};
use crate::{remembered, replay, survey};

const SIGHT: Color = Color::opaque(255, 90, 220);

#[derive(Default)]
pub(crate) struct Viewport {
    starts: Starts,
    /// The navmesh's lines, and the survey's revision that they are of.
    navmesh: Option<(u64, Vec<Line>)>,
    /// Whose navmesh is shown: the pawn's for 0, and then each size of NPC.
    walker: usize,
    caption: Caption,
    picker: Picker,
}

/// Shows the navmesh, or if one is shown that of the next size of walker.
pub(crate) fn show_next_navmesh(editor: &mut Editor) {
    let was_shown = remembered::choices(editor).show.navmesh;
    remembered::choose(editor, |choices| choices.show.navmesh = true);
    let others = survey::latest(editor).map_or(0, |it| it.npc_navigation().len());
    let viewport = editor.plugins.get_mut::<Viewport>();
    viewport.walker = (viewport.walker + usize::from(was_shown)) % (others + 1);
    viewport.navmesh = None;
}

impl EditorPlugin for Viewport {
    fn on_start(&mut self, editor: &mut Editor) {
        self.caption = Caption::build(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.picker.observe(message, editor, &self.starts);
    }

    /// Keeps the editor from going idle.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.starts.is_catching_up()
    }

    // Not sooner, because the editor's update clears the scene's lines.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let words = self.draw(editor).unwrap_or_else(|| {
            (self.starts, self.navmesh) = (Starts::default(), None);
            Vec::new()
        });
        // A replay's timeline is where the caption would be.
        let words = (!replay::is_shown(editor)).then(|| words.join("\n"));
        self.caption.show(editor, words.unwrap_or_default());
    }
}

impl Viewport {
    /// Gives the lines of the caption.
    fn draw(&mut self, editor: &mut Editor) -> Option<Vec<String>> {
        let (survey, revision) = (survey::latest(editor)?, survey::revision(editor));
        let (is_finished, baked) = survey::state(editor).map(|it| (it.is_finished, it.baked))?;
        let shown = remembered::choices(editor).show;
        let entry = editor.scenes.current_scene_entry_ref();
        let open = entry.controller.downcast_ref::<GameScene>()?;
        let selected = entry
            .selection
            .as_graph()
            .map_or(&[][..], |selection| selection.nodes());
        let scene = &mut editor.engine.scenes[open.scene];
        let (lines, mut words) = (&mut scene.drawing_context.lines, Vec::new());

        self.starts
            .follow(&scene.graph, selected, &survey, revision);
        self.starts.all().for_each(|start| start.draw(lines));
        if let Some(start) = selected.first().and_then(|node| self.starts.get(*node)) {
            let name = |start: &Start| scene.graph[start.node].name();
            words.push(caption::room(name(start), start));
            if shown.sight {
                let watchers = self.watchers(start, &survey);
                draw_sight(start, &watchers, &survey, lines);
                words.push(caption::sight(
                    &watchers.into_iter().map(name).collect::<Vec<_>>(),
                ));
            }
        }
        if shown.kill_height {
            level::draw_kill_height(&survey, lines);
            words.push(survey.kill_height().map_or_else(
                || "No kill height: the scene has no Game Mode".into(),
                |height| format!("Kill height: {height} m"),
            ));
        }
        if shown.navmesh {
            // The last one stays while the next bakes, or it would blink at every edit.
            self.navmesh
                .take_if(|(drawn, _)| *drawn != revision && is_finished);
            let mut meshes = Vec::from_iter(survey.navigation().map(|it| ("the pawn", it)));
            meshes.extend(survey.npc_navigation());
            let shown = self.walker.min(meshes.len().saturating_sub(1));
            if let (None, Some((_, navmesh))) = (&self.navmesh, meshes.get(shown)) {
                let starts = self.starts.all().map(Start::feet);
                self.navmesh = Some((revision, level::navmesh_lines(navmesh, starts)));
            }
            self.navmesh
                .iter()
                .for_each(|(_, drawn)| lines.extend_from_slice(drawn));
            words.push(match (baked, &self.navmesh) {
                (Some(share), _) => format!("Navmesh: baking, {:.0}%", share * 100.0),
                (None, Some(_)) => "Navmesh: blue to walk, yellow to jump, violet to drop".into(),
                (None, None) if is_finished => {
                    "No navmesh: it takes a floor, and a pawn that walks".into()
                }
                (None, None) => "Navmesh: baking".into(),
            });
            if let Some((name, _)) = meshes.get(shown).filter(|_| meshes.len() > 1) {
                let (number, sizes) = (shown + 1, meshes.len());
                words.push(format!(
                    "For {name}, {number} of {sizes}: Show Next Navmesh changes that"
                ));
            }
        } else {
            self.navmesh = None;
        }
        Some(words)
    }

    /// The other starts that are in use and can see `start`, the nearest first.
    fn watchers(&self, start: &Start, survey: &Survey) -> Vec<&Start> {
        let others = self
            .starts
            .all()
            .filter(|other| other.node != start.node && other.is_enabled());
        let mut watchers: Vec<_> = others
            .filter(|other| survey.can_see(other.feet(), start.feet()))
            .collect();
        let distance = |other: &Start| other.feet().distance_squared(start.feet());
        watchers.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        watchers
    }
}

fn draw_sight(start: &Start, watchers: &[&Start], survey: &Survey, lines: &mut Vec<Line>) {
    let eye = |start: &Start| start.feet() + Vec3::Y * survey.eye_height();
    let mut pen = Pen::new(lines, SIGHT);
    watchers
        .iter()
        .for_each(|watcher| pen.path([eye(watcher), eye(start)]));
}
