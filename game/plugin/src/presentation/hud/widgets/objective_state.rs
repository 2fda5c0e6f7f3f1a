//! How each objective stands.

use muster_world::{ObjectiveView, Team, TickTimer, Winner};

use super::prelude::*;
use crate::presentation::hud::{parties::Party, token::Token};

/// Lists the zones with who holds each, the items with where each is, and how far round the checkpoints
/// the player has got. It is empty in a match without objectives.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "28cdff0e-ac14-461e-81fa-8c6a18570b45")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct ObjectiveState {
    /// Its font, size and colours.
    pub look: HudLook,

    /// For an item that is where it was placed.
    pub home_text: InheritableVariable<String>,

    /// For an item that is carried. `{name}` stands for its carrier.
    pub carried_text: InheritableVariable<String>,

    /// For an item that lies elsewhere. `{time}` stands for the time until it goes home.
    pub dropped_text: InheritableVariable<String>,

    /// For a zone that nobody holds.
    pub open_text: InheritableVariable<String>,

    /// For a zone that opponents share.
    pub contested_text: InheritableVariable<String>,

    /// Under zones that move. `{time}` stands for the time until they do.
    pub moves_text: InheritableVariable<String>,

    /// For a planted item. `{time}` stands for the time until it detonates.
    pub planted_text: InheritableVariable<String>,

    /// For an area that is going to shrink. `{time}` stands for the time until it begins to.
    pub shrinks_text: InheritableVariable<String>,

    /// For an area that is shrinking.
    pub shrinking_text: InheritableVariable<String>,

    /// For a course of several laps. `{lap}` stands for the player's, and `{laps}` for how many there are.
    pub lap_text: InheritableVariable<String>,

    /// Beside their next checkpoint. `{passed}` stands for those behind them in this lap, of `{checkpoints}`.
    pub passed_text: InheritableVariable<String>,

    /// The most lines.
    #[reflect(min_value = 2.0, max_value = 32.0)]
    pub lines: InheritableVariable<u8>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Vec<Row>,
}

hud_widget!(
    ObjectiveState,
    "Objective State",
    Left,
    Top,
    [16.0, 62.0, 0.0, 0.0]
);

impl Default for ObjectiveState {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(14.0),
            home_text: String::from("Home").into(),
            carried_text: String::from("{name}").into(),
            dropped_text: String::from("Dropped {time}").into(),
            open_text: String::from("Open").into(),
            contested_text: String::from("Contested").into(),
            moves_text: String::from("Moves in {time}").into(),
            planted_text: String::from("Planted {time}").into(),
            shrinks_text: String::from("Shrinks in {time}").into(),
            shrinking_text: String::from("Shrinking").into(),
            lap_text: String::from("Lap {lap} of {laps}").into(),
            passed_text: String::from("{passed} of {checkpoints}").into(),
            lines: 8.into(),
            shown: vec![
                Row {
                    token: Some(Token::sample(Team::RED)),
                    name: "Red Flag".into(),
                    state: "Home".into(),
                    by: None,
                    is_urgent: false,
                },
                Row {
                    token: Some(Token::sample(Team::BLUE)),
                    name: "Blue Flag".into(),
                    state: "Ada".into(),
                    by: Some(Party::sample(Team::RED)),
                    is_urgent: false,
                },
            ],
        }
    }
}

/// From one line to the next, as a multiple of the size of the text.
const PITCH: f32 = 1.7;
/// From this many seconds before a zone moves, its line has the accent colour.
const HURRY: f32 = 10.0;

#[derive(Clone, Debug, Default, PartialEq)]
struct Row {
    token: Option<Token>,
    name: String,
    state: String,
    /// Whom the state names.
    by: Option<Party>,
    is_urgent: bool,
}

impl ObjectiveState {
    fn read(&self, frame: &HudFrame<'_>) -> Vec<Row> {
        let (world, most) = (frame.world, usize::from(*self.lines).max(2));
        let mut listed: Vec<_> = world
            .objectives()
            .filter(|it| it.profile.is_taken || it.shrinks.is_set())
            .collect();
        listed.sort_by_key(|it| {
            (
                !it.profile.is_portable,
                world.prefab_of(it.actor).map(|id| id.index()),
            )
        });
        let mut zones = listed.iter().filter(|it| !it.profile.is_portable);
        let moves = zones.find_map(|zone| zone.timer.remaining(world.now()));
        let moves = moves
            .filter(|_| !self.moves_text.is_empty())
            .map(|left| Row {
                name: caption!(
                    frame.translations,
                    self.moves_text,
                    time = clock(left.ceil() as u32)
                ),
                is_urgent: left <= HURRY,
                ..Row::default()
            });
        let room = most - usize::from(moves.is_some());
        let kept = if listed.len() > room { room - 1 } else { room };
        let more = (listed.len() > room).then(|| Row {
            name: format!("+{}", listed.len() - kept),
            ..Row::default()
        });
        let rows = listed.iter().take(kept).map(|it| self.row(frame, it));
        let course = self.course(frame).into_iter().flatten();
        course
            .chain(rows)
            .chain(more)
            .chain(moves)
            .take(most)
            .collect()
    }

