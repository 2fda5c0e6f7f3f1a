//! What each machine may know of: the actors that the mode hides from it, and the news about them.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use muster_net::ConnectionId;
use muster_rules::player::{PlayerIndex, Role};

use super::peer::{Peer, Stage};
use crate::{
    ActorId, EventKind, World,
    authority::{Announcement, Match},
};

/// What a machine is told of one actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Visibility {
    Shown,
    /// Everyone knows of it, but its place would give away a pawn that is hidden.
    PlaceHidden,
    Hidden,
}

/// The actors that are not shown to one machine.
type Concealed = BTreeMap<ActorId, Visibility>;

/// What was decided at the end of one tick.
#[derive(Default)]
struct Judgement {
    /// Every actor that there was, in order.
    actors: Vec<ActorId>,
    machines: BTreeMap<ConnectionId, Concealed>,
}

impl Judgement {
    fn of(&self, machine: ConnectionId, actor: ActorId) -> Option<Visibility> {
        self.actors.binary_search(&actor).ok()?;
        let concealed = self.machines.get(&machine)?;
        Some(*concealed.get(&actor).unwrap_or(&Visibility::Shown))
    }
}

#[derive(Default)]
pub(super) struct Relevance {
    present: Judgement,
    /// For the news of actors that have gone during the tick, about which the mode cannot be asked.
    previous: Judgement,
    /// Whether the mode has ever hidden anything.
    has_secrets: bool,
}

impl Relevance {
    /// Asks the mode what it hides at the end of this tick.
    pub fn update(&mut self, game: &mut Match, peers: &BTreeMap<ConnectionId, Peer>) {
        std::mem::swap(&mut self.present, &mut self.previous);
        self.present.actors.clear();
        self.present.machines.clear();
        for (&connection, peer) in peers {
            if peer.stage >= Stage::Loading {
                let concealed = self.conceal(game, peer);
                self.present.machines.insert(connection, concealed);
            }
        }
        if !self.present.machines.is_empty() {
            self.present.actors.extend(game.authority.actors());
        }
    }

    /// The actors to leave out of a machine's snapshot.
    pub fn concealed_from(&self, machine: ConnectionId) -> Option<&Concealed> {
        self.present.machines.get(&machine)
    }

    /// What a machine may be told of what an actor did during this tick.
    pub fn visibility(&self, machine: ConnectionId, actor: ActorId) -> Visibility {
        let [present, previous] = [&self.present, &self.previous].map(|it| it.of(machine, actor));
        match (present, previous) {
            // An item that a hidden pawn has just let go of.
            (Some(Visibility::Shown), Some(Visibility::PlaceHidden)) => Visibility::PlaceHidden,
            (Some(known), _) | (None, Some(known)) => known,
            (None, None) if self.has_secrets => Visibility::Hidden,
            (None, None) => Visibility::Shown,
        }
    }

    /// Whether a machine may have an announcement as it is.
    pub fn is_open(&self, machine: ConnectionId, news: &Announcement) -> bool {
        news.about
            .is_none_or(|actor| self.visibility(machine, actor) == Visibility::Shown)
    }

    /// As much of an announcement as a machine may have.
    pub fn redact(&self, machine: ConnectionId, news: &Announcement) -> Option<EventKind> {
        let mut event = news.event.clone();
        let visibility = news.about.map(|actor| self.visibility(machine, actor));
        match (visibility, &mut event) {
            (None | Some(Visibility::Shown), _) => {}
            // The scores tell of a death in any case.
            (_, EventKind::Elimination(death)) => death.position = Vec3::ZERO,
            (Some(Visibility::PlaceHidden), EventKind::Objective(it)) => it.position = Vec3::ZERO,
            _ => return None,
        }
        Some(event)
    }

    fn conceal(&mut self, game: &mut Match, peer: &Peer) -> Concealed {
        // Someone who was removed during this tick is still listed, and their index may be another's.
        let members = peer.players().filter_map(|it| game.authority.player(it));
        let members: Vec<_> = members
            .filter(|member| peer.has(member.combatant()))
            .map(|member| (member.index, member.role))
            .collect();
        // A player could otherwise add a spectator to their machine, and see all that one may.
        let is_playing = members.iter().any(|&(_, role)| role == Role::Player);
        let viewers = members
            .iter()
            .filter(|&&(_, role)| role == Role::Player || !is_playing);
        let hidden = viewers
            .map(|&(viewer, _)| hidden_from(game, viewer))
            .reduce(|all, one| &all & &one);
        self.has_secrets |= hidden.as_ref().is_some_and(|hidden| !hidden.is_empty());

        let world: &World = &game.authority;
        let mut hidden = hidden.unwrap_or_else(|| world.actors().collect());
        if hidden.is_empty() {
            return Concealed::new();
        }
        // A machine's own actors are shown, and so is what they ride, which tells it where they are.
        let is_own = |&actor: &ActorId| {
            world
                .owner(actor)
                .is_some_and(|it| peer.has(it.combatant()))
        };
        for own in world.actors().filter(is_own) {
            for shown in world.ancestors(own).chain([own]) {
                hidden.remove(&shown);
            }
        }
        let mut open = Vec::from_iter(hidden.iter().copied());
        let mut concealed: Concealed = hidden
            .into_iter()
            .map(|it| (it, Visibility::Hidden))
            .collect();
        while let Some(parent) = open.pop() {
            for rider in world.attached_to(parent) {
                concealed.entry(rider).or_insert_with(|| {
                    open.push(rider);
                    match world.objective_actors.contains(&rider) {
                        true => Visibility::PlaceHidden,
                        false => Visibility::Hidden,
                    }
                });
            }
        }
        concealed
    }
}

/// A hook that fails hides everything, since it may not have got as far as what is secret.
fn hidden_from(game: &mut Match, viewer: PlayerIndex) -> BTreeSet<ActorId> {
    let mut hidden = Vec::new();
    let outcome = game.hook("hide_actors", |mode, ctx| {
        mode.hide_actors(ctx, viewer, &mut hidden)
    });
    match outcome {
        Some(()) => BTreeSet::from_iter(hidden),
        None => game.authority.actors().collect(),
    }
}
