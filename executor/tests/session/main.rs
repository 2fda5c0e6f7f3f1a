//! The plugin in a game's own executor, driven through the session API, over the game's own transport.

mod engine;
#[allow(missing_docs)]
pub mod layouts;
#[path = "../executor/program.rs"]
#[allow(missing_docs)]
pub mod program;
mod recorded;
mod replays;
mod screens;
#[path = "../../examples/over_tcp/tcp.rs"]
mod tcp;

use fyrox::{
    event::Event as OsEvent,
    graph::SceneGraph,
    gui::UserInterface,
    plugin::{Plugin, PluginContext},
    scene::Scene,
};
use fyrox_muster::{
    Phase,
    client::{HostOptions, InputMode, LoadingStep, Session, SessionError, SessionStatus},
    input::LocalSlot,
    net::Ending,
};

use self::engine::{Engine, until};

fn is_playing(session: &Session) -> bool {
    let has_pawn = session.local_players().iter().any(|me| me.pawn.is_some());
    has_pawn
        && session
            .game_state()
            .is_some_and(|state| state.phase() == Phase::Playing)
}

fn start_at_once(host: &Session) {
    let mut chosen = host.game_state().unwrap().chosen_rules().clone();
    chosen.rules.countdown_seconds = 0.0;
    host.set_rules(&chosen.rules, &chosen.game).unwrap();
    host.start().unwrap();
}

#[test]
fn a_slow_host_and_a_fast_guest_go_from_the_lobby_to_a_match_and_back() {
    let host = Engine::host(15.0);
    let guest = host.guest(240.0);
    assert!(
        host.session
            .invite()
            .unwrap()
            .starts_with("tcp://127.0.0.1:")
    );

    host.session.choose_game_type("team_slayer").unwrap();
    let title = |session: &Session| session.game_state().unwrap().chosen_rules().title.clone();
    assert_eq!(title(&host.session), "Team Slayer");
    until(&guest.session, |session| title(session) == "Team Slayer");
    assert!(matches!(guest.session.start(), Err(SessionError::NotHost)));
    assert!(matches!(
        host.session.choose_map("nowhere"),
        Err(SessionError::Lobby(_))
    ));

    start_at_once(&host.session);
    until(&guest.session, is_playing);
    until(&host.session, is_playing);
    guest
        .session
        .set_input_mode(LocalSlot::FIRST, InputMode::Menu);

    host.session.return_to_lobby().unwrap();
    guest.arrives(SessionStatus::Lobby);
    assert_eq!(guest.session.input_mode(LocalSlot::FIRST), InputMode::Game);
    host.session.leave();
    assert_eq!(host.session.ending(), Some(Ending::Left));
    guest.arrives(SessionStatus::Idle);
    assert_eq!(guest.session.ending(), Some(Ending::ServerEnded));
}

#[test]
fn loading_says_which_map_and_only_goes_forward() {
    let host = Engine::host(240.0);
    let guest = host.guest(240.0);
    let session = host.session.clone();
    // Between two of the engine's updates, so that none is missed.
    let steps = guest.call(move |muster, ctx| {
        start_at_once(&session);
        let (muster, mut steps) = (muster.as_mut().unwrap(), Vec::new());
        until(&muster.session(), |session| {
            steps.extend(session.loading());
            muster.update(ctx).unwrap();
            session.status() == SessionStatus::Match
        });
        steps
    });
    assert!(
        steps.iter().all(|loading| loading.map == "ring"),
        "{steps:?}"
    );
    assert!(steps.is_sorted_by_key(|loading| loading.step), "{steps:?}");
    assert!(steps[0].step <= LoadingStep::Baking && steps[0].fraction() < 0.5);
}

#[test]
fn the_match_goes_on_while_the_hosts_window_stands_still() {
    let host = Engine::host(60.0);
    let guest = host.guest(60.0);
    start_at_once(&host.session);
    until(&guest.session, is_playing);

    let (session, server) = (guest.session.clone(), host.session.clone());
    host.call(move |_, _| {
        let later = server
            .with_server(|server| server.world().now().tick.plus(90))
            .unwrap();
        until(&server, |it| {
            it.with_server(|server| server.world().now().tick).unwrap() > later
        });
        session.ask_for_role(LocalSlot::FIRST, fyrox_muster::Role::Spectator);
        until(&session, |it| it.local_players()[0].pawn.is_none());
    });
    until(&host.session, is_playing);
}

