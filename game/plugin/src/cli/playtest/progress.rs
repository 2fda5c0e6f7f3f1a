//! Showing how far playtests have got, and stopping them when asked.

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressStyle};
use muster_playtest::Progress;

use crate::process::{failure::Failure, interrupt::Interrupt, journal::say};

/// A bar on a terminal, or lines of JSON for another program. Dropping it clears the bar.
pub(super) struct Meter {
    bar: Option<ProgressBar>,
    told: Option<Progress>,
    playtests: u32,
    interrupt: Interrupt,
}

impl Meter {
    /// For so many playtests of one size, one after another.
    pub fn new(is_for_program: bool, playtests: u32) -> Result<Self, Failure> {
        let interrupt = Interrupt::watch();
        if is_for_program {
            interrupt.come_when_input_ends()?;
        }
        // It draws nothing where standard error is not a terminal.
        let template = "Playing {wide_bar} {pos}/{len} matches, {eta} to go. Ctrl-C stops";
        let style = ProgressStyle::with_template(template);
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Ok(Self {
            bar: (!is_for_program).then(|| ProgressBar::no_length().with_style(style)),
            told: None,
            playtests,
            interrupt,
        })
    }

    /// `turn` counts the playtests from 0.
    pub fn show(&mut self, turn: u32, mut progress: Progress) -> ControlFlow<()> {
        progress.done += turn * progress.matches;
        progress.matches *= self.playtests;
        match &self.bar {
            Some(bar) => {
                bar.set_length(progress.matches.into());
                bar.set_position(progress.done.into());
            }
            None if self.told.replace(progress) == Some(progress) => {}
            None => say(serde_json::json!(progress)),
        }
        match self.interrupt.has_come() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
