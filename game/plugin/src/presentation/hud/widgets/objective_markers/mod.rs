//! Where the objectives are, and what to do about each.

mod logic;

use glam::Vec3;
use muster_world::{Errand, ObjectiveView, Role, Team};

use super::prelude::*;
use crate::presentation::hud::{readout::local_view, token::Token};

/// Marks each objective that concerns the player, and whatever logic marks for them, through walls, and at the edge of the view while it
/// is outside it. It draws on the whole view, wherever the widget itself is.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0f5f70-5e02-44c8-be09-457d5923009c")]
#[reflect(derived_type = "UiNode")]
#[visit(optional)]
pub struct ObjectiveMarkers {
    /// Its font, size and colours.
    pub look: HudLook,

    /// Over a zone to go into, or an item to pick up.
    pub take_text: InheritableVariable<String>,

    /// Over a zone that is the player's side's.
    pub hold_text: InheritableVariable<String>,

    /// Over where to bring what they carry.
    pub deliver_text: InheritableVariable<String>,

    /// Over a teammate who carries an item.
    pub escort_text: InheritableVariable<String>,

    /// Over an opponent who carries one.
    pub chase_text: InheritableVariable<String>,

    /// Over a dropped item that their touch sends home.
    pub return_text: InheritableVariable<String>,

    /// Over what they should keep opponents away from.
    pub guard_text: InheritableVariable<String>,

    /// Over where to plant what they carry.
    pub plant_text: InheritableVariable<String>,

    /// Over an item that opponents have planted.
    pub defuse_text: InheritableVariable<String>,

    /// Over their next checkpoint.
    pub pass_text: InheritableVariable<String>,

    /// Over a zone that it hurts to be outside.
    pub shelter_text: InheritableVariable<String>,

    /// Over a zone that they can only keep opponents from scoring in.
    pub contest_text: InheritableVariable<String>,

    /// Over a zone that opponents share.
    pub contested_text: InheritableVariable<String>,

    /// Under each marker. `{metres}` stands for its distance.
    pub distance_text: InheritableVariable<String>,

    /// Metres from an objective up to its marker. A carrier's is higher, to clear their name tag.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.05)]
    pub lift: InheritableVariable<f32>,

    /// Its name, place and size.
    pub widget: Widget,

    #[reflect(hidden)]
    #[visit(skip)]
    view: Option<Rect<f32>>,

    #[reflect(hidden)]
    #[visit(skip)]
    shown: Vec<Marker>,
}

hud_widget!(
    ObjectiveMarkers,
    "Objective Markers",
    Stretch,
    Stretch,
    [0.0; 4]
);

impl Default for ObjectiveMarkers {
    fn default() -> Self {
        Self {
            widget: Widget::default(),
            look: HudLook::sized(14.0),
            take_text: String::from("Take").into(),
            hold_text: String::from("Hold").into(),
            deliver_text: String::from("Deliver").into(),
            escort_text: String::from("Escort").into(),
            chase_text: String::from("Stop").into(),
            return_text: String::from("Return").into(),
            guard_text: String::from("Defend").into(),
            plant_text: String::from("Plant").into(),
            defuse_text: String::from("Defuse").into(),
            pass_text: String::from("Next").into(),
            shelter_text: String::from("Get inside").into(),
            contest_text: String::from("Contest").into(),
            contested_text: String::from("Contested").into(),
            distance_text: String::from("{metres} m").into(),
            lift: 1.6.into(),
            view: None,
            shown: vec![Marker {
                token: Token::sample(Team::BLUE),
                above: "Take".into(),
                below: "24 m".into(),
                is_carried: false,
                place: Place::At(vec2(0.3, 0.45)),
            }],
        }
    }
}

/// The most markers at one time.
const MAX_MARKERS: usize = 10;
/// Metres within which two objectives count as one place, such as a flag and its stand.
const TOGETHER: f32 = 3.0;
// Measures, as multiples of the size of the text.
const RADIUS: f32 = 0.8;
/// Half of the room that one marker takes.
const REACH: Vec2 = vec2(2.9, 2.6);
const OVER_A_TAG: f32 = 4.1;
/// From the view's edges to the middle of a marker, clear of the scores and the gauges.
const MARGIN: Vec2 = vec2(4.0, 9.0);

#[derive(Clone, Debug, PartialEq)]
struct Marker {
    token: Token,
    above: String,
    below: String,
    place: Place,
    is_carried: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    /// From 0 to 1 across the view, and beyond that outside it.
    At(Vec2),
    /// Behind the camera, and soonest found by turning this way.
    Toward(Vec2),
}

