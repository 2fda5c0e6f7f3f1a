//! Who is in the lobby, by side.

use fyrox_muster::{GameState, PlayerState, Role, Team, input::LocalSlot, net::Lobby};

use crate::menus::{
    Order, Situation,
    classes::Offer,
    dialog::Dialog,
    kit::{Area, Id, Ink, Look, Style, Ui},
    pane::Overlay,
};

const ROW: f32 = 33.5;

/// A part of the roster that a player can move to.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Team(Team),
    Everyone,
    Watching,
}

impl Side {
    fn of(player: &PlayerState) -> Self {
        match player.role {
            Role::Player => player.team.map_or(Self::Everyone, Self::Team),
            _ => Self::Watching,
        }
    }

    fn team(self) -> Option<Team> {
        match self {
            Self::Team(team) => Some(team),
            Self::Everyone | Self::Watching => None,
        }
    }

    fn number(self) -> usize {
        match self {
            Self::Watching => 0,
            Self::Everyone => 1,
            Self::Team(team) => 2 + usize::from(team.0),
        }
    }
}

/// One row of the roster, which has two columns.
enum Line<'a> {
    /// Each with its number of members.
    Headings(Vec<(Side, usize)>),
    Players([Option<&'a PlayerState>; 2]),
}

pub(super) fn show(ui: &mut Ui<'_>, area: Area, situation: &mut Situation<'_>) -> Option<Overlay> {
    let (state, lobby) = (situation.state()?, situation.lobby()?);
    let playing = state
        .players()
        .iter()
        .filter(|one| one.role == Role::Player);
    let count = format!("{} / {}", playing.count(), lobby.seats.players);
    let corner = area.inset(12.0, 10.0).cut_top(22.0, 0.0);
    ui.text(&count, corner, Style::CAPTION.right());
    let mut body = ui.panel(area, &ui.word("menu-players"));
    let fill = body.cut_bottom(36.0, 6.0);

    let (lines, mut opened) = (lines(state), None);
    let class = Offer::to(LocalSlot::FIRST, situation).map(|it| (it, body.cut_bottom(36.0, 6.0)));
    for (at, row) in ui.list("roster", body, (lines.len(), ROW), None) {
        let halves: [_; 2] = row.columns(8.0);
        match &lines[at] {
            Line::Headings(sides) => {
                let is_whole = state.chosen_rules().rules.teams == 1
                    || matches!(sides[..], [(Side::Everyone | Side::Watching, _)]);
                for (&(side, count), half) in sides.iter().zip(halves) {
                    heading(
                        ui,
                        if is_whole { row } else { half },
                        side,
                        count,
                        situation,
                    );
                }
            }
            Line::Players(pair) => {
                for (player, half) in pair.iter().zip(halves) {
                    match player {
                        Some(player) => opened = entry(ui, half, player, situation).or(opened),
                        None => ui.plate(half, 4.0, ui.mix(Ink::Panel, Ink::Field, 0.45)),
                    }
                }
            }
        }
    }
    if let Some((offer, area)) = class
        && ui.button("class", area, &offer.label(ui.words), Look::Button)
    {
        opened = Some(Overlay::Classes(LocalSlot::FIRST));
    }
    show_fill(ui, fill, lobby, state.chosen_rules().rules.teams, situation);
    opened
}

/// Teams stand side by side in pairs, with people above bots. Empty rows pad a small game.
fn lines(state: &GameState) -> Vec<Line<'_>> {
    let members = |side| {
        let mut members =
            Vec::from_iter(state.players().iter().filter(|one| Side::of(one) == side));
        members.sort_by_key(|member| member.is_bot);
        members
    };
    let teams = state.chosen_rules().rules.teams;
    let least = match teams {
        ..=2 => 8,
        3 | 4 => 4,
        _ => 1,
    };
    let mut lines = Vec::new();
    let sides = (0..teams).filter(|_| teams > 1);
    let sides: Vec<_> = sides.map(|number| Side::Team(Team(number))).collect();
    for pair in sides.chunks(2) {
        let columns: Vec<_> = pair.iter().map(|side| members(*side)).collect();
        let counts = columns.iter().map(Vec::len);
        lines.push(Line::Headings(
            pair.iter().copied().zip(counts.clone()).collect(),
        ));
        let cell = |column: usize, row: usize| columns.get(column)?.get(row).copied();
        let rows = 0..counts.fold(least, usize::max);
        lines.extend(rows.map(|row| Line::Players([cell(0, row), cell(1, row)])));
    }
    let everyone = match teams {
        0 => Some((Side::Everyone, least)),
        1 => Some((Side::Team(Team(0)), least)),
        _ => None,
    };
    for (side, least) in everyone.into_iter().chain([(Side::Watching, 2)]) {
        let members = members(side);
        lines.push(Line::Headings(vec![(side, members.len())]));
        let cell = |at: usize| members.get(at).copied();
        let rows = 0..members.len().div_ceil(2).max(least);
        lines.extend(rows.map(|row| Line::Players([cell(2 * row), cell(2 * row + 1)])));
    }
    lines
}

