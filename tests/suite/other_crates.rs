//! jsloop beside `anyhow` and `tracing`.

use std::future::pending;
use std::num::ParseIntError;

use anyhow::Context;
use jsloop::prelude::*;
use tracing::{Span, instrument};

use crate::support::printed;

#[jsloop::test]
async fn an_anyhow_error_crosses_a_promise_and_comes_back_whole() {
    let parsed = spawn(async { "x".parse::<u8>().context("bad port").or_throw() });
    let error = parsed.await.unwrap_err();
    assert_eq!((error.message(), error.position().file), ("bad port", file!()));
    assert!(error.downcast_ref::<ParseIntError>().is_some());

    let back = anyhow::Error::from(error.into_std());
    assert_eq!(format!("{back:#}"), "bad port: invalid digit found in string");
    assert!(back.root_cause().is::<ParseIntError>());
}

#[jsloop::test]
async fn our_error_keeps_its_name_through_anyhow() {
    let limited = async || -> anyhow::Result<()> {
        Ok(jsloop::timeout(1, pending::<()>()).await.map_err(Error::into_std)?)
    };
    assert_eq!(limited().await.or_throw().unwrap_err().name(), "TimeoutError");
}

fn log_span(place: &str) {
    log!("{place}: {}", Span::current().metadata().map_or("none", |span| span.name()));
}

#[jsloop::async_fn]
#[instrument(err)]
async fn below(ms: u32) -> Result<u32, Error> {
    log_span("before");
    sleep(ms).await?;
    log_span("after");
    Ok(ms)
}

#[tracing::instrument(skip_all, ret)]
#[jsloop::async_fn]
async fn above(ms: u32) -> Result<u32, Error> {
    log_span("before");
    sleep(ms).await?;
    log_span("after");
    Ok(ms)
}

#[test]
fn a_span_covers_a_whole_async_fn_in_either_order() {
    use tracing_subscriber::prelude::*;
    let ours_only = tracing_subscriber::filter::filter_fn(|span| span.target() != "jsloop");
    let _subscribed =
        tracing::subscriber::set_default(tracing_subscriber::registry().with(ours_only));
    let output = printed(|| {
        below(1);
        above(2);
        log_span("caller");
    });
    assert_eq!(output, "before: below\nbefore: above\ncaller: none\nafter: below\nafter: above\n");
}
