//! A JavaScript event loop, in safe Rust and nothing but the standard library.
//!
//! It reads from top to bottom, in the order of the workshop's steps: tasks, timers, microtasks,
//! ticks and immediates, promises, futures, wakers, `await`, and other threads.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::{Arc, Mutex, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, ThreadId};

/// A callback that waits to be run. Every closure has a type of its own, so a queue boxes them.
type Job = Box<dyn FnOnce()>;

/// Everything that the loop knows.
#[derive(Default)]
struct Loop {
    /// Callbacks that have nothing left to wait for but their turn.
    tasks: VecDeque<Job>,
    /// The virtual clock, in milliseconds.
    now: u64,
    /// Timers, sorted by when they are due and then by a number from `next_id`.
    timers: BTreeMap<(u64, u64), Job>,
    microtasks: VecDeque<Job>,
    ticks: VecDeque<Job>,
    immediates: VecDeque<Job>,
    /// The async functions that are paused, by id.
    paused: HashMap<u64, Pin<Box<dyn Future<Output = ()>>>>,
    /// The ids of those that are running. One can start another, so this is a stack.
    running: Vec<u64>,
    /// How many threads are at work for the program.
    threads: usize,
    mailbox: Mailbox,
    last_id: u64,
}

thread_local! {
    /// One loop for each thread. That is why `set_timeout` needs no argument to say which.
    static LOOP: RefCell<Loop> = RefCell::default();
}

/// Lends the loop to `action`, which must not run a callback: the callback would ask for the loop
/// too, and a `RefCell` panics rather than lend it twice.
fn with_loop<R>(action: impl FnOnce(&mut Loop) -> R) -> R {
    LOOP.with_borrow_mut(action)
}

/// A number greater than any given before.
fn next_id() -> u64 {
    with_loop(|state| {
        state.last_id += 1;
        state.last_id
    })
}

// ---- Step 1: a task queue ----

/// Runs `script`, and then everything that it leads to.
pub fn run(script: impl FnOnce() + 'static) {
    // STEP 1: The script is the first task. Queue it, and run the tasks.
    queue_task(script);
    run_tasks();
    // END

    // STEP 2 ADDS: While the loop is alive, run the poll, check and timers phases in that order.
    while is_alive() {
        poll_phase();
        check_phase();
        timers_phase();
    }
    // END
}

/// Runs `callback` later, after the tasks that are already waiting.
pub fn queue_task(callback: impl FnOnce() + 'static) {
    // STEP 1: Put the callback at the back of `tasks`.
    with_loop(|state| state.tasks.push_back(Box::new(callback)));
    // END
}

/// Runs tasks until there is none.
fn run_tasks() {
    // STEP 1: Take the oldest task and give it to `run_one_task`, again and again.
    while let Some(task) = with_loop(|state| state.tasks.pop_front()) {
        run_one_task(task);
    }
    // END
}

fn run_one_task(task: Job) {
    task();
    // STEP 3 ADDS: Drain after every task.
    drain();
    // END
}

// ---- Step 2: timers on a virtual clock ----

/// `setTimeout`.
pub fn set_timeout(callback: impl FnOnce() + 'static, ms: u64) {
    // STEP 2: File the callback in `timers`, under when it is due and a fresh id.
    let due = with_loop(|state| state.now) + ms.max(1);
    let key = (due, next_id());
    with_loop(|state| state.timers.insert(key, Box::new(callback)));
    // END
}

/// Whether anything can still happen. A pending promise does not count: only a callback could
/// settle it.
fn is_alive() -> bool {
    with_loop(|state| !state.timers.is_empty() || !state.immediates.is_empty() || state.threads > 0)
}

/// The only place where the loop waits.
fn poll_phase() {
    let may_wait = with_loop(|state| state.immediates.is_empty());
    // STEP 10 ADDS: While a thread is at work, read the mailbox instead of moving the clock.
    if with_loop(|state| state.threads > 0) {
        return read_mailbox(may_wait);
    }
    // END

    // STEP 2: If the loop may wait, move the clock to the time of the first timer.
    with_loop(|state| {
        if may_wait && let Some(&(due, _)) = state.timers.keys().next() {
            state.now = due;
        }
    });
    // END
}

