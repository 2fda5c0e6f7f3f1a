//! The replay viewer: whom it follows, and what its commands do to the playback.

mod keys;

use muster_world::{Client, EventKind, LocalSlot, Playback, PlayerIndex, Role, Tick, World};

use self::keys::Keys;
pub(super) use self::keys::{ACTIONS, LOOK};
use super::session::{ReplayCamera, ReplayCommand, ReplayStatus};
use crate::presentation::devices::Devices;

/// Whose view it is under a camera that is no player's. No match has so many.
pub(super) const NOBODY: PlayerIndex = PlayerIndex(u16::MAX);
/// Seconds before a mark that a jump to it lands, to show what led up to it.
const RUN_UP: f32 = 3.0;
/// Seconds after such a jump in which going back means the mark before, and not the same one again.
const GRACE: f32 = 1.0;

/// Who has a view in the window: the players at this machine, or the one person who watches a replay.
pub(super) fn viewers(client: &Client) -> Vec<(LocalSlot, PlayerIndex)> {
    match client.playback() {
        Some(playback) => vec![(LocalSlot::FIRST, playback.watched().unwrap_or(NOBODY))],
        None => client.players().collect(),
    }
}

/// How one frame of a replay is to be shown.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    /// Whom the camera follows from behind, while it is in nobody's eyes. `None`: it flies.
    pub chases: Option<PlayerIndex>,
    /// Whether the replay has the watched player's own values, which a client's has only of its own.
    pub has_own_values: bool,
    /// Whether it does not follow from the last frame.
    pub is_cut: bool,
    /// The seconds of the match that have passed.
    pub dt: f32,
}

#[derive(Default)]
pub(super) struct Viewer {
    /// `None` until the map is loaded.
    camera: Option<ReplayCamera>,
    /// Whom the free camera goes back to.
    last_player: Option<PlayerIndex>,
    waiting: Vec<ReplayCommand>,
    commands: u32,
    /// The last frame's tick, and its count of seeks.
    shown: Option<(Tick, u32)>,
    keys: Keys,
}

impl Viewer {
    pub fn ask(&mut self, command: ReplayCommand) {
        self.waiting.push(command);
    }

    pub fn status(&self, playback: &Playback, uses_pad: bool) -> ReplayStatus {
        ReplayStatus {
            replay: playback.replay().clone(),
            tick: playback.tick(),
            is_paused: playback.is_paused() || playback.is_at_end(),
            speed: playback.speed(),
            camera: self.camera(playback),
            warnings: playback.warnings().to_vec(),
            commands: self.commands,
            uses_pad,
        }
    }

    fn camera(&self, playback: &Playback) -> ReplayCamera {
        let first = playback.watched().unwrap_or(PlayerIndex(0));
        self.camera.unwrap_or(ReplayCamera::Player(first))
    }

    /// Before the playback's update: carries out what has been asked, by the session and by `devices`.
    pub fn update(&mut self, playback: &mut Playback, devices: Option<&Devices>, dt: f32) {
        if let Some(devices) = devices {
            let status = self.status(playback, false);
            self.waiting.extend(self.keys.read(devices, &status, dt));
        }
        let mut camera = self.camera(playback);
        for command in std::mem::take(&mut self.waiting) {
            self.commands = self.commands.wrapping_add(1);
            move_playback(command, playback);
            camera = self.move_camera(command, camera, playback.world());
        }
        let world = playback.world();
        if let Some(player) = camera.player()
            && world
                .player(player)
                .is_none_or(|it| it.role != Role::Player)
        {
            camera = self.move_camera(ReplayCommand::NextPlayer, camera, world);
        }
        self.last_player = camera.player().or(self.last_player);
        self.camera = Some(camera);
        playback.watch(match camera {
            ReplayCamera::Player(player) => Some(player),
            _ => None,
        });
    }

