//! What cannot be recorded whole from a real host: it varies there, or goes to stderr.

use crate::program::run;

#[test]
fn a_timeout_prints_with_nodes_fields() {
    let ran = run(&[], "console.log(setTimeout(function tick() {}, 100, 'a').unref())");
    // As Node prints it, but for `_idleStart`, which is the age of the process.
    ran.prints(
        "Timeout {
  _idleTimeout: 100,
  _idlePrev: [TimersList],
  _idleNext: [TimersList],
  _idleStart: 0,
  _onTimeout: [Function: tick],
  _timerArgs: [Array],
  _repeat: null,
  _destroyed: false,
  Symbol(refed): false,
  Symbol(kHasPrimitive): false,
  Symbol(asyncId): 2,
  Symbol(triggerId): 1,
  Symbol(kAsyncContextFrame): undefined
}
",
    );
}

#[test]
fn syntax_errors_are_in_v8s_words() {
    for (source, message) in [
        ("console.log('a';", "missing ) after argument list"),
        ("if (a b) {}", "Unexpected identifier 'b'"),
        ("function f() {", "Unexpected end of input"),
        ("a = { b: 1; }", "Unexpected token ';'"),
        ("let s = “a”", "Invalid or unexpected token"),
        ("a + b = 1", "Invalid left-hand side in assignment"),
    ] {
        run(&[], source).exits(1).says(&format!("SyntaxError: {message}\n"));
    }
}
