//! A participant's way in and out: index, seat, state and controller.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use muster_rules::{
    player::{PlayerIndex, Role, appearance, display_name},
    scoring::{Combatant, Tally},
    seats::{Full, Seat},
    teams::Team,
    time::TickTimer,
};
use muster_space::Transform;

use super::{
    Authority, NewPlayer, Participant, PlayerError, Presence, Removal, Source, SpawnError, Task,
};
use crate::{
    ActorId, EventKind, LeaveReason, PlayerState, PrefabId, brain::Pilot, random::Stream,
    world::BuiltIn,
};

impl Authority {
    pub(crate) fn free_index(
        &self,
        wanted: Option<PlayerIndex>,
    ) -> Result<PlayerIndex, PlayerError> {
        let is_free =
            |index: &PlayerIndex| self.player(*index).is_none() && !self.reserved.contains(index);
        match wanted {
            Some(index) if is_free(&index) => Ok(index),
            Some(index) => Err(PlayerError::IndexInUse(index)),
            None => (0..=u16::MAX)
                .map(PlayerIndex)
                .find(is_free)
                .ok_or(PlayerError::Full),
        }
    }

    /// Turns a held seat into a taken one. A bot that must make room comes from the team that the
    /// newcomer wants, or else from the largest, and is the one that the round will miss least.
    pub(crate) fn sit_down(
        &mut self,
        seat: Seat,
        role: Role,
        team: Option<Team>,
    ) -> Result<(), Full> {
        let bots = self.players().iter().filter(|player| player.is_bot);
        let stakes: BTreeMap<_, _> = bots.map(|bot| (bot.index, self.stake_of(bot))).collect();
        let moves_players = self.rules().moves_players();
        let (state, participants) = (&self.world.state, &self.participants);
        let holder = |seat| {
            participants
                .iter()
                .find(|(_, player)| player.seat == seat)
                .map(|(&index, _)| index)
        };
        let size = |side| {
            state
                .players()
                .iter()
                .filter(|player| player.team == side)
                .count()
        };
        let spare = |bots: &[Seat]| {
            bots.iter().copied().max_by_key(|&bot| {
                let side = holder(bot).and_then(|bot| state.player(bot)?.team);
                let stake = holder(bot).and_then(|bot| stakes.get(&bot));
                // Where play moves players, the teams' sizes are not for a newcomer to keep.
                let first = stake.filter(|_| moves_players);
                (Reverse(first), side == team, size(side), Reverse(stake))
            })
        };
        if let Some(bot) = self.seats.confirm(seat, role, spare)?.and_then(holder) {
            self.dismiss(bot, LeaveReason::GaveUpSeat);
        }
        Ok(())
    }

    /// Makes the player state of someone who has a seat.
    pub(crate) fn enrol(
        &mut self,
        index: PlayerIndex,
        seat: Seat,
        role: Role,
        is_bot: bool,
        new: &NewPlayer,
    ) -> Combatant {
        let numbered = || {
            format!(
                "{} {}",
                if is_bot { "Bot" } else { "Player" },
                u32::from(index.0) + 1
            )
        };
        let name = new.name.clone().unwrap_or_else(numbered);
        let others = self.players().iter().map(|other| appearance(&other.name));
        let taken: BTreeSet<_> = others.collect();
        let name = display_name(&name, |name| taken.contains(&appearance(name)));
        let team = self.team_for(new.team, is_bot);
        self.arrivals += 1;
        let player = PlayerState {
            index,
            name,
            role,
            is_bot,
            team: team.filter(|_| role == Role::Player),
            tally: Tally::default(),
            controller: None,
            pawn: None,
            respawn: TickTimer::NONE,
            protection: TickTimer::NONE,
            lives: self.full_lives(),
            rounds_won: 0,
            tags: Vec::new(),
            class: None,
            next_class: None,
            traits: Default::default(),
            joined_at: self.world.now.tick,
            arrival: self.arrivals,
            figures: None,
            properties: new.properties.clone(),
        };
        let combatant = player.combatant();
        self.world.state.put_player(player);
        self.participants
            .insert(index, Participant::new(seat, new.pawn));
        self.join_round(index);
        combatant
    }

    pub(super) fn add_figures(&mut self, player: PlayerIndex) -> Result<(), SpawnError> {
        let figures = self.make_figures(BuiltIn::PlayerFigures, Some(player))?;
        self.world
            .state
            .player_mut(player)
            .into_iter()
            .for_each(|state| state.figures = figures);
        Ok(())
    }

