//! What the screens are built from.
//!
//! A screen is a function that lays out its controls from the state of the session, and learns
//! from each whether it was just used. It runs for every gesture and once more for the frame,
//! and all that it draws goes into one widget. So no screen can show something stale, and none
//! leaves a widget behind.

mod area;
mod board;
mod controls;
mod face;
mod field;
mod focus;
mod gesture;
mod ink;
mod keyboard;
mod list;
mod paint;
mod picture;
mod ui;
mod writing;

pub(super) use self::{
    area::Area,
    board::Board,
    controls::Look,
    field::Field,
    focus::Id,
    gesture::{Direction, Gesture, GestureReader, Signal},
    ink::{Ink, luminance},
    picture::Picture,
    ui::{Feedback, Memory, Ui, UiContext, Viewport},
    writing::Style,
};
