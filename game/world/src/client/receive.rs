//! Reading what the server sends.

use muster_net::{ClientEvent, Disconnect};
use muster_rules::{player::plain_text, time::Tick};

use super::{Application, Client, Ending, Status, maps::MapCheck};
use crate::{
    Event, EventKind, LocalSlot, Refusal,
    protocol::{Build, Credentials, Farewell, ToClient, ToServer, decode},
};

/// The most news that is held back, as for a map that never finishes loading.
const MAX_NEWS: usize = 100_000;
/// The most characters of a server's words that are shown.
const MAX_WORDS: usize = 200;

impl Client {
    pub(super) fn receive(&mut self) -> Result<(), Ending> {
        while let Some(event) = self.transport.poll() {
            match event {
                ClientEvent::Connected => self.say_hello(),
                ClientEvent::Message(bytes) => {
                    let unreadable = || {
                        Ending::ConnectionLost(
                            "the server sent a message that cannot be read".into(),
                        )
                    };
                    self.read_message(decode(&bytes).ok_or_else(unreadable)?)?;
                }
                ClientEvent::Datagram(bytes) => {
                    if let Some(mirror) =
                        self.visit.as_mut().and_then(|visit| visit.mirror.as_mut())
                    {
                        // A datagram that is late, damaged or for an earlier map is routine.
                        _ = mirror.replica.receive(&bytes);
                    }
                }
                ClientEvent::Closed(why) => {
                    let ending = self.read_farewell(&why);
                    // The new connection is left until the next frame, in case it fails at once.
                    return self.redial(&why, ending);
                }
            }
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, slot: LocalSlot) {
        let Some(local) = self.locals.get(&slot) else {
            return;
        };
        let Application {
            name,
            token,
            options,
            password,
            ..
        } = local.application.clone();
        let proof = password
            .zip(self.transport.channel_secret())
            .map(|(password, secret)| password.prove(self.registry.name(), &secret));
        let credentials = Credentials {
            name,
            token,
            options,
            proof: proof.unwrap_or_default(),
            pass: local.pass,
        };
        self.send(&ToServer::Join(slot, credentials));
    }

    fn say_hello(&mut self) {
        self.is_connected = true;
        if self.status == Status::Connecting {
            self.status = Status::Applying;
        }
        self.send(&Build::of(&self.registry));
        LocalSlot::ALL.into_iter().for_each(|slot| self.apply(slot));
    }

    fn read_message(&mut self, message: ToClient) -> Result<(), Ending> {
        match message {
            ToClient::Admitted { slot, player, pass } => {
                self.status = Status::Joined;
                self.locals
                    .get_mut(&slot)
                    .into_iter()
                    .for_each(|local| (local.player, local.pass) = (Some(player), Some(pass)));
            }
            ToClient::Refused {
                slot,
                refusal,
                tick,
            } => {
                self.locals.remove(&slot);
                self.note_refusal(refusal, tick);
            }
            ToClient::Dismissed { slot, .. } => _ = self.locals.remove(&slot),
            ToClient::Travel(travel) => {
                let checked = self.map_check.as_ref().map(|check| &check.name);
                if let Some(name) = travel.map.as_ref().filter(|&name| Some(name) != checked) {
                    self.map_check = Some(MapCheck::of(name.clone()));
                }
                self.begin_visit(*travel);
            }
            ToClient::Declined(slot, reason) => {
                let tick = self.world().map_or(Tick(0), |world| world.now().tick);
                self.events.push(Event {
                    tick,
                    kind: EventKind::Declined { slot, reason },
                });
            }
            ToClient::Delayed(wait) => self.await_broadcast(wait),
            ToClient::Pings(pings) => self.pings = pings,
            ToClient::CheckMap(name) => self.map_check = Some(MapCheck::of(name)),
            ToClient::Timed(tick, news) => match &mut self.visit {
                Some(visit) if visit.news.len() < MAX_NEWS => visit.news.push_back((tick, news)),
                _ => {
                    return Err(Ending::ConnectionLost(
                        "this machine has fallen too far behind the server".into(),
                    ));
                }
            },
        }
        Ok(())
    }

    /// This machine has found by itself that it cannot play the server's map.
    pub(super) fn mismatch(&mut self, map: String, tick: Tick) -> Ending {
        self.flush_news();
        Ending::Refused(self.note_refusal(Refusal::ContentMismatch(map), tick))
    }

    fn note_refusal(&mut self, mut refusal: Refusal, tick: Tick) -> Refusal {
        refusal.make_plain();
        self.events.push(Event {
            tick,
            kind: EventKind::Rejected(refusal.clone()),
        });
        refusal
    }

    fn read_farewell(&mut self, why: &Disconnect) -> Ending {
        self.flush_news();
        let Disconnect::ClosedByPeer(reason) = why else {
            let ending = if self.status == Status::Connecting {
                Ending::Unreachable
            } else {
                Ending::ConnectionLost
            };
            return ending(why.to_string());
        };
        match decode(reason) {
            Some(Farewell::Refused(refusal, tick)) => {
                Ending::Refused(self.note_refusal(refusal, tick))
            }
            Some(Farewell::Kicked(words)) => Ending::Kicked(plain_text(&words, MAX_WORDS)),
            Some(Farewell::Replaced) => Ending::Replaced,
            Some(Farewell::Goodbye) => Ending::ServerEnded,
            Some(Farewell::Violation(words)) => Ending::ConnectionLost(format!(
                "the server dropped this client: {}",
                plain_text(&words, MAX_WORDS)
            )),
            Some(Farewell::Idle) => Ending::ConnectionLost(
                "the server dropped this client: it never asked to join".into(),
            ),
            None => Ending::ConnectionLost("the server closed the connection".into()),
        }
    }
}
