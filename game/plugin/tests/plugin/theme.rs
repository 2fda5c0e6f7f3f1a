//! The theme's file and the maps' cards, as the game, `check` and the editor read and write them.

use std::fs;

use fyrox::core::{color::Color, futures::executor::block_on};
use fyrox_muster::{
    Content,
    map::MapCard,
    scripts::GameMode,
    theme::{Screen, Theme},
};

use crate::project::{Project, game};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data");

fn project(text: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    project.write(Theme::FILE, text);
    let icon = fs::read(format!("{DATA}/game_types/slayer.png"));
    project.write("ui/écu.png", icon.unwrap());
    project
}

#[test]
fn a_project_without_a_theme_has_the_neutral_one() {
    let (theme, errors) = Project::new().content.theme();
    assert!(errors.is_empty() && theme == Theme::default());
    assert!(theme.logo.is_none() && theme.screen(Screen::MainMenu).is_none());
}

#[test]
fn the_shipped_theme_and_the_shipped_maps_have_their_pictures() {
    let content = Content::open(&game(), DATA).unwrap();
    let (theme, errors) = content.theme();
    assert!(errors.is_empty(), "{errors:?}");
    assert!(theme.logo.unwrap().is_ok() && theme.sounds.accept.unwrap().is_ok());
    for stem in content.maps() {
        let card = content.map_card(content.find_map(&stem).unwrap()).unwrap();
        assert!(!card.display_name.is_empty() && !card.description.is_empty());
        block_on(card.picture.unwrap()).unwrap();
    }
}

#[test]
fn a_file_from_windows_sets_what_it_names_and_leaves_the_rest_neutral() {
    let text =
        "\u{feff}title = 'Mêlée'\r\nlogo = 'ui\\écu.png'\r\n[colors]\r\naccent = '#FF8800'\r\n";
    let (theme, errors) = project(text).reopened().theme();
    assert!(errors.is_empty(), "{errors:?}");
    assert_eq!(theme.title, "Mêlée");
    assert!(theme.logo.unwrap().is_ok());
    assert_eq!(theme.colors.accent, Color::opaque(255, 136, 0));
    assert_eq!(theme.colors.text, Theme::default().colors.text);
}

#[test]
fn a_broken_file_is_explained_and_leaves_the_neutral_theme() {
    let long = format!("tagline = '{}'", "a".repeat(101));
    for (text, said) in [
        ("format = 2\nnew = 1", "has format 2"),
        ("title = 'A'\ntitle = ", "line 2"),
        ("title = 7", "`title` must be text"),
        (&long, "at most 100 characters"),
        ("[colours]", "the table `[colors]`"),
        ("colors = 'red'", "`colors` does not belong here"),
        ("[colors]\n\nacent = '#ffffff'", "line 3: `acent`"),
        ("colors.text = 'white'", "`colors.text` must be a colour"),
        ("colors.text = '#+fffff'", "`colors.text` must be a colour"),
        ("logo = '../crest.png'", "inside the data folder"),
        ("fonts.bold = 'ui/écu.png'", "(.ttf, .otf)"),
    ] {
        let project = project(text);
        let (theme, errors) = project.content.theme();
        assert_eq!(theme, Theme::default());
        assert!(
            errors[0].to_string().contains(said),
            "{text}: {}",
            errors[0]
        );
        assert!(project.content.check(&[], None).to_string().contains(said));
    }
}

#[test]
fn an_asset_that_is_missing_or_damaged_is_named_and_left_out() {
    let project = project(
        "title = 'Kept'\nlogo = 'gone.png'\nbackground = 'bad.png'\nfonts.bold = 'bad.ttf'\n\
         sounds.back = 'bad.wav'\nscreens.lobby = 'bad.ui'",
    );
    for kind in ["png", "ttf", "wav", "ui"] {
        project.write(&format!("bad.{kind}"), "not what it says");
    }
    let (theme, errors) = project.reopened().theme();
    let mut expected = Theme::default();
    expected.title = "Kept".into();
    assert_eq!(theme, expected);
    let said = Vec::from_iter(errors.iter().map(ToString::to_string));
    assert_eq!(said.len(), 5, "{said:?}");
    assert!(said[0].contains("`logo`: there is no gone.png"), "{said:?}");
    assert!(said[4].contains("`screens.lobby`: bad.ui does not load"));
}

#[test]
fn saving_keeps_comments_and_assets_and_refuses_what_would_not_load() {
    let project = project("# Ours\nlogo = 'ui/écu.png' # The shield\n");
    let (content, file) = (project.reopened(), project.path(Theme::FILE));
    let theme = block_on(content.resources().request::<Theme>("data/menus.theme")).unwrap();
    theme.data_ref().colors.accent = Color::opaque(1, 2, 3);
    theme.save(&file).unwrap();
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains("# Ours\nlogo = \"ui/écu.png\" # The shield"));
    assert_eq!(content.theme().0, *theme.data_ref());

    theme.data_ref().title = "a".repeat(101);
    let refusal = theme.save(&file).unwrap_err().to_string();
    assert!(refusal.contains("`title` must be"), "{refusal}");
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn a_maps_card_is_plain_text_and_an_older_map_has_an_empty_one() {
    let project = Project::new();
    let mut mode = GameMode::default();
    mode.display_name = "The \"Old\"\nYard".to_owned().into();
    project.save_map(mode, |_| {});
    let card = project.content.map_card(project.path("maps/yard.rgs"));
    assert_eq!(card.unwrap().display_name, "The \"Old\" Yard");

    let old = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/stored/1/data/maps/yard.rgs"
    );
    assert_eq!(project.content.map_card(old).unwrap(), MapCard::default());
    project.write("maps/cut.rgs", &fs::read(old).unwrap()[..900]);
    assert!(
        project
            .content
            .map_card(project.path("maps/cut.rgs"))
            .is_err()
    );
}

#[test]
fn a_screen_that_contains_itself_is_reported_and_left_out() {
    use fyrox::gui::{UserInterface, UserInterfaceResourceExtension};

    let project = project("[screens]\nmain_menu = 'ui/menu.ui'\n");
    let file = project.path("ui/menu.ui");
    UserInterface::default().save(&file).unwrap();
    project.write(
        "ui/menu.ui.meta",
        "(resource_id: \"7a1f0c52-3b64-4e8d-9c21-5d0e6f4a8b13\")",
    );
    let (theme, errors) = project.reopened().theme();
    assert!(errors.is_empty(), "{errors:?}");

    let mut looped = UserInterface::default();
    theme
        .screen(Screen::MainMenu)
        .unwrap()
        .instantiate(&mut looped);
    looped.save(&file).unwrap();
    let (theme, errors) = project.reopened().theme();
    assert!(theme.screen(Screen::MainMenu).is_none());
    assert!(
        errors[0].to_string().contains("an instance of itself"),
        "{errors:?}"
    );
}
