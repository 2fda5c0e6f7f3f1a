//! The figures that Prometheus collects.

use std::{collections::BTreeMap, time::Duration};

use muster_net::LinkStats;
use muster_world::{ConnectionId, Event, EventKind, LogLine, MatchState, Server};
use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Registry, Unit},
};
use serde_json::Value;

use super::player_counts::PlayerCounts;
use crate::process::{journal, output_queue::OutputQueue};

type Labels = Vec<(&'static str, String)>;

pub(super) struct Metrics {
    participants: Family<Labels, Gauge>,
    connections: Gauge,
    playing: Family<Labels, Gauge>,
    matches: Family<Labels, Counter>,
    rejections: Family<Labels, Counter>,
    departures: Family<Labels, Counter>,
    tick: Histogram,
    dropped_ticks: Counter,
    dropped_lines: Family<Labels, Counter>,
    sent: Counter,
    received: Counter,
    /// As they were last counted.
    links: BTreeMap<ConnectionId, LinkStats>,
    shown_match: Labels,
    match_log: Option<OutputQueue>,
}

impl Metrics {
    pub fn new(match_log: Option<OutputQueue>) -> Self {
        let metrics = Self {
            participants: Family::default(),
            connections: Gauge::default(),
            playing: Family::default(),
            matches: Family::default(),
            rejections: Family::default(),
            departures: Family::default(),
            tick: Histogram::new(exponential_buckets(0.000_125, 2.0, 12)),
            dropped_ticks: Counter::default(),
            dropped_lines: Family::default(),
            sent: Counter::default(),
            received: Counter::default(),
            links: BTreeMap::new(),
            shown_match: Labels::new(),
            match_log,
        };
        // A series that starts at 1 would hide its first step from `rate`.
        for outcome in ["finished", "aborted"] {
            drop(metrics.matches.get_or_create(&label("outcome", outcome)));
        }
        metrics
    }

    /// A view of the same figures, for another thread.
    #[rustfmt::skip]
    pub fn registry(&self) -> Registry {
        let mut all = Registry::with_prefix("muster");
        all.register("participants", "Those in the match", self.participants.clone());
        all.register("connections", "Machines that are connected", self.connections.clone());
        all.register("match", "1 for the present match", self.playing.clone());
        all.register("matches", "Matches that have ended", self.matches.clone());
        all.register("rejections", "Players who were refused", self.rejections.clone());
        all.register("departures", "Participants who have left", self.departures.clone());
        all.register_with_unit("tick_duration", "The work of one tick", Unit::Seconds, self.tick.clone());
        all.register("dropped_ticks", "Ticks that an overloaded server never ran", self.dropped_ticks.clone());
        all.register("dropped_log_lines", "Lines that a log had no room for", self.dropped_lines.clone());
        all.register_with_unit("sent", "UDP payload to clients", Unit::Bytes, self.sent.clone());
        all.register_with_unit("received", "UDP payload from clients", Unit::Bytes, self.received.clone());
        all
    }

    pub fn time_tick(&self, work: Duration) {
        self.tick.observe(work.as_secs_f64());
    }

    /// `ticks` is the total so far.
    pub fn sample_losses(&self, ticks: u64) {
        let match_log_lines = self.match_log.as_ref().map_or(0, OutputQueue::dropped);
        let raise =
            |counter: &Counter, total: u64| counter.inc_by(total.saturating_sub(counter.get()));
        raise(&self.dropped_ticks, ticks);
        for (log, lines) in [("events", match_log_lines), ("stderr", journal::dropped())] {
            raise(&self.dropped_lines.get_or_create(&label("log", log)), lines);
        }
    }

    pub fn count(&self, event: &Event) {
        let (family, labels) = match &event.kind {
            EventKind::Results(_) => (&self.matches, label("outcome", "finished")),
            EventKind::State {
                to: MatchState::Aborted,
                ..
            } => (&self.matches, label("outcome", "aborted")),
            EventKind::Rejected(_) => (&self.rejections, reason(event)),
            EventKind::Left { .. } => (&self.departures, reason(event)),
            _ => return,
        };
        family.get_or_create(&labels).inc();
    }

    pub fn sample(&mut self, server: &Server) {
        let counts = PlayerCounts::of(server);
        for (role, count) in [
            ("player", counts.players),
            ("spectator", counts.spectators),
            ("bot", counts.bots),
        ] {
            let labels = label("role", role);
            self.participants.get_or_create(&labels).set(count.into());
        }

        let links: BTreeMap<_, _> = server.connections().collect();
        for (id, now) in &links {
            let last = self.links.remove(id).unwrap_or_default();
            self.sent
                .inc_by(now.bytes_out.saturating_sub(last.bytes_out));
            self.received
                .inc_by(now.bytes_in.saturating_sub(last.bytes_in));
        }
        self.connections.set(links.len() as i64);
        self.links = links;

        let (map, state) = (server.world().map(), server.world().game_state());
        let game_type = state.chosen_rules().game_type.as_deref();
        let stage = serde_json::to_value(state.match_state()).unwrap_or_default();
        let labels = [
            label("map", map.name()),
            label("game_type", game_type.unwrap_or_default()),
            label("state", stage.as_str().unwrap_or_default()),
        ];
        let labels = labels.concat();
        if labels != self.shown_match {
            self.playing.get_or_create(&labels).set(1);
            self.playing.remove(&self.shown_match);
            self.shown_match = labels;
        }
    }
}

/// A file's stem may hold what would end a label's value.
fn label(name: &'static str, value: &str) -> Labels {
    let is_awkward = |c: char| c.is_control() || c == '"' || c == '\\';
    vec![(name, value.replace(is_awkward, "_"))]
}

/// In the match log's words, which are few.
fn reason(event: &Event) -> Labels {
    let line = LogLine::of(event).map(|line| line.to_string());
    let fields: Value = serde_json::from_str(&line.unwrap_or_default()).unwrap_or_default();
    label("reason", fields["reason"].as_str().unwrap_or("other"))
}
