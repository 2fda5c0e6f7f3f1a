//! Handing a playtest to other programs: its page to the browser, and one match to the game.

use std::{
    io,
    path::PathBuf,
    process::{Child, Stdio},
};

use fyrox::{core::visitor::Visitor, engine::GraphicsContext};
use fyrox_muster::playtest::BadSpawn;
use fyroxed_base::{Editor, scene::GameScene};

use super::{Results, plan::RANDOM, run::Outcome};
use crate::{play, remembered};

/// Gives what to tell the designer.
pub(super) fn open_page(editor: &Editor, results: &Results) -> Result<String, String> {
    let report = &results.after.report;
    let file = file(editor, &report.map, "html");
    let file = file.map_err(|error| format!("The page cannot be written: {error}."))?;
    let before = results.before.as_ref().map(|it| &it.report);
    report
        .save_page(&file, before)
        .map_err(|error| error.to_string())?;
    let has_screen = matches!(
        editor.engine.graphics_context,
        GraphicsContext::Initialized(_)
    );
    let whole = std::path::absolute(&file).unwrap_or_else(|_| file.clone());
    let shown = file.display();
    Ok(match has_screen && open::that_detached(whole).is_ok() {
        true => format!("The page is {shown}."),
        false => format!("The page is {shown}. No browser could be opened for it."),
    })
}

/// The game, showing one match. Dropping it closes that.
pub(super) struct Screening(Child);

impl Screening {
    /// The open scene must be as it was for `outcome`. Its own file is left as it is.
    pub fn start(editor: &mut Editor, outcome: &Outcome, spawn: &BadSpawn) -> io::Result<Self> {
        let map = file(editor, &outcome.report.map, "rgs")?;
        let open = editor.scenes.current_scene_controller_ref();
        let open = open
            .downcast_ref::<GameScene>()
            .ok_or(io::ErrorKind::NotFound)?;
        let (mut scene, mut visitor) =
            (open.make_purified_scene(&mut editor.engine), Visitor::new());
        let saved = scene.save("Scene", &mut visitor);
        saved.map_err(|error| io::Error::other(error.to_string()))?;
        muster_files::replace(&map, visitor.save_ascii_to_string().as_bytes())?;

        let options = &outcome.subject.options;
        let seed = outcome.report.bots.iter().map(|bots| bots.seed);
        let mut command = play::game_command(editor)?;
        command
            .args(["playtest", "--map"])
            .arg(map)
            .arg(format!("--bots={}", options.bots))
            .args(seed.map(|seed| format!("--seed={seed}")))
            .args(
                options
                    .game_type
                    .iter()
                    .map(|it| format!("--game-type={it}")),
            )
            .args((options.random_starts || spawn.trial).then(|| format!("--set={RANDOM}")))
            .arg(format!("--watch={}", spawn.match_number))
            .stdin(Stdio::null());
        play::spawn_logged(&mut command).map(Self)
    }

    /// Whether it went well, once it has ended.
    pub fn ending(&mut self) -> Option<bool> {
        self.0.try_wait().ok()?.map(|status| status.success())
    }
}

impl Drop for Screening {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn file(editor: &Editor, map: &str, extension: &str) -> io::Result<PathBuf> {
    let folder = remembered::folder(editor)?.join("playtest");
    std::fs::create_dir_all(&folder)?;
    Ok(folder.join(format!("{map}.{extension}")))
}
