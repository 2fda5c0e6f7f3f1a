//! Changes to a small workspace, whose facade exports what another crate defines.

use std::{fs, sync::LazyLock};

use xtask_api::{Listing, Workspace};

const FACADE: &str = "
pub mod net { pub use inner::{Door, Limits, Mode, Server, Status}; }
pub mod prelude { pub use crate::net::Server; }";
const INNER: &str = "
pub use self::first::*;
mod first {
    #[derive(Clone)]
    pub struct Server(u8);
    impl Server {
        pub fn tick(&mut self, limits: &Limits) -> Option<Self> { None }
        pub fn kick(&mut self) {}
    }
    pub struct Limits { pub players: u16 }
    pub enum Door { Open }
    #[non_exhaustive]
    pub enum Status { Joined }
    pub trait Mode: Send {
        fn begin(&self);
        fn end(&self) {}
    }
    pub struct Unexported;
    impl From<Unexported> for Server { fn from(_: Unexported) -> Self { Self(0) } }
}";

static RELEASED: LazyLock<Listing> = LazyLock::new(|| listing(&[], &Listing::default()));

/// Of the workspace with each text replaced by its pair.
fn listing(changes: &[(&str, &str)], released: &Listing) -> Listing {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    fs::write(
        root.join("Cargo.toml"),
        "workspace = { members = ['facade', 'inner'], resolver = '3' }",
    )
    .unwrap();
    let crates = [
        ("facade", FACADE, "inner.path = '../inner'"),
        ("inner", INNER, ""),
    ];
    for (name, source, dependencies) in crates {
        let manifest = format!(
            "[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2024'\n[dependencies]\n{dependencies}"
        );
        let source = format!("#![allow(warnings)]{source}");
        let source = changes
            .iter()
            .fold(source, |text, (from, to)| text.replace(from, to));
        fs::create_dir_all(root.join(name).join("src")).unwrap();
        fs::write(root.join(name).join("Cargo.toml"), manifest).unwrap();
        fs::write(root.join(name).join("src/lib.rs"), source).unwrap();
    }
    let workspace = Workspace::check(root, Some(&root.join("target"))).unwrap();
    Listing::of(&workspace, &["facade"], released).unwrap()
}

fn faults(changes: &[(&str, &str)]) -> Vec<String> {
    let error = listing(changes, &RELEASED).keeps(&RELEASED).unwrap_err();
    error
        .to_string()
        .lines()
        .skip(1)
        .map(|line| line.trim().into())
        .collect()
}

#[test]
fn removing_a_method_of_a_reexported_type_fails() {
    let faults = faults(&[("pub fn kick(&mut self) {}", "")]);
    assert_eq!(faults, ["gone:  net::Server::kick fn(&mut self)"]);
}

#[test]
fn each_other_change_that_breaks_a_program_is_named() {
    let faults = faults(&[
        ("#[derive(Clone)]", ""),
        (
            "Server(u8)",
            "Server(u8, std::marker::PhantomData<std::sync::MutexGuard<'static, u8>>)",
        ),
        ("Self(0)", "todo!()"),
        ("pub fn kick", "#[doc(hidden)] pub fn kick"),
        ("-> Option<Self>", "-> Option<u8>"),
        ("pub struct Limits", "#[non_exhaustive] pub struct Limits"),
        ("{ Open }", "{ Open, Shut }"),
        ("Mode: Send", "Mode: Send + Sync"),
        ("fn end(&self) {}", "fn end(&self); fn pause(&self);"),
        ("pub use crate::net::Server;", ""),
    ]);
    let expected = [
        "gone:  net::Limits exhaustive",
        "gone:  net::Mode trait: std::Send",
        "gone:  net::Server impl std::Clone",
        "gone:  net::Server impl std::Send",
        "gone:  net::Server::kick fn(&mut self)",
        "gone:  net::Server::tick fn(&mut self, &net::Limits) -> std::Option<net::Server>",
        "gone:  prelude::Server use net::Server",
        "added: net::Door::Shut variant;",
        "added: net::Mode::end required",
        "added: net::Mode::pause required",
    ];
    assert_eq!(faults, expected);
}

#[test]
fn items_may_move_and_grow() {
    let changes = [
        ("first", "second"),
        (
            "limits: &Limits) -> Option<Self>",
            "seats: &Limits) -> Option<Server>",
        ),
        ("pub fn kick", "pub fn ban(&self) {} pub fn kick"),
        ("{ Joined }", "{ Joined, Left }"),
        ("fn begin(&self);", "fn begin(&self) {} fn pause(&self) {}"),
        ("Unexported", "Renamed"),
        // Into another crate, and under a shorter path as well.
        ("{Door, ", "{"),
        (
            "pub mod net {",
            "pub use net::Limits; mod door { pub enum Door { Open } } pub mod net { pub use crate::door::Door;",
        ),
    ];
    let today = listing(&changes, &RELEASED);
    today.keeps(&RELEASED).unwrap();
    let new = [
        "Limits use net::Limits",
        "net::Mode::pause fn(&self)",
        "net::Server::ban fn(&self)",
        "net::Status::Left variant;",
    ];
    assert_eq!(
        Vec::from_iter(today.without(&RELEASED).to_string().lines()),
        new
    );
}
