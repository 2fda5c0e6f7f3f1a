//! The screens around a match: main menu, joining, settings, lobby, loading and pause.
//!
//! They read the session and never change it: what a player asks for comes back as an [`Order`].

mod chrome;
mod classes;
mod custom;
mod dialog;
mod frontend;
mod home;
mod join;
mod kit;
mod live_theme;
mod lobby;
mod map_cards;
mod menu;
mod order;
mod pane;
mod password;
mod pause;
mod preview;
mod replay;
mod report;
mod results;
mod settings;
mod situation;
mod sounds;
mod toasts;
mod waiting;

use std::collections::BTreeMap;

use fyrox::{
    core::{math::Rect, pool::Handle},
    event::Event as OsEvent,
    graph::SceneGraph,
    gui::UserInterface,
    scene::sound::SoundBufferResource,
};
use fyrox_muster::{
    Content,
    client::PadCommand,
    event::{Event, EventKind},
    input::LocalSlot,
    language::Translations,
};
use glam::{Vec2, vec2};

pub(crate) use self::frontend::{Home, Menus};
use self::{
    classes::{Offer, Strip},
    custom::CustomScreens,
    dialog::Dialog,
    kit::{
        Area, Board, Direction, Feedback, Gesture, GestureReader, Memory, Picture, Signal, Ui,
        UiContext, Viewport,
    },
    live_theme::LiveTheme,
    lobby::LobbyScreen,
    map_cards::MapCards,
    menu::MainMenu,
    pane::{Overlay, Pane},
    password::PasswordDialog,
    replay::ReplayBar,
    results::ResultsView,
    toasts::Toasts,
};
pub use self::{custom::show_samples, preview::ThemePreview};
use self::{
    order::Order,
    report::Report,
    situation::{Place, Situation},
};

/// Something that one player did to the screens.
#[derive(Debug)]
pub(crate) struct Act {
    slot: LocalSlot,
    signal: Signal,
}

pub(crate) struct Screens {
    custom: CustomScreens,
    board: Handle<Board>,
    results: ResultsView,
    reader: GestureReader,
    place: Place,
    /// Whatever fills the window outside a match.
    main: Pane,
    pauses: BTreeMap<LocalSlot, Pane>,
    strips: BTreeMap<LocalSlot, Strip>,
    menu: MainMenu,
    lobby: LobbyScreen,
    replay_bar: ReplayBar,
    toasts: Toasts,
    theme: LiveTheme,
    cards: MapCards,
    /// What the last gesture did, until that has been sounded.
    feedback: Option<Feedback>,
    /// For things that spin.
    seconds: f32,
}

impl Screens {
    /// Adds the screens' widgets in front of all that `ui` has.
    pub fn new(ui: &mut UserInterface) -> Self {
        Self {
            custom: CustomScreens::new(ui),
            board: Board::build(&mut ui.build_ctx()),
            results: ResultsView::new(ui),
            reader: GestureReader::default(),
            place: Place::Menu,
            main: Pane::default(),
            pauses: BTreeMap::new(),
            strips: BTreeMap::new(),
            menu: MainMenu::default(),
            lobby: LobbyScreen::default(),
            replay_bar: ReplayBar::default(),
            toasts: Toasts::default(),
            theme: LiveTheme::default(),
            cards: MapCards::default(),
            feedback: None,
            seconds: 0.0,
        }
    }

    /// Whether its widgets are still in `ui`.
    pub fn is_in(&self, ui: &UserInterface) -> bool {
        ui.try_get(self.board).is_ok()
    }

    /// What the keyboard or the mouse has just done, which is the first player's doing.
    pub fn act_of_event(&mut self, event: &OsEvent<()>) -> Option<Act> {
        let (slot, signal) = (LocalSlot::FIRST, self.reader.read(event)?);
        Some(Act { slot, signal })
    }

    pub fn act_of_pad(&self, slot: LocalSlot, command: PadCommand) -> Act {
        let gesture = match command {
            PadCommand::Up => Gesture::Move(Direction::Up),
            PadCommand::Down => Gesture::Move(Direction::Down),
            PadCommand::Left => Gesture::Move(Direction::Left),
            PadCommand::Right => Gesture::Move(Direction::Right),
            PadCommand::Accept => Gesture::Accept,
            PadCommand::Back => Gesture::Back,
            PadCommand::Start => Gesture::Start,
        };
        let signal = Signal {
            gesture: Some(gesture),
            is_from_pad: true,
            ..Signal::default()
        };
        Act { slot, signal }
    }

    /// Puts up a message that stays until it is closed.
    pub fn notice(&mut self, title: &str, text: &str) {
        let dialog = Dialog::notice(title, text);
        self.main.overlays.push(Overlay::Dialog(dialog));
    }

    pub fn list_replays(&mut self) {
        self.main.overlays.push(Overlay::replays());
    }

