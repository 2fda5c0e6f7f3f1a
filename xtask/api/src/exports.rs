//! Following re-exports from crate to crate, to find what a game can name and by which path.

use std::collections::{BTreeSet, HashMap};

use rustdoc_types::{Crate, Id, Item, ItemEnum, ItemKind, ItemSummary};

use crate::Outcome;

/// Where an item is defined. Unlike an [`Id`], it is the same in every crate's documentation.
type Origin<'a> = (&'a [String], ItemKind);

/// An item, with the documentation in which its ids have their meaning.
pub(crate) type Found<'a> = (&'a Crate, &'a Item);

/// How a game knows an item.
pub(crate) enum Name<'a> {
    /// By this public path.
    Promised(&'a str),
    /// It is the workspace's, and has no public path.
    Private(&'a str),
    /// It is a dependency's: that crate's name and its own, which outlast a move between modules.
    Foreign(String),
}

pub(crate) struct Exports<'a> {
    pub crates: &'a [Crate],
    definitions: HashMap<Origin<'a>, Found<'a>>,
    /// Each exported item's paths. It goes by the first.
    paths: HashMap<Origin<'a>, Vec<String>>,
    /// The lines of modules, and of what is exported from dependencies.
    pub lines: BTreeSet<String>,
}

impl<'a> Exports<'a> {
    /// An item goes by a path in `preferred`, or else by its shortest outside the prelude.
    pub fn of(crates: &'a [Crate], roots: &[&str], preferred: &BTreeSet<&str>) -> Outcome<Self> {
        let defined_in = |docs: &'a Crate| {
            let own = docs
                .paths
                .iter()
                .filter(|(_, summary)| summary.crate_id == 0);
            own.filter_map(move |(id, summary)| {
                Some((origin(summary), (docs, docs.index.get(id)?)))
            })
        };
        let mut exports = Self {
            crates,
            definitions: crates.iter().flat_map(defined_in).collect(),
            paths: HashMap::new(),
            lines: BTreeSet::new(),
        };
        for (number, &root) in roots.iter().enumerate() {
            let module = exports
                .root(root)
                .ok_or(format!("the workspace publishes no `{root}`"))?;
            let prefix = if number == 0 {
                String::new()
            } else {
                format!("{root}::")
            };
            exports.walk(module, &prefix);
        }
        for paths in exports.paths.values_mut() {
            paths.sort_by_cached_key(|path| {
                let is_new = !preferred.contains(path.as_str());
                (
                    is_new,
                    path.starts_with("prelude::"),
                    path.len(),
                    path.clone(),
                )
            });
        }
        Ok(exports)
    }

    /// Every exported item but the modules, with its paths.
    pub fn items(&self) -> impl Iterator<Item = (Found<'a>, &[String])> {
        (self.paths.iter()).map(|(origin, paths)| (self.definitions[origin], &paths[..]))
    }

    pub fn name(&self, docs: &'a Crate, id: Id) -> Name<'_> {
        let Some(summary) = docs.paths.get(&id) else {
            return Name::Private("?");
        };
        if let Some(paths) = self.paths.get(&origin(summary)) {
            return Name::Promised(&paths[0]);
        }
        let (home, name) = (
            summary.path[0].as_str(),
            &summary.path[summary.path.len() - 1],
        );
        match home {
            _ if self.root(home).is_some() => Name::Private(name),
            "core" | "alloc" | "std" if name == "Error" => {
                Name::Foreign(format!("std::{}::Error", summary.path[1]))
            }
            "core" | "alloc" | "std" => Name::Foreign(format!("std::{name}")),
            _ => Name::Foreign(format!("{home}::{name}")),
        }
    }

    fn root(&self, name: &str) -> Option<Found<'a>> {
        let mut roots = self
            .crates
            .iter()
            .map(|docs| (docs, &docs.index[&docs.root]));
        roots.find(|(_, root)| root.name.as_deref() == Some(name))
    }

    fn walk(&mut self, (docs, module): Found<'a>, prefix: &str) {
        let ItemEnum::Module(module) = &module.inner else {
            return;
        };
        for item in module.items.iter().filter_map(|id| docs.index.get(id)) {
            let (name, id) = match &item.inner {
                ItemEnum::Use(import) if import.is_glob => ("*", import.id),
                ItemEnum::Use(import) => (import.name.as_str(), import.id),
                _ => (item.name.as_deref().unwrap_or_default(), Some(item.id)),
            };
            if let Some(summary) = id.and_then(|id| docs.paths.get(&id)) {
                self.export(summary, prefix, name);
            }
        }
    }

    fn export(&mut self, summary: &'a ItemSummary, prefix: &str, name: &str) {
        let path = format!("{prefix}{name}");
        match self.definitions.get(&origin(summary)).copied() {
            Some(module) if name == "*" => self.walk(module, prefix),
            Some(module) if summary.kind == ItemKind::Module => {
                self.lines.insert(format!("{path} mod"));
                self.walk(module, &format!("{path}::"));
            }
            Some(_) => self.paths.entry(origin(summary)).or_default().push(path),
            None if name == "*" => {
                _ = self
                    .lines
                    .insert(format!("{path} use {}", summary.path.join("::")))
            }
            None => {
                let (home, own) = (&summary.path[0], &summary.path[summary.path.len() - 1]);
                self.lines.insert(format!("{path} use {home}::{own}"));
            }
        }
    }
}

fn origin(summary: &ItemSummary) -> Origin<'_> {
    (&summary.path, summary.kind)
}
