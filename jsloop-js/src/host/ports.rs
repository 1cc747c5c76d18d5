//! What `js/messages.js` needs of the loop for a `MessagePort`. Ports are known by number.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::time::Duration;

use jsloop::embed::{self, Latency, Request};
use rquickjs::function::Func;
use rquickjs::{Ctx, Function, Object, Result};
use rustc_hash::FxHashMap;

use crate::engine::callback::{self, Callback, Origin};
use crate::engine::{Stop, touch};
use crate::options::Limit;

pub fn natives(host: &Object) -> Result<()> {
    host.set("postMessage", Func::from(post_message))?;
    host.set("refPort", Func::from(ref_port))?;
    host.set("holdOpen", Func::from(hold_open))?;
    host.set("whenClosed", Func::from(when_closed))
}

fn post_message<'js>(
    ctx: Ctx<'js>,
    port: u32,
    label: String,
    deliver: Function<'js>,
) -> Result<()> {
    let deliver = Callback::new(&ctx, deliver, Vec::new())?;
    embed::post_message(port.into(), label, move || deliver.fire());
    Ok(())
}

/// Says whether the messages that wait for `port` keep the loop alive.
fn ref_port(ctx: Ctx, port: u32, keeps_alive: bool) -> Result<()> {
    touch(&ctx)?;
    embed::ref_port(port.into(), keeps_alive);
    Ok(())
}

/// The request that stands for each port that is being listened to.
#[derive(Default)]
struct Held(RefCell<FxHashMap<u32, Request>>);

/// Says whether `port` keeps the loop alive while it has no message. Node would wait for ever, so
/// if nothing else happens for as long as a timer can last, the program is stopped and told why.
fn hold_open(ctx: Ctx, port: u32, holds: bool) -> Result<()> {
    let state = touch(&ctx)?;
    let held = state.part::<Held>();
    let mut held = held.0.borrow_mut();
    if !holds {
        held.remove(&port).into_iter().for_each(Request::cancel);
    } else if let Entry::Vacant(place) = held.entry(port) {
        let origin = Origin::here(&ctx)?;
        let give_up = move || {
            let why = "Only an open MessagePort is left, so Node would now wait for ever.\n\
                A port with a listener keeps the loop alive until close() or unref() is called on it.";
            callback::run(&state, &origin, Limit::Tasks, |ctx| {
                Result::<()>::Err(state.stop(ctx, Stop::Stuck(why.to_owned())))
            })
        };
        let for_ever = Latency::Time(Duration::from_millis(i32::MAX as u64));
        place.insert(embed::request("an open MessagePort", for_ever, give_up));
    }
    Ok(())
}

/// Runs `done` in the loop's closing phase.
fn when_closed<'js>(ctx: Ctx<'js>, done: Function<'js>) -> Result<()> {
    let done = Callback::new(&ctx, done, Vec::new())?;
    embed::queue_close_callback("close", move || done.fire());
    Ok(())
}
