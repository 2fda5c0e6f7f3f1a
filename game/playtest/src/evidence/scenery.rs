//! What the map adds to a report: its floors, its storeys and the names of its places.

use std::{collections::BTreeMap, sync::Arc};

use muster_space::{RayFilter, Space};
use muster_world::{Map, Vec3};

use super::recorder::name;
use crate::{FloorPlan, Heat, Spot, stats::place};

/// Places within this many metres of each other count as one spot.
const SPOT_RADIUS: f32 = 4.0;
const MAX_SPOTS: usize = 5;
/// The least height between two storeys, in metres.
const STOREY: f32 = 2.75;
const MAX_STOREYS: usize = 6;
/// The least share of all floor that makes a storey.
const LEAST_STOREY: f32 = 0.04;
/// Of a larger navmesh, the largest pieces are drawn.
const MAX_FLOORS: usize = 20_000;
/// What the editor and modellers call a thing that nobody has named.
const NAMELESS: [&str; 7] = ["", "level", "map", "mesh", "cube", "rigid body", "terrain"];

pub(super) struct Scenery(Option<(Arc<Map>, Space)>);

impl Scenery {
    pub fn new(map: Option<Arc<Map>>) -> Self {
        Self(map.map(|map| {
            (
                map.clone(),
                Space::replica(muster_world::built_level(&map).clone()),
            )
        }))
    }

    pub fn map(&self) -> Option<&Map> {
        self.0.as_ref().map(|(map, _)| &**map)
    }

    /// A metre, or more where the starts are far apart.
    pub fn cell_size(&self) -> f32 {
        let starts = || self.map().into_iter().flat_map(Map::starts);
        let places = || starts().map(|start| start.transform.position);
        let span = places().reduce(Vec3::min).zip(places().reduce(Vec3::max));
        span.map_or(1.0, |(min, max)| {
            ((max - min).max_element() / 120.0).ceil().max(1.0)
        })
    }

    /// So that a jump, or the middle of a ball, marks the floor.
    pub fn floor_under(&self, at: Vec3) -> Vec3 {
        self.underfoot(at).map_or(at, |(point, _)| point)
    }

    /// Whether the navmesh is sure that nobody can walk from a start to `at`.
    pub fn is_cut_off(&self, at: Vec3) -> bool {
        let known = self.map().filter(|map| map.has_walkers());
        known
            .and_then(|map| Some((map, map.navigation().ok()?)))
            .is_some_and(|(map, mesh)| {
                let floor = mesh.nearest(at).filter(|floor| floor.distance(at) < 2.0);
                let mut starts = map.starts().iter().map(|it| it.transform.position);
                !floor.is_some_and(|floor| starts.any(|start| mesh.can_reach(start, floor)))
            })
    }

    fn underfoot(&self, at: Vec3) -> Option<(Vec3, &str)> {
        let (_, space) = self.0.as_ref()?;
        let hit = space.cast_ray(
            at + Vec3::Y * 0.4,
            Vec3::NEG_Y,
            3.0,
            RayFilter::LevelOnly.on(muster_space::CollisionLayer::Players),
        )?;
        Some((hit.point, &space.collider(None, hit.collider)?.name))
    }

    /// The node that one stands on at `at`, unless that says nothing, as when it is also under `unlike`.
    pub fn name_at(&self, at: Vec3, unlike: Option<Vec3>) -> Option<String> {
        let (_, node) = self.underfoot(at)?;
        let other = unlike.and_then(|other| self.underfoot(other));
        let short = node.trim_end_matches("collider");
        let short = name(short.trim_end_matches("Collider"));
        let is_telling = other.is_none_or(|(_, other)| other != node)
            && !NAMELESS.contains(&short.to_lowercase().as_str());
        is_telling.then_some(short)
    }

