//! The geometry of a level's nodes, each shared mesh read once.

use std::{collections::HashMap, rc::Rc};

use fyrox::scene::mesh::surface::SurfaceResource;
use glam::{Mat4, Vec3, Vec4};
use gltf::json::{self, Index, mesh::Semantic, validation::Checked::Valid};
use muster_space::{Collider, Level, Shape};

use super::{
    ImportFault,
    accessor::Accessor,
    geometry::{Geometry, triangle_count},
    instancing::Instances,
    materials::mapping,
    outline::{Entry, check_reach},
    source::Source,
};

const MAX_HULL_POINTS: usize = 65_536;

/// A primitive.
pub(super) struct Part {
    pub geometry: Geometry,
    pub surface: SurfaceResource,
    pub material: Option<Index<json::Material>>,
}

impl Part {
    pub fn new(
        geometry: Geometry,
        material: Option<Index<json::Material>>,
    ) -> Result<Self, ImportFault> {
        Ok(Self {
            surface: geometry.surface()?,
            geometry,
            material,
        })
    }
}

/// The least and the greatest corner of a box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds(pub Vec3, pub Vec3);

impl Bounds {
    pub const NONE: Self = Self(Vec3::MAX, Vec3::MIN);

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self(point, point));
        boxes.fold(Self::NONE, Self::and)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    pub fn size(self) -> Vec3 {
        (self.1 - self.0).max(Vec3::ZERO)
    }

    pub fn centre(self) -> Vec3 {
        self.0.midpoint(self.1)
    }

    pub fn holds(self, point: Vec3) -> bool {
        point.cmpgt(self.0).all() && point.cmplt(self.1).all()
    }
}

/// A mesh at its place.
#[derive(Clone)]
pub(super) struct Mesh {
    pub parts: Rc<[Part]>,
    pub bounds: Bounds,
}

impl Mesh {
    pub fn faces(&self, matrix: Mat4) -> impl Iterator<Item = [Vec3; 3]> {
        (self.parts.iter()).flat_map(move |part| part.geometry.faces(matrix))
    }
}

pub(super) struct Meshes<'a> {
    source: &'a Source,
    read: HashMap<usize, Rc<[Part]>>,
}

impl<'a> Meshes<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            read: HashMap::new(),
        }
    }

    /// The mesh of `entry`, if that has triangles. Its instances are joined, since a node for each
    /// would cost far more than their triangles.
    pub fn of(&mut self, entry: &Entry) -> Result<Option<Mesh>, ImportFault> {
        let Some(index) = entry.mesh else {
            return Ok(None);
        };
        let mut parts = self.parts(index, entry)?;
        if let Some(copies) = Instances::of(self.source, entry.index)?.filter(|_| !parts.is_empty())
        {
            let places = copies.matrices()?;
            let joined = (parts.iter().filter(|_| !places.is_empty()))
                .map(|part| Part::new(part.geometry.repeated(&places), part.material));
            parts = joined.collect::<Result<_, _>>()?;
        }
        placed(parts, entry)
    }

    /// The mesh `index`, where `entry` is.
    pub fn at(
        &mut self,
        index: Index<json::Mesh>,
        entry: &Entry,
    ) -> Result<Option<Mesh>, ImportFault> {
        placed(self.parts(index, entry)?, entry)
    }

    /// The convex hull of its points.
    pub fn hull(
        &self,
        index: Index<json::Mesh>,
        entry: &Entry,
    ) -> Result<Option<Mesh>, ImportFault> {
        let mut points = Vec::new();
        for primitive in &self.source.get(index, "mesh")?.primitives {
            if let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) {
                let rows = Accessor::new(self.source, positions)?;
                let count = points.len().saturating_add(rows.count);
                ImportFault::limit(count, MAX_HULL_POINTS, "points in a convex shape")?;
                let rows = (0..rows.count).filter_map(|at| rows.floats(at));
                points.extend(rows.map(|row| Vec4::from(row).truncate()));
            }
        }
        let hull = Shape::convex_hull(&points).ok();
        match hull.and_then(|hull| Level::new(vec![Collider::new(hull)]).ok()) {
            Some(hull) => placed(
                [Part::new(Geometry::flat(hull.triangles()), None)?].into(),
                entry,
            ),
            None => Ok(None),
        }
    }

    fn parts(
        &mut self,
        index: Index<json::Mesh>,
        entry: &Entry,
    ) -> Result<Rc<[Part]>, ImportFault> {
        if let Some(shared) = self.read.get(&index.value()) {
            return Ok(shared.clone());
        }
        let (source, mut parts) = (self.source, Vec::new());
        for primitive in &source.get(index, "mesh")?.primitives {
            if triangle_count(source, primitive)? > 0 {
                let mapping = mapping(source, primitive.material);
                let geometry = Geometry::read(source, primitive, mapping, &entry.name)?;
                parts.push(Part::new(geometry, primitive.material)?);
            }
        }
        Ok(self
            .read
            .entry(index.value())
            .or_insert(parts.into())
            .clone())
    }
}

fn placed(parts: Rc<[Part]>, entry: &Entry) -> Result<Option<Mesh>, ImportFault> {
    if parts.is_empty() {
        return Ok(None);
    }
    let bounds = Bounds::of(parts.iter().flat_map(|it| it.geometry.points(entry.world)));
    check_reach(&entry.name, bounds.0.abs().max(bounds.1.abs()))?;
    Ok(Some(Mesh { parts, bounds }))
}
