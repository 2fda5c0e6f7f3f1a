//! Names that are blank, or that look like another's.

use muster_world::*;

use crate::{fixture::Setup, moves::Moves};

/// What each is called after joining one match in turn.
fn named(wanted: &[&str]) -> Vec<String> {
    let mut game = Setup::plain().seats(32, 0).play();
    let name = |wanted: &&str| {
        let player = game.act(|ctx| ctx.add_player(NewPlayer::named(*wanted)));
        game.state_of(player.unwrap()).name.clone()
    };
    wanted.iter().map(name).collect()
}

#[test]
fn a_name_that_shows_nothing_is_replaced() {
    for blank in [
        "\u{3164}",
        "\u{2800}",
        "\u{115f}\u{1160}",
        "\u{ffa0} \u{2800}",
        "\u{200d}\u{200c}",
        "\u{ad}\u{34f}\u{180e}",
        "\u{fe0f}\u{e0041}",
        "\u{1d159}\u{fffc}",
    ] {
        assert_eq!(named(&[blank]), ["Player"], "{blank:?}");
    }
    let padded = "\u{3164}".repeat(30) + "Ada";
    assert_eq!(named(&[&padded]), ["Ada"]);
}

#[test]
fn a_name_that_looks_like_anothers_is_numbered() {
    for (first, second, shown) in [
        ("Ada", "A\u{200d}da", "Ada (2)"),
        ("Ada", "Ada\u{3164}", "Ada (2)"),
        ("Ada", "\u{2800}Ada\u{fe0f}", "Ada (2)"),
        ("Ada", "\u{410}da", "\u{410}da (2)"),
        ("Ada", "𝐀da", "𝐀da (2)"),
        ("Bill", "BiII", "BiII (2)"),
        ("Big Bad", "Big\u{2800} Bad", "Big Bad (2)"),
        ("Zoë", "Zoe\u{308}", "Zoe\u{308} (2)"),
        ("Zoë", "Z\u{200d}oë", "Z\u{200d}oë (2)"),
    ] {
        assert_eq!(named(&[first, second]), [first, shown]);
    }
    assert_eq!(named(&["Ada", "\u{410}da (2)", "Ada"])[2], "Ada (3)");
}

#[test]
fn names_in_any_script_and_emoji_stay_as_they_are() {
    let names = [
        "علی\u{200c}رضا",
        "ශ්\u{200d}රී",
        "김민준",
        "葛\u{e0100}城",
        "Ада",
        "Ada",
        "ada",
        "⠁⠙⠁",
        "👩\u{200d}👩\u{200d}👧",
        "👩🏽\u{200d}🚀",
        "❤\u{fe0f}",
        "1\u{fe0f}\u{20e3}",
        "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
    ];
    assert_eq!(named(&names), names);
}
