//! A server's folder of replays, and the limit on its size.

use std::fs;

use super::{RING, Site};
use crate::replays::{files_in, replay};

#[test]
fn the_oldest_replays_make_room_unless_they_were_renamed() {
    let site = Site::new(format!("[replays]\nmax_megabytes = 0.25\n{RING}"));
    let folder = site.path("replays");
    fs::create_dir(&folder).unwrap();
    let names = [
        "2020-01-01_00-00-00_ring.replay",
        "2020-01-02_00-00-00_ring.replay",
        "final.replay",
        "notes.txt",
    ];
    for name in names {
        fs::write(folder.join(name), [0; 125_000]).unwrap();
    }
    site.serve("--wait-for 0 --bots 2 --for 1").exits_with(0);
    let mut files = files_in(&folder);
    assert_eq!(replay(&files.remove(1), "").exits_with(0), "");
    assert_eq!(files, [1, 2, 3].map(|at| folder.join(names[at])));
}

#[test]
fn a_replay_that_cannot_fit_is_cut_short_and_the_match_goes_on() {
    let site = Site::new(format!("[replays]\nmax_megabytes = 0.006\n{RING}"));
    let mut server = site.serve("--wait-for 0 --bots 4");
    server.wait_to_hear("its folder has reached the limit on its size");
    server.type_in("say still here");
    server.wait_for_event("notice");
    let [file] = files_in(&site.path("replays")).try_into().unwrap();
    assert!(fs::metadata(&file).unwrap().len() <= 6000);
    assert!(replay(&file, "").exits_with(0).contains("cut short"));
}
