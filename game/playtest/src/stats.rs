//! Estimates and their intervals. What happens within a match hangs together, so only whole matches
//! count as independent.

use statrs::{
    distribution::{ContinuousCDF, Normal, StudentsT},
    function::beta::checked_beta_reg,
};

use crate::Estimate;

/// The chance that an interval in a report misses the truth.
pub(crate) const RISK: f64 = 0.05;

/// How many standard errors a two-sided interval with this risk reaches.
pub(crate) fn z(risk: f64) -> f64 {
    Normal::standard().inverse_cdf(1.0 - risk / 2.0)
}

/// The risk at which an effect must just pass, so that it would pass at `risk` four times in five.
pub(crate) fn risk_with_power(risk: f64) -> f64 {
    let normal = Normal::standard();
    2.0 * normal.sf(z(risk) + normal.inverse_cdf(0.8))
}

/// The same as [`z`], where the error is itself estimated from so many matches.
fn t(risk: f64, matches: usize) -> f64 {
    let freedom = matches.saturating_sub(1).min(1000) as f64;
    StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |it| it.inverse_cdf(1.0 - risk / 2.0))
}

/// A share of trials that come in matches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proportion {
    pub share: f64,
    /// How many independent trials would tell as much.
    worth: f64,
    matches: usize,
}

impl Proportion {
    /// From each match's hits and trials; `None` without a trial.
    pub fn of(matches: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let matches: Vec<_> = matches.into_iter().filter(|it| it.1 > 0.0).collect();
        let sum = |sum: (f64, f64), one: &(f64, f64)| (sum.0 + one.0, sum.1 + one.1);
        let (hits, trials) = matches.iter().fold((0.0, 0.0), sum);
        let (share, count) = (hits / trials, matches.len() as f64);
        let spread: f64 = matches.iter().map(|it| (it.0 - share * it.1).powi(2)).sum();
        let variance = spread / trials.powi(2) * count / (count - 1.0);
        // With every trial a hit there is no spread to go by, and a finding must not rest on that.
        let worth = match share {
            1.0.. => count,
            _ => trials.min(share * (1.0 - share) / variance),
        };
        (trials > 0.0).then_some(Self {
            share,
            worth,
            matches: matches.len(),
        })
    }

    /// A share that is known, and not measured.
    pub fn exactly(share: f64) -> Self {
        Self {
            share,
            worth: f64::INFINITY,
            matches: usize::MAX,
        }
    }

    /// As it would be from `factor` times the matches.
    pub fn times(self, factor: f64) -> Self {
        Self {
            worth: self.worth * factor,
            matches: (self.matches as f64 * factor) as usize,
            ..self
        }
    }

    /// The same certainty about a better estimate of the share.
    pub fn about(self, share: f64) -> Self {
        Self { share, ..self }
    }

    /// Korn and Graubard's interval: Clopper and Pearson's, for what the trials are worth.
    pub fn interval(self, risk: f64) -> [f64; 2] {
        if self.matches < 2 {
            return [0.0, 1.0];
        }
        if self.worth.is_infinite() {
            return [self.share; 2];
        }
        let trials = self.worth * (z(risk) / t(risk, self.matches)).powi(2);
        let (hits, misses) = (self.share * trials, (1.0 - self.share) * trials);
        [
            beta_quantile(hits, misses + 1.0, risk / 2.0).min(self.share),
            (1.0 - beta_quantile(misses, hits + 1.0, risk / 2.0)).max(self.share),
        ]
    }

    pub fn estimate(self) -> Estimate {
        Estimate::new(self.share, self.interval(RISK))
    }

    /// Whether it is above `other` by more than chance, by Newcombe's interval for a difference.
    pub fn exceeds(self, other: Self, risk: f64) -> bool {
        let ([low, _], [_, high]) = (self.interval(risk), other.interval(risk));
        self.share - other.share > (self.share - low).hypot(high - other.share)
    }
}

