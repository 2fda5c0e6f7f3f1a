//! What an operator can type.

use std::fmt::Write;

use muster_rules::player::plain_text;
use muster_world::{Ban, Phase, PlayerState, Role, Server};

use super::{
    bans::{BanList, Record},
    rotation::{Rotation, title},
};
use crate::process::journal::say;

const HELP: &str = "\
Commands. PLAYER is a number from `status`, or a name of one word.
status                 the match, who is in it, and the rotation
kick PLAYER [REASON]   remove a player
ban PLAYER [REASON]    remove a player, and refuse them from now on
bans                   list the bans
unban ADDRESS|ID       lift a ban
say TEXT               show everyone a line
next [NUMBER]          end this match, and go on to the next or to that one of the rotation
quit                   end the match, tell the players, and exit
help                   this";
const LONGEST_LINE: usize = 1024;
const LONGEST_REASON: usize = 160;

#[derive(PartialEq, Eq)]
pub(super) enum Then {
    GoOn,
    Quit,
}

pub(super) struct Console<'a> {
    pub name: &'a str,
    pub server: &'a mut Server,
    pub rotation: &'a mut Rotation,
    pub bans: &'a mut BanList,
}

impl Console<'_> {
    /// Carries out one line, and answers in the log.
    pub fn obey(&mut self, line: &str) -> Then {
        let line = plain_text(line, LONGEST_LINE);
        let (verb, rest) = first_word(&line);
        let answer = match (verb.to_lowercase().as_str(), rest) {
            ("", _) => return Then::GoOn,
            ("quit", "") => return Then::Quit,
            ("say", text) if !text.is_empty() => {
                self.server.notify(text);
                return Then::GoOn;
            }
            ("help", _) => Ok(HELP.into()),
            ("status", "") => Ok(self.status()),
            ("bans", "") => Ok(self.list_bans()),
            ("kick", words) if !words.is_empty() => self.kick(words),
            ("ban", words) if !words.is_empty() => self.ban(words),
            ("unban", wanted) if !wanted.is_empty() => self.unban(wanted),
            ("next", number) => self.next(number),
            (verb, _) => Err(match HELP.lines().find(|it| first_word(it).0 == verb) {
                Some(usage) => format!("usage: {usage}"),
                None => format!("`{verb}` is not a command. Type `help`."),
            }),
        };
        say(answer.unwrap_or_else(|problem| format!("warning: {problem}")));
        Then::GoOn
    }

    fn status(&self) -> String {
        let (world, state) = (self.server.world(), self.server.world().game_state());
        let playing = title(world.map(), state.chosen_rules());
        let mut text = format!(
            "Status of {}: {playing}, {}\n\
             Number  Role       Score  Ping  Name",
            self.name,
            state.match_state()
        );
        for player in state.players() {
            let role = match player.role {
                _ if player.is_bot => "bot",
                Role::Spectator => "spectator",
                _ => "player",
            };
            let link = self.server.connection_of(player.index);
            let ping = link.map_or("-".into(), |link| link.round_trip.as_millis().to_string());
            let (number, score, name) = (player.index.0, player.tally.score, &player.name);
            _ = write!(
                text,
                "\n{number:>6}  {role:<9}  {score:>5}  {ping:>4}  {name}"
            );
            if let Some(team) = player.team {
                _ = write!(text, ", of {}", world.rules().team_name(team));
            }
            if let Some(ban) = self.server.ban_of(player.index) {
                _ = write!(text, " [{}]", subject(&ban));
            }
        }
        text.push_str("\nRotation");
        for (number, (plan, is_next)) in (1..).zip(self.rotation.list()) {
            let mark = if is_next { " (next)" } else { "" };
            _ = write!(
                text,
                "\n{number:>6}  {}{mark}",
                title(&plan.map, &plan.rules)
            );
        }
        text
    }

    fn kick(&mut self, words: &str) -> Result<String, String> {
        let (player, reason) = self.find(words, "kicked by the operator")?;
        self.server.act(|ctx| ctx.kick(player.index, &reason));
        Ok(format!("Kicked {}", player.name))
    }

    fn ban(&mut self, words: &str) -> Result<String, String> {
        let (player, reason) = self.find(words, "banned by the operator")?;
        let ban = self.server.ban_of(player.index);
        let ban = ban.ok_or("only a person can be banned: use `kick`")?;
        self.server.ban(player.index, &reason);
        let answer = format!("Banned {} [{}]", player.name, subject(&ban));
        let name = player.name;
        let record = Record { ban, name, reason };
        self.change_bans(answer, |records| {
            records.retain(|older| older.ban != record.ban);
            records.push(record.clone());
        })
    }

    fn unban(&mut self, wanted: &str) -> Result<String, String> {
        let is_meant = |record: &Record| subject(&record.ban) == wanted;
        if !self.bans.records().iter().any(is_meant) {
            return Err(format!("there is no ban of `{wanted}`. Type `bans`."));
        }
        let answer = format!("Lifted the ban of {wanted}");
        self.change_bans(answer, |records| records.retain(|it| !is_meant(it)))
    }

    fn change_bans(
        &mut self,
        answer: String,
        change: impl Fn(&mut Vec<Record>),
    ) -> Result<String, String> {
        let saved = self.bans.change(change);
        self.bans.enforce(self.server);
        match saved {
            Ok(()) => Ok(answer),
            Err(why) => Err(format!(
                "{answer}, but only until a restart: {}",
                why.message
            )),
        }
    }

    fn list_bans(&self) -> String {
        let mut text = format!("Bans: {}", self.bans.records().len());
        for Record { ban, name, reason } in self.bans.records() {
            let [name, reason] = [name, reason].map(|it| plain_text(it, LONGEST_REASON));
            _ = write!(text, "\n[{}] {name}: {reason}", subject(ban));
        }
        text
    }

    fn next(&mut self, number: &str) -> Result<String, String> {
        if !number.is_empty() {
            let index = number
                .parse::<usize>()
                .ok()
                .and_then(|it| it.checked_sub(1));
            let queued = index.and_then(|index| self.rotation.queue(index, self.server));
            queued.ok_or(format!(
                "the rotation has no match `{number}`. Type `status`."
            ))?;
        }
        if self.server.world().game_state().phase() == Phase::Playing {
            self.server.stop_match();
            return Ok("Ending the match. Type `next` again to skip its results".into());
        }
        self.server.leave_match();
        Ok("Going on to the next match".into())
    }

    /// The player that the first word names, and the rest as a reason. A number is never taken for a
    /// name, so nobody can draw another's kick by calling themselves `3`.
    fn find(&self, words: &str, usual_reason: &str) -> Result<(PlayerState, String), String> {
        let (wanted, reason) = first_word(words);
        let is_number = wanted.bytes().all(|byte| byte.is_ascii_digit());
        let mut players = self.server.world().game_state().players().iter();
        let player = players.find(|player| match is_number {
            true => wanted.parse() == Ok(player.index.0),
            false => player.name == wanted,
        });
        let player = player.ok_or(format!("there is no player `{wanted}`. Type `status`."))?;
        let reason = if reason.is_empty() {
            usual_reason
        } else {
            reason
        };
        Ok((player.clone(), plain_text(reason, LONGEST_REASON)))
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

/// An identity is an authorizer's text, and so perhaps a player's.
fn subject(ban: &Ban) -> String {
    match ban {
        Ban::Address(address) => address.to_string(),
        Ban::Identity(id) => plain_text(id, LONGEST_REASON),
    }
}
