//! The broadcast delay: a machine on which nobody plays is sent each match late.
//!
//! Its messages wait in a queue of its own. Snapshots cannot, since they build on what the client has
//! acknowledged, so the entities wait on a tape, and a second broadcaster encodes them when they are due.

mod feed;
mod tape;

use std::collections::VecDeque;

use muster_net::{Broadcaster, Bytes, ConnectionId, Epoch, SendOptions};
use muster_rules::{player::Role, time::Tick};

pub(super) use self::feed::Feed;
use self::{
    feed::Held,
    tape::{Picture, Tape},
};
use super::{Server, ServerSettings, peer::Stage, publish::each_entity};
use crate::{
    ActorId, HookFault, LeaveReason,
    protocol::{Farewell, Report, ToClient, decode, encode, net_rate},
};

#[derive(Default)]
pub(super) struct Broadcast {
    /// One for each match that a spectator has yet to see the end of, the oldest first.
    tapes: VecDeque<Tape>,
    /// When the spectators will have seen the end of the session's last match.
    ends_at: Option<Tick>,
}

impl Broadcast {
    /// Takes in a spectator's acknowledgements.
    pub fn receive(&mut self, from: ConnectionId, datagram: &[u8]) {
        for tape in &mut self.tapes {
            _ = tape.broadcaster.receive(from, datagram);
        }
    }

    pub fn forget(&mut self, connection: ConnectionId) {
        for tape in &mut self.tapes {
            tape.broadcaster.remove_client(connection);
        }
    }
}

/// A match's late snapshots have an epoch of their own, so that neither end can take a datagram that
/// is still on its way from before a change of role for one from after it.
fn late(epoch: Epoch) -> Epoch {
    Epoch(epoch.0 ^ 0x8000)
}

impl Server {
    /// In ticks.
    fn delay(&self) -> u32 {
        let seconds = self.settings.broadcast_delay;
        let seconds = seconds.clamp(0.0, ServerSettings::MAX_BROADCAST_DELAY);
        self.now().rate.ticks(seconds)
    }

    fn feed_mut(&mut self, connection: ConnectionId) -> Option<&mut Feed> {
        self.peers.get_mut(&connection)?.feed.as_mut()
    }

    /// Whether nobody plays at a machine. `None` while its last player is being seen off.
    fn only_watches(&self, connection: ConnectionId) -> Option<bool> {
        // The machine that runs the server knows the present in any case.
        let is_host = self.hall.as_ref().and_then(|hall| hall.host) == Some(connection);
        if is_host || self.delay() == 0 {
            return Some(false);
        }
        let peer = self.peers.get(&connection)?;
        let players = peer.players().filter_map(|it| self.world().player(it));
        let players = players.filter(|player| peer.has(player.combatant()));
        let watches = players.map(|player| player.role != Role::Player);
        let watches = watches.reduce(|all, one| all && one);
        watches.or(peer.members.is_empty().then_some(true))
    }

    /// Gives the message back, unless it has to wait.
    pub(super) fn hold_back(&mut self, to: ConnectionId, message: Bytes) -> Option<Bytes> {
        let (now, delay) = (self.now().tick, self.delay());
        let Some(feed) = self.feed_mut(to) else {
            return Some(message);
        };
        // The lobby has no secrets: its news waits only for the end of the match before it.
        let until = now.plus(if feed.is_in_match { delay } else { 0 });
        feed.hold(until, Held::Message(message));
        None
    }

    /// Tells a machine where the session is: now, or after the delay if nobody plays there.
    pub(super) fn direct(&mut self, connection: ConnectionId) {
        let (now, is_match) = (self.now().tick, !self.place.is_lobby);
        let due = now.plus(self.delay());
        let watches = self.only_watches(connection) == Some(true);
        if !watches {
            self.go_live(connection);
        }
        let Some(peer) = self.peers.get_mut(&connection) else {
            return;
        };
        peer.stage = Stage::Loading;
        self.place.broadcaster.remove_client(connection);
        if watches && is_match {
            peer.feed.get_or_insert_default();
        }
        let mut travel = self.place.directions();
        let Some(feed) = &mut peer.feed else {
            return self.send(connection, encode(&ToClient::Travel(travel)));
        };
        if is_match {
            travel.epoch = late(self.place.epoch).0;
        }
        if !std::mem::replace(&mut feed.is_in_match, is_match) {
            feed.hold(now, Held::Wait(due));
        }
        feed.hold(due, Held::Message(encode(&ToClient::Travel(travel))));
    }

    /// Of what was held back, a machine that now plays gets only what is about its own seats. The rest
    /// is a spectator's view of the last few seconds, which may show more than a player's.
    fn go_live(&mut self, connection: ConnectionId) {
        let peer = self.peers.get_mut(&connection);
        let Some(mut feed) = peer.and_then(|peer| peer.feed.take()) else {
            return;
        };
        self.broadcast.forget(connection);
        while let Some(held) = feed.take_due(Tick(u32::MAX)) {
            if let Held::Message(message) = held
                && let Some(
                    ToClient::Admitted { .. } | ToClient::Dismissed { .. } | ToClient::CheckMap(_),
                ) = decode(&message)
            {
                self.send(connection, message);
            }
        }
    }

