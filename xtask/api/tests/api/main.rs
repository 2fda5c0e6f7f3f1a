//! The guard of the released API, and the shape of the facade's source.

mod changes;
mod rooms;
