//! A replay's timeline: its marks, how far it has got, and scrubbing with the mouse.

use fyrox_muster::{
    GameState, PlayerIndex, Tick,
    client::{ReplayCommand, ReplayStatus},
    event::{Event, EventKind},
};
use glam::vec2;

use super::clock;
use crate::menus::kit::{Area, Gesture, Ink, Style, Ui};

/// The height of the lane for marks, above the track.
const LANE: f32 = 16.0;
/// How near a mark the pointer counts as on it.
const REACH: f32 = 5.0;
/// Seconds before a mark that a click on it goes to.
const RUN_UP: f32 = 3.0;

#[derive(Default)]
pub(super) struct Timeline {
    drag: Option<Drag>,
}

struct Drag {
    /// Where it last asked to go.
    tick: Option<Tick>,
    was_playing: bool,
}

/// Where ticks are along the track.
#[derive(Clone, Copy)]
struct Scale {
    track: Area,
    first: Tick,
    length: f32,
}

impl Scale {
    fn x(self, tick: Tick) -> f32 {
        self.track.x + self.track.w * (tick.since(self.first) as f32 / self.length).min(1.0)
    }

    fn tick(self, x: f32) -> Tick {
        let share = ((x - self.track.x) / self.track.w).clamp(0.0, 1.0);
        self.first.plus((share * self.length).round() as u32)
    }
}

impl Timeline {
    pub fn is_dragged(&self) -> bool {
        self.drag.is_some()
    }

    /// Ends a drag whose release will not come here.
    pub fn let_go(&mut self) {
        self.drag = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui<'_>,
        area: Area,
        (status, state): (&ReplayStatus, &GameState),
        commands: &mut Vec<ReplayCommand>,
    ) {
        let (replay, mut rest) = (&status.replay, area);
        let lane = rest.cut_top(LANE, 0.0);
        let scale = Scale {
            track: rest.centred(rest.w, 6.0),
            first: replay.first_tick(),
            length: replay.last_tick().since(replay.first_tick()).max(1) as f32,
        };
        let pointer = ui.pointer();
        let over = pointer.filter(|&at| area.inset(-8.0, -2.0).contains(at));
        let marks = replay.marks().iter();
        let marks = marks.filter_map(|it| Some((it, ink_of(&it.kind, status, state)?)));
        let mark = over.filter(|at| self.drag.is_none() && at.y < lane.max().y);
        let mark = mark.and_then(|at| {
            let away = |mark: &&Event| (scale.x(mark.tick) - at.x).abs();
            let near = marks.clone().map(|it| it.0).filter(|it| away(it) < REACH);
            near.min_by(|a, b| away(a).total_cmp(&away(b)))
        });

        if over.is_some() && ui.takes(&Gesture::Click) {
            self.press(mark, status, commands);
        }
        if let (Some(drag), Some(at)) = (&mut self.drag, pointer) {
            let tick = scale.tick(at.x);
            let has_moved = drag.tick.replace(tick) != Some(tick);
            commands.extend(has_moved.then_some(ReplayCommand::Seek(tick)));
        }
        if let Some(drag) = self.drag.take_if(|_| ui.takes(&Gesture::Release)) {
            // At the very end, Play would start it again.
            let resumes = drag.was_playing && drag.tick < Some(replay.last_tick());
            commands.extend(resumes.then_some(ReplayCommand::Play));
        }

        let (track, now) = (scale.track, scale.x(status.tick));
        ui.plate(track, 3.0, Ink::Button);
        ui.plate(
            Area {
                w: now - track.x,
                ..track
            },
            3.0,
            Ink::Accent,
        );
        draw_marks(ui, marks, scale, lane);
        let knob = Area::new(now, track.y, 0.0, track.h).centred(14.0, 14.0);
        ui.plate(knob, 7.0, Ink::Text);
        if let Some(at) = over.or(pointer.filter(|_| self.drag.is_some())) {
            let tick = mark.map_or(scale.tick(at.x), |mark| mark.tick);
            let mut text = clock(replay.seconds_at(tick));
            if let Some(mark) = mark {
                text = format!("{text}   {}", describe(&mark.kind, state, ui));
            }
            let style = Style::bold(14.0).centred();
            let w = ui.width_of(&text, style).min(420.0) + 20.0;
            let tip = Area::new(scale.x(tick) - w / 2.0, area.y - 42.0, w, 26.0);
            ui.framed(tip, 1.0, Ink::Button, Ink::Panel);
            ui.text(&text, tip.inset(8.0, 0.0), style);
        }
    }

