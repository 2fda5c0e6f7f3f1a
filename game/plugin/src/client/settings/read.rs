//! From the bytes of a settings file, as people save it, to settings and a list of what is wrong.

use std::ops::RangeInclusive;

use muster_rules::{
    game_type::decode_text,
    player::{MAX_NAME, display_name, plain_text},
};
use toml_edit::{Document, DocumentMut, Item, TableLike};
use unic_langid::LanguageIdentifier;

use super::{
    Quality, Resolution, Settings,
    bindings::{key_named, squashed},
    file::values,
};
use crate::presentation::devices::Action;

/// The newest `format` that this build reads, and the one that it writes.
pub(super) const FORMAT: i64 = 1;

/// A file that could be read, though perhaps not all of its values.
#[derive(Default)]
pub(crate) struct Reading {
    pub settings: Settings,
    pub document: DocumentMut,
    pub problems: Vec<String>,
}

/// Why none of a file can be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("it is not UTF-8 or UTF-16 text")]
    Encoding,
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("its format is {0}, from a newer version of the game; this one reads {FORMAT}")]
    Newer(f64),
    #[error("it is larger than {0} KiB")]
    TooLarge(u64),
    #[error("{0}")]
    Io(#[from] std::io::Error),
}

pub(crate) fn read(bytes: &[u8], actions: &[Action]) -> Result<Reading, Unusable> {
    let text = decode_text(bytes).ok_or(Unusable::Encoding)?;
    let document = Document::parse(text.as_str()).map_err(|error| Unusable::Syntax {
        line: line_of(&text, error.span()),
        message: error.message().trim().replace('\n', "; "),
    })?;
    let mut reader = Reader {
        text: &text,
        settings: Settings::default(),
        problems: Vec::new(),
    };
    for (key, item) in document.iter() {
        let outcome = match squashed(key).as_str() {
            "format" => match number(item) {
                Some(format) if format > FORMAT as f64 => return Err(Unusable::Newer(format)),
                Some(_) => Ok(()),
                None => Err(format!("should be {FORMAT}")),
            },
            "bindings" => item
                .as_table_like()
                .map(|table| reader.bindings(table, actions))
                .ok_or("should be a table, as in [bindings]".into()),
            other => set(&mut reader.settings, other, item),
        };
        reader.note(document.as_table(), key, outcome);
    }
    Ok(Reading {
        settings: reader.settings,
        problems: reader.problems,
        document: document.into_mut(),
    })
}

struct Reader<'a> {
    text: &'a str,
    settings: Settings,
    problems: Vec<String>,
}

impl Reader<'_> {
    fn bindings(&mut self, table: &dyn TableLike, actions: &[Action]) {
        for (key, item) in table.iter() {
            let action = actions
                .iter()
                .find(|action| squashed(action.name) == squashed(key));
            let outcome = match (action, words(item).and_then(|name| key_named(&name))) {
                (None, _) => Err("is not an action of this game".into()),
                (_, None) => Err(r#"should name a key, as in "W" or "Left Mouse""#.into()),
                (Some(action), Some(binding)) => {
                    if binding != action.binding {
                        self.settings.bindings.insert(action.name.into(), binding);
                    }
                    Ok(())
                }
            };
            self.note(table, key, outcome);
        }
    }

    fn note(&mut self, table: &dyn TableLike, key: &str, outcome: Result<(), String>) {
        if let Err(problem) = outcome {
            let line = line_of(self.text, table.key(key).and_then(|key| key.span()));
            let key = plain_text(key, 40);
            self.problems
                .push(format!("line {line}: `{key}` {problem}"));
        }
    }
}

fn set(settings: &mut Settings, key: &str, item: &Item) -> Result<(), String> {
    match key {
        "name" => {
            let name = words(item).ok_or("should be text in quotes")?;
            settings.name = display_name(&name, |_| false);
            if name.trim().chars().count() > MAX_NAME {
                return Err(format!("has been cut to {MAX_NAME} characters"));
            }
        }
        "language" => settings.language = language(item)?,
        "invertlook" => settings.invert_look = switch(item)?,
        "recordreplays" => settings.record_replays = switch(item)?,
        "thirdperson" => settings.third_person = switch(item)?,
        "fullscreen" => settings.fullscreen = Some(switch(item)?),
        "vsync" => settings.vsync = switch(item)?,
        "resolution" => settings.resolution = Some(resolution(item)?),
        "quality" => {
            let word = words(item).map(|word| squashed(&word));
            let named = |it: &&Quality| Some(it.key()) == word.as_deref();
            let known = r#"should be "automatic", "low", "medium" or "high""#;
            settings.quality = *Quality::ALL.iter().find(named).ok_or(known)?;
        }
        "sensitivity" => clamp(&mut settings.sensitivity, item, Settings::SENSITIVITY)?,
        "fieldofview" => clamp(&mut settings.field_of_view, item, Settings::FIELD_OF_VIEW)?,
        "volume" => clamp(&mut settings.volume, item, Settings::VOLUME)?,
        "effectsvolume" => clamp(&mut settings.effects_volume, item, Settings::VOLUME)?,
        "announcervolume" => clamp(&mut settings.announcer_volume, item, Settings::VOLUME)?,
        "interfacevolume" => clamp(&mut settings.interface_volume, item, Settings::VOLUME)?,
        _ => {
            let known = values(settings).map(|(key, _)| key)[1..].join(", ");
            return Err(format!(
                "is not a setting; there are {known} and [bindings]"
            ));
        }
    }
    Ok(())
}

