//! A* over the tiles: which portals and links a path goes through.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use crate::terrain::Terrain;
use crate::tile::{Portal, Spot};
use crate::{Gait, NavMesh, Passage};

/// What a shunned link costs on top. It is still taken where there is no other way.
const SHUNNED_SECONDS: f32 = 30.0;
/// How many times its usual cost a crawl has for a body that has failed to crouch.
const SHUNNED_CRAWL: f32 = 50.0;

/// How many devices the estimate of the way that is left takes into account.
const SHORTCUTS: usize = 4;

/// What a search takes only where there is no other way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shunned<'a> {
    pub links: &'a [usize],
    pub crouching: bool,
    /// Jumps that leave little room for error.
    pub hard_jumps: bool,
}

/// A way out of a tile.
#[derive(Clone, Copy)]
pub(crate) enum Exit<'a> {
    Portal(&'a Portal),
    Link(usize),
}

/// The best way into a tile that has been found so far.
#[derive(Clone, Copy)]
struct Visit<'a> {
    entry: Spot,
    cost: f32,
    /// The visit before this one, and the way from there.
    came_by: Option<(usize, Exit<'a>)>,
    settled: bool,
}

struct Search<'a> {
    goal: Vec3,
    /// Where devices start that save the most on the way to the goal, and the least cost from there.
    shortcuts: Vec<(Vec3, f32)>,
    /// For each tile, its place in `visits` plus one, or zero.
    slots: Vec<u32>,
    visits: Vec<Visit<'a>>,
    /// The bits of a positive float sort as the float does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

impl<'a> Search<'a> {
    fn is_settled(&self, tile: usize) -> bool {
        self.slots[tile]
            .checked_sub(1)
            .is_some_and(|slot| self.visits[slot as usize].settled)
    }

    fn offer(&mut self, entry: Spot, cost: f32, came_by: Option<(usize, Exit<'a>)>) {
        let visit = Visit {
            entry,
            cost,
            came_by,
            settled: false,
        };
        let estimate = cost + entry.point.distance(self.goal);
        let slot = &mut self.slots[entry.tile];
        if *slot == 0 {
            self.visits.push(visit);
            *slot = self.visits.len() as u32;
        } else {
            let known = &mut self.visits[*slot as usize - 1];
            if known.settled || known.cost + known.entry.point.distance(self.goal) <= estimate {
                return;
            }
            *known = visit;
        }
        let by_device = self.shortcuts.iter();
        let by_device = by_device.map(|&(start, rest)| cost + entry.point.distance(start) + rest);
        let estimate = by_device.fold(estimate, f32::min);
        self.open.push(Reverse((estimate.to_bits(), *slot - 1)));
    }

    fn exits_to(&self, mut visit: usize) -> Vec<Exit<'a>> {
        let mut exits = Vec::new();
        while let Some((previous, exit)) = self.visits[visit].came_by {
            exits.push(exit);
            visit = previous;
        }
        exits.reverse();
        exits
    }
}

impl NavMesh {
    /// The exits that lead from one spot to the other, avoiding what is `shunned` if it can.
    pub(crate) fn search(
        &self,
        from: Spot,
        to: Spot,
        shunned: Shunned<'_>,
    ) -> Option<Vec<Exit<'_>>> {
        if !self.reach.connects(from.tile, to.tile) {
            return None;
        }
        let mut search = Search {
            goal: to.point,
            shortcuts: self.shortcuts(from.point, to.point),
            slots: vec![0; self.tiles.len()],
            visits: Vec::with_capacity(256),
            open: BinaryHeap::with_capacity(256),
        };
        search.offer(from, 0.0, None);
        while let Some(Reverse((_, current))) = search.open.pop() {
            let current = current as usize;
            if std::mem::replace(&mut search.visits[current].settled, true) {
                continue;
            }
            let Visit { entry, cost, .. } = search.visits[current];
            if entry.tile == to.tile {
                return Some(search.exits_to(current));
            }
            let tile = &self.tiles[entry.tile];
            let mut rate = tile.terrain.cost(&self.walker);
            if shunned.crouching && tile.terrain.has(Terrain::LOW) {
                rate *= SHUNNED_CRAWL;
            }
            for portal in &tile.portals {
                if !search.is_settled(portal.to) {
                    let point = portal.crossing(entry.point, to.point);
                    let cost = cost + rate * entry.point.distance(point);
                    let came_by = Some((current, Exit::Portal(portal)));
                    search.offer(
                        Spot {
                            tile: portal.to,
                            point,
                        },
                        cost,
                        came_by,
                    );
                }
            }
            for number in tile.links.clone() {
                let link = &self.links[number];
                if search.is_settled(link.to) || !self.reach.connects(link.to, to.tile) {
                    continue;
                }
                let is_shunned = shunned.links.contains(&number)
                    || shunned.crouching && link.technique.ends_low
                    || shunned.hard_jumps && link.gait == Gait::Jump && link.technique.is_exact;
                let penalty = if is_shunned {
                    SHUNNED_SECONDS * self.walker.run_speed
                } else {
                    0.0
                };
                let cost =
                    cost + rate * entry.point.distance(link.start) + self.cost_of(number) + penalty;
                let came_by = Some((current, Exit::Link(number)));
                search.offer(
                    Spot {
                        tile: link.to,
                        point: link.end,
                    },
                    cost,
                    came_by,
                );
            }
        }
        None
    }

    /// What taking a link costs, in metres of running.
    pub(crate) fn cost_of(&self, number: usize) -> f32 {
        match self.passage_of(number) {
            Some(passage) => passage.seconds * self.walker.run_speed,
            None => self.links[number].cost(&self.walker),
        }
    }

    /// Whether a device may be quicker than a straight run.
    pub(crate) fn has_shortcut(&self, from: Vec3, goal: Vec3) -> bool {
        let best = self.shortcuts(from, goal).first().copied();
        best.is_some_and(|(start, rest)| from.distance(start) + rest < from.distance(goal))
    }

    /// A search that went by distance alone would never turn back for a teleporter.
    fn shortcuts(&self, from: Vec3, goal: Vec3) -> Vec<(Vec3, f32)> {
        let rest = |passage: &Passage| {
            passage.seconds * self.walker.run_speed + passage.end.distance(goal)
        };
        let all = self.passages.iter();
        let mut saving: Vec<_> = all
            .map(|passage| (passage.start, rest(passage)))
            .filter(|&(start, rest)| rest < start.distance(goal))
            .collect();
        let total = |&(start, rest): &(Vec3, f32)| from.distance(start) + rest;
        saving.sort_by(|a, b| total(a).total_cmp(&total(b)));
        // Each device has several passages, which start side by side.
        saving.dedup_by(|later, kept| later.0.distance(kept.0) < 10.0 * self.walker.radius);
        saving.truncate(SHORTCUTS);
        saving
    }
}
