//! The plugin, through its public API.

mod announcer_cues;
mod announcer_file;
mod baselines;
mod broken_maps;
mod check;
mod custom_games;
mod custom_lobby;
mod data_folder;
mod devices;
mod embedded;
mod examples;
mod game_type_asset;
mod hud;
mod import;
mod language;
mod level;
mod map_scripts;
mod mixer;
mod nav_cache;
mod objectives;
mod own_plugin;
mod placed_actors;
mod project;
mod spawning;
mod starter_sounds;
mod stored;
