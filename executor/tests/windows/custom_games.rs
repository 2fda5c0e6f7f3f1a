//! Making, saving and sharing a custom game.

use std::fs;

use crate::{program::Program, window::Display};

#[test]
fn a_host_edits_and_saves_rules_that_a_late_guest_sees_and_keeps() {
    let display = Display::start();
    let host = display.open("Ada", "host --bind 127.0.0.1:0 --map ring --events log");
    host.click("Edit rules");
    let screen = host.sees("Spawn Policy");
    assert!(screen.places("Safest").len() == 2 && !screen.has("Friendly Fire"));
    host.click("Spawn Policy");
    host.click("Farthest");
    host.until("no Safest tab", |screen| !screen.has("Safest"));
    host.click("Reset");
    host.sees("Safest");
    host.click("Score Goal");
    host.write("2.5\n");
    host.sees("“Score Goal” must be a whole number from 0");
    host.press("ctrl+a");
    host.write("7\n");
    host.sees("In Slayer: 25");

    host.pad(1, "East, Down, Down, South");
    host.steer(1, "Down", "Lives");
    host.pad(1, "Right");
    host.sees("“Flow: Lives” needs rounds");
    host.click("Done");
    host.click("Fix the rules to start");
    host.until("the flawed rule", |screen| {
        screen.focused().contains(&"Lives")
    });
    host.pad(1, "Left, East, Down, Down, South, South");
    let screen = host.sees("Remove…");
    let height = |text| screen.places(text)[0].0[1];
    let parts = ["WHEN ALL OF THESE HOLD", "Leader", "THEY GET", "Speed"];
    assert!(parts.map(height).is_sorted());
    host.steer(1, "Down", "Speed");
    host.pad(1, "Right, Right, East, East");
    host.sees("2 changes from Slayer");

    let guest = display.open("Bo", &format!("join {}", host.program.address()));
    let screen = guest.sees("2 changes from Slayer");
    assert!(screen.has("25 › 7") && screen.has("Traits 1: Speed") && screen.has("1.1"));
    guest.click("All rules");
    for name in ["../Quick\n", "QUICK\n"] {
        guest.click("Save as…");
        guest.sees("Save as a custom game");
        guest.write(name);
        if name == "QUICK\n" {
            guest.click("Replace");
        }
        guest.click("OK");
    }
    let file = guest.config("game_types/quick.gametype");

    fs::create_dir_all(host.config("game_types")).unwrap();
    fs::write(host.config("game_types/bad.gametype"), "nam = 1").unwrap();
    fs::copy(&file, host.config("game_types/gift.gametype")).unwrap();
    host.click("1 file does not load");
    host.sees("bad.gametype:1:");
    host.click("OK");

    host.click("Team Slayer");
    host.click("Yes, switch");
    host.steer(1, "Down", "QUICK");
    host.pad(1, "South");
    guest.until("the gift", |screen| screen.has("QUICK") && screen.has("7"));
    let saved = fs::read_to_string(&file).unwrap();
    assert!(
        saved.contains("description = ") && !saved.contains("flow"),
        "{saved}"
    );

    host.click("Delete…");
    host.click("Yes, delete");
    guest.until("no gift", |screen| !screen.has("QUICK"));
    assert!(!host.config("game_types/gift.gametype").exists());

    let server = Program::with(
        "serve --map ring --game-type quick --bind 127.0.0.1:0 --events log",
        |command| {
            command.arg("--data").arg(crate::program::data_folder());
            command.env("MUSTER_CUSTOM_GAMES", guest.config("game_types"))
        },
    );
    assert_eq!(server.wait_for_event("travel")["game_type"], "quick");
}
