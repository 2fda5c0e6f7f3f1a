//! Declaring state for the network, field by field.

mod coding;
mod values;

use std::any::Any;

pub use self::coding::{Coding, Field, Words};
pub(crate) use self::coding::{Meaning, Scale};

/// A value that Muster can send, interpolate and roll back. Derive it; its methods are internal.
///
/// | `#[net(...)]` on a field | Meaning |
/// |---|---|
/// | `max = 100`, `min = -5` | The range; `min` is 0 unless given. Values beyond it are clamped. A narrow range takes fewer bits. |
/// | `step = 0.01` | The precision of a ranged `f32` or vector; about 1/4000 of the range unless given. An `f32` without a range is sent whole. |
/// | `angle` | Radians, to 1/4096 of a turn, interpolated the short way round. |
/// | `smooth` | Interpolated between snapshots. Other fields change in steps. |
/// | `owner`, `team` | Only the owner, or the owner's team, is sent the value. Others read the default. |
/// | `local` | Never sent and never rolled back. The type needs only `Clone` and `Default`. |
///
/// Fields can be `bool`, integers of up to 32 bits, `f32`, `Vec2`, `Vec3`, `Quat`, `TickTimer`,
/// `MotorState`, an `Option` of `ActorId`, `PlayerIndex` or `Team`, enums without fields, other
/// structs that derive `Replicate`, and arrays and `Option`s of all these. NaN is sent as 0.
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
/// }
/// ```
pub trait Replicate: Clone + Default + Send + Sync + 'static {
    #[doc(hidden)]
    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>);
    #[doc(hidden)]
    fn write(&self, coding: Coding, words: &mut Vec<u32>);
    #[doc(hidden)]
    fn read(&mut self, coding: Coding, words: &mut Words<'_>);
    #[doc(hidden)]
    fn blend(&mut self, _next: &Self, _share: f32, _coding: Coding) {}
}

/// A [`Replicate`] value whose type is known only to the game.
pub(crate) trait Value: Any + Send + Sync {
    fn fields(&self, name: &str, fields: &mut Vec<Field>);
    fn store(&self, words: &mut Vec<u32>);
    fn load(&mut self, words: &mut Words<'_>);
    /// Takes the value that lies `share` of the way from one snapshot to the next.
    fn load_between(&mut self, from: &mut Words<'_>, to: &mut Words<'_>, share: f32);
}

impl<T: Replicate> Value for T {
    fn fields(&self, name: &str, fields: &mut Vec<Field>) {
        let first = fields.len();
        T::describe(name, Coding::PLAIN, fields);
        let mut defaults = Vec::new();
        T::default().store(&mut defaults);
        for (field, default) in fields.iter_mut().skip(first).zip(defaults) {
            field.wire.default = default;
        }
    }

    fn store(&self, words: &mut Vec<u32>) {
        self.write(Coding::PLAIN, words);
    }

    fn load(&mut self, words: &mut Words<'_>) {
        self.read(Coding::PLAIN, words);
    }

    fn load_between(&mut self, from: &mut Words<'_>, to: &mut Words<'_>, share: f32) {
        let mut next = T::default();
        self.load(from);
        next.load(to);
        self.blend(&next, share, Coding::PLAIN);
    }
}
