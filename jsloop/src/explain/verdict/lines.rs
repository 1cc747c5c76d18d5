//! Which printed line does a user mean by some text?

use crate::explain::model::Trace;
use crate::explain::words::{escaped, excerpt};

impl Trace {
    /// The line with this text, other than `taken` if there is a choice.
    pub(super) fn find_line(&self, text: &str, taken: Option<usize>) -> Result<usize, String> {
        let lines = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.console.len()).filter(|&line| matches(&self.console[line].text)).collect()
        };
        let quote = |text: &str| format!("\"{}\"", escaped(&excerpt(text)));
        let some_of = |lines: &[usize]| {
            let mut texts = Vec::new();
            for quoted in lines.iter().map(|&line| quote(&self.console[line].text)) {
                match texts.len() {
                    _ if texts.contains(&quoted) => {}
                    8 => return texts.join(", ") + ", …",
                    _ => texts.push(quoted),
                }
            }
            texts.join(", ")
        };
        let mut found = lines(&|line| line == text || line.lines().any(|line| line == text));
        if found.is_empty() {
            found = lines(&|line| line.contains(text));
            if found.windows(2).any(|two| self.console[two[0]].text != self.console[two[1]].text) {
                return Err(format!("{} could be any of {}", quote(text), some_of(&found)));
            }
        }
        if let Some(&line) = found.iter().find(|&&line| Some(line) != taken).or(found.first()) {
            return Ok(line);
        }
        let all = lines(&|_| true);
        let printed = if all.is_empty() { "nothing".to_owned() } else { some_of(&all) };
        Err(format!("{} was not printed. The program printed {printed}", quote(text)))
    }
}
