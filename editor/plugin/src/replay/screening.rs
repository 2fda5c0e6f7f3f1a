//! Handing a replay to the game's own viewer.

use std::{
    io,
    path::Path,
    process::{Child, Stdio},
};

use fyrox::core::visitor::Visitor;
use fyrox_muster::{Tick, replay::Replay};
use fyroxed_base::{Editor, scene::GameScene};

use crate::{play, remembered, survey};

/// The game begins this many seconds before the moment that is asked for.
const LEAD_IN: f32 = 4.0;

/// The game, showing a replay. Dropping it closes that.
pub(super) struct Screening(Child);

impl Screening {
    /// On the open scene, or on a copy of it if it has edits that are not saved.
    pub fn start(editor: &mut Editor, replay: &Replay, at: Tick) -> io::Result<Self> {
        let folder = remembered::folder(editor)?.join("playtest");
        std::fs::create_dir_all(&folder)?;
        // The scene's name, since the one in a replay is a stranger's text.
        let stem = survey::latest(editor)
            .ok_or(io::ErrorKind::NotFound)?
            .map()
            .name()
            .to_owned();
        let [copy, file] = ["rgs", Replay::EXTENSION].map(|it| folder.join(format!("{stem}.{it}")));
        let entry = editor.scenes.current_scene_entry_ref();
        let map = match entry.path.clone().filter(|_| !entry.has_unsaved_changes) {
            Some(saved) => saved,
            None => save_copy(editor, &copy).map(|()| copy)?,
        };
        muster_files::replace(&file, replay.bytes())?;

        let from = format!("--from={:.1}", replay.seconds_at(at) - LEAD_IN);
        let mut command = play::game_command(editor)?;
        command
            .arg("replay")
            .arg(file)
            .arg("--map")
            .arg(map)
            .arg(from);
        play::spawn_logged(command.stdin(Stdio::null())).map(Self)
    }

    /// Whether it went well, once it has ended.
    pub fn ending(&mut self) -> Option<bool> {
        self.0.try_wait().ok()?.map(|status| status.success())
    }
}

fn save_copy(editor: &mut Editor, file: &Path) -> io::Result<()> {
    let open = editor.scenes.current_scene_controller_ref();
    let open = open.downcast_ref::<GameScene>();
    let open = open.ok_or(io::ErrorKind::NotFound)?;
    let (mut scene, mut visitor) = (open.make_purified_scene(&mut editor.engine), Visitor::new());
    let saved = scene.save("Scene", &mut visitor);
    saved.map_err(|error| io::Error::other(error.to_string()))?;
    muster_files::replace(file, visitor.save_ascii_to_string().as_bytes())
}

impl Drop for Screening {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
