//! What the announcer says at each machine in a real match, and when.

use std::{sync::Arc, time::Duration};

use fyrox_muster::{
    Cue::{self, CountdownGo, CountdownTick, GameOver, LeadLost, LeadTaken, SuddenDeath, Tied},
    Death, Mode, ModeKind, PlayerIndex, Registry, Team, Transform, Vec3, Winner,
    map::{MapBuilder, ModeSettings, Prefab},
    net::{Application, MatchPlan, Opening, ServerSettings},
    rules::Rules,
    spawn::Start,
    testing::{ClientId, Conditions, Harness, NewClient, Prompter},
};

/// Every sound's length here, in seconds.
const LENGTH: f32 = 0.9;
const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Default)]
struct Plain;

impl Mode for Plain {}

struct Machine {
    id: ClientId,
    prompter: Prompter,
    events_seen: usize,
    /// Each cue, with its time in seconds and whether the machine's players could act.
    played: Vec<(Cue, f32, bool)>,
    taken: usize,
}

struct Evening {
    game: Harness,
    machines: Vec<Machine>,
    time: f32,
}

impl Evening {
    /// A match that waits for `people` and counts down from 3.
    fn new(people: u16, rules: impl FnOnce(&mut Rules)) -> Self {
        let mut scene = MapBuilder::new("yard");
        let mut settings = ModeSettings::default();
        settings.pawn = Some(scene.prefab(Prefab::new("pawn")));
        settings.rules.rules.countdown_seconds = 3.0;
        settings.rules.rules.respawn_seconds = 0.05;
        rules(&mut settings.rules.rules);
        crate::hud::sofa::place_objectives(&mut scene);
        scene.game_mode("mode", settings);
        scene.start(Start::new("start", Transform::at(Vec3::ZERO)));
        let mut plan = MatchPlan::direct(Arc::new(scene.build().unwrap()));
        plan.opening = Opening::WaitFor(people);
        let registry = Registry::new("test", "1").with_mode(ModeKind::new::<Plain>("plain"));
        Self {
            game: Harness::new(registry, ServerSettings::default(), plan).unwrap(),
            machines: Vec::new(),
            time: 0.0,
        }
    }

    /// A match in progress, with a machine for each of `sofas` that has so many players.
    fn playing(sofas: &[u16], rules: impl FnOnce(&mut Rules)) -> Self {
        let mut evening = Self::new(sofas.iter().sum(), rules);
        for &people in sofas {
            let machine = evening.join("Player");
            (1..people).for_each(|_| evening.add_guest(machine));
            evening.wait(0.2);
        }
        evening.wait(7.0);
        (0..sofas.len()).for_each(|machine| assert_eq!(evening.heard(machine), OPENING));
        evening
    }

    fn join(&mut self, visitor: impl Into<NewClient>) -> usize {
        self.machines.push(Machine {
            id: self.game.join(visitor),
            prompter: Prompter::new(|_| LENGTH),
            events_seen: 0,
            played: Vec::new(),
            taken: 0,
        });
        self.machines.len() - 1
    }

    fn add_guest(&mut self, machine: usize) {
        let client = self.game.client_mut(self.machines[machine].id);
        client.add_player(Application::new("Guest")).unwrap();
    }

    fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()).round() as u32 {
            self.game.frame(FRAME).unwrap();
            self.listen(FRAME.as_secs_f32());
        }
    }

    fn listen(&mut self, dt: f32) {
        self.time += dt;
        for machine in &mut self.machines {
            let client = self.game.client(machine.id);
            let events = &self.game.client_events(machine.id)[machine.events_seen..];
            machine.events_seen += events.len();
            if let Some(cue) = machine.prompter.update(client, events, dt) {
                let state = client.game_state().unwrap();
                let can_act = state.allows_action(client.input_now().unwrap());
                machine.played.push((cue, self.time, can_act));
            }
        }
    }

    /// Players are numbered in the order in which they came.
    fn kill(&mut self, killer: u16, victim: u16) {
        let world = self.game.world();
        let by = world.player(PlayerIndex(killer)).unwrap().combatant();
        let pawn = world.pawn_of(PlayerIndex(victim)).unwrap();
        self.game
            .act(|ctx| ctx.kill(pawn, Death::new("test").by(by)));
        self.wait(0.15);
    }

    /// What each machine says of one kill.
    fn reactions(&mut self, killer: u16, victim: u16) -> Vec<Vec<Cue>> {
        self.kill(killer, victim);
        self.wait(3.5);
        let machines = 0..self.machines.len();
        machines.map(|machine| self.heard(machine)).collect()
    }

    /// What a machine has played since this was last asked, none of it over anything else.
    #[track_caller]
    fn heard(&mut self, machine: usize) -> Vec<Cue> {
        let Machine { played, taken, .. } = &mut self.machines[machine];
        for pair in played.windows(2) {
            let is_beep = matches!(pair[1].0, CountdownTick | CountdownGo);
            assert!(is_beep || pair[1].1 - pair[0].1 > LENGTH - 0.01, "{pair:?}");
        }
        let new = &played[std::mem::replace(taken, played.len())..];
        new.iter().map(|&(cue, ..)| cue).collect()
    }
}

const OPENING: [Cue; 5] = [
    CountdownTick,
    CountdownTick,
    CountdownTick,
    CountdownGo,
    Cue::Start,
];

#[test]
fn two_local_players_hear_each_beep_the_go_and_the_end_once() {
    let mut evening = Evening::playing(&[2], |rules| rules.score_goal = 1);
    assert_eq!(evening.reactions(1, 0), [[GameOver]]);
}

#[test]
fn the_beeps_are_a_second_apart_and_go_comes_just_when_players_can_move() {
    let link = Conditions::PERFECT.with_round_trip(Duration::from_millis(200));
    let mut evening = Evening::new(1, |_| {});
    evening.join(NewClient::named("Ann").over(link));
    evening.wait(8.0);
    assert_eq!(evening.heard(0), OPENING);
    let played = &evening.machines[0].played;
    for pair in played[1..4].windows(2) {
        assert!((pair[1].1 - pair[0].1 - 1.0).abs() < 0.1, "{pair:?}");
    }
    assert_eq!((played[2].2, played[3].2), (false, true));
}

#[test]
fn without_a_countdown_only_the_start_is_announced() {
    let mut evening = Evening::new(1, |rules| rules.countdown_seconds = 0.0);
    evening.join("Ann");
    evening.wait(3.0);
    assert_eq!(evening.heard(0), [Cue::Start]);
}

#[test]
fn each_machine_hears_of_its_own_lead_and_a_spectator_of_none() {
    let mut evening = Evening::playing(&[1, 1], |rules| rules.score_goal = 4);
    evening.join(Application::new("Eve").spectating());
    evening.wait(1.0);
    assert_eq!(evening.reactions(0, 1), [&[LeadTaken][..], &[], &[]]);
    assert_eq!(evening.reactions(1, 0), [&[Tied][..], &[Tied], &[]]);
    let overtaken = [&[LeadLost][..], &[LeadTaken], &[]];
    assert_eq!(evening.reactions(1, 0), overtaken);
    assert_eq!(evening.reactions(1, 0), [[], [], []]);
    assert_eq!(evening.reactions(1, 0), [[GameOver]; 3]);
}

#[test]
fn rivals_on_one_sofa_hear_one_line_for_each_change_of_lead() {
    let mut evening = Evening::playing(&[2], |_| {});
    assert_eq!(evening.reactions(0, 1), [[LeadTaken]]);
    assert_eq!(evening.reactions(1, 0), [[Tied]]);
    assert_eq!(evening.reactions(1, 0), [[LeadTaken]]);
}

#[test]
fn with_teams_the_lead_is_the_teams() {
    let mut evening = Evening::playing(&[1, 1, 1], |rules| rules.teams = 2);
    let taken = [&[LeadTaken][..], &[], &[LeadTaken]];
    assert_eq!(evening.reactions(2, 1), taken);
    assert_eq!(evening.reactions(1, 0), [[Tied]; 3]);
}

