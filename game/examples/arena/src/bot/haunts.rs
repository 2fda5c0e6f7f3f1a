//! Where a bot has spent its time, so that it goes next where it has been least.

use std::collections::BTreeMap;

use fyrox_muster::prelude::*;

/// The size of the boxes in which time is counted, in metres. Each layer of them is a storey.
const ROOM: Vec3 = Vec3::new(6.0, 3.0, 6.0);
/// The places that it weighs up for each trip.
const CANDIDATES: usize = 16;
/// How much a neglected storey counts against a neglected room.
const STOREY_WEIGHT: f32 = 3.0;
/// It has no opinion of a map until it has had this many glances at it.
const ACQUAINTED: f32 = 100.0;
/// A storey is worn when it has had this many times its share of the time.
const WORN: f32 = 1.05;
/// It gives up a destination after this many glances: the way there may be what keeps killing it.
const PATIENCE: u32 = 600;

/// Time spent somewhere, and how often a random place has fallen there, which measures its floor.
#[derive(Clone, Copy, Default)]
struct Use {
    glances: f32,
    draws: f32,
}

impl Use {
    fn for_its_size(self) -> f32 {
        (self.glances + 1.0) / (self.draws + 1.0)
    }
}

/// It outlives the pawn. Fights and drops pull a bot downhill and to the middle of a map, so one
/// that chose its places evenly would hardly be seen upstairs.
#[derive(Default)]
pub(super) struct Haunts {
    rooms: BTreeMap<[i32; 3], Use>,
    storeys: BTreeMap<i32, Use>,
    everywhere: Use,
    destination: Option<Vec3>,
    /// The glances since it chose that.
    under_way: u32,
}

impl Haunts {
    /// Counts a glance's time at `feet`.
    pub fn note(&mut self, feet: Vec3) {
        for used in self.uses(feet) {
            used.glances += 1.0;
        }
        self.under_way += 1;
        if self.under_way > PATIENCE {
            self.move_on();
        }
    }

    /// Whether it has spent more than its share of time on the storey of this place.
    pub fn is_worn(&self, place: Vec3) -> bool {
        let storey = self.storeys.get(&room(place)[1]).copied();
        self.everywhere.glances >= ACQUAINTED
            && storey.unwrap_or_default().for_its_size() > WORN * self.everywhere.for_its_size()
    }

    /// Where it means to go. Neither a fight nor a death changes that, or far places would never be reached.
    pub fn destination(&mut self, ctx: &mut BrainContext<'_>, feet: Vec3) -> Option<Vec3> {
        if self.destination.is_none() {
            let places = (0..CANDIDATES).filter_map(|_| ctx.random_destination(feet));
            let weighed = places.map(|place| {
                let [room, storey, _] = self.uses(place).map(|used| {
                    used.draws += 1.0;
                    used.for_its_size().ln()
                });
                (place, room + STOREY_WEIGHT * storey)
            });
            let least = weighed.min_by(|(_, a), (_, b)| a.total_cmp(b));
            self.destination = least.map(|(place, _)| place);
        }
        self.destination
    }

    /// It has got to its destination, or found that it cannot.
    pub fn move_on(&mut self) {
        (self.destination, self.under_way) = (None, 0);
    }

    fn uses(&mut self, at: Vec3) -> [&mut Use; 3] {
        [
            self.rooms.entry(room(at)).or_default(),
            self.storeys.entry(room(at)[1]).or_default(),
            &mut self.everywhere,
        ]
    }
}

fn room(at: Vec3) -> [i32; 3] {
    // Floors lie at round heights, and should not straddle two storeys.
    ((at + Vec3::Y * 0.5) / ROOM).floor().as_ivec3().to_array()
}