#[test]
fn a_program_that_ends_with_its_event_loop_still_says_goodbye() {
    let host = Engine::host(60.0);
    let guest = host.guest(60.0);
    // As on macOS after Cmd-Q: this event is the last, and nothing is dropped.
    host.call(|muster, ctx| {
        let mut muster = muster.take().unwrap();
        let ctx = PluginContext {
            scenes: ctx.scenes,
            user_interfaces: ctx.user_interfaces,
            graphics_context: ctx.graphics_context,
            lag: ctx.lag,
            task_pool: ctx.task_pool,
            ..*ctx
        };
        muster.on_os_event(&OsEvent::LoopExiting, ctx).unwrap();
        std::mem::forget(muster);
    });
    guest.arrives(SessionStatus::Idle);
    assert_eq!(guest.session.ending(), Some(Ending::ServerEnded));
}

#[test]
fn a_game_keeps_its_scenes_and_may_replace_or_clear_the_interfaces() {
    let host = Engine::host(60.0);
    let (scene, is_first) = host.call(|_, ctx| {
        let own = ctx.user_interfaces.add(UserInterface::default());
        (
            ctx.scenes.add(Scene::new()),
            ctx.user_interfaces.pair_iter().next().unwrap().0 == own,
        )
    });
    assert!(is_first, "`first()` should be the game's own");
    start_at_once(&host.session);
    until(&host.session, is_playing);

    let huds = |engine: &Engine| {
        engine.call(|muster, ctx| {
            let ui = ctx
                .user_interfaces
                .try_get(muster.as_ref().unwrap().session().interface());
            ui.is_ok_and(|ui| ui.find_by_name_from_root("Scoreboard").is_some())
        })
    };
    host.call(|_, ctx| {
        ctx.user_interfaces
            .iter_mut()
            .for_each(|ui| *ui = UserInterface::default())
    });
    until(&host.session, |_| huds(&host));
    host.call(|_, ctx| ctx.user_interfaces.clear());
    until(&host.session, |_| huds(&host));

    host.session.leave();
    // An update that was under way may not have seen that.
    host.call(|_, _| ());
    let left = host.call(|_, ctx| Vec::from_iter(ctx.scenes.pair_iter().map(|(handle, _)| handle)));
    assert_eq!(left, [scene]);
}

#[test]
fn each_refusal_says_why_and_leaves_the_session_as_it_was() {
    let host = Engine::host(60.0);
    assert!(matches!(
        host.session.host(HostOptions::offline()),
        Err(SessionError::AlreadyOpen)
    ));
    assert_eq!(host.session.status(), SessionStatus::Lobby);

    let other = Engine::start(60.0);
    assert!(matches!(other.session.start(), Err(SessionError::NotOpen)));
    let error = other.session.join("127.0.0.1:7777").unwrap_err();
    assert_eq!(error.to_string(), "an invite starts with tcp://");
    let mut options = HostOptions::default();
    options.bind = host.session.invite().unwrap()["tcp://".len()..]
        .parse()
        .ok();
    assert!(matches!(
        other.session.host(options),
        Err(SessionError::Failed(_))
    ));
    assert_eq!(other.session.status(), SessionStatus::Idle);

    other.session.join(host.session.invite().unwrap()).unwrap();
    other.arrives(SessionStatus::Lobby);
    host.session
        .kick(other.session.local_players()[0].player, "closing time")
        .unwrap();
    other.arrives(SessionStatus::Idle);
    assert_eq!(
        other.session.ending(),
        Some(Ending::Kicked("closing time".into()))
    );

    let lost = Engine::with_data(60.0, "no such folder");
    let error = lost.session.host(HostOptions::offline()).unwrap_err();
    assert!(error.to_string().contains("no such folder"), "{error}");
}
