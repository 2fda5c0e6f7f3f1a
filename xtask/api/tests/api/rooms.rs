//! The rooms of `fyrox-muster` import in one direction, and never through its root.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A room imports only from the rows below its own.
const ROOMS: [&[&str]; 9] = [
    &["internal"],
    &["cli"],
    &["menus", "server", "starters"],
    &["import"],
    &["client"],
    &["session"],
    &["scene"],
    &["presentation"],
    &["process"],
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../game/plugin/src")
}

/// The words and the marks of `code`, comments aside.
fn tokens(code: &str) -> Vec<&str> {
    let is_mark = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
    let pieces = lines.flat_map(|line| line.split_inclusive(is_mark));
    let pairs = pieces.map(|piece| piece.split_at(piece.trim_end_matches(is_mark).len()));
    let tokens = pairs.flat_map(<[&str; 2]>::from);
    tokens.filter(|token| !token.trim().is_empty()).collect()
}

/// What `code` names in the crate's root. Its module is `depth` below that.
fn names_in_root(code: &str, depth: usize) -> Vec<&str> {
    let (tokens, mut names) = (tokens(code), Vec::new());
    // For each open brace, whether it is a module's.
    let mut braces = Vec::new();
    for at in 0..tokens.len() {
        match tokens[..=at] {
            [.., "mod", _, "{"] => braces.push(true),
            [.., "{"] => braces.push(false),
            [.., "}"] => _ = braces.pop(),
            _ => {}
        }
        let up = ["super", ":", ":"].repeat(depth + braces.iter().filter(|&&it| it).count());
        let rest = &tokens[at..];
        match rest
            .strip_prefix(&["crate", ":", ":"])
            .or(rest.strip_prefix(&up[..]))
        {
            Some(group @ ["{", ..]) => names.extend(heads(group)),
            Some([name, ..]) => names.push(*name),
            _ => {}
        }
    }
    names
}

/// The first name of each path in the braces that `group` begins with.
fn heads<'a>(group: &[&'a str]) -> Vec<&'a str> {
    let (mut depth, mut heads) = (0, Vec::new());
    for pair in group.windows(2) {
        depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        match (depth, pair[0]) {
            (0, _) => break,
            (1, "{" | ",") if pair[1] != "}" => heads.push(pair[1]),
            _ => {}
        }
    }
    heads
}

fn may_import(room: &str, name: &str) -> bool {
    let row = |name| ROOMS.iter().position(|row| row.contains(&name));
    room == name
        || row(room)
            .zip(row(name))
            .is_some_and(|(own, other)| own < other)
}

fn faults(room: &str, path: &Path, depth: usize) -> Vec<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap().map(|it| it.unwrap().path());
        let inner = |entry: PathBuf| {
            faults(
                room,
                &entry,
                depth + usize::from(!entry.ends_with("mod.rs")),
            )
        };
        return entries.flat_map(inner).collect();
    }
    if path.extension().is_none_or(|it| it != "rs") {
        return Vec::new();
    }
    let code = fs::read_to_string(path).unwrap();
    let wrong = names_in_root(&code, depth)
        .into_iter()
        .filter(|name| !may_import(room, name));
    let file = path.strip_prefix(source()).unwrap().display();
    wrong
        .map(|name| format!("{file} imports crate::{name}"))
        .collect()
}

#[test]
fn rooms_import_only_from_those_below() {
    let mut all = Vec::new();
    for path in fs::read_dir(source()).unwrap().map(|it| it.unwrap().path()) {
        let room = path.file_stem().unwrap().to_str().unwrap();
        if room != "lib" {
            assert!(ROOMS.concat().contains(&room), "give `{room}` a row");
            all.extend(faults(room, &path, 1));
        }
    }
    assert!(all.is_empty(), "{all:#?}");
}

#[test]
fn the_root_has_no_glob() {
    let code = fs::read_to_string(source().join("lib.rs")).unwrap();
    let tokens = tokens(&code);
    // The prelude passes on the engine's own.
    let is_fault = |it: &&[&str]| it[3] == "*" && it[0] != "prelude";
    assert_eq!(tokens.windows(4).find(is_fault), None);
}

#[test]
fn every_way_to_name_another_room_is_seen() {
    let code = "
        // crate::comment
        use crate::{cli::{A, B}, menus::C, Game,};
        use super::neighbour;
        pub(crate) fn f() { super::super::server::g(); crate::import::h() }
        mod tests { use super::super::neighbour; use crate::*; }";
    assert_eq!(
        names_in_root(code, 2),
        ["cli", "menus", "Game", "server", "import", "*"]
    );
    assert!(may_import("menus", "client") && may_import("menus", "menus"));
    assert!(!may_import("client", "menus") && !may_import("menus", "server"));
    assert!(!may_import("cli", "Game"));
}
