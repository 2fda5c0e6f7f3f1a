//! One run of a screen: its scale, the gesture that it answers, and what it has drawn.

use std::collections::BTreeMap;

use fyrox::gui::{UserInterface, copypasta::ClipboardProvider};
use fyrox_muster::{input::Binding, language::Translations, theme::Theme};
use glam::{Vec2, vec2};

use super::{
    Area, Gesture, Id, Picture, Signal, field::Caret, focus::Focus, keyboard::Keyboard,
    list::Scroll, picture::Layer,
};

/// What the controls keep from one run to the next.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub(super) focus: Focus,
    pub(super) scrolls: BTreeMap<Id, Scroll>,
    pub(super) caret: Caret,
    pub(super) keyboard: Option<Keyboard>,
    /// What the keyboard on the screen has typed for a field, until that takes it.
    pub(super) typed: Option<(Id, String)>,
    /// The control that the mouse went down on, while it stays down.
    pub(super) dragged: Option<Id>,
    /// Whether a text field has the focus.
    pub is_typing: bool,
    /// What the last gesture did, until that has been sounded.
    pub feedback: Option<Feedback>,
}

/// What a gesture did, for the theme's sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feedback {
    Focus,
    Accept,
    Back,
}

impl Memory {
    pub fn shows_keyboard(&self) -> bool {
        self.keyboard.is_some()
    }
}

/// A part of the window, and how large things are in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    pixels: Area,
    scale: f32,
}

impl Viewport {
    /// Screens are laid out in units of which this many fit the window.
    pub const PAGE: Vec2 = vec2(1280.0, 720.0);

    /// As large as lets `needed` units fit in `pixels`, and no larger than the whole `window` has them.
    pub fn new(pixels: Area, needed: Vec2, window: Vec2) -> Self {
        let fit = (vec2(pixels.w, pixels.h) / needed).min(window / Self::PAGE);
        // The engine keeps an atlas for every size of text that it has drawn, so use few.
        let scale = ((fit.min_element() * 16.0).floor() / 16.0).max(0.125);
        Self { pixels, scale }
    }
}

/// How a person is touching a control.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Touch {
    pub has_focus: bool,
    pub is_hovered: bool,
    pub is_used: bool,
}

/// What every screen is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct UiContext<'a> {
    pub engine: &'a UserInterface,
    pub theme: &'a Theme,
    pub words: &'a Translations,
}

/// What a screen draws with, and asks about the person's gesture.
pub(crate) struct Ui<'a> {
    /// All that can be seen. A window of another shape shows more than the page.
    pub view: Area,
    /// Pixels to a unit.
    pub scale: f32,
    pub theme: &'a Theme,
    pub words: &'a Translations,
    origin: Vec2,
    pub(super) memory: &'a mut Memory,
    pub(super) layer: Layer,
    picture: Picture,
    signal: Signal,
    /// How many dialogs are still to be drawn over what is being drawn now.
    covers: usize,
    controls: Vec<(Id, Area)>,
    preferred: Option<Id>,
    pub(super) focused: Option<Area>,
    engine: &'a UserInterface,
}

impl<'a> Ui<'a> {
    pub fn new(
        memory: &'a mut Memory,
        viewport: Viewport,
        signal: Signal,
        UiContext {
            engine,
            theme,
            words,
        }: UiContext<'a>,
    ) -> Self {
        let Viewport { pixels, scale } = viewport;
        let page = Area::new(0.0, 0.0, Viewport::PAGE.x, Viewport::PAGE.y);
        memory.is_typing = false;
        Self {
            view: page.centred(pixels.w / scale, pixels.h / scale),
            scale,
            theme,
            words,
            origin: (pixels.middle() - page.middle() * scale).round(),
            covers: memory.keyboard.iter().len(),
            memory,
            layer: Layer::default(),
            picture: Picture::default(),
            signal,
            controls: Vec::new(),
            preferred: None,
            focused: None,
            engine,
        }
    }

    /// Draws the keyboard if it is up, and moves the focus if no control took the gesture.
    pub fn finish(mut self) -> Picture {
        self.show_keyboard();
        let gesture = self.signal.gesture.as_ref();
        if gesture == Some(&Gesture::Release) {
            self.memory.dragged = None;
        }
        let focus = &mut self.memory.focus;
        if focus.settle(&self.controls, self.preferred, gesture) {
            self.memory.feedback = Some(Feedback::Focus);
        }
        self.picture.layers.push(self.layer);
        self.picture
    }

    /// The message with this key, in the player's language.
    pub fn word(&self, key: &str) -> String {
        self.words.text(key)
    }

