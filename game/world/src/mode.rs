//! The hooks by which a game changes how a match runs.

use std::any::Any;

use muster_rules::{match_state::MatchState, player::PlayerIndex};
use muster_space::Transform;

use crate::{
    ActorId, Authority, Authorized, Damage, EndReason, HookResult, NewPawn, NpcDeath, PawnDeath,
    PrefabId, Request, Restart, RestartFailure, RestartOutcome, RoundEnd, StartId, Switch, World,
};

/// Someone who has been authorized and needs a controller.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Joining<'a> {
    /// Their number. Their player state exists, and no client has seen it.
    pub player: PlayerIndex,
    /// The authorizer's answer, with its payload.
    pub authorized: &'a Authorized,
}

/// A move from one match state to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateChange {
    /// The state that was left.
    pub from: MatchState,
    /// The state that was entered.
    pub to: MatchState,
}

/// The logic of a match. It exists on the server alone, for as long as its world. With no hook
/// overridden it plays whatever the rules describe.
///
/// What a hook asks of the [`Authority`] that would call other hooks (a restart, a destruction, a
/// change of state, a new actor's `begin_play`) happens as soon as that hook has returned, in the
/// order of asking, with restarts last.
///
/// ```
/// # use muster_world::*;
/// /// Nobody is hurt in the first ten seconds.
/// #[derive(Default)]
/// struct Truce;
///
/// impl Mode for Truce {
///     fn allow_damage(&mut self, ctx: &mut Authority, _: &mut Damage) -> HookResult<bool> {
///         Ok(ctx.elapsed() >= 10.0)
///     }
/// }
///
/// let kind = ModeKind::new::<Truce>("Truce");
/// ```
#[allow(unused_variables)]
pub trait Mode: Any + Send {
    /// After the `begin_play` of every actor in the scene. An error fails the opening of the map.
    fn begin_play(&mut self, ctx: &mut Authority) -> HookResult {
        Ok(())
    }

    /// Once a tick, after every actor has stepped and every touch has been reported.
    fn tick(&mut self, ctx: &mut Authority) -> HookResult {
        Ok(())
    }

    /// After the `end_play` of every actor.
    fn end_play(&mut self, ctx: &mut Authority, reason: EndReason) -> HookResult {
        Ok(())
    }

    /// Makes a person's controller, and may set its state before any client sees it. On an error the
    /// player is refused, and whatever this hook spawned is removed.
    fn create_controller(
        &mut self,
        ctx: &mut Authority,
        joining: Joining<'_>,
    ) -> HookResult<ActorId> {
        Ok(ctx.spawn_controller(joining.player)?)
    }

    /// A person or a bot has a controller and is in. By default they are restarted; leave that out
    /// to hold them back.
    fn player_joined(&mut self, ctx: &mut Authority, player: PlayerIndex) -> HookResult {
        ctx.restart(player);
        Ok(())
    }

    /// A participant is leaving. Their state, controller and pawn can still be read.
    fn player_left(&mut self, ctx: &mut Authority, player: PlayerIndex) -> HookResult {
        Ok(())
    }

    /// A player has sent one of the game's requests. One sent in the lobby goes to the
    /// [lobby's mode](crate::Registry::with_lobby_mode).
    fn request_received(&mut self, ctx: &mut Authority, request: &Request) -> HookResult {
        Ok(())
    }

    /// A person asks to change teams, or to move between playing and watching. False declines that.
    fn allow_switch(&mut self, ctx: &mut Authority, switch: Switch) -> HookResult<bool> {
        Ok(true)
    }

    /// The whole of a restart: [`pawn_for`](Self::pawn_for), then
    /// [`spawn_transform`](Self::spawn_transform) or [`choose_start`](Self::choose_start), then
    /// [`create_pawn`](Self::create_pawn). The player then possesses the new pawn and loses the old.
    fn restart(&mut self, ctx: &mut Authority, player: PlayerIndex) -> HookResult<RestartOutcome> {
        let Some(prefab) = self.pawn_for(ctx, player)? else {
            return Ok(RestartOutcome::NoPawn);
        };
        let restart = ctx.prepare_restart(player, prefab);
        let pawn = if let Some(pawn) = ctx.pawn_from_here(&restart) {
            pawn
        } else if let Some(transform) = self.spawn_transform(ctx, &restart)? {
            ctx.pawn_at(&restart, transform)
        } else if ctx.starts().next().is_none() {
            ctx.pawn_without_start(&restart)
        } else {
            let start = self.choose_start(ctx, &restart)?;
            let Some(pawn) = start.and_then(|start| ctx.pawn_at_start(&restart, start)) else {
                return Ok(RestartOutcome::NoStart);
            };
            pawn
        };
        let actor = self.create_pawn(ctx, &pawn)?;
        ctx.note_placement(actor, &pawn);
        Ok(RestartOutcome::Spawned(actor))
    }

