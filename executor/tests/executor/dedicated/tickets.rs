//! What a ticket's claims mean, and what the log says of one that is refused.

use std::{fs, time::Duration};

use pasetors::{claims::Claims, keys::AsymmetricSecretKey, version4::PublicToken};
use serde_json::{Value, json};

use super::{RING, Site};
use crate::program::Program;

const FUTURE: &str = "2999-01-01T00:00:00Z";

/// A ticket as another matchmaker's library might write it.
fn sign(site: &Site, claims: Value) -> String {
    let key = fs::read_to_string(site.path("matchmaker.key")).unwrap();
    let key = AsymmetricSecretKey::try_from(key.trim()).unwrap();
    PublicToken::sign(&key, claims.to_string().as_bytes(), None, None).unwrap()
}

fn visit(server: &Program, ticket: &str, flags: &str) -> Program {
    let invite = server.invite();
    Program::run(&format!(
        "join {invite} --headless --for 0 --ticket {ticket} {flags}"
    ))
}

#[test]
fn the_log_says_why_each_ticket_is_refused() {
    let (site, other) = (Site::new(RING), Site::new(RING));
    other.make_key();
    let server = site.serve(&format!(
        "--ticket-key {} --ticket-audience east",
        site.make_key()
    ));
    let early = json!({ "sub": "7", "aud": "east", "exp": FUTURE, "nbf": FUTURE });
    for (ticket, words) in [
        (sign(&site, early), "is not valid for another"),
        (
            site.ticket("--id 7 --audience east --valid-for 0"),
            "expired",
        ),
        (
            site.ticket("--id 7 --audience west"),
            "is for another audience, `west`",
        ),
        (
            other.ticket("--id 7 --audience east"),
            "was signed with another key",
        ),
        (
            sign(&site, json!({ "sub": "7", "aud": "east" })),
            "has no usable `exp`",
        ),
    ] {
        visit(&server, &ticket, "").exits_with(3);
        let said = server.wait_to_hear(&format!("warning: the ticket of 127.0.0.1 {words}"));
        assert!(!said.contains(&ticket[10..40]), "{said}");
    }
}

#[test]
fn a_ticket_fixes_a_role_only_if_it_names_one_and_a_clock_may_be_a_little_ahead() {
    let site = Site::new(RING);
    let server = site.serve(&format!("--wait-for 2 --ticket-key {}", site.make_key()));
    let soon = Claims::new_expires_in(&Duration::from_secs(20)).unwrap();
    let silent = json!({ "sub": "caster", "exp": FUTURE, "nbf": soon.get_claim("exp") });
    visit(&server, &sign(&site, silent), "--spectate").exits_with(0);
    visit(&server, &site.ticket("--id player"), "--spectate").exits_with(0);
    visit(&server, &site.ticket("--id fan --spectator"), "").exits_with(0);
    server.wait_for_events("joined", 3);
    assert_eq!(
        server.column("joined", "role"),
        ["spectator", "player", "spectator"]
    );
}
