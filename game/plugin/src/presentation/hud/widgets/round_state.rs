//! The round, who has won how many, and who is left in this one.

use std::cmp::Reverse;

use muster_world::{Holder, Phase, Role, Team, WaveSpawner, Winner};

use super::prelude::*;
use crate::presentation::hud::{parties::Party, variables::Variable};

/// The round's number, each team's rounds won and players left, the player's lives, the wave of NPCs, and logic's variables.
/// Where players contend it lists the player and their best rival. It is empty in a match with none of these.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "fd4b3538-098d-4d46-9444-6649c5f036f5")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct RoundState {
    /// Its font, size and colours.
    pub look: HudLook,

    /// `{round}` stands for its number, and `{rounds}` for how many there can be.
    pub round_text: InheritableVariable<String>,

    /// The heading over the rounds won.
    pub won_text: InheritableVariable<String>,

    /// The heading over the players who are still in the round.
    pub left_text: InheritableVariable<String>,

    /// Before the number of those still in the round, where there are no teams to count.
    pub players_text: InheritableVariable<String>,

    /// Before the player's lives, where there is more than one.
    pub lives_text: InheritableVariable<String>,

    /// Before the number of the wave of NPCs.
    pub wave_text: InheritableVariable<String>,

    /// Before the number of NPCs that are left in it.
    pub enemies_text: InheritableVariable<String>,

    /// Before the time until the next wave.
    pub next_wave_text: InheritableVariable<String>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Vec<Row>,
}

hud_widget!(
    RoundState,
    "Round State",
    Right,
    Top,
    [0.0, 62.0, 16.0, 0.0]
);

impl Default for RoundState {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(14.0),
            round_text: String::from("Round {round}/{rounds}").into(),
            won_text: String::from("Won").into(),
            left_text: String::from("Left").into(),
            players_text: String::from("Players left").into(),
            lives_text: String::from("Lives").into(),
            wave_text: String::from("Wave").into(),
            enemies_text: String::from("Enemies").into(),
            next_wave_text: String::from("Next wave").into(),
            shown: vec![
                Row::new(None, "Round 3/7", [Some("Left".into()), Some("Won".into())]),
                Row::new(
                    Some(Party::sample(Team::RED)),
                    "Red",
                    [Some("3".into()), Some("2".into())],
                ),
                Row::new(
                    Some(Party::sample(Team::BLUE)),
                    "Blue",
                    [Some("1".into()), Some("0".into())],
                ),
            ],
        }
    }
}

// Measures, as multiples of the size of the text.
const PITCH: f32 = 1.6;
const FIGURE: f32 = 2.7;
const MAX_FIGURE: f32 = 3.8;
/// A heading, eight teams and the lives.
const MAX_LINES: f32 = 10.0;

#[derive(Clone, Debug, PartialEq)]
struct Row {
    party: Option<Party>,
    name: String,
    /// Players left, and rounds won.
    figures: [Option<String>; 2],
}

impl Row {
    fn new(party: Option<Party>, name: &str, figures: [Option<String>; 2]) -> Self {
        Self {
            party,
            name: name.into(),
            figures,
        }
    }
}

impl RoundState {
    fn read(&self, frame: &HudFrame<'_>) -> Vec<Row> {
        let (world, state, rules) = (frame.world, frame.world.game_state(), frame.world.rules());
        let (has_rounds, is_knockout) =
            (rules.flow.rounds > 1, rules.flow.ends_with_last_standing());
        let counts_teams = is_knockout && !rules.players_contend() && !rules.is_cooperative();
        let left = |team: Option<Team>| {
            let players = world
                .players()
                .iter()
                .filter(|it| it.role == Role::Player && !it.is_out());
            players
                .filter(|it| team.is_none() || !rules.are_opposed(team, it.team))
                .count()
                .to_string()
        };
        let (words, mut rows) = (frame.translations, self.waves(frame));
        if has_rounds || counts_teams {
            // Sudden death adds rounds.
            let (round, rounds) = (state.round(), rules.flow.rounds.max(state.round()));
            let title = caption!(words, self.round_text, round = round, rounds = rounds);
            let headings = [
                counts_teams.then(|| caption!(words, self.left_text)),
                has_rounds.then(|| caption!(words, self.won_text)),
            ];
            rows.push(Row::new(
                None,
                if has_rounds { &title } else { "" },
                headings,
            ));
            let mut contenders: Vec<_> =
                state.contenders().into_iter().map(|(who, _)| who).collect();
            if rules.players_contend() {
                contenders.sort_by_key(|&who| {
                    (
                        who != Winner::Player(frame.me),
                        Reverse(state.rounds_won(who)),
                    )
                });
                contenders.truncate(2);
            }
            rows.extend(contenders.into_iter().map(|who| {
                let left = match who {
                    Winner::Team(team) if counts_teams => Some(left(Some(team))),
                    _ => None,
                };
                let (party, won) = (
                    Party::contender(frame, who),
                    has_rounds.then(|| state.rounds_won(who).to_string()),
                );
                Row {
                    name: party.name.clone(),
                    party: Some(party),
                    figures: [left, won],
                }
            }));
        }
        if is_knockout && !counts_teams {
            rows.push(Row::new(
                None,
                &caption!(words, self.players_text),
                [None, Some(left(None))],
            ));
        }
        let lives = world.player(frame.me).and_then(|me| me.lives);
        if let Some(lives) = lives.filter(|&lives| lives.max(rules.flow.lives) > 1) {
            rows.push(Row::new(
                None,
                &caption!(words, self.lives_text),
                [None, Some(lives.to_string())],
            ));
        }
        rows.extend(variables(frame));
        rows.truncate(MAX_LINES as usize);
        rows
    }

