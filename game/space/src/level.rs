//! A map's static geometry, built once and shared between matches.

use std::fmt;

use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::{Ray, RayIntersection};

use crate::bounds::Bounds;
use crate::facet::Facet;
use crate::solid::Solid;
use crate::{Collider, CollisionLayer, Medium, SpaceError};

/// The geometry of a map that never moves. The default is empty.
#[derive(Default)]
pub struct Level {
    colliders: Vec<Collider>,
    /// The indices in `colliders` of those that are no sensors.
    solids: Vec<usize>,
    /// Leaves are indices in `solids`, since Parry panics at a gap in their numbers.
    solid_tree: Bvh,
    sensors: Vec<(usize, Bounds)>,
    /// The sensors that have a medium, which report no touches.
    volumes: Vec<(usize, Bounds)>,
    /// The surface of what blocks players.
    facets: Vec<Facet>,
    /// Leaves are indices in `facets`.
    facet_tree: Bvh,
}

impl Level {
    /// Builds a level from colliders in world space. Hits and touches name them by their index.
    pub fn new(colliders: Vec<Collider>) -> Result<Self, SpaceError> {
        let colliders = colliders
            .iter()
            .map(Collider::checked)
            .collect::<Result<Vec<_>, _>>()?;
        let (mut solids, mut sensors, mut facets) = (Vec::new(), Vec::new(), Vec::new());
        let mut volumes = Vec::new();
        for (index, collider) in colliders.iter().enumerate() {
            let solid = in_place(index, collider);
            let list = match (collider.sensor, collider.medium) {
                (true, Some(_)) => &mut volumes,
                (true, None) => &mut sensors,
                (false, _) => &mut solids,
            };
            list.push((index, solid.bounds()));
            if collider.blocks(CollisionLayer::Players) {
                solid.facets_in(solid.bounds().grown(1.0), |facet| facets.push(facet));
            }
        }
        Ok(Self {
            solid_tree: tree_of(solids.iter().map(|&(_, bounds)| bounds)),
            solids: solids.into_iter().map(|(index, _)| index).collect(),
            facet_tree: tree_of(facets.iter().map(|facet| facet.bounds)),
            colliders,
            sensors,
            volumes,
            facets,
        })
    }

    /// The colliders that it was built from.
    pub fn colliders(&self) -> &[Collider] {
        &self.colliders
    }

    /// The surface of all that blocks players, each triangle anticlockwise seen from outside.
    /// A mesh keeps the winding that it was given.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> + '_ {
        self.facets.iter().map(Facet::corners)
    }

    /// The least and greatest corner of the box around all that blocks players, if there is any.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let bounds = self
            .facets
            .iter()
            .map(|facet| facet.bounds)
            .reduce(Bounds::union)?;
        Some((bounds.min.into(), bounds.max.into()))
    }

    /// The ladders and the water, each with the least and greatest corner of the box around it.
    pub fn volumes(&self) -> impl Iterator<Item = (Medium, &Collider, [Vec3; 2])> {
        self.volumes.iter().filter_map(|&(index, bounds)| {
            let collider = self.colliders.get(index)?;
            let corners = [bounds.min.into(), bounds.max.into()];
            Some((collider.medium?, collider, corners))
        })
    }

    /// What a point is in: the first of the [`volumes`](Self::volumes) that holds it.
    pub fn medium_at(&self, point: Vec3) -> Option<Medium> {
        let mut near = self.volumes_in(Bounds::between(point, point));
        near.find(|volume| volume.contains(point))?.collider.medium
    }

    pub(crate) fn volumes_in(&self, region: Bounds) -> impl Iterator<Item = Solid<'_>> {
        let near = self.volumes.iter().filter(move |it| it.1.touches(&region));
        near.filter_map(|&(index, _)| self.solid(index))
    }

    /// What may block players in `region`.
    pub(crate) fn obstacles_in<'a>(&'a self, region: Bounds) -> impl Iterator<Item = Solid<'a>> {
        self.blocking_in(region, CollisionLayer::Players)
    }

    /// What may block `layer` in `region`.
    pub(crate) fn blocking_in(
        &self,
        region: Bounds,
        layer: CollisionLayer,
    ) -> impl Iterator<Item = Solid<'_>> {
        leaves_in(&self.solid_tree, region)
            .filter_map(|leaf| self.solid(self.solids[leaf as usize]))
            .filter(move |solid| solid.collider.blocks(layer))
    }

    pub(crate) fn sensors(&self) -> impl Iterator<Item = (Solid<'_>, Bounds)> {
        self.sensors
            .iter()
            .filter_map(|&(index, bounds)| Some((self.solid(index)?, bounds)))
    }

    /// The indices of the facets that may touch `region`, in no stated order.
    pub(crate) fn facets_in(&self, region: Bounds) -> impl Iterator<Item = u32> {
        leaves_in(&self.facet_tree, region)
    }

    pub(crate) fn facet(&self, index: u32) -> Option<&Facet> {
        self.facets.get(index as usize)
    }

    pub(crate) fn cast_ray(
        &self,
        ray: &Ray,
        max: f32,
        layer: CollisionLayer,
    ) -> Option<(usize, RayIntersection)> {
        let (leaf, hit) = self.solid_tree.find_best(
            max,
            |node, best| node.cast_ray(ray, best),
            |leaf, best| {
                let solid = self.solid(self.solids[leaf as usize]);
                solid
                    .filter(|it| it.collider.blocks(layer))?
                    .cast_ray(ray, best)
            },
        )?;
        Some((self.solids[leaf as usize], hit))
    }

    fn solid(&self, index: usize) -> Option<Solid<'_>> {
        self.colliders
            .get(index)
            .map(|collider| in_place(index, collider))
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("colliders", &self.colliders.len())
            .field("triangles", &self.facets.len())
            .finish()
    }
}

fn in_place(index: usize, collider: &Collider) -> Solid<'_> {
    Solid {
        collider,
        index: Some(index),
        pose: collider.pose(),
    }
}

fn tree_of(leaves: impl Iterator<Item = Bounds>) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, leaves.map(Aabb::from).enumerate())
}

fn leaves_in(tree: &Bvh, region: Bounds) -> impl Iterator<Item = u32> {
    let touches = move |aabb: Aabb| region.touches(&aabb.into());
    tree.leaves(move |node| touches(node.aabb()))
}