    /// Asks for the password of a game that has refused this machine, and then tries again.
    pub fn ask_for_password(&mut self, invite: String, was_wrong: bool) {
        let dialog = PasswordDialog::to_join(invite, was_wrong);
        self.main.overlays.push(Overlay::Password(dialog));
    }

    /// The theme's sound for what a player has done since the last call.
    pub fn take_sound(&mut self, content: &Content) -> Option<SoundBufferResource> {
        let (feedback, theme) = (self.feedback.take()?, self.theme.current(content));
        match feedback {
            Feedback::Focus => theme.sounds.focus.clone(),
            Feedback::Accept => theme.sounds.accept.clone(),
            Feedback::Back => theme.sounds.back.clone(),
        }
    }

    /// Shows a line for a few seconds, over whatever else there is.
    pub fn toast(&mut self, text: &str) {
        self.toasts.add(text);
    }

    pub fn hear(&mut self, events: &[Event], words: &Translations) {
        self.lobby.hear(events);
        self.custom.hear(events);
        for event in events {
            if let EventKind::Notice { text, .. } = &event.kind {
                self.toast(&fyrox_muster::text::plain_text(
                    text,
                    fyrox_muster::event::LONGEST_CHAT,
                ));
            }
            if let EventKind::Declined { reason, .. } = &event.kind {
                self.toast(&words.explain(reason));
            }
        }
    }

    pub fn is_paused(&self, slot: LocalSlot) -> bool {
        self.pauses.contains_key(&slot)
    }

    /// Whether a text field has the focus.
    pub fn is_typing(&self) -> bool {
        self.panes().any(Pane::is_typing)
    }

    /// Whether the first player has the keyboard on the screen.
    pub fn shows_keyboard(&self) -> bool {
        let pane = self.pauses.get(&LocalSlot::FIRST).unwrap_or(&self.main);
        pane.shows_keyboard()
    }

    fn panes(&self) -> impl Iterator<Item = &Pane> {
        self.pauses.values().chain([&self.main])
    }

    /// Closes what belonged to the place that the session has left, or to a player who has gone.
    pub fn follow(&mut self, situation: &Situation<'_>) {
        self.theme.follow(situation);
        let place = situation.place;
        let is_here = |slot| situation.replay.is_some() || situation.local(slot).is_some();
        self.pauses
            .retain(|&slot, _| place == Place::Match && is_here(slot));
        let from = std::mem::replace(&mut self.place, place);
        if from == place {
            return;
        }
        (self.main, self.replay_bar) = Default::default();
        match place {
            Place::Menu => self.lobby = LobbyScreen::default(),
            Place::Lobby => self.lobby.enter(situation),
            Place::Match => self.lobby.expect_results(),
            Place::Connecting | Place::Loading => {}
        }
        if matches!(place, Place::Lobby | Place::Loading | Place::Match) {
            self.menu.go_home();
        }
    }

    /// Lets the screen that a player is on answer what they did. It runs idle first, to have a
    /// focus even if it was opened in this same frame.
    pub fn answer(&mut self, act: Act, situation: &mut Situation<'_>, ui: &UserInterface) {
        let Act { slot, signal } = act;
        if self.place != Place::Match {
            if slot == LocalSlot::FIRST {
                self.run_main(Signal::default(), situation, ui);
                self.run_main(signal, situation, ui);
            } else if let (Place::Lobby, Some(gesture)) = (self.place, &signal.gesture) {
                self.lobby.answer_guest(slot, gesture, situation);
            }
        } else if self.is_paused(slot) {
            self.run_pause(slot, Signal::default(), situation, ui);
            self.run_pause(slot, signal, situation, ui);
        } else if let (Some(Gesture::Start), _) | (Some(Gesture::Back), false) =
            (&signal.gesture, signal.is_from_pad)
        {
            self.pauses.insert(slot, Pane::default());
        } else if situation.replay.is_some() {
            self.run_replay_bar(signal, situation, ui, 0.0);
        } else if let (Some(strip), Some(gesture), Some(offer)) = (
            self.strips.get_mut(&slot),
            &signal.gesture,
            Offer::to(slot, situation),
        ) {
            situation.orders.extend(strip.answer(gesture, &offer));
        }
    }

