//! A firing range of known measures, with the real prefabs, so that editing a map breaks no test.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use arena::{Arsenal, Health, Loadout, Soldier, SoldierInput};
use fyrox_muster::{
    input::LocalSlot,
    map::{Collider, Map, MapBuilder, ModeSettings, Shape},
    net::MatchPlan,
    prelude::*,
    spawn::Start,
    testing::{ClientId, Conditions, Harness, NewClient},
};

use crate::shipped::{self, FOUNDRY};

/// The way that every start faces.
pub const START_YAW: f32 = 2.0;
/// Each of these is a place on the floor that has the thing 2 m along +Z from it.
pub const LEDGE: Vec3 = Vec3::new(20.0, 0.0, 0.0);
pub const HIGH_LEDGE: Vec3 = Vec3::new(26.0, 0.0, 0.0);
pub const STAIRS: Vec3 = Vec3::new(32.0, 0.0, 0.0);
pub const WALL: Vec3 = Vec3::new(-20.0, 0.0, 0.0);
/// The middle of a closed room, 4 m wide.
pub const CELL: Vec3 = Vec3::new(-20.0, 0.0, 25.0);
/// The middle of a platform, 3 m wide, over nothing.
pub const ISLAND: Vec3 = Vec3::new(0.0, 0.0, -48.0);

static RANGE: LazyLock<Arc<Map>> = LazyLock::new(|| build(|_| ()));

/// The range, with whatever `add` adds.
pub fn build(add: impl FnOnce(&mut MapBuilder)) -> Arc<Map> {
    let mut map = MapBuilder::new("range");
    let mut block = |at: Vec3, min: [f32; 3], max: [f32; 3]| {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        map.solid(
            Collider::new(Shape::cuboid((max - min) / 2.0).unwrap()).at(at + min.midpoint(max)),
        );
    };
    block(Vec3::ZERO, [-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]);
    block(ISLAND, [-1.5, -1.0, -1.5], [1.5, 0.0, 1.5]);
    block(LEDGE, [-2.0, 0.0, 2.0], [2.0, 1.35, 30.0]);
    block(HIGH_LEDGE, [-2.0, 0.0, 2.0], [2.0, 2.1, 30.0]);
    for step in [1.0, 2.0, 3.0, 4.0] {
        block(
            STAIRS,
            [-2.0, 0.0, 1.4 + 0.6 * step],
            [2.0, 0.57 * step, 30.0],
        );
    }
    block(WALL, [-6.0, 0.0, 2.0], [6.0, 5.0, 2.3]);
    for side in [-2.3, 2.0] {
        block(CELL, [side, 0.0, -2.3], [side + 0.3, 4.0, 2.3]);
        block(CELL, [-2.3, 0.0, side], [2.3, 4.0, side + 0.3]);
    }
    for x in [-9.0, -3.0, 3.0, 9.0] {
        map.start(Start::new(
            format!("at {x}"),
            Transform::at(Vec3::new(x, 0.0, -20.0)).facing(START_YAW),
        ));
    }
    let mut copy = |name| {
        map.prefab(
            FOUNDRY
                .prefab(FOUNDRY.find_prefab(name).unwrap())
                .unwrap()
                .clone(),
        )
    };
    let mut settings = ModeSettings::default();
    (settings.pawn, settings.bot_controller) = (Some(copy("soldier")), Some(copy("bot")));
    copy("grenade");
    copy("rocket");
    settings.kill_height = -5.0;
    map.game_mode("mode", settings);
    add(&mut map);
    Arc::new(map.build().unwrap())
}

/// Team Slayer with no goal, under way.
pub fn plan() -> MatchPlan {
    plan_on(&RANGE)
}

pub fn plan_on(map: &Arc<Map>) -> MatchPlan {
    let mut plan = shipped::plan(map, "team_slayer", 0);
    plan.rules.rules.score_goal = 0;
    plan
}

/// A link with this round trip, and 10 ms of jitter.
pub fn lag(millis: u64) -> Conditions {
    Conditions::PERFECT
        .with_round_trip(Duration::from_millis(millis))
        .with_jitter(Duration::from_millis(10))
}

