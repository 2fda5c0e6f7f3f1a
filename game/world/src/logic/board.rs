//! What every machine knows of logic: its variables, and the messages and markers that it shows.

use std::collections::BTreeMap;

use glam::Vec3;
use muster_rules::{
    player::PlayerIndex,
    rules::Rules,
    teams::Team,
    time::{Tick, TickTimer},
};
use serde::{Deserialize, Serialize};

use super::{Phrase, evaluate::tame};
use crate::{ActorId, Authority, Errand, PlayerState, World};

/// The most variables that are not 0, over all holders.
const MAX_VALUES: usize = 1024;

/// Whose a variable is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Holder {
    /// The match's: `match.wave`.
    Match,
    /// A team's: `team.stock`.
    Team(Team),
    /// A player's: `player.laps`.
    Player(PlayerIndex),
    /// A node's: `node.charge`.
    Node(ActorId),
}

/// A variable was not set, because the match has as many as it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the match already has {MAX_VALUES} variables that are not 0")]
#[non_exhaustive]
pub struct TooManyVariables;

/// Who is meant to see or hear something. Every machine is sent it all the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Audience {
    /// Everyone, spectators included.
    Everyone,
    /// Whoever is on one of these teams.
    Teams(Vec<Team>),
    /// These players.
    Players(Vec<PlayerIndex>),
}

impl Audience {
    /// Whether `player` is meant.
    pub fn includes(&self, player: &PlayerState) -> bool {
        match self {
            Self::Everyone => true,
            Self::Teams(teams) => player.team.is_some_and(|team| teams.contains(&team)),
            Self::Players(players) => players.contains(&player.index),
        }
    }

    /// Takes a player out, and tells whether anyone is left.
    fn outlasts(&mut self, gone: PlayerIndex) -> bool {
        let Self::Players(players) = self else {
            return true;
        };
        players.retain(|&player| player != gone);
        !players.is_empty()
    }
}

/// A line of text that logic shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Banner {
    /// What it says.
    pub text: Phrase,
    /// To whom.
    pub audience: Audience,
    /// Since when.
    pub shown_at: Tick,
    /// Until when; unset for one that lasts until another such replaces it.
    pub until: TickTimer,
}

/// What a [`Marker`] is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Marked {
    /// Whatever pawn a player has.
    Player(PlayerIndex),
    /// A node.
    Node(ActorId),
}

/// A sign that logic has put on a player or a node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marker {
    /// What it follows.
    pub on: Marked,
    /// What it says.
    pub label: Phrase,
    /// Who sees it.
    pub audience: Audience,
    /// What the bots among them should do about it.
    pub errand: Option<Errand>,
}

/// A sound that logic asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// Its name, in lower case.
    pub name: String,
    /// Who hears it.
    pub audience: Audience,
    /// Where it comes from; `None` for everywhere.
    #[serde(with = "optional_array")]
    pub position: Option<Vec3>,
}

mod optional_array {
    use glam::Vec3;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(vector: &Option<Vec3>, to: S) -> Result<S::Ok, S::Error> {
        vector.map(<[f32; 3]>::from).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec3>, D::Error> {
        Ok(Option::<[f32; 3]>::deserialize(from)?.map(Vec3::from))
    }
}

type Values = BTreeMap<String, f64>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Board {
    /// No value is 0, and no holder is without one.
    values: BTreeMap<Holder, Values>,
    pub(super) banners: Vec<Banner>,
    pub(super) markers: Vec<Marker>,
}

impl Board {
    /// Leaves only the variables that the rules keep from one round to the next.
    pub(super) fn wipe(&mut self, rules: &Rules) {
        let kept = rules.variables.iter().filter(|row| row.keep);
        let kept: Vec<_> = kept.filter_map(|row| row.name.split_once('.')).collect();
        self.values.retain(|holder, values| {
            let of = match holder {
                Holder::Match => "match",
                Holder::Team(_) => "team",
                Holder::Player(_) => "player",
                Holder::Node(_) => "node",
            };
            values.retain(|name, _| kept.contains(&(of, name.as_str())));
            !values.is_empty()
        });
        self.banners.clear();
        self.markers.clear();
    }

