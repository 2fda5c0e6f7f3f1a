//! Giving a translator the English to start from.

use std::fs;

use unic_langid::LanguageIdentifier;

use crate::{
    process::{failure::Failure, journal::say},
    scene::content::{Content, languages::LANGUAGES},
};

/// Writes the English of every key that `tag` lacks to a new file in its folder.
pub(super) fn write(content: &Content, tag: &LanguageIdentifier) -> Result<(), Failure> {
    let text = content.english_without(content.keys_of(tag));
    if text.is_empty() {
        say(format_args!("{tag} has every key."));
        return Ok(());
    }
    let mut known = content.language_folders().into_iter();
    let folder = known.find(|it| it.language == *tag).map(|it| it.path);
    let folder = folder.unwrap_or(content.folder().join(LANGUAGES).join(tag.to_string()));
    let (mut file, mut number) = (folder.join(format!("{tag}.ftl")), 1);
    while file.symlink_metadata().is_ok() {
        number += 1;
        file = folder.join(format!("{tag}_{number}.ftl"));
    }
    let written =
        fs::create_dir_all(&folder).and_then(|()| muster_files::create(&file, text.as_bytes()));
    written.map_err(|cause| {
        Failure::failed(format!("{} cannot be written: {cause}", file.display()))
    })?;
    say(format_args!(
        "Wrote the English that {tag} lacks to {}. Translate what follows each `=`.",
        file.display()
    ));
    Ok(())
}
