//! Cheap estimates, from lines of sight and traffic, of what awaits a player who runs from a start.

use glam::Vec3;
use muster_nav::Places;
use muster_space::Transform;

use super::ground::Ground;

/// A larger map gets wider places, so that the tables cost no more.
const MAX_PLACES: usize = 700;
/// The seconds of running after which sight is estimated.
const HORIZONS: [f32; 4] = [0.5, 1.0, 1.6, 2.4];
/// The metres at which a line of sight counts a quarter as much. Which of them kills is learned.
const RANGES: [f32; 3] = [8.0, 20.0, 60.0];
/// The same for a walk.
const WALKS: [f32; 2] = [10.0, 25.0];
/// The same for a meeting of two who have both just spawned.
const MEETINGS: [f32; 2] = [10.0, 35.0];
/// The share of the traffic that is spread evenly, since other starts will bring other traffic.
const UNTRODDEN: f32 = 0.15;

/// How many numbers describe a start by itself.
pub(super) const FEATURES: usize = (HORIZONS.len() + 1) * RANGES.len() + WALKS.len() + 2;
/// How likely two starts' players are to meet early, at close range and at any.
pub(super) type Meeting = [f32; MEETINGS.len()];
/// Places in sight, with the metres to each.
pub(super) type View = Vec<(usize, f32)>;

pub(super) struct Exposure {
    places: Places,
    /// The rest are by place.
    views: Vec<View>,
    ahead: Vec<[Vec<(usize, f32)>; HORIZONS.len()]>,
    /// The metres on foot to it from every other.
    walks: Vec<Vec<f32>>,
    meetings: Vec<Vec<Meeting>>,
    /// The seconds that bots have been seen to spend there.
    visits: Vec<f32>,
}

impl Exposure {
    pub fn new(ground: &Ground<'_>) -> Self {
        let places = Places::new(ground.mesh, &[ground.home], MAX_PLACES);
        let (points, all) = (places.points(), 0..places.points().len());
        let mut views = Vec::from_iter(all.clone().map(|place| vec![(place, 0.0)]));
        for (one, other) in all
            .clone()
            .flat_map(|one| (0..one).map(move |it| (one, it)))
        {
            if ground.sees(points[one], points[other]) {
                let metres = points[one].distance(points[other]);
                views[one].push((other, metres));
                views[other].push((one, metres));
            }
        }
        let runs = HORIZONS.map(|seconds| seconds * ground.walker.run_speed);
        let ahead = Vec::from_iter(all.clone().map(|place| places.ahead(place, runs)));
        Self {
            meetings: meetings(&views, &ahead),
            walks: all.map(|place| places.walks_to(place).metres).collect(),
            visits: vec![0.0; points.len()],
            places,
            views,
            ahead,
        }
    }

    /// The floor that can be reached, in square metres.
    pub fn area(&self) -> f32 {
        self.places.areas().iter().sum()
    }

    pub fn place(&self, ground: &Ground<'_>, feet: Vec3) -> Option<usize> {
        self.places.at(ground.mesh, feet)
    }

    /// Metres on foot from one place to another.
    pub fn walk(&self, from: usize, to: usize) -> f32 {
        self.walks[to][from]
    }

    pub fn meeting(&self, one: usize, other: usize) -> Meeting {
        self.meetings[one][other]
    }

    pub fn view(&self, ground: &Ground<'_>, feet: Vec3) -> View {
        let points = self.places.points().iter().enumerate();
        let seen = points.filter(|&(_, &point)| ground.sees(feet, point));
        seen.map(|(place, &it)| (place, feet.distance(it)))
            .collect()
    }

    /// Counts a second that a bot spent at `feet`.
    pub fn note_visit(&mut self, ground: &Ground<'_>, feet: Vec3) {
        if let Some(place) = self.place(ground, feet) {
            self.visits[place] += 1.0;
        }
    }

    /// The estimates by the visits so far.
    pub fn traffic(&self) -> Traffic<'_> {
        let (visits, area) = (self.visits.iter().sum::<f32>().max(1.0), self.area());
        let shares = self.visits.iter().zip(self.places.areas());
        let shares =
            shares.map(|(own, floor)| own / visits * (1.0 - UNTRODDEN) + floor / area * UNTRODDEN);
        let shares: Vec<_> = shares.collect();
        Traffic {
            exposure: self,
            watched: self.views.iter().map(|it| watched(&shares, it)).collect(),
            shares,
        }
    }
}

pub(super) struct Traffic<'a> {
    exposure: &'a Exposure,
    /// Each place's share of everyone's time.
    shares: Vec<f32>,
    /// For each place and range, the share of everyone's time that is spent in sight of it.
    watched: Vec<[f32; RANGES.len()]>,
}

