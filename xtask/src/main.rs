//! Builds that cargo alone cannot do. `cargo xtask playground` writes `playground.html`.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use libdeflater::{CompressionLvl, Compressor};

const USAGE: &str = "usage: cargo xtask playground

Writes playground.html in cargo's target folder: the whole playground in one file.";

const TARGET: &str = "wasm32-unknown-unknown";
const LINKER_FLAGS: [&str; 3] = [
    // Room for the parser, beside what JavaScript may use.
    "-zstack-size=4194304",
    "--max-memory=1073741824",
    // For the reader's time zone: see jsloop-playground/src/wasm.rs.
    "--wrap=localtime_r",
];

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    if !env::args().skip(1).eq(["playground"]) {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    }
    match playground() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn playground() -> Result<()> {
    check_tools()?;
    let folder = target_folder()?;
    build_module()?;
    let module = fs::read(folder.join(TARGET).join("playground/jsloop_playground.wasm"))?;
    let page = jsloop_playground::page::standalone(&gzip(&module)?);

    let file = folder.join("playground.html");
    fs::write(&file, &page).map_err(|error| format!("cannot write {}: {error}", file.display()))?;
    println!("Wrote {} ({:.2} MB). Open it in a browser.", file.display(), page.len() as f64 / 1e6);
    Ok(())
}

/// Names all that is missing at once, before minutes are spent on a build that would fail.
fn check_tools() -> Result<()> {
    let libraries =
        stdout_of(tool("RUSTC", "rustc").args(["--print=target-libdir", "--target", TARGET]));
    let clang = stdout_of(tool("CC_wasm32_unknown_unknown", "clang").arg("--print-targets"));
    let archiver = stdout_of(tool("AR_wasm32_unknown_unknown", "llvm-ar").arg("--version"));
    let needs = [
        (
            libraries.is_some_and(|folder| Path::new(folder.trim()).is_dir()),
            "Rust's WebAssembly target. Run `rustup target add wasm32-unknown-unknown`, or install \
             conda-forge's `rust` and `rust-std-wasm32-unknown-unknown`.",
        ),
        (
            clang.is_some_and(|targets| targets.contains("wasm32")),
            "A clang that can build WebAssembly, for the JavaScript engine. Run `apt install clang`, \
             `brew install llvm` or `winget install LLVM.LLVM`, and put it on PATH.",
        ),
        (
            archiver.is_some(),
            "llvm-ar. Run `apt install llvm`; on macOS and Windows it comes with LLVM's clang.",
        ),
    ];
    let missing: Vec<_> = needs.iter().filter(|(has, _)| !has).map(|&(_, what)| what).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("the playground needs what is missing here:\n- {}", missing.join("\n- ")).into())
}

fn target_folder() -> Result<PathBuf> {
    let json = stdout_of(cargo().args(["metadata", "--no-deps", "--format-version=1"]));
    let metadata: serde_json::Value =
        serde_json::from_str(&json.ok_or("`cargo metadata` failed")?)?;
    Ok(metadata["target_directory"].as_str().ok_or("cargo names no target folder")?.into())
}

fn build_module() -> Result<()> {
    let status = cargo()
        .args(["rustc", "--package=jsloop-playground", "--no-default-features", "--features=jobs"])
        .args(["--crate-type=cdylib", "--profile=playground", "--target", TARGET, "--"])
        .args(LINKER_FLAGS.map(|flag| format!("-Clink-arg={flag}")))
        .status()?;
    if status.success() { Ok(()) } else { Err("the WebAssembly module did not build".into()) }
}

/// libdeflate's best is a few per cent smaller than zlib's, and any browser can unpack it.
fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut packed)?;
    packed.truncate(length);
    Ok(packed)
}

fn cargo() -> Command {
    tool("CARGO", "cargo")
}

/// The program that the build will use: the one that `variable` names, or else `usual`.
fn tool(variable: &str, usual: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(usual.into()))
}

fn stdout_of(command: &mut Command) -> Option<String> {
    let output = command.stderr(Stdio::inherit()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
