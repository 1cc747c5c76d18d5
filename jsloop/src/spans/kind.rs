//! The sorts of work, and the queue in which each waits.

/// What a piece of work is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Script,
    Tick,
    Microtask,
    Then,
    Catch,
    Finally,
    Adopt,
    Combinator,
    Await,
    Wake,
    /// An engine's promise job, before it is known which sort.
    Promise,
    Timeout,
    Interval,
    Immediate,
    Io,
    Message,
    Event,
    Frame,
    Hook,
}

impl Kind {
    /// Its name, and the queue in which it waits.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        match self {
            Kind::Script => ("script", "task"),
            Kind::Tick => ("tick", "nextTick"),
            Kind::Microtask => ("microtask", "microtask"),
            Kind::Then => ("then", "microtask"),
            Kind::Catch => ("catch", "microtask"),
            Kind::Finally => ("finally", "microtask"),
            Kind::Adopt => ("adopt", "microtask"),
            Kind::Combinator => ("combinator", "microtask"),
            Kind::Await => ("await", "microtask"),
            Kind::Wake => ("wake", "microtask"),
            Kind::Promise => ("promise", "microtask"),
            Kind::Timeout => ("timeout", "timers"),
            Kind::Interval => ("interval", "timers"),
            Kind::Immediate => ("immediate", "immediate"),
            Kind::Io => ("io", "io"),
            Kind::Message => ("message", "io"),
            Kind::Event => ("event", "task"),
            Kind::Frame => ("frame", "frame"),
            Kind::Hook => ("hook", "task"),
        }
    }

    /// A task is followed by a drain; a job runs inside one.
    pub(super) fn is_task(self) -> bool {
        !matches!(self.names().1, "nextTick" | "microtask")
    }
}
