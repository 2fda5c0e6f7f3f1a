//! Teams, and how players are shared out among them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A side, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Team(pub u8);

const LOOKS: [(&str, [u8; 3]); 8] = [
    ("Red", [232, 72, 60]),
    ("Blue", [58, 134, 245]),
    ("Green", [70, 190, 90]),
    ("Yellow", [240, 205, 60]),
    ("Purple", [160, 95, 225]),
    ("Orange", [245, 145, 45]),
    ("Cyan", [60, 205, 215]),
    ("Pink", [245, 125, 185]),
];

impl Team {
    /// The first team.
    pub const RED: Self = Self(0);
    /// The second team.
    pub const BLUE: Self = Self(1);

    /// The team's usual name, which is also that of its side of a map. Show players
    /// [`Rules::team_name`](crate::rules::Rules::team_name).
    pub fn name(self) -> &'static str {
        LOOKS[usize::from(self.0) % LOOKS.len()].0
    }

    /// The team's usual colour, as sRGB. Show players [`Rules::team_color`](crate::rules::Rules::team_color).
    pub fn color(self) -> [u8; 3] {
        LOOKS[usize::from(self.0) % LOOKS.len()].1
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Whether two different players on these teams fight each other. Without teams everyone does.
/// It knows of no alliances: in a match, ask [`Rules::are_opposed`](crate::rules::Rules::are_opposed).
pub fn are_opposed(a: Option<Team>, b: Option<Team>) -> bool {
    a.is_none() || a != b
}

/// How many of `members` each team has.
pub fn team_sizes(teams: usize, members: impl IntoIterator<Item = Option<Team>>) -> Vec<usize> {
    let mut sizes = vec![0; teams];
    for team in members.into_iter().flatten() {
        if let Some(size) = sizes.get_mut(usize::from(team.0)) {
            *size += 1;
        }
    }
    sizes
}

/// The side for a newcomer: the first of those with the fewest `members` for their share. A team
/// whose share is 0 takes nobody. `None` without teams.
pub fn smallest_team(
    shares: &[u8],
    members: impl IntoIterator<Item = Option<Team>>,
) -> Option<Team> {
    let sizes = team_sizes(shares.len(), members);
    let teams = open_teams(shares, &sizes);
    teams
        .min_by(|a, b| (a.1 * b.2).cmp(&(b.1 * a.2)))
        .map(|(team, ..)| team)
}

/// The team that one player of `from` should move to, if that would bring the two nearer to their shares.
pub fn short_team(shares: &[u8], sizes: &[usize], from: Team) -> Option<Team> {
    let (_, size, share) = open_teams(shares, sizes).find(|&(team, ..)| team == from)?;
    let left = size.checked_sub(1)?;
    let short = open_teams(shares, sizes).filter(|other| (other.1 + 1) * share <= left * other.2);
    short
        .min_by(|a, b| (a.1 * b.2).cmp(&(b.1 * a.2)))
        .map(|(team, ..)| team)
}

/// Each team that has a share, with its size and that share.
fn open_teams(shares: &[u8], sizes: &[usize]) -> impl Iterator<Item = (Team, usize, usize)> {
    let teams = (0..=u8::MAX).zip(shares.iter().zip(sizes));
    let teams = teams.map(|(team, (&share, &size))| (Team(team), size, usize::from(share)));
    teams.filter(|&(.., share)| share > 0)
}

/// Fits a roster to the teams' shares: whoever has a team with a share stays put, and the others
/// fill the smaller sides. With no teams, everyone loses theirs.
pub fn regroup(shares: &[u8], roster: &mut [Option<Team>]) {
    for place in roster.iter_mut() {
        *place = place.filter(|team| {
            shares
                .get(usize::from(team.0))
                .is_some_and(|&share| share > 0)
        });
    }
    for at in 0..roster.len() {
        if roster[at].is_none() {
            roster[at] = smallest_team(shares, roster.iter().copied());
        }
    }
}
