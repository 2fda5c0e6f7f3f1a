//! A coarse graph of the floor, for questions about all of a map at once.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::{NavMesh, tile::Tile};

/// The width of a place on a small map, in the walker's radii.
const FINEST: f32 = 5.0;
/// Once places are this wide, in metres, making them wider joins no more.
const COARSEST: f32 = 10_000.0;
/// How many of the likeliest places ahead are kept.
const MAX_AHEAD: usize = 16;

/// The part of a tile that lies in one square of the grid.
type Piece = (usize, [i32; 2]);
/// For each place, its neighbours and the metres to each.
type Ways = Vec<Vec<(usize, f32)>>;

/// The floor cut into numbered places: each is the connected floor within one square of a grid.
#[derive(Clone, Debug)]
pub struct Places {
    spacing: f32,
    pieces: BTreeMap<Piece, usize>,
    points: Vec<Vec3>,
    areas: Vec<f32>,
    ways_out: Ways,
    ways_in: Ways,
}

/// The shortest ways between one place and every other.
#[derive(Clone, Debug)]
pub struct Walks {
    /// The length of each place's way; infinite where there is none.
    pub metres: Vec<f32>,
    /// Each place's neighbour on the way to the first, which is its own.
    pub nearer: Vec<usize>,
    /// The places that have a way, nearest first.
    pub order: Vec<usize>,
}

impl Places {
    /// The floor that can be reached from any of `origins`, in about `most` places at most.
    pub fn new(mesh: &NavMesh, origins: &[Vec3], most: usize) -> Self {
        let origins = origins.iter().filter_map(|&origin| mesh.locate(origin));
        let origins: BTreeSet<_> = origins.map(|spot| spot.tile).collect();
        let is_reached = |&tile: &usize| origins.iter().any(|&at| mesh.reach.connects(at, tile));
        let tiles: Vec<_> = (0..mesh.tiles.len()).filter(is_reached).collect();
        let area: f32 = tiles.iter().map(|&tile| mesh.tiles[tile].area()).sum();
        let mut spacing = (FINEST * mesh.walker.radius).max((area / most as f32).sqrt());
        loop {
            let (mut places, doors) = Self::cut(mesh, &tiles, spacing);
            if places.points.len() <= most || spacing > COARSEST {
                places.join(mesh, &tiles, &doors);
                return places;
            }
            spacing *= 1.2;
        }
    }

    /// A point on the floor of each place.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The floor of each place, in square metres.
    pub fn areas(&self) -> &[f32] {
        &self.areas
    }

    /// The place that `point` stands in or near, on the mesh that these were made of.
    pub fn at(&self, mesh: &NavMesh, point: Vec3) -> Option<usize> {
        let spot = mesh.locate(point)?;
        self.place(mesh, spot.tile, spot.point)
    }

    /// The ways from `place` to everywhere.
    pub fn walks_from(&self, place: usize) -> Walks {
        flood(&self.ways_out, place)
    }

    /// The ways from everywhere to `place`.
    pub fn walks_to(&self, place: usize) -> Walks {
        flood(&self.ways_in, place)
    }

    /// Where someone is after running each of `runs` metres from `from` toward a place chosen evenly
    /// by area: the likeliest places, each with its share. A door that leads to half of the map gets
    /// half of the share, and a dead end next to none.
    pub fn ahead<const N: usize>(&self, from: usize, runs: [f32; N]) -> [Vec<(usize, f32)>; N] {
        let walks = self.walks_from(from);
        runs.map(|run| {
            let (mut floor, mut shares) = (self.areas.clone(), Vec::new());
            for &place in walks.order.iter().rev() {
                let nearer = walks.nearer[place];
                if walks.metres[place].midpoint(walks.metres[nearer]) > run {
                    floor[nearer] += floor[place];
                } else {
                    shares.push((place, floor[place]));
                }
            }
            shares.sort_by(|(_, a), (_, b)| b.total_cmp(a));
            let likeliest = shares.iter().take(MAX_AHEAD);
            let whole: f32 = likeliest.clone().map(|(_, floor)| floor).sum();
            let whole = whole.max(f32::MIN_POSITIVE);
            likeliest.map(|&(at, floor)| (at, floor / whole)).collect()
        })
    }

    fn place(&self, mesh: &NavMesh, tile: usize, point: Vec3) -> Option<usize> {
        let square = square_in(&mesh.tiles[tile], point.xz(), self.spacing);
        self.pieces.get(&(tile, square)).copied()
    }

