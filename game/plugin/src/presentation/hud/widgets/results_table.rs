//! Everyone's final figures.

use muster_rules::scoring::Statistic;
use muster_world::{Outcome, PlayerIndex, Results};

use super::prelude::*;
use crate::presentation::hud::{
    parties::winner_name,
    table::{Band, Column, Table},
};

/// The table of results, shown once the match is over. Equal scores share a place.
///
/// Outside a HUD, as in a lobby, give it the results with [`show`](Self::show).
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f5608fe-99fd-4770-92b4-28478409970e")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct ResultsTable {
    /// Its font, size and colours.
    pub look: HudLook,

    /// The title.
    pub title_text: InheritableVariable<String>,

    /// Shown beside the title. `{name}` stands for the winning player or team.
    pub winner_text: InheritableVariable<String>,

    /// Shown beside the title when nobody has won.
    pub draw_text: InheritableVariable<String>,

    /// Shown beside the title in co-op, when the players have won.
    pub victory_text: InheritableVariable<String>,

    /// Shown beside the title in co-op, when they have lost.
    pub defeat_text: InheritableVariable<String>,

    /// The heading over the scores.
    pub score_text: InheritableVariable<String>,

    /// The heading in its place, where each player's figure is the rounds that they won.
    pub rounds_text: InheritableVariable<String>,

    /// Beside a team's name, in a match of rounds. `{rounds}` stands for how many it has won.
    pub rounds_won_text: InheritableVariable<String>,

    /// The heading over the kills.
    pub kills_text: InheritableVariable<String>,

    /// The heading over the deaths.
    pub deaths_text: InheritableVariable<String>,

    /// The heading over the captures, where the rules have any.
    pub captures_text: InheritableVariable<String>,

    /// The heading over the items that a player has sent home.
    pub returns_text: InheritableVariable<String>,

    /// The heading over the time spent holding a zone.
    pub zone_time_text: InheritableVariable<String>,

    /// The heading over the time spent carrying an item.
    pub carry_time_text: InheritableVariable<String>,

    /// Whether the editor shows a sample, which lies over other widgets. It changes nothing in a game.
    pub shows_sample: InheritableVariable<bool>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    words: Translations,

    #[reflect(hidden)]
    #[visit(skip)]
    is_sample: bool,

    #[reflect(hidden)]
    #[visit(skip)]
    counts_rounds: bool,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<Table>,
}

hud_widget!(
    ResultsTable,
    "Results Table",
    Center,
    Top,
    [16.0, 134.0, 16.0, 12.0]
);

impl Default for ResultsTable {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            words: Translations::default(),
            look: HudLook::for_table(),
            title_text: String::from("Results").into(),
            winner_text: String::from("Winner: {name}").into(),
            draw_text: String::from("Draw").into(),
            victory_text: String::from("Victory").into(),
            defeat_text: String::from("Defeat").into(),
            score_text: String::from("Score").into(),
            rounds_text: String::from("Rounds").into(),
            rounds_won_text: String::from("Rounds: {rounds}").into(),
            kills_text: String::from("Kills").into(),
            deaths_text: String::from("Deaths").into(),
            captures_text: String::from("Captures").into(),
            returns_text: String::from("Returns").into(),
            zone_time_text: String::from("In zone").into(),
            carry_time_text: String::from("Carried").into(),
            shows_sample: true.into(),
            is_sample: true,
            counts_rounds: false,
            shown: Some(Table::sample("Results", "Winner: Red")),
        }
    }
}

impl ResultsTable {
    /// Sets the language for the next [`show`](Self::show). In a HUD it is the frame's.
    pub fn set_translations(&mut self, translations: &Translations) {
        show(&self.widget, &mut self.words, translations.clone());
    }

    /// Shows `results`, or nothing. The rows of the players in `own` stand out, and are never left
    /// out for want of room.
    pub fn show(&mut self, results: Option<&Results>, own: &[PlayerIndex]) {
        let words = &self.words;
        let table = results.map(|results| {
            let note = match (results.outcome, results.winner) {
                (Some(Outcome::Victory), _) => caption!(words, self.victory_text),
                (Some(_), _) => caption!(words, self.defeat_text),
                (None, Some(_)) => {
                    caption!(words, self.winner_text, name = winner_name(results, words))
                }
                (None, None) => caption!(words, self.draw_text),
            };
            let title = caption!(words, self.title_text);
            let teams = results.teams.iter().zip(&results.team_scores);
            let bands = teams.map(|(look, &score)| match results.rounds {
                0 => Band::new(look.clone(), Some(score), None, words),
                _ => {
                    let won = caption!(words, self.rounds_won_text, rounds = score);
                    Band::new(look.clone(), None, Some((score, won)), words)
                }
            });
            Table::new(
                title,
                note,
                (&results.standings, &results.statistics),
                (bands.collect(), results.players_contend),
                own,
            )
        });
        self.counts_rounds = results.is_some_and(|it| it.scores_are_rounds);
        self.is_sample = false;
        show(&self.widget, &mut self.shown, table);
    }
}

impl Readout for ResultsTable {
    fn clear(&mut self) {
        (self.shown, self.is_sample) = (None, false);
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let results = frame.world.game_state().results();
        // Results never change, so the table is made once for each language.
        if results.is_some() != self.shown.is_some() || self.words != *frame.translations {
            self.set_translations(frame.translations);
            self.show(results, &[frame.me]);
        }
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
            let words = &self.words;
            table.draw(&mut sketch, &self.look, |column| match column {
                Column::Score if self.counts_rounds => caption!(words, self.rounds_text),
                Column::Score => caption!(words, self.score_text),
                Column::Kills => caption!(words, self.kills_text),
                Column::Deaths => caption!(words, self.deaths_text),
                Column::Of(Statistic::Captures) => caption!(words, self.captures_text),
                Column::Of(Statistic::Returns) => caption!(words, self.returns_text),
                Column::Of(Statistic::ZoneSeconds) => caption!(words, self.zone_time_text),
                Column::Of(Statistic::CarrySeconds) => caption!(words, self.carry_time_text),
                Column::Of(_) | Column::Variable(_) => String::new(),
            });
        }
        sketch
    }
}
