//! `ticket`: making keys and tickets without a matchmaker.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Subcommand, value_parser};
use muster_world::Team;

use crate::session::flags::seconds;
use crate::{
    process::failure::Failure,
    session::tickets::{Ticket, TicketKey},
};

/// A key file is far smaller than this.
const MOST_KEY_BYTES: u64 = 1024;

#[derive(Debug, Subcommand)]
pub(super) enum TicketCommand {
    /// Write a new secret key to FILE, and print the public key for --ticket-key
    Keys {
        /// It must not exist yet
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Print a ticket for join --ticket
    Issue {
        /// The secret key's file
        #[arg(long, value_name = "FILE")]
        key: PathBuf,
        /// Who the player is, the same every time
        #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
        id: String,
        /// The name to show [default: the one that they ask for]
        #[arg(long)]
        name: Option<String>,
        /// Their team, from 0 [default: the smallest]
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..8))]
        team: Option<u8>,
        /// Let them only watch
        #[arg(long)]
        spectator: bool,
        /// The one server that takes it: that server's --ticket-audience, or its GameServer's name
        #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
        audience: Option<String>,
        /// How long it lets them in
        #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
        valid_for: Duration,
    },
}

impl TicketCommand {
    pub fn run(&self) -> Result<(), Failure> {
        let line = match self {
            Self::Keys { out } => {
                let key = TicketKey::generate()?;
                let line = format!("{}\n", key.reveal());
                muster_files::create_private(out, line.as_bytes())
                    .map_err(|error| about(out, error))?;
                key.checker()?.to_string()
            }
            Self::Issue {
                key,
                id,
                name,
                team,
                spectator,
                audience,
                valid_for,
            } => {
                let mut text = String::new();
                let read = fs::File::open(key)
                    .and_then(|file| file.take(MOST_KEY_BYTES).read_to_string(&mut text));
                read.map_err(|error| about(key, error))?;
                let ticket = Ticket {
                    name: name.clone(),
                    team: team.map(Team),
                    is_spectator: *spectator,
                    audience: audience.clone(),
                    lifetime: *valid_for,
                    ..Ticket::new(id)
                };
                text.parse::<TicketKey>()
                    .map_err(|error| about(key, error))?
                    .issue(&ticket)?
            }
        };
        Ok(writeln!(io::stdout(), "{line}")?)
    }
}

fn about(file: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::failed(format!("{}: {error}", file.display()))
}
