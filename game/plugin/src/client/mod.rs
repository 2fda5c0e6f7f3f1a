//! The Fyrox plugin, and the session API by which a game's own menus host, join and leave.
//!
//! Add [`Muster`](crate::Muster) to an executor, and call its [`Session`].

pub(crate) mod cursor;
mod driver;
pub(crate) mod fonts;
mod guests;
pub(crate) mod headless_scene;
mod input;
mod interface;
mod layout;
pub(crate) mod muster;
mod orbit;
mod pace;
mod play;
mod preferences;
mod session;
pub(crate) mod settings;
mod showing;
mod soundtrack;
mod spectate;
mod stage;
mod view;
mod viewer;

pub(crate) use self::input::STANDARD_ACTIONS;
pub use self::{
    input::{PadCommand, PadId, PadPress},
    session::{
        HostOptions, InputMode, JoinOptions, Loading, LoadingStep, LocalPlayer, Notice,
        ReplayCamera, ReplayCommand, ReplayFile, ReplayStatus, Session, SessionAccess,
        SessionError, SessionStatus,
    },
};
