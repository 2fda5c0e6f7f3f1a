//! The HUD in other languages.

use std::collections::BTreeSet;

use fyrox::{
    asset::Resource,
    gui::{UserInterface, text::TextBuilder, widget::WidgetBuilder},
};
use fyrox_muster::{PlayerIndex, Team, Winner, net::Opening, testing::Hud, widgets::Gauge};

use super::{
    fitting::VIEWS,
    objectives::{FLAGS, duel, go, set},
    sofa::{Sofa, WINDOW},
};
use crate::language::{project_with, pseudo, untranslated};

/// The standard HUD, with a gauge and one of the engine's texts.
fn layout() -> Resource<UserInterface> {
    let mut ui = UserInterface::new(WINDOW);
    let ctx = &mut ui.build_ctx();
    let view = Hud::build_standard(ctx);
    let gauge = Gauge::build(ctx);
    let note = TextBuilder::new(WidgetBuilder::new().with_name("Note"));
    let note = note.with_text("Hold Tab").build(ctx);
    ctx.link(gauge, view);
    ctx.link(note, view);
    Resource::new_embedded(ui)
}

/// Collects all that two players' HUDs say in the pseudo-language: one at full size, and one in
/// the smallest view.
struct Reader<'a> {
    sofa: Sofa,
    seen: &'a mut BTreeSet<String>,
    ada: PlayerIndex,
    bram: PlayerIndex,
}

impl<'a> Reader<'a> {
    fn new(opening: Opening, rules: &[&str], seen: &'a mut BTreeSet<String>) -> Self {
        let mut sofa = Sofa::open(opening, |it| set(it, rules));
        (sofa.translations, sofa.layout) = (pseudo(), Some(layout()));
        sofa.place = VIEWS[5];
        sofa.sit("Ada");
        sofa.place = VIEWS[1];
        sofa.sit("Bram");
        sofa.access(0).set_gauge("Gauge", 100.0, 100.0);
        let (ada, bram) = (sofa.player(0), sofa.player(1));
        let mut reader = Self {
            sofa,
            seen,
            ada,
            bram,
        };
        reader.after(0.1);
        reader
    }

    /// Reads both HUDs, with and without the scoreboard, several times a second.
    fn after(&mut self, seconds: f32) {
        for step in 0..2 * (seconds / 0.4).ceil() as u32 {
            for seat in &mut self.sofa.seats {
                seat.shows_scoreboard = step % 2 == 0;
            }
            self.sofa.run(0.2);
            for seat in &self.sofa.seats {
                self.seen.extend(Hud::texts(&self.sofa.ui, seat.panel));
            }
        }
    }

    fn go(&mut self, player: PlayerIndex, x: f32, z: f32) {
        self.sofa.put(player, x, z);
        self.after(0.4);
    }

    fn end(mut self, winner: Option<Winner>) {
        self.sofa.game.act(|game| game.end_match(winner)).unwrap();
        self.after(0.4);
    }
}

