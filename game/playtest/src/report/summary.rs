//! The sentences that the terminal and the page both have.

use muster_world::Outcome;

use crate::{
    Estimate, Figure, Grade, MatchRow, Report,
    words::{count, duration, list},
};

const FEW_MATCHES: u32 = 10;

impl Report {
    pub(crate) fn title(&self) -> String {
        match &self.game_type {
            Some(game_type) => format!("{}, {game_type}", self.map),
            None => self.map.clone(),
        }
    }

    /// What was played.
    pub(crate) fn setting(&self) -> String {
        let matches = count(self.matches.into(), "match");
        let mut text = match &self.bots {
            Some(bots) => format!(
                "{matches} of {}, seed {}, spawn policy {}",
                count(bots.count.into(), "bot"),
                bots.seed,
                bots.spawn_policy
            ),
            None => format!("{matches} from logs"),
        };
        let rest = self.overrides.iter();
        let rest: Vec<_> = rest
            .filter(|it| !it.starts_with("spawn_policy"))
            .cloned()
            .collect();
        if !rest.is_empty() {
            text += &format!(", with {}", list(rest));
        }
        text
    }

    pub(crate) fn totals(&self) -> String {
        let (kills, spawns) = (
            count(self.kills, "kill"),
            count(self.figures.spawns, "respawn"),
        );
        let kills = match (self.npcs_killed, self.deaths_by_npcs) {
            (0, 0) => kills,
            (killed, deaths) => {
                let (killed, deaths) = (count(killed, "NPC"), count(deaths, "death"));
                let between = (self.kills > 0).then(|| format!("{kills}, "));
                format!(
                    "{}{killed} killed, {deaths} by NPCs",
                    between.unwrap_or_default()
                )
            }
        };
        let played = duration(self.simulated_seconds);
        let trials = self.trials.as_ref().map_or(String::new(), |it| {
            format!(
                ", and {} with starts at random",
                count(it.count.into(), "short trial")
            )
        });
        format!("{played} of play, {kills}, {spawns}{trials}")
    }

    /// "Matches ended: 38 by goal and 2 cut off at 1200 s."
    pub(crate) fn how_matches_ended(&self) -> String {
        let ending = |(ending, matches): (&String, &u32)| match (ending.as_str(), &self.bots) {
            ("cut_off", Some(bots)) => format!("{matches} cut off at {} s", bots.cut_off_seconds),
            ("cut_off" | "finished" | "unfinished" | "aborted", _) => {
                format!("{matches} {}", ending.replace('_', " "))
            }
            _ => format!("{matches} by {}", ending.replace('_', " ")),
        };
        let is_drawn = |row: &&MatchRow| {
            row.winner.is_none()
                && row.outcome.is_none()
                && !["cut_off", "unfinished", "aborted"].contains(&&*row.ending)
        };
        let draws = match self.match_list.iter().filter(is_drawn).count() {
            0 => String::new(),
            draws => format!(", with {}", count(draws as u64, "draw")),
        };
        let ended_in = |outcome| {
            self.match_list
                .iter()
                .filter(|it| it.outcome == Some(outcome))
                .count()
        };
        let shared = match [Outcome::Victory, Outcome::Defeat].map(ended_in) {
            [0, 0] => String::new(),
            [won, lost] => format!(" The players won {won} and lost {lost}."),
        };
        let matches = format!(
            "Matches ended: {}{draws}.{shared}",
            list(self.endings.iter().map(ending))
        );
        match list(self.round_endings.iter().map(ending)) {
            rounds if rounds.is_empty() => matches,
            rounds => format!("{matches} Rounds ended: {rounds}."),
        }
    }

    /// "1.2% to 3.4%", with each end as `show` has it. `None` for an interval that says nothing, as
    /// do all those of one match.
    pub fn interval(&self, estimate: Estimate, show: impl Fn(f64) -> String) -> Option<String> {
        let Estimate { low, high, .. } = estimate;
        (self.matches > 1 && [low, high] != [0.0, 1.0])
            .then(|| format!("{} to {}", show(low), show(high)))
    }

    /// How many more matches would settle all that is suspected; `None` if none can be added, or need be.
    pub fn matches_to_settle(&self) -> Option<u32> {
        let more = self.suspicions.iter().map(|it| it.more_matches);
        more.max().filter(|&more| more > 0)
    }

