//! The words by which logic hears from devices and commands them.

use super::{Button, Door, Mover, MoverState, Trigger};
use crate::{ActorId, Args, Authority, HookResult, Param, Prefab, Word};

pub(crate) fn words() -> Vec<Word> {
    let who = || Param::players("who");
    let of_door = |word: Word| word.param(Param::nodes("doors")).of_part::<Door>();
    let of_mover = |word: Word| word.param(Param::nodes("movers")).of_nodes(is_mover);
    let to_doors = |word: Word| word.param(targets("doors")).of_part::<Door>();
    let to_movers = |word: Word| word.param(targets("movers")).of_nodes(is_mover);
    let to_locks = |word: Word| {
        let word = word.param(targets("nodes"));
        word.of_part::<Door>().of_part::<Button>()
    };
    let of_trigger = |word: Word| {
        let word = word.param(Param::nodes("volumes")).param(who());
        word.of_part::<Trigger>()
    };
    vec![
        of_trigger(Word::event(
            "enters",
            "A player has come into a Trigger, a Jump Pad, a Teleporter or a Kill Volume; or an NPC into a Trigger that notices NPCs.",
        )),
        of_trigger(Word::event(
            "leaves",
            "A player has gone out of one, or has died in it.",
        )),
        Word::event(
            "uses",
            "A player has used a Button, or anything else that takes Use.",
        )
        .param(Param::nodes("nodes"))
        .param(who()),
        of_door(Word::event("opened", "A Door has finished opening.")),
        of_door(Word::event("closed", "A Door has finished closing.")),
        of_mover(Word::event(
            "arrives",
            "A Mover or a Lift has reached its last stop, or the one that it was sent to.",
        )),
        of_mover(Word::event(
            "returns",
            "A Mover or a Lift is back at its first place.",
        )),
        Word::condition("inside", "The player is in a Trigger.", |ctx, args| {
            let is_in = |id: &ActorId| args.player().is_some_and(|it| ctx.is_inside(it, *id));
            args.nodes("volumes").iter().any(is_in)
        })
        .param(Param::nodes("volumes"))
        .of_part::<Trigger>(),
        to_doors(Word::condition(
            "is_open",
            "A Door is open, or on its way there.",
            |ctx, args| {
                let mut doors = args.nodes("doors").iter();
                doors.any(|&id| ctx.state::<Door>(id).is_some_and(|door| door.is_open()))
            },
        )),
        to_doors(Word::action(
            "open",
            "Opens Doors that are not locked.",
            |ctx, args| each::<Door>(ctx, args.nodes("doors"), |door| door.open()),
        )),
        to_doors(Word::action("close", "Closes Doors.", |ctx, args| {
            each::<Door>(ctx, args.nodes("doors"), |door| door.close())
        })),
        to_doors(Word::action(
            "toggle",
            "Closes the Doors that are open, and opens the others.",
            |ctx, args| each::<Door>(ctx, args.nodes("doors"), |door| door.toggle()),
        )),
        to_locks(Word::action(
            "lock",
            "Keeps Doors from opening, and Buttons from being used.",
            |ctx, args| set_locked(ctx, args, true),
        )),
        to_locks(Word::action(
            "unlock",
            "Lets Doors open, and Buttons be used.",
            |ctx, args| set_locked(ctx, args, false),
        )),
        to_movers(Word::action(
            "move",
            "Sets Movers or Lifts going, from where they are.",
            |ctx, args| each::<Mover>(ctx, args.nodes("movers"), MoverState::start),
        )),
        to_movers(Word::action(
            "move_back",
            "Sends Movers or Lifts to their first place, where they stay.",
            |ctx, args| each::<Mover>(ctx, args.nodes("movers"), |mover| mover.move_to(0)),
        )),
        to_movers(
            Word::action(
                "move_to",
                "Sends Movers or Lifts to a stop, where they stay. The first of the Path is 1.",
                |ctx, args| {
                    let stop = args.number("stop").round() as u8;
                    each::<Mover>(ctx, args.nodes("movers"), |mover| mover.move_to(stop))
                },
            )
            .param(Param::number("stop")),
        ),
        to_movers(Word::action(
            "stop",
            "Stops Movers or Lifts where they are.",
            |ctx, args| each::<Mover>(ctx, args.nodes("movers"), MoverState::stop),
        )),
        to_movers(Word::number(
            "progress",
            "How far along its way the first of these Movers or Lifts is, from 0 to 100.",
            |ctx, args| {
                let first = args.nodes("movers").first();
                first.and_then(|&id| progress(ctx, id)).unwrap_or(0.0)
            },
        )),
        Word::action(
            "reset",
            "Puts Doors, Movers, Buttons and Triggers as they are when a round begins.",
            |ctx, args| {
                args.nodes("nodes").iter().for_each(|&id| reset(ctx, id));
                Ok(())
            },
        )
        .param(targets("nodes"))
        .of_part::<Mover>()
        .of_part::<Button>()
        .of_part::<Trigger>(),
    ]
}

fn targets(name: &'static str) -> Param {
    Param::nodes(name).or("target")
}

/// A door's mover takes orders only from the door.
fn is_mover(prefab: &Prefab) -> bool {
    prefab.course.is_some() && prefab.part::<Door>().is_none()
}

fn progress(ctx: &Authority, id: ActorId) -> Option<f64> {
    let course = ctx
        .prefabs
        .get(ctx.prefab_of(id)?.index())?
        .course
        .as_ref()?;
    let now = ctx.now();
    let clock = ctx.state::<Mover>(id)?.clock(now.tick.0.into(), now.rate);
    Some(100.0 * f64::from(course.state(clock).progress))
}

fn each<A: crate::Actor>(
    ctx: &mut Authority,
    nodes: &[ActorId],
    change: impl Fn(&mut A::State),
) -> HookResult {
    for &id in nodes {
        ctx.state_mut::<A>(id).into_iter().for_each(&change);
    }
    Ok(())
}

fn set_locked(ctx: &mut Authority, args: &Args, is_locked: bool) -> HookResult {
    let nodes = args.nodes("nodes");
    each::<Door>(ctx, nodes, |door| door.set_locked(is_locked))?;
    each::<Button>(ctx, nodes, |button| button.is_locked = is_locked)
}

fn reset(ctx: &mut Authority, id: ActorId) {
    let (door, now) = (ctx.part::<Door>(id).copied(), ctx.now().tick);
    if let Some((door, state)) = door.zip(ctx.state_mut::<Door>(id)) {
        *state = door.first_state();
    }
    let button = ctx.part(id).map(Button::first_state);
    if let Some((first, state)) = button.zip(ctx.state_mut::<Button>(id)) {
        *state = first;
    }
    if let Some(trigger) = ctx.state_mut::<Trigger>(id) {
        trigger.forget();
    }
    let mover = ctx.part::<Mover>(id).cloned();
    if let Some((mover, state)) = mover.zip(ctx.state_mut::<Mover>(id)) {
        state.rewind(&mover, door.is_some_and(|door| door.starts_open), now);
    }
    // At once, with what rides it: the round's pawns are about to look for room.
    for at in 0..ctx.devices.len() {
        let other = ctx.devices[at];
        let Some((timetable, was)) = ctx.timetable(other).zip(ctx.transform(other)) else {
            continue;
        };
        if other == id || timetable.last_carrier() == Some(id) {
            let mut pose = timetable.pose(now.0.into());
            pose.scale = was.scale;
            ctx.teleport(other, pose);
        }
    }
}
