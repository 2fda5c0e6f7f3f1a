//! The scene that shows a match: a node for each actor, kept where the world says.

mod limbs;
mod physics;

use std::{collections::BTreeMap, rc::Rc};

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    scene::{Scene, SceneContainer, camera::Camera, node::Node, skybox::SkyBox},
    script::{Script, ScriptTrait},
};
use muster_world::{ActorId, Event, Eye, World};

use super::settings::Settings;
use crate::{
    presentation::{
        actor_script::{Present, PresentContext},
        sound::Mixer,
    },
    scene::{
        content::{LoadedMap, Visual},
        game::Game,
    },
};

/// Stands on a node while that node's own script has the scene.
#[derive(Clone, Debug, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "6f0c8a52-1d0e-4b57-9a53-2f4f0e1c7d19")]
struct Understudy;

impl ScriptTrait for Understudy {}

struct Shown {
    node: Handle<Node>,
    /// Its actor scripts: the node, the place on that node, and how to present one of that type.
    scripts: Vec<(Handle<Node>, usize, Present)>,
    is_placed: bool,
    /// As logic last had it.
    is_enabled: bool,
    /// The render mask and the camera of the view that last looked out of it.
    first_person: Option<(u32, Eye)>,
    /// Its cameras that were enabled. Each would draw over every view, unless given a render target.
    cameras: Vec<Handle<Node>>,
}

/// What one frame shows.
pub(super) struct Frame<'a> {
    pub world: &'a World,
    pub events: &'a [Event],
    pub dt: f32,
    /// The pawns that a view looks out of, with that view's render mask and camera.
    pub first_person: &'a [(ActorId, u32, Eye)],
}

pub(super) struct Stage {
    pub scene: Handle<Scene>,
    pub loaded: Rc<LoadedMap>,
    pub mixer: Mixer,
    shown: BTreeMap<ActorId, Shown>,
    /// What prefabs' scripts have added to the scene outside their own nodes, such as tracers and debris.
    effects: Vec<Handle<Node>>,
}

impl Stage {
    /// A fresh copy of the map's scene.
    pub fn new(loaded: Rc<LoadedMap>, scenes: &mut SceneContainer) -> Self {
        let (mut stage, scene) = Self::apart(loaded);
        stage.scene = scenes.add(scene);
        stage
    }

    /// The same, in no engine.
    pub fn apart(loaded: Rc<LoadedMap>) -> (Self, Scene) {
        let (mut scene, _) = loaded.scene.clone_one_to_one();
        // The world has its own physics, and the actors' nodes only follow it.
        scene.graph.physics.enabled.set_value_silent(false);
        scene.graph.physics2d.enabled.set_value_silent(false);
        // The sky is never seen at a slant, and the engine's 16 samples make it the dearest thing on screen.
        if let Some(sky) = scene.skybox_ref().and_then(SkyBox::cubemap_ref) {
            sky.data_ref()
                .as_loaded_mut()
                .into_iter()
                .for_each(|sky| sky.set_anisotropy_level(1.0));
        }
        for node in scene
            .graph
            .linear_iter_mut()
            .filter(|node| node.is_camera())
        {
            node.as_camera_mut().set_enabled(false);
        }
        for visual in &loaded.visuals {
            if let Visual::Placed(node) = visual {
                set_shown(&mut scene, *node, false);
            }
        }
        let stage = Self {
            mixer: Mixer::new(&mut scene),
            scene: Handle::NONE,
            loaded,
            shown: BTreeMap::new(),
            effects: Vec::new(),
        };
        (stage, scene)
    }

    /// The game may have taken the scene away already.
    pub fn remove(self, scenes: &mut SceneContainer) {
        if scenes.is_valid_handle(self.scene) {
            scenes.remove(self.scene);
        }
    }

    /// For a jump in time: takes away every actor and its effects, without their `vanish`. The next
    /// update shows the actors that there are then as a late joiner finds them.
    pub fn cut(&mut self, scene: &mut Scene) {
        for shown in std::mem::take(&mut self.shown).into_values() {
            shown.remove(scene);
        }
        for effect in self.effects.drain(..) {
            if scene.graph.is_valid_handle(effect) {
                scene.graph.remove_node(effect);
            }
        }
        self.mixer.silence(&mut scene.graph);
    }

    /// Last in a frame: plays its sounds as `ears` hear them. After a [cut](Self::cut) there are none,
    /// since whatever the scripts made of the jump did not happen.
    pub fn mix(
        &mut self,
        scene: &mut Scene,
        ears: &[Eye],
        settings: &Settings,
        is_cut: bool,
        dt: f32,
    ) {
        if is_cut {
            self.mixer.silence(&mut scene.graph);
        }
        self.mixer.set_effects_volume(settings.effects_volume);
        self.mixer.set_announcer_volume(settings.announcer_volume);
        self.mixer.update(scene, ears, settings.volume, dt);
    }

    pub fn update(&mut self, scene: &mut Scene, game: &Game, frame: &Frame<'_>) {
        let world = frame.world;
        self.effects.retain(|&it| scene.graph.is_valid_handle(it));
        for (id, gone) in self.shown.extract_if(.., |&id, _| !world.exists(id)) {
            let before = top_nodes(scene).len();
            gone.run_scripts(scene, &mut self.mixer, game, id, frame);
            self.effects.extend(gone.effects_since(before, scene));
            gone.remove(scene);
        }
        for id in world.actors() {
            let Some(visual) = world
                .prefab_of(id)
                .and_then(|prefab| self.loaded.visuals.get(prefab.index()))
            else {
                continue;
            };
            let shown = self
                .shown
                .entry(id)
                .or_insert_with(|| Shown::new(scene, game, &self.loaded.visuals, visual));
            let before = top_nodes(scene).len();
            shown.present(scene, &mut self.mixer, game, id, frame);
            self.effects.extend(shown.effects_since(before, scene));
        }
        physics::update(&mut scene.graph, frame.dt, |node| {
            let is_actor = |script: &Script| game.actors.iter().any(|it| it.uuid == script.id());
            node.scripts().any(is_actor)
        });
    }

