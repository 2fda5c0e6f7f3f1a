//! Reading a glTF file as a level, one step after another.

use std::{collections::HashSet, mem};

use super::{
    GltfLevel, ImportFault, ImportedNode,
    colliders::{self, Plan},
    fields,
    fitting::{Catalogue, Purpose},
    lights,
    markers::Presence,
    materials::Materials,
    meshes::{Bounds, Mesh, Meshes},
    names::Names,
    notes::Notes,
    omissions,
    outline::{Entry, Outline, Outliner},
    pieces::{Made, Making, Pieces},
    proxies, scale,
    shells::Contents,
    source::Source,
    textures::Textures,
    values::Context,
};

/// How far under a level's lowest point pawns die, in metres.
pub(super) const KILL_DEPTH: f32 = 10.0;
const LOWEST_KILL_HEIGHT: f32 = -4000.0;

/// The level, which has no file name yet, and its textures, which have not been saved.
pub(super) fn read<'a>(
    source: &'a Source,
    catalogue: &Catalogue<'_>,
    textures: Textures<'a>,
    scale: f32,
) -> Result<(GltfLevel, Textures<'a>), ImportFault> {
    let (mut names, mut notes) = (Names::default(), Notes::default());
    let outliner = Outliner {
        source,
        catalogue,
        names: &mut names,
        notes: &mut notes,
        scale,
    };
    let (mut outline, mut store) = (outliner.outline()?, Meshes::new(source));
    let meshes = outline.entries.iter().map(|entry| store.of(entry));
    let mut meshes = meshes.collect::<Result<Vec<_>, _>>()?;
    proxies::assign(source, &mut outline, &meshes, &mut notes);
    hollow_rooms(&outline, &mut meshes, &mut notes)?;
    let plans = plan_colliders(&outline, &meshes, &mut store, &mut notes)?;

    let starts = outline.starts();
    let of_meshes = meshes.iter().flatten().map(|mesh| mesh.bounds);
    let all = of_meshes.chain(plans.iter().flatten().map(|plan| plan.bounds));
    let bounds = all.reduce(Bounds::and).ok_or(ImportFault::Empty)?;
    let lowest = bounds.and(Bounds::of(starts.iter().copied())).0.y;
    if plans.iter().flatten().all(|plan| plan.is_sensor) {
        notes.add("Nothing in the level is solid, so there is no floor.");
    }
    if starts.is_empty() {
        notes.add(
            "No node's name begins with PlayerStart. Name some so, or add starts in the editor.",
        );
    }

    let mut pieces = Pieces {
        list: Vec::new(),
        materials: Materials::new(textures),
        source,
        names,
    };
    let nodes = outline.entries.iter().zip(&meshes).zip(&plans);
    let nodes = nodes.map(|((entry, mesh), plans)| summary(&outline, entry, mesh.as_ref(), plans));
    let nodes: Vec<_> = nodes.collect();
    let made = make(&mut pieces, &outline, &meshes, plans, scale)?;
    pieces.add_sun(bounds.1.y + 5.0);
    set_fields(&mut pieces, &mut outline, &made, catalogue, &mut notes);
    omissions::note(source, &outline, &mut notes);

    let doubt = scale::doubt(bounds, &starts, scale);
    let level = GltfLevel {
        file_name: String::new(),
        pieces: pieces.list,
        materials: pieces.materials.made.into_values().collect(),
        kill_height: (lowest.floor() - KILL_DEPTH).max(LOWEST_KILL_HEIGHT),
        nodes,
        triangles: outline.triangles,
        textures: pieces.materials.textures.count(),
        notes: doubt.into_iter().chain(notes.into_sentences()).collect(),
    };
    Ok((level, pieces.materials.textures))
}

fn hollow_rooms(
    outline: &Outline,
    meshes: &mut [Option<Mesh>],
    notes: &mut Notes,
) -> Result<(), ImportFault> {
    let size = |mesh: &Option<Mesh>| mesh.as_ref().map_or(0.0, |it| it.bounds.size().length());
    let largest = (0..meshes.len()).max_by(|&a, &b| size(&meshes[a]).total_cmp(&size(&meshes[b])));
    let rest = meshes
        .iter()
        .enumerate()
        .filter(|(at, _)| Some(*at) != largest);
    let rest = rest.filter_map(|(_, mesh)| Some(mesh.as_ref()?.bounds));
    let contents = match (&outline.starts()[..], rest.reduce(Bounds::and)) {
        ([], Some(rest)) => Contents::everything(rest),
        (starts, _) => Contents::starts(starts),
    };
    // A trigger may well be round the starts.
    let scenery =
        (outline.entries.iter().zip(meshes)).filter(|(it, _)| outline.volume_of(it).is_none());
    for (entry, mesh) in scenery {
        if let Some(mesh) = mesh
            && let Some(hollow) = contents.hollowed(mesh, entry.world)?
        {
            *mesh = hollow;
            notes.about(&entry.name, "The level is inside a closed shell of {}, whose faces pointed outward. They were turned inward, so that it is hollow.");
        }
    }
    Ok(())
}

