//! Taking the designer to what a finding is about.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    path::PathBuf,
};

use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyrox_muster::{
    Quat, Vec3,
    check::Survey,
    scripts::{Checkpoint, Destination, Item, PlayerStart, Zone},
};
use fyroxed_base::{
    Editor, Message,
    scene::{GameScene, Selection, commands::ChangeSelectionCommand},
    world::selection::GraphSelection,
};

use crate::{cutaway::Cutaway, survey};

/// How far from a start the camera is put, in heights of the pawn.
const DISTANCE: f32 = 3.5;
/// About how far it looks down, in radians.
const PITCH: f32 = 0.4;
/// From how far above the camera sees a level, in the level's lengths.
const OVERVIEW: f32 = 0.75;

pub(crate) fn show_file(editor: &Editor, file: PathBuf) {
    editor
        .message_sender
        .send(Message::ShowInAssetBrowser(file));
}

pub(crate) fn select_and_frame(editor: &mut Editor, handle: Handle<Node>) {
    let open = editor.scenes.current_scene_controller_ref();
    let Some(open) = open.downcast_ref::<GameScene>() else {
        return;
    };
    let Ok(node) = editor.engine.scenes[open.scene].graph.try_get_node(handle) else {
        return;
    };
    let selection = Selection::new(GraphSelection::single_or_empty(handle));
    let sender = &editor.message_sender;
    sender.do_command(ChangeSelectionCommand::new(selection));
    let is_objective = node.has_script::<Zone>()
        || node.has_script::<Item>()
        || node.has_script::<Destination>()
        || node.has_script::<Checkpoint>();
    if is_objective || node.has_script::<PlayerStart>() {
        frame_pawn(editor, Vec3::from_array(node.global_position().into()));
    } else {
        sender.send(Message::FocusObject(handle));
    }
}

/// The editor's own framing knows nothing of the pawn, and would stop inside a wall.
pub(crate) fn frame_pawn(editor: &mut Editor, feet: Vec3) {
    frame_pair(editor, feet, feet);
}

/// Shows pawns at two places, from where both can be seen: from the side and from above if there is
/// room. Where there is no such place, what is in front of them is cut away.
pub(crate) fn frame_pair(editor: &mut Editor, one: Vec3, other: Vec3) {
    let survey = survey::latest(editor).filter(|_| one.is_finite() && other.is_finite());
    let open = editor.scenes.current_scene_controller_ref();
    let (Some(survey), Some(open)) = (survey, open.downcast_ref::<GameScene>()) else {
        return;
    };
    let (height, way) = (survey.pawn_size().height, other - one);
    let camera = &open.camera_controller;
    if one == other {
        let middle = one + Vec3::Y * height / 2.0;
        let view = clear_view(
            &survey,
            middle,
            camera.yaw(),
            camera.pitch(),
            DISTANCE * height,
        );
        return aim(editor, middle, view);
    }
    let chests = [one, other].map(|feet| feet + Vec3::Y * 0.7 * height);
    let (middle, yaw) = (chests[0].midpoint(chests[1]), way.x.atan2(way.z));
    let reach = (1.1 * way.length()).max(DISTANCE * height);
    let frame = (editor.scene_viewer).frame_bounds(editor.engine.user_interfaces.first());
    let lens = &editor.engine.scenes[open.scene].graph[camera.camera];
    // Half of the view at a distance of 1, less a margin for the labels and the plates.
    let up = 0.55 / lens.projection().matrix(frame.size)[(1, 1)];
    let half = [1.4 * up * frame.w() / frame.h().max(1.0), up];
    let sees_both = |&(target, (yaw, pitch, distance)): &(Vec3, (f32, f32, f32))| {
        let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
        let eye = target + turn * Vec3::NEG_Z * distance;
        chests.iter().all(|&chest| {
            let seen = turn.inverse() * (chest - eye);
            let is_framed = seen.x.abs() < half[0] * seen.z && seen.y.abs() < half[1] * seen.z;
            // A little past the camera, or it would graze a wall.
            let is_open = |from: Vec3| {
                let (way, far) = (eye - from).normalize_and_length();
                survey.cast_ray(from, way, far + 0.3).is_none()
            };
            is_framed
                && [-0.25, 0.0, 0.25]
                    .iter()
                    .all(|it| is_open(chest + Vec3::Y * *it))
        })
    };
    // From the side first, and ever nearer to the line between them, which a corridor leaves open.
    let turns = [FRAC_PI_2, 1.1, 2.0, 0.7, 2.45, 0.35, 2.8, 0.12, 3.02];
    let views = turns
        .into_iter()
        .flat_map(|turn| [turn, -turn])
        .flat_map(|turn| {
            let views = [1.5 * PITCH, 0.6 * PITCH, 0.05, 1.2].map(|pitch| {
                [1.0, 1.4, 0.75, 0.55].map(|scale| (middle, (yaw + turn, pitch, scale * reach)))
            });
            views.into_iter().flatten()
        });
    let view = views.into_iter().find(sees_both);
    let across = (way.with_y(0.0).length() / half[0]).max(way.y.abs() / half[1]) / 2.0;
    let section = (yaw + FRAC_PI_2, 0.0, across.max(DISTANCE * height));
    aim(editor, middle, view.map_or(section, |it| it.1));
    editor.plugins.get_mut::<Cutaway>().about = view.is_none().then(|| middle.to_array().into());
}

