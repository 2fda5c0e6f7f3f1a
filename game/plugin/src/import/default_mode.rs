//! The `GameMode` that a new or imported map starts with.

use std::path::Path;

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use muster_rules::rules::GameRules;
use muster_world::MapError;

use crate::scene::{
    content::{Content, LoadError},
    scripts::GameMode,
};

const FILE: &str = "default_game_mode.rgs";

impl Content {
    /// A copy of the `GameMode` in `default_game_mode.rgs`, at the top of the folder. Without that
    /// file it is the one in the game's first map, or in the next that has one; with no map, it is
    /// a blank one, which has no pawn. It uses collision groups, whatever its model does.
    pub fn default_game_mode(&self) -> Result<GameMode, LoadError> {
        Ok(GameMode {
            collision_groups: true.into(),
            ..self.model_game_mode()?
        })
    }

    fn model_game_mode(&self) -> Result<GameMode, LoadError> {
        let stated = self.folder().join(FILE);
        if stated.exists() {
            let none = || LoadError::in_file(&stated, MapError::NoGameMode(FILE.into()));
            return self.game_mode_in(&stated)?.ok_or_else(none);
        }
        let first = self.game().first_map.as_ref();
        let first = first.and_then(|stem| self.find_map(stem).ok());
        let mut maps = first.into_iter().chain(self.map_files());
        let borrowed = maps.find_map(|map| self.game_mode_in(&map).ok().flatten());
        Ok(borrowed.unwrap_or_else(|| GameMode {
            game: self.game().rule_schema().form(&GameRules::default()),
            ..GameMode::default()
        }))
    }

    fn game_mode_in(&self, file: &Path) -> Result<Option<GameMode>, LoadError> {
        let scene = self.read_scene(file)?;
        let mut nodes = scene.graph.linear_iter().filter(|node| node.is_enabled());
        Ok(nodes.find_map(|node| node.try_get_script().cloned()))
    }

    pub(super) fn add_default_game_mode(
        &self,
        graph: &mut Graph,
        kill_height: f32,
    ) -> Result<Handle<Node>, LoadError> {
        let mut mode = self.default_game_mode()?;
        mode.kill_height = kill_height.into();
        let base = BaseBuilder::new().with_name("GameMode").with_script(mode);
        Ok(graph.add_node(PivotBuilder::new(base).build_node()))
    }
}
