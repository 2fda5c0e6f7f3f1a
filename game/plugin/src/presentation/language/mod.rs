//! Every word that a player sees, in their language.

mod argument;
mod explain;
mod pseudo;
mod rules;
pub(crate) mod source;

use std::{
    fmt,
    sync::{Arc, LazyLock, OnceLock},
};

use fluent_bundle::{FluentArgs, concurrent::FluentBundle};
use muster_world::{ChosenRules, RuleSchema};
use unic_langid::LanguageIdentifier;

pub use self::argument::Argument;
use self::{
    explain::Template,
    rules::RuleIndex,
    source::{BUILT_IN, Source},
};
use super::devices::PadButton;

/// The tag of the language in which Muster is written, and which every other falls back on.
pub(crate) const ENGLISH: &str = "en";

/// The words of one language. Clones share them, and are equal to each other only.
///
/// [`Content::translations`](crate::Content::translations) reads a game's files. The default is
/// Muster's own English.
///
/// ```
/// use fyrox_muster::{auth::Refusal, language::Translations};
///
/// let english = Translations::default();
/// assert_eq!(english.explain(&Refusal::ServerFull), "the server is full");
/// assert_eq!(english.rule_value("tie", "sudden_death"), "Sudden death");
/// assert_eq!(english.name("weapon", "Rifle"), "Rifle");
/// ```
#[derive(Clone)]
pub struct Translations(Arc<Loaded>);

struct Loaded {
    tag: String,
    /// In the order in which they are asked.
    bundles: Vec<FluentBundle<Source>>,
    templates: Vec<Template>,
    schema: RuleSchema,
    rules: OnceLock<RuleIndex>,
}

/// A language that a player can choose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Language {
    /// Its BCP 47 tag, such as `pt-BR`.
    pub tag: String,
    /// What it calls itself.
    pub name: String,
}

/// The tags of the languages that the user has chosen in their system, best first.
pub fn system_languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}

impl Translations {
    /// The tag of the pseudo-language: English with accents, about 35% longer and in brackets.
    /// What shows without them is not translated, and what lacks its last bracket is clipped.
    pub const PSEUDO: &str = "en-XA";

    /// `languages` are asked in their order, then the game's `english`, and then Muster's.
    pub(crate) fn new(
        tag: String,
        languages: Vec<(LanguageIdentifier, Vec<Source>)>,
        english: Vec<Source>,
        schema: RuleSchema,
    ) -> Self {
        // The game's English may refer to Muster's.
        let english = [BUILT_IN.clone(), english].concat();
        let templates = Template::all_in(&english);
        let fallbacks = [english, BUILT_IN.clone()];
        let fallbacks = fallbacks.map(|sources| (ENGLISH.parse().unwrap_or_default(), sources));
        let bundle = |(language, sources): (_, Vec<Source>)| {
            let mut bundle = FluentBundle::new_concurrent(vec![language]);
            // The engine would draw the marks as boxes, and lays out no text from right to left.
            bundle.set_use_isolating(false);
            bundle.set_transform((tag == Self::PSEUDO).then_some(pseudo::accented));
            for source in sources {
                bundle.add_resource_overriding(source);
            }
            bundle
        };
        Self(Arc::new(Loaded {
            bundles: languages.into_iter().chain(fallbacks).map(bundle).collect(),
            tag,
            templates,
            schema,
            rules: OnceLock::new(),
        }))
    }

