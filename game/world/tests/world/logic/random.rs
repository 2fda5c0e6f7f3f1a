//! Seeded random logic. It is made from the vocabulary, so that a new word is tried as soon as it exists.

use std::collections::{BTreeSet, VecDeque};

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::fixture::{block, lag};

/// Every action takes a step, and a tick has this many.
const MAX_STEPS: usize = 50_000;
const NODES: u32 = 4;

struct Author {
    random: Pcg64Mcg,
    vocabulary: Vocabulary,
}

impl Author {
    fn one_of(&mut self, choices: &[&str]) -> String {
        (*choices.choose(&mut self.random).unwrap()).to_owned()
    }

    fn clause(&mut self, kind: WordKind) -> String {
        let mut tries = std::iter::repeat_with(|| match kind {
            WordKind::Condition => self.argument(ParamKind::Condition, 2),
            // Most events are rare, and these make for loops.
            WordKind::Event if self.random.random_bool(0.5) => self.one_of(&[
                "every 0.3",
                "signal a",
                "signal b",
                "rings",
                "reaches",
                "spawns",
                "hurt",
            ]),
            WordKind::Action if self.random.random_bool(0.25) => self.one_of(&[
                "signal a",
                "signal b",
                "count @a",
                "each everyone",
                "add player.a",
            ]),
            _ => self.word(kind, 2),
        });
        tries.find(|clause| clause.len() <= 160).unwrap()
    }

    fn word(&mut self, kind: WordKind, depth: u8) -> String {
        let vocabulary = self.vocabulary.clone();
        let words: Vec<_> = vocabulary.words().filter(|it| it.kind() == kind).collect();
        let word = words.choose(&mut self.random).unwrap();
        let given = self.random.random_range(
            word.usage()
                .split(" [")
                .next()
                .unwrap()
                .matches(' ')
                .count()..=word.params().len(),
        );
        let given = if kind == WordKind::Number {
            word.params().len()
        } else {
            given
        };
        let args = word.params()[..given]
            .iter()
            .map(|it| self.argument(it.kind, depth));
        let args = args.collect::<Vec<_>>().join(" ");
        match kind {
            WordKind::Number => format!("{}({args})", word.name()),
            _ => format!("{} {args}", word.name()),
        }
    }

    fn argument(&mut self, kind: ParamKind, depth: u8) -> String {
        use ParamKind::*;
        let (nests, deeper) = (
            depth > 0 && self.random.random_bool(0.3),
            depth.saturating_sub(1),
        );
        let coin = self.random.random_bool(0.5);
        match kind {
            Players | Nodes if nests => {
                format!(
                    "{}[{}]",
                    self.argument(kind, 0),
                    self.argument(Condition, deeper)
                )
            }
            Players => self.one_of(&[
                "player",
                "other",
                "everyone",
                "nobody",
                "team",
                "opponents",
                "red",
                "side(blue)",
                "#a",
                "team(node)",
            ]),
            Nodes => self.one_of(&["@a", "@b", "@c", "@c", "@crate", "node", "target"]),
            Places if self.random.random_bool(0.1) => "here".into(),
            Places => self.argument(if coin { Players } else { Nodes }, depth),
            Number if nests && coin => self.word(WordKind::Number, deeper),
            Number if nests => {
                let [a, b] = [(); 2].map(|()| self.argument(Number, deeper));
                format!("({a} {} {b})", self.one_of(&["+", "-", "*", "/", "%"]))
            }
            Number if coin => self.one_of(&["0", "1", "2", "0.2", "-1", "60", "999999999999"]),
            Number | Variable => self.one_of(&[
                "match.a",
                "team.a",
                "player.a",
                "everyone.a",
                "@a.a",
                "node.a",
            ]),
            Name => self.one_of(&["a", "b", "crate", "red"]),
            Choice(choices) => self.one_of(choices),
            Text => format!(
                "'{{{}}} and {{{}}}'",
                self.argument(Places, 0),
                self.argument(Number, 0)
            ),
            _ if nests => format!("not {} or alive", self.argument(Condition, deeper)),
            _ if coin => self.word(WordKind::Condition, deeper),
            _ => format!(
                "{} <= {}",
                self.argument(Number, deeper),
                self.argument(Number, deeper)
            ),
        }
    }

