//! Waves, NPCs in the kill feed, and the result that everyone shares.

use fyrox_muster::{
    Death, PlayerIndex, Team, Transform, Winner,
    map::{MapBuilder, Prefab},
    net::Opening,
    npc::{Npc, WaveGroup, WaveSpawner},
};

use super::sofa::Sofa;

/// Two waves, each of three rats and an ogre, after a rest of 3 s.
fn crypt() -> Sofa {
    let mut scene = MapBuilder::new("crypt");
    let mut ogre = Npc::named("Ogre");
    ogre.worth = 5;
    scene.prefab(Prefab::new("rat").with(Npc::named("Rat")));
    scene.prefab(Prefab::new("ogre").with(ogre));
    let mut spawner = WaveSpawner::new(2, [WaveGroup::new("rat", 3), WaveGroup::new("ogre", 1)]);
    (spawner.rest, spawner.interval) = (3.0, 0.0);
    scene.place(Prefab::new("pit").with(spawner), Transform::IDENTITY);
    Sofa::open_in(scene, Opening::Direct, |rules| {
        (rules.teams, rules.score_goal) = (1, 0)
    })
}

fn slay_all(sofa: &mut Sofa, prefab: &str, killer: PlayerIndex) {
    sofa.game.act(|ctx| {
        let (kind, by) = (
            ctx.map().find_prefab(prefab).ok(),
            ctx.player(killer).unwrap().combatant(),
        );
        let npcs: Vec<_> = ctx.npcs().filter(|&it| ctx.prefab_of(it) == kind).collect();
        npcs.into_iter()
            .for_each(|npc| ctx.kill(npc, Death::new("axe").by(by)));
    });
    sofa.run(0.3);
}

#[test]
fn the_wave_is_counted_down_and_the_feed_lists_own_kills_and_everyones_great_ones() {
    let mut sofa = crypt();
    let [ada, bram] = ["Ada", "Bram"].map(|name| sofa.sit(name));
    assert_eq!(sofa.says(ada, "Round State"), "Next wave|0:03");
    sofa.run(7.0);
    assert_eq!(sofa.says(ada, "Round State"), "Wave|1/2|Enemies|4");

    let (hero, victim) = (sofa.player(ada), sofa.player(bram));
    slay_all(&mut sofa, "rat", hero);
    sofa.game.act(|ctx| {
        let ogre = ctx.npcs().next().and_then(|it| ctx.npc(it));
        ctx.kill(
            ctx.pawn_of(victim).unwrap(),
            Death::new("club").by_npc(ogre),
        );
    });
    slay_all(&mut sofa, "ogre", hero);
    let shared = "Ogre|club ›|Bram|Ada|axe ›|Ogre";
    assert_eq!(
        sofa.says(ada, "Kill Feed"),
        format!("Ada|axe ›|Rat ×3|{shared}")
    );
    assert_eq!(sofa.says(bram, "Kill Feed"), shared);
    assert_eq!(sofa.says(ada, "Round State"), "Wave|1/2|Next wave|0:03");
}

#[test]
fn a_victory_or_a_defeat_is_everyones() {
    for (winner, expected) in [(Some(Winner::Team(Team::RED)), "Victory"), (None, "Defeat")] {
        let mut sofa = crypt();
        let seats = ["Ada", "Bram"].map(|name| sofa.sit(name));
        sofa.game.act(|ctx| ctx.end_match(winner)).unwrap();
        sofa.run(0.3);
        for seat in seats {
            assert_eq!(sofa.says(seat, "Winner Banner"), expected);
            let table = sofa.says(seat, "Results Table");
            assert!(
                table.contains(expected) && !table.contains("Draw"),
                "{table}"
            );
        }
    }
}
