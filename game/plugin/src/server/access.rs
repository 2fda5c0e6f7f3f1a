//! Who may join, from the flags and the file, and where the secrets for that are found.

use std::env;

use muster_rules::game_type::TomlFile;
use muster_world::{OpenDoor, Password};

use super::{
    args::Serve,
    config::{AuthorizerKind, Config},
};
use crate::{
    process::{failure::Failure, secret},
    session::{Hosting, tickets::Tickets},
};

const PASSWORD: [&str; 3] = [
    "authorizer.password",
    "authorizer.password_file",
    "authorizer.password_env",
];
const TICKET_KEY: [&str; 3] = [
    "authorizer.ticket_key",
    "authorizer.ticket_key_file",
    "authorizer.ticket_key_env",
];

/// A flag replaces the file's secret of its own kind, and never opens what the file has shut.
pub(super) struct Access {
    is_open: bool,
    password: Option<Password>,
    tickets: Option<Tickets>,
    audience: Option<String>,
}

impl Access {
    pub fn new(args: &Serve, config: &Config) -> Result<Self, Failure> {
        let table = &config.values.authorizer;
        let audience = config.given("authorizer.ticket_audience", table.ticket_audience.clone());
        let mut access = Self {
            is_open: table.kind == AuthorizerKind::Open,
            password: args.link.password(),
            tickets: args.ticket_key.clone(),
            audience: args.ticket_audience.clone().or(audience),
        };
        if let Some(file) = &config.file {
            access.read_secrets(config, file)?;
        }
        if access.audience.is_some() && access.tickets.is_none() {
            return Err(Failure::usage(
                "a ticket audience needs tickets: give --ticket-key, or kind = \"tickets\" under [authorizer]",
            ));
        }
        Ok(access)
    }

    /// `own_name` is the audience of tickets, unless another was given.
    pub fn apply(self, hosting: &mut Hosting, own_name: Option<String>) {
        hosting.password = self.password;
        hosting.authorizer = match (self.tickets, self.audience.or(own_name)) {
            (Some(tickets), Some(audience)) => Some(tickets.with_audience(audience).into()),
            (Some(tickets), None) => Some(tickets.into()),
            (None, _) => self.is_open.then(|| OpenDoor.into()),
        };
    }

    fn read_secrets(&mut self, config: &Config, file: &TomlFile) -> Result<(), Failure> {
        let table = &config.values.authorizer;
        for (kind, keys, name) in [
            (AuthorizerKind::Password, PASSWORD, "password"),
            (AuthorizerKind::Tickets, TICKET_KEY, "tickets"),
        ] {
            if let Some(key) = keys.iter().find(|key| table.kind != kind && file.has(key)) {
                let problem = format!("would not be used. Add kind = \"{name}\", or remove it.");
                return Err(file.fault(key, problem).into());
            }
        }
        if table.kind == AuthorizerKind::Password && self.password.is_none() {
            let values = [&table.password, &table.password_file, &table.password_env];
            let (_, text) = find_secret(config, file, PASSWORD, values)?;
            self.password = Some(Password::new(&text));
        }
        if table.kind == AuthorizerKind::Tickets && self.tickets.is_none() {
            let values = [
                &table.ticket_key,
                &table.ticket_key_file,
                &table.ticket_key_env,
            ];
            let (key, text) = find_secret(config, file, TICKET_KEY, values)?;
            let fault = |error| file.fault(key, format!("is not a public key: {error}."));
            self.tickets = Some(public_key(&text).map_err(fault)?);
        }
        Ok(())
    }
}

pub(super) fn public_key(text: &str) -> Result<Tickets, String> {
    text.parse().map_err(|error| match text.contains("k4.secret.") {
        true => "that is the matchmaker's secret key. A server takes the public one, which `ticket keys` printed and which starts with `k4.public.`".into(),
        false => format!("{error}"),
    })
}

/// The one of a secret's three keys that the file has, and the secret. No error repeats a value.
fn find_secret(
    config: &Config,
    file: &TomlFile,
    keys: [&'static str; 3],
    [text, path, variable]: [&String; 3],
) -> Result<(&'static str, String), Failure> {
    let [in_place, in_file, in_variable] = keys;
    let (key, found) = match keys.map(|key| file.has(key)) {
        [true, false, false] => (in_place, Ok(text.clone())),
        [false, true, false] => (in_file, secret::read_file(&config.path(path))),
        [false, false, true] => {
            let unset = |_| "names an environment variable that is not set to text".to_owned();
            (in_variable, env::var(variable).map_err(unset))
        }
        _ => {
            let problem = format!("needs exactly one of `{}`.", keys.join("`, `"));
            return Err(file.fault("authorizer.kind", problem).into());
        }
    };
    // An editor or `echo` ends a file with a line break, and so a variable that is filled from one.
    let found = found.map(|text| text.trim_end_matches(['\r', '\n']).to_owned());
    match found {
        Ok(text) if text.is_empty() => Err(file.fault(key, "gives empty text.").into()),
        Ok(text) => Ok((key, text)),
        Err(problem) => Err(file.fault(key, format!("{problem}.")).into()),
    }
}
