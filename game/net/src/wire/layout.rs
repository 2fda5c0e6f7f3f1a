//! Coding one set of words as a difference from earlier sets.
//!
//! Continuous fields that were changing at the baseline come first, each as the error of a guess.
//! The others follow as a list of those that changed, so a field at rest costs nothing.

use super::bits::{BitReader, BitWriter, mask, number_len, unzigzag, zigzag};
use super::motion::{Baseline, Guess, Habit, Predictor};
use crate::{Audience, Field, Member, Motion, Schema, Shape};

/// How much of an entity a client may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Public,
    Team,
    Owner,
}

impl Access {
    pub const ALL: [Self; 3] = [Self::Public, Self::Team, Self::Owner];

    pub fn needed_for(audience: Audience) -> Self {
        match audience {
            Audience::All => Self::Public,
            Audience::Team => Self::Team,
            Audience::Owner => Self::Owner,
        }
    }
}

/// The words at a baseline's three ticks, newest first. Each has the layout's length.
#[derive(Clone, Copy)]
pub(crate) struct Past<'a> {
    pub baseline: Baseline,
    pub words: [&'a [u32]; 3],
}

impl<'a> Past<'a> {
    /// A past in which nothing moves.
    pub fn still(words: &'a [u32]) -> Self {
        Self {
            baseline: Baseline::default(),
            words: [words; 3],
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Column {
    word: usize,
    bits: u32,
    access: Access,
    continuous: bool,
}

/// Fields up to this width are cheaper to send whole than as a difference.
const NARROW: u32 = 6;
const JUMP_ORDER: u32 = 4;

/// The shortest way round from one value of `bits` to another.
#[inline]
fn difference(bits: u32, from: u32, to: u32) -> i32 {
    let spare = 32 - bits;
    (to.wrapping_sub(from) << spare) as i32 >> spare
}

#[inline]
fn add(bits: u32, value: u32, change: i32) -> u32 {
    value.wrapping_add_signed(change) & mask(bits)
}

/// Writes a value of `bits` that has changed, as a difference if that is shorter.
pub(super) fn write_jump(bits: u32, from: u32, to: u32, out: &mut BitWriter) {
    if bits > NARROW {
        let jump = zigzag(difference(bits, from, to));
        let is_short = number_len(jump, JUMP_ORDER) < bits;
        out.flag(is_short);
        if is_short {
            return out.number(jump, JUMP_ORDER);
        }
    }
    out.bits(to, bits);
}

pub(super) fn read_jump(bits: u32, from: u32, reader: &mut BitReader) -> Option<u32> {
    if bits > NARROW && reader.flag()? {
        Some(add(bits, from, unzigzag(reader.number(JUMP_ORDER)?)))
    } else {
        reader.bits(bits)
    }
}

impl Column {
    #[inline]
    fn is_moving(self, past: &Past) -> bool {
        let at = |place: usize| past.words[place][self.word];
        self.continuous && (at(0) != at(1) || at(1) != at(2))
    }

    #[inline(always)]
    fn guess(self, past: &Past, predictor: &Predictor) -> (u32, Guess) {
        let [newest, middle, oldest] = past.words;
        let (newest, middle, oldest) = (newest[self.word], middle[self.word], oldest[self.word]);
        let last = difference(self.bits, middle, newest);
        let guess = predictor.guess(
            Habit::of_width(self.bits),
            last,
            difference(self.bits, oldest, middle),
        );
        (add(self.bits, newest, guess.change), guess)
    }
}

/// A validated list of fields, ready for coding.
#[derive(Debug)]
pub(crate) struct Layout {
    /// Public fields first and the owner's last, so that what a client may see is a prefix.
    columns: Vec<Column>,
    visible: [usize; 3],
    pub defaults: Vec<u32>,
    /// That of its collections, if it has any.
    pub shape: Option<Shape>,
    /// Whether a team sees more than the public does.
    pub has_team_fields: bool,
}

impl Layout {
    pub fn of_kinds(schema: &Schema) -> Vec<Self> {
        let kinds = schema.kinds.iter().enumerate();
        let layouts = kinds.map(|(kind, fields)| {
            let mut layout = Self::new(fields);
            let shape = schema.collections.get(kind);
            let is_for_team = |member: &Member| member.audience == Audience::Team;
            layout.has_team_fields |= shape.is_some_and(|shape| shape.any(&is_for_team));
            layout.shape = shape.filter(|shape| !shape.members.is_empty()).cloned();
            layout
        });
        layouts.collect()
    }

    pub fn new(fields: &[Field]) -> Self {
        let column = |(word, field): (usize, &Field)| Column {
            word,
            bits: field.bits.into(),
            access: Access::needed_for(field.audience),
            continuous: field.motion == Motion::Continuous,
        };
        let mut columns: Vec<_> = fields.iter().enumerate().map(column).collect();
        // Flags and counters change most often, and an early place is cheaper to name.
        columns.sort_by_key(|column| (column.access, column.bits > NARROW));
        Self {
            visible: Access::ALL.map(|access| columns.partition_point(|c| c.access <= access)),
            columns,
            defaults: fields.iter().map(|field| field.default).collect(),
            shape: None,
            has_team_fields: fields.iter().any(|field| field.audience == Audience::Team),
        }
    }

    pub fn len(&self) -> usize {
        self.columns.len()
    }

    fn visible(&self, access: Access) -> &[Column] {
        &self.columns[..self.visible[access as usize]]
    }

    /// Clears the bits that are beyond each field's width.
    pub fn trim(&self, words: &mut [u32]) {
        for column in &self.columns {
            words[column.word] &= mask(column.bits);
        }
    }

    /// The least access with which `new`, once trimmed, differs from `old`.
    pub fn change(&self, old: &[u32], new: &[u32]) -> Option<Access> {
        let differs = |c: &&Column| old[c.word] != new[c.word] & mask(c.bits);
        self.columns.iter().find(differs).map(|c| c.access)
    }

    pub fn write(&self, access: Access, past: &Past, words: &[u32], out: &mut BitWriter) {
        let columns = self.visible(access);
        let predictor = Predictor::new(past.baseline);
        let mut jumped = 0u128;
        for (place, column) in columns.iter().enumerate() {
            let value = words[column.word];
            if column.is_moving(past) {
                let (expected, guess) = column.guess(past, &predictor);
                guess.write_error(difference(column.bits, expected, value), out);
            } else if value != past.words[0][column.word] {
                jumped |= 1 << place;
            }
        }
        let mut next = 0;
        while jumped != 0 {
            let place = jumped.trailing_zeros();
            let column = columns[place as usize];
            out.flag(true);
            out.number(place - next, 1);
            write_jump(
                column.bits,
                past.words[0][column.word],
                words[column.word],
                out,
            );
            jumped &= jumped - 1;
            next = place + 1;
        }
        out.flag(false);
    }

    pub fn read(&self, access: Access, past: &Past, reader: &mut BitReader) -> Option<Box<[u32]>> {
        let columns = self.visible(access);
        let predictor = Predictor::new(past.baseline);
        let mut words = Box::<[u32]>::from(past.words[0]);
        for column in columns.iter().filter(|column| column.is_moving(past)) {
            let (expected, guess) = column.guess(past, &predictor);
            words[column.word] = add(column.bits, expected, guess.read_error(reader)?);
        }
        let mut rest = columns.iter();
        while reader.flag()? {
            let column = rest.nth(reader.number(1)? as usize)?;
            words[column.word] = read_jump(column.bits, words[column.word], reader)?;
        }
        Some(words)
    }
}
