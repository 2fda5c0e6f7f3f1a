//! The starters' announcer, whose sounds are copies of the example games'.

use std::path::Path;

use fyrox::scene::sound::SoundBuffer;

use super::Starters;
use crate::{
    presentation::sound::{Announcer, Cue},
    process::failure::Failure,
};

macro_rules! embedded {
    ($($file:literal,)*) => {
        &[$(($file, include_bytes!(concat!("files/", $file)))),*]
    };
}

/// Each is named for its cue.
const SOUNDS: &[(&str, &[u8])] = embedded![
    "checkpoint.ogg",
    "countdown_go.wav",
    "countdown_tick.wav",
    "delivered.ogg",
    "final_round.ogg",
    "game_over.ogg",
    "item_captured.ogg",
    "item_captured_by_enemy.ogg",
    "item_defused.ogg",
    "item_detonated.ogg",
    "item_dropped.ogg",
    "item_dropped_by_enemy.ogg",
    "item_planted.ogg",
    "item_returned.ogg",
    "item_taken.ogg",
    "item_taken_by_enemy.ogg",
    "item_taken_by_team.ogg",
    "last_standing.ogg",
    "lead_lost.ogg",
    "lead_taken.ogg",
    "overtime.ogg",
    "round_lost.ogg",
    "round_over.ogg",
    "round_start.ogg",
    "round_won.ogg",
    "start.ogg",
    "sudden_death.ogg",
    "team_changed.ogg",
    "tied.ogg",
    "zone_contested.ogg",
    "zone_moved.ogg",
    "zone_shrinking.ogg",
    "zone_taken.ogg",
    "zone_taken_by_enemy.ogg",
];

impl Starters<'_> {
    pub(super) fn announcer(&mut self) -> Result<(), Failure> {
        // An announcer of the game's own has no use for the sounds.
        if self.content.folder().join(Announcer::FILE).exists() {
            self.kept += 1;
            return Ok(());
        }
        let mut text = String::from(
            "format = 1\n\n# Paths inside the data folder. \"\" is silence.\n[sounds]\n",
        );
        for key in Cue::all().map(Cue::key) {
            let is_its = |file: &str| Path::new(file).file_stem().is_some_and(|stem| stem == key);
            if let Some((file, bytes)) = SOUNDS.iter().find(|(file, _)| is_its(file)) {
                let asset = format!("sounds/announcer/{file}");
                self.file::<SoundBuffer>(&asset, bytes)?;
                text += &format!("{key} = \"{asset}\"\n");
            }
        }
        self.file::<Announcer>(Announcer::FILE, text.as_bytes())?;
        Ok(())
    }
}
