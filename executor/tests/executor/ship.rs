//! `ship`, and the game that it gives.

use std::{
    env::consts,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use crate::program::{Program, copy_of_data};

/// The shipped data with only its smallest map, since each other would bake a navmesh.
pub fn small_data() -> TempDir {
    let data = copy_of_data();
    for file in files_under(&data.path().join("maps")) {
        if file.extension() == Some("rgs".as_ref()) && !file.ends_with("ring.rgs") {
            fs::remove_file(file).unwrap();
        }
    }
    data
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let expand = |path: PathBuf| match path.is_dir() {
        true => files_under(&path),
        false => vec![path],
    };
    paths.flat_map(expand).collect()
}

fn ship(data: &TempDir, out: &Path) -> Program {
    Program::with("ship", |command| {
        command.arg("--data").arg(data.path()).arg("--out").arg(out)
    })
}

#[test]
fn a_shipped_game_plays_with_a_checkout_from_elsewhere_and_leaves_its_folder_alone() {
    let (data, out) = (small_data(), TempDir::with_prefix("my games ").unwrap());
    let version = env!("CARGO_PKG_VERSION");
    let name = format!("arena-{version}-{}-{}", consts::OS, consts::ARCH);
    let folder = out.path().join(&name);
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("of the last build"), "").unwrap();
    fs::write(out.path().join("notes"), "").unwrap();
    ship(&data, out.path()).exits_with(0);
    assert!(!folder.join("of the last build").exists());
    assert_eq!(fs::read_dir(&out).unwrap().count(), 3);

    let archive = File::open(out.path().join(format!("{name}.zip"))).unwrap();
    let mut archive = zip::ZipArchive::new(archive).unwrap();
    let program = format!("executor{}", consts::EXE_SUFFIX);
    let zipped = archive.by_name(&format!("{name}/{program}"));
    assert_eq!(zipped.unwrap().unix_mode().unwrap() & 0o777, 0o755);
    let mut map = Vec::new();
    let zipped = archive.by_name(&format!("{name}/data/maps/ring.rgs"));
    zipped.unwrap().read_to_end(&mut map).unwrap();
    assert!(map == fs::read(data.path().join("maps/ring.rgs")).unwrap());

    let server = Program::serve("--map ring --set countdown_seconds=0");
    let join = format!("join {} --headless --events log", server.address());
    let client = Program::at(&folder.join(program), &join, |command| {
        fs::create_dir(command.get_current_dir().unwrap().join("data")).unwrap();
        command
    });
    client.wait_for_event("spawn");
    assert_eq!(files_under(&folder).len(), archive.len());
}

#[test]
fn a_map_with_errors_or_a_place_inside_the_data_ships_nothing() {
    let (data, out) = (small_data(), TempDir::new().unwrap());
    let inside = data.path().join("builds/new");
    assert!(ship(&data, &inside).exits_with(2).contains("--out"));
    assert!(!inside.exists());

    fs::write(data.path().join("maps/ring.rgs"), "not a scene").unwrap();
    let said = ship(&data, out.path()).exits_with(1);
    assert!(said.contains("ring.rgs") && said.contains("nothing was shipped"));
    assert_eq!(fs::read_dir(&out).unwrap().count(), 0);
}