/// Looks straight down on all of `points`.
pub(crate) fn frame_from_above(editor: &mut Editor, points: impl Iterator<Item = Vec3>) {
    let bounds = points
        .map(|it| (it, it))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let Some((least, most)) = bounds else { return };
    let frame = (editor.scene_viewer).frame_bounds(editor.engine.user_interfaces.first());
    let size = most - least;
    // The long side goes across.
    let (yaw, across, up) = match size.x >= size.z {
        true => (0.0, size.x, size.z),
        false => (FRAC_PI_2, size.z, size.x),
    };
    let distance = OVERVIEW * up.max(across * frame.h() / frame.w().max(1.0)) + size.y / 2.0;
    aim(
        editor,
        least.midpoint(most),
        (yaw, FRAC_PI_2, distance.max(5.0)),
    );
}

fn aim(editor: &mut Editor, target: Vec3, (yaw, pitch, distance): (f32, f32, f32)) {
    let open = editor.scenes.current_scene_controller_mut();
    let Some(open) = open.downcast_mut::<GameScene>() else {
        return;
    };
    let camera = &mut open.camera_controller;
    camera.set_yaw(yaw);
    camera.set_pitch(pitch);
    camera.z_offset = -distance;
    let pivot = &mut editor.engine.scenes[open.scene].graph[camera.pivot];
    pivot
        .local_transform_mut()
        .set_position(target.to_array().into());
}

/// The yaw, pitch and distance from which `target` is seen best, turning as little as can be.
fn clear_view(survey: &Survey, target: Vec3, yaw: f32, pitch: f32, wanted: f32) -> (f32, f32, f32) {
    let turns = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0];
    let turned = turns.map(|eighths| (yaw + eighths * TAU / 8.0, PITCH));
    let views = [(yaw, pitch.clamp(0.0, 1.5 * PITCH))]
        .into_iter()
        .chain(turned)
        .map(|(yaw, pitch)| {
            let back = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch) * Vec3::NEG_Z;
            let wall = survey.cast_ray(target, back, wanted);
            (
                yaw,
                pitch,
                wall.map_or(wanted, |it| 0.9 * it.distance(target)),
            )
        });
    let best = views.reduce(|best, view| if view.2 > best.2 { view } else { best });
    // A start that is walled in is seen from outside.
    best.filter(|&(.., distance)| distance > wanted / 4.0)
        .unwrap_or((yaw, PITCH, 1.5 * wanted))
}
