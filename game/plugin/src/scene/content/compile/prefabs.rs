//! Finding and compiling the prefabs that a map can spawn.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use fyrox::{
    resource::model::{Model, ModelResource},
    scene::graph::Graph,
};
use muster_world::{MapBuilder, ModeSettings, Prefab, PrefabId};

use super::{
    Parts,
    joints::Limbs,
    reuse::{PrefabShapes, Shapes},
    tree::Tree,
};
use crate::scene::content::{
    Content, LoadError, LoadFault, Visual,
    folder::stem_of,
    reading::{guarded, prefabs_in},
};

/// A prefab's template, or why one that can be placed cannot be spawned.
type Spawnable = Result<(Prefab, Limbs), LoadError>;

/// The prefabs that have been compiled, by their files; `None` for one with faults.
type Found = BTreeMap<PathBuf, Option<(ModelResource, Spawnable)>>;

impl Content {
    /// Adds the prefabs that scripts refer to from the map or from another prefab, and those others in
    /// `prefabs` that are sound, in the order of their paths.
    pub(super) fn add_prefabs(
        &self,
        map: Tree<'_>,
        mut shapes: PrefabShapes<'_>,
        builder: &mut MapBuilder,
        parts: &mut Parts,
    ) -> Vec<(PrefabId, ModelResource)> {
        // Those that do not load are among the map's broken references.
        let mut wanted = Vec::new();
        for node in map.all() {
            let assets = map.node(node).scripts().flat_map(prefabs_in);
            wanted.extend(assets.filter_map(|it| self.referred::<Model>(map, node, &it).ok()));
        }
        let mut found = Found::new();
        self.compile_prefabs(map, wanted, &mut shapes, &mut found, &mut parts.faults);
        for (file, prefab) in &found {
            if let Some((model, _)) = prefab {
                let data = model.data_ref();
                let tree = self.tree(&data.get_scene().graph, file, shapes.of(file));
                parts.warnings.extend(tree.animation_faults_of_prefab());
                parts.warnings.extend(tree.joints().filter_map(Result::err));
            }
        }
        let unspawnable = found.values().flatten().map(|(_, prefab)| prefab.as_ref());
        parts
            .faults
            .extend(unspawnable.filter_map(Result::err).cloned());

        // One that the map does not name may be a piece of level, which is only there to be placed.
        let mut spare = Vec::new();
        for file in self.prefab_files() {
            match self.load_prefab(file.strip_prefix(self.folder()).unwrap_or(&file)) {
                Ok(model) => spare.push(model),
                Err(fault) => parts.left_out.push(fault),
            }
        }
        self.compile_prefabs(map, spare, &mut shapes, &mut found, &mut parts.left_out);

        let (mut added, mut all_limbs) = (Vec::new(), Vec::new());
        for (model, prefab) in found.into_values().flatten() {
            let Ok((prefab, limbs)) = prefab else {
                continue;
            };
            let id = builder.prefab(prefab.with_asset(model.resource_uuid()));
            parts.prefabs.push(Visual::Prefab(model.clone()));
            added.push((id, model));
            all_limbs.push(limbs);
        }
        // Last, so that a limb's name never hides a prefab's.
        for ((id, model), limbs) in added.iter().zip(all_limbs) {
            limbs.add_to(*id, builder);
            let nodes = limbs.bodies.iter().map(|&(node, ..)| node);
            (parts.prefabs).extend(nodes.map(|node| Visual::Limb(model.clone(), node)));
        }
        added
    }

