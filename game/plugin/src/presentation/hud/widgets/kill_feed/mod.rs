//! The latest eliminations, objectives, joins and leaves.

mod line;

use std::collections::BTreeMap;

use fyrox::gui::{HorizontalAlignment, VerticalAlignment};
use muster_world::{
    EliminationKind, EventKind, NpcKill, ObjectiveAction, ObjectiveEvent, Phase, PlayerIndex, Team,
};

use self::line::{Line, Name};
use super::prelude::*;
use crate::presentation::hud::look::Livery;

/// Lists who killed whom and how, who did what to an objective, and who joined, left or changed
/// teams, with the newest line at the bottom. An empty text leaves such lines out. It
/// keeps to the right if the widget is aligned to the right, and to the top likewise. Of the NPCs that
/// are killed it lists the player's own, and anyone's that is worth more than 1.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6401de37-18b4-4987-bfc8-7ccd483bfcb6")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct KillFeed {
    /// Its font, size and colours.
    pub look: HudLook,

    /// The most lines at one time.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub lines: InheritableVariable<u8>,

    /// Seconds for which a line stays.
    #[reflect(min_value = 1.0, max_value = 60.0, step = 0.5)]
    pub seconds: InheritableVariable<f32>,

    /// Follows the name of someone who has joined. Empty: joins are not listed.
    pub joined_text: InheritableVariable<String>,

    /// Follows the name of someone who has left. Empty: leaves are not listed.
    pub left_text: InheritableVariable<String>,

    /// Stands between the names, in place of the cause, when a player kills a teammate.
    pub betrayed_text: InheritableVariable<String>,

    /// Stands between a player and their new team.
    pub team_text: InheritableVariable<String>,

    /// Stands between a player and the item or the zone that they have taken.
    pub took_text: InheritableVariable<String>,

    /// Stands between a player and the item that they have lost.
    pub dropped_text: InheritableVariable<String>,

    /// Stands between a player and the item that they sent home, or follows one that went by itself.
    pub returned_text: InheritableVariable<String>,

    /// Stands between a player and what they have captured.
    pub captured_text: InheritableVariable<String>,

    /// Follows the name of the zone that has taken over from another.
    pub moved_text: InheritableVariable<String>,

    /// Between a player and the item whose fuse they have lit.
    pub planted_text: InheritableVariable<String>,

    /// Between a player and the item whose fuse they have put out.
    pub defused_text: InheritableVariable<String>,

    /// Between the player who planted an item and that item, when its fuse runs out.
    pub detonated_text: InheritableVariable<String>,

    /// Between a player and the objective that they were delivered to.
    pub reached_text: InheritableVariable<String>,

    /// After an objective that has been delivered.
    pub delivered_text: InheritableVariable<String>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Vec<Line>,

    /// Everyone who has been in the match: an event may be about someone who has gone.
    #[reflect(hidden)]
    #[visit(skip)]
    known: BTreeMap<PlayerIndex, Name>,

    /// Whether a table is up, which in a small view would lie over the feed.
    #[reflect(hidden)]
    #[visit(skip)]
    is_covered: bool,

    /// The last zone that was taken, and by which team or player.
    #[reflect(hidden)]
    #[visit(skip)]
    last_taken: Option<(String, Option<Team>, Option<PlayerIndex>)>,
}

hud_widget!(KillFeed, "Kill Feed", Left, Bottom, [16.0, 0.0, 0.0, 88.0]);

impl Default for KillFeed {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::default(),
            lines: 5.into(),
            seconds: 6.0.into(),
            joined_text: String::from("joined").into(),
            left_text: String::from("left").into(),
            betrayed_text: String::from("betrayed").into(),
            team_text: String::from("joined").into(),
            took_text: String::from("took").into(),
            dropped_text: String::from("dropped").into(),
            returned_text: String::from("returned").into(),
            captured_text: String::from("captured").into(),
            planted_text: String::from("planted").into(),
            defused_text: String::from("defused").into(),
            detonated_text: String::from("detonated").into(),
            reached_text: String::from("reached").into(),
            delivered_text: String::from("delivered").into(),
            moved_text: String::from("is now in play").into(),
            shown: Line::samples(),
            known: BTreeMap::new(),
            is_covered: false,
            last_taken: None,
        }
    }
}

