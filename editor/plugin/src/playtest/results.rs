//! One scene's last two playtests, and what the designer is looking at in them.

use fyrox::{core::pool::Handle, scene::node::Node};
use fyrox_muster::{
    Vec3,
    map::Map,
    playtest::{BadSpawn, StartRow},
};

use super::{heat::Layer, run::Outcome};
use crate::words::counted;

/// What is painted.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct View {
    pub layer: Option<Layer>,
    /// `None` for all.
    pub storey: Option<usize>,
    pub is_before: bool,
}

pub(super) struct Results {
    pub after: Outcome,
    pub before: Option<Outcome>,
    pub view: View,
    /// The start of `after` that the list has open, and the one of its bad spawns.
    pub open_start: Option<usize>,
    pub open_spawn: Option<usize>,
}

impl Results {
    pub fn new(after: Outcome, earlier: Option<Self>) -> Self {
        let layer = earlier
            .as_ref()
            .map_or(Some(Layer::Deaths), |it| it.view.layer);
        let storey = match &earlier {
            Some(earlier) => earlier.view.storey,
            None => after.storey_under_roof(),
        };
        // Playing the same again, or more of it, is no change to compare.
        let before = earlier.and_then(|it| match it.after.is_of_same(&after) {
            true => it.before,
            false => Some(it.after),
        });
        let view = View {
            layer,
            storey,
            is_before: false,
        };
        let mut results = Self {
            after,
            before,
            view,
            open_start: None,
            open_spawn: None,
        };
        results.look(view);
        results
    }

    pub fn look(&mut self, view: View) {
        self.view = view;
        let storeys = self.painted().report.plan.storeys.len();
        self.view.storey.take_if(|storey| *storey >= storeys);
        self.open_spawn.take_if(|_| view.is_before);
    }

    pub fn painted(&self) -> &Outcome {
        let before = self.before.as_ref().filter(|_| self.view.is_before);
        before.unwrap_or(&self.after)
    }

    /// The top of the scale. Both playtests share it, so that flipping shows only what differs.
    pub fn top(&self, layer: Layer) -> f32 {
        let both = self.before.iter().chain([&self.after]);
        both.map(|it| it.floor.top(layer)).fold(0.0, f32::max)
    }

    pub fn explained(&self) -> Option<(&StartRow, &BadSpawn)> {
        let start = self.after.report.starts.get(self.open_start?)?;
        Some((start, start.quickest_deaths().nth(self.open_spawn?)?))
    }
}

impl Outcome {
    /// "Slayer, 40 matches of 8 bots".
    pub fn setting(&self) -> String {
        let (options, matches) = (&self.subject.options, self.report.matches);
        format!(
            "{}, {matches} match{} of {}{}",
            super::title(&self.subject.rules),
            if matches == 1 { "" } else { "es" },
            counted(options.bots.into(), "bot"),
            if options.random_starts {
                ", random starts"
            } else {
                ""
            },
        )
    }

    /// The node of one of the report's starts. Those that the game type leaves out are not among them.
    pub fn start_node(&self, at: usize) -> Option<Handle<Node>> {
        let (row, survey) = (self.report.starts.get(at)?, &self.subject.survey);
        let mut starts = survey.map().starts().iter().zip(survey.start_nodes());
        let is_there = |at: Vec3| at.distance(row.position.into()) < 0.02;
        let found = starts.find(|(it, _)| it.enabled && is_there(it.transform.position));
        found.map(|(_, &node)| node)
    }

    /// The busiest storey, if roofs would hide most of the paint from outside.
    fn storey_under_roof(&self) -> Option<usize> {
        let (report, survey) = (&self.report, &self.subject.survey);
        let (mut storeys, mut roofed) = (vec![0_u64; report.plan.storeys.len()], 0_u64);
        for cell in &report.heat.cells {
            let (above, walked) = (Vec3::from(cell.position) + Vec3::Y, u64::from(cell.walked));
            *storeys.get_mut(report.plan.storey_of(cell.position[1]))? += walked;
            if survey.cast_ray(above, Vec3::Y, Map::REACH).is_some() {
                roofed += walked;
            }
        }
        let busiest = storeys.iter().enumerate().max_by_key(|it| *it.1)?.0;
        (2 * roofed > storeys.iter().sum::<u64>()).then_some(busiest)
    }

    fn is_of_same(&self, other: &Self) -> bool {
        let [one, other] = [self, other].map(|Self { subject: it, .. }| {
            (
                it.edition,
                &it.rules,
                it.options.bots,
                it.options.random_starts,
            )
        });
        one == other
    }
}
