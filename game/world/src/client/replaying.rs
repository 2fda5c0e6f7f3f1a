//! A client with no connection, which shows a replay as it would a match.

use std::{task::Poll, time::Duration};

use muster_net::{Conditions, SimNetwork};
use muster_rules::{player::PlayerIndex, time::Tick};

use super::{Application, Client, Ending, MapSource, Status};
use crate::{Event, EventKind, Playback, Registry, Replay};

pub(super) struct Replaying {
    pub replay: Replay,
    from: Tick,
    /// `None` until the map is loaded.
    playback: Option<Playback>,
}

impl Client {
    /// A client that shows `replay` from a tick on, once [`update`](Self::update) has loaded its map
    /// from `maps`. Its world, game state and events are the playback's, and its one player is the
    /// one who is [watched](Playback::watch). Whatever it is told to send goes nowhere.
    pub fn replaying(
        registry: Registry,
        maps: Box<dyn MapSource>,
        replay: Replay,
        from: Tick,
    ) -> Self {
        let nowhere = Box::new(SimNetwork::new(0).connect(Conditions::PERFECT));
        let mut client = Self::new(registry, maps, nowhere, Application::default());
        client.locals.clear();
        client.status = Status::Joined;
        client.events.push(Event {
            tick: replay.first_tick(),
            kind: EventKind::Travel {
                map: Some(replay.map_name().into()),
                game_type: replay.rules().game_type.clone(),
                tick_rate: replay.tick_rate(),
            },
        });
        client.replaying = Some(Replaying {
            replay,
            from,
            playback: None,
        });
        client
    }

    /// The playback of a [replaying](Self::replaying) client, once its map is loaded.
    pub fn playback(&self) -> Option<&Playback> {
        self.replaying.as_ref()?.playback.as_ref()
    }

    /// The same, to pause it, seek in it or choose whom it watches.
    pub fn playback_mut(&mut self) -> Option<&mut Playback> {
        self.replaying.as_mut()?.playback.as_mut()
    }

    /// Whose view a replay has, while they are in the match.
    pub(super) fn watched(&self) -> Option<PlayerIndex> {
        let playback = self.playback()?;
        Some(playback.world().player(playback.watched()?)?.index)
    }

    pub(super) fn play_replay(&mut self, elapsed: Duration) -> Result<(), Ending> {
        let Some(it) = &mut self.replaying else {
            return Ok(());
        };
        let name = it.replay.map_name();
        match &mut it.playback {
            Some(_) if self.shows_level == Some(false) => {}
            Some(playback) => {
                playback.update(elapsed);
                let events = playback.take_events().into_iter();
                let is_news = |it: &Event| !matches!(it.kind, EventKind::Travel { .. });
                self.events.extend(events.filter(is_news));
            }
            None if !self.maps.names().iter().any(|known| known == name) => {
                return Err(Ending::Failed(format!(
                    "the replay is of the map `{name}`, which this game does not have"
                )));
            }
            None => {
                let Poll::Ready(map) = self.maps.load(name) else {
                    return Ok(());
                };
                let map = map.map_err(|cause| Ending::Failed(cause.to_string()))?;
                let playback = Playback::new(&self.registry, map, it.replay.clone());
                let unplayable =
                    |why| Ending::Failed(format!("the replay cannot be played: {why}"));
                let playback = it.playback.insert(playback.map_err(unplayable)?);
                if it.from > playback.tick() {
                    playback.seek(it.from);
                }
            }
        }
        Ok(())
    }
}
