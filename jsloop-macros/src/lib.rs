//! The attributes of jsloop.
