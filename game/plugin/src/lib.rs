//! Muster, the multiplayer match framework for Fyrox.
//!
//! A designer places a [`GameMode`](scripts::GameMode) and some [`PlayerStart`](scripts::PlayerStart)s in a scene and picks a game type.
//! Muster runs the rest on an authoritative server: joining, spawning, countdown, scoring, results.
//! A programmer supplies what is particular to the game:
//!
//! | To write | Implement | Register with |
//! |---|---|---|
//! | a thing in the match: a pawn, a door, a grenade | [`Actor`] and [`ActorScript`], with a [`Replicate`] state | [`Game::actor`] |
//! | what a player sends each tick, and from which buttons | [`Input`](input::Input) and [`Controls`](input::Controls) | [`Game::mode`] |
//! | changes to how a match runs | [`Mode`] | [`Game::mode`] |
//! | a bot | [`Brain`](bot::Brain) | [`Actor::brain`], on the bot's controller |
//! | an enemy | [`Brain`](bot::Brain) | [`Actor::brain`], on a prefab with the script [`Npc`](scripts::Npc) |
//! | an event, a condition or an action for designers | a [`Word`](logic::Word) | [`Game::word`] |
//! | a kind of objective | [`ObjectiveBehavior`](objective::ObjectiveBehavior) | [`Actor::as_objective`] |
//! | a way to choose starts | [`SpawnPolicy`](spawn::SpawnPolicy) | [`Game::spawn_policy`] |
//! | who may join | [`Authorizer`](auth::Authorizer) | [`Game::authorizer`] |
//!
//! The executor's whole `main` is [`Game::run`]:
//!
//! ```no_run
//! use fyrox_muster::prelude::*;
//!
//! #[derive(Clone, Default, Replicate)]
//! struct Push {
//!     #[net(min = -1, max = 1)]
//!     toward: Vec2,
//! }
//!
//! impl Input for Push {}
//!
//! #[derive(Default)]
//! struct Stick;
//!
//! impl Controls for Stick {
//!     type Input = Push;
//!
//!     fn input(&mut self, ctx: &ControlsContext<'_>) -> Push {
//!         Push { toward: ctx.devices.movement() }
//!     }
//! }
//!
//! #[derive(Default)]
//! struct Brawl;
//!
//! impl Mode for Brawl {}
//!
//! fn main() -> std::process::ExitCode {
//!     Game::new("brawl", "1.0").mode::<Stick>(ModeKind::new::<Brawl>("Brawl")).run()
//! }
//! ```
//!
//! A game that keeps its own `main` adds the plugin [`Muster`] instead, and calls its
//! [`Session`](client::Session).
//!
//! To test a game, load a map with [`Content`] and play it in a [`Harness`](testing::Harness): a real server and real
//! clients, in one process and in simulated time.
//!
//! # What is promised
//!
//! All that these pages show. Items that they hide, and the `muster-*` crates behind this one, may
//! change in any release.

// The rooms that are in every build hold parts that only an optional room calls. A build with all
// the features finds what nothing calls.
#![cfg_attr(
    not(all(feature = "menus", feature = "server", feature = "tools")),
    allow(dead_code, unused_imports)
)]

// The default screens name the public API as a game would.
#[cfg(feature = "menus")]
extern crate self as fyrox_muster;

#[doc(hidden)]
#[path = "internal/mod.rs"]
pub mod __internal;
mod cli;
#[cfg(feature = "client")]
pub mod client;
#[cfg(feature = "tools")]
mod import;
#[cfg(feature = "menus")]
mod menus;
mod presentation;
mod process;
mod scene;
#[cfg(feature = "server")]
mod server;
mod session;
#[cfg(feature = "tools")]
mod starters;

// A game, and its data.
pub use crate::scene::{content::Content, game::Game, scripts};
pub use muster_world::{ModeKind, Registry, UnknownMode};

// Actors.
pub use crate::presentation::actor_script::{ActorScript, PresentContext};
pub use muster_derive::actor_script;
pub use muster_world::{
    Actor, ActorContext, ActorId, Capsule, Carried, CharacterMotor, EndReason, Eye, MotorState,
    MoveIntent, Replicate, StepContext, Touch, Usable, UseContext, UsePrompt,
};

// Possession and attachment.
pub use muster_world::{AttachError, Attachment, Collision, Follow, PossessError};

