//! Who is making this promise, or attaching this handler?

use super::Watched;

/// The code that has called into the engine's promises.
pub struct Caller {
    /// The innermost built-in function that is running, such as `all`, if no script is above it.
    pub built_in: Option<String>,
    /// The built-in function that called that one.
    pub outer_built_in: Option<String>,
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
    pub(super) fn caller(&self) -> Caller {
        let script = |file: &str| match self.state.is_shown(file) {
            true => Script::Shown,
            false => Script::Hidden,
        };
        let file_at = |level| self.ctx.script_or_module_name(level)?.to_string().ok();
        if let Some(file) = file_at(0) {
            return Caller { built_in: None, outer_built_in: None, script: script(&file) };
        }
        let trace = self.state.backtrace();
        let mut built_ins = trace.lines().map_while(|line| {
            Some(line.strip_prefix("    at ")?.strip_suffix(" (native)")?.to_owned())
        });
        let file = file_at(built_ins.clone().count() as isize);
        Caller {
            built_in: built_ins.next(),
            outer_built_in: built_ins.next(),
            script: file.map_or(Script::Absent, |file| script(&file)),
        }
    }
}
