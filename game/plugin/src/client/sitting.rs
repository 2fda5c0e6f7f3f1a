//! A session as the window has it: opened from the menu, given the screens' orders, and closed.

use std::{env, net::SocketAddr};

use muster_quic::Invite;
use muster_world::{Application, Client, Conditions, Ending, Role, Server, Status};

use super::{guests::Guests, input::Inputs};
use crate::{
    menus::Order,
    process::failure::Failure,
    scene::content::Content,
    session::{CustomList, Library, LobbyOptions, Session},
};

const USUAL_BIND: &str = "0.0.0.0:7777";

pub(super) struct Sitting {
    pub session: Session,
    pub guests: Guests,
    /// How others join this machine, or how this machine joined.
    pub invite: Option<Invite>,
    pub is_host: bool,
    /// Whether the session has been in a lobby, and so has one to go back to.
    pub has_lobby: bool,
    pub custom_list: CustomList,
}

impl Sitting {
    pub fn new(mut session: Session) -> Self {
        Self {
            guests: Guests::default(),
            invite: session.invite(),
            is_host: session.server_mut().is_some(),
            has_lobby: false,
            custom_list: CustomList::default(),
            session,
        }
    }

    /// A lobby on this machine.
    pub fn lobby(
        library: &Library,
        name: &str,
        bind: Option<SocketAddr>,
        shows_hidden: bool,
    ) -> Result<Self, Failure> {
        let mut session = Session::lobby(library, LobbyOptions { bind, shows_hidden })?;
        session.seat(library, vec![Application::new(name)]);
        Ok(Self::new(session))
    }

    pub fn join(library: &Library, name: &str, invite: Invite) -> Self {
        let players = vec![Application::new(name)];
        let session = Session::join(library, &invite, Conditions::PERFECT, players, None);
        Self {
            invite: Some(invite),
            ..Self::new(session)
        }
    }

    /// Each frame: keeps a host's lobby up with the folder of custom games.
    pub fn follow_files(&mut self, content: &Content, dt: f32) {
        if let Some((games, server)) = content.custom_games().zip(self.session.server_mut()) {
            self.custom_list.follow(games, server, dt);
        }
    }

    /// Carries out an order about the session. The error is for the screen.
    pub fn obey(
        &mut self,
        order: Order,
        content: &Content,
        inputs: &mut Inputs,
    ) -> Result<(), String> {
        if let (Order::ChooseSaved(_), Some(games), Some(server)) =
            (&order, content.custom_games(), self.session.server_mut())
        {
            self.custom_list.read(games, server);
        }
        if let Some(client) = self.session.client_mut() {
            match order {
                Order::Play(slot, Some(team)) => client.ask_for_team(slot, team),
                Order::Play(slot, None) => client.ask_for_role(slot, Role::Player),
                Order::Watch(slot) => client.ask_for_role(slot, Role::Spectator),
                Order::Say(slot, ref text) => client.say(slot, text),
                Order::RemoveGuest(slot) => self.guests.remove(slot, client, inputs),
                _ => {}
            }
        }
        let server = self.session.server_mut();
        server.map_or(Ok(()), |server| command(server, order))
    }

    /// Ends it. Gives a heading and a reason, unless this machine left of its own will.
    pub fn close(self) -> Option<(&'static str, String)> {
        let ending = match self.session.client().map(Client::status) {
            Some(Status::Ended(ending)) => Some(ending.clone()),
            _ => None,
        };
        let failure = self.session.finish().err();
        let heading = match ending {
            Some(Ending::Refused(refusal)) => return Some(("Could not join", refusal.to_string())),
            Some(Ending::Unreachable(_)) => "Could not connect",
            Some(Ending::Kicked(_)) => "Removed from the game",
            Some(Ending::ConnectionLost(_)) => "Connection lost",
            _ => "The game has ended",
        };
        let reason = failure.map(|failure| failure.message);
        let reason = reason.filter(|reason| !reason.is_empty());
        let ending = ending.filter(|ending| *ending != Ending::Left);
        Some((heading, reason.or(ending.as_ref().map(Ending::to_string))?))
    }
}

fn command(server: &mut Server, order: Order) -> Result<(), String> {
    let outcome = match order {
        Order::ChooseGameType(stem) | Order::ChooseSaved(stem) => server.choose_game_type(&stem),
        Order::SetRules(edited) => server.set_rules(&edited.rules, &edited.game),
        Order::ChooseMap(name) => server.choose_map(&name),
        Order::AddBot(team) => server.add_bot(team),
        Order::FillWithBots(size) => server.fill_with_bots(size),
        Order::Start => server.start(),
        Order::EndMatch => server.return_to_lobby(),
        Order::Kick(player, name) => {
            let target = server.world().game_state().player(player);
            if target.is_some_and(|target| target.name == name) {
                server.act(|ctx| ctx.kick(player, "the host kicked you"));
            }
            Ok(())
        }
        _ => Ok(()),
    };
    outcome.map_err(|error| error.to_string())
}

/// Where the menu's Host listens: the usual port, unless `MUSTER_BIND` names another address.
pub(super) fn bind_address() -> Result<SocketAddr, Failure> {
    let text = env::var_os("MUSTER_BIND").unwrap_or(USUAL_BIND.into());
    let text = text.to_string_lossy();
    text.parse().map_err(|_| {
        Failure::usage(format!(
            "MUSTER_BIND is `{text}`, and should be an address and a port, such as {USUAL_BIND}"
        ))
    })
}
