//! Muster's macros. `fyrox-muster` exports them, and describes their options on the traits
//! `Replicate` and `ActorScript`.

mod options;
mod replicate;
mod script;

use syn::{DeriveInput, Error, parse_macro_input};

/// Implements `Replicate` for a struct or an enum, field by field.
#[proc_macro_derive(Replicate, attributes(net))]
pub fn derive_replicate(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    replicate::expand(&input)
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

/// Makes a struct a Fyrox script with the given UUID, ready to implement `ActorScript`. It needs
/// `fyrox_muster::prelude::*` in scope.
#[proc_macro_attribute]
pub fn actor_script(
    arguments: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    script::expand(arguments.into(), item.into())
        .unwrap_or_else(Error::into_compile_error)
        .into()
}
