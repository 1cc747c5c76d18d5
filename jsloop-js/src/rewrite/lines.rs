//! Lines and columns of a text.

use std::cell::OnceCell;

/// A text, and where its lines start. Lines and columns count from 1.
pub(crate) struct Lines {
    pub text: String,
    /// Worked out on first use, since most files are never asked for a position.
    starts: OnceCell<Vec<u32>>,
    /// The bytes that continue a character. With these a column is found without counting, even on
    /// a minified line.
    inner_bytes: OnceCell<Vec<u32>>,
}

impl Lines {
    pub fn new(text: String) -> Self {
        Self { text, starts: OnceCell::new(), inner_bytes: OnceCell::new() }
    }

    fn starts(&self) -> &[u32] {
        self.starts.get_or_init(|| {
            let breaks = self.text.match_indices(['\n', '\r', '\u{2028}', '\u{2029}']);
            let breaks = breaks.filter(|&(at, _)| !self.text[at..].starts_with("\r\n"));
            std::iter::once(0).chain(breaks.map(|(at, mark)| (at + mark.len()) as u32)).collect()
        })
    }

    /// The byte at which a line starts, or the end of the text if there is no such line.
    pub fn start(&self, line: u32) -> u32 {
        let start = self.starts().get(line.saturating_sub(1) as usize);
        start.copied().unwrap_or(self.text.len() as u32)
    }

    /// The line of a byte, and its column in characters.
    pub fn position(&self, offset: u32) -> (u32, u32) {
        let line = self.starts().partition_point(|&start| start <= offset) as u32;
        (line, self.characters_before(offset) - self.characters_before(self.start(line)) + 1)
    }

    fn characters_before(&self, offset: u32) -> u32 {
        let inner_bytes = self.inner_bytes.get_or_init(|| {
            let bytes = 0..self.text.len() as u32;
            bytes.filter(|&at| !self.text.is_char_boundary(at as usize)).collect()
        });
        offset - inner_bytes.partition_point(|&at| at < offset) as u32
    }
}
