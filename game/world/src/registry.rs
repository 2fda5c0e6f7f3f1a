//! What a game tells Muster about itself: its name, its version and its kinds of mode.

use std::marker::PhantomData;

use crate::{
    Input, Mode, Part, Replicate, SpawnPolicyKind, UnknownSpawnPolicy, Vocabulary, Word,
    actor::Figures,
    input::{AnyInput, Conversion},
    lobby::DefaultLobbyMode,
    physics::LastInput,
};

/// A kind of mode that a designer can pick on the `GameMode` script, with the types that go with it.
#[derive(Clone, Debug)]
pub struct ModeKind {
    name: String,
    pub(crate) new_mode: fn() -> Box<dyn Mode>,
    pub(crate) new_input: fn() -> Box<dyn AnyInput>,
    pub(crate) conversions: Vec<Conversion>,
    pub(crate) last_input: Part,
    pub(crate) game_figures: Vec<Part>,
    pub(crate) player_figures: Vec<Part>,
}

impl ModeKind {
    /// Each match makes its own `M` from the default value. Maps store `name`, so keep it.
    pub fn new<M: Mode + Default>(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            new_mode: || Box::new(M::default()),
            new_input: || Box::new(()),
            conversions: Vec::new(),
            last_input: LastInput::<()>(PhantomData).into(),
            game_figures: Vec::new(),
            player_figures: Vec::new(),
        }
    }

    /// Sets the type of its players' input.
    #[must_use]
    pub fn input<I: Input>(mut self) -> Self {
        self.new_input = || Box::new(I::default());
        self.last_input = LastInput::<I>(PhantomData).into();
        self
    }

    /// Lets actors read the players' input, an `I`, as a `J` too, so that a vehicle need not know the
    /// input of those who get into it. Only the `I` is sent.
    #[must_use]
    pub fn input_as<I: Input, J: Input>(mut self, convert: fn(&I) -> J) -> Self {
        self.conversions.push(Conversion::new(convert));
        self
    }

    /// Adds replicated figures to the game state. Each world makes one `T`.
    #[must_use]
    #[doc(alias = "game_state")]
    pub fn game_figures<T: Replicate>(mut self) -> Self {
        self.game_figures.push(Figures::<T>(PhantomData).into());
        self
    }

    /// Adds replicated figures to the player state. Each participant gets one `T`, and owns it.
    #[must_use]
    #[doc(alias = "player_state")]
    pub fn player_figures<T: Replicate>(mut self) -> Self {
        self.player_figures.push(Figures::<T>(PhantomData).into());
        self
    }

    /// The name that the designer sees.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A `GameMode` that names a kind of mode which the game has not registered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the GameMode asks for the kind of mode `{wanted}`, but this game has only: {known}")]
pub struct UnknownMode {
    wanted: String,
    known: String,
}

/// A game's identity and its kinds of mode. Peers must agree on the name and the version.
#[derive(Clone, Debug)]
pub struct Registry {
    name: String,
    version: String,
    modes: Vec<ModeKind>,
    pub(crate) lobby: ModeKind,
    spawn_policies: Vec<SpawnPolicyKind>,
    vocabulary: Vocabulary,
}

impl Registry {
    /// A game with no modes yet.
    pub fn new(name: impl Into<String>, version: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            version: version.into(),
            modes: Vec::new(),
            lobby: ModeKind::new::<DefaultLobbyMode>("lobby"),
            spawn_policies: SpawnPolicyKind::built_in(),
            vocabulary: Vocabulary::default(),
        }
    }

    /// Adds a kind of mode, in place of any with the same name.
    #[must_use]
    pub fn with_mode(mut self, kind: ModeKind) -> Self {
        match self.modes.iter_mut().find(|known| known.name == kind.name) {
            Some(known) => *known = kind,
            None => self.modes.push(kind),
        }
        self
    }

    /// Makes `M` the lobby's mode. Each stay in the lobby makes its own from the default value.
    ///
    /// The lobby has players, and no level, pawns or match states. So the hooks that matter there are
    /// `begin_play`, `tick`, `end_play`, `create_controller`, `player_joined`, `player_left`,
    /// `allow_switch` and `request_received`.
    #[must_use]
    pub fn with_lobby_mode<M: Mode + Default>(mut self) -> Self {
        self.lobby = ModeKind::new::<M>("lobby");
        self
    }

    /// Adds a spawn policy to `farthest`, `random` and `safest`, in place of any with the same name.
    #[must_use]
    pub fn with_spawn_policy(mut self, kind: SpawnPolicyKind) -> Self {
        self.spawn_policies
            .retain(|known| !known.name().eq_ignore_ascii_case(kind.name()));
        self.spawn_policies.push(kind);
        self
    }

    /// Adds a word to those of logic, as [`Vocabulary::with`] does.
    #[must_use]
    pub fn with_word(mut self, word: Word) -> Self {
        self.vocabulary = self.vocabulary.with(word);
        self
    }

    /// The words of logic.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub(crate) fn spawn_policy(&self, name: &str) -> Result<&SpawnPolicyKind, UnknownSpawnPolicy> {
        SpawnPolicyKind::find(&self.spawn_policies, name)
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game's version.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The kinds of mode, in the order of their registration.
    pub fn modes(&self) -> &[ModeKind] {
        &self.modes
    }

    /// The kind with this name; the first one for an empty name.
    pub fn mode(&self, name: &str) -> Result<&ModeKind, UnknownMode> {
        let found = self
            .modes
            .iter()
            .find(|kind| name.is_empty() || kind.name == name);
        found.ok_or_else(|| UnknownMode {
            wanted: name.into(),
            known: self
                .modes
                .iter()
                .map(ModeKind::name)
                .collect::<Vec<_>>()
                .join(", "),
        })
    }
}
