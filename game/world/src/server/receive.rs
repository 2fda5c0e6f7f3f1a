//! Reading what clients send, and dropping those who break the protocol.

use muster_net::{ConnectionId, Disconnect, Epoch, ServerEvent};

use super::{
    Server,
    peer::{Peer, Stage},
};
use crate::{
    DropReason, EventKind, LeaveReason, LocalSlot, Refusal, Request,
    authority::{Link, Participant},
    protocol::{Build, Farewell, Report, ToServer, decode, encode},
};

/// A flood cannot hold up the tick: whatever is beyond this waits for the next.
const MAX_EVENTS_A_TICK: usize = 20_000;

impl Server {
    pub(super) fn receive(&mut self) {
        for _ in 0..MAX_EVENTS_A_TICK {
            match self.transport.poll() {
                Some(ServerEvent::Connected(connection)) => self.add_peer(connection),
                Some(ServerEvent::Message(from, bytes)) => {
                    if let Err(violation) = self.read_message(from, &bytes) {
                        self.expel(from, violation);
                    }
                }
                // A datagram that is late, damaged or for an earlier map is routine.
                Some(ServerEvent::Datagram(from, bytes)) => {
                    _ = self.place.broadcaster.receive(from, &bytes);
                    self.broadcast.receive(from, &bytes);
                }
                Some(ServerEvent::Disconnected(connection, Disconnect::ClosedByPeer(_))) => {
                    self.drop_peer(connection, LeaveReason::Quit);
                }
                Some(ServerEvent::Disconnected(connection, why)) => {
                    self.note_drop(connection, DropReason::ConnectionLost(why.to_string()));
                    self.drop_peer(connection, LeaveReason::ConnectionLost);
                }
                None => break,
            }
        }
        let idle = self
            .peers
            .iter()
            .filter(|(_, peer)| peer.has_overstayed(self.now()));
        for connection in idle.map(|(&connection, _)| connection).collect::<Vec<_>>() {
            self.disconnect(connection, &Farewell::Idle, LeaveReason::Quit);
        }
    }

    fn add_peer(&mut self, connection: ConnectionId) {
        let address = self.transport.remote_address(connection);
        self.peers
            .insert(connection, Peer::new(self.now(), address));
        if let Some(hall) = self.hall.as_mut().filter(|_| address.is_none()) {
            hall.host.get_or_insert(connection);
        }
        if self.is_banned_address(connection) {
            let slot = LocalSlot::FIRST;
            self.refuse(Link { connection, slot }, Refusal::Banned);
        }
    }

    /// Closes a connection from this end.
    pub(super) fn disconnect(
        &mut self,
        connection: ConnectionId,
        farewell: &Farewell,
        reason: LeaveReason,
    ) {
        if let Some(reason) = farewell.drop_reason() {
            self.note_drop(connection, reason);
        }
        self.transport.close(connection, encode(farewell));
        self.drop_peer(connection, reason);
    }

    pub(super) fn note_drop(&mut self, connection: ConnectionId, reason: DropReason) {
        if let Some(address) = self.peers.get(&connection).map(|peer| peer.address) {
            self.note(EventKind::Dropped { address, reason });
        }
    }

    fn expel(&mut self, connection: ConnectionId, violation: &str) {
        self.disconnect(
            connection,
            &Farewell::Violation(violation.into()),
            LeaveReason::Kicked(violation.into()),
        );
    }

    fn drop_peer(&mut self, connection: ConnectionId, reason: LeaveReason) {
        LocalSlot::ALL
            .into_iter()
            .for_each(|slot| self.vacate(Link { connection, slot }, reason.clone()));
        self.peers.remove(&connection);
        self.place.broadcaster.remove_client(connection);
        self.broadcast.forget(connection);
    }

    /// Frees whatever one local player holds. An answer that is still to come for them is dropped.
    fn vacate(&mut self, link: Link, reason: LeaveReason) {
        let Some(peer) = self.peers.get_mut(&link.connection) else {
            return;
        };
        let game = &mut self.place.game;
        if let Some(seat) = peer
            .applicants
            .remove(&link.slot)
            .and_then(|applicant| applicant.seat)
        {
            game.authority.seats.release(seat);
        }
        if let Some(member) = peer.members.remove(&link.slot)
            && game.authority.link_of(member.player) == Some(link)
        {
            self.see_out(member, reason);
        }
        self.place
            .game
            .authority
            .outbox
            .departures
            .retain(|(departed, _)| *departed != link);
    }

    fn read_message(&mut self, connection: ConnectionId, bytes: &[u8]) -> Result<(), &'static str> {
        const UNREADABLE: &str = "it sent a message that cannot be read";
        let now = self.now();
        let Some(peer) = self.peers.get_mut(&connection) else {
            return Ok(());
        };
        if !peer.messages.spend(now) {
            return Err("it sent too many messages");
        }
        if peer.stage == Stage::Connected {
            let ours = Build::of(&self.registry);
            if decode::<Build>(bytes).ok_or(UNREADABLE)? == ours {
                peer.stage = Stage::Greeted;
            } else {
                let slot = LocalSlot::FIRST;
                self.refuse(
                    Link { connection, slot },
                    Refusal::VersionMismatch(ours.to_string()),
                );
            }
            return Ok(());
        }
        match decode(bytes).ok_or(UNREADABLE)? {
            ToServer::Join(slot, credentials) => {
                if peer.applicants.contains_key(&slot) || peer.members.contains_key(&slot) {
                    return Err("it joined twice in one slot");
                }
                self.apply(Link { connection, slot }, credentials);
            }
            ToServer::Command(slot, command) => self.hear(Link { connection, slot }, command),
            ToServer::Leave(slot) => self.vacate(Link { connection, slot }, LeaveReason::Quit),
            ToServer::About { epoch, report } if peer.feed.is_some() => {
                self.read_late_report(connection, Epoch(epoch), report)
            }
            ToServer::About { epoch, report } if epoch == self.place.epoch.0 => {
                self.read_report(connection, report)
            }
            ToServer::About { .. } => {}
            ToServer::MapDigest(name, digest) => self.read_map_digest(connection, name, digest),
        }
        Ok(())
    }

    pub(super) fn read_report(&mut self, connection: ConnectionId, report: Report) {
        let Some(peer) = self.peers.get_mut(&connection) else {
            return;
        };
        let game = &mut self.place.game;
        let player_in = |slot| {
            let player = peer.members.get(&slot)?.player;
            (game.authority.link_of(player) == Some(Link { connection, slot })).then_some(player)
        };
        let players = LocalSlot::ALL.map(player_in);
        let mut mark = |slot: LocalSlot, mark: fn(&mut Participant)| {
            let player = players[usize::from(slot.number())];
            player
                .and_then(|player| game.authority.participants.get_mut(&player))
                .map(mark)
        };
        match report {
            Report::Loaded if peer.stage == Stage::Loading => {
                peer.stage = Stage::Loaded;
                self.place.broadcaster.add_client(connection);
                LocalSlot::ALL
                    .into_iter()
                    .for_each(|slot| _ = mark(slot, |player| player.sees_level = true));
            }
            Report::Loaded => {}
            Report::Ready(slot) => _ = mark(slot, |player| player.has_reported_ready = true),
            Report::Request(slot, message) => {
                if let Some(player) = players[usize::from(slot.number())] {
                    game.hook("request_received", |mode, ctx| {
                        mode.request_received(ctx, &Request { player, message })
                    });
                    game.settle();
                }
            }
        }
    }
}