/// From one line to the next, as a multiple of the size of the text.
const PITCH: f32 = 1.7;

impl KillFeed {
    fn objective_line(&mut self, event: &ObjectiveEvent, frame: &HudFrame<'_>) -> Option<Line> {
        if !event.is_portable && event.action == ObjectiveAction::Taken {
            // Stepping out of a zone and in again is no news.
            let taken = (
                event.name.clone(),
                event.team,
                event.player.filter(|_| event.team.is_none()),
            );
            if self.last_taken.replace(taken) == self.last_taken {
                return None;
            }
        }
        let words = match event.action {
            ObjectiveAction::Taken => caption!(frame.translations, self.took_text),
            ObjectiveAction::Dropped => caption!(frame.translations, self.dropped_text),
            ObjectiveAction::Returned => caption!(frame.translations, self.returned_text),
            ObjectiveAction::Captured => caption!(frame.translations, self.captured_text),
            ObjectiveAction::Planted => caption!(frame.translations, self.planted_text),
            ObjectiveAction::Defused => caption!(frame.translations, self.defused_text),
            ObjectiveAction::Detonated => caption!(frame.translations, self.detonated_text),
            ObjectiveAction::Delivered if event.player.is_some() => {
                caption!(frame.translations, self.reached_text)
            }
            ObjectiveAction::Delivered => caption!(frame.translations, self.delivered_text),
            ObjectiveAction::Moved => caption!(frame.translations, self.moved_text),
            _ => return None,
        };
        let items = frame.world.objectives().filter(|it| it.profile.is_portable);
        let owners: Vec<_> = items
            .filter(|it| it.name == event.name)
            .map(|it| it.team())
            .collect();
        let owner = match owners[..] {
            [owner] if event.is_portable => owner,
            _ => None,
        };
        let objective = Some(Name {
            text: frame.objective_name(&event.name),
            team: Livery::of(frame.world, owner),
        });
        let line = match event.player.and_then(|player| self.known.get(&player)) {
            Some(name) => Line::new(
                Some(name.clone()),
                &words,
                objective,
                event.player == Some(frame.me),
            ),
            None => Line::new(objective, &words, None, false),
        };
        (!words.is_empty()).then_some(line)
    }

    /// It takes the place of a line that says the same, and counts that one in.
    fn npc_line(&mut self, kill: &NpcKill, frame: &HudFrame<'_>) -> Option<Line> {
        let is_own = kill.killer == Some(frame.me);
        let killer = self
            .known
            .get(&kill.killer?)
            .filter(|_| is_own || kill.worth > 1)?;
        let how = format!("{} ›", frame.translations.name("cause", &kill.cause));
        let mut line = Line::new(
            Some(killer.clone()),
            &how,
            Some(npc_name(&kill.npc, frame)),
            is_own,
        );
        let earlier = self.shown.iter().position(|it| it.says_the_same_as(&line));
        line.times = earlier.map_or(1, |at| self.shown.remove(at).times.saturating_add(1));
        Some(line)
    }

