//! Where a player's input goes, and what their controls ask for besides input.

use std::cell::{Cell, RefCell};

use muster_world::{AnyMessage, Message, MessageError};

use super::ControlsContext;

/// Where one local player's input goes during a match. Away from their pawn, the first player's
/// cursor is free, and a button that is still down afterwards counts once it is pressed again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputMode {
    /// To their pawn.
    #[default]
    Game,
    /// To the buttons in their HUD. Escape, or Back or Start on a gamepad, returns to the game.
    Hud,
    /// To a menu outside the HUD, such as the pause menu or an interface of the game's own.
    /// Whoever opened it closes it: Muster does nothing with Escape.
    Menu,
}

/// One player's menu, as their controls read and change it through a shared context.
#[derive(Debug, Default)]
pub(crate) struct MenuState {
    pub mode: InputMode,
    /// The names of the buttons that count as clicked in this frame.
    pub clicked: Vec<String>,
    /// These two wait for the session to be told.
    pub wanted: Cell<Option<InputMode>>,
    pub requests: RefCell<Vec<AnyMessage>>,
}

impl MenuState {
    pub fn request(&self, request: &impl Message) -> Result<(), MessageError> {
        let request = AnyMessage::new(request)?;
        self.requests.borrow_mut().push(request);
        Ok(())
    }
}

impl ControlsContext<'_> {
    /// Where this person's input goes.
    pub fn input_mode(&self) -> InputMode {
        self.menu.wanted.get().unwrap_or(self.menu.mode)
    }

    /// Sends this person's input elsewhere, from the next frame on.
    pub fn set_input_mode(&self, mode: InputMode) {
        self.menu.wanted.set(Some(mode));
    }

    /// Whether this person has clicked the button that has this name in their HUD, by mouse,
    /// keyboard or gamepad. It holds for one frame, in every hook.
    pub fn was_clicked(&self, name: &str) -> bool {
        self.menu.clicked.iter().any(|clicked| clicked == name)
    }

    /// Sends one of the game's requests to [`Mode::request_received`](crate::Mode::request_received), reliably.
    pub fn request(&self, request: &impl Message) -> Result<(), MessageError> {
        self.menu.request(request)
    }
}
