//! Baking: what it leaves out, what it refuses, and that it is repeatable.

use glam::{Mat4, Vec3, vec3};
use muster_nav::{BakeError, Hazards, Route, RouteStatus, Walker};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenes::{Triangles, bake, block, ground, turned, two_storeys};

fn refusal(triangles: &Triangles) -> BakeError {
    muster_nav::bake(triangles, &Walker::default())
        .map(drop)
        .unwrap_err()
}

fn sheet(size: f32, height: f32) -> Triangles {
    vec![[
        vec3(0.0, height, 0.0),
        vec3(0.0, height, size),
        vec3(size, height, 0.0),
    ]]
}

#[test]
fn the_same_map_bakes_to_the_same_mesh_on_any_thread() {
    let elsewhere = std::thread::spawn(|| std::sync::Arc::new(bake(&two_storeys())));
    assert!(bake(&two_storeys()) == *elsewhere.join().unwrap());
}

#[test]
fn progress_rises_from_nothing_to_all() {
    let mut shares = Vec::new();
    muster_nav::bake_with(
        &two_storeys(),
        &Walker::default(),
        &Hazards::default(),
        |share| shares.push(share),
    )
    .unwrap();
    assert!(shares.is_sorted() && shares.len() > 10);
    assert_eq!((shares[0], shares[shares.len() - 1]), (0.0, 1.0));
}

#[test]
fn the_floor_inside_a_block_is_left_out() {
    let mesh = bake(&[ground(), block([-3.0, -0.5, -3.0], [3.0, 5.0, 3.0])].concat());
    let is_inside = |corner: Vec3| corner.abs().cmplt(vec3(3.0, 4.0, 3.0)).all();
    assert!(!mesh.polygons().flatten().any(is_inside));
}

#[test]
fn a_floor_under_a_one_sided_sheet_is_kept() {
    let mesh = bake(&[sheet(10.0, 0.0), sheet(10.0, 3.0)].concat());
    assert!(mesh.nearest(vec3(2.0, 0.0, 2.0)).unwrap().y.abs() < 0.05);
}

#[test]
fn a_mirrored_map_still_has_its_floors() {
    let mesh = bake(&turned(
        &two_storeys(),
        Mat4::from_scale(vec3(-1.0, 1.0, 1.0)),
    ));
    assert!(
        mesh.distance(vec3(-7.0, 0.0, 0.0), vec3(-7.0, 3.0, 0.0))
            .unwrap()
            > 15.0
    );
}

#[test]
fn the_polygons_face_up_and_cover_the_floor_less_a_margin() {
    let area: f32 = bake(&ground())
        .polygons()
        .map(|[a, b, _, d]| (b - a).cross(d - a).y)
        .sum();
    assert!((19.0 * 19.0..19.6 * 19.6).contains(&area), "{area}");
}

#[test]
fn a_map_without_a_floor_is_refused() {
    assert_eq!(refusal(&vec![]), BakeError::NoFloor);
    assert_eq!(refusal(&vec![[Vec3::ONE; 3]]), BakeError::NoFloor);
    assert_eq!(
        refusal(&vec![[Vec3::ZERO, Vec3::X * 9.0, Vec3::Y * 9.0]]),
        BakeError::NoFloor
    );
}

#[test]
fn a_corner_that_is_no_number_or_far_away_names_its_triangle() {
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let mut triangles = ground();
        triangles[5][1].y = bad;
        assert!(matches!(
            refusal(&triangles),
            BakeError::BadTriangle { index: 5, .. }
        ));
    }
}

#[test]
fn a_bad_walker_or_hazard_is_refused() {
    let in_degrees = Walker {
        max_slope: 50.0,
        ..Walker::default()
    };
    assert!(
        muster_nav::bake(&ground(), &in_degrees)
            .unwrap_err()
            .to_string()
            .contains("max_slope (radians) is 50")
    );
    let bodiless = Walker {
        radius: f32::NAN,
        ..Walker::default()
    };
    assert!(matches!(
        muster_nav::bake(&ground(), &bodiless),
        Err(BakeError::BadWalker {
            field: "radius",
            ..
        })
    ));
    let hazards = Hazards::default().below(f32::NAN);
    assert_eq!(
        muster_nav::bake_with(&ground(), &Walker::default(), &hazards, |_| {}),
        Err(BakeError::BadHazard)
    );
}

#[test]
fn a_wide_map_gets_a_coarser_grid() {
    let mesh = bake(&[ground(), block([500.0, -1.0, 500.0], [520.0, 0.0, 520.0])].concat());
    assert!(muster_nav::cell_size(&mesh) > 2.0 * muster_nav::cell_size(&bake(&ground())));
    assert!(mesh.can_walk(vec3(-7.0, 0.0, -7.0), vec3(7.0, 0.0, 7.0)));
}