    /// The places with no ways between them yet, and the pairs of pieces that touch.
    fn cut(mesh: &NavMesh, tiles: &[usize], spacing: f32) -> (Self, Vec<[Piece; 2]>) {
        let (mut floors, mut doors) = (BTreeMap::new(), Vec::new());
        for &number in tiles {
            let tile = &mesh.tiles[number];
            let [first, last] = [tile.min, tile.max].map(|at| square_in(tile, at, spacing));
            for [x, z] in squares(first, last) {
                let corner = IVec2::new(x, z).as_vec2() * spacing;
                let [min, max] = [corner, corner + spacing].map(|at| at.clamp(tile.min, tile.max));
                let floor = (tile.floor(min.midpoint(max)), (max - min).element_product());
                floors.insert((number, [x, z]), floor);
                let beside = [[x + 1, z], [x, z + 1]].into_iter();
                let beside = beside.filter(|&[x, z]| x <= last[0] && z <= last[1]);
                doors.extend(beside.map(|next| [(number, [x, z]), (number, next)]));
            }
            for portal in &tile.portals {
                let [first, last] = portal.ends.map(|at| square_in(tile, at.xz(), spacing));
                for square in squares(first, last) {
                    let middle = (IVec2::from(square).as_vec2() + 0.5) * spacing;
                    let beyond = square_in(&mesh.tiles[portal.to], middle, spacing);
                    doors.push([(number, square), (portal.to, beyond)]);
                }
            }
        }

        let mut same_square = BTreeMap::<Piece, Vec<Piece>>::new();
        for &[one, other] in doors.iter().filter(|[one, other]| one.1 == other.1) {
            same_square.entry(one).or_default().push(other);
        }
        let (mut pieces, mut points, mut areas) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (&seed, &floor) in &floors {
            if pieces.contains_key(&seed) {
                continue;
            }
            let (mut open, mut largest, mut area) = (vec![seed], floor, 0.0);
            while let Some(piece) = open.pop() {
                let Some(&floor) = floors.get(&piece).filter(|_| !pieces.contains_key(&piece))
                else {
                    continue;
                };
                pieces.insert(piece, points.len());
                area += floor.1;
                largest = if floor.1 > largest.1 { floor } else { largest };
                open.extend(same_square.get(&piece).into_iter().flatten());
            }
            points.push(largest.0);
            areas.push(area);
        }
        let places = Self {
            spacing,
            pieces,
            ways_out: vec![Vec::new(); points.len()],
            ways_in: vec![Vec::new(); points.len()],
            points,
            areas,
        };
        (places, doors)
    }

    fn join(&mut self, mesh: &NavMesh, tiles: &[usize], doors: &[[Piece; 2]]) {
        let mut beside = vec![BTreeSet::new(); self.points.len()];
        for [one, other] in doors {
            if let Some((&one, &other)) = self.pieces.get(one).zip(self.pieces.get(other)) {
                beside[one].insert(other);
                beside[other].insert(one);
            }
        }
        let mut ways = Vec::new();
        for (from, near) in beside.iter().enumerate() {
            // By the sides of squares alone, every way across a hall would be as long as its walls.
            let mut around = near.clone();
            around.extend(near.iter().flat_map(|&place| &beside[place]));
            for to in around.into_iter().filter(|&to| to != from) {
                let (start, end) = (self.points[from], self.points[to]);
                if near.contains(&to) || mesh.can_walk(start, end) {
                    ways.push((from, to, start.distance(end)));
                }
            }
        }
        for number in tiles.iter().flat_map(|&at| mesh.tiles[at].links.clone()) {
            let link = &mesh.links[number];
            let from = self.place(mesh, link.from, link.start);
            if let Some((from, to)) = from.zip(self.place(mesh, link.to, link.end)) {
                let ends =
                    self.points[from].distance(link.start) + self.points[to].distance(link.end);
                ways.push((from, to, ends + mesh.cost_of(number)));
            }
        }
        ways.sort_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.total_cmp(&b.2)));
        ways.dedup_by_key(|way| (way.0, way.1));
        for (from, to, metres) in ways {
            self.ways_out[from].push((to, metres));
            self.ways_in[to].push((from, metres));
        }
    }
}

/// Of the squares that `tile` has floor in, the one nearest to `point`.
fn square_in(tile: &Tile, point: Vec2, spacing: f32) -> [i32; 2] {
    let rim = (tile.max - tile.min).min(Vec2::splat(0.04)) / 4.0;
    let inside = point.max(tile.min + rim).min(tile.max - rim);
    (inside / spacing).floor().as_ivec2().to_array()
}

fn squares(first: [i32; 2], last: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (first[0]..=last[0]).flat_map(move |x| (first[1]..=last[1]).map(move |z| [x, z]))
}

fn flood(ways: &Ways, first: usize) -> Walks {
    let mut walks = Walks {
        metres: vec![f32::INFINITY; ways.len()],
        nearer: (0..ways.len()).collect(),
        order: Vec::with_capacity(ways.len()),
    };
    walks.metres[first] = 0.0;
    // The bits of a positive float sort as the float does.
    let mut open = BinaryHeap::from([Reverse((0, first))]);
    while let Some(Reverse((bits, place))) = open.pop() {
        let so_far = f32::from_bits(bits);
        if so_far > walks.metres[place] {
            continue;
        }
        walks.order.push(place);
        for &(next, metres) in &ways[place] {
            if so_far + metres < walks.metres[next] {
                (walks.metres[next], walks.nearer[next]) = (so_far + metres, place);
                open.push(Reverse((walks.metres[next].to_bits(), next)));
            }
        }
    }
    walks
}