impl Place {
    fn of(frame: &HudFrame<'_>, point: Vec3) -> Self {
        let (to, ahead) = (point - frame.eye.position, frame.eye.direction);
        let right = ahead.cross(Vec3::Y).normalize_or(Vec3::NEG_X);
        let (aside, up) = (to.dot(right), to.dot(right.cross(ahead)));
        let behind = vec2(aside.hypot(to.dot(ahead)).copysign(aside), -up);
        let at = (frame.project)(point).filter(|at| at.is_finite());
        at.map_or(Self::Toward(behind.normalize_or(Vec2::X)), Self::At)
    }
}

impl ObjectiveMarkers {
    fn read(&self, frame: &HudFrame<'_>) -> Vec<Marker> {
        let world = frame.world;
        let plays = world
            .player(frame.me)
            .is_some_and(|me| me.role == Role::Player);
        let viewer = frame.watching.unwrap_or(frame.me);
        let feet = world.pawn_of(viewer).and_then(|pawn| world.transform(pawn));
        let concerns = |it: &ObjectiveView<'_>, errand: Option<Errand>| match it.profile {
            like if like.is_portable => it.carrier != Some(viewer) && (errand.is_some() || !plays),
            like if like.is_taken || like.is_boundary || errand == Some(Errand::Plant) => {
                (errand.is_some() || !plays) && !feet.is_some_and(|feet| it.contains(feet.position))
            }
            _ => errand.is_some(),
        };
        let all = world
            .objectives()
            .map(|it| (world.errand(frame.me, &it), it));
        let mut wanted: Vec<_> = all.filter(|(errand, it)| concerns(it, *errand)).collect();
        wanted.sort_by_key(|(errand, it)| match errand {
            Some(Errand::Guard) => 2 + u8::from(!it.profile.is_taken),
            other => u8::from(!matches!(other, Some(Errand::Deliver | Errand::Plant))),
        });
        // Places that are alike need their names.
        let is_named = |one: &ObjectiveView<'_>| {
            let is_like = |it: &ObjectiveView<'_>| {
                it.profile == one.profile
                    && (one.profile.is_taken || it.owner == one.owner && it.name != one.name)
            };
            !one.profile.is_portable
                && world
                    .objectives()
                    .any(|it| it.actor != one.actor && is_like(&it))
        };
        // A stand is worth defending only where no item of the player's side stands for it.
        let guards_item = world.objectives().any(|it| {
            it.profile.is_portable
                && it.team().is_some()
                && it.team() == world.player(frame.me).and_then(|me| me.team)
                && !world.rules().items.may_carry(it.team(), it.team())
        });
        let mut markers = self.of_logic(frame);
        for (errand, it) in wanted {
            let is_guarded = errand == Some(Errand::Guard);
            let is_marked = markers
                .iter()
                .any(|(at, _)| at.distance(it.position) < TOGETHER);
            let is_stand = !it.profile.is_taken && guards_item;
            if markers.len() < MAX_MARKERS && !(is_guarded && (is_marked || is_stand)) {
                markers.push((it.position, self.marker(frame, &it, errand, is_named(&it))));
            }
        }
        markers.into_iter().map(|(_, marker)| marker).collect()
    }

    fn marker(
        &self,
        frame: &HudFrame<'_>,
        it: &ObjectiveView<'_>,
        errand: Option<Errand>,
        is_named: bool,
    ) -> Marker {
        let words = frame.translations;
        let word = match errand {
            _ if it.is_contested => caption!(words, self.contested_text),
            Some(Errand::Take) => caption!(words, self.take_text),
            Some(Errand::Hold) => caption!(words, self.hold_text),
            Some(Errand::Deliver) => caption!(words, self.deliver_text),
            Some(Errand::Escort) => caption!(words, self.escort_text),
            Some(Errand::Chase) => caption!(words, self.chase_text),
            Some(Errand::Return) => caption!(words, self.return_text),
            Some(Errand::Guard) => caption!(words, self.guard_text),
            Some(Errand::Plant) => caption!(words, self.plant_text),
            Some(Errand::Defuse) => caption!(words, self.defuse_text),
            Some(Errand::Pass) => caption!(words, self.pass_text),
            Some(Errand::Shelter) => caption!(words, self.shelter_text),
            Some(Errand::Contest) => caption!(words, self.contest_text),
            _ => String::new(),
        };
        let name = (word.is_empty() || is_named).then(|| frame.objective_name(it.name));
        let above = [word, name.unwrap_or_default()].join(" ");
        let point = it.position + Vec3::Y * (*self.lift + 0.4 * f32::from(it.carrier.is_some()));
        let to = point - frame.eye.position;
        let mut below = caption!(
            words,
            self.distance_text,
            metres = to.length().round_ties_even()
        );
        let now = frame.world.now();
        if let Some(left) = it.fuse.remaining(now).or(it.timer.remaining(now)) {
            below = format!("{below} · {}", clock(left.ceil() as u32));
        }
        Marker {
            token: Token::of(frame, it),
            above: above.trim().into(),
            is_carried: it.carrier.is_some(),
            below,
            place: Place::of(frame, point),
        }
    }
}

