//! The game: Arena, Sumo and Car Ball, on Muster's command line.

fn main() -> std::process::ExitCode {
    car_ball::add_to(sumo::add_to(arena::game()))
        .first_map("foundry")
        .embed(include_bytes!(env!("MUSTER_DATA")))
        .run()
}
