//! From what a player does to the screens, to what the shell then does.

use fyrox::plugin::PluginContext;
use muster_world::LocalSlot;

use super::Shell;
use crate::{
    client::{
        input::{PadCommand, PadId, PadPress},
        sitting::{Sitting, bind_address},
    },
    menus::{Act, Order, Place, Screens},
};

impl Shell {
    pub(super) fn answer_pad(
        &mut self,
        screens: &mut Screens,
        press: PadPress,
        ctx: &mut PluginContext,
    ) {
        let owner = self.inputs.slot_of(press.pad);
        let is_in = matches!(self.place(), Place::Lobby | Place::Match);
        // Start is also how the keyboard on the screen is finished.
        let is_free = owner.is_none() && is_in && !screens.shows_keyboard();
        if let (Some(sitting), PadCommand::Start, true) =
            (&mut self.sitting, press.command, is_free)
            && let Some(client) = sitting.session.client_mut()
        {
            let outcome = sitting.guests.welcome(press.pad, client, &mut self.inputs);
            return outcome.unwrap_or_else(|reason| screens.toast(reason));
        }
        let act = screens.act_of_pad(owner.unwrap_or(LocalSlot::FIRST), press.command);
        self.answer(screens, act, Some(press.pad), ctx);
    }

    pub(super) fn answer(
        &mut self,
        screens: &mut Screens,
        act: Act,
        pad: Option<PadId>,
        ctx: &mut PluginContext,
    ) {
        let mut orders = Vec::new();
        screens.answer(
            act,
            &mut self.situation(&mut orders),
            ctx.user_interfaces.first(),
        );
        for order in orders {
            self.obey(screens, order, pad, ctx);
        }
    }

    /// A session belongs to the `pad` that opened it, if one did.
    pub(super) fn obey(
        &mut self,
        screens: &mut Screens,
        order: Order,
        pad: Option<PadId>,
        ctx: &mut PluginContext,
    ) {
        let (library, name) = (&self.library, &self.preferences.settings.name);
        let shows_hidden = self.menu.is_some_and(|menu| menu.shows_hidden);
        let opened = match (order, &mut self.sitting) {
            (Order::Quit, _) => return self.has_quit = true,
            (Order::Leave, _) => return self.end_session(screens, ctx),
            (order, Some(sitting)) => {
                let outcome = sitting.obey(order, library.content(), &mut self.inputs);
                return outcome.unwrap_or_else(|reason| screens.toast(&reason));
            }
            (Order::PlayHere, None) => Sitting::lobby(library, name, None, shows_hidden),
            (Order::Host, None) => bind_address()
                .and_then(|bind| Sitting::lobby(library, name, Some(bind), shows_hidden)),
            (Order::Join(invite), None) => Ok(Sitting::join(library, name, invite)),
            (_, None) => return,
        };
        match opened {
            Ok(sitting) => {
                self.sitting = Some(sitting);
                pad.inspect(|pad| self.inputs.assign(*pad, LocalSlot::FIRST));
                screens.follow(&self.situation(&mut Vec::new()));
            }
            Err(failure) => screens.notice("Could not open a lobby", &failure.message),
        }
    }
}
