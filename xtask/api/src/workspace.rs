//! Running the compiler and rustdoc on one crate, against what cargo has checked for the workspace.
//!
//! Given other flags or features, cargo would check the engine a second time. So it runs once, as
//! it does for everyone, and says where each library's metadata is.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::Mutex,
    thread,
};

use serde_json::Value;

use crate::Outcome;

/// A workspace whose libraries have been type-checked.
pub struct Workspace {
    /// The folder of its manifest.
    pub root: PathBuf,
    /// What `cargo metadata` says of each member.
    members: Vec<Value>,
    /// What cargo says of each crate that it has checked or built.
    artifacts: Vec<Value>,
}

/// A library, as one line of `cargo tree` has it.
pub(crate) struct Library {
    pub package: String,
    pub version: String,
    /// As code spells it.
    pub name: String,
    pub features: Vec<String>,
}

impl Workspace {
    /// Checks the one that `folder` is in, in `target` or else in its usual target folder.
    pub fn check(folder: &Path, target: Option<&Path>) -> Outcome<Self> {
        let ask = ["metadata", "--no-deps", "--format-version=1"];
        let metadata: Value = serde_json::from_str(&output(cargo(folder).args(ask))?)?;
        let mut check = cargo(folder);
        check.args(["check", "--workspace", "--lib"]);
        check.arg("--message-format=json-render-diagnostics");
        check.envs(target.map(|target| ("CARGO_TARGET_DIR", target)));
        let messages = output(&mut check)?;
        let messages = messages.lines().flat_map(serde_json::from_str::<Value>);
        Ok(Self {
            root: text(&metadata["workspace_root"]).into(),
            members: list(&metadata["packages"]).cloned().collect(),
            artifacts: Vec::from_iter(messages.filter(|it| it["reason"] == "compiler-artifact")),
        })
    }

    /// What git prints.
    pub fn git(&self, arguments: &[&str]) -> Outcome<String> {
        output(Command::new("git").current_dir(&self.root).args(arguments))
    }

    /// The packages that are published, macros aside.
    pub(crate) fn published(&self) -> Vec<&str> {
        let is_wanted =
            |it: &&Value| it["publish"].is_null() && it["targets"][0]["kind"][0] == "lib";
        let members = self.members.iter().filter(is_wanted);
        members.map(|member| text(&member["name"])).collect()
    }

    /// The lines of `cargo tree` with `flags`, without what only tests and build scripts need.
    pub(crate) fn tree(&self, flags: &[&str]) -> Outcome<Vec<Library>> {
        let mut tree = cargo(&self.root);
        tree.args(["tree", "--edges=normal", "--prefix=none"]);
        let lines = output(tree.arg("--format={lib}|{f}|{p}").args(flags))?;
        let library = |line: &str| {
            let mut parts = line.split(['|', ' ']);
            let (name, features) = (parts.next()?, parts.next()?);
            Some(Library {
                name: name.into(),
                features: features.split_terminator(',').map(Into::into).collect(),
                package: parts.next()?.into(),
                version: parts.next()?.strip_prefix('v')?.into(),
            })
        };
        Ok(lines.lines().filter_map(library).collect())
    }

    /// `program`, which is rustc or rustdoc, set to read a member with the features that cargo's
    /// `flags` give it.
    pub(crate) fn read_member(
        &self,
        program: &str,
        package: &str,
        flags: &[&str],
    ) -> Outcome<Command> {
        let tree = self.tree(&[&["--package", package, "--depth=1"], flags].concat())?;
        let member = self.members.iter().find(|it| it["name"] == package);
        let ((library, dependencies), member) = (tree.split_first().zip(member))
            .ok_or_else(|| format!("the workspace has no `{package}`"))?;
        let manifest = Path::new(text(&member["manifest_path"]));
        let (folder, edition) = (manifest.with_file_name(""), text(&member["edition"]));
        self.read(program, library, &folder, edition, dependencies)
    }

    /// `program`, set to read the library whose package is in `folder`.
    pub(crate) fn read(
        &self,
        program: &str,
        library: &Library,
        folder: &Path,
        edition: &str,
        dependencies: &[Library],
    ) -> Outcome<Command> {
        let mut command =
            Command::new(env::var_os(program.to_uppercase()).unwrap_or(program.into()));
        command
            .current_dir(&self.root)
            .env("CARGO_MANIFEST_DIR", folder)
            .env("CARGO_PKG_NAME", &library.package)
            .env("CARGO_PKG_VERSION", &library.version)
            .arg(folder.join("src/lib.rs"))
            .args(["--crate-type=lib", "--crate-name", &library.name])
            .args(["--edition", edition]);
        for feature in &library.features {
            command.arg(format!("--cfg=feature=\"{feature}\""));
        }
        let mut searched = Vec::new();
        for dependency in dependencies {
            let file = self.metadata_of(dependency)?;
            command.arg(format!("--extern={}={}", dependency.name, file.display()));
            searched.extend(file.parent());
        }
        searched.dedup();
        command.args(
            searched
                .iter()
                .map(|it| format!("-Ldependency={}", it.display())),
        );
        Ok(command)
    }

    /// A library that a macro or a build script uses has also been built, and that is another crate.
    fn metadata_of(&self, library: &Library) -> Outcome<&Path> {
        let file = |artifact| file_of(artifact, library);
        let found = self.artifacts.iter().find_map(file);
        Ok(found.ok_or_else(|| format!("cargo did not check `{}`", library.package))?)
    }
}

fn file_of<'a>(artifact: &'a Value, library: &Library) -> Option<&'a Path> {
    let (target, file) = (&artifact["target"], text(&artifact["filenames"][0]));
    let version = text(&artifact["package_id"]).rsplit(['#', '@']).next()?;
    let is_usable = file.ends_with(".rmeta") || target["kind"][0] == "proc-macro";
    (target["name"] == *library.name && version == library.version && is_usable)
        .then(|| file.as_ref())
}

/// Does `work` on each job, as many at once as there are cores.
pub(crate) fn in_parallel<J: Send, T: Send>(
    jobs: Vec<J>,
    work: impl Fn(J) -> Outcome<T> + Sync,
) -> Outcome<Vec<T>> {
    let (jobs, done) = (Mutex::new(jobs.into_iter()), Mutex::new(Vec::new()));
    let next = || jobs.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                let outcomes = Vec::from_iter(std::iter::from_fn(next).map(&work));
                done.lock().map(|mut done| done.extend(outcomes)).ok()
            });
        }
    });
    let done = done.into_inner().map_err(|error| error.to_string())?;
    done.into_iter().collect()
}

/// What `command` prints. Its errors go to the terminal.
pub(crate) fn output(command: &mut Command) -> Outcome<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|cause| format!("{name} did not start: {cause}"))?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(format!("{name} failed ({})", output.status).into()),
    }
}

fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // These describe this package. A build script that watches them, as ring's does, would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    cargo.current_dir(folder).arg("--quiet");
    cargo
}

fn text(json: &Value) -> &str {
    json.as_str().unwrap_or_default()
}

fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}
