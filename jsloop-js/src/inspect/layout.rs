//! Decides whether an object's entries share a line, get one each, or form columns.

use unicode_width::UnicodeWidthStr;

use super::colour::visible;
use super::options::Options;

/// The `", "` after an entry.
const SEPARATOR: usize = 2;

pub struct Layout<'o, 'js> {
    pub options: &'o Options<'js>,
    pub indent: usize,
}

impl Layout<'_, '_> {
    /// `base` stands before the opening bracket, as a function's name or an error's stack does.
    pub fn join(
        &self,
        base: &str,
        open: &str,
        entries: &[String],
        close: char,
        may_share: bool,
    ) -> String {
        let gap = if base.is_empty() { "" } else { " " };
        let line = format!("\n{}", " ".repeat(self.indent));
        let lines = || entries.join(&format!(",{line}  "));
        if self.options.compact.is_none() {
            // The older layout keeps the brackets on the first and last entries' lines.
            return if self.fits(entries, base, 0) {
                format!("{open}{gap}{base} {} {close}", entries.join(", "))
            } else if base.is_empty() && open.len() == 1 {
                format!("{open} {} {close}", lines())
            } else {
                format!("{open}{gap}{base}{line}  {} {close}", lines())
            };
        }
        // Node keeps ten spare.
        let taken = entries.len() + self.indent + units(open) + units(base) + 10;
        if may_share
            && self.fits(entries, base, taken)
            && !entries.iter().any(|entry| entry.contains('\n'))
        {
            return format!("{base}{gap}{open} {} {close}", entries.join(", "));
        }
        format!("{base}{gap}{open}{line}  {}{line}{close}", lines())
    }

    /// Whether `entries` fit on a line of which some is already `taken`.
    fn fits(&self, entries: &[String], base: &str, taken: usize) -> bool {
        let needed: usize = entries.iter().map(|entry| units(entry) + 1).sum();
        (needed + taken) as f64 <= self.options.break_length && !base.contains('\n')
    }

    /// Gathers short entries of like width into rows, aiming for a block that looks square.
    pub fn columns(&self, mut entries: Vec<String>, align_right: bool) -> Vec<String> {
        let is_cut = entries.len() as f64 > self.options.max_array_length;
        let cells = &entries[..entries.len() - usize::from(is_cut)];
        let widths: Vec<usize> = cells.iter().map(|cell| width(cell)).collect();
        let count = self.column_count(&widths, entries.len());
        if count <= 1 {
            return entries;
        }
        let widest = |column| widths.iter().skip(column).step_by(count).copied().max().unwrap_or(0);
        let column_widths: Vec<usize> = (0..count).map(widest).collect();
        let row = |cells: &[String]| {
            let mut row = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let padding = " ".repeat(column_widths[column] - width(cell));
                row += &match (align_right, column + 1 == cells.len()) {
                    (true, false) => format!("{padding}{cell}, "),
                    (true, true) => format!("{padding}{cell}"),
                    (false, false) => format!("{cell}, {padding}"),
                    (false, true) => cell.clone(),
                };
            }
            row
        };
        let mut rows: Vec<String> = cells.chunks(count).map(row).collect();
        rows.extend(entries.pop().filter(|_| is_cut));
        rows
    }

    fn column_count(&self, widths: &[usize], entries: usize) -> usize {
        /// A character is about this many times as high as it is wide.
        const ASPECT: f64 = 2.5;
        let widest = widths.iter().copied().max().unwrap_or(0);
        let cell = (widest + SEPARATOR) as f64;
        let total = (widths.iter().sum::<usize>() + widths.len() * SEPARATOR) as f64;
        let room = self.options.break_length - self.indent as f64;
        if cell * 3.0 >= room || (total / cell <= 5.0 && widest > 6) {
            return 1;
        }
        let slack = (cell - total / entries as f64).sqrt();
        let biased = (cell - 3.0 - slack).max(1.0);
        let square = ((ASPECT * biased * widths.len() as f64).sqrt() / biased).round();
        let levels = self.options.compact.unwrap_or(0.0);
        square.min((room / cell).floor()).min(levels * 4.0).min(15.0) as usize
    }
}

/// Node measures a line in UTF-16 units.
fn units(text: &str) -> usize {
    visible(text).map(|piece| piece.encode_utf16().count()).sum()
}

/// The columns that `text` takes in a terminal. Control characters take none.
pub fn width(text: &str) -> usize {
    visible(text).flat_map(|piece| piece.split(char::is_control)).map(UnicodeWidthStr::width).sum()
}

/// Indents every line but the first.
pub fn indent_rest(text: &str, indent: usize) -> String {
    text.replace('\n', &format!("\n{}", " ".repeat(indent)))
}
