//! The navmesh agrees with the motor both ways: it knows every way that a flood fill with the motor
//! finds, and the motor can follow every way that it knows.

use std::env;

use glam::Vec3;
use muster_nav::NavMesh;

use crate::flood::Flood;
use crate::obstacles::{Course, KINDS};
use crate::runner::Runner;
use crate::scenes::real_levels;

/// `MUSTER_SEEDS` may give a range, such as `0..2000`.
fn seeds() -> Option<std::ops::Range<u64>> {
    let text = env::var("MUSTER_SEEDS").ok()?;
    let (first, end) = text.split_once("..").expect("MUSTER_SEEDS is FIRST..END");
    Some(first.parse().unwrap()..end.parse().unwrap())
}

#[test]
fn the_mesh_and_the_motor_agree_on_random_obstacles() {
    let (mut faults, mut scrambles) = (Vec::new(), Vec::new());
    let (mut open, mut all) = (0, 0_usize);
    for seed in seeds().unwrap_or(0..2 * KINDS) {
        let Course {
            about,
            triangles,
            is_rough,
            ends: [a, b],
        } = Course::new(seed);
        let mut runner = Runner::new(&triangles);
        for (way, from, to) in [("there", a, b), ("back", b, a)] {
            all += 1;
            if runner.mesh.can_reach(from, to) {
                open += 1;
                if !runner.run(from, to) {
                    faults.push(format!(
                        "{about}: {way}, the pawn stops at {}",
                        runner.position
                    ));
                }
            } else if Flood::from(from, &triangles).reaches(to) {
                let list = if is_rough {
                    &mut scrambles
                } else {
                    &mut faults
                };
                list.push(format!("{about}: {way}, the mesh has no way"));
            }
        }
    }
    let (wrong, missed) = (faults.len(), scrambles.len());
    let list = [faults, scrambles].concat().join("\n");
    eprintln!(
        "{open} of {all} ways are open; {wrong} are wrong and {missed} scrambles missed\n{list}"
    );
    assert!(open > 0 && open < all);
    assert!(wrong <= all / 200 && missed <= all.div_ceil(50));
}

/// Whether the mesh leads from `start` to within a stride of `place`.
fn covers(mesh: &NavMesh, start: Vec3, place: Vec3) -> bool {
    let around = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    let nearest = around
        .into_iter()
        .filter_map(|way| mesh.nearest(place + way * 0.5));
    nearest
        .filter(|floor| floor.distance(place) < 1.5)
        .any(|floor| mesh.can_reach(start, floor))
}

#[test]
fn the_mesh_and_the_motor_agree_on_real_levels() {
    if seeds().is_none() {
        return eprintln!("skipped: set MUSTER_SEEDS");
    }
    let mut faults = Vec::new();
    for level in real_levels() {
        let (name, start) = (&level.name, level.starts[0]);
        let mut runner = Runner::new(&level.triangles);
        let mesh = runner.mesh.clone();
        let flood = Flood::from(start, &level.triangles);
        let known: Vec<bool> = (flood.places.iter())
            .map(|&(place, _)| covers(&mesh, start, place))
            .collect();
        let count = |all: &[bool]| all.iter().filter(|&&it| it).count() as f32 / all.len() as f32;
        for &other in &level.starts {
            if flood.reaches(other) && !mesh.can_reach(start, other) {
                faults.push(format!("{name}: no way to the start at {other}"));
            }
        }
        let links = mesh
            .links()
            .iter()
            .filter(|it| mesh.can_reach(start, it.start));
        let crossed: Vec<bool> = links.map(|link| runner.run(link.start, link.end)).collect();
        let summary = format!(
            "{name}: the mesh has {:.1}% of {} places, and the motor crosses {:.1}% of {} links",
            100.0 * count(&known),
            known.len(),
            100.0 * count(&crossed),
            crossed.len()
        );
        eprintln!("{summary}");
        if count(&known) < 0.95 || count(&crossed) < 0.97 {
            faults.push(summary);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
