//! Finds the narrow ways: the middle lines of slits, beams and ledges that the motor can follow.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles};

use super::floors::{Floors, SIDES};
use super::grid::Grid;
use super::pawn::Pawn;
use super::solids::Solids;
use super::{Progress, thinning};
use crate::BakeError;
use crate::terrain::Terrain;

/// How far a body may be from the middle of a cell that it stands for, in its radii.
const SLACK: f32 = 0.7;
/// The most narrow places that are joined to no open floor. Any more are left out.
const MAX_PERCHES: usize = 8192;

/// Where the body really is on each narrow floor. A wall may keep it from the middle.
pub(super) type Stances = HashMap<usize, Vec3>;

/// Rules out every narrow floor but those of the narrow ways.
pub(super) fn find(
    floors: &mut Floors,
    solids: &Solids,
    grid: &Grid,
    pawn: &mut Pawn<'_>,
    progress: Progress<'_>,
) -> Result<Stances, BakeError> {
    let mut narrow = Vec::new();
    let mut at_walls = Vec::new();
    for (index, floor) in floors.all.iter().enumerate() {
        if floor.is_kept && floor.terrain.has(Terrain::NARROW) {
            let is_at_wall = floor.inset == 0 && touches_wall(floors, index, solids, grid);
            if is_at_wall {
                &mut at_walls
            } else {
                &mut narrow
            }
            .push(index);
        }
    }
    at_walls.into_iter().for_each(|it| floors.rule_out(it));
    let stub = 2 * grid.radius as usize + 2;
    thinning::thin(floors, &mut narrow, stub);
    narrow.sort_unstable();

    let mut survey = Survey {
        floors,
        grid,
        pawn,
        stances: Stances::new(),
    };
    for (done, &floor) in narrow.iter().enumerate() {
        if done % 1024 == 0 {
            progress(done as f32 / narrow.len() as f32 / 2.0)?;
        }
        for open in survey.floors.all[floor].neighbours() {
            if !survey.is_narrow(open) && !survey.stances.contains_key(&open) {
                survey.spread_from(open);
            }
        }
    }
    let mut perches = 0;
    for (done, &floor) in narrow.iter().enumerate() {
        if done % 1024 == 0 {
            progress(0.5 + done as f32 / narrow.len() as f32 / 2.0)?;
        }
        if !survey.stances.contains_key(&floor) {
            if perches < MAX_PERCHES && survey.spread_from(floor) {
                perches += 1;
            } else {
                survey.floors.rule_out(floor);
            }
        }
    }
    let stances = survey.stances;
    narrow.retain(|&floor| floors.all[floor].is_kept);
    thinning::thin(floors, &mut narrow, stub);
    for floor in narrow {
        let Some(&feet) = stances.get(&floor) else {
            continue;
        };
        let floor = &mut floors.all[floor];
        floor.level = grid.level_at(feet.y).clamp(0, floor.ceiling.into()) as u16;
        if !pawn.has_room(feet, false) {
            floor.terrain = floor.terrain | Terrain::LOW;
        }
    }
    Ok(stances)
}

/// Whether the next cell has something solid at the height of a crouching body's widest part.
fn touches_wall(floors: &Floors, index: usize, solids: &Solids, grid: &Grid) -> bool {
    let floor = &floors.all[index];
    let waist = i32::from(floor.level) + (grid.step + grid.slope).max(grid.crouch / 2);
    let is_wall = |side: usize| {
        let mut gaps = solids.gaps(floor.cell() + SIDES[side]);
        floor.beside(side).is_none() && !gaps.any(|gap| (gap.floor..gap.ceiling).contains(&waist))
    };
    // On a coarse grid, a body fits in the very next cell.
    2.0 * grid.cell < grid.body_radius && (0..4).any(is_wall)
}

/// Walks the pawn along the middle lines, and parts them wherever it does not get by.
struct Survey<'a, 'b> {
    floors: &'a mut Floors,
    grid: &'a Grid,
    pawn: &'a mut Pawn<'b>,
    stances: Stances,
}

impl Survey<'_, '_> {
    fn is_narrow(&self, floor: usize) -> bool {
        self.floors.all[floor].terrain.has(Terrain::NARROW)
    }

    fn is_wet(&self, floor: usize) -> bool {
        self.floors.all[floor].terrain.has(Terrain::WET)
    }

    /// Whether a body at `feet` stands for a floor.
    fn is_on(&self, floor: usize, feet: Vec3) -> bool {
        let off = feet - self.floors.all[floor].centre(self.grid);
        let radius = self.grid.body_radius;
        let [step, crouch] =
            [self.grid.step, self.grid.crouch].map(|it| it as f32 * self.grid.level);
        // On steep stairs, it rests on a step or two above the one that is under its middle.
        let step = step + radius / 2.0;
        off.xz().length() <= SLACK * radius
            && (-step..step.max(0.95 * crouch)).contains(&off.y)
            && self.pawn.is_safe(feet, feet)
    }

    /// Puts the body down on a floor, and notes where it is if it can stay there.
    fn place(&mut self, floor: usize) -> Option<Vec3> {
        let centre = self.floors.all[floor].centre(self.grid);
        let feet = self.pawn.settle(centre, self.is_wet(floor));
        let feet = feet.filter(|&feet| self.is_on(floor, feet))?;
        self.stances.insert(floor, feet);
        Some(feet)
    }

    /// Goes wherever the narrow floors lead from `first`. False if the body cannot even be there.
    fn spread_from(&mut self, first: usize) -> bool {
        let Some(feet) = self.place(first) else {
            for side in 0..4 {
                if self.floors.all[first]
                    .beside(side)
                    .is_some_and(|it| self.is_narrow(it))
                {
                    self.floors.part(first, side);
                }
            }
            return false;
        };
        let mut open = vec![(first, feet, None)];
        while let Some((floor, feet, came_by)) = open.pop() {
            for side in (0..4).filter(|&side| Some(side ^ 2) != came_by) {
                let next = self.floors.all[floor].beside(side);
                let Some(next) = next.filter(|&it| self.is_narrow(floor) || self.is_narrow(it))
                else {
                    continue;
                };
                let is_new = !self.stances.contains_key(&next);
                match self.step(floor, feet, next) {
                    Some(there) if is_new => {
                        self.stances.insert(next, there);
                        open.push((next, there, Some(side)));
                    }
                    Some(_) => {}
                    None => self.floors.part(floor, side),
                }
            }
        }
        true
    }

    /// Where the body is on `next` after coming from `feet`, if it can come, and go back.
    fn step(&mut self, floor: usize, feet: Vec3, next: usize) -> Option<Vec3> {
        let swims = self.is_wet(floor) || self.is_wet(next);
        let centre = self.floors.all[next].centre(self.grid);
        // Where two walks meet, or one comes out into the open, near is not enough: a slit that
        // is a little too tight lets a body almost through from each side.
        let known = self.stances.get(&next).copied();
        let must_arrive = known.is_some() || !self.is_narrow(next);
        let there = self
            .pawn
            .edge_toward(feet, known.unwrap_or(centre), swims)?;
        let is_at = |at: Vec3, aim: Vec3| at.xz().distance(aim.xz()) < self.grid.body_radius / 6.0;
        if !self.is_on(next, there) || must_arrive && !is_at(there, known.unwrap_or(centre)) {
            return None;
        }
        let is_level = (there.y - feet.y).abs() < self.grid.body_radius / 4.0;
        if is_level {
            return Some(there);
        }
        let back = self.pawn.edge_toward(there, feet, swims)?;
        is_at(back, feet).then_some(there)
    }
}
