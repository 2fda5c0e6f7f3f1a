//! Which doors stand between two places.

use std::collections::VecDeque;

use glam::Vec3;

use crate::{Carrier, NavMesh};

impl NavMesh {
    /// The number of the door that a link goes through.
    pub(crate) fn door_of(&self, link: usize) -> Option<usize> {
        match self.passage_of(link)?.carrier {
            Carrier::Door(door) => Some(door),
            _ => None,
        }
    }
}

/// The shut doors, in order, on the way between two points that has fewest of them. `None` if there
/// is no way at all. It looks at every tile that is nearer by that count.
pub fn doors_between(
    mesh: &NavMesh,
    from: Vec3,
    to: Vec3,
    is_shut: impl Fn(usize) -> bool,
) -> Option<Vec<usize>> {
    let (from, to) = (mesh.locate(from)?.tile, mesh.locate(to)?.tile);
    let mut seen = vec![false; mesh.tiles.len()];
    let mut rooms = VecDeque::from([(from, Vec::new())]);
    while let Some((entry, doors)) = rooms.pop_front() {
        let mut open = vec![entry];
        while let Some(number) = open.pop() {
            if number == to {
                return Some(doors);
            }
            if std::mem::replace(&mut seen[number], true) {
                continue;
            }
            let tile = &mesh.tiles[number];
            open.extend(tile.portals.iter().map(|portal| portal.to));
            for link in tile.links.clone() {
                let beyond = mesh.links[link].to;
                match mesh.door_of(link).filter(|&door| is_shut(door)) {
                    Some(door) => rooms.push_back((beyond, [&doors[..], &[door]].concat())),
                    None => open.push(beyond),
                }
            }
        }
    }
    None
}
