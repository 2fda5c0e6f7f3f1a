//! Chooses the links: of all that are suggested, those that save a walk and that the motor manages.
//!
//! Trials are dear, so the cheapest suggestion goes first, and what the links so far already serve
//! well enough is not tried at all: a greedy spanner over patches of floor.

use std::collections::HashMap;

use glam::{IVec2, Vec3Swizzles};

use super::Progress;
use super::candidates::{Edge, Site};
use super::grid::cells;
use super::patches::{PATCH_CELLS, Patches};
use super::pawn::Pawn;
use super::techniques::{Candidate, Way, techniques};
use crate::terrain::Terrain;
use crate::{BakeError, Link};

/// How many suggestions are tried from one patch to another.
const MAX_TRIES: usize = 3;
/// The same by a ladder, which has few suggestions that work and is often the only way.
const MAX_LADDER_TRIES: usize = 8;
/// How many pairs of edges are held against the voxels from one patch to another.
const MAX_LINES: usize = 6;
/// How many suggestions may fail from one patch in one round.
const MAX_FAILURES: usize = 24;
/// What a link must save, in the walker's radii...
const SAVING: f32 = 8.0;
/// ...or if it is a jump from edge to edge...
const LEAP_SAVING: f32 = 25.0;
/// ...or if either end is narrow.
const PERCH_SAVING: f32 = 60.0;
/// The deepest fall that a long jump counts on, in the walker's heights.
const DEEPEST_JUMP: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Round {
    Ladders,
    StraightOut,
    EdgeToEdge,
    /// The other way along each link so far.
    Back,
}

struct Linker<'a, 'b> {
    site: &'a Site<'a>,
    pawn: &'a mut Pawn<'b>,
    patches: Patches,
    /// Each patch's edges.
    edges: &'a [Vec<Edge>],
    links: Vec<Link>,
    /// For each patch, the first and last floor of each link that ends in it.
    arrivals: Vec<Vec<[usize; 2]>>,
    failures: usize,
}

/// Finds the links, in no order.
pub(super) fn connect(
    site: &Site<'_>,
    pawn: &mut Pawn<'_>,
    progress: Progress<'_>,
) -> Result<Vec<Link>, BakeError> {
    let patches = Patches::new(site);
    let mut edges = vec![Vec::new(); patches.all.len()];
    for edge in site.edges() {
        let is_at_ladder = || site.ladders.iter().any(|it| site.is_at_ladder(edge.at, it));
        let is_of_use = edge.is_open || edge.is_wet || is_at_ladder();
        if let Some(patch) = patches.of(edge.floor).filter(|_| is_of_use) {
            edges[patch].push(edge);
        }
    }
    let mut squares = HashMap::<IVec2, Vec<usize>>::new();
    let square = |edge: &Edge| site.floors.all[edge.floor].cell() / PATCH_CELLS;
    let with_edges = || (0..edges.len()).filter(|&patch| !edges[patch].is_empty());
    for patch in with_edges() {
        squares
            .entry(square(&edges[patch][0]))
            .or_default()
            .push(patch);
    }
    let range = site.range(-DEEPEST_JUMP * site.mesh.walker.height);
    let around = ((range / site.grid.cell / PATCH_CELLS as f32).ceil() as i32).clamp(1, 8);

    let mut linker = Linker {
        site,
        pawn,
        patches,
        edges: &edges,
        links: Vec::new(),
        arrivals: vec![Vec::new(); edges.len()],
        failures: 0,
    };
    let rounds = [
        Round::Ladders,
        Round::StraightOut,
        Round::EdgeToEdge,
        Round::Back,
    ];
    for (done, round) in rounds.into_iter().enumerate() {
        for patch in with_edges() {
            if patch % 64 == 0 {
                progress((done as f32 + patch as f32 / edges.len() as f32) / rounds.len() as f32)?;
            }
            linker.patches.start_from(patch);
            linker.failures = 0;
            let middle = square(&edges[patch][0]);
            let near = cells(middle - around, middle + around).filter_map(|it| squares.get(&it));
            let near = near.flatten().copied().filter(|&other| other != patch);
            match round {
                Round::Ladders => linker.by_ladders(patch, near),
                Round::StraightOut => linker.straight_out(patch),
                Round::EdgeToEdge => linker.edge_to_edge(patch, near, range),
                Round::Back => linker.back(patch),
            }
        }
    }
    Ok(linker.links)
}

impl Linker<'_, '_> {
    fn by_ladders(&mut self, patch: usize, near: impl Iterator<Item = usize>) {
        let (site, edges) = (self.site, self.edges);
        let at = |patch: usize, ladder| {
            edges[patch]
                .iter()
                .filter(move |it| site.is_at_ladder(it.at, ladder))
        };
        let ladders = site
            .ladders
            .iter()
            .filter(|ladder| at(patch, ladder).next().is_some());
        let ladders: Vec<_> = ladders.collect();
        if ladders.is_empty() {
            return;
        }
        let mut all = Vec::new();
        for other in near {
            for &ladder @ &[min, max] in &ladders {
                let top = min.midpoint(max).with_y(max.y);
                for (from, to) in
                    at(patch, ladder).flat_map(|from| at(other, ladder).map(move |to| (from, to)))
                {
                    if (to.at.y - from.at.y).abs() > site.mesh.walker.step_height {
                        // The nearer to a straight line over the ladder, the better.
                        let [on, off] = [top - from.at, to.at - top].map(|way| way.xz());
                        let bend = 1.0 - on.normalize_or_zero().dot(off.normalize_or_zero());
                        let cost = on.length() + off.length() + bend * site.mesh.walker.radius;
                        let (from, to, way) = (from.floor, to.floor, Way::Ladder(top));
                        all.push((cost, Candidate { from, to, way }));
                    }
                }
            }
        }
        self.try_cheapest(patch, all, MAX_LADDER_TRIES);
    }

