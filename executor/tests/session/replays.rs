//! The replay viewer and the kill cam, as a game's own screens would work them.

use fyrox_muster::{
    Tick,
    client::{ReplayCamera, ReplayCommand, ReplayStatus, SessionStatus},
    event::{Elimination, EventKind},
    input::LocalSlot,
    prelude::Death,
    replay::Replay,
};

use crate::{
    engine::{Engine, until},
    is_playing,
    recorded::recorded_match,
};

fn watching() -> (Engine, Replay) {
    let (engine, (_folder, file)) = (Engine::start(60.0), recorded_match());
    let replay = engine.session.read_replay(file).unwrap();
    let from = replay.tick_at(2.0);
    engine.session.watch_replay(replay.clone(), from).unwrap();
    // It waits for the map.
    engine.session.control_replay(ReplayCommand::Pause);
    engine.arrives(SessionStatus::Match);
    assert_eq!(engine.session.replay().unwrap().tick, from);
    (engine, replay)
}

fn ask(engine: &Engine, command: ReplayCommand) -> ReplayStatus {
    let commands = || engine.session.replay().unwrap().commands;
    let before = commands();
    engine.session.control_replay(command);
    until(&engine.session, |_| commands() > before);
    engine.session.replay().unwrap()
}

fn kills(replay: &Replay) -> Vec<(Tick, &Elimination)> {
    let kills = replay.marks().iter().filter_map(|mark| match &mark.kind {
        EventKind::Elimination(death) if death.killer.is_some() => Some((mark.tick, death)),
        _ => None,
    });
    kills.collect()
}

/// How many scenes there are, how many nodes, and how many of those are sounds being played.
fn census(engine: &Engine) -> [usize; 3] {
    engine.call(|_, ctx| {
        let nodes = || ctx.scenes.iter().flat_map(|it| it.graph.linear_iter());
        let sounds = nodes().filter(|node| node.name() == "Muster sound");
        [ctx.scenes.iter().count(), nodes().count(), sounds.count()]
    })
}

#[test]
fn a_replay_is_stepped_sought_and_seen_from_anywhere_and_no_seek_is_heard() {
    let (engine, replay) = watching();
    let (session, kills) = (&engine.session, kills(&replay));
    let (tick, death) = kills[1];
    let (before, killer) = (Tick(tick.0 - 1), death.killer.unwrap());
    ask(&engine, ReplayCommand::Camera(ReplayCamera::Player(killer)));
    assert_eq!(ask(&engine, ReplayCommand::Seek(before)).tick, before);
    assert_eq!(session.local_players()[0].player, killer);
    let kills_of = || {
        session
            .game_state()
            .unwrap()
            .player(killer)
            .unwrap()
            .tally
            .kills
    };
    let (so_far, quiet) = (kills_of(), census(&engine));
    assert_eq!(quiet[2], 0);

    assert_eq!(ask(&engine, ReplayCommand::Step(1)).tick, tick);
    assert_eq!(kills_of(), so_far + 1);
    assert!(census(&engine)[2] > 0, "a step forwards should be heard");
    for &(tick, _) in kills.iter().take(4) {
        for tick in [Tick(tick.0 - 1), tick.plus(1)] {
            ask(&engine, ReplayCommand::Seek(tick));
            assert_eq!(census(&engine)[2], 0);
        }
    }
    ask(&engine, ReplayCommand::Seek(before));
    assert_eq!((kills_of(), census(&engine)), (so_far, quiet));

    let camera = |command| ask(&engine, command).camera;
    assert_eq!(
        camera(ReplayCommand::NextCamera),
        ReplayCamera::Chase(killer)
    );
    assert_ne!(camera(ReplayCommand::NextPlayer).player(), Some(killer));
    assert_eq!(
        camera(ReplayCommand::PreviousPlayer),
        ReplayCamera::Chase(killer)
    );
    assert_eq!(camera(ReplayCommand::NextCamera), ReplayCamera::Free);
    assert_eq!(
        camera(ReplayCommand::NextCamera),
        ReplayCamera::Player(killer)
    );

    let mark = ask(&engine, ReplayCommand::PreviousMark).tick;
    assert!(kills.iter().any(|kill| kill.0 == mark.plus(180)) && mark < before);
    assert!(ask(&engine, ReplayCommand::NextMark).tick > mark);

    assert_eq!(ask(&engine, ReplayCommand::Speed(100.0)).speed, 8.0);
    ask(
        &engine,
        ReplayCommand::Seek(Tick(replay.last_tick().0 - 120)),
    );
    ask(&engine, ReplayCommand::Play);
    until(session, |it| it.replay().unwrap().is_paused);
    assert_eq!(session.replay().unwrap().tick, replay.last_tick());
    assert!(session.game_state().unwrap().results().is_some());
    assert!(ask(&engine, ReplayCommand::Play).tick < replay.last_tick());

    session.leave();
    census(&engine);
    assert!(session.replay().is_none() && census(&engine) == [0; 3]);
}

#[test]
fn a_kill_cam_has_a_scene_of_its_own_which_goes_with_the_match() {
    let engine = Engine::host(60.0);
    let session = &engine.session;
    let mut chosen = session.game_state().unwrap().chosen_rules().clone();
    let rules = &mut chosen.rules;
    (
        rules.countdown_seconds,
        rules.respawn_seconds,
        rules.flow.kill_cam_seconds,
    ) = (0.0, 60.0, 10.0);
    session.set_rules(&chosen.rules, &chosen.game).unwrap();
    session.add_bot(None).unwrap();
    session.start().unwrap();
    until(session, is_playing);
    let kill = session.with_server(|server| {
        server.act(|ctx| {
            let [me, bot] = [false, true]
                .map(|is_bot| ctx.players().iter().find(|it| it.is_bot == is_bot).unwrap());
            let (pawn, killer) = (me.pawn.unwrap(), bot.combatant());
            ctx.kill(pawn, Death::new("test").by(killer));
        })
    });
    kill.unwrap();
    until(session, |it| it.local_players()[0].is_in_kill_cam);
    let running = || engine.call(|_, ctx| ctx.scenes.iter().filter(|it| *it.enabled).count());

    assert_eq!(census(&engine)[0], 2);
    session.skip_kill_cam(LocalSlot::FIRST);
    until(session, |it| !it.local_players()[0].is_in_kill_cam);
    assert_eq!(running(), 1);
    session.leave();
    census(&engine);
    assert_eq!(census(&engine), [0; 3]);
}
