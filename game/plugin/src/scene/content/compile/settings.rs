//! Turning a `GameMode` script into the settings of a map.

use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    resource::model::ModelResource,
    scene::node::Node,
};
use muster_rules::{game_type::GameType, seats::Limits};
use muster_world::{ChosenRules, ModeSettings, PrefabId};

use super::{Parts, tree::Tree};
use crate::scene::{
    content::{Content, LoadError, LoadFault, folder::stem_of, reading::Asset},
    game_type_asset::{GameTypeAsset, GameTypeResource},
    scripts::GameMode,
};

impl Content {
    /// The settings of `mode`, which is on `node`. If its game type does not load, they have its own
    /// rules.
    pub(super) fn mode_settings(
        &self,
        tree: Tree<'_>,
        (node, mode): (Handle<Node>, &GameMode),
        prefabs: &[(PrefabId, ModelResource)],
        parts: &mut Parts,
    ) -> ModeSettings {
        let unknown = self.game.registry().mode(mode.kind.as_str()).err();
        let faults = unknown.map(Into::into).into_iter().chain(outliers(mode));
        parts
            .faults
            .extend(faults.map(|fault| tree.error(node, fault)));
        if let Some(hud) = &*mode.hud {
            match self.referred(tree, node, hud.as_ref()) {
                Ok(hud) => parts.hud = Some(hud),
                Err(fault) => parts.faults.push(fault),
            }
        }

        let mut chosen = ChosenRules::from(mode.rules.clone_inner());
        chosen.game = mode.game.values();
        if let Some(asset) = &*mode.game_type {
            match self.assigned_rules(tree, node, asset) {
                Ok(assigned) => chosen = assigned,
                Err(fault) => parts.game_type_fault = Some(fault),
            }
        }
        let schema = self.game.rule_schema();
        match schema.validate(&chosen.rules, &chosen.game) {
            Ok(checked) => (chosen.rules, chosen.game) = checked,
            Err(error) => parts.faults.push(tree.error(node, error)),
        }

        let id = |field: &Option<ModelResource>| {
            let wanted = field.as_ref()?.resource_uuid();
            prefabs
                .iter()
                .find(|(_, model)| model.resource_uuid() == wanted)
                .map(|&(id, _)| id)
        };
        let mut settings = ModeSettings::default();
        settings.kind = mode.kind.as_str().into();
        settings.controller = id(&mode.controller);
        settings.bot_controller = id(&mode.bot_controller);
        settings.pawn = id(&mode.pawn);
        settings.limits = Limits {
            players: *mode.max_players,
            spectators: *mode.max_spectators,
        };
        settings.rules = chosen;
        settings.bots = *mode.bots;
        settings.longest_wait = *mode.longest_wait;
        settings.return_delay = *mode.return_delay;
        if mode.kill_height.is_finite() {
            settings.kill_height = *mode.kill_height;
        }
        settings
    }

    /// Read from the file, which may have changed since the engine loaded it.
    fn assigned_rules(
        &self,
        tree: Tree<'_>,
        node: Handle<Node>,
        asset: &GameTypeResource,
    ) -> Result<ChosenRules, LoadError> {
        let (kind, uuid) = (GameTypeAsset::KIND, asset.resource_uuid());
        let Some(file) = self.reader.file_of(uuid) else {
            let embedded = self.referred::<GameTypeAsset>(tree, node, asset.as_ref())?;
            let game_type = embedded.data_ref().game_type();
            return Ok(ChosenRules::of_game_type("", &game_type));
        };
        let game_type = match GameType::is_file_name(&file) {
            true => GameType::load(&file, self.game.rule_schema()).map_err(|it| it.to_string()),
            false => Err("it is another kind of asset".into()),
        };
        game_type
            .map(|game_type| ChosenRules::of_game_type(stem_of(&file), &game_type))
            .map_err(|cause| LoadError::in_file(&file, LoadFault::Asset { kind, cause }))
    }
}

/// The numbers that are outside the range which the Inspector gives them, and which does not bind a file.
fn outliers(mode: &GameMode) -> Vec<LoadFault> {
    let mut faults = Vec::new();
    mode.fields_ref(&mut |fields| {
        for field in fields {
            let mut number = None;
            field.value.field_value_as_reflect().as_any(&mut |value| {
                number = value
                    .downcast_ref::<f32>()
                    .copied()
                    .or(value.downcast_ref::<u16>().map(|&whole| whole.into()));
            });
            if let (Some(value), Some(least), Some(most)) =
                (number, field.min_value, field.max_value)
                && !(least..=most).contains(&value.into())
            {
                faults.push(LoadFault::Setting {
                    field: field.display_name.into(),
                    value,
                    least,
                    most,
                });
            }
        }
    });
    faults
}
