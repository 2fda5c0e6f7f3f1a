//! What a node's name and custom properties ask for.

use serde_json::Value;

use super::{
    names::{team_in, without_copy_number, words},
    notes::Notes,
};

/// Whether a mesh is seen, and whether it blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Presence {
    #[default]
    Whole,
    Passable,
    Unseen,
    Absent,
}

const SUFFIXES: [(&str, Presence); 5] = [
    ("nocol", Presence::Passable),
    ("nocollision", Presence::Passable),
    ("colonly", Presence::Unseen),
    ("convcolonly", Presence::Unseen),
    ("noimp", Presence::Absent),
];
const PROXIES: [&str; 4] = ["ucx_", "ubx_", "usp_", "ucp_"];

impl Presence {
    pub fn is_seen(self) -> bool {
        matches!(self, Self::Whole | Self::Passable)
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Whole | Self::Unseen)
    }

    pub fn of_name(name: &str) -> Option<Self> {
        let lower = name.to_lowercase();
        let bare = lower.trim_end_matches(|it: char| it.is_ascii_digit() || " ._".contains(it));
        let (_, suffix) = bare.rsplit_once(['-', '_', '$']).unwrap_or_default();
        let marked = SUFFIXES.iter().find(|(known, _)| *known == suffix);
        (marked.map(|&(_, presence)| presence)).or(proxy_for(name).map(|_| Self::Unseen))
    }

    /// What the property `collision` of the node `name` says, which this takes from the others.
    pub fn of_property(name: &str, all: &mut Properties, notes: &mut Notes) -> Option<Self> {
        let value = all.take("collision")?;
        let word = value.as_str().map(|word| word.trim().to_lowercase());
        match (word.as_deref(), truth(&value)) {
            (Some("none"), _) | (_, Some(false)) => Some(Self::Passable),
            (Some("only"), _) => Some(Self::Unseen),
            (_, Some(true)) => Some(Self::Whole),
            _ => {
                let note = "The property `collision` on {} has no effect: it must be none, only, true or false.";
                notes.about(name, note);
                None
            }
        }
    }
}

/// What follows `UCX_` and the like, in lower case.
pub(super) fn proxy_for(name: &str) -> Option<String> {
    let lower = name.to_lowercase();
    let rest = PROXIES.iter().find_map(|it| lower.strip_prefix(it));
    rest.map(str::to_owned)
}

/// True or false, however a program writes it. Blender before 3.5 has only 1 and 0.
pub(super) fn truth(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(truth) => Some(*truth),
        Value::Number(number) => Some(number.as_f64()? != 0.0),
        Value::String(word) => match word.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        },
        _ => None,
    }
}

/// A node's custom properties, with their keys in lower case.
#[derive(Default)]
pub(super) struct Properties(pub Vec<(String, Value)>);

impl Properties {
    /// Adds those in `extras`, over any of the same keys.
    pub fn extend(&mut self, extras: &Value) {
        let all = extras.as_object().into_iter().flatten();
        let new: Vec<_> = (all.map(|(key, it)| (key.trim().to_lowercase(), it.clone()))).collect();
        self.0.retain(|(key, _)| new.iter().all(|it| it.0 != *key));
        self.0.extend(new);
    }

    pub fn take(&mut self, key: &str) -> Option<Value> {
        let at = self.0.iter().position(|(known, _)| known == key)?;
        Some(self.0.remove(at).1)
    }

    /// The same as text. An empty one says nothing.
    pub fn take_text(&mut self, key: &str) -> Option<String> {
        let text = match self.take(key)? {
            Value::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        };
        Some(text).filter(|text| !text.is_empty())
    }
}

/// The objective that an empty is named after.
pub(super) struct NamedObjective {
    pub script: &'static str,
    /// What shows it, if the project has that.
    pub prefab: &'static str,
    pub fields: Vec<(&'static str, String)>,
}

impl NamedObjective {
    pub fn of(name: &str, has_children: bool) -> Option<Self> {
        let name = without_copy_number(name);
        let words = words(name);
        let (first, rest) = words.split_first()?;
        let of_team = |noun: &str| {
            let team = team_in(rest)?.as_ref().to_owned();
            Some(vec![("label", format!("{team} {noun}")), ("side", team)])
        };
        let (script, prefab, fields) = match first.as_str() {
            "flag" => ("Item", "objective_flag", of_team("Flag")?),
            "base" => ("Destination", "objective_base", of_team("Base")?),
            "ball" if rest.is_empty() => {
                let fields = vec![("label", "Ball".into()), ("tags", "ball".into())];
                ("Item", "objective_ball", fields)
            }
            // `Hills` or `Hillside` with nodes under it is a group.
            word if word == "hill" || word.starts_with("hill") && !has_children => {
                let label = name.replace('_', " ");
                ("Zone", "objective_zone", vec![("label", label)])
            }
            _ => return None,
        };
        Some(Self {
            script,
            prefab,
            fields,
        })
    }
}
