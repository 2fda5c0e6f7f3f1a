//! Which rules the others leave with nothing to do, and so are left out of the form.

use fyrox_muster::rules::{LateJoin, Rules};

/// Whether the rule, the table or the list with this key has any effect under `rules`.
pub(super) fn applies(key: &str, rules: &Rules) -> bool {
    let (has_teams, has_rounds) = (rules.teams > 0, rules.flow.rounds > 0);
    let is_timed = rules.time_limit_seconds > 0.0;
    let (has_items, has_goals) = (
        !rules.items.tag.is_empty(),
        !rules.items.bring_to.is_empty(),
    );
    let has_zones = !rules.zones.tag.is_empty();
    let table = key.split(['.', '[']).next().unwrap_or(key);
    match (table, key.rsplit('.').next().unwrap_or(key)) {
        ("tie", _) => !rules.is_cooperative(),
        ("safest", _) => rules.spawn_policy == "safest",
        ("friendly_fire" | "won_by" | "team_balance" | "team", _) => has_teams,
        ("traits", "team" | "side") if !key.contains(".game.") => has_teams,
        ("traits", "class") if !key.contains(".game.") => !rules.classes.is_empty(),
        ("classes", "team") => has_teams,
        ("traits", "carrier") if !key.contains(".game.") => has_items,
        ("flow", "rounds_to_win" | "intermission_seconds") => has_rounds,
        ("flow", "swap_sides") => has_rounds && has_teams,
        ("flow", "wins_on_time") => is_timed && has_teams,
        ("flow", "overtime_seconds") => is_timed,
        ("flow", "late_after_seconds") => rules.flow.late_join != LateJoin::Play,
        ("zones", "zones" | "tag") | ("items", "items" | "tag") => true,
        ("zones", "attackers") => has_zones && has_teams,
        ("zones", "shrink_after_seconds" | "shrink_seconds") => {
            has_zones && (rules.zones.shrink_to < 1.0 || rules.zones.drifts)
        }
        ("zones", _) => has_zones,
        ("checkpoints", "laps") => !rules.checkpoints.tag.is_empty(),
        ("items", "deliver_seconds" | "fuse_seconds") => has_items && has_goals,
        ("items", "defuse_seconds") => has_items && rules.items.fuse_seconds > 0.0,
        ("items", "side" | "carried_by" | "attackers") => has_items && has_teams,
        ("items", "needs_own_at_home") => has_items && has_teams && has_goals,
        ("items", _) => has_items,
        _ => true,
    }
}

/// For a rule of a trait's row: whether it says whom the row is for, rather than what they get.
pub(super) fn is_condition(key: &str) -> Option<bool> {
    let (_, rule) = key.strip_prefix("traits[")?.split_once("].")?;
    Some(matches!(
        rule,
        "team" | "side" | "class" | "tag" | "carrier" | "leader" | "from_score"
    ))
}
