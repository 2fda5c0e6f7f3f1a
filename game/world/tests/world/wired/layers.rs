//! A wall and a start that count for some game types only.

use muster_world::*;

use super::*;

#[test]
fn what_is_for_other_game_types_is_not_there_for_players_bots_or_clients() {
    for (stem, layers, is_there) in [
        ("Race", None, true),
        ("my_copy", Some("race"), true),
        ("race", Some("open"), false),
        ("slayer", None, false),
    ] {
        let setup = rooms(&[0.0], []).with(|setup| {
            setup
                .scene
                .filtered(&[LayerFilter::new("vip race", "open")], |scene| {
                    scene.place(Prefab::new("wall").with_body(leaf()), Transform::IDENTITY);
                    scene.start(Start::new("grid", Transform::at(FAR)));
                });
        });
        let (registry, settings, mut plan) = setup.build();
        plan.rules.game_type = Some(stem.into());
        plan.rules.rules.layers.extend(layers.map(String::from));
        assert_eq!(
            plan.map.shortfalls(&plan.rules).is_empty(),
            is_there,
            "{stem}"
        );
        let mut game = Harness::new(registry, settings, plan).unwrap();
        let (client, _) = game.enter("Ann");
        game.seconds(0.5);
        for world in [game.world(), game.view(client)] {
            assert_eq!(
                world.line_of_sight(WEST + Vec3::Y, FAR + Vec3::Y),
                !is_there,
                "{stem}"
            );
            assert_eq!(
                world.map().navigation().unwrap().can_reach(WEST, FAR),
                !is_there
            );
            assert_eq!(world.map().starts()[0].enabled, is_there);
            assert_eq!(played_starts(world.map()).len(), 1 + usize::from(is_there));
        }
    }
}
