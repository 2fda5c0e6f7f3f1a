//! What one compilation of a scene keeps for the next: its shapes, and the level built of them.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use fyrox::{
    core::pool::Handle,
    scene::{collider::ColliderShape, mesh::surface::SurfaceResource, node::Node},
};
use glam::{Mat4, Quat, Vec3};
use muster_space::{Collider, CollisionLayer, Level, Medium, Shape, SpaceError};
use muster_world::Digest;

use crate::scene::content::LoadFault;

#[derive(Default)]
pub(crate) struct Reuse {
    shapes: Shapes,
    prefabs: BTreeMap<PathBuf, Shapes>,
    level: Option<(Vec<Solid>, Arc<Level>)>,
}

/// The number of a collider's shape, where it is, what it blocks and what fills it.
type Solid = (Option<u64>, Vec3, Quat, Vec<bool>, Option<Medium>);

/// The level that was built last, apart from the shapes so that a tree can borrow those.
pub(super) struct Levels<'a>(&'a mut Option<(Vec<Solid>, Arc<Level>)>);

/// The shapes of each prefab.
pub(super) struct PrefabShapes<'a>(&'a mut BTreeMap<PathBuf, Shapes>);

impl Reuse {
    /// Begins a compilation.
    pub(super) fn begin(&mut self) -> (&Shapes, PrefabShapes<'_>, Levels<'_>) {
        self.shapes.forget_unused();
        self.prefabs.values_mut().for_each(Shapes::forget_unused);
        let prefabs = PrefabShapes(&mut self.prefabs);
        (&self.shapes, prefabs, Levels(&mut self.level))
    }
}

impl PrefabShapes<'_> {
    pub fn of(&mut self, file: &Path) -> &Shapes {
        self.0.entry(file.to_owned()).or_default()
    }
}

impl Levels<'_> {
    /// The level of `solids`, whose shapes have come from `shapes`.
    pub fn level(
        self,
        solids: Vec<(Handle<Node>, Collider)>,
        shapes: &Shapes,
    ) -> Result<Arc<Level>, SpaceError> {
        let key = solids
            .iter()
            .map(|(node, solid)| {
                let blocks = CollisionLayer::ALL.iter().map(|&it| solid.blocks(it));
                let shape = shapes.number(*node);
                (
                    shape,
                    solid.position,
                    solid.rotation,
                    blocks.collect(),
                    solid.medium,
                )
            })
            .collect();
        let level = match self.0.take() {
            Some((last, level)) if last == key => level,
            _ => Arc::new(Level::new(solids.into_iter().map(|it| it.1).collect())?),
        };
        *self.0 = Some((key, level.clone()));
        Ok(level)
    }
}

/// All that decides a collider's shape.
#[derive(PartialEq)]
pub(super) struct Recipe {
    pub shape: ColliderShape,
    pub is_dynamic: bool,
    pub pieces: Vec<Piece>,
    pub terrain: Option<Digest>,
}

/// One surface of a mesh.
#[derive(PartialEq)]
pub(super) struct Piece {
    pub data: SurfaceResource,
    /// How often its vertices and its triangles have been changed.
    pub edits: [u64; 2],
    /// From its coordinates to the collider's.
    pub matrix: Mat4,
}

/// The shape that was last made for each collider of one scene.
#[derive(Default)]
pub(super) struct Shapes {
    made: RefCell<HashMap<Handle<Node>, Made>>,
    count: Cell<u64>,
}

struct Made {
    recipe: Recipe,
    shape: Shape,
    /// No two shapes have the same.
    number: u64,
    is_used: bool,
}

impl Shapes {
    pub fn get_or_make(
        &self,
        collider: Handle<Node>,
        recipe: Recipe,
        make: impl FnOnce(&Recipe) -> Result<Shape, LoadFault>,
    ) -> Result<Shape, LoadFault> {
        let mut all = self.made.borrow_mut();
        if let Some(made) = all.get_mut(&collider).filter(|made| made.recipe == recipe) {
            made.is_used = true;
            return Ok(made.shape.clone());
        }
        let shape = make(&recipe)?;
        let made = Made {
            recipe,
            shape: shape.clone(),
            number: self.count.replace(self.count.get() + 1),
            is_used: true,
        };
        all.insert(collider, made);
        Ok(shape)
    }

    fn number(&self, collider: Handle<Node>) -> Option<u64> {
        self.made.borrow().get(&collider).map(|made| made.number)
    }

    fn forget_unused(&mut self) {
        let made = self.made.get_mut();
        made.retain(|_, made| std::mem::take(&mut made.is_used));
    }
}
