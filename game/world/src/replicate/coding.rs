//! How one field becomes a whole number: its range, its precision and who may see it.

use std::f32::consts::TAU;

use muster_net::{Audience, Form};
use serde::{Deserialize, Serialize};

use super::nesting::{Group, Pass};
use crate::Digest;

const ANGLE_STEPS: u32 = 4096;
/// Even, so that the middle of a range is exact, and small enough for 12 bits.
const DEFAULT_STEPS: f64 = 4094.0;

/// One number on the wire, or one collection.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) wire: muster_net::Field,
    pub(crate) meaning: Meaning,
    coding: Coding,
    pub(crate) form: Form,
    /// A list's item, or the variants of an enum with data.
    pub(crate) inner: Vec<Group>,
}

/// What a field's number stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    Flag,
    Integer {
        least: i64,
    },
    Float,
    Timer,
    /// An enum without data, and the names of its variants.
    Variant(&'static [&'static str]),
}

/// How a word gives its value. Replays store it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scale {
    /// `(word + offset) * step`
    Linear { offset: f64, step: f64 },
    /// One of `steps` equal parts of a turn.
    Angle { steps: f64 },
    /// The bits of an `f32`.
    Float,
    /// One more than the tick on which it ends; 0 while it is unset.
    Timer,
    /// The place of an enum's variant among these.
    Variants(Vec<String>),
}

impl Field {
    pub(crate) fn scale(&self) -> Scale {
        let linear = |offset, step| Scale::Linear { offset, step };
        match (self.meaning, self.coding.range) {
            (Meaning::Flag, _) => linear(0.0, 1.0),
            (Meaning::Variant(names), _) => {
                Scale::Variants(names.iter().map(|&it| it.into()).collect())
            }
            (Meaning::Integer { least }, _) => linear(least as f64, 1.0),
            (Meaning::Timer, _) => Scale::Timer,
            (Meaning::Float, _) if self.coding.angle => Scale::Angle {
                steps: ANGLE_STEPS.into(),
            },
            (Meaning::Float, Some(range)) => linear(range.lowest_multiple, range.step),
            (Meaning::Float, None) => Scale::Float,
        }
    }

    pub(super) fn meaning(self, meaning: Meaning) -> Self {
        Self { meaning, ..self }
    }

    pub(crate) fn decode(&self, word: u32) -> f32 {
        self.coding.decode(word)
    }

    /// `digest`, followed by all that decides what this field's number means.
    pub(crate) fn add_to(&self, digest: Digest) -> Digest {
        let meaning = [self.coding.decode(0), self.coding.decode(1)].map(f32::to_le_bytes);
        let form = [
            self.wire.bits,
            self.coding.audience as u8,
            self.coding.smooth.into(),
        ];
        let digest = digest
            .and(&*self.wire.name)
            .and(form)
            .and(meaning.as_flattened());
        let digest = match (&self.form, self.meaning) {
            (Form::List { max_len, .. }, _) => digest.and(max_len.to_le_bytes()),
            (Form::Wide, Meaning::Integer { least }) => digest.and(least.to_le_bytes()),
            (_, Meaning::Variant(names)) => names.iter().fold(digest, Digest::and),
            _ => digest,
        };
        self.inner.iter().fold(digest, |it, group| group.add_to(it))
    }
}

/// The numbers of one actor or one input, read in order. Past the end they are 0.
#[derive(Clone, Debug)]
pub struct Words<'a>(std::slice::Iter<'a, u32>);

impl<'a> Words<'a> {
    pub(crate) fn new(words: &'a [u32]) -> Self {
        Self(words.iter())
    }

    /// The next number.
    #[inline]
    pub fn take(&mut self) -> u32 {
        self.0.next().copied().unwrap_or(0)
    }

    /// Passes over its next numbers if they are those that another took between `before` and `after`.
    pub(super) fn skip_same(&mut self, before: &Words<'_>, after: &Words<'_>) -> bool {
        let taken = &before.0.as_slice()[..before.0.len() - after.0.len()];
        let rest = self.0.as_slice().strip_prefix(taken);
        rest.map(|rest| self.0 = rest.iter()).is_some()
    }
}

/// The values that a ranged field can take: whole multiples of `step`, so that 0 is always exact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub min: f64,
    pub max: f64,
    step: f64,
    lowest_multiple: f64,
    highest_word: u32,
}

