//! What a bot can do at one level of skill.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};

/// A bot's abilities.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "f0b7a429-6d15-4e38-92c1-8a4e5d73b618")]
#[visit(optional)]
pub struct Skill {
    /// How wide it sees, in degrees.
    #[reflect(
        display_name = "Field of View (°)",
        min_value = 10.0,
        max_value = 360.0,
        step = 5.0
    )]
    pub field_of_view: f32,

    /// How far it sees, in metres.
    #[reflect(
        display_name = "Sight Range (m)",
        min_value = 0.0,
        max_value = 1000.0,
        step = 5.0
    )]
    pub sight_range: f32,

    /// Seconds from seeing, hearing or feeling something to doing something about it.
    #[reflect(
        display_name = "Reaction Time (s)",
        min_value = 0.0,
        max_value = 10.0,
        step = 0.05
    )]
    pub reaction_time: f32,

    /// The fastest that it turns, in degrees a second.
    #[reflect(
        display_name = "Turn Speed (°/s)",
        min_value = 10.0,
        max_value = 3600.0,
        step = 10.0
    )]
    pub turn_speed: f32,

    /// How far its aim wanders to either side, in degrees. It is twice that at first sight.
    #[reflect(
        display_name = "Aim Error (°)",
        min_value = 0.0,
        max_value = 45.0,
        step = 0.25
    )]
    pub aim_error: f32,

    /// It closes in on an enemy who is farther than this, in metres, and strafes otherwise.
    #[reflect(
        display_name = "Fighting Range (m)",
        min_value = 0.0,
        max_value = 1000.0,
        step = 1.0
    )]
    pub fighting_range: f32,

    /// Seconds for which it hunts an enemy whom it has lost sight of.
    #[reflect(
        display_name = "Memory (s)",
        min_value = 0.0,
        max_value = 60.0,
        step = 0.5
    )]
    pub memory: f32,

    /// The chance, in each second with an enemy in throwing range, that it throws a grenade: 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub grenade_chance: f32,

    /// How far away it hears an enemy's shot or any blast, in metres.
    #[reflect(
        display_name = "Hears Shots (m)",
        min_value = 0.0,
        max_value = 1000.0,
        step = 5.0
    )]
    pub hears_shots: f32,

    /// How far away it hears an enemy run, in metres.
    #[reflect(
        display_name = "Hears Steps (m)",
        min_value = 0.0,
        max_value = 1000.0,
        step = 1.0
    )]
    pub hears_steps: f32,

    /// The share of its full speed at which it strafes: 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
    pub strafe: f32,

    /// The share of its health below which it runs for cover: 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub retreat_below: f32,
}

impl Skill {
    pub(super) const EASY: Self = Self {
        field_of_view: 100.0,
        sight_range: 45.0,
        reaction_time: 0.6,
        turn_speed: 240.0,
        aim_error: 5.0,
        fighting_range: 12.0,
        memory: 3.0,
        grenade_chance: 0.1,
        hears_shots: 15.0,
        hears_steps: 4.0,
        strafe: 0.6,
        retreat_below: 0.2,
    };

    pub(super) const NORMAL: Self = Self {
        field_of_view: 120.0,
        sight_range: 60.0,
        reaction_time: 0.35,
        turn_speed: 400.0,
        aim_error: 3.25,
        fighting_range: 14.0,
        memory: 5.0,
        grenade_chance: 0.25,
        hears_shots: 25.0,
        hears_steps: 7.0,
        strafe: 1.0,
        retreat_below: 0.35,
    };

    pub(super) const HARD: Self = Self {
        field_of_view: 140.0,
        sight_range: 80.0,
        reaction_time: 0.2,
        turn_speed: 650.0,
        aim_error: 1.9,
        fighting_range: 16.0,
        memory: 6.0,
        grenade_chance: 0.3,
        hears_shots: 35.0,
        hears_steps: 10.0,
        strafe: 1.0,
        retreat_below: 0.4,
    };
}

impl Default for Skill {
    fn default() -> Self {
        Self::NORMAL
    }
}
