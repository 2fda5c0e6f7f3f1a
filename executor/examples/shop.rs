//! Sumo with a shop in its HUD, a camera of its own and some debris. B opens the shop.
//!
//! It needs the shop in Sumo's HUD, so run it on a copy of the data:
//!
//! ```text
//! cargo run --example shop -- save-hud COPY/ui/sumo_hud.ui
//! cargo run --example shop -- --data COPY --override-scene ring
//! ```

use std::{env, path::Path, process::ExitCode};

use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        pool::Handle,
    },
    gui::{
        HorizontalAlignment, Thickness, UserInterface, VerticalAlignment, button::ButtonBuilder,
        screen::ScreenBuilder, stack_panel::StackPanelBuilder, text::TextBuilder,
        widget::WidgetBuilder,
    },
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{OrthographicProjection, Projection},
        collider::{ColliderBuilder, ColliderShape},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        rigidbody::{RigidBody, RigidBodyBuilder},
    },
};
use fyrox_muster::{
    prelude::*,
    widgets::{NameTags, RequestButton, WidgetRequest},
};
use sumo::Push;

const SHOP: Action = Action::key("Shop", KeyCode::KeyB)
    .or_pad(PadButton::North)
    .in_menus();
const TAUNT: Action = Action::mouse("Taunt", MouseButton::Left).or_pad(PadButton::South);

fn main() -> ExitCode {
    if let [_, command, file] = &Vec::from_iter(env::args())[..]
        && command == "save-hud"
    {
        hud()
            .save(Path::new(file))
            .expect("the HUD cannot be saved");
        return ExitCode::SUCCESS;
    }
    let game = sumo::add_to(arena::game());
    game.mode::<ShopControls>(ModeKind::new::<Shop>("Sumo"))
        .run()
}

#[derive(Default)]
struct Shop;

impl Mode for Shop {
    fn request_received(&mut self, ctx: &mut Authority, request: &Request) -> HookResult {
        let asked = request.message.get::<WidgetRequest>();
        let points = match asked.as_ref().map(|it| (&*it.name, &*it.text)) {
            Some(("buy", "point")) => 1,
            Some(("sell", "point")) => -1,
            _ => 0,
        };
        ctx.add_score(request.player, points);
        Ok(())
    }
}

#[derive(Default)]
struct ShopControls {
    taunts: u32,
    is_flat: bool,
    debris: Option<Handle<RigidBody>>,
    debris_height: f32,
}

impl Controls for ShopControls {
    type Input = Push;
    const ACTIONS: &[Action] = &[SHOP, TAUNT];

    fn input(&mut self, ctx: &ControlsContext<'_>) -> Push {
        if ctx.devices.was_pressed(SHOP) {
            ctx.set_input_mode(match ctx.input_mode() {
                InputMode::Game => InputMode::Hud,
                _ => InputMode::Game,
            });
        }
        if ctx.was_clicked("Sell") {
            ctx.request(&WidgetRequest::new("sell", "point")).unwrap();
        }
        self.is_flat ^= ctx.was_clicked("View");
        self.taunts += u32::from(ctx.devices.was_pressed(TAUNT));
        Push {
            direction: ctx.devices.movement() * Vec2::new(-1.0, 1.0),
        }
    }

    fn viewpoint(&mut self, _: &ControlsContext<'_>) -> Option<Viewpoint> {
        let position = Vec3::new(0.0, 8.0, -9.0);
        let direction = -position.normalize();
        Some(Viewpoint::Outside(Eye {
            position,
            direction,
        }))
    }

    fn camera(&mut self, _: &ControlsContext<'_>, camera: &mut CameraAccess<'_>) {
        if self.is_flat {
            camera.projection = Some(Projection::Orthographic(OrthographicProjection::default()));
            camera.roll = 0.3;
        }
        let debris = *self.debris.get_or_insert_with(|| drop_debris(camera.scene));
        self.debris_height = camera.scene.graph[debris].global_position().y;
    }

    fn hud(&mut self, ctx: &ControlsContext<'_>, hud: &mut HudAccess<'_>) {
        hud.set_visible("Shop", ctx.input_mode() == InputMode::Hud);
        let score = ctx.player(ctx.me).map_or(0, |me| me.tally.score);
        let view = if self.is_flat { "flat" } else { "deep" };
        hud.set_text(
            "Status",
            &format!("score {score}, taunts {}, {view}", self.taunts),
        );
        hud.set_text("Debris", &format!("debris at {:.1}", self.debris_height));
    }
}

fn drop_debris(scene: &mut Scene) -> Handle<RigidBody> {
    let graph = &mut scene.graph;
    let cube = SurfaceData::make_cube(Matrix4::identity());
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build();
    let mesh = MeshBuilder::new(BaseBuilder::new())
        .with_surfaces(vec![surface])
        .build(graph);
    let shape = ColliderShape::cuboid(0.5, 0.5, 0.5);
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(shape)
        .build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(mesh).with_child(collider));
    let body = body.build(graph);
    graph[body].set_position(Vec3::new(2.5, 2.0, 0.0).into());
    body
}

/// What a designer would make in the editor.
fn hud() -> UserInterface {
    let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
    let tags = NameTags::build(&mut ui.build_ctx());
    let buy = RequestButton::build(&mut ui.build_ctx());
    ui[buy].label = String::from("Buy").into();
    ui[buy].request_name = String::from("buy").into();
    ui[buy].request_text = String::from("point").into();

    let ctx = &mut ui.build_ctx();
    let named = |name| {
        WidgetBuilder::new()
            .with_name(name)
            .with_margin(Thickness::uniform(6.0))
    };
    let buttons = ["Sell", "View"].map(|name| {
        let button = ButtonBuilder::new(named(name).with_width(220.0).with_height(44.0));
        let label = TextBuilder::new(WidgetBuilder::new())
            .with_text(name)
            .with_font_size(20.0.into())
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .with_vertical_text_alignment(VerticalAlignment::Center);
        button.with_content(label.build(ctx)).build(ctx).to_base()
    });
    let shop = named("Shop")
        .with_horizontal_alignment(HorizontalAlignment::Center)
        .with_vertical_alignment(VerticalAlignment::Center)
        .with_children(buttons)
        .with_child(buy);
    let shop = StackPanelBuilder::new(shop).build(ctx);
    let lines = ["Status", "Debris"].map(|name| {
        let text = TextBuilder::new(named(name)).with_font_size(24.0.into());
        text.build(ctx).to_base()
    });
    let lines = StackPanelBuilder::new(WidgetBuilder::new().with_children(lines)).build(ctx);
    let all = WidgetBuilder::new()
        .with_child(tags)
        .with_child(lines)
        .with_child(shop);
    ScreenBuilder::new(all).build(ctx);
    ui
}
