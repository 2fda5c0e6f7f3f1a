//! Rules that are each allowed, but cannot work together.

use std::fmt;

use super::{LateJoin, Points, class_number};
use crate::logic::{self, Powers};
use crate::rules::{RuleSchema, Rules, Tie, did_you_mean, nearest};

/// One way in which a set of rules does not do what it says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "ValidationError")]
pub struct Flaw {
    /// The rule to look at, as `--set` names it: `flow.lives`.
    pub key: String,
    /// What is wrong and what to do. It follows the key's name.
    pub message: String,
    /// Whether the match should not be played so. If not, it can be, but may not be what was meant.
    pub is_fatal: bool,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.key, self.message)
    }
}

impl RuleSchema {
    /// Why `rules` cannot work, the fatal flaws first; nothing if they can.
    pub fn flaws(&self, rules: &Rules) -> Vec<Flaw> {
        let mut review = Review {
            rules,
            flaws: logic::flaws(rules, self.words()),
        };
        review.ending(self.scores_itself(), Powers::of(rules, self.words()));
        review.rounds();
        review.teams();
        review.objectives();
        review.alliances();
        review.classes();
        review.traits();
        review.flaws.sort_by_key(|flaw| !flaw.is_fatal);
        review.flaws
    }
}

impl Rules {
    /// Whether a match has a goal, a time limit or a way to knock players out.
    pub fn can_end(&self) -> bool {
        self.score_goal > 0
            || self.time_limit_seconds > 0.0
            || self.can_wipe_out()
            || self.has_finish()
    }

    fn has_finish(&self) -> bool {
        !self.checkpoints.tag.is_empty() && self.checkpoints.laps > 0
    }

    fn can_wipe_out(&self) -> bool {
        let converts = |team| {
            self.team_after_death(team).is_some()
                || self.of_team(team).is_some_and(|team| team.killer_joins)
        };
        self.flow.lives > 0 || self.flow.last_standing && self.all_teams().any(converts)
    }

    /// What each thing that can happen is worth to those who contend.
    fn earnings(&self) -> impl Iterator<Item = i32> {
        self.awards().map(|points| match self.players_contend() {
            true => points.player,
            false => points.team,
        })
    }

    /// The points of each thing that can happen.
    fn awards(&self) -> impl Iterator<Item = Points> {
        let (scoring, zones, items) = (&self.scoring, &self.zones, &self.items);
        let (has_zones, has_items) = (!zones.tag.is_empty(), !items.tag.is_empty());
        let captures = has_zones && zones.are_captured()
            || has_items && !items.bring_to.is_empty()
            || !self.checkpoints.tag.is_empty()
            || !self.objectives.tag.is_empty();
        let extra =
            |row: &super::TraitRule| row.kill_bonus.max(0).saturating_add(row.bounty.max(0));
        let extras = self.traits.iter().map(extra).fold(0, i32::saturating_add);
        [
            (scoring.kill.plus(extras), true),
            (scoring.suicide, true),
            (scoring.betrayal, self.teams > 0 && self.friendly_fire),
            (scoring.assist, true),
            (scoring.death, true),
            (scoring.survive, true),
            (scoring.hold, has_zones),
            (scoring.carry, has_items),
            (scoring.capture, captures),
            (
                scoring.recover,
                has_items && (items.touch_returns && self.teams > 0 || items.fuse_seconds > 0.0),
            ),
        ]
        .into_iter()
        .filter(|&(_, can_happen)| can_happen)
        .map(|(points, _)| points)
    }
}

struct Review<'a> {
    rules: &'a Rules,
    flaws: Vec<Flaw>,
}

