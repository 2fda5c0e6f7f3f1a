//! All that an objective's behaviour can do to the match.

use std::ops::Deref;

use glam::Vec3;
use muster_rules::{
    parts::Points,
    player::PlayerIndex,
    scoring::{Combatant, Statistic},
    teams::Team,
    verdict::Winner,
};
use muster_space::Transform;

use super::{
    Objective, ObjectiveAction, ObjectiveEvent, ObjectiveState, ObjectiveStatus, ObjectiveView,
    Party,
};
use crate::{
    ActorId, Authority, Damage, EventKind, Holder, PlayerState, Random, Signal, TooManyVariables,
    World,
};

/// A player whose pawn is alive.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Occupant {
    /// Who they are.
    pub who: Combatant,
    /// Whom they take things for: see [`World::party_of`].
    pub party: Winner,
    /// Their pawn.
    pub pawn: ActorId,
    /// Where it stands.
    pub feet: Vec3,
}

/// The context of an [`ObjectiveBehavior`](crate::ObjectiveBehavior)'s hooks. It reads as the [`World`].
#[derive(Debug)]
pub struct ObjectiveContext<'a> {
    /// How this objective stands. Changes hold once the hook has returned.
    pub status: ObjectiveStatus,
    pub(super) authority: &'a mut Authority,
    pub(super) objective: &'a Objective,
    pub(super) state: &'a mut ObjectiveState,
    actor: ActorId,
}

impl<'a> ObjectiveContext<'a> {
    pub(super) fn with<T>(
        authority: &'a mut Authority,
        actor: ActorId,
        objective: &'a Objective,
        state: &'a mut ObjectiveState,
        hook: impl FnOnce(&mut ObjectiveContext<'_>) -> T,
    ) -> T {
        let mut ctx = Self {
            status: state.status(),
            authority,
            objective,
            state,
            actor,
        };
        let outcome = hook(&mut ctx);
        ctx.state.set_status(ctx.status);
        outcome
    }

    /// This objective's actor.
    pub fn id(&self) -> ActorId {
        self.actor
    }

    /// This objective, as it stands now.
    pub fn view(&self) -> ObjectiveView<'a> {
        self.view_of(self.actor, self.objective, self.state, self.status)
    }

    /// Every player whose pawn is alive, in index order.
    pub fn occupants(&self) -> impl Iterator<Item = Occupant> {
        let players = self.authority.staying();
        players.filter_map(|player| self.occupant_of(player))
    }

    /// One of them.
    pub fn occupant(&self, player: PlayerIndex) -> Option<Occupant> {
        self.occupant_of(
            self.player(player)
                .filter(|_| self.authority.is_present(player))?,
        )
    }

    /// Those of them who are in this objective's area.
    pub fn inside(&self) -> Vec<Occupant> {
        let view = self.view();
        let all = self.occupants();
        all.filter(|it| view.contains(it.feet)).collect()
    }

    /// Whether what happens counts. In the warm-up it does not, and nothing is reported or scored.
    pub fn is_live(&self) -> bool {
        self.game_state().is_live(self.now())
    }

    /// The rules' seeded random numbers.
    pub fn random(&mut self) -> &mut Random {
        self.authority.rules_random()
    }

    /// Tells the players, the log and logic what has happened to it. With nobody named, it is told of its owner.
    pub fn report(&mut self, action: ObjectiveAction, by: impl Into<Option<Combatant>>) {
        let by = by.into();
        let team = by.map_or(self.view().team(), Combatant::team);
        self.report_at(
            action,
            by.map(Combatant::player),
            team,
            self.view().position,
        );
    }

    /// Gives points to a player, if they are still here, and to the team that they were on.
    pub fn award(&mut self, to: Combatant, points: Points) {
        self.authority.award(to, points);
    }

