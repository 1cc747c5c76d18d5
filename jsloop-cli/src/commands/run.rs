//! `jsloop run`.

use jsloop::{EventLoop, Stream};

use crate::args::ProgramArgs;
use crate::{runner, terminal};

pub fn main(args: &ProgramArgs) -> Result<i32, String> {
    let (program, options) = args.load()?;
    runner::on_big_stack(|| {
        let outcome = runner::run(&program, &options, EventLoop::builder().output(terminal::write));
        if let Some(failure) = &outcome.failure {
            terminal::write(Stream::Stderr, &failure.render(&program));
        }
        // This spares the user the wait while the engine's heap is freed, which this thread would do
        // both by ending and by calling `exit` itself.
        std::thread::spawn(move || std::process::exit(outcome.exit_code));
        loop {
            std::thread::park();
        }
    })
}