#[test]
fn a_guest_who_joins_the_leading_team_has_taken_nothing() {
    let mut evening = Evening::playing(&[1, 1], |rules| rules.teams = 2);
    evening.reactions(0, 1);
    evening.add_guest(1);
    evening.wait(4.0);
    let guest = evening.game.world().player(PlayerIndex(2)).unwrap();
    assert_eq!(guest.team, Some(Team::RED));
    assert_eq!(evening.heard(1), []);
}

#[test]
fn a_lead_that_swings_fast_gets_few_lines_and_the_last_is_true() {
    let mut evening = Evening::playing(&[1, 1], |_| {});
    evening.kill(0, 1);
    for killer in [1, 1, 0, 0].repeat(4).into_iter().chain([1, 1]) {
        evening.wait(0.35);
        evening.kill(killer, 1 - killer);
    }
    evening.wait(10.0);
    let heard = evening.heard(0);
    assert!((2..=5).contains(&heard.len()), "{heard:?}");
    assert_eq!(heard.last(), Some(&LeadLost));
}

#[test]
fn the_end_waits_for_the_line_that_is_being_said_and_is_the_last_word() {
    let mut evening = Evening::playing(&[1, 1], |rules| rules.score_goal = 2);
    evening.kill(0, 1);
    evening.wait(0.5);
    assert_eq!(evening.reactions(0, 1)[0], [LeadTaken, GameOver]);
}

#[test]
fn sudden_death_is_announced_once() {
    let mut evening = Evening::playing(&[2], |rules| rules.time_limit_seconds = 6.0);
    evening.wait(8.0);
    assert_eq!(evening.heard(0), [SuddenDeath]);
    assert_eq!(evening.reactions(0, 1), [[GameOver]]);
}

#[test]
fn the_next_match_is_announced_anew() {
    let mut evening = Evening::playing(&[2], |rules| rules.score_goal = 1);
    evening.reactions(0, 1);
    evening.wait(8.0);
    assert_eq!(evening.heard(0), OPENING);
}

#[test]
fn a_late_joiner_hears_only_what_happens_from_then_on() {
    let mut evening = Evening::playing(&[1, 1], |rules| rules.teams = 2);
    evening.reactions(0, 1);
    let late = evening.join("Late");
    evening.wait(4.0);
    assert_eq!(evening.heard(late), []);
    assert_eq!(evening.reactions(1, 0)[late], [Tied]);
}

#[test]
fn a_slow_loader_hears_nothing_of_what_it_missed() {
    // It finishes just after the go, in the lead, in sudden death, and after the end.
    for seconds in [3.4, 5.5, 8.5, 11.5] {
        let mut evening = Evening::new(2, |rules| {
            (rules.teams, rules.time_limit_seconds) = (2, 4.5);
        });
        evening.join("Ann");
        evening.join("Bob");
        evening.wait(0.2);
        let load_time = Duration::from_secs_f32(seconds);
        let slow = evening.join(NewClient::named("Slow").loading_for(load_time));
        evening.wait(4.0);
        for (killer, pause) in [(0, 3.0), (1, 3.0), (0, 3.0)] {
            evening.kill(killer, 1 - killer);
            evening.wait(pause);
        }
        let expected: &[Cue] = match seconds {
            ..4.0 => &[LeadTaken, SuddenDeath, GameOver],
            ..7.0 => &[SuddenDeath, GameOver],
            ..10.0 => &[GameOver],
            _ => &[],
        };
        assert_eq!(evening.heard(slow), expected, "after {seconds} s");
    }
}

#[test]
fn a_machine_that_freezes_through_the_start_does_not_catch_up() {
    let mut evening = Evening::new(1, |_| {});
    evening.join("Ann");
    evening.wait(0.8);
    evening.game.advance_seconds(6.0).unwrap();
    evening.listen(6.0);
    evening.wait(3.0);
    assert_eq!(evening.heard(0), [CountdownTick]);
}

