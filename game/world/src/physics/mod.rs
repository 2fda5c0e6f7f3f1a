//! Rigid bodies as a game uses them: pushing them, joining them and predicting them.

mod body;
mod joints;
mod predicted;

pub use self::{
    body::BodyMut,
    predicted::{Contact, PredictedBody},
};
pub(crate) use self::{
    joints::{Joined, Limb, Limbs},
    predicted::LastInput,
};
