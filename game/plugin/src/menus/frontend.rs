//! The screens as a Fyrox plugin: it hands them the session and the devices, and carries out their orders.

use std::{collections::BTreeSet, fmt};

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event as OsEvent,
    plugin::{Plugin, PluginContext, error::GameResult},
};
use fyrox_muster::{
    Content, Role,
    auth::Refusal,
    client::{
        HostOptions, InputMode, JoinOptions, Notice, PadCommand, PadId, PadPress, Session,
        SessionAccess, SessionError,
    },
    input::LocalSlot,
    language::Translations,
    net::Ending,
};

use super::{Act, Order, Place, Report, Screens, Situation, sounds::Sounds};

/// Where a player is when this machine is in no session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Home {
    /// The default main menu.
    MainMenu { shows_hidden: bool },
    /// Whatever the game itself shows.
    Game,
    /// Out of the program.
    Desktop,
}

/// The default screens.
#[derive(Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
pub(crate) struct Menus {
    #[visit(skip)]
    home: Home,
    /// `None` until the first update.
    #[visit(skip)]
    frontend: Option<Frontend>,
    #[visit(skip)]
    report: Option<Report>,
}

struct Frontend {
    home: Home,
    session: Session,
    content: Content,
    screens: Screens,
    sounds: Sounds,
    words: Translations,
    /// The invite that the screens last asked to join, and whether they gave a password.
    joining: Option<(String, bool)>,
    /// Whether the last session that they opened was a replay.
    opened_replay: bool,
    /// What the keyboard and the mouse have done since the last update.
    acts: Vec<Act>,
    /// The players whose input the pause menu has taken.
    paused: BTreeSet<LocalSlot>,
    /// Those who were in a menu of the game's at the last update. The Escape that closes it does not pause.
    busy: BTreeSet<LocalSlot>,
    was_in_session: bool,
    takes_text: bool,
}

impl Menus {
    pub fn new(home: Home) -> Self {
        Self {
            home,
            frontend: None,
            report: Report::from_environment(),
        }
    }
}

impl Plugin for Menus {
    fn on_os_event(&mut self, event: &OsEvent<()>, _: PluginContext) -> GameResult {
        if let Some(Frontend { screens, acts, .. }) = &mut self.frontend {
            acts.extend(screens.act_of_event(event));
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let session = ctx.session()?;
        let (Ok(content), Ok(ui)) = (
            session.content(),
            ctx.user_interfaces.try_get_mut(session.interface()),
        ) else {
            return Ok(());
        };
        self.frontend
            .take_if(|frontend| !frontend.screens.is_in(ui));
        let home = self.home;
        let frontend = self.frontend.get_or_insert_with(|| Frontend {
            screens: Screens::new(ui),
            sounds: Sounds::default(),
            words: Translations::default(),
            joining: None,
            opened_replay: false,
            acts: Vec::new(),
            paused: BTreeSet::new(),
            busy: BTreeSet::new(),
            was_in_session: false,
            takes_text: false,
            home,
            session,
            content,
        });
        frontend.update(ctx);
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if let Some(report) = &mut self.report
            && let Err(error) = report.write(&ctx.session()?, ctx)
        {
            tracing::warn!("the file in MUSTER_SCREEN cannot be written: {error}");
            self.report = None;
        }
        Ok(())
    }
}

impl fmt::Debug for Menus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Menus").field(&self.home).finish()
    }
}

impl Frontend {
    fn update(&mut self, ctx: &mut PluginContext) {
        self.words = self.session.translations();
        self.follow(ctx);
        self.screens.hear(&self.session.events(), &self.words);
        self.session
            .notices()
            .iter()
            .for_each(|notice| self.tell(notice));
        for act in std::mem::take(&mut self.acts) {
            self.answer(act, None, ctx);
        }
        for &press in self.session.pad_presses().iter() {
            self.answer_pad(press, ctx);
        }
        let dt = ctx.dt;
        let orders = self.run(ctx, |screens, situation, ui| {
            screens.show(situation, ui, dt)
        });
        orders
            .into_iter()
            .for_each(|order| self.obey(order, None, ctx));
        self.share_input(ctx);
        let (sound, gain) = (
            self.screens.take_sound(&self.content),
            self.session.settings().interface_gain(),
        );
        self.sounds.update(sound, gain, ctx.scenes, dt);
    }

