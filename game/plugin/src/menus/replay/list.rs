//! This user's replays, the newest first.

use std::time::SystemTime;

use fyrox_muster::{client::ReplayFile, replay::Replay, rules::ChosenRules};

use super::clock;
use crate::menus::{
    Order, Situation,
    chrome::{page, sentence},
    kit::{Area, Gesture, Id, Ink, Look, Style, Ui},
    map_cards::MapCards,
};

/// What a row says of a replay.
struct Summary {
    map: String,
    rules: ChosenRules,
    players: String,
    seconds: f32,
    is_complete: bool,
}

impl Summary {
    fn of(replay: &Replay) -> Self {
        Self {
            map: replay.map_name().into(),
            rules: replay.rules().clone(),
            players: replay.players().join(", "),
            seconds: replay.seconds_at(replay.last_tick()).max(0.0),
            is_complete: replay.is_complete(),
        }
    }
}

struct Row {
    file: ReplayFile,
    /// Read when it first comes into sight. The error is why it cannot be.
    summary: Option<Result<Summary, String>>,
}

#[derive(Default)]
pub(in crate::menus) struct ReplayList {
    /// `None` until it is first shown.
    rows: Option<Vec<Row>>,
    cards: MapCards,
}

impl ReplayList {
    /// Whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> bool {
        let mut page = page(ui, situation, "menu-replays");
        let (session, mut body) = (situation.session, ui.panel(page.body, ""));
        let rows = self.rows.get_or_insert_with(|| {
            let files = session.replay_files().into_iter();
            Vec::from_iter(files.map(|file| Row {
                file,
                summary: None,
            }))
        });
        let headings = [
            "menu-search-map",
            "menu-search-game-type",
            "menu-search-players",
            "menu-replays-length",
            "menu-replays-recorded",
        ];
        for (heading, cell) in headings.into_iter().zip(cells(body.cut_top(28.0, 6.0))) {
            ui.text(&ui.word(heading), cell, Style::CAPTION);
        }
        // A file may be large, so a frame reads only one.
        let mut may_read = true;
        for (at, area) in ui.list("replays", body, (rows.len(), 62.0), None) {
            let row = &mut rows[at];
            if row.summary.is_none() && std::mem::take(&mut may_read) {
                let replay = session.read_replay(&row.file.path);
                let summary = replay.map(|replay| Summary::of(&replay));
                row.summary = Some(summary.map_err(|error| error.to_string()));
            }
            let is_chosen = ui.tile(Id("replay", at), area, Look::Row).is_used;
            situation.order_if(is_chosen, Order::OpenReplay(row.file.path.clone()));
            row.show(ui, area, &mut self.cards, situation);
        }
        if rows.is_empty() {
            let mut area = body.centred(640.0, 110.0);
            let title = area.cut_top(32.0, 4.0);
            ui.text(
                &ui.word("menu-replays-none"),
                title,
                Style::bold(22.0).centred(),
            );
            let style = Style::BODY.color(Ink::Muted).centred();
            ui.paragraph(&ui.word("menu-replays-none-help"), &mut area, style, 2);
        }

        let back = page.footer.cut_left(140.0, 24.0);
        let goes_back = ui.button("back", back, &ui.word("menu-back"), Look::Button);
        let switch = page.footer.cut_right(360.0, 24.0);
        ui.switch(
            "menu-record-replays",
            switch,
            &mut situation.settings.record_replays,
        );
        if let Some(folder) = session.replay_folder() {
            let style = Style::NOTE.color(Ink::Faint).centred();
            ui.text(&folder.display().to_string(), page.footer, style);
        }
        goes_back || ui.takes(&Gesture::Back)
    }
}

impl Row {
    fn show(&self, ui: &mut Ui<'_>, area: Area, cards: &mut MapCards, situation: &Situation<'_>) {
        let [mut map, game_type, players, length, recorded] = cells(area);
        let muted = Style::BODY.color(Ink::Muted);
        ui.text(&age(self.file.modified, ui), recorded, muted);
        match &self.summary {
            Some(Ok(summary)) => {
                let card = cards.of(&summary.map, situation);
                if let Some(picture) = &card.picture {
                    ui.cropped_image(map.cut_left(96.0, 12.0).inset(0.0, 4.0), picture);
                }
                ui.text(&card.name, map, Style::bold(18.0));
                ui.text(&ui.words.game_type(&summary.rules), game_type, Style::BODY);
                ui.text(&summary.players, players, Style::NOTE);
                let mut length = length;
                if !summary.is_complete {
                    ui.badge(&mut length, &ui.word("menu-replays-cut"), Ink::Bad);
                }
                ui.text(&clock(summary.seconds), length, Style::BODY);
            }
            Some(Err(error)) => {
                let name = self.file.path.file_name().unwrap_or_default();
                let w = recorded.x - map.x - 16.0;
                let mut area = Area { w, ..map }.inset(0.0, 8.0);
                ui.text(&name.to_string_lossy(), area.cut_top(24.0, 0.0), muted);
                let error = sentence(&ui.words.explain(error));
                ui.text(&error, area, Style::NOTE.color(Ink::Bad));
            }
            None => {}
        }
    }
}

/// How long ago, which needs no time zone.
fn age(time: SystemTime, ui: &Ui<'_>) -> String {
    let minutes = time.elapsed().unwrap_or_default().as_secs() / 60;
    let (key, count) = match minutes {
        ..60 => ("menu-replays-minutes", minutes),
        60..2880 => ("menu-replays-hours", minutes / 60),
        _ => ("menu-replays-days", minutes / 1440),
    };
    ui.words.format(key, &[("count", count.into())])
}

fn cells(row: Area) -> [Area; 5] {
    let mut row = row.inset(16.0, 0.0);
    [260.0, 200.0, 320.0, 150.0, 150.0].map(|width| row.cut_left(width, 16.0))
}
