//! The controls over a replay. They are for the mouse: the keys and the gamepad work without them.

use fyrox_muster::{
    GameState,
    client::{ReplayCamera, ReplayCommand, ReplayStatus},
};
use glam::{Vec2, vec2};

use super::{clock, timeline::Timeline};
use crate::menus::{
    Order, Situation,
    chrome::sentence,
    kit::{Area, Gesture, Ink, Style, Ui},
};

const SIZE: Vec2 = vec2(740.0, 110.0);
/// It leaves the foot of the view to the HUD's gauges and respawn timer.
const FOOT: f32 = 86.0;
const BUTTON: f32 = 30.0;
/// Seconds for which it stays up while a replay plays and nothing is touched; and at the start, if
/// there are warnings to read.
const LINGER: f32 = 3.0;
const FIRST_LINGER: f32 = 8.0;

pub(in crate::menus) struct ReplayBar {
    timeline: Timeline,
    /// The pointer and the count of commands when either last changed.
    touched: (Option<Vec2>, u32),
    /// Seconds until it hides.
    left: f32,
    /// Whether the replay was playing when the menu was opened over it.
    resumes: bool,
}

impl Default for ReplayBar {
    fn default() -> Self {
        Self {
            timeline: Timeline::default(),
            touched: (None, 0),
            left: FIRST_LINGER,
            resumes: false,
        }
    }
}

/// What is drawn on a button.
#[derive(Clone, Copy)]
enum Icon {
    Play,
    Pause,
    /// These point to the right at 1, and to the left at -1.
    Step(f32),
    Mark(f32),
    Arrow(f32),
    Minus,
    Plus,
}

impl ReplayBar {
    /// Each frame in which the menu is open over it. Unlike a match, a replay waits.
    pub fn stand_by(&mut self, situation: &mut Situation<'_>) {
        self.timeline.let_go();
        let is_playing = situation.replay.is_some_and(|status| !status.is_paused);
        self.resumes |= is_playing;
        situation.order_if(is_playing, Order::Replay(ReplayCommand::Pause));
    }

    /// Answers a gesture, and draws `dt` seconds after it last did.
    pub fn show(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>, dt: f32) {
        let Some((status, state)) = situation.replay.zip(situation.state()) else {
            return;
        };
        let mut commands =
            Vec::from_iter(std::mem::take(&mut self.resumes).then_some(ReplayCommand::Play));
        let area = ui.view.inset(0.0, FOOT).cut_bottom(SIZE.y, 0.0);
        let area = area.centred(SIZE.x, SIZE.y);
        let touched = (ui.pointer(), status.commands);
        // A stall does not count as time for reading.
        self.left -= dt.min(0.25);
        if std::mem::replace(&mut self.touched, touched) != touched || self.timeline.is_dragged() {
            self.left = self.left.max(LINGER);
        }
        let is_hovered = ui.pointer().is_some_and(|at| area.contains(at));
        if self.left > 0.0 || status.is_paused || is_hovered {
            warnings(ui, status);
            ui.begin_layer();
            let mut body = ui.panel(area, "").inset(4.0, 0.0);
            let timeline = body.cut_top(30.0, 6.0);
            commands.extend(buttons(ui, body.cut_top(BUTTON, 6.0), status, state));
            hints(ui, body, status);
            self.timeline
                .show(ui, timeline, (status, state), &mut commands);
        }
        situation
            .orders
            .extend(commands.into_iter().map(Order::Replay));
    }
}

fn warnings(ui: &mut Ui<'_>, status: &ReplayStatus) {
    // Clear of the scores, and of the HUD's line on whom the camera follows.
    let mut column = ui.view.inset(200.0, 108.0);
    let style = Style::plain(15.0).centred();
    for warning in status.warnings.iter().take(4) {
        let text = sentence(&ui.words.explain(warning));
        let width = (ui.width_of(&text, style) + 32.0).min(column.w);
        let area = column.cut_top(28.0, 6.0).centred(width, 28.0);
        ui.framed(area, 1.0, Ink::Bad, Ink::Panel);
        ui.text(&text, area.inset(12.0, 0.0), style);
    }
}

