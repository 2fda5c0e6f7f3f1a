//! A way across the mesh, as the points at which it turns, jumps or drops.

use glam::Vec3;

use crate::funnel::Stop;
use crate::terrain::Terrain;
use crate::{Gait, NavMesh};

/// A point on a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where it is, on the floor.
    pub position: Vec3,
    /// How one gets here from the waypoint before.
    pub gait: Gait,
}

/// A way across the mesh. Seen from above, it runs straight from each waypoint to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    waypoints: Vec<Waypoint>,
}

impl Path {
    pub(crate) fn through(stops: &[Stop], mesh: &NavMesh) -> Self {
        let gait = |from: &Stop, to: &Stop| match to.link {
            Some(link) => mesh.links[link].gait,
            None => match mesh.terrain_between(from.spot, to.spot) {
                Some(terrain) if terrain.has(Terrain::LOW) => Gait::Crouch,
                Some(terrain) if terrain.has(Terrain::WET) => Gait::Swim,
                _ => Gait::Walk,
            },
        };
        let waypoints = stops.iter().enumerate().map(|(index, stop)| Waypoint {
            position: stop.spot.point,
            gait: stops[..index]
                .last()
                .map_or(Gait::Walk, |from| gait(from, stop)),
        });
        Self {
            waypoints: waypoints.collect(),
        }
    }

    /// The waypoints in order, both ends included.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    /// The sum of the distances between waypoints, in metres. A teleporter adds none.
    pub fn length(&self) -> f32 {
        self.waypoints
            .windows(2)
            .filter(|leg| leg[1].gait != Gait::Teleporter)
            .map(|leg| leg[0].position.distance(leg[1].position))
            .sum()
    }
}
