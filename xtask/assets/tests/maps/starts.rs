//! The starts: how many, how much room they have, and what they see.

use fyrox_muster::{
    Authority, HookResult, Mode, Ray, Team, Vec3,
    spawn::{Occupancy, Restart, Start, StartId},
};

use crate::shipped::{COURTYARD, FOUNDRY, OUTPOST, RING, open};

const RED: Option<Team> = Some(Team(0));
const BLUE: Option<Team> = Some(Team(1));

/// Notes the room at every start, and spawns nobody who could take it up.
#[derive(Default)]
struct Survey(Vec<(String, Occupancy)>);

impl Mode for Survey {
    fn choose_start(
        &mut self,
        ctx: &mut Authority,
        restart: &Restart,
    ) -> HookResult<Option<StartId>> {
        let room = |(id, start): (_, &Start)| (start.name.clone(), ctx.occupancy(restart, id));
        self.0 = ctx.starts().map(room).collect();
        Ok(None)
    }
}

fn eye(start: &Start) -> Vec3 {
    start.transform.position + Vec3::Y * 1.6
}

#[test]
fn each_map_has_its_starts_for_red_blue_and_anyone() {
    for (map, expected) in [
        (&FOUNDRY, [8, 8, 8]),
        (&COURTYARD, [0, 0, 16]),
        (&OUTPOST, [8, 8, 16]),
        (&RING, [0, 0, 8]),
    ] {
        let enabled = || map.starts().iter().filter(|start| start.enabled);
        let counts =
            [RED, BLUE, None].map(|team| enabled().filter(|start| start.team == team).count());
        assert_eq!(counts, expected, "{}", map.name());
    }
}

#[test]
fn every_start_has_room_for_the_pawn() {
    for map in [&FOUNDRY, &COURTYARD, &RING] {
        let mut harness = open::<Survey>(map);
        harness.join("Ada");
        harness.advance(30).unwrap();
        let Survey(found) = harness.server().mode().unwrap();
        assert_eq!(found.len(), map.starts().len(), "{}", map.name());
        for (start, room) in found {
            assert_eq!(*room, Occupancy::Empty, "{start}");
        }
    }
}

#[test]
fn every_start_stands_on_the_floor() {
    for map in [&FOUNDRY, &COURTYARD, &OUTPOST, &RING] {
        let harness = open::<Survey>(map);
        for start in map.starts() {
            let feet = start.transform.position;
            let floor = harness
                .world()
                .cast_ray(Ray::new(eye(start), -Vec3::Y, 3.0));
            let gap = floor.map(|floor| floor.point.distance(feet));
            assert!(
                gap.is_some_and(|gap| gap < 0.005),
                "{}: {gap:?}",
                start.name
            );
        }
    }
}

#[test]
fn no_start_faces_a_wall() {
    for map in [&FOUNDRY, &COURTYARD, &OUTPOST] {
        let harness = open::<Survey>(map);
        for start in map.starts() {
            let ahead = Ray::new(eye(start), start.transform.forward(), 6.0);
            let wall = harness.world().cast_ray(ahead).map(|hit| hit.collider);
            assert_eq!(wall, None, "{}", start.name);
        }
    }
}

#[test]
fn no_start_sees_one_of_the_other_team() {
    for map in [&FOUNDRY, &OUTPOST] {
        let harness = open::<Survey>(map);
        let of = |team| map.starts().iter().filter(move |start| start.team == team);
        for red in of(RED) {
            for blue in of(BLUE) {
                let sees = harness.world().line_of_sight(eye(red), eye(blue));
                assert!(!sees, "{} sees {}", red.name, blue.name);
            }
        }
    }
}

#[test]
fn foundry_looks_the_same_from_each_start_and_its_twin() {
    let harness = open::<Survey>(&FOUNDRY);
    let turned = |vector: Vec3| vector * Vec3::new(-1.0, 1.0, -1.0);
    let depth = |start, direction| {
        let hit = harness
            .world()
            .cast_ray(Ray::new(eye(start), direction, 100.0));
        hit.map_or(100.0, |hit| hit.distance)
    };
    for start in FOUNDRY.starts() {
        let is_twin = |other: &&Start| eye(other).distance(turned(eye(start))) < 0.01;
        let twin = FOUNDRY.starts().iter().find(is_twin).expect(&start.name);
        assert_eq!(twin.team, start.team.map(|Team(team)| Team(1 - team)));
        for step in 0..60_u8 {
            let (sin, cos) = (0.01 + f32::from(step) * 6_f32.to_radians()).sin_cos();
            let way = Vec3::new(sin, -0.05, cos);
            let difference = depth(start, way) - depth(twin, turned(way));
            assert!(difference.abs() < 0.05, "{} towards {way}", start.name);
        }
    }
}
