//! The reference of every rule, as a page of Markdown.

use std::fmt::Write;

use super::{RuleEntry, RuleKind, RuleSchema};

impl RuleSchema {
    /// A section for each table of a game type, the game's own included, with a row for each rule.
    pub fn reference(&self) -> String {
        let entries = self.blanks();
        let mut sections = vec![(heading("[rules]", ""), String::new())];
        // The depth and the section of each table that the next entry may be in.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut skipped_below = None;
        for (at, entry) in entries.iter().enumerate() {
            if skipped_below.is_some_and(|depth| entry.depth > depth) {
                continue;
            }
            skipped_below = None;
            open.retain(|&(depth, _)| depth < entry.depth);
            let row = entries
                .get(at + 1)
                .filter(|_| matches!(entry.kind, RuleKind::List { .. }));
            let row = row.filter(|row| row.depth > entry.depth);
            let name = entry.key.replace("[]", "");
            let name = if name.split('.').next() == Some("game") {
                name
            } else {
                format!("rules.{name}")
            };
            if row.is_some_and(is_table) || is_table(entry) && !entry.key.ends_with("[]") {
                let title = match entry.kind {
                    RuleKind::List { most, .. } => heading(
                        &format!("[[{name}]]"),
                        &format!("{} Up to {most}.", entry.doc),
                    ),
                    _ => heading(&format!("[{name}]"), &entry.doc),
                };
                open.push((entry.depth, sections.len()));
                sections.push((title, String::new()));
            } else if !is_table(entry) {
                skipped_below = Some(entry.depth);
                let section = open.last().map_or(0, |&(_, section)| section);
                write_row(&mut sections[section].1, entry, row);
            }
        }
        let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
        let sections: Vec<_> = sections.map(|(heading, rows)| heading + &rows).collect();
        sections.join("\n")
    }
}

/// A table that one value can stand for, as with points, gets one row.
fn is_table(entry: &RuleEntry) -> bool {
    entry.kind == RuleKind::Table && entry.value.is_empty()
}

fn heading(name: &str, doc: &str) -> String {
    let gap = if doc.is_empty() { "" } else { "\n\n" };
    format!("## `{name}`\n\n{doc}{gap}| Key | Values | Default | Meaning |\n|---|---|---|---|\n")
}

fn write_row(rows: &mut String, entry: &RuleEntry, item: Option<&RuleEntry>) {
    let key = entry.key.rsplit('.').next().unwrap_or_default();
    let allowed = match (&entry.kind, item) {
        (RuleKind::List { most, .. }, Some(item)) => {
            format!("a list of up to {most}, each {}", item.allowed)
        }
        _ => entry.allowed.clone(),
    };
    let is_text = matches!(
        entry.kind,
        RuleKind::Text | RuleKind::Color | RuleKind::Choice(_)
    );
    let default = match entry.value.parse::<f64>() {
        Err(_) if is_text => format!("\"{}\"", entry.value),
        _ => entry.value.clone(),
    };
    let [allowed, doc] = [&allowed, &entry.doc].map(|text| text.replace('|', "\\|"));
    _ = writeln!(rows, "| `{key}` | {allowed} | `{default}` | {doc} |");
}
