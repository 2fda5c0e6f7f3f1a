//! Declaring state for the network, field by field.

mod coding;
mod collections;
mod element;
mod nesting;
mod value;
mod values;

pub use self::{
    coding::{Coding, Field, Words},
    element::Element,
    nesting::{Group, Makeup},
};
pub(crate) use self::{
    coding::{Meaning, Scale},
    nesting::MAX_DEPTH,
    value::Value,
};

/// A value that Muster can send, interpolate and roll back. Derive it; its methods are internal.
///
/// | `#[net(...)]` on a field | Meaning |
/// |---|---|
/// | `max = 100`, `min = -5` | The range; `min` is 0 unless given. Values beyond it are clamped. A narrow range takes fewer bits. |
/// | `step = 0.01` | The precision of a ranged `f32` or vector; about 1/4000 of the range unless given. An `f32` without a range is sent whole. |
/// | `angle` | Radians, to 1/4096 of a turn, interpolated the short way round. |
/// | `smooth` | Interpolated between snapshots. Other fields change in steps. |
/// | `max_len = 200` | The most items in a list, map or set, or bytes in a string; each needs it. For several in one type, list them as it names them: `max_len = [8, 32]` for a `Vec<String>`. |
/// | `owner`, `team` | Only the owner, or the owner's team, is sent the value. Others read the default. |
/// | `local` | Never sent and never rolled back. The type needs only `Clone` and `Default`. |
///
/// *Numbers* are `bool`, integers of up to 32 bits, `f32`, `Vec2`, `Vec3`, `Quat`, `TickTimer`,
/// `MotorState`, `ActorId`, `PlayerIndex`, `Team` and enums without data. An actor has room for 116.
/// NaN is sent as 0.
///
/// *Collections* are `Vec`, `VecDeque`, `BTreeMap`, `BTreeSet`, `String`, `u64`, `i64` and enums with
/// data. They and all within them lie outside that limit, and are sent as changes. An
/// [`Input`](crate::Input) can have none. One that passes its `max_len` keeps its items, the tick
/// reports it, and clients keep its last value until it fits again.
///
/// Both nest freely, in each other and in arrays, `Option`s, tuples and structs that derive `Replicate`.
///
/// ```
/// # use muster_world::*;
/// #[derive(Clone, Default, Replicate)]
/// # #[net(crate = muster_world)]
/// struct RifleState {
///     #[net(angle)]
///     pitch: f32,
///     #[net(max = 30, owner)]
///     rounds: u8,
///     #[net(owner)]
///     reload: TickTimer,
///     #[net(max_len = [4, 24])]
///     attachments: Vec<String>,
/// }
/// ```
///
/// A missing bound does not compile:
///
/// ```compile_fail,E0080
/// # use muster_world::*;
/// #[derive(Clone, Default, Replicate)]
/// # #[net(crate = muster_world)]
/// struct RifleState {
///     #[net(max_len = 4)]
///     attachments: Vec<String>,
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be replicated",
    note = "derive `Replicate` for a type of your own; its documentation lists the others"
)]
pub trait Replicate: Clone + Default + Send + Sync + 'static {
    #[doc(hidden)]
    const MAKEUP: Makeup = Makeup::NUMBERS;
    #[doc(hidden)]
    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>);
    #[doc(hidden)]
    fn write(&self, coding: Coding, words: &mut Vec<u32>);
    #[doc(hidden)]
    fn read(&mut self, coding: Coding, words: &mut Words<'_>);
    #[doc(hidden)]
    fn blend(&mut self, _next: &Self, _share: f32, _coding: Coding) {}
}
