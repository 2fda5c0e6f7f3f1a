//! Strings of bits, lowest bit first, and variable-length numbers in them.

use bytes::Bytes;

/// The lowest `count` bits set, for a count of up to 32.
#[inline]
pub(crate) const fn mask(count: u32) -> u32 {
    ((1u64 << count) - 1) as u32
}

/// Maps 0, -1, 1, -2 ... to 0, 1, 2, 3 ...
#[inline]
pub(crate) const fn zigzag(value: i32) -> u32 {
    (value << 1 ^ value >> 31) as u32
}

#[inline]
pub(crate) const fn unzigzag(value: u32) -> i32 {
    (value >> 1) as i32 ^ -((value & 1) as i32)
}

/// How many bits [`BitWriter::number`] takes.
#[inline]
pub(crate) const fn number_len(value: u32, order: u32) -> u32 {
    2 * ((value >> order) as u64 + 1).ilog2() + 1 + order
}

/// The most bits that are written at once: a word, less the byte that may be partly full.
const STRIDE: u32 = 56;

/// A piece of a [`BitWriter`] that starts on a byte, ready to be copied into others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    byte: u32,
    pub bits: u32,
}

/// Every write stores a whole word. That spares a branch on whether a word is full, which a
/// processor cannot foresee.
#[derive(Debug, Default)]
pub(crate) struct BitWriter {
    /// Longer than what has been written, by a word or more.
    bytes: Vec<u8>,
    len: usize,
    /// The bits of the byte that is partly full.
    partial: u64,
}

impl BitWriter {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        (self.len, self.partial) = (0, 0);
    }

    /// Writes up to [`STRIDE`] bits, of a value that has no others.
    #[inline(always)]
    fn put(&mut self, value: u64, count: u32) {
        let (place, used) = (self.len / 8, self.len as u32 % 8);
        let word = self.partial | value << used;
        self.partial = word >> ((used + count) & !7);
        self.len += count as usize;
        match self.bytes.get_mut(place..place + 16) {
            Some(room) => room[..8].copy_from_slice(&word.to_le_bytes()),
            None => self.grow(place, word),
        }
    }

    #[cold]
    fn grow(&mut self, place: usize, word: u64) {
        self.bytes.resize(2 * place + 64, 0);
        self.bytes[place..place + 8].copy_from_slice(&word.to_le_bytes());
    }

    /// Writes the lowest `count` bits, at most 32.
    #[inline]
    pub fn bits(&mut self, value: u32, count: u32) {
        self.put((value & mask(count)).into(), count);
    }

    #[inline]
    pub fn flag(&mut self, value: bool) {
        self.put(value.into(), 1);
    }

    /// Writes an exponential Golomb code: values below `2^order` take `order + 1` bits, and each
    /// doubling takes two more.
    #[inline(always)]
    pub fn number(&mut self, value: u32, order: u32) {
        let high = u64::from(value >> order) + 1;
        let width = high.ilog2();
        let rest = high ^ 1 << width | u64::from(value & mask(order)) << width;
        if 2 * width + 1 + order <= STRIDE {
            self.put((rest << 1 | 1) << width, 2 * width + 1 + order);
        } else {
            self.put(1 << width, width + 1);
            self.put(rest, width + order);
        }
    }

    /// Writes the first `count` bits of `bytes`.
    pub fn bytes(&mut self, bytes: &[u8], count: usize) {
        for (&byte, done) in bytes.iter().zip((0..count).step_by(8)) {
            self.bits(byte.into(), (count - done).min(8) as u32);
        }
    }

    /// Keeps what `write` writes as a span. A writer that holds spans must hold nothing else.
    #[inline]
    pub fn span(&mut self, write: impl FnOnce(&mut Self)) -> Span {
        let start = self.len;
        write(self);
        let (byte, bits) = ((start / 8) as u32, (self.len - start) as u32);
        (self.len, self.partial) = (self.len.next_multiple_of(8), 0);
        Span { byte, bits }
    }

    #[inline(always)]
    pub fn copy(&mut self, source: &Self, span: Span) {
        let (mut place, mut left) = (span.byte as usize, span.bits);
        while let Some(&word) = source.bytes.get(place..).and_then(<[u8]>::first_chunk) {
            let count = left.min(STRIDE);
            self.put(u64::from_le_bytes(word) & ((1 << count) - 1), count);
            if left <= STRIDE {
                break;
            }
            (place, left) = (place + STRIDE as usize / 8, left - STRIDE);
        }
    }

    /// Writes a set flag and a copy of each span, and says how many. It stops at one that is too long
    /// for a single write, or that would end past `room` bits. This is a server's innermost loop.
    #[inline]
    pub fn flag_and_copy_each(
        &mut self,
        source: &Self,
        spans: impl Iterator<Item = Span>,
        room: usize,
    ) -> usize {
        // In locals, which can stay in registers.
        let (mut len, mut partial, mut count) = (self.len, self.partial, 0);
        let (from, to) = (&source.bytes[..], &mut self.bytes[..]);
        for span in spans {
            let word = from.get(span.byte as usize..).and_then(<[u8]>::first_chunk);
            let place = to
                .get_mut(len / 8..)
                .and_then(<[u8]>::first_chunk_mut::<16>);
            let fits = span.bits < STRIDE && len + span.bits as usize <= room;
            let (Some(&word), Some(place), true) = (word, place, fits) else {
                break;
            };
            let value = u64::from_le_bytes(word) & ((1 << span.bits) - 1);
            let used = len as u32 % 8;
            let word = partial | (value << 1 | 1) << used;
            place[..8].copy_from_slice(&word.to_le_bytes());
            partial = word >> ((used + span.bits + 1) & !7);
            (len, count) = (len + span.bits as usize + 1, count + 1);
        }
        (self.len, self.partial) = (len, partial);
        count
    }

    pub fn to_bytes(&self) -> Bytes {
        Bytes::copy_from_slice(&self.bytes[..self.len.div_ceil(8)])
    }
}

/// Reads what a [`BitWriter`] wrote. Every method gives `None` if the bits are not there.
pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            pending: 0,
            pending_bits: 0,
        }
    }

    /// Takes in bytes until more than 32 bits are pending, or there are no more.
    #[inline]
    fn fill(&mut self) {
        while self.pending_bits <= 32
            && let Some((&byte, rest)) = self.bytes.split_first()
        {
            self.bytes = rest;
            self.pending |= u64::from(byte) << self.pending_bits;
            self.pending_bits += 8;
        }
    }

    #[inline]
    pub fn bits(&mut self, count: u32) -> Option<u32> {
        self.fill();
        self.pending_bits = self.pending_bits.checked_sub(count)?;
        let value = self.pending as u32 & mask(count);
        self.pending >>= count;
        Some(value)
    }

    #[inline]
    pub fn flag(&mut self) -> Option<bool> {
        self.bits(1).map(|bit| bit == 1)
    }

    pub fn number(&mut self, order: u32) -> Option<u32> {
        self.fill();
        let width = self.pending.trailing_zeros();
        if width + order > 32 {
            return None;
        }
        // The first bit that is set has arrived, so the zeros before it have too.
        self.pending >>= width + 1;
        self.pending_bits -= width + 1;
        let high = (1 << width | u64::from(self.bits(width)?)) - 1;
        u32::try_from(high << order | u64::from(self.bits(order)?)).ok()
    }
}
