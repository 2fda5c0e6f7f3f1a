//! The Fyrox editor with Muster and its example games. Run it from the project's root: `editor [SCENE]`.

use std::process::ExitCode;

fn main() -> ExitCode {
    muster_editor::run(car_ball::add_to(sumo::add_to(arena::game())).first_map("foundry"))
}
