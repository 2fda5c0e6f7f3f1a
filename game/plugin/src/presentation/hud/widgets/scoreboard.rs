//! Everyone's figures, during the match.

use muster_rules::scoring::Statistic;
use muster_world::{Holder, Winner};

use super::prelude::*;
use crate::presentation::hud::{
    table::{Band, Column, Notes, Table},
    variables::Variable,
};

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
            words: Translations::default(),
            look: HudLook::for_table(),
            title_text: String::from("Scores").into(),
            goal_text: String::from("First to {goal}").into(),
            round_text: String::from("Round {round} of {rounds}").into(),
            rounds_won_text: String::from("Rounds: {rounds}").into(),
            score_text: String::from("Score").into(),
            kills_text: String::from("Kills").into(),
            deaths_text: String::from("Deaths").into(),
            captures_text: String::from("Captures").into(),
            returns_text: String::from("Returns").into(),
            zone_time_text: String::from("In zone").into(),
            carry_time_text: String::from("Carried").into(),
            shows_sample: true.into(),
            is_sample: true,
            shown: Some(Table::sample("Team Slayer", "First to 50")),
        }
    }
}

impl Scoreboard {
    fn read(&self, frame: &HudFrame<'_>) -> Table {
        let (state, words) = (frame.world.game_state(), frame.translations);
        let title = match state.chosen_rules() {
            chosen if chosen.title.is_empty() => caption!(words, self.title_text),
            chosen => words.game_type(chosen),
        };
        let rules = frame.world.rules();
        let (goal, rounds) = (rules.score_goal, rules.flow.rounds);
        let (round, last) = (state.round(), rounds.max(state.round()));
        let notes = [
            (rounds > 1).then(|| caption!(words, self.round_text, round = round, rounds = last)),
            (goal > 0).then(|| caption!(words, self.goal_text, goal = goal)),
        ];
        let note = Vec::from_iter(notes.into_iter().flatten()).join("  ·  ");
        let band = |(team, &score)| {
            let won = (rounds > 1).then(|| state.rounds_won(Winner::Team(team)).into());
            let won =
                won.map(|won: i32| (won, caption!(words, self.rounds_won_text, rounds = won)));
            Band::new(rules.team_look(team), Some(score), won, words)
        };
        let bands = rules
            .all_teams()
            .zip(state.team_scores())
            .map(band)
            .collect();
        let variables = Variable::all(frame, "player.");
        Table::new(
            title,
            note,
            (&state.standings(), &rules.statistics()),
            (bands, rules.players_contend()),
            &[frame.me],
        )
        .with_variables(variables.iter().map(|it| it.label.clone()).collect())
        .with_notes(|player| {
            let tags = state.player(player).into_iter().flat_map(|it| it.tags());
            let tags = tags.filter(|tag| !tag.starts_with('_'));
            let word = |tag: &str| tag.replace('_', " ").to_uppercase();
            let tags = tags.map(|tag| words.text_or(&format!("tag-{tag}"), &word(tag)));
            let class = state
                .class_of(player)
                .map(|it| words.name("class", &it.name));
            let figure = |it: &Variable<'_>| it.figure(frame, Holder::Player(player));
            Notes {
                variables: variables.iter().map(figure).collect(),
                class: class.unwrap_or_default(),
                tags: Vec::from_iter(tags).join(", "),
            }
        })
    }
}

impl Readout for Scoreboard {
    fn clear(&mut self) {
        (self.shown, self.is_sample) = (None, false);
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        show(&self.widget, &mut self.words, frame.translations.clone());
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
            let words = &self.words;
            table.draw(&mut sketch, &self.look, |column| match column {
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
