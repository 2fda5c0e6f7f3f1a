//! `Replicate` for a struct or an enum.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Member, spanned::Spanned};

use crate::options::{FieldOptions, crate_path};

/// The fields of a struct or a variant that are sent, as lists to repeat over.
#[derive(Default)]
struct Sent {
    members: Vec<Member>,
    names: Vec<String>,
    types: Vec<syn::Type>,
    /// Each `<Type as Element>`.
    elements: Vec<TokenStream>,
    codings: Vec<TokenStream>,
    local: Vec<Member>,
}

struct Expansion {
    /// The module that holds what the code refers to.
    wire: TokenStream,
    /// Constant statements that fail where a bound is wrong.
    checks: Vec<TokenStream>,
}

/// The value of the trait's constant, and the bodies of its methods.
struct Bodies {
    makeup: TokenStream,
    describe: TokenStream,
    write: TokenStream,
    read: TokenStream,
    blend: TokenStream,
}

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let muster = crate_path(&input.attrs)?;
    let mut expansion = Expansion {
        wire: quote!(#muster::__internal),
        checks: Vec::new(),
    };
    let is_plain = |data: &DataEnum| data.variants.iter().all(|it| it.fields.is_empty());
    let Bodies {
        makeup,
        describe,
        write,
        read,
        blend,
    } = match &input.data {
        Data::Struct(data) => expansion.for_struct(&data.fields)?,
        Data::Enum(data) if is_plain(data) => expansion.for_plain_enum(data),
        Data::Enum(data) => expansion.for_enum(data)?,
        Data::Union(_) => return Err(Error::new_spanned(input, "a union cannot be replicated")),
    };
    let Expansion { wire, checks } = expansion;
    // A free constant is checked even by `cargo check`, but cannot name a type's parameters.
    let (free_checks, generic_checks) = match input.generics.params.is_empty() {
        true => (checks, Vec::new()),
        false => (Vec::new(), checks),
    };
    let name = &input.ident;
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    Ok(quote! {
        #(const _: () = { #free_checks };)*

        #[automatically_derived]
        #[allow(unused_variables, unreachable_patterns)]
        impl #impl_generics #muster::Replicate for #name #type_generics #where_clause {
            const MAKEUP: #wire::Makeup = #makeup;

            fn describe(name: &str, coding: #wire::Coding, fields: &mut ::std::vec::Vec<#wire::Field>) {
                #(const { #generic_checks };)*
                #describe
            }
            #[inline]
            fn write(&self, coding: #wire::Coding, words: &mut ::std::vec::Vec<u32>) { #write }
            #[inline]
            fn read(&mut self, coding: #wire::Coding, words: &mut #wire::Words<'_>) { #read }
            fn blend(&mut self, next: &Self, share: f32, coding: #wire::Coding) { #blend }
        }
    })
}

impl Expansion {
    /// `prefix` is that of the fields' names.
    fn sent(&mut self, prefix: &str, fields: &Fields) -> syn::Result<Sent> {
        let (wire, mut sent) = (&self.wire, Sent::default());
        for (member, field) in fields.members().zip(fields) {
            let options = FieldOptions::parse(field)?;
            if options.local {
                sent.local.push(member);
                continue;
            }
            let (name, ty) = (format!("{prefix}{}", quote!(#member)), &field.ty);
            self.checks.push(options.check_bounds(wire, &name, field));
            sent.members.push(member);
            sent.names.push(format!(".{name}"));
            sent.types.push(ty.clone());
            sent.elements
                .push(quote_spanned!(ty.span()=> <#ty as #wire::Element>));
            sent.codings.push(options.coding(wire));
        }
        Ok(sent)
    }

    fn for_struct(&mut self, fields: &Fields) -> syn::Result<Bodies> {
        let Sent {
            members,
            names,
            elements,
            codings,
            ..
        } = self.sent("", fields)?;
        let wire = &self.wire;
        let takes = elements.iter().map(
            |element| quote!(coding.takes(<Self as #wire::Element>::MAKEUP, #element::MAKEUP)),
        );
        let takes: Vec<_> = takes.collect();
        Ok(Bodies {
            makeup: quote!(#wire::Makeup::NOTHING #(.with_field(#elements::MAKEUP))*),
            describe: quote! {
                #(if #takes { #elements::describe(&::std::format!("{name}{}", #names), #codings, fields); })*
            },
            write: quote!(#(if #takes { #elements::write(&self.#members, #codings, words); })*),
            read: quote!(#(if #takes { #elements::read(&mut self.#members, #codings, words); })*),
            blend: quote! {
                #(if #takes { #elements::blend(&mut self.#members, &next.#members, share, #codings); })*
            },
        })
    }

    /// One whose variants have no fields, which is a number.
    fn for_plain_enum(&self, data: &DataEnum) -> Bodies {
        let wire = &self.wire;
        let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
        let names = variants.iter().map(ToString::to_string);
        let numbers: Vec<u32> = (0..).take(variants.len()).collect();
        Bodies {
            makeup: quote!(#wire::Makeup::NUMBERS),
            describe: quote!(fields.push(coding.variants(name, &[#(#names),*]));),
            write: quote!(words.push(match self { #(Self::#variants {} => #numbers,)* });),
            read: quote! {
                *self = match words.take() {
                    #(#numbers => Self::#variants {},)*
                    _ => ::std::default::Default::default(),
                };
            },
            blend: quote!(),
        }
    }

    fn for_enum(&mut self, data: &DataEnum) -> syn::Result<Bodies> {
        let (mut groups, mut writes, mut reads, mut blends) = (vec![], vec![], vec![], vec![]);
        for (number, variant) in (0_u32..).zip(&data.variants) {
            let (ident, name) = (&variant.ident, variant.ident.to_string());
            let Sent {
                members,
                names,
                types,
                elements,
                codings,
                local,
            } = self.sent(&format!("{name}."), &variant.fields)?;
            let wire = &self.wire;
            let bind = |prefix| {
                Vec::from_iter((0..members.len()).map(|at| format_ident!("{prefix}_{at}")))
            };
            let (own, next) = (bind("own"), bind("next"));
            let pattern = quote!(Self::#ident { #(#members: #own,)* .. });
            groups.push(quote!(#wire::Group::new(#name) #(.with::<#types>(#names, #codings))*));
            writes.push(quote! {
                #pattern => {
                    words.push(#number);
                    #(#elements::write(#own, #codings, words);)*
                }
            });
            reads.push(quote! {
                #number => {
                    if !::std::matches!(self, Self::#ident { .. }) {
                        *self = Self::#ident {
                            #(#members: #elements::blank(),)*
                            #(#local: ::std::default::Default::default(),)*
                        };
                    }
                    match self {
                        #pattern => { #(#elements::read(#own, #codings, words);)* }
                        _ => {}
                    }
                }
            });
            blends.push(quote! {
                (#pattern, Self::#ident { #(#members: #next,)* .. }) => {
                    #(#elements::blend(#own, #next, share, #codings);)*
                }
            });
        }
        let wire = &self.wire;
        let inside = quote!(let coding = coding.inside(););
        Ok(Bodies {
            makeup: quote!(#wire::Makeup::COLLECTION),
            describe: quote!(#inside fields.push(coding.choice(name, ::std::vec![#(#groups),*]));),
            write: quote!(#inside match self { #(#writes)* }),
            read: quote! {
                #inside
                match words.take() {
                    #(#reads)*
                    _ => *self = ::std::default::Default::default(),
                }
            },
            blend: quote!(#inside match (self, next) { #(#blends)* _ => {} }),
        })
    }
}
