//! A server's memory over many matches. `MUSTER_MATCHES` sets how many.

use std::{collections::VecDeque, env, fs};

use super::Site;
use crate::program::{Program, wait_for};

const CONFIG: &str = "
bots = 4
tick_rate = 30
[metrics]
port = 0
[rules]
countdown_seconds = 0
time_limit_seconds = 0.5
tie = 'draw'
[[rotation]]
map = 'courtyard'
game_type = 'team_slayer'
[[rotation]]
map = 'ring'
";
/// The allocator's own swings are within this.
const MAX_GROWTH_KIB: u64 = 2048;

/// Resident memory in KiB, threads and open files.
fn usage(server: &Program) -> [u64; 3] {
    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    let figure = |name| {
        let line = status.lines().find_map(|line| line.strip_prefix(name));
        line.unwrap().trim_end_matches("kB").trim().parse().unwrap()
    };
    let files = fs::read_dir(format!("/proc/{}/fd", server.id())).unwrap();
    [figure("VmRSS:"), figure("Threads:"), files.count() as u64]
}

fn median(samples: &[[u64; 3]]) -> [u64; 3] {
    [0, 1, 2].map(|column| {
        let mut figures: Vec<_> = samples.iter().map(|sample| sample[column]).collect();
        figures.sort_unstable();
        figures[figures.len() / 2]
    })
}

#[test]
fn memory_stays_flat_while_clients_come_and_go() {
    let matches: usize = env::var("MUSTER_MATCHES").map_or(8, |count| count.parse().unwrap());
    let mut server = Site::new(CONFIG).serve("");
    // One stays throughout, so that there is always a match. The others stay for a few each.
    let _regular = server.client("--autoplay");
    let (mut visitors, mut samples) = (VecDeque::new(), Vec::new());
    for number in 1..=matches {
        if number % 3 == 1 {
            visitors.push_back(server.client("--autoplay --for 2"));
        }
        if visitors.len() > 2 {
            let mut visitor: Program = visitors.pop_front().unwrap();
            visitor.exits_with(0);
        }
        // Parsing the whole log each time would cost more than the matches do.
        let played = || server.read("log").matches(r#""event":"results""#).count();
        wait_for(
            || format!("match {number}:\n{}", server.read("stderr")),
            || (played() >= number).then_some(()),
        );
        samples.push(usage(&server));
        server.type_in("next");
        if number == 1 || number % 20 == 0 {
            println!("match {number}: KiB, threads, files {:?}", usage(&server));
        }
    }
    visitors.iter_mut().for_each(|it| _ = it.exits_with(0));
    let visits = server.wait_for_events("left", matches.div_ceil(3)).len();

    let quarter = matches / 4;
    let early = median(&samples[quarter..2 * quarter]);
    let late = median(&samples[3 * quarter..]);
    println!("{matches} matches, {visits} visits: second quarter {early:?}, last {late:?}");
    assert!(late[0] <= early[0] + MAX_GROWTH_KIB, "{samples:?}");
    assert!(late[1] <= early[1] && late[2] <= early[2], "{samples:?}");
}
