//! The crate's examples do what they say.

#[path = "../../examples/profile_lookup.rs"]
mod profile_lookup;
#[path = "../../examples/skins.rs"]
mod skins;
#[path = "../../examples/start_by_tag.rs"]
mod start_by_tag;
#[path = "../../examples/timed_round.rs"]
mod timed_round;

use fyrox_muster::{
    PlayerIndex, Team,
    event::EventKind,
    input::LocalSlot,
    net::{Application, Status},
    testing::{ClientId, Harness, NewClient},
};

fn enter(game: &mut Harness, who: impl Into<NewClient>) -> (ClientId, PlayerIndex) {
    let client = game.join(who);
    game.advance_until(5.0, |game| game.player(client).is_some())
        .unwrap();
    game.advance(10).unwrap();
    (client, game.player(client).unwrap())
}

#[test]
fn every_example_runs() {
    for main in [
        skins::main,
        profile_lookup::main,
        start_by_tag::main,
        timed_round::main,
    ] {
        main().unwrap();
    }
}

#[test]
fn a_profile_carries_a_team_and_a_loadout_into_the_controller() {
    use profile_lookup::{Loadout, Soldier};
    let mut game = profile_lookup::open().unwrap();
    let stranger = game.join("Stranger");
    let (client, player) = enter(&mut game, Application::default().with_token("ticket-7"));
    let view = game.client(client).world().unwrap();
    let state = view.player(player).unwrap();
    assert_eq!((state.name.as_str(), state.team), ("Ann", Some(Team::BLUE)));
    assert_eq!(
        view.state::<Soldier>(state.controller.unwrap()),
        Some(&Loadout::Shotgun)
    );
    let Status::Ended(ending) = game.client(stranger).status() else {
        panic!("the stranger was not refused");
    };
    assert_eq!(ending.to_string(), "could not join: no such profile");
}

#[test]
fn a_skin_chosen_in_the_lobby_or_in_a_match_decides_the_next_pawn() {
    use skins::Skin;
    let mut game = skins::open().unwrap();
    let (client, player) = enter(&mut game, "Ann");
    let choose = |game: &mut Harness, skin: Skin| {
        let sent = game.client_mut(client).request(LocalSlot::FIRST, &skin);
        sent.unwrap();
        game.advance(10).unwrap();
    };
    let is_a = |game: &Harness, prefab: &str| {
        let world = game.world();
        let pawn = world.pawn_of(player).unwrap();
        world.prefab_of(pawn) == Some(world.map().find_prefab(prefab).unwrap())
    };
    choose(&mut game, Skin::Gold);
    game.server_mut().start().unwrap();
    game.advance(30).unwrap();
    assert!(is_a(&game, "gold_soldier"));
    choose(&mut game, Skin::Plain);
    game.act(|ctx| ctx.restart(player));
    assert!(is_a(&game, "soldier"));
}

#[test]
fn a_start_is_chosen_by_its_tag() {
    let mut game = start_by_tag::open().unwrap();
    let (_, player) = enter(&mut game, "Ann");
    game.act(|ctx| ctx.restart(player));
    game.advance(1).unwrap();
    let events = game.server_events().iter();
    let starts = events.filter_map(|event| match &event.kind {
        EventKind::Spawn(spawn) => spawn.start.as_deref(),
        _ => None,
    });
    assert_eq!(starts.collect::<Vec<_>>(), ["Gate", "Well"]);
}

#[test]
fn a_warm_up_needs_one_player_and_leads_to_a_timed_round() {
    let mut game = timed_round::open().unwrap();
    enter(&mut game, Application::new("Watcher").spectating());
    game.advance_seconds(10.0).unwrap();
    assert!(!game.world().game_state().warm_up().is_set());
    let (_, player) = enter(&mut game, "Ann");
    let state = game.world().player(player).unwrap();
    let (joined, first_pawn) = (state.joined_at, state.pawn.unwrap());
    assert!(game.world().game_state().allows_action(game.world().now()));
    game.advance_seconds(186.0).unwrap();
    let events = game.server_events().iter();
    let phases = events.filter(|event| matches!(event.kind, EventKind::Phase(_)));
    let phases: Vec<_> = phases.map(|event| event.tick).collect();
    assert_eq!(phases, [joined.plus(5 * 60), joined.plus(185 * 60)]);
    assert_ne!(game.world().pawn_of(player).unwrap(), first_pawn);
}