    /// The wave spawners that are under way, taken as one.
    fn waves(&self, frame: &HudFrame<'_>) -> Vec<Row> {
        let (world, words) = (frame.world, frame.translations);
        let spawners = world
            .actors_with::<WaveSpawner>()
            .filter_map(|(id, state)| {
                let waves = world.part::<WaveSpawner>(id)?.waves;
                let has_more = state.wave > 0 && state.wave != waves;
                let is_under_way = has_more || state.left > 0 || state.next.is_set();
                (is_under_way && world.is_enabled(id)).then_some((waves, state))
            });
        let spawners: Vec<_> = spawners.collect();
        let Some(&(waves, ahead)) = spawners.iter().max_by_key(|(_, state)| state.wave) else {
            return Vec::new();
        };
        let left: u32 = spawners
            .iter()
            .map(|(_, state)| u32::from(state.left))
            .sum();
        let next = spawners
            .iter()
            .filter_map(|(_, state)| state.next.remaining(world.now()));
        let next = next
            .reduce(f32::min)
            .map(|seconds| clock(seconds.ceil() as u32));
        let wave = match waves {
            0 => ahead.wave.to_string(),
            _ => format!("{}/{waves}", ahead.wave),
        };
        let rows = [
            (
                caption!(words, self.wave_text),
                (ahead.wave > 0).then_some(wave),
            ),
            (
                caption!(words, self.enemies_text),
                (left > 0).then(|| left.to_string()),
            ),
            (caption!(words, self.next_wave_text), next),
        ];
        let row = |(name, figure): (String, Option<String>)| {
            Some(Row::new(None, &name, [None, Some(figure?)]))
        };
        rows.into_iter().filter_map(row).collect()
    }
}

/// The match's, the player's own, and then each team's under a heading.
fn variables(frame: &HudFrame<'_>) -> Vec<Row> {
    let figures = |it: &Variable<'_>, holder| [None, Some(it.figure(frame, holder))];
    let plays = frame
        .world
        .player(frame.me)
        .is_some_and(|me| me.role == Role::Player);
    let own = plays.then_some(("player.", Holder::Player(frame.me)));
    let mut rows = Vec::new();
    for (prefix, holder) in [("match.", Holder::Match)].into_iter().chain(own) {
        for variable in Variable::all(frame, prefix) {
            rows.push(Row::new(None, &variable.label, figures(&variable, holder)));
        }
    }
    for variable in Variable::all(frame, "team.") {
        rows.push(Row::new(None, &variable.label, [None, None]));
        for team in frame.world.rules().all_teams() {
            let party = Party::of(frame, Winner::Team(team));
            let name = party.name.clone();
            rows.push(Row::new(
                Some(party),
                &name,
                figures(&variable, Holder::Team(team)),
            ));
        }
    }
    rows
}

impl Readout for RoundState {
    fn clear(&mut self) {
        self.shown.clear();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        let state = frame.world.game_state();
        let has_begun = state.phase() != Phase::Waiting || state.countdown().is_set();
        let rows = if has_begun && !frame.shows_table() {
            self.read(frame)
        } else {
            Vec::new()
        };
        show(&self.widget, &mut self.shown, rows);
    }

    fn natural_size(&self) -> Vec2 {
        vec2(13.8, PITCH * MAX_LINES) * self.look.em()
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let (em, mut column) = (look.em(), sketch.area());
        let pitch = (PITCH * em * sketch.scale).floor().max(1.0) / sketch.scale;
        let mut plate = cut_top(&mut column, pitch * self.shown.len() as f32);
        sketch.plate(plate, 0.2 * em, *look.backing);
        let figures = self
            .shown
            .iter()
            .flat_map(|row| row.figures.iter().flatten());
        let widths = figures.map(|text| sketch.width_of(text, em) + 0.4 * em);
        let cell = widths.fold(FIGURE * em, f32::max).min(MAX_FIGURE * em);
        for row in &self.shown {
            let (whole, party) = (cut_top(&mut plate, pitch), row.party.as_ref());
            let mut line = inset(whole, 0.5 * em);
            if party.is_some_and(|party| party.is_own) {
                sketch.plate(
                    cut_left(&mut { whole }, sketch.whole(0.16 * em)),
                    0.0,
                    *look.accent,
                );
            }
            if let Some(team) = party.and_then(|party| party.team) {
                sketch.emblem(
                    team,
                    middle(cut_left(&mut line, em)) - vec2(0.1 * em, 0.0),
                    0.66 * em,
                );
            }
            let figures: Vec<_> = row.figures.iter().flatten().collect();
            let mut cells = cut_right(&mut line, cell * figures.len() as f32);
            let (name, figure) = match party {
                Some(party) => (look.name_color(party.team), *look.color),
                None => (*look.color, look.muted()),
            };
            sketch.text(&row.name, line, Pen::new(em, name));
            for text in figures {
                sketch.text(
                    text,
                    cut_left(&mut cells, cell),
                    Pen::new(em, figure).right(),
                );
            }
        }
        sketch
    }
}
