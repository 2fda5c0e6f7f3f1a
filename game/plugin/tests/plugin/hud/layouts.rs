//! HUDs that come from `.ui` files.

use fyrox::{
    asset::Resource,
    core::{
        algebra::Vector2,
        color::Color,
        futures::executor::block_on,
        visitor::{Visit, Visitor},
    },
    gui::{
        UserInterface, border::BorderBuilder, screen::ScreenBuilder,
        stack_panel::StackPanelBuilder, widget::WidgetBuilder,
    },
};
use fyrox_muster::{__internal::HudWidgetKind, net::Opening, testing::Hud, widgets::Countdown};

use super::sofa::{Sofa, WINDOW, bounds};
use crate::project::Project;

/// `ui`, after being saved to a file and loaded by the engine.
pub fn through_a_file(mut ui: UserInterface) -> Resource<UserInterface> {
    let (project, mut visitor) = (Project::new(), Visitor::new());
    ui.visit("Ui", &mut visitor).unwrap();
    project.write("ui/hud.ui", visitor.save_ascii_to_string());
    let content = project.reopened();
    block_on(content.resources().request("data/ui/hud.ui")).unwrap()
}

#[test]
fn a_restyled_countdown_works_deep_inside_a_file_and_stays_in_its_players_view() {
    let mut ui = UserInterface::new(WINDOW);
    let ctx = &mut ui.build_ctx();
    let count = Countdown::build(ctx);
    ctx[count].go_text = "Fight!".to_owned().into();
    ctx[count].look.accent = Color::GREEN.into();
    let stack = StackPanelBuilder::new(WidgetBuilder::new().with_child(count)).build(ctx);
    let border = BorderBuilder::new(WidgetBuilder::new().with_child(stack)).build(ctx);
    ScreenBuilder::new(WidgetBuilder::new().with_child(border)).build(ctx);

    let mut sofa = Sofa::open(Opening::WaitFor(1), |rules| rules.countdown_seconds = 1.0);
    (sofa.layout, sofa.place) = (Some(through_a_file(ui)), [960.0, 540.0, 960.0, 540.0]);
    sofa.sit("Ada");
    sofa.run(1.1);
    assert_eq!(sofa.says(0, "Countdown"), "Fight!");
    assert!(sofa.seats[0].hud.find("Scores").is_none());
    let (min, max) = bounds(&sofa.ink(0, "Countdown"));
    assert!((min.x.midpoint(max.x) - 1440.0).abs() < 8.0 && min.y > 540.0);
    let drawn = sofa.widget(0, "Countdown").render_data_set.borrow();
    assert!(
        drawn
            .draw_result
            .vertex_buffer
            .iter()
            .any(|corner| corner.color == Color::GREEN)
    );
}

#[test]
fn every_widget_shows_a_sample_in_a_file_and_none_of_it_in_a_game() {
    let mut ui = UserInterface::new(WINDOW);
    for kind in HudWidgetKind::all() {
        kind.build(&mut ui.build_ctx());
    }
    let file = through_a_file(ui);
    let mut game = UserInterface::new(WINDOW);
    game.update(WINDOW, 0.0, &Default::default());
    let root = game.root();
    let hud = Hud::new(&mut game, root, Some(&file));
    game.update(WINDOW, 0.0, &Default::default());
    let mut file = file.data_ref();
    file.update(Vector2::new(1280.0, 720.0), 0.0, &Default::default());
    for kind in HudWidgetKind::all() {
        let sample = file
            .nodes()
            .iter()
            .find(|node| node.name() == kind.name())
            .unwrap();
        let drawn = [sample, &game[hud.find(kind.name()).unwrap()]].map(|widget| {
            !widget
                .render_data_set
                .borrow()
                .draw_result
                .vertex_buffer
                .is_empty()
        });
        assert_eq!(drawn, [true, false], "{}", kind.name());
    }
}
