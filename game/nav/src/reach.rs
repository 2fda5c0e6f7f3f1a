//! Which tiles can be reached from which, worked out once for the whole mesh.

use crate::tile::Tile;
use crate::{BakeError, Link};

/// The table of who reaches whom grows with the square of this: 64 MiB at the limit.
const MAX_ZONES: usize = 32_768;
/// A zone is a perch if it is smaller than this many square metres...
const PERCH_AREA: f32 = 200.0;
/// ...and drops into a zone that is this many times as large.
const PERCH_RATIO: f32 = 4.0;

/// The mesh divided into zones, in each of which every tile can reach every other.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reach {
    zone_of: Vec<usize>,
    /// A zone leads only to zones that come before it.
    zones: Vec<Zone>,
}

#[derive(Clone, Debug, PartialEq)]
struct Zone {
    /// Each tile, with the area to roam in of the tiles up to and including it.
    tiles: Vec<(usize, f32)>,
    /// One bit for each zone that can be reached, this one included.
    reaches: Vec<u64>,
    /// The zone to roam in: this one, unless it is a perch.
    home: usize,
}

impl Zone {
    fn area(&self) -> f32 {
        self.tiles.last().map_or(0.0, |&(_, area)| area)
    }
}

impl Reach {
    pub fn new(tiles: &[Tile], links: &[Link]) -> Result<Self, BakeError> {
        let exits: Vec<Vec<usize>> = tiles
            .iter()
            .map(|tile| {
                let walks = tile.portals.iter().map(|portal| portal.to);
                walks
                    .chain(links[tile.links.clone()].iter().map(|link| link.to))
                    .collect()
            })
            .collect();
        let groups = strongly_connected(&exits);
        if groups.len() > MAX_ZONES {
            return Err(BakeError::TooDetailed {
                what: "separate floors",
                limit: MAX_ZONES,
            });
        }
        let mut reach = Self {
            zone_of: vec![0; tiles.len()],
            zones: Vec::new(),
        };
        for group in groups {
            reach.add_zone(&group, tiles, &exits);
        }
        Ok(reach)
    }

    fn add_zone(&mut self, members: &[usize], tiles: &[Tile], exits: &[Vec<usize>]) {
        let number = self.zones.len();
        let mut zone = Zone {
            tiles: Vec::new(),
            reaches: vec![0; number / 64 + 1],
            home: number,
        };
        zone.reaches[number / 64] = 1 << (number % 64);
        for &tile in members {
            self.zone_of[tile] = number;
            let area = tiles[tile].area() * tiles[tile].terrain.appeal();
            zone.tiles.push((tile, zone.area() + area));
        }
        let beyond = members
            .iter()
            .flat_map(|&tile| &exits[tile])
            .map(|&to| self.zone_of[to]);
        let mut beyond: Vec<usize> = beyond.filter(|&other| other != number).collect();
        beyond.sort_unstable();
        beyond.dedup();
        let mut to_beat = if zone.area() < PERCH_AREA {
            zone.area() * PERCH_RATIO
        } else {
            f32::MAX
        };
        for other in beyond.into_iter().map(|other| &self.zones[other]) {
            for (ours, theirs) in zone.reaches.iter_mut().zip(&other.reaches) {
                *ours |= theirs;
            }
            let area = self.zones[other.home].area();
            if area > to_beat {
                (zone.home, to_beat) = (other.home, area);
            }
        }
        self.zones.push(zone);
    }

    /// Whether there is a way from one tile to the other.
    pub fn connects(&self, from: usize, to: usize) -> bool {
        let to = self.zone_of[to];
        let word = self.zones[self.zone_of[from]].reaches.get(to / 64);
        word.is_some_and(|word| word >> (to % 64) & 1 == 1)
    }

    /// Whether a tile is in a zone with no way out, and less than `area` to roam in.
    pub fn is_trap(&self, tile: usize, area: f32) -> bool {
        let zone = &self.zones[self.zone_of[tile]];
        zone.area() < area
            && zone
                .reaches
                .iter()
                .map(|word| word.count_ones())
                .sum::<u32>()
                == 1
    }

    /// The tile that lies `share` of the way through the area that one roams in from `tile`.
    pub fn roam(&self, tile: usize, share: f32) -> Option<usize> {
        let home = &self.zones[self.zones[self.zone_of[tile]].home];
        let index = home
            .tiles
            .partition_point(|&(_, area)| area < share * home.area());
        home.tiles.get(index).map(|&(tile, _)| tile)
    }
}

/// Kosaraju's algorithm, without recursion. A group's exits lead only to groups before it.
fn strongly_connected(exits: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut entries = vec![Vec::new(); exits.len()];
    for (from, targets) in exits.iter().enumerate() {
        for &to in targets {
            entries[to].push(from);
        }
    }
    let mut seen = vec![false; exits.len()];
    let order: Vec<usize> = (0..exits.len())
        .flat_map(|root| post_order(&entries, root, &mut seen))
        .collect();
    seen.fill(false);
    let groups = order
        .into_iter()
        .rev()
        .map(|root| post_order(exits, root, &mut seen));
    groups.filter(|group| !group.is_empty()).collect()
}

/// The unseen nodes that `root` leads to, each after those first found through it.
fn post_order(edges: &[Vec<usize>], root: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut stack = Vec::new();
    if !std::mem::replace(&mut seen[root], true) {
        stack.push((root, edges[root].iter()));
    }
    while let Some((node, rest)) = stack.last_mut() {
        if let Some(&next) = rest.find(|&&next| !seen[next]) {
            seen[next] = true;
            stack.push((next, edges[next].iter()));
        } else {
            order.push(*node);
            stack.pop();
        }
    }
    order
}
