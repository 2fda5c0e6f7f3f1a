//! What lasts from one line of a log to a later one: lives, and holds of an objective.

use super::Recorder;
use crate::evidence::{
    line::Position,
    objectives::Deed,
    record::{Fate, Life, Mark},
};

const MAX_HOLDS: usize = 256;

impl Recorder {
    pub(super) fn spawn(&mut self, player: u16, start: Option<String>, position: Position) {
        self.end_life(player, Fate::CutShort);
        let known = self.players.entry(player).or_default();
        known.living = Some(self.record.lives.len());
        self.record.lives.push(Life {
            player,
            tick: self.now,
            start,
            position,
            is_respawn: std::mem::take(&mut known.is_dead),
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
        let died = self.end_life(victim, fate);
        let victim = self.players.entry(victim).or_default();
        (victim.died, victim.is_dead) = (died, true);
        let record = &mut self.record;
        record.was_played = true;
        let place = position.0.to_array().map(f32::to_bits);
        record.deaths.push((self.now, place));
        record.marks.push(Mark::Died(position));
        record.kills += u64::from(killer.is_some());
        if let Some(team) = killer.and_then(|killer| self.players.get(&killer)?.team) {
            *record.kills_by_team.entry(team).or_default() += 1.0;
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
        let seconds = self.since(self.record.lives.get(at)?.tick);
        let life = self.record.lives.get_mut(at)?;
        (life.seconds, life.fate) = (seconds, fate);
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
