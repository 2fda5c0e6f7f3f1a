//! A replay's bytes: cut short, damaged, and what they must not hold.

use std::{io::Read, time::Duration};

use muster_world::*;

use super::{brawl, events_of, log, only_replay, three_bots};
use crate::moves::Moves;

#[test]
fn a_crash_loses_at_most_a_second() {
    let mut game = three_bots().open();
    let (mut file, mut worlds) = (Vec::new(), std::collections::BTreeMap::new());
    for _ in 0..10 {
        worlds.extend(brawl(&mut game, 67));
        let chunks = game.server_mut().take_recording();
        file.extend(chunks.into_iter().flat_map(|chunk| chunk.bytes));
        let mut playback = game.playback(Replay::read(file.clone()).unwrap()).unwrap();
        assert_eq!(playback.warnings(), [ReplayWarning::CutShort]);
        playback.seek(Tick(u32::MAX));
        assert!(game.world().now().tick.since(playback.tick()) <= 60);
        assert_eq!(playback.world().checksum(), worlds[&playback.tick()]);
    }
}

#[test]
fn a_file_that_is_cut_or_damaged_anywhere_plays_as_far_as_it_is_whole() {
    let mut game = three_bots().open();
    let worlds = brawl(&mut game, 400);
    let whole = only_replay(&mut game);
    let (mut lengths, file) = (std::collections::BTreeSet::new(), whole.bytes());
    for at in (0..file.len()).step_by(199) {
        let mut flipped = file.to_vec();
        flipped[at] ^= 0x10;
        let zeroed = [&file[..at], &[0; 64]].concat();
        for file in [file[..at].to_vec(), flipped, zeroed] {
            match Replay::read(file).and_then(|replay| game.playback(replay)) {
                Ok(mut playback) => {
                    playback.seek(Tick(u32::MAX));
                    assert_eq!(playback.world().checksum(), worlds[&playback.tick()]);
                    lengths.insert(playback.tick().0);
                }
                Err(error) => assert!(at < whole.bytes().len() / 2, "{error} at {at}"),
            }
        }
    }
    assert!(lengths.is_superset(&[59, 119, 179, 239, 299, 359].into()));
}

#[test]
fn other_files_are_refused_by_name() {
    let read = |bytes: &[u8]| Replay::read(bytes.into()).unwrap_err();
    assert_eq!(read(b""), ReplayError::NotAReplay);
    assert_eq!(read(b"{\"event\":\"travel\"}"), ReplayError::NotAReplay);
    assert_eq!(read(b"MUSTERRP\x02\0"), ReplayError::NewerFormat(2));
    assert_eq!(read(b"MUSTERRP\x01\0"), ReplayError::Damaged("its header"));
}

/// The header and every frame, read as `docs/replays.md` says, and the file itself.
fn unpacked(file: &[u8]) -> Vec<u8> {
    fn skip_run(bytes: &[u8]) -> &[u8] {
        let digits = bytes.iter().position(|byte| *byte < 0x80).unwrap() + 1;
        let length = bytes[..digits]
            .iter()
            .rfold(0, |sum, it| sum << 7 | usize::from(it & 0x7f));
        &bytes[digits + length..]
    }
    let (mut rest, mut streams) = (&file[10..], Vec::<Vec<u8>>::new());
    while let [kind, a, b, c, d, _, _, _, _, tail @ ..] = rest {
        let payload;
        (payload, rest) = tail.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        match kind {
            b'H' => streams.push(payload.into()),
            b'K' => streams.push(skip_run(skip_run(payload)).into()),
            b'B' => streams
                .last_mut()
                .unwrap()
                .extend(skip_run(skip_run(payload))),
            _ => {}
        }
    }
    let mut all = file.to_vec();
    for stream in streams {
        let mut stream = flate2::read::DeflateDecoder::new(stream.as_slice().chain(&[3, 0][..]));
        stream.read_to_end(&mut all).unwrap();
    }
    all
}

#[test]
fn it_holds_no_password_ticket_or_refusal() {
    const TICKET: &str = "v4.public.eyJzdWIiOiJhbm4ifQabcdef";
    let password = Password::new("swordfish");
    let authorizer = password.clone().before(AnyAuthorizer::default());
    let setup = three_bots().with(|setup| setup.server.authorizer = authorizer);
    let mut game = setup.play();
    let mut application = Application::new("Ann").with_token("my own token");
    application.password = Some(password);
    let (client, _) = game.enter(NewClient::from(application).recording());
    game.join("Intruder");
    let words = format!("is this it? {TICKET}");
    game.client_mut(client).say(LocalSlot::FIRST, &words);
    game.frame(Duration::from_millis(100)).unwrap();
    game.seconds(1.0);
    assert!(
        log(game.server_events())
            .concat()
            .contains("connection_dropped")
    );

    for replay in [
        only_replay(&mut game),
        game.client_replays(client).remove(0),
    ] {
        let text = String::from_utf8_lossy(&unpacked(replay.bytes())).into_owned();
        assert!(text.contains("is this it? v4.public.<hidden>"));
        for secret in [
            "swordfish",
            "my own token",
            &TICKET[10..],
            "Dropped",
            "Rejected",
        ] {
            assert!(!text.contains(secret), "it has {secret}");
        }
        assert!(log(&events_of(&replay)).concat().contains("chat"));
    }
}
