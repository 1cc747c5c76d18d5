//! `async_fn`: `async fn f(a: A) -> R { .. }` becomes
//! `fn f(a: A) -> Promise<..> { jsloop::spawn(async move { .. }) }`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{
    Attribute, Error, FnArg, ItemFn, Pat, ReceiverKind, Result, ReturnType, Signature, Type,
    parse_quote, parse_quote_spanned,
};

const WHY: &str =
    "an `async_fn` goes on running after its caller has returned, so it cannot borrow";

pub fn expand(options: TokenStream, function: ItemFn) -> TokenStream {
    // `instrument` has to see an `async fn`, or its span would end at the first `await`.
    if function.attrs.iter().any(is_instrument) {
        let ItemFn { attrs, vis, sig, block, .. } = function;
        return quote! { #(#attrs)* #[::jsloop::async_fn(#options)] #vis #sig #block };
    }
    let ItemFn { attrs, vis, mut sig, block, .. } = function;
    let checked = check(options, &sig);
    let returned: Type = match &sig.output {
        ReturnType::Default => parse_quote!(()),
        ReturnType::Type(_, returned) => (**returned).clone(),
    };
    // Stable Rust accepts `!` only as a function's own return type, and its value is `()` anyway.
    let returned = if matches!(returned, Type::Never(_)) { parse_quote!(()) } else { returned };
    sig.asyncness = None;
    sig.output = parse_quote_spanned!(returned.span()=> -> ::jsloop::Promise<<#returned as ::jsloop::Outcome>::Value>);
    if let Err(error) = checked {
        let error = error.into_compile_error();
        return quote! { #(#attrs)* #[allow(unused)] #vis #sig { #error } };
    }
    require_static(&mut sig);
    let moves = move_arguments_in(&mut sig);
    let statements = &block.stmts;
    // Spanned so that a trace names the function's own line.
    let spawn = quote_spanned!(sig.ident.span()=> ::jsloop::spawn);
    let body = quote_spanned! {block.span()=>
        async move {
            #(#moves)*
            // An async block has nowhere else to say what `return` and `?` convert to.
            if let ::core::option::Option::Some(never) = ::core::option::Option::None::<#returned> {
                return never;
            }
            #(#statements)*
        }
    };
    let call = quote_spanned!(sig.ident.span()=> #spawn(#body));
    // What is left of the function is one call, which a caller should not pay for twice.
    let inline =
        attrs.iter().all(|attr| !attr.path().is_ident("inline")).then(|| quote!(#[inline]));
    // Returning a promise from an async function is how it adopts one.
    quote! { #(#attrs)* #inline #[allow(clippy::async_yields_async)] #vis #sig { #call } }
}

fn is_instrument(attribute: &Attribute) -> bool {
    attribute.path().segments.last().is_some_and(|name| name.ident == "instrument")
}

/// A generic argument outlives its caller like any other. Saying so here spares the user the bound.
fn require_static(signature: &mut Signature) {
    for parameter in signature.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!('static));
    }
    for argument in &mut signature.inputs {
        if let FnArg::Typed(typed) = argument
            && let Type::ImplTrait(hidden) = &mut *typed.ty
        {
            hidden.bounds.push(parse_quote!('static));
        }
    }
}

/// As in a plain `async fn`, every argument lives until the function ends, even an unused one.
fn move_arguments_in(signature: &mut Signature) -> Vec<TokenStream> {
    let arguments = signature.inputs.iter_mut().enumerate();
    let moves = arguments.map(|(index, argument)| match argument {
        FnArg::Receiver(receiver) => {
            let this = receiver.self_token;
            quote!(let _ = &#this;)
        }
        FnArg::Typed(typed) => {
            let name = match &*typed.pat {
                Pat::Ident(plain) if plain.by_ref.is_none() && plain.subpat.is_none() => plain.ident.clone(),
                _ => format_ident!("argument_{index}", span = Span::mixed_site()),
            };
            let pattern = std::mem::replace(&mut *typed.pat, parse_quote!(#name));
            let attrs = &typed.attrs;
            let whole = format_ident!("whole", span = Span::mixed_site());
            quote!(#(#attrs)* #[allow(unused_mut)] let mut #whole = #name; #(#attrs)* let #pattern = #whole;)
        }
    });
    moves.collect()
}

fn check(options: TokenStream, signature: &Signature) -> Result<()> {
    if !options.is_empty() {
        return Err(Error::new_spanned(options, "`async_fn` takes no options"));
    }
    if signature.asyncness.is_none() {
        return Err(Error::new_spanned(
            signature.fn_token,
            "`async_fn` goes on an `async fn`: add `async`",
        ));
    }
    for argument in &signature.inputs {
        let mut borrows = FirstBorrow(None);
        match argument {
            FnArg::Receiver(receiver) => match &receiver.kind {
                ReceiverKind::Reference(_, lifetime, _) if !is_static(lifetime.as_ref()) => {
                    borrows.0 = Some(quote!(#receiver))
                }
                _ => borrows.visit_receiver(receiver),
            },
            FnArg::Typed(typed) => borrows.visit_type(&typed.ty),
        }
        match (argument, borrows.0) {
            (_, None) => {}
            (FnArg::Receiver(receiver), Some(_)) => {
                return Err(Error::new_spanned(
                    receiver,
                    format!("{WHY}: take `self` or `self: Rc<Self>`"),
                ));
            }
            (FnArg::Typed(_), Some(borrow)) => {
                let instead =
                    "take an owned value such as a `String` or an `Rc`, or a `&'static` one";
                return Err(Error::new_spanned(borrow, format!("{WHY}: {instead}")));
            }
        }
    }
    Ok(())
}

fn is_static(lifetime: Option<&syn::Lifetime>) -> bool {
    lifetime.is_some_and(|lifetime| lifetime.ident == "static")
}

/// Finds a reference or a lifetime that is not `'static`.
struct FirstBorrow(Option<TokenStream>);

impl Visit<'_> for FirstBorrow {
    fn visit_type_reference(&mut self, reference: &syn::TypeReference) {
        if !is_static(reference.lifetime.as_ref()) {
            self.0.get_or_insert(quote!(#reference));
        }
        visit::visit_type_reference(self, reference);
    }

    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        if !is_static(Some(lifetime)) {
            self.0.get_or_insert(quote!(#lifetime));
        }
    }

    // What a callback borrows, as in `fn(&str)` or `impl Fn(&str)`, is not the argument's borrow.
    fn visit_type_fn_ptr(&mut self, _: &syn::TypeFnPtr) {}

    fn visit_trait_bound(&mut self, _: &syn::TraitBound) {}
}
