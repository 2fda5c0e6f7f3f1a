//! An actor's replicated fields by name, for what knows them only from a designer's text.

use muster_net::Form;
use muster_rules::time::Tick;

use crate::{
    ActorId, Part, World,
    actor::{Behavior, CollectionLayout},
    replicate::{Field, Meaning},
};

/// One number of an actor's state. A list gives its length, and an enum the number of its variant.
#[derive(Clone, Debug)]
pub struct NamedField {
    place: Place,
    field: Field,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Number { part: usize, word: usize },
    Collection(usize),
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
            fields.map(move |(word, field)| Self {
                place: Place::Number { part, word },
                field,
            })
        });
        let collections = CollectionLayout::of(parts).all.fields.into_iter();
        let collections = collections.enumerate().map(|(at, mut field)| {
            match (&field.form, &field.inner[..]) {
                (Form::List { .. }, _) => field.wire.name += ".len",
                (Form::Choice(_), [none, some]) if [none.name, some.name] == ["None", "Some"] => {
                    field.wire.name += ".is_some";
                    field.meaning = Meaning::Flag;
                }
                _ => {}
            }
            let place = Place::Collection(at);
            Self { place, field }
        });
        named.chain(collections).collect()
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
        let actor = world.actors.get(actor)?;
        let word = match self.place {
            Place::Number { part, word } => {
                let mut words = Vec::new();
                actor.states.get(part)?.as_ref()?.store(&mut words);
                *words.get(word)?
            }
            Place::Collection(at) => {
                let shape = &world.prefabs.get(actor.prefab.index())?.collections.shape;
                let collections = actor.collections();
                let (_, words) = shape.split(&collections).nth(at)?;
                if let (Form::Wide, &[low, high]) = (&self.field.form, words) {
                    let value = u64::from(high) << 32 | u64::from(low);
                    return Some(match self.field.meaning {
                        Meaning::Integer { least: 0 } => value as f64,
                        _ => value as i64 as f64,
                    });
                }
                *words.first()?
            }
        };
        Some(match self.field.meaning {
            Meaning::Flag | Meaning::Variant(_) => word.into(),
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
