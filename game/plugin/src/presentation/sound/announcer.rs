//! The announcer as a Fyrox resource: made in the asset browser and edited in the Inspector.

use std::{error::Error, path::Path};

use fyrox::{
    asset::{ResourceData, manager::ResourceManager},
    core::{TypeUuidProvider, Uuid, reflect::prelude::*, uuid_provider, visitor::prelude::*},
    scene::sound::SoundBufferResource,
};

use super::{
    AnnouncerFault, Cue,
    announcer_file::{AnnouncerFile, DEFAULT_LOSING_TEXT},
};
use crate::presentation::asset_file::{DATA, Paths};

/// The project's announcer: a sound for each [`Cue`], and the losing text. The default is silent.
#[derive(Clone, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Announcer {
    /// What the banner says to a player who has lost: one line of at most 100 characters.
    pub losing_text: String,
    /// Plays for each number of the countdown.
    pub countdown_tick: Option<SoundBufferResource>,
    /// Plays when the countdown runs out.
    pub countdown_go: Option<SoundBufferResource>,
    /// Said when play begins.
    pub start: Option<SoundBufferResource>,
    /// Said when someone at this machine, or their team, gets ahead of everyone else.
    pub lead_taken: Option<SoundBufferResource>,
    /// Said when nobody at this machine is in front any more.
    pub lead_lost: Option<SoundBufferResource>,
    /// Said when someone at this machine, or their team, comes to share the lead.
    pub tied: Option<SoundBufferResource>,
    /// Said when a tie puts the match into sudden death.
    pub sudden_death: Option<SoundBufferResource>,
    /// Said when the match ends.
    pub game_over: Option<SoundBufferResource>,
    /// Said when someone at this machine has picked an item up.
    pub item_taken: Option<SoundBufferResource>,
    /// Said when a teammate has picked an item up.
    pub item_taken_by_team: Option<SoundBufferResource>,
    /// Said when an opponent has picked an item up.
    pub item_taken_by_enemy: Option<SoundBufferResource>,
    /// Said when this machine's side has dropped an item.
    pub item_dropped: Option<SoundBufferResource>,
    /// Said when an opponent has dropped an item.
    pub item_dropped_by_enemy: Option<SoundBufferResource>,
    /// Said when an item has gone home.
    pub item_returned: Option<SoundBufferResource>,
    /// Said when this machine's side has captured an item.
    pub item_captured: Option<SoundBufferResource>,
    /// Said when an opponent has captured an item.
    pub item_captured_by_enemy: Option<SoundBufferResource>,
    /// Said when this machine's side has taken a zone.
    pub zone_taken: Option<SoundBufferResource>,
    /// Said when an opponent has taken a zone.
    pub zone_taken_by_enemy: Option<SoundBufferResource>,
    /// Said when an opponent has come into a zone of this machine's side.
    pub zone_contested: Option<SoundBufferResource>,
    /// Said when another zone has come into play.
    pub zone_moved: Option<SoundBufferResource>,
    /// Said when a round after the first has begun.
    pub round_start: Option<SoundBufferResource>,
    /// Said when the last round has begun.
    pub final_round: Option<SoundBufferResource>,
    /// Said when this machine's side has won the round.
    pub round_won: Option<SoundBufferResource>,
    /// Said when an opponent has won the round.
    pub round_lost: Option<SoundBufferResource>,
    /// Said when a round has ended that this machine's players have neither all won nor all lost.
    pub round_over: Option<SoundBufferResource>,
    /// Said when overtime has begun.
    pub overtime: Option<SoundBufferResource>,
    /// Said when someone at this machine is the last of their team in the round.
    pub last_standing: Option<SoundBufferResource>,
    /// Said when the rules have moved someone at this machine to another team.
    pub team_changed: Option<SoundBufferResource>,
    /// Said when an item's fuse has been lit.
    pub item_planted: Option<SoundBufferResource>,
    /// Said when an item's fuse has been put out.
    pub item_defused: Option<SoundBufferResource>,
    /// Said when an item's fuse has run out.
    pub item_detonated: Option<SoundBufferResource>,
    /// Said when an objective has been delivered.
    pub delivered: Option<SoundBufferResource>,
    /// Said when an area has begun to shrink.
    pub zone_shrinking: Option<SoundBufferResource>,
    /// Said when someone at this machine has passed a checkpoint.
    pub checkpoint: Option<SoundBufferResource>,
    #[reflect(hidden)]
    #[visit(skip)]
    paths: Paths,
}

