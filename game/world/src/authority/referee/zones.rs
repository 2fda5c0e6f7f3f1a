//! Zones: who holds each, and which are in play.

use muster_rules::{
    parts::Points,
    scoring::Statistic,
    time::{Tick, TickTimer},
};
use rand::seq::SliceRandom;

use super::objectives::{InPlay, Runner};
use crate::{Authority, ObjectiveAction, ObjectiveKind, Removal, objective::Party};

impl Authority {
    pub(super) fn run_zone(&mut self, zone: &mut InPlay, runners: &[Runner]) {
        let inside = runners
            .iter()
            .filter(|runner| zone.part.area.contains(zone.at, runner.feet));
        let inside: Vec<Runner> = inside.copied().collect();
        let side = inside.first().map(Runner::party);
        let is_contested = inside.iter().any(|runner| Some(runner.party()) != side);
        let was_contested = std::mem::replace(&mut zone.state.is_contested, is_contested);

        let owner = zone.state.owner;
        let has_left = owner
            .player
            .is_some_and(|owner| self.staying().all(|player| player.index != owner));
        let is_vacated =
            !self.rules().zones.stays_owned && inside.iter().all(|runner| runner.party() != owner);
        if has_left || is_vacated {
            self.disown(zone);
        }
        if is_contested {
            if !was_contested {
                self.report(
                    ObjectiveAction::Contested,
                    (zone.actor, &zone.part, zone.at.position),
                    None,
                    zone.state.owner.team,
                );
            }
            return;
        }
        self.advance_claim(zone, &inside);
        if zone.state.owner != Party::default() && self.completes_a_second(&mut zone.state) {
            let points = self.rules().scoring.hold;
            self.award_zone(zone.state.owner, &inside, points, Statistic::ZoneSeconds);
        }
    }

    /// Starts the time until the zones first move, from the start of a round's play.
    pub(super) fn time_zones(&mut self, from: Tick) {
        let seconds = self.rules().zones.move_seconds;
        self.referee.zones_move = match seconds > 0.0 {
            true => TickTimer::ending_at(from.plus(self.now.rate.ticks(seconds).max(1))),
            false => TickTimer::NONE,
        };
    }

    pub(super) fn move_zones_if_due(&mut self) {
        if self.referee.zones_move.expired(self.now) {
            self.time_zones(self.now.tick);
            self.bring_on_zones(true);
        }
    }

    /// Puts zones into play in place of those that are: the next ones, or the first of a round.
    pub(super) fn bring_on_zones(&mut self, is_move: bool) {
        let map = self.map().clone();
        let mut zones = map.objectives_for(self.rules());
        zones.retain(|placed| placed.objective.kind == ObjectiveKind::Zone);
        let (count, placed) = (self.rules().zones.at_once(zones.len()), zones.len());
        let old = self
            .objectives()
            .filter(|it| it.kind == ObjectiveKind::Zone);
        let old = old.filter_map(|zone| Some((self.prefab_of(zone.actor)?, zone.actor)));
        let old: Vec<_> = old
            .filter(|(prefab, _)| zones.iter().any(|zone| zone.prefab == *prefab))
            .collect();
        let is_old = |prefab| old.iter().any(|&(known, _)| known == prefab);

        if self.rules().zones.shuffle {
            zones.shuffle(self.referee.random.source());
            zones.sort_by_key(|zone| is_move && is_old(zone.prefab));
        } else if placed > 0 {
            let first = if is_move {
                self.referee.next_zone % placed
            } else {
                0
            };
            zones.rotate_left(first);
            self.referee.next_zone = first + count;
        }
        zones.truncate(count);

        for &(prefab, actor) in &old {
            let Some(mut zone) = self.take_up(actor) else {
                continue;
            };
            if zones.iter().any(|next| next.prefab == prefab) {
                zone.state.timer = self.referee.zones_move;
                self.put_back(zone);
            } else {
                if is_move {
                    self.disown(&mut zone);
                }
                self.doom(actor, Removal::Destroyed);
            }
        }
        for zone in zones.into_iter().filter(|zone| !is_old(zone.prefab)) {
            match self.make(zone.prefab, zone.transform, None) {
                Ok(actor) if is_move => self.report(
                    ObjectiveAction::Moved,
                    (actor, zone.objective, zone.transform.position),
                    None,
                    None,
                ),
                Ok(_) => {}
                Err(error) => self.warn(format!(
                    "the zone `{}` is left out: {error}",
                    zone.objective.name
                )),
            }
        }
    }

    /// Counts for a side that is alone in a zone which is not theirs, and otherwise lets a claim fade.
    fn advance_claim(&mut self, zone: &mut InPlay, inside: &[Runner]) {
        let needed = self.now.rate.ticks(self.rules().zones.capture_seconds);
        let state = &mut zone.state;
        let Some(first) = inside.first().filter(|first| first.party() != state.owner) else {
            state.claimed = state.claimed.saturating_sub(1);
            if state.claimed == 0 {
                state.challenger = Party::default();
            }
            state.progress = state.claimed as f32 / needed.max(1) as f32;
            return;
        };
        let side = first.party();
        let is_new = std::mem::replace(&mut state.challenger, side) != side;
        state.claimed = if is_new { 1 } else { state.claimed + 1 };
        state.progress = state.claimed as f32 / needed.max(1) as f32;
        if state.claimed < needed {
            return;
        }
        (state.challenger, state.claimed, state.progress) = (Party::default(), 0, 0.0);
        self.disown(zone);
        zone.state.owner = side;
        let action = if needed == 0 {
            ObjectiveAction::Taken
        } else {
            ObjectiveAction::Captured
        };
        self.report(
            action,
            (zone.actor, &zone.part, zone.at.position),
            Some(first.who.player()),
            side.team,
        );
        if needed > 0 {
            self.award_zone(
                side,
                inside,
                self.rules().scoring.capture,
                Statistic::Captures,
            );
        }
    }

    fn disown(&mut self, zone: &mut InPlay) {
        let owner = std::mem::take(&mut zone.state.owner);
        if owner != Party::default() {
            zone.state.held = 0;
            self.report(
                ObjectiveAction::Lost,
                (zone.actor, &zone.part, zone.at.position),
                owner.player,
                owner.team,
            );
        }
    }

    /// A team scores once, and each of its players inside does. A player without one scores wherever they are.
    fn award_zone(&mut self, side: Party, inside: &[Runner], points: Points, statistic: Statistic) {
        for runner in inside.iter().filter(|runner| runner.party() == side) {
            self.count(runner.who.player(), statistic);
        }
        let members = inside
            .iter()
            .filter(|runner| side.team.is_some() && runner.party() == side);
        for player in members.map(|runner| runner.who.player()).chain(side.player) {
            self.add_score(player, points.player);
        }
        side.team
            .into_iter()
            .for_each(|team| self.add_team_score(team, points.team));
    }
}
