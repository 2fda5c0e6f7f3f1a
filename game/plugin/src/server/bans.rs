//! The file in which bans outlast a restart.

use std::{
    fs,
    net::IpAddr,
    path::{Path, PathBuf},
};

use fyrox::core::reflect::prelude::*;
use muster_rules::game_type::TomlFile;
use muster_world::{Ban, RuleSchema, RuleTable, RuleTypes, Server};
use serde::Serialize;

use crate::process::failure::Failure;
use muster_rules::game_type::GameType;

/// The longest list that the file's reader takes.
const MOST_BANS: usize = 1024;

#[derive(Clone, Debug, Default, Reflect, Serialize)]
struct Sheet {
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

impl RuleTable for Sheet {
    fn declare(types: &mut RuleTypes) {
        types.list::<Row>();
    }
}

/// A ban, and what reminds an operator of it.
#[derive(Clone)]
pub(super) struct Record {
    pub ban: Ban,
    pub name: String,
    pub reason: String,
}

pub(super) struct BanList {
    file: Option<PathBuf>,
    records: Vec<Record>,
}

impl BanList {
    /// A file that is damaged stops the server, rather than letting everyone back in.
    pub fn load(file: Option<PathBuf>) -> Result<Self, Failure> {
        let records = file.as_deref().map_or(Ok(Vec::new()), read)?;
        Ok(Self { file, records })
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn enforce(&self, server: &mut Server) {
        server.set_bans(self.records.iter().map(|record| record.ban.clone()));
    }

    /// Makes a change here, and to the file as it is now, which another server may have written to.
    /// If that fails, the change holds until the server stops.
    pub fn change(&mut self, change: impl Fn(&mut Vec<Record>)) -> Result<(), Failure> {
        change(&mut self.records);
        let nowhere = || Failure::failed("this user has no data folder: set `bans_file`");
        let file = self.file.as_deref().ok_or_else(nowhere)?;
        let mut saved = read(file)?;
        change(&mut saved);
        write(file, &saved).map_err(|Failure { message, .. }| {
            Failure::failed(format!("{} cannot be written: {message}", file.display()))
        })
    }
}

fn read(path: &Path) -> Result<Vec<Record>, Failure> {
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(Vec::new());
    }
    let file = TomlFile::open(path)?;
    let sheet: Sheet = file.read(&RuleSchema::default())?;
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
    sheet.bans.into_iter().enumerate().map(record).collect()
}

fn write(path: &Path, records: &[Record]) -> Result<(), Failure> {
    let row = |record: &Record| {
        let (address, identity) = match &record.ban {
            Ban::Address(address) => (address.to_string(), String::new()),
            Ban::Identity(id) => (String::new(), id.clone()),
        };
        Row {
            address,
            identity,
            name: record.name.clone(),
            reason: record.reason.clone(),
        }
    };
    let bans = records.iter().map(row).collect();
    let text = toml_edit::ser::to_string_pretty(&Sheet { format: 1, bans })?;
    if records.len() > MOST_BANS || text.len() > GameType::MAX_FILE_BYTES {
        return Err(Failure::failed("it is full. Lift some bans"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(muster_files::replace(path, text.as_bytes())?)
}
