//! One view's kill cam on screen. The match's own scene goes on showing the present, to the others
//! on a split screen, so the past has a copy of the scene to itself.

use std::rc::Rc;

use fyrox::{
    graph::SceneGraph,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        Scene, SceneContainer,
        sound::{Sound, Status},
    },
};
use muster_world::{KillCam, LocalSlot, PlayerIndex, Tick, Vec2};

use super::{Moment, player::Player, rig::Rig};
use crate::{
    client::{
        settings::Settings,
        stage::{Frame, Stage},
    },
    scene::{content::LoadedMap, game::Game},
};

/// It is made with its view, and kept from one death to the next: a scene and its render buffers
/// are so slow to make that the kill cam would be half over before its first frame.
pub(super) struct KillCamView {
    stage: Stage,
    rig: Rig,
    /// Stands for the player whose eyes it looks through, and has no devices.
    player: Player,
    /// What its camera draws to, and the size of that.
    target: Option<(TextureResource, Vec2)>,
    /// The kill and the viewpoint of the last frame; `None` between kill cams.
    shown: Option<(Tick, PlayerIndex)>,
}

impl KillCamView {
    /// For a view of `size` pixels. Its scene is drawn until it first [rests](Self::rest).
    pub fn new(
        slot: LocalSlot,
        size: Vec2,
        loaded: Rc<LoadedMap>,
        scenes: &mut SceneContainer,
    ) -> Self {
        let stage = Stage::new(loaded, scenes);
        let scene = &mut scenes[stage.scene];
        // The map's own sounds are heard from the other scene.
        for node in scene.graph.linear_iter_mut() {
            if let Some(sound) = node.cast_mut::<Sound>() {
                sound.set_status(Status::Stopped);
            }
        }
        let mut view = Self {
            rig: Rig::new(scene, 1 << slot.number()),
            stage,
            player: Player::new(slot, None),
            target: None,
            shown: None,
        };
        view.fit(scene, size);
        view
    }

    fn fit(&mut self, scene: &mut Scene, size: Vec2) {
        if self.target.as_ref().is_none_or(|(_, old)| *old != size) {
            let target = TextureResource::new_render_target(size.x as u32, size.y as u32);
            (self.rig.camera).set_render_target(scene, Some(target.clone()));
            self.target = Some((target, size));
        }
    }

    pub fn remove(self, scenes: &mut SceneContainer) {
        self.stage.remove(scenes);
    }

    /// Shows a frame in a view of `size` pixels, and gives the texture that it is drawn to.
    pub fn show(
        &mut self,
        cam: &KillCam,
        (game, settings): (&Game, &Settings),
        size: Vec2,
        dt: f32,
        scenes: &mut SceneContainer,
    ) -> Option<TextureResource> {
        let scene = scenes.try_get_mut(self.stage.scene).ok()?;
        scene.enabled.set_value_silent(true);
        self.fit(scene, size);
        let (world, me, events) = (cam.world(), cam.viewpoint(), cam.events());
        let before = self.shown.replace((cam.killed_at(), me));
        if before != self.shown {
            self.player.renew(game.controls_for(world.map()));
        }
        let is_cut = before.is_none_or(|(kill, _)| kill != cam.killed_at());
        if is_cut {
            self.stage.cut(scene);
        }
        let moment = &Moment {
            world,
            me,
            events,
            dt,
        };
        let first_person = self.rig.look(&mut self.player, moment, false);
        let first_person = first_person.as_slice();
        (self.stage).update(
            scene,
            game,
            &Frame {
                world,
                events,
                dt,
                first_person,
            },
        );
        let pawn = world.pawn_of(me).and_then(|pawn| self.stage.node_of(pawn));
        let lens = (settings.field_of_view, size);
        self.rig.place(&mut self.player, moment, lens, pawn, scene);
        self.stage.mix(scene, &[self.rig.eye], settings, is_cut, dt);
        self.target.as_ref().map(|(target, _)| target.clone())
    }

    /// Leaves its scene empty and switched off until the next death.
    pub fn rest(&mut self, scenes: &mut SceneContainer) {
        self.shown = None;
        if let Some(scene) = scenes
            .try_get_mut(self.stage.scene)
            .ok()
            .filter(|it| *it.enabled)
        {
            self.stage.cut(scene);
            scene.enabled.set_value_silent(false);
        }
    }
}
