//! From a server's flags to what it plays. They win over the game type, and that over the map's `GameMode`.

use muster_rules::game_type::Listing;
use muster_world::{ChosenRules, Map, Shortfall};

use crate::session::flags::{DEFAULT_BIND, Link, Matches};
use crate::{
    process::{failure::Failure, journal::say},
    session::{Hosting, Library, Programme},
};

impl Matches {
    /// A lobby that opens on the map and the type that were named, and starts by itself once `people` have come.
    pub fn lobby(
        &self,
        library: &Library,
        people: Option<u16>,
        shows_hidden: bool,
        link: &Link,
    ) -> Result<Hosting, Failure> {
        let mut plan = library.lobby_plan(shows_hidden, self.listing(library)?);
        if plan.game_types.is_empty() && !self.set.is_empty() {
            return Err(Failure::usage(
                "--set changes the lobby's game types, and there are none",
            ));
        }
        plan.overrides.clone_from(&self.set);
        let map = library.open(self.map.as_deref(), plan.game_types.is_empty())?;
        let seats = self.max_players.unwrap_or(map.settings().limits.players);
        let bots = self.bots.unwrap_or(0);
        check_seats(seats, people.unwrap_or(0), bots)?;
        let mut offered = plan.game_types.iter().map(|offer| &offer.rules);
        let chosen = offered
            .clone()
            .find(|rules| rules.game_type == plan.game_type);
        let chosen = chosen.or(offered.next()).unwrap_or(&map.settings().rules);
        // Only the type that the lobby opens on has to take every `--set`.
        let mut chosen = chosen.clone();
        override_rules(&self.set, library, &mut chosen)?;
        explain(library, &map, &chosen, seats)?;
        (plan.map, plan.bots, plan.start_with) = (Some(map.name().into()), bots, people);
        (plan.max_players, plan.max_spectators) = (self.max_players, self.max_spectators);
        Ok(self.hosting(Programme::Lobby(plan), link))
    }

    fn listing(&self, library: &Library) -> Result<Option<Listing>, Failure> {
        Ok(self
            .game_type
            .as_deref()
            .map(|wanted| library.content().find_game_type(wanted))
            .transpose()?)
    }

    pub fn hosting(&self, programme: Programme, link: &Link) -> Hosting {
        let mut hosting = Hosting {
            link: link.conditions(),
            password: link.password(),
            ..Hosting::new(self.bind.or(DEFAULT_BIND.parse().ok()), programme)
        };
        let settings = &mut hosting.settings;
        settings.seed = self.seed.unwrap_or(settings.seed);
        (settings.matches, settings.tick_rate) = (self.matches, self.tick_rate.unwrap_or_default());
        settings.explain_spawns = self.explain_spawns;
        settings.trace_logic = self.trace_logic;
        settings.observe = self.observe;
        settings.broadcast_delay = self.broadcast_delay.unwrap_or(0.0);
        hosting
    }
}

/// Refuses a wait that can never end, and warns of bots that have no seat.
pub(crate) fn check_seats(seats: u16, people: u16, bots: u16) -> Result<(), Failure> {
    if people > seats {
        return Err(Failure::usage(format!(
            "--wait-for {people} can never be met with {seats} seats: raise --max-players"
        )));
    }
    if bots > seats {
        say(format_args!(
            "warning: only {seats} of the {bots} bots have a seat: raise --max-players"
        ));
    }
    Ok(())
}

/// Says why the rules cannot work as they are meant to, and refuses those that cannot work at all.
pub(crate) fn explain(
    library: &Library,
    map: &Map,
    chosen: &ChosenRules,
    seats: u16,
) -> Result<(), Failure> {
    let name = chosen.game_type.as_deref().unwrap_or(map.name());
    let flaws = library.content().game().rule_schema().flaws(&chosen.rules);
    let (fatal, slight): (Vec<_>, Vec<_>) = flaws.iter().partition(|flaw| flaw.is_fatal);
    for flaw in slight {
        say(format_args!("warning: {name}: {flaw}"));
    }
    for shortfall in map.shortfalls(chosen) {
        if matches!(
            shortfall,
            Shortfall::MissingObjective(_) | Shortfall::MissingTag(_) | Shortfall::MissingPrefab(_)
        ) {
            say(format_args!(
                "warning: {name} on {}: {shortfall}",
                map.name()
            ));
        }
    }
    let fewest = chosen.rules.flow.fewest_players;
    let too_many = (fewest > seats).then(|| format!("`flow.fewest_players` is {fewest}, but there are {seats} seats. Lower it, or raise --max-players."));
    let reasons: Vec<_> = fatal
        .iter()
        .map(ToString::to_string)
        .chain(too_many)
        .collect();
    if reasons.is_empty() {
        return Ok(());
    }
    Err(Failure::usage(format!(
        "the rules of {name} cannot work:\n  {}",
        reasons.join("\n  ")
    )))
}

/// Applies each `--set`.
pub(crate) fn override_rules(
    set: &[String],
    library: &Library,
    chosen: &mut ChosenRules,
) -> Result<(), Failure> {
    let schema = library.content().game().rule_schema();
    set.iter().try_for_each(|assignment| {
        // What is no rule may be a password in the wrong place.
        let Some((key, _)) = assignment.split_once('=') else {
            return Err(Failure::usage(
                "--set takes KEY=VALUE, such as score_goal=10",
            ));
        };
        let outcome = schema.set(&mut chosen.rules, &mut chosen.game, assignment);
        outcome.map_err(|error| Failure::usage(format!("--set {key}: {error}")))
    })
}
