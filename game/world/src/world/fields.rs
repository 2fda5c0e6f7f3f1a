//! An actor's replicated fields by name, for what knows them only from a designer's text.

use muster_rules::time::Tick;

use crate::{
    ActorId, Part, World,
    actor::Behavior,
    replicate::{Field, Meaning},
};

/// One number of an actor's state.
#[derive(Clone, Debug)]
pub struct NamedField {
    part: usize,
    word: usize,
    field: Field,
}

impl NamedField {
    /// The fields of an actor that is made of `parts`.
    pub fn of_parts(parts: &[Part]) -> Vec<Self> {
        Self::of(&Vec::from_iter(parts.iter().map(Part::copy)))
    }

    /// The fields of an actor in a match.
    pub fn of_actor(world: &World, actor: ActorId) -> Vec<Self> {
        let prefab = world.prefab_of(actor);
        let prefab = prefab.and_then(|prefab| world.prefabs.get(prefab.index()));
        prefab.map_or(Vec::new(), |prefab| Self::of(&prefab.parts))
    }

    fn of(parts: &[Box<dyn Behavior>]) -> Vec<Self> {
        let named = parts.iter().enumerate().flat_map(|(part, behavior)| {
            let mut fields = Vec::new();
            behavior.new_state().fields(behavior.name(), &mut fields);
            let fields = fields.into_iter().enumerate();
            fields.map(move |(word, field)| Self { part, word, field })
        });
        named.collect()
    }

    /// Such as `Soldier.motor.grounded`.
    pub fn name(&self) -> &str {
        &self.field.wire.name
    }

    /// Whether it is a `bool`, or a timer, which reads as 1 while it runs.
    pub fn is_flag(&self) -> bool {
        matches!(self.field.meaning, Meaning::Flag | Meaning::Timer)
    }

    /// Its value, as the wire would carry it. `actor` must have the parts that it came from.
    pub fn read(&self, world: &World, actor: ActorId) -> Option<f64> {
        let state = world.actors.get(actor)?.states.get(self.part)?.as_ref()?;
        let mut words = Vec::new();
        state.store(&mut words);
        let word = *words.get(self.word)?;
        Some(match self.field.meaning {
            Meaning::Flag => word.into(),
            Meaning::Integer { least } => (least + i64::from(word)) as f64,
            Meaning::Float => self.field.decode(word).into(),
            Meaning::Timer => u8::from(Tick(word.saturating_sub(1)) > world.now.tick).into(),
        })
    }
}

/// How many times this machine has rolled `actor` back. It wraps round.
pub fn rollbacks(world: &World, actor: ActorId) -> u32 {
    world.actors.get(actor).map_or(0, |actor| actor.rollbacks)
}
