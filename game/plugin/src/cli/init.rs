//! The command that gives a new game its first assets.

mod translation;

use std::{fs, path::Path};

use clap::Args;
use unic_langid::LanguageIdentifier;

use super::args::language_tag;
use crate::{
    presentation::actor_script::ActorType,
    process::{failure::Failure, journal::say},
    scene::{content::Content, game::Game},
    starters::Starters,
};

#[derive(Debug, Args)]
pub(super) struct Init {
    /// An actor script to put on the pawn, by its name in the Inspector; repeatable
    #[arg(long, value_name = "SCRIPT")]
    pawn: Vec<String>,
    /// The actor script that holds the bot's brain [default: the first that has one]
    #[arg(long, value_name = "SCRIPT")]
    bot: Option<String>,
    /// Write only a file to translate: the English that the language TAG lacks
    #[arg(long, value_name = "TAG", value_parser = language_tag, conflicts_with_all = ["pawn", "bot"])]
    translation: Option<LanguageIdentifier>,
}

impl Init {
    pub fn run(&self, game: &Game, folder: &Path) -> Result<(), Failure> {
        if let Some(tag) = &self.translation {
            return translation::write(&Content::open(game, folder)?, tag);
        }
        let pawn = self.pawn.iter();
        let pawn = pawn.map(|name| find("--pawn", name, game.actors.iter()));
        let pawn = pawn.collect::<Result<Vec<_>, _>>()?;
        let brains = game.actors.iter().filter(|actor| (actor.has_brain)());
        let bot = match &self.bot {
            Some(name) => Some(find("--bot", name, brains)?),
            // One that walks by itself is an NPC, sooner than a bot's controller.
            None => brains.min_by_key(|actor| (actor.motor)().is_some()),
        };

        fs::create_dir_all(folder).map_err(|cause| {
            Failure::failed(format!("{} cannot be made: {cause}", folder.display()))
        })?;
        let content = Content::open(game, folder)?;
        let starters = Starters::write(&content, &pawn, bot)?;
        let (sounds, others): (Vec<_>, Vec<_>) =
            (starters.written.iter()).partition(|file| file.starts_with(folder.join("sounds")));
        for file in others {
            say(format_args!("Wrote {}.", file.display()));
        }
        if let Some(place) = sounds.first().and_then(|sound| sound.parent()) {
            say(format_args!("Wrote the sounds in {}.", place.display()));
        }
        if starters.kept > 0 {
            say(format_args!(
                "Kept what was there already: {} of the files. To start one afresh, delete it first.",
                starters.kept
            ));
        }
        Ok(())
    }
}

fn find<'a>(
    flag: &str,
    name: &str,
    scripts: impl Iterator<Item = &'a ActorType>,
) -> Result<&'a ActorType, Failure> {
    let scripts: Vec<_> = scripts.collect();
    let found = scripts.iter().find(|it| it.name.eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| {
        let names: Vec<_> = scripts.iter().map(|script| script.name).collect();
        let names = match names[..] {
            [] => "none".into(),
            _ => names.join(", "),
        };
        Failure::usage(format!(
            "{flag} cannot be `{name}`. Of the scripts that `Game::actor` has added, it can be: {names}."
        ))
    })
}
