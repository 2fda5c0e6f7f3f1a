//! Coding collections as a difference from an earlier revision, and how a record carries that.
//!
//! A shape lists the members that changed. A list has runs of items that are changed, inserted or
//! removed. A new item or variant is a difference from its default.

use std::ops::Range;

use bytes::Bytes;

use super::bits::{BitReader, BitWriter, mask};
use super::edits::{self, Edit};
use super::layout::{read_jump, write_jump};
use crate::shape::head;
use crate::{Form, Shape};

/// No patch takes more for each word of a full shape: a number, its place, and an edit of its own.
pub(crate) const MAX_BYTES_A_WORD: usize = 16;
/// The order of the numbers that count a patch's bytes.
const BYTES_ORDER: u32 = 8;

/// What turns one revision of an entity's collections into a later one.
#[derive(Clone)]
pub(crate) struct Patch {
    pub base: u32,
    pub target: u32,
    pub bytes: Bytes,
    bits: usize,
}

impl Patch {
    /// Each of `old` and `new` is a revision and its words, which must have the shape.
    pub fn new(shape: &Shape, old: (u32, &[u32]), new: (u32, &[u32])) -> Self {
        let mut out = BitWriter::default();
        write(shape, old.1, new.1, &mut out);
        Self {
            base: old.0,
            target: new.0,
            bytes: out.to_bytes(),
            bits: out.len(),
        }
    }
}

/// What of a patch goes into one record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Portion {
    /// All of it. Its target is then the record's own revision.
    Whole,
    Piece(Range<usize>),
}

/// Ends the record of an entity that has collections. On the client, the record's baseline has a
/// revision from `least` to `revision`, so as many low bits are sent as tell those apart.
pub(crate) fn write_trailer(
    least: u32,
    revision: u32,
    cargo: Option<(&Patch, &Portion)>,
    out: &mut BitWriter,
) {
    let bits = width((revision - least) as usize);
    out.number(bits, 0);
    if bits == 0 {
        return;
    }
    out.bits(revision, bits);
    out.flag(cargo.is_some());
    let Some((patch, portion)) = cargo else {
        return;
    };
    out.number(patch.target - patch.base - 1, 0);
    out.flag(*portion == Portion::Whole);
    match portion {
        Portion::Whole => out.bytes(&patch.bytes, patch.bits),
        Portion::Piece(range) => {
            out.number(revision - patch.target, 0);
            for count in [patch.bytes.len(), range.start, range.len()] {
                out.number(count as u32, BYTES_ORDER);
            }
            out.bytes(&patch.bytes[range.clone()], 8 * range.len());
        }
    }
}

/// What a record has brought towards a revision.
pub(crate) struct Cargo {
    pub base: u32,
    pub target: u32,
    pub load: Load,
}

pub(crate) enum Load {
    /// The target's words.
    Words(Vec<u32>),
    /// Some of a patch that has `total` bytes.
    Piece {
        total: usize,
        start: usize,
        bytes: Vec<u8>,
    },
}

/// Reads the record's revision, and its cargo. `held` gives the words of an earlier revision.
pub(crate) fn read_trailer<'a>(
    shape: &Shape,
    baseline: u32,
    held: impl FnOnce(u32) -> Option<&'a [u32]>,
    reader: &mut BitReader,
) -> Option<(u32, Option<Cargo>)> {
    let bits = reader.number(0).filter(|&bits| bits <= 32)?;
    let ahead = reader.bits(bits)?.wrapping_sub(baseline) & mask(bits);
    let revision = baseline.checked_add(ahead)?;
    if bits == 0 || !reader.flag()? {
        return Some((revision, None));
    }
    let span = reader.number(0)?.checked_add(1)?;
    let is_whole = reader.flag()?;
    let target = revision.checked_sub(if is_whole { 0 } else { reader.number(0)? })?;
    let base = target.checked_sub(span)?;
    let load = if is_whole {
        Load::Words(apply(shape, held(base)?, reader)?)
    } else {
        let mut count = || reader.number(BYTES_ORDER).map(|count| count as usize);
        let (total, start, len) = (count()?, count()?, count()?);
        if total > shape.max_words() * MAX_BYTES_A_WORD || start.checked_add(len)? > total {
            return None;
        }
        let bytes = (0..len).map(|_| reader.bits(8).map(|byte| byte as u8));
        let bytes = bytes.collect::<Option<_>>()?;
        Load::Piece {
            total,
            start,
            bytes,
        }
    };
    Some((revision, Some(Cargo { base, target, load })))
}

/// Reads a patch, and gives what it makes of `old`. Whatever the bits, that has the shape.
pub(crate) fn apply(shape: &Shape, old: &[u32], reader: &mut BitReader) -> Option<Vec<u32>> {
    let mut words = Vec::with_capacity(old.len());
    read(shape, old, reader, &mut words)?;
    Some(words)
}

