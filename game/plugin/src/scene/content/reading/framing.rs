//! Refuses a file that would make the engine's parser overflow the stack or ask for endless memory,
//! neither of which can be caught.

use fyrox::core::visitor::{Format, Visitor};

use crate::scene::content::LoadFault;

/// How deeply regions may nest. Real scenes reach about 30.
const DEEPEST: usize = 200;

pub(crate) fn check(bytes: &[u8]) -> Result<(), LoadFault> {
    let is_whole = match Visitor::detect_format_from_slice(bytes) {
        Format::Ascii => Text(bytes).file().is_some(),
        Format::Binary => Binary(bytes).file().is_some(),
        Format::Unknown => return Err(LoadFault::NotAScene),
    };
    is_whole
        .then_some(())
        .ok_or_else(|| LoadFault::Damaged("it is cut short or malformed".into()))
}

/// The rest of a text file. It is read as the engine reads it, since a name or a string may hold braces.
struct Text<'a>(&'a [u8]);

impl<'a> Text<'a> {
    fn file(&mut self) -> Option<()> {
        // The magic number and the version.
        self.until(b':')?;
        self.until(b';')?;
        self.region(0)
    }

    fn region(&mut self, depth: usize) -> Option<()> {
        (depth <= DEEPEST).then_some(())?;
        self.until(b'[')?;
        while !self.closes(b']')? {
            self.field()?;
        }
        self.until(b'{')?;
        while !self.closes(b'}')? {
            self.region(depth + 1)?;
        }
        Some(())
    }

    fn field(&mut self) -> Option<()> {
        self.until(b'<')?;
        let mut kind = self
            .until(b':')?
            .trim_ascii()
            .split(u8::is_ascii_whitespace);
        if kind.next()? == b"str" {
            self.until(b'"')?;
            while self.until(b'"')?.ends_with(b"\\") {}
            return self.until(b'>').map(drop);
        }
        // After a number and a space the engine skips to the next `;`, even past the field's end.
        let mut numbers = self.until(b'>')?.split(|&byte| byte == b';');
        let is_one = |number: &[u8]| {
            !number
                .trim_ascii_start()
                .iter()
                .any(u8::is_ascii_whitespace)
        };
        numbers.all(is_one).then_some(())
    }

    /// Steps over `bracket` if it comes next.
    fn closes(&mut self, bracket: u8) -> Option<bool> {
        let (&next, rest) = self.0.trim_ascii_start().split_first()?;
        if next == bracket {
            self.0 = rest;
        }
        Some(next == bracket)
    }

    fn until(&mut self, stop: u8) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at(self.0.iter().position(|&it| it == stop)?);
        self.0 = &rest[1..];
        Some(taken)
    }
}

/// The rest of a binary file. Each method steps over one thing, if it is all there.
struct Binary<'a>(&'a [u8]);

impl Binary<'_> {
    fn file(&mut self) -> Option<()> {
        // The magic number and the version.
        self.skip(8)?;
        self.region(0)
    }

    fn region(&mut self, depth: usize) -> Option<()> {
        (depth <= DEEPEST).then_some(())?;
        self.counted_bytes()?;
        (0..self.count()?).try_for_each(|_| self.field())?;
        (0..self.count()?).try_for_each(|_| self.region(depth + 1))
    }

    fn field(&mut self) -> Option<()> {
        self.counted_bytes()?;
        let [kind] = self.take()?;
        let size = match kind {
            1 | 2 | 15 => 1,
            3 | 4 => 2,
            5 | 6 | 9 => 4,
            7 | 8 | 10 | 17 | 20 => 8,
            11 => 12,
            12 | 18 | 19 | 22 => 16,
            13 => 64,
            16 => 36,
            14 | 50 => self.count()?.into(),
            21 => self
                .skip(5)
                .and_then(|()| self.take())
                .map(u64::from_le_bytes)?,
            // Vectors of two, three and four of each type of number in turn.
            23..=49 => {
                let number = [8, 1, 1, 2, 2, 4, 4, 8, 8].get(usize::from((kind - 23) / 3))?;
                number * u64::from((kind - 23) % 3 + 2)
            }
            _ => return None,
        };
        self.skip(size)
    }

    fn counted_bytes(&mut self) -> Option<()> {
        let count = self.count()?;
        self.skip(count.into())
    }

    fn count(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    fn skip(&mut self, bytes: u64) -> Option<()> {
        self.0 = self.0.get(usize::try_from(bytes).ok()?..)?;
        Some(())
    }
}
