//! The markers that give scripts, prefabs and objectives, and the properties that set their fields.

use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{collider::Collider, node::Node},
};
use fyrox_muster::{
    Content, Team,
    map::LoadedMap,
    prelude::*,
    scripts::{
        AreaShape, Button, Destination, Door, Item, KillVolume, Lift, PrefabAsset, StartTeam,
        Teleporter, Zone,
    },
};
use serde_json::json;

use super::export::{Export, MAP, exported, find, noted};
use crate::project::{Project, Walker, at, game, ground, named, pivot, play};

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Visit)]
enum Mood {
    #[default]
    Calm,
    VeryCross,
}

/// A game's own script, of which the importer knows nothing.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0a1b2c3d-0000-4000-8000-0000000000a1")]
#[visit(optional)]
struct Turret {
    side: StartTeam,
    mood: Mood,
    #[reflect(display_name = "Rate of Fire (Hz)", max_value = 10.0)]
    rate: f32,
    rounds: u8,
    is_armed: bool,
    motto: Option<String>,
    muzzle: Vector3<f32>,
    paint: Color,
    watches: Vec<Handle<Node>>,
    shot: PrefabAsset,
    motor: CharacterMotor,
}

impl Actor for Turret {
    type State = ();
}

impl ScriptTrait for Turret {}
impl ActorScript for Turret {}

fn script<'a, S: ScriptTrait>(loaded: &'a LoadedMap, name: &str) -> &'a S {
    find(loaded, name).unwrap().try_get_script().unwrap()
}

/// A prefab whose root has `script`, with a child.
fn save_prefab(project: &Project, stem: &str, script: impl ScriptTrait) {
    project.save(&format!("prefabs/{stem}.rgs"), |scene| {
        pivot(scene, named(&format!("{stem} model")));
        let root = scene.graph.get_root();
        scene.graph[root].add_script(script);
    });
}

#[test]
fn properties_set_the_fields_of_a_games_own_script() {
    let (project, mut export) = (Project::new(), Export::yard());
    save_prefab(&project, "dart", Walker::default());
    export.node(json!({"name": "Gun", "extras": {
        "SCRIPT": "gun_turret", "team": "blue", "Mood": "very cross", "rate of fire": "2.5", "rounds": 7.0,
        "is_armed": 1, "motto": "Halt", "muzzle": [0, 1, 2], "paint": "#ff8000", "watches": "floor, Gate",
        "shot": "Dart", "motor": {"step_height": 0.25, "wings": 2},
    }}));
    export.node(json!({"name": "Gate.001"}));
    let wrong = json!({"script": "Gun Turret", "rate": 11, "rounds": 1.5, "mood": "sad", "watches": "Nobody"});
    export.node(json!({"name": "Bad", "extras": wrong}));
    export.node(json!({"name": "Odd", "extras": {"script": "Cannon", "prefab": "shell"}}));
    project.write(".art/exports/level.glb", export.glb());
    let content =
        Content::open(&game().actor::<Turret>("Gun Turret"), project.folder.path()).unwrap();
    let level = content
        .import(exported(&project, "level.glb"), project.path(MAP))
        .unwrap();
    let loaded = content.load_map(project.path(MAP)).unwrap();

    let gun: &Turret = script(&loaded, "Gun");
    assert_eq!(
        (gun.side, gun.mood, gun.rate, gun.rounds),
        (StartTeam::Blue, Mood::VeryCross, 2.5, 7)
    );
    assert_eq!((gun.is_armed, gun.motto.as_deref()), (true, Some("Halt")));
    assert_eq!(
        (gun.muzzle, gun.paint),
        (Vector3::new(0.0, 1.0, 2.0), Color::opaque(255, 128, 0))
    );
    let watched: Vec<_> = gun
        .watches
        .iter()
        .map(|&it| loaded.scene.graph[it].name())
        .collect();
    assert_eq!(watched, ["Floor", "Gate.001"]);
    assert!(gun.shot.model().is_some() && gun.motor.step_height == 0.25);
    assert_eq!(level.nodes()[2].script.as_deref(), Some("Gun Turret"));
    for words in [
        "`motor.wings`, on `Gun`",
        "`rate` on `Bad` has no effect: it must be at most 10",
        "`rounds` on `Bad` has no effect: it must be a whole number",
        "one of Calm, VeryCross",
        "no node `Nobody`",
        "no script `Cannon`",
        "no `shell`",
    ] {
        assert_eq!(
            noted(&level, words).len(),
            1,
            "{words}: {:#?}",
            level.notes()
        );
    }
}