    /// The prefab of this player's next pawn, or `None` to leave them without one.
    fn pawn_for(
        &mut self,
        ctx: &mut Authority,
        player: PlayerIndex,
    ) -> HookResult<Option<PrefabId>> {
        Ok(ctx.default_pawn(player))
    }

    /// A position, rotation and scale to use instead of any start.
    fn spawn_transform(
        &mut self,
        ctx: &mut Authority,
        restart: &Restart,
    ) -> HookResult<Option<Transform>> {
        Ok(None)
    }

    /// The start to use, or `None` to decline them all and try again shortly.
    fn choose_start(
        &mut self,
        ctx: &mut Authority,
        restart: &Restart,
    ) -> HookResult<Option<StartId>> {
        let open = ctx.open_starts(restart.player);
        Ok(ctx.best_start(restart, &open))
    }

    /// Makes the pawn. On an error the restart fails, and whatever it spawned is removed.
    fn create_pawn(&mut self, ctx: &mut Authority, pawn: &NewPawn) -> HookResult<ActorId> {
        Ok(ctx.spawn_for(pawn.player, pawn.prefab, pawn.transform)?)
    }

    /// A restart made no pawn. An old pawn is untouched; a player without one will be tried again.
    fn restart_failed(&mut self, ctx: &mut Authority, failure: &RestartFailure) -> HookResult {
        Ok(())
    }

    /// A restart has succeeded, with a new pawn or, in a mode without pawns, with none.
    fn restart_finished(&mut self, ctx: &mut Authority, player: PlayerIndex) -> HookResult {
        Ok(())
    }

    /// Damage is about to be delivered. Change its amount, or return false to drop it.
    fn allow_damage(&mut self, ctx: &mut Authority, damage: &mut Damage) -> HookResult<bool> {
        Ok(true)
    }

    /// A possessed pawn has been removed, for whatever cause, and has had its `end_play`.
    fn pawn_died(&mut self, ctx: &mut Authority, death: &PawnDeath) -> HookResult {
        Ok(())
    }

    /// An NPC has been [killed](Authority::kill), and has had its `end_play`.
    fn npc_died(&mut self, ctx: &mut Authority, death: &NpcDeath) -> HookResult {
        Ok(())
    }

    /// Asked each tick while waiting, once the players are gathered and until it says yes. The
    /// countdown follows, and then the start.
    fn ready_to_start(&mut self, ctx: &mut Authority) -> HookResult<bool> {
        Ok(true)
    }

    /// Asked each tick in progress, unless the rules have just ended the match. On a yes the leader
    /// wins, and a tie is a draw. In co-op it is a victory.
    fn ready_to_end(&mut self, ctx: &mut Authority) -> HookResult<bool> {
        Ok(false)
    }

    /// The match has entered `WaitingToStart`.
    fn match_waiting(&mut self, ctx: &mut Authority) -> HookResult {
        Ok(())
    }

    /// The match has entered `InProgress`.
    fn match_started(&mut self, ctx: &mut Authority) -> HookResult {
        Ok(())
    }

    /// A round has been set up, and its players are about to spawn: the place to reset what the game
    /// keeps for a round. A match without rounds has one.
    fn round_started(&mut self, ctx: &mut Authority) -> HookResult {
        Ok(())
    }

    /// The rules, or [`Authority::end_round`], have ended a round.
    fn round_ended(&mut self, ctx: &mut Authority, end: RoundEnd) -> HookResult {
        Ok(())
    }

    /// The match has entered `WaitingPostMatch`.
    fn match_ended(&mut self, ctx: &mut Authority) -> HookResult {
        Ok(())
    }

    /// The match has entered `LeavingMap`.
    fn leaving_map(&mut self, ctx: &mut Authority) -> HookResult {
        Ok(())
    }

    /// The match has entered `Aborted`.
    fn match_aborted(&mut self, ctx: &mut Authority) -> HookResult {
        Ok(())
    }

    /// After the hook of each new state.
    fn state_changed(&mut self, ctx: &mut Authority, change: StateChange) -> HookResult {
        Ok(())
    }

    /// Adds to `hidden` the actors that do not matter to `viewer`, or that they must not know of.
    /// Asked for each person, each tick. A machine is sent what any of its players may see, and
    /// always what they own. Its spectators count only if nobody there plays. An error hides everything.
    ///
    /// Hidden with an actor are its `Spawn` event, an objective's events, what it emits, what its hooks
    /// send to more than one player, where it died, and any item that it carries. Who is alive, and who
    /// has scored or taken an objective, is known to all.
    #[doc(alias = "relevancy")]
    fn hide_actors(
        &self,
        world: &World,
        viewer: PlayerIndex,
        hidden: &mut Vec<ActorId>,
    ) -> HookResult {
        Ok(())
    }
}
