//! Copying nodes to the other half, in place of the twins that they had there.

use std::{any::TypeId, collections::HashMap, mem};

use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::pool::Handle,
    graph::{NodeHandleMap, SceneGraph},
    scene::{
        base::{Property, PropertyValue},
        collider::Collider,
        graph::{Graph, SubGraph},
        mesh::{Mesh, surface::SurfaceBuilder},
        node::Node,
    },
};

use super::{
    MIRROR, Mirror, TWIN,
    fields::rewrite,
    looks::Looks,
    plan::{Plan, Source},
    reflection::{reflect_transform, reflected_shape},
    teams::{swap_teams, swap_words},
};

/// What the name of a copy ends with, if it has no team in it.
const SUFFIX: &str = " mirrored";
/// What the properties begin with by which an import finds its nodes again.
const IMPORTED: &str = "Imported ";

/// Why nothing was mirrored.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MirrorError {
    /// Nothing that is selected wants a twin.
    #[error(
        "there is nothing to mirror. Select what one team has: what stands in the middle, the sun and the Game Mode are not copied"
    )]
    Nothing,
    /// Both of a pair are selected.
    #[error("`{0}` and its twin `{1}` are both selected. Select only the half that is right")]
    BothHalves(String, String),
    /// Its shape is not in a plain mesh.
    #[error(
        "`{0}` is a terrain or has a skeleton, and cannot be reflected. Leave it out, or use a half turn"
    )]
    NotReflectable(String),
    /// No position, rotation and scale would put its copy in place.
    #[error(
        "`{0}` has a Scale of 0, or is skewed by its parent's Scale. Mirror it with its parent, or drag it out from under that"
    )]
    Skewed(String),
}

/// The copies, ready to go into the scene.
#[derive(Debug)]
pub struct MirrorEdit {
    /// The tops of the copies.
    pub copies: Vec<Handle<Node>>,
    /// How many twins they replace.
    pub replaced: usize,
    /// The names of what was selected and has no copy.
    pub left_out: Vec<String>,
    /// The version that is in the scene, and the one that is not.
    present: Vec<Handle<Node>>,
    absent: Vec<SubGraph>,
    /// For a node that is present, the absent one that stands for it.
    successors: Vec<(Handle<Node>, Handle<Node>)>,
}

impl MirrorEdit {
    /// Makes the edit, or takes it back. Fields that named a replaced node follow.
    pub fn toggle(&mut self, graph: &mut Graph) {
        let leaving = mem::take(&mut self.present).into_iter();
        let leaving = leaving.map(|it| graph.take_reserve_sub_graph(it)).collect();
        let coming = mem::replace(&mut self.absent, leaving).into_iter();
        self.present = coming.map(|it| graph.put_sub_graph_back(it)).collect();
        if !self.successors.is_empty() {
            let all: Vec<_> = graph.pair_iter().map(|(node, _)| node).collect();
            redirect(graph, &all, self.successors.iter().copied());
            (self.successors.iter_mut()).for_each(|(old, new)| mem::swap(old, new));
        }
    }

    /// Frees the nodes that are out of the scene, once it will not be toggled again.
    pub fn finish(&mut self, graph: &mut Graph) {
        (self.absent.drain(..)).for_each(|nodes| graph.forget_sub_graph(nodes));
    }
}

impl Mirror {
    /// Prepares the copies of `selection`, in the scene under `root`. That is as it was until the
    /// edit is [toggled](MirrorEdit::toggle).
    pub fn copy(
        self,
        graph: &mut Graph,
        root: Handle<Node>,
        selection: &[Handle<Node>],
        resources: &ResourceManager,
    ) -> Result<MirrorEdit, MirrorError> {
        graph.update_hierarchical_data();
        let plan = Plan::new(self, graph, root, selection)?;
        let replaced = plan.replaced()?;
        let outside = (plan.twins.others.iter()).map(|(&one, &other)| (one, other));
        let outside: Vec<_> = outside.collect();
        let (sources, left_out) = (plan.sources, plan.left_out);

        let (mut copies, mut tops) = (HashMap::new(), Vec::new());
        for source in &sources {
            let copy = graph.copy_single_node(source.node);
            let copy = graph.add_node(copy);
            copies.insert(source.node, copy);
            let parent = match &source.place {
                Some((parent, place)) => {
                    graph[copy].set_local_transform(place.clone());
                    tops.push(copy);
                    *parent
                }
                None if self.reflects() => {
                    reflect_transform(graph[copy].local_transform_mut());
                    copies[&graph[source.node].parent()]
                }
                None => copies[&graph[source.node].parent()],
            };
            graph.link_nodes(copy, parent);
        }
        let mut looks = Looks::default();
        for source in &sources {
            self.convert(graph, source, copies[&source.node], &mut looks, resources);
        }
        let made: Vec<_> = copies.values().copied().collect();
        redirect(graph, &made, outside.into_iter().chain(copies.clone()));
        for source in &sources {
            self.label(graph, source, copies[&source.node]);
        }
        let successors = sources
            .iter()
            .filter_map(|it| Some((it.twin?, copies[&it.node])));
        Ok(MirrorEdit {
            successors: successors.collect(),
            absent: (tops.iter().map(|&it| graph.take_reserve_sub_graph(it))).collect(),
            copies: tops,
            replaced: replaced.len(),
            present: replaced,
            left_out,
        })
    }

