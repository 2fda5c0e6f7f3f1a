//! What an operator can type.

mod input;
mod player_name;

use std::{fmt::Write, net::IpAddr, ops::ControlFlow};

use muster_rules::player::plain_text;
use muster_world::{Ban, Phase, PlayerState, Role, Server};

pub(super) use self::{input::Input, player_name::RecentNames};
use super::{
    bans::{BanList, Change, Record},
    rotation::{Rotation, title},
};
use crate::process::journal::say;

const HELP: &str = "\
Commands. PLAYER is a number from `status`, or a whole name, in quotes if need be.
status                 the match, who is in it, and the rotation
kick PLAYER [REASON]   remove a player
ban PLAYER [REASON]    remove a player, and refuse them from now on
bans                   list the bans
unban ADDRESS|ID       lift a ban
say TEXT               show everyone a line
next [NUMBER]          end this match, and go on to the next or to that one of the rotation
quit                   end the match, tell the players, and exit
help                   this";
const MAX_LINE_CHARS: usize = 1024;
const MAX_REASON_CHARS: usize = 160;

pub(super) struct Console<'a> {
    pub name: &'a str,
    pub server: &'a mut Server,
    pub rotation: &'a mut Rotation,
    pub bans: &'a BanList,
    pub recent_names: &'a RecentNames,
}

impl Console<'_> {
    /// Carries out one line, and answers in the log. It breaks for `quit`.
    pub fn execute(&mut self, line: &str) -> ControlFlow<()> {
        let line = plain_text(line, MAX_LINE_CHARS);
        let (verb, rest) = first_word(&line);
        let outcome = match (verb.to_lowercase().as_str(), rest) {
            ("", _) => Ok(None),
            ("quit", "") => return ControlFlow::Break(()),
            ("say", text) if !text.is_empty() => {
                self.server.notify(text);
                Ok(None)
            }
            ("help", _) => Ok(Some(HELP.into())),
            ("status", "") => Ok(Some(self.status())),
            ("bans", "") => Ok(Some(self.list_bans())),
            ("kick", words) if !words.is_empty() => self.kick(words).map(Some),
            // The list answers these two, once it has saved them.
            ("ban", words) if !words.is_empty() => self.ban(words).map(|()| None),
            ("unban", wanted) if !wanted.is_empty() => self.unban(wanted).map(|()| None),
            ("next", number) => self.next(number).map(Some),
            (verb, _) => Err(match HELP.lines().find(|it| first_word(it).0 == verb) {
                Some(usage) => format!("usage: {usage}"),
                None => format!("`{verb}` is not a command. Type `help`."),
            }),
        };
        let answer = outcome.unwrap_or_else(|problem| Some(format!("warning: {problem}")));
        answer.into_iter().for_each(say);
        ControlFlow::Continue(())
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
            let link = self.server.link_stats(player.index);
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

    fn ban(&mut self, words: &str) -> Result<(), String> {
        let (player, reason) = self.find(words, "banned by the operator")?;
        let ban = self.server.ban_of(player.index);
        let ban = ban.ok_or("only a person can be banned: use `kick`")?;
        self.server.ban(player.index, &reason);
        let answer = format!("Banned {} [{}]", player.name, subject(&ban));
        let name = player.name;
        let record = Record { ban, name, reason };
        self.bans.change(Change::Add(record), answer);
        Ok(())
    }

    fn unban(&mut self, wanted: &str) -> Result<(), String> {
        let records = self.bans.records();
        let find = |text: &str| {
            let address = text.parse::<IpAddr>().ok();
            let address = address.map(|it| Ban::Address(it.to_canonical()));
            let mut bans = records.iter().map(|record| &record.ban);
            bans.find(|&ban| subject(ban) == text || Some(ban) == address.as_ref())
        };
        let ban = find(wanted).or_else(|| find(player_name::unquoted(wanted)));
        let ban = ban.ok_or_else(|| format!("there is no ban of `{wanted}`. Type `bans`."))?;
        let answer = format!("Lifted the ban of {}", subject(ban));
        self.bans.change(Change::Lift(ban.clone()), answer);
        Ok(())
    }

    fn list_bans(&self) -> String {
        let records = self.bans.records();
        let mut text = format!("Bans: {}", records.len());
        for Record { ban, name, reason } in &records {
            let [name, reason] = [name, reason].map(|it| plain_text(it, MAX_REASON_CHARS));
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

    /// The player whom the words name, and the rest of them as a reason.
    fn find(&self, words: &str, usual_reason: &str) -> Result<(PlayerState, String), String> {
        let players = self.server.world().game_state().players();
        let (player, reason) = player_name::find(words, players, self.recent_names)?;
        let reason = if reason.is_empty() {
            usual_reason
        } else {
            reason
        };
        Ok((player.clone(), plain_text(reason, MAX_REASON_CHARS)))
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

/// An identity is an authorizer's text, and so perhaps a player's.
fn subject(ban: &Ban) -> String {
    match ban {
        Ban::Address(address) => address.to_string(),
        Ban::Identity(id) => plain_text(id, MAX_REASON_CHARS),
        other => plain_text(&format!("{other:?}"), MAX_REASON_CHARS),
    }
}