fn buttons(
    ui: &mut Ui<'_>,
    mut row: Area,
    status: &ReplayStatus,
    state: &GameState,
) -> Option<ReplayCommand> {
    use ReplayCommand as Do;
    let (replay, speed, mut chosen) = (&status.replay, status.speed, None);
    let mut button = |ui: &mut Ui<'_>, area, icon, command| {
        chosen = icon_button(ui, area, icon).then_some(command).or(chosen);
    };
    let (icon, toggle) = match status.is_paused {
        true => (Icon::Play, Do::Play),
        false => (Icon::Pause, Do::Pause),
    };
    button(
        ui,
        row.cut_left(BUTTON, 3.0),
        Icon::Mark(-1.0),
        Do::PreviousMark,
    );
    button(
        ui,
        row.cut_left(BUTTON, 3.0),
        Icon::Step(-1.0),
        Do::Step(-1),
    );
    button(ui, row.cut_left(44.0, 3.0), icon, toggle);
    button(ui, row.cut_left(BUTTON, 3.0), Icon::Step(1.0), Do::Step(1));
    button(
        ui,
        row.cut_left(BUTTON, 14.0),
        Icon::Mark(1.0),
        Do::NextMark,
    );

    button(
        ui,
        row.cut_left(24.0, 0.0),
        Icon::Minus,
        Do::Speed(speed / 2.0),
    );
    let times = match speed {
        ..1.0 => format!("1/{}×", (10.0 / speed).round() / 10.0),
        _ => format!("{}×", (10.0 * speed).round() / 10.0),
    };
    let ink = if speed == 1.0 { Ink::Text } else { Ink::Accent };
    ui.text(
        &times,
        row.cut_left(46.0, 0.0),
        Style::bold(15.0).color(ink).centred(),
    );
    button(
        ui,
        row.cut_left(24.0, 8.0),
        Icon::Plus,
        Do::Speed(speed * 2.0),
    );

    let camera = row.cut_right(118.0, 14.0);
    button(
        ui,
        row.cut_right(24.0, 0.0),
        Icon::Arrow(1.0),
        Do::NextPlayer,
    );
    let name = row.cut_right(112.0, 0.0).inset(4.0, 0.0);
    button(
        ui,
        row.cut_right(24.0, 8.0),
        Icon::Arrow(-1.0),
        Do::PreviousPlayer,
    );
    let player = status.camera.player().and_then(|it| state.player(it));
    ui.text(
        player.map_or("–", |it| &it.name),
        name,
        Style::bold(15.0).centred(),
    );

    let [now, end] = [status.tick, replay.last_tick()].map(|tick| clock(replay.seconds_at(tick)));
    ui.text(&format!("{now} / {end}"), row, Style::bold(15.0).centred());
    let is_used = plate_button(ui, camera, Ink::Button);
    let label = ui.word(match status.camera {
        ReplayCamera::Player(_) => "menu-replay-player-view",
        ReplayCamera::Chase(_) => "menu-replay-chase",
        _ => "menu-replay-free",
    });
    ui.text(&label, camera.inset(6.0, 0.0), Style::bold(14.0).centred());
    is_used.then_some(Do::NextCamera).or(chosen)
}

fn hints(ui: &mut Ui<'_>, mut area: Area, status: &ReplayStatus) {
    let text = ui.word(match status.uses_pad {
        true => "menu-replay-pad",
        false => "menu-replay-keys",
    });
    area.y += 2.0;
    ui.text(&text, area, Style::plain(13.0).color(Ink::Muted).centred());
}

/// Whether it has just been clicked. It takes no focus, since Space and the arrows are the viewer's.
fn plate_button(ui: &mut Ui<'_>, area: Area, ink: Ink) -> bool {
    let is_hovered = ui.pointer().is_some_and(|at| area.contains(at));
    ui.plate(
        area,
        4.0,
        ui.mix(ink, Ink::Text, 0.14 * f32::from(is_hovered)),
    );
    is_hovered && ui.takes(&Gesture::Click)
}

fn icon_button(ui: &mut Ui<'_>, area: Area, icon: Icon) -> bool {
    let (plate, ink) = match icon {
        Icon::Play | Icon::Pause => (Ink::Accent, Ink::OnAccent),
        _ => (Ink::Button, Ink::Text),
    };
    let (is_used, middle) = (plate_button(ui, area, plate), area.middle());
    let bar = |ui: &mut Ui<'_>, x: f32, w: f32, h: f32| {
        ui.plate(
            Area::new(middle.x + x - w / 2.0, middle.y - h / 2.0, w, h),
            0.0,
            ink,
        );
    };
    match icon {
        Icon::Play => {
            let corners = [vec2(8.0, 0.0), vec2(-5.0, 8.0), vec2(-5.0, -8.0)];
            ui.polygon(corners.map(|at| middle + at), ink);
        }
        Icon::Pause => [-4.0, 4.0].into_iter().for_each(|x| bar(ui, x, 4.0, 14.0)),
        Icon::Step(way) => {
            bar(ui, -5.0 * way, 2.0, 12.0);
            ui.arrow(middle + Vec2::X * 3.0 * way, Vec2::X * way, ink);
        }
        Icon::Mark(way) => {
            for x in [-4.0, 3.0] {
                ui.arrow(middle + Vec2::X * x * way, Vec2::X * way, ink);
            }
            bar(ui, 8.0 * way, 2.0, 12.0);
        }
        Icon::Arrow(way) => ui.arrow(middle, Vec2::X * way, ink),
        Icon::Minus => bar(ui, 0.0, 10.0, 2.0),
        Icon::Plus => {
            bar(ui, 0.0, 10.0, 2.0);
            bar(ui, 0.0, 2.0, 10.0);
        }
    }
    is_used
}
