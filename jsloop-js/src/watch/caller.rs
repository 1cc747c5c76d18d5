//! Who is making this promise, or attaching this handler?

use super::Watched;

/// The code that has called into the engine's promises.
pub struct Caller {
    /// The built-in functions above the nearest script, such as `all`, innermost first.
    pub built_ins: Vec<String>,
    /// Whose script is nearest the top of the stack.
    pub script: Script,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    /// The program's own.
    Shown,
    /// One of the host's, or the inside of a package.
    Hidden,
    /// There is none: a job of the engine is at work by itself.
    Absent,
}

impl Watched<'_, '_> {
    /// Whether a call that the program made has yet to return. Only the top of the stack is searched.
    pub(super) fn is_inside_a_call(&self) -> bool {
        (0..32).filter_map(|level| self.file_at(level)).any(|file| self.state.is_shown(&file))
    }

    fn file_at(&self, level: isize) -> Option<String> {
        self.ctx.script_or_module_name(level)?.to_string().ok()
    }

    pub(super) fn caller(&self) -> Caller {
        self.caller_beyond(0)
    }

    /// The same, looking past the constructors of this many `subclasses` of `Promise`.
    pub(super) fn caller_beyond(&self, mut subclasses: usize) -> Caller {
        let script = |file: &str| match self.state.is_shown(file) {
            true => Script::Shown,
            false => Script::Hidden,
        };

        if let Some(file) = self.file_at(0) {
            return Caller { built_ins: Vec::new(), script: script(&file) };
        }
        let trace = self.state.backtrace();
        let mut frames =
            trace.lines().enumerate().filter(|(_, line)| !is_plumbing(line)).peekable();
        let mut built_ins = Vec::new();
        while let Some((_, line)) = frames.peek() {
            match built_in(line) {
                Some(name) => built_ins.push(name.to_owned()),
                None if subclasses > 0 => subclasses -= 1,
                None => break,
            }
            frames.next();
        }
        let file = frames.next().and_then(|(level, _)| self.file_at(level as isize));
        Caller { built_ins, script: file.map_or(Script::Absent, |file| script(&file)) }
    }
}

fn built_in(frame: &str) -> Option<&str> {
    frame.strip_prefix("    at ")?.strip_suffix(" (native)")
}

/// Whether a frame only passes a call along. Our `Promise.any` counts as the engine's own.
fn is_plumbing(frame: &str) -> bool {
    matches!(built_in(frame), Some("apply" | "call" | "construct"))
        || ["(jsloop:kit:", "(jsloop:promise_any:"].iter().any(|script| frame.contains(script))
}
