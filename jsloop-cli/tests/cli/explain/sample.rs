//! Runs JavaScript in this process, for tests that read a trace itself.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use jsloop::explain::{Exploration, Explorer, Recorder, Schedule, Trace, Work};
use jsloop::{EventLoop, Host, Moment};
use jsloop_js::{Options, Program, System, on_big_stack};

struct Sandbox;

impl System for Sandbox {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

pub struct Sample {
    program: Program,
    pub options: Options,
}

impl Sample {
    pub fn new(source: &str) -> Sample {
        let options = Options { sandbox: true, ..Options::new(Arc::new(Sandbox)) };
        Sample { program: Program::new("main.js", source), options }
    }

    pub fn on(mut self, host: Host) -> Sample {
        self.options.host = Some(host);
        self
    }

    pub fn trace(&self, schedule: &Schedule) -> Trace {
        let recorder = Recorder::new().source(&self.program.name, &self.program.source);
        on_big_stack(|| {
            let builder = schedule.apply(EventLoop::builder().output(|_, _| {}));
            jsloop_js::record(&self.program, &self.options, builder, &recorder).1
        })
    }

    pub fn explore(&self, explorer: Explorer) -> Exploration {
        on_big_stack(|| jsloop_js::explore(&self.program, &self.options, explorer)).unwrap()
    }

    /// What it prints when it is held up as `jitter` says.
    pub fn stdout(&self, jitter: impl FnMut(Moment) -> u32 + Send + 'static) -> String {
        on_big_stack(|| {
            let printed = Rc::new(RefCell::new(String::new()));
            let sink = printed.clone();
            let builder =
                EventLoop::builder().output(move |_, text| sink.borrow_mut().push_str(text));
            jsloop_js::run(&self.program, &self.options, builder.jitter(jitter));
            printed.take()
        })
    }
}

/// The work that printed a line.
pub fn printer_of(trace: &Trace, line: usize) -> &Work {
    &trace.works[trace.steps[trace.console[line].step].work.unwrap()]
}
