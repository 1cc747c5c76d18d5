//! `main` and `test`.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::{Error, Ident, ItemFn, LitInt, LitStr, Result, ReturnType, Signature, Token};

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
    let options = match check(&sig).and_then(|()| Options::parse(entry, options)) {
        Ok(options) => options,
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
    let Options { host, clock, search } = options;
    let builder = quote!(::jsloop::EventLoop::builder().host(#host).clock(#clock));
    let run = match (entry, search) {
        (Entry::Main, _) => quote!(main(#builder, #script)),
        (Entry::Test, None) => quote!(test(#builder, #script)),
        (Entry::Test, Some(runs)) => quote!(explore(#host, #runs, || #script)),
    };
    let (attribute, output) = match entry {
        Entry::Main => (quote!(), quote!(-> ::std::process::ExitCode)),
        Entry::Test => (quote!(#[::core::prelude::v1::test]), quote!()),
    };
    quote! {
        #attribute
        #(#attrs)*
        #vis fn #name() #output {
            #sig #block
            ::jsloop::entry::#run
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

/// What is in the attribute's brackets, as expressions.
struct Options {
    host: TokenStream,
    clock: TokenStream,
    /// For `explore`, the `Option` of its number of runs.
    search: Option<TokenStream>,
}

impl Options {
    fn parse(entry: Entry, options: TokenStream) -> Result<Options> {
        let (mut host, mut clock, mut search) = (None, None, None);
        let parser = syn::meta::parser(|option| {
            let name = option.path.get_ident().map(Ident::to_string).unwrap_or_default();
            let was_given = match (name.as_str(), entry) {
                ("host", _) => host.replace(choose(&option, "host", HOSTS)?).is_some(),
                ("clock", _) => clock.replace(choose(&option, "clock", CLOCKS)?).is_some(),
                ("explore", Entry::Test) => search.replace(runs(&option)?).is_some(),
                ("explore", Entry::Main) => {
                    return Err(
                        option.error("`explore` is for tests: here, call `jsloop::explore`")
                    );
                }
                (_, Entry::Main) => {
                    return Err(
                        option.error("the options are `host = \"..\"` and `clock = \"..\"`")
                    );
                }
                (_, Entry::Test) => {
                    return Err(option
                        .error("the options are `explore`, `host = \"..\"` and `clock = \"..\"`"));
                }
            };
            if was_given {
                return Err(Error::new_spanned(&option.path, format!("`{name}` is given twice")));
            }
            if search.is_some() && clock == Some("Real") {
                let problem = "`explore` needs the virtual clock, whose timing it can choose";
                return Err(option.error(problem));
            }
            Ok(())
        });
        parser.parse2(options)?;
        let host = Ident::new(host.unwrap_or("Node"), Span::call_site());
        let usual_clock = if entry == Entry::Test { "Virtual" } else { "Real" };
        let clock = Ident::new(clock.unwrap_or(usual_clock), Span::call_site());
        Ok(Options {
            host: quote!(::jsloop::Host::#host),
            clock: quote!(::jsloop::Clock::#clock),
            search,
        })
    }
}

/// Reads what follows `explore`: nothing, or `= 500`.
fn runs(option: &ParseNestedMeta) -> Result<TokenStream> {
    if option.input.is_empty() || option.input.peek(Token![,]) {
        return Ok(quote!(::core::option::Option::None));
    }
    let runs = option.value().and_then(|value| value.parse::<LitInt>()?.base10_parse::<usize>());
    match runs {
        Ok(runs @ 1..) => Ok(quote!(::core::option::Option::Some(#runs))),
        _ => Err(option.error("write `explore`, or give the most runs to make: `explore = 500`")),
    }
}

fn choose(
    option: &ParseNestedMeta,
    what: &str,
    choices: &[(&str, &'static str)],
) -> Result<&'static str> {
    let value: LitStr = option.value()?.parse()?;
    let found = choices.iter().find(|(name, _)| *name == value.value());
    found.map(|(_, variant)| *variant).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        Error::new_spanned(
            &value,
            format!("there is no such {what}: use one of {}", names.join(", ")),
        )
    })
}
