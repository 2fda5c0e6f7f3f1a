//! The obvious remedies for findings.

use fyrox::{core::pool::Handle, scene::node::Node};
use glam::Vec3;
use muster_space::Fit;
use muster_world::Map;

use super::{Finding, FindingCode, Survey};

/// How far under the level a kill height is put, in metres.
const KILL_MARGIN: f32 = 10.0;

/// A change to the scene that does away with a finding.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fix {
    /// Add a `GameMode`.
    AddGameMode,
    /// Take a `GameMode` off this node.
    RemoveGameMode(Handle<Node>),
    /// Add starts.
    AddStarts,
    /// Move a start.
    MoveStart {
        /// Its node.
        node: Handle<Node>,
        /// Where to, in world space.
        to: Vec3,
    },
    /// Lower the kill height.
    SetKillHeight {
        /// The `GameMode`'s node.
        node: Handle<Node>,
        /// The new height.
        to: f32,
    },
    /// Mark this node as meant to differ from the other half of the map.
    AllowAsymmetry(Handle<Node>),
}

impl Survey {
    /// The remedy for one of its findings, if that is obvious. Finding room for a start that is
    /// deep in a wall can take a tenth of a second.
    pub fn fix_for(&self, finding: &Finding) -> Option<Fix> {
        use FindingCode::*;
        match finding.code {
            NoGameMode => Some(Fix::AddGameMode),
            ManyGameModes => finding.handle.map(Fix::RemoveGameMode),
            MirrorDrift => finding.handle.map(Fix::AllowAsymmetry),
            NoStarts | TooFewStarts => self.navigation().map(|_| Fix::AddStarts),
            StartUnderKillHeight => {
                let node = finding.handle?;
                self.lower_kill_height(node).or_else(|| self.lift(node))
            }
            StartBlocked | StartFloating | StartInKillVolume | StartsOverlap => {
                let node = finding.handle?;
                let to = self.place_for(self.feet_of(node)?, node);
                to.map(|to| Fix::MoveStart { node, to })
                    .or_else(|| self.lift(node))
            }
            _ => None,
        }
    }

    fn feet_of(&self, wanted: Handle<Node>) -> Option<Vec3> {
        let (_, start) = self.starts().find(|&(node, _)| node == wanted)?;
        Some(start.transform.position)
    }

    /// For a start that stands in a part of the level which is itself under the kill height.
    fn lower_kill_height(&self, start: Handle<Node>) -> Option<Fix> {
        let feet = self.feet_of(start)?;
        let has_room = self
            .pawn
            .fit(&self.space, muster_space::Transform::at(feet))
            != Fit::Full;
        self.floor_under(feet).filter(|_| has_room)?;
        let to = (self.bounds()?.0.y - KILL_MARGIN).floor().max(-Map::REACH);
        self.mode.map(|node| Fix::SetKillHeight { node, to })
    }

    /// For a start that has ended up under the level: onto the lowest floor above it.
    fn lift(&self, node: Handle<Node>) -> Option<Fix> {
        const MAX_SURFACES: usize = 64;
        let step = Vec3::Y * self.pawn.size.radius;
        let above = |&from: &Vec3| Some(self.cast_ray(from, Vec3::Y, f32::INFINITY)? + step);
        let probes = std::iter::successors(Some(self.feet_of(node)?), above);
        let mut floors = probes.skip(1).take(MAX_SURFACES);
        let floor = floors.find_map(|probe| self.stand_under(probe, 2.0 * step.y))?;
        let to = self.place_for(floor, node)?;
        Some(Fix::MoveStart { node, to })
    }
}
