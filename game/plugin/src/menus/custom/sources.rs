//! The words and the rows that widgets take from the session.

use fyrox_muster::{
    GameState, PlayerState, Role, Team,
    client::LoadingStep,
    input::LocalSlot,
    language::Translations,
    net::Ending,
    widgets::{ListSource, MenuAction, TextSource},
};

use super::{
    draw::Row,
    layout::{Kind, Placed},
    page::Memory,
};
use crate::menus::{
    Order, Place, Situation,
    chrome::{game_title, sentence},
    kit::Ui,
    map_cards::MapCards,
};

/// What a button says.
pub(super) fn label(
    words: &Translations,
    widget: &Placed,
    caption: &str,
    (action, team): (MenuAction, Option<Team>),
    state: Option<&GameState>,
) -> String {
    let own = words.text_or(&format!("ui-{}", widget.name), caption);
    if !own.is_empty() {
        return own;
    }
    let team = team.map(|team| {
        let usual = Default::default();
        let rules = state.map_or(&usual, |state| &state.chosen_rules().rules);
        words.name("team", rules.team_name(team))
    });
    let key = match action {
        MenuAction::Nothing => return words.name("ui", &widget.name),
        MenuAction::PlayOffline => "menu-play",
        MenuAction::Host => "menu-host",
        MenuAction::Join => "menu-connect",
        MenuAction::Leave => "menu-leave",
        MenuAction::Start => "menu-start",
        MenuAction::EndMatch => "menu-end",
        MenuAction::Quit => "menu-quit",
        MenuAction::Resume => "menu-resume",
        MenuAction::Back => "menu-back",
        MenuAction::OpenJoin => "menu-join",
        MenuAction::OpenSearch => "menu-search",
        MenuAction::OpenSettings => "menu-settings",
        MenuAction::JoinTeam if team.is_some() => "screens-join-team",
        MenuAction::JoinTeam => "menu-side-play",
        MenuAction::Watch => "menu-side-watch",
        MenuAction::AddBot if team.is_some() => "screens-add-bot-to-team",
        MenuAction::AddBot => "screens-add-bot",
        MenuAction::CopyInvite => "menu-invite-copy",
        MenuAction::SearchAgain => "menu-search-again",
        MenuAction::ChooseClass => "menu-class-title",
        MenuAction::OpenReplays => "menu-replays",
    };
    words.format(key, &[("team", team.unwrap_or_default().into())])
}

/// What a text says of its source's `value`.
pub(super) fn captioned(
    words: &Translations,
    widget: &Placed,
    caption: &str,
    value: String,
) -> String {
    let key = format!("ui-{}", widget.name);
    match (&widget.kind, caption) {
        (
            Kind::Text {
                source: TextSource::Caption,
                ..
            },
            "",
        ) => words.text_or(&key, &widget.name),
        (
            Kind::Text {
                source: TextSource::Caption,
                ..
            },
            _,
        ) => words.text_or(&key, caption),
        _ if value.is_empty() || caption.is_empty() => value,
        _ => words.format_or(&key, caption, &[("value", value.into())]),
    }
}

/// Empty while there is nothing to tell.
pub(super) fn value(
    source: TextSource,
    ui: &Ui<'_>,
    cards: &mut MapCards,
    situation: &Situation<'_>,
) -> String {
    let (words, session, lobby) = (ui.words, situation.session, situation.lobby());
    let value = match source {
        TextSource::Caption => None,
        TextSource::Title => Some(game_title(ui, situation.content.game())),
        TextSource::Tagline => Some(words.text_or("theme-tagline", &ui.theme.tagline)),
        TextSource::Status => Some(words.text(match situation.place {
            _ if session.is_reconnecting() => "screens-status-reconnecting",
            Place::Menu => "screens-status-idle",
            Place::Connecting => "menu-connecting",
            Place::Lobby if situation.is_host => "screens-status-hosting",
            Place::Lobby => "menu-start-waiting",
            Place::Loading => "menu-loading",
            Place::Match => "menu-pause-note",
        })),
        TextSource::Loading => session.loading().map(|loading| {
            words.text(match loading.step {
                LoadingStep::Reading => "screens-loading-reading",
                LoadingStep::Baking => "screens-loading-baking",
                LoadingStep::Travelling => "screens-loading-travelling",
                LoadingStep::Showing => "screens-loading-showing",
            })
        }),
        TextSource::Ending => {
            let ending = session.ending().filter(|ending| *ending != Ending::Left);
            ending.map(|ending| sentence(&words.explain(&ending)))
        }
        TextSource::Invite => situation.invite.map(String::from),
        TextSource::GameType => situation
            .state()
            .map(|state| words.game_type(state.chosen_rules())),
        TextSource::Map => {
            let map = session
                .loading()
                .map(|it| it.map)
                .or(lobby.map(|it| it.map.clone()));
            map.map(|map| cards.of(&map, situation).name)
        }
        TextSource::Problem => {
            let problem =
                lobby.and_then(|lobby| lobby.problem.as_ref().or(lobby.shortfalls.first()));
            problem.map(|problem| sentence(&words.explain(problem)))
        }
        TextSource::PlayerName => Some(situation.settings.name.clone()),
    };
    value.unwrap_or_default()
}

