//! Runs each measurement once, and prints the tables as `docs/performance.md` has them.

use std::collections::{BTreeMap, btree_map::Entry};

use crate::{
    Outcome, cars, collections,
    fight::{Fight, Venue},
    horde, levels, motor, playtest, poses, recording,
    sockets::{self, SocketCost},
    stages::{self, TickCost},
};

const CROWD: usize = 200;
const BATTLE: usize = 64;
const SQUAD: usize = 20;
const PARTY: usize = 8;
const LOSSY: &str = "The same as coded for a link that loses packets";

/// The most UDP payload for a player in a snapshot, in bytes.
const UDP_TARGET: f64 = 4.5;

/// A fight and what has been measured of it so far.
struct Subject {
    fight: Fight,
    tick: Option<TickCost>,
    sockets: Option<SocketCost>,
}

impl Subject {
    fn tick(&mut self) -> Outcome<TickCost> {
        let known = self.tick.take();
        let cost = known.map_or_else(|| stages::measure(&self.fight), Ok)?;
        Ok(self.tick.insert(cost).clone())
    }

    fn sockets(&mut self) -> Outcome<SocketCost> {
        let cost = self
            .sockets
            .map_or_else(|| sockets::measure(&self.fight), Ok)?;
        Ok(*self.sockets.insert(cost))
    }
}

pub struct Report {
    venue: Venue,
    subjects: BTreeMap<usize, Subject>,
    /// The rows of the table of targets.
    targets: Vec<String>,
    tables: Vec<String>,
}

impl Report {
    pub fn new() -> Outcome<Self> {
        Ok(Self {
            venue: Venue::load()?,
            subjects: BTreeMap::new(),
            targets: Vec::new(),
            tables: Vec::new(),
        })
    }

    /// Where a tick with 200 fighting pawns goes.
    pub fn stages(&mut self) -> Outcome {
        let cost = self.subject(CROWD)?.tick()?;
        let whole = cost.whole.mean_millis();
        let stages = cost.stages.iter();
        let mut times: Vec<_> = stages.map(|(name, t)| (*name, t.mean_millis())).collect();
        let rest = whole - times.iter().map(|(_, time)| time).sum::<f64>();
        times.extend([("the rest", rest), ("whole tick", whole)]);
        let row = |(name, time)| format!("{name} | {time:.3} ms | {:.0}%", 100.0 * time / whole);
        let head = format!("Stage, with {CROWD} players | Time | Share");
        self.tables.push(table(&head, times.into_iter().map(row)));
        Ok(())
    }

    /// Corrections in a match of cars, and a client's time for a rollback beside the server's.
    pub fn cars(&mut self) -> Outcome {
        let cost = cars::measure()?;
        let [own, others, ball] = &cost.errors;
        let sizes = [
            ("A correction of one's own car", &cost.corrections),
            ("One's own car on screen, from the server's", own),
            ("Another's car on screen, from the server's", others),
            ("The ball on screen, from the server's", ball),
        ];
        let rows = sizes.map(|(name, list)| {
            let cells = [50, 90, 99, 100].map(|percent| {
                let size = list.get(list.len().saturating_sub(1) * percent / 100);
                format!(" | {:.2} m", size.copied().unwrap_or_default())
            });
            name.to_owned() + &cells.concat()
        });
        let head = format!("{} cars | Median | 90% | 99% | Largest", cars::CARS);
        self.tables.push(table(&head, rows));

        let (seconds, count) = (
            f64::from(cars::SECONDS) * cars::CARS as f64,
            cost.rollbacks as f64,
        );
        let [client, server] = cost.millis.map(|all| all / count);
        let rows = [
            format!(
                "Corrections a second | {:.1}",
                cost.corrections.len() as f64 / seconds
            ),
            format!("Rollbacks a second | {:.1}", count / seconds),
            format!(
                "Ticks in a rollback | {:.1}",
                cost.replayed_ticks as f64 / count
            ),
            format!("Its time for a rollback | {client:.2} ms"),
            format!("The server's for as many ticks | {server:.2} ms"),
            format!(
                "Payload that it receives | {:.0} kbit/s",
                cost.kilobits_a_second
            ),
        ];
        self.tables.push(table("One of their clients | Mean", rows));
        Ok(())
    }

