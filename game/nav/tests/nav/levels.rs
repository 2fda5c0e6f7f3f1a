//! Real levels, when `MUSTER_LEVELS` names a folder of them.

use muster_nav::Gait;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use crate::runner::Runner;
use crate::scenes::{bake, real_levels};

#[test]
fn every_start_of_a_real_level_reaches_every_other() {
    for level in real_levels() {
        let (name, mesh) = (&level.name, bake(&level.triangles));
        for &from in &level.starts {
            let miss = mesh.nearest(from).map(|nearest| nearest.distance(from));
            assert!(
                miss.is_some_and(|miss| miss < 1.0),
                "{name}: {from} is {miss:?} m off the mesh"
            );
            for &to in &level.starts {
                let path = mesh
                    .path(from, to)
                    .unwrap_or_else(|| panic!("{name}: no way from {from} to {to}"));
                for leg in path.waypoints().windows(2) {
                    let is_sound = leg[1].gait != Gait::Walk
                        || mesh.can_walk(leg[0].position, leg[1].position);
                    assert!(is_sound, "{name}: {leg:?}");
                }
            }
        }
    }
}

#[test]
fn a_character_runs_between_the_starts_and_random_points_of_a_real_level() {
    for level in real_levels() {
        let mut runner = Runner::new(&level.triangles);
        let mut rng = Pcg32::seed_from_u64(2);
        let mut point =
            || muster_nav::random_point(&runner.mesh, level.starts[0], &mut rng).unwrap();
        let mut trips: Vec<_> = (0..150).map(|_| (point(), point())).collect();
        for &from in &level.starts {
            trips.extend(
                level
                    .starts
                    .iter()
                    .filter(|&&to| to != from)
                    .map(|&to| (from, to)),
            );
        }
        for staleness in [0, 6] {
            runner.staleness = staleness;
            for &(from, to) in &trips {
                runner.run(from, to);
            }
            let tally = std::mem::take(&mut runner.tally);
            let summary = format!(
                "{}, {staleness} ticks stale: {} of {} arrived, {:.2}% stuck, {:.2} times the ideal time",
                level.name,
                tally.arrivals,
                tally.trips,
                tally.stuck_share() * 100.0,
                tally.slowness()
            );
            eprintln!("{summary}");
            assert!(tally.arrivals * 100 >= tally.trips * 98, "{summary}");
            assert!(
                tally.stuck_share() < 0.02 && tally.slowness() < 1.3,
                "{summary}"
            );
        }
    }
}
