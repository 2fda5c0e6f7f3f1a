//! The lobby: what will be played, who is in, and what they say.

mod chat;
mod choices;
mod form;
mod icons;
mod outline;
mod relevance;
mod roster;
mod rules;

use std::rc::Rc;

use fyrox_muster::{Role, Team, event::Event, input::LocalSlot, net::Lobby};

pub(super) use self::rules::{base_of, changes_of, goal_of};
use self::{chat::Chat, form::Form, icons::Icons, outline::Outline, rules::Opened};
use super::{
    Order, Situation,
    chrome::page,
    classes::Offer,
    dialog::Dialog,
    kit::{Area, Direction, Gesture, Ink, Look, Style, Ui},
    map_cards::MapCards,
    pane::Overlay,
};

#[derive(Default)]
pub(super) struct LobbyScreen {
    chat: Chat,
    icons: Icons,
    outline: Option<Rc<Outline>>,
    /// The page of all the rules, while that is open.
    form: Option<Form>,
    /// Whether the last match's results have been closed on this machine.
    has_closed_results: bool,
    /// The key that says what became of the last press on Copy.
    copy_label: Option<&'static str>,
    /// The pixels and the scale for the table of results, while that is up.
    pub results_area: Option<(Area, f32)>,
}

impl LobbyScreen {
    /// On each arrival.
    pub fn enter(&mut self, situation: &Situation<'_>) {
        self.icons.load(situation.content);
        (self.copy_label, self.form) = (None, None);
    }

    /// A match is under way, whose results nobody has closed.
    pub fn expect_results(&mut self) {
        self.has_closed_results = false;
    }

    pub fn hear(&mut self, events: &[Event]) {
        events.iter().for_each(|event| self.chat.hear(event));
    }

    fn shows_results(&self, situation: &Situation<'_>) -> bool {
        let lobby = situation.lobby();
        !self.has_closed_results && lobby.is_some_and(|lobby| lobby.results.is_some())
    }

    /// A guest has no focus to move. Their gamepad picks their side and class, leaves, and closes the results.
    pub fn answer_guest(
        &mut self,
        slot: LocalSlot,
        gesture: &Gesture,
        situation: &mut Situation<'_>,
    ) {
        if self.shows_results(situation) {
            self.has_closed_results = !matches!(gesture, Gesture::Move(_));
            return;
        }
        let Some((state, me)) = situation.state().zip(situation.local(slot)) else {
            return;
        };
        let teams = state.chosen_rules().rules.teams.max(1);
        let side = |by: u8| {
            let next = me.team.map(|team| Team(team.0.wrapping_add(by) % teams));
            Order::Play(slot, next)
        };
        let class = Offer::to(slot, situation).and_then(|offer| offer.step(true));
        situation.orders.extend(match (gesture, me.role) {
            (Gesture::Back, _) => Some(Order::RemoveGuest(slot)),
            (Gesture::Accept, _) => class,
            (Gesture::Move(Direction::Left), Role::Player) => Some(side(teams - 1)),
            (Gesture::Move(Direction::Right), Role::Player) => Some(side(1)),
            (Gesture::Move(Direction::Down), Role::Player) => Some(Order::Watch(slot)),
            (Gesture::Move(Direction::Up), Role::Spectator) => Some(Order::Play(slot, None)),
            _ => None,
        });
    }

    pub fn show(
        &mut self,
        ui: &mut Ui<'_>,
        situation: &mut Situation<'_>,
        cards: &mut MapCards,
    ) -> Option<Overlay> {
        let state = situation.state()?;
        let (chosen, lobby) = (state.chosen_rules(), state.lobby()?);
        self.outline
            .take_if(|it| it.chosen != *chosen || it.base != lobby.base || it.words != *ui.words);
        let schema = situation.content.game().rule_schema();
        let new = || {
            Rc::new(Outline::new(
                schema,
                chosen,
                &lobby.base,
                ui.words,
                situation.is_host,
            ))
        };
        let outline = self.outline.get_or_insert_with(new).clone();
        let map = &*cards.of(&lobby.map, situation).name;
        if let Some(form) = &mut self.form {
            let opened = form.show(ui, (&outline, lobby, map), situation);
            self.form.take_if(|form| form.is_closed);
            return opened;
        }

        let shows_results = self.shows_results(situation) && ui.is_on_top();
        if shows_results {
            ui.expect_cover();
        }
        let mut page = page(ui, situation, "menu-lobby");
        self.show_invite(ui, page.header, situation);

        let mut left = page.body.cut_left(300.0, 12.0);
        let mut right = page.body.cut_right(276.0, 12.0);
        let is_edited = !chosen.plays_like(&lobby.base);
        let mut asked = choices::game_types(ui, &mut left, (&self.icons, is_edited), situation);
        let mut listed = lobby.game_types.iter();
        let listed = listed.find(|listed| listed.rules.game_type == chosen.game_type);
        let stem = chosen.game_type.as_deref();
        let icon = stem.and_then(|stem| self.icons.of(stem));
        match rules::show(ui, left, (&outline, listed, icon), situation) {
            Some(Opened::Form) => self.form = Some(Form::new(&outline)),
            Some(Opened::Question(question)) => asked = Some(question),
            None => {}
        }
        let opened = roster::show(ui, page.body, situation).or(asked);
        choices::maps(ui, &mut right, cards, situation);
        self.chat.show(ui, right, situation);
        let opened = self
            .show_footer(ui, page.footer, (lobby, &outline, map), situation)
            .or(opened);

        if shows_results {
            self.show_results(ui, lobby);
        }
        opened
    }

