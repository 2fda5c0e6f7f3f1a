//! Bodies as a game uses them: pushing them, joining them, and what clients need to predict them.

mod body;
mod joints;
mod predicted;
mod stride;

pub use self::{
    body::BodyMut,
    predicted::{Contact, PredictedBody},
};
pub(crate) use self::{
    joints::{Joined, Limb, Limbs},
    predicted::LastInput,
    stride::Stride,
};