#[test]
fn a_volumes_mesh_is_its_sensor_and_all_of_a_lift_moves() {
    let (project, mut export) = (Project::new(), Export::yard());
    let block = export.block();
    let portal = json!({"script": "Teleporter", "target": "Top"});
    export.node(json!({"name": "Portal", "mesh": block, "translation": [-5, 0, 0], "scale": [1, 2, 3], "extras": portal}));
    let pool = export.push(
        "nodes",
        json!({"name": "Pool", "mesh": 0, "translation": [40, 0, 0]}),
    );
    export.node(json!({"name": "Lava", "children": [pool], "extras": {"script": "Kill Volume", "cause": "lava"}}));
    let rail = export.push("nodes", json!({"mesh": block, "translation": [0, 0, 4]}));
    let lift = json!({"script": "Lift", "target": "Top", "wait": 0.5, "speed": 10});
    export.node(json!({"name": "Deck", "mesh": block, "children": [rail], "translation": [5, 0, 0], "extras": lift}));
    export.node(json!({"name": "Top", "translation": [5, 6, 0]}));
    let level = export.import(&project).unwrap();
    assert_eq!(noted(&level, "`Pool` is not closed").len(), 1);
    let said = |name| {
        level
            .nodes()
            .iter()
            .find(|it| it.name == name)
            .map(|it| (it.visible, it.solid))
    };
    assert_eq!(
        ["Portal", "Deck"].map(said),
        [Some((false, false)), Some((true, true))]
    );

    let loaded = project.load().unwrap();
    assert_eq!(
        loaded.scene.graph[*script::<Teleporter>(&loaded, "Portal").target].name(),
        "Top"
    );
    assert_eq!(script::<KillVolume>(&loaded, "Lava").cause, "lava");
    let sensor: &Collider = find(&loaded, "Portal collider").unwrap().cast().unwrap();
    assert!(sensor.is_sensor());
    assert_eq!(
        *sensor.shape(),
        fyrox::scene::collider::ColliderShape::cuboid(1.0, 2.0, 3.0)
    );
    assert_eq!(sensor.local_transform().position().y, 2.0);
    let mut harness = play(&loaded);
    assert_eq!(ground(&harness, -5.0, 0.2), Some(0.0));
    harness.advance(75).unwrap();
    for z in [0.2, 4.2] {
        let hit = harness.world().cast_ray(fyrox_muster::Ray::new(
            Vec3::new(5.0, 50.0, z),
            Vec3::NEG_Y,
            100.0,
        ));
        assert_eq!(hit.unwrap().point.y.round(), 8.0);
    }
}

#[test]
fn empties_become_objectives_and_prefabs_at_their_own_size() {
    let (project, mut export) = (Project::new(), Export::yard());
    save_prefab(&project, "objective_flag", Item::default());
    save_prefab(&project, "ball", Walker::default());
    save_prefab(&project, "crate", Walker::default());
    let block = export.block();
    let keep = export.push(
        "nodes",
        json!({"name": "Keep", "mesh": block, "translation": [0, 0, 2]}),
    );
    export.node(json!({"name": "base_blue", "children": [keep], "translation": [5, 0, 1], "scale": [2, 2, 2]}));
    export.node(json!({"name": "Flag_Red.001", "extras": {"reach": 3}}));
    export.node(json!({"name": "Hill_A", "extras": {"shape": "box"}}));
    export.node(json!({"name": "Ball"}));
    export.node(json!({"name": "Crate.002", "scale": [3, 3, 3]}));
    export.node(json!({"name": "Flag_Blue", "extras": {"prefab": "crate"}}));
    export.node(json!({"name": "Hill", "mesh": block, "translation": [-5, 0, 5]}));
    export.node(json!({"name": "PlayerStart_Red", "extras": {"team": "Green"}}));
    let level = export.import(&project).unwrap();
    let prefabs: Vec<_> = level
        .nodes()
        .iter()
        .filter_map(|it| it.prefab.as_deref())
        .collect();
    assert_eq!(prefabs, ["objective_flag", "crate", "crate"]);

    let loaded = project.load().unwrap();
    let flag: &Item = script(&loaded, "Flag_Red.001");
    assert_eq!((*flag.side, *flag.reach), (StartTeam::Red, 3.0));
    assert_eq!(
        *script::<Destination>(&loaded, "base_blue").side,
        StartTeam::Blue
    );
    assert_eq!(*script::<Zone>(&loaded, "Hill_A").shape, AreaShape::Box);
    assert_eq!(*script::<Item>(&loaded, "Ball").tags, "ball");
    let placed = find(&loaded, "Crate.002").unwrap();
    assert!(placed.is_resource_instance_root() && placed.has_script::<Walker>());
    assert_eq!(placed.local_transform().scale().x, 1.0);
    assert_eq!(loaded.map.starts()[1].team, Some(Team(2)));
    let harness = play(&loaded);
    assert_eq!(
        [5.0, -5.0].map(|x| ground(&harness, x, 5.2)),
        [Some(4.0), Some(2.0)]
    );
}

