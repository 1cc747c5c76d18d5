//! The teaching order. A new lesson goes here, in `Cargo.toml` and in the guide.

use crate::Host::{Browser, Node, NodeEsm};
use crate::{Chapter, Lesson, Twin};

/// Gathers a lesson's files. By default it has a playable twin, and one output on Node.
macro_rules! lesson {
    ($name:literal) => {
        lesson!($name, Playable, Node, [Node: "out"])
    };
    ($name:literal, $twin:ident, $host:ident, [$($on:ident: $extension:literal),*]) => {
        Lesson {
            name: $name,
            host: $host,
            twin: lesson!(@twin $twin $name),
            clicks: &[],
            routes: None,
            recorded: &[$(($on, include_str!(concat!($name, ".", $extension)))),*],
            file: include_str!(concat!($name, ".rs")),
        }
    };
    (@twin None $name:literal) => {
        Twin::None
    };
    (@twin $twin:ident $name:literal) => {
        Twin::$twin(include_str!(concat!($name, ".js")))
    };
}

/// The course, from the call stack to async Rust.
pub static CHAPTERS: &[Chapter] = &[
    Chapter {
        title: "Stack, host and loop",
        lessons: &[
            lesson!("call_stack"),
            lesson!("heavy_task_sync"),
            lesson!("non_blocking_timer"),
        ],
    },
    Chapter {
        title: "Tasks",
        lessons: &[
            lesson!("macrotask_queue"),
            lesson!("two_timers"),
            lesson!("heavy_task_deferred"),
            lesson!("important_timer"),
        ],
    },
    Chapter {
        title: "Microtasks",
        lessons: &[
            lesson!("important_microtask"),
            lesson!("important_promise"),
            lesson!("promise_before_timeout"),
            lesson!("drain_order"),
            lesson!("microtask_queue"),
            lesson!("full_set"),
        ],
    },
    Chapter {
        title: "What await costs",
        lessons: &[lesson!("await_null"), lesson!("return_promise"), lesson!("catch_finally")],
    },
    Chapter {
        title: "nextTick and the check phase",
        lessons: &[
            lesson!("next_tick_immediate"),
            lesson!("timeout_or_immediate", Playable, Node, [Node: "out", Node: "race.out"]),
            lesson!("interview"),
        ],
    },
    Chapter {
        title: "Timers",
        lessons: &[
            lesson!("timer_delays", Playable, Node, [Node: "out", Node: "race.out"]),
            lesson!("late_timers"),
            lesson!("intervals"),
        ],
    },
    Chapter {
        title: "I/O",
        lessons: &[
            lesson!("heavy_task_fetch"),
            lesson!("file_read"),
            lesson!("blocking_work"),
            lesson!("full_pool"),
            lesson!("many_connections", NodeOnly, Node, [Node: "out"]),
            lesson!("stale_answer"),
            Lesson {
                routes: Some(include_str!("latest_answer.routes.json")),
                ..lesson!("latest_answer")
            },
        ],
    },
    Chapter {
        title: "Hosts",
        lessons: &[
            lesson!("tick_or_microtask", Playable, Node, [Node: "out", NodeEsm: "esm.out"]),
            lesson!("module_order", Playable, NodeEsm, [NodeEsm: "out"]),
            lesson!("overdue_timers", Playable, Node, [Node: "out", Browser: "browser.out"]),
            Lesson {
                clicks: &[100],
                ..lesson!("click_or_dispatch", Playable, Browser, [Browser: "out"])
            },
            Lesson {
                clicks: &[100],
                ..lesson!("bubbling_click", Playable, Browser, [Browser: "out"])
            },
        ],
    },
    Chapter {
        title: "Starvation",
        lessons: &[
            lesson!("starved_timer"),
            lesson!("frozen_frames", Playable, Browser, [Browser: "out"]),
            lesson!("progress_bar", Playable, Browser, [Browser: "out"]),
            lesson!("yielding", Playable, Browser, [Browser: "out"]),
            lesson!("starvation", None, Node, []),
        ],
    },
    Chapter {
        title: "From JavaScript to async Rust",
        lessons: &[lesson!("lazy_futures"), lesson!("wakers"), lesson!("dropping")],
    },
];
