//! The prefabs that a map places: its objectives and its pickups.

use fyrox::{core::algebra::Vector3, scene::node::Node};
use fyrox_muster::scripts::{AreaShape, Destination, Item, StartTeam, Zone};

use super::draft::Draft;
use crate::Outcome;

impl Draft {
    /// Adds a round zone, or with a second measure an oblong one.
    pub fn zone(&mut self, name: &str, tags: &str, floor: [f32; 3], size: &[f32]) -> Outcome {
        let (shape, width, depth) = match *size {
            [width] => (AreaShape::Cylinder, width, width),
            [width, depth] => (AreaShape::Box, width, depth),
            _ => return Err(format!("{name} needs one measure or two").into()),
        };
        let zone: &mut Zone = script(self.place("Objectives", "objective_zone", name, floor)?)?;
        (*zone.label, *zone.tags, *zone.shape) = (name.into(), tags.into(), shape);
        *zone.size = Vector3::new(width, 3.0, depth);
        Ok(())
    }

    /// Adds a team's flag, and its base round it.
    pub fn flag(&mut self, team: StartTeam, floor: [f32; 3]) -> Outcome {
        let name = format!("{} Flag", team.as_ref());
        let flag: &mut Item = script(self.place("Objectives", "objective_flag", &name, floor)?)?;
        (*flag.label, *flag.side) = (name, team);
        let name = format!("{} Base", team.as_ref());
        let base = self.place("Objectives", "objective_base", &name, floor)?;
        let base: &mut Destination = script(base)?;
        (*base.label, *base.side) = (name, team);
        Ok(())
    }

    /// Adds the ball.
    pub fn ball(&mut self, floor: [f32; 3]) -> Outcome {
        self.place("Objectives", "objective_ball", "Ball", floor)
            .map(drop)
    }

    /// Adds `prefabs/pickup_{kind}.rgs`, named after the `place` where it is.
    pub fn pickup(&mut self, place: &str, kind: &str, floor: [f32; 3]) -> Outcome {
        let (stem, name) = (format!("pickup_{kind}"), format!("{place} {kind}"));
        self.place("Pickups", &stem, &name, floor).map(drop)
    }
}

pub(super) fn script<S: fyrox::script::ScriptTrait>(node: &mut Node) -> Outcome<&mut S> {
    Ok(node
        .try_get_script_mut()
        .ok_or("a prefab lacks its script")?)
}
