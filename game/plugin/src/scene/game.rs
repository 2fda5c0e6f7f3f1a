//! Everything that a game registers with Muster.

use std::{env, path::PathBuf, sync::Arc};

use directories::ProjectDirs;
use fyrox::{
    asset::manager::ResourceManager, engine::SerializationContext,
    gui::inspector::editors::PropertyEditorDefinitionContainer, script::Script,
};
use muster_rules::rules::{RuleSchema, RuleTable};
use muster_world::{ActorId, Message, World};
use muster_world::{AnyAuthorizer, Map, Mode, ModeKind, Part, Registry, SpawnPolicyKind};

use crate::{
    presentation::{
        actor_script::{ActorScript, ActorType},
        animation::ActorEvent,
        controls::{Controls, ControlsKind},
    },
    scene::{
        content::Embedded, game_type_asset, own_plugin::PluginKind, scripts, transport::Transport,
    },
};

/// A game: its kinds of mode, its actors and its rules. The executor runs it and the editor edits it.
///
/// ```
/// use fyrox_muster::prelude::*;
/// # #[derive(Default)]
/// # struct Stick;
/// # impl Controls for Stick {
/// #     type Input = ();
/// #     fn input(&mut self, _: &ControlsContext<'_>) {}
/// # }
/// # #[derive(Default)]
/// # struct Brawl;
/// # impl Mode for Brawl {}
///
/// let game = Game::new("brawl", "1.0")
///     .mode::<Stick>(ModeKind::new::<Brawl>("Brawl"))
///     .first_map("tavern");
/// assert_eq!(game.registry().name(), "brawl");
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    registry: Registry,
    schema: RuleSchema,
    pub(crate) actors: Vec<ActorType>,
    pub(crate) actor_events: Vec<ActorEvent>,
    pub(crate) controls: Vec<(String, ControlsKind)>,
    pub(crate) authorizer: AnyAuthorizer,
    pub(crate) first_map: Option<String>,
    pub(crate) embedded: Option<Embedded>,
    pub(crate) plugins: Vec<PluginKind>,
    /// `None` for QUIC.
    pub(crate) transport: Option<Arc<dyn Transport>>,
    editors: Vec<fn(&PropertyEditorDefinitionContainer)>,
}

impl Game {
    /// A game with Muster's own scripts and nothing else. Peers must have the same name and version.
    pub fn new(name: impl Into<String>, version: impl Into<String>) -> Self {
        let registry = Registry::new(name, version);
        let game = Self {
            schema: RuleSchema::default().with_words(registry.vocabulary().signatures()),
            registry,
            actors: Vec::new(),
            actor_events: Vec::new(),
            controls: Vec::new(),
            authorizer: AnyAuthorizer::default(),
            first_map: None,
            embedded: None,
            plugins: Vec::new(),
            transport: None,
            editors: Vec::new(),
        };
        game.actor::<scripts::KillVolume>("Kill Volume")
            .actor::<scripts::JumpPad>("Jump Pad")
            .actor::<scripts::Teleporter>("Teleporter")
            .actor::<scripts::Lift>("Lift")
            .actor::<scripts::Trigger>("Trigger")
            .actor::<scripts::Button>("Button")
            .actor::<scripts::Door>("Door")
            .actor::<scripts::Mover>("Mover")
            .actor::<scripts::Timer>("Timer")
            .actor::<scripts::Counter>("Counter")
            .actor::<scripts::Npc>("NPC")
            .actor::<scripts::WaveSpawner>("Wave Spawner")
            .actor::<scripts::PlayerColor>("Player Color")
            .actor::<scripts::CharacterAnimator>("Character Animator")
            .actor::<scripts::OrbitCamera>("Orbit Camera")
            .actor::<scripts::Zone>("Zone")
            .actor::<scripts::Item>("Item")
            .actor::<scripts::Destination>("Destination")
            .actor::<scripts::Checkpoint>("Checkpoint")
            .actor::<scripts::ObjectiveLook>("Objective Look")
    }

    /// Adds a kind of mode, which people play with the controls `C` and so with their input type.
    #[must_use]
    pub fn mode<C: Controls>(mut self, kind: ModeKind) -> Self {
        self.controls.retain(|(name, _)| name != kind.name());
        self.controls
            .push((kind.name().into(), ControlsKind::of::<C>()));
        self.registry = self.registry.with_mode(kind.input::<C::Input>());
        self
    }

    /// Makes `M` the lobby's mode, which hears the requests that are sent there. See
    /// [`Registry::with_lobby_mode`] for its hooks.
    #[must_use]
    pub fn lobby_mode<M: Mode + Default>(mut self) -> Self {
        self.registry = self.registry.with_lobby_mode::<M>();
        self
    }

    /// Adds an actor script, under the name that designers see in the Inspector.
    #[must_use]
    pub fn actor<A: ActorScript>(mut self, name: &'static str) -> Self {
        let added = ActorType::of::<A>(name);
        self.actors.retain(|known| known.uuid != added.uuid);
        self.actors.push(added);
        self
    }

