//! Finding a game to join: by its address, or on the local network.

use std::io;

use fyrox_muster::{Game, auth::Password, net::LanSearch, transport::MAX_INVITE};

use super::{
    Order, Situation,
    chrome::{page, sentence},
    kit::{Area, Field, Id, Ink, Look, Style, Ui},
    map_cards::MapCards,
    password::PASSWORD,
};

const ADDRESS: Field = Field::new("menu-join-address", MAX_INVITE);
const JOIN_PASSWORD: Field = Field::secret("menu-join-password", PASSWORD.longest);

#[derive(Default)]
pub(super) struct AddressPage {
    address: String,
    password: String,
    problem: String,
}

impl AddressPage {
    /// Whether the player has gone back.
    pub fn show(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> bool {
        let mut page = page(ui, situation, "menu-join-title");
        let panel = page.body.centred(880.0, 340.0);
        let mut body = ui.panel(panel, "").inset(20.0, 18.0);
        let heading = body.cut_top(32.0, 4.0);
        ui.text(&ui.word("menu-join-heading"), heading, Style::bold(24.0));
        let (help, muted) = (body.cut_top(24.0, 16.0), Style::BODY.color(Ink::Muted));
        ui.text(&ui.word("menu-join-help"), help, muted);

        let before = self.address.clone();
        let mut line = body.cut_top(46.0, 12.0);
        let paste = line.cut_right(130.0, 12.0);
        let mut is_entered = ui.field(ADDRESS, line, &mut self.address);
        let password = body.cut_top(46.0, 10.0).cut_left(line.w, 0.0);
        is_entered |= ui.field(JOIN_PASSWORD, password, &mut self.password);
        if ui.button("paste", paste, &ui.word("menu-paste"), Look::Button) {
            self.address = ADDRESS.pasted(ui);
            ui.forget_caret();
        }
        if self.address != before {
            self.problem.clear();
        }
        let connect = body.cut_bottom(46.0, 0.0).cut_right(200.0, 0.0);
        if ui.button("connect", connect, &ui.word("menu-connect"), Look::Primary) || is_entered {
            self.connect(situation);
        }
        let style = Style::plain(15.0).color(Ink::Bad);
        ui.paragraph(&self.problem, &mut body, style, 2);
        let back = page.footer.cut_left(140.0, 0.0);
        ui.button("back", back, &ui.word("menu-back"), Look::Button)
    }

    fn connect(&mut self, situation: &mut Situation<'_>) {
        match situation.session.check_invite(&self.address) {
            Ok(()) => {
                let password = std::mem::take(&mut self.password);
                let password = (!password.is_empty()).then(|| Password::new(&password));
                situation
                    .orders
                    .push(Order::Join(self.address.clone(), password));
            }
            Err(error) => self.problem = sentence(&situation.words.explain(&error)),
        }
    }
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
    pub fn show(
        &mut self,
        ui: &mut Ui<'_>,
        situation: &mut Situation<'_>,
        cards: &mut MapCards,
        seconds: f32,
    ) -> bool {
        let mut page = page(ui, situation, "menu-search-title");
        let mut body = ui.panel(page.body, "");
        let headings = [
            "menu-search-host",
            "menu-search-map",
            "menu-search-game-type",
            "menu-search-players",
            "menu-search-ping",
        ];
        for (heading, cell) in headings.into_iter().zip(cells(body.cut_top(28.0, 6.0))) {
            ui.text(&ui.word(heading), cell, Style::CAPTION);
        }
        let servers = self.search.as_ref().map_or(&[][..], LanSearch::servers);
        if !servers.is_empty() && !std::mem::replace(&mut self.has_found, true) {
            ui.focus_on(Id("server", 0));
        }
        for (at, row) in ui.list("servers", body, (servers.len(), 62.0), None) {
            let server = &servers[at];
            let is_chosen = ui.tile(Id("server", at), row, Look::Row).is_used;
            situation.order_if(is_chosen, Order::Join(server.invite.to_string(), None));
            let [name, mut map, game_type, players, ping] = cells(row);
            ui.text(&server.name, name, Style::bold(18.0));
            let card = cards.of(&server.map, situation);
            if let Some(picture) = &card.picture {
                ui.cropped_image(map.cut_left(96.0, 12.0).inset(0.0, 4.0), picture);
            }
            ui.text(&card.name, map, Style::BODY);
            ui.text(
                &ui.words.name("game-type", &server.game_type),
                game_type,
                Style::BODY,
            );
            let seats = format!("{} / {}", server.players, server.seats);
            ui.text(&seats, players, Style::BODY);
            let delay = server.ping.as_millis();
            let style = Style::BODY.color(Ink::of_ping(delay));
            ui.text(
                &ui.words
                    .format("menu-ping", &[("milliseconds", (delay as u64).into())]),
                ping,
                style,
            );
        }
        if servers.is_empty() {
            self.show_nothing_found(ui, body, seconds);
        }

        let again = page.footer.cut_right(200.0, 0.0);
        if ui.button("search", again, &ui.word("menu-search-again"), Look::Button) {
            *self = Self::start(situation.content.game());
        }
        ui.button(
            "back",
            page.footer.cut_left(140.0, 0.0),
            &ui.word("menu-back"),
            Look::Button,
        )
    }

    fn show_nothing_found(&self, ui: &mut Ui<'_>, body: Area, seconds: f32) {
        let mut area = body.centred(640.0, 150.0);
        let spinner = area.cut_top(48.0, 10.0);
        let (title, detail) = match &self.search {
            Ok(search) if !search.is_over() => {
                ui.spinner(spinner.middle(), 20.0, seconds);
                ("menu-searching", String::new())
            }
            Ok(_) => ("menu-search-none", ui.word("menu-search-none-help")),
            Err(error) => ("menu-search-failed", sentence(&ui.words.explain(error))),
        };
        ui.text(
            &ui.word(title),
            area.cut_top(32.0, 4.0),
            Style::bold(22.0).centred(),
        );
        let style = Style::BODY.color(Ink::Muted).centred();
        ui.paragraph(&detail, &mut area, style, 2);
    }
}

fn cells(row: Area) -> [Area; 5] {
    let mut row = row.inset(16.0, 0.0);
    [320.0, 310.0, 240.0, 120.0, 90.0].map(|width| row.cut_left(width, 16.0))
}
