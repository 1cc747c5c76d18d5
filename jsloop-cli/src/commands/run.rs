//! `jsloop run`.

use jsloop::{EventLoop, Stream};
use jsloop_js::Outcome;

use crate::args::ProgramArgs;
use crate::terminal;

pub fn main(args: &ProgramArgs) -> Result<i32, String> {
    jsloop_js::on_big_stack(|| {
        let (program, options) = args.load()?;
        let builder = EventLoop::builder().output(terminal::write);
        jsloop_js::run_then(&program, &options, builder, |outcome| {
            report(&outcome);
            std::process::exit(outcome.exit_code)
        })
    })
}

/// Prints what is left to say once a run has ended.
pub fn report(outcome: &Outcome) {
    if let Some(document) = &outcome.document {
        terminal::write(Stream::Stdout, &format!("{document}\n"));
    }
    if let Some(failure) = &outcome.failure {
        terminal::write(Stream::Stderr, &failure.render());
    }
}