    fn press(
        &mut self,
        mark: Option<&Event>,
        status: &ReplayStatus,
        commands: &mut Vec<ReplayCommand>,
    ) {
        if let Some(mark) = mark {
            let run_up = status.replay.tick_rate().ticks(RUN_UP);
            return commands.push(ReplayCommand::Seek(Tick(
                mark.tick.0.saturating_sub(run_up),
            )));
        }
        commands.push(ReplayCommand::Pause);
        self.drag = Some(Drag {
            tick: None,
            was_playing: !status.is_paused,
        });
    }
}

/// The colour of a mark; `None` for one that is not shown. The followed player's own stand out.
fn ink_of(event: &EventKind, status: &ReplayStatus, state: &GameState) -> Option<Ink> {
    let followed = status.camera.player();
    Some(match event {
        EventKind::Elimination(death) if Some(death.victim) == followed => Ink::Bad,
        EventKind::Elimination(death) if followed.is_some() && death.killer == followed => {
            Ink::Good
        }
        EventKind::Elimination(_) => Ink::Faint,
        EventKind::Objective(event) => event.team.map_or(Ink::Accent, |team| {
            Ink::rgb(state.chosen_rules().rules.team_color(team))
        }),
        EventKind::Round(_) => Ink::Text,
        _ => return None,
    })
}

/// A stroke for an elimination, a diamond for an objective, and a line across for the end of a round.
fn draw_marks<'a>(
    ui: &mut Ui<'_>,
    marks: impl Iterator<Item = (&'a Event, Ink)>,
    scale: Scale,
    lane: Area,
) {
    // However many there are, each kind is drawn at most once every few units, and the plain ones first.
    let mut drawn = std::collections::BTreeMap::new();
    for (mark, ink) in marks {
        let rank = match mark.kind {
            EventKind::Elimination(_) => u8::from(ink != Ink::Faint),
            EventKind::Objective(_) => 2,
            _ => 3,
        };
        let x = scale.x(mark.tick);
        drawn.insert((rank, (x / 3.0) as i32), (x, ink));
    }
    let foot = lane.max().y;
    for ((rank, _), (x, ink)) in drawn {
        match rank {
            0 => ui.plate(Area::new(x - 1.0, foot - 7.0, 2.0, 7.0), 0.0, ink),
            1 => ui.plate(Area::new(x - 1.5, foot - 13.0, 3.0, 13.0), 0.0, ink),
            2 => {
                let corners = [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)];
                let corners = corners.map(|(dx, dy)| vec2(x + dx, lane.y + 4.0 + dy));
                ui.polygon(corners, ink);
            }
            _ => ui.plate(Area::new(x - 0.5, lane.y, 1.0, LANE + 14.0), 0.0, ink),
        }
    }
}

fn describe(event: &EventKind, state: &GameState, ui: &Ui<'_>) -> String {
    let words = ui.words;
    // Someone who is not in the match at the tick on screen has no name here.
    let name = |player: PlayerIndex| match state.player(player) {
        Some(player) => player.name.clone(),
        None => words.text("menu-replay-someone"),
    };
    match event {
        EventKind::Elimination(death) => {
            let victim = ("victim", name(death.victim).into());
            match death.killer {
                Some(killer) => words.format(
                    "menu-replay-kill",
                    &[victim, ("killer", name(killer).into())],
                ),
                None => words.format("menu-replay-death", &[victim]),
            }
        }
        EventKind::Objective(event) => {
            let action = format!("{:?}", event.action).to_lowercase();
            let objective = words.name("objective", &event.name);
            let parts = [("objective", objective.into()), ("action", action.into())];
            words.format("menu-replay-objective", &parts)
        }
        EventKind::Round(round) => {
            words.format("menu-replay-round", &[("number", round.number.into())])
        }
        _ => String::new(),
    }
}
