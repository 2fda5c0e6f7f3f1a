//! A match's scene with no window, for testing how actors show themselves.

use std::{collections::BTreeMap, fmt, rc::Rc};

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{Scene, node::Node},
};
use muster_world::{ActorId, Client, Event, Eye, LocalSlot};

use super::{
    orbit::Orbit,
    settings::Settings,
    stage::{Frame, Stage},
};
use crate::scene::{content::LoadedMap, game::Game};

/// The scene that a window would show of a client's match. It runs each actor script's
/// [`present`](crate::ActorScript::present), and the engine's update of the nodes, but no other script.
///
/// Each of the client's players looks from their pawn's eye, or from behind it in third person. The
/// view of the player in slot `n` shows the nodes whose render mask has bit `n`.
pub struct HeadlessScene {
    game: Game,
    stage: Stage,
    scene: Scene,
    views: BTreeMap<LocalSlot, (Orbit, Option<Eye>)>,
}

impl HeadlessScene {
    /// The scene of `map`, with no actors yet.
    pub fn new(game: &Game, map: LoadedMap) -> Self {
        let (stage, scene) = Stage::apart(Rc::new(map));
        Self {
            game: game.clone(),
            stage,
            scene,
            views: BTreeMap::new(),
        }
    }

    /// Shows a frame of `dt` seconds, in which `events` have happened.
    pub fn show(&mut self, client: &Client, events: &[Event], settings: &Settings, dt: f32) {
        let Some(world) = client.world() else { return };
        let mut first_person = Vec::new();
        for (slot, player) in client.players() {
            let (orbit, camera) = self.views.entry(slot).or_default();
            let pawn = world.pawn_of(player);
            let Some((pawn, eye)) = pawn.and_then(|pawn| Some((pawn, world.eye(pawn)?))) else {
                continue;
            };
            let outside = orbit.follow(world, (pawn, eye), settings.third_person, dt);
            *camera = Some(outside.map_or(eye, |outside| outside.camera));
            first_person.extend(outside.is_none().then_some((pawn, 1 << slot.number(), eye)));
        }
        let frame = Frame {
            world,
            events,
            dt,
            first_person: &first_person,
        };
        self.stage.update(&mut self.scene, &self.game, &frame);
        (self.scene.graph).update(Vector2::repeat(1.0), dt, Default::default());
    }

    /// The scene, as of the last frame.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// An actor's node.
    pub fn node_of(&self, actor: ActorId) -> Option<Handle<Node>> {
        self.stage.node_of(actor)
    }

    /// Where a player's camera was when they last had a pawn.
    pub fn camera(&self, slot: LocalSlot) -> Option<Eye> {
        self.views.get(&slot)?.1
    }
}

impl fmt::Debug for HeadlessScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeadlessScene").finish_non_exhaustive()
    }
}
