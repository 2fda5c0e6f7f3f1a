//! Lays out the HUDs of the example games.

use fyrox::{
    core::{
        algebra::Vector2,
        pool::Handle,
        visitor::{Visit, Visitor},
    },
    graph::SceneGraph,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, grid::GridBuilder,
        widget::WidgetBuilder,
    },
};
use fyrox_muster::{
    testing::Hud,
    widgets::{
        Crosshair, DamageDirection, Gauge, HitMarker, NameTags, ResultsTable, Scoreboard,
        WinnerBanner,
    },
};

use crate::{DataFolder, Outcome, data_folder::uuid_of};

/// From the edge of the view to a gauge.
const MARGIN: f32 = 16.0;

pub fn write(data: &DataFolder) -> Outcome {
    save(data, "ui/arena_hud.ui", arena())?;
    save(data, "ui/car_ball_hud.ui", car_ball())?;
    save(data, "ui/sumo_hud.ui", sumo())
}

/// The standard HUD and its screen.
fn standard() -> (UserInterface, Handle<UiNode>) {
    let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
    let view = Hud::build_standard(&mut ui.build_ctx());
    // In the editor these three would hide the countdown and the crosshair.
    for widget in ui.linear_iter_mut() {
        if let Some(table) = widget.cast_mut::<Scoreboard>() {
            table.shows_sample = false.into();
        } else if let Some(table) = widget.cast_mut::<ResultsTable>() {
            table.shows_sample = false.into();
        } else if let Some(banner) = widget.cast_mut::<WinnerBanner>() {
            banner.shows_sample = false.into();
        }
    }
    (ui, view)
}

fn arena() -> UserInterface {
    let (mut ui, view) = standard();
    let ctx = &mut ui.build_ctx();
    let soldier = WidgetBuilder::new()
        .with_name("Soldier")
        .with_children(gauges(ctx));
    let own = [
        DamageDirection::build(ctx).to_base(),
        Crosshair::build(ctx).to_base(),
        HitMarker::build(ctx).to_base(),
        GridBuilder::new(soldier).build(ctx).to_base::<UiNode>(),
    ];
    // Behind the standard widgets, so that the scoreboard covers them.
    for widget in own.into_iter().rev() {
        ui.link_nodes(widget, view, true);
    }
    ui
}

fn gauges(ctx: &mut BuildContext<'_>) -> [Handle<UiNode>; 4] {
    let health = Gauge::build(ctx);
    ctx[health].set_name("Health");
    let vehicle = Gauge::build(ctx);
    ctx[vehicle].caption = String::from("Buggy").into();
    ctx[vehicle].set_name("Vehicle").set_margin(Thickness {
        left: MARGIN,
        ..Thickness::bottom(MARGIN + 66.0)
    });
    let mut counter = |name: &str, caption: &str, width, right| {
        let handle = Gauge::build(ctx);
        let gauge = &mut ctx[handle];
        (gauge.caption, gauge.is_counted) = (caption.to_owned().into(), true.into());
        gauge.set_name(name).set_width(width);
        gauge.set_horizontal_alignment(HorizontalAlignment::Right);
        gauge.set_margin(Thickness {
            right,
            ..Thickness::bottom(MARGIN)
        });
        handle
    };
    let ammunition = counter("Ammunition", "Rifle", 204.0, MARGIN);
    let grenades = counter("Grenades", "Grenades", 116.0, MARGIN + 210.0);
    [health, vehicle, ammunition, grenades].map(Handle::to_base)
}

fn car_ball() -> UserInterface {
    let (mut ui, view) = standard();
    for tags in ui
        .linear_iter_mut()
        .filter_map(UiNode::cast_mut::<NameTags>)
    {
        (tags.lift, tags.opponent_range) = (1.0.into(), 40.0.into());
    }
    let ctx = &mut ui.build_ctx();
    let boost = Gauge::build(ctx);
    ctx[boost].caption = "Boost".to_owned().into();
    ctx[boost].set_name("Boost");
    ui.link_nodes(boost.to_base::<UiNode>(), view, true);
    ui
}

fn sumo() -> UserInterface {
    let (mut ui, _) = standard();
    for tags in ui
        .linear_iter_mut()
        .filter_map(UiNode::cast_mut::<NameTags>)
    {
        // A ball's origin is its middle, and the camera is far above the ring.
        (tags.lift, tags.opponent_range) = (0.8.into(), 60.0.into());
    }
    ui
}

/// Saves as text, as the editor does, with the ids that the engine draws at random made lasting.
fn save(data: &DataFolder, asset: &str, mut ui: UserInterface) -> Outcome {
    let material = ui.standard_material.clone();
    for (index, widget) in ui.linear_iter_mut().enumerate() {
        widget.id = uuid_of(&format!("{index} {asset}"));
        widget.material = material.clone().into();
    }
    let mut visitor = Visitor::new();
    ui.visit("Ui", &mut visitor)?;
    let (drawn, lasting) = (
        material.resource_uuid(),
        uuid_of(&format!("material {asset}")),
    );
    let text = visitor
        .save_ascii_to_string()
        .replace(&drawn.to_string(), &lasting.to_string());
    data.save::<UserInterface>(asset, text.as_bytes())?;
    Ok(())
}
