//! Who can see whom, and how much that counts from afar.

use glam::Vec3;

use crate::{OtherPawn, Ray, World};

/// A line of sight of this many metres counts half as much as one at arm's length.
const SIGHT_HALVES: f32 = 15.0;
/// Among more players than this, everyone has someone in sight, and finding out whom costs too much.
const MAX_ONLOOKERS: usize = 24;

/// How much a line of sight of this length counts, from 1 down to 0.
pub(super) fn danger_of_sight(metres: f32) -> f32 {
    let ratio = metres / SIGHT_HALVES;
    1.0 / (1.0 + ratio * ratio)
}

/// From 1 for no distance, by way of a quarter at `quarters` metres, down to 0.
pub(super) fn closeness(metres: f32, quarters: f32) -> f32 {
    let ratio = metres / quarters;
    let root = 1.0 / (1.0 + ratio * ratio);
    root * root
}

pub(super) fn is_in_sight(world: &World, eye: Vec3, point: Vec3) -> bool {
    // Doors hide a player too, but a pawn that is no character would block its own sight.
    if world.map().atlas().is_some() {
        world.line_of_sight(eye, point)
    } else {
        let ray = Ray::new(eye, point - eye, eye.distance(point));
        world
            .cast_ray(ray.level_only().on(crate::CollisionLayer::Sight))
            .is_none()
    }
}

/// For each of `pawns`, how many of their opponents among the rest are in sight, less for far ones.
pub(super) fn opponents_in_sight(world: &World, pawns: &[OtherPawn]) -> Vec<f32> {
    let mut counts = vec![0.0; pawns.len()];
    if pawns.len() > MAX_ONLOOKERS {
        return counts;
    }
    let team = |pawn: &OtherPawn| world.player(pawn.player).and_then(|player| player.team);
    let eye = |pawn: &OtherPawn| pawn.eye.map_or(pawn.position + Vec3::Y, |eye| eye.position);
    for (first, one) in pawns.iter().enumerate() {
        for (second, other) in pawns.iter().enumerate().take(first) {
            if world.rules().are_opposed(team(one), team(other))
                && is_in_sight(world, eye(one), eye(other))
            {
                let danger = danger_of_sight(one.position.distance(other.position));
                counts[first] += danger;
                counts[second] += danger;
            }
        }
    }
    counts
}
