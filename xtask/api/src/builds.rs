//! Type-checking what the workspace itself never builds: the released games, and single features.

use std::{fs, path::Path, process::Command};

use toml_edit::DocumentMut;

use crate::{
    Outcome, Workspace,
    workspace::{Library, in_parallel, output},
};

const GAMES: [&str; 2] = ["arena", "sumo"];
const FACADE: &str = "fyrox-muster";
const FEATURES: [&str; 5] = ["", "client", "menus", "server", "tools"];
const MENUS_MAY_USE: [&str; 6] = [
    FACADE,
    "fyrox",
    "glam",
    "serde_json",
    "toml_edit",
    "tracing",
];
const NOT_IN_A_SERVER: [&str; 4] = ["fontdb", "gilrs", "maud", "zip"];

/// Checks the example games as they were at `commit`, against today's crates.
pub fn check_released_games(workspace: &Workspace, commit: &str) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let archive = format!("--output={}", scratch.path().join("games.tar").display());
    let arguments = ["archive", &archive, commit, "Cargo.toml", "game"];
    let advice = |error| format!("{error}. A shallow clone lacks the released commit, {commit}");
    workspace.git(&arguments).map_err(advice)?;
    output(
        Command::new("tar")
            .current_dir(&scratch)
            .args(["-xf", "games.tar"]),
    )?;

    let released = manifest(scratch.path())?;
    let shared = |key| {
        released["workspace"]["package"][key]
            .as_str()
            .unwrap_or_default()
    };
    in_parallel(GAMES.into(), |game| {
        let folder = released["workspace"]["dependencies"][game]["path"].as_str();
        let folder = scratch.path().join(folder.unwrap_or_default());
        let wanted = manifest(&folder)?;
        let mut dependencies = workspace.tree(&["--workspace", "--depth=1"])?;
        dependencies.retain(|it| wanted["dependencies"].get(&it.package).is_some());
        let library = Library {
            package: game.into(),
            version: shared("version").into(),
            name: game.into(),
            features: Vec::new(),
        };
        let mut rustc =
            workspace.read("rustc", &library, &folder, shared("edition"), &dependencies)?;
        let failed = |_| format!("the released {game} no longer compiles");
        // A call may be deprecated.
        Ok(type_check(rustc.arg("--cap-lints=allow")).map_err(failed)?)
    })?;
    Ok(())
}

/// Checks the facade with each Cargo feature alone and with none, and that a server stays lean.
pub fn check_features(workspace: &Workspace) -> Outcome {
    let only = |feature| ["--no-default-features", "--features", feature];
    let server = workspace.tree(&[&["--package", FACADE][..], &only("server")].concat())?;
    if let Some(found) = server
        .iter()
        .find(|it| NOT_IN_A_SERVER.contains(&&*it.package))
    {
        return Err(format!("with `server` alone, {FACADE} needs {}", found.package).into());
    }
    in_parallel(FEATURES.into(), |feature| {
        let mut rustc = workspace.read_member("rustc", FACADE, &only(feature))?;
        let failed =
            |_| format!("{FACADE} has errors or warnings with only the features [{feature}]");
        Ok(type_check(rustc.arg("--deny=warnings")).map_err(failed)?)
    })?;
    println!("{FACADE} compiles with each feature alone, and with none.");
    check_menus(workspace)
}

/// Checks the default screens as a crate of their own, which has the public API and no more.
fn check_menus(workspace: &Workspace) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let menus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../game/plugin/src/menus/mod.rs");
    fs::create_dir(scratch.path().join("src"))?;
    fs::write(
        scratch.path().join("src/lib.rs"),
        format!("#[path = {menus:?}]\nmod menus;\n"),
    )?;
    let mut dependencies = workspace.tree(&["--workspace", "--depth=1"])?;
    dependencies.retain(|it| MENUS_MAY_USE.contains(&&*it.package));
    let library = Library {
        package: "menus".into(),
        version: "0.0.0".into(),
        name: "menus".into(),
        features: Vec::new(),
    };
    let mut rustc = workspace.read("rustc", &library, scratch.path(), "2024", &dependencies)?;
    rustc.args([
        "--cap-lints=allow",
        "--error-format=short",
        "--emit=metadata",
        "--out-dir",
    ]);
    let outcome = rustc.arg(scratch.path()).output()?;
    let said = String::from_utf8_lossy(&outcome.stderr);
    // The screens list every variant of Muster's own enums, so that a new one cannot be forgotten.
    // Outside the crate such a match lacks its wildcard arm, which is no matter of privacy.
    let (wildcards, faults): (Vec<_>, Vec<_>) = said
        .lines()
        .filter(|line| {
            line.contains("error")
                && !line.contains("aborting due to")
                && !line.contains("--explain")
        })
        .partition(|line| line.contains("error[E0004]"));
    if !faults.is_empty() || (!outcome.status.success() && wildcards.is_empty()) {
        return Err(
            format!("the default screens use something that is not public:\n{said}").into(),
        );
    }
    println!("The default screens compile against the public API alone.");
    Ok(())
}

fn type_check(rustc: &mut Command) -> Outcome {
    let scratch = tempfile::tempdir()?;
    output(
        rustc
            .args(["--emit=metadata", "--out-dir"])
            .arg(scratch.path()),
    )
    .map(drop)
}

fn manifest(folder: &Path) -> Outcome<DocumentMut> {
    Ok(fs::read_to_string(folder.join("Cargo.toml"))?.parse()?)
}
