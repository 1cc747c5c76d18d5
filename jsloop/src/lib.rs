//! An executor that orders work exactly as JavaScript does.