/// A list's rows, and what it says if there are none.
pub(super) fn rows(
    source: ListSource,
    team: Option<Team>,
    memory: &Memory,
    cards: &mut MapCards,
    situation: &Situation<'_>,
) -> (Vec<Row>, String) {
    let words = situation.words;
    let rows = match (source, situation.state(), situation.lobby()) {
        (ListSource::LanGames, ..) => return lan_games(memory, cards, situation),
        (ListSource::Roster, Some(state), _) => {
            let mut players = Vec::from_iter(
                state
                    .players()
                    .iter()
                    .filter(|it| team.is_none() || it.team == team),
            );
            players.sort_by_key(|it| (it.role != Role::Player, it.team, it.is_bot));
            players
                .into_iter()
                .map(|it| player_row(it, state, words, situation))
                .collect()
        }
        (ListSource::GameTypes, Some(state), Some(lobby)) => {
            Vec::from_iter(lobby.game_types.iter().map(|listed| {
                let is_chosen = listed.rules.game_type == state.chosen_rules().game_type;
                let stem = listed
                    .rules
                    .game_type
                    .clone()
                    .filter(|_| situation.is_host && !is_chosen);
                let note = listed
                    .why_unsupported
                    .as_ref()
                    .map(|_| words.text("menu-not-for-map"));
                Row {
                    name: words.game_type(&listed.rules),
                    note: note.unwrap_or_default(),
                    team: None,
                    is_chosen,
                    order: stem.map(Order::ChooseGameType),
                }
            }))
        }
        (ListSource::Maps, _, Some(lobby)) => Vec::from_iter(lobby.maps.iter().map(|map| Row {
            name: cards.of(map, situation).name,
            is_chosen: *map == lobby.map,
            order: situation.is_host.then(|| Order::ChooseMap(map.clone())),
            ..Row::default()
        })),
        _ => Vec::new(),
    };
    (rows, String::new())
}

fn player_row(
    player: &PlayerState,
    state: &GameState,
    words: &Translations,
    situation: &Situation<'_>,
) -> Row {
    let local = situation
        .players
        .iter()
        .find(|local| local.player == player.index);
    let can_kick = situation.is_host && local.is_none_or(|local| local.slot != LocalSlot::FIRST);
    let note = match situation.session.ping(player.index) {
        _ if player.is_bot => words.text("screens-player-bot"),
        _ if player.role != Role::Player => words.text("menu-side-watching"),
        _ if state
            .lobby()
            .is_some_and(|lobby| lobby.host == Some(player.index)) =>
        {
            words.text("screens-player-host")
        }
        Some(ping) => words.format(
            "menu-ping",
            &[("milliseconds", (ping.as_millis() as u64).into())],
        ),
        None => String::new(),
    };
    Row {
        name: player.name.clone(),
        note,
        team: player
            .team
            .map(|team| (team, state.chosen_rules().rules.team_color(team))),
        is_chosen: local.is_some(),
        order: can_kick.then(|| Order::Kick(player.index, player.name.clone())),
    }
}

fn lan_games(
    memory: &Memory,
    cards: &mut MapCards,
    situation: &Situation<'_>,
) -> (Vec<Row>, String) {
    let words = situation.words;
    let search = match &memory.search {
        Some(Ok(search)) => search,
        Some(Err(error)) => return (Vec::new(), sentence(&words.explain(error))),
        None => return (Vec::new(), words.text("menu-search-none")),
    };
    let rows = search.servers().iter().map(|server| Row {
        name: server.name.clone(),
        note: lan_note(
            words,
            &server.game_type,
            &cards.of(&server.map, situation).name,
            [server.players, server.seats],
        ),
        order: Some(Order::Join(server.invite.to_string(), None)),
        ..Row::default()
    });
    let otherwise = if search.is_over() {
        "menu-search-none"
    } else {
        "menu-searching"
    };
    (rows.collect(), words.text(otherwise))
}

pub(super) fn lan_note(
    words: &Translations,
    game_type: &str,
    map: &str,
    [players, seats]: [u16; 2],
) -> String {
    let arguments = [
        ("game", game_type.into()),
        ("map", map.into()),
        ("players", players.into()),
        ("seats", seats.into()),
    ];
    words.format("screens-lan-game", &arguments)
}
