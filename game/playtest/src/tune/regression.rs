//! Bayesian logistic regression on sparse terms, each with a normal prior.

use rand::Rng;
use statrs::distribution::{ContinuousCDF, Normal};

/// Newton steps for each fit, and sweeps of coordinate descent for each step. A fit goes on from the last.
const STEPS: usize = 3;
const SWEEPS: usize = 12;

/// For each term, the rows that have it, and its value in each.
pub(super) type Columns = [Vec<(usize, f32)>];

/// What was counted in one row.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub hits: f32,
    pub trials: f32,
}

pub(super) struct Regression {
    /// The most probable weight of each term.
    pub weights: Vec<f32>,
    /// One over each weight's variance, before any row and given all.
    prior: Vec<f32>,
    posterior: Vec<f32>,
}

pub(super) fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

impl Regression {
    /// With each weight's standard deviation before any row.
    pub fn new(deviations: &[f32]) -> Self {
        let prior: Vec<_> = deviations.iter().map(|it| it.powi(-2)).collect();
        Self {
            weights: vec![0.0; prior.len()],
            posterior: prior.clone(),
            prior,
        }
    }

    pub fn fit(&mut self, columns: &Columns, rows: &[Tally]) {
        for _ in 0..STEPS {
            let mut odds = vec![0.0; rows.len()];
            for (column, weight) in columns.iter().zip(&self.weights) {
                column
                    .iter()
                    .for_each(|&(row, value)| odds[row] += weight * value);
            }
            let slopes = rows.iter().zip(odds).map(|(row, odds)| {
                let chance = logistic(odds);
                let slope = row.hits - row.trials * chance;
                // A row that is far from its forecast would make the step overshoot.
                let curvature = (row.trials * chance * (1.0 - chance)).max(slope.abs() / 3.0);
                (slope, curvature)
            });
            let (mut slopes, curvatures): (Vec<_>, Vec<_>) = slopes.unzip();
            for (term, column) in columns.iter().enumerate() {
                let own = column
                    .iter()
                    .map(|&(row, value)| curvatures[row] * value * value);
                self.posterior[term] = self.prior[term] + own.sum::<f32>();
            }
            for (term, column) in (0..SWEEPS).flat_map(|_| columns.iter().enumerate()) {
                let slope: f32 = column.iter().map(|&(row, value)| slopes[row] * value).sum();
                let step = (slope - self.prior[term] * self.weights[term]) / self.posterior[term];
                self.weights[term] += step;
                for &(row, value) in column {
                    slopes[row] -= curvatures[row] * value * step;
                }
            }
        }
    }

    /// The standard deviation of a weight, were the others known.
    pub fn deviation(&self, term: usize) -> f32 {
        self.posterior[term].sqrt().recip()
    }

    /// Weights that could be the true ones, with their errors times `boldness`.
    pub fn draw(&self, boldness: f32, random: &mut impl Rng) -> Vec<f32> {
        let drawn = self.weights.iter().enumerate().map(|(term, weight)| {
            let error = Normal::standard().inverse_cdf(random.random_range(0.001..0.999));
            weight + boldness * self.deviation(term) * error as f32
        });
        drawn.collect()
    }
}