    fn straight_out(&mut self, patch: usize) {
        let mut all = Vec::new();
        for edge in self.edges[patch].iter().filter(|edge| edge.is_open) {
            self.site.landings(edge, |to, lane| {
                let (from, way) = (edge.floor, Way::Line(lane));
                let metres = self.metres(from, to) + edge.at.distance(self.site.centre(to));
                // Open floor is worth more than a perch, and may make one needless.
                let perch = f32::from(self.site.is(to, Terrain::NARROW)) * 1e4;
                all.push((metres + perch, Candidate { from, to, way }));
            });
        }
        self.try_cheapest(patch, all, MAX_TRIES);
    }

    fn edge_to_edge(&mut self, patch: usize, near: impl Iterator<Item = usize>, range: f32) {
        let (site, edges) = (self.site, self.edges);
        let centre = self.patches.all[patch].centre;
        let width = 1.5 * PATCH_CELLS as f32 * site.grid.cell;
        let mut others: Vec<(f32, usize)> = near
            .map(|other| (other, self.patches.all[other].centre - centre))
            .filter(|(_, offset)| offset.xz().length() < range + width)
            .map(|(other, offset)| (offset.length(), other))
            .collect();
        others.sort_unstable_by_key(|&(metres, other)| (metres.to_bits(), other));
        let mut pairs = Vec::new();
        for (metres, other) in others {
            let swims = edges[patch][0].is_wet && edges[other][0].is_wet;
            let rise = self.patches.all[other].centre.y - centre.y;
            let is_too_high = !swims && rise > site.lift(edges[patch][0].floor) + width;
            let saving = self.saving(patch, other, if swims { SAVING } else { LEAP_SAVING });
            if is_too_high || self.patches.is_within(other, metres + saving) {
                continue;
            }
            pairs.clear();
            for from in edges[patch].iter().filter(|it| it.is_open || it.is_wet) {
                let lift = site.lift(from.floor);
                for to in edges[other].iter().filter(|it| it.is_open || it.is_wet) {
                    let offset = to.at - from.at;
                    let way = offset.xz();
                    if (swims || offset.y <= lift) && from.faces(way) && to.faces(-way) {
                        let share = way.length() / site.range(offset.y).min(range);
                        pairs.extend((share <= 1.0).then_some((share, from.floor, to.floor)));
                    }
                }
            }
            pairs.sort_unstable_by_key(|&(share, from, to)| (share.to_bits(), from, to));
            let lines = pairs.iter().take(MAX_LINES).filter_map(|&(_, from, to)| {
                let way = Way::Line(site.line(from, to)?);
                Some(Candidate { from, to, way })
            });
            for candidate in lines.take(MAX_TRIES) {
                if self.attempt(patch, other, candidate) {
                    break;
                }
            }
        }
    }

    fn back(&mut self, patch: usize) {
        let site = self.site;
        let all = self.arrivals[patch].iter().filter_map(|&[to, from]| {
            let offset = site.centre(to) - site.centre(from);
            (offset.y <= site.lift(from) && offset.xz().length() <= site.range(offset.y))
                .then_some(())?;
            let way = Way::Line(site.line(from, to)?);
            Some((offset.length(), Candidate { from, to, way }))
        });
        self.try_cheapest(patch, all.collect(), MAX_TRIES);
    }

    /// Tries suggestions in the order of their costs, and at most `most` to any one patch.
    fn try_cheapest(&mut self, patch: usize, mut all: Vec<(f32, Candidate)>, most: usize) {
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut tried: Vec<usize> = Vec::new();
        for (_, it) in all {
            let Some(other) = self.patches.of(it.to).filter(|&other| other != patch) else {
                continue;
            };
            let length = self.site.centre(it.from).distance(self.site.centre(it.to));
            let limit = self.metres(it.from, it.to) + length + self.saving(patch, other, SAVING);
            let tries = tried.iter().filter(|&&known| known == other).count();
            if tries < most && !self.patches.is_within(other, limit) {
                let works = self.attempt(patch, other, it);
                tried.extend(std::iter::repeat_n(other, if works { most } else { 1 }));
            }
        }
    }

    /// The least that a link between two patches must save, in metres.
    fn saving(&self, from: usize, to: usize, radii: f32) -> f32 {
        let is_perch = self.patches.all[from].is_narrow || self.patches.all[to].is_narrow;
        self.site.mesh.walker.radius * if is_perch { PERCH_SAVING } else { radii }
    }

    /// How far the ends of a link are from the middles of their patches.
    fn metres(&self, from: usize, to: usize) -> f32 {
        let to_middle = |floor| {
            let patch = self.patches.of(floor).map(|patch| &self.patches.all[patch]);
            patch.map_or(0.0, |patch| patch.centre.distance(self.site.centre(floor)))
        };
        to_middle(from) + to_middle(to)
    }

    /// Tries each technique that may serve, and keeps the link of the first that does.
    fn attempt(&mut self, patch: usize, other: usize, it: Candidate) -> bool {
        if self.failures >= MAX_FAILURES {
            return false;
        }
        let ends = [it.from, it.to].map(|floor| self.site.stance(floor));
        let found = techniques(self.site, it).into_iter().find_map(|mut link| {
            link.technique.seconds = self.pawn.cross(self.site.mesh, &link, ends)?;
            Some(link)
        });
        self.failures += usize::from(found.is_none());
        if let Some(link) = found {
            let metres = self.metres(it.from, it.to) + link.start.distance(link.end);
            self.patches.join(patch, other, metres);
            self.links.push(link);
            self.arrivals[other].push([it.from, it.to]);
        }
        found.is_some()
    }
}
