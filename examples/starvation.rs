//! Starvation, measured
//!
//! A 0 ms timer waits for as long as a chain of microtasks or ticks lasts, and a page drops a frame
//! for every 16.7 ms of it. The cure is to cut the same work into slices that yield to the loop: the
//! wait then stays near one slice, however long the work is.
//!
//! Run it with `--release`. The argument is the longest chain, 10,000,000 by default.

use std::cell::Cell;
use std::io::{self, Write};
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;
use std::{env, iter};

use jsloop::prelude::*;
use jsloop::{EventLoop, Host};

const LONGEST_CHAIN: u64 = 10_000_000;
/// How many microtasks the cure runs before it yields.
const SLICE: u64 = 1_000;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const CHART_WIDTH: f64 = 50.0;

fn microtasks(length: u64) {
    if length > 0 {
        queue_microtask(move || microtasks(length - 1));
    }
}

fn ticks(length: u64) {
    if length > 0 {
        next_tick(move || ticks(length - 1));
    }
}

fn slices(length: u64) {
    spawn(async move {
        for done in (0..length).step_by(SLICE as usize) {
            microtasks(SLICE.min(length - done));
            yield_to_loop().await;
        }
    });
}

/// How long a 0 ms timer waits in Node when it is set just before the work starts.
fn timer_wait(work: fn(u64), length: u64) -> Result<Duration, Error> {
    let wait = Rc::new(Cell::new(Duration::ZERO));
    jsloop::run(|| {
        let (wait, start) = (Rc::clone(&wait), now());
        set_timeout(move || wait.set(now() - start), 0);
        work(length);
    })?;
    Ok(wait.get())
}

/// How many frames a browser misses when one is requested just before the work starts.
fn dropped_frames(work: fn(u64), length: u64) -> Result<u32, Error> {
    let dropped = Rc::new(Cell::new(0));
    EventLoop::builder().host(Host::Browser).build().run(|| {
        let (dropped, start) = (Rc::clone(&dropped), now());
        // Up to one period is the usual wait, and being a little past it does not lose a frame.
        let missed = move || ((now() - start).div_duration_f64(FRAME) - 0.5) as u32;
        request_animation_frame(move || dropped.set(missed()));
        work(length);
    })?;
    Ok(dropped.get())
}

/// Prints each row as soon as it is measured, then charts the last.
fn report(out: &mut impl Write, longest: u64) -> Result<(), Error> {
    writeln!(out, "{:14}{:^36}{:^24}", "", "a 0 ms timer waits (ms)", "dropped frames")?;
    let titles = ["microtasks", "nextTick", "sliced", "microtasks", "sliced"];
    writeln!(out, "{:>14}{}", "chain length", titles.map(|title| format!("{title:>12}")).concat())?;

    let powers = iter::successors(Some(1_u64), |length| length.checked_mul(10));
    let mut waits = [0.0; 3];
    for length in powers.take_while(|&length| length < longest).chain([longest]) {
        write!(out, "{length:>14}")?;
        for (wait, work) in waits.iter_mut().zip([microtasks, ticks, slices]) {
            *wait = timer_wait(work, length)?.as_secs_f64() * 1000.0;
            write!(out, "{wait:>12.2}")?;
        }
        for work in [microtasks, slices] {
            write!(out, "{:>12}", dropped_frames(work, length)?)?;
        }
        writeln!(out)?;
    }

    writeln!(out, "\nThe timer's wait behind a chain of {longest}:")?;
    let worst = waits.into_iter().fold(0.0, f64::max);
    for (title, wait) in titles.into_iter().zip(waits) {
        let bar = "█".repeat((wait / worst * CHART_WIDTH).ceil() as usize);
        writeln!(out, "{title:>14} {bar} {wait:.2} ms")?;
    }
    writeln!(out, "\nSliced work yields to the loop after every {SLICE} microtasks.")?;
    Ok(writeln!(out, "Node makes a 0 ms timer wait 1 ms at least.")?)
}

fn main() -> ExitCode {
    let argument = env::args().nth(1).map(|text| text.replace([',', '_'], "").parse());
    let Ok(longest @ 1..) = argument.unwrap_or(Ok(LONGEST_CHAIN)) else {
        eprintln!("the longest chain must be a whole number from 1 up, such as 100000");
        return ExitCode::from(2);
    };
    let closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    match report(&mut io::stdout(), longest) {
        Err(error) if !error.downcast_ref().is_some_and(closed_pipe) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
