//! The mistakes that learners make, each put into the solved loop. The judge must catch it at its
//! own step, and say something that helps.

use std::fs;

use super::{cargo, write};
use crate::support::assert_mentions;

struct Mistake {
    right: &'static str,
    wrong: &'static str,
    step: usize,
    says: &'static str,
}

const MISTAKES: &[Mistake] = &[
    Mistake {
        right: "run_one_task(task);",
        wrong: "with_loop(|_| run_one_task(task));",
        step: 1,
        says: "borrowed twice",
    },
    Mistake { right: "state.now = due;", wrong: "_ = due;", step: 2, says: "It never ended" },
    Mistake { right: "ms.max(1)", wrong: "ms", step: 2, says: "a delay of 0 into 1 ms" },
    Mistake {
        right: "while let Some(microtask)",
        wrong: "if let Some(microtask)",
        step: 3,
        says: "runs every microtask",
    },
    Mistake {
        right: "while with_loop(|state| !state.ticks.is_empty())",
        wrong: "if with_loop(|state| !state.ticks.is_empty())",
        step: 4,
        says: "repeats until both are empty",
    },
    Mistake {
        right: "queue_microtask(move || reaction(value));",
        wrong: "reaction(value);",
        step: 5,
        says: "never calls its handler at once",
    },
    Mistake {
        right: "queue_microtask(move || leader.react(move |value| self.resolve(value)));",
        wrong: "leader.react(move |value| self.resolve(value));",
        step: 6,
        says: "Adoption costs two microtasks",
    },
    Mistake {
        right: "slot.waker = Some(context.waker().clone());",
        wrong: "_ = context;",
        step: 7,
        says: "must have the waker called",
    },
    Mistake {
        right: "queue_microtask(move || resume(self.id));",
        wrong: "resume(self.id);",
        step: 8,
        says: "A wake queues a microtask",
    },
    Mistake {
        right: "if let Some(promise) = self.promise.take() {",
        wrong: "if let Some(promise) = self.promise.take() {
            if let State::Fulfilled(value) = &*promise.0.borrow() {
                return Poll::Ready(value.clone());
            }",
        step: 9,
        says: "always pauses",
    },
    Mistake {
        right: "queue a second.\n                resume(id);",
        wrong: "\nqueue_microtask(move || resume(id));",
        step: 9,
        says: "exactly one microtask",
    },
    Mistake {
        right: "thread::current().id() != self.home.thread",
        wrong: "false",
        step: 10,
        says: "through the mailbox",
    },
];

#[test]
#[ignore = "builds a crate for each mistake"]
fn each_is_caught_at_its_step_with_both_orders_and_the_rule() {
    let folder = write(&["--solved"]);
    let file = folder.path().join("src/lib.rs");
    let solved = fs::read_to_string(&file).unwrap();
    for Mistake { right, wrong, step, says } in MISTAKES {
        assert!(solved.contains(right), "{right}");
        fs::write(&file, solved.replace(right, wrong)).unwrap();

        let (passed, said) = cargo(folder.path(), &["test"]);

        assert!(!passed, "{wrong}");
        let step = format!("Step {step} is not done");
        assert_mentions(said, &[&step, "Node printed", "the first line that differs", says]);
    }
}
