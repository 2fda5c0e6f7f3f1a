//! `ship`: this program and its checked data, as a folder and an archive to give to players.

use std::{
    env::{self, consts},
    fs::{self, File},
    io::{self, BufWriter},
    path::{self, Path, PathBuf},
};

use clap::Args;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    process::{failure::Failure, journal::say},
    scene::{content::Content, game::Game, nav_cache::NavCache},
};

/// Where the build is put together, so that the last one stays until this one is whole.
const DRAFT: &str = ".unfinished";

#[derive(Debug, Args)]
pub(super) struct Ship {
    /// Where the folder and the archive go. Only those of the same name are replaced
    #[arg(long, value_name = "DIR", default_value = "build")]
    out: PathBuf,
}

/// A file to ship: its name in the build, with `/` between the parts, and where it is now.
type Entry = (String, PathBuf);

impl Ship {
    pub fn run(&self, game: &Game, data: &Path) -> Result<(), Failure> {
        let content = Content::open(game, data)?.with_nav_cache(NavCache::for_user(game));
        self.refuse_overlap(data, &build_name(game))?;
        if content.maps().is_empty() {
            let maps = data.join("maps");
            let message = format!("nothing was shipped: {} has no map", maps.display());
            return Err(Failure::failed(message));
        }
        let report = content.check(&[], None);
        say(&report);
        if report.has_errors() {
            let message = "nothing was shipped: mend the errors above first";
            return Err(Failure::failed(message));
        }
        if cfg!(debug_assertions) {
            say("warning: this is a debug build, large and slow. Give cargo --release.");
        }

        let draft = self.out.join(DRAFT);
        let shipped = self.write(&draft, &build_name(game), &entries(data)?);
        _ = fs::remove_dir_all(draft);
        let [folder, archive] = shipped?.map(|path| path.display().to_string());
        say(format_args!("Shipped {folder} and {archive}."));
        Ok(())
    }

    /// The next build would ship this one, or this one would replace what it is made of.
    fn refuse_overlap(&self, data: &Path, name: &str) -> Result<(), Failure> {
        let (data, out) = (fs::canonicalize(data)?, path::absolute(&self.out)?);
        let nearest = out.ancestors().find_map(|it| fs::canonicalize(it).ok());
        if nearest.is_some_and(|folder| folder.starts_with(&data))
            || fs::canonicalize(out.join(name)).is_ok_and(|folder| data.starts_with(folder))
        {
            return Err(Failure::usage(format!(
                "a build in {} would overlap the data folder: choose another --out",
                self.out.display()
            )));
        }
        Ok(())
    }

    fn write(&self, draft: &Path, name: &str, entries: &[Entry]) -> Result<[PathBuf; 2], Failure> {
        let names = [name.to_owned(), format!("{name}.zip")];
        let [new_folder, new_archive] = names.each_ref().map(|name| draft.join(name));
        let [folder, archive] = names.each_ref().map(|name| self.out.join(name));
        _ = fs::remove_dir_all(draft);
        fs::create_dir_all(draft).map_err(unwritten(&self.out))?;
        // Byte for byte, since peers compare checksums of the files. The engine's own export
        // would turn each scene into its binary form, which no checkout could then play with.
        for (name, source) in entries {
            let copy = new_folder.join(name);
            fs::create_dir_all(copy.parent().unwrap_or(draft))
                .and_then(|()| fs::copy(source, &copy))
                .map_err(|cause| {
                    let (source, out) = (source.display(), self.out.display());
                    Failure::failed(format!("{source} cannot be copied to {out}: {cause}"))
                })?;
        }
        zip(&new_folder, name, entries, &new_archive).map_err(unwritten(&archive))?;

        if folder.exists() {
            // In one step, which Windows refuses while the game in there is running.
            fs::rename(&folder, draft.join(".old")).map_err(unwritten(&folder))?;
        }
        fs::rename(new_folder, &folder).map_err(unwritten(&folder))?;
        fs::rename(new_archive, &archive).map_err(unwritten(&archive))?;
        Ok([folder, archive])
    }
}

/// Such as `arena-0.1.0-linux-x86_64`.
fn build_name(game: &Game) -> String {
    let (name, version) = (game.registry().name(), game.registry().version());
    let name = format!("{name}-{version}-{}-{}", consts::OS, consts::ARCH);
    let is_odd = |letter: char| !letter.is_alphanumeric() && !"._".contains(letter);
    name.replace(is_odd, "-")
}

/// The program first, then any licence beside the data folder, then the data.
fn entries(data: &Path) -> io::Result<Vec<Entry>> {
    let named = |path: PathBuf| Some((path.file_name()?.to_str()?.to_owned(), path));
    let beside = fs::read_dir(data.join(".."))
        .into_iter()
        .flatten()
        .flatten();
    let mut licences: Vec<_> = beside.filter_map(|entry| named(entry.path())).collect();
    licences.retain(|(name, path)| name.starts_with("LICEN") && path.is_file());
    licences.sort();
    let program = named(env::current_exe()?);
    let program = program.ok_or_else(|| io::Error::other("the program's name is not Unicode"))?;
    let data = muster_embed::pack::files(data)?.into_iter();
    let data = data.map(|(name, path)| (format!("data/{name}"), path));
    Ok([program].into_iter().chain(licences).chain(data).collect())
}

fn zip(folder: &Path, top: &str, entries: &[Entry], archive: &Path) -> io::Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(File::create(archive)?));
    for (index, (name, _)) in entries.iter().enumerate() {
        let mut file = File::open(folder.join(name))?;
        let options = SimpleFileOptions::default()
            // A debug build is twice the size, and compresses at a fraction of the speed.
            .compression_level(cfg!(debug_assertions).then_some(1))
            .large_file(file.metadata()?.len() > u64::from(u32::MAX / 2))
            .unix_permissions(if index == 0 { 0o755 } else { 0o644 });
        zip.start_file(format!("{top}/{name}"), options)?;
        io::copy(&mut file, &mut zip)?;
    }
    zip.finish()?.into_inner()?.sync_all()
}

fn unwritten(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |cause| Failure::failed(format!("{} cannot be written: {cause}", path.display()))
}
