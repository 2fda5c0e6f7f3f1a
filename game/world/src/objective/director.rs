//! Putting the chosen objectives into play, and running them each tick.

use std::collections::BTreeMap;

use glam::Vec3;
use muster_rules::{player::PlayerIndex, time::Tick, verdict::Winner};

use super::{
    Objective, ObjectiveAction, ObjectiveContext,
    rotation::{self, Rotation},
};
use crate::{
    ActorId, Attachment, Authority, Follow, HookFault, HookResult, Signal, SpawnError, Transform,
};

/// What the server keeps of the objectives as a whole.
#[derive(Default)]
pub(crate) struct Director {
    pub(super) rotation: Rotation,
    /// Whom an objective has given the round to.
    pub winner: Option<Winner>,
    /// The owners of the fuses that have burned on this tick, those that have just ended included.
    pub burning: Vec<Winner>,
    /// Those that the last tick left burning. A hold of Use may put one out before this tick gets here.
    lit: Vec<Winner>,
    /// How each stood when logic was last told.
    told: BTreeMap<ActorId, Told>,
}

#[derive(Default)]
struct Told {
    inside: Vec<PlayerIndex>,
    holder: Option<Winner>,
}

/// Makes the actors of the objectives that the rules play with.
pub(crate) fn place(authority: &mut Authority) -> Result<(), SpawnError> {
    let map = authority.map().clone();
    for placed in map.objectives_for(authority.rules()) {
        if !rotation::takes_turns(placed.objective) {
            authority.make(placed.prefab, placed.transform, None)?;
        }
    }
    rotation::bring_on(authority, false);
    Ok(())
}

/// Puts the objectives that a round begins with into play.
pub(crate) fn turn_round(authority: &mut Authority) {
    rotation::bring_on(authority, false);
}

/// Sets the objectives up for a round whose play begins on `begins_at`.
pub(crate) fn start_round(authority: &mut Authority, begins_at: Tick) {
    rotation::start_timer(authority, begins_at);
    reset(authority);
}

/// Puts every objective back as it began, without a word.
pub(crate) fn reset(authority: &mut Authority) {
    let director = &mut authority.objectives;
    director.winner = None;
    director.burning.clear();
    director.lit.clear();
    director.told.clear();
    for actor in authority.objective_actors.clone() {
        call(authority, actor, "begin", begin);
    }
}

pub(super) fn begin(ctx: &mut ObjectiveContext<'_>) -> HookResult {
    let objective = ctx.objective;
    ctx.send_home();
    if rotation::takes_turns(objective) {
        ctx.status.timer = ctx.authority.objectives.rotation.moves;
    }
    objective.behavior().begin(ctx)
}

/// One tick of them all.
pub(crate) fn run(authority: &mut Authority) {
    if authority.objective_actors.is_empty() || !authority.state.allows_action(authority.now) {
        return;
    }
    authority.objectives.burning = std::mem::take(&mut authority.objectives.lit);
    let actors = authority.objective_actors.clone();
    for &actor in &actors {
        call(authority, actor, "tick", |ctx| {
            if ctx.is_enabled(actor) {
                ctx.advance();
            } else if !ctx.view().is_at_home() || ctx.status.fuse.is_set() {
                return begin(ctx);
            }
            Ok(())
        });
    }
    // Every return comes before any capture, so that the order of the items decides nothing.
    for is_carried in [false, true] {
        for &actor in &actors {
            let objective = authority.objective(actor);
            if objective.is_some_and(|it| it.carrier.is_some() == is_carried) {
                call(authority, actor, "tick", |ctx| {
                    ctx.objective.behavior().tick(ctx)
                });
            }
        }
    }
    rotation::move_if_due(authority);
    tell_logic(authority);
    let lit = authority.objectives().filter(|it| it.fuse.is_set());
    authority.objectives.lit = lit.filter_map(|it| it.owner).collect();
}

/// Makes a player let go, at `feet`, of whatever they carry.
pub(crate) fn drop_from(authority: &mut Authority, player: PlayerIndex, feet: Vec3) {
    if let Some(actor) = authority.carried_by(player).map(|item| item.actor) {
        call(authority, actor, "let_go", |ctx| {
            let team = ctx.player(player).and_then(|player| player.team);
            ctx.report_at(ObjectiveAction::Dropped, Some(player), team, feet);
            let outcome = ctx.objective.behavior().let_go(ctx, feet);
            ctx.status.carrier = None;
            outcome
        });
    }
}

/// Runs a hook on an objective, unless that is on its way out or has yet to begin play.
pub(super) fn call(
    authority: &mut Authority,
    actor: ActorId,
    hook: &'static str,
    run: impl FnOnce(&mut ObjectiveContext<'_>) -> HookResult,
) {
    let instance = authority.actors.get(actor);
    let instance = instance.filter(|it| it.has_begun && authority.is_alive(actor));
    let prefab = instance.and_then(|it| authority.prefabs.get(it.prefab.index()));
    let objective = prefab.and_then(|prefab| prefab.objective.clone());
    // A copy, so that the world still shows the objective while its hook runs.
    let state = authority.state::<Objective>(actor).cloned();
    let (Some(objective), Some(mut state)) = (objective, state) else {
        return;
    };
    let was_carried = state.carrier.is_some();
    let outcome = ObjectiveContext::with(authority, actor, &objective, &mut state, run);
    match state.carrier.and_then(|it| authority.pawn_of(it)) {
        Some(pawn) => {
            let seat = Attachment::to(pawn).at(Transform::at(objective.carry_offset));
            // It stays where it is if the pawn is dying, and is then dropped.
            _ = authority.fasten(actor, seat.following(Follow::Heading));
        }
        None if was_carried => authority.detach_from_parent(actor),
        None => {}
    }
    if let Some(kept) = authority.state_mut::<Objective>(actor) {
        *kept = state;
    }
    if let Err(cause) = outcome {
        authority.outbox.faults.push(HookFault {
            hook,
            subject: format!("the objective `{}`", objective.name),
            cause,
        });
    }
}

/// Raises the events that follow from who is where and who holds what.
fn tell_logic(authority: &mut Authority) {
    let mut earlier = std::mem::take(&mut authority.objectives.told);
    for actor in authority.objective_actors.clone() {
        let now = authority.objective(actor).map(|objective| {
            let is_inside = |&player: &PlayerIndex| authority.is_in(player, &objective);
            let players = authority.staying().map(|player| player.index);
            Told {
                inside: players.filter(is_inside).collect(),
                holder: objective.holder(),
            }
        });
        let (then, now) = (
            earlier.remove(&actor).unwrap_or_default(),
            now.unwrap_or_default(),
        );
        for (word, these, those) in [("leaves", &then, &now), ("enters", &now, &then)] {
            for &player in these.inside.iter().filter(|it| !those.inside.contains(it)) {
                authority.raise(Signal::new(word).node(actor).player(player));
            }
        }
        for (word, told) in [("unheld", &then), ("held", &now)] {
            if told.holder.is_some() && then.holder != now.holder {
                let holds = |player: &&PlayerIndex| {
                    authority.player(**player).map(|it| authority.party_of(it)) == told.holder
                };
                let player = told.inside.iter().find(holds).copied();
                authority.raise(Signal::new(word).node(actor).player(player));
            }
        }
        authority.objectives.told.insert(actor, now);
    }
}

impl Authority {
    /// Makes a player let go of any item that they carry. They cannot take it again before they have left it.
    pub fn drop_item(&mut self, player: PlayerIndex) {
        if let Some(feet) = self.carried_by(player).map(|item| item.position) {
            drop_from(self, player, feet);
        }
    }
}
