//! Types and signatures as text, in which everything goes by its public path.

use std::cell::Cell;

use rustdoc_types::{
    AssocItemConstraintKind, Crate, Function, GenericArg, GenericArgs, GenericBound,
    GenericParamDef, GenericParamDefKind, Generics, ItemEnum, Path, PreciseCapturingArg,
    StructKind, Term, TraitBoundModifier, Type, VariantKind, WherePredicate,
};

use crate::exports::{Exports, Name};

pub(crate) struct Signature<'a> {
    pub exports: &'a Exports<'a>,
    pub docs: &'a Crate,
    /// What `Self` stands for, so that either spelling gives the same line.
    pub this: Option<String>,
    /// The first promised item that it has written.
    pub first_promised: Cell<Option<&'a str>>,
    /// Whether it has written an item that a game cannot name.
    pub names_private: Cell<bool>,
}

impl<'a> Signature<'a> {
    pub fn new(exports: &'a Exports<'a>, docs: &'a Crate) -> Self {
        Self {
            exports,
            docs,
            this: None,
            first_promised: Cell::default(),
            names_private: Cell::default(),
        }
    }

    /// What follows an item's path on its line.
    pub fn declaration(&self, item: &ItemEnum) -> Option<String> {
        let generic = |word: &str, generics, middle: &str| {
            let (parameters, bounds) = self.generics(generics);
            format!("{word}{parameters}{middle}{bounds}")
        };
        Some(match item {
            ItemEnum::Struct(it) => {
                let is_unit = it.kind == StructKind::Unit;
                generic("struct", &it.generics, if is_unit { ";" } else { "" })
            }
            ItemEnum::Enum(it) => generic("enum", &it.generics, ""),
            ItemEnum::Union(it) => generic("union", &it.generics, ""),
            ItemEnum::Variant(it) if it.kind == VariantKind::Plain => "variant;".into(),
            ItemEnum::Variant(_) => "variant".into(),
            ItemEnum::StructField(it) => format!("field: {}", self.of_type(it)),
            ItemEnum::Function(it) => generic("fn", &it.generics, &self.function(it)),
            ItemEnum::Trait(it) => generic("trait", &it.generics, &self.bounded(&it.bounds)),
            ItemEnum::AssocType {
                generics, bounds, ..
            } => generic("type", generics, &self.bounded(bounds)),
            ItemEnum::TypeAlias(it) => generic(
                "type",
                &it.generics,
                &format!(" = {}", self.of_type(&it.type_)),
            ),
            ItemEnum::Constant { type_, .. } | ItemEnum::AssocConst { type_, .. } => {
                format!("const: {}", self.of_type(type_))
            }
            ItemEnum::Static(it) => format!("static: {}", self.of_type(&it.type_)),
            ItemEnum::Macro(_) => "macro".into(),
            _ => return None,
        })
    }

    /// The parameters in their brackets, and the `where` clause.
    pub fn generics(&self, generics: &Generics) -> (String, String) {
        let predicate = |predicate: &WherePredicate| match predicate {
            WherePredicate::BoundPredicate { type_, bounds, .. } => {
                self.of_type(type_) + &self.bounded(bounds)
            }
            WherePredicate::LifetimePredicate { lifetime, outlives } => {
                format!("{lifetime}: {}", outlives.join(" + "))
            }
            WherePredicate::EqPredicate { lhs, rhs } => {
                format!("{} = {}", self.of_type(lhs), self.term(rhs))
            }
        };
        let parameters = generics.params.iter().filter_map(|it| self.parameter(it));
        let predicates = generics.where_predicates.iter().map(predicate);
        (
            list("<", parameters, ", ", ">"),
            list(" where ", predicates, ", ", ""),
        )
    }

    pub fn of_type(&self, it: &Type) -> String {
        match it {
            Type::ResolvedPath(path) => self.path(path),
            Type::Generic(name) if name == "Self" => self.this.as_ref().unwrap_or(name).clone(),
            Type::Generic(name) | Type::Primitive(name) => name.clone(),
            Type::DynTrait(it) => {
                let traits = it.traits.iter().map(|it| self.path(&it.trait_));
                list("dyn ", traits.chain(it.lifetime.clone()), " + ", "")
            }
            Type::FunctionPointer(it) => {
                let inputs = it.sig.inputs.iter().map(|(_, it)| self.of_type(it));
                format!("fn{}", self.call(inputs, it.sig.output.as_ref()))
            }
            Type::Tuple(parts) => self.call(parts.iter().map(|it| self.of_type(it)), None),
            Type::Slice(it) => format!("[{}]", self.of_type(it)),
            Type::Array { type_, len } => format!("[{}; {len}]", self.of_type(type_)),
            Type::Pat { type_, .. } => self.of_type(type_),
            Type::ImplTrait(bounds) => {
                list("impl ", bounds.iter().map(|it| self.bound(it)), " + ", "")
            }
            Type::Infer => "_".into(),
            Type::RawPointer { is_mutable, type_ } => {
                format!(
                    "*{} {}",
                    if *is_mutable { "mut" } else { "const" },
                    self.of_type(type_)
                )
            }
            Type::BorrowedRef {
                lifetime,
                is_mutable,
                type_,
            } => {
                let marks = lifetime
                    .clone()
                    .into_iter()
                    .chain(is_mutable.then(|| "mut".into()));
                format!("&{}{}", list("", marks, " ", " "), self.of_type(type_))
            }
            Type::QualifiedPath {
                name,
                args,
                self_type,
                ..
            } => {
                format!(
                    "{}::{name}{}",
                    self.of_type(self_type),
                    self.arguments(args.as_deref())
                )
            }
        }
    }

