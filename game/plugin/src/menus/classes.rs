//! Choosing a class: from a list in the lobby or the pause menu, and from a strip while waiting to respawn.

use fyrox_muster::{
    GameState, Phase, PlayerState, Role, event::Declined, input::LocalSlot, language::Translations,
    rules::ClassRules,
};

use super::{
    Order, Situation,
    kit::{Area, Direction, Gesture, Id, Ink, Look, Style, Ui},
};

const ROW: f32 = 68.0;
const MAX_ROWS: usize = 4;
const CARD: f32 = 132.0;
/// Seconds without a press before the strip answers any, since what is held as a player dies was
/// meant for their pawn. A held stick repeats sooner than this.
const QUIET: f32 = 0.5;

/// The classes that one local player has to choose from.
pub(super) struct Offer<'a> {
    slot: LocalSlot,
    state: &'a GameState,
    me: &'a PlayerState,
    classes: Vec<&'a ClassRules>,
    chosen: Option<usize>,
}

impl<'a> Offer<'a> {
    /// `None` if they have no class to choose.
    pub fn to(slot: LocalSlot, situation: &Situation<'a>) -> Option<Self> {
        let (state, me) = (situation.state()?, situation.local(slot)?);
        let classes = Vec::from_iter(state.chosen_rules().rules.classes_for(me.team));
        let next = state.next_class_of(me.index);
        let chosen = classes.iter().position(|&class| Some(class) == next);
        let is_open = me.role == Role::Player && state.phase() != Phase::Over;
        (is_open && !classes.is_empty()).then_some(Self {
            slot,
            state,
            me,
            classes,
            chosen,
        })
    }

    /// For the button that opens the list.
    pub fn label(&self, words: &Translations) -> String {
        let name = match self.chosen {
            Some(at) => words.name("class", &self.classes[at].name),
            None => words.text("value-none"),
        };
        words.format("menu-class-is", &[("class", name.into())])
    }

    /// Asks for the nearest class that has room, going round.
    pub fn step(&self, is_forward: bool) -> Option<Order> {
        let (count, from) = (self.classes.len(), self.chosen.unwrap_or(0));
        let places = (1..=count).map(|by| from + if is_forward { by } else { count - by });
        let mut places = places.map(|at| at % count);
        self.order(places.find(|&at| !self.is_full(at))?)
    }

    fn order(&self, at: usize) -> Option<Order> {
        Some(Order::Class(self.slot, self.classes.get(at)?.name.clone()))
    }

    fn is_full(&self, at: usize) -> bool {
        let answer = self
            .state
            .may_choose_class(self.me.index, &self.classes[at].name);
        self.chosen != Some(at) && answer == Err(Declined::ClassFull)
    }

    fn description(&self, at: usize, words: &Translations) -> String {
        let class = self.classes[at];
        words.text_or(
            &format!("class-{}-description", class.name),
            &class.description,
        )
    }

    fn look(&self, at: usize) -> (Look, Ink) {
        match self.chosen == Some(at) {
            true => (Look::Chosen, Ink::Accent),
            false if self.is_full(at) => (Look::Row, Ink::Faint),
            false => (Look::Row, Ink::Text),
        }
    }

