//! The keyboard on the screen, with which a gamepad fills in a text field.

use super::{Field, Gesture, Id, Look, Style, Ui};

/// The rows of keys, without Shift and with it. An invite can be typed without.
const KEYS: [[&str; 4]; 2] = [
    ["1234567890-", "qwertyuiop#", "asdfghjkl:'", "zxcvbnm,.?!"],
    ["()[]@&+=*/_", "QWERTYUIOP%", "ASDFGHJKL;\"", "ZXCVBNM<>~^"],
];
const KEY: f32 = 52.0;
const GAP: f32 = 6.0;

#[derive(Debug)]
pub(super) struct Keyboard {
    field: Field,
    text: String,
    is_shifted: bool,
}

impl Keyboard {
    pub fn new(field: Field, text: &str) -> Self {
        Self {
            field,
            text: text.into(),
            is_shifted: false,
        }
    }
}

impl Ui<'_> {
    pub(super) fn show_keyboard(&mut self) {
        let Some(mut keyboard) = self.memory.keyboard.take() else {
            return;
        };
        let (field, text) = (keyboard.field, &mut keyboard.text);
        self.cover();
        self.forget_caret();
        if let Some(Gesture::Type(_) | Gesture::Backspace | Gesture::Paste) = self.gesture() {
            self.edit(field, text);
        }
        let panel = self.view.centred(11.0 * (KEY + GAP) - GAP + 40.0, 430.0);
        let mut body = self.panel(panel, "").inset(8.0, 6.0);
        self.text(
            &self.word(field.prompt),
            body.cut_top(24.0, 6.0),
            Style::CAPTION,
        );
        self.show_field(field, body.cut_top(42.0, 14.0), text, true, None);

        for (row, letters) in KEYS[usize::from(keyboard.is_shifted)].iter().enumerate() {
            let mut line = body.cut_top(48.0, GAP);
            for (column, letter) in letters.chars().enumerate() {
                let (id, key) = (Id("key", row * 11 + column), line.cut_left(KEY, GAP));
                if self.button(id, key, &letter.to_string(), Look::Button) {
                    text.push(letter);
                }
            }
        }
        self.prefer(Id("key", 11));
        let [shift, space, erase, paste, cancel, done] = body.cut_top(48.0, 12.0).columns(GAP);
        let look = match keyboard.is_shifted {
            true => Look::Chosen,
            false => Look::Row,
        };
        keyboard.is_shifted ^=
            self.button("shift key", shift, &self.word("menu-keyboard-shift"), look);
        if self.button(
            "space key",
            space,
            &self.word("menu-keyboard-space"),
            Look::Row,
        ) {
            text.push(' ');
        }
        if self.button("paste key", paste, &self.word("menu-paste"), Look::Row) {
            text.push_str(&field.pasted(self));
        }
        let erases = self.is_from_pad() && !text.is_empty() && self.takes(&Gesture::Back);
        if self.button(
            "erase key",
            erase,
            &self.word("menu-keyboard-erase"),
            Look::Row,
        ) || erases
        {
            text.pop();
        }
        *text = text.chars().take(field.longest).collect();
        let hint = &self.word("menu-keyboard-hint");
        self.text(hint, body, Style::NOTE.centred());

        let is_cancelled = self.button("cancel key", cancel, &self.word("menu-cancel"), Look::Row);
        if self.button("done key", done, &self.word("menu-done"), Look::Primary)
            || self.takes(&Gesture::Start)
        {
            self.memory.typed = Some((field.prompt.into(), keyboard.text));
        } else if !is_cancelled && !self.takes(&Gesture::Back) {
            self.memory.keyboard = Some(keyboard);
        }
        self.forget_caret();
    }
}
