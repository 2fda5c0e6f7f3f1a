//! The dialog that asks for a password: to host with, or for a game that wants one.

use fyrox_muster::auth::Password;

use super::{
    Order, Situation,
    kit::{Field, Gesture, Ink, Look, Style, Ui},
};

pub(super) const PASSWORD: Field = Field::secret("menu-password", 200);

/// It has no `Debug`, so that what is typed cannot reach a log.
pub(super) struct PasswordDialog {
    /// `None` to host.
    invite: Option<String>,
    was_wrong: bool,
    typed: String,
}

impl PasswordDialog {
    pub fn to_host() -> Self {
        Self {
            invite: None,
            was_wrong: false,
            typed: String::new(),
        }
    }

    /// After a refusal. `was_wrong` if a password had been given.
    pub fn to_join(invite: String, was_wrong: bool) -> Self {
        Self {
            invite: Some(invite),
            was_wrong,
            typed: String::new(),
        }
    }

    /// Whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui<'_>, situation: &mut Situation<'_>) -> bool {
        let (title, text, yes) = match self.invite {
            None => (
                "menu-password-host-title",
                "menu-password-host-text",
                "menu-host",
            ),
            Some(_) => (
                "menu-password-join-title",
                "menu-password-join-text",
                "menu-connect",
            ),
        };
        let (text, ink) = match self.was_wrong {
            true => ("menu-password-wrong", Ink::Bad),
            false => (text, Ink::Muted),
        };
        ui.cover();
        let panel = ui.view.centred(600.0, 270.0);
        let mut body = ui.panel(panel, "").inset(16.0, 14.0);
        ui.text(&ui.word(title), body.cut_top(34.0, 10.0), Style::bold(26.0));
        let mut note = body.cut_top(46.0, 12.0);
        ui.paragraph(&ui.word(text), &mut note, Style::BODY.color(ink), 2);
        let is_entered = ui.field(PASSWORD, body.cut_top(44.0, 0.0), &mut self.typed);

        let mut buttons = body.cut_bottom(44.0, 0.0);
        let [last, other] = [160.0; 2].map(|w| buttons.cut_right(w, 14.0));
        let cancels = ui.button("no password", other, &ui.word("menu-cancel"), Look::Button);
        let agrees = ui.button("use password", last, &ui.word(yes), Look::Primary) || is_entered;
        if agrees && self.typed.is_empty() {
            ui.focus_on(PASSWORD.prompt.into());
        } else if agrees {
            let password = Some(Password::new(&self.typed));
            situation.orders.push(match self.invite.take() {
                None => Order::Host(password),
                Some(invite) => Order::Join(invite, password),
            });
            return true;
        }
        cancels || ui.takes(&Gesture::Back)
    }
}