    /// Where `places` gather, the largest gathering first. One that is on a small raised node takes
    /// in all who are on that node, so that a long balcony is one spot.
    pub fn spots(&self, places: impl Iterator<Item = Vec3>, start: Option<Vec3>) -> Vec<Spot> {
        let mut cells = BTreeMap::<[i32; 3], (Vec3, u64)>::new();
        for at in places {
            let key = (at / 1.5).round().as_ivec3().to_array();
            cells.entry(key).or_insert((at, 0)).1 += 1;
        }
        let named = |(at, count)| (self.floor_under(at), count, self.name_at(at, start));
        let mut cells: Vec<_> = cells.into_values().map(named).collect();
        cells.sort_by_key(|cell| std::cmp::Reverse(cell.1));
        type Cell = (Vec3, u64, Option<String>);
        let is_with = |middle: &Cell, other: &Cell| {
            let apart = ((middle.0 - other.0) * Vec3::new(1.0, 2.0, 1.0)).length();
            let is_on_same = middle.2.is_some() && middle.2 == other.2;
            apart <= SPOT_RADIUS * if is_on_same { 2.5 } else { 1.0 }
        };
        let mut spots = Vec::new();
        while spots.len() < MAX_SPOTS {
            let gather = |middle: &Cell| {
                let near = cells.iter().filter(|other| is_with(middle, other));
                (near.map(|cell| cell.1).sum::<u64>(), middle.clone())
            };
            let best = cells.iter().take(64).rev().map(gather);
            let Some((count, middle)) = best.max_by_key(|(count, _)| *count) else {
                break;
            };
            cells.retain(|other| !is_with(&middle, other));
            spots.push(Spot {
                position: place(middle.0),
                name: middle.2,
                count,
            });
        }
        spots
    }

    /// The floors that can be reached from a start; without a navmesh, the cells where anyone has been.
    pub fn plan(&self, heat: &Heat) -> FloorPlan {
        let (mut floors, margin) = self.floors().unwrap_or_else(|| {
            let half = heat.cell_size / 2.0;
            let cells = heat.cells.iter().map(|cell| cell.position);
            let square = |[x, y, z]: [f32; 3]| [x - half, z - half, x + half, z + half, y];
            (cells.map(square).collect(), half)
        });
        let area = |[x0, z0, x1, z1, _]: &[f32; 5]| (x1 - x0 + margin) * (z1 - z0 + margin);
        floors.sort_by(|a, b| area(b).total_cmp(&area(a)));
        floors.truncate(MAX_FLOORS);

        let mut levels = BTreeMap::<i32, f32>::new();
        for floor in &floors {
            *levels.entry((floor[4] * 4.0).round() as i32).or_default() += area(floor);
        }
        let whole: f32 = levels.values().sum();
        // A start makes a storey of the smallest balcony.
        for start in self.map().into_iter().flat_map(Map::starts) {
            let level = (start.transform.position.y * 4.0).round() as i32;
            let weight = levels.entry(level).or_default();
            *weight = weight.max(LEAST_STOREY * whole);
        }
        let mut storeys = Vec::<f32>::new();
        while storeys.len() < MAX_STOREYS {
            let is_free = |level: i32| {
                storeys
                    .iter()
                    .all(|it| (it - level as f32 / 4.0).abs() >= STOREY)
            };
            let around = |level: i32| {
                levels
                    .range(level - 4..=level + 4)
                    .map(|it| it.1)
                    .sum::<f32>()
            };
            let free = levels.iter().filter(|(level, _)| is_free(**level));
            let weighed = free.map(|(&level, own)| (level, own + around(level)));
            match weighed.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((level, _)) if storeys.is_empty() || around(level) >= LEAST_STOREY * whole => {
                    storeys.push(level as f32 / 4.0);
                }
                _ => break,
            }
        }
        storeys.sort_by(f32::total_cmp);
        FloorPlan {
            storeys,
            margin,
            floors,
        }
    }

    fn floors(&self) -> Option<(Vec<[f32; 5]>, f32)> {
        let map = self.map()?;
        let mesh = map.navigation().ok()?;
        let mut origins = Vec::<Vec3>::new();
        for start in map.starts().iter().map(|start| start.transform.position) {
            if !origins.iter().any(|&origin| mesh.can_reach(origin, start)) {
                origins.push(start);
            }
        }
        let rectangle = |corners: [Vec3; 4]| {
            let middle = corners.iter().sum::<Vec3>() / 4.0;
            let ([x0, _, z0], [x1, _, z1]) = (place(corners[0]), place(corners[2]));
            let is_reached = origins.iter().any(|&it| mesh.can_reach(it, middle));
            is_reached.then_some([x0, z0, x1, z1, place(middle)[1]])
        };
        let floors: Vec<_> = mesh.polygons().filter_map(rectangle).collect();
        (!floors.is_empty()).then_some((floors, muster_world::walker_of(mesh).radius))
    }
}