    /// Shows the list as a dialog. Gives whether it has been closed.
    pub fn show_list(&self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> bool {
        ui.cover();
        let height = 138.0 + self.classes.len().min(MAX_ROWS) as f32 * (ROW + 4.0);
        let mut body = ui
            .panel(ui.view.centred(580.0, height), "")
            .inset(10.0, 6.0);
        let title = body.cut_top(34.0, 10.0);
        ui.text(&ui.word("menu-class-title"), title, Style::bold(26.0));
        let mut footer = body.cut_bottom(44.0, 10.0);
        let mut is_closed = false;
        for (at, row) in ui.list("classes", body, (self.classes.len(), ROW), self.chosen) {
            let (class, (look, ink)) = (self.classes[at], self.look(at));
            if ui.tile(Id("class", at), row, look).is_used {
                situation.orders.extend(self.order(at));
                is_closed = !self.is_full(at);
            }
            let mut row = row.inset(12.0, 4.0);
            let mut name = row.cut_top(24.0, 0.0);
            if self.is_full(at) {
                ui.badge(&mut name, &ui.word("menu-class-full"), Ink::Bad);
            } else if class.limit > 0 {
                let limit = ui
                    .words
                    .format("menu-class-limit", &[("count", class.limit.into())]);
                ui.badge(&mut name, &limit, Ink::Muted);
            }
            let style = Style::bold(18.0).color(ink);
            ui.text(&ui.words.name("class", &class.name), name, style);
            let style = Style::plain(13.0).color(Ink::Muted);
            ui.paragraph(&self.description(at, ui.words), &mut row, style, 2);
        }
        ui.prefer(Id("class", self.chosen.unwrap_or(0)));
        let close = footer.cut_right(130.0, 10.0);
        if self.me.pawn.is_some() && self.state.phase() == Phase::Playing {
            ui.text(&ui.word("menu-class-later"), footer, Style::NOTE);
        }
        ui.button("close classes", close, &ui.word("menu-close"), Look::Button)
            || ui.takes(&Gesture::Back)
            || is_closed
    }

    /// Whether there is a choice to make, and a pawn to come that it is for.
    pub fn is_due(&self) -> bool {
        let is_waiting = self.me.respawn.is_set() || self.state.intermission().is_set();
        is_waiting && self.classes.len() > 1 && self.state.phase() == Phase::Playing
    }
}

/// The classes in a row, low in the view of a player who is waiting for a pawn.
#[derive(Default)]
pub(super) struct Strip {
    /// Seconds for which they have pressed nothing, up to [`QUIET`].
    quiet: f32,
}

impl Strip {
    pub fn answer(&mut self, gesture: &Gesture, offer: &Offer<'_>) -> Option<Order> {
        let order = match gesture {
            Gesture::Move(Direction::Left) | Gesture::Wheel(..=-1) => offer.step(false),
            Gesture::Move(Direction::Right) | Gesture::Wheel(1..) => offer.step(true),
            Gesture::Type(digit) => offer.order(digit.parse::<usize>().ok()?.checked_sub(1)?),
            _ => None,
        }?;
        if self.quiet < QUIET {
            self.quiet = 0.0;
            return None;
        }
        Some(order)
    }

    pub fn show(&mut self, ui: &mut Ui<'_>, offer: &Offer<'_>, dt: f32) {
        self.quiet = (self.quiet + dt).min(QUIET);
        let room = (((ui.view.w - 56.0) / (CARD + 6.0)) as usize).max(1);
        let shown = offer.classes.len().min(room);
        let first = offer.chosen.unwrap_or(0).saturating_sub(shown / 2);
        let first = first.min(offer.classes.len() - shown);
        let cards = shown as f32 * (CARD + 6.0) - 6.0;
        let mut view = ui.view;
        // Clear of the HUD's respawn timer.
        view.cut_bottom(88.0, 0.0);
        let panel = view
            .cut_bottom(108.0, 0.0)
            .centred(cards.max(520.0) + 24.0, 108.0);
        let mut body = ui.panel(panel, "");
        let mut row = body.cut_top(40.0, 6.0).centred(cards, 40.0);
        for at in first..first + shown {
            show_card(ui, row.cut_left(CARD, 6.0), offer, at);
        }
        let about = offer.chosen.map(|at| offer.description(at, ui.words));
        let style = Style::plain(14.0).centred();
        ui.text(&about.unwrap_or_default(), body.cut_top(22.0, 0.0), style);
        let hint = match offer.slot {
            LocalSlot::FIRST => "menu-class-hint",
            _ => "menu-class-pad-hint",
        };
        ui.text(
            &ui.word(hint),
            body,
            Style::plain(13.0).color(Ink::Faint).centred(),
        );
    }
}

fn show_card(ui: &mut Ui<'_>, area: Area, offer: &Offer<'_>, at: usize) {
    let (look, ink) = offer.look(at);
    match look {
        Look::Chosen => ui.framed(area, 2.0, Ink::Accent, Ink::Selected),
        _ => ui.plate(area, 4.0, Ink::Row),
    }
    let mut area = area.inset(8.0, 0.0);
    if at < 9 && offer.slot == LocalSlot::FIRST {
        ui.text(
            &(at + 1).to_string(),
            area.cut_left(10.0, 4.0),
            Style::CAPTION,
        );
    }
    let name = ui.words.name("class", &offer.classes[at].name);
    ui.text(&name, area, Style::bold(16.0).color(ink).centred());
}
