//! Ways to play that are files alone, played by a mode that overrides nothing.

mod alliances;
mod areas;
mod checkpoints;
mod classes;
mod flow;
mod fuses;
mod items;
mod joiners;
mod points;
mod random;
mod rounds;
mod tags;
mod teams;
mod traits;
mod zones;

use muster_rules::game_type::GameType;
use muster_world::*;

use crate::{
    fixture::{Setup, at},
    moves::Moves,
};

const SLAYER: &str = "name = 'Slayer'";
const HILL: &str = include_str!("king_of_the_hill.gametype");
const FLAGS: &str = include_str!("capture_the_flag.gametype");
const ODDBALL: &str = include_str!("oddball.gametype");
const ELIMINATION: &str = include_str!("elimination.gametype");
const INFECTION: &str = include_str!("infection.gametype");
const GUN_GAME: &str = include_str!("gun_game.gametype");
const JUGGERNAUT: &str = include_str!("juggernaut.gametype");
const ONE_FLAG: &str = include_str!("one_flag.gametype");
const CONTROL: &str = include_str!("control.gametype");

const RED: Winner = Winner::Team(Team::RED);
const BLUE: Winner = Winner::Team(Team::BLUE);

const HILLS: [Transform; 3] = [spot(-20.0, 100.0), spot(0.0, 100.0), spot(20.0, 100.0)];
/// Each has its team's flag and its destination.
const BASES: [Transform; 2] = [spot(-30.0, -40.0), spot(30.0, -40.0)];
const BALL: Transform = spot(0.0, -80.0);
const MIDFIELD: Transform = spot(0.0, -40.0);

const fn spot(x: f32, z: f32) -> Transform {
    Transform::at(Vec3::new(x, 0.0, z))
}

fn rules_of(file: &str, changes: &[&str]) -> Rules {
    let schema = RuleSchema::default();
    let mut read = GameType::from_bytes(file.as_bytes(), "x", &schema).unwrap();
    for change in changes {
        schema.set(&mut read.rules, &mut read.game, change).unwrap();
    }
    read.rules
}

/// A map with the objectives of every type. Red starts in the west, and Blue in the east.
fn field(rules: Rules) -> Setup {
    use ObjectiveKind::*;
    let marker = |kind, name: &str, tags, side: Option<Team>| {
        let area = Area::Cylinder {
            radius: 2.0,
            height: 2.0,
        };
        Prefab::new(name).with(Objective::new(kind, name, tags, area).on_side(side))
    };
    let start = |n: u8| {
        let x = if n.is_multiple_of(2) { -50.0 } else { 50.0 };
        Start::new(format!("start {n}"), at(x, f32::from(n) * 5.0)).for_team(Team(n % 2))
    };
    let mut setup = Setup::plain()
        .rules(|own| *own = rules)
        .starts((0..8).map(start));
    for (name, at) in ["A", "B", "C"].into_iter().zip(HILLS) {
        setup = setup.place(marker(Zone, name, "hill, Control", None), at);
    }
    for (team, at) in [Team::RED, Team::BLUE].into_iter().zip(BASES) {
        setup = setup.place(marker(Item, team.name(), "flag", Some(team)), at);
        setup = setup.place(marker(Destination, "base", "base", Some(team)), at);
    }
    setup.place(marker(Item, "ball", "ball", None), BALL)
}

fn setup(file: &str, changes: &[&str]) -> Setup {
    field(rules_of(file, changes))
}

/// A match that has begun with `N` players. With teams, they alternate from Red.
fn play<const N: usize>(file: &str, changes: &[&str]) -> (Harness, [PlayerIndex; N]) {
    let mut game = setup(file, changes).open();
    let players = game.seat();
    game.ticks(2);
    (game, players)
}

fn visit(game: &mut Harness, player: PlayerIndex, place: Transform) {
    game.put(player, place);
    game.ticks(1);
}

