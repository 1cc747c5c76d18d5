//! One module for each subcommand. Each has a function that returns the exit status, or a sentence
//! that says why it could not start.

pub mod explain;
pub mod explore;
pub mod quiz;
pub mod run;