/// A field's `#[net(...)]` options. The derive builds it at compile time.
#[derive(Clone, Copy, Debug)]
pub struct Coding {
    pub(super) range: Option<Range>,
    pub(super) angle: bool,
    pub(super) smooth: bool,
    pub(super) audience: Audience,
    /// One for each list, map and string in the field's type, in the order in which it names them.
    pub(super) bounds: &'static [usize],
    pub(super) pass: Pass,
    /// How many lists it lies within.
    pub(super) depth: u8,
}

impl Coding {
    /// No options.
    pub const PLAIN: Self = Self {
        range: None,
        angle: false,
        smooth: false,
        audience: Audience::All,
        bounds: &[],
        pass: Pass::Numbers,
        depth: 0,
    };

    /// `min`, `max` and `step`.
    pub const fn range(mut self, min: f64, max: f64, step: Option<f64>) -> Self {
        let step = match step {
            Some(step) => step,
            None => (max - min) / DEFAULT_STEPS,
        };
        assert!(
            min < max && step > 0.0,
            "#[net] needs min < max and step > 0"
        );
        let lowest_multiple = (min / step).round();
        let steps = (max / step).round() - lowest_multiple;
        assert!(
            steps <= u32::MAX as f64,
            "this #[net] range needs over 32 bits"
        );
        self.range = Some(Range {
            min,
            max,
            step,
            lowest_multiple,
            highest_word: steps as u32,
        });
        self
    }

    /// `angle`.
    pub const fn angle(mut self) -> Self {
        self.angle = true;
        self.smooth()
    }

    /// `smooth`.
    pub const fn smooth(mut self) -> Self {
        self.smooth = true;
        self
    }

    /// `owner`.
    pub const fn owner(mut self) -> Self {
        self.audience = Audience::Owner;
        self
    }

    /// `team`.
    pub const fn team(mut self) -> Self {
        self.audience = Audience::Team;
        self
    }

    /// This coding inside a struct that has `outer`: no field is shown more widely than its struct.
    #[inline]
    pub const fn within(mut self, outer: Self) -> Self {
        self.smooth |= outer.smooth;
        (self.pass, self.depth) = (outer.pass, outer.depth);
        if matches!(self.audience, Audience::All) || matches!(outer.audience, Audience::Owner) {
            self.audience = outer.audience;
        }
        self
    }

    /// The field for a number from 0 to `highest`.
    pub fn field(self, name: &str, highest: u32) -> Field {
        let bits = (u32::BITS - highest.leading_zeros()).max(1) as u8;
        let wire = muster_net::Field::new(name.to_owned(), bits).seen_by(self.audience);
        let wire = if self.smooth { wire.continuous() } else { wire };
        Field {
            wire,
            meaning: Meaning::Integer { least: 0 },
            coding: self,
            form: Form::Number { bits },
            inner: Vec::new(),
        }
    }

    pub(super) fn highest_float(self) -> u32 {
        match self.range {
            _ if self.angle => ANGLE_STEPS - 1,
            Some(range) => range.highest_word,
            None => u32::MAX,
        }
    }

    #[inline]
    pub(super) fn encode(self, value: f32) -> u32 {
        let value = if value.is_nan() { 0.0 } else { value };
        match self.range {
            _ if self.angle => {
                (value * (ANGLE_STEPS as f32 / TAU)).round() as i64 as u32 % ANGLE_STEPS
            }
            Some(range) => {
                let word = f64::from(value) / range.step - range.lowest_multiple + 0.5;
                (word as u32).min(range.highest_word)
            }
            None => value.clamp(f32::MIN, f32::MAX).to_bits(),
        }
    }

    #[inline]
    pub(super) fn decode(self, word: u32) -> f32 {
        match self.range {
            _ if self.angle => {
                let half = ANGLE_STEPS / 2;
                let steps = (word.wrapping_add(half) % ANGLE_STEPS) as f32 - half as f32;
                steps * (TAU / ANGLE_STEPS as f32)
            }
            Some(range) => {
                let multiple = f64::from(word.min(range.highest_word)) + range.lowest_multiple;
                // A bound that is no multiple of the step may have been rounded outward.
                (multiple * range.step).clamp(range.min, range.max) as f32
            }
            None => Some(f32::from_bits(word))
                .filter(|value| value.is_finite())
                .unwrap_or(0.0),
        }
    }
}
