//! A match, and one interface that has a HUD for each of some players.

use std::sync::Arc;

use fyrox::{
    asset::Resource,
    core::{algebra::Vector2, pool::Handle},
    gui::{UiNode, UserInterface, grid::GridBuilder, widget::WidgetBuilder},
};
use fyrox_muster::{
    Death, Eye, HudAccess, Mode, ModeKind, NewPlayer, PlayerIndex, Registry, Team, Transform, Vec2,
    Vec3,
    language::Translations,
    map::{Button, Collider, MapBuilder, ModeSettings, Prefab, Shape},
    net::{MatchPlan, Opening, ServerSettings},
    objective::{Area, Objective},
    rules::Rules,
    spawn::Start,
    testing::{ClientId, Harness, Hud, HudFrame, NewClient},
};

pub const WINDOW: Vector2<f32> = Vector2::new(1920.0, 1080.0);
/// Every camera is here, and looks along +Z at a wall from x = 4 to x = 12.
pub const EYE: Eye = Eye {
    position: Vec3::new(0.0, 1.6, -10.0),
    direction: Vec3::Z,
};

#[derive(Default)]
struct Plain;

impl Mode for Plain {}

pub struct Seat {
    pub client: ClientId,
    pub hud: Hud,
    pub panel: Handle<UiNode>,
    pub watching: Option<PlayerIndex>,
    pub shows_scoreboard: bool,
    events_seen: usize,
}

pub struct Sofa {
    pub game: Harness,
    pub ui: UserInterface,
    pub seats: Vec<Seat>,
    /// What the next HUD is copied from.
    pub layout: Option<Resource<UserInterface>>,
    /// Where the next HUD goes: left, top, width and height.
    pub place: [f32; 4],
    pub translations: Translations,
}

impl Sofa {
    pub fn open(opening: Opening, change: impl FnOnce(&mut Rules)) -> Self {
        Self::open_in(MapBuilder::new("yard"), opening, change)
    }

    /// The same in a scene that has more in it.
    pub fn open_in(
        mut scene: MapBuilder,
        opening: Opening,
        change: impl FnOnce(&mut Rules),
    ) -> Self {
        let block = |half| Collider::new(Shape::cuboid(half).unwrap());
        scene.solid(block(Vec3::new(300.0, 1.0, 300.0)).at(Vec3::NEG_Y));
        scene.solid(block(Vec3::new(4.0, 4.0, 0.5)).at(Vec3::new(8.0, 4.0, 0.0)));
        for number in 0..64_u8 {
            let behind = Vec3::new(f32::from(number) * 3.0, 0.0, -50.0);
            scene.start(Start::new(format!("start {number}"), Transform::at(behind)));
        }
        place_objectives(&mut scene);
        let mut lever = Button::default();
        (lever.label, lever.hold) = ("Pull".into(), 1.0);
        let far_off = Transform::at(Vec3::new(100.0, 0.5, 100.0));
        scene.place(Prefab::new("lever").with(lever), far_off);
        let mut settings = ModeSettings::default();
        settings.pawn = Some(scene.prefab(Prefab::new("pawn")));
        settings.limits.players = 64;
        change(&mut settings.rules.rules);
        scene.game_mode("mode", settings);
        let mut plan = MatchPlan::new(Arc::new(scene.build().unwrap()));
        plan.opening = opening;
        let registry = Registry::new("test", "1").with_mode(ModeKind::new::<Plain>("plain"));
        Self {
            game: Harness::new(registry, ServerSettings::default(), plan).unwrap(),
            ui: UserInterface::new(WINDOW),
            seats: Vec::new(),
            layout: None,
            translations: Translations::default(),
            place: [0.0, 0.0, 1280.0, 720.0],
        }
    }

    pub fn playing(change: impl FnOnce(&mut Rules)) -> Self {
        Self::open(Opening::Direct, change)
    }

    /// Joins someone, gives them a HUD, and gives their seat's number.
    pub fn sit(&mut self, visitor: impl Into<NewClient>) -> usize {
        let client = self.game.join(visitor);
        let [left, top, width, height] = self.place;
        let panel = WidgetBuilder::new().with_desired_position(Vector2::new(left, top));
        let panel = GridBuilder::new(panel.with_width(width).with_height(height));
        let panel = panel.build(&mut self.ui.build_ctx()).to_base();
        let hud = Hud::new(&mut self.ui, panel, self.layout.as_ref());
        self.seats.push(Seat {
            client,
            hud,
            panel,
            watching: None,
            shows_scoreboard: false,
            events_seen: 0,
        });
        self.run(0.4);
        self.seats.len() - 1
    }

    /// Seats someone who has no machine.
    pub fn add(&mut self, name: &str) -> PlayerIndex {
        self.game
            .act(|game| game.add_player(NewPlayer::named(name)))
            .unwrap()
    }

