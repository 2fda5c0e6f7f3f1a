//! The whole game, menus and dedicated server included, over a transport of its own.

mod tcp;

fn main() -> std::process::ExitCode {
    sumo::add_to(arena::game())
        .first_map("foundry")
        .transport(tcp::Tcp)
        .run()
}
