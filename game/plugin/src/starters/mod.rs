//! The assets that a new game starts with: enough to play a match, and all of them ordinary files.

mod announcer;
mod hud;
mod prefabs;

use std::path::{Path, PathBuf};

use fyrox::{
    asset::{Resource, TypedResourceData},
    resource::model::ModelResource,
    scene::Scene,
};
use muster_rules::rules::GameRules;

use crate::{
    import,
    presentation::{actor_script::ActorType, theme::Theme},
    process::failure::Failure,
    scene::{
        content::Content,
        game_type_asset::GameTypeAsset,
        scripts::{GameMode, ModeName},
    },
};

const FREE_FOR_ALL: &[u8] = include_bytes!("files/free_for_all.gametype");
const TEAMS: &[u8] = include_bytes!("files/teams.gametype");

/// The starters of one data folder. A file that is there already is kept, and referred to.
pub(crate) struct Starters<'a> {
    content: &'a Content,
    pub written: Vec<PathBuf>,
    pub kept: usize,
}

impl<'a> Starters<'a> {
    /// Writes those that are missing. `pawn` holds the pawn's scripts, and `bot` the one with a brain.
    pub fn write(
        content: &'a Content,
        pawn: &[&ActorType],
        bot: Option<&ActorType>,
    ) -> Result<Self, Failure> {
        let mut starters = Self {
            content,
            written: Vec::new(),
            kept: 0,
        };
        starters.announcer()?;
        let theme = Theme::default().written_into(toml_edit::DocumentMut::new());
        starters.file::<Theme>(Theme::FILE, theme.map_err(Failure::failed)?.as_bytes())?;
        let game_type = starters.file("game_types/free_for_all.gametype", FREE_FOR_ALL)?;
        starters.file::<GameTypeAsset>("game_types/teams.gametype", TEAMS)?;
        let hud = starters.file("ui/hud.ui", hud::text(prefabs::top_of(pawn))?.as_bytes())?;
        let pawn = starters.scene("prefabs/pawn.rgs", prefabs::pawn(pawn))?;
        let bot = bot.map(|bot| starters.scene("prefabs/bot.rgs", prefabs::controller(bot)));
        let bot = bot.transpose()?;

        let game = content.game();
        let kind = game.registry().modes().first();
        let mode = GameMode {
            kind: ModeName::new(kind.map_or("", |kind| kind.name())).into(),
            bots: if bot.is_some() { 3 } else { 0 }.into(),
            bot_controller: bot.into(),
            pawn: Some(pawn).into(),
            hud: Some(hud).into(),
            max_players: 8.into(),
            kill_height: (-6.0).into(),
            collision_groups: true.into(),
            game_type: Some(game_type).into(),
            game: game.rule_schema().form(&GameRules::default()),
            ..GameMode::default()
        };
        starters.scene("maps/platform.rgs", import::platform(mode))?;
        Ok(starters)
    }

    fn scene(&mut self, asset: &str, mut scene: Scene) -> Result<ModelResource, Failure> {
        let text = Content::scene_text(&self.content.folder().join(asset), &mut scene)?;
        self.file(asset, text.as_bytes())
    }

    fn file<T: TypedResourceData>(
        &mut self,
        asset: &str,
        bytes: &[u8],
    ) -> Result<Resource<T>, Failure> {
        let asset = Path::new(asset);
        let file = self.content.folder().join(asset);
        let (is_new, uuid) = (!file.exists(), self.content.identity(asset));
        self.content.add_asset(asset, uuid, bytes, None)?;
        if is_new {
            self.written.push(file);
        } else {
            self.kept += 1;
        }
        Ok(uuid.into())
    }
}
