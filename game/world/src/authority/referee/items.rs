//! Items: taking, carrying, dropping, returning and capturing them.

use glam::Vec3;
use muster_rules::{player::PlayerIndex, scoring::Statistic, time::TickTimer};
use muster_space::Transform;

use super::objectives::{InPlay, Runner};
use crate::{Authority, ObjectiveAction, ObjectiveKind, ObjectiveView, Ray};

/// The height, in metres, at which nothing of the level may be between a pawn and an item that it touches.
const REACHING_HEIGHT: f32 = 1.0;
/// How far a dropped item falls, in metres, before it counts as lost.
const MAX_FALL: f32 = 200.0;

impl Authority {
    /// Makes a player let go of any item that they carry. They cannot take it again before they have left it.
    pub fn drop_item(&mut self, player: PlayerIndex) {
        let carried = self
            .carried_by(player)
            .map(|item| (item.actor, item.position));
        if let Some((actor, feet)) = carried {
            self.release_item(player, feet);
            if let Some(mut item) = self.take_up(actor).filter(|item| item.state.is_dropped) {
                item.state.let_go_by = Some(player);
                self.put_back(item);
            }
        }
    }

    /// Lets what a player carries fall from `feet`. With no floor to come to rest on, it goes home.
    pub(super) fn release_item(&mut self, player: PlayerIndex, feet: Vec3) {
        let Some(mut item) = self
            .carried_by(player)
            .and_then(|item| self.take_up(item.actor))
        else {
            return;
        };
        let team = self.player(player).and_then(|player| player.team);
        self.report(
            ObjectiveAction::Dropped,
            (item.actor, &item.part, feet),
            Some(player),
            team,
        );
        let down = Ray::new(feet + Vec3::Y * 0.5, Vec3::NEG_Y, MAX_FALL)
            .level_only()
            .on(crate::CollisionLayer::Players);
        let floor = self.cast_ray(down).map(|hit| hit.point);
        let is_safe = |floor: &Vec3| {
            !self.map().is_deadly(*floor + Vec3::Y * 0.1) && !self.map().is_deadly(feet)
        };
        let seconds = self.rules().items.return_seconds;
        match floor.filter(is_safe).filter(|_| seconds > 0.0) {
            Some(position) => {
                self.teleport(
                    item.actor,
                    Transform {
                        position,
                        ..item.home()
                    },
                );
                (item.state.carrier, item.state.is_dropped, item.state.held) = (None, true, 0);
                item.state.timer = TickTimer::from_seconds(self.now, seconds);
            }
            None => self.return_unaided(&mut item),
        }
        self.put_back(item);
    }

    pub(super) fn run_loose_item(&mut self, item: &mut InPlay, runners: &[Runner]) {
        let mut touching: Vec<_> = runners
            .iter()
            .filter(|runner| self.touches(runner, item))
            .collect();
        let distance = |runner: &Runner| runner.feet.distance_squared(item.at.position);
        touching.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let let_go_by = &mut item.state.let_go_by;
        let_go_by.take_if(|player| touching.iter().all(|runner| runner.who.player() != *player));

        let rules = &self.rules().items;
        let (owner, may_return) = (
            item.state.owner.team,
            item.state.is_dropped && rules.touch_returns,
        );
        let first = touching.into_iter().find_map(|runner| {
            let (player, takes) = (
                runner.who.player(),
                rules.may_carry(runner.who.team(), owner),
            );
            let can_take =
                || item.state.let_go_by != Some(player) && self.carried_by(player).is_none();
            (if takes { can_take() } else { may_return }).then_some((runner.who, takes))
        });
        let place = (item.actor, &*item.part, item.at.position);
        match first {
            Some((who, true)) => {
                self.report(
                    ObjectiveAction::Taken,
                    place,
                    Some(who.player()),
                    who.team(),
                );
                let state = &mut item.state;
                (state.carrier, state.is_dropped, state.timer) =
                    (Some(who.player()), false, TickTimer::NONE);
                state.let_go_by = None;
            }
            Some((who, false)) => {
                self.report(
                    ObjectiveAction::Returned,
                    place,
                    Some(who.player()),
                    who.team(),
                );
                self.award(who, self.rules().scoring.recover);
                self.count(who.player(), Statistic::Returns);
                self.send_home(item);
            }
            None if item.state.timer.expired(self.now) => self.return_unaided(item),
            None => {}
        }
    }

    pub(super) fn run_carried_item(&mut self, item: &mut InPlay, runners: &[Runner]) {
        let Some(&Runner { who, feet }) = runners
            .iter()
            .find(|runner| Some(runner.who.player()) == item.state.carrier)
        else {
            return;
        };
        if self.completes_a_second(&mut item.state) {
            self.award(who, self.rules().scoring.carry);
            self.count(who.player(), Statistic::CarrySeconds);
        }
        let accepts = |place: ObjectiveView<'_>| {
            place.kind == ObjectiveKind::Destination
                && self.rules().items.may_deliver(who.team(), place.team())
                && place.contains(feet)
        };
        if self.objectives().any(accepts) && !self.is_capture_blocked(who.team()) {
            self.report(
                ObjectiveAction::Captured,
                (item.actor, &item.part, feet),
                Some(who.player()),
                who.team(),
            );
            self.award(who, self.rules().scoring.capture);
            self.count(who.player(), Statistic::Captures);
            self.send_home(item);
        }
    }

    fn return_unaided(&mut self, item: &mut InPlay) {
        self.report(
            ObjectiveAction::Returned,
            (item.actor, &item.part, item.at.position),
            None,
            item.state.owner.team,
        );
        self.send_home(item);
    }

    fn touches(&self, runner: &Runner, item: &InPlay) -> bool {
        let way = item.at.position - runner.feet;
        let reach = || {
            Ray::new(runner.feet + Vec3::Y * REACHING_HEIGHT, way, way.length())
                .level_only()
                .on(crate::CollisionLayer::Players)
        };
        item.part.area.contains(item.at, runner.feet)
            && (way.length() < 0.01 || self.cast_ray(reach()).is_none())
    }
}
