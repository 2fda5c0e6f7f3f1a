//! A replay outlives changes to the game's state, prefabs, messages and map.

use std::time::Duration;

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

#[test]
fn a_replay_plays_in_a_game_that_has_changed() {
    let pawn = Prefab::new("hero").with(Walker::default());
    let setup =
        recorded(Setup::plain().with(|setup| setup.scene.digest(Digest::EMPTY.and("first"))))
            .pawn(pawn.clone().with(Health).with(old::Kit));
    let mut game = setup
        .place(Prefab::new("statue").with(Lamp(0)), at(9.0, 9.0))
        .place(lamp(1), at(1.0, 0.0))
        .place(lamp(2), at(2.0, 0.0))
        .play();
    let [ann] = game.seat();
    game.put(ann, at(12.0, -3.0));
    let (hero, reload) = (game.pawn(ann), TickTimer::ending_at(Tick(500)));
    game.act(|ctx| {
        *ctx.state_mut::<old::Kit>(hero).unwrap() = old::KitState {
            dropped: 9,
            rounds: 150,
            heat: -3.5,
            charge: 0.4,
            pitch: -std::f32::consts::FRAC_PI_2,
            reload,
            grenades: 2,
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

    let today = Setup::plain()
        .prefab(Prefab::new("rocket").with(Health))
        .place(lamp(2), at(2.0, 0.0))
        .pawn(pawn.with(new::Kit).with(Lamp(9)).with(Health))
        .with(|setup| setup.scene.digest(Digest::EMPTY.and("edited")))
        .open();
    let mut playback = today.playback(replay).unwrap();
    playback.update(Duration::from_secs(1));
    let missing = ["statue", "lamp"].map(|name| ReplayWarning::MissingPrefab(name.into()));
    assert_eq!(playback.warnings()[0], ReplayWarning::MapChanged);
    assert_eq!(playback.warnings()[1..], missing);

    let events = playback.take_events();
    let world = playback.world();
    assert!(position(world, ann).distance(position(game.world(), ann)) < 0.01);
    let kit = new::KitState {
        heat: -3.5,
        added: 7,
        rounds: 100,
        charge: 0.375,
        pitch: -std::f32::consts::FRAC_PI_2,
        reload,
        grenades: 2.0,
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