impl Marker {
    /// Where it goes, from the middle of a view of this `size`, and the way to it if it is outside.
    fn offset(&self, size: Vec2, limit: Vec2, em: f32) -> (Vec2, Option<Vec2>) {
        let way = match self.place {
            Place::At(at) if (at - 0.5).abs().max_element() <= 0.5 => {
                let raised = vec2(0.0, f32::from(self.is_carried) * OVER_A_TAG * em);
                return (((at - 0.5) * size - raised).min(limit).max(-limit), None);
            }
            Place::At(at) => ((at - 0.5) * size).normalize_or(Vec2::X),
            Place::Toward(way) => way,
        };
        (
            way * (limit / way.abs().max(Vec2::splat(1e-6))).min_element(),
            Some(way),
        )
    }
}

impl Readout for ObjectiveMarkers {
    fn clear(&mut self) {
        self.shown.clear();
    }

    fn follow(&mut self, frame: &HudFrame<'_>, view: Rect<f32>) {
        let is_hidden = frame.hides_world() || frame.world.game_state().intermission().is_set();
        let markers = if is_hidden {
            Vec::new()
        } else {
            self.read(frame)
        };
        show(&self.widget, &mut self.shown, markers);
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
        let size = vec2(view.w(), view.h());
        let limit = (size / 2.0 - MARGIN * em).max(Vec2::ZERO);
        let mut taken: Vec<(Vec2, Vec2)> = Vec::new();
        for marker in &self.shown {
            let (wanted, way) = marker.offset(size, limit, em);
            let width = sketch
                .width_of(&marker.above, em)
                .max(sketch.width_of(&marker.below, em));
            let reach = vec2((width / 2.0 + 0.4 * em).min(6.0 * em), REACH.y * em);
            let sideways = (size.x / 2.0 - reach.x).min(limit.x).max(0.0);
            let wanted = wanted.with_x(wanted.x.clamp(-sideways, sideways));
            // One that would lie on another steps up or down, or else aside.
            let steps = [0.0, -1.0, 1.0, -2.0, 2.0];
            let steps = steps
                .map(|it| vec2(0.0, it))
                .into_iter()
                .chain(steps.map(|it| vec2(it, 0.0)));
            let mut places = steps.map(|step| wanted + step * 2.0 * REACH * em);
            let is_free = |at: &Vec2| {
                at.abs().cmple(vec2(sideways, limit.y) + 0.5).all()
                    && taken
                        .iter()
                        .all(|(other, room)| (*at - *other).abs().cmpge(reach + *room - 0.5).any())
            };
            let Some(offset) = places.find(is_free) else {
                continue;
            };
            taken.push((offset, reach));
            // It must not hide what the player aims at.
            sketch.opacity = (offset.length() / (4.0 * em)).clamp(0.6, 1.0);
            let (centre, radius) = (sketch.snap(middle(view) + offset), RADIUS * em);
            marker.token.draw(&mut sketch, look, centre, radius);
            let color = marker.token.color(look);
            if let Some(way) = way {
                let out = if way.x.abs() * limit.y > way.y.abs() * limit.x {
                    1.5
                } else {
                    2.8
                };
                let head = [vec2(0.75, 0.0), vec2(0.0, 0.5), vec2(0.0, -0.5)];
                let at = |corner: Vec2, grown: f32| {
                    centre
                        + way.rotate((corner - vec2(0.25, 0.0)) * grown + vec2(out + 0.25, 0.0))
                            * em
                };
                sketch.shape(head.map(|corner| at(corner, 1.45)), *look.backing);
                sketch.shape(head.map(|corner| at(corner, 1.0)), color);
            }
            let pen = Pen::new(em, *look.color).centred();
            for (text, side) in [(&marker.above, -1.0), (&marker.below, 1.0)] {
                let width = (sketch.width_of(text, em) + 0.7 * em).min(2.0 * reach.x);
                let corner = centre + vec2(-width / 2.0, (side * 1.9 - 0.65) * em);
                let plate = Rect::new(corner.x, corner.y, width, 1.3 * em);
                if !text.is_empty() {
                    sketch.plate(plate, 0.25 * em, faded(*look.backing, 0.85));
                    sketch.text(text, inset(plate, 0.25 * em), pen);
                }
            }
        }
        sketch
    }
}
