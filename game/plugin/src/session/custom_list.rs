//! Keeps a lobby's custom games as they are in the host's folder.

use muster_rules::player::plain_text;
use muster_world::{ChosenRules, LobbyGameType, Server};

use crate::process::journal::say;
use crate::scene::custom_games::{CustomGames, Stamp};

/// Seconds between two looks at the folder.
const PERIOD: f32 = 1.0;
/// The most characters of one problem that are passed on.
const LONGEST: usize = 300;

#[derive(Debug, Default)]
pub(crate) struct CustomList {
    /// `None` before the first look.
    stamps: Option<Vec<Stamp>>,
    wait: f32,
    /// One line for each file that is not listed.
    pub problems: Vec<String>,
}

impl CustomList {
    /// Each frame. Files are read again only when one has changed.
    pub fn follow(&mut self, games: CustomGames<'_>, server: &mut Server, dt: f32) {
        self.wait -= dt;
        if self.wait > 0.0 || server.world().game_state().lobby().is_none() {
            return;
        }
        self.wait = PERIOD;
        if self.stamps.as_ref() != Some(&games.stamps()) {
            self.read(games, server);
        }
    }

    fn read(&mut self, games: CustomGames<'_>, server: &mut Server) {
        let stamps = games.stamps();
        let (listings, errors) = games.list();
        let offers = listings.iter().map(|listing| {
            let rules = ChosenRules::of_game_type(&listing.stem, &listing.game_type);
            LobbyGameType::new(rules, &listing.game_type.description)
        });
        let Ok(left_out) = server.offer_custom_games(offers.collect()) else {
            return;
        };
        let folder = format!("{}{}", games.folder().display(), std::path::MAIN_SEPARATOR);
        let broken = errors.iter().map(|it| it.to_string().replace(&folder, ""));
        let refused = left_out.iter().map(|(stem, why)| format!("{stem}: {why}"));
        let problems = broken.chain(refused).map(|it| first_fault(&it));
        let problems: Vec<_> = problems.collect();
        for new in problems.iter().filter(|it| !self.problems.contains(it)) {
            say(format_args!("warning: in {folder}: {new}"));
        }
        (self.stamps, self.problems) = (Some(stamps), problems);
    }
}

fn first_fault(problem: &str) -> String {
    let mut faults = problem.lines();
    let first = plain_text(faults.next().unwrap_or_default(), LONGEST);
    match faults.count() {
        0 => first,
        more => format!("{first} (and {more} more)"),
    }
}
