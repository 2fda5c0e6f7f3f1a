//! What the HUD calls a team or a player that can win or own something, and in which colour.

use fyrox::core::color::Color;
use muster_world::{Results, Winner, World};

use super::{HudFrame, HudLook, look::Livery};
use crate::presentation::language::Translations;

/// In a free-for-all, what is someone else's.
const RIVAL: Color = Color::opaque(255, 84, 68);

/// A team or a player, as the viewer sees them.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Party {
    pub name: String,
    pub team: Option<Livery>,
    /// Whether it is the viewer, their team or an ally.
    pub is_own: bool,
}

impl Party {
    pub fn of(frame: &HudFrame<'_>, who: Winner) -> Self {
        let world: &World = frame.world;
        let team_of = |player| world.player(player).and_then(|player| player.team);
        match who {
            Winner::Team(team) => Self {
                name: frame.team_name(team),
                team: Livery::of(world, Some(team)),
                is_own: !world.rules().are_opposed(Some(team), team_of(frame.me)),
            },
            Winner::Player(player) => Self {
                name: world.player(player).map_or("?", |it| &it.name).into(),
                team: Livery::of(world, team_of(player)),
                is_own: player == frame.me,
            },
        }
    }

    /// As one who can win: a team goes by the name of its alliance.
    pub fn contender(frame: &HudFrame<'_>, who: Winner) -> Self {
        let mut party = Self::of(frame, who);
        if let Winner::Team(team) = who
            && let Some(alliance) = frame.world.rules().alliance_name(team)
        {
            party.name = frame.translations.name("team", alliance);
        }
        party
    }

    /// The colour of what it owns.
    pub fn color(&self, look: &HudLook) -> Color {
        match self.team {
            Some(team) => team.color.lerp(Color::WHITE, 0.12),
            None if self.is_own => *look.accent,
            None => RIVAL,
        }
    }

    pub fn sample(team: muster_world::Team) -> Self {
        Self {
            name: team.name().into(),
            team: Some(Livery::usual(team)),
            is_own: team == muster_world::Team::RED,
        }
    }
}

/// A team's name is translated, and a player's is not.
pub(super) fn winner_name(results: &Results, words: &Translations) -> String {
    let name = results.winner_name().unwrap_or("?");
    match results.winner {
        Some(Winner::Team(_)) => words.name("team", name),
        _ => name.into(),
    }
}
