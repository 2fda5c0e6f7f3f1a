//! Compiling a scene as far as it goes, and noting every fault on the way.

use std::{collections::HashMap, path::Path};

use fyrox::{asset::Resource, core::pool::Handle, gui::UserInterface, scene::node::Node};
use muster_space::{Collider, Transform};
use muster_world::{Digest, Map, MapBuilder, MapError, ModeSettings, PrefabId, Start};

use super::{
    Nodes, Reuse,
    actors::{ActorNodes, Thing},
    tree::Tree,
    wires::Targets,
};
use crate::scene::{
    content::{Content, LoadError, Visual, folder::stem_of, reading::guarded},
    scripts::{GameMode, Lift, PlayerStart, SpawnZone},
};

/// A map without the things that are at fault.
pub(crate) struct Draft {
    pub map: Map,
    pub parts: Parts,
}

/// What goes with a draft's map.
#[derive(Default)]
pub(crate) struct Parts {
    /// What keeps the scene from loading.
    pub faults: Vec<LoadError>,
    /// What is wrong with the animators and joints in it, and in the prefabs that it refers to.
    pub warnings: Vec<LoadError>,
    /// Why the game type that its `GameMode` names does not load.
    pub game_type_fault: Option<LoadError>,
    /// The node of the `GameMode`; of the first, if there are several.
    pub mode: Option<Handle<Node>>,
    /// The node of each of the map's starts.
    pub starts: Vec<Handle<Node>>,
    /// The node and the name of each placed actor.
    pub actors: Vec<(Handle<Node>, String)>,
    /// The node of each of the map's objectives.
    pub objectives: Vec<Handle<Node>>,
    /// The sensors of the placed actors, in world space and made solid, and whether each kills.
    pub sensors: Vec<(Collider, bool)>,
    /// The node and the name of each 2D rigid body, which a match ignores.
    pub flat_bodies: Vec<(Handle<Node>, String)>,
    /// Whether something that may be a floor or a way has been left out.
    pub has_gaps: bool,
    /// The faults of the prefabs that it does not refer to, and so does without.
    pub(super) left_out: Vec<LoadError>,
    pub(super) hud: Option<Resource<UserInterface>>,
    pub(super) prefabs: Vec<Visual>,
    pub(super) placed: Vec<(Handle<Node>, Transform)>,
}

impl Content {
    /// Compiles the scene of `file`. Of the assets that `nodes` refer to it takes only the UUIDs,
    /// and the meshes, so the nodes may come from another engine.
    pub(crate) fn draft(
        &self,
        file: &Path,
        nodes: &dyn Nodes,
        digest: Digest,
        reuse: &mut Reuse,
    ) -> Result<Draft, LoadError> {
        let (shapes, prefab_shapes, levels) = reuse.begin();
        let mut tree = Tree {
            nodes,
            shapes,
            game: &self.game,
            file,
            uses_groups: false,
        };
        let (mut parts, mut builder) = (Parts::default(), MapBuilder::new(stem_of(file)));
        builder.digest(digest);
        let mode = parts.the_game_mode(tree);
        parts.mode = mode.map(|(node, _)| node);
        tree.uses_groups = mode.is_some_and(|(_, mode)| *mode.collision_groups);
        parts.faults.extend(tree.volume_faults());
        parts.flat_bodies = tree.flat_bodies().collect();

        for (node, fault) in self.broken_references(tree) {
            parts.has_gaps |= tree.node(node).is_resource_instance_root();
            parts.faults.push(fault);
        }
        let prefabs = self.add_prefabs(tree, prefab_shapes, &mut builder, &mut parts);
        let settings = mode.map(|mode| self.mode_settings(tree, mode, &prefabs, &mut parts));
        let mut settings = settings.unwrap_or_else(without_game_mode);
        builder.game_mode("", settings.clone());

        parts.warnings.extend(tree.animation_faults_of_map());
        let starts = parts.add_starts(tree);
        for (start, &node) in starts.iter().zip(&parts.starts) {
            builder.filtered(&tree.filters(&[node]), |it| it.start(start.clone()));
        }
        for (node, zone) in tree.scripts::<SpawnZone>() {
            let zone = zone.at(tree.transform(node));
            builder.filtered(&tree.filters(&[node]), |it| it.spawn_zone(zone));
        }
        let solids = guarded(file, || parts.add_things(tree, &mut builder))?;
        let level = levels
            .level(solids, shapes)
            .map_err(|error| LoadError::in_file(file, error))?;
        muster_world::set_built_level(&mut builder, level.clone());

        let map = builder.build().or_else(|error| {
            // The level and the starts can still be looked at.
            parts.faults.push(LoadError::in_file(file, error));
            (settings.controller, settings.bot_controller) = (None, None);
            (settings.pawn, parts.has_gaps) = (None, true);
            let mut bare = MapBuilder::new(stem_of(file));
            bare.game_mode("", settings);
            muster_world::set_built_level(&mut bare, level);
            starts.into_iter().for_each(|start| bare.start(start));
            bare.build()
        });
        let map = map.map_err(|error| LoadError::in_file(file, error))?;
        Ok(Draft { map, parts })
    }
}

