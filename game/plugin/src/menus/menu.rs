//! The main menu, and the pages that it leads to.

use fyrox_muster::theme::Screen;

use super::{
    Order, Situation,
    home::{self, Choice},
    join::{AddressPage, Search},
    kit::{Gesture, Ui},
    map_cards::MapCards,
    pane::Overlay,
    password::PasswordDialog,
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
    address: AddressPage,
}

impl MainMenu {
    pub fn go_home(&mut self) {
        self.page = Page::Home;
    }

    pub fn screen(&self) -> Screen {
        match self.page {
            Page::Home => Screen::MainMenu,
            Page::Address => Screen::Join,
            Page::Search(_) => Screen::Search,
        }
    }

    pub fn open(&mut self, screen: Screen, situation: &Situation<'_>) {
        self.page = match screen {
            Screen::Join => Page::Address,
            Screen::Search => Page::Search(Search::start(situation.content.game())),
            _ => Page::Home,
        };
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
        cards: &mut MapCards,
        seconds: f32,
    ) -> Option<Overlay> {
        let goes_back = match &mut self.page {
            Page::Home => return self.home(ui, situation),
            Page::Address => self.address.show(ui, situation),
            Page::Search(search) => search.show(ui, situation, cards, seconds),
        };
        if goes_back || ui.takes(&Gesture::Back) {
            self.go_home();
        }
        None
    }

    fn home(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> Option<Overlay> {
        let (game, has_search) = (situation.content.game(), situation.session.can_search_lan());
        match home::show(ui, game, &situation.settings.name, has_search)? {
            Choice::Play => situation.orders.push(Order::PlayHere),
            Choice::Host => situation.orders.push(Order::Host(None)),
            Choice::HostWithPassword => return Some(Overlay::Password(PasswordDialog::to_host())),
            Choice::Join => self.page = Page::Address,
            Choice::Search => self.page = Page::Search(Search::start(game)),
            Choice::Replays => return Some(Overlay::replays()),
            Choice::Settings => return Some(Overlay::settings()),
            Choice::Quit => situation.orders.push(Order::Quit),
        }
        None
    }
}
