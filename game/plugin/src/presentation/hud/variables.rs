//! The variables of logic that a game type shows.

use muster_world::Holder;

use super::HudFrame;

/// One that has a label.
pub(super) struct Variable<'a> {
    name: &'a str,
    pub label: String,
}

impl<'a> Variable<'a> {
    /// Those whose names begin with `prefix`, such as `team.`, in the rules' order.
    pub fn all(frame: &HudFrame<'a>, prefix: &str) -> Vec<Self> {
        let rows = frame.world.rules().variables.iter();
        let shown = rows.filter(|row| !row.label.is_empty()).filter_map(|row| {
            Some(Self {
                name: row.name.strip_prefix(prefix)?,
                label: frame.translations.name("variable", &row.label),
            })
        });
        shown.collect()
    }

    /// Its value, to one decimal place at most.
    pub fn figure(&self, frame: &HudFrame<'_>, holder: Holder) -> String {
        let tenths = (frame.world.variable(holder, self.name) * 10.0).round();
        // Adding 0 turns -0 into 0.
        (tenths / 10.0 + 0.0).to_string()
    }
}
