//! The main menu, and the pages that it leads to.

use glam::Vec2;

use super::{
    Order, Situation,
    chrome::{backdrop, game_title},
    join::{Search, by_address},
    kit::{Area, Gesture, Ink, Look, Style, Ui},
    pane::Overlay,
};

#[derive(Default)]
enum Page {
    #[default]
    Home,
    Address,
    Search(Search),
}

#[derive(Default)]
pub(super) struct MainMenu {
    page: Page,
    /// Kept, so that a join that failed can be corrected, and a lost host joined again.
    address: String,
    address_problem: String,
}

impl MainMenu {
    pub fn go_home(&mut self) {
        self.page = Page::Home;
    }

    pub fn update(&mut self) {
        if let Page::Search(search) = &mut self.page {
            search.update();
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui<'_>,
        situation: &mut Situation<'_>,
        seconds: f32,
    ) -> Option<Overlay> {
        let goes_back = match &mut self.page {
            Page::Home => return self.home(ui, situation),
            Page::Address => {
                by_address(ui, situation, &mut self.address, &mut self.address_problem)
            }
            Page::Search(search) => search.show(ui, situation, seconds),
        };
        if goes_back || ui.takes(&Gesture::Back) {
            self.go_home();
        }
        None
    }

    fn home(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> Option<Overlay> {
        backdrop(ui);
        if let Some(logo) = &ui.theme.logo {
            ui.image(Area::new(650.0, 80.0, 560.0, 560.0), logo);
        }
        let game = situation.content.game();
        let mut column = Area::new(96.0, 70.0, 440.0, 616.0);
        let title = game_title(ui, game).to_uppercase();
        let mut style = Style::bold(88.0);
        style.size *= (520.0 / ui.width_of(&title, style)).clamp(0.4, 1.0);
        let area = column.cut_top(96.0, 4.0);
        ui.text(&title, Area { w: 540.0, ..area }, style);
        ui.plate(
            column.cut_top(5.0, 34.0).cut_left(88.0, 0.0),
            0.0,
            Ink::Accent,
        );

        let mut footer = column.cut_bottom(20.0, 0.0);
        let small = Style::NOTE.color(Ink::Faint);
        let version = format!("Version {}", game.registry().version());
        ui.text(&version, footer.cut_right(140.0, 0.0), small.right());
        let name = format!("Playing as {}", situation.settings.name);
        ui.text(&name, footer, small);

        let mut item = |label, note| item(ui, column.cut_top(62.0, 9.0), label, note);
        let plays = item("Play", "Alone with bots, or with friends on the sofa");
        situation.order_if(plays, Order::PlayHere);
        let hosts = item("Host", "Open a lobby that others can join");
        situation.order_if(hosts, Order::Host(None));
        if item("Join", "By an address or an invite") {
            self.page = Page::Address;
        }
        if situation.session.can_search_lan()
            && item("Search the LAN", "Find games on your local network")
        {
            self.page = Page::Search(Search::start(game));
        }
        let opens_settings = item("Settings", "Name, look, sound and keys");
        situation.order_if(item("Quit", "Back to the desktop"), Order::Quit);
        opens_settings.then(Overlay::settings)
    }
}

fn item(ui: &mut Ui<'_>, area: Area, label: &'static str, note: &str) -> bool {
    let look = match ui.has_focus(label.into()) {
        true => Look::Chosen,
        false => Look::Row,
    };
    let touch = ui.tile(label, area, look);
    let mut inside = area.inset(20.0, 8.0);
    let arrow = inside.cut_right(10.0, 8.0).middle();
    if touch.has_focus {
        ui.arrow(arrow, Vec2::X, Ink::Accent);
    }
    let style = Style::bold(21.0).color(look.ink());
    ui.text(label, inside.cut_top(26.0, 0.0), style);
    ui.text(note, inside, Style::NOTE);
    touch.is_used
}
