//! The flags of `serve`.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use clap::{Args, builder::NonEmptyStringValueParser};

use crate::{
    process::journal::LogFormat,
    session::{
        flags::{Link, Matches},
        tickets::Tickets,
    },
};

#[derive(Debug, Args)]
pub(crate) struct Serve {
    /// Read the server's settings and its rotation from a TOML file. Flags override it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// What a search of the LAN calls the server
    #[arg(long, value_name = "NAME")]
    pub name: Option<String>,
    #[command(flatten)]
    pub matches: Matches,
    /// Start once N people have come to play and are ready; bots and spectators do not count [default: 1]
    #[arg(long, value_name = "N")]
    pub wait_for: Option<u16>,
    /// Let in only those with a ticket of this public key, from `ticket keys`
    #[arg(long, value_name = "KEY", value_parser = super::access::public_key)]
    pub ticket_key: Option<Tickets>,
    /// Take only the tickets that were issued for this audience [default: with --agones, the GameServer's name]
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    pub ticket_audience: Option<String>,
    /// Serve /metrics and /healthz over HTTP; on loopback, unless an address is given
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = endpoint)]
    pub metrics: Option<SocketAddr>,
    /// How the log on standard error is written [default: text]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub log_format: Option<LogFormat>,
    /// Run in an Agones fleet: wait to be allocated, play one match, and shut down
    #[arg(long)]
    pub agones: bool,
    #[command(flatten)]
    pub link: Link,
}

fn endpoint(text: &str) -> Result<SocketAddr, &'static str> {
    let on_loopback = |port: u16| (Ipv4Addr::LOCALHOST, port).into();
    let address = text.parse().map(on_loopback).or_else(|_| text.parse());
    address.map_err(|_| "expected a port, or an address and a port such as 0.0.0.0:9477")
}