/// Runs the timers that are due.
fn timers_phase() {
    // STEP 2: Move each timer that is due to `tasks`, and run the tasks.
    with_loop(|state| {
        while let Some(timer) = state.timers.first_entry()
            && timer.key().0 <= state.now
        {
            state.tasks.push_back(timer.remove());
        }
    });
    run_tasks();
    // END
}

// ---- Step 3: microtasks ----

/// `queueMicrotask`.
pub fn queue_microtask(callback: impl FnOnce() + 'static) {
    // STEP 3: Put the callback at the back of `microtasks`.
    with_loop(|state| state.microtasks.push_back(Box::new(callback)));
    // END
}

/// Runs microtasks until there is none, including those that they queue.
fn run_microtasks() {
    // STEP 3: Take the oldest microtask and run it, again and again.
    while let Some(microtask) = with_loop(|state| state.microtasks.pop_front()) {
        microtask();
    }
    // END
}

/// Runs everything that must not wait for the next task.
fn drain() {
    run_ticks();
    run_microtasks();
    // STEP 4 ADDS: A microtask may have queued a tick. Go round again for as long as one waits.
    while with_loop(|state| !state.ticks.is_empty()) {
        run_ticks();
        run_microtasks();
    }
    // END
}

// ---- Step 4: nextTick and the check phase ----

/// `process.nextTick`.
pub fn next_tick(callback: impl FnOnce() + 'static) {
    // STEP 4: Put the callback at the back of `ticks`.
    with_loop(|state| state.ticks.push_back(Box::new(callback)));
    // END
}

fn run_ticks() {
    // STEP 4 ADDS: Run ticks until there is none.
    while let Some(tick) = with_loop(|state| state.ticks.pop_front()) {
        tick();
    }
    // END
}

/// `setImmediate`.
pub fn set_immediate(callback: impl FnOnce() + 'static) {
    // STEP 4: Put the callback at the back of `immediates`.
    with_loop(|state| state.immediates.push_back(Box::new(callback)));
    // END
}

/// Runs the immediates that were queued before it began. Later ones wait for the next turn.
fn check_phase() {
    // STEP 4 ADDS: Move all the immediates to `tasks`, and run the tasks.
    with_loop(|state| state.tasks.append(&mut state.immediates));
    run_tasks();
    // END
}

// ---- Step 5: a promise, and `then` ----

/// A value that may not be there yet. A clone is another handle to the same promise.
#[derive(Clone)]
pub struct Promise<T>(Rc<RefCell<State<T>>>);

enum State<T> {
    /// With the reactions that wait for the value, oldest first.
    Pending(Vec<Box<dyn FnOnce(T)>>),
    Fulfilled(T),
}

/// The right to resolve one promise. Using it uses it up, so no promise is resolved twice.
pub struct Resolver<T>(Promise<T>);

impl<T: Clone + 'static> Promise<T> {
    /// `Promise.withResolvers`.
    pub fn with_resolvers() -> (Self, Resolver<T>) {
        let promise = Promise(Rc::new(RefCell::new(State::Pending(Vec::new()))));
        (promise.clone(), Resolver(promise))
    }

    /// `Promise.resolve`.
    pub fn resolve(value: T) -> Self {
        Promise(Rc::new(RefCell::new(State::Fulfilled(value))))
    }

    /// Has `reaction` called in a microtask of its own, as soon as there is a value.
    fn react(&self, reaction: impl FnOnce(T) + 'static) {
        // STEP 5: If the promise is pending, keep the reaction. If not, queue it with the value.
        match &mut *self.0.borrow_mut() {
            State::Pending(reactions) => reactions.push(Box::new(reaction)),
            State::Fulfilled(value) => {
                let value = value.clone();
                queue_microtask(move || reaction(value));
            }
        }
        // END
    }

    /// `then`, for a handler that returns a plain value.
    pub fn then<U: Clone + 'static>(&self, handler: impl FnOnce(T) -> U + 'static) -> Promise<U> {
        // STEP 5: Return a new promise, which a reaction resolves with what the handler returns.
        let (next, resolver) = Promise::with_resolvers();
        self.react(move |value| resolver.resolve(handler(value)));
        next
        // END
    }
}

