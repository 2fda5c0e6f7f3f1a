//! A replay outlives changes to the game's state, prefabs, messages and map.

use std::{env, fs, path::Path, time::Duration};

use muster_world::*;

use super::{only_replay, recorded};
use crate::{
    fixture::{Health, Setup, Walker, at},
    moves::{Moves, position},
};

mod old {
    use muster_world::*;

    #[derive(Clone, Default, Replicate)]
    #[net(crate = muster_world)]
    pub struct KitState {
        pub dropped: u16,
        #[net(max = 200)]
        pub rounds: u8,
        #[net(min = -10, max = 10, step = 0.5)]
        pub heat: f32,
        pub charge: f32,
        #[net(angle)]
        pub pitch: f32,
        pub reload: TickTimer,
        pub grenades: u8,
        pub stance: Stance,
        #[net(max_len = 8, owner)]
        pub slots: Vec<Item>,
        #[net(max_len = 16)]
        pub label: String,
        pub coins: u64,
    }

    #[derive(Clone, Default, Replicate)]
    #[net(crate = muster_world)]
    pub enum Stance {
        #[default]
        Standing,
        Prone,
    }

    #[derive(Clone, Default, Replicate)]
    #[net(crate = muster_world)]
    pub enum Item {
        #[default]
        Empty,
        Scroll(u8),
        Potion {
            dropped: bool,
            #[net(max = 9)]
            sips: u8,
        },
    }

    #[derive(Clone)]
    pub struct Kit;

    impl Actor for Kit {
        type State = KitState;
    }

    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Shot {
        pub dropped: String,
        pub damage: u16,
        pub reach: u8,
    }

    impl Message for Shot {
        const NAME: &str = "shot";
    }
}

mod new {
    use muster_world::*;

    #[derive(Clone, Debug, PartialEq, Replicate)]
    #[net(crate = muster_world)]
    pub struct KitState {
        #[net(min = -50, max = 50, step = 0.25)]
        pub heat: f32,
        pub added: u8,
        #[net(min = -5, max = 100)]
        pub rounds: i16,
        #[net(max = 1, step = 0.125)]
        pub charge: f32,
        pub pitch: f32,
        pub reload: TickTimer,
        pub grenades: f32,
        pub coins: u64,
        pub stance: Stance,
        #[net(max_len = 2)]
        pub keys: Vec<u8>,
        #[net(max_len = 3)]
        pub slots: Vec<Item>,
        #[net(max_len = 4)]
        pub label: String,
    }

    #[derive(Clone, Debug, Default, PartialEq, Replicate)]
    #[net(crate = muster_world)]
    pub enum Stance {
        #[default]
        Standing,
        Kneeling,
        Prone,
    }

    #[derive(Clone, Debug, Default, PartialEq, Replicate)]
    #[net(crate = muster_world)]
    pub enum Item {
        Potion {
            sips: f32,
            added: i8,
        },
        #[default]
        Empty,
    }

    impl Default for KitState {
        fn default() -> Self {
            Self {
                heat: 0.0,
                added: 7,
                rounds: 0,
                charge: 0.0,
                pitch: 0.0,
                reload: TickTimer::NONE,
                grenades: 0.0,
                coins: 0,
                stance: Stance::Standing,
                keys: vec![4],
                slots: Vec::new(),
                label: String::new(),
            }
        }
    }

    #[derive(Clone)]
    pub struct Kit;

    impl Actor for Kit {
        type State = KitState;
    }

    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    pub struct Shot {
        pub reach: f32,
        pub damage: u8,
        pub added: Vec<String>,
    }

    impl Message for Shot {
        const NAME: &str = "shot";
    }
}

#[derive(Clone)]
struct Lamp(u8);

impl Actor for Lamp {
    type State = ();
}

fn lamp(number: u8) -> Prefab {
    Prefab::new("lamp").with(Lamp(number))
}

fn reload() -> TickTimer {
    TickTimer::ending_at(Tick(500))
}

fn hero() -> Prefab {
    Prefab::new("hero").with(Walker::default())
}

