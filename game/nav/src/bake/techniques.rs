//! The ways of moving that may get a body along a suggested link.

use glam::{Vec3, Vec3Swizzles};

use super::candidates::Site;
use super::flight::Lane;
use crate::link::Technique;
use crate::route::SURE_RANGE;
use crate::terrain::Terrain;
use crate::{Gait, Link};

/// A suggestion from the floor `from` to the floor `to`.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub from: usize,
    pub to: usize,
    pub way: Way,
}

#[derive(Clone, Copy)]
pub(super) enum Way {
    Line(Lane),
    /// With the middle of its top.
    Ladder(Vec3),
}

/// The links that a suggestion may be, the easiest first.
pub(super) fn techniques(site: &Site<'_>, Candidate { from, to, way }: Candidate) -> Vec<Link> {
    let (walker, grid) = (&site.mesh.walker, site.grid);
    let Some((from_tile, to_tile)) = site.cover.owner(from).zip(site.cover.owner(to)) else {
        return Vec::new();
    };
    let (start, end) = (site.centre(from), site.centre(to));
    let link = |gait, technique| Link {
        start,
        end,
        gait,
        from: from_tile,
        to: to_tile,
        passage: None,
        technique,
    };
    let plain = Technique {
        starts_low: site.is(from, Terrain::LOW),
        ends_low: site.is(to, Terrain::LOW),
        is_exact: site.is(from, Terrain::NARROW) || site.is(to, Terrain::NARROW),
        ..Technique::default()
    };
    let lane = match way {
        Way::Ladder(ladder) => {
            let climb = |jumps| {
                link(
                    Gait::Ladder,
                    Technique {
                        ladder,
                        jumps,
                        ..plain
                    },
                )
            };
            return [false, true].map(climb).to_vec();
        }
        Way::Line(_) if site.is(from, Terrain::WET) => {
            return vec![link(Gait::Swim, Technique::default())];
        }
        Way::Line(lane) => lane,
    };
    let (rise, length) = (end.y - start.y, (end - start).xz().length());
    let runway = (lane.runway as f32 + 0.5) * grid.cell;
    let is_clear =
        lane.rose != Some(true) && grid.surface(lane.crest) <= start.y + walker.step_height;
    let headroom = (lane.roof - lane.crest) as f32 * grid.level;
    let mut links = Vec::new();
    let mut add = |gait, how: Technique, needed: f32| {
        if headroom > walker.height - walker.step_height || how.ends_low {
            links.push(link(gait, how));
        }
        if headroom < needed && !how.ends_low && walker.crouch_height < walker.height {
            let starts_low = how.starts_low || gait == Gait::Drop;
            links.push(link(
                gait,
                Technique {
                    starts_low,
                    ends_low: true,
                    is_exact: true,
                    ..how
                },
            ));
        }
    };
    let run_off = runway + 2.0 * walker.radius + walker.run_speed * walker.fall_time(-rise);
    let is_lower = rise < -walker.step_height;
    // Further than a fall can take it, it may still slide down a steep slope.
    let may_slide = length > site.range(rise);
    if is_clear && is_lower && (length < run_off || may_slide) {
        let is_exact = plain.is_exact || length > 0.6 * run_off;
        add(Gait::Drop, Technique { is_exact, ..plain }, walker.height);
    }
    if walker.jump_height > 0.0
        && lane.rose.is_some()
        && !may_slide
        && !(is_clear && is_lower && length < 0.6 * run_off)
    {
        let how = Technique {
            run_up: runway - f32::from(lane.rose == Some(true)) * 1.5 * walker.radius,
            is_exact: plain.is_exact
                || length > SURE_RANGE * walker.range(0.0, walker.jump_time(rise)),
            ..plain
        };
        add(Gait::Jump, how, walker.height + walker.jump_height);
    }
    // A crack is walked over where there is no jumping.
    if is_clear && !is_lower && length < runway + 4.0 * walker.radius {
        add(Gait::Drop, plain, walker.height);
    }
    links
}