    pub fn player(&self, seat: usize) -> PlayerIndex {
        self.game.player(self.seats[seat].client).unwrap()
    }

    pub fn kill(
        &mut self,
        victim: PlayerIndex,
        killer: impl Into<Option<PlayerIndex>>,
        cause: &'static str,
    ) {
        self.game.act(|game| {
            let killer = killer
                .into()
                .map(|killer| game.player(killer).unwrap().combatant());
            game.kill(game.pawn_of(victim).unwrap(), Death::new(cause).by(killer));
        });
        self.run(0.3);
    }

    pub fn put(&mut self, player: PlayerIndex, x: f32, z: f32) {
        let place = Transform::at(Vec3::new(x, 0.0, z));
        self.game
            .act(|game| game.teleport(game.pawn_of(player).unwrap(), place));
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds * 60.0).round() as u32 {
            self.game.advance(1).unwrap();
            self.read();
            self.lay_out();
        }
    }

    /// Lets every HUD read the match.
    pub fn read(&mut self) {
        let project = |point: Vec3| {
            let to = point - EYE.position;
            (to.z > 0.0).then(|| 0.5 - Vec2::new(to.x * 0.4, to.y * 0.7) / to.z)
        };
        for seat in &mut self.seats {
            let (client, events) = (
                self.game.client(seat.client),
                self.game.client_events(seat.client),
            );
            let Some((world, me)) = client.world().zip(self.game.player(seat.client)) else {
                continue;
            };
            let mut frame = HudFrame::new(world, me);
            frame.now = client.input_now().unwrap_or(frame.now);
            frame.events = &events[std::mem::replace(&mut seat.events_seen, events.len())..];
            (frame.dt, frame.eye, frame.project) = (1.0 / 60.0, EYE, &project);
            (frame.watching, frame.shows_scoreboard) = (seat.watching, seat.shows_scoreboard);
            frame.translations = &self.translations;
            frame.losing_text = "Better luck";
            seat.hud.update(&mut self.ui, &frame);
        }
    }

    pub fn lay_out(&mut self) {
        self.ui.update(WINDOW, 1.0 / 60.0, &Default::default());
    }

    pub fn access(&mut self, seat: usize) -> HudAccess<'_> {
        self.seats[seat].hud.access(&mut self.ui)
    }

    pub fn widget(&self, seat: usize, name: &str) -> &UiNode {
        &self.ui[self.seats[seat].hud.find(name).unwrap()]
    }

    /// What a widget says, with `|` between its texts.
    pub fn says(&self, seat: usize, name: &str) -> String {
        Hud::texts(&self.ui, self.widget(seat, name).handle()).join("|")
    }

    /// The corners of the triangles that a widget last drew, in the window.
    pub fn ink(&self, seat: usize, name: &str) -> Vec<Vec2> {
        let widget = self.widget(seat, name);
        let drawn = widget.render_data_set.borrow();
        let corners = drawn.draw_result.vertex_buffer.iter();
        let corners = corners.map(|corner| {
            widget
                .visual_transform()
                .transform_point(&corner.pos.into())
        });
        corners
            .map(|corner| Vec2::new(corner.x, corner.y))
            .collect()
    }
}

/// Two zones, and for each of two teams a flag on its base. Blue's is ahead of the camera.
pub fn place_objectives(scene: &mut MapBuilder) {
    use fyrox_muster::objective::ObjectiveKind::*;
    for (kind, name, tag, side, [x, z]) in [
        (Zone, "A", "hill", None, [40.0, 0.0]),
        (Zone, "B", "hill", None, [-10.0, -30.0]),
        (Checkpoint, "Gate", "gate", None, [30.0, 30.0]),
        (Checkpoint, "Arch", "gate", None, [-30.0, 30.0]),
        (Item, "Red Flag", "flag", Some(Team::RED), [0.0, -30.0]),
        (Item, "Blue Flag", "flag", Some(Team::BLUE), [0.0, 20.0]),
        (
            Destination,
            "Red Base",
            "base",
            Some(Team::RED),
            [0.0, -30.0],
        ),
        (
            Destination,
            "Blue Base",
            "base",
            Some(Team::BLUE),
            [0.0, 20.0],
        ),
    ] {
        let area = Area::Cylinder {
            radius: 2.0,
            height: 2.0,
        };
        let part = Objective::new(kind, name, tag, area).on_side(side);
        scene.place(
            Prefab::new(name).with(part),
            Transform::at(Vec3::new(x, 0.0, z)),
        );
    }
}

/// The corners of the box round `points`.
pub fn bounds(points: &[Vec2]) -> (Vec2, Vec2) {
    let grow = |(min, max): (Vec2, Vec2), &point| (min.min(point), max.max(point));
    points
        .iter()
        .fold((Vec2::INFINITY, Vec2::NEG_INFINITY), grow)
}