    pub(crate) fn english() -> &'static Self {
        static BUILT_IN_ONLY: LazyLock<Translations> = LazyLock::new(|| {
            Translations::new(ENGLISH.into(), vec![], vec![], RuleSchema::default())
        });
        &BUILT_IN_ONLY
    }

    /// The tag of the nearest language that the game has to the one that was asked for.
    pub fn tag(&self) -> &str {
        &self.0.tag
    }

    /// The message `key`, or the key itself if no file has it.
    pub fn text(&self, key: &str) -> String {
        self.format(key, &[])
    }

    /// The message `key` with its variables filled in. An argument is never read as markup.
    pub fn format(&self, key: &str, arguments: &[(&str, Argument<'_>)]) -> String {
        self.find(key, arguments).unwrap_or_else(|| key.into())
    }

    /// The message `key`, or else `fallback`: the words that a designer wrote. If those are empty,
    /// so is the result.
    ///
    /// The key may be made from any name. It is looked up in lower case, with `-` between its
    /// words, and with `u` and the code in hex for a letter outside ASCII: `map-Old_Mill` finds
    /// `map-old-mill`, and `team-Grün` finds `team-gru00fcn`.
    pub fn text_or(&self, key: &str, fallback: &str) -> String {
        self.format_or(key, fallback, &[])
    }

    /// As [`text_or`](Self::text_or), with arguments. `fallback` names them in braces: `{name}`.
    pub fn format_or(
        &self,
        key: &str,
        fallback: &str,
        arguments: &[(&str, Argument<'_>)],
    ) -> String {
        if fallback.is_empty() {
            return String::new();
        }
        let found = self.find(&key_for(key), arguments);
        found.unwrap_or_else(|| self.fill(fallback, arguments))
    }

    /// What something is called that a designer or a programmer has named: the message `KIND-NAME`,
    /// or else `name`. Muster's kinds are `team`, `class`, `objective`, `cause`, `action` and `key`.
    pub fn name(&self, kind: &str, name: &str) -> String {
        self.text_or(&format!("{kind}-{name}"), name)
    }

    /// What a gamepad's button is called. The English is as an Xbox controller has it.
    pub fn pad_button(&self, button: PadButton) -> String {
        self.text(match button {
            PadButton::South => "menu-pad-south",
            PadButton::East => "menu-pad-east",
            PadButton::West => "menu-pad-west",
            PadButton::North => "menu-pad-north",
            PadButton::LeftShoulder => "menu-pad-left-shoulder",
            PadButton::RightShoulder => "menu-pad-right-shoulder",
            PadButton::LeftTrigger => "menu-pad-left-trigger",
            PadButton::RightTrigger => "menu-pad-right-trigger",
            PadButton::LeftStick => "menu-pad-left-stick",
            PadButton::RightStick => "menu-pad-right-stick",
            PadButton::Select => "menu-pad-select",
            PadButton::DPadUp => "menu-pad-up",
            PadButton::DPadDown => "menu-pad-down",
            PadButton::DPadLeft => "menu-pad-left",
            PadButton::DPadRight => "menu-pad-right",
        })
    }

    /// The title of a game type: the message `game-type-STEM`, or else its own.
    pub fn game_type(&self, rules: &ChosenRules) -> String {
        let stem = rules.game_type.as_deref().unwrap_or_default();
        self.text_or(&format!("game-type-{stem}"), &rules.title)
    }

    /// A message that does not resolve gives way to the next language's.
    fn find(&self, key: &str, arguments: &[(&str, Argument<'_>)]) -> Option<String> {
        let values = arguments.iter().map(|(name, it)| (*name, it.to_fluent()));
        let (values, mut found) = (FluentArgs::from_iter(values), None);
        for bundle in &self.0.bundles {
            if let Some(pattern) = bundle.get_message(key).and_then(|it| it.value()) {
                let mut errors = Vec::new();
                found = Some(bundle.format_pattern(pattern, Some(&values), &mut errors));
                if errors.is_empty() {
                    break;
                }
            }
        }
        found.map(|text| self.finish(text.into_owned(), arguments))
    }

    /// In one pass, so that braces in a player's name stay as they are.
    fn fill(&self, template: &str, arguments: &[(&str, Argument<'_>)]) -> String {
        let mut text = String::new();
        for (piece, name) in pieces(template) {
            match arguments.iter().find(|(known, _)| Some(*known) == name) {
                Some((_, value)) => text += &value.to_string(),
                None if self.is_pseudo() => text += &pseudo::accented(piece),
                None => text += piece,
            }
        }
        self.finish(text, arguments)
    }

    fn finish(&self, text: String, arguments: &[(&str, Argument<'_>)]) -> String {
        match self.is_pseudo() {
            true => pseudo::lengthened(&text, arguments),
            false => text,
        }
    }

    fn is_pseudo(&self) -> bool {
        self.tag() == Self::PSEUDO
    }
}

impl Default for Translations {
    fn default() -> Self {
        Self::english().clone()
    }
}

impl PartialEq for Translations {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Translations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Translations").field(&self.tag()).finish()
    }
}

/// Any text as a Fluent identifier.
pub(crate) fn key_for(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    for letter in text.chars().flat_map(char::to_lowercase) {
        if letter.is_ascii_alphanumeric() {
            key.push(letter);
        } else if !letter.is_ascii() && letter.is_alphanumeric() {
            key += &format!("u{:04x}", u32::from(letter));
        } else if !key.ends_with('-') {
            key.push('-');
        }
    }
    key.truncate(key.trim_end_matches('-').len());
    key
}

/// A designer's text in pieces, each with the name that it holds if it is one in braces.
pub(crate) fn pieces(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let parts = template.split_inclusive('}');
    let parts = parts.flat_map(|part| <[_; 2]>::from(part.split_at(part.rfind('{').unwrap_or(0))));
    parts.map(|piece| {
        let name = piece.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        (piece, name)
    })
}