/// By bisection, which ends for any parameters; the library's own inverse is an open loop.
fn beta_quantile(a: f64, b: f64, probability: f64) -> f64 {
    let (mut low, mut high) = (0.0_f64, 1.0);
    for _ in 0..30 {
        let middle = low.midpoint(high);
        match checked_beta_reg(a, b, middle) {
            Ok(below) if below < probability => low = middle,
            _ => high = middle,
        }
    }
    low
}

/// How long something was waited for, and whether it then came.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wait {
    /// Which match; the waits of one are next to each other.
    pub of_match: usize,
    pub seconds: f64,
    pub came: bool,
}

/// Kaplan and Meier's estimate of the share that has come by each time. A wait that was cut short
/// counts for as long as it lasted.
pub(crate) struct Curve {
    waits: Vec<Wait>,
    steps: Vec<(f64, f64)>,
}

impl Curve {
    pub fn new(waits: Vec<Wait>) -> Self {
        let mut sorted = waits.clone();
        sorted.sort_by(|a, b| a.seconds.total_cmp(&b.seconds).then(b.came.cmp(&a.came)));
        let (mut waiting, mut steps) = (1.0, Vec::new());
        for (done, wait) in sorted.iter().enumerate().filter(|(_, wait)| wait.came) {
            waiting *= 1.0 - 1.0 / (sorted.len() - done) as f64;
            steps.push((wait.seconds, 1.0 - waiting));
        }
        Self { waits, steps }
    }

    /// The share that comes within so many seconds.
    pub fn within(&self, seconds: f64) -> Option<Proportion> {
        let count = |waits: &[Wait]| {
            let hits = waits.iter().filter(|it| it.came && it.seconds <= seconds);
            let known = waits.iter().filter(|it| it.came || it.seconds >= seconds);
            (hits.count() as f64, known.count() as f64)
        };
        let matches = self.waits.chunk_by(|a, b| a.of_match == b.of_match);
        let step = self.steps.iter().rfind(|(time, _)| *time <= seconds);
        Some(Proportion::of(matches.map(count))?.about(step.map_or(0.0, |step| step.1)))
    }

    /// With Woodruff's interval; `None` if half never come.
    pub fn median(&self) -> Option<Estimate> {
        let quantile = |share: f64| {
            let step = self.steps.iter().find(|step| step.1 >= share - 1e-9);
            step.map(|step| step.0)
        };
        let median = quantile(0.5)?;
        let longest = self.waits.iter().map(|it| it.seconds).fold(0.0, f64::max);
        let shares = self.within(median)?.about(0.5).interval(RISK);
        Some(Estimate::new(
            median,
            shares.map(|share| quantile(share).unwrap_or(longest)),
        ))
    }
}

/// A figure of the sums of each match's numbers, from 0 to `most`. Its interval is the jackknife's,
/// which leaves out one match at a time.
pub(crate) fn jackknife(
    matches: &[Vec<f64>],
    most: f64,
    figure: impl Fn(&[f64]) -> f64,
) -> Option<Estimate> {
    let mut sums = vec![0.0; matches.first()?.len()];
    for one in matches {
        sums.iter_mut().zip(one).for_each(|(sum, it)| *sum += it);
    }
    let value = Some(figure(&sums)).filter(|value| value.is_finite())?;
    let without = |one: &Vec<f64>| {
        let rest: Vec<_> = sums.iter().zip(one).map(|(sum, it)| sum - it).collect();
        figure(&rest)
    };
    let partial: Vec<_> = matches.iter().map(without).collect();
    let count = partial.len() as f64;
    let mean = partial.iter().sum::<f64>() / count;
    let spread: f64 = partial.iter().map(|it| (it - mean).powi(2)).sum();
    let reach = t(RISK, partial.len()) * (spread * (count - 1.0) / count).sqrt();
    // A reach that is no number, as with one match, leaves the whole range.
    let interval = [(value - reach).max(0.0), (value + reach).min(most)];
    Some(Estimate::new(value.min(most), interval))
}

/// To so many decimals, which keeps a report short and lets it be read back exactly.
pub(crate) fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (number * scale).round() / scale + 0.0
}

/// A place, to the centimetre.
pub(crate) fn place(position: muster_world::Vec3) -> [f32; 3] {
    position.to_array().map(|it| rounded(it.into(), 2) as f32)
}
