//! Wave spawners that send nobody, or whose NPCs cannot get to the players.

use fyrox::resource::model::ModelResource;
use fyrox_muster::{
    check::FindingCode::*,
    scripts::{Npc, WaveGroup, WaveSpawner, Wire},
};

use super::yard::*;
use crate::project::*;

fn walker(yard: &Yard, name: &str, radius: f32, is_npc: bool) -> ModelResource {
    yard.project.save(&format!("prefabs/{name}.rgs"), |scene| {
        let mut walker = Walker::default();
        (walker.motor.radius, walker.motor.height) = (radius, 2.2);
        let node = pivot(scene, named(name).with_script(walker));
        if is_npc {
            scene.graph[node].add_script(Npc::default());
        }
    })
}

fn group(prefab: impl Into<Option<ModelResource>>, first_wave: u16) -> WaveGroup {
    let mut group = WaveGroup::default();
    (group.prefab, group.first_wave) = (prefab.into().into(), first_wave);
    group
}

fn told(yard: &mut Yard, spawner: WaveSpawner) -> Vec<(Found, String, String)> {
    pivot(&mut yard.scene, named("Crypt").with_script(spawner));
    let findings = yard.check(None).findings;
    let briefs = found(&findings).into_iter().zip(findings);
    briefs
        .map(|(brief, it)| (brief, it.field.unwrap_or_default(), it.detail))
        .collect()
}

#[test]
fn each_group_that_never_comes_and_each_event_that_cannot_is_a_finding() {
    let mut yard = Yard::new();
    let (rat, statue) = (
        walker(&yard, "rat", 0.4, true),
        walker(&yard, "statue", 0.4, false),
    );
    let mut spawner = WaveSpawner::default();
    *spawner.groups = vec![
        group(rat.clone(), 5),
        group(None, 1),
        group(statue, 1),
        group(rat, 6),
    ];
    *spawner.starts_running = false;
    *spawner.wires = vec![Wire::new("wave_cleared", "victory", Default::default())];
    let told = told(&mut yard, spawner);
    let told: Vec<_> = told
        .iter()
        .map(|(found, field, _)| (found.clone(), field.as_str()))
        .collect();
    let expected = [
        (error(BadSpawner, "Crypt"), "groups[2].prefab"),
        (warning(BadSpawner, "Crypt"), "groups[1].prefab"),
        (warning(BadSpawner, "Crypt"), "groups[3].first_wave"),
        (warning(ImpossibleEvent, "Crypt"), "wires[0].when"),
    ];
    assert_eq!(told, expected);
}

#[test]
fn each_place_is_checked_on_the_navmesh_of_each_size() {
    let mut yard = Yard::new();
    yard.pen(3.0, 4.0, 1.4);
    let npcs =
        [("rat", 0.4), ("ogre", 1.0)].map(|(name, radius)| walker(&yard, name, radius, true));
    let places = [[0.0, 0.0, 0.0], [7.0, 0.0, 7.0], [40.0, 0.0, 0.0]];
    let places = places.map(|place| pivot(&mut yard.scene, at("Place", place)));
    let mut spawner = WaveSpawner::default();
    (*spawner.groups, *spawner.places) = (npcs.map(|npc| group(npc, 1)).into(), places.into());
    let told = told(&mut yard, spawner);
    let expected = [
        (
            "places[0]",
            "`ogre` has no way from Places[0] to any start. The way ends at",
        ),
        ("places[2]", "Places[2] has no floor with room for `ogre`"),
        ("places[2]", "Places[2] has no floor with room for `rat`"),
    ];
    assert_eq!(told.len(), expected.len(), "{told:?}");
    for ((found, field, detail), (row, words)) in told.iter().zip(expected) {
        assert_eq!(
            (found, field.as_str()),
            (&warning(SpawnerUnreachable, "Crypt"), row)
        );
        assert!(detail.starts_with(words), "{detail}");
    }
    let survey = yard.survey();
    let names: Vec<_> = survey.npc_navigation().iter().map(|it| it.0).collect();
    assert_eq!(names, ["ogre", "rat"]);
}
