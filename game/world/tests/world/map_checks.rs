//! Only the map that matters is checked, and for as long as that takes.

use std::sync::Arc;

use muster_world::*;

use crate::{
    door::{Disk, Door},
    fixture::Setup,
    moves::Moves,
};

fn map(name: &str) -> Arc<Map> {
    let mut scene = MapBuilder::new(name);
    scene.game_mode("mode", ModeSettings::default());
    Arc::new(scene.build().unwrap())
}

fn crowded(yard: &Arc<Map>) -> Vec<Arc<Map>> {
    let others = (0..300).map(|n| map(&format!("{n:0100}")));
    others.chain([yard.clone()]).collect()
}

fn ann() -> Application {
    Application::new("Ann")
}

fn lobby_of_two_maps() -> Door {
    Door::to_lobby(Setup::plain(), |yard| Disk::with(&[yard, map("cellar")]))
}

#[test]
fn a_source_that_can_only_list_all_its_maps_joins_however_many_they_are() {
    let mut game = Setup::plain().play();
    let mut visitor = NewClient::named("Ann");
    visitor.maps = Some(crowded(game.world().map()));
    let (client, _) = game.enter(visitor);
    assert!(game.client(client).stats().bytes_out < 500);
}

#[test]
fn neither_end_of_a_lobby_reads_any_map_but_the_chosen() {
    let mut hosts = None;
    let mut door = Door::to_lobby(Setup::plain(), |yard| {
        let mut maps = crowded(&yard);
        maps.reverse();
        hosts.insert(Disk::with(&maps)).clone()
    });
    let disk = Disk::with(&crowded(&door.yard));
    let client = door.knock("", ann(), disk.clone());
    door.seconds(0.2);
    door.server.start().unwrap();
    door.seconds(0.2);
    assert!(door.clients[client].world().is_some());
    for disk in [hosts.unwrap(), disk] {
        assert_eq!(*disk.asked.borrow(), ["yard"]);
    }
}

#[test]
fn a_slow_checksum_meets_no_deadline_and_soon_stops_holding_a_seat() {
    let mut door = Door::to_match(Setup::plain().seats(1, 0));
    let disk = Disk::with(&[door.yard.clone()]).busy();
    let slow = door.knock("", ann(), disk.clone());
    let seats = |door: &mut Door| door.server.act(|ctx| ctx.seats_in_use(Role::Player));
    door.seconds(9.0);
    assert_eq!(seats(&mut door), (0, 1));
    door.seconds(60.0);
    assert_eq!(seats(&mut door), (0, 0));
    disk.is_busy.set(false);
    door.seconds(0.1);
    assert!(door.is_in(slow));
    assert!(door.drops().is_empty());
}

#[test]
fn a_joiner_waits_for_the_hosts_checksum_too() {
    let mut hosts = None;
    let mut door = Door::to_lobby(Setup::plain(), |yard| {
        hosts.insert(Disk::with(&[yard]).busy()).clone()
    });
    let same = door.knock("", ann(), vec![door.yard.clone()]);
    let without = door.knock("10.0.0.2", ann(), vec![map("cellar")]);
    door.seconds(30.0);
    hosts.unwrap().is_busy.set(false);
    door.seconds(0.1);
    assert!(door.is_in(same));
    assert_eq!(
        door.refusal(without),
        Some(Refusal::ContentMismatch("yard".into()))
    );
    assert_eq!(door.drops(), ["10.0.0.2:5000 content_mismatch"]);
}

#[test]
fn start_waits_for_a_checksum_and_then_names_who_lacks_the_map() {
    let mut door = lobby_of_two_maps();
    let disk = Disk::with(&[door.yard.clone()]);
    let client = door.knock("", ann(), disk.clone());
    door.seconds(0.2);
    disk.is_busy.set(true);
    door.server.choose_map("cellar").unwrap();
    door.server.start().unwrap();
    door.seconds(10.0);
    disk.is_busy.set(false);
    door.seconds(10.0);
    let lobby = door.clients[client].game_state().unwrap().lobby().unwrap();
    assert!(
        lobby
            .problem
            .as_ref()
            .unwrap()
            .starts_with("Ann lacks `cellar`")
    );
    assert!(!lobby.is_starting);
}

#[test]
fn those_too_slow_for_start_travel_too_and_are_judged_there() {
    let mut door = lobby_of_two_maps();
    let disks = [
        vec![door.yard.clone(), map("cellar")],
        vec![door.yard.clone()],
    ];
    let disks = disks.map(|maps| Disk::with(&maps));
    let [owner, other] = disks
        .clone()
        .map(|disk| door.knock("10.0.0.2", ann(), disk));
    door.seconds(0.2);
    disks.iter().for_each(|disk| disk.is_busy.set(true));
    door.server.choose_map("cellar").unwrap();
    door.server.start().unwrap();
    door.seconds(40.0);
    assert_eq!(door.clients[owner].destination(), Some("cellar"));
    disks.iter().for_each(|disk| disk.is_busy.set(false));
    door.seconds(0.2);
    assert!(door.is_in(owner) && door.clients[owner].world().is_some());
    assert_eq!(
        door.refusal(other),
        Some(Refusal::ContentMismatch("cellar".into()))
    );
    assert_eq!(door.drops(), ["10.0.0.2:5000 content_mismatch"]);
}
