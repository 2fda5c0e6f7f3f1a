//! What `check` finds in language files, and that they are no part of what peers compare.

use super::project_with;
use crate::project::Project;

/// The lines of the report that are about translations.
fn findings(project: &Project) -> Vec<String> {
    let report = project.reopened().check(&[], None).to_string();
    let folder = project.path("languages").display().to_string();
    let lines = report.lines().filter(|it| it.contains("_translation]"));
    lines
        .map(|it| it.replace(&folder, "").replace('\\', "/"))
        .collect()
}

#[test]
fn each_fault_is_named_with_its_file_and_line() {
    let german = "value-on = An\nvalue-of = Aus\nvalue-none = { $\nvalue-on = Ein\n\
        net-rate = { $valeu }\nnet-ping = { -brand }\nnet-in = { NUMBER(1) }\n\
        key-f1 = Hilfe\nown = Eigen\nrule-game-gravity = Schwere\nnet-out =\n  .label = Aus";
    let project = project_with(&[
        ("de/a.ftl", german),
        ("en/a.ftl", "own = { value-on }"),
        ("German/a.ftl", ""),
    ]);
    project.write("languages/en/b.ftl", b"own = \xe4");
    let expected = [
        "warning[stray_translation]: /German/a.ftl: is not used",
        "error[bad_translation]: /de/a.ftl:3: this entry is not valid Fluent",
        "warning[unknown_translation]: /de/a.ftl:2: `value-of` is not a key",
        "warning[bad_translation]: /de/a.ftl:4: `value-on` is also in /de/a.ftl",
        "warning[bad_translation]: /de/a.ftl:5: `net-rate` uses `$valeu`",
        "error[bad_translation]: /de/a.ftl:6: `net-ping` refers to `brand`",
        "error[bad_translation]: /de/a.ftl:7: `net-in` calls `NUMBER`",
        "error[bad_translation]: /de/a.ftl:11: `net-out` has only attributes",
        "warning[missing_translation]: /de: lacks ",
        "error[bad_translation]: /en/b.ftl: is not UTF-8",
    ];
    let found = findings(&project);
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_regions_english_lacks_nothing() {
    let project = project_with(&[("en-GB/a.ftl", "value-none = Nought")]);
    assert_eq!(findings(&project), [""; 0]);
}

#[test]
fn language_files_do_not_change_a_maps_digest() {
    let project = Project::new();
    project.save_map(project.mode_with_pawn(), |_| {});
    let digest = || {
        project
            .reopened()
            .digest(project.path("maps/yard.rgs"))
            .unwrap()
    };
    let before = digest();
    project.write("languages/de/a.ftl", "map-yard = Hof");
    assert_eq!(digest(), before);
}
