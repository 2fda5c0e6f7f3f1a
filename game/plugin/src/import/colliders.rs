//! Deciding on the colliders of a level's nodes, and making them.

use fyrox::scene::{
    base::BaseBuilder,
    collider::{ColliderBuilder, ColliderShape},
    rigidbody::{RigidBodyBuilder, RigidBodyType},
};
use glam::{Mat3, Mat4, Vec3};
use muster_space::Transform;

use super::{
    ImportFault,
    meshes::{Bounds, Mesh, Meshes},
    names::plain_text,
    notes::Notes,
    outline::{Entry, Outline, check_reach},
    physics::Form,
    pieces::{Made, Pieces, Role, engine_transform},
    poses::of_matrix,
    shells::is_closed,
};

/// The least depth of a volume, in metres.
const THINNEST: f32 = 0.1;
/// How far from a corner of its box a vertex of a box may be, as a share of the box.
const ROUNDING: f32 = 1e-3;

/// A collider that an entry is to have.
pub(super) struct Plan {
    solid: Solid,
    pub is_sensor: bool,
    pub bounds: Bounds,
}

enum Solid {
    /// The entry's mesh.
    Own,
    Other(Mesh),
    /// A shape, and where its middle is in the world.
    Primitive(ColliderShape, Vec3),
}

/// The colliders of `entry`, which has this mesh.
pub(super) fn plans(
    outline: &Outline,
    entry: &Entry,
    mesh: Option<&Mesh>,
    meshes: &mut Meshes<'_>,
    notes: &mut Notes,
) -> Result<Vec<Plan>, ImportFault> {
    let volume = outline.volume_of(entry);
    let (is_sensor, mut plans) = (volume.is_some(), Vec::new());
    for shape in &entry.shapes {
        let other = |mesh: Option<Mesh>| mesh.map(|it| (it.bounds, Solid::Other(it)));
        let found = match shape.form {
            Form::Triangles(mesh) => other(meshes.at(mesh, entry)?),
            Form::Hull(mesh) => other(meshes.hull(mesh, entry)?),
            form => primitive(entry, form, Vec3::ZERO)?,
        };
        let is_sensor = is_sensor || shape.is_sensor;
        match found {
            Some(found) if is_sensor || entry.presence.is_solid() => {
                plans.push(Plan::new(found, is_sensor))
            }
            Some(_) => {}
            None => notes.about(
                &entry.name,
                "The physics shape of {} is flat, and left out.",
            ),
        }
    }
    let has_area = |mesh: &&Mesh| {
        mesh.parts
            .iter()
            .any(|it| it.geometry.has_area(entry.world))
    };
    match (mesh.filter(|_| entry.collides).filter(has_area), volume) {
        (Some(mesh), Some(volume)) => plans.extend(sensor(entry, mesh, volume, notes)?),
        (Some(mesh), None) if entry.presence.is_solid() => {
            plans.push(Plan::new((mesh.bounds, Solid::Own), false));
        }
        _ => {}
    }
    Ok(plans)
}

/// For a volume that has no mesh: the box that Blender draws for an empty.
pub(super) fn empty_volume(entry: &Entry) -> Result<Option<Plan>, ImportFault> {
    let found = primitive(entry, Form::Box(Vec3::ONE), Vec3::ZERO)?;
    Ok(found.map(|found| Plan::new(found, true)))
}

