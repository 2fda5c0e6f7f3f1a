//! The overlay that graphs the connection, and the notice that it has been lost.

use std::{collections::VecDeque, time::Duration};

use fyrox::{
    core::pool::Handle,
    gui::{UiNode, UserInterface},
};
use glam::{Vec2, vec2};
use muster_world::{Client, ClientStats, Status};

use super::chart::{Chart, Plot, SAMPLES};
use crate::presentation::language::Translations;

/// Seconds that one sample covers.
const PERIOD: f32 = 0.2;
/// The top left corner of the graphs, and how far down the window the notice is.
const CORNER: Vec2 = vec2(16.0, 64.0);
const NOTICE_DEPTH: f32 = 0.3;

/// What is shown of this machine's connection. It has no widget, and keeps no figures, while
/// there is nothing to show.
#[derive(Default)]
pub(crate) struct NetGraph {
    was_pressed: bool,
    recording: Option<Recording>,
    notice: Option<Handle<Chart>>,
}

struct Recording {
    chart: Handle<Chart>,
    /// The figures at the end of the last sample, and the seconds since.
    before: ClientStats,
    since: f32,
    samples: VecDeque<Sample>,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    seconds: f32,
    round_trip: Duration,
    snapshots: u64,
    missed: u64,
    bytes_in: u64,
    bytes_out: u64,
    corrections: u64,
    metres: f64,
}

impl NetGraph {
    /// Each frame. The graphs come or go whenever `is_pressed` becomes true.
    pub fn update(
        &mut self,
        (client, words): (&Client, &Translations),
        is_pressed: bool,
        dt: f32,
        ui: &mut UserInterface,
        canvas: Handle<UiNode>,
    ) {
        if !std::mem::replace(&mut self.was_pressed, is_pressed) && is_pressed {
            match self.recording.take() {
                Some(recording) => Chart::remove(recording.chart, ui),
                None => self.recording = Some(Recording::new(client, words, ui, canvas)),
            }
        }
        if let Some(recording) = &mut self.recording {
            recording.update(client, words, dt, ui);
        }
        if *client.status() == Status::Reconnecting {
            let notice = *self.notice.get_or_insert_with(|| Chart::add(ui, canvas));
            let middle = vec2(ui.screen_size().x / 2.0, ui.screen_size().y * NOTICE_DEPTH);
            Chart::announce(notice, ui, middle, words.text("net-reconnecting"));
        } else if let Some(notice) = self.notice.take() {
            Chart::remove(notice, ui);
        }
    }

    /// Takes its widgets out of `ui`.
    pub fn remove(self, ui: &mut UserInterface) {
        let graphs = self.recording.map(|recording| recording.chart);
        for chart in graphs.into_iter().chain(self.notice) {
            Chart::remove(chart, ui);
        }
    }
}

impl Recording {
    fn new(
        client: &Client,
        words: &Translations,
        ui: &mut UserInterface,
        canvas: Handle<UiNode>,
    ) -> Self {
        let recording = Self {
            chart: Chart::add(ui, canvas),
            before: client.stats(),
            since: 0.0,
            samples: VecDeque::new(),
        };
        recording.draw(client, words, ui);
        recording
    }

    fn update(&mut self, client: &Client, words: &Translations, dt: f32, ui: &mut UserInterface) {
        self.since += dt;
        if self.since < PERIOD {
            return;
        }
        let now = client.stats();
        let before = std::mem::replace(&mut self.before, now);
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            seconds: std::mem::take(&mut self.since),
            round_trip: now.round_trip,
            snapshots: now.snapshots.saturating_sub(before.snapshots),
            missed: now.snapshots_missed.saturating_sub(before.snapshots_missed),
            bytes_in: now.bytes_in.saturating_sub(before.bytes_in),
            bytes_out: now.bytes_out.saturating_sub(before.bytes_out),
            corrections: now.corrections.saturating_sub(before.corrections),
            metres: now.corrected_metres - before.corrected_metres,
        });
        self.draw(client, words, ui);
    }

    fn draw(&self, client: &Client, words: &Translations, ui: &mut UserInterface) {
        let all = self
            .samples
            .iter()
            .copied()
            .fold(Sample::default(), Sample::then);
        let plot = |key, reading, least_top, value: fn(&Sample) -> f32| Plot {
            caption: words.text(key),
            reading,
            least_top,
            values: self.samples.iter().map(value).collect(),
        };
        let unit = |key, value: String| words.format(key, &[("value", value.into())]);
        let ping = unit("net-milliseconds", format!("{:.0}", all.ping()));
        let loss = unit("net-percent", format!("{:.1}", all.loss()));
        let [down, up] = [all.down(), all.up()].map(|it| unit("net-rate", format!("{it:.1}")));
        let (count, metres) = (all.corrections.into(), format!("{:.2}", all.metres).into());
        let corrections = words.format("net-corrected", &[("count", count), ("metres", metres)]);
        let plots = vec![
            plot("net-ping", ping, 100.0, Sample::ping),
            plot("net-loss", loss, 25.0, Sample::loss),
            plot("net-in", down, 5.0, Sample::down),
            plot("net-out", up, 5.0, Sample::up),
            plot("net-corrections", corrections, 3.0, |s| {
                s.corrections as f32
            }),
        ];
        let notes = match client.last_misprediction() {
            Some(wrong) => vec![
                words.format(
                    "net-misprediction",
                    &[("tick", wrong.tick.to_string().into())],
                ),
                words.explain(&wrong.field),
            ],
            None => vec![words.text("net-no-misprediction")],
        };
        Chart::plot(self.chart, ui, CORNER, plots, notes);
    }
}

impl Sample {
    /// This and the next as one.
    fn then(self, next: Self) -> Self {
        Self {
            seconds: self.seconds + next.seconds,
            round_trip: next.round_trip,
            snapshots: self.snapshots + next.snapshots,
            missed: self.missed + next.missed,
            bytes_in: self.bytes_in + next.bytes_in,
            bytes_out: self.bytes_out + next.bytes_out,
            corrections: self.corrections + next.corrections,
            metres: self.metres + next.metres,
        }
    }

    fn ping(&self) -> f32 {
        self.round_trip.as_secs_f32() * 1000.0
    }

    fn loss(&self) -> f32 {
        100.0 * self.missed as f32 / (self.missed + self.snapshots).max(1) as f32
    }

    fn down(&self) -> f32 {
        self.bytes_in as f32 / 1000.0 / self.seconds.max(PERIOD)
    }

    fn up(&self) -> f32 {
        self.bytes_out as f32 / 1000.0 / self.seconds.max(PERIOD)
    }
}