    /// Gives a copy the other team and the other hand.
    fn convert(
        self,
        graph: &mut Graph,
        source: &Source,
        copy: Handle<Node>,
        looks: &mut Looks,
        resources: &ResourceManager,
    ) {
        // From the original, since the engine's copy of one node has no bones.
        let surfaces = (graph[source.node].cast::<Mesh>()).map(|mesh| mesh.surfaces().to_vec());
        let node = &mut graph[copy];
        for script in node.scripts_mut() {
            rewrite(script, &mut swap_teams);
        }
        if let Some(collider) = node.cast_mut::<Collider>().filter(|_| self.reflects()) {
            let shape = reflected_shape(collider.shape());
            if shape != *collider.shape() {
                collider.set_shape(shape);
            }
        }
        let (Some(mesh), Some(mut surfaces)) = (node.cast_mut::<Mesh>(), surfaces) else {
            return;
        };
        let mut has_changed = false;
        for surface in &mut surfaces {
            let data = self.reflects().then(|| looks.shape(surface.data_ref()));
            let (data, paint) = (data.flatten(), looks.paint(surface.material(), resources));
            if data.is_some() || paint.is_some() {
                has_changed = true;
                *surface = SurfaceBuilder::new(data.unwrap_or_else(|| surface.data()))
                    .with_material(paint.unwrap_or_else(|| surface.material().clone()))
                    .with_bones(surface.bones().into())
                    .build();
            }
        }
        match has_changed {
            true => _ = mesh.set_surfaces(surfaces),
            false => mesh.surfaces_mut().clone_from_slice(&surfaces),
        }
    }

    /// Names a copy and notes whose twin it is. To an import it is what the twin before it was.
    fn label(self, graph: &mut Graph, source: &Source, copy: Handle<Node>) {
        let (original, twin) = (&graph[source.node], source.twin.map(|it| &graph[it]));
        let (old, swapped) = (original.name(), swap_words(original.name()));
        let name = match twin {
            // The engine finds a model's nodes by their names.
            _ if original.resource().is_some() && !original.is_resource_instance_root() => {
                old.into()
            }
            _ if swapped != old => swapped,
            Some(twin) => twin.name().into(),
            None => (old.strip_suffix(SUFFIX)).map_or_else(|| format!("{old}{SUFFIX}"), Into::into),
        };
        let is_imported = |it: &&Property| it.name.starts_with(IMPORTED);
        let own = graph[copy].properties.iter();
        let own = own.filter(|it| !is_imported(it) && it.name != TWIN && it.name != MIRROR);
        let imported = (twin.into_iter()).flat_map(|it| it.properties.iter().filter(is_imported));
        let mut properties: Vec<_> = own.chain(imported).cloned().collect();
        for (name, value) in [
            (TWIN, PropertyValue::NodeHandle(source.node)),
            (MIRROR, PropertyValue::String(self.to_string())),
        ] {
            let name = name.into();
            properties.push(Property { name, value });
        }
        graph[copy].set_name(name);
        graph[copy].set_properties(properties);
    }
}

/// Makes every field of `nodes` that names the first of a pair name the second. A later pair wins.
fn redirect(
    graph: &mut Graph,
    nodes: &[Handle<Node>],
    pairs: impl Iterator<Item = (Handle<Node>, Handle<Node>)>,
) {
    let mut map = NodeHandleMap::default();
    // The engine warns of each handle that is not in the map.
    for (from, to) in graph.pair_iter().map(|(node, _)| (node, node)).chain(pairs) {
        map.insert(from, to);
    }
    for &node in nodes {
        map.remap_handles(&mut graph[node], &[TypeId::of::<UntypedResource>()]);
    }
}
