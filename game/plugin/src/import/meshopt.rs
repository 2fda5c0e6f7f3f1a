//! Decoding a buffer view that `EXT_meshopt_compression` or `KHR_meshopt_compression` has packed.

use serde::Deserialize;
use serde_json::Value;

const NAMES: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Where a view's packed bytes are, and what they stand for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Packed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// The extension's part of a buffer or a view.
pub(super) fn extension(of: &Value) -> Option<&Value> {
    NAMES.iter().find_map(|name| of["extensions"].get(name))
}

/// The library takes the stride as the size of a type.
#[derive(Clone, Copy)]
struct Row<const N: usize>([[u8; 4]; N]);

impl<const N: usize> Default for Row<N> {
    fn default() -> Self {
        Self([[0; 4]; N])
    }
}

impl Packed {
    /// How many bytes it unpacks to.
    pub fn size(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    /// `None` if it is damaged. The library aborts on a count or a stride that the format forbids.
    pub fn decode(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let (count, stride) = (self.count, self.byte_stride);
        let indices: Vec<u32> = match self.mode.as_str() {
            "ATTRIBUTES" => return self.filtered(self.attributes(bytes)?),
            _ if !matches!(stride, 2 | 4) => return None,
            "TRIANGLES" if count.is_multiple_of(3) => {
                meshopt::decode_index_buffer(bytes, count).ok()?
            }
            "INDICES" => meshopt::decode_index_sequence(bytes, count).ok()?,
            _ => return None,
        };
        let bytes = |index: &u32| index.to_le_bytes().into_iter().take(stride);
        Some(indices.iter().flat_map(bytes).collect())
    }

    fn attributes(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        fn rows<const N: usize>(bytes: &[u8], count: usize) -> Option<Vec<u8>> {
            let rows = meshopt::decode_vertex_buffer::<Row<N>>(bytes, count).ok()?;
            Some(
                rows.iter()
                    .flat_map(|row| row.0.as_flattened())
                    .copied()
                    .collect(),
            )
        }
        macro_rules! by_stride {
            ($($words:literal)*) => {
                match (self.byte_stride / 4, self.byte_stride % 4) {
                    $(($words, 0) => rows::<$words>(bytes, self.count),)*
                    _ => None,
                }
            };
        }
        by_stride!(
            1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
            33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
        )
    }

    fn filtered(&self, bytes: Vec<u8>) -> Option<Vec<u8>> {
        macro_rules! through {
            ($filter:ident, $number:ty, $width:literal) => {{
                let numbers = bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&it| <$number>::from_le_bytes(it));
                let mut numbers: Vec<_> = numbers.collect();
                meshopt::$filter(numbers.as_chunks_mut::<$width>().0);
                numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
            }};
        }
        Some(
            match (self.filter.as_deref().unwrap_or("NONE"), self.byte_stride) {
                ("NONE", _) => bytes,
                ("OCTAHEDRAL", 4) => through!(decode_filter_oct, i8, 4),
                ("OCTAHEDRAL", 8) => through!(decode_filter_oct, i16, 4),
                ("QUATERNION", 8) => through!(decode_filter_quat, i16, 4),
                ("EXPONENTIAL", _) => through!(decode_filter_exp, u32, 1),
                ("COLOR", 4) => through!(decode_filter_color, u8, 4),
                ("COLOR", 8) => through!(decode_filter_color, u16, 4),
                _ => return None,
            },
        )
    }
}