/// The colliders of each entry.
fn plan_colliders(
    outline: &Outline,
    meshes: &[Option<Mesh>],
    store: &mut Meshes<'_>,
    notes: &mut Notes,
) -> Result<Vec<Vec<Plan>>, ImportFault> {
    let plans = (outline.entries.iter().zip(meshes))
        .map(|(entry, mesh)| colliders::plans(outline, entry, mesh.as_ref(), store, notes));
    let mut plans = plans.collect::<Result<Vec<_>, _>>()?;
    let bodies = bodies(outline, &plans);
    for (at, entry) in outline.entries.iter().enumerate() {
        if matches!(entry.fitting.purpose, Purpose::Volume { .. }) && !bodies.contains(&at) {
            plans[at].extend(colliders::empty_volume(entry)?);
        }
    }
    Ok(plans)
}

/// The volumes and movers that have a collider.
fn bodies(outline: &Outline, plans: &[Vec<Plan>]) -> HashSet<usize> {
    let solid = (outline.entries.iter().zip(plans)).filter(|(_, plans)| !plans.is_empty());
    solid.filter_map(|(entry, _)| entry.owner).collect()
}

/// A volume with no material is a box that only says where.
fn is_seen(outline: &Outline, entry: &Entry, mesh: &Mesh) -> bool {
    let volume = outline.volume_of(entry).map(|it| it.fitting.purpose);
    let is_painted = mesh.parts.iter().any(|part| part.material.is_some());
    entry.presence.is_seen() && (is_painted || volume != Some(Purpose::Volume { is_matter: false }))
}

fn summary(outline: &Outline, entry: &Entry, mesh: Option<&Mesh>, plans: &[Plan]) -> ImportedNode {
    let prefab = entry.fitting.prefab.as_ref();
    ImportedNode {
        name: entry.name.clone(),
        visible: entry.fitting.purpose == Purpose::Placed
            || mesh.is_some_and(|mesh| is_seen(outline, entry, mesh)),
        solid: prefab.is_some_and(|it| it.is_solid) || plans.iter().any(|plan| !plan.is_sensor),
        script: entry.fitting.script.clone(),
        prefab: prefab.map(|it| it.stem.clone()),
    }
}

/// Makes the pieces of each entry that is not left out.
fn make(
    pieces: &mut Pieces<'_>,
    outline: &Outline,
    meshes: &[Option<Mesh>],
    plans: Vec<Vec<Plan>>,
    scale: f32,
) -> Result<Vec<Option<Made>>, ImportFault> {
    let (bodies, unit) = (bodies(outline, &plans), lights::unit(pieces.source));
    let mut made: Vec<Option<Made>> = Vec::new();
    for (at, (entry, mesh)) in outline.entries.iter().zip(meshes).enumerate() {
        if entry.presence == Presence::Absent {
            made.push(None);
            continue;
        }
        let making = Making {
            parent: entry.parent.and_then(|at| Some(made[at]?.node)),
            mesh: mesh.as_ref(),
            is_seen: mesh.as_ref().is_some_and(|it| is_seen(outline, entry, it)),
            is_body: bodies.contains(&at),
        };
        let new = pieces.add_entry(entry, &making)?;
        pieces.add_light(entry, new.node, [unit, scale])?;
        made.push(Some(new));
    }
    // Last, because a proxy may come before the door that it is of.
    let of = |at: usize| Some((&outline.entries[at], made[at]?));
    for (at, plans) in plans.into_iter().enumerate() {
        if let Some(own) = of(at).filter(|_| !plans.is_empty()) {
            colliders::add(pieces, own, own.0.owner.and_then(of), plans)?;
        }
    }
    Ok(made)
}

fn set_fields(
    pieces: &mut Pieces<'_>,
    outline: &mut Outline,
    made: &[Option<Made>],
    catalogue: &Catalogue<'_>,
    notes: &mut Notes,
) {
    let named = outline.entries.iter().zip(made);
    let named = named.filter_map(|(entry, made)| Some((entry.name.as_str(), (*made)?.node)));
    let context = Context::new(catalogue, named);
    for (entry, made) in outline.entries.iter_mut().zip(made) {
        if let Some(made) = made {
            let (fitting, properties) =
                (&mut pieces.list[made.node].fitting, &mut entry.properties);
            fields::fill(&entry.name, fitting, mem::take(properties), &context, notes);
        }
    }
}
