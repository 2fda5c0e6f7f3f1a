//! [`Replicate`] for the types that fields are made of.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Quat, Vec2, Vec3};
use muster_rules::{
    player::PlayerIndex,
    teams::Team,
    time::{Tick, TickTimer},
};
use muster_space::MotorState;

use super::nesting::Pass;
use super::{Coding, Field, Group, Makeup, Meaning, Replicate, Words};
use crate::ActorId;

impl Replicate for () {
    fn describe(_: &str, _: Coding, _: &mut Vec<Field>) {}
    fn write(&self, _: Coding, _: &mut Vec<u32>) {}
    fn read(&mut self, _: Coding, _: &mut Words<'_>) {}
}

/// For a type that is one word, whatever its field's range.
macro_rules! one_word {
    ($type:ty, $highest:expr, $encode:expr, $decode:expr $(, $meaning:expr)?) => {
        impl Replicate for $type {
            fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
                fields.push(coding.field(name, $highest)$(.meaning($meaning))?);
            }
            #[inline]
            fn write(&self, _: Coding, words: &mut Vec<u32>) {
                const ENCODE: fn($type) -> u32 = $encode;
                words.push(ENCODE(*self));
            }
            #[inline]
            fn read(&mut self, _: Coding, words: &mut Words<'_>) {
                const DECODE: fn(u32) -> $type = $decode;
                *self = DECODE(words.take());
            }
        }
    };
}

fn optional(number: Option<u32>) -> u32 {
    number.map_or(0, |number| number.saturating_add(1))
}

one_word!(bool, 1, u32::from, |word| word != 0, Meaning::Flag);
one_word!(
    TickTimer,
    u32::MAX,
    |timer| optional(timer.ends_at().map(|tick| tick.0)),
    |word| word
        .checked_sub(1)
        .map_or(TickTimer::NONE, |tick| TickTimer::ending_at(Tick(tick))),
    Meaning::Timer
);
one_word!(
    Option<PlayerIndex>,
    1 << 16,
    |player| optional(player.map(|player| player.0.into())),
    |word| word.checked_sub(1).map(|index| PlayerIndex(index as u16))
);
one_word!(
    Option<Team>,
    1 << 8,
    |team| optional(team.map(|team| team.0.into())),
    |word| word.checked_sub(1).map(|number| Team(number as u8))
);
one_word!(
    Option<ActorId>,
    u32::MAX,
    |actor| optional(actor.map(ActorId::to_bits)),
    |word| word.checked_sub(1).map(ActorId::from_bits)
);

/// The range of an integer field: the declared one, kept within its type's.
#[inline]
fn bounds(coding: Coding, min: i64, max: i64) -> (i64, i64) {
    let within = |bound: f64| (bound as i64).clamp(min, max);
    coding
        .range
        .map_or((min, max), |range| (within(range.min), within(range.max)))
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Replicate for $type {
            fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
                let (min, max) = bounds(coding, Self::MIN.into(), Self::MAX.into());
                let field = coding.field(name, (max - min) as u32);
                fields.push(field.meaning(Meaning::Integer { least: min }));
            }
            #[inline]
            fn write(&self, coding: Coding, words: &mut Vec<u32>) {
                let (min, max) = bounds(coding, Self::MIN.into(), Self::MAX.into());
                words.push((i64::from(*self).clamp(min, max) - min) as u32);
            }
            #[inline]
            fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
                let (min, max) = bounds(coding, Self::MIN.into(), Self::MAX.into());
                *self = (min + i64::from(words.take())).min(max) as Self;
            }
            fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
                if coding.smooth {
                    let (from, to) = (f64::from(*self), f64::from(*next));
                    *self = (from + (to - from) * f64::from(share)).round() as Self;
                }
            }
        }
    )*};
}

integers!(u8, u16, u32, i8, i16, i32);

impl Replicate for f32 {
    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        fields.push(
            coding
                .field(name, coding.highest_float())
                .meaning(Meaning::Float),
        );
    }
    #[inline]
    fn write(&self, coding: Coding, words: &mut Vec<u32>) {
        words.push(coding.encode(*self));
    }
    #[inline]
    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        *self = coding.decode(words.take());
    }
    fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
        if coding.angle {
            *self += ((next - *self + PI).rem_euclid(TAU) - PI) * share;
        } else if coding.smooth {
            *self += (next - *self) * share;
        }
    }
}

macro_rules! vector {
    ($type:ty, $($axis:ident),*) => {
        impl Replicate for $type {
            fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
                $(f32::describe(&format!("{name}.{}", stringify!($axis)), coding, fields);)*
            }
            #[inline]
            fn write(&self, coding: Coding, words: &mut Vec<u32>) {
                $(self.$axis.write(coding, words);)*
            }
            #[inline]
            fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
                $(self.$axis.read(coding, words);)*
            }
            fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
                $(self.$axis.blend(&next.$axis, share, coding);)*
            }
        }
    };
}

vector!(Vec2, x, y);
vector!(Vec3, x, y, z);

