//! Gives the engine's built-in fonts the letters that they lack, from the system's fonts.
//!
//! The engine prepares every letter of a font when it loads it, which for Chinese takes a second
//! and much memory. So nothing is loaded until a missing letter is drawn, and then on another thread.

use std::{
    collections::BTreeSet,
    sync::{LazyLock, Mutex, PoisonError},
    thread,
};

use fontdb::{Database, FaceInfo, Style};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::{
        Control, UiNode, UserInterface, define_widget_deref,
        font::{
            BOLD_ITALIC, BUILT_IN_BOLD, BUILT_IN_FONT, BUILT_IN_ITALIC, Font, FontResource,
            FontStyles,
        },
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
    },
};

use crate::presentation::hud::glyphs::{covers, has};

/// The most system fonts that are ever loaded, whatever players call themselves.
const MAX_FONTS: usize = 6;
const LARGEST_FILE: usize = 64 << 20;

/// Plain faces of Windows, macOS and Linux, the cheapest to load first. Any other is tried after them.
const PREFERRED: &[&str] = &[
    "Segoe UI",
    "Helvetica Neue",
    "Noto Sans",
    "DejaVu Sans",
    "Liberation Sans",
    "Arial",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Hiragino Sans GB",
    "Apple SD Gothic Neo",
    "WenQuanYi Micro Hei",
    "Droid Sans Fallback",
    "Noto Sans CJK JP",
];

/// The built-in fonts belong to the process, and so does what has been added to them.
static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(|| Mutex::new(Library::of_system()));

/// Has the engine's built-in fonts show any letter that one of the system's fonts has, in every
/// widget of `ui`. A letter is a box for the moment that it takes to load, and stays one if no font
/// has it. Muster calls this for the window's interface; it adds one hidden widget.
pub fn install(ui: &mut UserInterface) {
    if ui
        .nodes()
        .iter()
        .any(|node| node.cast::<FontWatch>().is_some())
    {
        return;
    }
    let widget = WidgetBuilder::new()
        .with_name("System Fonts")
        .with_visibility(false);
    let widget = widget.with_need_update(true).build(&ui.build_ctx());
    ui.add_node(UiNode::new(FontWatch {
        widget,
        ..FontWatch::default()
    }));
}

fn built_in_fonts() -> [FontResource; 4] {
    [
        &BUILT_IN_FONT,
        &BUILT_IN_BOLD,
        &BUILT_IN_ITALIC,
        &BOLD_ITALIC,
    ]
    .map(|font| font.resource())
}

/// Looks for missing letters in the fonts' atlases: the engine tells nobody when it draws one.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c81d5e37-4a06-4b92-9f58-2e7b0a63d4c1")]
#[reflect(derived_type = "UiNode")]
struct FontWatch {
    widget: Widget,
    /// How many glyphs the atlases had when they were last searched.
    glyphs: usize,
    /// How many fallbacks there were when the texts were last laid out.
    fallbacks: usize,
    #[reflect(hidden)]
    #[visit(skip)]
    asked: BTreeSet<char>,
}

define_widget_deref!(FontWatch);

impl Control for FontWatch {
    fn update(&mut self, _: f32, ui: &mut UserInterface) {
        let (mut glyphs, mut fallbacks) = (0, 0);
        for font in built_in_fonts() {
            let font = font.data_ref();
            glyphs += font
                .atlases
                .values()
                .map(|atlas| atlas.glyphs.len())
                .sum::<usize>();
            fallbacks += font.fallbacks.len();
        }
        if std::mem::replace(&mut self.fallbacks, fallbacks) != fallbacks {
            ui.invalidate_layout();
        }
        if std::mem::replace(&mut self.glyphs, glyphs) != glyphs {
            self.ask_for_missing_letters();
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

impl FontWatch {
    fn ask_for_missing_letters(&mut self) {
        let mut missing = Vec::new();
        for font in built_in_fonts() {
            let font = font.data_ref();
            let drawn = font
                .atlases
                .values()
                .flat_map(|atlas| atlas.char_map.keys().copied());
            let lacking = drawn.filter(|&letter| !letter.is_control() && !has(&font, letter));
            missing.extend(lacking.filter(|&letter| self.asked.insert(letter)));
        }
        if missing.is_empty() {
            return;
        }
        missing.sort_unstable();
        let search = thread::Builder::new().name("fonts".into()).spawn(move || {
            let mut library = LIBRARY.lock().unwrap_or_else(PoisonError::into_inner);
            missing
                .into_iter()
                .for_each(|letter| library.supply(letter));
        });
        if let Err(error) = search {
            tracing::warn!("cannot search the system's fonts: {error}");
        }
    }
}

/// The system's fonts.
struct Library {
    database: Database,
    /// Those that have not been loaded, the best first.
    candidates: Vec<fontdb::ID>,
    loaded: usize,
}

impl Library {
    fn of_system() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        // The engine reads only the first face of a collection.
        let is_usable = |face: &&FaceInfo| face.index == 0 && face.style == Style::Normal;
        let mut faces: Vec<_> = database.faces().filter(is_usable).collect();
        faces.sort_by_cached_key(|face| {
            let is_of = |family: &&str| face.families.iter().any(|(name, _)| name == family);
            let preference = PREFERRED.iter().position(is_of).unwrap_or(PREFERRED.len());
            let is_narrow = face.stretch != fontdb::Stretch::Normal;
            (
                preference,
                is_narrow,
                face.weight.0.abs_diff(450),
                face.post_script_name.clone(),
            )
        });
        let candidates = faces.into_iter().map(|face| face.id).collect();
        Self {
            database,
            candidates,
            loaded: 0,
        }
    }

    /// Adds the best font that has `letter` to the built-in ones, unless they have it by now.
    fn supply(&mut self, letter: char) {
        if self.loaded == MAX_FONTS || covers(&BUILT_IN_FONT.resource(), letter) {
            return;
        }
        let draws_it = |&face: &fontdb::ID| {
            self.database
                .with_face_data(face, |file, _| draws(file, letter))
                == Some(true)
        };
        let Some(at) = self.candidates.iter().position(draws_it) else {
            return;
        };
        let font = self
            .database
            .with_face_data(self.candidates.remove(at), |file, _| {
                Font::from_memory(file, 1024, FontStyles::default(), Vec::new())
            });
        let Some(Ok(font)) = font else {
            return;
        };
        self.loaded += 1;
        let fallback = FontResource::new_embedded(font);
        for font in built_in_fonts() {
            let font = &mut *font.data_ref();
            font.fallbacks.push(Some(fallback.clone()));
            // An atlas remembers the box that it drew for a missing letter.
            let own = font.inner.as_ref();
            for atlas in font.atlases.values_mut() {
                atlas
                    .char_map
                    .retain(|&letter, _| own.is_some_and(|own| own.has_glyph(letter)));
            }
        }
    }
}

/// Whether a font file has an outline for `letter`. The engine cannot draw a coloured emoji.
fn draws(file: &[u8], letter: char) -> bool {
    let face = ttf_parser::Face::parse(file, 0)
        .ok()
        .filter(|_| file.len() <= LARGEST_FILE);
    face.is_some_and(|face| {
        let glyph = face.glyph_index(letter);
        glyph
            .is_some_and(|glyph| letter.is_whitespace() || face.glyph_bounding_box(glyph).is_some())
    })
}
