//! Finding the prefabs that a script refers to.

use fyrox::{
    asset::untyped::UntypedResource, core::reflect::Reflect, resource::model::ModelResource,
    script::Script,
};

use crate::scene::scripts::PrefabAsset;

/// The prefabs in the reflected fields of `script`, at any depth. It locks none of them.
pub(in crate::scene::content) fn prefabs_in(script: &Script) -> Vec<UntypedResource> {
    let mut found = Vec::new();
    collect(script, &mut found);
    found
}

fn collect(value: &dyn Reflect, found: &mut Vec<UntypedResource>) {
    let mut is_resource = false;
    value.as_any(&mut |value| {
        found.extend(
            value
                .downcast_ref::<ModelResource>()
                .cloned()
                .map(ModelResource::into_untyped),
        );
        found.extend(value.downcast_ref().and_then(PrefabAsset::untyped));
        is_resource = value.is::<UntypedResource>();
    });
    // Reflection would lock the resource and go on into its data.
    if is_resource {
        return;
    }
    let mut is_done = false;
    value.as_array(&mut |array| {
        if let Some(array) = array {
            let items = (0..array.reflect_len()).filter_map(|index| array.reflect_index(index));
            items.for_each(|item| collect(item, found));
            is_done = true;
        }
    });
    value.as_hash_map(&mut |map| {
        if let Some(map) = map {
            let entries = (0..map.reflect_len()).filter_map(|index| map.reflect_get_at(index));
            entries.for_each(|(_, item)| collect(item, found));
            is_done = true;
        }
    });
    if !is_done {
        value.fields_ref(&mut |fields| {
            fields
                .iter()
                .for_each(|field| collect(field.value.field_value_as_reflect(), found));
        });
    }
}
