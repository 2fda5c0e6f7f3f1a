//! What is in the Muster menu.

use super::{Item, add_game_mode, add_start, devices, logic, maps, objectives};
use crate::remembered::{choices, choose};

/// The groups of the menu, from top to bottom.
pub(super) const ITEMS: &[&[Item]] = &[
    // New files.
    &[
        Item::action("New Map...", maps::ask_for_new_map),
        Item::action("Import Level...", maps::ask_for_level),
        Item::in_scene("Import Level Into This Map...", maps::ask_for_level_here),
        Item::action("New Game Type", crate::game_types::create),
        Item::action("New Pawn From Model...", super::pawn::ask_for_model),
    ],
    // Placing.
    &[
        Item::in_scene("Add Game Mode", add_game_mode),
        Item::in_scene("Add Player Start", add_start),
        Item::submenu("Add Device", DEVICES),
        Item::submenu("Add Logic", LOGIC),
        Item::submenu("Add Objective", OBJECTIVES),
        // These two are given their lines as the menu opens.
        Item::in_scene(super::prefabs::ADD_PICKUP, |_| {}),
        Item::in_scene(super::prefabs::ADD_PREFAB, |_| {}),
    ],
    // Changing the selection.
    &[
        Item::submenu("Make Selection", super::collision::ITEMS),
        Item::submenu("Turn Mesh Into", super::convert::ITEMS),
        Item::in_scene("Mirror to the Other Team...", crate::mirror::show_panel),
    ],
    // Panels, and playing.
    &[
        Item::action("Map Check", crate::map_check::show_panel),
        Item::in_scene("Suggest Starts", crate::map_check::suggest_starts),
        Item::action("Playtest", crate::playtest::show_panel),
        Item::in_scene("Improve Starts", crate::playtest::improve_starts),
        Item::in_scene("Open Replay...", super::replays::ask),
        Item::action("Game Types", crate::game_types::show_panel),
        Item::action("Play Options", crate::play::show_panel),
        Item::action("Logic Log", crate::wiring::show_log),
        Item::in_scene("Play From Here", crate::play::from_here),
    ],
    &[Item::submenu("Show", SHOWN)],
];

const DEVICES: &[Item] = &[
    Item::in_scene("Add Door", devices::add_door),
    Item::in_scene("Add Mover", devices::add_mover),
    Item::in_scene("Add Lift", devices::add_lift),
    Item::in_scene("Add Jump Pad", devices::add_jump_pad),
    Item::in_scene("Add Teleporter", devices::add_teleporter),
    Item::in_scene("Add Kill Volume", devices::add_kill_volume),
    Item::in_scene("Add Ladder", devices::add_ladder),
    Item::in_scene("Add Water", devices::add_water),
];

/// What sets wires off.
const LOGIC: &[Item] = &[
    Item::in_scene("Add Button", logic::add_button),
    Item::in_scene("Add Trigger", logic::add_trigger),
    Item::in_scene("Add Timer", logic::add_timer),
    Item::in_scene("Add Counter", logic::add_counter),
    Item::in_scene("Add Wave Spawner", logic::add_wave_spawner),
];

/// What game types play with.
const OBJECTIVES: &[Item] = &[
    Item::in_scene("Add Zone", objectives::add_zone),
    Item::in_scene("Add Item: Flag", objectives::add_flag),
    Item::in_scene("Add Item: Ball", objectives::add_ball),
    Item::in_scene("Add Destination", objectives::add_destination),
    Item::in_scene("Add Bomb", objectives::add_bomb),
    Item::in_scene("Add Bomb Site", objectives::add_bomb_site),
    Item::in_scene("Add Checkpoint", objectives::add_checkpoint),
    Item::in_scene("Add Spawn Zone", objectives::add_spawn_zone),
];

/// What the viewport shows.
const SHOWN: &[Item] = &[
    Item::toggle(
        "Show Kill Height",
        |editor| choices(editor).show.kill_height,
        |editor| choose(editor, |choices| choices.show.kill_height ^= true),
    ),
    Item::toggle(
        "Show Navmesh",
        |editor| choices(editor).show.navmesh,
        |editor| choose(editor, |choices| choices.show.navmesh ^= true),
    ),
    Item::in_scene("Show Next Navmesh", crate::viewport::show_next_navmesh),
    Item::toggle(
        "Show Sight Lines",
        |editor| choices(editor).show.sight,
        |editor| choose(editor, |choices| choices.show.sight ^= true),
    ),
    Item::toggle(
        "Show Wires",
        |editor| choices(editor).show.wires,
        |editor| choose(editor, |choices| choices.show.wires ^= true),
    ),
    Item::toggle(
        "Show Colliders",
        |editor| editor.settings.debugging.show_physics,
        |editor| editor.settings.debugging.show_physics ^= true,
    ),
    Item::toggle(
        "Show Grid",
        |editor| editor.settings.graphics.draw_grid,
        |editor| editor.settings.graphics.draw_grid ^= true,
    ),
];
