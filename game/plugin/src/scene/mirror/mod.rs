//! Making one team's half of a map from the other's, and knowing which nodes are twins.

mod copy;
mod fields;
mod looks;
mod plan;
mod reflection;
mod teams;

use std::{collections::HashMap, fmt, str::FromStr};

use fyrox::{
    core::pool::Handle,
    scene::{
        base::{Property, PropertyValue},
        light::directional::DirectionalLight,
        mesh::Mesh,
        node::Node,
        pivot::Pivot,
    },
};
use glam::{Mat4, Vec2, Vec3};
use strum_macros::{AsRefStr, EnumString};

pub use self::{
    copy::{MirrorEdit, MirrorError},
    fields::each_target,
};
pub(crate) use self::{
    fields::describe,
    reflection::{is_same_mesh, reflected_shape},
    teams::{colour_in, swap_teams},
};
use super::{content::Nodes, scripts::GameMode};

// The properties of a copy.
const TWIN: &str = "Mirror of";
const MIRROR: &str = "Mirrored by";
/// The property of a node that is meant to differ from the other half.
const ASYMMETRIC: &str = "Asymmetric";
/// The switch of an imported material whose colour is a team's.
pub(crate) const TEAM_PAINT: &str = "teamPaint";
/// A thing is in the middle if its image is no further from it than this, in metres.
const MIDDLE: f32 = 0.05;

/// How one half of a map follows from the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AsRefStr, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Symmetry {
    /// X becomes -X.
    #[default]
    ReflectX,
    /// Z becomes -Z.
    ReflectZ,
    /// Both do.
    HalfTurn,
}

/// A symmetry about a place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mirror {
    /// Its kind.
    pub symmetry: Symmetry,
    /// The X and Z of a point that stays where it is.
    pub centre: Vec2,
}

impl Mirror {
    /// The one by which `node` was made, if it is a copy.
    pub fn of(node: &Node) -> Option<Self> {
        match &node.find_first_property_ref(MIRROR)?.value {
            PropertyValue::String(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// Makes a copy an ordinary node, which is nobody's twin.
    pub fn forget(node: &mut Node) {
        if Self::of(node).is_some() {
            let properties = node.properties.get_value_mut_and_mark_modified();
            properties.retain(|it| it.name != TWIN && it.name != MIRROR);
        }
    }

    /// The property that exempts a node from mirroring, and from the check of the halves.
    pub fn exemption() -> Property {
        Property {
            name: ASYMMETRIC.into(),
            value: PropertyValue::String(String::new()),
        }
    }

    /// What takes a point to its image.
    pub(crate) fn matrix(self) -> Mat4 {
        let scale = match self.symmetry {
            Symmetry::ReflectX => Vec3::new(-1.0, 1.0, 1.0),
            Symmetry::ReflectZ => Vec3::new(1.0, 1.0, -1.0),
            Symmetry::HalfTurn => Vec3::new(-1.0, 1.0, -1.0),
        };
        let centre = Vec3::new(self.centre.x, 0.0, self.centre.y);
        Mat4::from_translation(centre - scale * centre) * Mat4::from_scale(scale)
    }

    pub(crate) fn reflects(self) -> bool {
        self.symmetry != Symmetry::HalfTurn
    }

    /// What is done inside each node. A reflection exchanges a node's own left and right as well,
    /// and the two together are a plain turn: the engine draws a negative scale inside out.
    pub(crate) fn inner(self) -> Mat4 {
        match self.reflects() {
            true => Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)),
            false => Mat4::IDENTITY,
        }
    }

    /// Where the twin of `node` belongs in the world.
    pub(crate) fn image_of(self, node: &Node) -> Mat4 {
        self.matrix() * matrix_of(node) * self.inner()
    }

    /// Whether the other half should have `node` too, or something that is grouped under it.
    pub(crate) fn wants_twin(self, nodes: &dyn Nodes, node: &Node) -> bool {
        let is_single = node.has_script::<GameMode>() || node.cast::<DirectionalLight>().is_some();
        if is_single || is_exempt(node) {
            false
        } else if is_group(node) {
            children(nodes, node).any(|child| self.wants_twin(nodes, child))
        } else {
            teams::is_of_a_team(node) || !self.is_in_middle(nodes, node)
        }
    }

    /// Goes by the box round its meshes, or round its nodes if it has none.
    fn is_in_middle(self, nodes: &dyn Nodes, top: &Node) -> bool {
        let all = under(nodes, top);
        let meshes = all.iter().filter_map(|node| {
            let bounds = node.cast::<Mesh>().map(|_| node.local_bounding_box())?;
            let bounds = bounds.is_valid().then_some(bounds)?;
            let bounds = bounds.transform(&node.global_transform());
            Some([bounds.min, bounds.max])
        });
        let mut points: Vec<_> = meshes.flatten().collect();
        if points.is_empty() {
            points.extend(all.iter().map(|node| node.global_position()));
        }
        let points = points.iter().map(|&it| Vec3::from_array(it.into()));
        let (least, most) = points.fold((Vec3::MAX, Vec3::MIN), |(least, most), point| {
            (least.min(point), most.max(point))
        });
        let middle = least.midpoint(most);
        self.matrix().transform_point3(middle).distance(middle) <= MIDDLE
    }
}

impl fmt::Display for Mirror {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (symmetry, Vec2 { x, y }) = (self.symmetry.as_ref(), self.centre);
        write!(f, "{symmetry} {x} {y}")
    }
}