    /// Compiles those of `open`, and of the prefabs that they refer to, that are not yet in `found`.
    fn compile_prefabs(
        &self,
        map: Tree<'_>,
        mut open: Vec<ModelResource>,
        shapes: &mut PrefabShapes<'_>,
        found: &mut Found,
        faults: &mut Vec<LoadError>,
    ) {
        while let Some(model) = open.pop() {
            let file = self.reader.file_of(model.resource_uuid());
            let Some(file) = file.filter(|file| !found.contains_key(file)) else {
                continue;
            };
            let compiled = guarded(&file, || {
                let data = model.data_ref();
                let tree = Tree {
                    uses_groups: map.uses_groups,
                    ..self.tree(&data.get_scene().graph, &file, shapes.of(&file))
                };
                let scripts = tree.all().flat_map(|node| tree.node(node).scripts());
                let assets: Vec<_> = scripts.flat_map(prefabs_in).collect();
                (template(tree, faults), assets)
            });
            let (prefab, assets) = compiled.unwrap_or_else(|fault| {
                faults.push(fault);
                (None, Vec::new())
            });
            open.extend(assets.iter().filter_map(|asset| asset.try_cast()));
            found.insert(file, prefab.map(|prefab| (model, prefab)));
        }
    }

    /// The faults that the prefab `asset` has whether spawned or placed.
    pub(crate) fn prefab_faults(&self, asset: &Path) -> Vec<LoadError> {
        let (file, shapes) = (self.folder().join(asset), Shapes::default());
        let mut faults = Vec::new();
        let outcome = match self.load_prefab(asset) {
            Ok(model) => guarded(&file, || {
                let data = model.data_ref();
                let tree = self.tree(&data.get_scene().graph, &file, &shapes);
                template(tree, &mut faults);
                faults.extend(tree.animation_faults_of_prefab());
                faults.extend(tree.joints().filter_map(Result::err));
            }),
            // Loading stops at the first.
            Err(first) => {
                faults.push(first);
                let Ok((mut scene, lost)) = self.read_scene_loosely(&file) else {
                    return faults;
                };
                faults.extend(lost);
                guarded(&file, || {
                    scene.graph.update_hierarchical_data();
                    let tree = self.tree(&scene.graph, &file, &shapes);
                    let broken = self.broken_references(tree);
                    faults.extend(broken.into_iter().map(|(_, fault)| fault));
                    template(tree, &mut faults);
                })
            }
        };
        faults.extend(outcome.err());
        faults
    }

    fn tree<'a>(&'a self, graph: &'a Graph, file: &'a Path, shapes: &'a Shapes) -> Tree<'a> {
        Tree {
            nodes: graph,
            shapes,
            game: &self.game,
            file,
            uses_groups: false,
        }
    }
}

/// `None` for a prefab with faults.
fn template(tree: Tree<'_>, faults: &mut Vec<LoadError>) -> Option<Spawnable> {
    if let Some(node) = tree
        .all()
        .find(|&node| !tree.objectives_on(node).is_empty())
    {
        return Some(Err(tree.error(node, LoadFault::SpawnedObjective)));
    }
    let actor = tree.actor_at(tree.root());
    let limbs = match tree.limbs(&actor) {
        Ok(limbs) => limbs,
        Err(fault) => return Some(Err(fault)),
    };
    if let Some(node) = tree.all().filter(|&node| tree.is_wired(node)).nth(1) {
        return Some(Err(tree.error(node, LoadFault::SecondNode)));
    }
    let prefab = tree.prefab(&actor, &stem_of(tree.file));
    let prefab = prefab.map(|prefab| tree.with_logic(prefab, &actor, None));
    match prefab.and_then(|prefab| tried(prefab, limbs, tree.file)) {
        Ok(prefab) => Some(Ok(prefab)),
        Err(first) => {
            faults.push(first);
            faults.extend(tree.collider_faults(&actor));
            None
        }
    }
}

/// Some faults show only when a map is built, and would then be the whole map's.
fn tried(prefab: Prefab, limbs: Limbs, file: &Path) -> Spawnable {
    let mut trial = MapBuilder::new(stem_of(file));
    trial.game_mode("", ModeSettings::default());
    limbs.add_to(trial.prefab(prefab.clone()), &mut trial);
    let outcome = trial.build().map(|_| (prefab, limbs));
    outcome.map_err(|error| LoadError::in_file(file, error))
}
