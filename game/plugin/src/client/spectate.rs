//! The camera of someone who has no pawn: the dead watch their killer, spectators whom they like,
//! and those who are out whom the rules allow.

use std::f32::consts::FRAC_PI_2;

use muster_world::{ActorId, EventKind, Eye, PlayerIndex, Quat, Ray, Role, Vec3, World};

use super::input::{FREE_CAMERA, WATCH_NEXT};
use crate::presentation::{controls::ControlsContext, devices::Action};

/// Metres behind a watched pawn, and above its eye.
const BEHIND: f32 = 3.5;
const ABOVE: f32 = 0.6;
/// Metres a second.
const FLYING_SPEED: f32 = 12.0;
/// Seconds in which the camera closes half the way to where it wants to be.
const HALF_LIFE: f32 = 0.08;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Target {
    /// Nobody yet: a spectator is shown the first pawn that there is.
    #[default]
    Undecided,
    Player(PlayerIndex),
    Free,
}

#[derive(Debug, Default)]
pub(super) struct Spectator {
    target: Target,
    /// Where the camera was in the last frame, with a pawn or without.
    eye: Option<Eye>,
    was_down: Vec<Action>,
    /// Whether the replay viewer chooses the target.
    is_directed: bool,
}

impl Spectator {
    /// Whom the camera follows.
    pub fn watching(&self) -> Option<PlayerIndex> {
        match self.target {
            Target::Player(player) => Some(player),
            _ => None,
        }
    }

    /// Has it follow a player, or with none fly, whatever happens and whatever is pressed.
    pub fn direct(&mut self, player: Option<PlayerIndex>) {
        (self.target, self.is_directed) = (player.map_or(Target::Free, Target::Player), true);
    }

    /// Moves the camera for one frame. `own` is where the game's controls have put it, if anywhere.
    pub fn update(&mut self, ctx: &ControlsContext<'_>, own: Option<Eye>) -> Eye {
        let eye = match own {
            Some(eye) => {
                self.target = Target::Undecided;
                self.note_killer(ctx);
                eye
            }
            None => self.watch(ctx),
        };
        *self.eye.insert(eye)
    }

    fn watch(&mut self, ctx: &ControlsContext<'_>) -> Eye {
        self.note_killer(ctx);
        let me = ctx.player(ctx.me).filter(|_| !self.is_directed);
        if me.is_some_and(|me| me.role == Role::Spectator || me.is_out()) {
            self.choose(ctx);
        }
        let last = self.eye.unwrap_or_else(|| overview(ctx));
        match self.target {
            Target::Free => fly(ctx, last),
            Target::Player(player) => ctx
                .pawn_of(player)
                .and_then(|pawn| chase(ctx, pawn, last))
                .unwrap_or(last),
            Target::Undecided => last,
        }
    }

    fn note_killer(&mut self, ctx: &ControlsContext<'_>) {
        for event in ctx.events {
            if let EventKind::Elimination(death) = &event.kind
                && death.victim == ctx.me
            {
                self.target = death.killer.map_or(Target::Undecided, Target::Player);
            }
        }
    }

    fn choose(&mut self, ctx: &ControlsContext<'_>) {
        let down: Vec<_> = [WATCH_NEXT, FREE_CAMERA]
            .into_iter()
            .filter(|&action| ctx.devices.is_down(action))
            .collect();
        let was_down = std::mem::replace(&mut self.was_down, down);
        let is_pressed = |action| self.was_down.contains(&action) && !was_down.contains(&action);
        let is_free = ctx.watches_freely(ctx.me);
        let has_gone = match self.target {
            Target::Player(player) => {
                let is_in = ctx.player(player).is_some_and(|player| !player.is_out());
                !is_in || !is_free && !ctx.may_watch(ctx.me, player)
            }
            Target::Free => !is_free,
            Target::Undecided => false,
        };
        if is_pressed(FREE_CAMERA) && self.target != Target::Free && is_free {
            self.target = Target::Free;
        } else if is_pressed(WATCH_NEXT)
            || is_pressed(FREE_CAMERA)
            || has_gone
            || self.target == Target::Undecided
        {
            let mut alive = ctx
                .players()
                .iter()
                .map(|player| player.index)
                .filter(|&player| ctx.may_watch(ctx.me, player));
            let next = alive
                .clone()
                .find(|&player| Some(player) > self.watching())
                .or_else(|| alive.next());
            self.target = next.map_or(Target::Undecided, Target::Player);
        }
    }
}

/// A first view of the map, from over one of its starts.
fn overview(world: &World) -> Eye {
    let start = world
        .map()
        .starts()
        .first()
        .map(|start| start.transform)
        .unwrap_or_default();
    Eye {
        position: start.position + Vec3::Y * 1.7,
        direction: start.forward(),
    }
}

fn fly(ctx: &ControlsContext<'_>, from: Eye) -> Eye {
    let (look, movement) = (ctx.devices.look(), ctx.devices.movement());
    let yaw = from.direction.x.atan2(from.direction.z) - look.x;
    let pitch = (from.direction.y.clamp(-1.0, 1.0).asin() + look.y)
        .clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01);
    let rotation = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch);
    let step = rotation * Vec3::new(-movement.x, 0.0, movement.y) * FLYING_SPEED * ctx.dt;
    Eye {
        position: from.position + step,
        direction: rotation * Vec3::Z,
    }
}

/// Over the shoulder of `pawn`, and never behind a wall. A pawn with no eye is seen from where the camera is.
fn chase(ctx: &ControlsContext<'_>, pawn: ActorId, from: Eye) -> Option<Eye> {
    let (head, facing, distance) = match ctx.eye(pawn) {
        Some(eye) => (eye.position, eye.direction, BEHIND),
        None => (
            ctx.transform(pawn)?.position,
            from.direction.with_y(0.0).normalize_or(Vec3::Z) - Vec3::Y * 0.5,
            2.0 * BEHIND,
        ),
    };
    let share = 1.0 - 0.5_f32.powf(ctx.dt / HALF_LIFE);
    let direction = from
        .direction
        .lerp(facing.normalize_or(Vec3::Z), share)
        .normalize_or(Vec3::Z);
    let back = Vec3::Y * ABOVE - direction * distance;
    let wall = ctx.cast_ray(
        Ray::new(head, back, back.length())
            .level_only()
            .on(muster_space::CollisionLayer::Sight),
    );
    let reach = wall.map_or(back.length(), |wall| (wall.distance - 0.3).max(0.0));
    Some(Eye {
        position: head + back.normalize_or_zero() * reach,
        direction,
    })
}