    /// Where a tick goes among crowds of monsters, beside the same match with none.
    pub fn horde(&mut self) -> Outcome {
        let costs = horde::CROWDS.map(horde::measure);
        let costs = costs.into_iter().collect::<Outcome<Vec<_>>>()?;
        let row = |name: &str, unit: &str, figure: &dyn Fn(&horde::HordeCost) -> f64| {
            let cells = costs
                .iter()
                .map(|cost| format!(" | {:.2} {unit}", figure(cost)));
            name.to_owned() + &cells.collect::<String>()
        };
        let stages = costs[0].stages.iter().map(|&(name, _)| {
            let time = |cost: &horde::HordeCost| {
                cost.stages
                    .iter()
                    .filter(|it| it.0 == name)
                    .map(|it| it.1)
                    .sum()
            };
            row(name, "ms", &time)
        });
        let totals = [
            row("whole tick, the client's work included", "ms", &|it| {
                it.whole[0]
            }),
            row("its 99th percentile", "ms", &|it| it.whole[1]),
            row("payload to the client", "kbit/s", &|it| {
                it.kilobits_a_second
            }),
        ];
        let head = horde::CROWDS
            .map(|monsters| format!(" | {monsters}"))
            .concat();
        let rows: Vec<_> = stages.chain(totals).collect();
        self.tables.push(table(&format!("Monsters{head}"), rows));
        Ok(())
    }

    /// Payload and time beside `bevy_replicon`'s.
    pub fn replication(&mut self) -> Outcome {
        for players in [BATTLE, CROWD] {
            let [ours, lossy, peer] = poses::compare(&self.subject(players)?.fight)?;
            let figure = format!("Payload a moving player a snapshot, {players} players");
            self.beside(&figure, "B", ours.bytes, ("bevy_replicon", peer.bytes), 4.0);
            self.beside(LOSSY, "B", lossy.bytes, ("bevy_replicon", peer.bytes), 4.0);
            if players == CROWD {
                let peer = ("bevy_replicon", peer.time.mean_millis());
                let figure = format!("Replicating {CROWD} players to {CROWD} clients");
                self.beside(&figure, "ms", ours.time.mean_millis(), peer, 10.0);
                self.beside(LOSSY, "ms", lossy.time.mean_millis(), peer, 10.0);
                let whole = self.subject(CROWD)?.tick()?.whole.mean_millis();
                let figure = format!("A whole tick with {CROWD} players fighting");
                self.beside(&figure, "ms", whole, peer, 2.0);
            }
        }
        Ok(())
    }

    /// What recording a replay adds to a tick, and how large that gets.
    pub fn recording(&mut self) -> Outcome {
        let mut rows = Vec::new();
        for players in [PARTY, BATTLE, CROWD] {
            let cost = recording::measure(&self.subject(players)?.fight)?;
            let [plain, recorded] = cost.ticks.each_ref().map(|it| it.mean_millis() * 1e3);
            let figure = format!("Recording a replay, a tick of {players} players");
            self.beside(&figure, "µs", recorded - plain, ("the tick", plain), 10.0);
            let [plain, recorded] = cost.ticks.each_ref().map(|it| it.worst_millis());
            let size = cost.bytes_a_minute / 1e3;
            rows.push(format!(
                "{players} | {size:.0} kB | {plain:.2} ms | {recorded:.2} ms"
            ));
        }
        let head = "Players | A minute of replay | Slowest tick | The same, recording";
        self.tables.push(table(head, rows));
        Ok(())
    }

    /// What an inventory costs while it does not change, beside an actor without one.
    pub fn collections(&mut self) -> Outcome {
        let (actors, slots) = (collections::ACTORS, collections::SLOTS);
        let cases = [
            "No inventory".into(),
            format!("{slots} unchanged slots"),
            "The same, in a part that has a `step`".into(),
        ];
        let times = cases.into_iter().zip(collections::compare()?);
        let rows = times.map(|(case, time): (String, _)| format!("{case} | {time:.2} µs"));
        let head = format!("One of {actors} actors at rest | A tick, on the server and a client");
        self.tables.push(table(&head, rows));
        Ok(())
    }

    /// A character's move beside Rapier's.
    pub fn motor(&mut self) -> Outcome {
        let levels = levels::read_all()?;
        if levels.is_empty() {
            let row = "One character move | skipped: MUSTER_LEVELS is not set | | | ";
            self.targets.push(row.into());
        }
        for level in levels {
            eprintln!("Moving characters on {}", level.name);
            let figure = format!("One character move on {}", level.name);
            let [ours, theirs] = motor::compare(level)?;
            self.beside(&figure, "µs", ours, ("Rapier", theirs), 10.0);
        }
        Ok(())
    }

    /// Whole bot matches beside the time that Rapier takes merely to move as many pawns.
    pub fn playtest(&mut self) -> Outcome {
        let levels = levels::read_all()?;
        if levels.is_empty() {
            let row = "A second of a playtest | skipped: MUSTER_LEVELS is not set | | | ";
            self.targets.push(row.into());
        }
        let mut speeds = Vec::new();
        for level in levels {
            let name = level.name.clone();
            eprintln!("Playtesting {name}");
            let course = playtest::Course::import(&level.file)?;
            let [_, rapier] = motor::compare(level)?;
            let mut row = name.clone();
            for (bots, matches) in playtest::LOADS {
                let millis = course.millis_a_second(bots, matches)?;
                let moving = (
                    "Rapier's moves alone",
                    rapier * f64::from(bots) * 60.0 / 1e3,
                );
                let figure = format!("A second of a playtest on {name}, {bots} bots");
                self.beside(&figure, "ms", millis, moving, 5.0);
                row += &format!(" | {:.0} times real time", 1e3 / millis);
            }
            speeds.push(row);
        }
        if !speeds.is_empty() {
            let loads = playtest::LOADS.map(|(bots, _)| format!("{bots} bots"));
            let head = format!("A playtest on one core | {}", loads.join(" | "));
            self.tables.push(table(&head, speeds));
        }
        Ok(())
    }

