//! The `jsloop` program, run as a user runs it.

mod bad_input;
mod corpus;
mod limits;
mod network;
mod page;
mod program;
mod sandbox;
