//! Metrics and the health check.

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
};

use super::{RING, Site};
use crate::program::{Program, wait_for};

fn ask(address: &str, request: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let mut answer = String::new();
    // A server that refuses a request may hang up before all of it is sent.
    _ = stream.write_all(format!("{request}\r\n\r\n").as_bytes());
    _ = stream.read_to_string(&mut answer);
    answer
}

fn wait_for_page(address: &str, path: &str, words: &str) -> String {
    let get = || ask(address, &format!("GET {path} HTTP/1.1\r\nHost: here"));
    wait_for(
        || format!("`{words}` in:\n{}", get()),
        || Some(get()).filter(|page| page.contains(words)),
    )
}

/// Waits for a counter to reach `least`.
pub(super) fn wait_for_count(address: &str, name: &str, least: u64) {
    wait_for(
        || format!("`{name}` to reach {least}"),
        || (count(address, name)? >= least).then_some(()),
    );
}

fn count(address: &str, name: &str) -> Option<u64> {
    let page = ask(address, "GET /metrics HTTP/1.1");
    page.lines()
        .find_map(|line| line.strip_prefix(name)?.trim().parse().ok())
}

pub(super) fn endpoint(server: &Program) -> String {
    let record = server.wait_for_record("metrics");
    record["addr"].as_str().unwrap().into()
}

#[test]
fn metrics_follow_the_match_on_loopback_and_shrug_off_bad_requests() {
    let site = Site::new(format!("log.format = 'json'\nmetrics.port = 0\n{RING}"));
    let mut server = site.serve("--bots 1 --max-spectators 0");
    let address = endpoint(&server);
    assert!(address.starts_with("127.0.0.1:"));
    let _client = server.client("");
    server.client("--spectate").exits_with(3);
    server.wait_for_play();
    server.type_in("next");
    for words in [
        "muster_participants{role=\"player\"} 1",
        "muster_participants{role=\"bot\"} 1",
        "muster_matches_total{outcome=\"finished\"} 1",
        "muster_rejections_total{reason=\"spectators_full\"} 1",
        "muster_match{map=\"ring\"",
    ] {
        let page = wait_for_page(&address, "/metrics", words);
        assert!(!page.contains("muster_tick_duration_seconds_count 0"));
    }
    let page = wait_for_page(&address, "/metrics", "muster_sent_bytes_total");
    assert!(!page.contains("muster_sent_bytes_total 0"), "{page}");

    let _silent: Vec<_> = (0..40).map(|_| TcpStream::connect(&address)).collect();
    assert!(ask(&address, "POST /healthz HTTP/1.1").starts_with("HTTP/1.1 405"));
    assert!(ask(&address, "GET /other HTTP/1.1").starts_with("HTTP/1.1 404"));
    let huge = format!("GET /metrics HTTP/1.1\r\nX: {}", "x".repeat(100_000));
    assert!(!ask(&address, &huge).contains("200 OK"));
    wait_for_page(&address, "/healthz", "200 OK");
}

#[test]
fn the_health_check_fails_while_the_server_is_stalled() {
    // The server waits 2 s for each answer of an Agones sidecar, and this one never gives any.
    let sidecar = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = sidecar.local_addr().unwrap().port().to_string();
    let site = Site::new(format!("metrics.stall_seconds = 1\n{RING}"));
    let flags = "--metrics 0 --log-format json --agones";
    let server = site.start(flags, &[("AGONES_SDK_HTTP_PORT", &port)]);
    let address = endpoint(&server);
    wait_for_page(&address, "/healthz", "503 Service Unavailable");
    wait_for_page(&address, "/metrics", "200 OK");
    wait_for_page(&address, "/healthz", "200 OK");
}

#[test]
fn an_overloaded_server_warns_and_counts_its_dropped_ticks_and_is_healthy() {
    let site = Site::new(
        "[metrics]\nport = 0\n[rules]\ncountdown_seconds = 0\nscore_goal = 0\ntime_limit_seconds = 600",
    );
    let load = "--map foundry --bots 500 --max-players 500 --tick-rate 240 --wait-for 0";
    let mut server = site.serve(&format!("{load} --log-format json"));
    let address = endpoint(&server);
    server.wait_for_play();
    // A second's worth of ticks takes it longer than the health check allows a stall to.
    let ticks = || count(&address, "muster_tick_duration_seconds_count").unwrap();
    let mut seen = Vec::new();
    wait_for(
        || "ticks, one at a time".into(),
        || {
            let health = ask(&address, "GET /healthz HTTP/1.1");
            assert!(health.contains("200 OK"), "{health}");
            seen.push(ticks());
            seen.dedup();
            (seen.len() >= 20).then_some(())
        },
    );
    server.wait_to_hear("of 240 ticks a second");
    wait_for_count(&address, "muster_dropped_ticks_total", 1);
    server.type_in("quit");
    server.exits_with(0);
}