    /// Each frame: shows the screens as they are now.
    pub fn show(&mut self, situation: &mut Situation<'_>, ui: &mut UserInterface, dt: f32) {
        self.seconds = (self.seconds + dt) % 3600.0;
        self.menu.update();
        let mut picture = Picture::default();
        self.lobby.results_area = None;
        if self.place != Place::Match {
            picture.append(self.run_main(self.reader.idle(), situation, ui));
        }
        if self.is_paused(LocalSlot::FIRST) {
            self.replay_bar.stand_by(situation);
        } else if self.place == Place::Match && situation.replay.is_some() {
            picture.append(self.run_replay_bar(self.reader.idle(), situation, ui, dt));
        }
        for slot in Vec::from_iter(self.pauses.keys().copied()) {
            let signal = match slot {
                LocalSlot::FIRST => self.reader.idle(),
                _ => Signal::default(),
            };
            picture.append(self.run_pause(slot, signal, situation, ui));
        }
        let theme = &self.theme.current(situation.content);
        let context = UiContext {
            engine: ui,
            theme,
            words: situation.words,
        };
        for slot in LocalSlot::ALL {
            let is_in_play = self.place == Place::Match && !self.pauses.contains_key(&slot);
            let offer = Offer::to(slot, situation).filter(|it| is_in_play && it.is_due());
            let Some(offer) = offer else {
                self.strips.remove(&slot);
                continue;
            };
            let (view, mut memory) = (situation.view_of(slot).into(), Memory::default());
            let viewport = Viewport::new(view, pause::ROOM, window_size(ui));
            let mut ui = Ui::new(&mut memory, viewport, Signal::default(), context);
            self.strips
                .entry(slot)
                .or_default()
                .show(&mut ui, &offer, dt);
            picture.append(ui.finish());
        }
        picture.append(self.toasts.show(whole(ui), context, dt));
        self.results
            .show(self.lobby.results_area, theme, situation, ui);
        let window = window_size(ui);
        if let Ok(board) = ui.try_get_mut(self.board) {
            board.show(picture, window);
        }
    }

    fn run_main(
        &mut self,
        signal: Signal,
        situation: &mut Situation<'_>,
        engine: &UserInterface,
    ) -> Picture {
        let (place, seconds) = (self.place, self.seconds);
        let theme = &self.theme.current(situation.content);
        let context = UiContext {
            engine,
            theme,
            words: situation.words,
        };
        let cards = &mut self.cards;
        let page = |ui: &mut Ui<'_>, situation: &mut Situation<'_>| match place {
            _ if let Some(outcome) = self.custom.show(LocalSlot::FIRST, ui, situation, cards) => {
                outcome
                    .goes_to
                    .into_iter()
                    .for_each(|screen| self.menu.open(screen, situation));
                outcome.opened
            }
            Place::Menu => self.menu.show(ui, situation, cards, seconds),
            Place::Connecting => waiting::connecting(ui, situation, seconds),
            Place::Lobby => self.lobby.show(ui, situation, cards),
            Place::Loading if let Some(wait) = situation.session.broadcast_wait() => {
                waiting::broadcast(ui, situation, wait.as_secs_f32(), seconds)
            }
            Place::Loading | Place::Match => waiting::loading(ui, situation, cards, seconds),
        };
        let picture = self
            .main
            .run(whole(engine), signal, situation, context, page);
        self.feedback = self.main.take_feedback().or(self.feedback);
        picture
    }

    fn run_replay_bar(
        &mut self,
        signal: Signal,
        situation: &mut Situation<'_>,
        engine: &UserInterface,
        dt: f32,
    ) -> Picture {
        let (theme, words) = (&self.theme.current(situation.content), situation.words);
        let (context, mut memory) = (
            UiContext {
                engine,
                theme,
                words,
            },
            Memory::default(),
        );
        let mut ui = Ui::new(&mut memory, whole(engine), signal, context);
        self.replay_bar.show(&mut ui, situation, dt);
        ui.finish()
    }

    fn run_pause(
        &mut self,
        slot: LocalSlot,
        signal: Signal,
        situation: &mut Situation<'_>,
        engine: &UserInterface,
    ) -> Picture {
        let Some(pane) = self.pauses.get_mut(&slot) else {
            return Picture::default();
        };
        let view: Rect<f32> = situation.view_of(slot);
        let needed = pane.room_needed(pause::ROOM);
        let viewport = Viewport::new(view.into(), needed, window_size(engine));
        let theme = &self.theme.current(situation.content);
        let (context, mut resumes) = (
            UiContext {
                engine,
                theme,
                words: situation.words,
            },
            false,
        );
        let picture = pane.run(viewport, signal, situation, context, |ui, situation| {
            let Some(outcome) = self.custom.show(slot, ui, situation, &mut self.cards) else {
                return pause::show(ui, slot, situation, &mut resumes);
            };
            resumes = outcome.is_closed;
            outcome.opened
        });
        self.feedback = pane.take_feedback().or(self.feedback);
        if resumes {
            self.pauses.remove(&slot);
        }
        picture
    }
}

fn window_size(ui: &UserInterface) -> Vec2 {
    vec2(ui.screen_size().x, ui.screen_size().y)
}

fn whole(ui: &UserInterface) -> Viewport {
    let size = window_size(ui);
    Viewport::new(Area::new(0.0, 0.0, size.x, size.y), Viewport::PAGE, size)
}