impl<T: Clone + 'static> Resolver<T> {
    /// `resolve(value)`.
    pub fn resolve(self, value: T) {
        // STEP 5: Fulfil the promise, and queue a microtask for each reaction that was waiting.
        let Resolver(Promise(state)) = self;
        if let State::Pending(reactions) = state.replace(State::Fulfilled(value.clone())) {
            for reaction in reactions {
                let value = value.clone();
                queue_microtask(move || reaction(value));
            }
        }
        // END
    }
}

// ---- Step 6: adoption ----

impl<T: Clone + 'static> Resolver<T> {
    /// `resolve(leader)`, where `leader` is a promise: ours will have whatever value that has.
    pub fn adopt(self, leader: Promise<T>) {
        // STEP 6: In a microtask, attach a reaction to the leader that resolves our promise.
        queue_microtask(move || leader.react(move |value| self.resolve(value)));
        // END
    }
}

impl<T: Clone + 'static> Promise<T> {
    /// `then`, for a handler that returns a promise.
    pub fn then_promise<U: Clone + 'static>(
        &self,
        handler: impl FnOnce(T) -> Promise<U> + 'static,
    ) -> Promise<U> {
        // STEP 6: As `then`, but the new promise adopts what the handler returns.
        let (next, resolver) = Promise::with_resolvers();
        self.react(move |value| resolver.adopt(handler(value)));
        next
        // END
    }
}

// ---- Step 7: a future by hand ----

/// Makes a slot for one value. The `Receiver` is a future, and the `Sender` may be on any thread.
pub fn oneshot<T>() -> (Sender<T>, Receiver<T>) {
    let slot = Arc::new(Mutex::new(Slot { value: None, waker: None }));
    (Sender(Arc::clone(&slot)), Receiver(slot))
}

struct Slot<T> {
    value: Option<T>,
    /// How to tell whoever polled last that it is worth polling again.
    waker: Option<Waker>,
}

/// Fills the slot.
pub struct Sender<T>(Arc<Mutex<Slot<T>>>);

/// A future of what is put in the slot.
pub struct Receiver<T>(Arc<Mutex<Slot<T>>>);

impl<T> Future for Receiver<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, context: &mut Context) -> Poll<T> {
        // STEP 7: Give the value if it is there. If not, keep this poll's waker.
        let mut slot = self.0.lock().unwrap();
        match slot.value.take() {
            Some(value) => Poll::Ready(value),
            None => {
                slot.waker = Some(context.waker().clone());
                Poll::Pending
            }
        }
        // END
    }
}

impl<T> Sender<T> {
    /// Hands over the value.
    pub fn send(self, value: T) {
        // STEP 7: Store the value, and call the waker if there is one.
        let mut slot = self.0.lock().unwrap();
        slot.value = Some(value);
        let waker = slot.waker.take();
        // A waker is somebody else's code, and it may want this lock.
        drop(slot);
        if let Some(waker) = waker {
            waker.wake();
        }
        // END
    }
}

// ---- Step 8: a waker, and `spawn` ----

/// Calls an async function as JavaScript does: it starts at once, and gives a promise of its result.
pub fn spawn<T: Clone + 'static>(future: impl Future<Output = T> + 'static) -> Promise<T> {
    // STEP 8: Wrap the future so that it resolves a promise, file it in `paused`, and resume it.
    let (promise, resolver) = Promise::with_resolvers();
    let function = Box::pin(async move { resolver.resolve(future.await) });
    let id = next_id();
    with_loop(|state| state.paused.insert(id, function));
    resume(id);
    promise
    // END
}

/// Runs an async function until it has to wait, or ends.
fn resume(id: u64) {
    with_loop(|state| state.running.push(id));
    // STEP 8: Take the function out of `paused`, poll it, and put it back if it is pending.
    // A waker can outlive its function, so there may be nothing to resume.
    if let Some(mut function) = with_loop(|state| state.paused.remove(&id)) {
        let waker = Waker::from(Arc::new(FunctionWaker { id, home: Address::of_this_loop() }));
        if function.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {
            with_loop(|state| state.paused.insert(id, function));
        }
    }
    // END
    with_loop(|state| state.running.pop());
}

/// A waker may be sent to any thread and a function may not, so this holds only the id.
struct FunctionWaker {
    id: u64,
    home: Address,
}

