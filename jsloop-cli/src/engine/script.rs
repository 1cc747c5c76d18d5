//! The user's program as the engine holds it, and where in it the engine is.

use std::path::Path;

use boa_engine::parser::source::UTF8Input;
use boa_engine::vm::{CallFrame, SourcePath};
use boa_engine::{Context, Source};
use jsloop::embed::Position;

use crate::rewrite::{Arithmetic, Facts, Rewritten, SourceMap};

/// The path that the engine is told, which sets the user's frames apart from the host's.
pub const ENGINE_PATH: &str = "program";

pub struct Script {
    pub file: &'static str,
    pub map: SourceMap,
    pub facts: Facts,
    pub loops: Vec<Arithmetic>,
}

impl Script {
    pub fn new(file: &'static str, Rewritten { map, facts, loops }: Rewritten) -> Self {
        Self { file, map, facts, loops }
    }

    pub fn source(&self) -> Source<'_, UTF8Input<&[u8]>> {
        Source::from_bytes(self.map.rewritten.text()).with_path(Path::new(ENGINE_PATH))
    }

    /// The position to show for a byte. For a call's bracket, that is the name being called.
    pub fn position(&self, offset: u32) -> Position {
        let offset = self.facts.call_at(offset).map_or(offset, |call| call.offset);
        let (line, column) = self.map.original.place(offset);
        Position { file: self.file, line, column }
    }

    /// Where the innermost of the user's functions has got to, if one is running.
    pub fn current(&self, cx: &Context) -> Option<u32> {
        self.reached(cx.stack_trace().find(|frame| is_users(frame))?)
    }

    /// As [`current`](Self::current), if that is a call. The engine is vague about anything else.
    pub fn current_call(&self, cx: &Context) -> Option<u32> {
        self.current(cx).filter(|&offset| self.facts.call_at(offset).is_some())
    }

    pub fn reached(&self, frame: &CallFrame) -> Option<u32> {
        let position = frame.position().position?;
        self.map.offset(position.line_number(), position.column_number())
    }
}

pub fn is_users(frame: &CallFrame) -> bool {
    matches!(frame.code_block().path(), SourcePath::Path(_))
}

/// Whether `name` is what the engine calls the program's top level.
pub fn is_top_level(name: &str) -> bool {
    name == "<main>" || name.starts_with(crate::rewrite::PREFIX)
}
