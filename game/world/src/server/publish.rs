//! Telling clients about a tick: its events, what it changed, and its snapshot.

use muster_net::{
    Bytes, Collections, ConnectionId, Entity, NetTick, RecordError, SendError, SendOptions,
};

use super::{
    Server,
    peer::{Peer, Stage},
    relevance::Visibility,
    stored_actors::StoredActors,
    travel::Place,
};
use crate::{
    ActorId, Authority, EventKind, HookFault, LeaveReason, Recipients,
    authority::Letter,
    game_state::Changes,
    protocol::{Farewell, News, ToClient, encode},
};

impl Server {
    pub(super) fn publish(&mut self) {
        tracing::trace_span!("events").in_scope(|| self.publish_news());
        if self.peers.is_empty() {
            return;
        }
        tracing::trace_span!("record").in_scope(|| {
            if let Err(cause) = self.place.record() {
                self.faults.push(HookFault {
                    hook: "snapshot",
                    subject: "the world".into(),
                    cause: cause.into(),
                });
            }
        });
        tracing::trace_span!("snapshots").in_scope(|| self.send_snapshots());
    }

    pub(super) fn publish_news(&mut self) {
        self.review_delays();
        let place = &mut self.place;
        place.relevance.update(&mut place.game, &self.peers);
        self.publish_changes();
        self.publish_messages();
        self.see_off_departed();
    }

    /// Sends a message, after the broadcast delay if that holds for the machine.
    pub(super) fn send(&mut self, to: ConnectionId, message: Bytes) {
        if let Some(message) = self.hold_back(to, message) {
            self.send_now(to, message);
        }
    }

    pub(super) fn send_now(&mut self, to: ConnectionId, message: Bytes) {
        // A connection that has closed reports that by itself.
        if let Err(error @ SendError::TooLarge { .. }) = self.transport.send_message(to, message) {
            self.note(EventKind::Warning(format!(
                "a message to connection {to} was not sent: {error}"
            )));
        }
    }

    /// The machines that get the match's news, and that `is_meant` picks.
    fn audience(&self, is_meant: impl Fn(ConnectionId, &Peer) -> bool) -> Vec<ConnectionId> {
        let meant = self.peers.iter().filter(|&(&connection, peer)| {
            peer.stage >= Stage::Loading && is_meant(connection, peer)
        });
        meant.map(|(&connection, _)| connection).collect()
    }

    fn send_news(&mut self, news: News, audience: &[ConnectionId]) {
        if !audience.is_empty() {
            let message = encode(&ToClient::Timed(self.now().tick, news));
            for &connection in audience {
                self.send(connection, message.clone());
            }
        }
    }

    fn publish_changes(&mut self) {
        let mut events = std::mem::take(&mut self.place.game.authority.outbox.events);
        events.iter().for_each(|news| self.note(news.event.clone()));
        events.retain(|news| {
            !matches!(
                news.event,
                EventKind::Warning(_) | EventKind::SpawnExplained(_) | EventKind::Fired(_)
            )
        });
        let changes = Changes::between(&self.place.published, self.world().game_state());
        if changes == Changes::default() && events.is_empty() {
            return;
        }
        changes.clone().apply(&mut self.place.published);
        let gets_all = |connection, peer: &Peer| {
            let is_open = |news| self.place.relevance.is_open(connection, news);
            !peer.members.is_empty() && events.iter().all(is_open)
        };
        let trusted = self.audience(gets_all);
        for connection in self.audience(|connection, peer| !gets_all(connection, peer)) {
            // A machine whose next player is still applying needs the game state, and may not listen in.
            let has_players =
                (self.peers.get(&connection)).is_some_and(|it| !it.members.is_empty());
            let told = events
                .iter()
                .filter(|news| has_players || !matches!(news.event, EventKind::Chat { .. }))
                .filter_map(|news| self.place.relevance.redact(connection, news));
            let told: Vec<_> = told.collect();
            if changes != Changes::default() || !told.is_empty() {
                self.send_news(News::Update(changes.clone().into(), told), &[connection]);
            }
        }
        let all = events.into_iter().map(|news| news.event).collect();
        self.send_news(News::Update(changes.into(), all), &trusted);
    }

