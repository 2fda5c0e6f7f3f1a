//! Mirroring one team's half of a map, and finding where the halves have come to differ.

use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::{ColliderShape, GeometrySource},
        mesh::{
            Mesh, MeshBuilder,
            buffer::{VertexAttributeUsage, VertexReadTrait},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
        rigidbody::RigidBodyType::Static,
    },
};
use fyrox_muster::{
    __internal::{Mirror, MirrorEdit, MirrorError, Symmetry},
    Vec2, Vec3,
    check::{FindingCode::MirrorDrift, Fix},
    scripts::{Item, PlayerStart, StartTeam, Teleporter, Zone},
};

use super::yard::*;
use crate::project::*;

fn mirror(yard: &mut Yard, symmetry: Symmetry, names: &[&str]) -> Result<MirrorEdit, MirrorError> {
    let selection: Vec<_> = names.iter().map(|name| node(yard, name)).collect();
    let (graph, centre) = (&mut yard.scene.graph, Vec2::ZERO);
    let resources = yard.project.content.resources();
    let mut edit =
        Mirror { symmetry, centre }.copy(graph, graph.get_root(), &selection, resources)?;
    edit.toggle(graph);
    graph.update_hierarchical_data();
    Ok(edit)
}

fn node(yard: &Yard, name: &str) -> Handle<Node> {
    yard.scene.graph.find_by_name_from_root(name).expect(name).0
}

fn place(yard: &Yard, name: &str) -> Vec3 {
    Vec3::from_array(yard.scene.graph[node(yard, name)].global_position().into())
}

/// A group with a start, a flag, a lopsided rock and, in the middle, a hill.
fn red_half() -> Yard {
    let mut yard = Yard::without_starts();
    yard.mode().max_players = 4.into();
    let start = yard.start_for(StartTeam::Red, "Red start", [-8.0, 0.0, -6.0]);
    let turn = |angle| UnitQuaternion::from_scaled_axis(Vector3::y() * angle);
    let scene = &mut yard.scene;
    scene.graph[start].set_rotation(turn(0.5));
    let mut flag = Item::default();
    (flag.side, flag.tags) = (
        StartTeam::Red.into(),
        String::from("flag red_gear credit").into(),
    );
    let flag = pivot(scene, at("FlagRED", [-8.0, 0.0, 6.0]).with_script(flag));
    let hill = pivot(scene, named("Hill").with_script(Zone::default()));

    let lean = Matrix4::<f32>::new_rotation(Vector3::z() * 0.4);
    let data =
        SurfaceResource::new_embedded(SurfaceData::make_cube(lean * Matrix4::new_scaling(2.0)));
    let mesh = MeshBuilder::new(at("Rock mesh", [0.5, 0.0, 0.0]));
    let mesh = mesh.with_surfaces(vec![SurfaceBuilder::new(data).build()]);
    let mesh = mesh.build(&mut scene.graph).to_base();
    let shape = ColliderShape::trimesh(vec![GeometrySource(mesh)]);
    let shape = collider(scene, named("Rock collider"), shape);
    let step = block(scene, at("Step", [-1.5, -0.5, 1.0]));
    let rock = body(
        scene,
        at("Rock", [-6.0, 0.0, 1.0]),
        Static,
        &[mesh, shape, step],
    );
    scene.graph[rock].set_rotation(turn(0.3));
    let base = pivot(scene, named("RedBase"));
    for part in [start, flag, hill, rock] {
        scene.graph.link_nodes(part, base);
    }
    yard
}

#[test]
fn the_other_half_is_solid_in_the_same_places_and_is_the_other_teams() {
    for (symmetry, scale) in [
        (Symmetry::ReflectX, Vec3::new(-1.0, 1.0, 1.0)),
        (Symmetry::HalfTurn, Vec3::new(-1.0, 1.0, -1.0)),
    ] {
        let mut yard = red_half();
        let edit = mirror(&mut yard, symmetry, &["RedBase", "Mode", "Solid"]).unwrap();
        assert_eq!(edit.left_out, ["Hill", "Mode", "Solid"]);
        assert_eq!(yard.found(), []);

        let survey = yard.survey();
        let height = |at: Vec3| {
            survey
                .cast_ray(at.with_y(9.0), Vec3::NEG_Y, 20.0)
                .unwrap()
                .y
        };
        let probes = (0..400_u16).map(|n| Vec3::new(f32::from(n % 20), 0.0, f32::from(n / 20)));
        let probes: Vec<_> = probes
            .map(|it| it * 0.31 - Vec3::new(9.0, 0.0, 2.0))
            .collect();
        assert!(probes.iter().filter(|&&it| height(it) > 0.1).count() > 50);
        for probe in probes {
            assert!(
                (height(probe) - height(probe * scale)).abs() < 1e-3,
                "{probe}"
            );
        }
        let [red, blue] = [0, 1].map(|at| survey.map().starts()[at].clone());
        assert_eq!(
            (blue.name.as_str(), blue.team),
            ("Blue start", StartTeam::Blue.team())
        );
        assert!(
            blue.transform
                .forward()
                .abs_diff_eq(red.transform.forward() * scale, 1e-4)
        );
        let flag = &yard.scene.graph[node(&yard, "FlagBLUE")];
        let flag = flag.try_get_script::<Item>().unwrap();
        assert_eq!(
            (*flag.side, flag.tags.as_str()),
            (StartTeam::Blue, "flag blue_gear credit")
        );
    }
}

