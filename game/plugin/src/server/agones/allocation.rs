//! What an allocation asks for, in its labels and annotations.

use muster_rules::player::plain_text;

use super::sidecar::ObjectMeta;
use crate::{
    process::failure::Failure,
    scene::content::Content,
    server::{rotation::MatchRequest, setup::Setup},
};

const PREFIX: &str = "muster/";
const MAX_SEATS: u16 = crate::session::flags::MAX_SEATS as u16;

/// Changes `setup`, and gives the match to play: `usual`, as far as the allocation is silent.
/// An annotation wins over a label. A name is only ever looked up in the data folder, and is never a path.
pub(super) fn read(
    meta: &ObjectMeta,
    content: &Content,
    usual: &MatchRequest,
    setup: &mut Setup,
) -> Result<MatchRequest, Failure> {
    let mut given = meta.labels.clone();
    given.extend(meta.annotations.clone());
    let mut request = usual.clone();
    for (key, value) in &given {
        let Some(name) = key.strip_prefix(PREFIX) else {
            continue;
        };
        let fault = |problem: String| {
            let [key, value] = [key, value].map(|text| plain_text(text, 80));
            Failure::failed(format!(
                "the allocation's `{key}` is \"{value}\", but {problem}"
            ))
        };
        match name {
            "map" => {
                request.map = Some(one_of(value, content.maps()).map_err(fault)?.into());
                request.entry = None;
            }
            "game-type" => {
                let catalogue = content.game_types();
                let stems = catalogue.listings().iter().map(|it| it.stem.clone());
                request.game_type = Some(one_of(value, stems.collect()).map_err(fault)?);
                request.entry = None;
            }
            "wait-for" => setup.wait_for = count(value).map_err(fault)?,
            "bots" => setup.matches.bots = Some(count(value).map_err(fault)?),
            _ => {
                let keys = "map, game-type, wait-for, bots";
                return Err(fault(format!("the keys under {PREFIX} are: {keys}")));
            }
        }
    }
    Ok(request)
}

fn one_of(wanted: &str, known: Vec<String>) -> Result<String, String> {
    let wanted = wanted.trim();
    let exact = known.iter().find(|name| *name == wanted);
    let is_alike = |name: &&String| name.to_lowercase() == wanted.to_lowercase();
    let found = exact.or_else(|| known.iter().find(is_alike)).cloned();
    found.ok_or_else(|| format!("must be one of: {}", known.join(", ")))
}

fn count(text: &str) -> Result<u16, String> {
    let number = text.trim().parse().ok().filter(|&it| it <= MAX_SEATS);
    number.ok_or_else(|| format!("must be a whole number from 0 to {MAX_SEATS}"))
}
