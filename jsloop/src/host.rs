//! How do Node, an ES module and a browser differ?
//!
//! Every difference is one question in this file, with the answers side by side. The rest of the
//! crate asks these questions, and never which host it is on.

use std::fmt;
use std::str::FromStr;

use Host::{Browser, Node, NodeEsm};

use crate::error::ParseNameError;

/// Whose event loop to reproduce.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Host {
    /// Node 24 running a CommonJS script.
    #[default]
    Node,
    /// Node 24 running an ES module.
    NodeEsm,
    /// A classic script in a Chromium page.
    Browser,
}

/// The shape of one trip round the loop.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    /// Poll, check and timers, each running all that is ready for it.
    Phases,
    /// One macrotask, then a frame if one is due.
    OneTask,
}

/// The longest delay: hosts keep it in a signed 32-bit integer.
pub(crate) const MAX_DELAY: f64 = i32::MAX as f64;
/// A browser slows timers down to [`CLAMPED_DELAY`] once they are nested this deep.
const CLAMP_DEPTH: u8 = 6;
const CLAMPED_DELAY: u32 = 4;

impl Host {
    /// `Phases` hosts keep timers in a list per duration, and re-arm an interval after its
    /// callback. `OneTask` hosts make each due timer a macrotask, and keep an interval on its beat.
    #[inline]
    pub(crate) fn turn(self) -> Turn {
        match self {
            Node | NodeEsm => Turn::Phases,
            Browser => Turn::OneTask,
        }
    }

    /// Is the script itself a microtask? Then its microtasks run before its ticks.
    pub(crate) fn script_is_a_microtask(self) -> bool {
        match self {
            NodeEsm => true,
            Node | Browser => false,
        }
    }

    /// Are there ticks, immediates, `unref` and exit events?
    #[inline]
    pub(crate) fn has_process(self) -> bool {
        match self {
            Node | NodeEsm => true,
            Browser => false,
        }
    }

    /// Panics, at the user's line, unless this host has `what`, which only Node has.
    #[inline]
    #[track_caller]
    pub(crate) fn require_process(self, what: &'static str, instead: &'static str) {
        #[cold]
        #[track_caller]
        fn refuse(what: &str, instead: &str) -> ! {
            panic!("a browser has no `{what}`: {instead}, or use the Node host")
        }
        if !self.has_process() {
            refuse(what, instead);
        }
    }

    /// Is there a screen to draw frames on?
    pub(crate) fn has_frames(self) -> bool {
        match self {
            Node | NodeEsm => false,
            Browser => true,
        }
    }

    /// The whole milliseconds that a timer really waits, when `depth` timers led to its being set.
    #[inline]
    pub(crate) fn delay(self, asked: f64, depth: u8) -> u32 {
        match self {
            Node | NodeEsm if (1.0..=MAX_DELAY).contains(&asked) => asked as u32,
            Node | NodeEsm => 1,
            Browser => {
                let wrapped = (asked % 2f64.powi(32)) as i64 as i32;
                let least = if depth >= CLAMP_DEPTH { CLAMPED_DELAY } else { 0 };
                u32::try_from(wrapped).unwrap_or(0).max(least)
            }
        }
    }

    /// Does a throw unwind the host's own scheduling code? Then it ends the program unless a hook
    /// handles it, and disturbs the order even if one does. Otherwise it is only reported.
    pub(crate) fn throw_unwinds_the_loop(self) -> bool {
        match self {
            Node | NodeEsm => true,
            Browser => false,
        }
    }

    /// Are unhandled rejections reported by a later macrotask, rather than at the end of the drain?
    pub(crate) fn reports_rejections_in_a_task(self) -> bool {
        match self {
            Node | NodeEsm => false,
            Browser => true,
        }
    }

    /// Can a listener that is added during a dispatch hear that same event?
    pub(crate) fn hears_listeners_added_in_a_dispatch(self) -> bool {
        match self {
            Node | NodeEsm => true,
            Browser => false,
        }
    }

    /// Do microtasks run between the listeners of an event that the host itself fires?
    pub(crate) fn drains_between_listeners(self) -> bool {
        match self {
            Node | NodeEsm => false,
            Browser => true,
        }
    }
}

/// `node`, `esm` or `browser`.
impl fmt::Display for Host {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Node => "node",
            NodeEsm => "esm",
            Browser => "browser",
        })
    }
}

impl FromStr for Host {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Host, ParseNameError> {
        [Node, NodeEsm, Browser].into_iter().find(|host| host.to_string() == name).ok_or_else(
            || ParseNameError { what: "host", name: name.into(), choices: "node, esm or browser" },
        )
    }
}
