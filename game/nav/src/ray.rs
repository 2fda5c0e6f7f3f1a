//! Follows a straight line along the mesh.

use glam::{Vec2, Vec3Swizzles};

use crate::NavMesh;
use crate::terrain::Terrain;
use crate::tile::Spot;

impl NavMesh {
    /// Where a straight walk to `to` ends, unless it leaves the mesh first.
    pub(crate) fn walk(&self, from: Spot, to: Vec2) -> Option<Spot> {
        self.trace(from, to, |_, _| ())
    }

    /// The same, and `visit` is told the terrain of each tile and the shares of the way that lie in it.
    pub(crate) fn trace(
        &self,
        from: Spot,
        to: Vec2,
        mut visit: impl FnMut(Terrain, [f32; 2]),
    ) -> Option<Spot> {
        let mut entered = 0.0;
        let start = from.point.xz();
        let line = to - start;
        if !line.is_finite() {
            return None;
        }
        let slack = self.cell_size * 0.02;
        let is_still = line.abs().cmplt(Vec2::splat(slack));
        let (mut previous, mut number) = (from.tile, from.tile);
        for _ in 0..self.tiles.len() {
            let tile = &self.tiles[number];
            if to.clamp(tile.min, tile.max).abs_diff_eq(to, slack) {
                visit(tile.terrain, [entered, 1.0]);
                return Some(Spot {
                    tile: number,
                    point: tile.floor(to),
                });
            }
            let far = Vec2::select(line.cmpgt(Vec2::ZERO), tile.max, tile.min);
            let shares = Vec2::select(is_still, Vec2::INFINITY, (far - start) / line);
            let share = shares.min_element();
            let exit = start + line * share;
            visit(tile.terrain, [entered, share]);
            entered = share;
            let portal_facing = |least: f32| {
                tile.portals.iter().find(|portal| {
                    let [a, b] = portal.ends;
                    portal.to != previous
                        && portal.outward.dot(line) >= least
                        && exit.cmpge(a.xz() - slack).all()
                        && exit.cmple(b.xz() + slack).all()
                })
            };
            // A line that runs along a tile's side may go on in the tile beside it.
            let portal = portal_facing(slack).or_else(|| portal_facing(-slack))?;
            (previous, number) = (number, portal.to);
        }
        None
    }

    /// Whether a straight walk leads from one spot to the other, and not to a storey above or below.
    pub(crate) fn in_line(&self, from: Spot, to: Spot) -> bool {
        self.terrain_between(from, to).is_some()
    }

    /// The same, with no hindrance on the way that neither end has.
    pub(crate) fn in_easy_line(&self, from: Spot, to: Spot) -> bool {
        let at_ends = self.tiles[from.tile].terrain | self.tiles[to.tile].terrain;
        self.terrain_between(from, to)
            .is_some_and(|terrain| terrain.is_within(at_ends))
    }

    /// All that a straight walk from one spot to the other crosses, if there is such a walk.
    pub(crate) fn terrain_between(&self, from: Spot, to: Spot) -> Option<Terrain> {
        let mut all = Terrain::OPEN;
        let end = self.trace(from, to.point.xz(), |terrain, _| all = all | terrain)?;
        let storey = (0.9 * self.walker.crouch_height).max(1.1 * self.walker.step_height);
        ((end.point.y - to.point.y).abs() < storey).then_some(all)
    }
}