/// With `MUSTER_STORE=FOLDER` it is also kept there, as the sample of a new format.
pub fn replay_of_the_old_game() -> Replay {
    let setup = Setup::plain().with(|setup| setup.scene.digest(Digest::EMPTY.and("first")));
    let setup = recorded(setup).pawn(hero().with(Health).with(old::Kit));
    let mut game = setup
        .place(Prefab::new("statue").with(Lamp(0)), at(9.0, 9.0))
        .place(lamp(1), at(1.0, 0.0))
        .place(lamp(2), at(2.0, 0.0))
        .play();
    let [ann] = game.seat();
    game.put(ann, at(12.0, -3.0));
    let hero = game.pawn(ann);
    let potion = |sips| old::Item::Potion {
        dropped: true,
        sips,
    };
    game.act(|ctx| {
        *ctx.state_mut::<old::Kit>(hero).unwrap() = old::KitState {
            dropped: 9,
            rounds: 150,
            heat: -3.5,
            charge: 0.4,
            pitch: -std::f32::consts::FRAC_PI_2,
            reload: reload(),
            grenades: 2,
            stance: old::Stance::Prone,
            slots: vec![old::Item::Scroll(3), potion(5), old::Item::Empty, potion(1)],
            label: "Excalibur".into(),
            coins: 1 << 40,
        };
        ctx.detach::<Health>(hero);
        let shot = old::Shot {
            dropped: "gone".into(),
            damage: 300,
            reach: 40,
        };
        ctx.send(Recipients::All, &shot).unwrap();
        ctx.set_property(ann, &shot).unwrap();
    });
    game.ticks(5);
    let replay = only_replay(&mut game);
    if let Some(folder) = env::var_os("MUSTER_STORE") {
        fs::write(Path::new(&folder).join("kit.replay"), replay.bytes()).unwrap();
    }
    replay
}

#[test]
fn a_replay_plays_in_a_game_that_has_changed() {
    play_in_the_new_game(replay_of_the_old_game());
}

#[test]
fn so_does_the_stored_one() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../plugin/tests/stored/replays/1");
    play_in_the_new_game(Replay::read(fs::read(folder.join("kit.replay")).unwrap()).unwrap());
}

pub fn new_game() -> Harness {
    Setup::plain()
        .prefab(Prefab::new("rocket").with(Health))
        .place(lamp(2), at(2.0, 0.0))
        .pawn(hero().with(new::Kit).with(Lamp(9)).with(Health))
        .with(|setup| setup.scene.digest(Digest::EMPTY.and("edited")))
        .open()
}

fn play_in_the_new_game(replay: Replay) {
    let mut playback = new_game().playback(replay).unwrap();
    playback.update(Duration::from_secs(1));
    let missing = ["statue", "lamp"].map(|name| ReplayWarning::MissingPrefab(name.into()));
    assert_eq!(playback.warnings()[0], ReplayWarning::MapChanged);
    assert_eq!(playback.warnings()[1..], missing);

    let events = playback.take_events();
    let world = playback.world();
    let ann = PlayerIndex(0);
    let hero = world.pawn_of(ann).unwrap();
    assert!(position(world, ann).distance(Vec3::new(12.0, 0.0, -3.0)) < 0.05);
    let kit = new::KitState {
        heat: -3.5,
        added: 7,
        rounds: 100,
        charge: 0.375,
        pitch: -std::f32::consts::FRAC_PI_2,
        reload: reload(),
        grenades: 2.0,
        coins: 1 << 40,
        stance: new::Stance::Prone,
        keys: vec![4],
        slots: vec![
            new::Item::Empty,
            new::Item::Potion {
                sips: 5.0,
                added: 0,
            },
            new::Item::Empty,
        ],
        label: "Exca".into(),
    };
    assert_eq!(world.state::<new::Kit>(hero), Some(&kit));
    assert!(world.part::<Health>(hero).is_none() && world.part::<Lamp>(hero).is_some());
    let lamps = world.actors().filter(|&it| it != hero);
    let lamps = lamps.filter_map(|it| Some((world.part::<Lamp>(it)?.0, world.transform(it)?)));
    assert_eq!(Vec::from_iter(lamps), [(2, at(2.0, 0.0))]);

    let shot = Some(new::Shot {
        reach: 40.0,
        damage: 255,
        added: Vec::new(),
    });
    let sent = events.iter().find_map(|event| match &event.kind {
        EventKind::Game(message) => message.get(),
        _ => None,
    });
    assert_eq!(sent, shot);
    assert_eq!(world.player(ann).unwrap().property(), shot);
}
