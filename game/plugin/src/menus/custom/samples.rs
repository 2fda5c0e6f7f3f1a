//! What menu widgets show where there is no session, as in the editor.

use fyrox::{core::pool::Handle, gui::UserInterface};
use fyrox_muster::{
    Team,
    language::Translations,
    theme::Theme,
    widgets::{ListSource, TextSource},
};

use super::{
    draw::{self, Row},
    layout::{Kind, Placed, Survey},
    page::field_of,
    sources,
};
use crate::menus::{
    kit::{Area, Look, Memory, Signal, Ui, UiContext},
    whole,
};

/// Has each visible menu widget in `ui` show sample content in `theme`, as the editor does. Call it
/// after `ui` has been laid out. It changes nothing that is saved.
pub fn show_samples(ui: &mut UserInterface, theme: &Theme) {
    let widgets = Survey::of_file(ui).place(Handle::NONE, ui);
    let (mut memory, words) = (Memory::default(), &Translations::default());
    let context = UiContext {
        engine: ui,
        theme,
        words,
    };
    let mut page = Ui::new(&mut memory, whole(ui), Signal::default(), context);
    for (address, picture) in draw::each(&mut page, &widgets, sample) {
        draw::paint(ui, address.node, picture);
    }
}

fn sample(ui: &mut Ui<'_>, widget: &Placed, area: Area) {
    let words = ui.words;
    match &widget.kind {
        Kind::Button {
            action,
            team,
            caption,
            is_primary,
        } => {
            let label = sources::label(words, widget, caption, (*action, *team), None);
            let look = if *is_primary {
                Look::Primary
            } else {
                Look::Button
            };
            draw::button(ui, widget, area, &label, Some(look));
        }
        Kind::Text {
            source,
            caption,
            style,
        } => {
            let text = sources::captioned(words, widget, caption, value(*source, ui));
            draw::text(
                ui,
                area,
                &text,
                *style,
                (*source == TextSource::Loading).then_some(0.25),
            );
        }
        Kind::Field(source) => _ = ui.field(field_of(*source), area, &mut String::new()),
        Kind::List(ListSource::Chat, _) => {
            let said = [("Ada", "Ready?"), ("Ben", "One more is coming.")];
            draw::chat(
                ui,
                area,
                &said.map(|(name, text)| (name.into(), text.into())),
            );
        }
        Kind::List(source, team) => {
            _ = draw::list(ui, widget, area, &rows(*source, *team, words), "")
        }
        Kind::Panel(_) => {}
    }
}

fn value(source: TextSource, ui: &Ui<'_>) -> String {
    let or = |own: &str, sample: &str| if own.is_empty() { sample } else { own }.to_owned();
    match source {
        TextSource::Caption => String::new(),
        TextSource::Title => or(&ui.theme.title, "Title"),
        TextSource::Tagline => or(&ui.theme.tagline, "The theme's tagline"),
        TextSource::Status => ui.words.text("menu-start-waiting"),
        TextSource::Loading => ui.words.text("screens-loading-baking"),
        TextSource::Ending => "The host ended the game".into(),
        TextSource::Invite => "192.168.1.20:7777#3f9a61c0d2".into(),
        TextSource::GameType => "Free for All".into(),
        TextSource::Map => "Old Mill".into(),
        TextSource::Problem => "The map has no start for Blue".into(),
        TextSource::PlayerName => "Ada".into(),
    }
}

fn rows(source: ListSource, team: Option<Team>, words: &Translations) -> Vec<Row> {
    let names = match source {
        ListSource::Roster | ListSource::LanGames | ListSource::Chat => ["Ada", "Ben", "Cleo"],
        ListSource::GameTypes => ["Free for All", "Teams", "King of the Hill"],
        ListSource::Maps => ["Old Mill", "Harbour", "Quarry"],
    };
    let row = |(at, name): (u8, &str)| {
        let team = team.unwrap_or(Team(at / 2));
        Row {
            name: name.into(),
            note: match (source, at) {
                (ListSource::LanGames, _) => sources::lan_note(words, "Teams", "Harbour", [3, 8]),
                (ListSource::Roster, 0) => words.text("screens-player-host"),
                _ => String::new(),
            },
            team: (source == ListSource::Roster).then(|| (team, team.color())),
            is_chosen: at == 0 && source != ListSource::LanGames,
            order: None,
        }
    };
    (0..).zip(names).map(row).collect()
}
