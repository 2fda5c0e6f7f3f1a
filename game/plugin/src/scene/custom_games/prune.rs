//! Leaving out of a game type's file the rules that are at their defaults.

use std::{fs, io, path::Path};

use muster_rules::game_type::decode_text;
use muster_world::RuleEntry;
use toml_edit::{Decor, DocumentMut, Item, RawString, Table, Value};

/// `entries` describe the rules that `file` has. Whatever has a comment stays.
pub(super) fn prune(file: &Path, entries: &[RuleEntry]) -> io::Result<()> {
    let text = decode_text(&fs::read(file)?).ok_or(io::ErrorKind::InvalidData)?;
    let mut document: DocumentMut = text.parse().map_err(io::Error::other)?;
    for (name, prefix) in [("rules", ""), ("game", "game.")] {
        let table = document.get_mut(name).and_then(Item::as_table_mut);
        table
            .into_iter()
            .for_each(|it| prune_table(it, prefix, entries));
    }
    muster_files::replace(file, document.to_string().as_bytes())
}

fn prune_table(table: &mut Table, prefix: &str, entries: &[RuleEntry]) {
    let mut unneeded = Vec::new();
    for (name, item) in table.iter_mut() {
        let key = format!("{prefix}{}", name.get().to_lowercase());
        match item {
            Item::Table(table) => prune_table(table, &format!("{key}."), entries),
            Item::ArrayOfTables(rows) => {
                for (at, row) in rows.iter_mut().enumerate() {
                    prune_table(row, &format!("{key}[{at}]."), entries);
                    row.set_implicit(false);
                }
            }
            Item::Value(value)
                if !has_comment(name.leaf_decor()) && is_default(&key, value, entries) =>
            {
                unneeded.push(name.get().to_owned());
            }
            _ => {}
        }
    }
    unneeded.iter().for_each(|name| drop(table.remove(name)));
    // No header above nothing.
    table.set_implicit(!has_comment(table.decor()));
}

fn is_default(key: &str, value: &Value, entries: &[RuleEntry]) -> bool {
    let within = format!("{key}.");
    let own = entries.iter();
    let mut own = own
        .filter(|it| it.key == key || it.key.starts_with(&within))
        .peekable();
    // An entry has no value for a list of tables.
    let has_tables = value
        .as_array()
        .is_some_and(|list| list.iter().any(Value::is_inline_table));
    let is_plain = !has_tables && !has_comment(value.decor());
    is_plain && own.peek().is_some() && own.all(|it| it.value == it.default)
}

fn has_comment(decor: &Decor) -> bool {
    let around = [decor.prefix(), decor.suffix()].into_iter().flatten();
    around
        .filter_map(RawString::as_str)
        .any(|it| it.contains('#'))
}
