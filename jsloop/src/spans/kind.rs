//! The sorts of work, and the queue in which each waits.

/// What a piece of work is. A promise's jobs are told apart by the step of the language that they
/// carry out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The program's top level.
    Script,
    /// A `process.nextTick` callback.
    Tick,
    /// A `queueMicrotask` callback.
    Microtask,
    /// The reaction of `then(f)`.
    Then,
    /// The reaction of `catch(g)` or `then(null, g)`.
    Catch,
    /// The reaction of `then(f, g)`.
    ThenCatch,
    /// The reaction that calls a `finally` callback.
    Finally,
    /// The hidden job that restores the first result after a `finally` callback.
    AfterFinally,
    /// The rest of an async function, after an `await`.
    Await,
    /// The rest of an async function, after a `for await` has waited for its next value.
    ForAwait,
    /// The rest of an async function, after a `for await` has waited for `return()`.
    CloseIterator,
    /// An async generator has waited for the value that it yields.
    Yield,
    /// An async generator has waited for the value that it returns.
    GeneratorReturn,
    /// `for await` has waited for one value of a plain iterator.
    SyncIterator,
    /// The hidden job that calls `then` on whatever a promise was resolved with.
    CallThen,
    /// The reaction that [`CallThen`](Self::CallThen) attaches, which copies the result.
    Adopt,
    /// The reaction of `Promise.all` to one input.
    All,
    /// The reaction of `Promise.allSettled` to one input.
    AllSettled,
    /// The reaction of `Promise.race` to one input.
    Race,
    /// The reaction of `Promise.any` to one input.
    Any,
    /// The microtask that tells each `MutationObserver` what has changed.
    Observer,
    /// A job of the module loader.
    Module,
    /// Any other job of an engine.
    Promise,
    /// Another poll of a Rust future whose waker was called.
    Wake,
    /// A `setTimeout` callback.
    Timeout,
    /// One round of a `setInterval`.
    Interval,
    /// A `setImmediate` callback.
    Immediate,
    /// The completion of a request.
    Io,
    /// A message from a channel or a port.
    Message,
    /// A task that the host queues for a reason of its own.
    Event,
    /// A user's input, such as a click.
    Input,
    /// A `scheduler.postTask` callback.
    Posted,
    /// The task that ends a `scheduler.yield()`.
    Continuation,
    /// A `requestIdleCallback` callback.
    Idle,
    /// The task in which a browser reports an unhandled rejection.
    Report,
    /// A `requestAnimationFrame` callback.
    Frame,
    /// A listener of the process or the window.
    Hook,
}

impl Kind {
    /// Its name in the spans, and the queue in which it waits.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        use Kind::*;
        match self {
            Script => ("script", "task"),
            Tick => ("tick", "nextTick"),
            Microtask => ("microtask", "microtask"),
            Then | ThenCatch => ("then", "microtask"),
            Catch => ("catch", "microtask"),
            Finally => ("finally", "microtask"),
            CallThen | Adopt | AfterFinally => ("adopt", "microtask"),
            All | AllSettled | Race | Any => ("combinator", "microtask"),
            Await | ForAwait | CloseIterator | Yield | GeneratorReturn => ("await", "microtask"),
            Observer => ("observer", "microtask"),
            Promise | SyncIterator | Module => ("promise", "microtask"),
            Wake => ("wake", "microtask"),
            Timeout => ("timeout", "timers"),
            Interval => ("interval", "timers"),
            Immediate => ("immediate", "immediate"),
            Io => ("io", "io"),
            Message => ("message", "io"),
            Event => ("event", "task"),
            Input => ("input", "task"),
            Posted => ("posted", "task"),
            Continuation => ("continuation", "task"),
            Idle => ("idle", "task"),
            Report => ("report", "task"),
            Frame => ("frame", "frame"),
            Hook => ("hook", "task"),
        }
    }

    /// Which step of the language it is, where its name alone does not say.
    pub(super) fn job(self) -> Option<&'static str> {
        Some(match self {
            Kind::ThenCatch => "thenCatch",
            Kind::AfterFinally => "afterFinally",
            Kind::ForAwait => "forAwait",
            Kind::CloseIterator => "closeIterator",
            Kind::Yield => "yield",
            Kind::GeneratorReturn => "generatorReturn",
            Kind::SyncIterator => "syncIterator",
            Kind::CallThen => "callThen",
            Kind::Adopt => "follow",
            Kind::All => "all",
            Kind::AllSettled => "allSettled",
            Kind::Race => "race",
            Kind::Any => "any",
            Kind::Module => "module",
            _ => return None,
        })
    }

    /// A task is followed by a drain; a job runs inside one.
    pub(super) fn is_task(self) -> bool {
        !matches!(self.names().1, "nextTick" | "microtask")
    }
}

/// How urgent a task of the browser's scheduler is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Ahead of ordinary tasks.
    UserBlocking,
    /// As urgent as an ordinary task.
    UserVisible,
    /// Behind ordinary tasks.
    Background,
}

impl Priority {
    pub(super) fn name(self) -> &'static str {
        match self {
            Priority::UserBlocking => "userBlocking",
            Priority::UserVisible => "userVisible",
            Priority::Background => "background",
        }
    }
}