/// Sent as yaw, pitch and roll, so that whatever stands upright changes one number only.
impl Replicate for Quat {
    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        for axis in ["yaw", "pitch", "roll"] {
            f32::describe(&format!("{name}.{axis}"), coding.angle(), fields);
        }
    }
    fn write(&self, coding: Coding, words: &mut Vec<u32>) {
        // Controllers and figures never turn, and are spared the trigonometry.
        let angles = match *self == Self::IDENTITY {
            true => Vec3::ZERO,
            false => self.to_euler(EulerRot::YXZ).into(),
        };
        angles.write(coding.angle(), words);
    }
    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        let mut angles = Vec3::ZERO;
        angles.read(coding.angle(), words);
        *self = Self::from_euler(EulerRot::YXZ, angles.x, angles.y, angles.z);
    }
    fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
        if coding.smooth {
            *self = self.slerp(*next, share);
        }
    }
}

/// Only prediction needs the velocity, so only the owner is sent it.
const VELOCITY: Coding = Coding::PLAIN
    .range(-127.0, 127.0, Some(1.0 / 64.0))
    .smooth()
    .owner();

impl Replicate for MotorState {
    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        Vec3::describe(&format!("{name}.velocity"), VELOCITY, fields);
        bool::describe(&format!("{name}.grounded"), coding, fields);
        // A bit each for crouching, climbing and swimming, since an actor may have only so many fields.
        fields.push(coding.field(&format!("{name}.stance_bits"), 0b111));
    }
    fn write(&self, coding: Coding, words: &mut Vec<u32>) {
        self.velocity.write(VELOCITY, words);
        self.grounded.write(coding, words);
        let [crouching, climbing, swimming] =
            [self.crouching, self.climbing, self.swimming].map(u32::from);
        words.push(crouching | climbing << 1 | swimming << 2);
    }
    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        self.velocity.read(VELOCITY, words);
        self.grounded.read(coding, words);
        let stance = words.take();
        [self.crouching, self.climbing, self.swimming] = [1, 2, 4].map(|bit| stance & bit != 0);
    }
}

/// Whether an `Option<T>` has the words of its value only when it has one. Among an actor's numbers,
/// whose count is fixed, it always has them.
#[inline]
fn is_choice<T: Replicate>(coding: Coding) -> bool {
    T::MAKEUP.collections || coding.pass == Pass::Inside
}

impl<T: Replicate> Replicate for Option<T> {
    const MAKEUP: Makeup = Makeup {
        numbers: !T::MAKEUP.collections,
        ..T::MAKEUP
    };

    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        if is_choice::<T>(coding) {
            let some = Group::new("Some").with::<T>("", coding.inside());
            return fields.push(coding.choice(name, vec![Group::new("None"), some]));
        }
        bool::describe(&format!("{name}.is_some"), coding, fields);
        T::describe(name, coding, fields);
    }
    #[inline]
    fn write(&self, coding: Coding, words: &mut Vec<u32>) {
        self.is_some().write(coding, words);
        match self {
            Some(value) => value.write(coding.inside_if(is_choice::<T>(coding)), words),
            None if is_choice::<T>(coding) => {}
            None => T::default().write(coding, words),
        }
    }
    #[inline]
    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        let (is_some, is_choice) = (words.take() != 0, is_choice::<T>(coding));
        if is_some || !is_choice {
            let value = self.get_or_insert_default();
            value.read(coding.inside_if(is_choice), words);
        }
        self.take_if(|_| !is_some);
    }
    fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
        if let (Some(value), Some(next)) = (self, next) {
            value.blend(next, share, coding.inside_if(is_choice::<T>(coding)));
        }
    }
}

impl<T: Replicate, const N: usize> Replicate for [T; N]
where
    Self: Default,
{
    const MAKEUP: Makeup = T::MAKEUP;

    fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
        (0..N).for_each(|at| T::describe(&format!("{name}[{at}]"), coding, fields));
    }
    fn write(&self, coding: Coding, words: &mut Vec<u32>) {
        self.iter().for_each(|item| item.write(coding, words));
    }
    fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
        self.iter_mut().for_each(|item| item.read(coding, words));
    }
    fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
        for (item, next) in self.iter_mut().zip(next) {
            item.blend(next, share, coding);
        }
    }
}

/// Visits each member of a tuple that has a share in the pass, with the bounds that are left for it.
macro_rules! each_member {
    ($coding:ident, $(($type:ident, $visit:expr)),*) => {
        $(
            if $coding.takes(Self::MAKEUP, $type::MAKEUP) {
                $visit;
            }
            let $coding = $coding.after($type::MAKEUP);
        )*
        _ = $coding;
    };
}

macro_rules! tuple {
    ($($type:ident $at:tt),*) => {
        impl<$($type: Replicate),*> Replicate for ($($type,)*) {
            const MAKEUP: Makeup = Makeup::NOTHING$(.then($type::MAKEUP))*;

            fn describe(name: &str, coding: Coding, fields: &mut Vec<Field>) {
                each_member!(coding, $(($type, $type::describe(&format!("{name}.{}", $at), coding, fields))),*);
            }
            #[inline]
            fn write(&self, coding: Coding, words: &mut Vec<u32>) {
                each_member!(coding, $(($type, self.$at.write(coding, words))),*);
            }
            #[inline]
            fn read(&mut self, coding: Coding, words: &mut Words<'_>) {
                each_member!(coding, $(($type, self.$at.read(coding, words))),*);
            }
            fn blend(&mut self, next: &Self, share: f32, coding: Coding) {
                each_member!(coding, $(($type, self.$at.blend(&next.$at, share, coding))),*);
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
