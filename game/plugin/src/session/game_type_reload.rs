//! In the editor's Play, saving the game type that is being played restarts the match by it.

use std::collections::BTreeMap;

use muster_rules::game_type::{Catalogue, GameType};
use muster_world::{ChosenRules, MatchPlan, Server};

use super::{Programme, saves::Saves};
use crate::{process::journal::say, scene::content::Content};

pub(crate) struct GameTypeReload {
    content: Content,
    saves: Saves,
    /// `None` if the matches are chosen in a lobby.
    plan: Option<MatchPlan>,
    /// The last good save of each, by its stem. A lobby offers them as they were when it opened.
    saved: BTreeMap<String, ChosenRules>,
    /// Whether a match has been called off, to be started again from the lobby.
    is_restarting: bool,
}

impl GameTypeReload {
    /// `None`, with a warning, if the folder cannot be watched.
    pub fn new(content: &Content, programme: &Programme) -> Option<Self> {
        let folder = content.folder().join(Catalogue::FOLDER);
        let saves = folder.is_dir().then(|| Saves::watch(&folder))?;
        Some(Self {
            saves: saves
                .map_err(|fault| say(format_args!("warning: {fault}")))
                .ok()?,
            content: content.clone(),
            plan: match programme {
                Programme::Matches(plan) => Some(plan.clone()),
                _ => None,
            },
            saved: BTreeMap::new(),
            is_restarting: false,
        })
    }

    /// Between any two ticks.
    pub fn update(&mut self, server: &mut Server) {
        let state = server.world().game_state();
        let in_lobby = state.lobby().is_some();
        let stem = state.chosen_rules().game_type.clone().unwrap_or_default();
        let is_saved = self.read_saves().contains(&stem);
        let chosen = state.chosen_rules();
        let newer = self.saved.get(&stem).filter(|new| !new.plays_like(chosen));
        // A host's own edits in the lobby stand until the file is saved.
        let is_wanted = is_saved || in_lobby && (self.is_restarting || chosen.changes.is_empty());
        let mut outcome = Ok(());
        match (newer.filter(|_| is_wanted), &self.plan) {
            (None, _) => {}
            (Some(new), _) if in_lobby => outcome = server.set_rules(&new.rules, &new.game),
            (Some(new), plan) => {
                say(format_args!("Restarting the match by the saved `{stem}`."));
                if let Some(mut plan) = plan.clone() {
                    plan.rules = new.clone();
                    server.set_next_match(plan);
                    server.leave_match();
                } else {
                    outcome = server.return_to_lobby();
                    self.is_restarting = outcome.is_ok();
                }
            }
        }
        if in_lobby && std::mem::take(&mut self.is_restarting) {
            outcome = outcome.and_then(|()| server.start());
        }
        if let Err(error) = outcome {
            say(format_args!(
                "warning: the saved `{stem}` cannot be played: {error}"
            ));
            self.saved.remove(&stem);
        }
    }

    /// The stems of those that have just been saved, and that load.
    fn read_saves(&mut self) -> Vec<String> {
        let mut files = self.saves.take();
        files.retain(|file| GameType::is_file_name(file) && file.components().count() == 1);
        let mut stems = Vec::new();
        for file in files {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            match self.content.game_types().find(&stem) {
                Ok(it) => {
                    let rules = ChosenRules::of_game_type(&it.stem, &it.game_type);
                    self.saved.insert(it.stem.clone(), rules);
                    stems.push(it.stem);
                }
                Err(error) => say(format_args!(
                    "warning: `{stem}` stays as it was: {}",
                    error.to_string().replace('\n', "\n  ")
                )),
            }
        }
        stems
    }
}
