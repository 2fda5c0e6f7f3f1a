//! Shots at a strafing soldier over a slow link.

use std::time::Duration;

use arena::{Arsenal, Health, HitLanded};
use fyrox_muster::{
    prelude::*,
    testing::{ClientId, Conditions, NewClient},
};

use crate::{
    range::{self, Range, doing, lag},
    shipped::open_at,
};

/// Evenly spread from 0 to 1, and in no short cycle.
fn scatter(count: u32, step: f64) -> f32 {
    (f64::from(count) * step).fract() as f32
}

struct Duel {
    range: Range,
    shooter: ClientId,
    target: ClientId,
    frames: u32,
    seconds: f32,
    /// Seconds for which the target runs each way.
    leg: f32,
}

/// One pull of the trigger.
struct Shot {
    tick: Tick,
    was_on_target: bool,
}

impl Duel {
    fn new(tick_rate: u16, link: Conditions, seed: u64, leg: f32) -> Self {
        let mut range = Range(open_at(tick_rate, range::plan(), seed));
        let shooter = range.0.join(NewClient::named("Ann").over(link));
        let target = range.enter(NewClient::named("Bob").over(lag(150)), Vec3::Z * 10.0);
        range.wait(2.0);
        range.place(range.pawn(shooter), Vec3::ZERO, 0.0);
        let mut duel = Self {
            range,
            shooter,
            target,
            frames: 0,
            seconds: 0.0,
            leg,
        };
        duel.wait(2.0);
        duel
    }

    /// One frame of 4 to 24 ms.
    fn frame(&mut self) {
        self.frames += 1;
        let dt = 0.004 + 0.02 * scatter(self.frames, 0.618_034);
        self.seconds += dt;
        let way = (0.5 - (self.seconds / self.leg / 2.0 + 0.25).fract()).signum();
        self.range
            .hold(self.target, doing(|input| input.movement.x = way));
        self.range.0.frame(Duration::from_secs_f32(dt)).unwrap();
    }

    fn wait(&mut self, seconds: f32) {
        let end = self.seconds + seconds;
        while self.seconds < end {
            self.frame();
        }
    }

    fn screen(&self) -> &World {
        self.range.0.client(self.shooter).world().unwrap()
    }

    /// Fires once, at the target as it is shown, with a hand that is up to 40 cm off.
    fn shoot(&mut self, count: u32) -> Shot {
        let [me, target] = [self.shooter, self.target].map(|client| self.range.pawn(client));
        self.range.0.act(|ctx| {
            ctx.state_mut::<Health>(target).unwrap().points = 100.0;
            ctx.state_mut::<Arsenal>(me).unwrap().ammunition[0].rounds = 30;
        });
        let eye = self.screen().eye(me).unwrap().position;
        let sideways = 0.4 * (scatter(count, 0.754_878) - scatter(count, 0.569_840));
        let mark = Vec3::new(sideways, 0.7 + scatter(count, 0.414_214), 0.0);
        let aim = (self.screen().transform(target).unwrap().position + mark - eye).normalize();
        let input = doing(|input| {
            (input.fire, input.yaw, input.pitch) = (true, aim.x.atan2(aim.z), aim.y.asin());
        });
        self.range.hold(self.shooter, input);
        let acted_on = |duel: &Self| duel.range.0.client(duel.shooter).input_now().unwrap().tick;
        let tick = acted_on(self).plus(1);
        while acted_on(self) < tick {
            self.frame();
        }
        let hit = self
            .screen()
            .cast_ray(Ray::new(eye, aim, 50.0).ignoring(me));
        self.range.hold(self.shooter, input.looking_only());
        self.wait(0.13);
        Shot {
            tick,
            was_on_target: hit.is_some_and(|hit| hit.actor == Some(target)),
        }
    }

    /// The hits and the shots, among those that were off the target on screen and those that were on it.
    fn score(mut self, shots: u32) -> [(usize, usize); 2] {
        let shots: Vec<_> = (0..shots).map(|count| self.shoot(count)).collect();
        self.wait(1.5);
        let is_hit = |event: &&Event| matches!(&event.kind, EventKind::Game(message) if message.get::<HitLanded>().is_some());
        let events = self.range.0.client_events(self.shooter).iter();
        let hits: Vec<_> = events.filter(is_hit).map(|event| event.tick).collect();
        [false, true].map(|on_target| {
            let shots = shots.iter().filter(|shot| shot.was_on_target == on_target);
            let landed = shots.clone().filter(|shot| hits.contains(&shot.tick));
            (landed.count(), shots.count())
        })
    }
}

#[test]
fn at_150_ms_99_in_100_shots_that_were_on_a_strafing_target_hit() {
    for (tick_rate, loss, seed) in [(60, 0.0, 1), (60, 0.05, 2), (128, 0.05, 3)] {
        let [off, on] = Duel::new(tick_rate, lag(150).with_loss(loss), seed, 0.7).score(800);
        println!("{tick_rate} Hz, loss {loss}: hits of shots on target {on:?}, off it {off:?}");
        assert!(on.1 >= 400 && on.0 * 100 >= on.1 * 99, "{on:?}");
        assert!(off.1 >= 50 && off.0 * 10 <= off.1, "{off:?}");
    }
}

#[test]
fn a_shot_from_beyond_the_longest_rewind_misses() {
    // The target runs one way all the while, so it never comes back to where it was shown.
    let [near, far] = [250, 600].map(|millis| Duel::new(60, lag(millis), 1, 12.0).score(12)[1]);
    assert!(near.1 >= 6 && far.1 >= 6, "{near:?} {far:?}");
    assert_eq!((near.0, far.0), (near.1, 0));
}
