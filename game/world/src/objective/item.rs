//! Items: taking, carrying, throwing, returning, capturing and planting them.

use glam::Vec3;
use muster_rules::{
    player::PlayerIndex,
    rules::Rules,
    scoring::{Combatant, Statistic},
    teams::Team,
    time::TickTimer,
};

use super::{
    Errand, Objective, ObjectiveAction, ObjectiveBehavior, ObjectiveContext, ObjectiveProfile,
    ObjectiveView, Occupant,
    destination::accepts,
    errand::{as_seen_by, attacks},
    flight::{Flight, Landing, MAX_FALL},
};
use crate::{CollisionLayer, HookResult, Map, PlayerState, Ray, Replicate, Usable, World};

/// The height, in metres, at which nothing of the level may be between a pawn and an item that it touches.
const REACHING_HEIGHT: f32 = 1.0;

#[derive(Debug)]
pub(super) struct Item;

/// What an item keeps for itself.
#[derive(Clone, Debug, Default, Replicate)]
#[net(crate = crate)]
pub(super) struct ItemState {
    /// Ticks carried since the last points.
    #[net(local)]
    carried: u32,
    /// Who has just let go of it, and cannot take it again before they have left it or it has landed.
    let_go_by: Option<PlayerIndex>,
    /// Whether its carrier had Use up on the last tick, so that what is left of a hold throws nothing.
    #[net(local)]
    may_throw: bool,
    #[net(local)]
    flight: Option<Flight>,
    #[net(local)]
    planter: Option<Combatant>,
}

/// What a player can do to an item from where they are.
#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Take,
    Return,
    Deliver,
    Defuse,
}

impl Deed {
    /// What someone with this errand does on getting to the item, or with it to a destination.
    fn of(errand: Errand) -> Option<Self> {
        match errand {
            Errand::Take => Some(Self::Take),
            Errand::Return => Some(Self::Return),
            Errand::Keep => Some(Self::Deliver),
            Errand::Defuse => Some(Self::Defuse),
            _ => None,
        }
    }

    fn is_in_reach(
        self,
        world: &World,
        item: &ObjectiveView<'_>,
        team: Option<Team>,
        feet: Vec3,
    ) -> bool {
        if self == Self::Deliver {
            let is_here =
                |place: ObjectiveView<'_>| place.contains(feet) && accepts(world, &place, team);
            return world.objectives().any(is_here) && !world.is_capture_blocked(team);
        }
        let way = item.position - feet;
        let reach = || {
            Ray::new(feet + Vec3::Y * REACHING_HEIGHT, way, way.length())
                .level_only()
                .on(CollisionLayer::Players)
        };
        item.contains(feet) && (way.length() < 0.01 || world.cast_ray(reach()).is_none())
    }

    /// For how long Use must be held, or 0 if a touch is enough; and the key of the prompt.
    fn effort(self, rules: &Rules) -> (f32, &'static str) {
        let items = &rules.items;
        match self {
            Self::Take => (items.take_seconds, "use-take"),
            Self::Return => (0.0, ""),
            Self::Deliver if items.fuse_seconds > 0.0 => (items.deliver_seconds, "use-plant"),
            Self::Deliver => (items.deliver_seconds, "use-deliver"),
            Self::Defuse => (items.defuse_seconds, "use-defuse"),
        }
    }
}

impl ObjectiveBehavior for Item {
    type State = ItemState;

    fn profile(&self, _: &Rules) -> ObjectiveProfile {
        ObjectiveProfile::portable("item")
    }

