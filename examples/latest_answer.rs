//! Find the race, then fix it
//!
//! On a quick network both boxes are right, which is how this bug gets past a test. A search of the
//! other latencies finds that the careless box goes stale if the first request takes 311 ms. The
//! careful box checks after its `await` that its query is still the latest, and is right at any latency.
//!
//! `cargo test --example latest_answer -- --nocapture` runs that search on each box.

use std::cell::Cell;
use std::rc::Rc;

use jsloop::prelude::*;

#[derive(Default)]
struct Page {
    latest: Cell<&'static str>,
    careless: Cell<&'static str>,
    careful: Cell<&'static str>,
}

#[jsloop::async_fn]
async fn search(page: Rc<Page>, query: &'static str) -> Result<(), Error> {
    page.latest.set(query);
    latency(10..=500).await?;
    page.careless.set(query);
    if query == page.latest.get() {
        page.careful.set(query);
    }
    Ok(())
}

async fn type_two_queries() -> Result<Rc<Page>, Error> {
    let page = Rc::new(Page::default());
    let first = search(page.clone(), "c");
    sleep(300).await?;
    Promise::all([first, search(page.clone(), "cat")]).await?;
    Ok(page)
}

#[jsloop::main]
async fn main() -> Result<(), Error> {
    let page = type_two_queries().await?;
    log!("the careless box shows {:?}", page.careless.get());
    log!("the careful box shows {:?}", page.careful.get());
    Ok(())
}

#[jsloop::test(explore)]
#[should_panic = "took 311 ms"]
async fn the_careless_box_goes_stale() -> Result<(), Error> {
    assert_eq!(type_two_queries().await?.careless.get(), "cat");
    Ok(())
}

#[jsloop::test(explore)]
async fn the_careful_box_never_does() -> Result<(), Error> {
    assert_eq!(type_two_queries().await?.careful.get(), "cat");
    Ok(())
}
