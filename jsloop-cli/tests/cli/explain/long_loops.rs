//! The probes of a long loop are switched off, and that must lose nothing that the loop leads to.

use jsloop::explain::{Action, Schedule};

use super::sample::Sample;

#[test]
fn what_a_long_loop_does_is_shown_at_its_line_and_later_calls_are_seen() {
    let source = "const isEven = (n) => n % 2 === 0;
        function report() {
          console.log('first');
          console.log('second');
        }
        for (let i = 0; i < 150_000; i++) {
          const act = i === 149_000 ? console.log : isEven;
          act(i);
          isEven(i);
        }
        report();";
    let trace = Sample::new(source).trace(&Schedule::default());
    assert!(trace.steps.iter().any(|step| step.action == Action::Fold));
    let prints = trace.console.iter().map(|line| &trace.steps[line.step]);
    let lines: Vec<_> = prints.map(|step| step.at.unwrap().line).collect();
    assert_eq!(lines, [8, 3, 4]);
    let after_first = &trace.steps[trace.console[1].step..];
    assert!(after_first.iter().any(|step| step.action == Action::Return));
}
