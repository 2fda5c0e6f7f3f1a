//! The file in which bans outlast a restart.

use std::{
    fs,
    net::IpAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use fyrox::core::reflect::prelude::*;
use muster_rules::game_type::{GameType, TomlFile};
use muster_world::{Ban, RuleSchema, RuleTable, RuleTypes};
use serde::Serialize;

use super::Record;
use crate::process::failure::Failure;

/// The longest list that the file's reader takes.
const MAX_BANS: usize = 1024;
/// Another server holds the lock only for as long as one write takes.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default, Reflect, Serialize)]
struct Layout {
    #[reflect(min_value = 1.0, max_value = 1.0)]
    format: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bans: Vec<Row>,
}

#[derive(Clone, Debug, Default, Reflect, Serialize)]
struct Row {
    #[serde(skip_serializing_if = "String::is_empty")]
    address: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    identity: String,
    name: String,
    reason: String,
}

impl RuleTable for Layout {
    fn declare(types: &mut RuleTypes) {
        types.list::<Row>();
    }
}

pub(super) struct BansFile {
    /// `None` for a user who has no folders.
    path: Option<PathBuf>,
    /// The bytes that were last read, or `None` if none could be. A time stamp is too coarse to
    /// tell two quick changes apart.
    seen: Option<Option<Vec<u8>>>,
}

impl BansFile {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, seen: None }
    }

    /// Its bans or its fault, unless it is as it was the last time.
    pub fn read_if_changed(&mut self) -> Result<Option<Vec<Record>>, Failure> {
        let Some(path) = &self.path else {
            return Ok(None);
        };
        let is_small =
            |it: fs::Metadata| it.is_file() && it.len() <= GameType::MAX_FILE_BYTES as u64;
        let bytes = fs::metadata(path)
            .is_ok_and(is_small)
            .then(|| fs::read(path).ok())
            .flatten();
        if self.seen.as_ref() == Some(&bytes) {
            return Ok(None);
        }
        self.seen = Some(bytes);
        read(path).map(Some)
    }

    /// Changes the file as it is now, while no other server can.
    pub fn update(&mut self, change: impl FnOnce(&mut Vec<Record>)) -> Result<(), Failure> {
        let nowhere = || Failure::failed("this user has no data folder: set `bans_file`");
        let path = self.path.as_deref().ok_or_else(nowhere)?;
        let unwritable = |Failure { message, .. }| {
            Failure::failed(format!("{} cannot be written: {message}", path.display()))
        };
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        let lock = folder.and_then(|()| muster_files::lock(path, LOCK_TIMEOUT));
        let _lock = lock.map_err(|error| unwritable(error.into()))?;
        let mut records = read(path)?;
        change(&mut records);
        write(path, &records).map_err(unwritable)?;
        // Another server may put back the very bytes that were last read.
        self.seen = None;
        Ok(())
    }
}

fn read(path: &Path) -> Result<Vec<Record>, Failure> {
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(Vec::new());
    }
    let file = TomlFile::open(path)?;
    let layout: Layout = file.read(&RuleSchema::default())?;
    let record = |(index, row): (usize, Row)| {
        let ban = match row.address.trim().parse::<IpAddr>() {
            Ok(address) if row.identity.is_empty() => Ban::Address(address.to_canonical()),
            _ if row.address.is_empty() && !row.identity.is_empty() => Ban::Identity(row.identity),
            _ => {
                let problem = "needs either an `identity`, or an `address` such as \"192.0.2.7\".";
                return Err(file.fault(&format!("bans[{index}]"), problem).into());
            }
        };
        let (name, reason) = (row.name, row.reason);
        Ok(Record { ban, name, reason })
    };
    layout.bans.into_iter().enumerate().map(record).collect()
}

fn write(path: &Path, records: &[Record]) -> Result<(), Failure> {
    let row = |record: &Record| {
        let (address, identity) = match &record.ban {
            Ban::Address(address) => (address.to_string(), String::new()),
            Ban::Identity(id) => (String::new(), id.clone()),
            other => return Err(Failure::failed(format!("it cannot hold {other:?}"))),
        };
        Ok(Row {
            address,
            identity,
            name: record.name.clone(),
            reason: record.reason.clone(),
        })
    };
    let bans = records.iter().map(row).collect::<Result<_, _>>()?;
    let text = toml_edit::ser::to_string_pretty(&Layout { format: 1, bans })?;
    if records.len() > MAX_BANS || text.len() > GameType::MAX_FILE_BYTES {
        return Err(Failure::failed("it is full. Lift some bans"));
    }
    Ok(muster_files::replace(path, text.as_bytes())?)
}