uuid_provider!(Announcer = "7c5e0b31-92ad-4f6c-b8e4-3d1a6f09c275");

/// Ties each cue to its field.
macro_rules! sounds {
    ($($cue:ident => $field:ident),* $(,)?) => {
        impl Announcer {
            /// The sound for `cue`, if it has one.
            pub fn sound(&self, cue: Cue) -> Option<&SoundBufferResource> {
                match cue {
                    $(Cue::$cue => self.$field.as_ref(),)*
                }
            }

            pub(crate) fn sound_mut(&mut self, cue: Cue) -> &mut Option<SoundBufferResource> {
                match cue {
                    $(Cue::$cue => &mut self.$field,)*
                }
            }
        }

        impl Default for Announcer {
            fn default() -> Self {
                Self {
                    losing_text: DEFAULT_LOSING_TEXT.into(),
                    $($field: None,)*
                    paths: Paths::default(),
                }
            }
        }
    };
}

sounds! {
    CountdownTick => countdown_tick,
    CountdownGo => countdown_go,
    Start => start,
    LeadTaken => lead_taken,
    LeadLost => lead_lost,
    Tied => tied,
    SuddenDeath => sudden_death,
    GameOver => game_over,
    ItemTaken => item_taken,
    ItemTakenByTeam => item_taken_by_team,
    ItemTakenByEnemy => item_taken_by_enemy,
    ItemDropped => item_dropped,
    ItemDroppedByEnemy => item_dropped_by_enemy,
    ItemReturned => item_returned,
    ItemCaptured => item_captured,
    ItemCapturedByEnemy => item_captured_by_enemy,
    ZoneTaken => zone_taken,
    ZoneTakenByEnemy => zone_taken_by_enemy,
    ZoneContested => zone_contested,
    ZoneMoved => zone_moved,
    RoundStart => round_start,
    FinalRound => final_round,
    RoundWon => round_won,
    RoundLost => round_lost,
    RoundOver => round_over,
    Overtime => overtime,
    LastStanding => last_standing,
    TeamChanged => team_changed,
    ItemPlanted => item_planted,
    ItemDefused => item_defused,
    ItemDetonated => item_detonated,
    Delivered => delivered,
    ZoneShrinking => zone_shrinking,
    Checkpoint => checkpoint,
}

impl Announcer {
    /// The one file that the game reads, inside the data folder.
    pub const FILE: &str = "announcer.announcer";
    pub(crate) const EXTENSION: &str = "announcer";

    pub(super) fn silent(paths: Paths) -> Self {
        Self {
            paths,
            ..Self::default()
        }
    }

    /// Starts loading the sounds that `file` names.
    pub(crate) fn new(file: AnnouncerFile, resources: &ResourceManager) -> Self {
        let mut announcer = Self::silent(Paths::of(resources));
        announcer.losing_text = file.losing_text;
        for (cue, asset) in file.sounds {
            *announcer.sound_mut(cue) = resources.try_request(Path::new(DATA).join(asset));
        }
        announcer
    }

    fn to_file(&self) -> Result<AnnouncerFile, AnnouncerFault> {
        let named = Cue::all().filter_map(|cue| {
            let asset = self.paths.asset_of(self.sound(cue)?.resource_uuid());
            let asset = asset.ok_or(AnnouncerFault::NoSoundFile { cue });
            Some(asset.map(|asset| (cue, asset)))
        });
        Ok(AnnouncerFile {
            losing_text: self.losing_text.clone(),
            sounds: named.collect::<Result<_, _>>()?,
        })
    }
}

impl ResourceData for Announcer {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        let saved = self.to_file().and_then(|file| file.save(path));
        // As text, because the editor logs this error with `{:?}`.
        saved.map_err(|fault| format!("The announcer was not saved. {}", fault.at(path)).into())
    }

    fn can_be_saved(&self) -> bool {
        true
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}
