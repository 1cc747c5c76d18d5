//! The `jsloop` program, run as a user runs it.

mod bad_input;
mod corpus;
mod explain;
mod limits;
mod network;
mod page;
mod program;
mod quiz;
mod sandbox;
mod unrecorded;
