//! Choosing which nodes of a selection are copied to the other half, and where each copy goes.

use std::collections::HashSet;

use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::Mesh,
        node::Node,
        terrain::Terrain,
        transform::{Transform, TransformBuilder},
    },
};
use glam::{Mat4, Vec3};

use super::{Mirror, MirrorError, Twins, children, is_exempt, is_group, lineage, matrix_of};

/// A node to copy.
pub(super) struct Source {
    pub node: Handle<Node>,
    pub twin: Option<Handle<Node>>,
    /// The parent of the copy and its place there, unless its parent is copied too.
    pub place: Option<(Handle<Node>, Transform)>,
}

pub(super) struct Plan<'a> {
    graph: &'a Graph,
    mirror: Mirror,
    pub twins: Twins<'a>,
    pub sources: Vec<Source>,
    pub left_out: Vec<String>,
}

impl<'a> Plan<'a> {
    pub fn new(
        mirror: Mirror,
        graph: &'a Graph,
        root: Handle<Node>,
        selection: &[Handle<Node>],
    ) -> Result<Self, MirrorError> {
        let mut plan = Self {
            graph,
            mirror,
            twins: Twins::under(graph, root),
            sources: Vec::new(),
            left_out: Vec::new(),
        };
        let selected: HashSet<_> = selection.iter().copied().collect();
        for node in selection
            .iter()
            .filter_map(|&it| graph.try_get_node(it).ok())
        {
            if lineage(graph, node)
                .skip(1)
                .any(|it| selected.contains(&it.handle()))
            {
                continue;
            }
            match node.handle() == root {
                true => children(graph, node).try_for_each(|it| plan.consider(it, true))?,
                false => plan.consider(node, true)?,
            }
        }
        match plan.sources.is_empty() {
            true => Err(MirrorError::Nothing),
            false => Ok(plan),
        }
    }

    /// `is_top` unless its parent is copied.
    fn consider(&mut self, node: &'a Node, is_top: bool) -> Result<(), MirrorError> {
        let (graph, twin) = (self.graph, self.twins.of(node.handle()));
        let is_kept_apart = is_exempt(node) || twin.is_some_and(|it| is_exempt(&graph[it]));
        let is_wanted = !is_kept_apart && self.mirror.wants_twin(graph, node);
        if is_group(node) && !is_kept_apart {
            // The group's old twin stays, for it may hold what belongs to neither half.
            let is_copied = is_wanted && twin.is_none();
            if is_copied {
                self.add(node, is_top)?;
            }
            children(graph, node).try_for_each(|it| self.consider(it, !is_copied))
        } else if is_wanted {
            let mut all = super::under(graph, node).into_iter().enumerate();
            all.try_for_each(|(at, it)| self.add(it, is_top && at == 0))
        } else {
            self.left_out.push(node.name().into());
            match is_kept_apart {
                true => Ok(()),
                false => self.consider_scripts_under(node),
            }
        }
    }

    /// A floor in the middle may be the parent of one team's starts.
    fn consider_scripts_under(&mut self, node: &'a Node) -> Result<(), MirrorError> {
        let is_placed = |it: &Node| it.scripts().next().is_some() || it.resource().is_some();
        let graph = self.graph;
        let mut inside = children(graph, node).filter(|_| !is_placed(node));
        inside.try_for_each(|child| match is_placed(child) {
            true => self.consider(child, true),
            false => self.consider_scripts_under(child),
        })
    }

    fn add(&mut self, node: &Node, is_top: bool) -> Result<(), MirrorError> {
        let has_bones = |mesh: &Mesh| mesh.surfaces().iter().any(|it| !it.bones().is_empty());
        let is_rigid = node.cast::<Terrain>().is_none() && !node.cast().is_some_and(has_bones);
        if self.mirror.reflects() && !is_rigid {
            return Err(MirrorError::NotReflectable(node.name().into()));
        }
        let twin = self.twins.of(node.handle());
        let place = is_top.then(|| {
            let parent = twin.map(|it| self.graph[it].parent());
            let parent = parent
                .or(self.twins.of(node.parent()))
                .unwrap_or(node.parent());
            let local = matrix_of(&self.graph[parent]).inverse() * self.mirror.image_of(node);
            let skewed = || MirrorError::Skewed(node.name().into());
            transform_of(local)
                .map(|it| (parent, it))
                .ok_or_else(skewed)
        });
        self.sources.push(Source {
            node: node.handle(),
            twin,
            place: place.transpose()?,
        });
        Ok(())
    }

    /// The tops of the old twins.
    pub fn replaced(&self) -> Result<Vec<Handle<Node>>, MirrorError> {
        let graph = self.graph;
        let twins: HashSet<_> = self.sources.iter().filter_map(|it| it.twin).collect();
        let doomed_over = |node: Handle<Node>| {
            let mut line = lineage(graph, &graph[node]).map(|it| it.handle());
            line.find(|it| twins.contains(it))
        };
        for source in &self.sources {
            let parent = source.place.as_ref().map(|(parent, _)| *parent);
            if let Some(one) = doomed_over(source.node).or(parent.and_then(doomed_over)) {
                let other = self.twins.of(one).unwrap_or(one);
                let [one, other] = [one, other].map(|it| graph[it].name().into());
                return Err(MirrorError::BothHalves(one, other));
            }
        }
        let old = self.sources.iter().filter_map(|it| it.twin);
        Ok(old
            .filter(|&it| doomed_over(graph[it].parent()).is_none())
            .collect())
    }
}

/// In numbers that a designer can read: 12 and not 11.999999.
fn transform_of(matrix: Mat4) -> Option<Transform> {
    let (scale, turn, position) = matrix.to_scale_rotation_translation();
    let whole = Mat4::from_scale_rotation_translation(scale, turn.normalize(), position);
    let tidy = |vector: Vec3| ((vector * 1e5).round() / 1e5 + 0.0).to_array().into();
    let [x, y, z, w] = turn.to_array();
    whole
        .abs_diff_eq(matrix, 1e-3 * scale.abs().max_element())
        .then(|| {
            TransformBuilder::new()
                .with_local_position(tidy(position))
                .with_local_rotation(UnitQuaternion::new_normalize(Quaternion::new(w, x, y, z)))
                .with_local_scale(tidy(scale))
                .build()
        })
}
