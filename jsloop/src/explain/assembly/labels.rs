//! What each work is called, so that it can be told from its neighbours.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Assembly;
use crate::explain::model::{Job, Kind, Promise, Work};

/// More callbacks than this from one spot are a crowd, and numbers would not help.
const MOST_NUMBERED: usize = 12;

/// What to call a work. `given` is the name of its function, or a whole phrase from the host.
pub(in crate::explain) fn label(
    kind: Kind,
    job: Option<Job>,
    given: Option<&str>,
    delay: Option<&str>,
) -> String {
    let sort = job.and_then(hidden_job).unwrap_or(sort(kind));
    // In JavaScript, a delay that is left out is NaN.
    let is_timer = matches!(kind, Kind::Timeout | Kind::Interval);
    let delay = delay.filter(|&delay| is_timer && delay != "NaN");
    let delay = delay.map_or(String::new(), |delay| format!(" {delay} ms"));
    let Some(given) = given.filter(|&given| given != sort) else { return format!("{sort}{delay}") };
    match kind {
        _ if job.and_then(hidden_job).is_some() => sort.to_owned(),
        Kind::Script => sort.to_owned(),
        Kind::Await => format!("rest of {given}"),
        Kind::Wake => format!("poll of {given}"),
        Kind::Hook => format!("{given} listener"),
        Kind::Then | Kind::Catch | Kind::Finally if given.contains([' ', '(']) => {
            format!("{sort}({given})")
        }
        Kind::Io | Kind::Message | Kind::Event | Kind::Input | Kind::Combinator => given.to_owned(),
        _ if given.contains(' ') => given.to_owned(),
        _ => format!("{given} [{sort}{delay}]"),
    }
}

fn sort(kind: Kind) -> &'static str {
    match kind {
        Kind::Script => "script",
        Kind::Tick => "nextTick",
        Kind::Microtask => "microtask",
        Kind::Then => "then",
        Kind::Catch => "catch",
        Kind::Finally => "finally",
        Kind::Adopt => "adopt promise",
        Kind::Combinator => "combinator",
        Kind::Await => "rest of async code",
        Kind::Wake => "poll of a future",
        Kind::Promise => "promise job",
        Kind::Observer => "MutationObserver",
        Kind::Timeout => "timeout",
        Kind::Interval => "interval",
        Kind::Immediate => "immediate",
        Kind::Io => "I/O",
        Kind::Message => "message",
        Kind::Event => "event",
        Kind::Input => "input",
        Kind::Posted => "postTask",
        Kind::Continuation => "scheduler.yield",
        Kind::Idle => "idle callback",
        Kind::Report => "report of a rejection",
        Kind::Frame => "animation frame",
        Kind::Hook => "listener",
    }
}

/// A job that runs none of the program's functions is called by what it does.
fn hidden_job(job: Job) -> Option<&'static str> {
    Some(match job {
        Job::CallThen => "start following",
        Job::Follow => "copy the result",
        Job::AfterFinally => "after finally",
        Job::All => "Promise.all",
        Job::AllSettled => "Promise.allSettled",
        Job::Race => "Promise.race",
        Job::Any => "Promise.any",
        Job::SyncIterator => "unwrap for for-await",
        Job::Module => "module loader",
        _ => return None,
    })
}

impl Assembly<'_> {
    /// Numbers the works that would share a label and a line. Then the frames and the promises that
    /// are called after works get their names.
    pub(super) fn tell_neighbours_apart(&mut self) {
        let works = &mut self.trace.works;
        let mut inputs = FxHashMap::<usize, usize>::default();
        for work in works.iter_mut().filter(|work| work.kind == Kind::Combinator) {
            if let Some(count) = work.settles.map(|result| inputs.entry(result).or_default()) {
                *count += 1;
                work.label += &format!(", input {count}");
            }
        }

        let mut alike = FxHashMap::<_, Vec<usize>>::default();
        for (index, work) in works.iter().enumerate().filter(|(_, work)| !is_next_round(work)) {
            let line = work.at.map(|at| (at.source, at.line));
            alike.entry((&work.label, line)).or_default().push(index);
        }
        let mut numbers = vec![0; works.len()];
        for group in alike.into_values().filter(|group| group.len() > 1) {
            number(works, &group, &mut numbers);
        }
        for (index, work) in works.iter_mut().enumerate() {
            if let Some(previous) = work.previous.filter(|_| is_next_round(work)) {
                numbers[index] = numbers[previous];
            }
            if numbers[index] > 0 {
                work.label += &format!(" #{}", numbers[index]);
            }
        }

        number_promises(&mut self.trace.promises);
        for (work, draft) in works.iter().zip(&self.drafts) {
            if let Some(frame) = draft.frame {
                self.trace.frames[frame].name.clone_from(&work.label);
            }
            let result = work.settles.map(|promise| &mut self.trace.promises[promise]);
            if let (Some(result), Kind::Then | Kind::Catch | Kind::Finally) = (result, work.kind)
                && !result.named
            {
                result.label.clone_from(&work.label);
            }
        }
    }
}

/// Promises from one call that is made several times are numbered as they were made.
fn number_promises(promises: &mut [Promise]) {
    let mut alike = FxHashMap::<_, Vec<usize>>::default();
    for (index, promise) in promises.iter().enumerate().filter(|(_, promise)| !promise.internal) {
        // A sentence gives the line of a call, but not of a name.
        let is_a_name = promise.named || promise.label.ends_with("()");
        let line = promise.at.filter(|_| !is_a_name).map(|at| (at.source, at.line));
        alike.entry((&promise.label, line)).or_default().push(index);
    }
    let groups: Vec<_> =
        alike.into_values().filter(|it| (2..=MOST_NUMBERED).contains(&it.len())).collect();
    for (age, index) in groups.into_iter().flat_map(|group| group.into_iter().enumerate()) {
        promises[index].label += &format!(" #{}", age + 1);
    }
}

fn is_next_round(work: &Work) -> bool {
    work.previous.is_some() && matches!(work.kind, Kind::Timeout | Kind::Interval)
}

/// Links of a chain are numbered from the left. Callbacks from one spot, as in a loop, are numbered
/// as they were made, but only if two of them ever waited together.
fn number(works: &[Work], group: &[usize], numbers: &mut [usize]) {
    let column = |&work: &usize| works[work].at.map_or(0, |at| at.column);
    let mut seen = FxHashSet::default();
    let mut columns: Vec<_> = group.iter().map(column).filter(|&it| seen.insert(it)).collect();
    // In `await (await a).b` the second comes first, and awaits are counted as they come.
    if works[group[0]].kind != Kind::Await {
        columns.sort_unstable();
    }
    let ordinals: FxHashMap<_, _> = columns.iter().copied().zip(1..).collect();
    let overlap = |pair: &[usize]| {
        let (earlier, later) = (&works[pair[0]], &works[pair[1]]);
        let waits_from = later.attached.or(later.queued);
        waits_from.is_some() && (earlier.ran.is_none() || earlier.ran > waits_from)
    };
    let by_age = columns.len() < group.len() && group.len() <= MOST_NUMBERED;
    let by_age = by_age && group.windows(2).any(overlap);
    for (age, work) in group.iter().enumerate() {
        numbers[*work] = match columns.len() {
            _ if by_age => age + 1,
            1 => 0,
            _ => ordinals[&column(work)],
        };
    }
}
