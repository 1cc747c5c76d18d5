//! Tests of jsloop from the outside. They are one binary, so that they link once.

mod support;

// Order, against what real hosts print.
mod corpus;
mod differential;
mod guide;
mod lessons;
mod workshop;

// Real processes, files, threads and sockets.
mod channels;
mod ecosystem;
mod fetch;
mod files;
mod other_crates;
mod pool;
mod ports;
mod programs;
mod sockets;
