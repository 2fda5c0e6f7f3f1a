//! Getting into a vehicle and out of it. Who sits where is read from what is attached to it.

use fyrox::core::algebra::Vector3;
use fyrox_muster::prelude::*;

use crate::{ArenaTraits, Soldier, soldier};

/// How near its body one must be to get in, in metres.
const REACH: f32 = 1.4;
/// How far below a vehicle's origin the floor may be for someone to step out onto it, in metres.
const MAX_DROP: f32 = 2.0;

/// A seat for a driver, who possesses the vehicle, and a place for a gunner, who keeps their own
/// weapons. Use gets one in and out. Only allies ride together.
#[actor_script("c41f7a92-06d3-4e85-b7a1-9e2d58c3f621")]
#[derive(PartialEq)]
pub struct Seats {
    /// Where the driver's feet are, in metres along the vehicle's axes.
    pub driver: Vector3<f32>,

    /// The same for the gunner. Whoever comes up from behind this takes that place first.
    pub gunner: Vector3<f32>,

    /// The places at which people get out, in the order in which they are tried. The last resort is on top.
    pub exits: Vec<Vector3<f32>>,
}

impl Default for Seats {
    fn default() -> Self {
        let exits = [(1.6, 0.0), (-1.6, 0.0), (0.0, -2.3), (0.0, 2.3)];
        Self {
            driver: Vector3::new(0.0, -0.1, 0.35),
            gunner: Vector3::new(0.0, 0.3, -1.0),
            exits: exits.map(|(x, z)| Vector3::new(x, 0.0, z)).into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Drive,
    Ride,
    GetOut,
}

impl Actor for Seats {
    type State = ();

    fn usable(&self, _: &(), ctx: &UseContext<'_>) -> Option<Usable> {
        Some(match self.deed(ctx, ctx.id(), ctx.player())? {
            Deed::Drive => Usable::new("arena-drive").within(REACH),
            Deed::Ride => Usable::new("arena-ride").within(REACH),
            Deed::GetOut => Usable::new("arena-get-out"),
        })
    }

    fn used(&self, _: &mut (), ctx: &mut ActorContext<'_>, player: PlayerIndex) -> HookResult {
        let vehicle = ctx.id();
        let Some((soldier, deed)) = soldier::of(ctx, player).zip(self.deed(ctx, vehicle, player))
        else {
            return Ok(());
        };
        let seat = |at: Vector3<f32>| Attachment::to(vehicle).at(Transform::at(at.into()));
        match deed {
            Deed::Drive => {
                ctx.possess(player, vehicle)?;
                ctx.attach(soldier, seat(self.driver))?;
            }
            Deed::Ride => ctx.attach(soldier, seat(self.gunner).following(Follow::Position))?,
            Deed::GetOut => self.let_out(ctx, soldier),
        }
        Ok(())
    }

    fn authority_step(&self, _: &mut (), ctx: &mut ActorContext<'_>) -> HookResult {
        let vehicle = ctx.id();
        for rider in Self::riders(ctx, vehicle) {
            if !may_ride(ctx, vehicle, rider) {
                self.let_out(ctx, rider);
            }
        }
        // A mode may have teleported the driver's soldier away.
        if let Some(driver) = ctx.possessor(vehicle).map(|player| player.index)
            && let Some(soldier) = ctx.parked_pawn_of(driver)
            && Self::vehicle_of(ctx, soldier) != Some(vehicle)
        {
            ctx.unpossess(driver);
        }
        Ok(())
    }

    fn end_play(&self, _: &mut (), ctx: &mut ActorContext<'_>, _: EndReason) -> HookResult {
        for rider in Self::riders(ctx, ctx.id()) {
            self.let_out(ctx, rider);
        }
        Ok(())
    }
}

impl ActorScript for Seats {}

impl Seats {
    /// The vehicle that a soldier is in.
    pub fn vehicle_of(world: &World, soldier: ActorId) -> Option<ActorId> {
        let parent = world.attachment(soldier)?.parent;
        world.part::<Self>(parent).map(|_| parent)
    }

    /// The soldiers in a vehicle.
    pub fn riders(world: &World, vehicle: ActorId) -> Vec<ActorId> {
        let attached = world.attached_to(vehicle);
        attached
            .filter(|&it| world.part::<Soldier>(it).is_some())
            .collect()
    }

    /// Whether a soldier is fixed in a seat, and so is not free to turn.
    pub(crate) fn is_at_wheel(world: &World, soldier: ActorId) -> bool {
        world
            .attachment(soldier)
            .is_some_and(|it| it.follows == Follow::Pose)
    }

    fn deed(&self, world: &World, vehicle: ActorId, player: PlayerIndex) -> Option<Deed> {
        let soldier = soldier::of(world, player)?;
        if let Some(attachment) = world.attachment(soldier) {
            return (attachment.parent == vehicle).then_some(Deed::GetOut);
        }
        world
            .part::<Soldier>(soldier)
            .filter(|_| may_ride(world, vehicle, soldier))?;
        let riders = Self::riders(world, vehicle);
        let has_gunner = riders.iter().any(|&it| !Self::is_at_wheel(world, it));
        let (at, feet) = (
            world.transform(vehicle)?,
            world.transform(soldier)?.position,
        );
        let is_behind = (feet - at.position).dot(at.forward()) < self.gunner.z;
        match (world.possessor(vehicle).is_some(), has_gunner) {
            (true, true) => None,
            (true, false) => Some(Deed::Ride),
            (false, false) if is_behind => Some(Deed::Ride),
            (false, _) => Some(Deed::Drive),
        }
    }

    /// Stands a rider beside the vehicle. With no room anywhere, they stay in.
    fn let_out(&self, ctx: &mut ActorContext<'_>, soldier: ActorId) {
        let vehicle = ctx.id();
        let Some(place) = self.exit(ctx, soldier) else {
            return;
        };
        let player = ctx.possessor(soldier).map(|player| player.index);
        if let Some(driver) = player.filter(|&it| ctx.pawn_of(it) == Some(vehicle)) {
            ctx.unpossess(driver);
        }
        ctx.teleport(soldier, place);
        let velocity = ctx.velocity(vehicle).unwrap_or_default();
        if let Some(state) = ctx.state_mut::<Soldier>(soldier) {
            (state.motor.velocity, state.motor.grounded) = (velocity.with_y(0.0), false);
        }
    }

    fn exit(&self, ctx: &ActorContext<'_>, soldier: ActorId) -> Option<Transform> {
        let (at, heading) = (ctx.own_transform(), ctx.transform(soldier)?.yaw());
        let wall = |from, way, length| {
            let ray = Ray::new(from, way, length).on(CollisionLayer::Players);
            ctx.cast_ray(ray.ignoring(ctx.id()))
        };
        let beside = self.exits.iter().filter_map(|&exit| {
            let way = Quat::from_rotation_y(at.yaw()) * Vec3::from(exit);
            wall(at.position, way, way.length())
                .is_none()
                .then_some(())?;
            Some(wall(at.position + way, Vec3::NEG_Y, MAX_DROP)?.point)
        });
        let mut places = beside.chain([at.position + Vec3::Y * (self.gunner.y + 0.2)]);
        places.find_map(|feet| ctx.room_for(soldier, Transform::at(feet).facing(heading)))
    }
}

fn may_ride(world: &World, vehicle: ActorId, soldier: ActorId) -> bool {
    let team = |pawn| world.possessor(pawn).and_then(|player| player.team);
    let mut others = Seats::riders(world, vehicle)
        .into_iter()
        .filter(|&it| it != soldier);
    ArenaTraits::of(world, soldier).uses_vehicles
        && !others.any(|other| world.rules().are_opposed(team(soldier), team(other)))
}
