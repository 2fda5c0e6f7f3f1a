//! Keeping each player's traits true to their circumstances.

use muster_rules::{
    parts::{Circumstances, TraitRows, Traits, trait_rows, traits_of},
    player::PlayerIndex,
    scoring::Combatant,
    time::Tick,
    verdict::Winner,
};

use crate::{Authority, Damage, PlayerState, world::TraitSchedule};

/// Seconds of notice that a person gets of a change, beyond how far their view lags: for jitter.
const MARGIN: f32 = 0.1;
/// The lag that is assumed on a tick whose input has not come.
const USUAL_LAG: f32 = 0.3;
/// The most notice. A machine that claims more lag gains nothing further by it.
const MAX_NOTICE: f32 = 1.0;

impl Authority {
    /// Works out everyone's traits, and gives notice of those that change.
    pub(crate) fn review_traits(&mut self) {
        if self.rules().traits.is_empty() {
            return;
        }
        let leader = self.state.leader();
        let wanted = self
            .players()
            .iter()
            .map(|player| (player.index, self.rows_for(player, leader)));
        for (player, rows) in wanted.collect::<Vec<_>>() {
            let (now, from) = (self.now.tick, self.now.tick.plus(self.notice_for(player)));
            self.set_rows(player, rows, |old| {
                // One change at a time, so that any tick which a client replays is before it or after.
                (old.after != rows && old.from <= now).then_some(TraitSchedule {
                    before: old.after,
                    after: rows,
                    from,
                })
            });
        }
    }

    /// Gives a player their traits at once, for a pawn that nobody predicts yet.
    pub(crate) fn grant_traits(&mut self, player: PlayerIndex) {
        let state = self
            .player(player)
            .filter(|_| !self.rules().traits.is_empty());
        if let Some(rows) = state.map(|state| self.rows_for(state, self.state.leader())) {
            self.set_rows(player, rows, |_| {
                Some(TraitSchedule {
                    before: rows,
                    after: rows,
                    from: Tick(0),
                })
            });
        }
    }

    /// Applies the attacker's damage and the victim's health.
    pub(crate) fn weigh(&self, damage: &mut Damage) {
        if self.rules().traits.is_empty() || damage.amount <= 0.0 {
            return;
        }
        let victim = self.possessor(damage.target).map(PlayerState::combatant);
        damage.amount *= damage.by.map_or(1.0, |by| self.standing_traits(by).damage);
        damage.amount /= victim.map_or(1.0, |victim| self.standing_traits(victim).health);
    }

    /// Someone's traits for what only the server works out, which needs no notice.
    pub(super) fn standing_traits(&self, of: Combatant) -> Traits<'_> {
        let participant = self
            .participants
            .get(&of.player())
            .filter(|_| self.is_still_here(of));
        traits_of(
            self.rules(),
            participant.map(|one| one.career.rows).unwrap_or_default(),
        )
    }

    fn rows_for(&self, player: &PlayerState, leader: Option<Winner>) -> TraitRows {
        let mut circumstances = Circumstances::default();
        circumstances.team = player.team;
        circumstances.side = player.team.map(|team| self.state.side_of(team));
        circumstances.class = self.state.class_of(player.index).map_or("", |it| &it.name);
        circumstances.tags = &player.tags;
        circumstances.is_carrier = self.carried_by(player.index).is_some();
        circumstances.is_leader = leader == Some(self.state.contender_of(player));
        circumstances.score = player.tally.score;
        trait_rows(self.rules(), circumstances)
    }

    /// Ticks until a player's machine has heard of a change, and has not yet predicted past it.
    fn notice_for(&self, player: PlayerIndex) -> u32 {
        let rate = self.now.rate;
        if self.link_of(player).is_none() || self.pawn_of(player).is_none() {
            return 0;
        }
        let view = self
            .participants
            .get(&player)
            .and_then(|player| player.view);
        let lag = view.map_or(rate.ticks(USUAL_LAG), |view| {
            (f64::from(self.now.tick.0) - view).ceil() as u32
        });
        lag.saturating_add(rate.ticks(MARGIN).max(2))
            .min(rate.ticks(MAX_NOTICE))
    }

    fn set_rows(
        &mut self,
        player: PlayerIndex,
        rows: TraitRows,
        plan: impl FnOnce(TraitSchedule) -> Option<TraitSchedule>,
    ) {
        if let (Some(participant), Some(state)) = (
            self.participants.get_mut(&player),
            self.world.state.player_mut(player),
        ) {
            participant.career.rows = rows;
            state.traits = plan(state.traits).unwrap_or(state.traits);
        }
    }
}
