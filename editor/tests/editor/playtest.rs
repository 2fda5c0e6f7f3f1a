//! The Playtest panel, and what it puts in the viewport.

use std::fs;

use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use fyrox_muster::scripts::{GameMode, PlayerStart};
use fyroxed_base::{Editor, Message, scene::GameScene};

use crate::{designer::*, map_check::move_first_start, menu, project};

pub const PANEL: &str = "Playtest";
const LEGEND: &str = "Heat Map";
const MAP: &str = "data/maps/courtyard.rgs";
/// Short matches, in which many die as they spawn.
const BRAWL: &str = "name = 'Brawl'\n[rules]\nscore_goal = 0\ntime_limit_seconds = 25\ntie = 'draw'\ncountdown_seconds = 0\nrespawn_seconds = 0.5\n";

impl Steps {
    pub fn until_said(self, words: &'static str) -> Self {
        self.until(words, move |editor| shows(editor, PANEL, words))
    }

    pub fn push(self, words: &'static str) -> Self {
        self.until_said(words)
            .wait(2)
            .then(move |editor| click(editor, PANEL, words))
    }

    fn choose(self, name: &'static str) -> Self {
        self.until(name, move |editor| offers(editor, PANEL, "Game Type", name))
            .then(move |editor| pick(editor, PANEL, "Game Type", name))
            .wait(2)
    }
}

pub fn brawl(matches: u16) -> Steps {
    fs::write("data/game_types/brawl.gametype", BRAWL).unwrap();
    Steps::default()
        .open(MAP)
        .then(|editor| menu::click(editor, PANEL))
        .choose("Brawl")
        .then(|editor| type_number(editor, PANEL, "Bots", 16_u16))
        .wait(2)
        .then(move |editor| type_number(editor, PANEL, "Matches", matches))
        .wait(2)
        .then(|editor| pick(editor, PANEL, "Starts", "At random"))
        .wait(2)
}

fn first_text(editor: &Editor, part: &str) -> String {
    let mut texts = texts(editor, PANEL).into_iter();
    texts.find(|text| text.contains(part)).expect(part)
}

/// Clicks the worst start, and then its quickest death.
pub fn explain(steps: Steps) -> Steps {
    steps
        .then(|editor| {
            let texts = texts(editor, PANEL);
            let heading = texts.iter().position(|it| it.starts_with("STARTS"));
            click(editor, PANEL, &texts[heading.unwrap() + 1]);
        })
        .until_said("Dead after")
        .then(|editor| click(editor, PANEL, &first_text(editor, "after it opens")))
        .until("its replay is open", |editor| {
            shows(editor, "Replay", "dies in")
        })
}

#[test]
fn a_moved_start_makes_the_result_stale_and_the_next_run_shows_before_and_after() {
    project::alone(|| {
        let saved = fs::read(MAP).unwrap();
        let steps = brawl(2)
            .push("Run")
            .until_said("Brawl, 2 matches of 16 bots, random starts")
            .until("starts are graded in the viewport", |editor| {
                labels(editor).iter().any(|it| it.0.contains("ungraded"))
            })
            .then(|editor| {
                assert!(shows(editor, LEGEND, "Deaths per m² and match"));
                let tab = editor.scenes.current_scene_entry_ref();
                assert!(!tab.has_unsaved_changes && tab.command_stack.commands.is_empty());
            })
            .then(|editor| move_first_start(editor, Vector3::x() * 0.5))
            .until_said("Out of date: the scene has changed")
            .then(|editor| select(editor, first_with::<GameMode>(editor)))
            .send(|| Message::UndoCurrentSceneCommand)
            .wait(3)
            .then(|editor| assert!(shows(editor, LEGEND, "Out of date")))
            .send(|| Message::UndoCurrentSceneCommand)
            .until_said("Took")
            .send(|| Message::RedoCurrentSceneCommand)
            .until_said("Out of date")
            .push("Run")
            .until_said("BEFORE AND AFTER")
            .until_said("by 0.5 m")
            .until("the legend says which", |it| {
                shows(it, LEGEND, "After: Brawl")
            })
            .then(|editor| click(editor, LEGEND, "Before / After"))
            .until("it has flipped", |it| shows(it, LEGEND, "Before: Brawl"))
            .push("Open Page")
            .until_said("courtyard.html")
            .then(|_| {
                let longer = BRAWL.replace("25", "125");
                fs::write("data/game_types/brawl.gametype", longer).unwrap();
            })
            .then(|editor| click(editor, LEGEND, "Before / After"))
            .until_said("Out of date: the rules have changed")
            .push("Clear")
            .until("the grades are gone", |editor| {
                !labels(editor).iter().any(|it| it.0.contains("ungraded"))
            });
        project::edit(steps);
        let page = fs::read_to_string(".muster/playtest/courtyard.html").unwrap();
        assert!(page.contains("by 0.5 m"));
        assert!(fs::read(MAP).unwrap() == saved);
    });
}

