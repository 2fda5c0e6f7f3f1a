//! The map check finds nothing in the shipped data, nor in real levels.

use std::{env, fs, io::Write, ops::ControlFlow, path::Path};

use fyrox_muster::{
    Content, Game,
    check::{SceneCopy, Surveyor},
    scripts::PlayerStart,
};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data");

fn game() -> Game {
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    car_ball::add_to(sumo::add_to(arena::game()))
}

#[test]
fn the_shipped_data_has_no_findings_and_arenas_maps_support_the_game_types() {
    let content = Content::open(&game(), DATA).unwrap();
    let report = content.check(&[], Some("team_slayer"));
    assert!(report.findings.is_empty(), "{report}");
    assert_eq!(report.maps.len(), content.maps().len());
    let arenas = report.maps.iter().filter(|(file, _)| {
        !["ring.rgs", "pitch.rgs"]
            .iter()
            .any(|it| Path::new(file).ends_with(it))
    });
    // These need objectives that only Outpost has.
    let special = [
        "vip",
        "race",
        "search_and_destroy",
        "payload",
        "last_circle",
        "horde",
    ];
    for (file, answers) in arenas {
        let has_all = Path::new(file).ends_with("outpost.rgs");
        for answer in answers {
            let is_special = special.contains(&answer.stem.as_str());
            let expected = (has_all || !is_special) && answer.stem != "car_ball";
            assert_eq!(answer.reasons.is_empty(), expected, "{report}");
        }
    }
}

#[test]
fn real_levels_have_no_findings_and_starts_suggested_in_them_are_among_their_own() {
    let Some(levels) = env::var_os("MUSTER_LEVELS") else {
        // The test harness would hide `eprintln!` in a test that passes.
        let notice = b"real levels skipped: MUSTER_LEVELS is not set\n";
        return std::io::stderr().write_all(notice).unwrap();
    };
    let data = tempfile::tempdir().unwrap();
    copy_folder(DATA.as_ref(), data.path());
    let files = fs::read_dir(levels).unwrap().map(|it| it.unwrap().path());
    for level in files.filter(|file| file.extension().is_some_and(|it| it == "glb")) {
        let name = Path::new(level.file_name().unwrap()).with_extension("rgs");
        let map = data.path().join("maps").join(name);
        let content = Content::open(&game(), data.path()).unwrap();
        content.import(&level, &map).unwrap();
        let report = content.check(std::slice::from_ref(&map), Some("team_slayer"));
        assert!(report.findings.is_empty(), "{report}");

        let mut loaded = content.load_map(&map).unwrap();
        let graph = &mut loaded.scene.graph;
        let starts = graph.pair_iter_mut().map(|(_, node)| node);
        let starts = starts.filter_map(|node| node.try_get_script_mut::<PlayerStart>());
        starts.for_each(|start| start.enabled = false.into());
        let copy = SceneCopy::new(graph, graph.get_root(), &map);
        let survey = Surveyor::new(&game(), data.path()).survey(&copy).unwrap();
        assert!(survey.bake(|_| ControlFlow::Continue(())).is_continue());
        let (mesh, own) = (
            survey.navigation().unwrap(),
            loaded.map.starts()[0].transform,
        );
        let places = survey.suggest_starts(8, 0);
        assert_eq!(places.len(), 8);
        for (at, place) in places.iter().enumerate() {
            let feet = place.position;
            assert!(
                mesh.can_reach(own.position, feet) && mesh.can_reach(feet, own.position),
                "{level:?}: {feet}"
            );
            assert!(
                places[..at]
                    .iter()
                    .all(|it| it.position.distance(feet) > 3.0),
                "{level:?}: {feet}"
            );
        }
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