    pub fn node_of(&self, actor: ActorId) -> Option<Handle<Node>> {
        Some(self.shown.get(&actor)?.node)
    }
}

impl Shown {
    fn new(scene: &mut Scene, game: &Game, visuals: &[Visual], visual: &Visual) -> Self {
        let (node, is_placed) = match visual {
            Visual::Placed(node) => (*node, true),
            Visual::Prefab(prefab) => (limbs::instantiate(scene, visuals, prefab, None), false),
            Visual::Limb(prefab, node) => (
                limbs::instantiate(scene, visuals, prefab, Some(*node)),
                false,
            ),
        };
        set_shown(scene, node, true);
        let graph = &mut scene.graph;
        physics::pin(graph, node);
        let nodes = graph.is_valid_handle(node);
        let nodes = nodes.then(|| graph.traverse_handle_iter(node).collect::<Vec<_>>());
        let nodes = nodes.unwrap_or_default();
        let mut cameras = nodes.clone();
        cameras.retain(|&it| graph[it].is_camera() && graph[it].as_camera_mut().set_enabled(false));
        let scripts = nodes.into_iter().flat_map(|handle| {
            let node = &graph[handle];
            (0..node.script_count()).filter_map(move |at| {
                let uuid = node.script(at)?.id();
                Some((
                    handle,
                    at,
                    game.actors.iter().find(|actor| actor.uuid == uuid)?.present,
                ))
            })
        });
        Self {
            node,
            scripts: scripts.collect(),
            is_placed,
            is_enabled: true,
            first_person: None,
            cameras,
        }
    }

    fn remove(self, scene: &mut Scene) {
        if self.is_placed {
            set_shown(scene, self.node, false);
        } else if scene.graph.is_valid_handle(self.node) {
            scene.graph.remove_node(self.node);
        }
    }

    /// The top nodes beyond the first `count`. A placed actor's scripts outlive a cut, and keep theirs.
    fn effects_since<'a>(&self, count: usize, scene: &'a Scene) -> &'a [Handle<Node>] {
        let added = top_nodes(scene).get(count..).filter(|_| !self.is_placed);
        added.unwrap_or_default()
    }

    fn present(
        &mut self,
        scene: &mut Scene,
        mixer: &mut Mixer,
        game: &Game,
        id: ActorId,
        frame: &Frame<'_>,
    ) {
        let (Ok(node), Some(at)) = (
            scene.graph.try_get_node_mut(self.node),
            frame.world.transform(id),
        ) else {
            return;
        };
        let is_enabled = frame.world.is_enabled(id);
        if std::mem::replace(&mut self.is_enabled, is_enabled) != is_enabled {
            node.set_enabled(is_enabled);
        }
        let transform = node.local_transform_mut();
        transform
            .set_position(at.position.into())
            .set_rotation(at.rotation.into())
            .set_scale(at.scale.into());

        let view = frame.first_person.iter().find(|(pawn, ..)| *pawn == id);
        self.first_person = view.map(|&(_, mask, eye)| (mask, eye));
        self.run_scripts(scene, mixer, game, id, frame);
        self.cameras.retain(|&node| {
            let camera = scene.graph.try_get_mut_of_type::<Camera>(node).ok();
            let ready = camera.filter(|camera| camera.render_target().is_some());
            ready.map(|camera| camera.set_enabled(true)).is_none()
        });
    }

    fn run_scripts(
        &self,
        scene: &mut Scene,
        mixer: &mut Mixer,
        game: &Game,
        id: ActorId,
        frame: &Frame<'_>,
    ) {
        let (mask, view) = self.first_person.unzip();
        let Frame {
            world, events, dt, ..
        } = *frame;
        let mut ctx = PresentContext {
            scene,
            node: self.node,
            id,
            dt,
            events,
            first_person_mask: mask.unwrap_or(0),
            view,
            first_persons: frame.first_person,
            actor_events: &game.actor_events,
            world,
            mixer,
        };
        for &(node, at, present) in &self.scripts {
            let mut script = Script::new(Understudy);
            if swap_script(ctx.scene, node, at, &mut script) {
                present(&mut script, &mut ctx);
                swap_script(ctx.scene, node, at, &mut script);
            }
        }
    }
}

/// The root's children, the newest last.
fn top_nodes(scene: &Scene) -> &[Handle<Node>] {
    scene.graph[scene.graph.get_root()].children()
}

fn swap_script(scene: &mut Scene, node: Handle<Node>, at: usize, other: &mut Script) -> bool {
    let script = scene
        .graph
        .try_get_node_mut(node)
        .ok()
        .and_then(|node| node.script_mut(at));
    script.map(|script| std::mem::swap(script, other)).is_some()
}

fn set_shown(scene: &mut Scene, node: Handle<Node>, is_shown: bool) {
    if let Ok(node) = scene.graph.try_get_node_mut(node) {
        node.set_enabled(is_shown);
    }
}
