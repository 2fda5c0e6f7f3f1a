//! What `check` finds in a data folder.

use std::path::PathBuf;

use fyrox_muster::{
    check::{FindingCode, Report},
    scripts::{GameMode, PlayerStart},
};
use serde_json::json;

use super::yard::Yard;
use crate::project::*;

fn codes(report: &Report) -> Vec<FindingCode> {
    report.findings.iter().map(|finding| finding.code).collect()
}

fn sound_project() -> Project {
    let mut yard = Yard::new();
    yard.save();
    yard.project
}

#[test]
fn sound_data_has_no_findings() {
    let report = sound_project().reopened().check(&[], Some("solo"));
    assert!(
        report
            .to_string()
            .ends_with("Checked 4 files: 0 errors, 0 warnings.")
    );
    assert_eq!(
        serde_json::to_value(&report).unwrap(),
        json!({ "findings": [] })
    );
}

#[test]
fn each_fault_of_a_game_type_is_a_finding() {
    let project = sound_project();
    project.write(
        "game_types/bad.gametype",
        "name = 'Bad'\n[rules]\nteams = 99\nscore_gaol = 1",
    );
    let report = project.reopened().check(&[], Some("bad"));
    assert_eq!(codes(&report), [FindingCode::BadGameType; 2]);
    assert!(
        report.has_errors() && report.findings[1].message.contains("bad.gametype:4"),
        "{report}"
    );
}

#[test]
fn a_game_type_outside_its_folder_is_a_warning() {
    let project = sound_project();
    project.write("maps/lost.gametype", "name = 'Lost'");
    project.write("game_types/old/nested.gametype", "name = 'Nested'");
    let report = project.reopened().check(&[], None);
    assert_eq!(codes(&report), [FindingCode::StrayGameType; 2]);
    assert!(!report.has_errors());
}

#[test]
fn each_fault_of_a_map_has_its_code() {
    let project = sound_project();
    project.save("maps/a.rgs", |_| {});
    project.save("maps/b.rgs", |scene| {
        let mut start = PlayerStart::default();
        start.enabled = false.into();
        pivot(
            scene,
            named("Mode")
                .with_script(GameMode::default())
                .with_script(start),
        );
    });
    project.write("maps/c.rgs", "FTAX:2;");
    project.save("maps/d.rgs", |scene| {
        pivot(scene, named("Odd").with_script(Stranger {}));
    });

    use FindingCode::*;
    let report = project.reopened().check(&[], None);
    assert_eq!(
        codes(&report),
        [
            NoGameMode,
            NoStarts,
            NoStarts,
            BrokenScene,
            BrokenScript,
            NoGameMode,
            NoStarts
        ]
    );
}

#[test]
fn a_finding_serializes_with_its_file_and_node() {
    let mut yard = Yard::new();
    pivot(
        &mut yard.scene,
        named("Another").with_script(GameMode::default()),
    );
    let (report, project) = (yard.check(None), yard.project);
    let expected = json!({ "findings": [{
        "severity": "error",
        "code": "many_game_modes",
        "file": project.path("maps/yard.rgs"),
        "node": "Another",
        "message": report.findings[0].message,
    }] });
    assert_eq!(serde_json::to_value(&report).unwrap(), expected);
}

#[test]
fn a_broken_prefab_is_reported_once() {
    let project = sound_project();
    project.write("prefabs/pawn.rgs", "");
    assert_eq!(
        codes(&project.reopened().check(&[], None)),
        [FindingCode::BrokenAsset]
    );
}

#[test]
fn only_what_is_named_is_checked_and_a_wrong_name_is_an_error() {
    let project = sound_project();
    project.write("maps/broken.rgs", "");
    let check = |paths: &[PathBuf], game_type| codes(&project.reopened().check(paths, game_type));
    assert_eq!(
        check(
            &[
                project.path("game_types"),
                project.path("prefabs/pawn.rgs"),
                "solo".into()
            ],
            None
        ),
        []
    );
    assert_eq!(
        check(&[project.path("maps")], None),
        [FindingCode::BrokenScene]
    );
    assert_eq!(
        check(&["nowhere".into()], Some("nothing")),
        [FindingCode::BadGameType, FindingCode::NotFound]
    );
}

#[test]
fn rules_that_cannot_work_are_errors_and_a_match_without_end_is_a_warning() {
    let project = sound_project();
    project.write(
        "game_types/open.gametype",
        "name = 'Open'\nrules.score_goal = 0",
    );
    let report = project.reopened().check(&[], None);
    assert!(
        !report.has_errors() && report.to_string().contains("no way to end"),
        "{report}"
    );

    project.write(
        "game_types/odd.gametype",
        "name = 'Odd'\n[rules]\nflow.lives = 1\nzones.tag = 'hill'",
    );
    let report = project.reopened().check(&[], Some("odd"));
    let text = report.to_string();
    assert_eq!(
        text.matches("odd.gametype: Flow > Lives (`flow.lives`) needs rounds")
            .count(),
        1,
        "{text}"
    );
    assert!(
        codes(&report).contains(&FindingCode::MissingObjective),
        "{text}"
    );
}
