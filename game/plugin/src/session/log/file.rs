//! The file, pipe or device that takes a match log.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

use crate::process::journal::say;

/// It is opened by the first write, since opening a named pipe waits for its reader.
pub(super) struct LogFile {
    path: PathBuf,
    keeps_earlier: bool,
    file: Option<File>,
}

impl LogFile {
    /// Fails if a log could not be written at `path`, and changes nothing there.
    pub fn new(path: &Path, keeps_earlier: bool) -> io::Result<Self> {
        let path = path::absolute(path)?;
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(found) if found.is_file() => drop(File::options().append(true).open(&path)?),
            Ok(_) => {}
            // Its error would name the probe.
            Err(error) if error.kind() == ErrorKind::NotFound => drop(
                tempfile::tempfile_in(path.parent().unwrap_or(&path)).map_err(|it| it.kind())?,
            ),
            Err(error) => return Err(error),
        }
        Ok(Self {
            path,
            keeps_earlier,
            file: None,
        })
    }

    /// Each write goes to the end, wherever a rotation that truncates has put that.
    fn open(&self) -> io::Result<File> {
        let path = &self.path;
        // `/dev/stdout` and its like are links to whatever the shell has opened, which is not ours to move.
        let is_descriptor =
            path.is_symlink() && ["/dev", "/proc"].iter().any(|it| path.starts_with(it));
        let has_earlier =
            !is_descriptor && fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() > 0);
        let kept = match (has_earlier, self.keeps_earlier) {
            (true, true) => muster_files::set_aside(path),
            (true, false) => File::create(path).map(drop),
            (false, _) => Ok(()),
        };
        let file = File::options().append(true).create(true).open(path)?;
        if let Err(error) = kept {
            let path = path.display();
            say(format_args!(
                "warning: the match log is added to the earlier {path}, which cannot be moved: {error}"
            ));
        }
        Ok(file)
    }
}

/// Writing to such a file still succeeds, and nobody can read it.
#[cfg(unix)]
fn is_deleted(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata()
        .is_ok_and(|it| it.is_file() && it.nlink() == 0)
}

#[cfg(not(unix))]
fn is_deleted(_: &File) -> bool {
    false
}

impl Write for LogFile {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.file.take_if(|file| is_deleted(file)).is_some() {
            let path = self.path.display();
            say(format_args!(
                "warning: the match log was deleted, and goes on in a new {path}"
            ));
        }
        let file = self.file.take().map_or_else(|| self.open(), Ok)?;
        let file = self.file.insert(file);
        let Some(before) = file.metadata().ok().filter(|it| it.is_file()) else {
            return file.write(line);
        };
        // A disk that fills takes a part of the line, which would spoil the file for its readers.
        file.write_all(line).map(|()| line.len()).inspect_err(|_| {
            if file.metadata().is_ok_and(|now| now.len() > before.len()) {
                _ = file.set_len(before.len());
            }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
