//! Reading a custom property as a value of a field's type.

use std::collections::HashMap;

use fyrox::{
    core::{
        algebra::{SVector, Vector2, Vector3, Vector4},
        color::Color,
        pool::Handle,
        reflect::{FieldMetadata, Reflect},
    },
    resource::model::ModelResource,
    scene::node::Node,
};
use serde_json::Value;

use super::{
    fields::with_field,
    fitting::Catalogue,
    markers::truth,
    names::{node_name, plain_text, without_copy_number},
    paint::srgb,
};
use crate::scene::scripts::{PrefabAsset, Wire};

/// The generation of a handle that stands for a piece, whose place in the list is its index.
pub(super) const OF_A_PIECE: u32 = u32::MAX;

/// What names in a property can refer to.
pub(super) struct Context<'a> {
    pub catalogue: &'a Catalogue<'a>,
    /// The pieces, by their names, by those in lower case, and by those without `.001`.
    nodes: [HashMap<String, usize>; 3],
}

impl<'a> Context<'a> {
    pub fn new<'n>(
        catalogue: &'a Catalogue<'a>,
        pieces: impl Iterator<Item = (&'n str, usize)>,
    ) -> Self {
        let mut nodes: [HashMap<_, _>; 3] = Default::default();
        for (name, piece) in pieces {
            for (nodes, name) in nodes.iter_mut().zip(spellings(name)) {
                nodes.entry(name).or_insert(piece);
            }
        }
        Self { catalogue, nodes }
    }
}

fn spellings(name: &str) -> [String; 3] {
    let bare = without_copy_number(name);
    [name.into(), name.to_lowercase(), bare.to_lowercase()]
}

type Outcome<T> = Result<T, String>;

struct Reading<'a> {
    field: &'a FieldMetadata<'a>,
    context: &'a Context<'a>,
}

trait FromProperty: Sized + Clone + std::fmt::Debug + Reflect {
    fn read(value: &Value, reading: &Reading<'_>) -> Outcome<Self>;
}

/// Sets `field`, or says why `value` does not suit it. `None` if its type is none of the plain ones.
pub(super) fn assign(
    field: &mut dyn Reflect,
    metadata: &FieldMetadata<'_>,
    value: &Value,
    context: &Context<'_>,
) -> Option<Outcome<()>> {
    let reading = &Reading {
        field: metadata,
        context,
    };
    macro_rules! first_of {
        ($($kind:ty),*) => { None$(.or_else(|| assign_as::<$kind>(field, value, reading)))* };
    }
    let mut outcome = first_of!(
        bool, String, f32, f64, u8, u16, u32, u64, usize, i8, i16, i32, i64
    )
    .or_else(|| first_of!(Vector2<f32>, Vector3<f32>, Vector4<f32>, Color))
    .or_else(|| first_of!(Handle<Node>, PrefabAsset, ModelResource, Wire));
    // A handle to one kind of node.
    field.as_handle_mut(&mut |handle| {
        if let Some(handle) = handle.filter(|_| outcome.is_none()) {
            outcome = Some(Handle::<Node>::read(value, reading).map(|node| {
                handle.reflect_set_index(node.index());
                handle.reflect_set_generation(node.generation());
            }));
        }
    });
    // A struct that only wraps a value. The fields of an enum have `@` in their names.
    field.fields_mut(&mut |fields| match fields {
        [only] if outcome.is_none() && !only.name.contains('@') => {
            let only = only.value.field_value_as_reflect_mut();
            only.as_reflect_mut(&mut |only| outcome = assign(only, metadata, value, context));
        }
        _ => {}
    });
    outcome
}

fn assign_as<T: FromProperty>(
    field: &mut dyn Reflect,
    value: &Value,
    reading: &Reading<'_>,
) -> Option<Outcome<()>> {
    let (field, read) = (field.as_any_raw_mut(), |value| T::read(value, reading));
    if let Some(field) = field.downcast_mut::<T>() {
        return Some(read(value).map(|new| *field = new));
    }
    if let Some(field) = field.downcast_mut::<Option<T>>() {
        let given = Some(value).filter(|value| !value.is_null() && *value != "");
        return Some(given.map(read).transpose().map(|new| *field = new));
    }
    let field = field.downcast_mut::<Vec<T>>()?;
    let items = items(value);
    let new: Outcome<_> = items.iter().map(|it| T::read(it, reading)).collect();
    Some(new.map(|new| *field = new))
}

/// An array's items. Blender edits only arrays of numbers, so others are text: JSON, or with commas.
fn items(value: &Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items.clone(),
        Value::String(text) => match serde_json::from_str(text) {
            Ok(json @ (Value::Array(_) | Value::Object(_))) => items(&json),
            _ => {
                let items = text.split(',').map(str::trim);
                items.filter(|it| !it.is_empty()).map(Into::into).collect()
            }
        },
        other => vec![other.clone()],
    }
}

/// The name in what Blender writes for a property that points to an object.
pub(super) fn object_name(value: &Value) -> Option<&str> {
    value["name"].as_str().filter(|_| value["type"] == "Object")
}

fn number(value: &Value) -> Option<f64> {
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| (*number as f32).is_finite())
}

