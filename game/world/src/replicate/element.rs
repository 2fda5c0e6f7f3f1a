//! What a field, a variant or a collection can hold: any [`Replicate`] value, or an id.

use muster_rules::{player::PlayerIndex, teams::Team};

use super::{Coding, Field, Makeup, Replicate, Words};
use crate::ActorId;

/// [`Replicate`] without its demand for a default, which ids do not have.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be replicated",
    note = "derive `Replicate` for a type of your own, or mark the field `#[net(local)]`",
    note = "use `BTreeMap` or `BTreeSet` for `HashMap` or `HashSet`, whose order differs between machines",
    note = "use `u32` or `u64` for `usize`, and `f32` for `f64`"
)]
pub trait Element: Clone + Send + Sync + 'static {
    /// What it is made of.
    const MAKEUP: Makeup = Makeup::NUMBERS;

    /// A value to read into.
    fn blank() -> Self;
    /// Adds its fields, with names that begin with `name`.
    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>);
    /// Adds its words.
    fn write(&self, coding: Coding, words: &mut Vec<u32>);
    /// Takes its words, whatever they are.
    fn read(&mut self, coding: Coding, words: &mut Words<'_>);
    /// Moves what is smooth in it `share` of the way to `next`.
    fn blend(&mut self, _next: &Self, _share: f32, _coding: Coding) {}
}

#[diagnostic::do_not_recommend]
impl<T: Replicate> Element for T {
    const MAKEUP: Makeup = <T as Replicate>::MAKEUP;

    #[inline(always)]
    fn blank() -> Self {
        Self::default()
    }
    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        <T as Replicate>::describe(name, coding, fields);
    }
    #[inline(always)]
    fn write(&self, coding: Coding, words: &mut Vec<u32>) {
        Replicate::write(self, coding, words);
    }
    #[inline(always)]
    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        Replicate::read(self, coding, words);
    }
    #[inline(always)]
    fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
        Replicate::blend(self, next, share, coding);
    }
}

macro_rules! id {
    ($type:ty, $highest:expr, $encode:expr, $decode:expr) => {
        impl Element for $type {
            fn blank() -> Self {
                $decode(0)
            }
            fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
                fields.push(coding.field(name, $highest.into()));
            }
            #[inline]
            fn write(&self, _: Coding, words: &mut Vec<u32>) {
                words.push($encode(*self));
            }
            #[inline]
            fn read(&mut self, _: Coding, words: &mut Words<'_>) {
                *self = $decode(words.take());
            }
        }
    };
}

id!(ActorId, u32::MAX, ActorId::to_bits, ActorId::from_bits);
id!(
    PlayerIndex,
    u16::MAX,
    |player: Self| player.0.into(),
    |word: u32| Self(word as u16)
);
id!(Team, u8::MAX, |team: Self| team.0.into(), |word: u32| Self(
    word as u8
));