    fn show_invite(&mut self, ui: &mut Ui<'_>, mut header: Area, situation: &Situation<'_>) {
        let Some(invite) = situation.invite.map(ToString::to_string) else {
            let note = situation.is_host.then(|| ui.word("menu-lobby-local"));
            let note = note.unwrap_or_default();
            ui.text(&note, header, Style::BODY.color(Ink::Muted).right());
            return;
        };
        let panel = header.cut_right(560.0, 0.0).inset(0.0, 3.0);
        let mut inside = ui.panel(panel, "").inset(-3.0, -2.0);
        let (button, label) = (inside.cut_right(140.0, 12.0), self.copy_label);
        if ui.button(
            "copy",
            button,
            &ui.word(label.unwrap_or("menu-invite-copy")),
            Look::Button,
        ) {
            self.copy_label = Some(match ui.copy(&invite) {
                true => "menu-copied",
                false => "menu-no-clipboard",
            });
        }
        inside.cut_left(6.0, 0.0);
        ui.text(
            &ui.word("menu-invite"),
            inside.cut_left(70.0, 6.0),
            Style::CAPTION,
        );
        let (address, fingerprint) = invite.split_once('#').unwrap_or((&invite, ""));
        let tail = inside.cut_right(90.0, 0.0);
        let width = ui.text(address, inside, Style::bold(18.0));
        if let Some(start) = fingerprint.get(..8) {
            let x = inside.x + width + 4.0;
            let style = Style::NOTE.color(Ink::Faint);
            ui.text(&format!("#{start}…"), Area { x, ..tail }, style);
        }
    }

    fn show_footer(
        &mut self,
        ui: &mut Ui<'_>,
        mut footer: Area,
        (lobby, outline, map): (&Lobby, &Outline, &str),
        situation: &mut Situation<'_>,
    ) -> Option<Overlay> {
        let mut button = |key| {
            let label = ui.word(key);
            let width = (ui.width_of(&label, Style::bold(18.0)) + 20.0).clamp(92.0, 130.0);
            ui.button(key, footer.cut_left(width, 10.0), &label, Look::Button)
        };
        let (leaves, opens_settings) = (button("menu-leave"), button("menu-settings"));
        if lobby.results.is_some() && button("menu-results") {
            self.has_closed_results = false;
        }

        let start = footer.cut_right(276.0, 12.0);
        let waiting = Style::bold(17.0).color(Ink::Muted).centred();
        if situation.is_host {
            let is_flawed = outline.flaws.iter().any(|flaw| flaw.is_fatal);
            let (label, look) = match (is_flawed, lobby.shortfalls.is_empty()) {
                (true, _) => ("menu-start-flawed", Look::Button),
                (false, true) => ("menu-start", Look::Primary),
                (false, false) => ("menu-start-anyway", Look::Primary),
            };
            let is_used =
                ui.button("start", start, &ui.word(label), look) || ui.takes(&Gesture::Start);
            situation.order_if(is_used && !is_flawed, Order::Start);
            if is_used && is_flawed {
                self.form = Some(Form::new(outline));
            }
        } else {
            ui.text(&ui.word("menu-start-waiting"), start, waiting);
        }
        ui.prefer(if situation.is_host {
            "start"
        } else {
            chat::FIELD.prompt
        });

        let mut note = footer.cut_right(footer.w.min(600.0), 0.0).inset(0.0, 2.0);
        let guests = situation.locals().count().saturating_sub(1);
        let joining = ui.word("menu-guests-join");
        let steering = ui.word(match outline.chosen.rules.classes.is_empty() {
            true => "menu-guests-steer",
            false => "menu-guests-steer-classes",
        });
        let gravest = form::findings(outline, lobby, map).into_iter().next();
        let (text, color) = match (gravest, guests) {
            (Some(finding), _) => finding,
            (None, 0) => (joining, Ink::Muted),
            (None, 1 | 2) => (format!("{joining}\n{steering}"), Ink::Muted),
            (None, _) => (steering, Ink::Muted),
        };
        let style = Style::NOTE.color(color).centred();
        if ui.wrap(&text, note.w, style).len() == 1 {
            note.cut_top(10.0, 0.0);
        }
        ui.paragraph(&text, &mut note, style, 2);

        let leaves = leaves || ui.takes(&Gesture::Back);
        let opened = leaves.then(|| Dialog::leaving(situation));
        opened.or(opens_settings.then(Overlay::settings))
    }

    fn show_results(&mut self, ui: &mut Ui<'_>, lobby: &Lobby) {
        ui.cover();
        let results = lobby.results.as_ref();
        let rows = results.map_or(0, |all| all.standings.len() + all.team_scores.len());
        // The table measures 26 units a row and 72 besides, and splits in two beyond its room.
        let table = (80.0 + 26.0 * rows as f32).min(560.0);
        let width = if rows > 18 { 1160.0 } else { 720.0 };
        let mut body = ui
            .panel(ui.view.centred(width, table + 92.0), "")
            .inset(8.0, 8.0);
        let close = body.cut_bottom(44.0, 12.0).centred(200.0, 44.0);
        self.results_area = Some((ui.in_pixels(body), ui.scale));
        self.has_closed_results = ui.button(
            "close results",
            close,
            &ui.word("menu-close"),
            Look::Primary,
        ) || ui.takes(&Gesture::Back)
            || ui.takes(&Gesture::Start);
    }
}
