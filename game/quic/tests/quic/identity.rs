//! Invites and certificate files.

use std::{fs, thread};

use muster_net::*;
use muster_quic::*;

#[test]
fn invites_read_back_as_they_are_written() {
    let print = Certificate::generate().unwrap().fingerprint();
    for address in ["127.0.0.1:7777", "[::1]:1", "play.example.org:65535"] {
        for text in [address.to_owned(), format!("{address}#{print}")] {
            assert_eq!(
                format!(" {text}\n").parse::<Invite>().unwrap().to_string(),
                text
            );
        }
    }
    assert_eq!(print.to_string().to_uppercase().parse(), Ok(print));
}

#[test]
fn two_spellings_of_one_address_are_one_invite() {
    let [long, short] = ["[::0:1]:1", "[::1]:1"].map(|text| text.parse::<Invite>().unwrap());
    assert_eq!(long, short);
}

#[test]
fn a_bad_invite_says_what_is_wrong() {
    for (text, error) in [
        ("localhost", InviteError::NoPort),
        ("[::1]", InviteError::NoPort),
        ("localhost:0", InviteError::Port("0".into())),
        ("localhost:70000", InviteError::Port("70000".into())),
        ("::1:7777", InviteError::Host("::1".into())),
        (":7777", InviteError::Host(String::new())),
        ("localhost:7777#abc", InviteError::Fingerprint),
    ] {
        assert_eq!(text.parse::<Invite>(), Err(error));
    }
}

#[test]
fn servers_that_start_together_share_one_private_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/server.key");
    let load = || Certificate::load_or_create(&path).unwrap().fingerprint();
    let prints = thread::scope(|scope| {
        [(); 8]
            .map(|()| scope.spawn(load))
            .map(|t| t.join().unwrap())
    });
    assert_eq!(prints, [load(); 8]);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077,
        0
    );
}

#[test]
fn a_damaged_certificate_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("server.key");
    Certificate::load_or_create(&path).unwrap();
    let whole = fs::read(&path).unwrap();
    for length in [0, 22, 100, whole.len() - 1] {
        fs::write(&path, &whole[..length]).unwrap();
        let error = Certificate::load_or_create(&path).unwrap_err().to_string();
        assert!(error.contains("server.key is damaged"), "{error}");
        assert_eq!(fs::read(&path).unwrap().len(), length);
    }
}

proptest::proptest! {
    #[test]
    fn any_text_is_an_invite_that_round_trips_or_an_error(text in r"[\[\]:#.a1é ]{0,12}(:1)?") {
        if let Ok(invite) = text.parse::<Invite>() {
            assert_eq!(invite.to_string().parse::<Invite>().unwrap().port(), invite.port());
        }
    }
}
