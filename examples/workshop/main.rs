//! Writes the workshop: a small crate in which you build an event loop of your own.
//!
//! The finished loop is `crate/src/lib.rs`. The exercises are cut from it as it is written out.

mod cut;
mod files;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

const STEPS: usize = 11;
const USAGE: &str = "\
Usage: cargo run --example workshop -- [--solved | --step N] DIR

Writes a crate into DIR, which must be new or empty.
  --solved  with every step solved
  --step N  with the steps before N solved";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    if arguments.iter().any(|argument| argument == "--help" || argument == "-h") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let (folder, first_step) = match parse(arguments) {
        Ok(parsed) => parsed,
        Err(mistake) => {
            eprintln!("error: {mistake}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    if let Err(error) = write(&folder, first_step) {
        eprintln!("error: cannot write the workshop into {}: {error}", folder.display());
        return ExitCode::FAILURE;
    }
    println!(
        "The workshop is in {}. Read its README.md, and run `cargo test` there.",
        folder.display()
    );
    ExitCode::SUCCESS
}

/// The folder, and the first step that is left for the learner.
fn parse(arguments: Vec<std::ffi::OsString>) -> Result<(PathBuf, usize), String> {
    let (mut folder, mut first_step) = (None, 1);
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("--solved") => first_step = STEPS + 1,
            Some("--step") => {
                first_step = (arguments.next())
                    .and_then(|step| step.to_str()?.parse().ok())
                    .filter(|step| (1..=STEPS).contains(step))
                    .ok_or(format!("--step takes a number from 1 to {STEPS}"))?;
            }
            Some(flag) if flag.starts_with('-') => {
                return Err(format!("there is no option {flag}"));
            }
            Some("") => return Err("the folder's name is empty".to_owned()),
            _ if folder.is_some() => return Err("give only one folder".to_owned()),
            _ => folder = Some(PathBuf::from(argument)),
        }
    }
    Ok((folder.ok_or("say which folder to write into")?, first_step))
}

fn write(folder: &Path, first_step: usize) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if fs::read_dir(folder)?.next().is_some() {
        return Err(io::Error::other("it has files in it, and they might be your work"));
    }
    for (name, text) in files::all(first_step) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().expect("it is inside the folder"))?;
        fs::write(path, text)?;
    }
    Ok(())
}