    pub(crate) fn offer(&self) -> Option<&'static str> {
        self.bots.as_ref().and(self.matches_to_settle())?;
        Some("To play on until that is settled, add --settle, or press Play On in the editor.")
    }

    pub(crate) fn how_starts_are_judged(&self) -> &'static str {
        match self.trials {
            Some(_) => {
                "The columns up to Contact are as played: 3, 5 and 10 s are the shares that an opponent killed so soon. Early deaths are within 3 s and of any cause, as played or in the trials, whichever grades worse."
            }
            None => {
                "3, 5 and 10 s are the shares that an opponent killed so soon. Early deaths are within 3 s and of any cause."
            }
        }
    }

    /// Whether nothing is found or suspected, no start is bad, and there were matches enough to tell.
    pub fn is_all_clear(&self) -> bool {
        self.findings.is_empty()
            && self.suspicions.is_empty()
            && self.bad_starts().is_none()
            && self.matches >= FEW_MATCHES
    }

    /// What to say in place of findings, where there are none.
    pub fn without_findings(&self) -> &'static str {
        if !self.suspicions.is_empty() {
            "Nothing is beyond chance yet, but something is suspected."
        } else if self.bad_starts().is_some() {
            "No start is far worse than the others, but that does not make them safe."
        } else if self.matches < FEW_MATCHES {
            "Nothing stands out, but so few matches can show only the worst faults."
        } else {
            "Nothing stands out beyond chance."
        }
    }

    /// A finding sets a start beside the others, so where all are deadly there is none.
    fn bad_starts(&self) -> Option<String> {
        let suspected = || self.suspicions.iter().map(|it| &it.finding);
        let is_found = |at| {
            let mut faults = self.findings.iter().chain(suspected());
            faults.any(|it| it.start == Some(at))
        };
        let starts = self.starts.iter().enumerate();
        let bad = starts.filter(|&(at, it)| it.grade == Grade::Bad && !is_found(at));
        let bad = Some(bad.count() as u64).filter(|&bad| bad > 0)?;
        let mut judged = self
            .starts
            .iter()
            .filter(|it| it.grade == Grade::Bad)
            .flat_map(|it| &it.judged);
        let over = match judged.any(|it| it.in_trials) {
            true => "With starts taken at random, over",
            false => "Over",
        };
        let graded = || self.starts.iter().filter(|it| it.grade != Grade::Unknown);
        let unsafe_ones = graded().filter(|it| matches!(it.grade, Grade::Poor | Grade::Bad));
        let advice = match 2 * unsafe_ones.count() > graded().count() {
            true => {
                ", and most starts are poor or bad: the map may be too open, or too small for so many players"
            }
            false => "",
        };
        let bad = count(bad, "start");
        Some(format!("{over} 20% die within 3 s at {bad}{advice}."))
    }

    /// What limits the report, and what the servers warned of.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.matches == 1 {
            notes.push("One match cannot tell how far its figures are chance, so it gives no intervals. Play ten or more to judge the map.".into());
        }
        if let Some(bots) = self.bots.as_ref().filter(|bots| bots.unplayed > 0) {
            let unplayed = count(bots.unplayed.into(), "match");
            notes.push(format!("The playtest was stopped with {unplayed} to go."));
        }
        if let Some(first) = self.failures.first() {
            let failed = count(self.failures.len() as u64, "match");
            notes.push(format!("Left out: {failed} that failed. First, {first}"));
        }
        if self.figures.spawns > 0 && self.figures.estimate(Figure::SeenAtSpawn).is_none() {
            notes.push(
                "Sight, contact, walking and killers' places are only in the log of a server that runs with --observe.".into(),
            );
        }
        notes.extend(self.bad_starts());
        notes.extend(self.avoided_starts());
        notes.extend(self.warnings.iter().map(|it| format!("Warning: {it}")));
        notes
    }

    /// Without trials, a policy that shuns a bad start also hides it. That is no fault of the map, so it is no finding.
    fn avoided_starts(&self) -> Option<String> {
        let open = || self.starts.iter().filter(|start| start.enabled);
        let even = self.figures.spawns / open().count().max(1) as u64;
        let avoided = open().filter(|it| it.figures.spawns < even / 10).count();
        let bots = self
            .bots
            .as_ref()
            .filter(|_| even >= 30 && avoided > 0 && self.trials.is_none())?;
        let (policy, avoided) = (&bots.spawn_policy, count(avoided as u64, "start"));
        (policy != "random").then(|| {
            format!("The policy {policy} all but shuns {avoided}. To try every start, set spawn_policy=random.")
        })
    }
}
