//! Collections over random links: a client holds only what was true on one tick, and ends up with it all.

use std::collections::BTreeMap;

use muster_net::*;
use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{convergence::cases, decoders::damage, rig::*};

const MAX_SLOTS: usize = 400;

fn shape(members: impl IntoIterator<Item = (Audience, Form)>, default: &[u32]) -> Shape {
    let member = |(audience, form)| Member {
        name: ".it".into(),
        audience,
        form,
    };
    Shape {
        members: members.into_iter().map(member).collect(),
        default: default.into(),
    }
}

fn list(max_len: usize, item: Shape) -> Form {
    Form::List {
        max_len: max_len as u32,
        item,
    }
}

/// Kind 1 has a number and a [`Bag`], and kind 0 only the number.
fn bag_schema() -> Schema {
    let number = |bits| Form::Number { bits };
    let letter = shape([(Audience::All, number(8))], &[0]);
    let item = [
        (Audience::All, number(32)),
        (Audience::Owner, number(3)),
        (Audience::All, list(6, letter)),
    ];
    let variants = vec![Shape::default(), shape(item, &[0, 5, 0]), Shape::default()];
    let slot = shape([(Audience::All, Form::Choice(variants))], &[0]);
    let bag = [
        (Audience::All, list(MAX_SLOTS, slot)),
        (Audience::Team, Form::Wide),
    ];
    Schema {
        kinds: vec![vec![Field::new("x", 22).continuous()]; 2],
        collections: vec![Shape::default(), shape(bag, &[1, 0, 7, 0])],
        ..schema()
    }
}

/// The words of each slot, and of the 64-bit integer.
#[derive(Clone, Default)]
struct Bag(Vec<Vec<u32>>, [u32; 2]);

impl Bag {
    fn words(&self, owns: bool, is_allied: bool) -> Collections {
        let mut words = vec![self.0.len() as u32];
        for slot in &self.0 {
            let start = words.len();
            words.extend(slot);
            if slot[0] == 1 && !owns {
                words[start + 2] = 5;
            }
        }
        words.extend(if owns || is_allied { self.1 } else { [7, 0] });
        words.into()
    }

    fn edit(&mut self, rng: &mut Pcg32) {
        let count = if rng.random_bool(0.03) {
            150
        } else {
            rng.random_range(1..3)
        };
        for _ in 0..count {
            let (slots, mut slot) = (&mut self.0, vec![rng.random_range(0..3)]);
            if slot[0] == 1 {
                let letters = rng.random_range(0..=6);
                slot.extend([rng.random(), rng.random_range(0..8), letters]);
                slot.extend((0..letters).map(|_| rng.random_range(0..256)));
            }
            let at = rng.random_range(0..=slots.len());
            match rng.random_range(0..8) {
                0..4 if slots.len() < MAX_SLOTS => slots.insert(at, slot),
                4 if at < slots.len() => drop(slots.remove(at)),
                5 if at < slots.len() => slots[at] = slot,
                6 if slots.get(at).is_some_and(|it| it[0] == 1) => {
                    slots[at][2] = rng.random_range(0..8)
                }
                _ => self.1[rng.random_range(0..2)] ^= 1 << rng.random_range(0..32),
            }
        }
    }
}

type Bags = BTreeMap<EntityId, Bag>;

/// Spawns, despawns, moves, edits, and changes owners, teams and relevance.
fn stir(rig: &mut Rig, bags: &mut Bags, rng: &mut Pcg32) {
    if rig.tick < 10 || rng.random_bool(0.03) {
        let index = rng.random_range(0..6);
        rig.world.retain(|id, _| id.index != index);
        let id = EntityId {
            index,
            generation: rig.tick as u16,
        };
        if rng.random_bool(0.9) {
            rig.world
                .insert(id, Thing::new(rng.random_bool(0.8).into(), &[0]));
        }
    }
    for (&id, thing) in &mut rig.world {
        if (rig.tick / 25 + u32::from(id.index)).is_multiple_of(3) || rng.random_bool(0.05) {
            thing.words[0] += rng.random_range(0..50);
        }
        let pace = if id.index == 0 { 0.9 } else { 0.06 };
        if thing.kind == 1 && (thing.collections.is_empty() || rng.random_bool(pace)) {
            let bag = bags.entry(id).or_default();
            bag.edit(rng);
            thing.collections = bag.words(true, true);
        }
        if rng.random_bool(0.005) {
            thing.owner = Some(ConnectionId(rng.random_range(0..4)));
            thing.team = Some(rng.random_range(0..2));
        }
        for peer in &mut rig.peers {
            if rng.random_bool(0.003) {
                peer.priorities
                    .insert(id, rng.random_bool(0.6).then_some(1.0));
            }
        }
    }
}

type Sight = BTreeMap<EntityId, (u32, Collections)>;

