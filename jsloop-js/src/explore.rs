//! Runs one program under many schedules.

use jsloop::Clock;
use jsloop::explain::{Ending, Exploration, Explorer};

use crate::options::Options;
use crate::program::Program;
use crate::runner::{Cause, Outcome, choose_host, run};

/// The outcomes that timing can give `program`, within the bounds of `explorer`. Each run has the
/// options of [`Options::for_exploring`], and needs the stack that [`run`] needs.
///
/// # Errors
///
/// If the program cannot run at all, or has to be stopped even when nothing is late.
pub fn explore(
    program: &Program,
    options: &Options,
    explorer: Explorer,
) -> Result<Exploration, Box<Outcome>> {
    let options = options.for_exploring();
    let (mut is_first_run, mut hopeless) = (true, None);
    let found = explorer.host(choose_host(program, &options)).run_outcomes(|builder| {
        // A run that passes no moments gives the search nothing more to try.
        if hopeless.is_some() {
            return Ending::Finished;
        }
        let outcome = run(program, &options, builder);
        let ending = outcome.ending();
        if std::mem::take(&mut is_first_run) && matches!(ending, Ending::Stopped(_)) {
            hopeless = Some(Box::new(outcome));
        }
        ending
    });
    hopeless.map_or(Ok(found), Err)
}

impl Options {
    /// The same options, for a run that can be repeated harmlessly: on the virtual clock, and in the
    /// sandbox but for loading the program's modules.
    pub fn for_exploring(&self) -> Options {
        let loads_modules = self.loads_modules || !self.sandbox;
        Options { sandbox: true, loads_modules, clock: Clock::Virtual, ..self.clone() }
    }
}

impl Outcome {
    /// How the run ended, as a search tells outcomes apart.
    pub fn ending(&self) -> Ending {
        let Some(failure) = &self.failure else {
            return if self.exit_code == 0 {
                Ending::Finished
            } else {
                Ending::Exited(self.exit_code)
            };
        };
        let summary = failure.summary.clone();
        match failure.cause {
            Cause::Uncaught => Ending::Threw(summary),
            Cause::Stuck => Ending::Stuck(summary),
            _ => Ending::Stopped(summary),
        }
    }
}
