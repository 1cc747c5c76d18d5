//! Reports the call stack to whoever is watching.
//!
//! No probe marks a function's exit. Instead, each probe compares the engine's real stack with the
//! one reported so far, so returns, throws and suspensions all show up in the same way.

use boa_engine::Context;
use boa_engine::vm::{CallFrame, CodeBlock};
use jsloop::embed::{self, Position};

use super::script::{Script, is_top_level, is_users};

#[derive(Default)]
pub struct Frames(Vec<Frame>);

struct Frame {
    /// Identifies the function. It is only ever compared.
    code: *const CodeBlock,
    /// The host's functions and the top level are tracked but not shown.
    shown: bool,
}

fn code(frame: &CallFrame) -> *const CodeBlock {
    &raw const **frame.code_block()
}

pub fn depth(cx: &Context) -> usize {
    cx.stack_trace().size_hint().0
}

impl Frames {
    /// Catches up with the engine, whose innermost function is `at`. If that function `is_new`, it
    /// is a fresh call even if the one last seen at its depth was of the same function.
    pub fn update(&mut self, script: &Script, at: Position, is_new: bool, cx: &Context) {
        let depth = depth(cx);
        let mut kept = self.0.len().min(depth - usize::from(is_new));
        for frame in cx.stack_trace().skip(depth - kept) {
            if self.0[kept - 1].code == code(frame) {
                break;
            }
            kept -= 1;
        }
        self.pop_to(kept);
        let fresh: Vec<&CallFrame> = cx.stack_trace().take(depth - kept).collect();
        for (from_top, frame) in fresh.into_iter().enumerate().rev() {
            let name = frame.code_block().name().to_std_string_lossy();
            let shown = is_users(frame) && !is_top_level(&name);
            if shown {
                let outer = script.reached(frame).filter(|_| from_top > 0);
                let name = if name.is_empty() { "(anonymous)" } else { &name };
                embed::push_frame(name, outer.map_or(at, |offset| script.position(offset)));
            }
            self.0.push(Frame { code: code(frame), shown });
        }
    }

    pub fn pop_to(&mut self, depth: usize) {
        for _ in self.0.drain(depth..).filter(|frame| frame.shown) {
            embed::pop_frame();
        }
    }
}
