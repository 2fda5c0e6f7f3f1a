//! Unpacking a file's meshopt and Draco data into plain buffers, for its accessors to read.

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};
use gltf::json::{
    Accessor, Index,
    accessor::{ComponentType, GenericComponentType, Type},
    buffer::View,
    mesh::Mode,
    validation::Checked::Valid,
};
use serde::Deserialize;
use serde_json::Value;

use super::{
    ImportFault,
    meshopt::{self, Packed},
    outline::MAX_TRIANGLES,
    source::{MAX_MIB, Source},
};

pub(super) fn unpack(source: &mut Source) -> Result<(), ImportFault> {
    for at in 0..source.root.buffer_views.len() {
        let Some(packed) = meshopt::extension(&source.json["bufferViews"][at]) else {
            continue;
        };
        let damaged = || {
            ImportFault::Damaged(format!(
                "the meshopt data of buffer view {at} does not decode"
            ))
        };
        let packed = Packed::deserialize(packed).map_err(|_| damaged())?;
        source.count_bytes(packed.size())?;
        let bytes = source.buffers.get(packed.buffer);
        let bytes = bytes.and_then(|it| it.get(packed.byte_offset..)?.get(..packed.byte_length));
        let bytes = bytes.and_then(|it| packed.decode(it)).ok_or_else(damaged)?;
        let byte_stride = source.root.buffer_views[at].byte_stride;
        source.root.buffer_views[at] = View {
            byte_stride,
            ..view_of(source, bytes)
        };
    }
    for mesh in 0..source.root.meshes.len() {
        for at in 0..source.root.meshes[mesh].primitives.len() {
            let extensions = &source.json["meshes"][mesh]["primitives"][at]["extensions"];
            if let Some(draco) = extensions.get("KHR_draco_mesh_compression").cloned() {
                unpack_draco(source, [mesh, at], &draco)?;
            }
        }
    }
    Ok(())
}

/// Gives the primitive `at` of `mesh` new accessors.
fn unpack_draco(
    source: &mut Source,
    [mesh, at]: [usize; 2],
    draco: &Value,
) -> Result<(), ImportFault> {
    let damaged =
        |cause: &str| ImportFault::Damaged(format!("the Draco data of mesh {mesh} {cause}"));
    let view = Source::index(&draco["bufferView"]).ok_or_else(|| damaged("is missing"))?;
    let limits = DecodeLimits::default()
        .with_max_faces(MAX_TRIANGLES as u64)
        .with_max_points(3 * MAX_TRIANGLES as u64)
        .with_max_decoded_bytes((MAX_MIB as u64) << 20);
    let (mut decoded, mut bytes) = (
        Mesh::new(),
        DecoderBuffer::new(source.view(view)?).with_limits(limits),
    );
    let outcome = MeshDecoder::new().decode(&mut bytes, &mut decoded);
    outcome.map_err(|error| match error.kind() {
        ErrorKind::LimitExceeded => ImportFault::TooMuch {
            limit: MAX_TRIANGLES,
            what: "triangles",
        },
        _ => damaged(&format!("does not decode: {error}")),
    })?;

    let mut primitive = source.root.meshes[mesh].primitives[at].clone();
    for (semantic, accessor) in &mut primitive.attributes {
        let id = draco["attributes"][semantic.to_string()].as_u64();
        let Some(id) = id.and_then(|id| u32::try_from(id).ok()) else {
            continue;
        };
        let attribute = decoded.attribute_by_unique_id(id);
        let attribute = attribute.ok_or_else(|| damaged("lacks an attribute"))?;
        let plain = source.get(*accessor, "accessor")?;
        let (Valid(shape), Valid(GenericComponentType(kind))) = (plain.type_, plain.component_type)
        else {
            return Err(damaged("has an attribute of an unknown type"));
        };
        let one = match kind {
            ComponentType::I8 if plain.normalized => 127.0,
            ComponentType::U8 if plain.normalized => 255.0,
            ComponentType::I16 if plain.normalized => 32767.0,
            ComponentType::U16 if plain.normalized => 65535.0,
            _ => 1.0,
        };
        let (rows, width) = (decoded.num_points(), shape.multiplicity());
        source.count_bytes(rows * width * 4)?;
        let numbers = attribute.read_f32s(rows, width).into_iter();
        let words = numbers.map(|number: f32| (number / one).to_bits());
        *accessor = accessor_of(source, words, ComponentType::F32, shape);
    }
    source.count_bytes(decoded.num_faces() * 12)?;
    let corners = decoded.faces().iter().flatten().map(|corner| corner.0);
    primitive.indices = Some(accessor_of(
        source,
        corners,
        ComponentType::U32,
        Type::Scalar,
    ));
    primitive.mode = Valid(Mode::Triangles);
    source.root.meshes[mesh].primitives[at] = primitive;
    Ok(())
}

/// The whole of a new buffer.
fn view_of(source: &mut Source, bytes: Vec<u8>) -> View {
    let view = View {
        buffer: Index::new(source.buffers.len() as u32),
        byte_length: bytes.len().into(),
        byte_offset: None,
        byte_stride: None,
        name: None,
        target: None,
        extensions: None,
        extras: Default::default(),
    };
    source.buffers.push(bytes);
    view
}

fn accessor_of(
    source: &mut Source,
    words: impl Iterator<Item = u32>,
    kind: ComponentType,
    shape: Type,
) -> Index<Accessor> {
    let bytes: Vec<_> = words.flat_map(u32::to_le_bytes).collect();
    let count = bytes.len() / 4 / shape.multiplicity();
    let view = view_of(source, bytes);
    let buffer_view = Some(source.root.push(view));
    source.root.push(Accessor {
        buffer_view,
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(kind)),
        type_: Valid(shape),
        min: None,
        max: None,
        name: None,
        normalized: false,
        sparse: None,
        extensions: None,
        extras: Default::default(),
    })
}
