//! The part that makes an actor a door: a mover with two stops, and reasons to go to each.

use glam::Vec3;
use muster_rules::{player::PlayerIndex, teams::Team, time::TickTimer};
use muster_space::Transform;

use super::{Mover, timetable::relative_pose};
use crate::{
    Actor, ActorContext, ActorId, Authority, HookResult, Replicate, Usable, UseContext, World,
    brain::Agent,
};

/// Whoever would be deeper than this in the closed door, in metres, is in the doorway.
const DOORWAY: f32 = 0.02;
/// Whoever is farther above or below a door, in metres, is on another storey.
const STOREY: f32 = 1.5;

/// A part that slides or swings its actor between where it is, closed, and a target, open. The actor
/// gets a [`Mover`] by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// Where it is when open, in metres from the actor along the actor's axes.
    pub target: Transform,
    /// Whether it takes the target's rotation, and so swings about the actor's origin.
    pub turns: bool,
    /// Its mean speed, in metres or radians a second.
    pub speed: f32,
    /// What opens it, besides logic.
    pub opens: Opens,
    /// The only side for whom it opens when they are near or use it.
    pub side: Option<Team>,
    /// How near a pawn must come for it to open, in metres.
    pub range: f32,
    /// Seconds for which it stays open once nobody is near. 0: until it is closed.
    pub close_after: f32,
    /// Whether it is open as a round begins.
    pub starts_open: bool,
    /// Whether it is locked as a round begins.
    pub starts_locked: bool,
    /// Whether it closes on whoever is in the way, and kills them. Otherwise it opens again.
    pub crushes: bool,
}

/// What opens a [`Door`], besides logic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opens {
    /// Whoever comes near, unless a wire or a rule opens it.
    #[default]
    Automatic,
    /// Whoever comes near.
    WhenNear,
    /// Whoever uses it.
    WhenUsed,
    /// Nothing.
    ByLogic,
}

/// How a [`Door`] stands.
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
pub struct DoorState {
    is_open: bool,
    is_locked: bool,
    /// Whether something has opened it, after which it closes by itself.
    #[net(local)]
    was_opened: bool,
    #[net(local)]
    closing: TickTimer,
}

impl Door {
    /// One that slides to `target` at 5 m/s for whoever comes within 4 m, and closes after 3 s.
    pub fn new(target: Transform) -> Self {
        Self {
            target,
            turns: false,
            speed: 5.0,
            opens: Opens::Automatic,
            side: None,
            range: 4.0,
            close_after: 3.0,
            starts_open: false,
            starts_locked: false,
            crushes: false,
        }
    }

    pub(crate) fn mover(&self) -> Mover {
        Mover {
            turns: self.turns,
            speed: self.speed,
            is_gentle: true,
            starts_moving: false,
            crushes: self.crushes,
            ..Mover::new([self.target])
        }
    }

    pub(super) fn first_state(&self) -> DoorState {
        DoorState {
            is_open: self.starts_open,
            is_locked: self.starts_locked,
            ..DoorState::default()
        }
    }
}

impl DoorState {
    /// Whether it is open, or on its way there.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether it is locked, so that nothing opens it.
    pub fn is_locked(&self) -> bool {
        self.is_locked
    }

    /// Opens it, unless it is locked.
    pub fn open(&mut self) {
        if !self.is_locked {
            (self.is_open, self.was_opened, self.closing) = (true, true, TickTimer::NONE);
        }
    }

    /// Closes it, as soon as nobody is in the way.
    pub fn close(&mut self) {
        (self.is_open, self.was_opened, self.closing) = (false, false, TickTimer::NONE);
    }

    /// Closes it if it is open, and otherwise opens it.
    pub fn toggle(&mut self) {
        match self.is_open {
            true => self.close(),
            false => self.open(),
        }
    }

    /// Locks or unlocks it. That does not move it.
    pub fn set_locked(&mut self, is_locked: bool) {
        self.is_locked = is_locked;
    }
}

impl Actor for Door {
    type State = DoorState;

    fn begin_play(&self, state: &mut DoorState, _: &mut ActorContext<'_>) -> HookResult {
        *state = self.first_state();
        Ok(())
    }

