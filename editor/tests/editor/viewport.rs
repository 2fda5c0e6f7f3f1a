//! What the scene preview shows of starts, and picking one.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    f32::consts::{FRAC_PI_2, PI},
    fs,
    rc::Rc,
};

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    gui::{message::MouseButton, widget::WidgetMessage},
    scene::{debug::Line, node::Node, transform::Transform},
};
use fyrox_muster::{Team, scripts::PlayerStart};
use fyroxed_base::{Editor, scene::GameScene};

use crate::{designer::*, menu, project};

const PREVIEW: &str = "SceneViewer";
const RING: &str = "data/maps/ring.rgs";
const FOUNDRY: &str = "data/maps/foundry.rgs";

fn lines(editor: &Editor) -> &[Line] {
    &open_scene(editor).drawing_context.lines
}

fn first_start(editor: &Editor) -> (Handle<Node>, Vector3<f32>) {
    let start = first_with::<PlayerStart>(editor);
    (start, open_scene(editor).graph[start].global_position())
}

/// The map open, with its first start selected and described.
fn on_first_start(map: &'static str) -> Steps {
    Steps::default()
        .open(map)
        .then(|editor| select(editor, first_start(editor).0))
        .until("its room is shown", |editor| {
            shows(editor, PREVIEW, "is empty")
        })
}

/// Moves the start as a drag does, with no command.
fn drag(editor: &mut Editor, by: Vector3<f32>) {
    transform(editor).offset(by);
}

fn transform(editor: &mut Editor) -> &mut Transform {
    let start = first_start(editor).0;
    let open = editor.scenes.current_scene_controller_ref();
    let scene = &mut editor.engine.scenes[open.downcast_ref::<GameScene>().unwrap().scene];
    scene.graph[start].local_transform_mut()
}

/// The height of the figure that is drawn on the first start in its team's colour.
fn figure_height(editor: &Editor) -> f32 {
    let (start, feet) = first_start(editor);
    let script = open_scene(editor).graph[start].try_get_script::<PlayerStart>();
    let color = script.unwrap().team.team().map_or([255; 3], Team::color);
    let own = lines(editor)
        .iter()
        .filter(|line| [line.color.r, line.color.g, line.color.b] == color);
    let points = own
        .flat_map(|line| [line.begin - feet, line.end - feet])
        .filter(|point| point.xz().norm() < 0.05);
    points.map(|point| point.y).fold(0.0, f32::max)
}

fn click_middle(editor: &mut Editor) {
    let ui = editor.engine.user_interfaces.first();
    let pos: Vector2<f32> = editor.scene_viewer.frame_bounds(ui).center();
    let (frame, button) = (editor.scene_viewer.frame(), MouseButton::Left);
    ui.post(frame, WidgetMessage::MouseDown { pos, button });
    ui.post(frame, WidgetMessage::MouseUp { pos, button });
}

fn is_start_selected(editor: &Editor) -> bool {
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    selection.is_some_and(|selection| selection.nodes() == [first_start(editor).0])
}

#[test]
fn a_start_is_drawn_as_its_maps_own_pawn() {
    project::alone(|| {
        let is_as_tall_as = |map, editor: &Editor| {
            let content = fyrox_muster::Content::open(&project::game(), "data").unwrap();
            let map = content.load_map(map).unwrap().map;
            let pawn = map.prefab(map.settings().pawn.unwrap()).unwrap();
            (pawn.standing_at(Default::default()).position.y * 2.0 - figure_height(editor)).abs()
                < 0.02
        };
        let steps = on_first_start(FOUNDRY)
            .then(|editor| assert_eq!((figure_height(editor) * 100.0).round(), 175.0))
            .open(RING)
            .until("the ball is drawn", move |editor| {
                figure_height(editor) > 0.0 && is_as_tall_as(RING, editor)
            });
        project::edit(steps);
    });
}

#[test]
fn a_mirrored_start_is_drawn_upright() {
    project::alone(|| {
        let steps = on_first_start(FOUNDRY)
            // How Blender writes a mirror along X.
            .then(|editor| {
                let half_turn = UnitQuaternion::from_scaled_axis(Vector3::x() * PI);
                transform(editor)
                    .set_rotation(half_turn)
                    .set_scale(Vector3::repeat(-1.0));
            })
            .wait(5)
            .then(|editor| {
                assert_eq!((figure_height(editor) * 100.0).round(), 175.0);
                assert!(shows(editor, PREVIEW, "is empty"));
            });
        project::edit(steps);
    });
}

