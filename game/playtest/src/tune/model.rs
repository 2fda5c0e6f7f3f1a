//! What the search has learned: the chances of an early death and of a timely fight, at any site.
//!
//! Deaths are rare and fights are not, so both chances are put together from three [`Odds`], of which
//! only one needs deaths to be learned. Each is a logistic regression on the cheap estimates, whose
//! worth is thus learned for this game and this map, with a term for each neighbourhood and each
//! site to take up what the estimates miss.

use rand::Rng;

use super::{
    exposure::{FEATURES, Meeting, Traffic},
    ground::Ground,
    regression::{Regression, Tally, logistic},
    sites::Site,
};

/// The terms are: a constant, the meetings, the features, the sites, and the neighbourhoods.
const FIRST_FEATURE: usize = 3;
const FIRST_SITE: usize = FIRST_FEATURE + FEATURES;
/// How much each kind of term is expected to change the logarithm of the odds.
const CONSTANT: f32 = 4.0;
const MEETING: f32 = 0.3;
const FEATURE: f32 = 0.15;
const SITE: f32 = 0.1;
/// A designer's start may have a fault of its own, which no other site shares.
const OWN_SITE: f32 = 0.4;
const NEIGHBOURHOOD: f32 = 0.22;
/// How many standard deviations a cautious forecast adds to the risk.
const CAUTION: f32 = 0.3;
/// The middles of neighbourhoods are this far apart, in the pawn's radii.
const NEIGHBOURS: f32 = 7.0;

/// The logarithms of the odds that a respawn is in a fight at once; that one who is dies early; and
/// that one who is not is in a fight in time all the same.
pub(super) type Odds = [f32; 3];

/// The chances of an early death, and of a fight in time.
pub(super) fn chances(odds: Odds) -> [f32; 2] {
    let [at_once, dies, later] = odds.map(logistic);
    [at_once * dies, at_once + (1.0 - at_once) * later]
}

/// What one match showed of one site.
pub(super) struct Observation {
    pub site: usize,
    /// With all the starts of that match.
    pub meeting: Meeting,
    /// For each of the [`Odds`].
    pub tallies: [Tally; 3],
}

pub(super) struct Forecast {
    /// At each site, were it to meet nobody from another.
    pub sites: Vec<Odds>,
    /// What each kind of meeting adds to each of them.
    pub meetings: [Meeting; 3],
}

pub(super) struct Model {
    /// For each site, the terms that are its own or its neighbourhoods'.
    local: Vec<Vec<(usize, f32)>>,
    /// For each site, in standard deviations from the mean.
    features: Vec<[f32; FEATURES]>,
    observations: Vec<Observation>,
    regressions: [Regression; 3],
}

impl Model {
    /// The first `own` of `sites` are the designer's.
    pub fn new(ground: &Ground<'_>, sites: &[Site], own: usize) -> Self {
        let width = NEIGHBOURS * ground.walker.radius;
        let points = sites.iter().map(|site| site.poses[0].position);
        let mut middles = Vec::new();
        for point in points.clone() {
            let is_near = |&it: &glam::Vec3| point.distance(it) < width && ground.sees(point, it);
            if !middles.iter().any(is_near) {
                middles.push(point);
            }
        }
        let local = points.enumerate().map(|(site, point)| {
            let near = middles.iter().zip(FIRST_SITE + sites.len()..);
            let near =
                near.filter(|&(&it, _)| point.distance(it) < 2.0 * width && ground.sees(point, it));
            let near =
                near.map(|(&it, term)| (term, (-(point.distance(it) / width).powi(2)).exp()));
            let near: Vec<_> = near.collect();
            let whole = near.iter().map(|it| it.1 * it.1).sum::<f32>().sqrt();
            let near = near.into_iter().map(|(term, pull)| (term, pull / whole));
            near.chain([(FIRST_SITE + site, 1.0)]).collect()
        });
        let deviations = [
            (CONSTANT, 1),
            (MEETING, FIRST_FEATURE - 1),
            (FEATURE, FEATURES),
            (OWN_SITE, own),
            (SITE, sites.len() - own),
            (NEIGHBOURHOOD, middles.len()),
        ];
        let deviations = deviations
            .map(|(deviation, count)| vec![deviation; count])
            .concat();
        Self {
            local: local.collect(),
            features: vec![[0.0; FEATURES]; sites.len()],
            observations: Vec::new(),
            regressions: [(); 3].map(|()| Regression::new(&deviations)),
        }
    }

    pub fn observe(&mut self, observation: Observation) {
        self.observations.push(observation);
    }

    /// Takes in the observations so far, and the traffic as it is now known.
    pub fn learn(&mut self, sites: &[Site], traffic: &Traffic<'_>) {
        let features = |it: &Site| Some(traffic.features(it.poses[0], it.places[0]?, &it.view));
        let raw: Vec<_> = sites.iter().map(features).collect();
        for feature in 0..FEATURES {
            let values = raw.iter().flatten().map(|it| it[feature]);
            let count = values.clone().count().max(1) as f32;
            let mean = values.clone().sum::<f32>() / count;
            let deviation = (values.map(|it| (it - mean).powi(2)).sum::<f32>() / count).sqrt();
            for (raw, scaled) in raw.iter().zip(&mut self.features) {
                scaled[feature] = raw.map_or(0.0, |it| (it[feature] - mean) / deviation.max(1e-4));
            }
        }
        let mut columns = vec![Vec::new(); self.regressions[0].weights.len()];
        for (row, seen) in self.observations.iter().enumerate() {
            for (term, value) in self.terms(seen.site).chain((1..).zip(seen.meeting)) {
                columns[term].push((row, value));
            }
        }
        for (outcome, regression) in self.regressions.iter_mut().enumerate() {
            let rows = self.observations.iter().map(|it| it.tallies[outcome]);
            regression.fit(&columns, &Vec::from_iter(rows));
        }
    }

    /// A forecast that could be the true one, with its errors times `boldness`.
    pub fn guess(&self, boldness: f32, random: &mut impl Rng) -> Forecast {
        self.forecast(
            self.regressions
                .each_ref()
                .map(|it| it.draw(boldness, random)),
        )
    }

    /// A forecast that holds it against a site to have been little tried: the best of many
    /// estimates is likely to be a lucky one.
    pub fn caution(&self) -> Forecast {
        let mut weights = self.regressions.each_ref().map(|it| it.weights.clone());
        for (weights, regression) in weights.iter_mut().zip(&self.regressions).take(2) {
            for (term, weight) in weights.iter_mut().enumerate().skip(FIRST_SITE) {
                *weight += CAUTION * regression.deviation(term);
            }
        }
        self.forecast(weights)
    }

    fn forecast(&self, weights: [Vec<f32>; 3]) -> Forecast {
        let odds = |site, weights: &Vec<f32>| {
            let terms = self.terms(site);
            terms.map(|(term, value)| weights[term] * value).sum()
        };
        let sites = (0..self.local.len()).map(|site| weights.each_ref().map(|it| odds(site, it)));
        Forecast {
            sites: sites.collect(),
            meetings: weights.each_ref().map(|it| [it[1], it[2]]),
        }
    }

    fn terms(&self, site: usize) -> impl Iterator<Item = (usize, f32)> {
        let features = (FIRST_FEATURE..).zip(self.features[site]);
        let local = self.local[site].iter().copied();
        [(0, 1.0)].into_iter().chain(features).chain(local)
    }
}
