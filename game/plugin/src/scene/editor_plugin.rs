//! A game as the editor needs it: a Fyrox plugin that only registers things.

use std::sync::Arc;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{Plugin, PluginRegistrationContext, error::GameResult},
};

use crate::scene::game::Game;

#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable)]
struct Registration {
    #[reflect(hidden)]
    #[visit(skip)]
    game: Game,
}

impl Plugin for Registration {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        self.game
            .register(ctx.serialization_context, ctx.resource_manager);
        crate::presentation::hud::register(ctx.widget_constructors);
        let mut plugins = self.game.plugins.iter();
        plugins.try_for_each(|kind| (kind.new)().register(PluginRegistrationContext { ..ctx }))
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        self.game.register_editors(&editors);
        for kind in &self.game.plugins {
            (kind.new)().register_property_editors(editors.clone());
        }
    }
}

impl Game {
    /// A plugin that teaches the editor, or the exporter, the game's scripts, resources and widgets.
    /// It plays nothing: [`run`](Self::run) does that.
    pub fn into_plugin(self) -> impl Plugin {
        Registration { game: self }
    }
}
