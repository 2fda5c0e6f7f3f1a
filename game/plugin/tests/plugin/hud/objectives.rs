//! Objectives, rounds and teams on the HUD.

use fyrox_muster::{
    PlayerIndex, Team, Winner,
    rules::{GameRules, RuleSchema, Rules},
};

use super::{
    fitting::{VIEWS, assert_fits},
    sofa::{Sofa, bounds},
};

pub const FLAGS: &[&str] = &[
    "teams=2",
    "items.tag=flag",
    "items.bring_to=base",
    "items.needs_own_at_home=true",
];

/// Ada, who has the HUD, and Bram: in a match of teams Red and Blue.
pub fn duel(changes: &[&str]) -> (Sofa, PlayerIndex, PlayerIndex) {
    let mut sofa = Sofa::playing(|rules| set(rules, changes));
    sofa.sit("Ada");
    let (ada, bram) = (sofa.player(0), sofa.add("Bram"));
    sofa.run(0.3);
    (sofa, ada, bram)
}

pub fn set(rules: &mut Rules, changes: &[&str]) {
    let schema = RuleSchema::default();
    for change in changes {
        schema
            .set(rules, &mut GameRules::default(), change)
            .unwrap();
    }
}

pub fn go(sofa: &mut Sofa, player: PlayerIndex, [x, z]: [f32; 2]) {
    sofa.put(player, x, z);
    sofa.run(0.3);
}

#[track_caller]
fn assert_says(sofa: &Sofa, widget: &str, part: &str) {
    let said = sofa.says(0, widget);
    assert!(said.contains(part), "{widget} says {said}");
}

#[test]
fn a_flag_is_followed_from_its_stand_to_the_capture() {
    let (mut sofa, ada, bram) = duel(FLAGS);
    assert_eq!(
        sofa.says(0, "Objective State"),
        "Red Flag|Home|Blue Flag|Home"
    );
    assert_eq!(sofa.says(0, "Objective Markers"), "Take|30 m|Defend|20 m");
    go(&mut sofa, ada, [0.0, 20.0]);
    assert_eq!(sofa.says(0, "Prompt"), "You have the Blue Flag");
    assert_eq!(sofa.says(0, "Objective Markers"), "Deliver|20 m");
    assert_says(&sofa, "Kill Feed", "Ada|took|Blue Flag");

    go(&mut sofa, bram, [0.0, -30.0]);
    go(&mut sofa, bram, [-20.0, 10.0]);
    go(&mut sofa, ada, [0.0, -30.0]);
    assert_eq!(
        sofa.says(0, "Prompt"),
        "Your Red Flag must be home to score"
    );
    assert_eq!(
        sofa.says(0, "Objective State"),
        "Red Flag|Bram|Blue Flag|Ada"
    );
    assert_says(&sofa, "Objective Markers", "Stop|28 m");
    sofa.kill(bram, ada, "rifle");
    assert_says(&sofa, "Objective Markers", "Return|28 m · 0:30");
    assert_says(&sofa, "Objective State", "|Dropped 0:30|");
    go(&mut sofa, ada, [-20.0, 10.0]);
    go(&mut sofa, ada, [0.0, -30.0]);
    assert_says(
        &sofa,
        "Kill Feed",
        "Ada|returned|Red Flag|Ada|captured|Blue Flag",
    );
    assert_eq!(sofa.says(0, "Prompt"), "");
}

#[test]
fn a_zone_shows_its_capture_its_holder_and_when_it_moves() {
    let (mut sofa, ada, bram) = duel(&[
        "zones.tag=hill",
        "zones.capture_seconds=1",
        "zones.move_seconds=6",
    ]);
    assert_eq!(sofa.says(0, "Objective State"), "A|Open|Moves in 0:06");
    go(&mut sofa, ada, [40.0, 0.0]);
    assert_eq!(
        [sofa.says(0, "Prompt"), sofa.says(0, "Objective Markers")],
        ["Capturing A", ""]
    );
    sofa.run(1.0);
    assert_eq!(sofa.says(0, "Prompt"), "Holding A");
    assert_says(&sofa, "Objective State", "A|Ada");
    go(&mut sofa, bram, [41.0, 0.0]);
    assert_eq!(sofa.says(0, "Prompt"), "A is contested");
    sofa.run(4.0);
    assert_says(&sofa, "Kill Feed", "Ada|captured|A|B|is now in play");
    // B is behind the camera, and to its right.
    let (min, max) = bounds(&sofa.ink(0, "Objective Markers"));
    assert!(min.x > 1150.0 && max.x < 1280.0, "{min} {max}");
}

