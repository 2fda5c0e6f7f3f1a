//! Finding a game, and every way of not staying in it.

use std::net::UdpSocket;

use crate::{program::Program, window::Display};

#[test]
fn a_join_that_fails_or_is_cancelled_ends_in_the_menu() {
    let display = Display::start();
    let window = display.open("Ada", "");
    window.press("Down Down Return");
    window.write("nowhere\n");
    window.sees("has no port");

    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    window.press("ctrl+a");
    window.write(&format!("{}\n", silent.local_addr().unwrap()));
    window.arrives("connecting");
    window.press("Escape");
    assert!(!window.arrives("menu").has("OK"));

    let server = Program::serve("--map ring --max-players 1");
    let _first = server.client("");
    server.wait_for_event("joined");
    window.press("ctrl+a");
    window.write(&format!("{}\n", server.address()));
    assert!(window.sees("The server is full").is_at("menu"));
}

#[test]
fn a_search_finds_a_host_whose_leaving_sends_the_guest_to_the_menu() {
    let display = Display::start();
    let mut host = display.open("Ada", "host --bind 127.0.0.1:0");
    host.arrives("lobby");
    let guest = display.open("Ada", "");
    guest.click("Search the LAN");
    let found = guest.sees("1 / 16");
    assert!(found.has("Foundry") && found.has("Slayer"));
    guest.click("Foundry");
    host.until("the namesakes", |screen| screen.has("Ada (2)"));

    host.click("Leave");
    host.click("Yes, leave");
    assert!(guest.sees("The host ended the game").is_at("menu"));
    host.program.exits_with(0);
}

#[test]
fn a_password_is_masked_and_is_asked_for_when_a_game_wants_one() {
    let display = Display::start();
    let (host, guest) = (display.open("Ada", ""), display.open("Bo", ""));
    host.click("With a password…");
    host.sees("Host with a password");
    host.write("open sesame");
    assert!(!host.sees(&"•".repeat(11)).says("sesame"));
    host.press("Return");
    let lobby = host.arrives("lobby");

    guest.click("Search the LAN");
    guest.click("Foundry");
    assert!(!guest.sees("This game needs a password").says("A guest"));
    guest.write("sesame\n");
    guest.sees("That password was not accepted.");
    guest.write("open sesame\n");
    guest.arrives("lobby");
    guest.click("Leave");
    guest.click("Yes, leave");

    guest.click("Join");
    guest.sees("Where is the game?");
    let mut texts = lobby.texts().into_iter();
    guest.write(texts.find(|text| text.starts_with("127.0.0.1:")).unwrap());
    guest.press("Tab");
    guest.write("open sesame\n");
    guest.arrives("lobby");
}
