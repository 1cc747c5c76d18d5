//! The `jsloop` program, run as a user runs it.

mod apis;
mod bad_input;
mod corpus;
mod explain;
mod language;
mod limits;
mod network;
mod node;
mod page;
mod program;
mod quiz;
mod real_node;
mod sandbox;
mod unrecorded;
mod watching;
