//! Choosing a site for every start at once, by a forecast.

use muster_space::Transform;
use muster_world::{Rules, Start};
use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    exposure::{Exposure, Meeting},
    model::{Forecast, Odds, chances},
    sites::Sites,
};

/// The share of respawns that should be in a fight in time, and what it costs to fall short, squared.
/// Against the gain from quieter starts, the two settle at about one half, which makes that time the median.
const TIMELY: (f32, f32) = (0.52, 50.0);
/// The same for any one start, not squared: none may be an exile that the others make up for.
const EXILE: (f32, f32) = (0.2, 3.0);
/// A start moves only if that saves this share of the deaths at a usual start.
const WORTH_A_MOVE: f32 = 0.02;
/// About the most pairs of starts that are weighed up for one sweep over a layout.
const MAX_PAIRS: usize = 100_000;
const SWEEPS: usize = 2;

/// The site of each group.
pub(super) type Layout = Vec<usize>;

pub(super) struct Planner<'a> {
    pub sites: &'a Sites,
    /// The enabled ones.
    pub starts: &'a [Start],
    pub rules: &'a Rules,
    pub exposure: &'a Exposure,
    /// The share of respawns that die early with the designer's starts.
    pub usual_risk: f32,
}

impl Planner<'_> {
    /// The designer's.
    pub fn own(&self) -> Layout {
        (0..self.sites.groups.len()).collect()
    }

    /// Where each start is, in their order.
    pub fn poses(&self, layout: &Layout) -> Vec<Transform> {
        let mut poses = vec![Transform::IDENTITY; self.starts.len()];
        for (group, &site) in self.sites.groups.iter().zip(layout) {
            for (&start, &pose) in group.starts.iter().zip(&self.sites.sites[site].poses) {
                poses[start] = pose;
            }
        }
        poses
    }

    /// How much a player from `group` meets opponents who have just spawned.
    pub fn meeting(&self, layout: &Layout, group: usize) -> Meeting {
        let each = layout.iter().enumerate();
        let each = each.map(|(other, &site)| self.between((group, layout[group]), (other, site)));
        each.fold([0.0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]])
    }

    /// Any layout whose starts keep apart.
    pub fn scatter(&self, random: &mut impl Rng) -> Layout {
        let mut layout = self.own();
        for (number, group) in self
            .sites
            .groups
            .iter()
            .enumerate()
            .cycle()
            .take(2 * layout.len())
        {
            let mut tries = group.options.choose_multiple(random, 32).copied();
            let site = tries.find(|&site| self.has_room(&layout, number, site));
            layout[number] = site.unwrap_or(layout[number]);
        }
        layout
    }

    /// Moves one group after another to its best site among the rest, and gives the layout's cost.
    pub fn improve(&self, layout: &mut Layout, forecast: &Forecast, random: &mut impl Rng) -> f32 {
        let mut turns = self.own();
        turns.shuffle(random);
        let tries = (MAX_PAIRS / (layout.len() * self.starts.len())).max(4);
        let add = |odds: Odds, [near, far]: Meeting, sign: f32| -> Odds {
            let weights = &forecast.meetings;
            std::array::from_fn(|it| {
                odds[it] + sign * (weights[it][0] * near + weights[it][1] * far)
            })
        };
        let all = layout.iter().enumerate();
        let odds =
            all.map(|(group, &site)| add(forecast.sites[site], self.meeting(layout, group), 1.0));
        let mut odds: Vec<_> = odds.collect();
        let mut cost = self.cost(layout, &odds);
        let (mut rest, mut tried) = (odds.clone(), odds.clone());
        for &group in turns.iter().cycle().take(SWEEPS * turns.len()) {
            let mut best = layout[group];
            for (other, &site) in layout.iter().enumerate() {
                rest[other] = add(
                    odds[other],
                    self.between((other, site), (group, best)),
                    -1.0,
                );
            }
            let options = self.sites.groups[group]
                .options
                .choose_multiple(random, tries);
            for site in options.copied().chain([group]) {
                if !self.has_room(layout, group, site) {
                    continue;
                }
                layout[group] = site;
                for (other, &theirs) in layout.iter().enumerate() {
                    tried[other] = add(
                        rest[other],
                        self.between((other, theirs), (group, site)),
                        1.0,
                    );
                }
                tried[group] = add(forecast.sites[site], self.meeting(layout, group), 1.0);
                let its_cost = self.cost(layout, &tried);
                if its_cost < cost {
                    (best, cost) = (site, its_cost);
                    odds.clone_from(&tried);
                }
            }
            layout[group] = best;
        }
        cost
    }

    /// Gives the same sites to the starts that are nearest to them, so that each move is short.
    pub fn untangle(&self, layout: &mut Layout) {
        let Sites { sites, groups } = self.sites;
        let length = |group: usize, site: usize| {
            let is_open = site == group || groups[group].options.contains(&site);
            let [from, to] = [group, site].map(|it| sites[it].poses[0].position);
            if is_open {
                from.distance_squared(to)
            } else {
                f32::INFINITY
            }
        };
        let pairs = (0..groups.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        for (one, other) in (0..8).flat_map(|_| pairs.clone()) {
            let [own, theirs] = [layout[one], layout[other]];
            if length(one, theirs) + length(other, own) < length(one, own) + length(other, theirs) {
                layout.swap(one, other);
            }
        }
    }

    /// Early deaths over those of the designer's starts, and what else counts against a layout.
    fn cost(&self, layout: &Layout, odds: &[Odds]) -> f32 {
        let (mut cost, mut timely) = (0.0, 0.0);
        for (number, group) in self.sites.groups.iter().enumerate() {
            let [risk, fight] = chances(odds[number]);
            let share = group.starts.len() as f32 / self.starts.len() as f32;
            let upkeep = match layout[number] == number {
                true if group.is_sound => 0.0,
                true => 1.0 / self.usual_risk,
                false => WORTH_A_MOVE,
            };
            cost +=
                share * (risk / self.usual_risk + upkeep + EXILE.1 * (EXILE.0 - fight).max(0.0));
            timely += share * fight;
        }
        cost + TIMELY.1 * (TIMELY.0 - timely).max(0.0).powi(2)
    }

    /// What the starts of one group, at a site, add to the meetings of the first start of another.
    fn between(&self, (group, site): (usize, usize), (other, theirs): (usize, usize)) -> Meeting {
        let Sites { sites, groups } = self.sites;
        let team = self.starts[groups[group].starts[0]].team;
        // On a map of the usual eight starts, a start comes to about 1 with itself.
        let (mut sum, share) = ([0.0; 2], 8.0 / self.starts.len() as f32);
        for (&start, &place) in groups[other].starts.iter().zip(&sites[theirs].places) {
            let is_friend =
                self.rules.teams > 0 && team.is_some() && team == self.starts[start].team;
            if let Some((own, place)) = sites[site].places[0].zip(place).filter(|_| !is_friend) {
                let meeting = self.exposure.meeting(own, place);
                sum = [sum[0] + share * meeting[0], sum[1] + share * meeting[1]];
            }
        }
        sum
    }

    /// Whether `group` at `site` keeps its distance. Starts that both stay are the designer's affair.
    fn has_room(&self, layout: &Layout, group: usize, site: usize) -> bool {
        let Sites { sites, groups } = self.sites;
        layout.iter().enumerate().all(|(other, &theirs)| {
            let theirs = if other == group { site } else { theirs };
            let spacing = groups[group].spacing.min(groups[other].spacing);
            let mut own = sites[site].poses.iter().enumerate();
            (site, theirs) == (group, other)
                || own.all(|(member, pose)| {
                    let mut poses = sites[theirs].poses.iter().enumerate();
                    poses.all(|(at, it)| {
                        (other, at) == (group, member)
                            || pose.position.distance_squared(it.position) >= spacing * spacing
                    })
                })
        })
    }
}
