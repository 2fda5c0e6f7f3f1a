//! Handing a playtest's page to the browser.

use std::{io, path::PathBuf};

use fyrox::engine::GraphicsContext;
use fyroxed_base::Editor;

use super::Results;
use crate::remembered;

/// Gives what to tell the designer.
pub(super) fn open_page(editor: &Editor, results: &Results) -> Result<String, String> {
    let report = &results.after.report;
    let file = file(editor, &report.map);
    let file = file.map_err(|error| format!("The page cannot be written: {error}."))?;
    let before = results.before.as_ref().map(|it| &it.report);
    report
        .save_page(&file, before)
        .map_err(|error| error.to_string())?;
    let has_screen = matches!(
        editor.engine.graphics_context,
        GraphicsContext::Initialized(_)
    );
    let whole = std::path::absolute(&file).unwrap_or_else(|_| file.clone());
    let shown = file.display();
    Ok(match has_screen && open::that_detached(whole).is_ok() {
        true => format!("The page is {shown}."),
        false => format!("The page is {shown}. No browser could be opened for it."),
    })
}

fn file(editor: &Editor, map: &str) -> io::Result<PathBuf> {
    let folder = remembered::folder(editor)?.join("playtest");
    std::fs::create_dir_all(&folder)?;
    Ok(folder.join(format!("{map}.html")))
}
