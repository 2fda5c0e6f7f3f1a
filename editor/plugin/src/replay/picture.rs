//! A moment of a replay in the viewport: the pawns, their trails and the lines of fire.

use fyrox::{core::color::Color, scene::debug::Line};
use fyrox_muster::{
    ActorId, PlayerIndex, PlayerState, Tick, Vec3, World, check::Survey, event::Elimination,
};

use super::scrubber::Scrubber;
use crate::{gizmos::Pen, labels::Label, words};

const FIRE: Color = Color::opaque(255, 70, 60);
const VICTIM: Color = Color::opaque(255, 225, 90);
/// Without teams.
const PLAYER: Color = Color::opaque(130, 215, 255);
/// Keeps a trail from flickering in the floor.
const LIFT: Vec3 = Vec3::new(0.0, 0.08, 0.0);
/// The seconds before and after a death in which its line shows.
const AROUND: [f32; 2] = [0.3, 1.0];
const AROUND_STUDIED: [f32; 2] = [5.0, 2.0];

pub(super) fn draw(scrubber: &Scrubber, survey: &Survey, lines: &mut Vec<Line>) -> Vec<Label> {
    let (world, mut labels) = (scrubber.world(), Vec::new());
    let studied = scrubber.studied();
    let studied = studied.filter(|it| is_near(scrubber, it.0, AROUND_STUDIED));
    let death = studied.map(|(_, death)| death);
    for actor in world.actors() {
        let Some(at) = world.transform(actor) else {
            continue;
        };
        let trail = Vec::from_iter(scrubber.trail(actor).chain([at.position]));
        let Some(player) = world.possessor(actor) else {
            // Whatever else moves: enemies, projectiles, balls and doors.
            if trail.iter().any(|it| it.distance(at.position) > 0.1) {
                Pen(lines, words::PLAIN).ring(at.position + LIFT, 0.25);
                thread(lines, &trail, words::FAINT);
            }
            continue;
        };
        let role = death.and_then(|death| match Some(player.index) {
            index if index == Some(death.victim) => Some(("Victim", VICTIM)),
            index => (index == death.killer).then_some(("Killer", FIRE)),
        });
        let color = role.map_or(color_of(world, player), |it| it.1);
        let mut pen = Pen(lines, color);
        let feet = at.position - lift_of(world, actor);
        for edge in survey.pawn_outline() {
            pen.path(edge.map(|it| feet + at.rotation * it));
        }
        if let Some(eye) = world.eye(actor) {
            let tip = eye.position + eye.direction * 1.4;
            pen.path([eye.position, tip]);
            pen.arrowhead(eye.position, tip);
        }
        match role {
            Some(_) => pen.path(trail.iter().map(|&it| it + LIFT)),
            None => thread(lines, &trail, color),
        }
        let text = role.map_or(player.name.clone(), |it| {
            format!("{}: {}", it.0, player.name)
        });
        labels.push(Label {
            shows_through: role.is_some(),
            ..Label::new(feet + Vec3::Y * survey.pawn_size().height, text, color)
        });
    }
    let recent = scrubber.deaths.iter();
    let recent = recent.filter(|&it| is_near(scrubber, it.0, AROUND) && Some(it) != studied);
    for (tick, death) in recent.chain(studied) {
        let is_over = scrubber.tick() >= *tick;
        let mut pen = Pen(lines, FIRE);
        if is_over {
            for way in [Vec3::new(0.4, 0.0, 0.4), Vec3::new(0.4, 0.0, -0.4)] {
                pen.path([-way, way].map(|it| death.position + LIFT + it));
            }
        }
        if let Some([from, to]) = line_of_fire(world, death, is_over, survey) {
            match world.line_of_sight(from, to) {
                true => pen.path([from, to]),
                false => pen.dashes(from, to),
            }
            pen.arrowhead(from, to);
        }
    }
    labels
}

/// The studied death in words, as things stand at this moment.
pub(super) fn account(scrubber: &Scrubber) -> Option<String> {
    let (tick, death) = scrubber.studied()?;
    let (world, replay) = (scrubber.world(), scrubber.replay());
    is_near(scrubber, *tick, AROUND_STUDIED).then_some(())?;
    let name = |player| world.player(player).map(|it| it.name.clone());
    let victim = name(death.victim).unwrap_or("A player".into());
    let killer = death.killer.and_then(name).or(death.npc.clone());
    let by = killer.map_or(String::new(), |it| format!("{it}'s "));
    let wait = replay.seconds_at(*tick) - replay.seconds_at(scrubber.tick());
    let cause = &death.cause;
    if wait <= 0.0 {
        return Some(format!(
            "{victim} died {:.1} s ago, by {by}{cause}.",
            wait.abs()
        ));
    }
    let eyes = death.killer.and_then(|it| eye_of(world, it));
    let sight = match (eyes, eye_of(world, death.victim)) {
        (_, None) => " They have not spawned yet.".into(),
        (Some(from), Some(to)) => {
            let how = match world.line_of_sight(from, to) {
                true => "in sight of",
                false => "hidden from",
            };
            format!(
                " They are {how} the killer, {:.0} m away.",
                from.distance(to)
            )
        }
        _ => String::new(),
    };
    Some(format!(
        "{victim} dies in {wait:.2} s, by {by}{cause}.{sight}"
    ))
}

fn is_near(scrubber: &Scrubber, tick: Tick, [before, after]: [f32; 2]) -> bool {
    let replay = scrubber.replay();
    (-before..=after).contains(&(replay.seconds_at(scrubber.tick()) - replay.seconds_at(tick)))
}

fn eye_of(world: &World, player: PlayerIndex) -> Option<Vec3> {
    let pawn = world.pawn_of(player)?;
    let eye = world.eye(pawn).map(|it| it.position);
    eye.or(world.transform(pawn).map(|it| it.position))
}

fn line_of_fire(
    world: &World,
    death: &Elimination,
    is_over: bool,
    survey: &Survey,
) -> Option<[Vec3; 2]> {
    let to = match is_over {
        true => death.position + Vec3::Y * survey.eye_height(),
        false => eye_of(world, death.victim)?,
    };
    Some([eye_of(world, death.killer?)?, to])
}

/// From a pawn's feet to its origin.
fn lift_of(world: &World, pawn: ActorId) -> Vec3 {
    let prefab = world.prefab_of(pawn).and_then(|it| world.map().prefab(it));
    prefab.map_or(Vec3::ZERO, |it| it.standing_at(Default::default()).position)
}

fn color_of(world: &World, player: &PlayerState) -> Color {
    let look = player.team.map(|team| world.rules().team_look(team));
    look.map_or(PLAYER, |look| {
        let [red, green, blue] = look.color;
        // A label's letters are black.
        Color::opaque(red, green, blue).lerp(Color::WHITE, 0.3)
    })
}

/// A trail that is one pixel wide.
fn thread(lines: &mut Vec<Line>, places: &[Vec3], color: Color) {
    lines.extend(places.array_windows().map(|pair: &[Vec3; 2]| {
        let [begin, end] = pair.map(|it| (it + LIFT).to_array().into());
        Line { begin, end, color }
    }));
}