fn hold_use(game: &mut Harness, client: ClientId, seconds: f32) {
    for (is_held, seconds) in [(true, seconds), (false, 0.2)] {
        game.client_mut(client)
            .set_use(LocalSlot::default(), is_held);
        game.seconds(seconds);
    }
}

fn fall(game: &mut Harness, player: PlayerIndex) {
    game.put(player, Transform::at(Vec3::new(400.0, -60.0, 0.0)));
}

#[track_caller]
fn named<'a>(world: &'a World, name: &str) -> ObjectiveView<'a> {
    world
        .objectives()
        .find(|it| it.name == name)
        .expect("it is not in play")
}

fn names(world: &World) -> Vec<&str> {
    let mut names: Vec<_> = world.objectives().map(|it| it.name).collect();
    names.sort_unstable();
    names
}

fn state(game: &Harness) -> &GameState {
    game.world().game_state()
}

fn score(game: &Harness, player: PlayerIndex) -> i32 {
    game.state_of(player).tally.score
}

fn members(game: &Harness, team: Team) -> Vec<PlayerIndex> {
    let players = game
        .world()
        .players()
        .iter()
        .filter(|player| player.team == Some(team));
    players.map(|player| player.index).collect()
}

fn round_winners(game: &Harness) -> Vec<Option<Winner>> {
    let winner = |event: &Event| match event.kind {
        EventKind::Round(end) => Some(end.winner),
        _ => None,
    };
    game.server_events().iter().filter_map(winner).collect()
}

fn actions(game: &Harness) -> Vec<ObjectiveAction> {
    let action = |event: &Event| match &event.kind {
        EventKind::Objective(event) => Some(event.action),
        _ => None,
    };
    game.server_events().iter().filter_map(action).collect()
}

fn await_round(game: &mut Harness, round: u16) {
    game.until(|game| state(game).round() == round && state(game).is_live(game.world().now()));
}

#[test]
fn each_type_has_only_its_own_objectives_and_no_flaw() {
    for (file, expected) in [
        (SLAYER, &[][..]),
        (HILL, &["A"]),
        (FLAGS, &["Blue", "Red", "base", "base"]),
        (ODDBALL, &["ball"]),
        (ELIMINATION, &[]),
        (INFECTION, &[]),
        (GUN_GAME, &[]),
        (JUGGERNAUT, &[]),
        (ONE_FLAG, &["Blue", "base"]),
        (CONTROL, &["A", "B", "C"]),
    ] {
        let (game, [_]) = play(file, &[]);
        let world = game.world();
        assert_eq!(names(world), expected, "{file}");
        assert_eq!(RuleSchema::default().flaws(world.rules()), [], "{file}");
        assert_eq!(
            world.map().shortfalls(world.game_state().chosen_rules()),
            []
        );
    }
}

#[test]
fn a_map_says_which_objectives_a_type_misses() {
    let (_, _, plan) = setup(SLAYER, &[]).build();
    for (file, change, says) in [
        (
            HILL,
            "zones.tag=peak",
            "set of 2 Zones tagged `peak` (it has 0)",
        ),
        (
            CONTROL,
            "zones.count=4",
            "set of 4 Zones tagged `Control` (it has 3)",
        ),
        (FLAGS, "teams=3", "Item tagged `flag` for the Green side"),
        (
            FLAGS,
            "teams=0",
            "Item tagged `flag` that is on no team's side",
        ),
        (
            ONE_FLAG,
            "items.bring_to=pad",
            "Destination tagged `pad` for the Red side",
        ),
    ] {
        let shortfalls = plan.map.shortfalls(&rules_of(file, &[change]).into());
        let is_said = |it: &Shortfall| {
            it.to_string()
                .to_lowercase()
                .ends_with(&says.to_lowercase())
        };
        assert!(shortfalls.iter().any(is_said), "{shortfalls:?}");
    }
}
