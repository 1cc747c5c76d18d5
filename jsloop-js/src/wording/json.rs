//! Finds the first mistake in JSON text, and words it as V8 does.

pub fn mistake(text: &str) -> Option<String> {
    Scanner { text: text.chars().collect(), at: 0 }.document().err()
}

struct Scanner {
    text: Vec<char>,
    at: usize,
}

enum Open {
    Array,
    Object,
}

type Scanned = Result<(), String>;

impl Scanner {
    fn document(&mut self) -> Scanned {
        self.value()?;
        self.skip_space();
        self.peek().map_or(Ok(()), |_| {
            Err(format!("Unexpected non-whitespace character after JSON{}", self.place()))
        })
    }

    fn peek(&self) -> Option<char> {
        self.text.get(self.at).copied()
    }

    fn eat(&mut self, choices: &str) -> bool {
        let found = self.peek().is_some_and(|next| choices.contains(next));
        self.at += usize::from(found);
        found
    }

    fn skip_space(&mut self) {
        while self.eat(" \t\r\n") {}
    }

    fn token(&mut self, choices: &str) -> bool {
        self.skip_space();
        self.eat(choices)
    }

    fn require(&self, holds: bool, complaint: &str) -> Scanned {
        if holds { Ok(()) } else { Err(format!("{complaint} in JSON{}", self.place())) }
    }

    /// Does not recurse, because the text can be nested deeper than the stack is.
    fn value(&mut self) -> Scanned {
        let mut open = Vec::new();
        loop {
            if self.token("{") {
                if !self.token("}") {
                    self.name("Expected property name or '}'")?;
                    open.push(Open::Object);
                    continue;
                }
            } else if self.token("[") {
                if !self.token("]") {
                    open.push(Open::Array);
                    continue;
                }
            } else {
                self.primitive()?;
            }
            self.close_or_continue(&mut open)?;
            if open.is_empty() {
                return Ok(());
            }
        }
    }

    /// From the end of one value to the start of the next, or to the end of all that is open.
    fn close_or_continue(&mut self, open: &mut Vec<Open>) -> Scanned {
        while let Some(innermost) = open.last() {
            let (end, complaint) = match (innermost, self.token(",")) {
                (Open::Array, true) => return Ok(()),
                (Open::Object, true) => return self.name("Expected double-quoted property name"),
                (Open::Array, false) => ("]", "Expected ',' or ']' after array element"),
                (Open::Object, false) => ("}", "Expected ',' or '}' after property value"),
            };
            let found = self.eat(end);
            self.require(found, complaint)?;
            open.pop();
        }
        Ok(())
    }

    fn primitive(&mut self) -> Scanned {
        match self.peek() {
            Some('"') => {
                self.at += 1;
                self.string()
            }
            Some('-' | '0'..='9') => self.number(),
            first => {
                let word =
                    ["true", "false", "null"].into_iter().find(|it| it.chars().next() == first);
                let is_whole = word.is_some_and(|word| {
                    word.split("").filter(|it| !it.is_empty()).all(|it| self.eat(it))
                });
                if is_whole { Ok(()) } else { Err(self.unexpected()) }
            }
        }
    }

    /// A property's name and its colon.
    fn name(&mut self, complaint: &str) -> Scanned {
        let found = self.token("\"");
        self.require(found, complaint)?;
        self.string()?;
        let found = self.token(":");
        self.require(found, "Expected ':' after property name")
    }

    /// From just after the opening quote.
    fn string(&mut self) -> Scanned {
        while !self.eat("\"") {
            self.require(self.peek().is_some(), "Unterminated string")?;
            self.require(self.peek() >= Some(' '), "Bad control character in string literal")?;
            if !self.eat("\\") {
                self.at += 1;
            } else if self.peek().is_none() {
                return Err(self.unexpected());
            } else if self.eat("u") {
                let found = (0..4).all(|_| self.eat("0123456789abcdefABCDEF"));
                self.require(found, "Bad Unicode escape")?;
            } else {
                let found = self.eat("\"\\/bfnrt");
                self.require(found, "Bad escaped character")?;
            }
        }
        Ok(())
    }

    fn digits(&mut self, complaint: &str) -> Scanned {
        let start = self.at;
        while self.eat("0123456789") {}
        self.require(self.at > start, complaint)
    }

    fn number(&mut self) -> Scanned {
        self.eat("-");
        if self.eat("0") {
            self.require(
                !self.peek().is_some_and(|next| next.is_ascii_digit()),
                "Unexpected number",
            )?;
        } else {
            self.digits("No number after minus sign")?;
        }
        if self.eat(".") {
            self.digits("Unterminated fractional number")?;
        }
        if self.eat("eE") {
            self.eat("+-");
            self.digits("Exponent part is missing a number")?;
        }
        Ok(())
    }

    fn place(&self) -> String {
        let units = |text: &[char]| text.iter().map(|letter| letter.len_utf16()).sum::<usize>();
        let before = &self.text[..self.at];
        let lines = before.split(|&letter| letter == '\n');
        let column = lines.clone().next_back().map_or(0, units) + 1;
        format!(" at position {} (line {} column {column})", units(before), lines.count())
    }

    /// Quotes a short text whole, and a longer one for ten characters on each side.
    fn unexpected(&self) -> String {
        const CONTEXT: usize = 10;
        let Some(token) = self.peek() else { return "Unexpected end of JSON input".to_owned() };
        let whole = String::from_iter(&self.text);
        if ["undefined", "NaN", "Infinity", "[object Object]"].contains(&whole.as_str()) {
            return format!("\"{whole}\" is not valid JSON");
        }
        let is_short = self.text.len() <= 2 * CONTEXT;
        let cut_start = !is_short && self.at >= CONTEXT;
        let cut_end = !is_short && self.at < self.text.len() - CONTEXT;
        let start = if cut_start { self.at - CONTEXT } else { 0 };
        let end = if cut_end { self.at + CONTEXT } else { self.text.len() };
        let dots = |cut| if cut { "..." } else { "" };
        let near = String::from_iter(&self.text[start..end]);
        format!(
            "Unexpected token '{token}', {}\"{near}\"{} is not valid JSON",
            dots(cut_start),
            dots(cut_end)
        )
    }
}
