//! Messages, markers and cues, and who gets them.

use super::*;

fn messages(world: &World, player: PlayerIndex) -> Vec<String> {
    world
        .messages_for(player)
        .map(|it| it.text.to_string())
        .collect()
}

#[test]
fn a_late_joiner_sees_the_variables_markers_and_lasting_messages_of_their_team() {
    let rules = r#"teams = 2
        logic = [{when = 'signal go', do = [
            "set team.gold 7.256",
            "message 'Quick!' everyone 1",
            "message '{team}'s gold: {team.gold}' team 0",
            "marker player 'Guard {player}' team escort",
            "marker player 'Get them' opponents hunt",
        ]}]"#;
    let (mut game, [ann, bob]) = play(setup(rules));
    send(&mut game, "go", ann);
    assert_eq!(messages(game.world(), bob), ["Quick!"]);
    game.seconds(1.1);
    let (client, cat) = game.enter(NewClient::named("cat"));
    game.seconds(0.3);

    let view = game.view(client);
    assert_eq!(view.variable(Holder::Team(Team::RED), "gold"), 7.256);
    assert_eq!(messages(view, cat), ["Red's gold: 7.26"]);
    let text = &view.messages_for(cat).next().unwrap().text;
    assert_eq!(text.fill("{team.gold} ({team}) {x}"), "7.26 (Red) {x}");
    let markers: Vec<_> = view.markers_for(cat).collect();
    assert_eq!(
        (markers.len(), markers[0].errand),
        (1, Some(Errand::Escort))
    );
    assert_eq!(
        markers[0].label.to_string(),
        format!("Guard {}", game.state_of(ann).name)
    );
    let pawn = view.transform(view.pawn_of(ann).unwrap()).unwrap();
    assert_eq!(view.marker_position(markers[0]), Some(pawn.position));
}

#[test]
fn lasting_messages_replace_each_other_and_markers_come_off() {
    let rules = r#"teams = 2
        logic = [
            {when = 'signal a', do = ["message 'One' everyone 0", "message 'Two' everyone 0", "marker player '' red", "marker player '' blue"]},
            {when = 'signal b', do = ["message '' everyone 0", "unmark player red"]},
        ]"#;
    let (mut game, players @ [ann, _]) = play(setup(rules));
    send(&mut game, "a", ann);
    assert_eq!(messages(game.world(), ann), ["Two"]);
    send(&mut game, "b", ann);
    assert!(messages(game.world(), ann).is_empty());
    assert_eq!(
        players.map(|it| game.world().markers_for(it).count()),
        [0, 1]
    );
}

#[test]
fn a_cue_reaches_clients_with_its_place_and_audience() {
    let setup = setup("teams = 2\nlogic = [{when = 'signal go', do = ['cue Alarm blue @bell']}]");
    let mut game = setup
        .place(node("bell", LogicNode::new()), at(3.0, 4.0))
        .play();
    let (client, ann) = game.enter(NewClient::named("ann"));
    send(&mut game, "go", None);
    game.seconds(0.5);
    let cue = game
        .client_events(client)
        .iter()
        .find_map(|event| match &event.kind {
            EventKind::Cue(cue) => Some(cue),
            _ => None,
        });
    let cue = cue.unwrap();
    assert_eq!(
        (cue.name.as_str(), cue.position),
        ("alarm", Some(Vec3::new(3.0, 0.0, 4.0)))
    );
    assert!(!cue.audience.includes(game.state_of(ann)));
}
