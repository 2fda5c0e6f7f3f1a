//! Whom a ban hits, and a file of bans that servers share.

use std::fs::{self, File};

use super::{RING, Site};
use crate::program::{Program, data_folder, wait_for};

fn shared_site() -> (Site, String) {
    let site = Site::new(format!("bans_file = 'bans.toml'\n{RING}"));
    let flags = format!(
        "--wait-for 8 --max-players 8 --ticket-key {}",
        site.make_key()
    );
    (site, flags)
}

/// Joins with a ticket, so that a ban is of `id` and not of all loopback.
fn join(site: &Site, server: &Program, id: &str, name: &str) -> Program {
    let ticket = site.ticket(&format!("--id {id}"));
    let join = format!("join {} --headless --ticket {ticket}", server.invite());
    Program::with(&join, |command| {
        command
            .arg("--data")
            .arg(data_folder())
            .args(["--name", name])
    })
}

#[test]
fn a_player_is_named_whole_or_in_quotes_and_what_is_ambiguous_is_refused() {
    let (site, flags) = shared_site();
    let mut server = site.serve(&flags);
    let mut clients = Vec::new();
    for (id, name) in ["Big", "Big Bad", "Red Riding Hood", "0"]
        .iter()
        .enumerate()
    {
        clients.push(join(&site, &server, &format!("id{id}"), name));
        server.wait_for_events("joined", id + 1);
    }
    server
        .type_in("ban Big Bad\nkick Big Bad too loud\nban Big bad\nban \"Big\nkick Red\nsay done");
    let said = server.wait_to_hear("To everyone: done");
    assert_eq!(said.matches("is ambiguous").count(), 3, "{said}");
    assert_eq!(said.matches("there is no player").count(), 2, "{said}");
    assert!(server.events("left").is_empty(), "{said}");

    server.type_in("ban \"Big Bad\" huffing");
    assert!(clients[1].exits_with(3).contains("huffing"));
    // With Big Bad gone, these words still do not mean Big.
    server.type_in("ban Big Bad\nkick Red Riding Hood lost\nkick '0'");
    assert!(clients[2].exits_with(3).contains("lost"));
    clients[3].exits_with(3);
    server.wait_for_events("left", 3);
    assert_eq!(server.column("left", "player"), [1, 2, 3]);
    server.type_in("unban \"id1\"\nkick Big for now");
    assert!(clients[0].exits_with(3).contains("for now"));
    server.wait_to_hear("Lifted the ban of id1");
}

#[test]
fn servers_that_share_a_file_lose_no_ban_and_heed_each_other() {
    let (site, flags) = shared_site();
    let mut servers = [site.serve(&flags), site.serve(&flags)];
    let _first = join(&site, &servers[0], "ada", "Ada");
    let mut second = join(&site, &servers[1], "ada", "Ada");
    let _others = [(0, "bob"), (1, "cy")].map(|(on, id)| join(&site, &servers[on], id, "Other"));
    servers
        .iter()
        .for_each(|it| _ = it.wait_for_events("joined", 2));

    // While a third program holds the lock, both ban at once, and neither writes.
    let lock = File::create(site.path("bans.toml.lock")).unwrap();
    lock.lock().unwrap();
    servers.iter_mut().for_each(|it| it.type_in("ban Other"));
    servers.iter().for_each(|it| _ = it.wait_for_event("left"));
    assert!(!site.path("bans.toml").exists());
    drop(lock);

    servers[0].type_in("ban Ada cheating");
    assert!(second.exits_with(3).contains("cheating"));
    join(&site, &servers[1], "ada", "Ada").exits_with(3);
    assert_eq!(servers[1].wait_for_event("rejected")["reason"], "banned");
    let saved = || fs::read_to_string(site.path("bans.toml")).unwrap();
    wait_for(saved, || {
        (saved().matches("[[bans]]").count() == 3).then_some(())
    });

    servers[1].type_in("unban ada");
    servers[1].wait_to_hear("Lifted");
    wait_for(
        || "the first server to lift it too".into(),
        || {
            servers[0].type_in("bans");
            let said = servers[0].read("stderr");
            let list = said.rsplit_once("Bans: ")?.1;
            (list.starts_with('2') && list.contains("[cy]")).then_some(())
        },
    );
}

#[test]
fn a_ban_that_cannot_be_saved_holds_and_is_saved_when_it_can_be() {
    let site = Site::new(format!("bans_file = 'bans.toml'\n{RING}"));
    let mut server = site.serve("");
    let mut client = server.client("");
    server.wait_for_event("joined");
    fs::write(site.path("bans.toml"), "[[bans").unwrap();
    server.wait_to_hear("the bans stay as they were");
    server.type_in("ban 0");
    client.exits_with(3);
    server.wait_to_hear("only until a restart");
    server.client("").exits_with(3);

    fs::write(site.path("bans.toml"), "[[bans]]\nidentity = 'by hand'").unwrap();
    server.type_in("quit");
    server.exits_with(0);
    let saved = fs::read_to_string(site.path("bans.toml")).unwrap();
    assert!(
        saved.contains("by hand") && saved.contains("127.0.0.1"),
        "{saved}"
    );
}

#[test]
fn an_impostors_name_does_not_ban_the_original_and_a_lost_file_is_noticed() {
    let (site, flags) = shared_site();
    let mut server = site.serve(&flags);
    let _ada = join(&site, &server, "ada", "Ada");
    server.wait_for_events("joined", 1);
    let mut impostor = join(&site, &server, "other", "\u{410}da");
    server.wait_for_events("joined", 2);
    server.type_in("ban Ada (2) impostor\nban 1");
    server.wait_to_hear("is ambiguous");
    impostor.exits_with(3);
    server.wait_for_event("left");
    assert_eq!(server.column("left", "player"), [1]);

    let file = site.path("bans.toml");
    crate::program::wait_for(
        || "the bans' file".into(),
        || std::fs::remove_file(&file).ok(),
    );
    server.wait_to_hear("lifts 1 and leaves 0");
}