#[test]
fn a_reflected_mesh_faces_outward_without_a_negative_scale() {
    let mut yard = red_half();
    mirror(&mut yard, Symmetry::ReflectZ, &["Rock"]).unwrap();
    let mesh = &yard.scene.graph[node(&yard, "Rock mesh mirrored")];
    assert!(mesh.global_transform().determinant() > 0.0);
    let data = mesh.cast::<Mesh>().unwrap().surfaces()[0].data();
    let data = data.data_ref();
    for triangle in data.geometry_buffer.iter() {
        let read = |usage| {
            triangle.0.map(|at| {
                data.vertex_buffer
                    .get(at as usize)
                    .unwrap()
                    .read_3_f32(usage)
                    .unwrap()
            })
        };
        let ([a, b, c], [normal, ..]) = (
            read(VertexAttributeUsage::Position),
            read(VertexAttributeUsage::Normal),
        );
        let front = (b - a).cross(&(c - a)).normalize();
        assert!(front.dot(&normal.normalize()) > 0.99 && front.dot(&a) > 0.0);
    }
}

#[test]
fn targets_go_to_their_twins_and_follow_a_twin_that_is_replaced() {
    let mut yard = red_half();
    let start = node(&yard, "Red start");
    let mut script = Teleporter::default();
    script.target = start.into();
    let sensor = sensor(&mut yard.scene, named("Sensor"));
    body(
        &mut yard.scene,
        at("Red portal", [-3.0, 1.0, -7.0]).with_script(script),
        Static,
        &[sensor],
    );
    let target = |yard: &Yard| {
        let portal = &yard.scene.graph[node(yard, "Blue portal")];
        *portal.try_get_script::<Teleporter>().unwrap().target
    };
    mirror(&mut yard, Symmetry::ReflectX, &["Red start"]).unwrap();
    mirror(&mut yard, Symmetry::ReflectX, &["Red portal"]).unwrap();
    let first = node(&yard, "Blue start");
    assert_eq!(target(&yard), first);

    yard.move_to(start, Vec3::new(-7.0, 0.0, -6.0));
    let mut edit = mirror(&mut yard, Symmetry::ReflectX, &["Red start"]).unwrap();
    assert_eq!(place(&yard, "Blue start"), Vec3::new(7.0, 0.0, -6.0));
    assert_eq!(target(&yard), node(&yard, "Blue start"));
    assert_eq!(yard.survey().map().starts().len(), 2);
    edit.toggle(&mut yard.scene.graph);
    assert_eq!((node(&yard, "Blue start"), target(&yard)), (first, first));
    edit.finish(&mut yard.scene.graph);

    let both = mirror(&mut yard, Symmetry::ReflectX, &["Red start", "Blue start"]);
    assert!(matches!(both, Err(MirrorError::BothHalves(..))));
    let middle = mirror(&mut yard, Symmetry::ReflectX, &["Hill"]);
    assert_eq!(middle.unwrap_err(), MirrorError::Nothing);
}

#[test]
fn each_way_in_which_the_halves_drift_apart_is_one_warning_until_it_is_mirrored_or_meant() {
    let mut yard = red_half();
    mirror(&mut yard, Symmetry::ReflectX, &["RedBase"]).unwrap();
    let [rock, start, flag, base] =
        ["Rock", "Blue start", "FlagRED", "RedBase"].map(|it| node(&yard, it));
    yard.move_to(rock, Vec3::new(-6.0, 0.0, 1.5));
    let graph = &mut yard.scene.graph;
    graph[start]
        .try_get_script_mut::<PlayerStart>()
        .unwrap()
        .tag = String::from("odd").into();
    graph.remove_node(flag);
    let extra = cube(&mut yard.scene, at("Crate", [-3.0, 1.0, 8.0]), Static);
    yard.scene.graph.link_nodes(extra, base);

    let findings = yard.check(None).findings;
    let drifted = ["Crate", "Blue start", "FlagBLUE", "Rock mirrored"];
    assert_eq!(found(&findings), drifted.map(|it| warning(MirrorDrift, it)));
    let details = [
        "nothing like it",
        "agree in Tag",
        "deleted",
        "0.50 m out of place",
    ];
    for (finding, detail) in findings.iter().zip(details) {
        assert!(finding.detail.contains(detail), "{finding}");
    }

    let survey = yard.survey();
    assert_eq!(
        survey.fix_for(&survey.findings()[0]),
        Some(Fix::AllowAsymmetry(extra))
    );
    yard.scene.graph[extra].set_properties(vec![Mirror::exemption()]);
    let mut edit = mirror(&mut yard, Symmetry::ReflectX, &["BlueBase"]).unwrap();
    edit.finish(&mut yard.scene.graph);
    assert_eq!(yard.found(), []);
    assert_eq!(place(&yard, "Rock"), Vec3::new(-6.0, 0.0, 1.0));
    assert_eq!(place(&yard, "FlagRED"), Vec3::new(-8.0, 0.0, 6.0));
    assert_eq!(place(&yard, "Hill"), Vec3::ZERO);
}
