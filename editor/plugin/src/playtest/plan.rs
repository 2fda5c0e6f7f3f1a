//! From the panel's options to matches that can be played, or to the reason why there are none.

use fyrox_muster::{
    __internal::PlayOptions, Game, check::Survey, map::Shortfall, net::MatchPlan,
    playtest::Playtest, rules::ChosenRules,
};
use serde::{Deserialize, Serialize};

use crate::{game_types::Entry, words};

/// The spawn policy that shuns no start.
const RANDOM: &str = "spawn_policy=random";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    /// A stem; `None` for what the map's `GameMode` says.
    pub game_type: Option<String>,
    pub bots: u16,
    pub matches: u16,
    pub random_starts: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            game_type: None,
            bots: 8,
            matches: 40,
            random_starts: false,
        }
    }
}

impl Options {
    pub const MAX_BOTS: u16 = PlayOptions::MAX_BOTS;
    pub const MOST_MATCHES: u16 = Playtest::MOST_MATCHES as u16;

    pub fn within_limits(self) -> Self {
        Self {
            bots: self.bots.clamp(1, Self::MAX_BOTS),
            matches: self.matches.clamp(1, Self::MOST_MATCHES),
            ..self
        }
    }

    /// The rules as their file or the `GameMode` has them now.
    pub(super) fn rules(&self, survey: &Survey, entries: &[Entry]) -> Result<ChosenRules, String> {
        let Some(stem) = &self.game_type else {
            return Ok(survey.map().settings().rules.clone());
        };
        let entry = entries.iter().find(|entry| entry.stem == *stem);
        match entry.map(|entry| &entry.game_type) {
            Some(Ok(game_type)) => Ok(ChosenRules::of_game_type(stem, game_type)),
            Some(Err(fault)) => Err(format!("The game type {stem} does not load.\n{fault}")),
            None => Err(format!("There is no game type {stem}. Choose another.")),
        }
    }

    /// The same matches as `executor playtest` plays with the same choices.
    pub(super) fn playtest(
        &self,
        game: &Game,
        survey: &Survey,
        mut rules: ChosenRules,
    ) -> Result<Playtest, String> {
        if let Some(fault) = survey.load_error(self.game_type.is_none()) {
            let fault = words::sentence(&fault.fault.to_string());
            return Err(format!(
                "The map does not load. {fault} Map Check lists all that is wrong."
            ));
        }
        let (map, schema) = (survey.map(), game.rule_schema());
        if !map.starts().iter().any(|start| start.enabled) {
            return Err("The map has no start. Add some from the Muster menu.".into());
        }
        let title = super::title(&rules).to_owned();
        let flaws = schema.flaws(&rules.rules).into_iter();
        let fatal: Vec<_> = flaws
            .filter(|it| it.is_fatal)
            .map(|it| it.to_string())
            .collect();
        if !fatal.is_empty() {
            return Err(format!("{title} cannot work:\n{}", fatal.join("\n")));
        }
        let shortfalls = map.shortfalls(&rules).into_iter();
        let missing = shortfalls.filter(|it| {
            matches!(
                it,
                Shortfall::MissingObjective(_)
                    | Shortfall::MissingTag(_)
                    | Shortfall::MissingPrefab(_)
            )
        });
        let missing: Vec<_> = missing.map(|it| it.to_string()).collect();
        if !missing.is_empty() {
            let missing = missing.join("; ");
            return Err(format!(
                "{title} cannot be played here: {missing}. Add what is missing from the Muster menu."
            ));
        }
        let fewest = rules.rules.flow.fewest_players;
        if self.bots < fewest {
            return Err(format!("{title} waits for {fewest} players. Raise Bots."));
        }
        if self.random_starts {
            let set = schema.set(&mut rules.rules, &mut rules.game, RANDOM);
            set.map_err(|error| error.to_string())?;
        }

        let mut plan = MatchPlan::new(map.clone());
        plan.limits.players = plan.limits.players.max(self.bots);
        (plan.rules, plan.bots) = (rules, self.bots);
        let mut test = Playtest::new(game.registry().clone(), plan);
        test.matches = 1..=self.matches.into();
        // It would be refused in any case, but only after the navmesh had been baked.
        let first = test.replay(1);
        first.map_err(|error| words::sentence(&error.to_string()))?;
        Ok(test)
    }
}
