//! Players' names over their pawns.

use glam::Vec3;
use muster_world::{PlayerState, Ray, Team};

use super::prelude::*;
use crate::presentation::hud::{look::Livery, readout::local_view};

/// Writes the name over each other player's pawn that is in sight. It draws on the whole view,
/// wherever the widget itself is.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a1ca5b1c-d5c4-4e52-a99e-1824303dac06")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct NameTags {
    /// Its font, size and colours.
    pub look: HudLook,

    /// Metres from a pawn's origin up to its tag.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.05)]
    pub lift: InheritableVariable<f32>,

    /// Metres up to which a teammate is named. A spectator sees everyone so far.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 1.0)]
    pub teammate_range: InheritableVariable<f32>,

    /// Metres up to which an opponent is named. 0: never.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 1.0)]
    pub opponent_range: InheritableVariable<f32>,

    /// Its name, place and size.
    pub widget: Widget,

    /// The view, in the window's pixels; `None` for the sample.
    #[reflect(hidden)]
    #[visit(skip)]
    view: Option<Rect<f32>>,

    /// The nearest first.
    #[reflect(hidden)]
    #[visit(skip)]
    shown: Vec<Tag>,
}

hud_widget!(NameTags, "Name Tags", Stretch, Stretch, [0.0; 4]);

impl Default for NameTags {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(14.0),
            lift: 2.0.into(),
            teammate_range: 60.0.into(),
            opponent_range: 25.0.into(),
            view: None,
            shown: vec![Tag {
                name: "Bram".into(),
                team: Some(Livery::usual(Team::BLUE)),
                at: vec2(0.7, 0.45),
                opacity: 1.0,
            }],
        }
    }
}

/// The most tags at one time.
const MOST: usize = 16;
/// Metres within which the camera counts as being inside a pawn.
const INSIDE: f32 = 0.6;

#[derive(Clone, Debug, PartialEq)]
struct Tag {
    name: String,
    team: Option<Livery>,
    /// From 0 to 1 across the view.
    at: Vec2,
    opacity: f32,
}

impl NameTags {
    /// A player's tag and its distance, if they are in sight.
    fn tag_of(&self, player: &PlayerState, frame: &HudFrame<'_>) -> Option<(f32, Tag)> {
        let (world, eye) = (frame.world, frame.eye.position);
        let pawn = world.pawn_of(player.index)?;
        let origin = world.transform(pawn)?.position;
        let head = origin + Vec3::Y * *self.lift * 0.75;
        let me = world.player(frame.me).filter(|me| me.role == player.role);
        let is_opponent = me.is_some_and(|me| world.rules().are_opposed(me.team, player.team));
        let range = if is_opponent {
            *self.opponent_range
        } else {
            *self.teammate_range
        };
        let distance = eye.distance(head);
        if !(INSIDE..range).contains(&distance) {
            return None;
        }
        let at = (frame.project)(origin + Vec3::Y * *self.lift)?;
        let is_in_view = at.cmpge(Vec2::ZERO).all() && at.cmple(Vec2::ONE).all();
        // A pawn that is a rigid body blocks the line of sight to its own middle.
        let is_struck = || {
            let hit = world.cast_ray(
                Ray::new(eye, (head - eye) / distance, distance)
                    .on(muster_space::CollisionLayer::Sight),
            );
            hit.is_some_and(|hit| hit.actor == Some(pawn))
        };
        (is_in_view && (world.line_of_sight(eye, head) || is_struck())).then(|| {
            let opacity = ((range - distance) / (0.1 * range)).min(1.0);
            (
                distance,
                Tag {
                    name: player.name.clone(),
                    team: Livery::of(frame.world, player.team),
                    at,
                    opacity,
                },
            )
        })
    }
}

impl Readout for NameTags {
    fn clear(&mut self) {
        self.shown.clear();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, view: Rect<f32>) {
        let players = frame.world.players().iter();
        let others = players.filter(|player| player.index != frame.me && !frame.hides_world());
        let mut tags: Vec<_> = others
            .filter_map(|player| self.tag_of(player, frame))
            .collect();
        tags.sort_by(|(near, _), (far, _)| near.total_cmp(far));
        let tags = tags.into_iter().take(MOST).map(|(_, tag)| tag).collect();
        show(&self.widget, &mut self.shown, tags);
        show(&self.widget, &mut self.view, Some(view));
    }

    fn natural_size(&self) -> Vec2 {
        vec2(20.0, 6.0) * self.look.em()
    }

    fn canvas(&self) -> Option<Rect<f32>> {
        self.view
    }

    fn sketch(&self) -> Sketch {
        let (look, mut sketch) = (&self.look, Sketch::new(self, &self.look));
        let (em, view) = (
            look.em(),
            local_view(self, self.view).unwrap_or(sketch.area()),
        );
        let mut taken: Vec<Rect<f32>> = Vec::new();
        for tag in &self.shown {
            let emblem = if tag.team.is_some() { em } else { 0.0 };
            let name = sketch.width_of(&tag.name, em).min(11.0 * em);
            let (size, room) = (
                vec2(name + emblem + 0.9 * em, 1.45 * em),
                vec2(view.w(), view.h()),
            );
            let corner = (tag.at * room - size * vec2(0.5, 1.0))
                .min(room - size)
                .max(Vec2::ZERO);
            // Snapped as a whole, or the letters would jitter on their plate as the pawn moves.
            let corner = sketch.snap(corner + vec2(view.x(), view.y()));
            let plate = Rect::new(corner.x, corner.y, size.x, size.y);
            if taken.iter().any(|nearer| nearer.intersects(plate)) {
                continue;
            }
            taken.push(plate);
            sketch.opacity = tag.opacity;
            sketch.plate(plate, 0.25 * em, *look.backing);
            let mut rest = inset(plate, 0.45 * em);
            if let Some(team) = tag.team {
                let centre = middle(cut_left(&mut rest, emblem)) - vec2(0.12 * em, 0.0);
                sketch.emblem(team, centre, 0.7 * em);
            }
            sketch.text(&tag.name, rest, Pen::new(em, look.name_color(tag.team)));
        }
        sketch
    }
}
