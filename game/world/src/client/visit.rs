//! A client's stay in one place: loading it, then releasing its news in step with its snapshots.

use std::{collections::VecDeque, task::Poll, time::Duration};

use muster_rules::time::Tick;

use super::{Client, Ending, mirror::Mirror};
use crate::{
    Event, EventKind, GameState, Random,
    brain::Pilot,
    protocol::{News, Report, ToServer, Travel},
    random::Stream,
};

pub(super) struct Visit {
    pub travel: Travel,
    /// `None` in the lobby, and while the map is loading.
    pub mirror: Option<Mirror>,
    pub news: VecDeque<(Tick, News)>,
}

impl Visit {
    pub fn state(&self) -> &GameState {
        self.mirror
            .as_ref()
            .map_or(&self.travel.state, |mirror| &mirror.world.state)
    }

    /// Applies the news of every tick up to `until`, and passes on its events.
    pub fn release(&mut self, until: Tick, events: &mut Vec<Event>) {
        let state = self
            .mirror
            .as_mut()
            .map_or(&mut self.travel.state, |mirror| &mut mirror.world.state);
        while let Some((tick, news)) = self.news.pop_front_if(|(tick, _)| *tick <= until) {
            match news {
                News::Update(changes, kinds) => {
                    changes.apply(state);
                    events.extend(kinds.into_iter().map(|kind| Event { tick, kind }));
                }
                News::Game(message) => events.push(Event {
                    tick,
                    kind: EventKind::Game(message),
                }),
            }
        }
    }
}

impl Client {
    /// Releases all that is held back, since no more snapshots will come for it.
    pub(super) fn flush_news(&mut self) {
        self.visit
            .iter_mut()
            .for_each(|visit| visit.release(Tick(u32::MAX), &mut self.events));
    }

    /// Leaves the present, for a match that comes after `wait`.
    pub(super) fn await_broadcast(&mut self, wait: Duration) {
        self.flush_news();
        self.record_events();
        self.end_replay();
        self.stats.snapshots = self.stats().snapshots;
        (self.visit, self.broadcast_wait) = (None, Some(wait));
    }

    pub(super) fn begin_visit(&mut self, travel: Travel) {
        self.flush_news();
        self.record_events();
        // One who has reconnected goes on with their replay.
        let place = |travel: &Travel| (travel.epoch, travel.opened_at, travel.schema);
        if self.visit.as_ref().map(|visit| place(&visit.travel)) != Some(place(&travel)) {
            self.end_replay();
        }
        self.broadcast_wait = None;
        let game_type = travel.state.chosen_rules().game_type.clone();
        let kind = EventKind::Travel {
            map: travel.map.clone(),
            game_type,
            tick_rate: travel.rate,
        };
        self.events.push(Event {
            tick: travel.opened_at,
            kind,
        });
        let mut present: Vec<_> = travel.state.players().iter().collect();
        present.sort_by_key(|player| player.arrival);
        let joined = present.into_iter().map(|player| Event {
            tick: player.joined_at,
            kind: EventKind::joined(player),
        });
        self.events.extend(joined);
        self.locals
            .values_mut()
            .for_each(|local| local.play = Default::default());
        self.shows_level = self.shows_level.and(Some(false));
        self.stats.snapshots = self.stats().snapshots;
        self.visit = Some(Visit {
            travel,
            mirror: None,
            news: VecDeque::new(),
        });
    }

    pub(super) fn load_map(&mut self) -> Result<(), Ending> {
        let Some(visit) = self.visit.as_mut().filter(|visit| visit.mirror.is_none()) else {
            return Ok(());
        };
        let Some(name) = visit.travel.map.clone() else {
            // The lobby has no snapshots to wait for.
            self.flush_news();
            return Ok(());
        };
        let Poll::Ready(map) = self.maps.load(&name) else {
            return Ok(());
        };
        let map = map.map_err(|cause| Ending::Failed(cause.to_string()))?;
        let Some(mirror) = Mirror::new(&self.registry, map, &visit.travel) else {
            let tick = visit.travel.opened_at;
            return Err(self.mismatch(name, tick));
        };
        visit.mirror = Some(mirror);
        self.report(Report::Loaded);
        Ok(())
    }

    /// Moves the world on by `elapsed`, and says for how many ticks input was made.
    pub(super) fn simulate(&mut self, elapsed: Duration) -> u32 {
        self.start_pilots();
        let Some(mirror) = self.visit.as_mut().and_then(|visit| visit.mirror.as_mut()) else {
            return 0;
        };
        let ticks = mirror.replica.advance(elapsed);
        if let Some(shown) = mirror.view_tick() {
            self.show_news(shown);
        }
        let Some(mirror) = self.visit.as_mut().and_then(|visit| visit.mirror.as_mut()) else {
            return 0;
        };
        mirror.follow_snapshots();
        mirror.count_losses(&mut self.stats);
        mirror.reconcile(&self.locals, &mut self.stats);
        let mut count = 0;
        for tick in ticks {
            mirror.predict(
                Tick(tick.0),
                &mut self.locals,
                self.checks_determinism,
                &mut self.events,
                &mut self.faults,
            );
            count += 1;
        }
        mirror.show(elapsed, &self.locals, &mut self.stats);
        if let Some(datagram) = mirror.replica.datagram() {
            // One that cannot be sent is a lost one, and the next repeats its input.
            _ = self.transport.send_datagram(datagram);
        }
        self.report_readiness();
        count
    }

    fn show_news(&mut self, shown: Tick) {
        self.record_until(shown);
        if let Some(visit) = &mut self.visit {
            visit.release(shown, &mut self.events);
            if let Some(mirror) = &mut visit.mirror {
                mirror.world.now.tick = shown;
            }
        }
    }

    pub(super) fn report(&mut self, report: Report) {
        if let Some(epoch) = self.visit.as_ref().map(|visit| visit.travel.epoch) {
            self.send(&ToServer::About { epoch, report });
        }
    }

    fn start_pilots(&mut self) {
        let Some(Visit {
            mirror: Some(mirror),
            travel,
            ..
        }) = &self.visit
        else {
            return;
        };
        let map = mirror.world.map();
        let idle = |local: &&mut super::local::Local| {
            local.play.pilot.is_none() && local.play.input.is_none()
        };
        for local in self
            .locals
            .values_mut()
            .filter(|local| local.application.autoplay)
            .filter(idle)
        {
            let brain = map
                .settings()
                .bot_controller
                .and_then(|prefab| map.prefab(prefab)?.new_brain());
            local.play.pilot = brain.zip(local.player).map(|(brain, player)| {
                let random = Random::new(
                    travel.opened_at.0.into(),
                    travel.epoch.into(),
                    Stream::Brain(player.0.into()),
                );
                Pilot { brain, random }
            });
        }
    }

    fn report_readiness(&mut self) {
        if self.shows_level == Some(false) {
            return;
        }
        let Some(Visit {
            mirror: Some(mirror),
            ..
        }) = &self.visit
        else {
            return;
        };
        let mut ready = Vec::new();
        for (&slot, local) in self
            .locals
            .iter_mut()
            .filter(|(_, local)| !local.play.has_reported_ready)
        {
            if local
                .player
                .and_then(|player| mirror.world.pawn_of(player))
                .is_some()
            {
                local.play.has_reported_ready = true;
                ready.push(slot);
            }
        }
        ready
            .into_iter()
            .for_each(|slot| self.report(Report::Ready(slot)));
    }
}