    pub(super) fn make_figures(
        &mut self,
        kind: BuiltIn,
        owner: Option<PlayerIndex>,
    ) -> Result<Option<ActorId>, SpawnError> {
        let prefab = self.built_in(kind);
        let has_any = !self.prefabs[prefab.index()].parts.is_empty();
        has_any
            .then(|| self.make(prefab, Transform::IDENTITY, owner))
            .transpose()
    }

    /// Gives a player their controller, and its input authority to `source`.
    pub(super) fn take_control(
        &mut self,
        player: PlayerIndex,
        controller: ActorId,
        source: Source,
    ) {
        self.set_owner(controller, Some(player));
        self.world
            .state
            .player_mut(player)
            .into_iter()
            .for_each(|state| state.controller = Some(controller));
        if let Some(participant) = self.participants.get_mut(&player) {
            participant.source = source;
        }
        self.tasks.push_back(Task::Welcome(player));
    }

    /// Takes a participant's input authority away, and has them leave.
    pub(crate) fn dismiss(&mut self, player: PlayerIndex, reason: LeaveReason) {
        let participant = self.participants.get_mut(&player);
        let Some(participant) = participant.filter(|p| p.presence != Presence::Leaving) else {
            return;
        };
        let was_announced =
            std::mem::replace(&mut participant.presence, Presence::Leaving) == Presence::Present;
        // Removed while their controller is being made, they never join, and admission refuses them.
        if self
            .world
            .player(player)
            .is_some_and(|state| state.controller.is_none())
        {
            return;
        }
        if let Source::Person(link) = std::mem::replace(&mut participant.source, Source::Nobody) {
            self.outbox.departures.push((link, reason.clone()));
        }
        if !was_announced && let Some(joined) = self.player(player).map(EventKind::joined) {
            self.announce(joined);
        }
        self.tasks.push_back(Task::Leave(player, reason));
    }

    /// Marks all that a player owns for removal, the pawn first, but for what outlives them. False if there was nothing.
    pub(super) fn doom_belongings(&mut self, player: PlayerIndex) -> bool {
        if let Some(pawn) = self.pawn_of(player) {
            self.doom(pawn, Removal::PlayerLeft);
        }
        let owned = self
            .actors
            .iter()
            .filter(|actor| actor.header.owner == Some(player));
        let owned: Vec<_> = owned.map(|actor| actor.id).collect();
        for &actor in &owned {
            match self.is_fixture(actor) {
                true => self.doom(actor, Removal::PlayerLeft),
                false => self.give_up(actor, Removal::PlayerLeft),
            }
        }
        !owned.is_empty()
    }

    /// Removes the last of a participant, and frees their seat.
    pub(super) fn forget(&mut self, player: PlayerIndex) {
        if let Some(participant) = self.participants.remove(&player) {
            self.seats.release(participant.seat);
        }
        // A factory that failed may have given them something that it did not make.
        for actor in self.world.actors.iter_mut() {
            actor.header.owner.take_if(|owner| *owner == player);
        }
        self.restarts.remove(&player);
        self.world.state.remove_player(player);
        self.world.forget_input(player);
        self.forget_in_logic(player);
    }

    pub(super) fn make_controller(
        &mut self,
        player: PlayerIndex,
        prefab: Option<PrefabId>,
    ) -> Result<ActorId, SpawnError> {
        match prefab {
            Some(prefab) => self.spawn_for(player, prefab, Transform::IDENTITY),
            None => self.make(
                self.built_in(BuiltIn::Controller),
                Transform::IDENTITY,
                Some(player),
            ),
        }
    }

    pub(super) fn seat_unconnected(
        &mut self,
        index: PlayerIndex,
        seat: Seat,
        is_bot: bool,
        controller: Option<PrefabId>,
        new: NewPlayer,
    ) -> Result<PlayerIndex, PlayerError> {
        self.enrol(index, seat, Role::Player, is_bot, &new);
        // They stay in even if the hook that adds them fails and its spawns are undone.
        let journal = self.journal.take();
        let made = self
            .add_figures(index)
            .and_then(|()| self.make_controller(index, controller));
        self.journal = journal;
        let actor = made.inspect_err(|_| {
            self.doom_belongings(index);
            self.forget(index);
        })?;
        let brain = controller
            .filter(|_| is_bot)
            .and_then(|prefab| self.map().prefab(prefab)?.new_brain());
        let random = self.seed.stream(Stream::Brain(self.arrivals));
        self.take_control(
            index,
            actor,
            brain.map_or(Source::Nobody, |brain| {
                Source::Brain(Pilot { brain, random })
            }),
        );
        Ok(index)
    }
}