    /// Whoever gets this index next must start with nothing.
    pub(super) fn forget_player(&mut self, gone: PlayerIndex) {
        self.values.remove(&Holder::Player(gone));
        self.banners.retain_mut(|it| it.audience.outlasts(gone));
        (self.markers).retain_mut(|it| it.on != Marked::Player(gone) && it.audience.outlasts(gone));
    }

    pub(crate) fn forget_node(&mut self, gone: ActorId) {
        self.values.remove(&Holder::Node(gone));
        self.markers.retain(|it| it.on != Marked::Node(gone));
    }
}

/// What changed on the board from one tick to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BoardChanges {
    values: Vec<(Holder, Values)>,
    banners: Option<Vec<Banner>>,
    markers: Option<Vec<Marker>>,
}

impl BoardChanges {
    pub fn between(old: &Board, new: &Board) -> Option<Box<Self>> {
        let gone = old.values.keys().filter(|it| !new.values.contains_key(it));
        let changed = (new.values.iter()).filter(|&(of, all)| old.values.get(of) != Some(all));
        let changed = changed.map(|(&holder, values)| (holder, values.clone()));
        let changes = Self {
            values: gone.map(|&it| (it, Values::new())).chain(changed).collect(),
            banners: (old.banners != new.banners).then(|| new.banners.clone()),
            markers: (old.markers != new.markers).then(|| new.markers.clone()),
        };
        (changes != Self::default()).then(|| changes.into())
    }

    pub fn apply(self, board: &mut Board) {
        board.values.extend(self.values);
        board.values.retain(|_, values| !values.is_empty());
        if let Some(banners) = self.banners {
            board.banners = banners;
        }
        if let Some(markers) = self.markers {
            board.markers = markers;
        }
    }
}

impl World {
    /// A variable of logic, by its name in lower case; 0 until it is set.
    pub fn variable(&self, holder: Holder, name: &str) -> f64 {
        let values = self.state.board.values.get(&holder);
        values.and_then(|all| all.get(name)).map_or(0.0, |&it| it)
    }

    /// The messages that logic shows a player just now, the oldest first.
    pub fn messages_for(&self, player: PlayerIndex) -> impl Iterator<Item = &Banner> {
        let player = self.player(player);
        self.state.board.banners.iter().filter(move |banner| {
            !banner.until.expired(self.now) && player.is_some_and(|it| banner.audience.includes(it))
        })
    }

    /// The markers that logic shows a player, the oldest first. One of them may be on that player.
    pub fn markers_for(&self, player: PlayerIndex) -> impl Iterator<Item = &Marker> {
        let (player, markers) = (self.player(player), self.state.board.markers.iter());
        markers.filter(move |marker| player.is_some_and(|it| marker.audience.includes(it)))
    }

    /// Where a marker is; `None` while its player is dead, or this machine cannot see what it is on.
    pub fn marker_position(&self, marker: &Marker) -> Option<Vec3> {
        let actor = match marker.on {
            Marked::Player(player) => self.pawn_of(player)?,
            Marked::Node(node) => node,
        };
        Some(self.transform(actor)?.position)
    }
}

impl Authority {
    /// Sets a variable of logic, by its name in lower case. A value is kept within a thousand million
    /// of 0. It does nothing for a player or a node that is not in the match.
    pub fn set_variable(
        &mut self,
        holder: Holder,
        name: &str,
        value: f64,
    ) -> Result<(), TooManyVariables> {
        let is_here = match holder {
            Holder::Player(player) => self.player(player).is_some(),
            Holder::Node(node) => self.exists(node),
            Holder::Match | Holder::Team(_) => true,
        };
        let (value, is_new) = (tame(value), self.variable(holder, name) == 0.0);
        let all = &mut self.world.state.board.values;
        if value != 0.0 && is_here {
            if is_new && all.values().map(Values::len).sum::<usize>() >= MAX_VALUES {
                return Err(TooManyVariables);
            }
            all.entry(holder).or_default().insert(name.into(), value);
        } else if let Some(values) = all.get_mut(&holder) {
            values.remove(name);
            if values.is_empty() {
                all.remove(&holder);
            }
        }
        Ok(())
    }
}
