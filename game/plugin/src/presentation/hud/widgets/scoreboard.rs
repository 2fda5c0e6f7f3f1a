//! Everyone's figures, during the match.

use muster_world::Winner;

use super::prelude::*;
use crate::presentation::hud::table::{Band, Table};

/// The table of players, shown while the player asks for it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "fb3de01e-de76-49de-82ea-b9f1014b4f28")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct Scoreboard {
    /// Its font, size and colours.
    pub look: HudLook,

    /// The title where the rules come from no game type. A game type gives its name.
    pub title_text: InheritableVariable<String>,

    /// Shown beside the title where there is a score goal, for which `{goal}` stands.
    pub goal_text: InheritableVariable<String>,

    /// Shown beside the title in a match of rounds.
    pub round_text: InheritableVariable<String>,

    /// Beside a team's name, in a match of rounds. `{rounds}` stands for how many it has won.
    pub rounds_won_text: InheritableVariable<String>,

    /// The heading over the scores.
    pub score_text: InheritableVariable<String>,

    /// The heading over the kills.
    pub kills_text: InheritableVariable<String>,

    /// The heading over the deaths.
    pub deaths_text: InheritableVariable<String>,

    /// Whether the editor shows a sample, which lies over other widgets. It changes nothing in a game.
    pub shows_sample: InheritableVariable<bool>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    is_sample: bool,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<Table>,
}

hud_widget!(
    Scoreboard,
    "Scoreboard",
    Center,
    Top,
    [16.0, 102.0, 16.0, 12.0]
);

impl Default for Scoreboard {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::for_table(),
            title_text: String::from("Scores").into(),
            goal_text: String::from("First to {goal}").into(),
            round_text: String::from("Round {round} of {rounds}").into(),
            rounds_won_text: String::from("Rounds: {rounds}").into(),
            score_text: String::from("Score").into(),
            kills_text: String::from("Kills").into(),
            deaths_text: String::from("Deaths").into(),
            shows_sample: true.into(),
            is_sample: true,
            shown: Some(Table::sample("Team Slayer", "First to 50")),
        }
    }
}

impl Scoreboard {
    fn read(&self, frame: &HudFrame<'_>) -> Table {
        let state = frame.world.game_state();
        let title = match state.chosen_rules().title.as_str() {
            "" => self.title_text.clone_inner(),
            title => title.into(),
        };
        let rules = frame.world.rules();
        let (goal, rounds) = (rules.score_goal, rules.flow.rounds);
        let round = self
            .round_text
            .replace("{round}", &state.round().to_string());
        let notes = [
            (rounds > 1).then(|| round.replace("{rounds}", &rounds.max(state.round()).to_string())),
            (goal > 0).then(|| self.goal_text.replace("{goal}", &goal.to_string())),
        ];
        let note = Vec::from_iter(notes.into_iter().flatten()).join("  ·  ");
        let band = |(team, &score)| {
            let won = (rounds > 1).then(|| state.rounds_won(Winner::Team(team)).into());
            Band::new(
                rules.team_look(team),
                Some(score),
                won,
                &self.rounds_won_text,
            )
        };
        let bands = rules
            .all_teams()
            .zip(state.team_scores())
            .map(band)
            .collect();
        Table::new(
            title,
            note,
            &state.standings(),
            (bands, rules.players_contend()),
            &[frame.me],
        )
    }
}

impl Readout for Scoreboard {
    fn clear(&mut self) {
        (self.shown, self.is_sample) = (None, false);
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let is_shown = frame.shows_scoreboard && !frame.is_over();
        let table = is_shown.then(|| self.read(frame));
        show(&self.widget, &mut self.shown, table);
    }

    fn natural_size(&self) -> Vec2 {
        Table::natural_size(&self.look)
    }

    fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::new(self, &self.look);
        if let Some(table) = self
            .shown
            .as_ref()
            .filter(|_| *self.shows_sample || !self.is_sample)
        {
            let headings = [&self.score_text, &self.kills_text, &self.deaths_text];
            table.draw(&mut sketch, &self.look, headings.map(|text| text.as_str()));
        }
        sketch
    }
}
