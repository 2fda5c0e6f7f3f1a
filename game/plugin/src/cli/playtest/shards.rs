//! `playtest --shard` and `--merge`: one playtest on many machines.

use std::path::{Path, PathBuf};

use muster_playtest::{Report, ShardIndex, Shards, play_shard};
use muster_world::TickRate;
use serde::{Deserialize, Serialize};

use super::{PlaytestArgs, play_logged};
use crate::{
    process::{failure::Failure, journal::say},
    session::Library,
};

/// The flags that say what is played. A shard keeps them, so that `--merge` needs none.
#[derive(Serialize, Deserialize)]
struct Recipe {
    map: Option<PathBuf>,
    game_type: Option<String>,
    set: Vec<String>,
    bots: u16,
    matches: u32,
    seed: u64,
    max_players: Option<u16>,
    max_spectators: Option<u16>,
    tick_rate: TickRate,
    cut_off: u16,
}

impl PlaytestArgs {
    pub(super) fn play_shard(
        &self,
        shard: ShardIndex,
        file: &Path,
        library: &Library,
        events: Option<&Path>,
    ) -> Result<(), Failure> {
        let test = self.playtest(library)?;
        let recipe = Recipe {
            map: self.map.clone(),
            game_type: self.game_type.clone(),
            set: self.set.clone(),
            bots: self.bots,
            matches: self.matches,
            seed: self.seed,
            max_players: self.max_players,
            max_spectators: self.max_spectators,
            tick_rate: self.tick_rate,
            cut_off: self.cut_off,
        };
        let (matches, logged) = play_logged(events, self.progress, |log, progress| {
            Ok(play_shard(&test, shard, &recipe, file, log, progress)?)
        })?;
        let (all, file) = (self.matches, file.display());
        say(format_args!(
            "shard {shard}: {matches} of the {all} matches are in {file}"
        ));
        logged
    }

    /// `--map` and `--game-type` say where those are on this machine.
    pub(super) fn merge_shards(&self, library: &Library) -> Result<Report, Failure> {
        let shards = Shards::open(&self.merge)?;
        let recipe: Recipe = shards.recipe()?;
        let args = Self {
            map: self.map.clone().or(recipe.map),
            game_type: self.game_type.clone().or(recipe.game_type),
            set: recipe.set,
            bots: recipe.bots,
            matches: recipe.matches,
            seed: recipe.seed,
            max_players: recipe.max_players,
            max_spectators: recipe.max_spectators,
            tick_rate: recipe.tick_rate,
            cut_off: recipe.cut_off,
            ..self.clone()
        };
        let mut report = shards.merge(args.playtest(library)?)?;
        report.overrides = args.set;
        Ok(report)
    }
}
