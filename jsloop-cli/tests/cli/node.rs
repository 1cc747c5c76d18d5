//! Modules, TypeScript and the pool: what `tests/corpus/node` cannot record.

mod programs;

use std::fs;
use std::path::Path;

use crate::program::{jsloop, run};
use crate::real_node::{has_node, node, seeds};

/// Saves files in a new folder of this name, and gives the path of the first.
pub fn project(name: &str, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    for (file, text) in files {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::write(folder.join(file), text).unwrap();
    }
    folder.join(&files[0].0).to_str().unwrap().to_owned()
}

#[test]
fn random_programs_of_several_files_print_what_node_prints() {
    if !has_node() {
        return;
    }
    let seeds = seeds(60);
    let mut files = vec![("main.mjs".to_owned(), programs::RUNNER.to_owned())];
    for seed in seeds.clone() {
        let program = programs::generate(seed).into_iter();
        files.extend(program.map(|(name, text)| (format!("{seed}/{name}"), text)));
    }
    let main = project("random-modules", &files);
    let seeds: Vec<_> = seeds.map(|seed| seed.to_string()).collect();
    let seeds: Vec<_> = seeds.iter().map(String::as_str).collect();
    let expected = node(&[&[&*main], &seeds[..]].concat()).unwrap();
    let ran = jsloop(&[&["run", &main, "--"], &seeds[..]].concat(), "");
    for (seed, (expected, actual)) in seeds.iter().zip(expected.lines().zip(ran.stdout.lines())) {
        assert_eq!(actual, expected, "seed {seed}, beside {main}");
    }
    ran.exits(0).prints(&expected);
}

#[test]
fn a_mistake_is_shown_in_the_file_that_has_it() {
    let files = [
        ("main.mjs", "import './lib/shapes.ts';"),
        ("lib/shapes.ts", "const sides: number = 3;\nconst area: number = sides!.of.it;"),
    ];
    let ran = jsloop(&["run", &project("mistake", &files)], "");
    ran.exits(1).says("shapes.ts:2:").says("const area: number = sides!.of.it;");

    let files = [("main.cjs", "require('./kinds.ts');"), ("kinds.ts", "\n  enum Kind {}")];
    let ran = jsloop(&["run", &project("enum", &files)], "");
    ran.exits(1).says("kinds.ts:2:3").says("enum is not supported in strip-only mode");

    let files = [("main.mjs", "import './a.mjs';"), ("a.mjs", "\n\nimport './none.mjs';")];
    jsloop(&["run", &project("none", &files)], "").exits(1).says("a.mjs:3:8").says("none.mjs");
}

#[test]
fn a_module_that_is_run_as_common_js_says_what_to_do() {
    for source in ["import 'fs'", "export {}", "await null", "import.meta.url"] {
        run(&["--host=node"], source).exits(1).says("SyntaxError").says("--host esm");
    }
}

#[test]
fn a_module_that_the_engine_would_never_start_is_refused() {
    let files = [
        ("main.mjs", "await import('./all.mjs').catch(() => {}); await import('./late.mjs')"),
        ("all.mjs", "import './waits.mjs'; import './throws.mjs'; import './late.mjs'"),
        ("waits.mjs", "import 'data:text/javascript,await null'"),
        ("throws.mjs", "throw 1"),
        ("late.mjs", "import './waits.mjs'"),
    ];
    let ran = jsloop(&["run", &project("stranded", &files)], "");
    ran.exits(1).says("does not support importing").says("late.mjs");
}

#[test]
fn a_broken_package_json_is_named() {
    let main = project("broken-package", &[("main.js", "console.log(1)"), ("package.json", "{,")]);
    jsloop(&["run", &main], "").prints("").exits(1).says("package.json");
}

#[test]
fn an_explanation_names_the_programs_files_and_not_a_packages() {
    let files = [
        ("main.cjs", "require('./own.cjs');\nrequire('later')(() => console.log('called back'));"),
        ("own.cjs", "\n\n\nsetImmediate(() => console.log('own'));"),
        ("node_modules/later/index.js", "module.exports = (f) => Promise.resolve().then(f);"),
    ];
    let ran = jsloop(&["explain", &project("folded", &files)], "");
    assert!(ran.exits(0).stdout.contains("own.cjs:4"), "{ran:#?}");
    assert!(!ran.stdout.contains("index.js"), "{ran:#?}");
}

#[test]
fn a_timeline_keeps_the_name_of_a_file_whole() {
    let files = [("main.cjs", "require('./line 2.cjs')"), ("line 2.cjs", "setImmediate(() => {})")];
    let ran = jsloop(&["explain", &project("spaced", &files)], "");
    assert!(!ran.exits(0).stdout.contains("(2.cjs:1)"), "{ran:#?}");
    assert!(ran.stdout.contains("immediate (line 2.cjs:1)"), "{ran:#?}");
}

#[test]
fn a_request_waits_for_a_worker_on_either_clock_and_in_every_schedule() {
    let source = "let hashed = 0;
        for (let n = 0; n < 4; n++) require('crypto').pbkdf2('', '', 2e4, 8, 'sha256', () => hashed++);
        require('fs').stat('.', () => console.log(`waited: ${hashed > 0}`));";
    run(&["--clock", "real"], source).prints("waited: true\n");
    run(&[], &format!("process.env.UV_THREADPOOL_SIZE = 5; {source}")).prints("waited: false\n");
    let explored = jsloop(&["explore", "-"], source).stdout;
    assert!(explored.contains("waited: true") && !explored.contains("waited: false"), "{explored}");
}

#[test]
fn what_is_not_there_is_refused_by_name() {
    for (source, name) in [
        ("require('fs').createReadStream('a')", "fs.createReadStream"),
        ("require('crypto').createHmac('sha1', '')", "crypto.createHmac"),
        ("require('crypto').createHash('sha3-256')", "sha3-256"),
        ("import { cpus } from 'os'; cpus()", "os.cpus"),
        ("require('async_hooks').createHook({})", "async_hooks.createHook"),
        ("import 'node:net'", "node:net"),
    ] {
        run(&[], source).exits(1).says("does not support").says(name);
    }
}

/// Each of these files keeps the values for its errors in another place, or keeps none.
#[test]
fn an_error_quotes_the_value_of_the_file_that_made_it() {
    let fail =
        |value| format!("try {{ [1].map({value}); }} catch (e) {{ console.log(e.message); }}");
    let crowd: String = (0..2001).map(|id| format!("const value{id} = Math.abs({id});")).collect();
    let files = [
        ("main.mjs", format!("import './cycle.mjs'; export function early() {{ {} }}", fail(1))),
        (
            "cycle.mjs",
            format!("import {{ early }} from './main.mjs'; import './a.cjs'; early(); {}", fail(2)),
        ),
        ("a.cjs", format!("{} require('./b.cjs')(); require('./crowd.cjs');", fail(3))),
        ("b.cjs", format!("module.exports = () => eval('{}'); {}", fail(4), fail(5))),
        (
            "crowd.cjs",
            format!("{crowd} try {{ Math.nothing(6); }} catch (e) {{ console.log(e.message); }}"),
        ),
    ];
    let expected = ["number 3", "number 5", "number 4", "Math.nothing", "number 1", "number 2"]
        .map(|it| format!("{it} is not a function\n"));
    jsloop(&["run", &project("kept-values", &files)], "").exits(0).prints(&expected.concat());
}
