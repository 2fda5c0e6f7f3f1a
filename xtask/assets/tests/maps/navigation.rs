//! Where a pawn can get to on Arena's maps.

use fyrox_muster::{Vec3, map::Map};

use crate::shipped::{COURTYARD, FOUNDRY, OUTPOST};

/// The middle of every piece of floor that can be reached from the first start.
fn places_in_reach(map: &Map) -> Vec<Vec3> {
    let mesh = map.navigation().unwrap();
    let home = map.starts()[0].transform.position;
    let middles = mesh
        .polygons()
        .map(|corners| corners.iter().sum::<Vec3>() / 4.0);
    let places: Vec<_> = middles
        .filter(|&place| mesh.can_reach(home, place))
        .collect();
    assert!(!places.is_empty());
    places
}

#[test]
fn every_start_on_both_storeys_can_be_reached_from_every_other() {
    for map in [&FOUNDRY, &COURTYARD, &OUTPOST] {
        let mesh = map.navigation().unwrap();
        for storey in [0.0, 4.0] {
            assert!(
                map.starts()
                    .iter()
                    .any(|start| start.transform.position.y == storey)
            );
        }
        for from in map.starts() {
            let feet = from.transform.position;
            // Or the mesh would answer for the storey below.
            assert!(
                mesh.nearest(feet).unwrap().distance(feet) < 0.2,
                "{}",
                from.name
            );
            for to in map.starts() {
                assert!(
                    mesh.can_reach(feet, to.transform.position),
                    "{} to {}",
                    from.name,
                    to.name
                );
            }
        }
    }
}

#[test]
fn nobody_can_climb_out() {
    for (map, limit) in [
        (&FOUNDRY, Vec3::new(28.0, 7.0, 20.0)),
        (&OUTPOST, Vec3::new(38.0, 7.5, 26.0)),
        (&COURTYARD, Vec3::new(16.0, 6.0, 16.0)),
    ] {
        for place in places_in_reach(map) {
            assert!(place.abs().cmplt(limit).all(), "{}: {place}", map.name());
        }
    }
}

#[test]
fn there_is_a_way_back_from_everywhere() {
    for map in [&FOUNDRY, &COURTYARD, &OUTPOST] {
        let mesh = map.navigation().unwrap();
        let home = map.starts()[0].transform.position;
        for place in places_in_reach(map) {
            assert!(mesh.can_reach(place, home), "{}: {place}", map.name());
        }
    }
}
