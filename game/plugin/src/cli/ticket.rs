//! `ticket`: making keys and tickets without a matchmaker.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use clap::{Subcommand, value_parser};
use muster_world::Team;

use crate::{
    process::{failure::Failure, secret},
    session::{
        flags::seconds,
        tickets::{Ticket, TicketKey},
    },
};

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
        /// Let them only watch; without this they only play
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
                    .map_err(|error| Failure::failed(format!("{}: {error}", out.display())))?;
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
                let text = secret::read_file(key)
                    .map_err(|problem| Failure::failed(format!("--key {problem}")))?;
                let ticket = Ticket {
                    name: name.clone(),
                    team: team.map(Team),
                    is_spectator: *spectator,
                    audience: audience.clone(),
                    lifetime: *valid_for,
                    ..Ticket::new(id)
                };
                text.parse::<TicketKey>()
                    .map_err(|error| Failure::failed(format!("{}: {error}", key.display())))?
                    .issue(&ticket)?
            }
        };
        Ok(writeln!(io::stdout(), "{line}")?)
    }
}