fn sight(rig: &Rig, bags: &Bags, peer: &Peer) -> Sight {
    let is_relevant = |id| peer.priorities.get(id) != Some(&None);
    let see = |(&id, thing): (&EntityId, &Thing)| {
        let owns = thing.owner == Some(peer.link.id());
        let is_allied = thing
            .team
            .is_some_and(|team| peer.options.teams >> team & 1 == 1);
        let words = bags.get(&id).map(|bag| bag.words(owns, is_allied));
        (id, (thing.words[0], words.unwrap_or_default()))
    };
    rig.world
        .iter()
        .filter(|(id, _)| is_relevant(id))
        .map(see)
        .collect()
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn fields_and_collections_are_those_of_one_tick_and_converge(
        seed in any::<u64>(),
        round_trip in 0..=600u64,
        jitter in 0..100u64,
        loss in 0.0..0.25f32,
    ) {
        let (mut rig, mut rng) = (Rig::with(bag_schema(), 60, seed), Pcg32::seed_from_u64(seed));
        let (mut bags, mut truth) = (Bags::new(), BTreeMap::<_, Sight>::new());
        let rough = link(round_trip, jitter, loss).with_duplicates(0.2);
        // The last is clean for long enough that its snapshots build on each other.
        let clean = link(round_trip / 4, 0, 0.0);
        for tick in 1..=1100 {
            if let Some(place) = [1, 200, 2, 3].iter().position(|&it| it == tick) {
                rig.join(if place == 3 { clean } else { rough });
                let options = &mut rig.peers.last_mut().unwrap().options;
                options.teams = rng.random_range(0..4);
                options.budget = if place == 2 { 300 } else { 4000 };
            }
            // An outage that outlasts the server's history, and a first loss.
            let outage = rough.with_loss(if (250..380).contains(&tick) { 1.0 } else { loss });
            rig.network.set_conditions(ConnectionId(0), outage);
            if tick == 450 {
                rig.network.set_conditions(ConnectionId(2), clean.with_loss(0.3));
            }
            if tick < 600 {
                stir(&mut rig, &mut bags, &mut rng);
            }
            rig.run(1);
            for (place, peer) in rig.peers.iter().enumerate() {
                let known = truth.get(&(place, tick - 1)).filter(|_| tick > 600).cloned();
                truth.insert((place, tick), known.unwrap_or_else(|| sight(&rig, &bags, peer)));
                for state in peer.replica.newest_entities() {
                    let held = (state.words[0], state.collections.clone());
                    let was_true = |tick| truth.get(&(place, tick)).and_then(|it| it.get(&state.id)) == Some(&held);
                    // What rests may be late with its collections, but never for its owner, who predicts it.
                    prop_assert_eq!(truth[&(place, state.tick.0)][&state.id].0, held.0);
                    prop_assert!(was_true(state.tick.0) || !state.owned && (1..tick).rev().any(was_true));
                }
            }
        }
        for peer in &rig.peers {
            let views = peer.replica.entities();
            let seen: Sight = views.map(|it| (it.id, (it.from[0], it.collections.clone()))).collect();
            prop_assert!(seen == sight(&rig, &bags, peer));
        }
    }

    #[test]
    fn damaged_patches_give_nothing_that_lacks_its_shape(seed in any::<u64>()) {
        let (schema, mut bags, mut rng) = (bag_schema(), Bags::new(), Pcg32::seed_from_u64(seed));
        let mut rig = Rig::with(schema.clone(), 60, seed);
        rig.join(Conditions::PERFECT);
        rig.peers[0].options.budget = 400;
        let fresh = || Replica::new(&schema, EPOCH, TickRate::default()).unwrap();
        let mut replicas = Vec::from_iter((0..40).map(|_| fresh()));
        for tick in 0..80 {
            stir(&mut rig, &mut bags, &mut rng);
            rig.run(1);
            // Each follows the truth for a while, so that the damage meets what it builds on.
            for (place, replica) in replicas.iter_mut().enumerate() {
                for datagram in &rig.peers[0].sent {
                    if tick >= 2 * place {
                        _ = replica.receive(&damage(datagram, &mut rng));
                    }
                    _ = replica.receive(datagram);
                }
                for state in replica.newest_entities() {
                    prop_assert_eq!(schema.collections[usize::from(state.kind)].check(state.collections), Ok(()));
                }
            }
        }
    }
}

#[test]
fn hidden_collections_make_no_difference_to_the_bytes_that_others_get() {
    let traffic = |secret_seed| {
        let (mut rig, mut secrets) = (
            Rig::with(bag_schema(), 60, 1),
            Pcg32::seed_from_u64(secret_seed),
        );
        let owner = Some(rig.join(Conditions::PERFECT));
        rig.join(link(80, 30, 0.1));
        rig.world.insert(
            id(0),
            Thing {
                owner,
                team: Some(1),
                ..Thing::new(1, &[0])
            },
        );
        let mut traffic = Vec::new();
        let mut bag = Bag(vec![vec![1, 0, 0, 0]], [0; 2]);
        for tick in 0..100 {
            if secrets.random() {
                (bag.0[0][2], bag.1) = (secrets.random_range(0..8), secrets.random());
            }
            bag.0[0][1] = tick / 10;
            rig.thing(0).collections = bag.words(true, true);
            rig.run(1);
            traffic.extend(rig.peers[1].sent.clone());
        }
        traffic
    };
    assert_eq!(traffic(1), traffic(2));
}

#[test]
fn collections_that_lack_their_shape_are_refused() {
    let mut broadcaster = Broadcaster::new(&bag_schema(), EPOCH, TickRate::default()).unwrap();
    let mut recorder = broadcaster.record(NetTick(1)).unwrap();
    let too_long = Bag(vec![vec![0]; MAX_SLOTS + 1], [0; 2]).words(true, true);
    let faulty: [&[u32]; 6] = [
        &too_long,
        &[],
        &[0, 0],
        &[0, 0, 0, 0],
        &[1, 3, 0, 0],
        &[1, 1, 0, 8, 0, 0, 0],
    ];
    for words in faulty {
        let entity = Entity {
            id: id(0),
            kind: 1,
            owner: None,
            team: None,
            words: &[0],
        };
        assert_eq!(
            recorder.add_with(entity, &words.into()),
            Err(RecordError::Collections(1))
        );
    }
    let mut schema = bag_schema();
    schema.collections[1].members[0].form = list(MAX_COLLECTION_WORDS, Shape::default());
    assert!(matches!(
        schema.validate(),
        Err(SchemaError::CollectionsTooLarge { kind: 1, .. })
    ));
}
