//! Keeping baked navmeshes, each under a name that follows from all that went into it.

use glam::Vec3;
use muster_nav::{Hazards, NavMesh, Walker};
use muster_space::{Collider, Level};
use ring::digest::{Context, Digest, SHA256, SHA256_OUTPUT_LEN};

/// A place that keeps baked navmeshes. It may forget or damage any of them: they are baked again.
pub trait NavStore {
    /// What was last saved under `name`, which is 64 hexadecimal digits.
    fn load(&self, name: &str) -> Option<Vec<u8>>;

    /// Keeps `bytes` under `name`, if it can.
    fn save(&self, name: &str, bytes: Vec<u8>);
}

pub(super) struct Nowhere;

impl NavStore for Nowhere {
    fn load(&self, _: &str) -> Option<Vec<u8>> {
        None
    }

    fn save(&self, _: &str, _: Vec<u8>) {}
}

/// The place in a store for one bake. It holds the mesh's bytes and then their checksum.
pub(super) struct Entry<'a> {
    store: &'a dyn NavStore,
    walker: &'a Walker,
    name: String,
}

impl<'a> Entry<'a> {
    pub fn new(
        store: &'a dyn NavStore,
        triangles: &[[Vec3; 3]],
        volumes: &[Collider],
        walker: &'a Walker,
        hazards: &Hazards,
    ) -> Self {
        let mut hash = Context::new(&SHA256);
        let baker = (env!("CARGO_PKG_VERSION"), muster_nav::BAKER_VERSION);
        // Debug output has every field, and floats in full.
        hash.update(format!("{baker:?} {walker:?} {hazards:?}").as_bytes());
        for volume in volumes {
            // Only what is solid has triangles.
            let mut solid = Collider::new(volume.shape.clone());
            (solid.position, solid.rotation) = (volume.position, volume.rotation);
            let level = Level::new(vec![solid]).unwrap_or_default();
            let surface: Vec<_> = level.triangles().collect();
            hash.update(format!("{:?} {surface:?}", volume.medium).as_bytes());
        }
        let mut bytes = Vec::new();
        for some in triangles.chunks(1024) {
            bytes.clear();
            for number in some.as_flattened().iter().flat_map(Vec3::to_array) {
                bytes.extend_from_slice(&number.to_le_bytes());
            }
            hash.update(&bytes);
        }
        let hash = hash.finish();
        let digits = hash.as_ref().iter().map(|byte| format!("{byte:02x}"));
        Self {
            store,
            walker,
            name: digits.collect(),
        }
    }

    pub fn load(&self) -> Option<NavMesh> {
        let bytes = self.store.load(&self.name)?;
        let (mesh, checksum) = bytes.split_last_chunk::<SHA256_OUTPUT_LEN>()?;
        (self.checksum(mesh).as_ref() == checksum).then_some(())?;
        muster_nav::from_bytes(mesh, self.walker)
    }

    pub fn save(&self, mesh: &NavMesh) {
        let mut bytes = muster_nav::to_bytes(mesh);
        let checksum = self.checksum(&bytes);
        bytes.extend(checksum.as_ref());
        self.store.save(&self.name, bytes);
    }

    /// It covers the name, so that one map's file is no good under another's.
    fn checksum(&self, mesh: &[u8]) -> Digest {
        let mut hash = Context::new(&SHA256);
        hash.update(self.name.as_bytes());
        hash.update(mesh);
        hash.finish()
    }
}