/// Input that does only what `change` says.
pub fn doing(change: impl FnOnce(&mut SoldierInput)) -> SoldierInput {
    let mut input = SoldierInput::default();
    change(&mut input);
    input
}

pub struct Range(pub Harness);

impl Range {
    pub fn new() -> Self {
        Self::with(plan())
    }

    pub fn with(plan: MatchPlan) -> Self {
        Self(shipped::open(plan, 1))
    }

    /// Lets someone in, on the smaller team, and stands them at `at` with +Z ahead.
    pub fn enter(&mut self, visitor: impl Into<NewClient>, at: Vec3) -> ClientId {
        let client = self.0.join(visitor);
        self.wait(1.5);
        let pawn = self.pawn(client);
        self.place(pawn, at, 0.0);
        client
    }

    /// Seats a bot on the smaller team.
    pub fn bot(&mut self, at: Vec3, yaw: f32) -> ActorId {
        let bot = self.0.act(|ctx| ctx.add_bot(NewPlayer::default())).unwrap();
        self.0.advance(1).unwrap();
        let pawn = self.0.world().pawn_of(bot).unwrap();
        self.place(pawn, at, yaw);
        pawn
    }

    /// Moves a pawn, which then faces `yaw` while its input's yaw is 0.
    pub fn place(&mut self, pawn: ActorId, at: Vec3, yaw: f32) {
        self.0.act(|ctx| {
            ctx.teleport(pawn, Transform::at(at).facing(yaw));
            ctx.state_mut::<Soldier>(pawn).unwrap().yaw_offset = Some(yaw);
        });
    }

    pub fn wait(&mut self, seconds: f32) {
        self.0.advance_seconds(seconds).unwrap();
    }

    /// Sets a client's input from now on.
    pub fn hold(&mut self, client: ClientId, input: SoldierInput) {
        self.0
            .client_mut(client)
            .set_input(LocalSlot::FIRST, &input)
            .unwrap();
    }

    /// Gives an input for three ticks, and waits for it to arrive.
    pub fn tap(&mut self, client: ClientId, input: SoldierInput) {
        self.hold(client, input);
        self.0.advance(3).unwrap();
        self.hold(client, input.looking_only());
        self.wait(0.2);
    }

    pub fn player(&self, client: ClientId) -> PlayerIndex {
        self.0.player(client).unwrap()
    }

    pub fn pawn(&self, client: ClientId) -> ActorId {
        self.0.world().pawn_of(self.player(client)).unwrap()
    }

    pub fn transform(&self, client: ClientId) -> Transform {
        self.0.world().transform(self.pawn(client)).unwrap()
    }

    pub fn health(&self, client: ClientId) -> f32 {
        self.0
            .world()
            .state::<Health>(self.pawn(client))
            .unwrap()
            .points
    }

    pub fn rounds(&self, pawn: ActorId) -> u8 {
        self.0
            .world()
            .state::<Arsenal>(pawn)
            .unwrap()
            .in_hand()
            .rounds
    }

    /// The word of the weapon in a pawn's hands.
    pub fn held(&self, pawn: ActorId) -> Option<&str> {
        Arsenal::held_by(self.0.world(), pawn).map(|weapon| weapon.word.as_str())
    }

    pub fn equip(&mut self, pawn: ActorId, words: &[&str]) {
        self.0.act(|ctx| Loadout::equip(ctx, pawn, words)).unwrap();
    }

    pub fn set_health(&mut self, pawn: ActorId, points: f32) {
        self.0
            .act(|ctx| ctx.state_mut::<Health>(pawn).unwrap().points = points);
    }

    /// The messages of type `M` that a client has had.
    pub fn told<M: Message>(&self, client: ClientId) -> Vec<M> {
        let events = self.0.client_events(client).iter();
        events
            .filter_map(|event| match &event.kind {
                EventKind::Game(message) => message.get(),
                _ => None,
            })
            .collect()
    }
}