// Physics.
pub use muster_world::{BodyMut, Contact, Overlap};

// Modes, and what they can do.
pub use muster_world::{
    Authority, Damage, Death, HookError, HookResult, IllegalMove, Joining, Mode, NewPlayer,
    PawnChoice, PawnDeath, PlayerError, PropertyError, Random, Removal, SpawnError, StateChange,
    Switch, SwitchTarget,
};

// Reading a match.
pub use muster_rules::scoring::Statistic;
pub use muster_world::{
    Combatant, DecidedBy, GameState, MatchState, Outcome, Phase, PlayerIndex, PlayerState, Ray,
    RayHit, Results, Role, Standing, Tally, Team, Winner, World, are_opposed,
};

// Time and space.
pub use muster_rules::time::BadTickRate;
pub use muster_world::{Now, Quat, Tick, TickRate, TickTimer, Transform, Vec2, Vec3};

// What is shown and heard.
#[cfg(feature = "client")]
pub use crate::client::muster::{MatchEvent, Muster};
pub use crate::{
    presentation::hud::{HudAccess, MarkedHit},
    presentation::sound::{Announcer, AnnouncerError, AnnouncerFault, Cue, SoundEffect},
};

/// Who may join: authorizers, passwords and tickets.
pub mod auth {
    pub use muster_world::{
        AnyAuthorizer, Authorized, Authorizer, Identity, JoinRequest, OpenDoor, Options, Password,
        PayloadError, Refusal,
    };

    pub use crate::session::tickets::{Ticket, TicketError, TicketKey, Tickets};
}

/// Bots: their brains, and finding the way.
pub mod bot {
    pub use muster_world::{
        AnyBrain, BakeError, Brain, BrainContext, Gait, Link, NavMesh, Path, Route, RouteStatus,
        Steering, Waypoint,
    };

    pub use crate::scene::nav_cache::NavCache;
}

/// The map check: of saved files with [`Content::check`], and of an open scene with a [`Surveyor`](check::Surveyor).
pub mod check {
    pub use crate::scene::{
        check::{
            Finding, FindingCode, Fix, Report, Severity, Support, Survey, SurveyError, Surveyor,
        },
        content::SceneCopy,
    };
}

/// What happens in a match, and a game's own messages.
pub mod event {
    pub use muster_world::{
        AnyMessage, Declined, DropReason, Elimination, EliminationKind, Event, EventKind,
        LONGEST_CHAT, LeaveReason, LogLine, Message, MessageError, Observation, Recipients,
        Request, RoundEnd, Spawn,
    };
}

/// What a player sends each tick, and the controls that make it.
pub mod input {
    pub use muster_world::{Input, LocalSlot, NoSuchSlot, WrongInput};

    pub use crate::{
        presentation::controls::{CameraAccess, Controls, ControlsContext, InputMode, Viewpoint},
        presentation::devices::{Action, Binding, Devices, PadButton, USE, Wheel},
    };
}

/// The words that players see, in their language.
pub mod language {
    pub use crate::presentation::language::{Argument, Language, Translations, system_languages};
}

/// Logic: the words of wires and rules, a game's own, and what they show.
pub mod logic {
    pub use muster_world::{
        Args, Audience, Banner, ClauseError, Counter, Cue, Fired, Holder, LogicNode, LogicRule,
        Marked, Marker, NodeKey, NodeState, Param, ParamKind, Phrase, Referent, Signal, Signature,
        Timer, TooManyVariables, VariableRule, Vocabulary, Wire, Word, WordKind,
    };
}

/// A map as the match has it: loaded from a scene, or built in code for a test.
pub mod map {
    pub use muster_space::{Joint, JointKind, JointMotor, ShapeError, SpaceError};
    pub use muster_world::PredictedBody;
    pub use muster_world::{
        Body, BodyKind, Collider, CollisionLayer, Device, DeviceFault, Digest, Map, MapBuilder,
        MapError, Medium, ModeSettings, Part, Prefab, PrefabId, PrefabRef, Shape, Shortfall,
        UnknownPrefab,
    };

    pub use muster_world::{
        Button, ButtonState, Door, DoorState, LayerFilter, Mover, MoverState, Opens, Repeat,
        Trigger, TriggerState,
    };