    fn publish_messages(&mut self) {
        for letter in std::mem::take(&mut self.place.game.authority.outbox.messages) {
            self.note_for(letter.to, EventKind::Game(letter.message.clone()));
            let audience = self.audience(|connection, peer| self.is_for(&letter, connection, peer));
            self.send_news(News::Game(letter.message), &audience);
        }
    }

    fn is_for(&self, letter: &Letter, connection: ConnectionId, peer: &Peer) -> bool {
        let is_named = letter.named.is_some_and(|named| peer.has(named));
        let is_meant = match letter.to {
            Recipients::Player(_) => return is_named,
            Recipients::All => true,
            Recipients::AllBut(_) => !is_named,
            Recipients::Team(team) => {
                let mut players = peer.players().filter_map(|it| self.world().player(it));
                players.any(|player| player.team == Some(team) && peer.has(player.combatant()))
            }
        };
        let is_shown =
            |actor| self.place.relevance.visibility(connection, actor) == Visibility::Shown;
        is_meant && !peer.members.is_empty() && letter.sender.is_none_or(is_shown)
    }

    /// Tells those whom the match has removed, after they have been sent their own `Left`.
    fn see_off_departed(&mut self) {
        for (link, reason) in std::mem::take(&mut self.place.game.authority.outbox.departures) {
            let Some(peer) = self.peers.get_mut(&link.connection) else {
                continue;
            };
            peer.members.remove(&link.slot);
            match reason {
                LeaveReason::Kicked(ref words) if peer.is_empty() => {
                    self.disconnect(
                        link.connection,
                        &Farewell::Kicked(words.clone()),
                        reason.clone(),
                    );
                }
                reason => self.send(
                    link.connection,
                    encode(&ToClient::Dismissed {
                        slot: link.slot,
                        reason,
                    }),
                ),
            }
        }
    }

    fn send_snapshots(&mut self) {
        for (&connection, peer) in self
            .peers
            .iter()
            .filter(|(_, peer)| peer.stage == Stage::Loaded)
        {
            let Some(hidden) = self.place.relevance.concealed_from(connection) else {
                continue;
            };
            let world = &self.place.game.authority;
            let teams = peer
                .players()
                .filter_map(|player| world.player(player)?.team);
            let mut options = SendOptions::default();
            options.teams = teams.fold(0, |mask, team| mask | 1_u32.wrapping_shl(team.0.into()));
            options.datagram_size = self.transport.max_datagram_size(connection);
            let room = self.transport.room(connection, world.now.rate.period());
            options.budget = options.budget.min(room.unwrap_or(usize::MAX));
            let rank = |id| {
                let interest = |player| world.interest(player, ActorId::of_entity(id));
                peer.players().map(interest).max().unwrap_or(1)
            };
            let broadcaster = &mut self.place.broadcaster;
            let datagrams = if hidden.is_empty() {
                broadcaster.snapshot_ranked(connection, options, |_| Some(1.0), rank)
            } else {
                let priority = |id| (!hidden.contains_key(&ActorId::of_entity(id))).then_some(1.0);
                broadcaster.snapshot_ranked(connection, options, priority, rank)
            };
            // A datagram that cannot be sent is a lost one, and the next snapshot makes up for it.
            datagrams
                .into_iter()
                .for_each(|datagram| _ = self.transport.send_datagram(connection, datagram));
        }
    }
}

impl Place {
    fn record(&mut self) -> Result<(), RecordError> {
        let world = &self.game.authority;
        let mut recorder = self.broadcaster.record(NetTick(world.now.tick.0))?;
        each_entity(world, &mut self.stored, |entity, collections| {
            recorder.add_with(entity, collections)
        })
    }
}

/// Gives `add` each actor, as the network has it.
pub(super) fn each_entity(
    world: &Authority,
    stored: &mut StoredActors,
    mut add: impl FnMut(Entity<'_>, &Collections) -> Result<(), RecordError>,
) -> Result<(), RecordError> {
    for (actor, words) in stored.of(world) {
        let owner = actor.header.owner;
        let entity = Entity {
            id: actor.id.entity(),
            kind: actor.prefab.0,
            owner: owner
                .and_then(|owner| world.link_of(owner))
                .map(|link| link.connection),
            team: owner
                .and_then(|owner| world.player(owner)?.team)
                .map(|team| team.0),
            words,
        };
        add(entity, &actor.collections())?;
    }
    Ok(())
}
