//! Players' tags, and picking someone for one.

use super::*;
use crate::fixture::lag;

fn tagged(world: &World, tag: &str) -> Vec<PlayerIndex> {
    let players = world.players().iter().filter(|it| it.has_tag(tag));
    players.map(|it| it.index).collect()
}

#[test]
fn a_tag_gives_traits_outlasts_a_death_reaches_a_late_joiner_and_ends_with_the_round() {
    let changes = ["flow.rounds=3", "traits=[{tag='VIP',speed=2}]"];
    let (mut game, [ann, bob]) = play(SLAYER, &changes);
    game.act(|ctx| ctx.give_tag(ann, "vip")).unwrap();
    game.slay(bob, ann);
    let (late, _) = game.enter(NewClient::named("Cat").over(lag(100)));
    game.seconds(1.0);
    assert_eq!(tagged(game.view(late), "Vip"), [ann]);
    assert_eq!(
        [ann, bob].map(|it| game.view(late).traits(it).speed),
        [2.0, 1.0]
    );
    game.act(|ctx| ctx.end_round(None));
    await_round(&mut game, 2);
    game.seconds(1.0);
    assert_eq!(tagged(game.view(late), "vip"), []);
    assert_eq!(game.world().traits(ann).speed, 1.0);
}

#[test]
fn tags_are_short_plain_and_few() {
    let (mut game, [ann]) = play(SLAYER, &[]);
    let mut give = |tag: &str| game.act(|ctx| ctx.give_tag(ann, tag));
    for bad in [" ", "a\nb", &"x".repeat(25)] {
        assert!(matches!(give(bad), Err(PlayerError::BadTag)), "{bad}");
    }
    (0..PlayerState::MAX_TAGS).for_each(|n| give(&format!("t{n}")).unwrap());
    give("T0").unwrap();
    assert!(matches!(give("more"), Err(PlayerError::TooManyTags)));
}

const VIP: &str = "name = 'VIP'
[rules]
teams = 2
countdown_seconds = 0
flow = { rounds = 20, intermission_seconds = 0.1 }
logic = [
    { when = 'round_begins', do = ['pick vip blue'] },
    { when = 'gains vip', do = ['add match.picks 1'] },
]
";

#[test]
fn everyone_on_the_team_is_picked_once_before_anyone_is_twice() {
    let (mut game, _) = play::<6>(VIP, &[]);
    let mut picked = Vec::new();
    for round in 2..=7 {
        picked.extend(tagged(game.world(), "vip"));
        game.act(|ctx| ctx.end_round(None));
        await_round(&mut game, round);
        game.ticks(2);
    }
    assert_eq!(picked.len(), 6);
    for turns in picked.chunks_mut(3) {
        turns.sort_unstable();
        assert_eq!(turns, members(&game, Team::BLUE));
    }
}

#[test]
fn another_is_picked_when_the_holder_leaves_or_switches_but_not_when_the_tag_is_taken() {
    let (mut game, _) = play::<4>(VIP, &[]);
    let holder = |game: &mut Harness| {
        game.ticks(2);
        tagged(game.world(), "vip").pop()
    };
    let first = holder(&mut game).unwrap();
    game.act(|ctx| ctx.kick(first, ""));
    let second = holder(&mut game).unwrap();
    assert_eq!(members(&game, Team::BLUE), [second]);
    game.act(|ctx| ctx.set_team(second, Team::RED)).unwrap();
    assert_eq!(holder(&mut game), None);
    let [newcomer] = game.seat();
    assert_eq!(holder(&mut game), Some(newcomer));
    assert_eq!(game.world().variable(Holder::Match, "picks"), 3.0);
    game.act(|ctx| ctx.take_tag(newcomer, "VIP"));
    assert_eq!(holder(&mut game), None);
}

#[test]
fn logic_passes_a_tag_on_and_changes_a_class_and_a_team_for_the_round() {
    let (mut game, [ann, bob]) = play(
        VIP,
        &[
            "classes=[{name='Cadet'},{name='Heavy Gunner'}]",
            "logic.2={when='dies',if=['tagged vip'],do=['untag vip','tag vip other','set_class heavy_gunner other']}",
            "logic.3={when='loses vip',if=['any #vip[class heavy_gunner]'],do=['join team(#vip)']}",
        ],
    );
    game.slay(ann, bob);
    game.ticks(2);
    assert_eq!(tagged(game.world(), "vip"), [ann]);
    assert_eq!(members(&game, Team::RED), [ann, bob]);
    game.act(|ctx| ctx.end_round(None));
    await_round(&mut game, 2);
    assert_eq!(members(&game, Team::BLUE), [bob]);
    assert_eq!(state(&game).class_of(ann).unwrap().name, "Cadet");
}
