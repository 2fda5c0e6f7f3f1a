//! Times whole bot matches of Slayer, as `executor playtest` plays them and reports on them.

use std::{fs, num::NonZero, ops::ControlFlow, path::Path};

use cpu_time::ProcessTime;
use fyrox_muster::{Content, net::MatchPlan, playtest::Playtest, rules::ChosenRules};

use crate::{
    Outcome,
    fight::root,
    timing::{Quickest, REPEATS},
};

/// Bots, and how many matches they play.
pub const LOADS: [(u16, u32); 2] = [(8, 4), (80, 1)];

/// A level as a playable map, with its navmesh baked.
pub struct Course(Playtest);

impl Course {
    /// Importing writes to the data folder, so it is given a copy.
    pub fn import(level: &Path) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        copy(&root().join("data"), folder.path())?;
        let game = sumo::add_to(arena::game());
        let content = Content::open(&game, folder.path())?;
        let file = content.folder().join("maps/course.rgs");
        content.import(level, &file)?;
        let mut plan = MatchPlan::new(content.load_map(file)?.map);
        content.navigation(&plan.map)?;
        let listing = content.game_types().find("slayer")?;
        plan.rules = ChosenRules::of_game_type(listing.stem, &listing.game_type);
        Ok(Self(Playtest::new(game.registry().clone(), plan)))
    }

    /// Milliseconds of the processor for each second of play. Countdowns cost time and count for none.
    pub fn millis_a_second(&self, bots: u16, matches: u32) -> Outcome<f64> {
        let mut test = self.0.clone();
        // Their seconds are not among those that the time is divided by.
        test.trials = false;
        (test.plan.bots, test.plan.limits.players) = (bots, bots);
        (test.matches, test.threads) = (1..=matches, NonZero::new(1));
        let (mut time, mut played) = (Quickest::default(), 0.0);
        for _ in 0..REPEATS {
            let began = ProcessTime::now();
            let report = test.run(|_| ControlFlow::Continue(()))?;
            time.add([began.elapsed()]);
            if let Some(failure) = report.failures.first() {
                return Err(failure.clone().into());
            }
            played = report.match_list.iter().filter_map(|it| it.seconds).sum();
        }
        Ok(time.total_millis() / played)
    }
}

fn copy(from: &Path, to: &Path) -> Outcome {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            fs::create_dir(&target)?;
            copy(&entry.path(), &target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