#[test]
fn a_bad_spawn_is_explained_in_words_and_its_killer_is_shown() {
    project::alone(|| {
        let steps = explain(
            brawl(1)
                .then(|it| pick(it, PANEL, "Starts", "By the rules"))
                .wait(2)
                .then(|_| {
                    let safest = format!("{BRAWL}spawn_policy = 'safest'\n");
                    fs::write(
                        "data/game_types/brawl.gametype",
                        safest.replace("Brawl", "Safe"),
                    )
                    .unwrap();
                })
                .until_said("Safe")
                .push("Run")
                .until_said("Took"),
        )
        .then(|editor| {
            let selection = &editor.scenes.current_scene_entry_ref().selection;
            let start = &open_scene(editor).graph[selection.as_graph().unwrap().nodes[0]];
            assert!(start.has_script::<PlayerStart>());
            assert!(first_text(editor, ", chosen").starts_with(start.name()));
            assert!(shows(editor, PANEL, "policy safest") && shows(editor, PANEL, "down for"));
            assert!(
                shows(editor, PANEL, "the next best") || shows(editor, PANEL, "chance decided")
            );
        })
        .until("the victim and the killer are in view", |editor| {
            let has = |words| labels(editor).iter().any(|it| it.0.contains(words));
            has("Killer: ") && has("Victim: ")
        });
        project::edit(steps);
    });
}

#[cfg(unix)]
#[test]
fn the_match_to_watch_is_the_one_that_was_played_with_its_unsaved_edits() {
    use std::{cell::RefCell, ops::ControlFlow, rc::Rc};

    use fyrox_build_tools::CommandDescriptor;
    use fyrox_muster::{Content, net::MatchPlan, playtest::Playtest, rules::ChosenRules};

    project::alone(|| {
        let listed = Rc::new(RefCell::new(Vec::new()));
        let steps = brawl(1)
            .then(|editor| move_first_start(editor, Vector3::x() * 0.5))
            .push("Run")
            .until_said("Took");
        let steps = explain(steps)
            .then({
                let listed = listed.clone();
                move |editor| {
                    listed.replace(texts(editor, PANEL));
                    let build = &mut editor.settings.build;
                    build.profiles[build.selected_profile].run_command = CommandDescriptor {
                        command: "sh".into(),
                        args: vec!["-c".into(), "echo \"$@\" > a; mv a asked".into()],
                        environment_variables: Vec::new(),
                        skip_passthrough_marker: false,
                    };
                }
            })
            .then(|editor| click(editor, "Replay", "Watch This Match"))
            .until("the game is started", |_| fs::exists("asked").unwrap());
        project::edit(steps);

        let copy = ".muster/playtest/courtyard.rgs";
        let asked = fs::read_to_string("asked").unwrap();
        let start = format!("replay .muster/playtest/courtyard.replay --map {copy} --from=");
        assert!(asked.starts_with(&start), "{asked}");
        let content = Content::open(&project::game(), "data").unwrap();
        let mut plan = MatchPlan::new(content.load_map(copy).unwrap().map);
        let listing = content.game_types().find("brawl").unwrap();
        plan.rules = ChosenRules::of_game_type("brawl", &listing.game_type);
        let (schema, rules) = (content.game().rule_schema(), &mut plan.rules);
        schema
            .set(&mut rules.rules, &mut rules.game, "spawn_policy=random")
            .unwrap();
        (plan.bots, plan.limits.players) = (16, plan.limits.players.max(16));
        let mut test = Playtest::new(content.game().registry().clone(), plan);
        test.matches = 1..=1;
        for start in test.run(|_| ControlFlow::Continue(())).unwrap().starts {
            let (name, deaths) = (start.name, start.early_death_count);
            let counts = match start.figures.spawns {
                0 => "Nobody spawned here".into(),
                spawns => format!("{deaths} of {spawns} respawn"),
            };
            let is_its = |pair: &[String]| {
                pair[0].starts_with(&format!("{name}:")) && pair[1].starts_with(&counts)
            };
            assert!(listed.borrow().windows(2).any(is_its), "{name}: {counts}");
        }
    });
}