    /// All that a client of a 64-player fight is sent.
    pub fn udp(&mut self) -> Outcome {
        let cost = self.subject(BATTLE)?.sockets()?;
        let (all, snapshots, messages) = (cost.payload, cost.snapshots, cost.messages);
        self.targets.push(format!(
            "UDP payload a player a snapshot, {BATTLE} players | {all:.2} B \
             (snapshots {snapshots:.2}, messages {messages:.2}, QUIC {:.2}) | | {UDP_TARGET:.2} B | {}",
            all - snapshots - messages,
            verdict(all, UDP_TARGET)
        ));
        Ok(())
    }

    /// Time and memory as the number of players grows.
    pub fn scale(&mut self) -> Outcome {
        let mut rows: Vec<String> = Vec::new();
        for players in [SQUAD, BATTLE, CROWD] {
            let subject = self.subject(players)?;
            let (tick, sockets, fight) = (subject.tick()?, subject.sockets()?, &subject.fight);
            let time = |millis: f64| format!("{millis:.2} ms");
            let heap = |bytes: usize| {
                let (all, each) = (bytes as f64 / 1e6, bytes / players / 1000);
                format!("{all:.1} MB, {each} kB a player")
            };
            let cells = [
                ("Pawns alive", format!("{:.1}", fight.pawns)),
                ("Deaths a second", format!("{:.1}", fight.deaths_a_second)),
                ("Tick", time(tick.whole.mean_millis())),
                ("Slowest tick", time(tick.whole.worst_millis())),
                ("Heap", heap(tick.bytes)),
                ("With sockets: game thread", time(sockets.game_millis)),
                ("With sockets: network thread", time(sockets.network_millis)),
                ("With sockets: heap", heap(sockets.bytes)),
                (
                    "UDP payload a player a snapshot",
                    format!("{:.2} B", sockets.payload),
                ),
                (
                    "Datagrams delivered",
                    format!("{:.1}%", sockets.delivered * 100.0),
                ),
            ];
            if rows.is_empty() {
                rows.extend(cells.iter().map(|(name, _)| name.to_string()));
            }
            for (row, (_, cell)) in rows.iter_mut().zip(cells) {
                *row += &format!(" | {cell}");
            }
        }
        let head = format!("Players | {SQUAD} | {BATTLE} | {CROWD}");
        self.tables.push(table(&head, rows));
        Ok(())
    }

    /// Prints all that has been measured.
    pub fn finish(self) {
        let head = "Figure | Muster | Baseline | Target | Result";
        let targets = (!self.targets.is_empty()).then(|| table(head, self.targets));
        for table in targets.iter().chain(&self.tables) {
            println!("\n{table}");
        }
    }

    fn subject(&mut self, players: usize) -> Outcome<&mut Subject> {
        let seconds = match players {
            PARTY => 60,
            BATTLE => 10,
            _ => 3,
        };
        Ok(match self.subjects.entry(players) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Subject {
                fight: Fight::record(&self.venue, players, seconds)?,
                tick: None,
                sockets: None,
            }),
        })
    }

    /// Adds a figure whose target is its baseline divided by `divisor`.
    fn beside(&mut self, figure: &str, unit: &str, ours: f64, baseline: (&str, f64), divisor: f64) {
        let ((name, theirs), target) = (baseline, baseline.1 / divisor);
        self.targets.push(format!(
            "{figure} | {ours:.2} {unit} | {name}: {theirs:.2} {unit} | 1/{divisor}: {target:.2} {unit} | {}: 1/{:.1}",
            verdict(ours, target),
            theirs / ours
        ));
    }
}

fn verdict(figure: f64, target: f64) -> &'static str {
    if figure <= target { "met" } else { "MISSED" }
}

/// A Markdown table with straight columns, from rows whose cells are parted by `|`.
fn table(head: &str, rows: impl IntoIterator<Item = String>) -> String {
    let cells = |row: String| Vec::from_iter(row.split('|').map(|cell| cell.trim().to_owned()));
    let mut rows: Vec<_> = [head.into()].into_iter().chain(rows).map(cells).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..rows[0].len()).filter_map(width).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths);
        let cells = cells.map(|(cell, &width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|"
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
