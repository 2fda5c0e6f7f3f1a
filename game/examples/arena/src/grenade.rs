//! A grenade in flight: its fuse and its blast.

use fyrox_muster::prelude::*;

use crate::{GrenadePouch, Hull, Soldier, soldier};

/// What pulls on dynamic bodies, in m/s².
pub(crate) const GRAVITY: f32 = 9.81;
/// Seconds for which a burst grenade stays, unseen, so that a client that loses a few snapshots
/// still sees it burst.
const LINGER: f32 = 0.3;
/// The share of a soldier's knockback that a vehicle gets.
const VEHICLE_KNOCKBACK: f32 = 0.4;

/// Bursts when its fuse runs out, and hurts every soldier and vehicle in sight of it, its thrower too.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6a94d2-e378-41fc-85b9-c4d2176fa805")]
#[visit(optional)]
pub struct Grenade {
    /// Seconds from the throw to the burst.
    #[reflect(
        display_name = "Fuse (s)",
        min_value = 0.0,
        max_value = 60.0,
        step = 0.1
    )]
    pub fuse: f32,

    /// Points of health that it takes at its centre. They fall evenly to none at its radius.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 5.0)]
    pub damage: f32,

    /// How far the blast reaches, in metres, measured to a soldier's chest.
    #[reflect(
        display_name = "Radius (m)",
        min_value = 0.1,
        max_value = 100.0,
        step = 0.5
    )]
    pub radius: f32,

    /// The speed that it gives a soldier at its centre, in metres a second. It falls as the damage does.
    #[reflect(
        display_name = "Knockback (m/s)",
        min_value = 0.0,
        max_value = 100.0,
        step = 0.5
    )]
    pub knockback: f32,
}

impl Default for Grenade {
    fn default() -> Self {
        Self {
            fuse: 2.0,
            damage: 180.0,
            radius: 5.5,
            knockback: 14.0,
        }
    }
}

/// How a [`Grenade`] stands.
#[derive(Clone, Debug, Default, Replicate)]
pub struct GrenadeState {
    /// Whether it has gone off.
    pub has_burst: bool,
    /// The pawn that threw it, whose player has been shown a [`Flight`](crate::Flight) meanwhile.
    pub thrown_by: Option<ActorId>,
    /// Who answers for it, as they were when they threw it. Only the server knows.
    #[net(local)]
    pub thrower: Option<Combatant>,
    /// The word of the weapon that fired it, if one did.
    #[net(local)]
    pub(crate) cause: Option<String>,
    /// What it struck, which takes the whole blast.
    #[net(local)]
    struck: Option<ActorId>,
    /// Runs until the burst, and then until the actor goes.
    #[net(local)]
    timer: TickTimer,
}

impl GrenadeState {
    /// Cuts the fuse short.
    pub(crate) fn set_off(&mut self, struck: Option<ActorId>) {
        (self.timer, self.struck) = (TickTimer::NONE, struck);
    }
}

impl Actor for Grenade {
    type State = GrenadeState;

    fn threat(&self, state: &GrenadeState, transform: &Transform) -> Option<Threat> {
        (!state.has_burst).then(|| Threat::new(transform.position, self.radius))
    }

    fn begin_play(&self, state: &mut GrenadeState, ctx: &mut ActorContext<'_>) -> HookResult {
        state.timer = TickTimer::from_seconds(ctx.now(), self.fuse);
        Ok(())
    }

    fn authority_step(&self, state: &mut GrenadeState, ctx: &mut ActorContext<'_>) -> HookResult {
        if state.timer.is_running(ctx.now()) {
            return Ok(());
        }
        let (id, centre) = (ctx.id(), ctx.own_transform().position);
        if state.has_burst {
            ctx.destroy(id);
            return Ok(());
        }
        (state.has_burst, state.timer) = (true, TickTimer::from_seconds(ctx.now(), LINGER));
        ctx.set_velocity(id, Vec3::ZERO);
        let mut targets = ctx.actors_within(centre, self.radius);
        // It struck them where its shooter saw them, which they may since have left.
        targets.extend(state.struck.filter(|struck| !targets.contains(struck)));
        let cause = state.cause.take().unwrap_or(GrenadePouch::WORD.into());
        for target in targets {
            let Some(push) = self.push_on(ctx, target, state.struck == Some(target)) else {
                continue;
            };
            let damage = Damage::new(target, self.damage * push.length(), cause.clone());
            ctx.damage(damage.by(state.thrower).coming_from(centre));
            if let Some(body) = ctx.state_mut::<Soldier>(target) {
                body.motor.velocity += push * self.knockback;
            } else if ctx.part::<Hull>(target).is_some() {
                let mut body = ctx.body_of(target);
                body.set_velocity(body.velocity() + push * self.knockback * VEHICLE_KNOCKBACK);
            }
        }
        Ok(())
    }
}

impl Grenade {
    /// The way that the blast throws `target`, as long as the share of its strength that arrives.
    fn push_on(&self, ctx: &ActorContext<'_>, target: ActorId, is_struck: bool) -> Option<Vec3> {
        let centre = ctx.own_transform().position;
        if ctx.part::<Hull>(target).is_some() {
            let way = ctx.transform(target)?.position - centre;
            let hit = ctx.cast_ray(Ray::new(centre, way, self.radius).ignoring(ctx.id()));
            let hit = hit.filter(|hit| hit.actor == Some(target));
            let distance = is_struck.then_some(0.0).or(hit.map(|hit| hit.distance))?;
            return Some(way.normalize_or(Vec3::Y) * (1.0 - distance / self.radius));
        }
        let (chest, head) = (soldier::chest(ctx, target)?, ctx.eye(target)?.position);
        let share = if is_struck {
            1.0
        } else {
            1.0 - centre.distance(chest) / self.radius
        };
        let is_exposed = is_struck
            || (share > 0.0 && [chest, head].into_iter().any(|point| reaches(ctx, point)));
        is_exposed.then(|| (chest - centre).normalize_or(Vec3::Y) * share)
    }
}

/// Whether only soldiers and monsters are between the grenade and `point`.
fn reaches(ctx: &ActorContext<'_>, point: Vec3) -> bool {
    // A line of sight from the centre would end on the grenade's own body.
    let centre = ctx.own_transform().position;
    let ray = Ray::new(centre, point - centre, centre.distance(point)).ignoring(ctx.id());
    ctx.cast_ray(ray).is_none_or(|hit| {
        let is_flesh = |actor| ctx.part::<Soldier>(actor).is_some() || ctx.npc(actor).is_some();
        hit.actor.is_some_and(is_flesh) && ctx.is_clear(hit.point, point, CollisionLayer::Shots)
    })
}

impl ScriptTrait for Grenade {}

impl ActorScript for Grenade {}
