//! Choosing an enum's variant by its name.
//!
//! The engine's reflection neither lists variants nor makes one. But a saved script holds the number
//! of each of its enums' variants, so they are found by loading it with other numbers.

use std::sync::Arc;

use fyrox::{
    asset::manager::ResourceManager,
    core::{
        reflect::Reflect,
        visitor::{Visit, Visitor},
    },
    script::Script,
};
use serde_json::Value;

use super::{fields, names::folded};

/// What comes before the number of a variant, in a scene's text.
const NUMBER: &str = "[Id<u32:";
const MAX_VARIANTS: u32 = 256;
/// Variants that hold data do not load, and others may follow them.
const MAX_MISSES: u32 = 4;

/// Sets the enum at `path` to the variant that `value` names, or says why not.
pub(super) fn choose(
    script: &mut Script,
    path: &str,
    value: &Value,
    resources: &ResourceManager,
) -> Result<(), String> {
    let mut all = variants(script, path, resources).unwrap_or_default();
    let names: Vec<_> = all.iter().map(|it| format!("{it:?}")).collect();
    let wanted = value.as_str().map(folded);
    match names.iter().position(|it| Some(folded(it)) == wanted) {
        Some(at) => fields::put(script, path, all.swap_remove(at)),
        None if all.is_empty() => return Err("only the Inspector can set that field".into()),
        None => return Err(format!("it must be one of {}", names.join(", "))),
    }
    Ok(())
}

/// The variants that hold no data.
fn variants(
    script: &mut Script,
    path: &str,
    resources: &ResourceManager,
) -> Option<Vec<Box<dyn Reflect>>> {
    let mut visitor = Visitor::new();
    script.visit("Script", &mut visitor).ok()?;
    let text = visitor.save_ascii_to_string();
    let load = |at: usize, number: u32| {
        let (before, after) = text.split_at(at + NUMBER.len());
        let after = after.trim_start_matches(|it: char| it.is_ascii_digit());
        let text = format!("{before}{number}{after}");
        let mut visitor = Visitor::load_from_memory(text.as_bytes()).ok()?;
        visitor.blackboard.register(Arc::new(resources.clone()));
        let (mut probe, mut region) = (script.clone(), visitor.enter_region("Script").ok()?);
        // The script's own `visit` would log each failure.
        (*probe).visit("Data", &mut region).ok()?;
        fields::get(&mut probe, path)
    };
    text.match_indices(NUMBER).find_map(|(at, _)| {
        let mut found: Vec<Box<dyn Reflect>> = Vec::new();
        let mut misses = 0;
        for number in 0..MAX_VARIANTS {
            // With an optional field, a number that is no variant leaves it as it was.
            let is_new = |new: &dyn Reflect| found.iter().all(|it| !is_same(&**it, new));
            match load(at, number).filter(|new| is_new(&**new)) {
                Some(new) => found.push(new),
                None if misses == MAX_MISSES => break,
                None => misses += 1,
            }
        }
        Some(found).filter(|found| found.len() > 1)
    })
}

fn is_same(a: &dyn Reflect, b: &dyn Reflect) -> bool {
    format!("{a:?}") == format!("{b:?}")
}
