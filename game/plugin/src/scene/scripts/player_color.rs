//! The script that gives an actor its player's colour.

use fyrox::{
    core::{color::Color, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use muster_derive::actor_script;
use muster_world::{Actor, Winner};

use super::objective_look::{color_of, paint};
use crate::presentation::actor_script::{ActorScript, PresentContext};

/// Colours the meshes at and under the actor's root whose Tag is `team`: as its player's team, or
/// without teams in a colour of that player's own.
#[actor_script("c2d7a1f4-6e38-4b90-8f5a-31e9b4d0a726")]
#[derive(Default)]
pub struct PlayerColor {
    #[reflect(hidden)]
    #[visit(skip)]
    painted: Option<Color>,
}

impl Actor for PlayerColor {
    type State = ();
}

impl ActorScript for PlayerColor {
    fn present(&mut self, _: &(), ctx: &mut PresentContext<'_>) {
        let Some(player) = ctx.world().owner(ctx.id) else {
            return;
        };
        let side = player
            .team
            .map_or(Winner::Player(player.index), Winner::Team);
        let color = color_of(ctx.world(), side);
        if self.painted.replace(color) != Some(color) {
            paint(&mut ctx.scene.graph, ctx.node, color);
        }
    }
}
