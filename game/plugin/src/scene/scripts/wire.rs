//! A wire as a designer sets it, and the scripts that have wires.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::node::Node,
    script::Script,
};

use super::{Button, Counter, Door, Logic, Mover, StartTeam, Timer, Trigger, WaveSpawner};

/// On this event, if these conditions hold, do that to this node, after this delay.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "1d72a228-02c6-4aa8-b681-b40e33cb254f")]
#[visit(optional)]
#[non_exhaustive]
pub struct Wire {
    /// The event: one of this node's, such as `uses`, or one of the match's, such as `round_begins`.
    #[reflect(tag = "event")]
    pub when: String,

    /// What must be so, such as `is red`, with `;` between conditions. It may be empty.
    #[reflect(display_name = "If", tag = "condition")]
    pub only_if: String,

    /// The action, such as `open`.
    #[reflect(display_name = "Do", tag = "action")]
    pub action: String,

    /// The node that it is done to. Unassigned: this one.
    pub target: Handle<Node>,

    /// Seconds from the event to the action.
    #[reflect(
        display_name = "Delay (s)",
        min_value = 0.0,
        max_value = 86400.0,
        step = 0.25
    )]
    pub delay: f32,
}

impl Wire {
    /// One that acts at once. A `target` of `Handle::NONE` is the wire's own node.
    pub fn new(when: impl Into<String>, action: impl Into<String>, target: Handle<Node>) -> Self {
        Self {
            when: when.into(),
            action: action.into(),
            target,
            ..Self::default()
        }
    }

    /// The same, after a delay.
    #[must_use]
    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// The same, only if these conditions hold.
    #[must_use]
    pub fn only_if(self, conditions: impl Into<String>) -> Self {
        Self {
            only_if: conditions.into(),
            ..self
        }
    }
}

/// The fields that every script with wires has.
pub(crate) struct Wired<'a> {
    pub enabled: bool,
    pub tags: &'a str,
    pub wires: &'a [Wire],
    pub side: StartTeam,
}

impl<'a> Wired<'a> {
    pub fn of(script: &'a Script) -> Option<Self> {
        macro_rules! read {
            ($kind:ty, $side:expr) => {
                if let Some(script) = script.cast::<$kind>() {
                    let side: fn(&$kind) -> StartTeam = $side;
                    return Some(Self {
                        enabled: *script.enabled,
                        tags: &script.tags,
                        wires: &script.wires,
                        side: side(script),
                    });
                }
            };
        }
        read!(Trigger, |it| *it.side);
        read!(Button, |it| *it.side);
        read!(Door, |it| *it.side);
        read!(Mover, |_| StartTeam::Any);
        read!(Timer, |_| StartTeam::Any);
        read!(Counter, |_| StartTeam::Any);
        read!(WaveSpawner, |_| StartTeam::Any);
        read!(Logic, |_| StartTeam::Any);
        None
    }
}

/// The wires of a script, if it is of a kind that has them.
pub fn wires_of(script: &Script) -> Option<&[Wire]> {
    Some(Wired::of(script)?.wires)
}

/// The tags of such a script, with spaces between them.
pub fn tags_of(script: &Script) -> Option<&str> {
    Some(Wired::of(script)?.tags)
}
