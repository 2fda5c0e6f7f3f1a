//! The part that makes an actor something to press.

use muster_rules::{player::PlayerIndex, teams::Team, time::TickTimer};

use crate::{Actor, ActorContext, HookResult, Replicate, Usable, UseContext};

/// A part that players can use, which raises logic's event `uses`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Button {
    /// What the prompt says: a Fluent key, or else the text itself.
    pub label: String,
    /// Seconds for which Use must be held. 0: a press will do.
    pub hold: f32,
    /// How near a pawn must be, in metres.
    pub reach: f32,
    /// Seconds after a use before the next.
    pub cooldown: f32,
    /// The only side that can use it.
    pub side: Option<Team>,
    /// Whether it is locked as a round begins.
    pub starts_locked: bool,
}

/// Whether a [`Button`] can be used.
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
#[non_exhaustive]
pub struct ButtonState {
    /// Nobody can use a locked one.
    pub is_locked: bool,
    /// Runs after each use.
    pub cooldown: TickTimer,
}

impl Default for Button {
    fn default() -> Self {
        Self {
            label: "use-button".into(),
            hold: 0.0,
            reach: Usable::REACH,
            cooldown: 0.5,
            side: None,
            starts_locked: false,
        }
    }
}

impl Button {
    pub(super) fn first_state(&self) -> ButtonState {
        ButtonState {
            is_locked: self.starts_locked,
            cooldown: TickTimer::NONE,
        }
    }
}

impl Actor for Button {
    type State = ButtonState;

    fn begin_play(&self, state: &mut ButtonState, _: &mut ActorContext<'_>) -> HookResult {
        *state = self.first_state();
        Ok(())
    }

    fn usable(&self, state: &ButtonState, ctx: &UseContext<'_>) -> Option<Usable> {
        let is_ready = !state.is_locked && !state.cooldown.is_running(ctx.now());
        (is_ready && ctx.may_operate(ctx.agent, self.side)).then(|| {
            Usable::new(&self.label)
                .held_for(self.hold)
                .within(self.reach)
        })
    }

    fn used(
        &self,
        state: &mut ButtonState,
        ctx: &mut ActorContext<'_>,
        _: PlayerIndex,
    ) -> HookResult {
        state.cooldown = TickTimer::from_seconds(ctx.now(), self.cooldown);
        Ok(())
    }
}
