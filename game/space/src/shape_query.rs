//! Sweeping a shape through the space, and finding what one overlaps.

use glam::Vec3;
use rapier3d::parry::query::{DefaultQueryDispatcher, QueryDispatcher, ShapeCastOptions};

use crate::bounds::Bounds;
use crate::query::MAX_DISTANCE;
use crate::solid::Solid;
use crate::{BodyKey, Hit, RayTargets, Shape, Space, Transform};

impl Space {
    /// The first solid thing that `shape` meets as it goes up to `max` metres from `from`, without
    /// turning. The distance is 0 if it begins in one. A character counts as its capsule.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: Transform,
        direction: Vec3,
        max: f32,
        targets: RayTargets,
    ) -> Option<Hit> {
        let (pose, way) = (from.pose()?, direction.try_normalize()?);
        let max = (max >= 0.0).then(|| max.min(MAX_DISTANCE))?;
        let start = Bounds::from(shape.exact().compute_aabb(&pose));
        let path = start.union(start.shifted((way * max).into()));
        let hits = self.solids_in(path, targets).filter_map(|(body, solid)| {
            let found = DefaultQueryDispatcher.cast_shapes(
                &solid.pose.inv_mul(&pose),
                solid.pose.rotation.inverse() * way,
                solid.shape(),
                &**shape.exact(),
                ShapeCastOptions::with_max_time_of_impact(max),
            );
            found.ok()?.map(|found| Hit {
                body,
                collider: solid.index,
                point: solid.pose.transform_point(found.witness1),
                normal: (solid.pose.rotation * found.normal1).normalize_or(-way),
                distance: found.time_of_impact,
            })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The solid colliders that `shape` crosses, holds or lies in, named as a [`Hit`] names them:
    /// the level's first, and then in the order of their bodies' keys.
    pub fn overlaps(
        &self,
        shape: &Shape,
        at: Transform,
        targets: RayTargets,
    ) -> Vec<(Option<BodyKey>, Option<usize>)> {
        let Some(pose) = at.pose() else {
            return Vec::new();
        };
        let near = self.solids_in(shape.exact().compute_aabb(&pose).into(), targets);
        near.filter(|(_, solid)| solid.overlaps(&pose, &**shape.exact()))
            .map(|(body, solid)| (body, solid.index))
            .collect()
    }

    fn solids_in(
        &self,
        region: Bounds,
        RayTargets { bodies, layer }: RayTargets,
    ) -> impl Iterator<Item = (Option<BodyKey>, Solid<'_>)> {
        let level = self.level.blocking_in(region, layer);
        let bodies = self
            .bodies_in(region)
            .filter(move |it| bodies.admits(it) && it.stops(layer));
        let solids = bodies.flat_map(|placed| placed.solids().map(|it| (Some(placed.key), it)));
        (level.map(|solid| (None, solid)))
            .chain(solids.filter(move |(_, solid)| solid.collider.blocks(layer)))
    }
}
