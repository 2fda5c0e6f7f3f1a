//! From a request to join to a seat in the match, or to a refusal.

use std::{
    pin::Pin,
    task::{Context, Poll, Waker},
};

use muster_rules::{
    player::{PlayerIndex, Role},
    seats::Seat,
    time::{Now, TickTimer},
};

use super::{
    Server,
    peer::{Applicant, Member, Stage},
    returning::Claim,
    throttle::SECONDS_A_FAILURE,
};
use crate::{
    Authorized, DropReason, EventKind, JoinRequest, LeaveReason, Refusal,
    authority::Link,
    authorize::Fixed,
    protocol::{Credentials, Farewell, Pass, ToClient, encode},
};

/// The most applicants that a full server hears out at once.
const MAX_SEATLESS: usize = 16;

impl Applicant {
    fn poll(&mut self, now: Now) {
        if self.answer.is_none() {
            let task = Pin::new(&mut self.task);
            self.answer = match task.poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(answer) => Some(answer.unwrap_or(Err(Refusal::AuthorizationFailed))),
                Poll::Pending => self.deadline.expired(now).then_some(Err(Refusal::TimedOut)),
            };
        }
    }
}

impl Server {
    /// Holds a seat and asks the authorizer, unless the player has a pass to a seat of their own.
    pub(super) fn apply(&mut self, link: Link, credentials: Credentials) {
        let Link { connection, slot } = link;
        let Credentials {
            name,
            token,
            options,
            proof,
            pass,
        } = credentials;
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
            game: self.registry.name().into(),
            secret,
            proof,
        };
        let role = request.role();
        let seat = match self.place.game.authority.seats.hold(role) {
            Ok(seat) => Some(seat),
            Err(_) if !request.token.is_empty() && self.may_hear_without_seat() => None,
            Err(full) => return self.refuse(link, full.into()),
        };
        let now = self.now();
        let deadline = TickTimer::from_seconds(now, self.settings.authorization_timeout);
        let task = self
            .runtime
            .handle
            .spawn((self.settings.authorizer.0)(request));
        if let Some(peer) = self.peers.get_mut(&connection) {
            peer.applicants.insert(
                slot,
                Applicant {
                    seat,
                    role,
                    task,
                    answer: None,
                    asked_at: now.tick,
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
            .filter(|applicant| applicant.seat.is_none() && applicant.answer.is_none())
            .count()
            < MAX_SEATLESS
    }

    /// Admits or refuses those whose answer is back, or is overdue, in the order in which they asked.
    pub(super) fn admit_answered(&mut self) {
        let now = self.now();
        self.throttle.forget_old_failures(now);
        let mut answered = Vec::new();
        for (&connection, peer) in &mut self.peers {
            for (&slot, applicant) in &mut peer.applicants {
                applicant.poll(now);
                if applicant.answer.is_some() {
                    answered.push((applicant.asked_at, Link { connection, slot }));
                }
            }
        }
        answered.sort_by_key(|&(asked_at, _)| asked_at);
        for (_, link) in answered {
            self.decide(link);
        }
    }

    /// Acts on the authorizer's answer, unless the address has to wait its turn or the map is still
    /// being checked. Neither wait has a deadline, so neither may keep a seat from others for long.
    fn decide(&mut self, link: Link) -> Option<()> {
        let (now, needed) = (self.now(), self.needed_map());
        let peer = self.peers.get_mut(&link.connection)?;
        let origin = peer.origin();
        let applicant = peer.applicants.get_mut(&link.slot)?;
        let is_held_back = self.throttle.holds_back(origin, now);
        let awaits_map = matches!(applicant.answer, Some(Ok(_)))
            && peer.members.is_empty()
            && peer.map_check.has(&needed).is_none();
        let keeps_seat = awaits_map && !is_held_back && !applicant.deadline.expired(now);
        if let Some(seat) = applicant.seat.take_if(|_| !keeps_seat) {
            self.place.game.authority.seats.release(seat);
        }
        if is_held_back || awaits_map {
            return None;
        }
        let (answer, role) = (applicant.answer.take()?, applicant.role);
        peer.applicants.remove(&link.slot);
        if answer.is_err() && self.throttle.count_failure(origin, now) {
            let who = origin.map_or("connections without an address".into(), |it| it.to_string());
            self.note(EventKind::Warning(format!(
                "too many failed attempts to join from {who}: answers are slowed to one every {SECONDS_A_FAILURE} s"
            )));
        }
        if let Err(refusal) = answer.and_then(|authorized| self.let_in(link, authorized, role)) {
            self.refuse(link, refusal);
        }
        Some(())
    }

    fn let_in(
        &mut self,
        link: Link,
        mut authorized: Authorized,
        asked_for: Role,
    ) -> Result<(), Refusal> {
        if self.is_banned_identity(&authorized) || self.is_banned_address(link.connection) {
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
            self.direct(link.connection);
        }
    }

    pub(super) fn note_refusal(&mut self, mut refusal: Refusal) -> Refusal {
        refusal.make_plain();
        self.note(EventKind::Rejected(refusal.clone()));
        refusal
    }

    /// Turns one player away, and closes their connection unless others are behind it.
    pub(super) fn refuse(&mut self, link: Link, refusal: Refusal) {
        let refusal = self.note_refusal(refusal);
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
            self.note_drop(link.connection, DropReason::Refused(refusal.clone()));
            self.send_now(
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
