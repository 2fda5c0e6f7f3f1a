//! Values as a replay stores them: CBOR, with the name of every field and variant.

use std::sync::LazyLock;

use ciborium::Value;
use muster_rules::redact::redact;
use serde::{Serialize, de::DeserializeOwned};

use super::lenient;
use crate::{AnyMessage, ChosenRules, Rules};

/// The most bytes in one document.
const MAX_DOCUMENT_BYTES: usize = 1 << 20;
/// How many more values than bytes it may be read into.
const MAX_ADDED_VALUES: usize = 64;

/// The defaults of the rules, with a default row in each of their tables.
static USUAL: LazyLock<Option<Value>> = LazyLock::new(|| {
    let mut rules = Rules::default();
    rules.team = vec![Default::default()];
    rules.classes = vec![Default::default()];
    rules.traits = vec![Default::default()];
    let rules = Value::serialized(&ChosenRules::from(rules)).ok()?;
    Some(Value::Map(vec![("rules".into(), rules)]))
});

/// Keys and tickets are taken out of its text. A value that refuses to be serialized is null.
pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut tree = Value::serialized(value).unwrap_or(Value::Null);
    hide_secrets(&mut tree);
    let mut bytes = Vec::new();
    // Writing to a vector does not fail.
    _ = ciborium::into_writer(&tree, &mut bytes);
    bytes
}

fn hide_secrets(tree: &mut Value) {
    match tree {
        Value::Text(text) => *text = redact(std::mem::take(text)),
        Value::Array(items) => items.iter_mut().for_each(hide_secrets),
        Value::Map(entries) => entries.iter_mut().for_each(|(_, it)| hide_secrets(it)),
        _ => {}
    }
}

fn parse(bytes: &[u8]) -> Option<Value> {
    (bytes.len() <= MAX_DOCUMENT_BYTES).then(|| ciborium::from_reader(bytes).ok())?
}

/// One of Muster's own types. Whatever has a field `rules` gets the default for a rule that it lacks.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    lenient::read(
        &parse(bytes)?,
        USUAL.as_ref(),
        bytes.len() + MAX_ADDED_VALUES,
    )
}

/// One of a game's types, whose own `default` and `alias` attributes come first.
pub(crate) fn decode_message<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let tree = parse(bytes)?;
    (tree.deserialized().ok()).or_else(|| lenient::read(&tree, None, AnyMessage::LARGEST * 4))
}