#[test]
fn a_map_beyond_the_limits_is_refused() {
    assert!(matches!(
        refusal(&sheet(9000.0, 0.0)),
        BakeError::TooLarge { .. }
    ));
    assert!(matches!(
        refusal(&[sheet(9.0, 0.0), sheet(9.0, 9000.0)].concat()),
        BakeError::TooLarge { .. }
    ));
    let pile = (0..20_000).flat_map(|_| sheet(100.0, 0.0)).collect();
    assert!(matches!(refusal(&pile), BakeError::TooDetailed { .. }));
    let tower = (0..300)
        .flat_map(|storey| sheet(3.0, storey as f32 * 3.0))
        .collect();
    assert!(matches!(refusal(&tower), BakeError::TooDetailed { .. }));
}

#[test]
fn queries_about_points_that_are_no_numbers_or_far_away_find_nothing() {
    let mesh = bake(&ground());
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::MAX, Vec3::MIN] {
        assert_eq!(mesh.nearest(bad), None);
        assert_eq!(mesh.path(Vec3::ZERO, bad), None);
        assert!(!mesh.can_walk(Vec3::ZERO, bad) && !mesh.can_walk(bad, Vec3::ZERO));
        let mut route = Route::new(bad);
        assert_eq!(route.steer(&mesh, Vec3::ZERO, true).direction, Vec3::ZERO);
        assert_eq!(route.status(), RouteStatus::Lost);
        assert_eq!(
            Route::new(Vec3::X).steer(&mesh, bad, true).direction,
            Vec3::ZERO
        );
    }
}

#[test]
fn any_heap_of_triangles_bakes_to_a_mesh_that_agrees_with_itself() {
    for seed in 0..30 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let walker = Walker {
            radius: rng.random_range(0.3..1.0),
            step_height: rng.random_range(0.0..1.75),
            jump_height: rng.random_range(0.0..3.0),
            ..Walker::default()
        };
        let mut point = || Vec3::from(rng.random::<[f32; 3]>()) - 0.5;
        let mut triangles = ground();
        for index in 0..80 {
            let [centre, a, b]: [Vec3; 3] = [point(), point(), point()];
            let (centre, size) = (centre * vec3(20.0, 10.0, 20.0), vec3(14.0, 3.0, 14.0));
            let b = if index % 4 == 0 {
                a * 0.5 + b * 1e-5
            } else {
                b
            };
            triangles.push([centre, centre + a * size, centre + b * size]);
        }
        let mesh = muster_nav::bake(&triangles, &walker).unwrap();
        for _ in 0..50 {
            let [from, to] = [point(), point()].map(|point: Vec3| point * 20.0);
            assert_eq!(
                mesh.path(from, to).is_some(),
                mesh.can_reach(from, to),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn only_the_surroundings_of_the_focus_are_baked_of_a_huge_map() {
    let far = block([9e4, 0.0, 0.0], [9.1e4, 1.0, 9.0]);
    let plain = block([-3e4, -2.0, -3e4], [3e4, -0.2, 3e4]);
    let hazards = Hazards::default().around(Vec3::ZERO);
    let bake_round = |triangles: &Triangles| {
        muster_nav::bake_with(triangles, &Walker::default(), &hazards, |_| {}).unwrap()
    };
    let mesh = bake_round(&[two_storeys(), far, plain].concat());
    assert_eq!(
        muster_nav::cell_size(&mesh),
        muster_nav::cell_size(&bake(&ground()))
    );
    assert!(mesh.can_reach(vec3(70.0, -0.2, -70.0), vec3(7.0, 3.0, 0.0)));
    assert_eq!(mesh.nearest(vec3(100.0, 0.0, 0.0)), None);

    let long = block([-10.0, -1.0, -10.0], [300.0, 0.0, 10.0]);
    assert!(bake_round(&long).can_walk(Vec3::ZERO, Vec3::X * 290.0));
}

#[test]
fn hills_of_200_000_triangles_bake_to_one_piece() {
    let corner = |x: u16, z: u16| {
        let (x, z) = (f32::from(x) * 0.3, f32::from(z) * 0.3);
        vec3(x, 2.0 * (x / 5.0).sin() * (z / 7.0).cos(), z)
    };
    let squares = (0..317).flat_map(|x| (0..317).map(move |z| (x, z)));
    let hills: Triangles = squares
        .flat_map(|(x, z)| {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, j)| corner(x + i, z + j));
            [[a, b, c], [a, c, d]]
        })
        .collect();
    let (mesh, from, to) = (bake(&hills), corner(5, 5), corner(310, 310));
    assert!(hills.len() > 200_000 && mesh.can_walk(from, to));
}

#[test]
fn a_mesh_comes_back_from_its_bytes_and_no_damage_to_them_panics() {
    let (walker, mesh) = (Walker::default(), bake(&two_storeys()));
    let bytes = muster_nav::to_bytes(&mesh);
    assert!(muster_nav::from_bytes(&bytes, &walker) == Some(mesh));
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..2000 {
        let at = rng.random_range(0..bytes.len());
        assert!(muster_nav::from_bytes(&bytes[..at], &walker).is_none());
        let mut damaged = bytes.clone();
        damaged[at] = rng.random();
        if let Some(mesh) = muster_nav::from_bytes(&damaged, &walker) {
            mesh.path(vec3(-7.0, 0.0, 0.0), vec3(7.0, 3.0, 0.0));
            muster_nav::random_point(&mesh, Vec3::ZERO, &mut rng);
        }
    }
}
