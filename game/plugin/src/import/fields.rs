//! Setting any script's fields from custom properties, through reflection.

use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        pool::Handle,
        reflect::{FieldMetadata, Reflect},
    },
    scene::node::Node,
    script::Script,
};
use serde_json::Value;

use super::{
    fitting::Fitting,
    markers::Properties,
    names::{folded, node_name, plain_text},
    notes::Notes,
    values::{self, Context},
    variants,
};

/// Sets the fields that the name and the `properties` of the node `name` give, and notes the rest.
pub(super) fn fill(
    name: &str,
    fitting: &mut Fitting,
    properties: Properties,
    context: &Context<'_>,
    notes: &mut Notes,
) {
    for (key, value) in fitting.implied() {
        // A project's own prefab may lack the field.
        _ = set(fitting, &key, &value, context);
    }
    for (key, value) in properties.0 {
        let mut leaves = Vec::new();
        flatten(key.clone(), &value, &mut leaves);
        let mut unread = Vec::new();
        for &(ref path, value) in &leaves {
            match set(fitting, path, value, context) {
                Some(Ok(())) => {
                    let text = plain_text(&value.to_string().replace('"', ""));
                    fitting.fields.push((node_name(path), text));
                }
                Some(Err(cause)) => {
                    let path = node_name(path);
                    let note = format!("The property `{path}` on {{}} has no effect: {cause}.");
                    notes.about(name, note);
                }
                None => unread.push(path),
            }
        }
        if unread.len() == leaves.len() {
            unread = vec![&key];
        }
        unread.into_iter().for_each(|key| notes.unread(name, key));
    }
    let mut lacks_target = false;
    if let Some(wanted) = fitting.scripts.first_mut().filter(|it| it.within.is_none()) {
        with_field(&mut wanted.script, "target", &mut |_, field| {
            lacks_target = field.as_any_raw().downcast_ref() == Some(&Handle::<Node>::NONE);
        });
    }
    if lacks_target {
        notes.about(name, "No Target is set on {}. Name a node in a property of that name, or choose one in the Inspector.");
    }
}

/// Makes `motor.speed` of a `speed` inside a `motor`.
fn flatten<'a>(path: String, value: &'a Value, leaves: &mut Vec<(String, &'a Value)>) {
    match value.as_object() {
        Some(inner) if values::object_name(value).is_none() => {
            for (key, value) in inner {
                flatten(format!("{path}.{}", key.to_lowercase()), value, leaves);
            }
        }
        _ => leaves.push((path, value)),
    }
}

/// `None` if no script has the field, and otherwise whether `value` suits it.
fn set(
    fitting: &mut Fitting,
    path: &str,
    value: &Value,
    context: &Context<'_>,
) -> Option<Result<(), String>> {
    fitting.scripts.iter_mut().find_map(|wanted| {
        let (script, mut outcome) = (&mut wanted.script, None);
        let is_there = with_field(script, path, &mut |metadata, field| {
            outcome = values::assign(field, metadata, value, context);
        });
        let resources = context.catalogue.content.resources();
        is_there
            .then(|| outcome.unwrap_or_else(|| variants::choose(script, path, value, resources)))
    })
}

/// A copy of the field at `path`.
pub(super) fn get(script: &mut Script, path: &str) -> Option<Box<dyn Reflect>> {
    let mut copy = None;
    with_field(script, path, &mut |_, field| copy = field.try_clone_box());
    copy
}

/// Gives the field at `path` a value of its own type.
pub(super) fn put(script: &mut Script, path: &str, value: Box<dyn Reflect>) {
    let mut value = Some(value);
    with_field(script, path, &mut |_, field| {
        _ = value.take().map(|value| field.set(value));
    });
}

type Visit<'a> = dyn FnMut(&FieldMetadata<'_>, &mut dyn Reflect) + 'a;

/// Visits the field that `path` names, by its name in Rust or in the Inspector, if there is one.
pub(super) fn with_field(owner: &mut dyn Reflect, path: &str, visit: &mut Visit<'_>) -> bool {
    let (first, rest) = path
        .split_once('.')
        .map_or((path, None), |(a, b)| (a, Some(b)));
    let (key, mut is_there) = (folded(first), false);
    owner.fields_mut(&mut |fields| {
        let named = |key: &str| {
            fields.iter().position(|field| {
                // Without its unit, as in "Speed (m/s)".
                let label = field.display_name.split('(').next().unwrap_or_default();
                let names = [field.name, field.display_name, label];
                !field.read_only && names.iter().any(|name| folded(name) == key)
            })
        };
        // Starts have a team, and objectives a side.
        let at = named(&key).or_else(|| named("side").filter(|_| key == "team"));
        let Some(field) = at.and_then(|at| fields.get_mut(at)) else {
            return;
        };
        let metadata = field.metadata;
        let value = field.value.field_value_as_reflect_mut();
        // Or else a prefab's value would take its place again.
        value.as_inheritable_variable_mut(&mut |variable| {
            variable.into_iter().for_each(|it| it.mark_modified());
        });
        value.as_reflect_mut(&mut |value| match rest {
            Some(rest) => is_there = with_field(value, rest, visit),
            None => {
                visit(metadata, value);
                is_there = true;
            }
        });
    });
    is_there
}

/// Visits `value` and all that is inside it, but not the data of assets.
pub(super) fn each_part(value: &mut dyn Reflect, visit: &mut dyn FnMut(&mut dyn Reflect)) {
    value.as_reflect_mut(&mut |value| {
        visit(value);
        let mut is_done = value.is::<UntypedResource>();
        value.as_array_mut(&mut |array| {
            if let Some(array) = array {
                for at in 0..array.reflect_len() {
                    (array.reflect_index_mut(at).into_iter()).for_each(|it| each_part(it, visit));
                }
                is_done = true;
            }
        });
        if !is_done {
            value.fields_mut(&mut |fields| {
                for field in fields {
                    each_part(field.value.field_value_as_reflect_mut(), visit);
                }
            });
        }
    });
}
