//! What this folder offers, and the names of the real hosts that no folder does.

use super::Globals::{Refused, Script, Unreadable};
use super::On::{Browser, Every, Node};
use super::{Part, scripts};

pub const PART: Part = Part {
    scripts: scripts![
        "abort",
        "assert",
        "assert_errors",
        "assertion_error",
        "atomics",
        "buffer",
        "buffer_numbers",
        "clone",
        "date_format",
        "date_parse",
        "dates",
        "define",
        "dispatch",
        "dom_exception",
        "encodings",
        "equality",
        "errors",
        "event",
        "event_target",
        "events",
        "events_helpers",
        "line_diff",
        "listeners",
        "locale",
        "messages",
        "node_event_target",
        "number_format",
        "performance",
        "platform",
        "process",
        "process_output",
        "queue",
        "search_params",
        "singletons",
        "target_listeners",
        "text",
        "timers",
        "timers_browser",
        "timers_promises",
        "url",
        "util",
        "util_styles",
        "util_types",
        "warnings",
        "worker_threads",
    ],
    // Every part's scripts use these natives, so `bridge` adds them.
    natives: None,
    globals: &[
        Script {
            on: Node,
            script: "timers",
            names: "clearImmediate setImmediate clearInterval clearTimeout setInterval setTimeout",
        },
        Script { on: Every, script: "abort", names: "AbortController AbortSignal" },
        #[cfg(target_arch = "wasm32")]
        Script { on: Every, script: "atomics", names: "Atomics" },
        Script { on: Every, script: "clone", names: "structuredClone" },
        Script { on: Every, script: "dates", names: "Date" },
        Script { on: Every, script: "dom_exception", names: "DOMException" },
        Script { on: Every, script: "event_target", names: "CustomEvent Event EventTarget" },
        Script { on: Every, script: "locale", names: "Intl" },
        Script { on: Every, script: "messages", names: "MessageChannel MessageEvent MessagePort" },
        Script {
            on: Every,
            script: "performance",
            names: "Performance PerformanceEntry PerformanceMark PerformanceMeasure performance",
        },
        Script { on: Every, script: "platform", names: "Navigator WebAssembly navigator" },
        Script { on: Every, script: "text", names: "TextDecoder TextEncoder atob btoa" },
        Script { on: Every, script: "url", names: "URL URLSearchParams" },
        Script { on: Node, script: "buffer", names: "Buffer" },
        Script { on: Node, script: "singletons", names: "process" },
        Script {
            on: Browser,
            script: "timers_browser",
            names: "clearInterval clearTimeout setInterval setTimeout",
        },
        Refused {
            on: Every,
            names: "Blob BroadcastChannel ByteLengthQueuingStrategy CloseEvent CompressionStream \
                CountQueuingStrategy Crypto CryptoKey DecompressionStream File FormData \
                PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming \
                ReadableByteStreamController ReadableStream ReadableStreamBYOBReader \
                ReadableStreamBYOBRequest ReadableStreamDefaultController \
                ReadableStreamDefaultReader SubtleCrypto TextDecoderStream TextEncoderStream \
                TransformStream TransformStreamDefaultController URLPattern WebSocket \
                WritableStream WritableStreamDefaultController WritableStreamDefaultWriter",
        },
        Unreadable { on: Every, names: "crypto" },
    ],
    modules: &[
        ("assert", "assert"),
        ("assert/strict", "assert.strict"),
        ("buffer", "buffer"),
        ("console", "singletons.console"),
        ("events", "events"),
        ("perf_hooks", "performance"),
        ("process", "process"),
        ("timers", "timers"),
        ("timers/promises", "timers_promises"),
        ("url", "url"),
        ("util", "util"),
        ("util/types", "util_types"),
        ("worker_threads", "worker_threads"),
    ],
    methods: &[
        #[cfg(not(target_arch = "wasm32"))]
        ("Atomics", "wait", 4, "atomics.wait"),
        #[cfg(not(target_arch = "wasm32"))]
        ("Atomics", "waitAsync", 4, "atomics.Atomics.waitAsync"),
        ("Array.prototype", "toLocaleString", 0, "locale.list.toLocaleString"),
        ("BigInt.prototype", "toLocaleString", 0, "locale.bigint.toLocaleString"),
        ("Number.prototype", "toLocaleString", 0, "locale.number.toLocaleString"),
        ("String.prototype", "localeCompare", 1, "locale.string.localeCompare"),
        ("String.prototype", "toLocaleLowerCase", 0, "locale.string.toLocaleLowerCase"),
        ("String.prototype", "toLocaleUpperCase", 0, "locale.string.toLocaleUpperCase"),
    ],
};
