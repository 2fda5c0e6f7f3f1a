//! A replay's bytes: cut short, damaged, and what they must not hold.

use std::{
    env,
    io::{Read, Write},
    time::Duration,
};

use ciborium::Value;
use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};
use muster_world::*;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{
    brawl,
    changed_games::{new_game, replay_of_the_old_game},
    events_of, log, only_replay, three_bots,
};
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
fn a_changed_byte_is_told_from_a_cut() {
    let mut game = three_bots().open();
    brawl(&mut game, 180);
    let mut file = only_replay(&mut game).bytes().to_vec();
    let in_last_block = file.len() - 20;
    file[in_last_block] ^= 1;
    let playback = game.playback(Replay::read(file).unwrap()).unwrap();
    assert_eq!(playback.warnings(), [ReplayWarning::Damaged(2)]);
}

#[test]
fn other_files_are_refused_by_name() {
    let read = |bytes: &[u8]| Replay::read(bytes.into()).unwrap_err();
    assert_eq!(read(b""), ReplayError::NotAReplay);
    assert_eq!(read(b"{\"event\":\"travel\"}"), ReplayError::NotAReplay);
    assert_eq!(read(b"MUSTERRP\x02\0"), ReplayError::NewerFormat(2));
    assert_eq!(read(b"MUSTERRP\x01\0"), ReplayError::Damaged("its header"));
}

/// Takes a run from the start of `bytes`.
fn run<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let digits = bytes.split_off(..=bytes.iter().position(|byte| *byte < 0x80).unwrap());
    let digits = digits.unwrap().iter();
    let length = digits.rfold(0, |sum, it| sum << 7 | usize::from(it & 0x7f));
    bytes.split_off(..length).unwrap()
}

/// The header and each segment, read as `docs/replays.md` says.
fn unpacked(file: &[u8]) -> Vec<Vec<u8>> {
    let (mut rest, mut streams) = (&file[10..], Vec::<Vec<u8>>::new());
    while let [
        kind @ (b'H' | b'K' | b'B'),
        a,
        b,
        c,
        d,
        _,
        _,
        _,
        _,
        tail @ ..,
    ] = rest
    {
        let mut payload;
        (payload, rest) = tail.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        if *kind != b'H' {
            let _index_and_marks = (run(&mut payload), run(&mut payload));
        }
        streams.extend((*kind != b'B').then(Vec::new));
        streams.last_mut().unwrap().extend(payload);
    }
    let inflate = |stream: Vec<u8>| {
        let mut bytes = Vec::new();
        let mut stream = DeflateDecoder::new(stream.as_slice().chain(&[3, 0][..]));
        stream.read_to_end(&mut bytes).unwrap();
        bytes
    };
    streams.into_iter().map(inflate).collect()
}

fn record(kind: u8, payload: &[u8]) -> Vec<u8> {
    let mut crc = Crc::new();
    crc.update(payload);
    let head = [payload.len() as u32, crc.sum()].map(u32::to_le_bytes);
    [&[kind], head.as_flattened(), payload].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// `file` with a header that unpacks to `header`, and a record of an unknown kind after that.
fn with_header(file: &[u8], header: &[u8]) -> Vec<u8> {
    let length = u32::from_le_bytes(file[11..15].try_into().unwrap()) as usize;
    let new = [record(b'H', &packed(header)), record(b'?', b"new")];
    [&file[..10], &new.concat(), &file[19 + length..]].concat()
}

fn entries<'a>(document: &'a mut Value, path: &[&str]) -> &'a mut Vec<(Value, Value)> {
    let inner = path.iter().fold(document, |value, name| match value {
        Value::Array(items) => &mut items[0],
        _ => {
            let mut entries = value.as_map_mut().unwrap().iter_mut();
            &mut entries.find(|it| it.0.as_text() == Some(name)).unwrap().1
        }
    });
    inner.as_map_mut().unwrap()
}

