//! The layout of a server's configuration file.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use fyrox::core::reflect::prelude::*;
use muster_rules::game_type::{TomlFile, TomlFileError};
use muster_world::{ChosenRules, RuleSchema, RuleTable, RuleTypes};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Where a key has no default of its own, [`Config::given`] says whether the file has it.
#[derive(Clone, Debug, Default, Reflect)]
pub(super) struct ConfigFile {
    #[reflect(min_value = 1.0, max_value = 1.0)]
    format: u32,
    #[reflect(tag = "word")]
    pub name: String,
    pub bind: String,
    #[reflect(max_value = 512.0)]
    pub bots: u16,
    #[reflect(max_value = 512.0)]
    pub wait_for: u16,
    #[reflect(min_value = 10.0, max_value = 240.0)]
    pub tick_rate: u16,
    #[reflect(min_value = 0.0, max_value = 300.0)]
    pub broadcast_delay: f32,
    #[reflect(tag = "not_blank")]
    pub bans_file: String,
    pub limits: Limits,
    pub authorizer: Authorizer,
    pub log: Log,
    pub metrics: Metrics,
    pub replays: Replays,
    #[reflect(tag = "overrides")]
    rules: Overrides,
    #[reflect(tag = "overrides")]
    game: Overrides,
    pub rotation: Vec<Entry>,
}

#[derive(Clone, Debug, Reflect)]
pub(super) struct Limits {
    #[reflect(min_value = 1.0, max_value = 512.0)]
    pub max_players: u16,
    #[reflect(max_value = 512.0)]
    pub max_spectators: u16,
    #[reflect(min_value = 1.0, max_value = 86400.0)]
    pub empty_seconds: f32,
    #[reflect(min_value = 1.0, max_value = 86400.0)]
    pub arrival_seconds: f32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_players: 0,
            max_spectators: 0,
            empty_seconds: 60.0,
            arrival_seconds: 120.0,
        }
    }
}

#[derive(Clone, Debug, Default, Reflect)]
pub(super) struct Authorizer {
    pub kind: AuthorizerKind,
    pub password: String,
    pub password_file: String,
    pub password_env: String,
    pub ticket_key: String,
    pub ticket_key_file: String,
    pub ticket_key_env: String,
    #[reflect(tag = "not_blank")]
    pub ticket_audience: String,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, AsRefStr, EnumString, VariantNames,
)]
pub(super) enum AuthorizerKind {
    #[default]
    Game,
    Open,
    Password,
    Tickets,
}

#[derive(Clone, Debug, Default, Reflect)]
pub(super) struct Log {
    pub format: Format,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, AsRefStr, EnumString, VariantNames,
)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Debug, Reflect)]
pub(super) struct Metrics {
    pub port: u16,
    pub address: String,
    #[reflect(min_value = 1.0, max_value = 3600.0)]
    pub stall_seconds: f32,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            port: 9477,
            address: String::new(),
            stall_seconds: 5.0,
        }
    }
}

#[derive(Clone, Debug, Reflect)]
pub(super) struct Replays {
    #[reflect(tag = "not_blank")]
    pub folder: String,
    #[reflect(min_value = 0.0, max_value = 10000000.0)]
    pub max_megabytes: f32,
}

impl Default for Replays {
    fn default() -> Self {
        Self {
            folder: "replays".into(),
            max_megabytes: 1000.0,
        }
    }
}

#[derive(Clone, Debug, Default, Reflect)]
pub(super) struct Entry {
    #[reflect(tag = "not_blank")]
    pub map: String,
    #[reflect(tag = "not_blank")]
    pub game_type: String,
    #[reflect(tag = "overrides")]
    rules: Overrides,
    #[reflect(tag = "overrides")]
    game: Overrides,
}

/// Rules that are read later, over those of a game type.
#[derive(Clone, Debug, Default, Reflect)]
struct Overrides {}

impl RuleTable for ConfigFile {
    fn declare(types: &mut RuleTypes) {
        types.choice::<AuthorizerKind>().choice::<Format>();
        types.list::<Entry>();
    }
}

/// A server's configuration; by default, that of a server with no file.
#[derive(Default)]
pub(super) struct Config {
    pub values: ConfigFile,
    pub file: Option<TomlFile>,
}

impl Config {
    pub fn load(path: &Path, schema: &RuleSchema) -> Result<Self, TomlFileError> {
        let file = TomlFile::open(path)?;
        let values: ConfigFile = file.read(schema)?;
        // What a failed copy leaves would otherwise open a server to everyone.
        let mut has_keys = false;
        values.fields_ref(&mut |fields| has_keys = fields.iter().any(|it| file.has(it.name)));
        if !has_keys {
            return Err(file.fault(
                "format",
                "is missing, and so is all else: the file is empty.",
            ));
        }
        let file = Some(file);
        let config = Self { values, file };
        // A mistyped rule is the file's fault, and no reason to skip a map.
        let entries = (0..config.values.rotation.len()).map(Some);
        for entry in entries.chain([None]) {
            config.override_rules(entry, schema, &mut ChosenRules::default())?;
        }
        Ok(config)
    }

    /// `value`, if the file has `key`.
    pub fn given<T>(&self, key: &str, value: T) -> Option<T> {
        self.file.as_ref()?.has(key).then_some(value)
    }

    /// The text of `key` as a `T`, if the file has it.
    pub fn parse<T: FromStr>(
        &self,
        key: &str,
        text: &str,
        allowed: &str,
    ) -> Result<Option<T>, TomlFileError> {
        let Some(file) = self.file.as_ref().filter(|file| file.has(key)) else {
            return Ok(None);
        };
        let fault = |_| file.fault(key, format!("must be {allowed}."));
        text.trim().parse().map(Some).map_err(fault)
    }

    /// A path in the file starts from the file's own folder.
    pub fn path(&self, written: &str) -> PathBuf {
        let folder = self.file.as_ref().and_then(|file| file.path().parent());
        folder.unwrap_or(Path::new("")).join(written)
    }

    /// Applies the file's own `[rules]` and `[game]`, and then those of an entry of the rotation.
    pub fn override_rules(
        &self,
        entry: Option<usize>,
        schema: &RuleSchema,
        chosen: &mut ChosenRules,
    ) -> Result<(), TomlFileError> {
        let Some(file) = &self.file else {
            return Ok(());
        };
        let own = entry.map(|index| format!("rotation[{index}]."));
        [String::new()]
            .into_iter()
            .chain(own)
            .try_for_each(|prefix| {
                file.override_rules(&prefix, schema, &mut chosen.rules, &mut chosen.game)
            })
    }
}