fn switch(item: &Item) -> Result<bool, &'static str> {
    match words(item).map(|word| squashed(&word)).as_deref() {
        Some("true" | "yes" | "on" | "1") => Ok(true),
        Some("false" | "no" | "off" | "0") => Ok(false),
        _ => Err("should be true or false"),
    }
}

fn language(item: &Item) -> Result<String, &'static str> {
    let fault = r#"should be a language tag, as in "en" or "pt-BR", or "" for the system's"#;
    match item.as_str().ok_or(fault)?.trim() {
        "" => Ok(String::new()),
        tag => match tag.parse::<LanguageIdentifier>() {
            // The standard reserves longer ones, which here would be names such as "German".
            Ok(tag) if tag.language.as_str().len() <= 3 => Ok(tag.to_string()),
            _ => Err(fault),
        },
    }
}

fn resolution(item: &Item) -> Result<Resolution, String> {
    let (min, max) = (Resolution::MIN_SIDE, Resolution::MAX_SIDE);
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|it| (min..=max).contains(it))
    };
    let sides = item.as_str().and_then(|it| it.split_once(['x', 'X', '×']));
    sides
        .and_then(|(width, height)| Some(Resolution::new(side(width)?, side(height)?)))
        .ok_or(format!(
            r#"should be a size from {min} to {max} pixels each way, as in "1920x1080""#
        ))
}

fn clamp(value: &mut f32, item: &Item, range: RangeInclusive<f32>) -> Result<(), String> {
    let (least, most) = range.into_inner();
    let wanted = number(item).map(|number| number as f32);
    *value = wanted.map_or(*value, |wanted| wanted.clamp(least, most));
    if wanted == Some(*value) {
        return Ok(());
    }
    Err(format!(
        "should be a number from {least} to {most}; using {value}"
    ))
}

/// `5`, `5.0` or `"5"`.
fn number(item: &Item) -> Option<f64> {
    let written = || words(item)?.trim().parse().ok();
    let number = item.as_float().or_else(written);
    number.filter(|number| !number.is_nan())
}

/// Text, or what was meant as text and lacks its quotes.
fn words(item: &Item) -> Option<String> {
    let text = item.as_str().map(String::from);
    text.or(item.as_integer().map(|number| number.to_string()))
        .or(item.as_bool().map(|truth| truth.to_string()))
}

fn line_of(text: &str, span: Option<std::ops::Range<usize>>) -> usize {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    1 + before.filter(|byte| *byte == b'\n').count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::STANDARD_ACTIONS;

    #[test]
    fn settings_stored_in_format_1_open_whole() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/1/settings.toml");
        let reading = read(&std::fs::read(file).unwrap(), &STANDARD_ACTIONS).unwrap();
        assert_eq!(reading.problems, [""; 0]);
        let it = reading.settings;
        assert_eq!((it.name.as_str(), it.invert_look), ("Zoë", true));
        let numbers = [it.sensitivity, it.field_of_view, it.volume];
        assert_eq!(numbers, [2.5, 110.0, 0.25]);
        let key = |at: usize| super::super::key_name(it.binding(STANDARD_ACTIONS[at]));
        assert_eq!([0, 1, 2].map(key), ["Right Mouse", "Wheel Up", "G"]);
    }

    #[test]
    fn settings_are_read_as_people_write_them() {
        let file = "Language = 'pt_br'\nFull-Screen = 'on'\nresolution = '1280 × 800'\n\
                    VSync = 0\nquality = 'Low'\neffects-volume = '0.5'";
        let reading = read(file.as_bytes(), &[]).unwrap();
        assert_eq!(reading.problems, [""; 0]);
        let expected = Settings {
            language: "pt-BR".into(),
            fullscreen: Some(true),
            resolution: Some(Resolution::new(1280, 800)),
            vsync: false,
            quality: Quality::Low,
            effects_volume: 0.5,
            ..Settings::default()
        };
        assert_eq!(reading.settings, expected);
    }

    #[test]
    fn a_bad_setting_is_named_and_changes_nothing() {
        for (key, value) in [
            ("language", "'German'"),
            ("language", "'../en'"),
            ("resolution", "'0x0'"),
            ("resolution", "'99999999999x720'"),
            ("resolution", "1080"),
            ("quality", "'ultra'"),
            ("fullscreen", "'maybe'"),
            ("announcer_volume", "7"),
        ] {
            let reading = read(format!("{key} = {value}").as_bytes(), &[]).unwrap();
            assert_eq!(reading.settings, Settings::default());
            assert!(reading.problems[0].starts_with(&format!("line 1: `{key}` should be")));
        }
    }
}
