//! String pulling: turns a chain of portals and links into straight legs.

use glam::Vec3Swizzles;

use crate::NavMesh;
use crate::search::{Exit, Shunned};
use crate::terrain::Terrain;
use crate::tile::{Portal, Spot};

/// The end of one straight leg.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub spot: Spot,
    /// The link that leads here, if one does not walk.
    pub link: Option<usize>,
}

impl NavMesh {
    /// The stops from one spot to the other, both included.
    pub(crate) fn stops(&self, from: Spot, to: Spot, shunned: Shunned<'_>) -> Option<Vec<Stop>> {
        let mut stops = vec![Stop {
            spot: from,
            link: None,
        }];
        let mut start = from;
        let mut gates = Vec::new();
        if self.terrain_between(from, to) != Some(Terrain::OPEN)
            || self.has_shortcut(from.point, to.point)
        {
            for exit in self.search(from, to, shunned)? {
                match exit {
                    Exit::Portal(portal) => gates.push(self.gate(portal)),
                    Exit::Link(number) => {
                        let link = &self.links[number];
                        gates.push(
                            [Spot {
                                tile: link.from,
                                point: link.start,
                            }; 2],
                        );
                        self.add_walk(start, &gates, &mut stops);
                        gates.clear();
                        start = Spot {
                            tile: link.to,
                            point: link.end,
                        };
                        stops.push(Stop {
                            spot: start,
                            link: Some(number),
                        });
                    }
                }
            }
        }
        gates.push([to; 2]);
        self.add_walk(start, &gates, &mut stops);
        Some(stops)
    }

    /// A portal's ends, the clockwise one first. They are drawn in a little, so that no leg runs
    /// exactly through the corner of a tile.
    fn gate(&self, portal: &Portal) -> [Spot; 2] {
        let [a, b] = portal.ends.map(|end| end.xz());
        let inset = (b - a).normalize_or_zero() * self.cell_size * 0.25;
        let ends = if portal.outward.perp_dot(b - a) > 0.0 {
            [a + inset, b - inset]
        } else {
            [b - inset, a + inset]
        };
        ends.map(|end| Spot {
            tile: portal.to,
            point: self.tiles[portal.to].floor(end),
        })
    }

    /// Adds the corners of a walk through `gates`, the last of which is the point where it ends.
    fn add_walk(&self, start: Spot, gates: &[[Spot; 2]], stops: &mut Vec<Stop>) {
        let corners = pull(start, gates);
        let mut last = start;
        for (index, &spot) in corners.iter().enumerate() {
            // The search can pass on the wrong side of a tile's corner in the middle of open floor.
            if corners
                .get(index + 1)
                .is_none_or(|&next| !self.in_easy_line(last, next))
            {
                stops.push(Stop { spot, link: None });
                last = spot;
            }
        }
    }
}

/// The corners of the shortest line from `apex` through every gate.
fn pull(mut apex: Spot, gates: &[[Spot; 2]]) -> Vec<Spot> {
    let mut corners = Vec::new();
    let mut first = 0;
    while let Some((gate, corner)) = first_corner(apex, &gates[first..]) {
        corners.push(corner);
        apex = corner;
        first += gate + 1;
    }
    corners.extend(gates.last().map(|&[end, _]| end));
    corners
}

/// Narrows a funnel from `apex` gate by gate, until one side crosses the other.
fn first_corner(apex: Spot, gates: &[[Spot; 2]]) -> Option<(usize, Spot)> {
    let turn = |a: Spot, b: Spot| {
        (a.point - apex.point)
            .xz()
            .perp_dot((b.point - apex.point).xz())
    };
    let mut sides = [(0, apex); 2];
    for (index, gate) in gates.iter().enumerate() {
        for (side, inward) in [(0, 1.0), (1, -1.0)] {
            if turn(sides[side].1, gate[side]) * inward >= 0.0 {
                let other = sides[1 - side];
                if turn(other.1, gate[side]) * inward > 0.0 && other.0 < index {
                    return Some(other);
                }
                sides[side] = (index, gate[side]);
            }
        }
    }
    None
}