    fn usable(&self, state: &DoorState, ctx: &UseContext<'_>) -> Option<Usable> {
        let is_usable = self.opens == Opens::WhenUsed
            && !state.is_locked
            && ctx.may_operate(ctx.agent, self.side);
        is_usable.then(|| match state.is_open {
            true => Usable::new("use-close"),
            false => Usable::new("use-open"),
        })
    }

    fn used(&self, state: &mut DoorState, _: &mut ActorContext<'_>, _: PlayerIndex) -> HookResult {
        state.toggle();
        Ok(())
    }
}

impl World {
    /// Whether a door opens for whoever comes near, while it is not locked.
    pub(super) fn opens_when_near(&self, id: ActorId, door: &Door) -> bool {
        match door.opens {
            Opens::Automatic => self
                .prefab_of(id)
                .is_some_and(|it| !self.wiring().opens(it)),
            opens => opens == Opens::WhenNear,
        }
    }

    /// Whether someone has `side` in this round. Without teams, everyone has every side; with them,
    /// an NPC that is on no team has none.
    pub(super) fn is_on_side(&self, agent: Agent, side: Option<Team>) -> bool {
        let Some(side) = side.filter(|_| self.rules().teams > 0) else {
            return true;
        };
        let has_side = |team| self.state.side_of(team) == side;
        match agent {
            Agent::Player(player) => self
                .player(player)
                .and_then(|it| it.team)
                .is_none_or(has_side),
            Agent::Npc(npc) => self
                .npc_part(npc)
                .and_then(|it| it.team)
                .is_some_and(has_side),
        }
    }

    /// Whether a door or a button that is for `side` works for someone.
    pub(super) fn may_operate(&self, agent: Agent, side: Option<Team>) -> bool {
        let is_able = match agent {
            Agent::Player(_) => true,
            Agent::Npc(npc) => self.npc_part(npc).is_some_and(|it| it.opens_doors),
        };
        is_able && self.is_on_side(agent, side)
    }

    /// Every player, and every NPC.
    pub(super) fn agents(&self) -> impl Iterator<Item = Agent> {
        let players = self.players().iter().map(|it| Agent::Player(it.index));
        players.chain(self.npcs().map(Agent::Npc))
    }
}

impl Authority {
    /// Opens a door for whoever is near, closes it when its time is up, and tells its mover.
    pub(super) fn run_door(&mut self, id: ActorId) -> Option<()> {
        let (door, now) = (*self.part::<Door>(id)?, self.now);
        let (timetable, time) = (self.timetable(id)?, f64::from(now.tick.0));
        let (progress, closed) = (
            timetable.state(time)?.progress,
            timetable.pose_along(time, 0.0),
        );
        let is_approached = self.opens_when_near(id, &door) && self.is_approached(id, closed)?;
        let is_obstructed =
            progress > 0.0 && !door.crushes && !self.characters_in(id, closed, DOORWAY).is_empty();

        let state = self.state_mut::<Door>(id)?;
        if is_approached {
            state.open();
        }
        if state.closing.expired(now) {
            state.close();
        }
        if state.was_opened && progress == 1.0 && !state.closing.is_set() && door.close_after > 0.0
        {
            state.closing = TickTimer::from_seconds(now, door.close_after);
        }
        let stop = u8::from(state.is_open || is_obstructed);
        self.state_mut::<Mover>(id)?.move_to(stop);
        Some(())
    }

    /// Whether a pawn or an NPC of the door's side is in range of the box round it when it is `closed`.
    fn is_approached(&self, id: ActorId, closed: Transform) -> Option<bool> {
        let door = self.part::<Door>(id)?;
        let [min, max] = self.prefabs[self.prefab_of(id)?.index()].solid_bounds?;
        let is_near = |pawn: ActorId| {
            let middle = self.middle_of(pawn)?;
            let local = relative_pose(closed, Transform::at(middle)).position;
            let gap: Vec3 = closed.rotation * (local - local.max(min).min(max));
            Some(gap.with_y(0.0).length() <= door.range && gap.y.abs() <= STOREY)
        };
        let welcome = self.agents().filter(|&it| self.may_operate(it, door.side));
        Some(
            welcome
                .filter_map(|it| is_near(it.body(self)?))
                .any(|near| near),
        )
    }
}