    fn clauses(&mut self, kind: WordKind, most: usize) -> Vec<String> {
        let count = self.random.random_range(0..=most);
        (0..count).map(|_| self.clause(kind)).collect()
    }

    fn rules(&mut self) -> Rules {
        let mut rules = rules_of(
            "score_goal = 0\nrespawn_seconds = 0.3\nflow = {rounds = 100, intermission_seconds = 0.2}",
        );
        rules.teams = *[0, 2, 3].choose(&mut self.random).unwrap();
        (rules.zones.tag, rules.items.tag) = ("c".into(), "c".into());
        for _ in 0..10 {
            let mut rule = LogicRule::default();
            rule.when = self.clause(WordKind::Event);
            rule.conditions = self.clauses(WordKind::Condition, 1);
            rule.actions = self.clauses(WordKind::Action, 5);
            rules.logic.push(rule);
        }
        schema().validate(&rules, &GameRules::default()).unwrap().0
    }

    fn node(&mut self, name: &str, key: u32) -> Prefab {
        let mut logic = LogicNode::new().key(NodeKey(key));
        for action in self.clauses(WordKind::Action, 3) {
            let wire = Wire::new(self.clause(WordKind::Event), action);
            let delay = *[0.0, 0.0, 0.2, f32::NAN, f32::INFINITY]
                .choose(&mut self.random)
                .unwrap();
            logic = logic.wire(
                wire.to(NodeKey(self.random.random_range(0..=NODES)))
                    .after(delay),
            );
        }
        let prefab = node(name, logic).with(Timer::new(0.4).repeating(true));
        prefab.with(Counter::new(self.random.random_range(-1..3)).repeating(true))
    }
}

/// All of logic that a machine can see.
fn shown(world: &World) -> (GameState, Vec<(bool, Option<i32>)>) {
    let nodes = ["a", "b"]
        .map(|tag| Vec::from_iter(world.nodes_tagged(tag)))
        .concat();
    let state = |&it: &ActorId| (world.is_enabled(it), world.state::<Counter>(it).copied());
    (
        world.game_state().clone(),
        Vec::from_iter(nodes.iter().map(state)),
    )
}

