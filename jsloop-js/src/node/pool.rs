//! Node's thread pool: four workers, and one queue for every file request and slow hash.
//!
//! On the virtual clock no thread runs. We know how long each piece of work takes, so when a request
//! is made we know which worker will take it, how long it will wait, and when its answer will come.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use jsloop::Clock;
use jsloop::embed::{self, Latency, now, watch};
use rquickjs::function::{Func, Opt};
use rquickjs::{Ctx, Exception, Function, Object, Result, TypedArray, Value};

use crate::engine::callback::{self, Origin};
use crate::engine::cost::{self, First};
use crate::engine::{State, state, touch};
use crate::options::Limit;
use crate::value::Kept;
use crate::{host, value};

const WORKERS: usize = 4;
const MOST_WORKERS: usize = 1024;
const MILLISECOND: Duration = Duration::from_millis(1);
/// From a worker's finishing one request until it has answered a quick one that waited.
const SYSTEM_CALL: Duration = Duration::from_micros(20);

#[derive(Default)]
struct Pool {
    /// When each worker will have finished all that it has been given.
    free_at: RefCell<Vec<Duration>>,
    /// Idle workers take turns, starting with this one.
    next: Cell<usize>,
    /// On the real clock, the computations that real threads have not answered yet.
    on_threads: Cell<usize>,
}

impl Pool {
    /// The pool, which starts with the first request. Only then is its size read.
    fn started(ctx: &Ctx) -> Result<Rc<Self>> {
        let pool = state(ctx).part::<Self>();
        if pool.free_at.borrow().is_empty() {
            let size = host::find(ctx, "process.env.UV_THREADPOOL_SIZE")?;
            let size = size.as_string().map(|size| value::lossy(size).trim().parse().unwrap_or(1));
            let size = size.unwrap_or(WORKERS).clamp(1, MOST_WORKERS);
            pool.free_at.replace(vec![Duration::ZERO; size]);
        }
        Ok(pool)
    }

    /// Gives a request to the worker that is free first, and says how long it waits for that one.
    /// Without `works`, it is a system call, which is over at once.
    fn request(
        &self,
        label: &str,
        works: Option<Duration>,
        done: impl FnOnce() -> std::result::Result<(), jsloop::Error> + 'static,
    ) -> Duration {
        let (now, mut free_at) = (now(), self.free_at.borrow_mut());
        let in_turn = (0..free_at.len()).map(|n| (self.next.get() + n) % free_at.len());
        let worker = in_turn.min_by_key(|&worker| free_at[worker].max(now)).unwrap_or_default();
        self.next.set(worker + 1);
        let waits = free_at[worker].saturating_sub(now);
        let latency = match works {
            None if waits.is_zero() => cost::file_request(),
            _ => exactly(waits + works.unwrap_or(SYSTEM_CALL)),
        };
        // `explore` may make it late, and then what queues behind it is late too.
        let ends = embed::request(label, latency, done).due().unwrap_or(now);
        free_at[worker] = ends;
        watch::on_worker(
            watch::last_work(),
            worker as u32,
            waits,
            ends.saturating_sub(now + waits),
        );
        waits
    }
}

/// The latency that ends `time` from now. A delay counts from the start of the present millisecond,
/// as a timer's does, and without this a request could overtake the one that it waits for.
fn exactly(time: Duration) -> Latency {
    let begun = now().as_nanos() % MILLISECOND.as_nanos();
    Latency::Time(time + Duration::from_nanos(begun as u64))
}

pub fn natives<'js>(host: &Object<'js>) -> Result<()> {
    host.set(
        "poolNow",
        Func::from(|ctx: Ctx<'js>| touch(&ctx).map(|_| now().as_secs_f64() * 1e3)),
    )?;
    let charge = |ctx: Ctx<'js>| state(&ctx).meter.first_use(First::FilePromises);
    host.set("chargeForFilePromises", Func::from(charge))?;
    host.set("fileRequest", Func::from(file_request))
}

/// Calls `done` when a system call on the pool would be answered. `part` and `parts` say that it is
/// one of several in a row. Returns the time at which a worker takes it.
fn file_request<'js>(
    ctx: Ctx<'js>,
    label: String,
    done: Function<'js>,
    part: Opt<u32>,
    parts: Opt<u32>,
) -> Result<f64> {
    let pool = Pool::started(&ctx)?;
    let done = callback::Callback::new(&ctx, done, Vec::new())?;
    if pool.on_threads.get() > 0 {
        let started = embed::request_on_pool(label, || (), move |()| done.call(Limit::Tasks));
        return started.map(|_| f64::INFINITY).map_err(|error| no_thread(&ctx, error));
    }
    let waits = pool.request(&label, None, move || done.call(Limit::Tasks));
    if let (Some(part), Some(parts)) = (part.0, parts.0) {
        watch::part(watch::last_work(), part, parts);
    }
    state(&ctx).meter.first_use(First::FileRead);
    Ok((now() + waits).as_secs_f64() * 1e3)
}

/// Has a worker `compute` some bytes, which takes Node about `works`, and calls `done` with them.
pub fn compute<'js>(
    ctx: &Ctx<'js>,
    label: &str,
    works: Duration,
    compute: impl FnOnce() -> Vec<u8> + Send + 'static,
    done: Function<'js>,
) -> Result<()> {
    let (pool, state) = (Pool::started(ctx)?, state(ctx));
    let (origin, done) = (Origin::here(ctx)?, Kept::save(ctx, done));
    let deliver = move |state: &State, bytes: Vec<u8>| {
        callback::run(state, &origin, Limit::Tasks, |ctx| {
            let bytes = TypedArray::<u8>::new_copy(ctx.clone(), bytes)?;
            done.restore(ctx)?.call::<_, Value>((bytes,)).map(drop)
        })
    };
    if state.options.clock == Clock::Real {
        pool.on_threads.update(|count| count + 1);
        let started = embed::request_on_pool(label, compute, move |bytes| {
            pool.on_threads.update(|count| count - 1);
            deliver(&state, bytes)
        });
        return started.map(drop).map_err(|error| no_thread(ctx, error));
    }
    pool.request(label, Some(works), move || deliver(&state, compute()));
    Ok(())
}

fn no_thread(ctx: &Ctx, error: jsloop::Error) -> rquickjs::Error {
    Exception::throw_message(ctx, error.message())
}
