//! The harness's check that a replayed tick comes out the same.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use super::*;

#[derive(Clone, Default, Replicate)]
#[net(crate = muster_world)]
struct Fuel {
    sound: u32,
    spent: u32,
    #[net(local)]
    was_firing: bool,
}

/// While the trigger is held, it spends what a counter outside the match says.
#[derive(Clone, Default)]
struct Counting(Arc<AtomicU32>);

impl Actor for Counting {
    type State = Fuel;

    fn step(&self, fuel: &mut Fuel, ctx: &mut StepContext<'_>) -> HookResult {
        fuel.sound += 1;
        if ctx.input::<Controls>().fire {
            fuel.spent = self.0.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    }
}

/// Spends once for each pull of the trigger, which it tells by a field that is never rolled back.
#[derive(Clone)]
struct Forgetful;

impl Actor for Forgetful {
    type State = Fuel;

    fn step(&self, fuel: &mut Fuel, ctx: &mut StepContext<'_>) -> HookResult {
        let is_firing = ctx.input::<Controls>().fire;
        fuel.spent += u32::from(is_firing && !fuel.was_firing);
        fuel.was_firing |= is_firing;
        Ok(())
    }
}

#[test]
fn the_check_names_the_first_field_that_differs() {
    for (pawn, expected) in [
        (
            walker().with(Counting::default()),
            "`step` of `walker` failed: it is not deterministic: `Counting.spent`",
        ),
        (
            car().with(Forgetful),
            "`step` of `car` failed: it is not deterministic: `Forgetful.spent`",
        ),
    ] {
        let mut game = yard().pawn(pawn).play();
        game.check_determinism();
        let (client, _) = game.enter("Ann");
        game.seconds(1.0);
        game.hold(client, Controls { fire: true, ..EAST });
        let error = game.advance(3).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn cars_and_characters_that_crowd_each_other_pass_the_check() {
    for pawn in [car(), walker()] {
        let mut game = yard()
            .pawn(pawn)
            .bots(4)
            .place(ball(), above(0.0, 3.0, 4.0))
            .play();
        game.check_determinism();
        let (client, _) = remote(&mut game);
        game.hold(client, drive(0.8, 1.0));
        game.seconds(2.0);
        assert!(game.client(client).stats().metres > 5.0);
    }
}
