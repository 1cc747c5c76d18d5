//! The timeline and the Perfetto file.

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::prelude::*;

fn chain(left: u32) {
    log!("link {left}");
    if left > 1 {
        queue_microtask(move || chain(left - 1));
    }
}

#[test]
fn columns_line_up_whatever_the_script() {
    let texts = ["plain", "지연 없이 실행!", "ที่นี่น้ำเย็น", "e\u{301} 👩‍👩‍👧 ❤️"];
    let trace = trace(|| {
        texts.into_iter().for_each(|text| queue_microtask(move || log!("{text}")));
        set_timeout(|| (), 5);
    });
    let timeline = trace.timeline().to_string();
    let column = |text: &str, next: &str| {
        let line = timeline.lines().find(|line| line.contains(text)).unwrap();
        line[..line.find(next).unwrap()].width()
    };
    for (text, next) in
        texts.into_iter().zip(["microtasks:", "microtasks:", "microtasks:", "timers:"])
    {
        assert_eq!(column(text, next), column("prints", "waiting"), "{timeline}");
    }
}

#[test]
fn nothing_is_too_wide_or_acts_on_the_terminal() {
    let texts = [
        "\x1b[2J\r\x07\u{9b}\u{202e}\t".to_owned(),
        "한".repeat(300),
        "❤️".repeat(300),
        "x ".repeat(900),
    ];
    let trace = trace(|| {
        for text in &texts {
            log!("{text}");
            crate::embed::name_next(text);
            set_timeout(|| log!("later"), i32::MAX);
        }
        Err(Error::new(&texts[0]))
    });
    let why = trace.why(0, 2).unwrap();
    for view in [trace.timeline().to_string(), why.display(&trace).to_string()] {
        assert!(view.lines().all(|line| line.width() <= 100), "{view}");
        assert!(
            !view.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{view:?}"
        );
        assert_says(&view, r"\u{1b}[2J");
    }
    assert_says(&format!("{:#}", trace.timeline()), "\x1b[1m");
}

#[test]
fn a_long_run_folds_and_what_follows_is_shown() {
    let trace = trace(|| {
        set_timeout(|| log!("at last"), 0);
        chain(1001);
    });
    let timeline = trace.timeline().to_string();
    assert_says(
        &timeline,
        "the same line, 998 more times, printing 998 lines and ending with \"link 1\"",
    );
    assert_says(&timeline, "at last");
    assert!(timeline.lines().count() < 40, "{timeline}");
    assert_eq!(trace.why_text("link 1", "at last").unwrap().first.links.len(), 10);
}

#[test]
fn a_cycle_of_rows_folds_and_so_do_prints() {
    let trace = trace(|| {
        (0..500).for_each(|_| log!("same"));
        let interval = set_interval(|| queue_microtask(|| ()), 10);
        set_timeout(move || clear_interval(interval), 1005);
    });
    let timeline = trace.timeline().to_string();
    assert_says(&timeline, "the same 3 rows, 98 more times, until 1,000 ms");
    assert_says(&timeline, "… the same line, 498 more times");
}

#[test]
fn perfetto_has_an_arrow_from_each_enqueue_to_its_run() {
    let trace = trace(|| {
        spawn(async { sleep(5).await }).then(|()| log!("\"done\""));
        clear_timeout(set_timeout(|| (), 1));
        next_tick(|| ());
    });
    let mut json = Vec::new();
    trace.write_perfetto(&mut json).unwrap();
    let json: Value = serde_json::from_slice(&json).unwrap();
    let events = json["traceEvents"].as_array().unwrap();
    assert!(events.is_sorted_by_key(|event| event["ts"].as_u64().unwrap()));

    // An arrow is only drawn if both its ends lie inside a slice.
    let (mut open, mut starts, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for event in events.iter().filter(|event| event["tid"] == 2) {
        match event["ph"].as_str().unwrap() {
            "B" => open.push(event["name"].as_str().unwrap()),
            "E" => _ = open.pop().unwrap(),
            "s" => starts.push((&event["id"], open[0])),
            "f" => {
                ends.push((starts.iter().find(|start| *start.0 == event["id"]).unwrap().1, open[0]))
            }
            _ => {}
        }
    }
    assert_eq!((open.len(), starts.len()), (0, ends.len()));
    let (timer, rest) = ("sleep [timeout 5 ms]", "rest of async code");
    assert_eq!(ends, [("script", "nextTick"), ("script", timer), (timer, rest), (rest, "then")]);
}