    /// Before any of a tick's news: moves those whose role has changed into the past, or out of it.
    pub(super) fn review_delays(&mut self) {
        if self.delay() == 0 {
            return;
        }
        let present = self.peers.iter().filter(|it| it.1.stage >= Stage::Loading);
        let present = present.map(|(&connection, peer)| (connection, peer.feed.is_some()));
        for (connection, is_late) in Vec::from_iter(present) {
            match (self.only_watches(connection), is_late) {
                (Some(true), false) if !self.place.is_lobby => self.direct(connection),
                (Some(false), true) => self.direct(connection),
                _ => {}
            }
        }
    }

    /// A report from a machine that is behind. Nothing that it says can get it the present.
    pub(super) fn read_late_report(&mut self, from: ConnectionId, epoch: Epoch, report: Report) {
        let tape = self.broadcast.tapes.iter_mut().find(|it| it.epoch == epoch);
        match (report, tape) {
            (Report::Loaded, Some(tape)) => tape.broadcaster.add_client(from),
            (request @ Report::Request(..), _) if epoch == late(self.place.epoch) => {
                self.read_report(from, request);
            }
            _ => {}
        }
    }

    /// Whether the session has to stay open for the spectators to see the end of its last match.
    pub(super) fn awaits_broadcast(&mut self) -> bool {
        let (now, delay) = (self.now().tick, self.delay());
        self.peers.values().any(|peer| peer.feed.is_some())
            && now < *self.broadcast.ends_at.get_or_insert(now.plus(delay))
    }

    /// At the end of each tick: records it, and sends what has waited long enough.
    pub(super) fn run_broadcast(&mut self) {
        let late = self.peers.iter().filter(|(_, peer)| peer.feed.is_some());
        let late = Vec::from_iter(late.map(|(&connection, _)| connection));
        if late.is_empty() {
            return self.broadcast.tapes.clear();
        }
        let outcome = self.record_tape(&late).and_then(|()| {
            late.iter().for_each(|&to| self.release_messages(to));
            self.play_tapes(&late)
        });
        self.faults.extend(outcome.err().map(|cause| HookFault {
            hook: "snapshot",
            subject: "the delayed broadcast".into(),
            cause,
        }));
    }

    fn record_tape(&mut self, machines: &[ConnectionId]) -> crate::HookResult {
        if self.place.is_lobby {
            return Ok(());
        }
        let (now, delay, epoch) = (self.now(), self.delay(), late(self.place.epoch));
        for connection in machines {
            let hidden = self.place.relevance.concealed_from(*connection);
            let hidden = hidden.map(|hidden| Vec::from_iter(hidden.keys().copied()));
            if let (Some(feed), Some(hidden)) = (self.feed_mut(*connection), hidden)
                && feed.hidden_now.as_ref() != Some(&hidden)
            {
                feed.hidden_now = Some(hidden.clone());
                feed.hold(now.tick.plus(delay), Held::Hidden(hidden));
            }
        }
        let (world, tapes) = (&self.place.game.authority, &mut self.broadcast.tapes);
        if tapes.back().is_none_or(|tape| tape.epoch != epoch) {
            let broadcaster = Broadcaster::new(&world.schema()?.0, epoch, net_rate(now.rate))?;
            tapes.push_back(Tape::new(epoch, broadcaster, delay));
        }
        let mut picture = Picture::default();
        each_entity(world, &mut self.place.stored, |entity, collections| {
            picture.add(entity, collections);
            Ok(())
        })?;
        if let Some(tape) = tapes.back_mut() {
            tape.record(now.tick, picture);
        }
        Ok(())
    }

    fn release_messages(&mut self, to: ConnectionId) {
        let now = self.now();
        while let Some(feed) = self.feed_mut(to) {
            match feed.take_due(now.tick) {
                Some(Held::Message(message)) => self.send_now(to, message),
                Some(Held::Hidden(hidden)) => feed.hidden_then = Some(hidden),
                Some(Held::Wait(until)) => {
                    let wait = now.rate.period() * until.since(now.tick);
                    self.send_now(to, encode(&ToClient::Delayed(wait)));
                }
                None if feed.is_overfull() => {
                    let words = "more happens here than the server can hold back for a spectator";
                    let reason = LeaveReason::Kicked(words.into());
                    self.disconnect(to, &Farewell::Kicked(words.into()), reason);
                }
                None if feed.has_caught_up() => self.go_live(to),
                None => break,
            }
        }
    }

    fn play_tapes(&mut self, machines: &[ConnectionId]) -> crate::HookResult {
        let (now, present) = (self.now(), late(self.place.epoch));
        let Some(until) = now.tick.0.checked_sub(self.delay()) else {
            return Ok(());
        };
        for tape in &mut self.broadcast.tapes {
            if !tape.play(Tick(until))? {
                continue;
            }
            for &to in machines {
                let feed = self.peers.get(&to).and_then(|peer| peer.feed.as_ref());
                let Some(hidden) = feed.and_then(|feed| feed.hidden_then.as_ref()) else {
                    continue;
                };
                let mut options = SendOptions::default();
                options.datagram_size = self.transport.max_datagram_size(to);
                let room = self.transport.room(to, now.rate.period());
                options.budget = options.budget.min(room.unwrap_or(usize::MAX));
                let is_shown = |id| hidden.binary_search(&ActorId::of_entity(id)).is_err();
                let priority = |id| is_shown(id).then_some(1.0);
                for datagram in tape.broadcaster.snapshot_with(to, options, priority) {
                    _ = self.transport.send_datagram(to, datagram);
                }
            }
        }
        let tapes = &mut self.broadcast.tapes;
        tapes.retain(|tape| tape.epoch == present || !tape.is_empty());
        Ok(())
    }
}