    fn line_for(&mut self, event: &EventKind, frame: &HudFrame<'_>) -> Option<Line> {
        let (before, words, after) = match event {
            &EventKind::Joined {
                player,
                ref name,
                team,
                is_bot,
                ..
            } => {
                self.known.insert(
                    player,
                    Name {
                        text: name.clone(),
                        team: Livery::of(frame.world, team),
                    },
                );
                // Arriving in a match tells of everyone who is there, and that is no news.
                let arrival = |player| frame.world.player(player).map(|player| player.joined_at);
                let is_filling = is_bot && frame.world.game_state().phase() == Phase::Waiting;
                if is_filling || arrival(player)? <= arrival(frame.me)? {
                    return None;
                }
                (
                    Some(player),
                    caption!(frame.translations, self.joined_text),
                    None,
                )
            }
            &EventKind::Team { player, team, .. } => {
                let words = caption!(frame.translations, self.team_text);
                let (world, name) = (frame.world, self.known.get_mut(&player)?);
                name.team = Livery::of(world, team);
                let team = Name {
                    text: frame.team_name(team?),
                    team: name.team,
                };
                // Between rounds everyone goes back to their team, and that is no news.
                let is_news = world.game_state().is_live(world.now()) && !words.is_empty();
                return is_news.then(|| {
                    Line::new(Some(name.clone()), &words, Some(team), player == frame.me)
                });
            }
            EventKind::NpcKilled(kill) => return self.npc_line(kill, frame),
            EventKind::Objective(event) => return self.objective_line(event, frame),
            &EventKind::Left { player, .. } => (
                Some(player),
                caption!(frame.translations, self.left_text),
                None,
            ),
            EventKind::Elimination(death) => {
                let how = match death.kind {
                    EliminationKind::Betrayal => caption!(frame.translations, self.betrayed_text),
                    _ => frame.translations.name("cause", &death.cause),
                };
                let how = format!("{how} ›");
                if let Some(npc) = &death.npc {
                    let victim = self.known.get(&death.victim).cloned();
                    let is_own = death.victim == frame.me;
                    return Some(Line::new(Some(npc_name(npc, frame)), &how, victim, is_own));
                }
                (death.killer, how, Some(death.victim))
            }
            _ => return None,
        };
        let name = |player: Option<PlayerIndex>| self.known.get(&player?).cloned();
        let is_own = [before, after].contains(&Some(frame.me));
        let line = Line::new(name(before), &words, name(after), is_own);
        let names_someone = line.before.is_some() || line.after.is_some();
        (names_someone && !line.words.is_empty()).then_some(line)
    }
}

fn npc_name(name: &str, frame: &HudFrame<'_>) -> Name {
    Name {
        text: frame.translations.name("npc", name),
        team: None,
    }
}

impl Readout for KillFeed {
    fn clear(&mut self) {
        (self.known, self.last_taken) = (BTreeMap::new(), None);
        self.shown.clear();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        for player in frame.world.players() {
            let name = || Name {
                text: player.name.clone(),
                team: Livery::of(frame.world, player.team),
            };
            self.known.entry(player.index).or_insert_with(name);
        }
        let lifetime = *self.seconds;
        self.shown.iter_mut().for_each(|line| line.age += frame.dt);
        let mut has_changed = self
            .shown
            .iter()
            .any(|line| fade_out(lifetime - line.age) < 1.0);
        for event in frame.events {
            let line = self.line_for(&event.kind, frame);
            has_changed |= line.is_some();
            self.shown.extend(line);
        }
        self.shown.retain(|line| line.age < lifetime);
        let surplus = self.shown.len().saturating_sub((*self.lines).into());
        self.shown.drain(..surplus);
        if has_changed || frame.shows_table() != self.is_covered {
            self.is_covered = frame.shows_table();
            self.invalidate_visual();
        }
    }

    fn natural_size(&self) -> Vec2 {
        vec2(23.0, PITCH * f32::from(*self.lines)) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::new(self, &self.look);
        let pitch = (PITCH * self.look.em() * sketch.scale).floor().max(1.0) / sketch.scale;
        let room = if self.is_covered {
            0
        } else {
            (sketch.size.y / pitch + 0.01) as usize
        };
        let lines = self
            .shown
            .iter()
            .skip(self.shown.len().saturating_sub(room));
        let mut column = sketch.area();
        if self.vertical_alignment() != VerticalAlignment::Top {
            cut_top(&mut column, sketch.size.y - pitch * lines.len() as f32);
        }
        let keeps_right = self.horizontal_alignment() == HorizontalAlignment::Right;
        for line in lines {
            let mut row = cut_top(&mut column, pitch);
            row.size.y -= sketch.whole(0.12 * self.look.em());
            sketch.opacity = fade_out(*self.seconds - line.age);
            line.draw(&mut sketch, &self.look, row, keeps_right);
        }
        sketch
    }
}
