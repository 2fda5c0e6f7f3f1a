//! What lasts from one line of a log to a later one: lives, and holds of an objective.

use super::Recorder;
use crate::evidence::{
    line::Position,
    objectives::Deed,
    record::{Fate, Kill, Life, Mark},
};

const MAX_HOLDS: usize = 256;

impl Recorder {
    pub(super) fn spawn(&mut self, player: u16, start: Option<String>, position: Position) {
        self.end_life(player, Fate::CutShort);
        let allegiance = self.allegiance(player);
        let known = self.players.entry(player).or_default();
        known.living = Some(self.record.lives.len());
        self.record.lives.push(Life {
            player,
            tick: self.now,
            start,
            position,
            is_respawn: std::mem::take(&mut known.is_dead),
            allegiance,
            waited: 0.0,
            track: Vec::new(),
            fell: false,
            seen_from: None,
            contact: None,
            seconds: 0.0,
            fate: Fate::CutShort,
            killed_from: None,
            explanation: known.explanation.take(),
        });
    }

    /// `killer` is an opponent.
    pub(super) fn die(&mut self, victim: u16, killer: Option<u16>, fate: Fate, position: Position) {
        let kill = match &fate {
            Fate::Killed(cause) if killer.is_some() => Some(Kill {
                cause: cause.clone(),
                at: position,
                from: None,
            }),
            _ => None,
        };
        let died = self.end_life(victim, fate);
        let victim = self.players.entry(victim).or_default();
        (victim.died, victim.is_dead) = (died, true);
        let record = &mut self.record;
        victim.killed = kill.is_some().then_some(record.kill_list.len());
        record.kill_list.extend(kill);
        record.was_played = true;
        let place = position.0.to_array().map(f32::to_bits);
        record.deaths.push((self.now, place));
        record.marks.push(Mark::Died(position));
        record.kills += u64::from(killer.is_some());
        if let Some(team) = killer.and_then(|killer| self.players.get(&killer)?.team) {
            *record.kills_by_team.entry(team).or_default() += 1.0;
        }
    }

    /// Adds to the track of a player's present life.
    pub(super) fn follow(&mut self, player: u16, position: Position) -> Option<()> {
        let at = self.players.get(&player)?.living?;
        let seconds = self.since(self.free_from(self.record.lives.get(at)?)) as f32;
        let allegiance = self.allegiance(player);
        let life = self.record.lives.get_mut(at)?;
        // Rules that pick players for a team do so after they have spawned.
        life.allegiance = allegiance;
        life.track.push((seconds, position));
        Some(())
    }

    /// The tick from which a life could move, if that has come.
    fn free_from(&self, life: &Life) -> u32 {
        let begins = self.began.unwrap_or(self.now).max(self.round_begins);
        match life.is_respawn {
            true => life.tick,
            false => begins.min(self.now).max(life.tick),
        }
    }

    pub(super) fn note(&mut self, deed: Deed) {
        let open = self.holds.len();
        self.release(|hold| deed.ends(hold));
        if self.holds.len() == open {
            self.release(|hold| deed.ends_elsewhere(hold));
        }
        if deed.begins_hold() && self.holds.len() < MAX_HOLDS {
            self.holds.push(self.record.deeds.len());
        }
        self.record.deeds.push(deed);
    }

    pub(super) fn release(&mut self, is_over: impl Fn(&Deed) -> bool) {
        self.holds.retain(|&at| {
            let Some(hold) = self.record.deeds.get_mut(at).filter(|hold| is_over(hold)) else {
                return true;
            };
            hold.held_seconds = f64::from(self.now.saturating_sub(hold.tick)) / self.rate;
            false
        });
    }

    pub(super) fn latest_life(&mut self, player: u16) -> Option<&mut Life> {
        let player = self.players.get(&player)?;
        self.record.lives.get_mut(player.living.or(player.died)?)
    }

    pub(super) fn end_life(&mut self, player: u16, fate: Fate) -> Option<usize> {
        let at = self.players.get_mut(&player)?.living.take()?;
        let life = self.record.lives.get(at)?;
        let (seconds, free) = (self.since(life.tick), self.since(self.free_from(life)));
        let life = self.record.lives.get_mut(at)?;
        life.fell = matches!(fate, Fate::DiedOtherwise(_)) && life.is_falling();
        (life.seconds, life.waited, life.fate) = (seconds, seconds - free, fate);
        if !life.is_early_death() {
            life.explanation = None;
        }
        Some(at)
    }

    /// Ends every life and every hold. Whoever spawns next does so for the first time.
    pub(super) fn clear_field(&mut self) {
        self.release(|_| true);
        for player in self.players.keys().copied().collect::<Vec<_>>() {
            let ended = self.end_life(player, Fate::CutShort);
            if let Some(player) = self.players.get_mut(&player) {
                (player.died, player.is_dead) = (player.died.filter(|_| ended.is_none()), false);
            }
        }
    }
}
