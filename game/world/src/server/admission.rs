//! From a request to join to a seat in the match, or to a refusal.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll, Waker},
};

use muster_rules::{
    player::{PlayerIndex, Role},
    seats::Seat,
    time::TickTimer,
};
use tokio::runtime::{Builder, Handle, Runtime};

use super::{
    Server,
    peer::{Applicant, Member, Stage},
    returning::Claim,
};
use crate::{
    Authorized, EventKind, JoinRequest, LeaveReason, Refusal,
    authority::Link,
    authorize::Fixed,
    protocol::{Farewell, Papers, Pass, ToClient, encode},
};

/// The most applicants that a full server hears out at once.
const MOST_SEATLESS: usize = 16;

/// Where authorizers run.
pub(crate) struct Executor {
    handle: Handle,
    own: Option<Runtime>,
}

impl Executor {
    pub fn threaded() -> io::Result<Self> {
        let mut builder = Builder::new_multi_thread();
        let runtime = builder
            .worker_threads(1)
            .thread_name("muster-authorizer")
            .enable_all()
            .build()?;
        Ok(Self {
            handle: runtime.handle().clone(),
            own: Some(runtime),
        })
    }

    /// A runtime that someone else drives.
    pub fn borrowed(handle: Handle) -> Self {
        Self { handle, own: None }
    }
}

impl Drop for Executor {
    fn drop(&mut self) {
        // A plain drop would wait for an authorizer that blocks.
        self.own
            .take()
            .into_iter()
            .for_each(Runtime::shutdown_background);
    }
}

impl Applicant {
    fn poll(&mut self, now: muster_rules::time::Now) -> Option<Result<Authorized, Refusal>> {
        match Pin::new(&mut self.answer).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => Some(answer.unwrap_or(Err(Refusal::AuthorizationFailed))),
            Poll::Pending => self.deadline.expired(now).then_some(Err(Refusal::TimedOut)),
        }
    }
}

impl Server {
    /// Holds a seat and asks the authorizer, unless the player has a pass to a seat of their own.
    pub(super) fn apply(&mut self, link: Link, papers: Papers) {
        let (
            Link { connection, slot },
            Papers {
                name,
                token,
                options,
                proof,
                pass,
            },
        ) = (link, papers);
        if self.is_banned_address(connection) {
            return self.refuse(link, Refusal::Banned);
        }
        if pass.is_some_and(|pass| self.take_back(link, Claim::Pass(pass))) {
            return;
        }
        let (address, secret) = (
            self.transport.remote_address(connection),
            self.transport.channel_secret(connection),
        );
        let request = JoinRequest {
            connection,
            slot,
            name,
            token,
            options,
            address,
            secret,
            proof,
        };
        let role = request.role();
        let seat = match self.place.game.authority.seats.hold(role) {
            Ok(seat) => Some(seat),
            Err(_) if !request.token.is_empty() && self.may_hear_without_seat() => None,
            Err(full) => return self.refuse(link, full.into()),
        };
        let deadline = TickTimer::from_seconds(self.now(), self.settings.authorization_timeout);
        let answer = self
            .executor
            .handle
            .spawn((self.settings.authorizer.0)(request));
        if let Some(peer) = self.peers.get_mut(&connection) {
            peer.applicants.insert(
                slot,
                Applicant {
                    seat,
                    role,
                    answer,
                    deadline,
                },
            );
        }
    }

    /// Only the authorizer can tell whether a token is that of someone who has a seat already.
    fn may_hear_without_seat(&self) -> bool {
        let applicants = self
            .peers
            .values()
            .flat_map(|peer| peer.applicants.values());
        applicants
            .filter(|applicant| applicant.seat.is_none())
            .count()
            < MOST_SEATLESS
    }

    /// Admits or refuses those whose answer is back, or is overdue.
    pub(super) fn admit_answered(&mut self) {
        let now = self.now();
        let mut answered = Vec::new();
        for (&connection, peer) in &mut self.peers {
            for (&slot, applicant) in &mut peer.applicants {
                answered.extend(
                    applicant
                        .poll(now)
                        .map(|answer| (Link { connection, slot }, answer)),
                );
            }
        }
        for (link, answer) in answered {
            let peer = self.peers.get_mut(&link.connection);
            let Some(applicant) = peer.and_then(|peer| peer.applicants.remove(&link.slot)) else {
                continue;
            };
            applicant
                .seat
                .into_iter()
                .for_each(|seat| self.place.game.authority.seats.release(seat));
            if let Err(refusal) =
                answer.and_then(|authorized| self.let_in(link, authorized, applicant.role))
            {
                self.refuse(link, refusal);
            }
        }
    }

    fn let_in(
        &mut self,
        link: Link,
        mut authorized: Authorized,
        asked_for: Role,
    ) -> Result<(), Refusal> {
        if self.is_banned_identity(&authorized) {
            return Err(Refusal::Banned);
        }
        if authorized.is_vouched_for
            && self.take_back(link, Claim::Identity(&authorized.identity.id))
        {
            return Ok(());
        }
        authorized.fixed = Fixed {
            team: authorized.team.is_some(),
            role: authorized.fixed.role || authorized.role != asked_for,
        };
        let seat = self.place.game.authority.seats.hold(authorized.role)?;
        self.admit(link, seat, authorized, None);
        Ok(())
    }

    pub(super) fn admit(
        &mut self,
        link: Link,
        seat: Seat,
        mut authorized: Authorized,
        index: Option<PlayerIndex>,
    ) {
        self.dropouts.restore(link, &mut authorized);
        let combatant = match self.place.game.admit(link, seat, &authorized, index) {
            Ok(combatant) => combatant,
            Err(refusal) => return self.refuse(link, refusal),
        };
        let member = Member {
            player: combatant.player(),
            combatant,
            authorized,
        };
        self.welcome(link, member);
    }

    /// Tells a machine that one of its players is in, and where, if it does not know yet.
    pub(super) fn welcome(&mut self, link: Link, mut member: Member) {
        let Some(peer) = self.peers.get_mut(&link.connection) else {
            return;
        };
        let (player, pass) = (
            member.player,
            *member.authorized.pass.get_or_insert_with(Pass::new),
        );
        peer.members.insert(link.slot, member);
        if let Some(participant) = self.place.game.authority.participants.get_mut(&player) {
            participant.sees_level = peer.stage == Stage::Loaded;
        }
        let is_new_here = peer.stage == Stage::Greeted;
        peer.stage = peer.stage.max(Stage::Loading);
        self.send(
            link.connection,
            encode(&ToClient::Admitted {
                slot: link.slot,
                player,
                pass,
            }),
        );
        if is_new_here {
            self.send(link.connection, encode(&self.place.directions()));
        }
    }

    /// Turns one player away, and closes their connection unless others are behind it.
    pub(super) fn refuse(&mut self, link: Link, mut refusal: Refusal) {
        refusal.make_plain();
        self.note(EventKind::Rejected(refusal.clone()));
        let tick = self.now().tick;
        if self
            .peers
            .get(&link.connection)
            .is_some_and(|peer| peer.is_empty())
        {
            self.disconnect(
                link.connection,
                &Farewell::Refused(refusal, tick),
                LeaveReason::Quit,
            );
        } else {
            self.send(
                link.connection,
                encode(&ToClient::Refused {
                    slot: link.slot,
                    refusal,
                    tick,
                }),
            );
        }
    }
}