#[test]
fn a_start_shows_its_room_and_who_sees_it_while_it_is_dragged() {
    project::alone(|| {
        let steps = on_first_start(RING)
            .then(|editor| assert!(shows(editor, PREVIEW, "Seen from")))
            .then(|editor| drag(editor, Vector3::y() * -0.2))
            .until("it is partial", |editor| {
                shows(editor, PREVIEW, "is partial")
            })
            .then(|editor| drag(editor, Vector3::y() * -6.0))
            .until("the floor hides it", |editor| {
                shows(editor, PREVIEW, "No other start can see it")
            });
        project::edit(steps);
    });
}

#[test]
fn a_click_picks_a_start_unless_the_floor_covers_it() {
    project::alone(|| {
        let look_from = |height: f32| {
            move |editor: &mut Editor| {
                let eye = first_start(editor).1 + Vector3::new(0.25, height, 0.0);
                place_camera(editor, eye, 0.0, (FRAC_PI_2 - 0.01) * height.signum());
            }
        };
        let steps = on_first_start(RING)
            .then(|editor| select(editor, Handle::NONE))
            .then(look_from(-8.0))
            .wait(3)
            .then(click_middle)
            .wait(3)
            .then(|editor| assert!(!is_start_selected(editor)))
            .then(|editor| select(editor, Handle::NONE))
            .then(look_from(8.0))
            .wait(3)
            .then(click_middle)
            .wait(3)
            .then(|editor| assert!(is_start_selected(editor)));
        project::edit(steps);
    });
}

#[test]
fn the_kill_height_and_the_navmesh_are_drawn_when_asked_for() {
    project::alone(|| {
        fs::create_dir(".muster").unwrap();
        fs::write(".muster/editor.toml", "[show]\nkill_height = true\n").unwrap();
        let is_blue = |line: &Line| [line.color.r, line.color.g, line.color.b] == [40, 200, 255];
        let steps = on_first_start(FOUNDRY)
            .then(move |editor| {
                let mode = &open_scene(editor).graph
                    [first_with::<fyrox_muster::scripts::GameMode>(editor)];
                let height = *mode
                    .try_get_script::<fyrox_muster::scripts::GameMode>()
                    .unwrap()
                    .kill_height;
                assert!(
                    lines(editor)
                        .iter()
                        .any(|line| [line.begin.y, line.end.y] == [height; 2])
                );
                assert!(!lines(editor).iter().any(is_blue));
            })
            .then(|editor| menu::click(editor, "Show Navmesh"))
            .until("the navmesh is drawn", move |editor| {
                lines(editor).iter().any(is_blue)
            });
        project::edit(steps);
    });
}

#[test]
fn a_wave_spawner_is_placed_from_the_menu_and_each_size_of_npc_has_its_navmesh_drawn() {
    project::alone(|| {
        let drawn = |editor: &Editor, color: [u8; 3]| {
            let has_color = |line: &&Line| [line.color.r, line.color.g, line.color.b] == color;
            lines(editor).iter().filter(has_color).count()
        };
        let mut steps = Steps::default().open("data/maps/outpost.rgs");
        let counts = Rc::new(RefCell::new(BTreeSet::new()));
        for caption in [
            "For the pawn, 1 of 3",
            "For brute, 2 of 3",
            "For ghoul, 3 of 3",
        ] {
            let counts = counts.clone();
            steps = steps
                .then(|editor| menu::click(editor, "Show Next Navmesh"))
                .until("its navmesh is named", move |editor| {
                    shows(editor, PREVIEW, caption)
                })
                .then(move |editor| {
                    assert!(counts.borrow_mut().insert(drawn(editor, [40, 200, 255])))
                });
        }
        let steps = steps
            .then(|editor| menu::click(editor, "Add Wave Spawner"))
            .until("it is in the Inspector", |editor| {
                inspector_shows(editor, "Growth Per Player")
            })
            .then(move |editor| {
                assert!(!inspector_shows(editor, "Property Editor Is Missing"));
                assert!(drawn(editor, [255, 70, 110]) > 0);
            });
        project::edit(steps);
    });
}

#[test]
fn the_editor_still_goes_idle() {
    project::alone(|| {
        let steps = on_first_start(RING)
            .then(|editor| menu::click(editor, "Play Options"))
            .then(|editor| menu::click(editor, "Game Types"))
            .then(|editor| menu::click(editor, "Show Navmesh"))
            .until("it is idle", |editor| !editor.is_active());
        project::edit(steps);
    });
}