fn within_limits(value: &Value, field: &FieldMetadata<'_>) -> Outcome<f64> {
    let number = number(value).ok_or("it must be a number")?;
    // As Blender's numbers are, so that its 0.1 is not under a limit of 0.1.
    let rounded = number as f32;
    match (field.min_value, field.max_value) {
        (Some(least), _) if rounded < least as f32 => Err(format!("it must be at least {least}")),
        (_, Some(most)) if rounded > most as f32 => Err(format!("it must be at most {most}")),
        _ => Ok(number),
    }
}

macro_rules! integers {
    ($($kind:ty),*) => {$(
        impl FromProperty for $kind {
            fn read(value: &Value, reading: &Reading<'_>) -> Outcome<Self> {
                let number = within_limits(value, reading.field)?;
                let whole = Self::try_from(number as i128).ok().filter(|_| number.fract() == 0.0);
                let (least, most) = (Self::MIN, Self::MAX);
                whole.ok_or_else(|| format!("it must be a whole number from {least} to {most}"))
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

impl FromProperty for f64 {
    fn read(value: &Value, reading: &Reading<'_>) -> Outcome<Self> {
        within_limits(value, reading.field)
    }
}

impl FromProperty for f32 {
    fn read(value: &Value, reading: &Reading<'_>) -> Outcome<Self> {
        f64::read(value, reading).map(|number| number as f32)
    }
}

impl FromProperty for bool {
    fn read(value: &Value, _: &Reading<'_>) -> Outcome<Self> {
        Ok(truth(value).ok_or("it must be true or false, or 1 or 0")?)
    }
}

impl FromProperty for String {
    fn read(value: &Value, _: &Reading<'_>) -> Outcome<Self> {
        match (value, value.as_str().or(object_name(value))) {
            (_, Some(text)) => Ok(plain_text(text)),
            (Value::Number(_) | Value::Bool(_), _) => Ok(value.to_string()),
            _ => Err("it must be text".into()),
        }
    }
}

impl<const N: usize> FromProperty for SVector<f32, N> {
    fn read(value: &Value, reading: &Reading<'_>) -> Outcome<Self> {
        let items = items(value);
        if items.len() != N {
            return Err(format!("it must be {N} numbers"));
        }
        let numbers = items.iter().map(|it| f32::read(it, reading));
        Ok(Self::from_iterator(numbers.collect::<Outcome<Vec<_>>>()?))
    }
}

impl FromProperty for Color {
    fn read(value: &Value, _: &Reading<'_>) -> Outcome<Self> {
        let hex = value.as_str().and_then(|text| text.strip_prefix('#'));
        if let Some(Ok(rgb)) = hex
            .filter(|it| it.len() == 6)
            .map(|it| u32::from_str_radix(it, 16))
        {
            let [_, red, green, blue] = rgb.to_be_bytes();
            return Ok(Self::opaque(red, green, blue));
        }
        let share = |it| number(it).filter(|it| (0.0..=1.0).contains(it));
        let items = items(value);
        let shares: Option<Vec<_>> = items.iter().map(|it| Some(share(it)? as f32)).collect();
        match shares.as_deref() {
            Some(&[red, green, blue]) => Ok(srgb([red, green, blue, 1.0])),
            Some(&[red, green, blue, alpha]) => Ok(srgb([red, green, blue, alpha])),
            _ => Err("it must be like #ff8000, or 3 or 4 numbers from 0 to 1".into()),
        }
    }
}

impl FromProperty for Handle<Node> {
    fn read(value: &Value, reading: &Reading<'_>) -> Outcome<Self> {
        let name = node_name(&String::read(value, reading)?);
        if name.is_empty() {
            return Ok(Self::NONE);
        }
        // `Exit` finds `Exit.001`, but `Exit.002` must not.
        let spellings = [name.clone(), name.to_lowercase(), name.to_lowercase()];
        let mut found = reading.context.nodes.iter().zip(&spellings);
        let piece = found.find_map(|(nodes, name)| nodes.get(name));
        let piece = piece.ok_or_else(|| format!("the level has no node `{name}`"))?;
        Ok(Self::new(*piece as u32, OF_A_PIECE))
    }
}

impl FromProperty for ModelResource {
    fn read(value: &Value, reading: &Reading<'_>) -> Outcome<Self> {
        let stem = String::read(value, reading)?;
        Ok(reading.context.catalogue.prefab(&stem)?.1)
    }
}

impl FromProperty for PrefabAsset {
    fn read(value: &Value, reading: &Reading<'_>) -> Outcome<Self> {
        ModelResource::read(value, reading).map(Self::from)
    }
}

impl FromProperty for Wire {
    fn read(value: &Value, reading: &Reading<'_>) -> Outcome<Self> {
        let wrong = "it must be a list of wires in JSON, each with `when` and `do`";
        let mut wire = Self::default();
        for (key, value) in value.as_object().ok_or(wrong)? {
            let mut outcome = None;
            with_field(&mut wire, key, &mut |metadata, field| {
                outcome = assign(field, metadata, value, reading.context);
            });
            let key = node_name(key);
            let outcome = outcome.ok_or_else(|| format!("a wire has no `{key}`"))?;
            outcome.map_err(|cause| format!("for a wire's `{key}`, {cause}"))?;
        }
        Ok(wire)
    }
}
