//! `main` and `test`.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::{Error, Ident, ItemFn, LitStr, Result, ReturnType, Signature};

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Main,
    Test,
}

const HOSTS: &[(&str, &str)] = &[("node", "Node"), ("esm", "NodeEsm"), ("browser", "Browser")];
const CLOCKS: &[(&str, &str)] = &[("real", "Real"), ("virtual", "Virtual")];

pub fn expand(entry: Entry, options: TokenStream, function: ItemFn) -> TokenStream {
    let ItemFn { attrs, vis, sig, block, .. } = function;
    let name = &sig.ident;
    let builder = match check(&sig).and_then(|()| builder(entry, options)) {
        Ok(builder) => builder,
        Err(error) => {
            let error = error.into_compile_error();
            // The stub keeps "`main` not found" from burying the real error.
            return quote! { #error #[allow(dead_code)] #vis fn #name() {} };
        }
    };
    // A wrong return type is reported where it is written.
    let returns = match &sig.output {
        ReturnType::Default => name.span(),
        ReturnType::Type(_, returned) => returned.span(),
    };
    let inner = Ident::new(&name.to_string().replace("r#", "r_"), returns);
    let script = match sig.asyncness {
        Some(_) => quote_spanned!(returns=> ::jsloop::entry::Script::calling(#inner())),
        None => quote_spanned!(returns=> ::jsloop::entry::Script::plain(#inner)),
    };
    let sig = Signature { ident: inner, ..sig.clone() };
    let (attribute, output, run) = match entry {
        Entry::Main => (quote!(), quote!(-> ::std::process::ExitCode), quote!(main)),
        Entry::Test => (quote!(#[::core::prelude::v1::test]), quote!(), quote!(test)),
    };
    quote! {
        #attribute
        #(#attrs)*
        #vis fn #name() #output {
            #sig #block
            ::jsloop::entry::#run(#builder, #script)
        }
    }
}

fn check(signature: &Signature) -> Result<()> {
    if let Some(argument) = signature.inputs.first() {
        return Err(Error::new_spanned(
            argument,
            "the loop calls this function, so it takes no arguments",
        ));
    }
    if !signature.generics.params.is_empty() {
        return Err(Error::new_spanned(
            &signature.generics,
            "the loop calls this function, so it cannot be generic",
        ));
    }
    Ok(())
}

fn builder(entry: Entry, options: TokenStream) -> Result<TokenStream> {
    let (mut host, mut clock) = (None, None);
    let parser = syn::meta::parser(|option| {
        let (chosen, what, choices) = match option.path.get_ident() {
            Some(name) if name == "host" => (&mut host, "host", HOSTS),
            Some(name) if name == "clock" => (&mut clock, "clock", CLOCKS),
            _ => return Err(option.error("the options are `host = \"..\"` and `clock = \"..\"`")),
        };
        if chosen.is_some() {
            return Err(option.error(format!("`{what}` is given twice")));
        }
        *chosen = Some(choose(&option.value()?.parse()?, what, choices)?);
        Ok(())
    });
    parser.parse2(options)?;
    let host = Ident::new(host.unwrap_or("Node"), Span::call_site());
    let usual_clock = if entry == Entry::Test { "Virtual" } else { "Real" };
    let clock = Ident::new(clock.unwrap_or(usual_clock), Span::call_site());
    Ok(
        quote!(::jsloop::EventLoop::builder().host(::jsloop::Host::#host).clock(::jsloop::Clock::#clock)),
    )
}

fn choose(value: &LitStr, what: &str, choices: &[(&str, &'static str)]) -> Result<&'static str> {
    let found = choices.iter().find(|(name, _)| *name == value.value());
    found.map(|(_, variant)| *variant).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        Error::new_spanned(
            value,
            format!("there is no such {what}: use one of {}", names.join(", ")),
        )
    })
}
