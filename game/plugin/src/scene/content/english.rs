//! All of a game's English as one Fluent file: what a translator starts from, and `check` compares with.

use std::collections::BTreeSet;

use fluent_syntax::{
    ast::{Entry, Resource},
    parser, serializer,
};
use fyrox::{graph::SceneGraph, gui::UserInterface};
use muster_rules::logic::{Term, WordKind, read_clause};
use muster_world::Rules;
use unic_langid::LanguageIdentifier;

use super::{Content, languages::LanguageFolder};
use crate::{
    presentation::{
        hud::Hud,
        language::{
            ENGLISH, key_for, pieces,
            source::{BUILT_IN_FILES, Source},
        },
    },
    scene::scripts::{KillVolume, wires_of},
};

/// Keys, as [`key_for`] takes them, each with its English.
type Texts = Vec<(String, String)>;

impl Content {
    /// The messages of the game's English files and of Muster's, and then what designers wrote,
    /// without those whose key is in `known`. This loads every map.
    pub(crate) fn english_without(&self, mut known: BTreeSet<String>) -> String {
        let folders = self.language_folders().into_iter();
        let own = folders.filter(LanguageFolder::is_english);
        let own: Vec<_> = own.flat_map(|folder| folder.read().sources).collect();
        let written = [
            ("Game types", self.game_type_texts()),
            ("Maps, objectives and HUDs", self.map_texts()),
            ("The game", self.game_texts()),
            ("Rules", self.translations(ENGLISH).rule_texts()),
        ];
        let written = written.map(|(heading, texts)| as_fluent(heading, &texts));
        // Of two that have a key, the first is the one that the game shows.
        let files = (own.iter().rev().map(|(_, source)| source.text()))
            .chain(BUILT_IN_FILES.map(|(_, text)| text))
            .chain(written.iter().map(String::as_str));

        let mut body = Vec::new();
        for file in files {
            let parsed = parser::parse(file).unwrap_or_else(|(partly, _)| partly);
            let mut headings = Vec::new();
            for entry in parsed.body {
                let key = match &entry {
                    Entry::Message(message) => message.id.name,
                    Entry::Term(term) => term.id.name,
                    Entry::GroupComment(_) | Entry::ResourceComment(_) => {
                        headings.retain(|it| matches!(it, Entry::ResourceComment(_)));
                        headings.push(entry);
                        continue;
                    }
                    _ => continue,
                };
                if known.insert(key.into()) {
                    body.extend(headings.drain(..).chain([entry]));
                }
            }
        }
        serializer::serialize(&Resource { body })
    }

    /// The keys that `language` has, itself or from a language that is near it.
    pub(crate) fn keys_of(&self, language: &LanguageIdentifier) -> BTreeSet<String> {
        let mut folders = self.language_chain(std::slice::from_ref(language));
        let all = self.language_folders().into_iter();
        folders.extend(all.filter(|it| it.is_english() && it.language == *language));
        let sources = folders.iter().flat_map(|folder| folder.read().sources);
        let keys = |source: Source| Vec::from_iter(source.definitions().map(|it| it.key.into()));
        sources.flat_map(|(_, source)| keys(source)).collect()
    }

    fn game_type_texts(&self) -> Texts {
        let mut texts = Texts::new();
        for listing in self.game_types().listings() {
            let (key, game_type) = (format!("game-type-{}", listing.stem), &listing.game_type);
            texts.push((key.clone(), game_type.name.clone()));
            texts.push((key + "-description", game_type.description.clone()));
            texts.extend(self.texts_in(&game_type.rules));
        }
        texts
    }

