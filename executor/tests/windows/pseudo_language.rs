//! Every screen, dialog and tab in the pseudo-language, in which nothing may be English or clipped.

use std::{cell::RefCell, collections::BTreeSet, fs, net::UdpSocket};

use crate::{
    screen::Screen,
    window::{Display, Window},
};

const ENGLISH: &str = include_str!("../../../game/plugin/src/presentation/language/en/menus.ftl");
/// What players have typed, and what is the same in every language.
const OWN_WORDS: [&str; 6] = ["Ada", "Bo", "Bot", "hello", "en", "XA"];

/// Works a window by the English of its texts, and looks over every screen that it passes.
struct Walker<'a> {
    window: Window<'a>,
    faults: RefCell<BTreeSet<String>>,
}

fn english(text: &str) -> String {
    let (accented, plain) = ("áçðéíłñöśüýżÁÇÐÉÍŁÑÖŚÜÝŻ", "acdeilnosuyzACDEILNOSUYZ");
    let letters = text.chars().filter(|letter| !"[]~".contains(*letter));
    let plain = letters.map(
        |letter| match accented.chars().position(|it| it == letter) {
            Some(at) => plain.as_bytes()[at].into(),
            None => letter,
        },
    );
    plain.collect()
}

/// The texts that are untranslated or clipped. Brackets are followed from line to line.
fn faults_of(screen: &Screen) -> Vec<String> {
    let (mut depth, mut faults) = (0, Vec::new());
    for text in screen.in_widget("Screens") {
        let mut outside = String::new();
        for letter in text.chars() {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            outside.push(if depth == 0 { letter } else { ' ' });
        }
        let is_data = text.contains('/') || text.starts_with('#') || text.contains(".gametype");
        let mut words = outside.split(|it: char| !it.is_alphabetic());
        if !is_data && words.any(|word| word.chars().count() > 1 && !OWN_WORDS.contains(&word)) {
            faults.push(format!("untranslated: {text}"));
        }
        let is_meant = text.starts_with('#') || ENGLISH.contains(&format!("= {}\n", english(text)));
        if text.contains('…') && !is_meant {
            faults.push(format!("clipped: {text}"));
            depth = 0;
        }
    }
    faults
}

impl<'a> Walker<'a> {
    fn open(display: &'a Display, name: &str) -> Self {
        let settings = format!("name = {name:?}\nlanguage = 'en-XA'\n");
        Self {
            window: display.open_with(settings.as_bytes(), ""),
            faults: RefCell::default(),
        }
    }

    /// Waits for a text that starts with these words, and gives the frontmost.
    fn sees(&self, start: &str) -> (Screen, String) {
        let find = |screen: &Screen| {
            let texts = screen.texts().into_iter().rev().map(String::from);
            let (whole, begun): (Vec<_>, Vec<_>) = texts
                .filter(|text| english(text).starts_with(start))
                .partition(|text| english(text) == start);
            whole.into_iter().chain(begun).next()
        };
        let screen = self.window.until(start, |screen| find(screen).is_some());
        self.faults.borrow_mut().extend(faults_of(&screen));
        let text = find(&screen).unwrap();
        (screen, text)
    }

    /// Clicks each of the texts, which are set apart by ` > `.
    fn clicks(&self, path: &str) {
        for text in path.split(" > ") {
            let (screen, text) = self.sees(text);
            self.window.click_at(screen.places(&text).last().unwrap().1);
            self.faults
                .borrow_mut()
                .extend(faults_of(&self.window.settle()));
        }
    }

    fn finish(&self) {
        let faults = self.faults.borrow();
        assert!(faults.is_empty(), "{faults:#?}");
    }
}

#[test]
fn the_test_tells_english_and_clipped_text() {
    let texts = [
        "[Płáý]",
        "Quit",
        "[Śávé áś…~]",
        "[Śáv…~~~]",
        "[Twö",
        "łíñéś]",
        "Ada",
    ];
    let texts = texts.map(|text| serde_json::json!({ "text": text, "widget": "Screens" }));
    let faults = faults_of(&Screen(serde_json::json!({ "texts": texts })));
    assert_eq!(faults, ["untranslated: Quit", "clipped: [Śáv…~~~]"]);
}

#[test]
fn the_screens_outside_a_session_are_translated_and_fit() {
    let display = Display::start();
    let ada = Walker::open(&display, "Ada");
    ada.clicks("With a password… > Cancel");
    ada.clicks("Settings > Display > Quality > Sound > Player > Jump");
    ada.window.press("w");
    ada.clicks("Reset keys");
    ada.window.pad(1, "Up");
    ada.clicks("Ada");
    ada.window.pad(1, "South");
    ada.clicks("Shift > Cancel > Done > Search the LAN");
    ada.sees("No games found");
    ada.clicks("Back > Join > Connect");

    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    ada.clicks("Address or invite");
    ada.window
        .write(&format!("{}\n", silent.local_addr().unwrap()));
    ada.sees("Connecting…");
    ada.clicks("Cancel");
    ada.finish();
}

#[test]
fn the_screens_of_a_session_are_translated_and_fit() {
    let display = Display::start();
    let (ada, bo) = (Walker::open(&display, "Ada"), Walker::open(&display, "Bo"));
    fs::create_dir_all(ada.window.config("game_types")).unwrap();
    fs::write(ada.window.config("game_types/bad.gametype"), "name = 1").unwrap();
    ada.clicks("With a password…");
    ada.window.write("hello\n");
    ada.clicks("1 file does not load > OK > Team Slayer > + Bot > Say something");
    ada.window.write("hello\n");
    bo.clicks("Search the LAN > Foundry");
    bo.sees("This game needs a password");
    bo.window.write("hello\n");
    bo.clicks("All rules > Done > Leave > Cancel");
    ada.clicks("Bo > Cancel > Edit rules > Tie > Draw > Score Goal");
    ada.window.write("2.5\n");
    ada.sees("“Score Goal” must be");
    ada.clicks("Cancel > Scoring > Flow > Lives");
    ada.window.write("1\n");
    ada.sees("CANNOT WORK");
    ada.clicks("Team > + Add to > Traits > + Add to > Remove… > Cancel > Zones > Items > Game");
    ada.clicks("Reset all > Cancel > Done > Slayer > Cancel > Fix the rules to start");
    ada.clicks("Reset > Save as…");
    ada.window.write("hello\n");
    ada.clicks("OK > Save as… > Save > Keep it > Cancel > Done > Delete… > Cancel");
    bo.clicks("Leave > Yes, leave");
    ada.clicks("Pitch > Start");
    ada.window.arrives("match");
    ada.window.press("Escape");
    ada.clicks("Changed rules > OK > Leave > Cancel > End match > Yes, end it");
    ada.sees("Lobby");
    ada.finish();
    bo.finish();
}
