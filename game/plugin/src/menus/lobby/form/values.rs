//! How the form changes a rule's value.

use fyrox_muster::{
    Team,
    language::Translations,
    net::Lobby,
    objective::ObjectiveKind,
    rules::{ChosenRules, RuleEntry, RuleError, RuleKind, RuleSchema},
};

use crate::menus::chrome::sentence;

/// What the host has asked of one line.
pub(super) enum Edit {
    Set(String),
    AddRow,
    RemoveRow(String, usize),
}

impl Edit {
    /// `chosen` with the edit made to `entry`, or why that is refused.
    pub fn apply(
        self,
        entry: &RuleEntry,
        chosen: &ChosenRules,
        schema: &RuleSchema,
    ) -> Result<ChosenRules, RuleError> {
        let mut edited = chosen.clone();
        let (rules, game, key) = (&mut edited.rules, &mut edited.game, &entry.key);
        let mut set = |value: &str| schema.set(rules, game, &format!("{key}={value}"));
        let quoted = |text: &str| toml_edit::Value::from(text).to_string();
        let outcome = match (self, &entry.kind) {
            (Self::Set(value), RuleKind::Text | RuleKind::Color) => set(&quoted(&value)),
            (Self::Set(value), RuleKind::Choice(_)) => {
                set(&quoted(&value)).or_else(|_| set(&value))
            }
            (Self::Set(value), _) => set(&value),
            (Self::AddRow, _) => schema.add_row(rules, game, key),
            (Self::RemoveRow(list, row), _) => schema.remove_row(rules, game, &list, row),
        };
        outcome.map(|()| edited)
    }
}

/// What the arrows step through, for a rule that is not a number. Text can be typed besides.
pub(super) fn choices(entry: &RuleEntry, lobby: &Lobby) -> Vec<String> {
    let after_none = |rest: Vec<String>| match rest.is_empty() {
        true => rest,
        false => [String::new()].into_iter().chain(rest).collect(),
    };
    let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    match &entry.kind {
        RuleKind::Switch => vec!["false".into(), "true".into()],
        RuleKind::Choice(choices) => choices.clone(),
        RuleKind::Color => after_none((0..8).map(|team| hex(Team(team).color())).collect()),
        _ => after_none(tags(entry, lobby)),
    }
}

/// The tags that the map has, for a rule that names one.
pub(super) fn tags(entry: &RuleEntry, lobby: &Lobby) -> Vec<String> {
    let wanted: &[_] = match entry.key.as_str() {
        "zones.tag" => &[ObjectiveKind::Zone],
        "items.tag" => &[ObjectiveKind::Item],
        "items.bring_to" => &[ObjectiveKind::Destination],
        "checkpoints.tag" => &[ObjectiveKind::Checkpoint],
        "objectives.tag" => &[ObjectiveKind::Destination, ObjectiveKind::Custom],
        _ => return Vec::new(),
    };
    let of_kind = lobby.tags.iter().filter(|(kind, _)| wanted.contains(kind));
    of_kind.map(|(_, tag)| tag.clone()).collect()
}

/// The value one step down or up; `None` where there is none.
pub(super) fn stepped(entry: &RuleEntry, choices: &[String], is_up: bool) -> Option<String> {
    if let RuleKind::Number { min, max, step, .. } = entry.kind {
        let value: f64 = entry.value.trim().parse().ok()?;
        // A value between two steps goes to the nearer one on that side.
        let steps = match is_up {
            true => (value / step + 1e-4).floor() + 1.0,
            false => (value / step - 1e-4).ceil() - 1.0,
        };
        let next = ((steps * step * 1e6).round() / 1e6).max(min).min(max) + 0.0;
        return ((next - value).abs() > 1e-7).then(|| next.to_string());
    }
    let last = choices.len().checked_sub(1)?;
    let at = choices.iter().position(|it| it == entry.value.trim());
    let next = match (at, is_up) {
        (Some(at), true) if at < last => at + 1,
        (Some(at), false) if at > 0 => at - 1,
        (_, true) => 0,
        (_, false) => last,
    };
    choices.get(next).cloned()
}

/// What a rule takes, where its control does not show that.
pub(super) fn allowed(entry: &RuleEntry, words: &Translations) -> Option<String> {
    match entry.kind {
        RuleKind::Number { .. } | RuleKind::Text => Some(sentence(&words.rule_allowed(entry))),
        RuleKind::Color => Some(words.text("menu-rules-color")),
        RuleKind::List { len, most, .. } => Some(words.format(
            "menu-rules-rows",
            &[("count", len.into()), ("most", most.into())],
        )),
        _ => None,
    }
}