impl Wake for FunctionWaker {
    fn wake(self: Arc<Self>) {
        // STEP 10 ADDS: On another thread, send the id home instead.
        if thread::current().id() != self.home.thread {
            return self.home.send(Message::Wake(self.id));
        }
        // END

        // STEP 8: Queue a microtask that resumes the function.
        queue_microtask(move || resume(self.id));
        // END
    }
}

// ---- Step 9: `await`, at exactly one microtask ----

/// What `promise.await` polls.
pub struct Await<T> {
    /// Taken by the first poll.
    promise: Option<Promise<T>>,
    /// Where the reaction leaves the value.
    value: Rc<Cell<Option<T>>>,
}

impl<T: Clone + 'static> IntoFuture for Promise<T> {
    type Output = T;
    type IntoFuture = Await<T>;

    fn into_future(self) -> Await<T> {
        Await { promise: Some(self), value: Rc::default() }
    }
}

impl<T: Clone + 'static> Future for Await<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<T> {
        // STEP 9: At the first poll, attach a reaction that resumes the running function.
        if let Some(promise) = self.promise.take() {
            let id = with_loop(|state| *state.running.last().expect("await needs `spawn`"));
            let slot = Rc::clone(&self.value);
            promise.react(move |value| {
                slot.set(Some(value));
                // The reaction is a microtask already, and the waker would queue a second.
                resume(id);
            });
        }
        match self.value.take() {
            Some(value) => Poll::Ready(value),
            None => Poll::Pending,
        }
        // END
    }
}

// ---- Step 10: a wake from another thread ----

enum Message {
    /// Resume the async function with this id.
    Wake(u64),
    /// A thread has finished its work.
    Finished,
}

/// How other threads reach the loop. They can touch none of its queues.
struct Mailbox {
    sender: mpsc::Sender<Message>,
    receiver: mpsc::Receiver<Message>,
}

impl Default for Mailbox {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        Mailbox { sender, receiver }
    }
}

/// Where a loop's mailbox is. It can be sent to another thread.
struct Address {
    thread: ThreadId,
    sender: mpsc::Sender<Message>,
}

impl Address {
    fn of_this_loop() -> Self {
        let sender = with_loop(|state| state.mailbox.sender.clone());
        Address { thread: thread::current().id(), sender }
    }

    fn send(&self, message: Message) {
        // If the loop's thread has ended, nobody is left to tell.
        _ = self.sender.send(message);
    }
}

/// Does slow work on another thread, so that the loop can go on.
pub fn on_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    // STEP 10: Count the thread and start it. It sends its result, and then says it has finished.
    let (sender, receiver) = oneshot();
    let home = Address::of_this_loop();
    with_loop(|state| state.threads += 1);
    thread::spawn(move || {
        sender.send(work());
        home.send(Message::Finished);
    });
    receiver
    // END
}

/// Handles one message, if there is one or the loop may sleep until there is.
fn read_mailbox(may_wait: bool) {
    // STEP 10: Receive a message. A wake becomes a task; a finished thread is no longer counted.
    let message = with_loop(|state| {
        let receiver = &state.mailbox.receiver;
        if may_wait { receiver.recv().ok() } else { receiver.try_recv().ok() }
    });
    match message {
        Some(Message::Wake(id)) => queue_task(move || resume(id)),
        Some(Message::Finished) => with_loop(|state| state.threads -= 1),
        None => {}
    }
    run_tasks();
    // END
}

// ---- Step 11: the interview ----

impl<T: Clone + 'static> Promise<T> {
    /// `new Promise(executor)`.
    pub fn new(executor: impl FnOnce(Resolver<T>)) -> Self {
        // STEP 11: Make a promise, and give its resolver to the executor.
        let (promise, resolver) = Promise::with_resolvers();
        executor(resolver);
        promise
        // END
    }
}

/// `null().await` is `await null`.
pub fn null() -> Promise<()> {
    // STEP 11: JavaScript awaits a plain value by wrapping it in a promise.
    Promise::resolve(())
    // END
}

/// A promise that is fulfilled after `ms` milliseconds.
pub fn sleep(ms: u64) -> Promise<()> {
    // STEP 11: Set a timer that resolves a new promise.
    Promise::new(|resolver| set_timeout(move || resolver.resolve(()), ms))
    // END
}
