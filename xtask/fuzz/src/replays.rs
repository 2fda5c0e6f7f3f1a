//! Replays. An input is a file, or else the unpacked parts of one, which checksums and compression
//! would keep from the fuzzer.

use std::{
    io::{Read, Write},
    time::Duration,
};

use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};
use fyrox_muster::{
    event::LogLine,
    input::LocalSlot,
    net::{MatchPlan, ServerSettings},
    prelude::*,
    replay::{Playback, Replay},
    testing::Harness,
};

use crate::game::{self, Resign, Wish};

const SIGNATURE: &[u8] = b"MUSTERRP\x01\0";
/// Between the header, and each block's index, marks and frames.
const MARK: &[u8] = b"\xfe\xa5\xfe\xa5";
const MAX_FRAMES: usize = 200;

pub fn play(bytes: &[u8]) -> bool {
    let file = match bytes.starts_with(SIGNATURE) {
        true => bytes.into(),
        false => packed(bytes),
    };
    let Ok(replay) = Replay::read(file) else {
        return false;
    };
    let events = replay.events().take(1000).flatten();
    events.chain(replay.marks().to_vec()).for_each(look_at);
    let Ok(mut playback) = Playback::new(&game::registry(), game::map(), replay.clone()) else {
        return false;
    };
    let mut has_had_pawn = false;
    for frame in 0..MAX_FRAMES {
        match frame {
            5 => playback.seek(replay.last_tick()),
            6 => playback.seek(replay.tick_at(0.1)),
            _ if playback.is_at_end() && frame > 6 => break,
            _ => playback.update(Duration::from_millis(40)),
        }
        playback.take_events().into_iter().for_each(look_at);
        let world = playback.world();
        _ = (world.game_state().standings(), world.game_state().leader());
        for player in world.players() {
            _ = (player.property::<Resign>(), world.traits(player.index));
            _ = world.markers_for(player.index).count();
            has_had_pawn |= world.pawn_of(player.index).is_some();
        }
    }
    has_had_pawn
}

fn look_at(event: Event) {
    _ = LogLine::of(&event).map(|line| line.to_string());
    if let EventKind::Game(message) = event.kind {
        _ = message.get::<Resign>();
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut settings = ServerSettings::default();
    settings.record = true;
    let plan = MatchPlan::direct(game::map());
    let mut session = Harness::new(game::registry(), settings, plan).unwrap();
    let ann = session.join("Ann");
    for tick in 0..30 {
        let (client, mut wish) = (session.client_mut(ann), Wish::default());
        (wish.walk, wish.yaw) = (Vec2::X, tick as f32 / 9.0);
        _ = client.set_input(LocalSlot::FIRST, &wish);
        match tick {
            15 => client.say(LocalSlot::FIRST, "Hello"),
            18 => _ = client.request(LocalSlot::FIRST, &Resign("Bye".into())),
            26 => session.act(|ctx| ctx.set_phase(Phase::Over)).unwrap(),
            _ => {}
        }
        session.advance(1).unwrap();
    }
    let file = session.replays().remove(0).bytes().to_vec();
    vec![unpacked(&file), file]
}

/// The parts of a file whose blocks all begin segments.
fn unpacked(file: &[u8]) -> Vec<u8> {
    let inflate = |packed: &[u8]| {
        let mut bytes = Vec::new();
        let mut stream = DeflateDecoder::new(packed.chain(&[3, 0][..]));
        stream.read_to_end(&mut bytes).unwrap();
        bytes
    };
    let (mut rest, mut parts) = (&file[SIGNATURE.len()..], Vec::new());
    while let [kind, a, b, c, d, _, _, _, _, tail @ ..] = rest {
        let mut payload;
        (payload, rest) = tail.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        for _ in 0..if *kind == b'K' { 2 } else { 0 } {
            let digits = payload.split_off(..=payload.iter().position(|it| *it < 0x80).unwrap());
            let digits = digits.unwrap().iter();
            let length = digits.rfold(0, |sum, it| sum << 7 | usize::from(it & 0x7f));
            parts.push(payload.split_off(..length).unwrap().to_vec());
        }
        parts.extend((*kind != b'E').then(|| inflate(payload)));
    }
    parts.join(MARK)
}

fn packed(mut bytes: &[u8]) -> Vec<u8> {
    let mut parts = Vec::new();
    while let Some(end) = bytes.windows(MARK.len()).position(|it| it == MARK) {
        parts.push(&bytes[..end]);
        bytes = &bytes[end + MARK.len()..];
    }
    parts.push(bytes);
    let mut file = SIGNATURE.to_vec();
    let mut add = |kind: u8, runs: &[&[u8]], stream: &[u8]| {
        let mut payload = Vec::new();
        for run in runs {
            let digit = |place: usize| (run.len() >> (7 * place)) as u8 & 0x7f;
            payload.extend([digit(0) | 0x80, digit(1) | 0x80, digit(2)]);
            payload.extend(*run);
        }
        let mut packer = DeflateEncoder::new(payload, Compression::none());
        packer.write_all(stream).unwrap();
        let (payload, mut crc) = (packer.finish().unwrap(), Crc::new());
        crc.update(&payload);
        file.push(kind);
        file.extend(
            [payload.len() as u32, crc.sum()]
                .map(u32::to_le_bytes)
                .concat(),
        );
        file.extend(payload);
    };
    add(b'H', &[], parts[0]);
    for block in parts[1..].chunks_exact(3) {
        add(b'K', &block[..2], block[2]);
    }
    file
}
