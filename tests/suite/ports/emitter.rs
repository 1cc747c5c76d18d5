//! An upload that reports its progress to listeners, and to an async function that reads along.

use futures::StreamExt;
use jsloop::events::EventTarget;
use jsloop::prelude::*;

use crate::support::printed;

#[derive(Clone)]
struct Progress {
    sent: u32,
}

fn upload(chunks: u32) -> EventTarget<Progress> {
    let events = EventTarget::with_values();
    let emitter = events.clone();
    spawn(async move {
        for sent in 1..=chunks {
            sleep(10).await?;
            emitter.dispatch_event_with("progress", Progress { sent });
        }
        emitter.dispatch_event_with("done", Progress { sent: chunks });
        Ok(())
    });
    events
}

#[test]
fn listeners_hear_at_once_and_a_slow_reader_misses_nothing() {
    let output = printed(|| {
        let upload = upload(3);
        upload.add_event_listener_once("progress", |_| log!("started"));
        upload.add_event_listener("done", |event| log!("done with {}", event.detail().sent));
        let mut progress = upload.stream("progress");
        spawn(async move {
            while let Some(Progress { sent }) = progress.next().await {
                log!("read {sent}");
                sleep(25).await?;
            }
            log!("no more");
            Ok(())
        })
    });
    assert_eq!(output, "started\nread 1\ndone with 3\nread 2\nread 3\nno more\n");
}
