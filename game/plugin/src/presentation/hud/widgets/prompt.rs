//! One line on what has just become of this player, or of the round.

use muster_world::{Errand, Team, Winner};

use super::prelude::*;
use crate::presentation::hud::parties::Party;

/// Says who has won the round, that the player has changed teams, what they carry, or how the zone
/// that they are in stands. An empty text leaves that notice out.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3d975127-a675-4fbe-bee1-08fb7938c5d0")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Prompt {
    /// Its font, size and colours.
    pub look: HudLook,

    /// Between rounds. `{name}` stands for the winner, and `{round}` for the number.
    pub round_won_text: InheritableVariable<String>,

    /// Between rounds, when nobody has won.
    pub round_drawn_text: InheritableVariable<String>,

    /// Between rounds in co-op, when the players have lost.
    pub round_lost_text: InheritableVariable<String>,

    /// For a few seconds after a change of team. `{name}` stands for the new one.
    pub team_text: InheritableVariable<String>,

    /// While they carry an item, for which `{name}` stands.
    pub carrying_text: InheritableVariable<String>,

    /// While they carry one and cannot capture. `{name}` stands for their team's missing item.
    pub blocked_text: InheritableVariable<String>,

    /// While they are in a zone of their side, for which `{name}` stands.
    pub holding_text: InheritableVariable<String>,

    /// While they are capturing it.
    pub capturing_text: InheritableVariable<String>,

    /// While an opponent is in it too.
    pub contested_text: InheritableVariable<String>,

    /// While they are outside a zone, and it hurts to be.
    pub outside_text: InheritableVariable<String>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Notice,

    #[reflect(hidden)]
    #[visit(skip)]
    team: Option<Team>,

    #[reflect(hidden)]
    #[visit(skip)]
    team_seconds: f32,
}

hud_widget!(Prompt, "Prompt", Center, Top, [16.0, 102.0, 16.0, 0.0]);

impl Default for Prompt {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(20.0),
            round_won_text: String::from("Round {round} goes to {name}").into(),
            round_drawn_text: String::from("Round {round} is a draw").into(),
            round_lost_text: String::from("Round {round} is lost").into(),
            team_text: String::from("Your team is now {name}").into(),
            carrying_text: String::from("You have the {name}").into(),
            blocked_text: String::from("Your {name} must be home to score").into(),
            holding_text: String::from("Holding {name}").into(),
            capturing_text: String::from("Capturing {name}").into(),
            contested_text: String::from("{name} is contested").into(),
            outside_text: String::from("You are outside the {name}").into(),
            shown: Notice {
                text: "You have the Ball".into(),
                ..Notice::default()
            },
            team: None,
            team_seconds: 0.0,
        }
    }
}

/// Seconds for which a new team is named.
const TEAM_SECONDS: f32 = 4.0;

#[derive(Clone, Debug, Default, PartialEq)]
struct Notice {
    text: String,
    /// Whose colour it has, in place of the accent.
    party: Option<Party>,
    progress: Option<f32>,
}

impl Prompt {
    fn read(&self, frame: &HudFrame<'_>) -> Option<Notice> {
        let (world, state) = (frame.world, frame.world.game_state());
        let words = frame.translations;
        let notice = |text, party| {
            Some(Notice {
                text,
                party,
                progress: None,
            })
        };
        if state.intermission().is_set() {
            let (round, winner) = (state.round(), state.round_winner());
            let winner = winner.map(|who| Party::contender(frame, who));
            let text = match &winner {
                Some(it) => caption!(words, self.round_won_text, round = round, name = &it.name),
                None if world.rules().is_cooperative() => {
                    caption!(words, self.round_lost_text, round = round)
                }
                None => caption!(words, self.round_drawn_text, round = round, name = ""),
            };
            return notice(text, winner);
        }
        let team = self
            .team
            .filter(|_| self.team_seconds > 0.0 && !self.team_text.is_empty());
        if let Some(team) = team {
            let team = Party::of(frame, Winner::Team(team));
            let text = caption!(words, self.team_text, name = &team.name);
            return notice(text, Some(team));
        }
        if let Some(item) = world.carried_by(frame.me) {
            let mut items = world.objectives().filter(|it| it.profile.is_portable);
            let missing = items.find(|it| it.team() == self.team && !it.is_at_home());
            let arrives = |it: muster_world::ObjectiveView<'_>| {
                world.errand(frame.me, &it) == Some(Errand::Deliver)
                    && it.position.distance(item.position) < 4.0 * it.area.radius()
            };
            let is_kept_waiting =
                world.is_capture_blocked(self.team) && world.objectives().any(arrives);
            let missing = missing.filter(|_| is_kept_waiting);
            let text = match missing.map(|it| frame.objective_name(it.name)) {
                Some(name) => caption!(words, self.blocked_text, name = name),
                None => caption!(
                    words,
                    self.carrying_text,
                    name = frame.objective_name(item.name)
                ),
            };
            return notice(text, None);
        }
        let feet = world.transform(world.pawn_of(frame.me)?)?.position;
        let shelters = || world.objectives().filter(|it| it.profile.is_boundary);
        if let Some(shelter) = shelters()
            .next()
            .filter(|_| !shelters().any(|it| it.contains(feet)))
        {
            let name = frame.objective_name(shelter.name);
            return notice(caption!(words, self.outside_text, name = name), None);
        }
        let zone = world
            .objectives()
            .find(|it| it.profile.is_taken && !it.profile.is_portable && it.contains(feet))?;
        // A hold of Use has its own bar.
        let capture = zone
            .capture
            .filter(|_| world.use_prompt(frame.me).is_none());
        let progress = capture.map(|(_, share)| share.clamp(0.0, 1.0));
        let name = frame.objective_name(zone.name);
        match world.errand(frame.me, &zone)? {
            _ if zone.is_contested => {
                notice(caption!(words, self.contested_text, name = name), None)
            }
            Errand::Hold => notice(caption!(words, self.holding_text, name = name), None),
            _ => progress.map(|_| Notice {
                text: caption!(words, self.capturing_text, name = name),
                party: None,
                progress,
            }),
        }
    }
}

impl Readout for Prompt {
    fn clear(&mut self) {
        (self.shown, self.team, self.team_seconds) = Default::default();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let team = frame.world.player(frame.me).and_then(|me| me.team);
        // The count takes this part of a small view, so a new team is named after it.
        let count = frame.world.game_state().countdown().ends_at();
        let is_counting =
            count.is_some_and(|end| frame.now.rate.seconds(frame.now.tick.since(end)) < 1.0);
        if std::mem::replace(&mut self.team, team).is_some_and(|old| Some(old) != team) {
            self.team_seconds = TEAM_SECONDS;
        } else if !is_counting {
            self.team_seconds -= frame.dt;
        }
        let is_between = frame.world.game_state().intermission().is_set();
        let is_hidden = frame.shows_table() || is_counting && !is_between;
        let notice = self.read(frame).filter(|_| !is_hidden);
        show(&self.widget, &mut self.shown, notice.unwrap_or_default());
    }

    fn natural_size(&self) -> Vec2 {
        vec2(21.0, 1.8) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        if !self.shown.text.is_empty() {
            let team = self.shown.party.as_ref().and_then(|party| party.team);
            let color = team.map_or(*look.accent, |_| look.name_color(team));
            let plate = sketch.label(&self.shown.text, Pen::new(look.em(), color), *look.backing);
            if let Some(share) = self.shown.progress {
                sketch.underline(plate, share, 0.18 * look.em(), color);
            }
        }
        sketch
    }
}
