//! The places that the search may put each start in, and the way that it would face there.

use glam::{Mat4, Vec3};
use muster_space::Transform;
use muster_world::{Map, Start};

use super::{
    exposure::{Exposure, Traffic, View},
    ground::Ground,
    symmetry::Orbit,
};

/// How many points of the floor are tried.
const SAMPLES: usize = 1400;
/// A start with a team or a tag stays within this many metres on foot of where one like it was.
const LEASH: f32 = 15.0;
/// It is also nearer to that than this share of the way to any other team's start.
const OWN_SIDE: f32 = 0.75;
/// A new start sees at least the first of these ahead, in metres, and more than the second is no better.
const CLEAR_VIEW: [f32; 2] = [3.0, 8.0];
/// A start that stays is turned if another facing scores so much more, out of 3.
const WORTH_A_TURN: f32 = 1.2;
/// Starts keep apart by this share of the width of the floor that each has to itself.
const SPREAD: f32 = 0.4;

/// A place for all the starts of one group.
pub(super) struct Site {
    /// For each start of the group.
    pub poses: Vec<Transform>,
    /// Each one's place in the estimates, unless it is off the floor.
    pub places: Vec<Option<usize>>,
    /// From the first.
    pub view: View,
}

/// Starts that move together, or one alone.
pub(super) struct Group {
    /// Their places among the enabled starts.
    pub starts: Vec<usize>,
    /// The sites that they may take, besides their own. That has the number of the group.
    pub options: Vec<usize>,
    /// Whether their own has room, a floor and a way to the others.
    pub is_sound: bool,
    /// The metres that they keep from other starts when they move.
    pub spacing: f32,
}

pub(super) struct Sites {
    pub sites: Vec<Site>,
    pub groups: Vec<Group>,
}

/// What the sites are worked out from.
pub(super) struct Scout<'a> {
    pub map: &'a Map,
    /// The enabled ones.
    pub starts: &'a [Start],
    pub ground: &'a Ground<'a>,
    pub exposure: &'a Exposure,
    pub traffic: Traffic<'a>,
}