#[test]
fn in_the_pseudo_language_nothing_is_untranslated_or_clipped() {
    let seen = &mut BTreeSet::new();
    let mut flags = Reader::new(
        Opening::Direct,
        &[FLAGS, &["respawn_seconds=1"]].concat(),
        seen,
    );
    let (ada, bram) = (flags.ada, flags.bram);
    for (player, x, z) in [(ada, 0, 20), (bram, 0, -30), (bram, -20, 10), (ada, 0, -30)] {
        flags.go(player, x as f32, z as f32);
    }
    flags.sofa.kill(bram, ada, "rifle");
    flags.after(0.4);
    flags.go(ada, -20.0, 10.0);
    flags.go(ada, 0.0, -30.0);
    flags.sofa.add("Cleo");
    flags.after(0.4);
    flags.end(Some(Winner::Team(Team::RED)));

    let zones = [
        "zones.tag=hill",
        "zones.capture_seconds=1",
        "zones.move_seconds=4",
    ];
    let protection = ["spawn_protection_seconds=3"];
    let mut hill = Reader::new(Opening::Direct, &[&zones[..], &protection].concat(), seen);
    hill.go(ada, 40.0, 0.0);
    hill.after(1.0);
    hill.go(bram, 41.0, 0.0);
    hill.after(3.0);
    hill.end(None);

    let rules = [
        "teams=2",
        "flow.rounds=3",
        "flow.lives=2",
        "respawn_seconds=0",
    ];
    let named = ["team=[{name='Humans'},{name='Zombies'}]"];
    let mut rounds = Reader::new(Opening::Direct, &[&rules[..], &named].concat(), seen);
    rounds.sofa.seats[0].watching = Some(bram);
    for _ in 0..2 {
        rounds.sofa.kill(ada, None, "fall");
        rounds.after(0.8);
    }
    rounds.end(Some(Winner::Team(Team::BLUE)));

    let tied = ["time_limit_seconds=1", "tie=sudden_death"];
    Reader::new(Opening::Direct, &tied, seen).after(0.8);
    Reader::new(Opening::WaitFor(2), &["countdown_seconds=1"], seen).after(1.2);
    Reader::new(Opening::WaitFor(3), &["flow.fewest_players=3"], seen);

    let is_wrong = |text: &&String| {
        let own = untranslated(text).replace("Ada", "").replace("Bram", "");
        own.replace("Cleo", "").contains(char::is_alphabetic) || text.contains('…')
    };
    assert_eq!(Vec::from_iter(seen.iter().filter(is_wrong)), [""; 0]);
    assert!(seen.len() > 80, "{seen:#?}");
}

#[test]
fn a_change_of_language_shows_at_once_and_spares_the_players_names() {
    let german = "hud-objective-state-home = Daheim\nobjective-red-flag = Rote Fahne\n\
        team-red = Rot\nhud-results-table-title = Ergebnis\nlosing-text = Verloren\n\
        hud-results-table-winner = { $name } gewinnt\nteam-bram = Falsch\nhud-results-table-captures = Fahnen";
    let project = project_with(&[("de/a.ftl", german)]);
    let (mut sofa, _, bram) = duel(FLAGS);
    let english = std::mem::replace(&mut sofa.translations, project.content.translations("de"));
    go(&mut sofa, bram, [50.0, 0.0]);
    assert_eq!(
        sofa.says(0, "Objective State"),
        "Rote Fahne|Daheim|Blue Flag|Daheim"
    );
    assert!(sofa.says(0, "Scores").starts_with("Rot|0|"));
    assert_eq!(sofa.access(0).translations().tag(), "de");

    let winner = Some(Winner::Player(bram));
    sofa.game.act(|game| game.end_match(winner)).unwrap();
    sofa.run(0.3);
    assert_eq!(sofa.says(0, "Winner Banner"), "Verloren");
    let results = sofa.says(0, "Results Table");
    assert!(
        results.starts_with("Ergebnis|Bram gewinnt|Score|Fahnen|"),
        "{results}"
    );
    sofa.translations = english;
    sofa.read();
    assert!(
        sofa.says(0, "Results Table")
            .starts_with("Results|Winner: Bram|")
    );
}

#[test]
fn one_of_the_engines_texts_is_translated_until_the_game_sets_it() {
    let project = project_with(&[("de/a.ftl", "hud-text-hold-tab = Tab halten")]);
    let mut sofa = Sofa::playing(|_| {});
    (sofa.translations, sofa.layout) = (project.content.translations("de"), Some(layout()));
    sofa.sit("Ada");
    assert_eq!(sofa.says(0, "Note"), "Tab halten");
    sofa.access(0).set_text("Note", "Ada");
    sofa.translations = pseudo();
    sofa.read();
    assert_eq!(sofa.says(0, "Note"), "Ada");
}
