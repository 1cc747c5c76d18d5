//! An executor that orders work exactly as JavaScript does.

#[cfg(feature = "explain")]
pub mod explain;
