//! `playtest --sweep`: one playtest for each value of a rule, or each number of bots.

use std::str::FromStr;

use muster_playtest::{Batch, Playtest, Sweep, SweepValue};

use super::{PlaytestArgs, progress::Meter};
use crate::{
    process::failure::Failure,
    session::{Library, flags::MAX_SEATS},
};

/// The key that is no rule.
const BOTS: &str = "bots";

/// `KEY=A,B,C`.
#[derive(Clone, Debug)]
pub(in crate::cli) struct SweepFlag {
    key: String,
    values: Vec<String>,
}

impl FromStr for SweepFlag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, values) = text.split_once('=').unwrap_or_default();
        let values: Vec<_> = values.split(',').map(|it| it.trim().to_owned()).collect();
        if key.trim().is_empty() || values.iter().any(String::is_empty) {
            return Err("write KEY=A,B,C, such as bots=4,8,12 or score_goal=10,25".into());
        }
        if values.len() > Sweep::MAX_VALUES {
            return Err(format!("a sweep has up to {} values", Sweep::MAX_VALUES));
        }
        if let Some((_, twice)) =
            (values.iter().enumerate()).find(|(at, it)| values[..*at].contains(it))
        {
            return Err(format!("`{twice}` is there twice"));
        }
        let key = key.trim().into();
        Ok(Self { key, values })
    }
}

impl SweepFlag {
    fn plan(
        &self,
        args: &PlaytestArgs,
        value: &str,
        library: &Library,
    ) -> Result<(Playtest, Vec<String>), Failure> {
        let mut args = args.clone();
        if self.key.eq_ignore_ascii_case(BOTS) {
            let bots = value.parse().ok();
            let bots = bots.filter(|&bots: &u16| (1..=MAX_SEATS).contains(&bots.into()));
            let wrong = || Failure::usage(format!("`bots` is a number from 1 to {MAX_SEATS}"));
            args.bots = bots.ok_or_else(wrong)?;
        } else {
            args.set.push(format!("{}={value}", self.key));
        }
        Ok((args.playtest(library)?, args.set))
    }

    /// Every value is checked before any is played.
    pub(super) fn play(&self, args: &PlaytestArgs, library: &Library) -> Result<Sweep, Failure> {
        let plan = |value: &String| {
            let planned = self.plan(args, value, library);
            planned.map_err(|failure| Failure {
                message: format!("with {}={value}: {}", self.key, failure.message),
                ..failure
            })
        };
        let tests = self
            .values
            .iter()
            .map(plan)
            .collect::<Result<Vec<_>, _>>()?;
        let mut meter = Meter::new(args.progress, tests.len() as u32)?;
        let mut sweep = Sweep::new(&self.key);
        for (value, (test, overrides)) in self.values.iter().zip(tests) {
            let turn = sweep.values.len() as u32;
            let mut report = Batch::new(test).play(None, |it| meter.show(turn, it))?;
            report.overrides = overrides;
            let value = value.clone();
            sweep.values.push(SweepValue { value, report });
        }
        Ok(sweep)
    }
}
