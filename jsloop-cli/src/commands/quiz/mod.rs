//! `jsloop quiz`: guess the order, then see the rule that you missed.
//!
//! Nothing here knows an answer. The program is run, and the trace of that run marks the guess.

mod choices;

use std::io::{self, IsTerminal};

use clap::Args;
use jsloop::Stream;
use jsloop::explain::{STEP_LIMIT, Trace};
use jsloop_js::{Options, Program};
use jsloop_lessons::Lesson;
use jsloop_playground::puzzle;

use super::explain::{confirm_races, record};
use crate::terminal::{self, print_view};
use choices::Choices;

#[derive(Args)]
pub struct QuizArgs {
    /// A lesson from --list [default: a new puzzle]
    #[arg(conflicts_with_all = ["seed", "level"])]
    lesson: Option<String>,

    /// 1 timers and promises, 2 nesting, 3 async functions, 4 Node's own queues, 5 hidden ticks
    #[arg(long, default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=puzzle::LEVELS.len() as i64))]
    level: u8,

    /// Which puzzle of that level [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Name the lessons
    #[arg(long, exclusive = true)]
    list: bool,
}

/// A program that has been run, and not yet shown.
struct Question {
    heading: String,
    program: Program,
    trace: Trace,
    /// What to say once the answer is out.
    afterwards: String,
}

/// The exit code is 0 for a right answer, and 1 for a wrong one.
pub fn main(args: &QuizArgs) -> Result<i32, String> {
    if args.list {
        say(&list());
        return Ok(0);
    }
    let question = jsloop_js::on_big_stack(|| match &args.lesson {
        Some(name) => Question::from_lesson(name),
        None => Ok(Question::generate(
            args.level,
            args.seed.unwrap_or_else(|| fastrand::u64(..100_000)),
        )),
    })?;
    let printed = question.printed();
    let choices = Choices::new(printed.iter().map(|&(_, text)| text));
    say(&format!("{}\n\n{}\n{choices}", question.heading, numbered(&question.program.source)));
    let guess = ask(&choices)?;
    let is_right = question.mark(&printed, &guess)?;
    say(&format!("\n{}\n", textwrap::fill(&question.afterwards, 100)));
    Ok(i32::from(!is_right))
}

fn say(text: &str) {
    terminal::write(Stream::Stdout, text);
}

/// The lessons that have an order to guess.
fn lessons() -> impl Iterator<Item = &'static Lesson> {
    jsloop_lessons::all().filter(|lesson| {
        let has_an_order = lesson.outputs(lesson.host).any(|output| output.lines().count() > 1);
        lesson.playable().is_some() && has_an_order
    })
}

fn list() -> String {
    let width = lessons().map(|lesson| lesson.name.len()).max().unwrap_or(0);
    lessons().map(|lesson| format!("{:width$}  {}\n", lesson.name, lesson.title())).collect()
}

fn numbered(source: &str) -> String {
    let line =
        |(index, text)| format!("{:>4} │ {text}", index + 1usize).trim_end().to_owned() + "\n";
    source.lines().enumerate().map(line).collect()
}

/// Reads a whole guess, which may come on one line or on many.
fn ask<'a>(choices: &Choices<'a>) -> Result<Vec<&'a str>, String> {
    let is_person = io::stdin().is_terminal();
    let mut guess = Vec::new();
    say("\nYour order: ");
    for line in io::stdin().lines() {
        let line = line.map_err(|error| format!("cannot read your answer: {error}"))?;
        match choices.extend(&mut guess, &line) {
            Ok(0) => {
                say(if is_person { "\n" } else { "\n\n" });
                return Ok(guess);
            }
            Ok(left) if is_person => say(&format!("{left} more: ")),
            Ok(_) => {}
            Err(why) if is_person => say(&format!("{why}. Try that again: ")),
            Err(why) => {
                say("\n");
                return Err(why);
            }
        }
    }
    say("\n");
    Err(format!("the answer ended after {} of {} lines", guess.len(), choices.len()))
}

