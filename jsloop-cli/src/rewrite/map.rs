//! The way back from a position in the rewritten text to the user's own.

/// Text and where its lines start. Lines and columns count from 1, and columns count characters.
pub struct Lines {
    text: String,
    starts: Vec<u32>,
    /// The bytes that continue a character. With these a column is found without counting, even on
    /// a minified line.
    inner_bytes: Vec<u32>,
    /// For each of those, how many characters start before it.
    continuations: Vec<u32>,
}

impl Lines {
    pub fn new(text: String) -> Self {
        let breaks = text.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']);
        let later = breaks.map(|(at, mark)| (at + mark.len()) as u32);
        let starts = std::iter::once(0).chain(later).collect();
        let inside = (0..text.len()).filter(|&at| !text.is_char_boundary(at));
        let inner_bytes: Vec<u32> = inside.map(|at| at as u32).collect();
        let continuations = (0..).zip(&inner_bytes).map(|(earlier, at)| at - earlier).collect();
        Self { text, starts, inner_bytes, continuations }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line and column of a byte.
    pub fn place(&self, offset: u32) -> (u32, u32) {
        let line = self.starts.partition_point(|&start| start <= offset);
        (line as u32, self.characters(offset) - self.characters(self.starts[line - 1]) + 1)
    }

    fn offset(&self, line: u32, column: u32) -> Option<u32> {
        let start = *self.starts.get(line.checked_sub(1)? as usize)?;
        let characters = self.characters(start) + column.checked_sub(1)?;
        Some(characters + self.continuations.partition_point(|&before| before <= characters) as u32)
    }

    /// How many characters stand before a byte.
    fn characters(&self, offset: u32) -> u32 {
        offset - self.inner_bytes.partition_point(|&at| at < offset) as u32
    }
}

/// Text, and the byte of the original before which it goes.
pub type Insertion = (u32, String);

/// A program before and after its insertions.
pub struct SourceMap {
    pub original: Lines,
    pub rewritten: Lines,
    /// Where each insertion ends in the rewritten text, and where it stands in the original.
    seams: Vec<(u32, u32)>,
}

impl SourceMap {
    /// Insertions at one offset keep the order in which they are given.
    pub(super) fn new(source: &str, mut insertions: Vec<Insertion>) -> Self {
        insertions.sort_by_key(|(offset, _)| *offset);
        let (mut text, mut seams, mut copied) = (String::new(), vec![(0, 0)], 0);
        for (offset, inserted) in insertions {
            text.push_str(&source[copied..offset as usize]);
            text.push_str(&inserted);
            copied = offset as usize;
            seams.push((text.len() as u32, offset));
        }
        text.push_str(&source[copied..]);
        Self { original: Lines::new(source.to_owned()), rewritten: Lines::new(text), seams }
    }

    /// The byte of the original at a line and column that the engine reported.
    pub fn offset(&self, line: u32, column: u32) -> Option<u32> {
        Some(self.back(self.rewritten.offset(line, column)?))
    }

    /// What the user wrote where the engine holds `piece`, such as the text of a function.
    pub fn without_probes(&self, piece: &str) -> Option<&str> {
        let start = self.rewritten.text.find(piece)? as u32;
        let end = self.back(start + piece.len() as u32);
        self.original.text.get(self.back(start) as usize..end as usize)
    }

    /// A byte inside an insertion leads to the spot where it was inserted.
    fn back(&self, offset: u32) -> u32 {
        let next = self.seams.partition_point(|&(end, _)| end <= offset);
        let (end, original) = self.seams[next - 1];
        let limit = self.seams.get(next).map_or(self.original.text.len() as u32, |seam| seam.1);
        (original + offset - end).min(limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_lead_back_past_insertions_and_wide_characters() {
        let map = SourceMap::new("é;\nb(c)", vec![(6, "<<".into()), (0, "p;".into())]);
        assert_eq!(map.rewritten.text(), "p;é;\nb(<<c)");
        assert_eq!(map.original.place(map.offset(1, 4).unwrap()), (1, 2));
        assert_eq!(map.original.place(map.offset(2, 4).unwrap()), (2, 3));
        assert_eq!(map.original.place(map.offset(2, 6).unwrap()), (2, 4));
        assert_eq!(map.without_probes("b(<<c)"), Some("b(c)"));
    }
}
