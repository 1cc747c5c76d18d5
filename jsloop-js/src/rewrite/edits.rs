//! Applies edits to a text, and finds the way back from a position in the result.

use oxc_span::Span;

use super::facts::Mark;
use super::lines::Lines;

/// Puts `text` in the place of `span`, which is empty for an insertion.
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
    /// A mark, and how many bytes before the end of `text` the engine will report it.
    pub mark: Option<(Mark, u32)>,
}

/// A position that the engine reported, in the user's terms.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// A byte of the original text.
    pub offset: u32,
    pub mark: Option<Mark>,
}

/// The text that the engine runs.
pub(crate) struct Edited {
    pub code: Lines,
    /// Each edit's span in the code, and in the original.
    seams: Vec<(Span, Span)>,
    /// In the order of their bytes in the code.
    marks: Vec<(u32, Mark)>,
}

impl Edited {
    /// Edits at one offset keep the order in which they are given.
    pub fn new(source: &str, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| edit.span.start);
        let mut code = String::with_capacity(2 * source.len());
        let (mut seams, mut marks, mut copied) = (vec![Default::default()], Vec::new(), 0);
        for Edit { span, text, mark } in edits {
            code.push_str(&source[copied..copied.max(span.start as usize)]);
            copied = copied.max(span.end as usize);
            let start = code.len() as u32;
            code.push_str(&text);
            let end = code.len() as u32;
            seams.push((Span::new(start, end), span));
            marks.extend(mark.map(|(mark, before_end)| (end - before_end, mark)));
        }
        code.push_str(&source[copied..]);
        Self { code: Lines::new(code), seams, marks }
    }

    /// The engine counts columns in bytes. One inside an edit leads to where the edit was made.
    pub fn spot(&self, line: u32, column: u32) -> Spot {
        let at =
            (self.code.start(line) + column.saturating_sub(1)).min(self.code.text.len() as u32);
        let (new, old) = self.seams[self.seams.partition_point(|(new, _)| new.start <= at) - 1];
        // On the first line, the engine puts a bracket one column too early.
        let find = |at| self.marks.binary_search_by_key(&at, |(at, _)| *at).ok();
        let mark = find(at).or_else(|| find(at + 1).filter(|_| line == 1));
        Spot {
            offset: at.checked_sub(new.end).map_or(old.start, |past| old.end + past),
            mark: mark.map(|index| self.marks[index].1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_lead_back_past_insertions_and_replacements() {
        let edit = |start, end, text: &str| Edit {
            span: Span::new(start, end),
            text: text.to_owned(),
            mark: None,
        };
        let edited = Edited::new("é;\nawait c", vec![edit(4, 9, "(yield("), edit(0, 0, "p;")]);
        assert_eq!(edited.code.text, "p;é;\n(yield( c");
        let offsets = [(1, 5), (2, 3), (2, 9)].map(|(line, at)| edited.spot(line, at).offset);
        assert_eq!(offsets, [2, 4, 10]);
    }
}
