//! What any player may ask of the session: to be heard, to change sides, and for a class.

use muster_rules::player::{PlayerIndex, Role, plain_text};

use super::Server;
use crate::{
    Declined, EventKind, LONGEST_CHAT, PlayerError, Switch, SwitchTarget,
    authority::Link,
    protocol::{ClientCommand, ToClient, encode},
};

impl Server {
    pub(super) fn hear(&mut self, link: Link, command: ClientCommand) {
        if let Err(why) = self.grant(link, command) {
            self.send_now(link.connection, encode(&ToClient::Declined(link.slot, why)));
        }
    }

    fn grant(&mut self, link: Link, command: ClientCommand) -> Result<(), Declined> {
        let now = self.now();
        let Some(peer) = self.peers.get_mut(&link.connection) else {
            return Ok(());
        };
        let ctx = &mut self.place.game.authority;
        // Whoever asked may have gone since, and their index may be someone else's.
        let member = peer
            .members
            .get(&link.slot)
            .filter(|member| ctx.link_of(member.player) == Some(link));
        let Some((member, state)) =
            member.and_then(|member| Some((member, ctx.player(member.player)?)))
        else {
            return Ok(());
        };
        let (player, name) = (state.index, state.name.clone());
        match command {
            ClientCommand::Say(text) => {
                let text = plain_text(&text, LONGEST_CHAT);
                peer.chat
                    .spend(now)
                    .then_some(())
                    .ok_or(Declined::TooFast)?;
                if !text.is_empty() {
                    ctx.announce(EventKind::Chat { player, name, text });
                }
                Ok(())
            }
            ClientCommand::Class(name) => {
                peer.switches
                    .spend(now)
                    .then_some(())
                    .ok_or(Declined::TooFast)?;
                let outcome = ctx.choose_class(player, &name);
                self.place.game.settle();
                outcome
            }
            ClientCommand::Switch(to) => {
                let fixed = member.authorized.fixed;
                let is_fixed = match to {
                    SwitchTarget::Team(_) => {
                        fixed.team || fixed.role && state.role == Role::Spectator
                    }
                    // Watching and coming back would be a way round a fixed team.
                    SwitchTarget::Role(_) => fixed.team || fixed.role,
                };
                (!is_fixed).then_some(()).ok_or(Declined::NotAllowed)?;
                peer.switches
                    .spend(now)
                    .then_some(())
                    .ok_or(Declined::TooFast)?;
                self.switch(player, to)
            }
        }
    }

    fn switch(&mut self, player: PlayerIndex, to: SwitchTarget) -> Result<(), Declined> {
        let (game, switch) = (&mut self.place.game, Switch { player, to });
        let outcome = match game.hook("allow_switch", |mode, ctx| mode.allow_switch(ctx, switch)) {
            Some(true) => game.authority.switch(switch).map_err(|error| match error {
                PlayerError::Full => Declined::NoSeat,
                _ => Declined::NotAllowed,
            }),
            _ => Err(Declined::NotAllowed),
        };
        game.settle();
        outcome
    }
}
