//! What each of a button's actions does, and when it can.

use fyrox_muster::{
    Role, Team, auth::Password, input::LocalSlot, theme::Screen, widgets::MenuAction,
};

use super::page::Page;
use crate::menus::{
    Order, Place, Situation, classes::Offer, dialog::Dialog, kit::Ui, pane::Overlay,
};

impl Page<'_> {
    pub fn can(&self, action: MenuAction, team: Option<Team>, situation: &Situation<'_>) -> bool {
        let (is_idle, me) = (situation.place == Place::Menu, situation.local(self.slot));
        let teams = situation
            .state()
            .map_or(0, |state| state.chosen_rules().rules.teams);
        let has_team = team.is_none_or(|team| team.0 < teams);
        let runs_lobby = situation.is_host && situation.place == Place::Lobby;
        match action {
            MenuAction::Nothing | MenuAction::Back | MenuAction::OpenSettings => true,
            MenuAction::Quit => self.slot == LocalSlot::FIRST,
            MenuAction::PlayOffline
            | MenuAction::Host
            | MenuAction::OpenJoin
            | MenuAction::OpenReplays => is_idle,
            MenuAction::Join => is_idle && !self.memory.invite.trim().is_empty(),
            MenuAction::OpenSearch => is_idle && situation.session.can_search_lan(),
            MenuAction::SearchAgain => self.memory.search.is_some(),
            MenuAction::Leave => !is_idle,
            MenuAction::Start => runs_lobby,
            MenuAction::AddBot => runs_lobby && has_team,
            MenuAction::EndMatch => {
                situation.can_end_match
                    && situation.place == Place::Match
                    && self.slot == LocalSlot::FIRST
            }
            MenuAction::Resume => situation.place == Place::Match,
            MenuAction::JoinTeam => {
                has_team
                    && me.is_some_and(|me| {
                        me.role != Role::Player || team.is_some_and(|team| me.team != Some(team))
                    })
            }
            MenuAction::Watch => me.is_some_and(|me| me.role == Role::Player),
            MenuAction::ChooseClass => Offer::to(self.slot, situation).is_some(),
            MenuAction::CopyInvite => situation.invite.is_some(),
        }
    }

    pub fn act(
        &mut self,
        action: MenuAction,
        team: Option<Team>,
        ui: &Ui<'_>,
        situation: &mut Situation<'_>,
    ) {
        let (slot, outcome) = (self.slot, &mut self.outcome);
        let order = match (action, self.screen) {
            (MenuAction::Nothing, _) | (MenuAction::Back, Screen::MainMenu) => return,
            (MenuAction::Back, Screen::Join | Screen::Search) => {
                return outcome.goes_to = Some(Screen::MainMenu);
            }
            (MenuAction::Back, Screen::Settings | Screen::Pause) | (MenuAction::Resume, _) => {
                return outcome.is_closed = true;
            }
            (MenuAction::Back | MenuAction::Leave, Screen::Connecting) => Order::Leave,
            (MenuAction::Leave, _) if slot != LocalSlot::FIRST => Order::RemoveGuest(slot),
            (MenuAction::Back | MenuAction::Leave, _) => {
                return outcome.opened = Some(Dialog::leaving(situation));
            }
            (MenuAction::OpenJoin, _) => return outcome.goes_to = Some(Screen::Join),
            (MenuAction::OpenSearch, _) => return outcome.goes_to = Some(Screen::Search),
            (MenuAction::OpenSettings, _) => return outcome.opened = Some(Overlay::settings()),
            (MenuAction::OpenReplays, _) => return outcome.opened = Some(Overlay::replays()),
            (MenuAction::ChooseClass, _) => return outcome.opened = Some(Overlay::Classes(slot)),
            (MenuAction::SearchAgain, _) => return self.memory.search = None,
            (MenuAction::CopyInvite, _) => {
                return self.memory.copied = situation.invite.map(|it| (it.into(), ui.copy(it)));
            }
            (MenuAction::PlayOffline, _) => Order::PlayHere,
            (MenuAction::Host, _) => Order::Host(self.password()),
            (MenuAction::Join, _) => Order::Join(self.memory.invite.clone(), self.password()),
            (MenuAction::Start, _) => Order::Start,
            (MenuAction::EndMatch, _) => Order::EndMatch,
            (MenuAction::Quit, _) => Order::Quit,
            (MenuAction::JoinTeam, _) => Order::Play(slot, team),
            (MenuAction::Watch, _) => Order::Watch(slot),
            (MenuAction::AddBot, _) => Order::AddBot(team),
        };
        situation.orders.push(order);
    }

    pub fn password(&self) -> Option<Password> {
        let typed = &self.memory.password;
        (!typed.is_empty()).then(|| Password::new(typed))
    }
}
