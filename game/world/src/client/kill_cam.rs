//! The kill cam: a dead player's last seconds again, out of what their own machine was sent.

use std::{collections::BTreeMap, time::Duration};

use muster_rules::{
    match_state::Phase,
    player::{PlayerIndex, Role},
    time::Tick,
};

use super::Client;
use crate::{Event, EventKind, LocalSlot, Playback, World};

/// Seconds after a death at which its kill cam begins, so that it can show as many after it.
const AFTERMATH: f32 = 0.4;
/// With less than this to show before the death, there is no kill cam.
const SHORTEST: f32 = 0.5;

/// One player's death being played again, while the match goes on. The rule `flow.kill_cam_seconds`
/// turns it on, and [`Client::kill_cam`] gives it.
pub struct KillCam {
    playback: Playback,
    kill: Kill,
    from: Tick,
    viewpoint: PlayerIndex,
    events: Vec<Event>,
}

#[derive(Clone, Copy)]
struct Kill {
    killer: PlayerIndex,
    victim: PlayerIndex,
    tick: Tick,
}

impl KillCam {
    /// The match as it was, at the moment being shown.
    pub fn world(&self) -> &World {
        self.playback.world()
    }

    /// What happened there during the client's last update.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Who made the kill.
    pub fn killer(&self) -> PlayerIndex {
        self.kill.killer
    }

    /// The tick on which they did.
    pub fn killed_at(&self) -> Tick {
        self.kill.tick
    }

    /// Whose eyes it looks through: the killer's, or the victim's own while this machine was not
    /// sent the killer's pawn.
    pub fn viewpoint(&self) -> PlayerIndex {
        self.viewpoint
    }

    /// How much of it has been played, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let length = self.playback.replay().last_tick().since(self.from);
        self.playback.tick().since(self.from) as f32 / length.max(1) as f32
    }

    fn play(&mut self, elapsed: Duration) {
        self.playback.update(elapsed);
        self.events = self.playback.take_events();
        let mut both = [self.kill.killer, self.kill.victim].into_iter();
        let present = both.find(|&player| self.world().pawn_of(player).is_some());
        self.viewpoint = present.unwrap_or(self.viewpoint);
    }
}

impl std::fmt::Debug for KillCam {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("KillCam")
            .field("killer", &self.kill.killer)
            .field("world", self.world())
            .finish_non_exhaustive()
    }
}

/// Those of one machine's players.
#[derive(Default)]
pub(super) struct KillCams {
    /// Deaths whose aftermath is still being shown.
    due: BTreeMap<LocalSlot, Kill>,
    playing: BTreeMap<LocalSlot, KillCam>,
}

impl Client {
    /// The kill cam that a player at this machine is being shown. It ends by itself, at the latest
    /// when they have a pawn again or the match is over.
    pub fn kill_cam(&self, slot: LocalSlot) -> Option<&KillCam> {
        self.kill_cams.playing.get(&slot)
    }

    /// Ends a player's kill cam. They respawn no sooner.
    pub fn skip_kill_cam(&mut self, slot: LocalSlot) {
        self.kill_cams.playing.remove(&slot);
    }

    /// The events from `fresh` on are those of this update.
    pub(super) fn run_kill_cams(&mut self, elapsed: Duration, fresh: usize) {
        let mut cams = std::mem::take(&mut self.kill_cams);
        let seconds = self.world().map(|it| it.rules().flow.kill_cam_seconds);
        let Some(seconds) = seconds.filter(|&it| it > 0.0) else {
            return self.keep_for_kill_cam(0.0);
        };
        self.keep_for_kill_cam(seconds + 2.0 * AFTERMATH);
        for event in self.events.iter().skip(fresh) {
            match &event.kind {
                EventKind::Travel { .. } => cams = KillCams::default(),
                EventKind::Elimination(death) => {
                    let (victim, tick) = (death.victim, event.tick);
                    let slot = self.players().find(|&(_, player)| player == victim);
                    if let (Some((slot, _)), Some(killer)) = (slot, death.killer) {
                        cams.due.insert(
                            slot,
                            Kill {
                                killer,
                                victim,
                                tick,
                            },
                        );
                    }
                }
                _ => {}
            }
        }
        cams.due.retain(|&slot, _| self.is_dead(slot));
        (cams.playing).retain(|&slot, cam| self.is_dead(slot) && !cam.playback.is_at_end());
        cams.playing.values_mut().for_each(|cam| cam.play(elapsed));

        let now = self.world().map(World::now);
        let is_ripe = |_: &LocalSlot, kill: &mut Kill| {
            now.is_some_and(|now| now.rate.seconds(now.tick.since(kill.tick)) >= AFTERMATH)
        };
        for (slot, kill) in cams.due.extract_if(.., is_ripe) {
            let cam = self.start_kill_cam(kill, seconds);
            cams.playing.extend(cam.map(|cam| (slot, cam)));
        }
        self.kill_cams = cams;
    }

    /// Only when the rule changes, so that a game without a kill cam can keep what it likes.
    fn keep_for_kill_cam(&mut self, seconds: f32) {
        if std::mem::replace(&mut self.kill_cam_keeps, seconds) != seconds {
            self.keep_recent(seconds);
        }
    }

    fn is_dead(&self, slot: LocalSlot) -> bool {
        let state = self.game_state().filter(|it| it.phase() != Phase::Over);
        let me = state.and_then(|state| state.player(self.player(slot)?));
        me.is_some_and(|me| me.role == Role::Player && me.pawn.is_none())
    }

    fn start_kill_cam(&mut self, kill: Kill, seconds: f32) -> Option<KillCam> {
        let world = self.world()?;
        let (now, map) = (world.now(), world.map().clone());
        // It starts later rather than let the respawn cut it off before the kill.
        let wait = world.player(kill.victim)?.respawn.remaining(now);
        let lead = wait.map_or(seconds, |wait| seconds.min(wait - AFTERMATH));
        if lead < SHORTEST.min(seconds) {
            return None;
        }
        let replay = self.recent_replay()?;
        let playback = Playback::new(&self.registry, map, replay);
        let playback = playback.inspect_err(|error| tracing::warn!("no kill cam: {error}"));
        let mut playback = playback.ok()?;
        playback.watch(Some(kill.victim));
        playback.seek(Tick(kill.tick.0.saturating_sub(now.rate.ticks(lead))));
        let mut cam = KillCam {
            from: playback.tick(),
            playback,
            kill,
            viewpoint: kill.victim,
            events: Vec::new(),
        };
        cam.play(Duration::ZERO);
        Some(cam)
    }
}