impl Question {
    fn new(heading: String, program: Program, options: Options, afterwards: String) -> Self {
        let options = Options { sandbox: true, ..options };
        let silent = jsloop::EventLoop::builder().output(|_, _| {});
        let (_, mut trace) = record(&program, &options, STEP_LIMIT, silent);
        confirm_races(&mut trace, &program, &options);
        Self { heading, program, trace, afterwards }
    }

    fn from_lesson(name: &str) -> Result<Self, String> {
        let found = lessons().find(|lesson| lesson.name == name);
        let Some((lesson, source)) = found.and_then(|lesson| Some((lesson, lesson.playable()?)))
        else {
            return Err(format!(
                "there is no quiz called {name:?}: `jsloop quiz --list` names them"
            ));
        };
        let options = Options {
            host: Some(lesson.host.name().parse()?),
            clicks: lesson
                .clicks
                .iter()
                .map(|&ms| jsloop_js::Click { ms: ms.into(), selector: None })
                .collect(),
            ..crate::system::options()
        };
        let mut heading = match lesson.host {
            jsloop_lessons::Host::Node => format!("{name}: this runs in Node."),
            jsloop_lessons::Host::NodeEsm => format!("{name}: this runs in Node, as an ES module."),
            jsloop_lessons::Host::Browser => format!("{name}: this runs in a browser."),
        };
        heading.extend(
            lesson.clicks.iter().map(|ms| format!(" The user clicks the button at {ms} ms.")),
        );
        let mut afterwards = format!("{}. {}", lesson.title(), lesson.explanation());
        if let Some(next) = lessons().skip_while(|lesson| lesson.name != name).nth(1) {
            afterwards += &format!("\n\nNext: jsloop quiz {}", next.name);
        }
        Ok(Self::new(heading, Program::new(&format!("{name}.js"), source), options, afterwards))
    }

    fn generate(level: u8, seed: u64) -> Self {
        let options = crate::system::options();
        let source = puzzle::generate(level, seed, options.system.clone());
        Self::new(
            format!("Level {level}, seed {seed}: this runs in Node."),
            Program::new("puzzle.js", &source),
            options,
            format!("This puzzle again: jsloop quiz --level {level} --seed {seed}"),
        )
    }

    /// Each line of stdout, with its index in the trace's console.
    fn printed(&self) -> Vec<(usize, &str)> {
        let prints = self.trace.console.iter().enumerate().filter(|(_, print)| !print.stderr);
        prints
            .flat_map(|(index, print)| print.text.lines().map(move |text| (index, text)))
            .collect()
    }

    /// Says whether a guess is right, and if not, where it first goes wrong and why.
    fn mark(&self, printed: &[(usize, &str)], guess: &[&str]) -> Result<bool, String> {
        let mut unused = printed.to_vec();
        let mut take = |line| Some(unused.remove(unused.iter().position(|it| it.1 == line)?).0);
        let mut prints = Vec::new();
        for print in guess.iter().filter_map(|&line| take(line)) {
            // One print can be several lines.
            if !prints.contains(&print) {
                prints.push(print);
            }
        }
        let marks = self.trace.check_guess(&prints)?;
        let lines = prints.iter().flat_map(|&print| self.trace.console[print].text.lines());
        if marks.right && lines.eq(guess.iter().copied()) {
            let race =
                |when| format!(" This program has a race, and it prints your order if {when}.");
            say(&textwrap::fill(
                &format!("Right!{}\n", marks.when.map_or(String::new(), race)),
                100,
            ));
            return Ok(true);
        }
        match marks.places.iter().find_map(|mark| mark.pair) {
            Some((first, second)) => {
                let [a, b] = [first, second].map(|print| &self.trace.console[print].text);
                say(&format!("Not quite. \"{a}\" comes before \"{b}\".\n\n"));
                print_view(self.trace.why(first, second)?.display(&self.trace));
            }
            None => say("Not quite. The lines of one print stay together, in their order.\n"),
        }
        say("\nThe program prints:\n");
        printed.iter().for_each(|(_, text)| say(&format!("    {text}\n")));
        Ok(false)
    }
}
