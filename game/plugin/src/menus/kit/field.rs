//! A line of text to edit.

use fyrox_muster::text::plain_text;

use super::{Area, Direction, Gesture, Id, Ink, Style, Ui, keyboard::Keyboard};

/// What a text field is for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    /// The key of what is shown while it is empty, and over the keyboard on the screen.
    pub prompt: &'static str,
    /// The most characters.
    pub longest: usize,
    is_secret: bool,
}

impl Field {
    pub const fn new(prompt: &'static str, longest: usize) -> Self {
        Self {
            prompt,
            longest,
            is_secret: false,
        }
    }

    /// One whose text is shown as dots, and cannot be copied.
    pub const fn secret(prompt: &'static str, longest: usize) -> Self {
        Self {
            is_secret: true,
            ..Self::new(prompt, longest)
        }
    }

    /// What is on the clipboard. A password keeps its spaces.
    pub fn pasted(self, ui: &Ui<'_>) -> String {
        match self.is_secret {
            true => ui.paste().replace(char::is_control, ""),
            false => plain_text(&ui.paste(), self.longest),
        }
    }
}

/// Where typing goes, in the field that has the focus.
#[derive(Debug, Default)]
pub(super) struct Caret {
    field: Option<Id>,
    /// Characters before it.
    at: usize,
    selects_all: bool,
}

impl Ui<'_> {
    /// Whether the text has just been entered. A gamepad gets a keyboard on the screen.
    pub fn field(&mut self, field: Field, area: Area, text: &mut String) -> bool {
        let id = Id::from(field.prompt);
        let typed = self.memory.typed.take_if(|(field, _)| *field == id);
        let mut is_entered = typed.map(|(_, typed)| *text = typed).is_some();
        if self.has_focus(id) {
            self.memory.is_typing = true;
            if self.is_from_pad() && self.takes(&Gesture::Accept) {
                self.memory.keyboard = Some(Keyboard::new(field, text));
                self.expect_cover();
            } else if !self.is_from_pad() {
                is_entered |= self.takes(&Gesture::Accept);
                self.edit(field, text);
            }
        }
        let touch = self.control(id, area);
        let clicked = self.pointer().filter(|_| touch.is_used);
        self.show_field(field, area, text, touch.has_focus, clicked.map(|at| at.x));
        is_entered
    }

    /// Applies the gesture to `text`, if it is one of typing.
    pub(super) fn edit(&mut self, field: Field, text: &mut String) {
        let Some(gesture) = self.gesture().cloned() else {
            return;
        };
        let mut letters: Vec<char> = text.chars().collect();
        let count = letters.len();
        let Caret {
            at, selects_all, ..
        } = *self.caret(field, count);
        let selection = if selects_all { 0..count } else { at..at };
        let (range, new) = match &gesture {
            Gesture::Type(typed) => (selection, typed.clone()),
            Gesture::Paste => (selection, field.pasted(self)),
            Gesture::Copy | Gesture::Cut if field.is_secret || !selects_all || !self.copy(text) => {
                return;
            }
            Gesture::Backspace | Gesture::Delete | Gesture::Cut if selects_all => {
                (selection, String::new())
            }
            Gesture::Backspace => (at.saturating_sub(1)..at, String::new()),
            Gesture::Delete => (at..count.min(at + 1), String::new()),
            Gesture::Home => (0..0, String::new()),
            Gesture::End | Gesture::SelectAll => (count..count, String::new()),
            Gesture::Move(Direction::Left) if at > 0 => (at - 1..at - 1, String::new()),
            Gesture::Move(Direction::Right) if at < count => (at + 1..at + 1, String::new()),
            _ => return,
        };
        self.takes(&gesture);
        let room = field.longest.saturating_sub(count - range.len());
        let new = new.chars().filter(|letter| !letter.is_control()).take(room);
        let new: Vec<char> = new.collect();
        let caret = &mut self.memory.caret;
        (caret.at, caret.selects_all) = (range.start + new.len(), gesture == Gesture::SelectAll);
        letters.splice(range, new);
        *text = letters.into_iter().collect();
    }

    /// A field that gains the focus has its caret at the end.
    fn caret(&mut self, field: Field, count: usize) -> &mut Caret {
        let caret = &mut self.memory.caret;
        if caret.field.replace(field.prompt.into()) != caret.field {
            (caret.at, caret.selects_all) = (count, false);
        }
        caret.at = caret.at.min(count);
        caret
    }

    /// Gives a field the focus, with all of its text selected, so that typing replaces it.
    pub fn select_all(&mut self, field: Field) {
        self.focus_on(field.prompt.into());
        self.memory.caret = Caret {
            field: Some(field.prompt.into()),
            at: usize::MAX,
            selects_all: true,
        };
    }

    /// Puts the caret of the field that has the focus at its end.
    pub fn forget_caret(&mut self) {
        self.memory.caret = Caret::default();
    }

    /// Text that is too long for the field slides, to keep the caret in sight.
    pub(super) fn show_field(
        &mut self,
        field: Field,
        area: Area,
        text: &str,
        has_caret: bool,
        clicked: Option<f32>,
    ) {
        let (width, frame) = match self.has_focus(field.prompt.into()) {
            true => (2.0, Ink::Text),
            false => (1.0, Ink::Button),
        };
        self.framed(area, width, frame, Ink::Field);
        let dots = "•".repeat(text.chars().count());
        let text = if field.is_secret { &dots } else { text };
        let (inside, style) = (area.inset(10.0, 0.0), Style::BODY);
        if text.is_empty() {
            let mut inside = inside;
            inside.cut_left(4.0, 0.0);
            self.text(&self.word(field.prompt), inside, style.color(Ink::Faint));
        }
        if !has_caret {
            self.text(text, inside, style);
            return;
        }
        let edges: Vec<f32> = [0.0].into_iter().chain(self.ends(text, style)).collect();
        let caret = self.caret(field, edges.len() - 1);
        let room = inside.w - 2.0;
        let first = edges.partition_point(|edge| *edge < edges[caret.at] - room);
        let end = edges.partition_point(|edge| *edge <= edges[first] + room) - 1;
        if let Some(x) = clicked {
            let before = edges.partition_point(|edge| *edge < x - inside.x + edges[first] - 4.0);
            (caret.at, caret.selects_all) = (before.clamp(first, end), false);
        }
        let mut mark = inside.centred(inside.w, 20.0);
        if caret.selects_all {
            mark.w = edges[end] - edges[first];
            self.plate(mark, 0.0, self.mix(Ink::Field, Ink::Accent, 0.35));
        } else {
            (mark.x, mark.w) = (mark.x + edges[caret.at] - edges[first], 2.0);
            self.plate(mark, 0.0, Ink::Accent);
        }
        let shown: String = text.chars().take(end).skip(first).collect();
        self.text(&shown, inside, style);
    }
}
