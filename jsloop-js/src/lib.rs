//! JavaScript on the jsloop event loop.
