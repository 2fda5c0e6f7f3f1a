//! The triangles of a heightfield collider.

use fyrox::scene::terrain::{Chunk, Terrain};
use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use muster_world::Digest;

use super::shapes::Surface;

/// A height map has one more sample than cells, and a margin of one on each side.
const EXTRA_SAMPLES: u32 = 3;
/// A cell whose value in the hole mask is less than this is a hole.
const LEAST_SOLID: u8 = 128;

/// The terrain's surface without its holes. As in the engine, it is centred on the collider.
pub(super) fn surface(terrain: &Terrain) -> Option<Surface> {
    let place = |chunk: &Chunk| IVec2::from_array(chunk.grid_position().into()).as_vec2();
    let first = terrain.chunks_ref().iter().map(place).reduce(Vec2::min)?;
    let last = terrain.chunks_ref().iter().map(place).reduce(Vec2::max)?;
    let centre = (first + last + 1.0) / 2.0;
    let scale = Vec3::from_array((**terrain.local_transform().scale()).into());
    let chunk_size = Vec2::from_array(terrain.chunk_size().into()) * scale.xz();
    let samples = UVec2::from_array(terrain.height_map_size().into());
    let cells = samples.saturating_sub(UVec2::splat(EXTRA_SAMPLES));

    let mut surface = Surface::default();
    for chunk in terrain.chunks_ref() {
        let heights = chunk.heightmap().data_ref();
        let heights = heights.as_loaded_ref()?.data_of_type::<f32>()?;
        let mask = chunk
            .hole_mask()
            .filter(|_| terrain.holes_enabled())
            .map(|mask| mask.data_ref());
        let mask = mask
            .as_ref()
            .and_then(|mask| mask.as_loaded_ref()?.data_of_type::<u8>());
        let corner = |x: u32, z: u32| {
            let height = heights.get(index(x + 1, z + 1, samples.x))? * scale.y;
            let flat =
                (place(chunk) - centre + UVec2::new(x, z).as_vec2() / cells.as_vec2()) * chunk_size;
            Some(Vec3::new(flat.x, height, flat.y))
        };
        for (x, z) in (0..cells.y).flat_map(|z| (0..cells.x).map(move |x| (x, z))) {
            let solidity = mask.and_then(|mask| mask.get(index(x, z, terrain.hole_mask_size().x)));
            if solidity.is_none_or(|&solidity| solidity >= LEAST_SOLID) {
                surface.add([corner(x, z)?, corner(x, z + 1)?, corner(x + 1, z)?]);
                surface.add([corner(x + 1, z)?, corner(x, z + 1)?, corner(x + 1, z + 1)?]);
            }
        }
    }
    Some(surface)
}

/// A checksum of all that [`surface`] reads.
pub(super) fn digest(terrain: &Terrain) -> Digest {
    let sizes = (
        terrain.chunk_size(),
        terrain.height_map_size(),
        terrain.hole_mask_size(),
    );
    let layout = (
        sizes,
        terrain.holes_enabled(),
        **terrain.local_transform().scale(),
    );
    let mut digest = Digest::EMPTY.and(format!("{layout:?}"));
    for chunk in terrain.chunks_ref() {
        digest = digest.and(format!("{:?}", chunk.grid_position()));
        for texture in [chunk.heightmap()].into_iter().chain(chunk.hole_mask()) {
            let texture = texture.data_ref();
            digest = digest.and(texture.as_loaded_ref().map_or(&[][..], |it| it.data()));
        }
    }
    digest
}

fn index(x: u32, z: u32, width: u32) -> usize {
    z as usize * width as usize + x as usize
}
