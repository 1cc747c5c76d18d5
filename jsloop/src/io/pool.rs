//! The threads that do blocking work, so that the loop's thread need not.

use std::io;

use crate::os;

/// As many as libuv starts.
pub(super) const THREADS: usize = 4;

pub(crate) type Work = Box<dyn FnOnce() + Send>;

pub(crate) struct Pool {
    queue: Option<os::Sender<Work>>,
    for_workers: os::Receiver<Work>,
    workers: Vec<os::thread::JoinHandle<()>>,
}

impl Pool {
    pub fn new() -> Pool {
        let (queue, for_workers) = os::unbounded();
        Pool { queue: Some(queue), for_workers, workers: Vec::new() }
    }

    /// Fails only if not one thread can be started.
    pub fn submit(&mut self, work: Work) -> io::Result<()> {
        if self.workers.len() < THREADS {
            let queue = self.for_workers.clone();
            let worker = os::thread::Builder::new().name("jsloop-pool".into()).spawn(move || {
                while let Ok(work) = queue.recv() {
                    work();
                }
            });
            match worker {
                Ok(worker) => self.workers.push(worker),
                Err(error) if self.workers.is_empty() => return Err(error),
                Err(_) => {}
            }
        }
        if let Some(queue) = &self.queue {
            // It cannot fail, since we hold a receiver.
            let _ = queue.send(work);
        }
        Ok(())
    }
}

/// Finishes all that was handed over: a write that nobody awaited must still happen.
impl Drop for Pool {
    fn drop(&mut self) {
        self.queue = None;
        for worker in self.workers.drain(..) {
            // Work catches its own panics.
            let _ = worker.join();
        }
    }
}
