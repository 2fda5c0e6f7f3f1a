//! The scripts for characters that are no players: the NPC itself, and the spawner of waves.

use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::node::Node,
    script::ScriptTrait,
};
use muster_world::{Actor, Transform};

use super::{PrefabAsset, StartTeam, Wire};
use crate::presentation::actor_script::ActorScript;

/// Makes a prefab a non-player character: it is blamed for the damage that its other scripts deal, is
/// worth points when killed, and is steered by the brain that one of them supplies.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1f4e92-3ab6-4d58-9e07-b52d8a6c14f3")]
#[visit(optional)]
#[non_exhaustive]
pub struct Npc {
    /// What the kill feed and the match log call it. Empty: the name of its prefab or node.
    pub label: InheritableVariable<String>,

    /// How many kills of an opponent it is worth. Everyone's kill feed lists one that is worth more than 1.
    #[reflect(max_value = 1000.0)]
    pub worth: InheritableVariable<u16>,

    /// The team that it fights for. Any: it fights every player.
    pub team: InheritableVariable<StartTeam>,

    /// Whether doors open for it, and it can press buttons.
    pub opens_doors: InheritableVariable<bool>,
}

impl Default for Npc {
    fn default() -> Self {
        Self {
            label: Default::default(),
            worth: 1.into(),
            team: StartTeam::Any.into(),
            opens_doors: true.into(),
        }
    }
}

impl ScriptTrait for Npc {}

// The work is done by the part that loading a map adds to the actor.
impl Actor for Npc {
    type State = ();
}

impl ActorScript for Npc {}

impl Npc {
    pub(crate) fn part(&self) -> muster_world::Npc {
        let mut npc = muster_world::Npc::named(self.label.as_str());
        (npc.worth, npc.team, npc.opens_doors) = (*self.worth, self.team.team(), *self.opens_doors);
        npc
    }
}

/// Spawns NPCs wave after wave, and raises `wave_begins`, `wave_cleared` and `waves_cleared`. Put it on any node.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e48b0d35-91c7-4f2a-86d3-0a7f5c29be61")]
#[visit(optional)]
#[non_exhaustive]
pub struct WaveSpawner {
    /// What the waves are made of: a row for each kind of NPC.
    pub groups: InheritableVariable<Vec<WaveGroup>>,

    /// How many waves there are. 0: they never end.
    pub waves: InheritableVariable<u16>,

    /// The share by which a wave grows for each player after the first. With 0.5, three players meet twice as many.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub growth_per_player: InheritableVariable<f32>,

    /// The nodes at which NPCs appear, such as pivots. One that a player is near is passed over. Empty: this node.
    pub places: InheritableVariable<Vec<Handle<Node>>>,

    /// How far from a place they may appear.
    #[reflect(
        display_name = "Radius (m)",
        min_value = 0.0,
        max_value = 100.0,
        step = 0.5
    )]
    pub radius: InheritableVariable<f32>,

    /// Seconds from one NPC to the next.
    #[reflect(
        display_name = "Interval (s)",
        min_value = 0.0,
        max_value = 3600.0,
        step = 0.1
    )]
    pub interval: InheritableVariable<f32>,

    /// The most of its NPCs that are alive at once. The rest of a wave waits.
    #[reflect(min_value = 1.0, max_value = 2000.0)]
    pub max_alive: InheritableVariable<u16>,

    /// Seconds before the first wave, and from the clearing of each to the next.
    #[reflect(
        display_name = "Rest (s)",
        min_value = 0.0,
        max_value = 3600.0,
        step = 1.0
    )]
    pub rest: InheritableVariable<f32>,

    /// Seconds after which the next wave comes although this one is not cleared. 0: it waits.
    #[reflect(
        display_name = "Time Limit (s)",
        min_value = 0.0,
        max_value = 3600.0,
        step = 5.0
    )]
    pub time_limit: InheritableVariable<f32>,

    /// Whether it starts by itself as a round begins. Otherwise it waits for `start`.
    pub starts_running: InheritableVariable<bool>,

    /// Whether it is there as a round begins. Logic can enable and disable it.
    pub enabled: InheritableVariable<bool>,

    /// The words by which rules and wires can name it, with spaces between them.
    pub tags: InheritableVariable<String>,

    /// What it does: on this event, do that to this node.
    pub wires: InheritableVariable<Vec<Wire>>,
}

/// One kind of NPC in the waves of a [`WaveSpawner`].
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "2d96a7c8-5e13-4b70-a4f9-c83e61b0d752")]
#[visit(optional)]
#[non_exhaustive]
pub struct WaveGroup {
    /// What they are made from. It needs the script NPC.
    pub prefab: PrefabAsset,

    /// The first wave that has them.
    #[reflect(min_value = 1.0)]
    pub first_wave: u16,

    /// How many that wave has, for one player.
    pub count: u16,

    /// How many more each later wave has. 0.5 adds one in every second wave.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.5)]
    pub growth: f32,
}

impl Default for WaveGroup {
    fn default() -> Self {
        Self {
            prefab: PrefabAsset::default(),
            first_wave: 1,
            count: 5,
            growth: 2.0,
        }
    }
}

impl Default for WaveSpawner {
    fn default() -> Self {
        let usual = muster_world::WaveSpawner::new(5, []);
        Self {
            groups: vec![WaveGroup::default()].into(),
            waves: usual.waves.into(),
            growth_per_player: usual.growth_per_player.into(),
            places: Default::default(),
            radius: usual.radius.into(),
            interval: usual.interval.into(),
            max_alive: usual.max_alive.into(),
            rest: usual.rest.into(),
            time_limit: usual.time_limit.into(),
            starts_running: usual.starts_running.into(),
            enabled: true.into(),
            tags: Default::default(),
            wires: Default::default(),
        }
    }
}

impl ScriptTrait for WaveSpawner {}

// The work is done by the part that loading a map adds to the actor.
impl Actor for WaveSpawner {
    type State = ();
}

impl ActorScript for WaveSpawner {}

impl WaveSpawner {
    /// `places` are those of its nodes, from the actor.
    pub(crate) fn part(&self, places: Vec<Transform>) -> muster_world::WaveSpawner {
        let group = |row: &WaveGroup| {
            let group = muster_world::WaveGroup::new(row.prefab.prefab(), row.count);
            group.from_wave(row.first_wave).growing_by(row.growth)
        };
        let mut part = muster_world::WaveSpawner::new(*self.waves, self.groups.iter().map(group));
        (part.places, part.radius) = (places, *self.radius);
        (part.growth_per_player, part.max_alive) = (*self.growth_per_player, *self.max_alive);
        (part.interval, part.rest, part.time_limit) =
            (*self.interval, *self.rest, *self.time_limit);
        part.starts_running = *self.starts_running;
        part
    }
}
