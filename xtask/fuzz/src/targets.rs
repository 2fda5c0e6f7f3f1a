// Each target's name, decoder and seeds. `xtask` includes this too, for the names alone.
targets! {
    "server": sessions::serve, sessions::to_servers;
    "client": sessions::visit, sessions::to_clients;
    "replay": replays::play, replays::seeds;
    "game-type": files::game_type, files::game_types;
    "invite": files::invite, files::invites;
    "lan": fuzz::lan, fuzz::lan_packets;
    "scene": fuzz::scene, fuzz::scenes;
    "settings": fuzz::settings, files::settings;
    "announcer": fuzz::announcer, files::announcers;
    "theme": fuzz::theme, files::themes;
    "fluent": fuzz::fluent, files::translations;
}