    pub fn path(&self, path: &Path) -> String {
        let name = match self.exports.name(self.docs, path.id) {
            Name::Promised(name) => {
                self.first_promised.update(|first| first.or(Some(name)));
                name.into()
            }
            Name::Private(name) => {
                self.names_private.set(true);
                format!("private::{name}")
            }
            Name::Foreign(name) => name,
        };
        name + &self.arguments(path.args.as_deref())
    }

    fn function(&self, function: &Function) -> String {
        let input = |(name, it): &(String, Type)| match (name.as_str(), &self.this) {
            ("self", Some(this)) => self.of_type(it).replace(this, "self"),
            ("self", None) => self.of_type(it).replace("Self", "self"),
            _ => self.of_type(it),
        };
        let call = self.call(
            function.sig.inputs.iter().map(input),
            function.sig.output.as_ref(),
        );
        let marks = [
            (function.header.is_async, " async"),
            (function.header.is_unsafe, " unsafe"),
        ];
        marks
            .iter()
            .filter(|it| it.0)
            .fold(call, |text, it| text + it.1)
    }

    fn call(&self, inputs: impl Iterator<Item = String>, output: Option<&Type>) -> String {
        let output = output.map(|it| format!(" -> {}", self.of_type(it)));
        format!(
            "({}){}",
            list("", inputs, ", ", ""),
            output.unwrap_or_default()
        )
    }

    fn parameter(&self, GenericParamDef { name, kind }: &GenericParamDef) -> Option<String> {
        Some(match kind {
            GenericParamDefKind::Lifetime { outlives } => {
                name.clone() + &list(": ", outlives.iter().cloned(), " + ", "")
            }
            // It stands for an `impl Trait`, which is written where it is used.
            GenericParamDefKind::Type {
                is_synthetic: true, ..
            } => return None,
            GenericParamDefKind::Type {
                bounds, default, ..
            } => {
                let default = list(" = ", default.iter().map(|it| self.of_type(it)), "", "");
                format!("{name}{}{default}", self.bounded(bounds))
            }
            GenericParamDefKind::Const { type_, .. } => {
                format!("const {name}: {}", self.of_type(type_))
            }
        })
    }

    fn arguments(&self, arguments: Option<&GenericArgs>) -> String {
        match arguments {
            None => String::new(),
            Some(GenericArgs::ReturnTypeNotation) => "(..)".into(),
            Some(GenericArgs::Parenthesized { inputs, output }) => {
                self.call(inputs.iter().map(|it| self.of_type(it)), output.as_ref())
            }
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                let args = args.iter().filter_map(|argument| match argument {
                    GenericArg::Lifetime(name) => (name != "'_").then(|| name.clone()),
                    GenericArg::Type(it) => Some(self.of_type(it)),
                    GenericArg::Const(it) => Some(it.expr.clone()),
                    GenericArg::Infer => Some("_".into()),
                });
                let constraints = constraints.iter().map(|it| match &it.binding {
                    AssocItemConstraintKind::Equality(term) => {
                        format!("{} = {}", it.name, self.term(term))
                    }
                    AssocItemConstraintKind::Constraint(bounds) => {
                        it.name.clone() + &self.bounded(bounds)
                    }
                });
                list("<", args.chain(constraints), ", ", ">")
            }
        }
    }

    fn bounded(&self, bounds: &[GenericBound]) -> String {
        list(": ", bounds.iter().map(|it| self.bound(it)), " + ", "")
    }

    fn bound(&self, bound: &GenericBound) -> String {
        match bound {
            GenericBound::TraitBound {
                trait_,
                modifier: TraitBoundModifier::Maybe,
                ..
            } => format!("?{}", self.path(trait_)),
            GenericBound::TraitBound { trait_, .. } => self.path(trait_),
            GenericBound::Outlives(lifetime) => lifetime.clone(),
            GenericBound::Use(captured) => {
                let names = captured.iter().map(|it| match it {
                    PreciseCapturingArg::Lifetime(name) | PreciseCapturingArg::Param(name) => {
                        name.clone()
                    }
                });
                format!("use<{}>", list("", names, ", ", ""))
            }
        }
    }

    fn term(&self, term: &Term) -> String {
        match term {
            Term::Type(it) => self.of_type(it),
            Term::Constant(it) => it.expr.clone(),
        }
    }
}

/// Nothing, if there are no `parts`.
fn list(open: &str, parts: impl Iterator<Item = String>, between: &str, close: &str) -> String {
    match Vec::from_iter(parts).join(between) {
        text if text.is_empty() => text,
        text => format!("{open}{text}{close}"),
    }
}