    #[cfg(feature = "tools")]
    pub use crate::import::pawn::{ModelPawn, PawnError};
    #[cfg(feature = "tools")]
    pub use crate::import::{GltfLevel, ImportError, ImportFault, ImportOptions, ImportedNode};
    pub use crate::scene::content::{
        DataFolderError, FindMapError, LoadError, LoadFault, LoadedMap, MapCard, SaveError, Visual,
    };
}

/// The server, the client and the lobby. [`Game::run`] drives them; a test or a host program may too.
pub mod net {
    pub use muster_world::{
        Application, Ban, Client, ClientStats, ConnectionId, Ending, HookFault, Limits, Lobby,
        LobbyError, LobbyGameType, LobbyPlan, MapSource, MatchPlan, Misprediction, OpenError,
        Opening, Server, ServerSettings, Status, TickError,
    };

    pub use crate::session::lan::search::{LanSearch, LanServer};
}

/// Making players' text safe to show.
pub mod text {
    pub use muster_rules::player::{MAX_NAME, display_name, plain_text};
}

/// Enemies and other characters that are no players, and the spawner that sends them in waves.
pub mod npc {
    pub use muster_world::{Npc, NpcDeath, NpcId, NpcKill, WaveGroup, WaveSpawner, WaveState};
}

/// Objectives as the match has them, and the trait for a game's own kinds.
pub mod objective {
    pub use muster_world::{
        Area, CourseProgress, Errand, Objective, ObjectiveAction, ObjectiveBehavior,
        ObjectiveContext, ObjectiveEvent, ObjectiveFault, ObjectiveKind, ObjectiveProfile,
        ObjectiveStatus, ObjectiveView, Occupant, PlacedObjective,
    };
}

/// Recorded matches, and playing them back.
pub mod replay {
    pub use muster_world::{KillCam, Playback, Replay, ReplayChunk, ReplayError, ReplayWarning};
}

/// Game types, their rules, and a game's own.
pub mod rules {
    pub use muster_rules::{
        game_type::{Catalogue, GameType, GameTypeError, Listing, LookUpError},
        rules::{GameRulesForm, Problem, RuleFault},
    };
    pub use muster_world::{
        CarriedBy, CheckpointRules, ChosenRules, ClassRules, Difference, Flaw, Flow, GameRules,
        ItemRules, LateJoin, ObjectiveRules, Points, RuleEntry, RuleError, RuleKind, RuleSchema,
        RuleTable, RuleTypes, Rules, SafestWeights, Scoring, TeamBalance, TeamLook, TeamRules, Tie,
        TraitRule, Traits, Watch, WonBy, ZoneRules,
    };

    pub use crate::{
        scene::custom_games::{CustomGameError, CustomGames, Replace},
        scene::game_type_asset::{GameTypeAsset, GameTypeResource},
    };
}

/// What a player chooses for themselves.
#[cfg(feature = "client")]
pub mod settings {
    pub use crate::client::settings::{ActionSets, Quality, Resolution, Settings, key_name};
}

/// Starts, and how one is chosen for a pawn.
pub mod spawn {
    pub use muster_world::{
        NewPawn, Occupancy, OtherPawn, PlacedSpawnZone, Restart, RestartFailure, RestartOutcome,
        ScoreTerm, SpawnChoice, SpawnContext, SpawnExplanation, SpawnPolicy, SpawnPolicyKind,
        Start, StartCandidate, StartId, StartScore, Threat, UnknownSpawnPolicy,
    };
}

/// Playing a match, showing its HUD and hearing it, with no window and in simulated time.
pub mod testing {
    pub use muster_world::{ClientId, Conditions, Harness, NewClient};

    #[cfg(feature = "client")]
    pub use crate::client::headless_scene::HeadlessScene;
    pub use crate::{
        presentation::hud::{Hud, HudFrame},
        presentation::sound::{Mixer, Prompter},
    };
}

/// How the menus look and sound: `data/menus.theme`.
pub mod theme {
    #[cfg(feature = "menus")]
    pub use crate::menus::ThemePreview;
    pub use crate::presentation::theme::{
        Screen, Theme, ThemeColors, ThemeError, ThemeFonts, ThemeScreens, ThemeSounds,
    };
}

