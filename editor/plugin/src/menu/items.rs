//! What is in the Muster menu.

use super::{Item, add_game_mode, add_start, devices, maps, objectives};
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
        Item::submenu("Add Objective", OBJECTIVES),
        // These two are given their lines as the menu opens.
        Item::in_scene(super::prefabs::ADD_PICKUP, |_| {}),
        Item::in_scene(super::prefabs::ADD_PREFAB, |_| {}),
    ],
    // Changing the selection.
    &[
        Item::submenu("Make Selection", super::collision::ITEMS),
        Item::in_scene("Mirror to the Other Team...", crate::mirror::show_panel),
    ],
    // Panels, and playing.
    &[
        Item::action("Map Check", crate::map_check::show_panel),
        Item::in_scene("Suggest Starts", crate::map_check::suggest_starts),
        Item::action("Playtest", crate::playtest::show_panel),
        Item::action("Game Types", crate::game_types::show_panel),
        Item::action("Play Options", crate::play::show_panel),
        Item::in_scene("Play From Here", crate::play::from_here),
    ],
    &[Item::submenu("Show", SHOWN)],
];

const DEVICES: &[Item] = &[
    Item::in_scene("Add Lift", devices::add_lift),
    Item::in_scene("Add Jump Pad", devices::add_jump_pad),
    Item::in_scene("Add Teleporter", devices::add_teleporter),
    Item::in_scene("Add Kill Volume", devices::add_kill_volume),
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
        Item::toggle(
            "Show Sight Lines",
            |editor| choices(editor).show.sight,
            |editor| choose(editor, |choices| choices.show.sight ^= true),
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
