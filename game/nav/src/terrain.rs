//! What sets a piece of floor apart from open, dry ground.

use std::ops::BitOr;

use crate::Walker;

/// How many times its length a narrow way counts.
const NARROW_COST: f32 = 2.5;
/// How many times the time that it takes a crawl or a swim counts, since one is an easy target.
const EXPOSED: f32 = 1.25;

/// A set of hindrances. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terrain(pub u8);

impl Terrain {
    pub const OPEN: Self = Self(0);
    /// Only a crouching body fits.
    pub const LOW: Self = Self(1);
    /// The middle line of a way that has no room to either side: a slit, a beam, a post's top.
    pub const NARROW: Self = Self(2);
    /// Where a swimmer's feet are at the surface.
    pub const AFLOAT: Self = Self(4);
    /// A floor that a swimmer has to dive to.
    pub const SUBMERGED: Self = Self(8);
    pub const WET: Self = Self(4 | 8);
    pub const ALL: Self = Self(15);

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub fn is_within(self, all: Self) -> bool {
        self.0 & !all.0 == 0
    }

    /// How many metres of running a metre of it is worth.
    pub fn cost(self, walker: &Walker) -> f32 {
        let at = |speed: f32| (EXPOSED * walker.run_speed / speed.max(0.1)).max(1.0);
        let cost = match () {
            () if self == Self::OPEN => return 1.0,
            () if self.has(Self::SUBMERGED) => EXPOSED * at(walker.swim_speed),
            () if self.has(Self::AFLOAT) => at(walker.swim_speed),
            () if self.has(Self::LOW) => at(walker.crouch_speed),
            () => 1.0,
        };
        if self.has(Self::NARROW) {
            cost.max(NARROW_COST)
        } else {
            cost
        }
    }

    /// How much its area counts when choosing a place to roam to.
    pub fn appeal(self) -> f32 {
        match self {
            Self::OPEN => 1.0,
            Self::AFLOAT => 0.25,
            _ => 0.01,
        }
    }
}

impl BitOr for Terrain {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
