//! Keeping someone out for the rest of the session.

use std::net::IpAddr;

use muster_net::{ConnectionId, Origin};
use muster_rules::player::PlayerIndex;

use super::Server;
use crate::Authorized;

/// Whom a ban keeps out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ban {
    /// Someone for whom the authorizer vouches.
    Identity(String),
    /// Everyone at an address, or for IPv6 in its /64.
    Address(IpAddr),
}

impl Server {
    /// Kicks a person, and refuses them until the session ends: by their identity if the authorizer
    /// vouched for it, and otherwise by their address, which keeps out all who share it.
    pub fn ban(&mut self, player: PlayerIndex, reason: &str) {
        self.bans.extend(self.ban_of(player));
        self.act(|ctx| ctx.kick(player, reason));
    }

    /// What would keep this person out.
    pub fn ban_of(&self, player: PlayerIndex) -> Option<Ban> {
        let link = self.place.game.authority.link_of(player)?;
        let member = self.peers.get(&link.connection)?.members.get(&link.slot)?;
        if member.authorized.is_vouched_for {
            return Some(Ban::Identity(member.authorized.identity.id.clone()));
        }
        self.address_of(link.connection).map(Ban::Address)
    }

    /// Replaces all bans. Nobody is kicked.
    pub fn set_bans(&mut self, bans: impl IntoIterator<Item = Ban>) {
        self.bans = bans.into_iter().collect();
    }

    pub(super) fn is_banned_address(&self, connection: ConnectionId) -> bool {
        let origin = self.address_of(connection).map(Origin::from);
        let covers = |ban: &Ban| matches!(*ban, Ban::Address(it) if Some(it.into()) == origin);
        self.bans.iter().any(covers)
    }

    pub(super) fn is_banned_identity(&self, authorized: &Authorized) -> bool {
        let ban = Ban::Identity(authorized.identity.id.clone());
        authorized.is_vouched_for && self.bans.contains(&ban)
    }

    fn address_of(&self, connection: ConnectionId) -> Option<IpAddr> {
        Some(self.peers.get(&connection)?.address?.ip().to_canonical())
    }
}