#[test]
fn playing_on_turns_a_suspicion_into_a_finding() {
    project::alone(|| {
        let rigged = "name = 'Rigged'\n[rules]\nteams = 2\ntime_limit_seconds = 1\ncountdown_seconds = 0\nflow.wins_on_time = 'red'\n";
        fs::write("data/game_types/rigged.gametype", rigged).unwrap();
        let steps = brawl(9)
            .choose("Rigged")
            .push("Run")
            .until_said("The Red side may have the advantage")
            .until_said("Play On")
            .wait(2)
            .then(|editor| click(editor, PANEL, &first_text(editor, "Play On")))
            .until_said("The Red side has the advantage")
            .then(|editor| {
                assert!(!shows(editor, PANEL, "(9 of 9)"));
                assert!(!shows(editor, PANEL, "BEFORE AND AFTER"));
            });
        project::edit(steps);
    });
}

#[test]
fn what_cannot_be_played_is_refused_in_words() {
    project::alone(|| {
        let write = |stem, rules| {
            let text = format!("name = '{stem}'\n[rules]\n{rules}");
            fs::write(format!("data/game_types/{stem}.gametype"), text).unwrap();
        };
        write("Pointless", "scoring.kill = 0");
        write("Moon", "zones.tag = 'moon'");
        let change_mode = |change: fn(&mut GameMode)| {
            move |editor: &mut Editor| {
                let open = editor.scenes.current_scene_controller_ref();
                let scene = open.downcast_ref::<GameScene>().unwrap().scene;
                let mode = first_with::<GameMode>(editor);
                let node = editor.engine.scenes[scene].graph.node_mut(mode);
                change(node.try_get_script_mut().unwrap());
                editor.message_sender.send(Message::ForceSync);
            }
        };
        let steps = brawl(1)
            .choose("Pointless")
            .push("Run")
            .until_said("Pointless cannot work:\n`score_goal`")
            .choose("Moon")
            .push("Run")
            .until_said("the map has no Zone tagged `moon`")
            .choose("Brawl")
            .then(change_mode(|mode| *mode.bot_controller = None))
            .push("Run")
            .until_said("set Bot Controller")
            .send(|| Message::NewScene)
            .push("Run")
            .until_said("The map does not load");
        project::edit(steps);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn stopping_closing_the_scene_and_closing_the_editor_each_end_the_threads() {
    fn is_playing() -> bool {
        let mut threads = fs::read_dir("/proc/self/task").unwrap().flatten();
        threads.any(|it| {
            fs::read_to_string(it.path().join("comm")).is_ok_and(|name| name.trim() == "playtest")
        })
    }
    project::alone(|| {
        let steps = brawl(10_000)
            .push("Run")
            .until("a match is over", |editor| {
                shows(editor, PANEL, " of 10000 over") && !shows(editor, PANEL, " 0 of 10000")
            })
            .push("Stop")
            .until_said("Took")
            .then(|_| assert!(!is_playing()))
            .push("Run")
            .until("it plays", |_| is_playing())
            .then(|editor| {
                let tab = editor.scenes.current_scene_entry_ref().id;
                editor.message_sender.send(Message::CloseScene(tab));
            })
            .until("it has stopped", |_| !is_playing())
            .until_said("Open a map")
            .open(MAP)
            .push("Run")
            .until("it plays again", |_| is_playing());
        project::edit(steps);
        assert!(!is_playing());
    });
}
