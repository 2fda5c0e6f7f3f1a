//! What the project needs of a Linux system, how to tell that it is there, and which package brings it.

use std::{env, fs, path::PathBuf, process::Command};

use crate::process::succeeds;

/// What a package is needed for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Compiling the workspace.
    Build,
    /// Opening the editor or the game.
    Window,
    /// Tests that open real windows on a virtual display.
    WindowTests,
    /// Following the programmer's guide.
    Guide,
}

/// One thing that must be installed, and its packages in each family of distributions.
pub struct Need {
    pub purpose: Purpose,
    sign: Sign,
    pub apt: &'static str,
    pub dnf: &'static str,
    pub pacman: &'static str,
}

/// The thing itself is looked for, not its package, so that any way of installing it counts.
enum Sign {
    Program(&'static str),
    Headers(&'static str),
    Library(&'static str),
}

use Purpose::{Build, Guide, Window, WindowTests};
use Sign::{Headers, Library, Program};

const fn need(purpose: Purpose, sign: Sign, [apt, dnf, pacman]: [&'static str; 3]) -> Need {
    Need {
        purpose,
        sign,
        apt,
        dnf,
        pacman,
    }
}

#[rustfmt::skip]
pub const NEEDS: &[Need] = &[
    need(Build, Program("cc"), ["build-essential", "gcc", "gcc"]),
    need(Build, Program("c++"), ["build-essential", "gcc-c++", "gcc"]),
    need(Build, Program("pkg-config"), ["pkg-config", "pkgconf-pkg-config", "pkgconf"]),
    need(Build, Headers("alsa"), ["libasound2-dev", "alsa-lib-devel", "alsa-lib"]),
    need(Build, Headers("libudev"), ["libudev-dev", "systemd-devel", "systemd-libs"]),
    need(Window, Library("libGL.so.1"), ["libgl1", "libglvnd-glx", "libglvnd"]),
    need(Window, Library("libEGL.so.1"), ["libegl1", "libglvnd-egl", "libglvnd"]),
    need(Window, Library("libX11-xcb.so.1"), ["libx11-xcb1", "libX11-xcb", "libx11"]),
    need(Window, Library("libXcursor.so.1"), ["libxcursor1", "libXcursor", "libxcursor"]),
    need(Window, Library("libXi.so.6"), ["libxi6", "libXi", "libxi"]),
    need(Window, Library("libXrandr.so.2"), ["libxrandr2", "libXrandr", "libxrandr"]),
    need(Window, Library("libxkbcommon-x11.so.0"), ["libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"]),
    need(WindowTests, Library("libGLX_mesa.so.0"), ["libglx-mesa0 libgl1-mesa-dri", "mesa-libGL mesa-dri-drivers", "mesa"]),
    need(WindowTests, Program("Xvfb"), ["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"]),
    need(WindowTests, Program("xauth"), ["xauth", "xorg-x11-xauth", "xorg-xauth"]),
    need(WindowTests, Program("openbox"), ["openbox", "openbox", "openbox"]),
    need(WindowTests, Program("xdotool"), ["xdotool", "xdotool", "xdotool"]),
    need(WindowTests, Program("import"), ["imagemagick", "ImageMagick", "imagemagick"]),
    need(Guide, Program("git"), ["git", "git", "git"]),
];

impl Need {
    /// Whether this machine has it.
    pub fn is_met(&self) -> bool {
        match self.sign {
            Program(name) => has_program(name),
            Headers(name) => succeeds(Command::new("pkg-config").args(["--exists", name])),
            Library(name) => library_folders().any(|folder| folder.join(name).exists()),
        }
    }

    /// The program or library, by the name that it has on every distribution.
    pub fn name(&self) -> &'static str {
        let (Program(name) | Headers(name) | Library(name)) = self.sign;
        name
    }
}

/// Whether `name` is on the `PATH`.
pub fn has_program(name: &str) -> bool {
    folders_in("PATH")
        .iter()
        .any(|folder| folder.join(name).is_file())
}

fn library_folders() -> impl Iterator<Item = PathBuf> {
    // Debian keeps libraries in a folder named for the platform, such as `x86_64-linux-gnu`.
    let is_platform = |name: &str| name.starts_with(env::consts::ARCH) && name.contains("-linux-");
    let entries = fs::read_dir("/usr/lib").into_iter().flatten().flatten();
    entries
        .filter(move |entry| entry.file_name().to_str().is_some_and(is_platform))
        .map(|entry| entry.path())
        .chain(["/usr/lib64", "/usr/lib", "/usr/local/lib"].map(PathBuf::from))
        .chain(folders_in("LD_LIBRARY_PATH"))
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    env::var_os(variable).map_or_else(Vec::new, |list| env::split_paths(&list).collect())
}