    /// A map that does not load is for `check` to report.
    fn map_texts(&self) -> Texts {
        let mut texts = Texts::new();
        for (stem, file) in self.maps().into_iter().zip(self.map_files()) {
            let (Ok(card), Ok(loaded)) = (self.map_card(&file), self.load_map_for_any_rules(&file))
            else {
                continue;
            };
            let name = Some(card.display_name).filter(|name| !name.is_empty());
            texts.push((format!("map-{stem}"), name.unwrap_or(stem.clone())));
            texts.push((format!("map-{stem}-description"), card.description));
            texts.extend(self.texts_in(&loaded.map.settings().rules.rules));
            let scripts = loaded
                .scene
                .graph
                .linear_iter()
                .flat_map(|node| node.scripts());
            let wires = scripts.filter_map(wires_of).flatten();
            texts.extend(wires.flat_map(|wire| self.phrases_in(&wire.action)));
            let objectives = loaded.map.objectives();
            texts.extend(objectives.map(|it| named("objective", &it.objective.name)));
            let npcs = muster_world::prefabs_of(&loaded.map)
                .filter_map(|(_, it)| muster_world::npc_name(it));
            texts.extend(npcs.map(|name| named("npc", name)));
            let nodes = loaded.scene.graph.pair_iter();
            let volumes = nodes.filter_map(|(_, node)| node.try_get_script::<KillVolume>());
            texts.extend(volumes.map(|volume| named("cause", &volume.cause)));
            // A label is its own key, and a key begins with a letter.
            let nodes = loaded.scene.graph.linear_iter();
            let buttons =
                nodes.filter_map(|node| node.try_get_script::<crate::scene::scripts::Button>());
            let labels = buttons.map(|button| button.label.trim().to_owned());
            let labels = labels.filter(|it| key_for(it).starts_with(char::is_alphabetic));
            texts.extend(labels.map(|label| (label.clone(), label)));
            match &loaded.hud {
                Some(hud) => {
                    let hud = hud.data_ref();
                    texts.extend(hud.as_loaded_ref().into_iter().flat_map(Hud::captions_in));
                }
                None => {
                    let mut standard = UserInterface::default();
                    Hud::build_standard(&mut standard.build_ctx());
                    texts.extend(Hud::captions_in(&standard));
                }
            }
        }
        texts
    }

    fn texts_in(&self, rules: &Rules) -> Texts {
        let actions = rules.logic.iter().flat_map(|rule| &rule.actions);
        let phrases = actions.flat_map(|action| self.phrases_in(action));
        names_in(rules).into_iter().chain(phrases).collect()
    }

    /// What an action of logic shows to players.
    fn phrases_in(&self, action: &str) -> Texts {
        let words = self.game().rule_schema().words();
        let term = read_clause(words, WordKind::Action, action).ok();
        let terms = term.iter().flat_map(Term::all);
        let texts = terms.filter_map(|term| match term {
            Term::Text(template, _) => Some(named("logic", template)),
            _ => None,
        });
        texts.collect()
    }

    fn game_texts(&self) -> Texts {
        let theme = self.theme().0;
        let mut texts = vec![
            ("theme-title".into(), theme.title),
            ("theme-tagline".into(), theme.tagline),
            ("losing-text".into(), self.announcer().0.losing_text),
        ];
        let actions = self.game().controls.iter().flat_map(|(_, it)| it.actions);
        texts.extend(actions.map(|action| named("action", action.name)));
        texts
    }
}

fn named(kind: &str, name: &str) -> (String, String) {
    (format!("{kind}-{name}"), name.into())
}

fn names_in(rules: &Rules) -> Texts {
    let mut texts = Texts::new();
    for team in rules.all_teams() {
        texts.push(named("team", rules.team_name(team)));
        texts.extend(rules.alliance_name(team).map(|name| named("team", name)));
    }
    let labels = rules.variables.iter().filter(|row| !row.label.is_empty());
    texts.extend(labels.map(|row| named("variable", &row.label)));
    for class in &rules.classes {
        let (key, name) = named("class", &class.name);
        texts.push((key.clone(), name));
        texts.push((key + "-description", class.description.clone()));
    }
    texts
}

fn as_fluent(heading: &str, texts: &Texts) -> String {
    let mut file = format!("## {heading}\n\n");
    for (key, text) in texts.iter().filter(|(_, text)| !text.trim().is_empty()) {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let is_variable = |name: &str| {
            key.starts_with("hud-")
                && !name.is_empty()
                && name.bytes().all(|it| it.is_ascii_lowercase())
        };
        file += &format!("{} = ", key_for(key));
        for (piece, name) in pieces(&text) {
            match name {
                Some(name) if is_variable(name) => file += &format!("{{ ${name} }}"),
                _ => piece.chars().for_each(|letter| match letter {
                    '{' | '}' => file += &format!("{{ \"{letter}\" }}"),
                    _ => file.push(letter),
                }),
            }
        }
        file.push('\n');
    }
    file
}