impl Evening {
    /// What each machine says when a player steps there.
    fn step(&mut self, player: u16, [x, z]: [f32; 2]) -> Vec<Vec<Cue>> {
        let place = Transform::at(Vec3::new(x, 0.0, z));
        self.game
            .act(|ctx| ctx.teleport(ctx.pawn_of(PlayerIndex(player)).unwrap(), place));
        self.wait(1.2);
        (0..self.machines.len())
            .map(|machine| self.heard(machine))
            .collect()
    }

    fn by(sofas: &[u16], changes: &[&str]) -> Self {
        Self::playing(sofas, |rules| crate::hud::objectives::set(rules, changes))
    }
}

#[test]
fn an_item_is_told_from_each_listeners_side() {
    use Cue::*;
    let mut evening = Evening::by(
        &[1, 1, 1],
        &["teams=2", "items.tag=flag", "items.bring_to=base"],
    );
    assert_eq!(
        evening.step(0, [0.0, 20.0]),
        [[ItemTaken], [ItemTakenByEnemy], [ItemTakenByTeam]]
    );
    assert_eq!(
        evening.step(0, [0.0, -30.0]),
        [[ItemCaptured], [ItemCapturedByEnemy], [ItemCaptured]]
    );
}

#[test]
fn a_fuse_is_told_to_all_and_a_checkpoint_to_whoever_passes_it() {
    use Cue::*;
    let items = "items={tag='flag',bring_to='base',fuse_seconds=2}";
    let mut evening = Evening::by(
        &[1, 1],
        &[
            "teams=2",
            "scoring.capture=0",
            items,
            "checkpoints.tag=gate",
        ],
    );
    assert_eq!(evening.step(0, [30.0, 30.0]), [vec![Checkpoint], vec![]]);
    evening.step(0, [0.0, 20.0]);
    assert_eq!(
        evening.step(0, [0.0, -30.0]),
        [[ItemPlanted], [ItemPlanted]]
    );
    assert_eq!(
        evening.step(0, [0.0, 0.0]),
        [[ItemDetonated], [ItemDetonated]]
    );
}

#[test]
fn stepping_in_and_out_of_a_zone_is_said_once() {
    use Cue::*;
    let mut evening = Evening::by(&[1, 1], &["zones.tag=hill", "scoring.hold=0"]);
    assert_eq!(
        evening.step(0, [40.0, 0.0]),
        [[ZoneTaken], [ZoneTakenByEnemy]]
    );
    evening.step(0, [20.0, 0.0]);
    evening.wait(9.0);
    assert_eq!(evening.step(0, [40.0, 0.0]), [[], []]);
    assert_eq!(evening.step(1, [41.0, 0.0]), [vec![ZoneContested], vec![]]);
}

#[test]
fn a_round_is_told_to_its_winners_its_losers_and_the_last_one_standing() {
    use Cue::*;
    let changes = [
        "teams=2",
        "flow.rounds=2",
        "flow.last_standing=true",
        "team[0].on_death=Blue",
        "flow.wins_on_time=Red",
        "score_goal=0",
        "time_limit_seconds=99",
    ];
    let mut evening = Evening::by(&[1, 1, 1], &changes);
    assert_eq!(
        evening.reactions(1, 0),
        [vec![TeamChanged], vec![], vec![LastStanding]]
    );
    evening
        .game
        .act(|ctx| ctx.end_round(Some(Winner::Team(Team::RED))));
    evening.wait(10.0);
    let count = [CountdownTick, CountdownTick, CountdownTick, CountdownGo];
    assert_eq!(
        evening.heard(1),
        [&[RoundLost][..], &count, &[FinalRound]].concat()
    );
    assert_eq!(
        evening.heard(2),
        [&[RoundWon][..], &count, &[FinalRound]].concat()
    );
}

#[test]
fn overtime_is_announced() {
    let mut evening = Evening::by(
        &[1, 1],
        &["time_limit_seconds=6", "flow.overtime_seconds=30"],
    );
    evening.wait(5.0);
    assert_eq!(evening.heard(0), [Cue::Overtime]);
}