    /// Lets the screens act on how things stand now, and gives their orders.
    fn run(
        &mut self,
        ctx: &mut PluginContext,
        act: impl FnOnce(&mut Screens, &mut Situation<'_>, &mut fyrox::gui::UserInterface),
    ) -> Vec<Order> {
        let (session, mut orders) = (&self.session, Vec::new());
        let (state, invite, mut settings) =
            (session.game_state(), session.invite(), session.settings());
        let replay = session.replay();
        let situation = &mut Situation {
            place: Place::of(session.status()),
            content: &self.content,
            settings: &mut settings,
            words: &self.words,
            actions: &session.actions(),
            game_state: state.as_deref(),
            players: &session.local_players(),
            replay: replay.as_ref(),
            broken_files: &session.unlisted_custom_games(),
            is_host: session.is_host(),
            can_end_match: session.hosts_lobby(),
            invite: invite.as_deref(),
            has_menu: self.home != Home::Desktop,
            has_main_menu: matches!(self.home, Home::MainMenu { .. }),
            orders: &mut orders,
            session,
        };
        self.screens.arrange(situation, ctx.user_interfaces);
        if let Ok(ui) = ctx.user_interfaces.try_get_mut(session.interface()) {
            act(&mut self.screens, situation, ui);
        }
        self.screens.custom.finish(ctx.user_interfaces);
        session.set_settings(settings);
        orders
    }

    /// Goes to the screen for where the session is, and says why one has ended.
    fn follow(&mut self, ctx: &mut PluginContext) {
        self.run(ctx, |screens, situation, _| screens.follow(situation));
        let ending = self.session.ending();
        let was_in_session = std::mem::replace(
            &mut self.was_in_session,
            Place::of(self.session.status()) != Place::Menu,
        );
        let Some(ending) = ending.filter(|_| was_in_session) else {
            return;
        };
        let was_replay = std::mem::take(&mut self.opened_replay);
        if was_replay {
            self.screens.list_replays();
        }
        let heading = match (&ending, self.joining.take()) {
            (Ending::Left, _) => return,
            _ if was_replay => "menu-replay-failed",
            (Ending::Refused(Refusal::AuthorizationFailed), Some((invite, was_wrong))) => {
                return self.screens.ask_for_password(invite, was_wrong);
            }
            (Ending::Refused(refusal), _) => return self.notice("menu-refused", refusal),
            (Ending::Unreachable(_), _) => "menu-unreachable",
            (Ending::Kicked(_), _) => "menu-kicked",
            (Ending::ConnectionLost(_), _) => "menu-connection-lost",
            _ => "menu-ended",
        };
        self.notice(heading, &ending);
    }

    /// `heading` is a message's key.
    fn notice(&mut self, heading: &str, cause: &impl fmt::Display) {
        let (heading, cause) = (self.words.text(heading), self.words.explain(cause));
        self.screens.notice(&heading, &cause);
    }

    fn tell(&mut self, notice: &Notice) {
        let text = match notice {
            Notice::SettingsDamaged(problems) if matches!(self.home, Home::MainMenu { .. }) => {
                return self.notice("menu-settings-damaged", problems);
            }
            Notice::MachineFull => self.words.text("menu-machine-full"),
            Notice::GuestRefused(refusal) => {
                let cause = [("cause", self.words.explain(refusal).into())];
                self.words.format("menu-guest-refused", &cause)
            }
            Notice::GuestRemoved(name) => self
                .words
                .format("menu-guest-removed", &[("name", name.into())]),
            Notice::SettingsNotSaved(why) => self.words.explain(why),
            _ => return,
        };
        self.screens.toast(&text);
    }

    fn answer_pad(&mut self, press: PadPress, ctx: &mut PluginContext) {
        let owner = self.session.owner_of(press.pad);
        let is_in = matches!(
            Place::of(self.session.status()),
            Place::Lobby | Place::Match
        );
        // Start is also how the keyboard on the screen is finished.
        if owner.is_none()
            && is_in
            && self.session.replay().is_none()
            && press.command == PadCommand::Start
            && !self.screens.shows_keyboard()
        {
            return self.session.add_guest(press.pad);
        }
        let act = self
            .screens
            .act_of_pad(owner.unwrap_or(LocalSlot::FIRST), press.command);
        self.answer(act, Some(press.pad), ctx);
    }

    fn answer(&mut self, act: Act, pad: Option<PadId>, ctx: &mut PluginContext) {
        if !self.busy.contains(&act.slot) {
            let orders = self.run(ctx, |screens, situation, ui| {
                screens.answer(act, situation, ui)
            });
            orders
                .into_iter()
                .for_each(|order| self.obey(order, pad, ctx));
        }
    }

    /// A session belongs to the `pad` that opened it, if one did.
    fn obey(&mut self, order: Order, pad: Option<PadId>, ctx: &mut PluginContext) {
        let is_replay = matches!(order, Order::OpenReplay(_));
        let opens =
            is_replay || matches!(order, Order::PlayHere | Order::Host(_) | Order::Join(..));
        let heading = match &order {
            Order::Join(invite, password) => {
                self.joining = Some((invite.clone(), password.is_some()));
                "menu-unreachable"
            }
            Order::OpenReplay(_) => "menu-replay-failed",
            _ => "menu-cannot-host",
        };
        match (self.carry_out(order, ctx), pad) {
            (Ok(()), _) if is_replay => self.opened_replay = true,
            (Ok(()), Some(pad)) if opens => self.session.assign_pad(pad, LocalSlot::FIRST),
            (Ok(()), _) => {}
            (Err(error), _) if opens => self.notice(heading, &error),
            (Err(error), _) => self.screens.toast(&self.words.explain(&error)),
        }
        self.follow(ctx);
    }

    /// The lobby goes on to the game's first game type.
    fn delete_custom_game(&self, stem: &str) -> Result<(), SessionError> {
        if let Some(Err(error)) = self.content.custom_games().map(|games| games.delete(stem)) {
            return Err(SessionError::Failed(error.to_string()));
        }
        let state = self.session.game_state();
        let lobby = state.iter().filter_map(|state| state.lobby());
        let mut shipped = lobby
            .flat_map(|it| &it.game_types)
            .filter(|it| !it.is_custom);
        let first = shipped.find_map(|it| it.rules.game_type.as_deref());
        first.map_or(Ok(()), |first| self.session.choose_game_type(first))
    }

    fn carry_out(&self, order: Order, ctx: &PluginContext) -> Result<(), SessionError> {
        let session = &self.session;
        let mut hosting = match order {
            Order::PlayHere => HostOptions::offline(),
            _ => HostOptions::default(),
        };
        hosting.shows_hidden = self.home == Home::MainMenu { shows_hidden: true };
        match order {
            Order::PlayHere => session.host(hosting)?,
            Order::Host(password) => {
                hosting.password = password;
                session.host(hosting)?;
            }
            Order::Join(invite, password) => {
                let mut joining = JoinOptions::from(invite);
                joining.password = password;
                session.join(joining)?;
            }
            Order::OpenReplay(path) => {
                let replay = session.read_replay(path)?;
                let from = replay.tick_at(0.0);
                session.watch_replay(replay, from)?;
            }
            Order::Replay(command) => session.control_replay(command),
            Order::Leave => session.leave(),
            Order::Quit => ctx.loop_controller.exit(),
            Order::Play(slot, Some(team)) => session.ask_for_team(slot, team),
            Order::Play(slot, None) => session.ask_for_role(slot, Role::Player),
            Order::Watch(slot) => session.ask_for_role(slot, Role::Spectator),
            Order::Class(slot, name) => session.ask_for_class(slot, &name),
            Order::Say(slot, text) => session.say(slot, &text),
            Order::RemoveGuest(slot) => session.remove_player(slot),
            Order::ChooseGameType(stem) | Order::ChooseSaved(stem) => {
                session.choose_game_type(&stem)?
            }
            Order::DeleteCustom(stem) => self.delete_custom_game(&stem)?,
            Order::SetRules(edited) => session.set_rules(&edited.rules, &edited.game)?,
            Order::ChooseMap(name) => session.choose_map(&name)?,
            Order::AddBot(team) => session.add_bot(team)?,
            Order::FillWithBots(size) => session.fill_with_bots(size)?,
            Order::Kick(player, name) => {
                let state = session.game_state();
                if state.is_some_and(|state| state.player(player).is_some_and(|it| it.name == name))
                {
                    session.kick(player, "the host kicked you")?;
                }
            }
            Order::Start => session.start()?,
            Order::EndMatch => session.return_to_lobby()?,
        }
        Ok(())
    }

    /// Keeps the input of those who have paused from their pawns, and lets an input method in while someone types.
    fn share_input(&mut self, ctx: &PluginContext) {
        let is_in_match = Place::of(self.session.status()) == Place::Match;
        self.busy.clear();
        for slot in LocalSlot::ALL {
            if self.screens.is_paused(slot) {
                self.paused.insert(slot);
                self.session.set_input_mode(slot, InputMode::Menu);
            } else if self.paused.remove(&slot) {
                self.session.set_input_mode(slot, InputMode::Game);
            } else if is_in_match && self.session.input_mode(slot) != InputMode::Game {
                self.busy.insert(slot);
            }
        }
        let is_typing = self.screens.is_typing();
        if std::mem::replace(&mut self.takes_text, is_typing) != is_typing
            && let GraphicsContext::Initialized(graphics) = &*ctx.graphics_context
        {
            graphics.window.set_ime_allowed(is_typing);
        }
    }
}
