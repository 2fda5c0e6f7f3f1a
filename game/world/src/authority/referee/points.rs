//! Awarding the points that the rules give.

use muster_rules::{
    parts::Points,
    player::PlayerIndex,
    scoring::{Combatant, EliminationKind, Statistic, count},
    time::TickTimer,
};

use crate::{Authority, Damage};

/// For how many seconds after hurting an opponent one assists in their death.
const ASSIST_SECONDS: f32 = 5.0;

impl Authority {
    /// Like points, it counts only while a round is being played.
    pub(crate) fn count(&mut self, player: PlayerIndex, statistic: Statistic) {
        let is_playing = self.state.is_live(self.now);
        if let Some(player) = self.world.state.player_mut(player).filter(|_| is_playing) {
            count(&mut player.tally, statistic);
        }
    }

    /// Gives points to a player, if they are still here, and to the team that they were on.
    pub(crate) fn award(&mut self, to: Combatant, points: Points) {
        if self.is_still_here(to) {
            self.add_score(to.player(), points.player);
        }
        if let Some(team) = to.team() {
            self.add_team_score(team, points.team);
        }
    }

    pub(crate) fn is_still_here(&self, one: Combatant) -> bool {
        self.player(one.player())
            .is_some_and(|player| player.combatant().is(one))
    }

    /// Notes that an opponent has hurt `victim`.
    pub(crate) fn note_assailant(&mut self, victim: PlayerIndex, damage: &Damage) {
        let counts = self.rules().scoring.assist != Points::default() && damage.amount > 0.0;
        let until = TickTimer::from_seconds(self.now, ASSIST_SECONDS);
        if let (Some(by), Some(victim)) = (
            damage.by.filter(|_| counts),
            self.participants.get_mut(&victim),
        ) {
            victim
                .career
                .assailants
                .retain(|(earlier, _)| !earlier.is(by));
            victim.career.assailants.push((by, until));
        }
    }

    /// Gives everyone what a death is worth to them. `killer` is `None` for a suicide.
    pub(crate) fn award_death(
        &mut self,
        victim: Combatant,
        killer: Option<Combatant>,
        kind: EliminationKind,
    ) {
        let scoring = self.rules().scoring.clone();
        let mut points = scoring.of(kind);
        if let Some(killer) = killer.filter(|_| kind == EliminationKind::Kill) {
            points = points
                .plus(self.standing_traits(killer).kill_bonus)
                .plus(self.standing_traits(victim).bounty);
        }
        self.award(killer.unwrap_or(victim), points);
        self.award(victim, scoring.death);

        let participant = self.participants.get_mut(&victim.player());
        let assailants = participant.map(|victim| std::mem::take(&mut victim.career.assailants));
        for (assailant, until) in assailants.unwrap_or_default() {
            if until.is_running(self.now) && killer.is_some_and(|killer| !killer.is(assailant)) {
                self.award(assailant, scoring.assist);
            }
        }
    }

    /// Counts one more tick of life for everyone who has a pawn.
    pub(crate) fn award_survival(&mut self) {
        let (points, seconds) = (
            self.rules().scoring.survive,
            self.rules().scoring.survive_seconds,
        );
        if points == Points::default() || !self.state.is_live(self.now) {
            return;
        }
        let (ticks, mut earners) = (self.now.rate.ticks(seconds), Vec::new());
        for (&index, participant) in &mut self.participants {
            let alive = self
                .world
                .player(index)
                .filter(|player| player.pawn.is_some());
            let survived = &mut participant.career.survived;
            *survived = alive.map_or(0, |_| *survived + 1);
            if *survived >= ticks.max(1) {
                *survived = 0;
                earners.extend(alive.map(|player| player.combatant()));
            }
        }
        earners
            .into_iter()
            .for_each(|player| self.award(player, points));
    }
}
