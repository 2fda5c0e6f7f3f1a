//! The matches that a dedicated server plays in turn.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use muster_net::SimNetwork;
use muster_world::{ChosenRules, Map, MatchPlan, Opening, Server, ServerSettings};

use super::setup::Setup;
use crate::{
    process::{failure::Failure, journal::say},
    session::{
        Library,
        plan::{check_seats, explain, override_rules},
    },
};

/// What is asked for in one match.
#[derive(Clone, Default)]
pub(super) struct MatchRequest {
    pub map: Option<PathBuf>,
    pub game_type: Option<String>,
    /// The entry of the file's rotation whose own rules apply.
    pub entry: Option<usize>,
}

/// Every map is loaded before the server listens, so no match waits for one and memory stays level.
pub(super) struct Rotation {
    /// Never none.
    plans: Vec<MatchPlan>,
    /// What each was made from.
    requests: Vec<MatchRequest>,
    queued: usize,
    /// By name, and by whether the rules on its `GameMode` are played.
    maps: BTreeMap<(Option<PathBuf>, bool), Arc<Map>>,
}

impl Rotation {
    /// The file's rotation without the entries that cannot be played, or else the flags' one match.
    pub fn load(library: &Library, setup: &Setup) -> Result<Self, Failure> {
        let mut rotation = Self {
            plans: Vec::new(),
            requests: Vec::new(),
            queued: 0,
            maps: BTreeMap::new(),
        };
        let (flags, config) = (&setup.matches, &setup.config);
        let entries = &config.values.rotation;
        let is_used = flags.map.is_none() && !entries.is_empty();
        let Some(file) = config.file.as_ref().filter(|_| is_used) else {
            let request = MatchRequest {
                map: flags.map.clone(),
                game_type: flags.game_type.clone(),
                entry: None,
            };
            rotation.replace(library, setup, request)?;
            return Ok(rotation);
        };
        for (index, entry) in entries.iter().enumerate() {
            let named = |name: &String| {
                let beside = config.path(name);
                let found = if beside.is_file() {
                    beside
                } else {
                    name.into()
                };
                (!name.is_empty()).then_some(found)
            };
            let own_type = named(&entry.game_type).map(|path| path.to_string_lossy().into_owned());
            let request = MatchRequest {
                map: named(&entry.map),
                game_type: flags.game_type.clone().or(own_type),
                // Its rules were written for its own type.
                entry: flags.game_type.is_none().then_some(index),
            };
            let plan = rotation.plan(library, setup, &request);
            match plan.and_then(|plan| try_opening(library, plan)) {
                Ok(plan) => {
                    rotation.plans.push(plan);
                    rotation.requests.push(request);
                }
                Err(Failure { message, .. }) => {
                    let key = format!("rotation[{index}]");
                    let fault = file.fault(&key, format!("is skipped: {message}"));
                    say(format_args!("error: {fault}"));
                }
            }
        }
        if rotation.plans.is_empty() {
            let problem = "has no match that can be played. Mend those above.";
            return Err(file.fault("rotation", problem).into());
        }
        Ok(rotation)
    }

    /// Makes `request` the only match.
    pub fn replace(
        &mut self,
        library: &Library,
        setup: &Setup,
        request: MatchRequest,
    ) -> Result<(), Failure> {
        self.plans = vec![self.plan(library, setup, &request)?];
        (self.requests, self.queued) = (vec![request], 0);
        Ok(())
    }

    pub fn first(&self) -> (&MatchPlan, &MatchRequest) {
        (&self.plans[0], &self.requests[0])
    }

    /// Each match, and whether it is the next.
    pub fn list(&self) -> impl Iterator<Item = (&MatchPlan, bool)> {
        let plans = self.plans.iter().enumerate();
        plans.map(|(index, plan)| (plan, index == self.queued))
    }

    /// Gives the server its next match, once it has taken the last.
    pub fn feed(&mut self, server: &mut Server) {
        if !server.has_next_match() {
            self.queue((self.queued + 1) % self.plans.len(), server);
        }
    }

    /// Goes on from the match at `index`, if there is one.
    pub fn queue(&mut self, index: usize, server: &mut Server) -> Option<()> {
        server.set_next_match(self.plans.get(index)?.clone());
        self.queued = index;
        Some(())
    }

    /// Rules come from the type, then the file, then the entry, then `--set`.
    fn plan(
        &mut self,
        library: &Library,
        setup: &Setup,
        request: &MatchRequest,
    ) -> Result<MatchPlan, Failure> {
        let (content, flags) = (library.content(), &setup.matches);
        let find = |wanted| content.find_game_type(wanted);
        let listing = request.game_type.as_deref().map(find).transpose()?;
        let mut plan =
            MatchPlan::new(self.map(library, request.map.as_deref(), listing.is_none())?);
        if let Some(listing) = listing {
            plan.rules = ChosenRules::of_game_type(listing.stem, &listing.game_type);
        }
        let schema = content.game().rule_schema();
        setup
            .config
            .override_rules(request.entry, schema, &mut plan.rules)?;
        override_rules(&flags.set, library, &mut plan.rules)?;
        plan.limits.players = flags.max_players.unwrap_or(plan.limits.players);
        plan.limits.spectators = flags.max_spectators.unwrap_or(plan.limits.spectators);
        (plan.bots, plan.opening) = (flags.bots.unwrap_or(0), Opening::WaitFor(setup.wait_for));
        check_seats(plan.limits.players, setup.wait_for, plan.bots)?;
        explain(library, &plan.map, &plan.rules, plan.limits.players)?;
        Ok(plan)
    }

    fn map(
        &mut self,
        library: &Library,
        wanted: Option<&Path>,
        plays_own_rules: bool,
    ) -> Result<Arc<Map>, Failure> {
        let key = (wanted.map(Path::to_owned), plays_own_rules);
        if let Some(map) = self.maps.get(&key) {
            return Ok(map.clone());
        }
        let map = library.open(wanted, plays_own_rules)?;
        self.maps.insert(key, map.clone());
        Ok(map)
    }
}

/// A map that loads may still name a mode that the game lacks, or fail in a `begin_play`.
fn try_opening(library: &Library, plan: MatchPlan) -> Result<MatchPlan, Failure> {
    let registry = library.content().game().registry().clone();
    let nowhere = Box::new(SimNetwork::new(0).server());
    Server::new(registry, ServerSettings::default(), plan.clone(), nowhere)?;
    Ok(plan)
}

/// A match in a few words.
pub(super) fn title(map: &Map, rules: &ChosenRules) -> String {
    match &rules.game_type {
        Some(stem) => format!("{}, {stem}", map.name()),
        None => map.name().into(),
    }
}
