//! The screens for replays: the list of them, and the controls over one that is playing.

mod bar;
mod list;
mod timeline;

pub(super) use self::{bar::ReplayBar, list::ReplayList};

/// Minutes and seconds, with hours if there are any. Before the start of play it has a minus.
fn clock(seconds: f32) -> String {
    let (whole, sign) = (
        seconds.floor().abs() as u32,
        if seconds < 0.0 { "-" } else { "" },
    );
    match whole / 3600 {
        0 => format!("{sign}{}:{:02}", whole / 60, whole % 60),
        hours => format!("{sign}{hours}:{:02}:{:02}", whole / 60 % 60, whole % 60),
    }
}
