//! The game in real windows on a virtual display, worked by clicks, keys and gamepads.

#[cfg(target_os = "linux")]
mod custom_games;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod evening;
#[cfg(target_os = "linux")]
mod feel;
#[cfg(target_os = "linux")]
mod iteration;
#[cfg(target_os = "linux")]
mod joining;
#[cfg(target_os = "linux")]
#[path = "../session/layouts.rs"]
#[allow(missing_docs)]
pub mod layouts;
#[cfg(target_os = "linux")]
mod own_transport;
#[cfg(target_os = "linux")]
#[path = "../executor/program.rs"]
#[allow(missing_docs)]
pub mod program;
#[cfg(target_os = "linux")]
mod pseudo_language;
#[cfg(target_os = "linux")]
#[path = "../session/recorded.rs"]
mod recorded;
#[cfg(target_os = "linux")]
mod replaced;
#[cfg(target_os = "linux")]
mod replays;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod settings;
#[cfg(target_os = "linux")]
mod sofa;
#[cfg(target_os = "linux")]
mod theme;
#[cfg(target_os = "linux")]
mod trips;
#[cfg(target_os = "linux")]
mod window;

#[cfg(not(target_os = "linux"))]
#[test]
fn windows_are_tested_on_linux_only() {
    eprintln!("skipped: these tests need Xvfb and xdotool");
}
