//! Reading the takes of a binary FBX file. The engine reads its meshes and bones.

use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
    io::Cursor,
    path::PathBuf,
};

use fbxcel::{
    low::v7400::AttributeValue,
    pull_parser::{
        any::AnyParser,
        v7400::{Event, attribute::loaders::DirectLoader},
    },
};
use fyrox::{
    core::{
        math::curve::{CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    scene::{
        animation::{Animation, Track},
        graph::Graph,
        node::Node,
    },
};

/// FBX's units of time in a second.
const SECOND: f64 = 46_186_158_000.0;
/// A key is left out if the line between its neighbours passes this near, as a share of its size.
const TOLERANCE: f32 = 0.002;

const PROPERTIES: [&str; 3] = ["Lcl Translation", "Lcl Rotation", "Lcl Scaling"];
const AXES: [&str; 3] = ["d|X", "d|Y", "d|Z"];

pub(super) struct Fbx {
    pub takes: Vec<Take>,
    /// Those that are not embedded.
    pub textures: Vec<PathBuf>,
}

pub(super) struct Take {
    pub name: String,
    channels: Vec<Channel>,
}

/// One of a bone's [`PROPERTIES`].
struct Channel {
    bone: String,
    property: usize,
    /// Seconds and values, for each axis.
    curves: [Vec<(f32, f32)>; 3],
}

#[derive(Default)]
struct Object {
    kind: String,
    name: String,
    /// Its records that matter here, by their names.
    values: BTreeMap<String, AttributeValue>,
    /// What is connected to it, and to which of its properties.
    children: Vec<(i64, String)>,
}

impl Fbx {
    pub fn read(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        let objects = objects(bytes)?;
        let of_kind = |kind| objects.values().filter(move |it| it.kind == kind);
        let mut targets = BTreeMap::new();
        for bone in of_kind("Model") {
            for (node, property) in &bone.children {
                let property = PROPERTIES.iter().position(|it| it == property);
                targets.extend(property.map(|property| (*node, (&bone.name, property))));
            }
        }
        let channel = |(node, _): &(i64, String)| {
            let (&(bone, property), node) = (targets.get(node)?, objects.get(node)?);
            let curves = AXES.map(|axis| {
                let (curve, _) = node.children.iter().find(|it| it.1 == axis)?;
                let values = &objects.get(curve)?.values;
                let times = values.get("KeyTime")?.get_arr_i64()?.iter();
                let times = times.map(|&time| (time as f64 / SECOND) as f32);
                let values = values.get("KeyValueFloat")?.get_arr_f32()?.iter().copied();
                Some(times.zip(values).filter(|key| key.1.is_finite()).collect())
            });
            Some(Channel {
                bone: bone.clone(),
                property,
                curves: curves.map(Option::unwrap_or_default),
            })
        };
        let takes = of_kind("AnimationStack").map(|stack| {
            let layer = stack.children.first().and_then(|it| objects.get(&it.0));
            let nodes = layer.into_iter().flat_map(|layer| &layer.children);
            Take {
                // Blender puts the armature's name first.
                name: stack.name.rsplit('|').next().unwrap_or_default().into(),
                channels: nodes.filter_map(channel).collect(),
            }
        });
        let mut takes = Vec::from_iter(takes);
        takes.sort_by(|one, other| one.name.cmp(&other.name));

        let is_embedded = |it: &Object| {
            it.values
                .get("Content")
                .and_then(|it| it.get_binary())
                .is_some_and(|it| !it.is_empty())
        };
        let textures = of_kind("Video").filter(|it| !is_embedded(it));
        let textures = textures.filter_map(|it| it.values.get("RelativeFilename")?.get_string());
        // The engine looks for each by its name alone.
        let textures = textures.filter_map(|path| path.rsplit(['/', '\\']).next());
        let textures = BTreeSet::from_iter(textures.map(PathBuf::from));
        Ok(Self {
            takes,
            textures: textures.into_iter().collect(),
        })
    }
}

fn objects(bytes: &[u8]) -> Result<BTreeMap<i64, Object>, Box<dyn Error>> {
    let AnyParser::V7400(mut parser) = AnyParser::from_seekable_reader(Cursor::new(bytes))? else {
        return Err("its version is not known".into());
    };
    let (mut objects, mut open) = (BTreeMap::<i64, Object>::new(), Vec::<String>::new());
    let mut current = 0;
    loop {
        let record = match parser.next_event()? {
            Event::StartNode(record) => record,
            Event::EndNode => {
                open.pop();
                continue;
            }
            Event::EndFbx(_) => return Ok(objects),
        };
        open.push(record.name().into());
        let (mut attributes, mut values) = (record.attributes(), Vec::new());
        let path = Vec::from_iter(open.iter().take(4).map(String::as_str));
        let is_wanted = matches!(
            path[..],
            ["Objects", _] | ["Connections", "C"] | ["Objects", "AnimationCurve" | "Video", _]
        );
        while is_wanted && let Some(value) = attributes.load_next(DirectLoader)? {
            values.push(value);
        }
        let text = |at: usize| values.get(at).and_then(|it| it.get_string()).unwrap_or("");
        let number = |at: usize| values.get(at).and_then(|it| it.get_i64()).unwrap_or(0);
        match path[..] {
            ["Objects", kind] => {
                current = number(0);
                let object = objects.entry(current).or_default();
                object.kind = kind.into();
                object.name = text(1).split('\0').next().unwrap_or_default().into();
            }
            ["Objects", _, name] => {
                let value = values.into_iter().next().map(|value| (name.into(), value));
                objects.entry(current).or_default().values.extend(value);
            }
            ["Connections", "C"] => {
                let parent = objects.entry(number(2)).or_default();
                parent.children.push((number(1), text(3).into()));
            }
            _ => {}
        }
    }
}

impl Take {
    fn times(&self) -> impl Iterator<Item = f32> {
        let curves = self.channels.iter().flat_map(|channel| &channel.curves);
        curves.flatten().map(|key| key.0)
    }

    fn start(&self) -> f32 {
        self.times().reduce(f32::min).unwrap_or(0.0)
    }

    pub fn length(&self) -> f32 {
        self.times().reduce(f32::max).unwrap_or(0.0) - self.start()
    }

    /// For the bones of the same names under `model`.
    pub fn clip(&self, graph: &Graph, model: Handle<Node>, notes: &mut Vec<String>) -> Animation {
        let (mut clip, start, mut strangers) =
            (Animation::default(), self.start(), BTreeSet::new());
        clip.set_name(&self.name);
        clip.set_time_slice(0.0..self.length());
        for channel in &self.channels {
            let Some((bone, node)) = graph.find_by_name(model, &channel.bone) else {
                strangers.insert(channel.bone.as_str());
                continue;
            };
            let local = node.local_transform();
            let (mut track, rest, unit) = match channel.property {
                0 => (Track::new_position(), **local.position(), 1.0),
                1 => {
                    let (x, y, z) = local.rotation().euler_angles();
                    (
                        Track::new_rotation(),
                        [x, y, z].into(),
                        1.0_f32.to_radians(),
                    )
                }
                _ => (Track::new_scale(), **local.scale(), 1.0),
            };
            let (mut moves, curves) = (false, track.data_container_mut().curves_mut());
            for ((curve, keys), &rest) in curves.iter_mut().zip(&channel.curves).zip(&rest) {
                let keys = keys
                    .iter()
                    .map(|&(time, value)| (time - start, value * unit));
                let mut keys = thinned(&Vec::from_iter(keys));
                keys.extend(keys.is_empty().then_some((0.0, rest)));
                moves |= keys.iter().any(|key| !is_near(key.1, rest));
                let key = |(time, value)| CurveKey::new(time, value, CurveKeyKind::Linear);
                *curve = Vec::from_iter(keys.into_iter().map(key)).into();
            }
            if moves {
                clip.add_track_with_binding(TrackBinding::new(bone), track);
            }
        }
        if !strangers.is_empty() {
            let (name, bones) = (&self.name, Vec::from_iter(strangers).join(", "));
            notes.push(format!("{name} moves bones that the model lacks: {bones}."));
        }
        clip
    }
}

fn is_near(one: f32, other: f32) -> bool {
    (one - other).abs() <= TOLERANCE * one.abs().max(0.5)
}

/// Exporters key every frame, and the clips are stored in the prefab.
fn thinned(keys: &[(f32, f32)]) -> Vec<(f32, f32)> {
    let (mut kept, mut last) = (Vec::from_iter(keys.first().copied()), 0);
    if keys.iter().all(|key| is_near(key.1, keys[0].1)) {
        return kept;
    }
    for next in 2..keys.len() {
        let (from, to) = (keys[last], keys[next]);
        let on_line = |time: f32| from.1 + (to.1 - from.1) * (time - from.0) / (to.0 - from.0);
        if !keys[last + 1..next]
            .iter()
            .all(|key| is_near(key.1, on_line(key.0)))
        {
            last = next - 1;
            kept.push(keys[last]);
        }
    }
    kept.extend(keys.last());
    kept
}
