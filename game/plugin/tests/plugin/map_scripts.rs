//! What the `GameMode` and the `PlayerStart`s of a scene tell a match.

use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    resource::model::ModelResourceExtension,
};
use fyrox_muster::{
    Team, Vec3,
    map::LoadFault,
    rules::{GameRules, GameTypeResource},
    scripts::{GameMode, ModeName, PlayerStart, StartTeam},
};
use strum::VariantNames;

use crate::project::*;

fn assigned_game_type(project: &Project, text: &str) -> GameMode {
    const UUID: &str = "0a1b2c3d-0000-4000-8000-0000000000aa";
    project.write("game_types/duel.gametype", text);
    project.write(
        "game_types/duel.gametype.meta",
        format!("(resource_id: \"{UUID}\")"),
    );
    let asset = GameTypeResource::from(fyrox::core::Uuid::parse_str(UUID).unwrap());
    let mut script = GameMode::default();
    script.game_type = Some(asset).into();
    script
}

#[test]
fn the_fields_of_the_game_mode_become_the_settings() {
    let project = Project::new();
    let mut mode = project.mode_with_pawn();
    *mode.kind = ModeName::new("Plain");
    (*mode.max_players, *mode.max_spectators, *mode.bots) = (6, 1, 3);
    (*mode.longest_wait, *mode.return_delay, *mode.kill_height) = (9.0, 2.0, -7.0);
    mode.rules.score_goal = 11;
    mode.game = game()
        .rule_schema()
        .form(&GameRules::new(&Moon { gravity: 1.6 }));
    project.save_map(mode, |_| {});

    let map = project.load().unwrap().map;
    let settings = map.settings();
    assert_eq!(
        (settings.kind.as_str(), settings.pawn),
        ("Plain", map.find_prefab("pawn").ok())
    );
    assert_eq!(
        (
            settings.limits.players,
            settings.limits.spectators,
            settings.bots
        ),
        (6, 1, 3)
    );
    assert_eq!(
        (
            settings.longest_wait,
            settings.return_delay,
            settings.kill_height
        ),
        (9.0, 2.0, -7.0)
    );
    assert_eq!(
        (settings.rules.rules.teams, settings.rules.rules.score_goal),
        (2, 11)
    );
    assert_eq!(settings.rules.game.get::<Moon>().gravity, 1.6);
}

#[test]
fn an_assigned_game_type_takes_the_place_of_the_modes_own_rules() {
    let project = Project::new();
    project.save_map(
        assigned_game_type(&project, "name = 'Duel'\n[rules]\nscore_goal = 4"),
        |_| {},
    );
    let chosen = project.load().unwrap().map.settings().rules.clone();
    assert_eq!(
        (chosen.game_type.as_deref(), chosen.title.as_str()),
        (Some("duel"), "Duel")
    );
    assert_eq!((chosen.rules.teams, chosen.rules.score_goal), (0, 4));
}

#[test]
fn a_broken_game_type_fails_the_map_that_it_is_assigned_to() {
    let project = Project::new();
    project.save_map(
        assigned_game_type(&project, "name = 'Duel'\n[rules]\nscore_gaol = 4"),
        |_| {},
    );
    let error = project.load().unwrap_err();
    assert_eq!(error.file, project.path("game_types/duel.gametype"));
    assert!(error.to_string().contains("score_gaol"), "{error}");
}

#[test]
fn values_that_the_inspector_would_not_allow_are_refused_by_name() {
    type Edit = fn(&mut GameMode);
    let edits: [(Edit, &str); 4] = [
        (|mode| *mode.max_players = 0, "Max Players is 0"),
        (|mode| *mode.kill_height = f32::NAN, "Kill Height"),
        (|mode| mode.rules.teams = 9, "rules.teams"),
        (|mode| *mode.kind = ModeName::new("Race"), "`Race`"),
    ];
    let project = Project::new();
    for (edit, expected) in edits {
        let mut mode = GameMode::default();
        edit(&mut mode);
        project.save_map(mode, |_| {});
        let text = project.load().unwrap_err().to_string();
        assert!(
            text.contains("yard.rgs: node `Mode`") && text.contains(expected),
            "{text}"
        );
    }
}

#[test]
fn a_scene_needs_exactly_one_game_mode_and_the_error_names_the_nodes() {
    let error = compile(|scene| {
        pivot(scene, named("Another").with_script(GameMode::default()));
    });
    let text = error.unwrap_err().to_string();
    assert!(
        text.contains("yard.rgs") && text.contains("`Mode`, `Another`"),
        "{text}"
    );

    let project = Project::new();
    project.save("maps/yard.rgs", |scene| {
        pivot(
            scene,
            named("Off")
                .with_enabled(false)
                .with_script(GameMode::default()),
        );
    });
    let error = project.load().unwrap_err();
    assert!(
        matches!(error.fault, LoadFault::Map(_)) && error.to_string().contains("no GameMode"),
        "{error}"
    );
}

#[test]
fn a_start_in_a_prefab_has_its_place_in_the_world_and_follows_the_prefabs_fields() {
    let project = Project::new();
    let save_base = |team: StartTeam| {
        let mut start = PlayerStart::default();
        start.team = team.into();
        start.tag = String::from("roof").into();
        start.enabled = false.into();
        project.save("prefabs/base.rgs", |scene| {
            pivot(scene, at("Base start", [0.0, 0.0, 2.0]).with_script(start));
        });
    };
    save_base(StartTeam::Red);
    let base = project.content.load_prefab("prefabs/base.rgs").unwrap();
    project.save_map(GameMode::default(), |scene| {
        let quarter = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), 90_f32.to_radians());
        let root = base.instantiate(scene);
        let transform = scene.graph[root].local_transform_mut();
        transform
            .set_position(Vector3::new(10.0, 1.0, 0.0))
            .set_rotation(quarter);
    });
    save_base(StartTeam::Blue);

    let map = project.load().unwrap().map;
    let start = &map.starts()[1];
    assert_eq!(
        (
            start.name.as_str(),
            start.tag.as_str(),
            start.team,
            start.enabled
        ),
        ("Base start", "roof", Some(Team::BLUE), false)
    );
    assert!(
        start
            .transform
            .position
            .abs_diff_eq(Vec3::new(12.0, 1.0, 0.0), 1e-4)
    );
    assert!(start.transform.forward().abs_diff_eq(Vec3::X, 1e-4));
}

#[test]
fn a_starts_team_is_the_team_of_that_name() {
    for name in StartTeam::VARIANTS {
        let team = name.parse::<StartTeam>().unwrap().team();
        assert_eq!(team.map_or("Any", Team::name), *name);
    }
}
