//! The lines to put in order, and how a user names them.

use std::fmt;

pub struct Choices<'a> {
    /// In an order that gives nothing away.
    lines: Vec<&'a str>,
    /// A line that is one short word is its own name. Otherwise they all go by number.
    are_words: bool,
}

impl<'a> Choices<'a> {
    pub fn new(printed: impl Iterator<Item = &'a str>) -> Self {
        let printed: Vec<_> = printed.collect();
        let mut lines = printed.clone();
        lines.sort_unstable();
        let are_words =
            lines.iter().all(|line| (1..=3).contains(&line.len()) && !line.contains(is_gap));
        // Some lessons number their lines, so sorting alone could show the answer.
        if !are_words || lines == printed {
            fastrand::Rng::with_seed(1).shuffle(&mut lines);
        }
        Self { lines, are_words }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Adds what one line of input names to a guess, and says how many are still missing. The input
    /// is a printed line in full, or a list of names. After an error the guess is as it was.
    pub fn extend(&self, guess: &mut Vec<&'a str>, input: &str) -> Result<usize, String> {
        let input = input.trim_start_matches('\u{feff}').trim();
        let named = match self.lines.iter().find(|line| line.trim() == input) {
            Some(&line) => vec![line],
            None => self.named(input)?,
        };
        let longer = [&guess[..], &named].concat();
        let times =
            |lines: &[&str], line: &str| lines.iter().filter(|&&other| other == line).count();
        if let Some(line) =
            named.iter().find(|line| times(&longer, line) > times(&self.lines, line))
        {
            return Err(format!("\"{line}\" is in your answer more often than it is printed"));
        }
        *guess = longer;
        Ok(self.len() - guess.len())
    }

    fn named(&self, input: &str) -> Result<Vec<&'a str>, String> {
        let mut lines = Vec::new();
        for word in input.split(is_gap).filter(|word| !word.is_empty()) {
            // Names of one letter or digit need no gaps between them.
            let letters = word.split_inclusive(|_| true).map(|letter| self.find(letter));
            let found = self.find(word).map(|line| vec![line]).or_else(|| letters.collect());
            lines.extend(found.ok_or_else(|| format!("{word:?} is not one of the lines"))?);
        }
        Ok(lines)
    }

    fn find(&self, name: &str) -> Option<&'a str> {
        if !self.are_words {
            return self.lines.get(name.parse::<usize>().ok()?.checked_sub(1)?).copied();
        }
        let exact = self.lines.iter().find(|&&line| line == name);
        exact.or_else(|| self.lines.iter().find(|line| line.eq_ignore_ascii_case(name))).copied()
    }
}

/// People write an order as a list, an array or a chain of arrows.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;>→-'\"[]().".contains(letter)
}

impl fmt::Display for Choices<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.are_words {
            return writeln!(out, "In which order does it print {}?", self.lines.join(" "));
        }
        writeln!(out, "In which order does it print these lines? Answer with their numbers.\n")?;
        let mut lines = self.lines.iter().enumerate();
        lines.try_for_each(|(index, line)| writeln!(out, "{:>4})  {line}", index + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::Choices;

    fn guess<'a>(printed: &[&'a str], inputs: &[&str]) -> Result<Vec<&'a str>, String> {
        let (choices, mut guess) = (Choices::new(printed.iter().copied()), Vec::new());
        inputs.iter().try_for_each(|input| choices.extend(&mut guess, input).map(drop))?;
        Ok(guess)
    }

    #[test]
    fn short_lines_are_their_own_names() {
        for inputs in [
            &["B A C"][..],
            &["b,a, c"],
            &["bac\r"],
            &["B", "", "A C"],
            &["B -> A → C."],
            &["['B', 'A', 'C']"],
        ] {
            assert_eq!(guess(&["A", "C", "B"], inputs).unwrap(), ["B", "A", "C"], "{inputs:?}");
        }
    }

    #[test]
    fn long_lines_go_by_number_or_in_full() {
        let printed = ["2 first", "1 second"];
        assert_eq!(guess(&printed, &["1 second", "2 first"]).unwrap(), ["1 second", "2 first"]);
        let mut reversed = guess(&printed, &["2 1"]).unwrap();
        reversed.reverse();
        assert_eq!(guess(&printed, &["12"]).unwrap(), reversed);
    }

    #[test]
    fn a_line_may_be_named_as_often_as_it_is_printed() {
        assert_eq!(guess(&["A", "B", "A"], &["A A B"]).unwrap(), ["A", "A", "B"]);
        assert!(guess(&["A", "B", "A"], &["B B"]).unwrap_err().contains("more often"));
        assert!(guess(&["A", "B"], &["A Z"]).unwrap_err().contains("\"Z\" is not one"));
        assert!(guess(&["long line", "other"], &["0"]).is_err());
    }
}