    /// Gives points for a place. A team scores once, and each of its players inside does. A player
    /// without a team scores wherever they are.
    pub fn award_party(&mut self, party: Winner, points: Points) {
        match party {
            Winner::Player(player) => self.authority.add_score(player, points.player),
            Winner::Team(team) => {
                for member in self.inside().iter().filter(|it| it.party == party) {
                    self.authority.add_score(member.who.player(), points.player);
                }
                self.authority.add_team_score(team, points.team);
            }
        }
    }

    /// Adds one to a player's column of the scoreboard.
    pub fn count(&mut self, player: PlayerIndex, statistic: Statistic) {
        self.authority.count(player, statistic);
    }

    /// Sets one of logic's variables, which every machine can [read](World::variable) until the round ends.
    pub fn set_variable(
        &mut self,
        holder: Holder,
        name: &str,
        value: f64,
    ) -> Result<(), TooManyVariables> {
        self.authority.set_variable(holder, name, value)
    }

    /// Hurts an actor.
    pub fn damage(&mut self, damage: Damage) {
        self.authority.damage(damage);
    }

    /// Wins the round for a player, or for their team if teams contend, when this tick is judged.
    pub fn win_round(&mut self, player: PlayerIndex) {
        let winner = self
            .player(player)
            .map(|it| self.game_state().contender_of(it));
        let decided = &mut self.authority.objectives.winner;
        *decided = decided.or(winner);
    }

    /// Puts it back where it was placed, at its full size, and gives it to the team on its side.
    pub fn send_home(&mut self) {
        let berth = self.state.berth.and_then(|berth| berth.place(self));
        self.state.home = berth.unwrap_or(self.state.home);
        let home = Transform {
            position: self.state.home,
            rotation: self.state.home_rotation,
            ..self.transform(self.actor).unwrap_or_default()
        };
        // A mover, and what is attached to one, has its own way home.
        let prefab = self
            .prefab_of(self.actor)
            .and_then(|it| self.prefabs.get(it.index()));
        let is_moved = prefab.is_some_and(|it| it.course.is_some() || it.rides.is_some());
        if self.transform(self.actor) != Some(home) && !is_moved {
            self.authority.teleport(self.actor, home);
        }
        let side = self
            .objective
            .side
            .filter(|side| side.0 < self.rules().teams);
        self.status = ObjectiveStatus {
            owner: side.map(|side| Winner::Team(self.game_state().team_on(side))),
            ..ObjectiveStatus::default()
        };
        self.halt();
    }

    /// Takes it from its owner, if it has one, and reports that they have lost it.
    pub fn disown(&mut self) {
        if let Some(owner) = self.status.owner.take() {
            let Party { team, player } = Some(owner).into();
            self.report_at(ObjectiveAction::Lost, player, team, self.view().position);
        }
    }

    pub(super) fn report_at(
        &mut self,
        action: ObjectiveAction,
        player: Option<PlayerIndex>,
        team: Option<Team>,
        position: Vec3,
    ) {
        let event = ObjectiveEvent {
            player,
            team,
            ..ObjectiveEvent::new(action, self.objective, self.rules(), position)
        };
        announce(self.authority, self.actor, event);
    }

    fn occupant_of(&self, player: &PlayerState) -> Option<Occupant> {
        let pawn = player.pawn.filter(|&pawn| self.authority.is_alive(pawn))?;
        Some(Occupant {
            who: player.combatant(),
            party: self.party_of(player),
            pawn,
            feet: self.transform(pawn)?.position,
        })
    }
}

impl Deref for ObjectiveContext<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.authority
    }
}

/// Tells everyone, unless it is only the warm-up.
pub(super) fn announce(authority: &mut Authority, actor: ActorId, event: ObjectiveEvent) {
    if authority.state.is_live(authority.now) {
        let signal = Signal::new(event.action.word()).node(actor);
        authority.raise(signal.player(event.player).at(event.position));
        authority.announce_about(actor, EventKind::Objective(event));
    }
}