/// The mesh itself if it has an inside, and else the box round it. A box is that either way, and
/// so is a ladder, which has gaps between its rungs.
fn sensor(
    entry: &Entry,
    mesh: &Mesh,
    volume: &Entry,
    notes: &mut Notes,
) -> Result<Option<Plan>, ImportFault> {
    let points = || (mesh.parts.iter()).flat_map(|it| it.geometry.points(Mat4::IDENTITY));
    let (local, faces) = (
        Bounds::of(points()),
        mesh.faces(entry.world).collect::<Vec<_>>(),
    );
    let is_corner = |point: Vec3| {
        let gap = (point - local.0).min(local.1 - point);
        gap.cmple(local.size() * ROUNDING).all()
    };
    let is_box = faces.len() == 12 && points().all(is_corner);
    if !is_box && volume.fitting.script.as_deref() != Some("Ladder") {
        if is_closed(&faces) {
            return Ok(Some(Plan::new((mesh.bounds, Solid::Own), true)));
        }
        let note = "The mesh of {} is not closed, so its volume is the box round it. Give it sides and a depth.";
        notes.about(&entry.name, note);
    }
    let least = THINNEST / of_matrix(entry.world).scale.abs().max(Vec3::splat(1e-6));
    let found = primitive(
        entry,
        Form::Box(local.size().max(least) / 2.0),
        local.centre(),
    )?;
    Ok(found.map(|found| Plan::new(found, true)))
}

/// `form` about the point `centre` inside `entry`.
fn primitive(
    entry: &Entry,
    form: Form,
    centre: Vec3,
) -> Result<Option<(Bounds, Solid)>, ImportFault> {
    let (pose, centre) = (of_matrix(entry.world), entry.world.transform_point3(centre));
    let Some((shape, half)) = form.scaled(pose.scale) else {
        return Ok(None);
    };
    let reach = Mat3::from_quat(pose.rotation).abs() * half;
    check_reach(&entry.name, centre.abs() + reach)?;
    let bounds = Bounds(centre - reach, centre + reach);
    Ok(Some((bounds, Solid::Primitive(shape, centre))))
}

impl Plan {
    fn new((bounds, solid): (Bounds, Solid), is_sensor: bool) -> Self {
        Self {
            solid,
            is_sensor,
            bounds,
        }
    }
}

/// Adds the colliders of `entry`: under the body that its `owner` is, or else under one of its own.
pub(super) fn add(
    pieces: &mut Pieces<'_>,
    (entry, made): (&Entry, Made),
    owner: Option<(&Entry, Made)>,
    plans: Vec<Plan>,
) -> Result<(), ImportFault> {
    let (frame, body) = match owner {
        Some((owner, made)) => (owner.world, made.node),
        None => {
            // Under the mesh, so that it moves and is deleted with it.
            let body =
                RigidBodyBuilder::new(BaseBuilder::new()).with_body_type(RigidBodyType::Static);
            let body = pieces.add(entry, "body", body.build_node(), made.node, Role::Body);
            (entry.world, body)
        }
    };
    for plan in plans {
        let (mut base, mut values) = (BaseBuilder::new(), String::new());
        let (shape, mesh) = match plan.solid {
            Solid::Own => (ColliderShape::default(), made.mesh),
            Solid::Other(mesh) => {
                let mesh = pieces.add_shape(entry, &mesh, made.node)?;
                (ColliderShape::default(), Some(mesh))
            }
            Solid::Primitive(shape, centre) => {
                // No scale changes a collider's distance from its body.
                let (frame, own) = (of_matrix(frame), of_matrix(entry.world));
                let inward = frame.rotation.inverse();
                let at = Transform {
                    position: inward * (centre - frame.position),
                    rotation: inward * own.rotation,
                    scale: Vec3::ONE,
                };
                values = format!("{shape:?} {} {}", at.position, at.rotation);
                base = base.with_local_transform(engine_transform(&at));
                (shape, None)
            }
        };
        if let Some(mesh) = mesh.filter(|&mesh| mesh != made.node) {
            values = pieces.list[mesh].node.name_owned();
        }
        values += if plan.is_sensor { " sensor" } else { "" };
        let node = ColliderBuilder::new(base)
            .with_shape(shape)
            .with_sensor(plan.is_sensor);
        let place = pieces.add(
            entry,
            "collider",
            node.build_node(),
            body,
            Role::Collider { mesh },
        );
        pieces.list[place].values = plain_text(&values);
    }
    Ok(())
}