/// The network that sessions run over: Muster's QUIC, or a game's own, such as a platform's relay.
pub mod transport {
    pub use muster_net::{
        Bytes, ChannelSecret, ClientEvent, ClientTransport, Disconnect, Fingerprint, IDLE_TIMEOUT,
        LinkStats, MAX_CLIENT_MESSAGE, MAX_CLOSE_REASON, MAX_SERVER_MESSAGE, MIN_DATAGRAM_SIZE,
        SendError, ServerEvent, ServerTransport,
    };

    pub use crate::{
        scene::transport::{
            Dialler, ListenOptions, Listener, MAX_INVITE, Transport, TransportError,
        },
        session::quic::Quic,
    };
}

/// Bot matches as fast as the machine allows, and reports on a map: what `executor playtest` runs.
#[cfg(feature = "tools")]
pub mod playtest {
    pub use muster_playtest::{
        Approach, BadSpawn, Balance, Batch, Bots, CauseRow, Cell, Change, Comparison, Estimate,
        FailedMatch, Figure, Figures, Finding, FindingKind, FloorPlan, Gain, Grade, Heat,
        Judgement, LogError, MatchLogs, MatchRow, ObjectiveRow, PickupRow, Playtest, PlaytestError,
        Progress, Report, ReportFileError, Spot, StartMove, StartRow, StrongPlace, Suspicion,
        Table, TableRow, TeamRow, Threshold, ThresholdError, Trials, TuneError, Tuner, Tuning,
        Unwalked, Verdict, baselines,
    };
}

/// The widgets that a HUD and a game's own screens are made of. A designer adds them to a `.ui` file in the editor.
pub mod widgets {
    #[cfg(feature = "menus")]
    pub use crate::menus::show_samples;
    pub use crate::presentation::hud::{
        Countdown, Crosshair, DamageDirection, Gauge, HitMarker, HudLook, KillCamBanner, KillFeed,
        Messages, NameTags, ObjectiveMarkers, ObjectiveState, Prompt, RequestButton, RespawnTimer,
        ResultsTable, RoundState, Scoreboard, Scores, SpawnProtection, StatusLine, UsePrompt,
        WidgetRequest, WinnerBanner,
    };
    pub use crate::presentation::menu_widgets::{
        FieldSource, ListSource, MenuAction, MenuButton, MenuFace, MenuField, MenuList, MenuPanel,
        MenuText, PanelCondition, PanelFill, TextColor, TextSource,
    };
}

/// What the code of a game needs, from Muster and from the engine: `use fyrox_muster::prelude::*`.
pub mod prelude {
    #[doc(no_inline)]
    pub use fyrox::{
        core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
        event::MouseButton,
        keyboard::KeyCode,
        script::ScriptTrait,
    };

    #[doc(no_inline)]
    pub use crate::{Attachment, Collision, Follow};

    #[doc(no_inline)]
    pub use crate::{
        Actor, ActorContext, ActorId, ActorScript, Authority, BodyMut, Capsule, Carried,
        CharacterMotor, Combatant, Contact, Damage, Death, EndReason, Eye, Game, GameState,
        HookResult, HudAccess, Joining, MatchState, Mode, ModeKind, MotorState, MoveIntent,
        NewPlayer, Now, Overlap, PawnDeath, Phase, PlayerIndex, PlayerState, PresentContext, Quat,
        Random, Ray, RayHit, Removal, Replicate, Role, SoundEffect, StepContext, Team, Tick,
        TickTimer, Touch, Transform, Usable, UseContext, Vec2, Vec3, Winner, World, actor_script,
        are_opposed,
        auth::{Authorized, Authorizer, JoinRequest, Refusal},
        bot::{AnyBrain, Brain, BrainContext, NavMesh, Route, RouteStatus, Steering},
        event::{EliminationKind, Event, EventKind, Message, Recipients, Request, RoundEnd},
        input::{
            Action, CameraAccess, Controls, ControlsContext, Input, InputMode, PadButton, Viewpoint,
        },
        map::{CollisionLayer, PrefabId, Shape},
        objective::{Errand, ObjectiveKind, ObjectiveView},
        rules::{RuleTable, Rules, Traits},
        scripts::PrefabAsset,
        spawn::{
            NewPawn, Restart, SpawnChoice, SpawnContext, SpawnPolicy, SpawnPolicyKind, StartId,
            Threat,
        },
    };
}