impl Traffic<'_> {
    /// What may tell how a spawn at `pose` goes: who sees it at once and after each horizon, who is a
    /// short walk away, who is behind it, and how far it looks down on them.
    pub fn features(&self, pose: Transform, place: usize, view: &View) -> [f32; FEATURES] {
        let later = self.exposure.ahead[place].iter().flat_map(|ahead| {
            let seen = |range| {
                ahead
                    .iter()
                    .map(move |&(at, share)| share * self.watched[at][range])
            };
            (0..RANGES.len()).map(move |range| seen(range).sum::<f32>())
        });
        let walks = self.exposure.walks[place].iter().zip(&self.shares);
        let near = WALKS.map(|range| {
            let each = walks
                .clone()
                .map(|(&walk, share)| share * closeness(walk, range));
            each.sum::<f32>()
        });
        let (mut behind, mut below) = (0.0, 0.0);
        for (way, weight) in self.watchers(pose.position, view) {
            behind += weight * (0.5 - way.dot(pose.forward())).clamp(0.0, 1.0);
            below -= weight * way.y;
        }
        let amounts = watched(&self.shares, view).into_iter().chain(later);
        // Twice the traffic is less than twice the danger, since opponents fight each other too.
        let mut features = amounts
            .chain(near)
            .chain([behind])
            .map(f32::sqrt)
            .chain([below]);
        std::array::from_fn(|_| features.next().unwrap_or_default())
    }

    /// How well one at `feet` does to face each of `ways`, from 0 to 2: toward the traffic in sight,
    /// and toward the way out.
    pub fn prospects(&self, feet: Vec3, place: usize, view: &View, ways: &[Vec3]) -> Vec<f32> {
        let points = self.exposure.places.points();
        let exits = self.exposure.ahead[place][0].iter();
        let exits = exits.map(|&(at, share)| ((points[at] - feet).normalize_or_zero(), share));
        let sights = [self.watchers(feet, view).collect(), Vec::from_iter(exits)];
        let share_ahead = |way: Vec3, sights: &Vec<(Vec3, f32)>| {
            let whole: f32 = sights.iter().map(|(_, weight)| weight).sum();
            let ahead = sights
                .iter()
                .map(|(to, weight)| weight * to.dot(way).max(0.0));
            ahead.sum::<f32>() / whole.max(f32::MIN_POSITIVE)
        };
        let prospect = |&way: &Vec3| sights.iter().map(|it| share_ahead(way, it)).sum();
        ways.iter().map(prospect).collect()
    }

    /// The direction of each place in sight, and how much it counts.
    fn watchers(&self, feet: Vec3, view: &View) -> impl Iterator<Item = (Vec3, f32)> {
        view.iter().map(move |&(at, metres)| {
            let way = (self.exposure.places.points()[at] - feet).normalize_or_zero();
            (way, self.shares[at] * closeness(metres, RANGES[1]))
        })
    }
}

/// From 1 for no distance, by way of a quarter at `range` metres, down to 0.
fn closeness(metres: f32, range: f32) -> f32 {
    (1.0 + (metres / range).powi(2)).powi(-2)
}

fn watched(shares: &[f32], view: &View) -> [f32; RANGES.len()] {
    RANGES.map(|range| {
        let each = view
            .iter()
            .map(|&(at, metres)| shares[at] * closeness(metres, range));
        each.sum()
    })
}

/// For each pair of places, how much two who set off from them have each other in sight. Two from
/// the same place come to 1, on average.
fn meetings(views: &[View], ahead: &[[Vec<(usize, f32)>; HORIZONS.len()]]) -> Vec<Vec<Meeting>> {
    let trail = |(from, ahead): (usize, &[Vec<(usize, f32)>; HORIZONS.len()])| {
        let early = ahead[..HORIZONS.len() - 1].iter().flatten().copied();
        Vec::from_iter(early.chain([(from, 1.0)]))
    };
    let trails: Vec<_> = ahead.iter().enumerate().map(trail).collect();
    let add = |sum: &mut Meeting, more: Meeting, share: f32| {
        (sum[0], sum[1]) = (sum[0] + share * more[0], sum[1] + share * more[1]);
    };
    let from = |own: &Vec<(usize, f32)>| {
        let mut sight = vec![Meeting::default(); views.len()];
        for &(at, share) in own {
            for &(seen, metres) in &views[at] {
                add(
                    &mut sight[seen],
                    MEETINGS.map(|it| closeness(metres, it)),
                    share,
                );
            }
        }
        let with = |other: &Vec<(usize, f32)>| {
            let mut sum = Meeting::default();
            other
                .iter()
                .for_each(|&(at, share)| add(&mut sum, sight[at], share));
            sum
        };
        Vec::from_iter(trails.iter().map(with))
    };
    let mut meetings: Vec<_> = trails.iter().map(from).collect();
    let mut usual = Meeting::default();
    for (place, with) in meetings.iter().enumerate() {
        add(&mut usual, with[place], 1.0 / views.len() as f32);
    }
    for meeting in meetings.iter_mut().flatten() {
        *meeting = [meeting[0] / usual[0], meeting[1] / usual[1]];
    }
    meetings
}
