//! A program as a tree, and how one grows from a seed.

use fastrand::Rng;
use jsloop::Host;

use self::Construct::*;

/// Delays are 2 ms apart, so that Node's clock ticking once between two calls reorders nothing.
/// (0 is 1.)
const DELAYS: [u32; 4] = [0, 1, 3, 5];
/// Blocking for this long makes any timer overdue, on a clock that counts whole milliseconds.
pub const OVERDUE_MS: u32 = 7;
/// How many promises exist from the start, for any part of the program to settle or wait on.
pub const SHARED: usize = 3;
pub const RULER_STEPS: u32 = 6;
pub const INTERVAL_RUNS: u32 = 2;
const DEPTH: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Construct {
    Script,
    Tick,
    Microtask,
    Immediate,
    /// Sets its inputs, which are all `Timeout`s, at one instant.
    Timers,
    Timeout,
    Interval,
    ClearTimer,
    ClearImmediate,
    Refresh,
    /// Settles a shared promise with its ending.
    Settle,
    /// Logs each of the next few microtask steps.
    Ruler,

    Resolved,
    Rejected,
    /// A shared promise, or one that an earlier statement made.
    Earlier,
    Sleep,
    Executor,
    Async,
    Then,
    Catch,
    Finally,
    All,
    AllSettled,
    Race,
    Any,

    AwaitNull,
    AwaitImmediate,
    /// Rethrows a rejection.
    Await,
    TryAwait,
}

impl Construct {
    pub const WITH_BODY: [Self; 11] = [
        Script, Tick, Microtask, Immediate, Timeout, Interval, Executor, Async, Then, Catch,
        Finally,
    ];
    const STATEMENTS: [Self; 10] = [
        Tick,
        Microtask,
        Immediate,
        Timers,
        Interval,
        ClearTimer,
        ClearImmediate,
        Refresh,
        Settle,
        Ruler,
    ];
    const LEAVES: [Self; 3] = [Resolved, Rejected, Earlier];
    const PROMISES: [Self; 13] = [
        Resolved, Rejected, Earlier, Sleep, Executor, Async, Then, Catch, Finally, All, AllSettled,
        Race, Any,
    ];
    const AWAITS: [Self; 4] = [AwaitNull, AwaitImmediate, Await, TryAwait];
    /// A page has most of these not at all. Its intervals keep to a beat, which blocking cannot fix.
    const NOT_IN_A_PAGE: [Self; 6] =
        [Tick, Immediate, ClearImmediate, AwaitImmediate, Refresh, Interval];

    pub fn is_promise(self) -> bool {
        Self::PROMISES.contains(&self)
    }

    pub fn may_contain(self) -> Vec<Self> {
        // Four times over, so that an async function usually awaits.
        let awaits = Self::AWAITS.repeat(if self == Async { 4 } else { 0 });
        [&Self::STATEMENTS[..], &Self::PROMISES, &awaits].concat()
    }
}

pub struct Node {
    pub construct: Construct,
    /// Unique in the program: what this node logs, returns and throws.
    pub id: u32,
    pub delay: u32,
    /// Which timer, immediate or promise it refers to, counting back from the newest.
    pub target: usize,
    pub unref: bool,
    /// Whether its promise logs when it settles. That shows each step it took, and handles it.
    pub watched: bool,
    pub inputs: Vec<Node>,
    pub body: Vec<Node>,
    pub ending: Ending,
}

pub enum Ending {
    Value,
    Throw,
    Promise(Box<Node>),
}

pub struct Program {
    pub host: Host,
    pub handles_exceptions: bool,
    pub handles_rejections: bool,
    pub script: Node,
    /// A timeout set on Node's first `beforeExit`, and really slept for. Unref'd leftovers are cleared
    /// first, since they would race it.
    pub encore: Node,
}

impl Program {
    pub fn generate(seed: u64, host: Host) -> Program {
        let rng = Rng::with_seed(2 * seed + u64::from(host == Host::NodeEsm));
        let mut grower = Grower { rng, nodes: 0, in_page: host == Host::Browser };
        Program {
            host,
            handles_exceptions: grower.rng.u32(..10) > 0 || grower.in_page,
            handles_rejections: grower.rng.u32(..4) > 0 || grower.in_page,
            script: grower.node(Script, DEPTH),
            encore: grower.node(Timeout, 1),
        }
    }
}

struct Grower {
    rng: Rng,
    nodes: u32,
    in_page: bool,
}

impl Grower {
    fn node(&mut self, construct: Construct, depth: u32) -> Node {
        self.nodes += 1;
        let id = self.nodes;
        let inputs = self.inputs(construct, depth);
        let mut body = self.body(construct, depth);
        let ending = self.ending(construct, depth);
        if let Ending::Promise(_) = ending {
            // A Rust function returns either a `Result` or a promise, so it cannot also rethrow.
            let rethrows = body.iter_mut().filter(|node| node.construct == Await);
            rethrows.for_each(|node| node.construct = TryAwait);
        }
        let delay = self.pick(&DELAYS);
        let (target, unref) = (self.rng.usize(..6), self.rng.u32(..8) == 0 && !self.in_page);
        let watched = self.rng.bool();
        Node { construct, id, delay, target, unref, watched, inputs, body, ending }
    }

    fn inputs(&mut self, construct: Construct, depth: u32) -> Vec<Node> {
        match construct {
            Timers => (0..self.rng.u32(1..=3)).map(|_| self.node(Timeout, depth)).collect(),
            // Otherwise the bodies of most `catch`es would never run.
            Catch if self.rng.bool() => vec![self.node(Rejected, 0)],
            Then | Catch | Finally | Await | TryAwait => vec![self.promise(depth)],
            All | AllSettled | Race | Any => {
                (0..self.rng.u32(..=3)).map(|_| self.promise(depth.saturating_sub(1))).collect()
            }
            _ => Vec::new(),
        }
    }

    fn body(&mut self, construct: Construct, depth: u32) -> Vec<Node> {
        if depth == 0 || !Construct::WITH_BODY.contains(&construct) {
            return Vec::new();
        }
        let length = if construct == Script { self.rng.u32(5..=9) } else { self.rng.u32(1..=4) };
        let mut choices = construct.may_contain();
        choices.retain(|choice| !(self.in_page && Construct::NOT_IN_A_PAGE.contains(choice)));
        let statement = |_| {
            let inner = self.pick(&choices);
            self.node(inner, depth - 1)
        };
        (0..length).map(statement).collect()
    }

    fn ending(&mut self, construct: Construct, depth: u32) -> Ending {
        match (construct, self.rng.u32(..6)) {
            (Script | Tick | Microtask | Immediate | Timeout | Interval, 0) => Ending::Throw,
            (Settle | Executor | Async | Then | Catch | Finally, 0) => Ending::Throw,
            (Settle | Executor | Async | Then | Catch | Finally, 1 | 2) => {
                Ending::Promise(Box::new(self.promise(depth.saturating_sub(1))))
            }
            _ => Ending::Value,
        }
    }

    fn promise(&mut self, depth: u32) -> Node {
        let leaf = self.rng.u32(..depth + 3) < 2;
        let construct = self.pick(if leaf { &Construct::LEAVES } else { &Construct::PROMISES });
        self.node(construct, depth.saturating_sub(1))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }
}
