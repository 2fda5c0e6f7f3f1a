//! Words for what players see and hear: messages, markers and cues.

use muster_rules::{logic::Param, time::TickTimer};

use crate::{
    Authority, Errand, EventKind, HookResult,
    logic::{Args, Audience, Banner, Cue, Marked, Marker, Word},
};

/// The most messages at once. A further one takes the place of the oldest.
const MAX_BANNERS: usize = 64;
const MAX_MARKERS: usize = 128;
/// What a cue costs, since each is sent to every machine.
const CUE_STEPS: usize = 200;

pub(super) fn words() -> Vec<Word> {
    let to = Param::players("to").or("everyone");
    vec![
        Word::action(
            "message",
            "Shows a line of text. With 0 seconds it lasts until another such is shown to the same players, and an empty one takes it away.",
            message,
        )
        .param(Param::text("text"))
        .param(to)
        .param(Param::number("seconds").or("3")),
        Word::action(
            "marker",
            "Puts a marker on players or nodes, in place of any that the same players see there. Bots who see it do its errand.",
            marker,
        )
        .param(Param::places("on"))
        .param(Param::text("label").or("''"))
        .param(to)
        .param(Param::choice("errand", &["none", "reach", "escort", "hunt", "guard"]).or("none")),
        Word::action("unmark", "Takes away all the markers on players or nodes, or only those that were shown to these players.", |ctx, args| {
            let (marked, audience) = (marked(args), args.audience("to"));
            let is_meant = |it: &Marker| audience == Audience::Everyone || audience == it.audience;
            let markers = &mut ctx.world.state.board.markers;
            markers.retain(|marker| !(marked.contains(&marker.on) && is_meant(marker)));
            Ok(())
        })
        .param(Param::places("on"))
        .param(to),
        Word::action("cue", "Plays the announcer's line with this name, or else the sound of that name in `data/sounds`; from a place, if one is given.", |ctx, args| {
            ctx.logic.watchdog.spend(CUE_STEPS);
            ctx.announce(EventKind::Cue(Cue {
                name: args.name("name").into(),
                audience: args.audience("to"),
                position: args.places("at").first().map(|place| place.position),
            }));
            Ok(())
        })
        .param(Param::name("name"))
        .param(to)
        .param(Param::places("at").or("nobody")),
    ]
}

fn message(ctx: &mut Authority, args: &Args) -> HookResult {
    let (now, seconds) = (ctx.now, args.number("seconds").min(86_400.0) as f32);
    let new = Banner {
        text: args.text("text"),
        audience: args.audience("to"),
        shown_at: now.tick,
        until: match seconds > 0.0 {
            true => TickTimer::from_seconds(now, seconds),
            false => TickTimer::NONE,
        },
    };
    let lasts = |banner: &Banner| !banner.until.is_set();
    let is_replaced = |old: &Banner| {
        let is_same = old.text.template() == new.text.template() || lasts(old) && lasts(&new);
        is_same && old.audience == new.audience
    };
    let banners = &mut ctx.world.state.board.banners;
    // A rule may say the same on every tick, which is then not sent again.
    if lasts(&new) && (banners.iter()).any(|it| is_replaced(it) && lasts(it) && it.text == new.text)
    {
        return Ok(());
    }
    banners.retain(|old| !is_replaced(old));
    if !new.text.template().is_empty() && new.audience != Audience::Players(Vec::new()) {
        if banners.len() >= MAX_BANNERS {
            banners.remove(banners.iter().position(|it| !lasts(it)).unwrap_or(0));
        }
        banners.push(new);
    }
    Ok(())
}

fn marked(args: &Args) -> Vec<Marked> {
    let players = args.players("on").iter().copied().map(Marked::Player);
    (players.chain(args.nodes("on").iter().copied().map(Marked::Node))).collect()
}

fn marker(ctx: &mut Authority, args: &Args) -> HookResult {
    let (marked, audience) = (marked(args), args.audience("to"));
    if marked.is_empty() && !args.places("on").is_empty() {
        return Err("a marker follows a player or a node, and cannot be put `here`".into());
    }
    let errand = match args.name("errand") {
        "reach" => Some(Errand::Take),
        "escort" => Some(Errand::Escort),
        "hunt" => Some(Errand::Chase),
        "guard" => Some(Errand::Guard),
        _ => None,
    };
    let markers = &mut ctx.world.state.board.markers;
    for on in marked
        .into_iter()
        .filter(|_| audience != Audience::Players(Vec::new()))
    {
        let new = Marker {
            on,
            label: args.text("label"),
            audience: audience.clone(),
            errand,
        };
        match markers
            .iter()
            .position(|it| it.on == on && it.audience == audience)
        {
            Some(at) => markers[at] = new,
            None if markers.len() < MAX_MARKERS => markers.push(new),
            None => return Err(format!("there are already {MAX_MARKERS} markers").into()),
        }
    }
    Ok(())
}