    /// The next checkpoint of whoever is being watched, and their lap.
    fn course(&self, frame: &HudFrame<'_>) -> Option<Vec<Row>> {
        let (world, words) = (frame.world, frame.translations);
        let progress = world.course_progress(frame.watching.unwrap_or(frame.me))?;
        let (next, laps) = (
            world.objective(progress.next?)?,
            world.rules().checkpoints.laps,
        );
        let next = Row {
            token: Some(Token::of(frame, &next)),
            name: frame.objective_name(next.name),
            state: caption!(
                words,
                self.passed_text,
                passed = progress.passed,
                checkpoints = progress.checkpoints
            ),
            ..Row::default()
        };
        let lap = (laps > 1).then(|| Row {
            name: caption!(words, self.lap_text, lap = progress.lap, laps = laps),
            is_urgent: progress.lap == u32::from(laps),
            ..Row::default()
        });
        Some([next].into_iter().chain(lap).collect())
    }

    fn row(&self, frame: &HudFrame<'_>, it: &ObjectiveView<'_>) -> Row {
        let is_zone = !it.profile.is_portable;
        let by = it
            .carrier
            .map(Winner::Player)
            .or(it.owner.filter(|_| is_zone && !it.is_contested));
        let by = by.map(|who| Party::of(frame, who));
        let now = frame.world.now();
        let time = |timer: TickTimer| clock(timer.remaining(now).unwrap_or(0.0).ceil() as u32);
        let words = frame.translations;
        let state = match &by {
            _ if it.fuse.is_set() => caption!(words, self.planted_text, time = time(it.fuse)),
            Some(holder) if is_zone => holder.name.clone(),
            Some(carrier) => caption!(words, self.carried_text, name = &carrier.name),
            None if it.is_contested => caption!(words, self.contested_text),
            None if it.shrinks.is_running(now) => {
                caption!(words, self.shrinks_text, time = time(it.shrinks))
            }
            None if it.shrinks.is_set() => caption!(words, self.shrinking_text),
            None if is_zone => caption!(words, self.open_text),
            None if it.is_dropped => {
                let time = if it.timer.is_set() {
                    time(it.timer)
                } else {
                    String::new()
                };
                caption!(words, self.dropped_text, time = time)
            }
            None => caption!(words, self.home_text),
        };
        Row {
            token: Some(Token::of(frame, it)),
            name: frame.objective_name(it.name),
            state,
            by,
            is_urgent: it.is_contested || it.is_dropped || it.shrinks.expired(now),
        }
    }
}

impl Readout for ObjectiveState {
    fn clear(&mut self) {
        self.shown.clear();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let rows = if frame.shows_table() {
            Vec::new()
        } else {
            self.read(frame)
        };
        show(&self.widget, &mut self.shown, rows);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(13.8, PITCH * f32::from(*self.lines)) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let (em, mut column) = (look.em(), sketch.area());
        let pitch = (PITCH * em * sketch.scale).floor().max(1.0) / sketch.scale;
        let mut plate = cut_top(&mut column, pitch * self.shown.len() as f32);
        sketch.plate(plate, 0.2 * em, *look.backing);
        for row in &self.shown {
            let mut line = inset(cut_top(&mut plate, pitch), 0.4 * em);
            let lesser = if row.is_urgent {
                *look.accent
            } else {
                look.muted()
            };
            let Some(token) = &row.token else {
                sketch.text(&row.name, line, Pen::new(em, lesser).centred());
                continue;
            };
            token.draw(
                &mut sketch,
                look,
                middle(cut_left(&mut line, 1.2 * em)),
                0.5 * em,
            );
            cut_left(&mut line, 0.3 * em);
            let spare = line.w() - sketch.width_of(&row.name, em) - 0.3 * em;
            let width = sketch
                .width_of(&row.state, em)
                .min(spare.max(line.w() * 0.6));
            let color = match &row.by {
                Some(by) if by.team.is_none() && by.is_own => *look.accent,
                Some(by) => look.name_color(by.team),
                None => lesser,
            };
            let state = cut_right(&mut line, width);
            cut_right(&mut line, 0.25 * em);
            sketch.text(&row.name, line, Pen::new(em, *look.color));
            sketch.text(&row.state, state, Pen::new(em, color).right());
        }
        sketch
    }
}
