//! The lines of each exported item: its fields, variants, methods and implemented traits.

use std::collections::BTreeSet;

use rustdoc_types::{
    Attribute, Crate, GenericParamDefKind, Id, Impl, Item, ItemEnum, StructKind, Type, VariantKind,
};

use crate::{
    exports::{Exports, Name},
    signature::Signature,
};

/// The compiler's own, which no program can name.
const UNSTABLE_TRAITS: [&str; 3] = ["Freeze", "TrivialClone", "UnsafeUnpin"];

pub(crate) fn lines(exports: &Exports<'_>) -> BTreeSet<String> {
    let mut lines = exports.lines.clone();
    for ((docs, item), paths) in exports.items() {
        lines.extend(
            paths[1..]
                .iter()
                .map(|path| format!("{path} use {}", paths[0])),
        );
        Writer::new(exports, docs, &mut lines).item(&paths[0], item);
    }
    // An impl need not be in its type's crate.
    for docs in exports.crates {
        for item in docs.index.values() {
            if let ItemEnum::Impl(block) = &item.inner {
                Writer::new(exports, docs, &mut lines).block(block);
            }
        }
    }
    lines
}

struct Writer<'a, 'b> {
    signature: Signature<'a>,
    lines: &'b mut BTreeSet<String>,
}

impl<'a, 'b> Writer<'a, 'b> {
    fn new(exports: &'a Exports<'a>, docs: &'a Crate, lines: &'b mut BTreeSet<String>) -> Self {
        let signature = Signature::new(exports, docs);
        Self { signature, lines }
    }

    fn add(&mut self, path: &str, fact: impl AsRef<str>) {
        self.lines.insert(format!("{path} {}", fact.as_ref()));
    }

    /// Those of `ids` that are documented, with their paths under `owner`.
    fn members(&self, owner: &str, ids: &[Id]) -> Vec<(String, &'a Item)> {
        let docs = self.signature.docs;
        let items = ids.iter().filter_map(|id| docs.index.get(id));
        let with_path = |item: &'a Item| Some((format!("{owner}::{}", item.name.as_ref()?), item));
        items.filter_map(with_path).collect()
    }

    fn item(&mut self, path: &str, item: &'a Item) {
        if let Some(fact) = self.signature.declaration(&item.inner) {
            self.add(path, fact);
        }
        let tuple = |fields: &[Option<Id>]| {
            (
                fields.iter().flatten().copied().collect(),
                fields.contains(&None),
            )
        };
        let (parts, has_private_parts): (Vec<Id>, bool) = match &item.inner {
            ItemEnum::Struct(it) => match &it.kind {
                StructKind::Unit => tuple(&[]),
                StructKind::Tuple(fields) => tuple(fields),
                StructKind::Plain {
                    fields,
                    has_stripped_fields,
                } => (fields.clone(), *has_stripped_fields),
            },
            ItemEnum::Variant(it) => match &it.kind {
                VariantKind::Plain => return,
                VariantKind::Tuple(fields) => tuple(fields),
                VariantKind::Struct {
                    fields,
                    has_stripped_fields,
                } => (fields.clone(), *has_stripped_fields),
            },
            ItemEnum::Enum(it) => (it.variants.clone(), it.has_stripped_variants),
            ItemEnum::Function(it) if it.header.is_const => return self.add(path, "const fn"),
            ItemEnum::Trait(it) => {
                if it.is_dyn_compatible {
                    self.add(path, "dyn compatible");
                }
                for (path, member) in self.members(path, &it.items) {
                    if is_required(member) {
                        self.add(&path, "required");
                    }
                    self.item(&path, member);
                }
                return;
            }
            _ => return,
        };
        if !has_private_parts && !item.attrs.contains(&Attribute::NonExhaustive) {
            self.add(path, "exhaustive");
        }
        for (path, part) in self.members(path, &parts) {
            self.item(&path, part);
        }
    }

    fn block(&mut self, block: &'a Impl) {
        if block.is_negative || block.blanket_impl.is_some() {
            return;
        }
        let own = match &block.for_ {
            Type::ResolvedPath(path) => self.promised(path.id),
            _ => None,
        };
        let (parameters, bounds) = self.signature.generics(&block.generics);
        let target = self.signature.of_type(&block.for_);
        let Some(implemented) = &block.trait_ else {
            let Some(own) = own else { return };
            self.signature.this = Some(target.clone());
            let is_lifetime = |kind| matches!(kind, &GenericParamDefKind::Lifetime { .. });
            let is_plain = block.generics.params.iter().all(|it| is_lifetime(&it.kind));
            for (path, member) in self.members(own, &block.items) {
                self.item(&path, member);
                if !is_plain {
                    self.add(&path, format!("in impl{parameters} {target}{bounds}"));
                }
            }
            return;
        };
        let name = self.signature.path(implemented);
        let mut fact = format!("impl{parameters} {name}");
        if own != Some(&target) {
            fact += &format!(" for {target}");
        }
        fact += &bounds;
        // One that names nothing of ours is a dependency's. One that names something private is no promise.
        let Some(subject) = own.or(self.signature.first_promised.get()) else {
            return;
        };
        if self.signature.names_private.get() || UNSTABLE_TRAITS.iter().any(|it| name.ends_with(it))
        {
            return;
        }
        for (name, member) in self.members("Self", &block.items) {
            if let ItemEnum::AssocType {
                type_: Some(it), ..
            } = &member.inner
            {
                let it = self.signature.of_type(it);
                if !self.signature.names_private.take() {
                    self.add(subject, format!("{fact}; {name} = {it}"));
                }
            }
        }
        self.add(subject, fact);
    }

    fn promised(&self, id: Id) -> Option<&'a str> {
        match self.signature.exports.name(self.signature.docs, id) {
            Name::Promised(path) => Some(path),
            _ => None,
        }
    }
}

fn is_required(member: &Item) -> bool {
    match &member.inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        ItemEnum::AssocType { type_, .. } => type_.is_none(),
        _ => false,
    }
}