#[test]
fn rounds_show_who_is_left_who_won_and_end_on_the_rounds_won() {
    let (mut sofa, ada, bram) = duel(&[
        "teams=2",
        "flow.rounds=2",
        "flow.lives=2",
        "flow.intermission_seconds=1",
        "respawn_seconds=0",
        "tie=draw",
    ]);
    let cleo = sofa.add("Cleo");
    sofa.run(0.3);
    assert_eq!(
        sofa.says(0, "Round State"),
        "Round 1/2|Left|Won|Red|2|0|Blue|1|0|Lives|2"
    );
    (0..2).for_each(|_| sofa.kill(ada, bram, "rifle"));
    assert_eq!(sofa.says(0, "Respawn Timer"), "Out until the next round");
    assert_says(&sofa, "Round State", "Red|1|0");
    (0..2).for_each(|_| sofa.kill(cleo, bram, "rifle"));
    assert_eq!(
        [sofa.says(0, "Prompt"), sofa.says(0, "Respawn Timer")],
        ["Round 1 goes to Blue", ""]
    );
    sofa.run(1.5);
    sofa.seats[0].shows_scoreboard = true;
    sofa.run(0.1);
    assert_says(&sofa, "Scoreboard", "Round 2 of 2");
    assert_says(&sofa, "Scoreboard", "Deaths|Blue|0|Rounds: 1");
    sofa.game
        .act(|game| game.end_round(Some(Winner::Team(Team::BLUE))));
    sofa.run(0.3);
    assert_says(&sofa, "Results Table", "Blue|Rounds: 2");
    assert!(sofa.says(0, "Scores").ends_with("Blue|2"));
}

#[test]
fn a_change_of_team_is_told_and_players_who_contend_are_ranked_together() {
    let (mut sofa, ada, bram) = duel(&[
        "teams=2",
        "won_by=player",
        "team[0].on_death=Blue",
        "team[1].name=Undead",
        "flow.respawn_wave_seconds=9",
    ]);
    sofa.kill(ada, bram, "bite");
    assert_eq!(sofa.says(0, "Prompt"), "Your team is now Undead");
    assert_says(&sofa, "Kill Feed", "Ada|joined|Undead");
    assert_says(&sofa, "Respawn Timer", "Next wave in ");
    sofa.game.act(|game| game.end_match(None)).unwrap();
    sofa.run(0.3);
    assert_says(&sofa, "Results Table", "Deaths|1|Bram|1|1|0|2|Ada|0|0|1");
}

#[test]
fn protection_and_overtime_show_while_they_last() {
    let (mut sofa, ..) = duel(&[
        "spawn_protection_seconds=1.5",
        "time_limit_seconds=2",
        "flow.overtime_seconds=20",
    ]);
    assert_eq!(sofa.says(0, "Spawn Protection"), "Protected");
    sofa.run(2.0);
    assert_eq!(
        [
            sofa.says(0, "Spawn Protection"),
            sofa.says(0, "Status Line")
        ],
        ["", "Overtime 0:20"]
    );
}

#[test]
fn eight_teams_with_rounds_and_objectives_fit_every_view() {
    let changes = [
        "teams=8",
        "flow.rounds=9",
        "flow.lives=9",
        "zones.tag=hill",
        "score_goal=0",
        "spawn_protection_seconds=60",
    ];
    let mut sofa = Sofa::playing(|rules| set(rules, &changes));
    let other = sofa.add(&"W".repeat(24));
    for (seat, view) in VIEWS.into_iter().enumerate() {
        sofa.place = view;
        sofa.sit(format!("Me {seat}").as_str());
        sofa.seats[seat].watching = Some(other);
    }
    assert_fits(&sofa, &["Objective Markers"]);
    sofa.add("Last");
    sofa.game
        .act(|game| game.end_round(Some(Winner::Team(Team(7)))));
    sofa.run(0.3);
    assert_fits(
        &sofa,
        &[
            "Scores",
            "Status Line",
            "Objective State",
            "Round State",
            "Prompt",
            "Kill Feed",
            "Spawn Protection",
        ],
    );
}

#[test]
fn a_planted_item_shows_its_fuse_and_asks_opponents_to_defuse_it() {
    let (mut sofa, _, bram) = duel(&[FLAGS, &["items.fuse_seconds=30"]].concat());
    for place in [[0.0, -30.0], [0.0, 20.0]] {
        go(&mut sofa, bram, place);
    }
    assert_says(&sofa, "Kill Feed", "Bram|planted|Red Flag");
    assert_says(&sofa, "Objective State", "Red Flag|Planted 0:30");
    assert_says(&sofa, "Objective Markers", "Defuse|30 m · 0:30");
}

#[test]
fn only_the_next_checkpoint_is_marked() {
    let (mut sofa, ada, _) = duel(&["checkpoints.tag=gate", "checkpoints.laps=2"]);
    assert_eq!(sofa.says(0, "Objective State"), "Gate|0 of 2|Lap 1 of 2");
    go(&mut sofa, ada, [30.0, 30.0]);
    assert_eq!(sofa.says(0, "Objective State"), "Arch|1 of 2|Lap 1 of 2");
    assert_eq!(sofa.says(0, "Objective Markers"), "Next Arch|50 m");
}

#[test]
fn whoever_is_outside_a_shrinking_zone_is_told_to_get_in() {
    let (mut sofa, ada, _) = duel(&[
        "zones={tag='hill',count=1,outside_damage=1,shrink_to=0.5,shrink_after_seconds=30}",
        "scoring.hold=0",
    ]);
    assert_says(&sofa, "Objective State", "A|Shrinks in 0:");
    assert_says(&sofa, "Objective Markers", "Get inside|");
    assert_eq!(sofa.says(0, "Prompt"), "You are outside the A");
    go(&mut sofa, ada, [40.0, 0.0]);
    assert_eq!(
        sofa.says(0, "Prompt") + &sofa.says(0, "Objective Markers"),
        ""
    );
}
