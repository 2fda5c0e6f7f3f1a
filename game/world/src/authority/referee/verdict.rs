//! The one place that decides, once a tick, whether a round is over and who has won it.

use muster_rules::{
    parts::LateJoin,
    time::TickTimer,
    verdict::{Verdict, Winner, judge},
};

use crate::{Authority, DecidedBy, ObjectiveView, objective::Party};

impl Authority {
    /// Ends the round if those left in it, the scores or the clock say so.
    pub(crate) fn judge(&mut self) {
        if !self.state.is_live(self.now) {
            return;
        }
        self.note_contest();
        if let Some(winner) = self.objectives.winner.take() {
            return self.close_round(Some(winner), DecidedBy::Goal);
        }
        if let Some(winner) = self.last_standing() {
            return self.close_round(winner, DecidedBy::LastStanding);
        }
        let scores = self.state.contenders();
        let is_time_up =
            self.state.time_limit().expired(self.now) && self.fuse_owners().next().is_none();
        let by_score = judge(self.rules(), &scores, self.state.is_sudden_death());
        let (verdict, reason) = match by_score {
            Verdict::Over(_) if self.state.is_sudden_death() && is_time_up => {
                (by_score, DecidedBy::Time)
            }
            Verdict::Over(_) => (by_score, DecidedBy::Goal),
            _ if !is_time_up || self.goes_into_overtime() => (by_score, DecidedBy::Goal),
            _ => match self.winner_on_time() {
                Some(winner) => (Verdict::Over(Some(winner)), DecidedBy::Time),
                None => (judge(self.rules(), &scores, true), DecidedBy::Time),
            },
        };
        match verdict {
            Verdict::PlayOn => {}
            Verdict::SuddenDeath => self.world.state.progress.sudden_death = true,
            Verdict::Over(winner) => self.close_round(winner, reason),
        }
    }

    pub(super) fn note_contest(&mut self) {
        let flow = &self.rules().flow;
        let matters = flow.ends_with_last_standing() || flow.late_join != LateJoin::Play;
        if matters && !self.referee.is_contested && self.state.is_live(self.now) {
            let needed = if self.rules().is_cooperative() { 1 } else { 2 };
            self.referee.is_contested = self.sides_left().len() >= needed;
        }
    }

    /// Those whose fuse burns, or has run out on this tick and is about to be counted.
    fn fuse_owners(&self) -> impl Iterator<Item = Winner> {
        let lit = self.objectives().filter(|it| it.fuse.is_set());
        let owners = lit
            .filter_map(|it| it.owner)
            .chain(self.objectives.burning.iter().copied());
        owners.filter(|owner| match *owner {
            Winner::Player(player) => self.is_present(player),
            Winner::Team(_) => true,
        })
    }

    /// The first two sides that have anyone in the round.
    fn sides_left(&self) -> Vec<Party> {
        let left = self
            .staying()
            .filter(|player| !player.is_out() || player.pawn.is_some());
        let sides = left.map(|player| self.party_of(player));
        let mut sides = sides
            .chain(self.fuse_owners())
            .map(|side| Party::from(Some(side)));
        let first = sides.next();
        let other = sides.find(|&side| Some(side) != first);
        first.into_iter().chain(other).collect()
    }

    /// The outcome, if too few are left for the round to go on.
    fn last_standing(&self) -> Option<Option<Winner>> {
        if !self.rules().flow.ends_with_last_standing() {
            return None;
        }
        match self.sides_left()[..] {
            [] if self.staying().next().is_some() => Some(None),
            _ if self.rules().is_cooperative() => None,
            // Where players win for themselves, a team that is left only stops the round.
            [Party { team: Some(_), .. }]
                if self.referee.is_contested && self.rules().players_contend() =>
            {
                Some(self.state.leader())
            }
            [side] if self.referee.is_contested => Some(side.winner()),
            _ => None,
        }
    }

    fn winner_on_time(&self) -> Option<Winner> {
        let rules = self.rules();
        let side = rules
            .team_named(&rules.flow.wins_on_time)
            .filter(|_| !rules.players_contend())?;
        Some(Winner::Team(rules.alliance_of(self.state.team_on(side))))
    }

    /// Whether play goes on, now that time is up, because the outcome is still in the balance.
    fn goes_into_overtime(&mut self) -> bool {
        let (now, seconds) = (self.now, self.rules().flow.overtime_seconds);
        let favourite = self.winner_on_time().or_else(|| self.state.leader());
        let threatens = |objective: ObjectiveView<'_>| {
            let carrier = objective.carrier.and_then(|carrier| self.player(carrier));
            let challenger = objective
                .capture
                .map(|(side, _)| self.state.with_allies(side));
            let rival = carrier
                .map(|carrier| self.state.contender_of(carrier))
                .or(challenger);
            objective.is_contested || rival.is_some() && rival != favourite
        };
        if seconds <= 0.0 || favourite.is_some() && !self.objectives().any(threatens) {
            return false;
        }
        let overtime = &mut self.world.state.progress.round.overtime;
        if !overtime.is_set() {
            *overtime = TickTimer::from_seconds(now, seconds);
        }
        overtime.is_running(now)
    }
}
