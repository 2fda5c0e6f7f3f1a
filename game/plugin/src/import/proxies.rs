//! Giving each `UCX_` mesh the place of the collider of the mesh that it is named after.

use std::collections::HashMap;

use super::{
    markers::proxy_for,
    meshes::{Bounds, Mesh},
    names::without_copy_number,
    notes::Notes,
    outline::Outline,
    source::Source,
};

/// `meshes` has that of each entry.
pub(super) fn assign(
    source: &Source,
    outline: &mut Outline,
    meshes: &[Option<Mesh>],
    notes: &mut Notes,
) {
    let held = held_meshes(outline, meshes);
    let (mut proxies, mut named) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for (at, entry) in outline.entries.iter().enumerate() {
        let bounds = held[at]
            .iter()
            .filter_map(|&it| Some(meshes[it].as_ref()?.bounds));
        let Some(centre) = bounds.reduce(Bounds::and).map(Bounds::centre) else {
            continue;
        };
        match proxy_for(&entry.given) {
            Some(wanted) if entry.presence.is_solid() => proxies.push((at, wanted, centre)),
            Some(_) => {}
            None => {
                let data = entry.mesh.and_then(|it| source.root.get(it)?.name.as_ref());
                for name in data.into_iter().chain([&entry.given]) {
                    let name = without_copy_number(name).to_lowercase();
                    named.entry(name).or_default().push((at, centre));
                }
            }
        }
    }
    let entries = &mut outline.entries;
    for (proxy, wanted, centre) in proxies {
        let whole = without_copy_number(&wanted);
        let numbered = whole
            .rsplit_once('_')
            .filter(|(_, it)| it.parse::<u32>().is_ok());
        let names = [
            Some(whole),
            numbered.map(|(name, _)| without_copy_number(name)),
        ];
        // Copies share a name, and one that has no proxy must stay solid.
        let all = names.iter().flatten().filter_map(|name| named.get(*name));
        let nearest =
            (all.flatten()).min_by(|a, b| a.1.distance(centre).total_cmp(&b.1.distance(centre)));
        let Some(&(original, _)) = nearest else {
            let note = "No mesh has the name in {}, which blocks all the same.";
            notes.about(&entries[proxy].name, note);
            continue;
        };
        for &at in &held[original] {
            entries[at].collides = false;
        }
        for &at in &held[proxy] {
            entries[at].owner = entries[original].owner.or(entries[at].owner);
        }
    }
}

/// For each entry, itself if it has a mesh, and else its children that have: some exporters put
/// every mesh under the node that has its name.
fn held_meshes(outline: &Outline, meshes: &[Option<Mesh>]) -> Vec<Vec<usize>> {
    let mut held = vec![Vec::new(); meshes.len()];
    for (at, entry) in (outline.entries.iter().enumerate()).filter(|(at, _)| meshes[*at].is_some())
    {
        held[at].push(at);
        let parent = entry.parent.filter(|&it| meshes[it].is_none());
        if let Some(parent) = parent.filter(|_| proxy_for(&entry.given).is_none()) {
            held[parent].push(at);
        }
    }
    held
}
