//! The private decoders, for `xtask/fuzz`. Each says whether it accepted the bytes.

use std::path::Path;

use fyrox::core::{
    algebra::Vector3,
    visitor::{Visit, Visitor},
};
use muster_rules::{game_type::decode_text, rules::RuleSchema};

pub use crate::session::lan::packets::fuzz::{lan, lan_packets};
use crate::{
    client::{STANDARD_ACTIONS, settings},
    presentation::{
        language::{Translations, source::Source},
        sound::AnnouncerFile,
        theme::Theme,
    },
    scene::content::reading::{framing, guarded},
};

/// Whatever passes the check of its framing must be safe in the engine's parser.
pub fn scene(bytes: &[u8]) -> bool {
    let parse = || Visitor::load_from_memory(bytes).is_ok();
    framing::check(bytes).is_ok() && guarded(Path::new("x.rgs"), parse).unwrap_or(false)
}

/// A few values of different kinds, as text and as binary.
pub fn scenes() -> Vec<Vec<u8>> {
    let mut visitor = Visitor::new();
    _ = vec![Some(String::from("a \"}\" b")), None].visit("Names", &mut visitor);
    _ = Vector3::<f32>::x().visit("Place", &mut visitor);
    _ = 7_u64.visit("Count", &mut visitor);
    _ = true.visit("Flag", &mut visitor);
    let binary = visitor.save_binary_to_vec().unwrap_or_default();
    vec![visitor.save_ascii_to_string().into(), binary]
}

/// A player's settings.
pub fn settings(bytes: &[u8]) -> bool {
    settings::read::read(bytes, &STANDARD_ACTIONS).is_ok()
}

/// The announcer's resource.
pub fn announcer(bytes: &[u8]) -> bool {
    AnnouncerFile::read(bytes).is_ok()
}

/// The menus' theme.
pub fn theme(bytes: &[u8]) -> bool {
    Theme::from_bytes(bytes).is_ok()
}

/// A Fluent file. Every message of one that passes the limits must be safe to show, both in a
/// language with many plural forms and as the game's English.
pub fn fluent(bytes: &[u8]) -> bool {
    let Some((Some(source), faults)) = decode_text(bytes).map(|text| Source::parse(&text)) else {
        return false;
    };
    let polish = ("pl".parse().unwrap_or_default(), vec![source.clone()]);
    let (english, schema) = (vec![source.clone()], RuleSchema::default());
    let words = Translations::new("pl".into(), vec![polish], english, schema);
    let arguments = [("name", "Ada".into()), ("count", 2.5_f64.into())];
    for definition in source.definitions() {
        words.explain(&words.format(definition.key, &arguments));
    }
    faults.is_empty()
}