    fn move_camera(
        &self,
        command: ReplayCommand,
        from: ReplayCamera,
        world: &World,
    ) -> ReplayCamera {
        let present = from.player().or(self.last_player);
        let playing = world.players().iter().filter(|it| it.role == Role::Player);
        let mut playing = playing.map(|player| player.index);
        let player = match (command, from) {
            (ReplayCommand::Camera(camera), _) => return camera,
            (ReplayCommand::NextCamera, ReplayCamera::Player(it)) => {
                return ReplayCamera::Chase(it);
            }
            (ReplayCommand::NextCamera, ReplayCamera::Chase(_)) => return ReplayCamera::Free,
            (ReplayCommand::NextCamera, _) => present.or(playing.next()),
            (ReplayCommand::NextPlayer, _) => {
                let next = playing.clone().find(|&it| Some(it) > present);
                next.or(playing.next())
            }
            (ReplayCommand::PreviousPlayer, _) => {
                let before = playing.clone().rfind(|&it| Some(it) < present);
                before.or(playing.next_back())
            }
            _ => None,
        };
        match (player, from) {
            (None, _) => from,
            (Some(player), ReplayCamera::Chase(_)) => ReplayCamera::Chase(player),
            (Some(player), _) => ReplayCamera::Player(player),
        }
    }

    /// After the playback's update, in a frame of `dt` real seconds.
    pub fn shot(&mut self, playback: &Playback, dt: f32) -> Shot {
        let (tick, seeks) = (playback.tick(), playback.seeks());
        let before = self.shown.replace((tick, seeks));
        let before = before.filter(|&(_, earlier)| earlier == seeks);
        let (world, recorders) = (playback.world(), playback.replay().recorded_by());
        Shot {
            chases: self.camera(playback).player().map(|player| {
                let killer = world
                    .pawn_of(player)
                    .is_none()
                    .then(|| killer_of(player, playback));
                killer.flatten().unwrap_or(player)
            }),
            has_own_values: recorders.is_empty()
                || playback.watched().is_some_and(|it| recorders.contains(&it)),
            is_cut: before.is_none(),
            dt: match before {
                None => 0.0,
                Some((before, _)) if playback.is_paused() || playback.is_at_end() => {
                    world.now().rate.seconds(tick.since(before))
                }
                Some(_) => dt * playback.speed(),
            },
        }
    }
}

fn move_playback(command: ReplayCommand, playback: &mut Playback) {
    let (replay, now) = (playback.replay().clone(), playback.tick());
    let ticks = |seconds| replay.tick_rate().ticks(seconds);
    let marks = replay.marks().iter().filter(|mark| is_marked(&mark.kind));
    let mut marks = marks.map(|mark| Tick(mark.tick.0.saturating_sub(ticks(RUN_UP))));
    match command {
        ReplayCommand::Play => {
            if playback.is_at_end() {
                playback.seek(replay.tick_at(0.0));
            }
            playback.set_paused(false);
        }
        ReplayCommand::Pause => playback.set_paused(true),
        ReplayCommand::Step(ticks) => playback.step(ticks),
        ReplayCommand::Speed(speed) => playback.set_speed(speed),
        ReplayCommand::Seek(tick) => playback.seek(tick),
        ReplayCommand::NextMark => {
            if let Some(tick) = marks.find(|&tick| tick > now) {
                playback.seek(tick);
            }
        }
        ReplayCommand::PreviousMark => {
            let mark = marks.rfind(|tick| tick.plus(ticks(GRACE)) < now);
            playback.seek(mark.unwrap_or(replay.first_tick()));
        }
        _ => {}
    }
}

fn is_marked(event: &EventKind) -> bool {
    matches!(event, EventKind::Elimination(_) | EventKind::Objective(_))
}

/// Whom a dead player was watching. After a seek, no event has told their view.
fn killer_of(player: PlayerIndex, playback: &Playback) -> Option<PlayerIndex> {
    let marks = playback.replay().marks();
    let past = marks.get(..marks.partition_point(|mark| mark.tick <= playback.tick()))?;
    let mut deaths = past.iter().rev().filter_map(|mark| match &mark.kind {
        EventKind::Elimination(death) => Some(death),
        _ => None,
    });
    deaths.find(|death| death.victim == player)?.killer
}
