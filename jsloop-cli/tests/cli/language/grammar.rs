//! Makes random text from tables of templates.

use fastrand::Rng;

/// What may be written at a place in a program.
#[derive(Clone, Default)]
pub struct Context {
    pub is_async: bool,
    pub is_generator: bool,
    /// The labels around it, and whether each is a loop's.
    pub labels: Vec<(String, bool)>,
    /// How many more levels may nest.
    pub depth: u32,
}

pub struct Grammar {
    pub random: Rng,
    /// What to write for the hole `$NAME`.
    pub hole: fn(&mut Grammar, &str, &Context) -> String,
    counter: u32,
}

impl Grammar {
    pub fn new(seed: u64, hole: fn(&mut Grammar, &str, &Context) -> String) -> Self {
        Self { random: Rng::with_seed(seed), hole, counter: 0 }
    }

    /// Fills in one of the templates in `tables`.
    pub fn one_of(&mut self, tables: &[&[&str]], context: &Context) -> String {
        let template = self.random.choice(tables.concat()).unwrap();
        self.fill(template, context)
    }

    /// A hole is `$` and capital letters. Every `§` in a template is the same new number. What
    /// follows `label§:` may break out of it, and what follows `loop§:` may also continue it.
    pub fn fill(&mut self, template: &str, context: &Context) -> String {
        self.counter += 1;
        let number = self.counter.to_string();
        let mut inner = Context { depth: context.depth.saturating_sub(1), ..context.clone() };
        for (label, is_loop) in [("label", false), ("loop", true)] {
            if template.contains(&format!("{label}§:")) {
                inner.labels.push((format!("{label}{number}"), is_loop));
            }
        }
        let template = template.replace('§', &number);
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|it: char| it.is_ascii_uppercase());
            text += &match &piece[..piece.len() - rest.len()] {
                "" => "$".to_owned(),
                name => (self.hole)(self, name, &inner),
            };
            text += rest;
        }
        text
    }
}
