//! The smallest game that still has prediction, collections, teams and a lobby.

use std::{collections::VecDeque, sync::Arc};

use muster_world::*;

pub const SEATS: Limits = Limits {
    players: 6,
    spectators: 1,
};

#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = muster_world)]
pub struct Walk(#[net(min = -1, max = 1)] pub Vec2);

impl Input for Walk {}

#[derive(Clone, Default)]
struct Walker(CharacterMotor);

impl Actor for Walker {
    type State = MotorState;

    fn step(&self, state: &mut MotorState, ctx: &mut StepContext<'_>) -> HookResult {
        let Walk(way) = ctx.input();
        ctx.move_character(
            &self.0,
            state,
            MoveIntent::toward(Vec3::new(way.x, 0.0, way.y)),
        );
        Ok(())
    }

    fn motor(&self) -> Option<&CharacterMotor> {
        Some(&self.0)
    }
}

/// Counts the ticks of walking, both in a number and in a list.
#[derive(Clone)]
struct Pedometer;

#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = muster_world)]
struct Steps {
    count: u32,
    #[net(max_len = 4)]
    recent: VecDeque<u32>,
}

impl Actor for Pedometer {
    type State = Steps;

    fn step(&self, steps: &mut Steps, ctx: &mut StepContext<'_>) -> HookResult {
        if ctx.input::<Walk>().0 != Vec2::ZERO {
            steps.count += 1;
            steps.recent.truncate(3);
            steps.recent.push_front(steps.count);
        }
        Ok(())
    }
}

/// Panics unless each pawn's list is of the same tick as its number.
pub fn check_steps(world: &World) {
    for (_, Steps { count, recent }) in world.actors_with::<Pedometer>() {
        let expected = (1..=*count).rev().take(4);
        assert!(
            recent.iter().copied().eq(expected),
            "{recent:?} after {count} steps"
        );
    }
}

/// The match's figures, which are too long for one datagram.
#[derive(Clone, Debug, Default, PartialEq, Replicate)]
#[net(crate = muster_world)]
pub struct Chronicle(#[net(max_len = [100, 24])] pub VecDeque<String>);

#[derive(Default)]
struct Plain;

impl Mode for Plain {
    fn begin_play(&mut self, ctx: &mut Authority) -> HookResult {
        let Chronicle(lines) = ctx.game_figures_mut().ok_or("there is no chronicle")?;
        lines.extend((0..100).map(|line| format!("Line {line}")));
        Ok(())
    }
}

/// A lobby with two game types, each won by the first to 2.
pub fn lobby(seed: u64) -> LobbyPlan {
    let bots = (seed % 3) as u16;
    let offer = |(stem, teams): (&str, u8)| {
        let mut chosen = ChosenRules::default();
        chosen.game_type = Some(stem.into());
        let rules = &mut chosen.rules;
        (
            rules.teams,
            rules.score_goal,
            rules.countdown_seconds,
            rules.respawn_seconds,
        ) = (teams, 2, 1.0, 0.5);
        LobbyGameType::new(chosen, "")
    };
    let mut plan = LobbyPlan::default();
    (plan.game_types, plan.bots) = ([("solo", 0), ("teams", 2)].map(offer).into(), bots);
    plan
}

pub fn registry() -> Registry {
    Registry::new("soak", "1").with_mode(
        ModeKind::new::<Plain>("plain")
            .input::<Walk>()
            .game_figures::<Chronicle>(),
    )
}

pub fn maps() -> HookResult<Vec<Arc<Map>>> {
    Ok(vec![map("east")?, map("west")?])
}

fn map(name: &str) -> HookResult<Arc<Map>> {
    let (mut scene, mut mode) = (MapBuilder::new(name), ModeSettings::default());
    scene.solid(Collider::new(Shape::cuboid(Vec3::new(2000.0, 1.0, 2000.0))?).at(Vec3::NEG_Y));
    (0..4_u8).for_each(|n| {
        scene.start(Start::new(
            n.to_string(),
            Transform::at(Vec3::X * f32::from(n) * 3.0),
        ))
    });
    mode.pawn = Some(
        scene.prefab(
            Prefab::new("walker")
                .with(Walker::default())
                .with(Pedometer),
        ),
    );
    (mode.limits, mode.return_delay, mode.longest_wait) = (SEATS, 1.0, 4.0);
    scene.game_mode("mode", mode);
    Ok(Arc::new(scene.build()?))
}
