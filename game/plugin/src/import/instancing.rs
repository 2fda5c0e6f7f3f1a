//! The copies of a mesh that `EXT_mesh_gpu_instancing` asks for.

use glam::{Mat4, Quat, Vec4};

use super::{ImportFault, accessor::Accessor, poses::unit, source::Source};

pub(super) struct Instances<'a> {
    pub count: usize,
    /// Their translations, rotations and scales.
    rows: [Option<Accessor<'a>>; 3],
}

impl<'a> Instances<'a> {
    /// Those of the file's `node`, if it has any.
    pub fn of(source: &'a Source, node: usize) -> Result<Option<Self>, ImportFault> {
        let all = &source.node_json(node)["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        let open = |name| Source::index(&all[name]).map(|it| Accessor::new(source, it));
        let [translation, rotation, scale] = ["TRANSLATION", "ROTATION", "SCALE"].map(open);
        let rows = [
            translation.transpose()?,
            rotation.transpose()?,
            scale.transpose()?,
        ];
        let count = rows.iter().flatten().map(|it| it.count).max();
        Ok(count.map(|count| Self { count, rows }))
    }

    /// Where each is, inside the node.
    pub fn matrices(&self) -> Result<Vec<Mat4>, ImportFault> {
        let matrix = |at| {
            let row = |of: usize, absent| match &self.rows[of] {
                Some(rows) => rows.floats(at).map(Vec4::from),
                None => Some(absent),
            };
            let matrix = Mat4::from_scale_rotation_translation(
                row(2, Vec4::ONE)?.truncate(),
                unit(Quat::from_vec4(row(1, Vec4::W)?)),
                row(0, Vec4::ZERO)?.truncate(),
            );
            matrix.is_finite().then_some(matrix)
        };
        let all: Option<_> = (0..self.count).map(matrix).collect();
        all.ok_or_else(|| ImportFault::Damaged("an instance of a mesh has no place".into()))
    }
}
