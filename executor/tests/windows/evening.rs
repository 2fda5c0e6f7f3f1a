//! Two people, from the main menu to a rematch.

use crate::{
    screen::{Screen, distance},
    window::{Display, Window},
};

#[test]
fn two_windows_go_from_the_menu_through_a_match_and_back_to_the_lobby() {
    let display = Display::start();
    let (ada, bo) = (display.open("Ada", ""), display.open("Bo", ""));
    let both = [&ada, &bo];
    let sides = |screen: &Screen| [screen.side_of("Ada"), screen.side_of("Bo")];

    ada.click("Host");
    ada.click("Copy invite");
    ada.sees("Copied");
    bo.click("Join");
    bo.sees("Where is the game?");
    bo.press("ctrl+v Return");
    for window in both {
        window.until("both in", |screen| {
            sides(screen) == [Some("Free-for-all"); 2]
        });
    }

    bo.click("Team Slayer");
    bo.click("Say something");
    bo.write("[b]ready[/b] <i>\n");
    for window in both {
        let screen = window.sees("[b]ready[/b] <i>");
        assert!(!screen.has("Red"), "only the host picks the game type");
    }

    ada.click("Test Team Slayer");
    for window in both {
        window.until("teams", |screen| {
            sides(screen) == [Some("Red"), Some("Blue")]
        });
    }
    // Red's bots will hunt Blue's only player.
    ada.click("Courtyard");
    for bots in 1..=5 {
        ada.click_at(ada.screen().places("+ Bot")[0].1);
        bo.until("a bot", |screen| screen.places("BOT").len() == bots);
    }

    ada.click("Start");
    count_down(&ada, &bo);

    let mut banners = [None, None];
    ada.until("both banners", |_| {
        for (banner, window) in banners.iter_mut().zip(both) {
            let screen = window.screen();
            let shown = screen.in_widget("Winner Banner");
            *banner = banner.take().or(shown.first().map(|text| text.to_string()));
        }
        banners.iter().all(Option::is_some)
    });
    let winner = match banners.each_ref().map(|banner| banner.as_deref().unwrap()) {
        ["Red Wins", "You Lose"] => "Red",
        ["You Lose", "Blue Wins"] => "Blue",
        other => panic!("the banners say {other:?}"),
    };

    for window in both {
        let screen = window.until("the results in the lobby", |screen| {
            screen.is_at("lobby") && screen.has("Close")
        });
        let table = screen.in_widget("Results Table");
        assert!(table.contains(&format!("Winner: {winner}").as_str()));
        assert!(
            table.windows(2).any(|pair| pair == [winner, "3"]),
            "{table:?}"
        );
        // Once in the list, and once as the heading of the rules.
        assert_eq!(screen.places("Test Team Slayer").len(), 2);
    }
    ada.click("Close");
    ada.until("no results", |screen| {
        screen.in_widget("Results Table").is_empty()
    });
    assert!(bo.settle().has("Close"), "each machine closes its own");

    ada.click_at(ada.screen().places("Bo")[0].1);
    ada.click("Kick");
    assert!(bo.sees("the host kicked you").is_at("menu"));
}

/// Bo holds a stick forward from before the start. Only one window can have the focus, so Ada's key comes after.
fn count_down(ada: &Window<'_>, bo: &Window<'_>) {
    bo.pad(1, "Sticks 0 1 0 0");
    let mut watches = [ada, bo].map(|window| (window, Watch::default()));
    let mut until_moved = |mover: usize| {
        ada.until("a move", |_| {
            for (window, watch) in &mut watches {
                watch.look(&window.screen());
            }
            watches[mover].1.has_moved
        })
    };
    until_moved(1);
    bo.pad(1, "Sticks 0 0 0 0");
    ada.xdotool(&["keydown", "w"]);
    until_moved(0);
    ada.xdotool(&["keyup", "w"]);
    let [(_, first), (_, second)] = watches;
    assert_eq!(first.go, second.go);
    assert!(first.has_counted && second.has_counted);
}

#[derive(Default)]
struct Watch {
    start: Option<[f64; 2]>,
    go: Option<u64>,
    has_counted: bool,
    has_moved: bool,
}

impl Watch {
    fn look(&mut self, screen: &Screen) {
        self.go = self.go.or(screen.go());
        let Some(pawn) = screen.pawn(0) else { return };
        let gone = distance(*self.start.get_or_insert(pawn), pawn);
        if screen.is_past_go() {
            self.has_moved |= gone > 0.3;
            return;
        }
        assert!(gone < 0.02, "a pawn moved {gone} m before the go");
        if let [shown] = screen.in_widget("Countdown")[..] {
            let ticks = self.go.unwrap() - screen.0["play"]["tick"].as_u64().unwrap();
            assert_eq!(shown, ticks.div_ceil(60).min(5).to_string());
            self.has_counted = true;
        }
    }
}