fn look_of(team: Team, situation: &Situation<'_>) -> fyrox_muster::rules::TeamLook {
    let state = situation.state();
    state.map_or(team.into(), |state| {
        state.chosen_rules().rules.team_look(team)
    })
}

fn heading(ui: &mut Ui<'_>, area: Area, side: Side, count: usize, situation: &mut Situation<'_>) {
    let look = side.team().map(|team| look_of(team, situation));
    let color = look
        .as_ref()
        .map_or(Ink::Faint, |look| Ink::rgb(look.color));
    ui.plate(area, 4.0, ui.mix(Ink::Panel, color, 0.36));
    let (mut row, me) = (area.inset(4.0, 4.0), LocalSlot::FIRST);
    let mut buttons = row.cut_right(134.0, 0.0);
    let rules = situation.state().map(|state| &state.chosen_rules().rules);
    let own_rules = side.team().and_then(|team| rules?.of_team(team));
    let is_picked = own_rules.is_some_and(|team| team.picked > 0);
    let can_add_bot = situation.is_host && side != Side::Watching && !is_picked;
    let add_bot = can_add_bot.then(|| buttons.cut_right(64.0, 6.0));
    let (name, verb, order) = match side {
        Side::Team(team) => (
            ui.words
                .name("team", look.as_ref().map_or("", |look| &look.name)),
            "menu-side-join",
            Order::Play(me, Some(team)),
        ),
        Side::Everyone => (
            ui.word("menu-side-everyone"),
            "menu-side-play",
            Order::Play(me, None),
        ),
        Side::Watching => (
            ui.word("menu-side-watching"),
            "menu-side-watch",
            Order::Watch(me),
        ),
    };
    row.cut_left(6.0, 0.0);
    if let Some(team) = side.team() {
        let light = ui.mix(color, Ink::Text, 0.25);
        ui.emblem(team, row.cut_left(16.0, 8.0).middle(), 14.0, light);
    }
    let room = Area {
        w: row.w - 22.0,
        ..row
    };
    let width = ui.text(&name, room, Style::bold(16.0));
    row.cut_left(width, 8.0);
    let count = match look.as_ref().filter(|look| !look.alliance.is_empty()) {
        Some(look) => format!("{count} · {}", ui.words.name("team", &look.alliance)),
        None => count.to_string(),
    };
    ui.text(&count, row, Style::plain(15.0));

    if is_picked {
        ui.text(
            &ui.word("menu-side-picked"),
            buttons.inset(4.0, 0.0),
            Style::NOTE.right(),
        );
        return;
    }
    // The word that takes the button's place is a control too, so that the focus stays put.
    let (id, button) = (Id("side", side.number()), buttons.cut_right(64.0, 0.0));
    if situation.local(me).map(Side::of) != Some(side) {
        situation.order_if(ui.button(id, button, &ui.word(verb), Look::Row), order);
    } else {
        if ui.has_focus(id) {
            ui.tile(id, button, Look::Row);
        } else {
            ui.control(id, button);
        }
        ui.text(
            &ui.word("menu-side-you"),
            button,
            Style::bold(13.0).color(Ink::Accent).centred(),
        );
    }
    if let Some(button) = add_bot {
        let adds = ui.button(
            Id("add bot", side.number()),
            button,
            &ui.word("menu-add-bot"),
            Look::Row,
        );
        situation.order_if(adds, Order::AddBot(side.team()));
    }
}

