//! The cells of a row, whatever its separator.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// Cuts rows into cells. Columns that are lined up with spaces have no empty cells.
pub struct Records {
    pub separator: u8,
    /// How many cells a row should have.
    pub width: usize,
    /// The column of whole answers, whose lines may have separators of their own.
    pub free_column: Option<usize>,
    /// Made when the first quote is met, since that takes a while.
    quoting: Option<Box<Reader>>,
}

/// One row of a table.
pub struct Record<'t> {
    /// Without its line's end. It has several lines if a quoted cell does.
    pub written: &'t str,
    /// A quote is never closed, or only by a stray one in a later row. This row ends with its line.
    pub has_open_quote: bool,
}

impl Records {
    pub fn new(separator: u8) -> Self {
        Self { separator, width: 0, free_column: None, quoting: None }
    }

    /// Reads the row that `text` begins with. `take` gets each cell's value, and the cell as written.
    pub fn read<'t>(&mut self, text: &'t str, mut take: impl FnMut(&str, &'t str)) -> Record<'t> {
        let separator = self.separator;
        let mut take = |value: &str, written| {
            if separator != b' ' || !value.is_empty() {
                take(tidy(value), written);
            }
        };
        let line = &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())];
        let length = line.contains('"').then(|| self.length(text));
        if let Some(Some(length)) = length {
            self.unquote(text, take);
            return Record {
                written: text[..length].trim_end_matches(['\r', '\n']),
                has_open_quote: false,
            };
        }
        line.split(char::from(separator)).for_each(|cell| take(cell, cell));
        Record { written: line, has_open_quote: length.is_some() }
    }

    /// The length of a row with quotes, unless one of them hides other rows.
    fn length(&mut self, text: &str) -> Option<usize> {
        let (separator, width, free_column) =
            (char::from(self.separator), self.width, self.free_column);
        let (mut column, mut label, mut hides_rows) = (0, Vec::new(), false);
        let length = self.unquote(text, |cell, _| {
            let is_row = |line: &str| {
                let cells = || line.split(separator);
                // Prose has a space after its commas, and moves such as `1,3` have short parts.
                let is_tight = cells().skip(1).all(|cell| !cell.starts_with(' '));
                let is_labelled = cells().next().map(shape).as_ref() == Some(&label);
                let is_long = cells().any(|cell| cell.len() > 2);
                cells().count() == width
                    && (free_column != Some(column) || is_tight && is_labelled && is_long)
            };
            hides_rows |= cell.split(['\n', '\r']).skip(1).any(is_row);
            if column == 0 {
                label = shape(cell);
            }
            column += 1;
        });
        length.filter(|_| !hides_rows)
    }

    /// The length of the row, or `None` if the text ends inside a quoted cell.
    fn unquote<'t>(&mut self, text: &'t str, mut take: impl FnMut(&str, &'t str)) -> Option<usize> {
        let build = || Box::new(ReaderBuilder::new().delimiter(self.separator).build());
        let reader = self.quoting.get_or_insert_with(build);
        reader.reset();
        let (mut start, mut at, mut cell, mut piece) = (0, 0, Vec::new(), [0; 256]);
        loop {
            // The text may have no last line feed, and inside quotes one ends nothing.
            let is_past_end = at == text.len();
            let input = if is_past_end { b"\n" } else { &text.as_bytes()[at..] };
            let (result, read, written) = reader.read_field(input, &mut piece);
            at += if is_past_end { 0 } else { read };
            cell.extend_from_slice(&piece[..written]);
            match result {
                ReadFieldResult::Field { record_end } => {
                    take(
                        &String::from_utf8_lossy(&cell),
                        &text[start..at - usize::from(!is_past_end)],
                    );
                    if record_end {
                        return Some(at);
                    }
                    (start, cell) = (at, Vec::new());
                }
                _ if is_past_end => return None,
                _ => {}
            }
        }
    }
}

/// Its runs of letters, of digits and of other characters. Identifiers in one column share these.
pub fn shape(cell: &str) -> Vec<(bool, bool)> {
    let mut kinds =
        Vec::from_iter(cell.chars().take(64).map(|c| (c.is_alphabetic(), c.is_numeric())));
    kinds.dedup();
    kinds
}

/// Without the spaces round it, or the apostrophe that keeps it text in a spreadsheet.
fn tidy(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '"'));
    cell.strip_prefix('\'').map_or(cell, |rest| rest.strip_suffix('\'').unwrap_or(rest))
}