/// Makes an actor ride the nearest of `carriers` above it, and notes it among them if it is one.
fn attach(
    tree: Tree<'_>,
    (id, actor): (PrefabId, &ActorNodes),
    carriers: &mut HashMap<Handle<Node>, PrefabId>,
    builder: &mut MapBuilder,
) {
    let root = tree.node(actor.root);
    // A lift has always left other bodies behind. An item rides by the rules of objectives.
    let objectives = tree.objectives_on(actor.root);
    let boards_lifts = tree.is_wired(actor.root) || !objectives.is_empty();
    let mut above = tree.above(actor.root);
    let carrier = above.find(|node| carriers.contains_key(node));
    if let Some(node) = carrier.filter(|&node| boards_lifts || tree.is_carrier(node))
        && !objectives
            .iter()
            .any(|it| it.profile(&Default::default()).is_portable)
    {
        builder.attach(id, carriers[&node]);
    }
    if tree.is_carrier(actor.root) || root.has_script::<Lift>() {
        carriers.insert(actor.root, id);
    }
}

/// With no kill height to go by, nothing is under it.
fn without_game_mode() -> ModeSettings {
    let mut settings = ModeSettings::default();
    settings.kill_height = -Map::REACH;
    settings
}

impl Parts {
    fn the_game_mode<'a>(&mut self, tree: Tree<'a>) -> Option<(Handle<Node>, &'a GameMode)> {
        let modes: Vec<_> = tree.scripts::<GameMode>().collect();
        let scene = stem_of(tree.file);
        if modes.is_empty() {
            let fault = MapError::NoGameMode(scene);
            self.faults.push(LoadError::in_file(tree.file, fault));
            return None;
        }
        let names = modes.iter().map(|&(node, _)| tree.name(node).to_owned());
        let fault = MapError::ManyGameModes(scene, names.collect());
        let others = modes.iter().skip(1);
        self.faults
            .extend(others.map(|&(node, _)| tree.error(node, fault.clone())));
        modes.first().copied()
    }

    fn add_starts(&mut self, tree: Tree<'_>) -> Vec<Start> {
        let mut starts = Vec::new();
        for (node, script) in tree.scripts::<PlayerStart>() {
            let pose = tree.pose(node);
            if self.is_in_reach(tree, node, &pose) {
                let mut start = Start::new(tree.name(node), pose).tagged(script.tag.as_str());
                start.team = script.team.team();
                start.enabled = *script.enabled;
                // Moving it would take along whatever is under it, and that was never played.
                let is_loaded = |it| {
                    tree.as_body(it).is_some() || it != node && tree.node(it).has_scripts_assigned()
                };
                start.locked = *script.locked || tree.under(node).any(is_loaded);
                starts.push(start);
                self.starts.push(node);
            }
        }
        starts
    }

    /// Adds the placed actors, and returns the level's solids.
    fn add_things(
        &mut self,
        tree: Tree<'_>,
        builder: &mut MapBuilder,
    ) -> Vec<(Handle<Node>, Collider)> {
        let (mut solids, before) = (Vec::new(), self.faults.len());
        let wired = tree.wire_targets();
        let (things, mut targets) = (tree.things(&wired), Targets::new());
        for thing in &things {
            if let Thing::Actor(actor) = thing {
                let own = actor.nodes.iter().filter(|node| wired.contains(node));
                targets.extend(own.map(|&node| (node, actor.root)));
            }
        }
        let (mut carriers, mut owners) = (HashMap::new(), HashMap::new());
        for thing in things {
            match thing {
                Thing::Solid(node) => match tree.collider(node, &Transform::IDENTITY, false) {
                    Ok(solid) => solids.push((node, solid)),
                    Err(fault) => self.faults.push(fault),
                },
                Thing::Actor(actor) => {
                    let add = |it: &mut _| self.add_actor(tree, &actor, &targets, it);
                    match builder.filtered(&tree.filters(&actor.nodes), add) {
                        Ok(None) => {}
                        Ok(Some(id)) => {
                            attach(tree, (id, &actor), &mut carriers, builder);
                            owners.extend(actor.nodes.iter().map(|&node| (node, id)));
                        }
                        Err(first) => {
                            self.faults.push(first);
                            self.faults.extend(tree.collider_faults(&actor));
                        }
                    }
                }
            }
        }
        for joint in tree.joints() {
            match joint {
                Ok(joint) => joint.add_to(&owners, builder),
                Err(fault) => self.warnings.push(fault),
            }
        }
        self.has_gaps |= self.faults.len() > before;
        solids
    }

    fn add_actor(
        &mut self,
        tree: Tree<'_>,
        actor: &ActorNodes,
        targets: &Targets,
        builder: &mut MapBuilder,
    ) -> Result<Option<PrefabId>, LoadError> {
        let at = tree.transform(actor.root);
        if !self.is_in_reach(tree, actor.root, &at) {
            return Ok(None);
        }
        let prefab = tree.prefab(actor, tree.name(actor.root))?;
        let prefab = tree.with_logic(prefab, actor, Some(targets));
        let kills = tree.kill_volume(actor).is_some();
        for (sensor, bounds) in tree.sensors(actor)? {
            if let Some((min, max)) = bounds.filter(|_| kills) {
                builder.hazard(min, max);
            }
            // The map check goes by one game type, which may not have this.
            let always_kills = kills && tree.filters(&actor.nodes).is_empty();
            self.sensors.push((sensor, always_kills));
        }
        let id = builder.place(prefab, at);
        self.placed.push((actor.root, at));
        if !tree.objectives_on(actor.root).is_empty() {
            self.objectives.push(actor.root);
        }
        self.actors.push((actor.root, tree.name(actor.root).into()));
        Ok(Some(id))
    }

    fn is_in_reach(&mut self, tree: Tree<'_>, node: Handle<Node>, at: &Transform) -> bool {
        let is_in_reach = Map::reaches(at);
        if !is_in_reach {
            let fault = MapError::OutOfReach(stem_of(tree.file), tree.name(node).into());
            self.faults.push(tree.error(node, fault));
        }
        is_in_reach
    }
}
