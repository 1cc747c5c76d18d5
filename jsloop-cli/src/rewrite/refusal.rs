//! What the rewriter answers when it will not hand a text to the engine.

/// Why a program cannot run, and the byte of its source to point at.
#[derive(Debug)]
pub struct Refusal {
    pub message: String,
    pub offset: u32,
}
