//! Going back and forth between the lobby and a match.

use crate::window::Display;

/// By then the caches of the renderer and the allocator have filled.
const SETTLED: usize = 5;
/// The allocator still takes a step of a mebibyte or two now and then.
const MAX_GROWTH_KIB: u64 = 8 * 1024;

#[test]
fn twenty_trips_leave_no_node_widget_or_memory_behind() {
    let display = Display::start();
    let window = display.open("Ada", "host --bind 127.0.0.1:0 --map ring --bots 3");
    let before = window.arrives("lobby").0["counts"].clone();
    assert_eq!(before["nodes"], 0);
    let mut memory = Vec::new();
    for _ in 0..20 {
        window.click("Start");
        let playing = window.until("a pawn", |screen| {
            screen.is_at("match") && screen.pawn(0).is_some()
        });
        assert!(playing.0["counts"]["nodes"].as_u64() > Some(10));
        window.press("Escape");
        window.click("End match");
        window.click("Yes, end it");
        window.arrives("lobby");
        window.until("as much as before", |screen| screen.0["counts"] == before);
        memory.push(window.memory());
    }
    println!("{before}; KiB after each trip: {memory:?}");
    let least = |trips: &[u64]| *trips.iter().min().unwrap();
    let (early, late) = (least(&memory[SETTLED..][..3]), least(&memory[17..]));
    assert!(late < early + MAX_GROWTH_KIB, "{memory:?}");
}