    /// Lets a [`OneShot`](scripts::OneShot) name the game's event `M`, by its [`NAME`](Message::NAME).
    /// `subject` says which actor one has happened to.
    #[must_use]
    pub fn actor_event<M: Message + 'static>(
        mut self,
        subject: fn(&M, &World) -> Option<ActorId>,
    ) -> Self {
        self.actor_events.push(ActorEvent::of(subject));
        self
    }

    /// Makes `T` the game's own rules: the `[game]` table of its game types.
    #[must_use]
    pub fn rules<T: RuleTable>(mut self) -> Self {
        self.schema = self.schema.with_game_rules::<T>();
        self
    }

    /// Adds a spawn policy, whose name `spawn_policy` then accepts in files, `--set` and the Inspector.
    #[must_use]
    pub fn spawn_policy(mut self, kind: SpawnPolicyKind) -> Self {
        self.schema = self.schema.with_spawn_policy(kind.name());
        self.registry = self.registry.with_spawn_policy(kind);
        self
    }

    /// Adds an event, a condition, an action or a number to those that wires and rules can use.
    #[must_use]
    pub fn word(mut self, word: muster_world::Word) -> Self {
        self.registry = self.registry.with_word(word);
        self.schema = self
            .schema
            .with_words(self.registry.vocabulary().signatures());
        self
    }

    /// Makes `T` the game's own traits: the `game` table of each row of a game type's `traits`. Read
    /// them with [`World::game_traits`](crate::World::game_traits).
    #[must_use]
    pub fn traits<T: RuleTable>(mut self) -> Self {
        self.schema = self.schema.with_game_traits::<T>();
        self
    }

    /// Names the words that a loadout may hold, so that any other is an error. What they mean is up to the game.
    #[must_use]
    pub fn loadout_words(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.schema = self.schema.with_loadout_words(words);
        self
    }

    /// Says that the game's modes give points or end matches by themselves, so that rules which do
    /// neither are not reported as flawed.
    #[must_use]
    pub fn scores_itself(mut self) -> Self {
        self.schema = self.schema.with_own_scoring();
        self
    }

    /// Sets who may join. By default anyone may, while there is a seat.
    #[must_use]
    pub fn authorizer(mut self, authorizer: impl Into<AnyAuthorizer>) -> Self {
        self.authorizer = authorizer.into();
        self
    }

    /// Has the game's sessions run over this network. By default it is [QUIC](crate::transport::Quic).
    #[must_use]
    pub fn transport(mut self, transport: impl Transport) -> Self {
        self.transport = Some(Arc::new(transport));
        self
    }

    /// Names the map that is played when none is asked for. By default it is the first in the folder.
    #[must_use]
    pub fn first_map(mut self, stem: impl Into<String>) -> Self {
        self.first_map = Some(stem.into());
        self
    }

    /// Adds Inspector editors for the structs and enums inside the game's scripts and rules.
    #[must_use]
    pub fn property_editors(mut self, register: fn(&PropertyEditorDefinitionContainer)) -> Self {
        self.editors.push(register);
        self
    }

    /// Its name, version and kinds of mode.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The rules that its game types can have.
    pub fn rule_schema(&self) -> &RuleSchema {
        &self.schema
    }

    /// Its name as a heading has it.
    pub(crate) fn title(&self) -> String {
        let mut letters = self.registry.name().chars();
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect()
    }

    /// Where this user's settings and certificate are kept; `None` for a user with no home.
    pub(crate) fn user_folders(&self) -> Option<ProjectDirs> {
        ProjectDirs::from("", "", self.registry.name())
    }

    /// Where what can be made again is kept: `MUSTER_CACHE`, which may be empty for nowhere, or else this user's.
    pub(crate) fn cache_folder(&self) -> Option<PathBuf> {
        match env::var_os("MUSTER_CACHE") {
            Some(named) => (!named.is_empty()).then(|| named.into()),
            None => self.user_folders().map(|user| user.cache_dir().into()),
        }
    }

    pub(crate) fn controls_for(&self, map: &Map) -> Option<ControlsKind> {
        let kind = self.registry.mode(&map.settings().kind).ok()?;
        self.controls
            .iter()
            .find(|(name, _)| name == kind.name())
            .map(|(_, controls)| *controls)
    }

    /// Teaches an engine the game's scripts and resources. Once for each engine.
    pub(crate) fn register(&self, context: &SerializationContext, resources: &ResourceManager) {
        scripts::register(context, &self.schema);
        self.actors
            .iter()
            .for_each(|actor| (actor.register)(context, actor.name));
        game_type_asset::register(resources, &self.schema);
        crate::presentation::sound::register(resources);
        crate::presentation::theme::register(resources);
    }

    pub(crate) fn register_editors(&self, editors: &PropertyEditorDefinitionContainer) {
        game_type_asset::register_editors(editors);
        scripts::register_editors(editors);
        crate::presentation::hud::register_editors(editors);
        crate::presentation::animation::register_editors(editors);
        crate::presentation::sound::register_editors(editors);
        crate::presentation::menu_widgets::register_editors(editors);
        crate::presentation::theme::register_editors(editors);
        self.editors.iter().for_each(|register| register(editors));
    }

    /// The part that `script` stands for, if it is one of the game's actor scripts.
    pub(crate) fn part_of(&self, script: &Script) -> Option<Part> {
        self.actors.iter().find_map(|actor| (actor.compile)(script))
    }
}
