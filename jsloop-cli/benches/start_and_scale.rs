//! `jsloop run` beside `node`: the CPU time of the whole process, from start to exit.
//!
//! `cargo bench -p jsloop-cli --bench start_and_scale [-- NAME..]`, with Node 24 on the path. Under
//! `cargo test --benches`, or with `-- --test`, it only checks that everything runs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use wait4::Wait4;

const ARTICLE_EXAMPLES: [&str; 3] = ["await_null", "drain_order", "microtask_queue"];

/// The files of `programs/`, each with its `N`. Every one also runs at ten times that.
const PROGRAMS: [(&str, u32); 13] = [
    ("recursion", 1_000_000),
    ("typed_arrays", 1_000_000),
    ("sorting", 100_000),
    ("maps", 100_000),
    ("strings", 100_000),
    ("json", 50_000),
    ("classes", 200_000),
    ("awaits", 100_000),
    ("chains", 100_000),
    ("promise_all", 50_000),
    ("async_generators", 20_000),
    ("timers", 20_000),
    ("printing", 10_000),
];

struct Bench {
    /// Whether to run everything once, at a size that takes no time.
    is_tiny: bool,
    /// The rows that were asked for. None means all.
    names: Vec<String>,
    folder: PathBuf,
}

fn main() {
    let (flags, names): (Vec<_>, _) = std::env::args().skip(1).partition(|it| it.starts_with('-'));
    let has = |flag| flags.iter().any(|it| it == flag);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("start_and_scale");
    fs::create_dir_all(&folder).expect("the target folder is writable");
    let bench = Bench { is_tiny: has("--test") || !has("--bench"), names, folder };
    println!("Times are CPU milliseconds, the median of several runs.");
    bench.start_up();
    bench.programs();
    bench.large_inputs();
}

impl Bench {
    fn start_up(&self) {
        header("Start-up | jsloop | node | node ÷ jsloop");
        for name in ARTICLE_EXAMPLES.into_iter().filter(|name| self.wants(name)) {
            let source = jsloop_lessons::find(name).and_then(|lesson| lesson.javascript());
            let file = self.save("main.cjs", source.expect("the lesson has a twin"));
            let [ours, node] = self.race(&file, 31);
            println!("| {name} | {ours:.1} | {node:.1} | {:.1} |", node / ours);
        }
    }

    fn programs(&self) {
        header(
            "Program | N | jsloop | node | jsloop ÷ node | jsloop at 10 N | growth | ÷ node at 10 N",
        );
        let mut ratios = Vec::new();
        for (name, size) in PROGRAMS.into_iter().filter(|(name, _)| self.wants(name)) {
            let [ours, node] = self.race(&self.program(name, size), 5);
            let [ours_large, node_large] = self.race(&self.program(name, 10 * size), 3);
            let (ratio, ratio_large, growth) =
                (ours / node, ours_large / node_large, ours_large / ours);
            println!(
                "| {name} | {size} | {ours:.0} | {node:.0} | {ratio:.1} | {ours_large:.0} | {growth:.1} | {ratio_large:.1} |"
            );
            ratios.push([ratio, ratio_large]);
        }
        let [mean, mean_large] = [0, 1].map(|column| {
            (ratios.iter().map(|it| it[column].ln()).sum::<f64>() / ratios.len() as f64).exp()
        });
        println!("| geometric mean | | | | {mean:.1} | | | {mean_large:.1} |");
    }

    fn large_inputs(&self) {
        header("Input | N | jsloop | jsloop at 10 N | growth");
        let row = |name, size: u32, host, make: &dyn Fn(u32) -> PathBuf| {
            if self.wants(name) {
                let [small, large] = [size, 10 * size].map(|size| {
                    let file = make(size);
                    median(
                        (0..self.runs(3))
                            .map(|_| self.time(jsloop(&file).args(["--host", host])).0)
                            .collect(),
                    )
                });
                println!("| {name} | {size} | {small:.0} | {large:.0} | {:.1} |", large / small);
            }
        };
        row("elements", 1000, "browser", &|size| self.program("elements", size));
        row("appends", 300_000, "node", &|size| self.program("appends", size));
        row("variables", 1500, "node", &|size| self.variables(size));
        row("modules", 500, "esm", &|size| self.modules(size));
    }

    fn wants(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|it| it == name)
    }

    fn runs(&self, runs: usize) -> usize {
        if self.is_tiny { 1 } else { runs }
    }

    fn size(&self, size: u32) -> u32 {
        if self.is_tiny { 20 } else { size }
    }

    fn save(&self, name: &str, source: &str) -> PathBuf {
        let file = self.folder.join(name);
        fs::write(&file, source).expect("the target folder is writable");
        file
    }

    fn program(&self, name: &str, size: u32) -> PathBuf {
        let file = format!("{}/benches/programs/{name}.js", env!("CARGO_MANIFEST_DIR"));
        let source = fs::read_to_string(file).expect("the program exists");
        self.save("main.cjs", &format!("const N = {};\n{source}", self.size(size)))
    }

    /// One scope with many constants.
    fn variables(&self, size: u32) -> PathBuf {
        let declare = |id| format!("const value{id} = Math.abs({id});\n");
        self.save("main.cjs", &(0..self.size(size)).map(declare).collect::<String>())
    }

    /// A tree of modules, in which each imports two others.
    fn modules(&self, size: u32) -> PathBuf {
        let size = self.size(size);
        for id in 1..=size {
            let (mut imports, mut sum) = (String::new(), String::from("1"));
            for child in [2 * id, 2 * id + 1].into_iter().filter(|&child| child <= size) {
                imports += &format!("import {{ count as count{child} }} from './{child}.mjs';\n");
                sum += &format!(" + count{child}()");
            }
            self.save(&format!("{id}.mjs"), &format!("{imports}export const count = () => {sum};"));
        }
        self.save("main.mjs", "import { count } from './1.mjs'; console.log(count());")
    }

    /// The median times of jsloop and Node, which take turns and must print the same.
    fn race(&self, file: &Path, runs: usize) -> [f64; 2] {
        let pair = |_| {
            let (ours, printed) = self.time(&mut jsloop(file));
            let (node, expected) = self.time(Command::new("node").arg(file));
            assert!(printed == expected, "the outputs differ");
            (ours, node)
        };
        let (ours, node) = (0..self.runs(runs)).map(pair).unzip();
        [median(ours), median(node)]
    }

    /// Its CPU milliseconds, on all threads, and its output.
    fn time(&self, command: &mut Command) -> (f64, Vec<u8>) {
        let output = self.folder.join("output.txt");
        command.stdout(File::create(&output).expect("the target folder is writable"));
        let ended = command.spawn().and_then(Wait4::wait4);
        let ended = ended.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        assert!(ended.status.success(), "{command:?} failed");
        let time =
            (ended.rusage.utime + ended.rusage.stime).div_duration_f64(Duration::from_millis(1));
        (time, fs::read(output).expect("it was just written"))
    }
}

/// The larger sizes are past the limits that stop an endless program.
fn jsloop(file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jsloop"));
    command.args(["run", "--max-jobs", "0", "--max-tasks", "0"]).arg(file);
    command
}

fn header(columns: &str) {
    println!("\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