#[test]
fn a_rule_that_it_lacks_has_its_default_and_one_that_has_gone_is_ignored() {
    let mut row = TraitRule::default();
    (row.speed, row.jump) = (2.0, 3.0);
    let mut game = three_bots().rules(|rules| rules.traits = vec![row]).play();
    let file = only_replay(&mut game).bytes().to_vec();
    let header = unpacked(&file).remove(0);
    let mut kinds = header.as_slice();
    let mut preamble: Value = ciborium::from_reader(run(&mut kinds)).unwrap();
    let rules = entries(&mut preamble, &["rules", "rules"]);
    rules.retain(|it| !matches!(it.0.as_text(), Some("respawn_seconds" | "scoring")));
    rules.push(("low_gravity".into(), true.into()));
    let row = entries(&mut preamble, &["rules", "rules", "traits", "first"]);
    row.retain(|it| it.0.as_text() != Some("speed"));
    let mut edited = Vec::new();
    ciborium::into_writer(&preamble, &mut edited).unwrap();
    let length = [edited.len() as u8 | 0x80, (edited.len() >> 7) as u8];
    let file = with_header(&file, &[&length, &edited[..], kinds].concat());

    let mut expected = game.world().rules().clone();
    expected.respawn_seconds = Rules::default().respawn_seconds;
    expected.traits[0].speed = 1.0;
    let playback = game.playback(Replay::read(file).unwrap()).unwrap();
    assert_eq!(*playback.world().rules(), expected);
    assert_eq!(playback.world().players(), game.world().players());
}

#[test]
fn a_header_that_unpacks_beyond_the_limit_is_refused() {
    let file = only_replay(&mut three_bots().play()).bytes().to_vec();
    let mut header = unpacked(&file).remove(0);
    let mut kinds = header.as_slice();
    run(&mut kinds);
    let kinds = kinds.repeat((17 << 20) / kinds.len());
    assert!(Replay::read(with_header(&file, &header)).is_ok());
    header.extend(kinds);
    let refusal = Replay::read(with_header(&file, &header)).unwrap_err();
    assert_eq!(refusal, ReplayError::Damaged("its header"));
}

/// Checksums keep chance from the decoders, and a stranger can mend those.
#[test]
fn no_change_to_what_is_packed_makes_playback_panic() {
    let (today, replay) = (new_game(), replay_of_the_old_game());
    let file = replay.bytes();
    let length = u32::from_le_bytes(file[11..15].try_into().unwrap()) as usize;
    let (head, block) = (&file[..19 + length], &file[19 + length + 9..]);
    let mut stream = block;
    let _index_and_marks = (run(&mut stream), run(&mut stream));
    let [header, frames] = unpacked(file).try_into().unwrap();
    let parts = [header, block[..block.len() - stream.len()].into(), frames];
    let count = env::var("MUSTER_REPLAY_MUTATIONS").map_or(300, |it| it.parse().unwrap());
    let mut played = 0;
    for seed in 0..count {
        let (mut random, mut parts) = (Pcg32::seed_from_u64(seed), parts.clone());
        for _ in 0..random.random_range(1..4) {
            let part = &mut parts[[0, 0, 1, 2, 2, 2][random.random_range(0..6)]];
            // The actors are at the end.
            let least = part.len() * random.random_range(0..4) / 4;
            let at = random.random_range(least..part.len());
            part[at] = [0, 1, 0x7f, 0xff, part[at] ^ 1, random.random()][random.random_range(0..6)];
        }
        let [header, index, frames] = parts;
        let block = record(b'K', &[index, packed(&frames)].concat());
        let file = with_header(&[head, &block].concat(), &header);
        if let Ok(mut playback) = Replay::read(file).and_then(|it| today.playback(it)) {
            for _ in 0..5 {
                playback.update(Duration::from_millis(25));
                log(&playback.take_events());
            }
            playback.step(-3);
            playback.world().game_state().standings();
            played += 1;
        }
    }
    assert!(played > count / 5 && played < count, "{played}");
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
        let all = [replay.bytes(), &unpacked(replay.bytes()).concat()].concat();
        let text = String::from_utf8_lossy(&all);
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
