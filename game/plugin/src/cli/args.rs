//! The command line's grammar.

use std::{fmt, path::PathBuf};

use clap::{Args, Parser, Subcommand, value_parser};
use unic_langid::LanguageIdentifier;

use super::ticket::TicketCommand;
use crate::{
    scene::content::languages::parse_tag,
    session::flags::{Link, Matches, secret_file},
};

const NAMES_AND_STATUS: &str = "\
MAP is a path, or the stem of a file in the data folder's maps/. TYPE likewise in game_types/.

Exit status:
  0  done; also a client whose server ended in good order
  1  failed, `check` found an error, or a playtest met a --fail-if
  2  wrong usage
  3  refused or removed by the server
  4  server unreachable, or connection lost";

/// Plays, serves and checks multiplayer matches.
#[derive(Debug, Parser)]
#[command(after_help = NAMES_AND_STATUS, flatten_help = true, disable_help_subcommand = true)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Open MAP directly, with its GameMode's rules and bots, listening on loopback only. This is
    /// what the editor's Play runs.
    #[arg(long, value_name = "MAP")]
    pub override_scene: Option<PathBuf>,
    /// The folder with the game's maps, prefabs and game types [default: data beside the program, or here, or the game's own]
    #[arg(long, value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,
    /// Write the match log to FILE, a line of JSON for each event; - is standard output
    #[arg(long, value_name = "FILE", global = true)]
    pub events: Option<PathBuf>,
    /// List the hidden game types too, in a lobby that this machine hosts
    #[arg(long, global = true)]
    pub show_hidden: bool,
    /// The window's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", global = true, value_parser = window_size)]
    pub window: Option<[u32; 2]>,
    /// The window's language, such as de or pt-BR; en-XA shows what is untranslated [default: the setting, or the system's]
    #[arg(long, value_name = "TAG", global = true, value_parser = language_tag)]
    pub language: Option<LanguageIdentifier>,
    #[cfg(feature = "client")]
    #[command(flatten)]
    pub play: super::play::Play,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Host a lobby, and play in it
    Host(Host),
    /// Run a dedicated server, with no window and no lobby
    #[cfg(feature = "server")]
    Serve(Box<crate::server::Serve>),
    /// Join a server
    Join(Join),
    /// Show a recorded match, or write its match log
    Replay(super::replay::ReplayArgs),
    /// Check maps and game types
    Check(Check),
    /// Write a first map, pawn, bot, HUD, game types and announcer, keeping any that exist
    #[cfg(feature = "tools")]
    Init(super::init::Init),
    /// Make a playable map of a glTF level
    #[cfg(feature = "tools")]
    Import(super::import::Import),
    /// Play bot matches as fast as the machine allows, and report on the map
    #[cfg(feature = "tools")]
    Playtest(Box<super::playtest::PlaytestArgs>),
    /// Write a copy of a map with starts at which fewer players die early
    #[cfg(feature = "tools")]
    Tune(Box<super::playtest::TuneArgs>),
    /// Check the data, and make a folder and an archive of it and this program
    #[cfg(feature = "tools")]
    Ship(super::ship::Ship),
    /// Make keys and tickets, as a matchmaker would
    #[command(subcommand)]
    Ticket(TicketCommand),
}

#[derive(Debug, Args)]
pub(super) struct Host {
    #[command(flatten)]
    pub matches: Matches,
    /// Press Start each time that N people are in the lobby, the host's included
    #[arg(long, value_name = "N")]
    pub wait_for: Option<u16>,
    #[command(flatten)]
    pub players: Players,
    #[command(flatten)]
    pub link: Link,
}

#[derive(Debug, Args)]
pub(super) struct Join {
    /// host:port, or an invite: host:port#fingerprint
    #[arg(value_name = "ADDR")]
    pub address: String,
    #[command(flatten)]
    pub players: Players,
    /// Watch instead of playing
    #[arg(long)]
    pub spectate: bool,
    /// A matchmaker's ticket. ADDR must then be an invite
    #[arg(long, value_name = "TEXT", conflicts_with = "local_players", value_parser = ticket)]
    ticket: Option<TicketText>,
    /// The same from a file, which keeps it out of the list of processes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ticket", "local_players"], value_parser = secret_file(ticket))]
    ticket_file: Option<TicketText>,
    #[command(flatten)]
    pub link: Link,
}

impl Join {
    pub fn ticket(&self) -> Option<&str> {
        Some(&self.ticket.as_ref().or(self.ticket_file.as_ref())?.0)
    }
}

#[derive(Clone)]
struct TicketText(String);

impl fmt::Debug for TicketText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TicketText(..)")
    }
}

#[derive(Debug, Args)]
pub(super) struct Check {
    /// Maps, game types or folders [default: the whole data folder]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Also check TYPE, as the game type that the maps are to be played with
    #[arg(long, value_name = "TYPE")]
    pub game_type: Option<String>,
    /// Print the findings as JSON, on standard output
    #[arg(long)]
    pub json: bool,
}

/// Who plays at this machine.
#[derive(Debug, Args)]
pub(super) struct Players {
    /// Your name
    #[arg(long, value_name = "NAME")]
    pub name: Option<String>,
    /// Play with N people at this machine, on a split screen
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=4))]
    pub local_players: u8,
    /// Open no window
    #[arg(long)]
    pub headless: bool,
    /// Let a bot's brain supply the input, over the real connection
    #[arg(long)]
    pub autoplay: bool,
}

pub(super) fn language_tag(text: &str) -> Result<LanguageIdentifier, &'static str> {
    parse_tag(text).ok_or("expected a language's tag, such as de or pt-BR")
}

fn ticket(text: &str) -> Result<TicketText, &'static str> {
    match text.contains("k4.secret.") {
        true => Err(
            "that is the matchmaker's secret key, which no server may see. `ticket issue` makes a ticket with it",
        ),
        false => Ok(TicketText(text.into())),
    }
}

fn window_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| {
        side.parse()
            .ok()
            .filter(|pixels| (200..=16384).contains(pixels))
    };
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("expected a width and a height from 200 to 16384, such as 1280x720")
}
