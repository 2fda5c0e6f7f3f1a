//! Thins the narrow floors to their middle lines, keeping every way through them and round them.

use super::floors::Floors;
use crate::terrain::Terrain;

/// Rules out all of the `narrow` floors that no way needs, and the blind branches of up to `stub`
/// cells that every corner of a room leaves. What stays in `narrow` is one cell wide.
pub(super) fn thin(floors: &mut Floors, narrow: &mut Vec<usize>, stub: usize) {
    narrow.sort_by_key(|&floor| floors.all[floor].inset);
    let rings: Vec<Vec<usize>> = narrow
        .chunk_by(|&a, &b| floors.all[a].inset == floors.all[b].inset)
        .map(<[usize]>::to_vec)
        .collect();
    narrow.clear();
    for ring in rings {
        narrow.extend(ring);
        peel(floors, narrow);
    }
    loop {
        let before = narrow.len();
        for &floor in narrow.iter() {
            prune(floors, floor, stub);
        }
        peel(floors, narrow);
        if narrow.len() == before {
            return;
        }
    }
}

fn peel(floors: &mut Floors, narrow: &mut Vec<usize>) {
    loop {
        let before = narrow.len();
        narrow.retain(|&floor| {
            if is_spare(floors, floor) {
                floors.rule_out(floor);
            }
            floors.all[floor].is_kept
        });
        if narrow.len() == before {
            return;
        }
    }
}

/// Whether a floor's neighbours form one arc round it, so that it can go without parting them or
/// making a hole. The tip of a line is not spare.
fn is_spare(floors: &Floors, floor: usize) -> bool {
    let sides = [0, 1, 2, 3].map(|side| floors.all[floor].beside(side));
    let corner = |&side: &usize| {
        let turn = (side + 1) % 4;
        let one_way = sides[side].and_then(|next| floors.all[next].beside(turn));
        one_way.is_some() && one_way == sides[turn].and_then(|next| floors.all[next].beside(side))
    };
    let neighbours = sides.iter().flatten().count();
    neighbours > 1 && neighbours == (0..4).filter(corner).count() + 1
}

/// Rules out the line that ends at `tip`, if it is short. Of one that stands alone, the middle stays.
fn prune(floors: &mut Floors, tip: usize, stub: usize) {
    let degree = |floor: usize| floors.all[floor].neighbours().count();
    if degree(tip) != 1 {
        return;
    }
    let (mut line, mut previous, mut floor) = (vec![tip], tip, tip);
    loop {
        let next = floors.all[floor].neighbours().find(|&it| it != previous);
        let Some(next) = next else {
            line.remove(line.len() / 2);
            break;
        };
        if degree(next) > 2 || !floors.all[next].terrain.has(Terrain::NARROW) {
            break;
        }
        if line.len() == stub {
            return;
        }
        line.push(next);
        (previous, floor) = (floor, next);
    }
    line.into_iter().for_each(|floor| floors.rule_out(floor));
}
