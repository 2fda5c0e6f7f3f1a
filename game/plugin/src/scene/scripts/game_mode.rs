//! The script that says how a map is played.

use fyrox::{
    asset::Resource,
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    gui::UserInterface,
    resource::{model::ModelResource, texture::TextureResource},
    script::ScriptTrait,
};
use muster_rules::rules::{GameRulesForm, Rules};
use muster_world::ModeSettings;

use crate::scene::game_type_asset::GameTypeResource;

/// Makes a scene a map. Put it on exactly one node.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3b8e0f52-7c1d-4e96-a4b3-5d20c9f7e618")]
#[visit(optional, pre_visit_method = "before_visit")]
#[non_exhaustive]
pub struct GameMode {
    /// Which of the game's kinds of mode runs the match.
    pub kind: InheritableVariable<ModeName>,

    /// The prefab of a person's controller, which lasts from joining to leaving. Empty: a plain one.
    pub controller: InheritableVariable<Option<ModelResource>>,

    /// The prefab of a bot's controller, which holds its brain.
    pub bot_controller: InheritableVariable<Option<ModelResource>>,

    /// The prefab that players spawn as. Empty: nobody has a pawn.
    pub pawn: InheritableVariable<Option<ModelResource>>,

    /// The .ui file that is drawn over each local player's view. Empty: the standard HUD.
    pub hud: InheritableVariable<Option<Resource<UserInterface>>>,

    /// How many may play, bots included: 1 to 1000.
    #[reflect(min_value = 1.0, max_value = 1000.0)]
    pub max_players: InheritableVariable<u16>,

    /// How many may watch: 0 to 1000.
    #[reflect(display_name = "Spectators", min_value = 0.0, max_value = 1000.0)]
    pub max_spectators: InheritableVariable<u16>,

    /// Bots that join when the map is opened directly, as Play does.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub bots: InheritableVariable<u16>,

    /// Seconds that the countdown waits for players who are still loading.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub longest_wait: InheritableVariable<f32>,

    /// Seconds from the end of a match to leaving the map.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub return_delay: InheritableVariable<f32>,

    /// A pawn that falls below this height, in metres, dies.
    #[reflect(min_value = -4000.0, max_value = 4000.0, step = 1.0)]
    pub kill_height: InheritableVariable<f32>,

    /// Whether each collider's Collision Groups choose what it blocks: players, shots and sight. Off: every collider blocks all three.
    #[reflect(display_name = "Use Collision Groups")]
    pub collision_groups: InheritableVariable<bool>,

    /// The game type to play when nothing else chooses one, as with Play. Empty: the rules below.
    pub game_type: InheritableVariable<Option<GameTypeResource>>,

    /// The rules for when no game type is chosen, here or anywhere else.
    pub rules: InheritableVariable<Rules>,

    /// This game's own rules for when no game type is chosen.
    #[reflect(display_name = "Game Rules")]
    pub game: GameRulesForm,

    /// What the menus call this map: at most 60 characters. Empty: its file's name.
    pub display_name: InheritableVariable<String>,

    /// A sentence or two for the lobby and the loading screen: at most 300 characters.
    pub description: InheritableVariable<String>,

    /// Shown in the lobby, on the loading screen and in the list of LAN games, cropped to fit.
    pub picture: InheritableVariable<Option<TextureResource>>,
}

impl Default for GameMode {
    fn default() -> Self {
        let settings = ModeSettings::default();
        let mut rules = Rules::default();
        rules.teams = 2;
        Self {
            kind: ModeName::default().into(),
            controller: None.into(),
            bot_controller: None.into(),
            pawn: None.into(),
            hud: None.into(),
            max_players: settings.limits.players.into(),
            max_spectators: settings.limits.spectators.into(),
            bots: settings.bots.into(),
            longest_wait: settings.longest_wait.into(),
            return_delay: settings.return_delay.into(),
            kill_height: settings.kill_height.into(),
            collision_groups: false.into(),
            game_type: None.into(),
            rules: rules.into(),
            game: GameRulesForm::default(),
            display_name: String::new().into(),
            description: String::new().into(),
            picture: None.into(),
        }
    }
}

impl GameMode {
    /// The engine reads a script over a new one, which uses collision groups. A file without the field does not.
    fn before_visit(&mut self, visitor: &mut Visitor) {
        if visitor.is_reading() {
            self.collision_groups = false.into();
        }
    }
}

impl ScriptTrait for GameMode {}

/// The name under which a game registered a kind of mode. Empty stands for its first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Reflect, Visit)]
pub struct ModeName {
    name: String,
}

impl ModeName {
    /// The kind that is registered as `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.name
    }
}
