//! A small game that puts every type of field on the wire, in its input and in its state.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::{Arc, LazyLock},
};

use fyrox_muster::{
    Registry,
    map::{Body, BodyKind, Collider, Map, MapBuilder, ModeSettings, Prefab, Shape},
    net::{LobbyGameType, LobbyPlan, MatchPlan, ServerSettings},
    prelude::*,
    rules::ChosenRules,
    spawn::Start,
    testing::Harness,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Replicate)]
enum Stance {
    #[default]
    Standing,
    Kneeling,
    Prone,
}

#[derive(Clone, Debug, Default, Replicate)]
pub struct Wish {
    #[net(min = -1, max = 1)]
    pub walk: Vec2,
    #[net(angle)]
    pub yaw: f32,
    pub jump: bool,
    /// Without a range, so that it can be anything but a number.
    pub aim: f32,
    pub target: Option<ActorId>,
    stance: Stance,
}

impl Input for Wish {}

#[derive(Clone, Debug, Default, Replicate)]
struct Kit {
    motor: MotorState,
    wish: Wish,
    #[net(smooth)]
    turn: Quat,
    #[net(owner)]
    ammunition: [i16; 2],
    #[net(team)]
    cooldown: TickTimer,
    leader: Option<PlayerIndex>,
    side: Option<Team>,
    #[net(max_len = 4)]
    deeds: VecDeque<Deed>,
    #[net(max_len = [3, 2], team)]
    tallies: BTreeMap<String, u64>,
    #[net(max_len = 2, owner)]
    marked: BTreeSet<ActorId>,
}

#[derive(Clone, Debug, Default, Replicate)]
enum Deed {
    #[default]
    Waited,
    Turned(#[net(angle)] f32, #[net(owner)] i64),
    Walked {
        #[net(max_len = 2, min = -1, max = 1, smooth)]
        ways: Vec<Option<Vec2>>,
    },
}

/// It is too long for one datagram.
#[derive(Clone, Debug, Default, Replicate)]
struct Ledger(u32, #[net(max_len = 300)] Vec<u32>);

#[derive(Clone, Default)]
struct Walker(CharacterMotor);

impl Actor for Walker {
    type State = Kit;

    fn step(&self, kit: &mut Kit, ctx: &mut StepContext<'_>) -> HookResult {
        kit.wish = ctx.input();
        let Wish { walk, jump, .. } = kit.wish;
        let intent = MoveIntent::toward(Vec3::new(walk.x, 0.0, walk.y)).jumping(jump);
        ctx.move_character(&self.0, &mut kit.motor, intent);
        kit.turn = Quat::from_rotation_y(kit.wish.yaw);
        ctx.set_rotation(kit.turn);
        let tick = ctx.now().tick.0;
        kit.deeds.truncate(3);
        kit.deeds.push_front(match tick % 3 {
            0 => Deed::Waited,
            1 => Deed::Turned(kit.wish.yaw, -i64::from(tick)),
            _ => Deed::Walked {
                ways: vec![None, Some(walk)],
            },
        });
        kit.tallies = [
            ("é".into(), u64::from(tick / 4) << 31),
            ((tick / 8 % 9).to_string(), 1),
        ]
        .into();
        kit.marked = [ctx.id()].into();
        Ok(())
    }

    fn authority_step(&self, kit: &mut Kit, ctx: &mut ActorContext<'_>) -> HookResult {
        assert!(kit.wish.aim.is_finite(), "input brought {}", kit.wish.aim);
        let (pawn, at) = (ctx.id(), ctx.own_transform());
        if let Some(player) = ctx.owner(pawn).map(|player| player.index) {
            let shot = Ray::new(at.position + Vec3::Y, at.forward(), 50.0).ignoring(pawn);
            kit.leader = ctx.cast_ray_as_seen_by(player, shot).map(|_| player);
        }
        Ok(())
    }

    fn motor(&self) -> Option<&CharacterMotor> {
        Some(&self.0)
    }
}

/// Asks to be killed, with last words, which stay with the player as a property.
#[derive(Serialize, Deserialize)]
pub struct Resign(pub String);

impl Message for Resign {
    const NAME: &str = "resign";
}

#[derive(Default)]
struct Obliging;

impl Mode for Obliging {
    fn request_received(&mut self, ctx: &mut Authority, request: &Request) -> HookResult {
        let pawn = ctx.pawn_of(request.player);
        if let (Some(words), Some(pawn)) = (request.message.get::<Resign>(), pawn) {
            ctx.kill(pawn, Death::new("resignation"));
            ctx.send(Recipients::All, &words)?;
        }
        if let Some(words) = request.message.get::<Resign>() {
            // Too many words are refused.
            _ = ctx.set_property(request.player, &words);
            let seed = words.0.len() as u32;
            let entries = (0..300_u32).map(|n| (n + seed).wrapping_mul(0x9e37_79b9));
            if let Some(ledger) = ctx.game_figures_mut() {
                *ledger = Ledger(seed, entries.collect());
            }
        }
        Ok(())
    }

    /// Nobody sees a pawn that is jumping.
    fn hide_actors(&self, world: &World, _: PlayerIndex, hidden: &mut Vec<ActorId>) -> HookResult {
        let jumping = world
            .actors_with::<Walker>()
            .filter(|(_, kit)| kit.wish.jump);
        hidden.extend(jumping.map(|(pawn, _)| pawn));
        Ok(())
    }
}

pub fn registry() -> Registry {
    let mode = ModeKind::new::<Obliging>("obliging").input::<Wish>();
    let mode = mode.game_figures::<Ledger>().player_figures::<Kit>();
    Registry::new("fuzz", "1")
        .with_mode(mode)
        .with_lobby_mode::<Obliging>()
}

pub fn map() -> Arc<Map> {
    static MAP: LazyLock<Arc<Map>> = LazyLock::new(|| Arc::new(build().unwrap()));
    MAP.clone()
}

fn build() -> HookResult<Map> {
    let (mut scene, mut mode) = (MapBuilder::new("yard"), ModeSettings::default());
    scene.solid(Collider::new(Shape::cuboid(Vec3::new(20.0, 1.0, 20.0))?).at(Vec3::NEG_Y));
    for x in [0.0, 3.0] {
        scene.start(Start::new("start", Transform::at(Vec3::X * x)));
    }
    let slab = Collider::new(Shape::cuboid(Vec3::new(1.0, 0.05, 1.0))?);
    let slab = Prefab::new("slab").with_body(Body::new(BodyKind::Kinematic, vec![slab]));
    scene.place(slab, Transform::at(Vec3::X));
    mode.pawn = Some(scene.prefab(Prefab::new("walker").with(Walker::default())));
    mode.rules = rules();
    scene.game_mode("mode", mode);
    Ok(scene.build()?)
}

fn rules() -> ChosenRules {
    let mut chosen = ChosenRules::default();
    chosen.game_type = Some("teams".into());
    let rules = &mut chosen.rules;
    (rules.teams, rules.countdown_seconds, rules.respawn_seconds) = (2, 0.0, 0.0);
    chosen
}

/// A server in its lobby, or else in a match.
pub fn open(has_lobby: bool) -> Harness {
    let (mut settings, mut lobby) = (ServerSettings::default(), LobbyPlan::default());
    settings.reconnect_grace = 0.0;
    lobby.game_types = vec![LobbyGameType::new(rules(), "")];
    let opened = match has_lobby {
        true => Harness::with_lobby(registry(), settings, lobby, vec![map()]),
        false => Harness::new(registry(), settings, MatchPlan::direct(map())),
    };
    opened.unwrap()
}
