//! The promised API as lines of text, and what may differ between two releases' lines.
//!
//! A line is a path, a word, and perhaps a signature: `net::Server::tick fn(&mut self) -> ...`.

use std::{collections::BTreeSet, fmt, fs};

use rustdoc_types::{Crate, FORMAT_VERSION};

use crate::{
    Outcome, Workspace,
    exports::Exports,
    items,
    workspace::{in_parallel, output},
};

/// One line for each fact that a program may rely on.
#[derive(Default)]
pub struct Listing(BTreeSet<String>);

impl Listing {
    /// Reads what it displays as.
    pub fn parse(text: &str) -> Self {
        Self(text.lines().map(Into::into).collect())
    }

    /// All that the crates named `roots` export, wherever in the workspace it is defined. An item
    /// with several paths goes by the one that it has in `released`.
    pub fn of(workspace: &Workspace, roots: &[&str], released: &Self) -> Outcome<Self> {
        let crates = in_parallel(workspace.published(), |package| {
            document(workspace, package)
        })?;
        let named = released.0.iter().map(|line| split(line));
        let named = named.filter_map(|(path, word)| (word != "use").then_some(path));
        let exports = Exports::of(&crates, roots, &named.collect())?;
        Ok(Self(items::lines(&exports)))
    }

    /// Its lines that `other` lacks.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        Self(&self.0 - &other.0)
    }

    /// Fails with each line that would break a program written against `released`.
    pub fn keeps(&self, released: &Self) -> Outcome {
        let facts: BTreeSet<_> = released.0.iter().map(|line| split(line)).collect();
        let is_in_the_way = |line: &&String| {
            let (path, word) = split(line);
            let owner = path.rsplit_once("::").unwrap_or_default().0;
            match word {
                "required" => facts.contains(&(owner, "trait")),
                "variant" | "field" => facts.contains(&(owner, "exhaustive")),
                _ => false,
            }
        };
        // An item of a trait may gain a default.
        let gone = released
            .0
            .difference(&self.0)
            .filter(|it| split(it).1 != "required");
        let gone = gone.map(|line| format!("\n  gone:  {line}"));
        let added = self.0.difference(&released.0).filter(is_in_the_way);
        let faults: String = gone
            .chain(added.map(|line| format!("\n  added: {line}")))
            .collect();
        match faults.is_empty() {
            true => Ok(()),
            false => {
                Err(format!("a program written against the release would break:{faults}").into())
            }
        }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// A line's path and its word.
fn split(line: &str) -> (&str, &str) {
    let (path, rest) = line.split_once(' ').unwrap_or_default();
    (
        path,
        rest.split(|it: char| !it.is_alphabetic())
            .next()
            .unwrap_or_default(),
    )
}

fn document(workspace: &Workspace, package: &str) -> Outcome<Crate> {
    let scratch = tempfile::tempdir()?;
    let mut rustdoc = workspace.read_member("rustdoc", package, &[])?;
    // Its JSON is unstable. Cargo never sees the variable, so it has no reason to build anything again.
    rustdoc.env("RUSTC_BOOTSTRAP", "1");
    rustdoc.args([
        "-Zunstable-options",
        "--output-format=json",
        "--cap-lints=allow",
    ]);
    output(rustdoc.arg("--out-dir").arg(scratch.path()))?;
    let file = scratch.path().join(package.replace('-', "_") + ".json");
    let advice = |error| {
        format!(
            "rustdoc's JSON is not of format {FORMAT_VERSION}. Use the rustdoc-types that goes with this toolchain: {error}"
        )
    };
    Ok(serde_json::from_slice(&fs::read(file)?).map_err(advice)?)
}