impl FromStr for Mirror {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let [symmetry, x, z] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(());
        };
        let number = |word: &str| {
            word.parse()
                .ok()
                .filter(|it: &f32| it.is_finite())
                .ok_or(())
        };
        Ok(Self {
            symmetry: symmetry.parse().map_err(drop)?,
            centre: Vec2::new(number(x)?, number(z)?),
        })
    }
}

/// A node that was made by mirroring.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub copy: &'a Node,
    /// `None` if that has been deleted.
    pub original: Option<&'a Node>,
    pub mirror: Mirror,
}

/// The mirrored nodes of a scene.
pub(crate) struct Twins<'a> {
    pub pairs: Vec<Pair<'a>>,
    others: HashMap<Handle<Node>, Handle<Node>>,
}

impl<'a> Twins<'a> {
    pub fn under(nodes: &'a dyn Nodes, top: Handle<Node>) -> Self {
        let (mut pairs, mut others) = (Vec::new(), HashMap::new());
        let all = nodes.look_up(top).map(|top| under(nodes, top));
        for copy in all.unwrap_or_default() {
            // What was mirrored inside a prefab was so about the prefab's origin, not the map's.
            let is_inherited = copy.resource().is_some() && !copy.properties.is_modified();
            let twin = copy.find_first_property_ref(TWIN).map(|it| &it.value);
            let (Some(&PropertyValue::NodeHandle(twin)), Some(mirror), false) =
                (twin, Mirror::of(copy), is_inherited)
            else {
                continue;
            };
            let original = nodes.look_up(twin);
            // Mirroring a copy back leaves each naming the other.
            if others.contains_key(&copy.handle()) || others.contains_key(&twin) {
                continue;
            }
            if original.is_some() {
                others.extend([(copy.handle(), twin), (twin, copy.handle())]);
            }
            pairs.push(Pair {
                copy,
                original,
                mirror,
            });
        }
        Self { pairs, others }
    }

    pub fn of(&self, node: Handle<Node>) -> Option<Handle<Node>> {
        self.others.get(&node).copied()
    }
}

/// Whether it only holds other nodes, each of which is mirrored or not on its own account.
pub(crate) fn is_group(node: &Node) -> bool {
    node.cast::<Pivot>().is_some()
        && !node.children().is_empty()
        && node.scripts().next().is_none()
        && node.resource().is_none()
}

pub(crate) fn is_exempt(node: &Node) -> bool {
    node.find_first_property_ref(ASYMMETRIC).is_some()
}

pub(crate) fn matrix_of(node: &Node) -> Mat4 {
    Mat4::from_cols_array_2d(&node.global_transform().into())
}

pub(crate) fn children<'a>(
    nodes: &'a dyn Nodes,
    node: &'a Node,
) -> impl DoubleEndedIterator<Item = &'a Node> {
    node.children().iter().filter_map(|&it| nodes.look_up(it))
}

/// `node` and the nodes above it.
pub(crate) fn lineage<'a>(nodes: &'a dyn Nodes, node: &'a Node) -> impl Iterator<Item = &'a Node> {
    std::iter::successors(Some(node), |it| nodes.look_up(it.parent()))
}

/// `top` and all under it, as the World Viewer lists them.
fn under<'a>(nodes: &'a dyn Nodes, top: &'a Node) -> Vec<&'a Node> {
    let (mut all, mut open) = (Vec::new(), vec![top]);
    while let Some(node) = open.pop() {
        open.extend(children(nodes, node).rev());
        all.push(node);
    }
    all
}
