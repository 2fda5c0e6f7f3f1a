//! A world in the network's terms: its schema, and checksums to compare it by.

use muster_net::{MAX_FIELDS, MAX_INPUT_FIELDS, Schema};

use crate::{
    Digest, HookFault, World,
    actor::Header,
    replicate::{Field, Value},
};

impl World {
    /// The fields of each prefab and of the input, and a checksum that peers must share.
    pub(crate) fn schema(&self) -> Result<(Schema, Digest), String> {
        let mut digest = self.map().digest();
        let mut on_wire = |fields: Vec<Field>| {
            digest = fields
                .iter()
                .fold(digest.and("/"), |digest, field| field.add_to(digest));
            fields
                .into_iter()
                .map(|field| field.wire)
                .collect::<Vec<_>>()
        };
        let mut schema = Schema::default();
        for prefab in self.prefabs.iter() {
            let mut fields = Vec::new();
            Header::default().fields("actor", &mut fields);
            // A new actor is sent as a difference from these, so the usual scale costs nothing.
            let mut usual = Vec::new();
            Header::default().store(&mut usual);
            for (field, word) in fields.iter_mut().zip(usual) {
                field.wire.default = word;
            }
            let built_in = fields.len();
            for part in &prefab.parts {
                part.new_state().fields(part.name(), &mut fields);
            }
            if fields.len() > MAX_FIELDS {
                // The header's are not the game's.
                let (count, limit) = (fields.len() - built_in, MAX_FIELDS - built_in);
                return Err(format!(
                    "`{}` replicates {count} numbers, and the limit is {limit}; those in a `Vec` do not count",
                    prefab.name
                ));
            }
            prefab.collections.check(&prefab.name)?;
            schema.collections.push(prefab.collections.shape.clone());
            schema.kinds.push(on_wire(fields));
        }
        let mut fields = Vec::new();
        self.blank_input().fields(&mut fields);
        if fields.len() > MAX_INPUT_FIELDS {
            // One of each is Use, which is not the game's.
            let (count, limit) = (fields.len() - 1, MAX_INPUT_FIELDS - 1);
            return Err(format!(
                "the input has {count} fields; the limit is {limit}"
            ));
        }
        schema.input = on_wire(fields);
        if let Some(field) = self.blank_input().collection_fields().first() {
            return Err(format!(
                "`{}` is a collection, a 64-bit integer or an enum with data, and an input holds only numbers; send it in a request",
                field.wire.name
            ));
        }
        let collections = self.prefabs.iter().map(|prefab| &prefab.collections.all);
        let digest = collections.fold(digest, |digest, group| group.add_to(digest));
        Ok((schema, digest))
    }

    /// Brings the words of every actor's collections up to date, and reports the bounds that were passed.
    pub(crate) fn seal_collections(&mut self, faults: &mut Vec<HookFault>) {
        let mut scratch = Vec::new();
        for actor in self.actors.iter_mut().filter(|it| it.has_collections()) {
            actor.seal_collections(&mut scratch);
            let prefab = &self.prefabs[actor.prefab.index()].name;
            faults.extend(actor.take_overflows().into_iter().map(|error| HookFault {
                hook: "replicate",
                subject: format!("`{prefab}`"),
                cause: format!("{error}; clients keep its last value until it fits").into(),
            }));
        }
    }

    /// A checksum of the game state and of every actor's replicated values. Two runs with the same
    /// seed and the same input have the same on every tick.
    pub fn checksum(&self) -> Digest {
        let mut words = Vec::new();
        for actor in self.actors.iter() {
            words.push(actor.id.to_bits());
            actor.store(&mut words);
            words.extend(&*actor.collections());
        }
        let state = Digest::EMPTY.and(postcard::to_stdvec(&self.state).unwrap_or_default());
        words
            .iter()
            .fold(state, |digest, word| digest.and(word.to_le_bytes()))
    }
}
