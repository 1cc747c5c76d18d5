//! The `jsloop` program: real JavaScript, run and explained on the jsloop event loop.
//!
//! The crate `jsloop_js` runs the JavaScript. Here are the `commands`, and the real `system` that
//! they give it.

mod args;
mod commands;
mod play;
mod system;
mod terminal;

use clap::{Parser, Subcommand};

/// The engine allocates for every call and every promise.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs JavaScript in exactly the order that Node or a browser would, and shows why
#[derive(Parser)]
#[command(name = "jsloop", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a program, with the output and exit code that Node gives it
    #[command(after_help = "Examples:
  jsloop run puzzle.js
  jsloop run --host browser --click 100 page.js
  echo 'setTimeout(console.log, 60_000, \"no need to wait\")' | jsloop run -")]
    Run(args::ProgramArgs),
    /// Open the playground: edit a program, guess its order, and watch it run
    Play(play::PlayArgs),
    #[command(name = play::worker::COMMAND, hide = true)]
    PlayWorker(play::worker::WorkerArgs),
    /// Show what ran when, what was waiting, and the rule behind each step
    #[command(after_help = "Examples:
  jsloop explain puzzle.js
  jsloop explain puzzle.js --why promise timeout
  jsloop explain puzzle.js --out run.html
  jsloop explain run.trace --why promise timeout")]
    Explain(commands::explain::ExplainArgs),
    /// List the orders that a program can print when its timing slips (always sandboxed)
    #[command(after_help = "Examples:
  jsloop explore race.js
  jsloop explore --jitter 5 --json race.js")]
    Explore(commands::explore::ExploreArgs),
    /// Guess the order, then see the rule that you missed
    #[command(after_help = "Examples:
  jsloop quiz
  jsloop quiz --level 3 --seed 7
  jsloop quiz await_null")]
    Quiz(commands::quiz::QuizArgs),
}

fn main() {
    let result = match Cli::parse().command {
        Command::Run(args) => commands::run::main(&args),
        Command::Play(args) => play::main(&args),
        Command::PlayWorker(args) => play::worker::main(&args),
        Command::Explain(args) => commands::explain::main(&args),
        Command::Explore(args) => commands::explore::main(&args),
        Command::Quiz(args) => commands::quiz::main(&args),
    };
    std::process::exit(result.unwrap_or_else(|why| {
        terminal::remark(&why);
        1
    }))
}