impl Scout<'_> {
    pub fn sites(&self, orbits: &[Orbit], seed: u32) -> Sites {
        let is_connected = |point| self.ground.is_connected(point);
        let points = muster_nav::spread_points(self.ground.mesh, SAMPLES, seed, is_connected);
        let mut sites: Vec<_> = orbits.iter().map(|it| self.own_site(it)).collect();
        let (mut groups, mut pools) = (Vec::new(), Vec::<(&Orbit, Vec<usize>)>::new());
        for orbit in orbits {
            let starts: Vec<_> = orbit.members.iter().map(|member| member.0).collect();
            let is_free = !starts.iter().any(|&at| self.must_stay(at));
            if is_free && !pools.iter().any(|(known, _)| known.is_like(orbit)) {
                let first = sites.len();
                // A plane of symmetry is a line on the floor, and takes fewer points to cover.
                let points = points.iter().step_by(1 + 3 * orbit.fixers.len());
                sites.extend(points.filter_map(|&point| self.site(orbit, point)));
                pools.push((orbit, (first..sites.len()).collect()));
            }
            let pool = pools
                .iter()
                .find(|(known, _)| is_free && known.is_like(orbit));
            let mut options = pool.map(|(_, pool)| pool.clone()).unwrap_or_default();
            for (member, &start) in starts.iter().enumerate() {
                let suits = self.suits(&self.starts[start]);
                options.retain(|&it| {
                    suits(sites[it].poses[member].position, sites[it].places[member])
                });
            }
            groups.push(Group {
                is_sound: starts.iter().all(|&at| self.ground.is_sound(self.feet(at))),
                spacing: self.spacing(&self.starts[starts[0]]),
                starts,
                options,
            });
        }
        Sites { sites, groups }
    }

    fn feet(&self, start: usize) -> Vec3 {
        self.starts[start].transform.position
    }

    /// Starts that have a part of the level to themselves were put there on purpose, or show a
    /// fault of the level that moving them would hide.
    fn must_stay(&self, start: usize) -> bool {
        let (mesh, feet) = (self.ground.mesh, self.feet(start));
        let mut others = (0..self.starts.len()).filter(|&other| other != start);
        self.starts[start].locked
            || !mesh.can_reach(feet, self.ground.home)
                && others.any(|other| mesh.can_reach(feet, self.feet(other)))
    }

    /// The starts where they are, and turned if they face a wall or away from everything.
    fn own_site(&self, orbit: &Orbit) -> Site {
        let starts = orbit.members.iter().map(|member| member.0);
        let mut site = self.at(starts.clone().map(|it| self.starts[it].transform).collect());
        let own = site.poses[0];
        if let Some(place) = site.places[0].filter(|_| !starts.clone().any(|it| self.must_stay(it)))
            && let Some((way, score)) =
                self.best_facing(own.position, place, &site.view, &orbit.facings())
            && (self.best_facing(own.position, place, &site.view, &[own.forward()]))
                .is_none_or(|(_, so_far)| score > so_far + WORTH_A_TURN)
        {
            for (pose, &(_, symmetry)) in site.poses.iter_mut().zip(&orbit.members) {
                *pose = pose.facing(yaw_of(symmetry, way));
            }
        }
        site
    }

    fn site(&self, orbit: &Orbit, point: Vec3) -> Option<Site> {
        let point = orbit.project((point * 10.0).round() / 10.0);
        let feet = self.ground.place_for_start(point)?;
        let image = |&(_, symmetry): &(usize, Mat4)| {
            let image = (symmetry.transform_point3(feet) * 1e4).round() / 1e4 + 0.0;
            let floor = self.ground.place_for_start(image)?;
            (floor.distance(image) < 0.005).then_some(Transform::at(image))
        };
        let mut site = self.at(orbit.members.iter().map(image).collect::<Option<_>>()?);
        let (way, _) = self.best_facing(feet, site.places[0]?, &site.view, &orbit.facings())?;
        for (pose, &(_, symmetry)) in site.poses.iter_mut().zip(&orbit.members) {
            *pose = pose.facing(yaw_of(symmetry, way));
        }
        Some(site)
    }

    fn at(&self, poses: Vec<Transform>) -> Site {
        let place = |pose: &Transform| self.exposure.place(self.ground, pose.position);
        Site {
            places: poses.iter().map(place).collect(),
            view: self.exposure.view(self.ground, poses[0].position),
            poses,
        }
    }

    /// The best of `ways` and its score; `None` if each faces a wall.
    fn best_facing(
        &self,
        feet: Vec3,
        place: usize,
        view: &View,
        ways: &[Vec3],
    ) -> Option<(Vec3, f32)> {
        let [least, enough] = CLEAR_VIEW;
        let prospects = self.traffic.prospects(feet, place, view, ways);
        let scored = ways.iter().zip(prospects).filter_map(|(&way, prospect)| {
            let depth = self.ground.view_depth(feet, way, enough);
            (depth >= least).then_some((way, prospect + depth / enough))
        });
        scored.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether a point, in a place, keeps what `start` means: its Spawn Zones, its team's side of the
    /// map and the area of its tag.
    fn suits(&self, start: &Start) -> impl Fn(Vec3, Option<usize>) -> bool {
        let place = |it: &Start| self.exposure.place(self.ground, it.transform.position);
        let posts: Vec<_> = self.starts.iter().map(|it| (it, place(it))).collect();
        let zones = move |feet| {
            let zones = self.map.spawn_zones().iter();
            zones.map(move |zone| zone.pull_at(feet, zone.team) != 0.0)
        };
        move |feet, place| {
            let nearest = |counts: &dyn Fn(&Start) -> bool| {
                let walks = posts
                    .iter()
                    .filter(|post| counts(post.0))
                    .map(|&(other, from)| {
                        let walk = from
                            .zip(place)
                            .map(|(from, to)| self.exposure.walk(from, to));
                        walk.unwrap_or_else(|| other.transform.position.distance(feet))
                    });
                walks.fold(f32::INFINITY, f32::min)
            };
            let is_at_home = || {
                let is_rival = |it: &Start| it.team.zip(start.team).is_some_and(|(a, b)| a != b);
                nearest(&|it| is_alike(it, start)) <= LEASH.min(OWN_SIDE * nearest(&is_rival))
            };
            zones(feet).eq(zones(start.transform.position)) && (!is_tied(start) || is_at_home())
        }
    }

    /// A team's starts share a base, and may be as close as the designer had them.
    fn spacing(&self, start: &Start) -> f32 {
        let even = SPREAD * (self.exposure.area() / self.starts.len() as f32).sqrt();
        let kin = self
            .starts
            .iter()
            .filter(|it| is_tied(start) && is_alike(it, start));
        let gaps = kin.map(|it| it.transform.position.distance(start.transform.position));
        let own = gaps.filter(|&gap| gap > 0.0).fold(even, f32::min);
        own.max(5.0 * self.ground.walker.radius)
    }
}

fn is_tied(start: &Start) -> bool {
    start.team.is_some() || !start.tag.is_empty()
}

fn is_alike(one: &Start, other: &Start) -> bool {
    (one.team, &one.tag) == (other.team, &other.tag)
}

fn yaw_of(symmetry: Mat4, way: Vec3) -> f32 {
    let way = symmetry.transform_vector3(way);
    way.x.atan2(way.z)
}
