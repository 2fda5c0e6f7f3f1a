//! Arena, played with its real prefabs and maps in simulated time.

mod bots;
mod corrections;
mod coverage;
mod duties;
mod errands;
mod flight;
mod grenade;
mod late_joiners;
mod marksman;
mod matches;
mod melee;
mod modes;
mod pickups;
mod placed;
mod playtests;
mod range;
mod rifle;
mod shipped;
mod skill;
mod soldier;
mod spawning;
mod spread;
mod tactics;
mod traits;
mod ways;
mod weapons;