    /// Says that a dialog will follow, so that nothing before its [`cover`](Self::cover) can be used.
    pub fn expect_cover(&mut self) {
        self.covers += 1;
    }

    /// Dims all that has been drawn, for a dialog to go on top.
    pub fn cover(&mut self) {
        self.covers = self.covers.saturating_sub(1);
        self.begin_layer();
        self.dim(215);
    }

    /// Puts all that follows in front of the images and the text so far.
    pub fn begin_layer(&mut self) {
        self.picture.layers.push(std::mem::take(&mut self.layer));
    }

    /// Takes all that has been drawn so far, for some other widget to show.
    pub fn take_picture(&mut self) -> Picture {
        self.begin_layer();
        std::mem::take(&mut self.picture)
    }

    /// Whether what is being drawn is under no dialog.
    pub fn is_on_top(&self) -> bool {
        self.covers == 0
    }

    /// The gesture, unless a control has taken it.
    pub fn gesture(&self) -> Option<&Gesture> {
        self.signal.gesture.as_ref().filter(|_| self.is_on_top())
    }

    /// Takes the gesture, if it is this one.
    pub fn takes(&mut self, gesture: &Gesture) -> bool {
        let is_it = self.gesture() == Some(gesture);
        match self.signal.gesture.take_if(|_| is_it) {
            Some(Gesture::Back) => self.memory.feedback = Some(Feedback::Back),
            Some(Gesture::Start) => self.memory.feedback = Some(Feedback::Accept),
            _ => {}
        }
        is_it
    }

    /// Takes the key or the button that has gone down, whatever else it would have done.
    pub fn take_binding(&mut self) -> Option<Binding> {
        let binding = self.signal.binding.take()?;
        self.signal.gesture = None;
        Some(binding)
    }

    pub(super) fn is_from_pad(&self) -> bool {
        self.signal.is_from_pad
    }

    pub fn pointer(&self) -> Option<Vec2> {
        let pointer = self.signal.pointer.filter(|_| self.is_on_top())?;
        Some((pointer - self.origin) / self.scale)
    }

    /// Where the gesture is, if it is a click that no control has taken.
    pub fn click(&self) -> Option<Vec2> {
        self.pointer()
            .filter(|_| self.gesture() == Some(&Gesture::Click))
    }

    /// Names the control that has the focus when the screen opens. By default it is the first.
    pub fn prefer(&mut self, id: impl Into<Id>) {
        if self.is_on_top() {
            self.preferred = Some(id.into());
        }
    }

    pub fn focus_on(&mut self, id: Id) {
        self.memory.focus.set(id);
    }

    /// Makes `area` a control. A click uses it, and so do Enter, Space and a gamepad's lowest button.
    pub fn control(&mut self, id: impl Into<Id>, area: Area) -> Touch {
        let (id, mut touch) = (id.into(), Touch::default());
        if !self.is_on_top() {
            return touch;
        }
        self.controls.push((id, area));
        touch.is_hovered = self.pointer().is_some_and(|at| area.contains(at));
        if touch.is_hovered && self.takes(&Gesture::Click) {
            self.memory.focus.set(id);
            (self.memory.dragged, touch.is_used) = (Some(id), true);
        }
        touch.has_focus = self.has_focus(id);
        if touch.has_focus {
            self.focused = Some(area);
            touch.is_used |= self.takes(&Gesture::Accept) || self.takes(&Gesture::Type(" ".into()));
        }
        if touch.is_used {
            self.memory.feedback = Some(Feedback::Accept);
        }
        touch
    }

    pub fn has_focus(&self, id: Id) -> bool {
        self.is_on_top() && self.memory.focus.current() == Some(id)
    }

    pub(super) fn to_pixels(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    /// The whole pixels of an area: at least one each way.
    pub fn in_pixels(&self, area: Area) -> Area {
        let min = self.to_pixels(area.min()).round();
        let size = (self.to_pixels(area.max()).round() - min).max(Vec2::ONE);
        Area::new(min.x, min.y, size.x, size.y)
    }

    /// Whether the system took the text.
    pub fn copy(&self, text: &str) -> bool {
        let clipboard = self.engine.clipboard_mut();
        clipboard.is_some_and(|mut clipboard| clipboard.set_contents(text.into()).is_ok())
    }

    pub fn paste(&self) -> String {
        let clipboard = self.engine.clipboard_mut();
        let text = clipboard.and_then(|mut clipboard| clipboard.get_contents().ok());
        text.unwrap_or_default()
    }
}
