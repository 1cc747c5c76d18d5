//! A trace, an answer or a search, for a terminal or a file.

mod answers;
mod failure;
mod file;
mod perfetto;
mod saved;
mod timeline;

pub use answers::WhyDisplay;
pub(super) use failure::LastMoments;
pub use file::ViewFile;
pub use timeline::Timeline;