/// One player's row. The host can use it to remove them.
fn entry(
    ui: &mut Ui<'_>,
    area: Area,
    player: &PlayerState,
    situation: &Situation<'_>,
) -> Option<Overlay> {
    let local = situation
        .locals()
        .find(|(_, one)| one.index == player.index);
    let slot = local.map(|(slot, _)| slot);
    let look = slot.map_or(Look::Row, |_| Look::Chosen);
    let touch = ui.tile(Id("player", player.index.0.into()), area, look);
    let can_kick = situation.is_host && slot != Some(LocalSlot::FIRST);

    let mut row = area.inset(8.0, 0.0);
    let ping = situation.session.ping(player.index);
    if can_kick && (touch.has_focus || touch.is_hovered) {
        ui.badge(&mut row, &ui.word("menu-badge-kick"), Ink::Bad);
    } else if player.is_bot {
        ui.badge(&mut row, &ui.word("menu-badge-bot"), Ink::Muted);
    } else if situation.lobby()?.host == Some(player.index) {
        ui.badge(&mut row, &ui.word("menu-badge-host"), Ink::Accent);
    } else if let Some(delay) = ping.map(|ping| ping.as_millis()) {
        let style = Style::plain(13.0).color(Ink::of_ping(delay)).right();
        let delay = ui
            .words
            .format("menu-ping", &[("milliseconds", (delay as u64).into())]);
        ui.text(&delay, row.cut_right(52.0, 4.0), style);
    }
    if let Some(slot) = slot.filter(|_| situation.locals().count() > 1) {
        let number = [("number", (slot.number() + 1).into())];
        ui.badge(
            &mut row,
            &ui.words.format("menu-badge-local", &number),
            Ink::Text,
        );
    }
    if let Some(team) = player.team {
        ui.emblem(
            team,
            row.cut_left(10.0, 8.0).middle(),
            9.0,
            Ink::rgb(look_of(team, situation).color),
        );
    }
    if let Some(class) = situation.state()?.class_of(player.index) {
        let (name, style) = (ui.words.name("class", &class.name), Style::plain(13.0));
        let width = ui.width_of(&name, style).min(0.45 * row.w);
        ui.text(&name, row.cut_right(width, 6.0), style.color(Ink::Muted));
    }
    ui.text(&player.name, row, Style::plain(15.0).color(look.ink()));

    (can_kick && touch.is_used).then(|| {
        let title = ui
            .words
            .format("menu-kick-title", &[("name", (&player.name).into())]);
        let order = Order::Kick(player.index, player.name.clone());
        Dialog::question(title, ["menu-kick-text", "menu-kick-yes"], order, ui.words)
    })
}

fn show_fill(ui: &mut Ui<'_>, area: Area, lobby: &Lobby, teams: u8, situation: &mut Situation<'_>) {
    let value = match (lobby.fill, teams) {
        (0, _) => ui.word("value-off"),
        (size, 0) => ui
            .words
            .format("menu-fill-in-all", &[("count", size.into())]),
        (size, _) => ui
            .words
            .format("menu-fill-a-side", &[("count", size.into())]),
    };
    if !situation.is_host {
        let text = ui
            .words
            .format("menu-fill-shown", &[("size", value.into())]);
        ui.text(&text, area, Style::NOTE.centred());
        return;
    }
    let most = i32::from(lobby.seats.players / u16::from(teams.max(1)));
    let by = ui.stepper("menu-fill", area, &value);
    let size = (i32::from(lobby.fill).min(most) + i32::from(by)).rem_euclid(most + 1);
    situation.order_if(by != 0, Order::FillWithBots(size as u16));
}