#[test]
fn a_field_that_the_designer_set_holds_until_the_file_changes_it() {
    let (project, mut export) = (Project::new(), Export::yard());
    save_prefab(&project, "crate", Walker::default());
    save_prefab(&project, "barrel", Walker::default());
    let block = export.block();
    let extras = json!({"script": "Lift", "target": "Top", "speed": 2, "wait": 9});
    let deck = export.node(json!({"name": "Deck", "mesh": block, "extras": extras}));
    let prop = export.node(json!({"name": "Prop", "extras": {"prefab": "crate"}}));
    export.node(json!({"name": "Top", "translation": [0, 6, 0]}));
    export.import(&project).unwrap();
    let mut scene = project.load().unwrap().scene;
    let [holder, lift, placed, top] = ["level.glb", "Deck", "Prop", "Top"]
        .map(|it| scene.graph.find_by_name_from_root(it).unwrap().0);
    // Loading a map has moved its actors to the top.
    for actor in [lift, placed] {
        scene.graph.link_nodes(actor, holder);
    }
    scene.graph[lift]
        .try_get_script_mut::<Lift>()
        .unwrap()
        .speed = 5.0.into();
    scene.graph[placed].set_position(Vector3::x());
    let own = pivot(&mut scene, at("Own", [0.0; 3]));
    scene.graph.link_nodes(own, placed);
    scene.graph.remove_node(top);
    project.content.save_scene(MAP, &mut scene).unwrap();

    let again = |export: &Export| {
        export.import(&project).unwrap();
        project.load().unwrap()
    };
    let numbers = |loaded: &LoadedMap| {
        let lift: &Lift = script(loaded, "Deck");
        (*lift.speed, *lift.wait)
    };
    let loaded = again(&export);
    assert_eq!(numbers(&loaded), (5.0, 9.0));
    assert_eq!(
        loaded.scene.graph.node_count(),
        scene.graph.node_count() + 1
    );

    export.json["nodes"][deck]["extras"] = json!({"script": "Lift", "target": "Top", "speed": 4});
    export.json["nodes"][prop]["extras"]["prefab"] = "barrel".into();
    let loaded = again(&export);
    assert_eq!(numbers(&loaded), (4.0, *Lift::default().wait));
    assert!(find(&loaded, "barrel model").is_some() && find(&loaded, "crate model").is_none());
    let placed = &loaded.scene.graph[find(&loaded, "Own").unwrap().parent()];
    assert_eq!((placed.name(), placed.global_position().x), ("Prop", 1.0));

    export.json["nodes"][deck]["extras"] = json!({});
    let loaded = again(&export);
    assert!(!find(&loaded, "Deck").unwrap().has_scripts_assigned());
    assert_eq!(ground(&play(&loaded), 0.0, 0.2), Some(2.0));
}

#[test]
fn a_button_is_wired_to_a_door_and_ladders_and_water_are_volumes() {
    let (project, mut export) = (Project::new(), Export::yard());
    let block = export.block();
    let wires = r#"[{"when": "uses", "do": "open", "target": "Gate", "delay": 1}]"#;
    for (x, name, extras) in [
        (4, "Switch", json!({"script": "Button", "wires": wires})),
        (
            8,
            "Gate",
            json!({"script": "Door", "target": "Open", "opens": "by logic"}),
        ),
        (-4, "Rungs", json!({"script": "Ladder"})),
        (-8, "Pond", json!({"script": "Water"})),
    ] {
        export
            .node(json!({"name": name, "mesh": block, "translation": [x, 0, 0], "extras": extras}));
    }
    export.node(json!({"name": "Open", "translation": [8, 2, 0]}));
    let level = export.import(&project).unwrap();
    assert!(noted(&level, "property").is_empty(), "{:?}", level.notes());
    let loaded = project.load().unwrap();
    let wire = &script::<Button>(&loaded, "Switch").wires[0];
    assert_eq!((wire.action.as_str(), wire.delay), ("open", 1.0));
    assert!(loaded.scene.graph[wire.target].has_script::<Door>());
    let harness = play(&loaded);
    assert_eq!(
        [-4.0, -8.0].map(|x| ground(&harness, x, 0.2)),
        [Some(0.0); 2]
    );
    assert!(find(&loaded, "Pond blended").is_some());
}
