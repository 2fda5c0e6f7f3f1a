//! What `safest` works out once for a map: where people run, and what each start is open to.

use std::collections::BTreeMap;

use glam::Vec3;
use muster_nav::{NavMesh, Places};
use muster_space::{RayFilter, Space};

use super::sight::closeness;
use crate::Map;

/// The seconds of running that the tables look ahead.
pub(super) const HORIZONS: [f32; 3] = [0.9, 1.4, 1.8];
/// A larger map gets wider places, so that the tables cost no more.
const MAX_PLACES: usize = 1000;
/// Each kind of exposure's horizon, and the metres at which a meeting counts a quarter as much. The
/// first two are dangers: the later one comes, the closer it must be to end a life early. The others
/// foretell a fight, which any range will do for.
pub(super) const EXPOSURES: [(usize, f32); 4] = [(0, 25.0), (1, 15.0), (0, 70.0), (2, 70.0)];
/// The tables leave out lines of sight that are longer, in metres.
const MAX_SIGHT: f32 = 80.0;

/// Places, each with its share of some whole.
pub(super) type Shares = Vec<(usize, f32)>;

/// The tables of one map, which all its matches share.
pub(crate) struct Atlas {
    pub(super) places: Places,
    /// For each place and horizon, where someone who sets off for anywhere is likely to be by then.
    pub(super) ahead: Vec<[Shares; HORIZONS.len()]>,
    /// For each of the map's starts; `None` for one that is off the navmesh.
    pub(super) outlooks: Vec<Option<Outlook>>,
}

/// How every place stands to one start.
pub(super) struct Outlook {
    /// Metres on foot, whichever way is shorter.
    pub walk: Vec<f32>,
    /// Whether it has a line of sight to the start.
    pub sees: Vec<bool>,
    /// For each of [`EXPOSURES`], how much its sight of a player who has run from the start is likely to count.
    pub exposure: [Vec<f32>; EXPOSURES.len()],
    /// The place at which someone who comes from it first has the start in sight.
    pub appears_at: Vec<Option<u32>>,
}

/// Casts the rays for outlooks. Starts that are near each other share most of them.
pub(super) struct Lookout<'a> {
    mesh: &'a NavMesh,
    level: Space,
    eye: Vec3,
    /// For each place that has been looked from, which others are in sight.
    views: BTreeMap<usize, Vec<bool>>,
}

impl Map {
    /// Works out the tables that the `safest` spawn policy needs, and bakes the navmesh for them,
    /// so that the first spawn on this map need not.
    pub fn prepare_spawning(&self) {
        self.atlas();
    }

    /// `None` for a map whose pawn does not walk, or that has no floor.
    pub(super) fn atlas(&self) -> Option<&Atlas> {
        self.atlas.get_or_init(|| Atlas::of(self)).as_ref()
    }
}

impl Atlas {
    fn of(map: &Map) -> Option<Self> {
        let mut lookout = Lookout::on(map)?;
        let starts = map.starts().iter().map(|start| start.transform.position);
        let starts: Vec<_> = starts.collect();
        let places = Places::new(lookout.mesh, &starts, MAX_PLACES);
        let runs = HORIZONS.map(|seconds| seconds * muster_nav::walker_of(lookout.mesh).run_speed);
        let ahead = (0..places.points().len()).map(|place| places.ahead(place, runs));
        let mut atlas = Self {
            ahead: ahead.collect(),
            places,
            outlooks: Vec::new(),
        };
        let outlooks = starts.iter().map(|&feet| lookout.outlook(&atlas, feet));
        atlas.outlooks = outlooks.collect();
        Some(atlas)
    }
}

impl<'a> Lookout<'a> {
    pub fn on(map: &'a Map) -> Option<Self> {
        let mesh = map.has_walkers().then(|| map.navigation().ok())??;
        Some(Self {
            mesh,
            level: Space::replica(map.level.clone()),
            eye: Vec3::Y * muster_nav::walker_of(mesh).height * 0.9,
            views: BTreeMap::new(),
        })
    }

    pub fn outlook(&mut self, atlas: &Atlas, feet: Vec3) -> Option<Outlook> {
        let (places, points) = (&atlas.places, atlas.places.points());
        let home = places.at(self.mesh, feet)?;
        let sees: Vec<_> = points.iter().map(|&at| self.sees(feet, at)).collect();
        let (coming, going) = (places.walks_to(home), places.walks_from(home));
        let mut appears_at = vec![None; points.len()];
        for &place in &coming.order {
            let here = u32::try_from(place).ok().filter(|_| sees[place]);
            appears_at[place] = here.or(appears_at[coming.nearer[place]]);
        }
        let exposure = EXPOSURES.map(|(horizon, range)| {
            let mut exposure = vec![0.0; points.len()];
            for &(place, share) in &atlas.ahead[home][horizon] {
                let view = self.view(points, place);
                for other in (0..points.len()).filter(|&other| view[other]) {
                    let metres = points[place].distance(points[other]);
                    exposure[other] += share * closeness(metres, range);
                }
            }
            exposure
        });
        let both_ways = coming.metres.iter().zip(&going.metres);
        Some(Outlook {
            walk: both_ways.map(|(to, from)| to.min(*from)).collect(),
            sees,
            exposure,
            appears_at,
        })
    }

    fn view(&mut self, points: &[Vec3], from: usize) -> &[bool] {
        if !self.views.contains_key(&from) {
            let view = points.iter().enumerate().map(|(to, &point)| {
                let back = self.views.get(&to);
                back.map_or_else(|| self.sees(points[from], point), |back| back[from])
            });
            let view = view.collect();
            self.views.insert(from, view);
        }
        &self.views[&from]
    }

    /// Whether two who stand at these points are in sight of each other.
    fn sees(&self, one: Vec3, other: Vec3) -> bool {
        let (eye, way, metres) = (one + self.eye, other - one, one.distance(other));
        let wall = || {
            self.level.cast_ray(
                eye,
                way,
                metres,
                RayFilter::LevelOnly.on(crate::CollisionLayer::Sight),
            )
        };
        metres <= MAX_SIGHT && wall().is_none()
    }
}