/// Plays one seed, and gives the words that were acted on, and whether anything had to be stopped.
fn play_seed(seed: u64) -> (BTreeSet<String>, bool) {
    let mut author = Author {
        random: Pcg64Mcg::seed_from_u64(seed),
        vocabulary: Vocabulary::default(),
    };
    let rules = author.rules();
    let mut setup = Setup::plain().rules(|own| *own = rules).seed(seed);
    setup = setup.prefab(author.node("crate", NODES + 1));
    for (key, name) in (0..NODES).zip(["a", "b"].iter().cycle()) {
        setup = setup.place(author.node(name, key), at(key as f32, 5.0));
    }
    // These stand on the starts, so that their own words have something to do.
    let body = |kind, collider| Body::new(kind, vec![collider]);
    let slab = block(Vec3::Y, Vec3::ONE);
    let area = Area::Cylinder {
        radius: 12.0,
        height: 2.0,
    };
    let objective = |kind| Objective::new(kind, "c", "c", area);
    let others = [
        author
            .node("c", 10)
            .with(Door::new(at(3.0, 0.0)))
            .with_body(body(BodyKind::Kinematic, slab.clone())),
        author
            .node("c", 11)
            .with(Mover::new([at(5.0, 0.0), at(0.0, 9.0)])),
        author
            .node("c", 12)
            .with(Trigger::default())
            .with_body(body(BodyKind::Fixed, slab.sensing())),
        node("c", LogicNode::new()).with(objective(ObjectiveKind::Zone)),
        node("c", LogicNode::new()).with(objective(ObjectiveKind::Item)),
    ];
    for (prefab, z) in others.into_iter().zip([3.0, 10.0, 20.0, 30.0, 0.0]) {
        setup = setup.place(prefab, at(0.0, z));
    }
    (setup.server.tick_rate, setup.server.trace_logic) = (10.try_into().unwrap(), true);
    let (mut game, mut random) = (setup.open(), author.random);
    game.seat::<3>();
    let (mut clients, mut was_stopped) = (Vec::new(), false);
    let (mut history, mut agreements) = (VecDeque::new(), [0; 2]);
    for tick in 0..80 {
        if tick == 0 || tick == 30 {
            clients.push(game.join(NewClient::named("visitor").over(lag(100))));
        }
        let alive = game.world().players().iter().filter(|it| it.pawn.is_some());
        let alive: Vec<_> = alive.map(|it| it.index).collect();
        match (
            random.random_range(0..20),
            alive.choose(&mut random),
            alive.choose(&mut random),
        ) {
            (0..3, Some(&one), Some(&other)) => game.slay(one, other),
            (3, Some(&one), _) if game.state_of(one).name.starts_with("Player") => {
                game.act(|ctx| ctx.kick(one, ""))
            }
            _ => {}
        }
        let before = game.server_events().len();
        if let Err(error) = game.advance(1) {
            assert!(
                error.faults().iter().all(|it| it.hook == "logic"),
                "seed {seed}: {error:?}"
            );
            was_stopped |= error.to_string().contains("stopped");
        }
        let is_action = |event: &&Event| matches!(event.kind, EventKind::Fired(_));
        assert!(
            game.server_events()[before..]
                .iter()
                .filter(is_action)
                .count()
                <= MAX_STEPS
        );

        history.push_front(shown(game.world()));
        history.truncate(15);
        for (&client, agreements) in clients.iter().zip(&mut agreements) {
            let view = game
                .client(client)
                .world()
                .filter(|it| it.nodes_tagged("a").count() > 0);
            if let Some((state, nodes)) = view.map(shown) {
                assert!(
                    history.iter().any(|it| it.0 == state),
                    "seed {seed}, tick {tick}"
                );
                assert!(
                    history.iter().any(|it| it.1 == nodes),
                    "seed {seed}, tick {tick}"
                );
                *agreements += 1;
            }
        }
    }
    assert!(
        agreements.iter().all(|&count| count > 20),
        "seed {seed}: {agreements:?}"
    );
    let words = game
        .server_events()
        .iter()
        .filter_map(|event| match &event.kind {
            EventKind::Fired(fired) => fired.action.split(' ').next().map(str::to_owned),
            EventKind::Warning(text) if text.contains("left out") => panic!("seed {seed}: {text}"),
            _ => None,
        });
    (words.collect(), was_stopped)
}

/// `MUSTER_LOGIC_SEEDS` asks for more than the usual number.
#[test]
fn random_logic_never_panics_or_runs_on_and_every_client_shows_what_the_server_had() {
    let seeds = std::env::var("MUSTER_LOGIC_SEEDS").map_or(40, |count| count.parse().unwrap());
    let (words, stops): (Vec<_>, Vec<_>) = (0..seeds).map(play_seed).unzip();
    let acted = BTreeSet::from_iter(words.into_iter().flatten());
    for word in Vocabulary::default()
        .words()
        .filter(|it| it.kind() == WordKind::Action)
    {
        let steers = ["wait", "each", "if"].contains(&word.name());
        assert!(
            steers || acted.contains(word.name()),
            "`{}` was never tried",
            word.name()
        );
    }
    assert!(stops.iter().filter(|&&was_stopped| was_stopped).count() >= 3);
}
