//! Passwords, keys and tickets: where they come from, and that no message repeats one.

use std::fs;

use super::{RING, Site};
use crate::program::{Program, data_folder};

const PASSWORD: &str = "hunter";

#[test]
fn no_mistake_in_a_configuration_repeats_a_password() {
    for line in [
        "password = hunter",
        "password = 'hunter",
        "password = \"hunter\\q\"",
        "password = “hunter”",
        "password: 'hunter'",
        "password 'hunter'",
        "password = 'hunter' extra",
        "password = ['hunter']",
        "password = { text = 'hunter' }",
        "password = 'hunter'\npassword = 'hunter'",
        "pasword = 'hunter'",
        "hunter",
        "hunter = true",
        "password_hunter = true",
        "password_file = 'hunter'",
        "password_env = 'hunter'",
        "ticket_key = 'hunter'",
        "password = 'x'\n[log]\nformat = 'hunter'",
        "password = 'x'\n[limits]\nmax_players = 'hunter'",
        "password = 'x'\n[metrics]\naddress = 'hunter'",
        "password = 'x'\n[rules]\nscore_goal = 'hunter'",
    ] {
        let site = Site::new(format!("[authorizer]\nkind = 'password'\n{line}"));
        let said = site.start("", &[]).exits_with(1);
        let place = format!("server.toml:{}: ", 2 + line.lines().count());
        assert!(
            said.contains(&place) && !said.contains(PASSWORD),
            "{line}: {said}"
        );
    }
    let digits = Site::new("[authorizer]\nkind = 'password'\npassword = 8675309");
    let said = digits.start("", &[]).exits_with(1);
    assert!(
        said.contains("text in quotes") && !said.contains("8675309"),
        "{said}"
    );
}

#[test]
fn no_mistake_on_the_command_line_repeats_a_password() {
    for (arguments, words) in [
        ("serve --password old hunter", "argument 4"),
        ("serve --password --hunter", "argument 3"),
        ("serve --passwordhunter", "argument 2"),
        ("serve --pasword=hunter", "--pasword"),
        ("serve --password-file hunter", "cannot be read"),
        ("serve --ticket-key hunter", "k4.public."),
        ("serve --log-format hunter", "json"),
        ("serve --agones=hunter", "--agones"),
        (
            "serve --password hunter --password hunter",
            "multiple times",
        ),
        ("join --password 127.0.0.1:1 hunter", "no port"),
        ("join old:hunter", "port"),
        ("join hunter!:1", "host"),
        ("join 127.0.0.1:1 --ticket-file hunter", "cannot be read"),
        ("hunter", "argument 1"),
    ] {
        let said = Program::run(arguments).exits_with(2);
        assert!(
            said.contains(words) && !said.contains(PASSWORD),
            "{arguments}: {said}"
        );
    }
}

#[test]
fn a_key_or_a_ticket_in_the_wrong_place_is_not_repeated() {
    let site = Site::new(RING);
    site.make_key();
    let key = fs::read_to_string(site.path("matchmaker.key")).unwrap();
    let (key, ticket) = (key.trim(), site.ticket("--id 7"));
    let serve = "serve --bind 127.0.0.1:0 --for 0";
    for secret in [key, &ticket] {
        let body = &secret[10..24];
        for (arguments, status) in [
            (format!("{serve} --ticket-key"), 2),
            (format!("{serve} --map"), 1),
            (format!("{serve} --config"), 1),
            (format!("{serve} --map ring --game-type"), 1),
            (format!("{serve} --map ring --set"), 2),
            ("join".into(), 2),
            ("ticket issue --id 7 --key".into(), 1),
        ] {
            let said = Program::run(&format!("{arguments} {secret}")).exits_with(status);
            assert!(!said.contains(body), "{arguments}: {said}");
        }
        let said = Site::new(secret).start("", &[]).exits_with(1);
        assert!(!said.contains(body), "{said}");

        let mut server = site.serve("");
        server.type_in(&format!("kick {secret}\nsay {secret}"));
        server.wait_for_event("notice");
        let said = server.wait_to_hear("To everyone") + &server.read("log");
        assert!(!said.contains(body), "{said}");
    }
    for arguments in ["serve --ticket-key", "join 127.0.0.1:1 --ticket"] {
        let said = Program::run(&format!("{arguments} {key}")).exits_with(2);
        assert!(said.contains("secret key"), "{said}");
    }
}

#[test]
fn a_password_and_a_ticket_come_from_files_as_editors_save_them() {
    let site = Site::new(RING);
    let key = site.make_key();
    let notepad = "\u{feff}open sesame\r\n".encode_utf16();
    fs::write(
        site.path("notepad"),
        Vec::from_iter(notepad.flat_map(u16::to_le_bytes)),
    )
    .unwrap();
    fs::write(site.path("password"), "open sesame\n").unwrap();
    fs::write(site.path("wrong"), "open\n").unwrap();
    fs::write(site.path("empty"), "\n").unwrap();
    fs::write(site.path("ticket"), site.ticket("--id 7 --name Ada") + "\n").unwrap();
    let run = |arguments: &str| {
        Program::with(arguments, |command| {
            command
                .current_dir(site.path(""))
                .arg("--data")
                .arg(data_folder())
        })
    };
    let server = run(&format!(
        "serve --map ring --bind 127.0.0.1:0 --log-format json --ticket-key {key} --password-file notepad"
    ));
    let listening = server.wait_for_record("listening");
    let [address, fingerprint] = ["addr", "fingerprint"].map(|it| listening[it].as_str().unwrap());
    let flags = "--headless --for 0 --ticket-file ticket --password-file";
    run(&format!("join {address}#{fingerprint} {flags} wrong")).exits_with(3);
    run(&format!("join {address}#{fingerprint} {flags} password")).exits_with(0);
    assert_eq!(server.wait_for_record("joined")["name"], "Ada");

    assert!(
        run(&format!("join {address} {flags} password"))
            .exits_with(2)
            .contains("invite")
    );
    assert!(
        run("host --password-file empty")
            .exits_with(2)
            .contains("empty")
    );
    run("host --password-file password --password other").exits_with(2);
}

#[test]
fn debugging_an_application_shows_no_token() {
    let application = fyrox_muster::net::Application::new("Ada");
    let shown = |token: &str| format!("{:?}", application.clone().with_token(token));
    assert!(shown(PASSWORD).contains("Ada"));
    assert_eq!(shown(PASSWORD), shown("another"));
}

#[test]
fn a_password_given_as_a_rule_or_as_a_game_type_is_not_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("password");
    std::fs::write(&file, "hunter2\n").unwrap();
    let as_type = format!("--game-type {}", file.display());
    for (flag, status) in [
        ("--set password=hunter2", 2),
        ("--set hunter2", 2),
        (&as_type, 1),
    ] {
        let said =
            Program::run(&format!("serve --bind 127.0.0.1:0 --map ring {flag}")).exits_with(status);
        assert!(
            said.contains("error") && !said.contains("hunter2"),
            "{said}"
        );
    }
}
