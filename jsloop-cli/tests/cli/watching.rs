//! What the engine reports about jobs that no line of the program shows.

use crate::explain::assert_shows;
use crate::program::{jsloop, save};

#[test]
fn a_subclass_of_promise_has_combinators_of_its_own() {
    for class in ["{}", "{ constructor(executor) { super(executor); } }"] {
        let source = format!(
            "class Sub extends Promise {class}
            Promise.all([new Promise(() => {{}})]);
            Sub.all([Sub.resolve(1), 2]);"
        );
        let ran = jsloop(&["explain", "-"], &source);
        assert_shows(&ran, "`Promise.all, input 2` (line 3) runs");
        assert_shows(&ran, "the last one that was missing");
    }
}

#[test]
fn the_steps_of_an_import_are_named_after_it() {
    save("watched-waits.mjs", "console.log('starts');\nawait null;");
    save("watched-plain.mjs", "import './watched-waits.mjs';\nconsole.log('runs');");
    let main = save("watched-main.mjs", "await import('./watched-plain.mjs');");
    let ran = jsloop(&["explain", &main], "");
    assert_shows(&ran, "`a step inside import('./watched-plain.mjs')`");
    assert_shows(&ran, "`the module ends`");
    assert!(!ran.stdout.contains("`promise job`"), "{}", ran.stdout);
}
