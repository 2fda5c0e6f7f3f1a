//! How the scene preview shows devices, logic, objectives and spawn zones.

mod devices;
mod filter;
mod logic;
mod objectives;
mod pen;

pub(crate) use self::{
    devices::DeviceGizmos,
    logic::LogicGizmos,
    objectives::{ObjectiveGizmos, outline_at},
    pen::Pen,
};
