//! Giving each of several windows its own part of the screen.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    dpi::{PhysicalPosition, PhysicalSize},
    engine::GraphicsContext,
    plugin::{Plugin, PluginContext, error::GameResult},
};

/// Left free above and below for the desktop's own bars, whose size cannot be asked for. In logical pixels.
const BAR: f64 = 48.0;
/// Room for a window's border and title, which the system adds only once it is shown.
const FRAME: [f64; 2] = [8.0, 36.0];

/// One window's place in a grid. As a plugin, it moves the window there when that opens.
#[derive(Clone, Debug, Reflect, Visit)]
pub(crate) struct Tile {
    position: u8,
    count: u8,
}

impl Tile {
    /// Positions run from 0, in reading order.
    pub fn new(position: u8, count: u8) -> Self {
        Self { position, count }
    }

    /// The corner of its frame and the size of its inside, on a screen of this size.
    fn on(&self, [width, height]: [f64; 2]) -> [[f64; 2]; 2] {
        let (position, count) = (f64::from(self.position), f64::from(self.count.max(1)));
        let columns = count.sqrt().ceil();
        let rows = (count / columns).ceil();
        let across = width / columns;
        // Two side by side would otherwise be taller than they are wide.
        let down = ((height - 2.0 * BAR) / rows).min(across * 0.75);
        let (column, row) = (position % columns, (position / columns).floor());
        [
            [column * across, BAR + row * down],
            [across - FRAME[0], down - FRAME[1]],
        ]
    }
}

impl Plugin for Tile {
    fn on_graphics_context_initialized(&mut self, ctx: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context
            && let window = &graphics.window
            && let Some(screen) = window.primary_monitor().or(window.current_monitor())
        {
            let (origin, scale) = (screen.position().cast::<f64>(), screen.scale_factor());
            let [[x, y], [width, height]] = self
                .on(screen.size().to_logical::<f64>(scale).into())
                .map(|pair| pair.map(|length| length * scale));
            window.set_outer_position(PhysicalPosition::new(origin.x + x, origin.y + y));
            _ = window.request_inner_size(PhysicalSize::new(width, height));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_stay_on_the_screen_and_off_each_other() {
        for (screen, count) in [[1366.0, 768.0], [3440.0, 1440.0], [1080.0, 1920.0]]
            .into_iter()
            .flat_map(|screen| (2..=9).map(move |count| (screen, count)))
        {
            let tiles: Vec<_> = (0..count)
                .map(|at| Tile::new(at, count).on(screen))
                .collect();
            let end = |[corner, size]: [[f64; 2]; 2], axis: usize| {
                corner[axis] + size[axis] + FRAME[axis] - 0.01
            };
            for (at, &tile) in tiles.iter().enumerate() {
                assert!((0..2).all(|axis| end(tile, axis) <= screen[axis]));
                for &earlier in &tiles[..at] {
                    assert!((0..2).any(|axis| end(earlier, axis) <= tile[0][axis]));
                }
            }
        }
    }
}