    fn errand(
        &self,
        state: &ItemState,
        world: &World,
        item: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Errand> {
        let must_leave = item.is_dropped && state.let_go_by == Some(player.index);
        errand(world, item, player).filter(|_| !must_leave)
    }

    fn is_played(&self, item: &Objective, _: &Map, rules: &Rules) -> bool {
        let only_side = rules.team_named(&rules.items.side);
        item.answers_to(&rules.items.tag, rules) && (only_side.is_none() || item.side == only_side)
    }

    fn tick(&self, state: &mut ItemState, ctx: &mut ObjectiveContext<'_>) -> HookResult {
        if let Some(carrier) = ctx.status.carrier.and_then(|carrier| ctx.occupant(carrier)) {
            state.may_throw = !ctx.is_using(carrier.who.player());
            state.carried = (state.carried + 1) % u32::from(ctx.now().rate.per_second());
            if state.carried == 0 {
                ctx.award(carrier.who, ctx.rules().scoring.carry);
                ctx.count(carrier.who.player(), Statistic::CarrySeconds);
            }
        }
        // Logic may have sent it home or given it to someone.
        state.flight.take_if(|_| !ctx.status.is_dropped);
        state.let_go_by.take_if(|_| !ctx.status.is_dropped);
        match state.flight.as_mut().and_then(|flight| flight.step(ctx)) {
            Some(Landing::At(floor)) => {
                state.let_go_by = None;
                land(state, ctx, floor + Vec3::Y * 0.1);
            }
            Some(Landing::Lost) => finish(state, ctx, ObjectiveAction::Returned, None),
            None => {}
        }
        let (item, mut near) = (ctx.view(), ctx.inside());
        state
            .let_go_by
            .take_if(|player| near.iter().all(|it| it.who.player() != *player));
        near.retain(|it| Some(it.who.player()) != state.let_go_by);
        let distance = |it: &Occupant| it.feet.distance_squared(item.position);
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let by_touch = near.into_iter().find_map(|it| {
            let deed = deed_of(ctx, &item, ctx.player(it.who.player())?)?;
            (deed.effort(ctx.rules()).0 <= 0.0).then_some((it, deed))
        });
        match by_touch {
            Some((by, deed)) => perform(state, ctx, by, deed),
            None if ctx.status.fuse.expired(ctx.now()) => {
                let planter = state.planter;
                finish(state, ctx, ObjectiveAction::Detonated, planter);
            }
            None if ctx.status.timer.expired(ctx.now()) => {
                finish(state, ctx, ObjectiveAction::Returned, None)
            }
            None => {}
        }
        Ok(())
    }

    fn usable(
        &self,
        _: &ItemState,
        world: &World,
        item: &ObjectiveView<'_>,
        player: &PlayerState,
    ) -> Option<Usable> {
        let rules = world.rules();
        match deed_of(world, item, player).map(|deed| deed.effort(rules)) {
            Some((seconds, label)) => {
                (seconds > 0.0).then(|| Usable::new(label).held_for(seconds).anywhere())
            }
            // Or a hold would go on after they had left the destination.
            None if world
                .holds()
                .any(|hold| (hold.0, hold.1) == (player.index, item.actor)) =>
            {
                None
            }
            None => (rules.items.throw_speed > 0.0 && item.carrier == Some(player.index))
                .then(|| Usable::new("use-throw").anywhere()),
        }
    }

    fn used(
        &self,
        state: &mut ItemState,
        ctx: &mut ObjectiveContext<'_>,
        user: Occupant,
    ) -> HookResult {
        let player = ctx.player(user.who.player());
        match player.and_then(|player| deed_of(ctx, &ctx.view(), player)) {
            Some(deed) => perform(state, ctx, user, deed),
            None if state.may_throw && ctx.status.carrier == Some(user.who.player()) => {
                throw(state, ctx, user)
            }
            None => {}
        }
        Ok(())
    }

    fn let_go(
        &self,
        state: &mut ItemState,
        ctx: &mut ObjectiveContext<'_>,
        feet: Vec3,
    ) -> HookResult {
        // Whoever has died comes back elsewhere.
        let carrier = ctx.status.carrier.filter(|&it| ctx.occupant(it).is_some());
        loosen(state, ctx, carrier);
        land(state, ctx, feet);
        Ok(())
    }
}

/// Whether the team with the side `side` of the map may carry an item that is on the side `owner`.
pub(crate) fn may_take_part(rules: &Rules, side: Option<Team>, owner: Option<Team>) -> bool {
    let attackers = rules.team_named(&rules.items.attackers);
    (attackers.is_none() || !rules.are_opposed(side, attackers))
        && rules.items.may_carry(as_seen_by(rules, side, owner), owner)
}

pub(super) fn may_carry(world: &World, team: Option<Team>, owner: Option<Team>) -> bool {
    let rules = world.rules();
    attacks(world, &rules.items.attackers, team)
        && rules.items.may_carry(as_seen_by(rules, team, owner), owner)
}

fn errand(world: &World, item: &ObjectiveView<'_>, player: &PlayerState) -> Option<Errand> {
    let rules = world.rules();
    if item.fuse.is_set() {
        let is_ours = item.owner == Some(world.party_of(player));
        return Some(if is_ours {
            Errand::Guard
        } else {
            Errand::Defuse
        });
    }
    let defends = !attacks(world, &rules.items.attackers, player.team);
    match item.carrier {
        Some(carrier) if carrier == player.index => Some(Errand::Keep),
        Some(carrier) => match rules.are_opposed(player.team, world.player(carrier)?.team) {
            true => (!rules.items.hides_carrier).then_some(Errand::Chase),
            false => Some(Errand::Escort),
        },
        None if may_carry(world, player.team, item.team()) => world
            .carried_by(player.index)
            .is_none()
            .then_some(Errand::Take),
        None if item.is_dropped && rules.items.touch_returns => Some(Errand::Return),
        // At home it is where the attackers begin.
        None if defends && item.is_at_home() && item.team() != player.team => None,
        None => Some(Errand::Guard),
    }
}

/// What a player can do to it from where they stand.
fn deed_of(world: &World, item: &ObjectiveView<'_>, player: &PlayerState) -> Option<Deed> {
    let feet = world.transform(player.pawn?)?.position;
    Deed::of(errand(world, item, player)?)
        .filter(|deed| deed.is_in_reach(world, item, player.team, feet))
}

fn perform(state: &mut ItemState, ctx: &mut ObjectiveContext<'_>, by: Occupant, deed: Deed) {
    let fuse = ctx.rules().items.fuse_seconds;
    match deed {
        Deed::Take => {
            ctx.report(ObjectiveAction::Taken, by.who);
            *state = ItemState::default();
            let status = &mut ctx.status;
            (status.carrier, status.is_dropped, status.timer) =
                (Some(by.who.player()), false, TickTimer::NONE);
        }
        Deed::Return => finish(state, ctx, ObjectiveAction::Returned, Some(by.who)),
        Deed::Defuse => finish(state, ctx, ObjectiveAction::Defused, Some(by.who)),
        Deed::Deliver if fuse <= 0.0 => finish(state, ctx, ObjectiveAction::Captured, Some(by.who)),
        Deed::Deliver => {
            ctx.report(ObjectiveAction::Planted, by.who);
            if !ctx.lay_down(by.feet + Vec3::Y * 0.5, MAX_FALL) {
                ctx.move_to(by.feet);
            }
            state.planter = Some(by.who);
            ctx.status.fuse = TickTimer::from_seconds(ctx.now(), fuse);
            let status = &mut ctx.status;
            (status.owner, status.carrier, status.is_dropped) = (Some(by.party), None, true);
        }
    }
}

/// Reports how its trip has ended, rewards whoever ended it, and sends it home.
fn finish(
    state: &mut ItemState,
    ctx: &mut ObjectiveContext<'_>,
    action: ObjectiveAction,
    by: Option<Combatant>,
) {
    ctx.report(action, by);
    let scoring = &ctx.rules().scoring;
    let (points, statistic) = match action {
        ObjectiveAction::Returned | ObjectiveAction::Defused => {
            (scoring.recover, Statistic::Returns)
        }
        _ => (scoring.capture, Statistic::Captures),
    };
    if let Some(by) = by {
        ctx.award(by, points);
        if ctx
            .player(by.player())
            .is_some_and(|it| it.combatant().is(by))
        {
            ctx.count(by.player(), statistic);
        }
    }
    *state = ItemState::default();
    ctx.send_home();
}

fn loosen(state: &mut ItemState, ctx: &mut ObjectiveContext<'_>, let_go_by: Option<PlayerIndex>) {
    *state = ItemState {
        let_go_by,
        ..ItemState::default()
    };
    (ctx.status.carrier, ctx.status.is_dropped) = (None, true);
}

/// Lets it fall from a place. With no floor to come to rest on, it goes home.
fn land(state: &mut ItemState, ctx: &mut ObjectiveContext<'_>, from: Vec3) {
    let seconds = ctx.rules().items.return_seconds;
    state.flight = None;
    if seconds > 0.0 && !ctx.map().is_deadly(from) && ctx.lay_down(from + Vec3::Y * 0.5, MAX_FALL) {
        ctx.status.timer = TickTimer::from_seconds(ctx.now(), seconds);
    } else {
        finish(state, ctx, ObjectiveAction::Returned, None);
    }
}

fn throw(state: &mut ItemState, ctx: &mut ObjectiveContext<'_>, thrower: Occupant) {
    ctx.report(ObjectiveAction::Thrown, thrower.who);
    loosen(state, ctx, Some(thrower.who.player()));
    ctx.move_to(thrower.feet + Vec3::Y * REACHING_HEIGHT);
    state.flight = Some(Flight::thrown_by(
        ctx,
        thrower.pawn,
        ctx.rules().items.throw_speed,
    ));
}
