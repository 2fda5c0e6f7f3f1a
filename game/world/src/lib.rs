//! Muster's match: actors, modes and their hooks, the tick, and the session around them.
//!
//! A [`Map`] is compiled from a scene and never changes. A [`Server`] plays one match after another
//! on it, each with its own [`World`] and [`Mode`], and a [`Client`] mirrors that world. Nothing here
//! knows of the engine, reads a clock or blocks, so the [`Harness`] runs all of it in simulated time.
//!
//! One tick, in order: receive; admit; respawn; apply input; every actor's `step`; every actor's
//! `authority_step`; damage and deaths; physics, touches and the kill height; objectives; the
//! mode's `tick`; logic; changes of team; judge; traits; send events and snapshots.
//!
//! Games use this crate through `fyrox-muster`, which lists the part of it that is promised. That
//! takes in every method of a listed type, so what only Muster calls is a free function.

mod actor;
mod authority;
mod authorize;
mod brain;
mod client;
mod device;
mod digest;
mod error;
mod event;
mod game_state;
mod harness;
mod input;
mod lobby;
mod log;
mod logic;
mod map;
mod message;
mod mode;
mod npc;
mod objective;
mod options;
mod physics;
mod property;
mod protocol;
mod random;
mod registry;
mod replay;
mod replicate;
mod server;
mod spawn;
mod usage;
mod world;

pub use glam::{Quat, Vec2, Vec3};
pub use muster_derive::Replicate;
pub use muster_nav::{
    BakeError, Gait, Link, NavMesh, Path, Route, RouteStatus, Steering, Waypoint, dead_end,
    spread_points, walker_of,
};
pub use muster_net::{Conditions, ConnectionId};
pub use muster_rules::{
    logic::{
        ClauseError, LogicRule, Param, ParamKind, Referent, Signature, VariableRule, WordKind,
    },
    match_state::{IllegalMove, MatchState, Phase},
    parts::{
        CarriedBy, CheckpointRules, ClassRules, Flaw, Flow, ItemRules, LateJoin, ObjectiveRules,
        Points, Scoring, TeamBalance, TeamLook, TeamRules, TraitRule, Traits, Watch, WonBy,
        ZoneRules,
    },
    player::{PlayerIndex, Role},
    rules::{
        Difference, GameRules, RuleEntry, RuleError, RuleKind, RuleSchema, RuleTable, RuleTypes,
        Rules, SafestWeights, Tie,
    },
    scoring::{Combatant, EliminationKind, Tally},
    seats::Limits,
    starts::Occupancy,
    teams::{Team, are_opposed},
    time::{Now, Tick, TickRate, TickTimer},
    verdict::{Outcome, Winner},
};
pub use muster_space::{
    Body, BodyKind, Capsule, CharacterMotor, Collider, Collision, CollisionLayer, Joint, JointKind,
    JointMotor, Medium, MotorState, MoveIntent, Shape, Transform,
};

pub use crate::{
    actor::{Actor, ActorId, EndReason, Eye, Part, StepContext, Touch},
    authority::{
        ActorContext, AttachError, Authority, Damage, Death, NewPlayer, PawnChoice, PawnDeath,
        PlayerError, PossessError, Removal, RestartFailure, RestartOutcome, SpawnError, Switch,
        SwitchTarget,
    },
    authorize::{
        AnyAuthorizer, Authorized, Authorizer, Identity, JoinRequest, OpenDoor, Password,
        PayloadError, Refusal,
    },
    brain::{AnyBrain, Brain, BrainContext},
    client::{Application, Client, ClientStats, Ending, KillCam, MapSource, Misprediction, Status},
    device::{
        Button, ButtonState, Carried, Device, DeviceFault, Door, DoorState, Mover, MoverState,
        Opens, Repeat, Trigger, TriggerState, doors_between, relative_pose, validate_devices,
    },
    digest::Digest,
    error::{HookError, HookFault, HookResult, TickError},
    event::{
        Declined, DropReason, Elimination, Event, EventKind, LONGEST_CHAT, LeaveReason, RoundEnd,
        Spawn,
    },
    game_state::{DecidedBy, GameState, PlayerState, Results, Standing},
    harness::{ClientId, Harness, NewClient},
    input::{Input, WrongInput},
    lobby::{Lobby, LobbyGameType},
    log::LogLine,
    logic::{
        Args, Audience, Banner, Counter, Cue, Fired, Holder, LogicFault, LogicNode, LogicUse,
        Marked, Marker, NodeKey, NodeState, Origin, Phrase, Signal, Timer, TooManyVariables,
        Vocabulary, Wire, Word, survey_logic,
    },
    map::{
        ChosenRules, LayerFilter, Map, MapBuilder, MapError, ModeSettings, NavStore,
        PlacedObjective, Prefab, PrefabId, PrefabRef, Shortfall, Start, StartId, UnknownPrefab,
        bake_navigation, bake_navigation_for, built_level, npc_walkers, opening_space,
        played_starts, prefabs_of, sensing_space, set_built_level, with_starts,
    },
    message::{AnyMessage, Message, MessageError, Recipients, Request},
    mode::{Joining, Mode, StateChange},
    npc::{
        Npc, NpcDeath, NpcId, NpcKill, WaveGroup, WaveSpawner, WaveState, npc_name, placed_spawners,
    },
    objective::{
        Area, CourseProgress, Errand, Objective, ObjectiveAction, ObjectiveBehavior,
        ObjectiveContext, ObjectiveEvent, ObjectiveFault, ObjectiveKind, ObjectiveProfile,
        ObjectiveState, ObjectiveStatus, ObjectiveView, Occupant, objective_of,
    },
    options::Options,
    physics::{BodyMut, Contact, PredictedBody},
    property::PropertyError,
    protocol::{LocalSlot, NoSuchSlot},
    random::Random,
    registry::{ModeKind, Registry, UnknownMode},
    replay::{Playback, Replay, ReplayChunk, ReplayError, ReplayWarning},
    replicate::Replicate,
    server::{
        Ban, LobbyError, LobbyPlan, MatchPlan, Observation, OpenError, Opening, Server,
        ServerSettings,
    },
    spawn::{
        NewPawn, OtherPawn, PlacedSpawnZone, Restart, ScoreTerm, SpawnChoice, SpawnContext,
        SpawnExplanation, SpawnPolicy, SpawnPolicyKind, StartCandidate, StartScore, Threat,
        UnknownSpawnPolicy,
    },
    usage::{Usable, UseContext, UsePrompt},
    world::{Attachment, Follow, Overlap, Ray, RayHit, World},
};

pub use crate::world::{NamedField, rollbacks};

/// What the code that `#[derive(Replicate)]` writes refers to. It is no part of the API.
#[doc(hidden)]
pub mod __internal {
    pub use crate::replicate::{Coding, Element, Field, Group, Makeup, Words};
}
