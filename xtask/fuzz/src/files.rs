//! The texts that people write or paste.

use std::fs;

use fyrox_muster::{logic::Vocabulary, rules::GameType};
use muster_quic::Invite;
use muster_rules::rules::RuleSchema;

/// What reads must also save with a change, over itself, and read back the same.
pub fn game_type(bytes: &[u8]) -> bool {
    let schema = RuleSchema::default().with_words(Vocabulary::default().signatures());
    let mut read = match GameType::from_bytes(bytes, "x.gametype", &schema) {
        Ok(read) => read,
        Err(error) => return error.to_string().is_empty(),
    };
    schema.flaws(&read.rules);
    read.rules
        .logic
        .iter()
        .for_each(|rule| _ = muster_rules::logic::node_tags_of(rule));
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&file, bytes).unwrap();
    read.rules.score_goal ^= 1;
    read.hidden ^= true;
    if read.save(&file, &schema).is_ok() {
        assert_eq!(GameType::load(&file, &schema).unwrap(), read);
    }
    true
}

pub fn game_types() -> Vec<Vec<u8>> {
    let dotted = "NAME = 'É'\r\nrules.teams = true # two\r\nrules.tie = 'Draw'\r\ngame = {}\r\n";
    let shipped = include_str!("../../../data/game_types/team_slayer.gametype");
    let logic = r#"name = "Logic"
[[rules.logic]]
when = "dies #vip opponents(node) rifle"
if = ["not any side(red)[alive, near @'big door' 5] or (team.a + 1) * -2.5 >= count(@pad[enabled])"]
do = ["each everyone", "if match.a != 1", "marker player 'It's {other}: {min(player.a 3)}' team hunt"]
[[rules.variables]]
name = "team.a"
"#;
    [shipped, dotted, logic]
        .into_iter()
        .flat_map(encodings)
        .collect()
}

/// What reads must read the same when it has been written out.
pub fn invite(bytes: &[u8]) -> bool {
    match String::from_utf8_lossy(bytes).parse::<Invite>() {
        Ok(invite) => {
            assert_eq!(invite.to_string().parse().ok(), Some(invite));
            true
        }
        Err(error) => error.to_string().is_empty(),
    }
}

pub fn invites() -> Vec<Vec<u8>> {
    let fingerprint = muster_quic::Certificate::generate().unwrap().fingerprint();
    let pinned = format!("127.0.0.1:7777#{fingerprint}");
    ["localhost:7777", "[::1]:1", &pinned].map(Vec::from).into()
}

pub fn settings() -> Vec<Vec<u8>> {
    let text = "format = 1\nname = 'Ada'\nsensitivity = 1.5\ninvert_look = true\n\
        field_of_view = 90\nvolume = 0.5\n[bindings]\nForward = 'Right Mouse'\nBack = 'G'\n";
    encodings(text).into()
}

pub fn announcers() -> Vec<Vec<u8>> {
    encodings(include_str!("../../../data/announcer.announcer")).into()
}

pub fn themes() -> Vec<Vec<u8>> {
    encodings(include_str!("../../../data/menus.theme")).into()
}

pub fn translations() -> Vec<Vec<u8>> {
    let text = r#"# A comment
-game = { $case ->
   *[plain] Arena
    [of] Areny
}
    .gender = feminine
welcome = Witaj w { -game(case: "of") }, { $name }! { "\u00e9" }
players = { $count ->
    [0] Nikt
    [one] { welcome }
   *[other] { $count } z { 8 }
}
message-full = the server is full of { $name }
"#;
    encodings(text).into()
}

/// As UTF-8, and as Notepad's UTF-16.
fn encodings(text: &str) -> [Vec<u8>; 2] {
    let wide = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    [text.into(), wide.flat_map(u16::to_le_bytes).collect()]
}
