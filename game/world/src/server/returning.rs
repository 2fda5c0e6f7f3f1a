//! People who come back: to the seat that was kept for them, or in place of their older connection.

use muster_rules::{player::PlayerIndex, seats::Seat, time::TickTimer};

use super::{Server, peer::Member};
use crate::{
    Authorized, LeaveReason,
    authority::{Link, Record, Source},
    protocol::{Farewell, Pass, ToClient, encode},
};

/// Someone whose connection was lost, and whose seat is kept.
pub(super) struct Absentee {
    seat: Seat,
    player: PlayerIndex,
    authorized: Authorized,
    record: Record,
    deadline: TickTimer,
}

/// How someone shows that they have been here before.
#[derive(Clone, Copy)]
pub(super) enum Claim<'a> {
    /// With the secret that they were given when they were admitted.
    Pass(Pass),
    /// By an identity that the authorizer vouches for.
    Identity(&'a str),
}

impl Claim<'_> {
    pub fn fits(self, authorized: &Authorized) -> bool {
        match self {
            Self::Pass(claimed) => authorized.pass == Some(claimed),
            Self::Identity(id) => authorized.is_vouched_for && authorized.identity.id == id,
        }
    }
}

impl Server {
    /// Takes a member out of the match. If their connection was lost, their seat, index, team, lives and
    /// figures are kept for a while.
    pub(super) fn see_out(&mut self, member: Member, reason: LeaveReason) {
        let (game, grace) = (&mut self.place.game, self.settings.reconnect_grace);
        let is_expected_back = reason == LeaveReason::ConnectionLost && grace > 0.0;
        let state = game
            .authority
            .player(member.player)
            .filter(|_| is_expected_back)
            .cloned();
        let record = game.authority.record_of(member.player);
        let team = game.authority.home_team(member.player);
        game.authority.dismiss(member.player, reason);
        game.settle();
        let ctx = &mut game.authority;
        let Some((state, record)) = state.zip(record) else {
            return;
        };
        let Member {
            player,
            mut authorized,
            ..
        } = member;
        authorized.follow(&state);
        authorized.team = team;
        let deadline = TickTimer::from_seconds(ctx.now, grace);
        self.dropouts.keep(&authorized, deadline);
        if self.place.is_lobby {
            return;
        }
        let Ok(seat) = ctx.seats.hold(state.role) else {
            return;
        };
        ctx.reserved.insert(player);
        self.place.absentees.push(Absentee {
            seat,
            player,
            authorized,
            record,
            deadline,
        });
    }

    pub(super) fn give_up_on_absentees(&mut self) {
        let ctx = &mut self.place.game.authority;
        let now = ctx.now;
        self.dropouts.expire(now);
        for absentee in self
            .place
            .absentees
            .extract_if(.., |absentee| absentee.deadline.expired(now))
        {
            ctx.seats.release(absentee.seat);
            ctx.reserved.remove(&absentee.player);
        }
    }

    /// Gives `link` the place that the claim is to, if there is one.
    pub(super) fn take_back(&mut self, link: Link, claim: Claim<'_>) -> bool {
        self.dropouts.recognize(link, claim);
        let absentees = &mut self.place.absentees;
        if let Some(at) = absentees
            .iter()
            .position(|absentee| claim.fits(&absentee.authorized))
        {
            let Absentee {
                seat,
                player,
                authorized,
                record,
                ..
            } = absentees.remove(at);
            let ctx = &mut self.place.game.authority;
            ctx.expect_back(Some((player, record.clone())));
            self.admit(link, seat, authorized, Some(player));
            let ctx = &mut self.place.game.authority;
            ctx.expect_back(None);
            if ctx.link_of(player) == Some(link) {
                ctx.restore_figures(player, &record);
            }
            return true;
        }
        let ctx = &self.place.game.authority;
        let members = self.peers.values().flat_map(|peer| peer.members.values());
        let mut present = members.filter(|member| {
            ctx.player(member.player)
                .is_some_and(|state| state.combatant().is(member.combatant))
        });
        let older = present.find(|member| claim.fits(&member.authorized));
        older
            .and_then(|member| ctx.link_of(member.player))
            .is_some_and(|older| self.replace(older, link))
    }

    /// Hands a player over to a new connection. Nothing changes in the match: they keep their very pawn.
    fn replace(&mut self, older: Link, link: Link) -> bool {
        let Some(member) = self
            .peers
            .get_mut(&older.connection)
            .and_then(|peer| peer.members.remove(&older.slot))
        else {
            return false;
        };
        if let Some(participant) = self
            .place
            .game
            .authority
            .participants
            .get_mut(&member.player)
        {
            participant.source = Source::Person(link);
        }
        self.welcome(link, member);
        if self
            .peers
            .get(&older.connection)
            .is_some_and(|peer| peer.is_empty())
        {
            self.disconnect(older.connection, &Farewell::Replaced, LeaveReason::Quit);
        } else {
            self.send(
                older.connection,
                encode(&ToClient::Dismissed {
                    slot: older.slot,
                    reason: LeaveReason::Quit,
                }),
            );
        }
        true
    }
}
