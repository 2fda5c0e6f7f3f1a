//! A kind of objective of a game's own: a vein of ore, mined by holding Use, that runs dry for a while.
//!
//! A game type plays with it by `objectives.tag = "ore"`.

use fyrox_muster::{
    objective::{
        Area, Objective, ObjectiveAction, ObjectiveBehavior, ObjectiveContext, ObjectiveProfile,
        Occupant,
    },
    prelude::*,
};

/// The script that a designer puts on a node.
#[actor_script("9d41c7e2-5b08-4a63-bf17-2e6a80d3c594")]
#[derive(Default)]
pub(crate) struct OreVein {
    /// How many more loads it has than one.
    pub(crate) extra_loads: u8,
}

impl Actor for OreVein {
    type State = ();

    fn as_objective(&self) -> Option<Objective> {
        let (radius, height) = (2.0, 2.0);
        let area = Area::Cylinder { radius, height };
        let loads = self.extra_loads.saturating_add(1);
        Some(Objective::custom(Mining { loads }, "", "ore", area))
    }
}

impl ActorScript for OreVein {}

#[derive(Debug)]
struct Mining {
    loads: u8,
}

impl ObjectiveBehavior for Mining {
    /// The loads that have been taken.
    type State = u8;

    fn profile(&self, _: &Rules) -> ObjectiveProfile {
        ObjectiveProfile::place("vein")
    }

    fn errand(&self, taken: &u8, _: &World, _: &ObjectiveView, _: &PlayerState) -> Option<Errand> {
        (*taken < self.loads).then_some(Errand::Take)
    }

    fn usable(
        &self,
        taken: &u8,
        world: &World,
        vein: &ObjectiveView,
        miner: &PlayerState,
    ) -> Option<Usable> {
        let can_mine = *taken < self.loads && world.is_in(miner.index, vein);
        can_mine.then(|| Usable::new("Mine").held_for(1.5).anywhere())
    }

    fn used(&self, taken: &mut u8, ctx: &mut ObjectiveContext, miner: Occupant) -> HookResult {
        ctx.report(ObjectiveAction::Captured, miner.who);
        ctx.award(miner.who, ctx.rules().scoring.capture);
        ctx.status.owner = Some(miner.party);
        *taken += 1;
        if *taken == self.loads {
            ctx.status.timer = TickTimer::from_seconds(ctx.now(), 20.0);
        }
        Ok(())
    }

    fn tick(&self, taken: &mut u8, ctx: &mut ObjectiveContext) -> HookResult {
        if ctx.status.timer.expired(ctx.now()) {
            (*taken, ctx.status.timer) = (0, TickTimer::NONE);
        }
        Ok(())
    }
}

pub(crate) fn main() -> HookResult {
    let game = Game::new("mines", "1").actor::<OreVein>("Ore Vein");
    println!("{} has veins of ore to place", game.registry().name());
    Ok(())
}
