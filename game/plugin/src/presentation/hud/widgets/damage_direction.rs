//! Where harm came from.

use glam::Vec3;
use muster_world::Eye;

use super::prelude::*;

/// Arrowheads round the middle of the widget that [point](crate::HudAccess::point_at) at where
/// damage came from, and keep pointing there as the player turns. Up is ahead.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c5017173-9e2c-4157-8c5b-c270c7fd9727")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct DamageDirection {
    /// Its size, which is the radius of the ring, and its colours. It is drawn in the accent colour.
    pub look: HudLook,

    /// Seconds for which an arrowhead stays.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub seconds: InheritableVariable<f32>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Vec<Pointer>,
}

hud_widget!(
    DamageDirection,
    "Damage Direction",
    Center,
    Center,
    [0.0; 4]
);

impl Default for DamageDirection {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(110.0).alarming(),
            seconds: 1.5.into(),
            shown: vec![Pointer {
                source: Vec3::ZERO,
                way: Vec2::from_angle(-0.5),
                left: 1.0,
            }],
        }
    }
}

/// The most arrowheads at one time.
const MOST: usize = 6;
/// Metres within which two sources count as one attacker.
const SAME_SOURCE: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
struct Pointer {
    source: Vec3,
    /// On the screen; zero while it is not known, or the source is straight above or below.
    way: Vec2,
    /// Seconds.
    left: f32,
}

impl DamageDirection {
    pub(in crate::presentation::hud) fn point_at(&mut self, source: Vec3) {
        let is_near = |pointer: &Pointer| pointer.source.distance(source) < SAME_SOURCE;
        let earlier = self
            .shown
            .iter()
            .position(is_near)
            .map(|at| self.shown.remove(at));
        if self.shown.len() == MOST {
            self.shown.remove(0);
        }
        let way = earlier.map_or(Vec2::ZERO, |earlier| earlier.way);
        self.shown.push(Pointer {
            source,
            way,
            left: *self.seconds,
        });
    }
}

fn way_to(source: Vec3, eye: Eye) -> Vec2 {
    let ahead = eye.direction.with_y(0.0).normalize_or_zero();
    let offset = source - eye.position;
    vec2(offset.dot(ahead.cross(Vec3::Y)), -offset.dot(ahead)).normalize_or_zero()
}

impl Readout for DamageDirection {
    fn clear(&mut self) {
        self.shown.clear();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, _: Rect<f32>) {
        if self.shown.is_empty() {
            return;
        }
        // The camera of a dead player is somewhere else, and so are its directions.
        let has_pawn = frame.world.pawn_of(frame.me).is_some();
        self.shown.retain_mut(|pointer| {
            pointer.way = way_to(pointer.source, frame.eye);
            pointer.left -= frame.dt;
            pointer.left > 0.0 && has_pawn
        });
        self.invalidate_visual();
    }

    fn natural_size(&self) -> Vec2 {
        Vec2::splat(2.5 * self.look.em())
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let (radius, centre) = (look.em(), sketch.size / 2.0);
        for pointer in self
            .shown
            .iter()
            .filter(|pointer| pointer.way != Vec2::ZERO)
        {
            sketch.opacity = fade_out(pointer.left / 2.0);
            let corners = |rim: f32| {
                let (tip, back, wing) = (
                    1.19 * radius + rim,
                    0.96 * radius - rim,
                    0.3 * radius + 2.5 * rim,
                );
                let shape = [
                    vec2(tip, 0.0),
                    vec2(back, wing),
                    vec2(1.03 * radius - rim, 0.0),
                    vec2(back, -wing),
                ];
                shape.map(|corner| centre + pointer.way.rotate(corner))
            };
            sketch.shape(corners(1.5), faded(*look.backing, 0.6));
            sketch.shape(corners(0.0), *look.accent);
        }
        sketch
    }
}
