//! Finding a game to join: by its address, or on the local network.

use std::io;

use muster_rules::player::plain_text;

use super::{
    Order, Situation,
    chrome::{page, sentence, title_of},
    kit::{Area, Field, Id, Ink, Look, Style, Ui},
};
use crate::{scene::game::Game, session::lan::LanSearch};

const ADDRESS: Field = Field {
    prompt: "Address or invite",
    longest: fyrox_muster::transport::MAX_INVITE,
};

/// Whether the player has gone back.
pub(super) fn by_address(
    ui: &mut Ui<'_>,
    situation: &mut Situation<'_>,
    address: &mut String,
    problem: &mut String,
) -> bool {
    let mut page = page(ui, situation, "Join a game");
    let mut body = ui
        .panel(page.body.centred(880.0, 280.0), "")
        .inset(20.0, 18.0);
    let heading = body.cut_top(32.0, 4.0);
    ui.text("Where is the game?", heading, Style::bold(24.0));
    let help =
        "Paste the invite from the host's lobby, or type an address such as 192.168.1.20:7777.";
    ui.text(
        help,
        body.cut_top(24.0, 16.0),
        Style::BODY.color(Ink::Muted),
    );

    let before = address.clone();
    let mut line = body.cut_top(46.0, 10.0);
    let paste = line.cut_right(110.0, 12.0);
    let is_entered = ui.field(ADDRESS, line, address);
    if ui.button("paste", paste, "Paste", Look::Button) {
        *address = plain_text(&ui.paste(), ADDRESS.longest);
        ui.forget_caret();
    }
    if *address != before {
        problem.clear();
    }
    let connect = body.cut_bottom(46.0, 0.0).cut_right(200.0, 0.0);
    if ui.button("connect", connect, "Connect", Look::Primary) || is_entered {
        match situation.session.check_invite(address) {
            Ok(()) => situation.orders.push(Order::Join(address.clone(), None)),
            Err(error) => *problem = sentence(&error.to_string()),
        }
    }
    ui.paragraph(problem, &mut body, Style::plain(15.0).color(Ink::Bad), 2);
    ui.button(
        "back",
        page.footer.cut_left(140.0, 0.0),
        "Back",
        Look::Button,
    )
}

/// One search of the local network.
pub(super) struct Search {
    search: io::Result<LanSearch>,
    has_found: bool,
}

impl Search {
    pub fn start(game: &Game) -> Self {
        Self {
            search: LanSearch::start(game.registry()),
            has_found: false,
        }
    }

    pub fn update(&mut self) {
        self.search.iter_mut().for_each(LanSearch::update);
    }

    /// Whether the player has gone back.
    pub fn show(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>, seconds: f32) -> bool {
        let mut page = page(ui, situation, "Games on your network");
        let mut body = ui.panel(page.body, "");
        let headings = ["HOST", "MAP", "GAME TYPE", "PLAYERS", "PING"];
        for (heading, cell) in headings.into_iter().zip(cells(body.cut_top(28.0, 6.0))) {
            ui.text(heading, cell, Style::CAPTION);
        }
        let servers = self.search.as_ref().map_or(&[][..], LanSearch::servers);
        if !servers.is_empty() && !std::mem::replace(&mut self.has_found, true) {
            ui.focus_on(Id("server", 0));
        }
        for (at, row) in ui.list("servers", body, (servers.len(), 46.0), None) {
            let server = &servers[at];
            let is_chosen = ui.tile(Id("server", at), row, Look::Row).is_used;
            situation.order_if(is_chosen, Order::Join(server.invite.to_string(), None));
            let [name, map, game_type, players, ping] = cells(row);
            ui.text(&server.name, name, Style::bold(18.0));
            ui.text(&title_of(&server.map), map, Style::BODY);
            ui.text(&server.game_type, game_type, Style::BODY);
            let seats = format!("{} / {}", server.players, server.seats);
            ui.text(&seats, players, Style::BODY);
            let delay = server.ping.as_millis();
            let style = Style::BODY.color(Ink::of_ping(delay));
            ui.text(&format!("{delay} ms"), ping, style);
        }
        if servers.is_empty() {
            self.show_nothing_found(ui, body, seconds);
        }

        let again = page.footer.cut_right(200.0, 0.0);
        if ui.button("search", again, "Search again", Look::Button) {
            *self = Self::start(situation.content.game());
        }
        ui.button(
            "back",
            page.footer.cut_left(140.0, 0.0),
            "Back",
            Look::Button,
        )
    }

    fn show_nothing_found(&self, ui: &mut Ui<'_>, body: Area, seconds: f32) {
        let mut area = body.centred(640.0, 150.0);
        let spinner = area.cut_top(48.0, 10.0);
        let (title, detail) = match &self.search {
            Ok(search) if !search.is_over() => {
                ui.spinner(spinner.middle(), 20.0, seconds);
                ("Searching…", String::new())
            }
            Ok(_) => (
                "No games found",
                "A firewall can hide a host. Ask for their invite, and join by that.".into(),
            ),
            Err(error) => ("Cannot search", sentence(&error.to_string())),
        };
        ui.text(title, area.cut_top(32.0, 4.0), Style::bold(22.0).centred());
        let style = Style::BODY.color(Ink::Muted).centred();
        ui.paragraph(&detail, &mut area, style, 2);
    }
}

fn cells(row: Area) -> [Area; 5] {
    let mut row = row.inset(16.0, 0.0);
    [380.0, 230.0, 260.0, 120.0, 90.0].map(|width| row.cut_left(width, 16.0))
}
