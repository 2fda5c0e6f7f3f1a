//! The announcer's file, as the game, `check` and the editor read and write it.

use std::fs;

use fyrox::{
    core::{TypeUuidProvider, futures::executor::block_on},
    scene::sound::SoundBufferResource,
};
use fyrox_muster::{
    Announcer, Content, Cue,
    check::{FindingCode, Severity},
};

use crate::project::{Project, game};

/// A mono WAV file.
fn wav(rate: u32, samples: u32) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let parts: [Vec<u8>; 7] = [
        b"RIFF".into(),
        words(&[36 + 2 * samples]),
        b"WAVEfmt ".into(),
        words(&[16, 0x1_0001, rate, 2 * rate, 0x10_0002]),
        b"data".into(),
        words(&[2 * samples]),
        vec![1; 2 * samples as usize],
    ];
    parts.concat()
}

fn project(text: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    project.write(Announcer::FILE, text);
    project.write("sounds/départ.wav", wav(8000, 4000));
    project.write("sounds/click.WAV", wav(44_100, 100));
    project
}

fn cues(announcer: &Announcer) -> Vec<Cue> {
    let has_sound = |&cue: &Cue| announcer.sound(cue).is_some();
    Cue::all().filter(has_sound).collect()
}

#[test]
fn a_project_without_an_announcer_is_silent_and_has_the_usual_losing_text() {
    let (announcer, errors) = Project::new().content.announcer();
    assert!(errors.is_empty() && cues(&announcer).is_empty());
    assert_eq!(announcer.losing_text, "You Lose");
}

#[test]
fn the_shipped_announcer_has_every_sound() {
    let content = Content::open(&game(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../data"));
    let (announcer, errors) = content.unwrap().announcer();
    assert!(errors.is_empty(), "{errors:?}");
    assert_eq!(cues(&announcer), Vec::from_iter(Cue::all()));
}

#[test]
fn a_file_from_windows_gives_its_text_and_its_sounds_however_short() {
    let text = "\u{feff}losing_text = 'Défaite'\r\n[sounds]\r\nstart = 'sounds\\départ.wav'\r\n\
                countdown_tick = 'sounds/click.WAV'\r\ntied = ''\r\n";
    let (announcer, errors) = project(text).reopened().announcer();
    assert!(errors.is_empty(), "{errors:?}");
    assert_eq!(announcer.losing_text, "Défaite");
    assert_eq!(cues(&announcer), [Cue::CountdownTick, Cue::Start]);
}

#[test]
fn a_broken_file_is_explained_and_leaves_the_default_announcer() {
    let long_text = format!("losing_text = '{}'", "a".repeat(101));
    let huge = "#".repeat(70_000);
    let cases: [(&[u8], &str); 12] = [
        (b"format = 1\nlosing_text = ", "line 2: "),
        (b"novelty = 1\nformat = 2", "has format 2"),
        (b"format = 'one'", "`format` must be 1"),
        (b"\nloosing_text = 'x'", "line 2: `loosing_text`"),
        (b"losing_text = 3", "`losing_text` must be text"),
        (long_text.as_bytes(), "at most 100 characters"),
        (b"[sounds]\n\nbegin = ''", "line 3: `begin` is not one of"),
        (b"sounds.tied = '../../x.wav'", "inside the data folder"),
        (b"sounds.tied = '/x.wav'", "inside the data folder"),
        (b"sounds.tied = 'maps/yard.rgs'", ".wav or .ogg"),
        (b"losing_text = 'Verl\xf6ren'", "UTF-8"),
        (huge.as_bytes(), "larger than 64 KiB"),
    ];
    let project = Project::new();
    for (text, wanted) in cases {
        project.write(Announcer::FILE, text);
        assert_eq!(project.content.announcer().0, Announcer::default());
        let report = project.content.check(&[], None);
        let [finding] = &report.findings[..] else {
            panic!("{wanted}: {report}");
        };
        assert_eq!(finding.code, FindingCode::BadAnnouncer);
        assert!(finding.message.starts_with(&finding.file));
        assert!(finding.message.contains(wanted), "{wanted}: {report}");
    }
}

#[test]
fn a_missing_or_damaged_sound_is_named_and_the_others_still_play() {
    let project = project(
        "[sounds]\nstart = 'sounds/départ.wav'\nlead_taken = 'gone.wav'\nlead_lost = 'text.ogg'\n\
         tied = 'empty.wav'\ngame_over = 'no_rate.wav'",
    );
    project.write("text.ogg", "not a sound");
    project.write("empty.wav", wav(8000, 0));
    project.write("no_rate.wav", wav(0, 4000));
    let content = project.reopened();
    assert_eq!(cues(&content.announcer().0), [Cue::Start]);
    let report = content.check(&[project.path(Announcer::FILE)], None);
    let wanted = [
        "`lead_taken`: there is no gone.wav",
        "`lead_lost`: text.ogg cannot be played",
        "`tied`: empty.wav cannot be played",
        "`game_over`: no_rate.wav cannot be played",
    ];
    assert_eq!(report.findings.len(), wanted.len(), "{report}");
    for (finding, wanted) in report.findings.iter().zip(wanted) {
        assert!(finding.message.contains(wanted), "{report}");
    }
}

#[test]
fn check_says_that_an_announcer_by_another_name_is_not_used() {
    let project = Project::new();
    project.write("sounds/unnamed.announcer", "");
    let findings = project.content.check(&[], None).findings;
    let kinds = Vec::from_iter(findings.iter().map(|found| (found.code, found.severity)));
    assert_eq!(kinds, [(FindingCode::StrayAnnouncer, Severity::Warning)]);
}

#[test]
fn a_new_announcer_from_the_asset_browser_saves_and_loads() {
    let project = Project::new();
    let uuid = <Announcer as TypeUuidProvider>::type_uuid();
    let state = project.content.resources().state();
    let mut new = state.constructors_container.try_create(&uuid).unwrap();
    drop(state);
    new.save(&project.path(Announcer::FILE)).unwrap();
    let (announcer, errors) = project.reopened().announcer();
    assert_eq!((announcer, errors.len()), (Announcer::default(), 0));
}

#[test]
fn saving_keeps_comments_and_missing_sounds_and_refuses_what_would_not_load() {
    let project = project("# Ours\nlosing_text = 'Lost' # short\n\n[sounds]\ntied = 'gone.wav'\n");
    let (content, file) = (project.reopened(), project.path(Announcer::FILE));
    let resources = content.resources();
    let asset = block_on(resources.request::<Announcer>("data/announcer.announcer")).unwrap();
    asset.data_ref().losing_text = "Try \"harder\"".into();
    asset.data_ref().start = Some(resources.request("data/sounds/départ.wav"));
    asset.save(&file).unwrap();

    let text = fs::read_to_string(&file).unwrap();
    for kept in ["# Ours\n", "# short\n", "tied = \"gone.wav\"", "format = 1"] {
        assert!(text.contains(kept), "{text}");
    }
    let (announcer, _) = project.reopened().announcer();
    assert_eq!(announcer.losing_text, "Try \"harder\"");
    assert_eq!(cues(&announcer), [Cue::Start]);

    asset.data_ref().game_over = Some(SoundBufferResource::default());
    let error = asset.save(&file).unwrap_err().to_string();
    assert!(error.contains("`game_over`"), "{error}");
    asset.data_ref().game_over = None;
    asset.data_ref().losing_text = "a".repeat(101);
    assert!(asset.save(&file).is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
}