impl Review<'_> {
    fn ending(&mut self, scores_itself: bool, logic: Powers) {
        let ends_itself = scores_itself || logic.decides;
        let scores_itself = scores_itself || logic.scores;
        let (rules, flow) = (self.rules, &self.rules.flow);
        let has_limit = rules.time_limit_seconds > 0.0;
        let who = if rules.players_contend() {
            "a player"
        } else {
            "a team"
        };
        self.refuse(
            rules.score_goal > 0 && !scores_itself && rules.earnings().all(|points| points <= 0),
            "score_goal",
            format!("is {}, but nothing that can happen gives {who} points. Give some in `scoring`, or set the goal to 0.", rules.score_goal),
        );
        self.warn(
            !rules.can_end() && !ends_itself,
            "score_goal",
            "is 0, and there is no time limit and no way to knock players out, so the match has no way to end. Set a goal, `time_limit_seconds` or `flow.lives`.",
        );
        let can_be_won = rules.score_goal > 0
            || rules.has_finish()
            || has_limit && !flow.wins_on_time.is_empty();
        self.warn(
            rules.is_cooperative() && rules.can_end() && !can_be_won && !ends_itself,
            "score_goal",
            "is 0 and all players are on one side, so they can only lose. Set a goal, name the team in `flow.wins_on_time`, or add logic that does `victory`.",
        );
        let is_always_tied =
            !rules.is_cooperative() && !scores_itself && rules.earnings().all(|points| points == 0);
        self.warn(
            has_limit && is_always_tied && !ends_itself && rules.tie == Tie::SuddenDeath && flow.wins_on_time.is_empty() && !rules.can_wipe_out(),
            "tie",
            "is \"sudden_death\", but no score can change, so the match has no way to end. Give points in `scoring`, or allow a draw.",
        );
        self.warn(
            rules.is_won_on_points() && !scores_itself && rules.awards().all(|points| points.player == 0),
            "flow.rounds",
            "is more than 1 and players change teams, so the match goes to the player with the most points, but nothing gives a player any. Give some in `scoring`, or play 1 round.",
        );
        let needs_limit = "does nothing without a time limit. Set `time_limit_seconds`.";
        self.warn(
            !has_limit && flow.overtime_seconds > 0.0,
            "flow.overtime_seconds",
            needs_limit,
        );
        self.warn(
            !has_limit && !flow.wins_on_time.is_empty(),
            "flow.wins_on_time",
            needs_limit,
        );
        self.refuse(
            rules.teams > 0 && rules.players_contend() && !flow.wins_on_time.is_empty(),
            "flow.wins_on_time",
            "names a team, but `won_by` says that a player wins. Change one of the two.",
        );
        self.team_name("flow.wins_on_time", &flow.wins_on_time);
    }

    fn rounds(&mut self) {
        let flow = &self.rules.flow;
        self.refuse(
            flow.lives > 0 && flow.rounds == 0 && !self.rules.is_cooperative(),
            "flow.lives",
            "needs rounds, since a player who is out comes back only in the next. Set `flow.rounds`: 1 is a single round.",
        );
        self.refuse(
            flow.rounds_to_win > flow.rounds,
            "flow.rounds_to_win",
            format!(
                "is {}, but `flow.rounds` is {}, so nobody can win that many. Raise `flow.rounds`.",
                flow.rounds_to_win, flow.rounds
            ),
        );
        self.warn(
            flow.swap_sides && (flow.rounds < 2 || self.rules.teams == 0),
            "flow.swap_sides",
            "does nothing without teams and at least 2 rounds. Set `teams` and `flow.rounds`.",
        );
        self.warn(
            flow.late_join == LateJoin::NextRound && flow.rounds == 0,
            "flow.late_join",
            "is \"next_round\", but there are no rounds, so a late joiner never plays. Set `flow.rounds`.",
        );
        let moves = |team| self.rules.team_after_death(team).is_some();
        self.warn(
            flow.late_join == LateJoin::AsIfKilled && flow.lives == 0 && !self.rules.all_teams().any(moves),
            "flow.late_join",
            "is \"as_if_killed\", but a death costs no life and changes no team, so it does nothing. Set `flow.lives`, or a team's `on_death`.",
        );
        self.warn(
            flow.last_standing && !self.rules.can_wipe_out(),
            "flow.last_standing",
            "ends a round only when players leave, since no death knocks anyone out. Set `flow.lives`, or a team's `on_death`.",
        );
    }

    fn teams(&mut self) {
        let rules = self.rules;
        self.warn(
            rules.team.len() > rules.teams.into(),
            "teams",
            format!(
                "is {}, so not all of the {} tables in `team` are used. Raise it, or remove some.",
                rules.teams,
                rules.team.len()
            ),
        );
        let is_picked = |team| rules.of_team(team).is_some_and(|team| team.picked > 0);
        self.refuse(
            rules.teams > 0 && rules.all_teams().all(is_picked),
            "team[0].picked",
            "leaves nobody to pick from, since every team is picked. Set it to 0 for one of them.",
        );
        for (team, row) in rules.all_teams().zip(&rules.team) {
            let name = rules.team_name(team);
            let is_namesake = |other| {
                other != team && rules.team_name(other).to_lowercase() == name.to_lowercase()
            };
            self.refuse(
                !row.name.is_empty() && rules.all_teams().any(is_namesake),
                format!("team[{}].name", team.0),
                format!("is \"{name}\", and so is another team's. Rename one."),
            );
            let key = format!("team[{}].on_death", team.0);
            self.team_name(&key, &row.on_death);
            self.warn(
                rules.team_named(&row.on_death) == Some(team),
                key,
                "names the same team, so it does nothing. Name another.",
            );
        }
    }

    fn alliances(&mut self) {
        let rules = self.rules;
        let allies = |team| {
            let teams = rules.all_teams();
            teams
                .filter(|&other| rules.alliance_of(other) == team)
                .count()
        };
        for team in rules.all_teams() {
            let key = format!("team[{}].alliance", team.0);
            self.warn(
                rules.alliance_name(team).is_some() && allies(team) == 1,
                key,
                "is no other team's, so it has no ally. Give another team the same.",
            );
        }
    }

    fn classes(&mut self) {
        let rules = self.rules;
        for (at, class) in rules.classes.iter().enumerate() {
            let (key, name) = (format!("classes[{at}].name"), class.name.trim());
            self.refuse(name.is_empty(), &key, "is empty. Give the class a name.");
            self.refuse(
                !name.is_empty() && class_number(rules, name).map(usize::from) != Some(at),
                key,
                format!("is \"{name}\", and so is another class's. Rename one."),
            );
            self.team_name(&format!("classes[{at}].team"), &class.team);
        }
        let has_no_room = |team| {
            let mut open = rules.classes_for(team).peekable();
            open.peek().is_some() && open.all(|class| class.limit > 0)
        };
        self.warn(
            has_no_room(None) && rules.teams == 0 || rules.all_teams().map(Some).any(has_no_room),
            "classes",
            "all have a limit, so a player may be left without one. Give each team a class whose limit is 0.",
        );
    }

    fn objectives(&mut self) {
        let (zones, items) = (&self.rules.zones, &self.rules.items);
        self.team_name("items.side", &items.side);
        self.team_name("items.attackers", &items.attackers);
        self.team_name("zones.attackers", &zones.attackers);
        self.warn(
            zones.use_seconds > 0.0 && zones.capture_seconds > 0.0,
            "zones.capture_seconds",
            "does nothing, since zones are captured by holding Use. Set it or `zones.use_seconds` to 0.",
        );
        self.warn(
            !items.tag.is_empty() && items.bring_to.is_empty() && items.fuse_seconds > 0.0,
            "items.fuse_seconds",
            "does nothing, since there is nowhere to plant an item. Set `items.bring_to`.",
        );
        self.warn(
            items.fuse_seconds > 0.0 && items.defuse_seconds >= items.fuse_seconds,
            "items.defuse_seconds",
            "is no less than `items.fuse_seconds`, so nobody can defuse an item in time.",
        );
        self.warn(
            zones.tag.is_empty() && *zones != Default::default(),
            "zones.tag",
            "is empty, so the other rules for zones do nothing. Give the tag of the map's Zones.",
        );
        self.warn(
            items.tag.is_empty() && *items != Default::default(),
            "items.tag",
            "is empty, so the other rules for items do nothing. Give the tag of the map's Items.",
        );
        self.refuse(
            zones.move_seconds > 0.0 && zones.capture_seconds >= zones.move_seconds,
            "zones.capture_seconds",
            "is no less than `zones.move_seconds`, so a zone moves before anyone has it. Lower it.",
        );
        let has_use = !items.bring_to.is_empty()
            || !self.rules.logic.is_empty()
            || self.rules.scoring.carry != Points::default()
            || self.rules.traits.iter().any(|row| row.carrier);
        self.warn(
            !items.tag.is_empty() && !has_use,
            "items.bring_to",
            "is empty and carrying gives no points, so the items are of no use. Set it, or `scoring.carry`.",
        );
    }

    fn traits(&mut self) {
        let rules = self.rules;
        for (at, row) in rules.traits.iter().enumerate() {
            self.team_name(&format!("traits[{at}].team"), &row.team);
            self.team_name(&format!("traits[{at}].side"), &row.side);
            self.refuse(
                !row.class.is_empty() && rules.class_named(&row.class).is_none(),
                format!("traits[{at}].class"),
                format!(
                    "names the class \"{}\", but there is none of that name. Add it to `classes`.",
                    row.class
                ),
            );
            self.warn(
                row.carrier && rules.items.tag.is_empty(),
                format!("traits[{at}].carrier"),
                "applies to nobody, since there are no items. Set `items.tag`.",
            );
            self.warn(
                rules.players_contend() && (1..=row.from_score).contains(&rules.score_goal),
                format!("traits[{at}].from_score"),
                format!(
                    "is reached only by winning, at {} points. Lower it, or raise `score_goal`.",
                    rules.score_goal
                ),
            );
        }
    }

    fn team_name(&mut self, key: &str, name: &str) {
        let rules = self.rules;
        if name.is_empty() || rules.team_named(name).is_some() {
            return;
        }
        let names: Vec<String> = rules
            .all_teams()
            .map(|team| rules.team_name(team).into())
            .collect();
        let message = match names[..] {
            [] => format!("names the team \"{name}\", but there are no teams. Set `teams`."),
            _ => format!(
                "names the team \"{name}\", but the teams are {}.{}",
                names.join(", "),
                did_you_mean(&nearest(name, &names))
            ),
        };
        self.refuse(true, key, message);
    }

    fn refuse(&mut self, is_so: bool, key: impl Into<String>, message: impl Into<String>) {
        self.flaws.extend(is_so.then(|| Flaw {
            key: key.into(),
            message: message.into(),
            is_fatal: true,
        }));
    }

    fn warn(&mut self, is_so: bool, key: impl Into<String>, message: impl Into<String>) {
        self.flaws.extend(is_so.then(|| Flaw {
            key: key.into(),
            message: message.into(),
            is_fatal: false,
        }));
    }
}
