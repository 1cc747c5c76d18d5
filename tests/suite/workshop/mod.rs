//! The workshop, as a learner meets it. The tests that build its crate are slow, so they are
//! ignored unless asked for: `.ci/run workshop`.

mod against_jsloop;
mod mistakes;

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::{TempDir, tempdir};

use crate::support::{assert_mentions, example, has_node, node, root, text};

const STEPS: usize = 11;

fn write(options: &[&str]) -> TempDir {
    let folder = tempdir().unwrap();
    let output = example("workshop").args(options).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    folder
}

/// Runs cargo in a written workshop. Gives whether it succeeded, and all that it printed.
fn cargo(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder).args(arguments);
    command.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_BUILD_BUILD_DIR");
    let output = command.output().unwrap();
    (output.status.success(), format!("{}{}", text(&output.stdout), text(&output.stderr)))
}

#[test]
#[ignore = "builds a crate for each step"]
fn each_step_fails_as_handed_out_once_those_before_it_pass() {
    for step in 1..=STEPS {
        let (passed, said) = cargo(write(&["--step", &step.to_string()]).path(), &["test"]);
        assert!(!passed && !said.contains("warning"), "{said}");
        assert_mentions(&said, &[&format!("Step {step} is not done yet. Read steps/{step:02}-")]);
        assert_eq!(said.lines().filter(|line| line.starts_with("ok  ")).count(), step - 1);
    }
}

#[test]
#[ignore = "builds a crate"]
fn the_solved_crate_passes_every_step_and_is_tidy() {
    let folder = write(&["--solved"]);
    let (passed, said) = cargo(folder.path(), &["test"]);
    assert!(passed, "{said}");
    assert_eq!(said.lines().filter(|line| line.starts_with("ok  ")).count(), STEPS);
    assert!(!fs::read_to_string(folder.path().join("src/lib.rs")).unwrap().contains("TODO"));

    fs::copy(root().join("rustfmt.toml"), folder.path().join("rustfmt.toml")).unwrap();
    for lint in [&["fmt", "--check"][..], &["clippy", "--all-targets", "--", "-D", "warnings"]] {
        let (passed, said) = cargo(folder.path(), lint);
        assert!(passed, "{said}");
    }
}

#[test]
fn a_folder_with_files_is_left_alone() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("README.md"), "mine").unwrap();

    let output = example("workshop").arg(folder.path()).output().unwrap();

    assert_eq!(output.status.code(), Some(1));
    assert_mentions(text(&output.stderr), &["has files in it"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("README.md")).unwrap(), "mine");
}

#[test]
fn a_mistake_in_the_command_is_named() {
    for (arguments, cause) in [
        (&[][..], "which folder"),
        (&["--step", "12", "a"], "from 1 to 11"),
        (&["--solve", "a"], "no option --solve"),
        (&["a", "b"], "only one folder"),
    ] {
        let output = example("workshop").args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_mentions(text(&output.stderr), &[cause]);
    }
}

#[test]
fn node_prints_what_is_recorded_for_the_workshops_own_programs() {
    if !has_node("running the workshop's programs") {
        return;
    }
    let files = fs::read_dir(root().join("examples/workshop/crate/tests/programs")).unwrap();
    let programs = files.map(|file| file.unwrap().path());
    for program in programs.filter(|path| path.extension().unwrap() == "js") {
        let output = node().arg(&program).output().unwrap();
        let recorded = fs::read_to_string(program.with_extension("out")).unwrap();
        assert_eq!(text(&output.stdout), recorded, "{}", program.display());
    }
}

#[test]
fn the_last_page_names_files_that_exist() {
    let page = root().join("examples/workshop/crate/steps/12-the-real-thing.md");
    let page = fs::read_to_string(page).unwrap();
    let files: Vec<_> = page.split('`').filter(|code| code.ends_with(".rs")).collect();
    assert!(files.len() >= STEPS);
    for file in files {
        assert!(root().join("jsloop/src").join(file).exists(), "{file}");
    }
}
