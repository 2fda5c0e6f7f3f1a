//! Reads the `#[net(...)]` attributes.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Attribute, Error, Expr, Field, Path, parse_quote, spanned::Spanned};

/// The crate that exports `Replicate`: `fyrox_muster`, unless `#[net(crate = path)]` names another.
pub fn crate_path(attributes: &[Attribute]) -> syn::Result<Path> {
    let mut path = parse_quote!(::fyrox_muster);
    for attribute in attributes.iter().filter(|a| a.path().is_ident("net")) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("crate") {
                return Err(meta.error("on a type, the only option is `crate = path`"));
            }
            path = meta.value()?.parse()?;
            Ok(())
        })?;
    }
    Ok(path)
}

/// What one field's attributes ask for.
#[derive(Default)]
pub struct FieldOptions {
    pub local: bool,
    min: Option<Expr>,
    max: Option<Expr>,
    step: Option<Expr>,
    bounds: Vec<Expr>,
    flags: Vec<syn::Ident>,
}

impl FieldOptions {
    pub fn parse(field: &Field) -> syn::Result<Self> {
        let mut options = Self::default();
        for attribute in field.attrs.iter().filter(|a| a.path().is_ident("net")) {
            attribute.parse_nested_meta(|meta| {
                let name = meta.path.require_ident()?;
                match name.to_string().as_str() {
                    "min" => options.min = Some(meta.value()?.parse()?),
                    "max" => options.max = Some(meta.value()?.parse()?),
                    "step" => options.step = Some(meta.value()?.parse()?),
                    "max_len" => {
                        options.bounds = match meta.value()?.parse()? {
                            Expr::Array(bounds) => bounds.elems.into_iter().collect(),
                            bound => vec![bound],
                        };
                    }
                    "angle" | "smooth" | "owner" | "team" => options.flags.push(name.clone()),
                    "local" => options.local = true,
                    _ => {
                        return Err(meta.error(
                            "expected min, max, step, max_len, angle, smooth, owner, team or local",
                        ));
                    }
                }
                Ok(())
            })?;
        }
        let has = |flag| options.flags.iter().any(|given| given == flag);
        let fault = if options.max.is_none() && (options.min.is_some() || options.step.is_some()) {
            "`min` and `step` need a `max`"
        } else if has("angle") && options.max.is_some() {
            "an `angle` covers the whole turn and takes no range"
        } else if has("owner") && has("team") {
            "a field is for the `owner` or for the `team`, not both"
        } else {
            return Ok(options);
        };
        Err(Error::new_spanned(field, fault))
    }

    /// An expression for this field's coding, within the `coding` of the value around it.
    pub fn coding(&self, wire: &TokenStream) -> TokenStream {
        let range = self.max.as_ref().map(|max| {
            let min = self.min.as_ref().map_or(quote!(0), |min| quote!(#min));
            let step = self
                .step
                .as_ref()
                .map_or(quote!(None), |step| quote!(Some((#step) as f64)));
            quote!(.range((#min) as f64, (#max) as f64, #step))
        });
        let flags = &self.flags;
        let bounds = &self.bounds;
        let bounds = (!bounds.is_empty()).then(|| quote!(.max_len(&[#((#bounds) as usize),*])));
        quote!(const { #wire::Coding::PLAIN #range #bounds #(.#flags())* }.within(coding))
    }

    /// Constant statements that fail unless the field has as many bounds as its type needs.
    pub fn check_bounds(&self, wire: &TokenStream, name: &str, field: &Field) -> TokenStream {
        let (ty, given) = (&field.ty, self.bounds.len());
        let nested = "one for each list, map, set and string in its type, as in #[net(max_len = [8, 32])] for a Vec<String>";
        let (too_few, too_many) = match given {
            0 => (
                format!(
                    "`{name}` needs a bound: add #[net(max_len = N)], the most items or bytes that it may hold"
                ),
                String::new(),
            ),
            _ => (
                format!("`{name}` needs more bounds: {nested}"),
                format!("`{name}` has too many bounds: `max_len` takes {nested}"),
            ),
        };
        quote_spanned! {ty.span()=>
            match <#ty as #wire::Element>::MAKEUP.bounds.checked_sub(#given) {
                ::std::option::Option::Some(0) => {}
                ::std::option::Option::Some(_) => ::std::panic!(#too_few),
                ::std::option::Option::None => ::std::panic!(#too_many),
            }
        }
    }
}
