//! Every kind of collection arrives as it was, however it is nested.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use muster_world::*;

use super::*;

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
#[net(crate = muster_world)]
enum Goal {
    #[default]
    Idle,
    Chase(ActorId, #[net(local)] u8),
    Patrol {
        #[net(max_len = 8, min = -100, max = 100, step = 0.5)]
        points: Vec<Vec2>,
        next: Option<u8>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
#[net(crate = muster_world)]
struct Pocket<T: Replicate> {
    is_open: bool,
    #[net(max_len = 3)]
    contents: Vec<T>,
}

#[derive(Clone, Debug, Default, PartialEq, Replicate)]
#[net(crate = muster_world)]
struct Everything {
    first: u8,
    #[net(max_len = 16)]
    name: String,
    wide: (u64, u8, i64),
    #[net(max = 1000)]
    capped: u64,
    goals: [Goal; 2],
    #[net(max_len = [4, 5, 6], max = 9)]
    recipes: BTreeMap<String, Vec<u8>>,
    #[net(max_len = 8, max = 9)]
    scores: BTreeMap<PlayerIndex, u8>,
    #[net(max_len = 8)]
    teams: BTreeSet<Team>,
    #[net(max_len = [3, 10])]
    feed: VecDeque<Option<(u16, String)>>,
    #[net(max_len = 10)]
    title: Option<String>,
    pocket: Pocket<Pocket<Slot>>,
    spare: Option<Pocket<TickTimer>>,
    last: i16,
}

fn everything(actor: ActorId) -> Everything {
    fn pocket<T: Replicate>(contents: Vec<T>) -> Pocket<T> {
        Pocket {
            is_open: true,
            contents,
        }
    }
    let points = vec![Vec2::new(-3.5, 100.0), Vec2::ZERO];
    Everything {
        first: 1,
        name: "Zoë 日本".into(),
        wide: (u64::MAX - 1, 7, i64::MIN + 1),
        capped: 1000,
        goals: [
            Goal::Chase(actor, 0),
            Goal::Patrol {
                points,
                next: Some(1),
            },
        ],
        recipes: [("bread".into(), vec![1, 9]), (String::new(), vec![])].into(),
        scores: [(PlayerIndex(300), 9), (PlayerIndex(301), 2)].into(),
        teams: [Team(0), Team(7)].into(),
        feed: [Some((5, "hello".into())), None].into(),
        title: Some("Sir".into()),
        pocket: pocket(vec![pocket(vec![stack(9, 99), Slot::Note("x".into())])]),
        spare: Some(pocket(vec![TickTimer::ending_at(Tick(77))])),
        last: -2,
    }
}

#[test]
fn nested_collections_arrive_change_and_empty_again() {
    let mut game = with_chest::<Everything>(Setup::plain()).play();
    let (client, ann) = game.enter(rough("Ann"));
    let full = everything(game.pawn(ann));
    let chest = spawn_chest(&mut game, full.clone());
    await_same::<Everything>(&mut game, client, chest);
    let changes: [&dyn Fn(&mut Everything); 4] = [
        &|it| {
            it.goals.swap(0, 1);
            it.recipes.insert("apple".into(), vec![3]);
            it.feed.rotate_left(1);
            it.name.insert(0, 'é');
            it.pocket.contents[0].contents[0] = stack(9, 98);
            it.wide = (1 << 32, 0, -1);
        },
        &|it| (it.title, it.spare) = (Some(String::new()), None),
        &|it| *it = Everything::default(),
        &|it| it.clone_from(&full),
    ];
    for next in changes {
        let before = game.world().checksum();
        change(&mut game, chest, next);
        assert_ne!(game.world().checksum(), before);
        await_same::<Everything>(&mut game, client, chest);
    }
}

#[test]
fn a_range_holds_for_the_values_in_a_collection_and_not_for_keys() {
    let mut game = with_chest::<Everything>(Setup::plain()).play();
    let (client, _) = game.enter("Ann");
    let scores = [(PlayerIndex(50), 200), (PlayerIndex(60), 3)].into();
    let chest = spawn_chest(
        &mut game,
        Everything {
            scores,
            capped: u64::MAX,
            ..Everything::default()
        },
    );
    game.ticks(10);
    let seen: &Everything = held(game.view(client), chest).unwrap();
    assert_eq!(
        seen.scores,
        [(PlayerIndex(50), 9), (PlayerIndex(60), 3)].into()
    );
    assert_eq!(seen.capped, 1000);
}

#[test]
fn named_fields_give_lengths_variants_and_wide_integers() {
    let mut game = with_chest::<Everything>(Setup::plain()).play();
    let [ann] = game.seat();
    game.ticks(1);
    let contents = Everything {
        wide: (1 << 40, 7, -5),
        ..everything(game.pawn(ann))
    };
    let chest = spawn_chest(&mut game, contents);
    let fields = NamedField::of_actor(game.world(), chest);
    let expected = [
        ("Keeper.last", -2.0),
        ("Keeper.wide.0", (1_u64 << 40) as f64),
        ("Keeper.wide.2", -5.0),
        ("Keeper.goals[1]", 2.0),
        ("Keeper.scores.len", 2.0),
        ("Keeper.title.is_some", 1.0),
        ("Keeper.pocket.contents.len", 1.0),
    ];
    for (name, value) in expected {
        let field = fields.iter().find(|it| it.name() == name).expect(name);
        assert_eq!(field.read(game.world(), chest), Some(value), "{name}");
    }
}

#[derive(Clone, Default, Replicate)]
#[net(crate = muster_world)]
struct Gauges {
    #[net(max_len = 2, smooth)]
    smooth: Vec<f32>,
    #[net(max_len = 2)]
    stepped: Vec<f32>,
}

#[test]
fn smooth_items_are_interpolated_and_others_change_in_steps() {
    let mut game = with_chest::<Gauges>(Setup::plain()).play();
    let (client, _) = game.enter("Ann");
    let chest = spawn_chest(&mut game, Gauges::default());
    let mut between = 0;
    for _ in 0..120 {
        let now = vec![game.world().now().tick.0 as f32];
        change(&mut game, chest, |it| {
            *it = Gauges {
                smooth: now.clone(),
                stepped: now,
            }
        });
        game.frame(Duration::from_millis(7)).unwrap();
        if let Some(Gauges { smooth, stepped }) = held(game.view(client), chest) {
            assert_eq!(stepped[0].fract(), 0.0);
            assert!((smooth[0] - stepped[0]).abs() <= 1.0);
            between += u32::from(smooth[0].fract() != 0.0);
        }
    }
    assert!(between > 40, "{between}");
}