/// How many bits tell apart the numbers up to `highest`.
fn width(highest: usize) -> u32 {
    usize::BITS - highest.leading_zeros()
}

fn write(shape: &Shape, old: &[u32], new: &[u32], out: &mut BitWriter) {
    let mut kept = 0;
    for ((member, old), (_, new)) in shape.split(old).zip(shape.split(new)) {
        if old == new {
            kept += 1;
        } else {
            out.number(std::mem::take(&mut kept), 0);
            write_member(&member.form, old, new, out);
        }
    }
    if kept > 0 {
        out.number(kept, 0);
    }
}

fn read(shape: &Shape, old: &[u32], reader: &mut BitReader, out: &mut Vec<u32>) -> Option<()> {
    let mut kept = None;
    for (member, old) in shape.split(old) {
        kept = kept.or_else(|| reader.number(0))?.checked_sub(1);
        match kept {
            Some(_) => out.extend(old),
            None => read_member(&member.form, old, reader, out)?,
        }
    }
    Some(())
}

fn write_member(form: &Form, old: &[u32], new: &[u32], out: &mut BitWriter) {
    let ((was, old_rest), (is, new_rest)) = (head(old), head(new));
    match form {
        Form::Number { bits } => write_jump((*bits).into(), was, is, out),
        Form::Wide => {
            write_jump(32, was, is, out);
            write_jump(32, head(old_rest).0, head(new_rest).0, out);
        }
        Form::List { item, .. } => write_list(item, old, new, out),
        Form::Choice(variants) => {
            out.bits(is, width(variants.len().saturating_sub(1)));
            if let Some(variant) = variants.get(is as usize) {
                let old = if was == is {
                    old_rest
                } else {
                    &variant.default
                };
                write(variant, old, new_rest, out);
            }
        }
    }
}

fn read_member(form: &Form, old: &[u32], reader: &mut BitReader, out: &mut Vec<u32>) -> Option<()> {
    let (was, old_rest) = head(old);
    match form {
        Form::Number { bits } => out.push(read_jump((*bits).into(), was, reader)?),
        Form::Wide => {
            out.push(read_jump(32, was, reader)?);
            out.push(read_jump(32, head(old_rest).0, reader)?);
        }
        Form::List { max_len, item } => read_list(item, *max_len as usize, old, reader, out)?,
        Form::Choice(variants) => {
            let is = reader.bits(width(variants.len().saturating_sub(1)))?;
            let variant = variants.get(is as usize)?;
            out.push(is);
            let old = if was == is {
                old_rest
            } else {
                &variant.default
            };
            read(variant, old, reader, out)?;
        }
    }
    Some(())
}

fn write_list(item: &Shape, old: &[u32], new: &[u32], out: &mut BitWriter) {
    let (old, new) = (
        Vec::from_iter(item.items(old)),
        Vec::from_iter(item.items(new)),
    );
    let (mut old_at, mut new_at, mut kept) = (0, 0, 0);
    for (edit, count) in edits::between(&old, &new) {
        if edit == Edit::Keep {
            kept = count;
            continue;
        }
        out.flag(true);
        out.bits(kept as u32, width(old.len() - old_at));
        out.bits(edit as u32, 2);
        out.number(count as u32 - 1, 0);
        (old_at, new_at) = (old_at + kept, new_at + kept);
        kept = 0;
        for _ in 0..count {
            match edit {
                Edit::Change => write(item, old[old_at], new[new_at], out),
                Edit::Insert => write(item, &item.default, new[new_at], out),
                Edit::Remove | Edit::Keep => {}
            }
            old_at += usize::from(edit != Edit::Insert);
            new_at += usize::from(edit != Edit::Remove);
        }
    }
    out.flag(false);
}

fn read_list(
    item: &Shape,
    max_len: usize,
    old: &[u32],
    reader: &mut BitReader,
    out: &mut Vec<u32>,
) -> Option<()> {
    let old = Vec::from_iter(item.items(old));
    let mut old = old.as_slice();
    let (start, mut len) = (out.len(), 0_usize);
    let mut grow = |count| {
        len = len.checked_add(count).filter(|&len| len <= max_len)?;
        Some(len)
    };
    out.push(0);
    while reader.flag()? {
        let kept = old.split_off(..reader.bits(width(old.len()))? as usize)?;
        grow(kept.len())?;
        out.extend(kept.iter().copied().flatten());
        let edit = [Edit::Change, Edit::Insert, Edit::Remove].get(reader.bits(2)? as usize)?;
        let count = reader.number(0)?.checked_add(1)? as usize;
        if *edit == Edit::Remove {
            old.split_off(..count)?;
            continue;
        }
        grow(count)?;
        for _ in 0..count {
            let old = match edit {
                Edit::Insert => &*item.default,
                _ => *old.split_off_first()?,
            };
            read(item, old, reader, out)?;
        }
    }
    *out.get_mut(start)? = grow(old.len())? as u32;
    out.extend(old.iter().copied().flatten());
    Some(())
}
