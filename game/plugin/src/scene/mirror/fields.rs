//! Going through every value of a script by reflection, a game's own scripts included.

use std::any::Any;

use fyrox::{
    asset::untyped::UntypedResource,
    core::{pool::Handle, reflect::Reflect},
    scene::node::Node,
};

/// Offers `change` each value in `value`, and says whether it changed any. Only a field that has
/// changed stops following its prefab.
pub(super) fn rewrite(
    value: &mut dyn Reflect,
    change: &mut dyn FnMut(&mut dyn Any) -> bool,
) -> bool {
    let (mut is_done, mut has_changed) = (false, false);
    value.as_inheritable_variable_mut(&mut |variable| {
        if let Some(variable) = variable {
            (is_done, has_changed) = (true, rewrite(variable.inner_value_mut(), change));
            if has_changed {
                variable.mark_modified();
            }
        }
    });
    if is_done || is_asset(value) {
        return has_changed;
    }
    value.as_any_mut(&mut |any| has_changed = change(any));
    value.as_array_mut(&mut |list| {
        if let Some(list) = list {
            is_done = true;
            for at in 0..list.reflect_len() {
                has_changed |= (list.reflect_index_mut(at)).is_some_and(|it| rewrite(it, change));
            }
        }
    });
    if !is_done {
        value.fields_mut(&mut |fields| {
            for field in fields {
                has_changed |= rewrite(field.value.field_value_as_reflect_mut(), change);
            }
        });
    }
    has_changed
}

/// Offers `visit` each field of the node's scripts that holds a node, in a fixed order.
pub fn each_target(node: &mut Node, mut visit: impl FnMut(&mut Handle<Node>)) {
    for script in node.scripts_mut() {
        rewrite(script, &mut |value| {
            value.downcast_mut::<Handle<Node>>().is_some_and(|target| {
                let before = *target;
                visit(target);
                *target != before
            })
        });
    }
}

/// The Inspector's label of each field of `script`, with a text that is the same for equal values.
/// `change` is made first, to a copy.
pub(crate) fn describe(
    script: &fyrox::script::Script,
    change: &mut dyn FnMut(&mut dyn Any) -> bool,
) -> Vec<(String, String)> {
    let (mut script, mut described) = (script.clone(), Vec::new());
    rewrite(&mut script, change);
    script.fields_ref(&mut |fields| {
        for field in fields {
            let mut text = String::new();
            write_values(field.value.field_value_as_reflect(), &mut text);
            described.push((field.display_name.to_owned(), text));
        }
    });
    described
}

/// `Debug` of the whole would tell an inherited value from an equal one that was set.
fn write_values(value: &dyn Reflect, text: &mut String) {
    let mut is_done = false;
    value.as_inheritable_variable(&mut |variable| {
        if let Some(variable) = variable {
            is_done = true;
            write_values(variable.inner_value_ref(), text);
        }
    });
    if is_done {
        return;
    }
    value.downcast_ref::<UntypedResource>(&mut |asset| {
        is_done = asset.is_some();
        text.extend(asset.map(|it| it.resource_uuid().to_string()));
    });
    value.as_array(&mut |list| {
        if let Some(list) = list {
            is_done = true;
            let items = (0..list.reflect_len()).filter_map(|at| list.reflect_index(at));
            items.for_each(|item| write_values(item, text));
        }
    });
    if !is_done {
        value.fields_ref(&mut |fields| {
            for field in fields {
                is_done = true;
                write_values(field.value.field_value_as_reflect(), text);
            }
        });
    }
    if !is_done {
        text.push_str(&format!("{value:?}"));
    }
    text.push(';');
}

/// What is in an asset is shared with every other user of it.
fn is_asset(value: &dyn Reflect) -> bool {
    let mut is_asset = false;
    value.as_any(&mut |any| is_asset = any.is::<UntypedResource>());
    is_asset
}
