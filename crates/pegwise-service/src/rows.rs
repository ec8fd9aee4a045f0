//! A file of rows, which is JSON Lines or one JSON array. Either is read a row at a time.

use pegwise_formats::Failure;

use crate::holding::Holding;
use crate::input::Input;
use crate::service::Service;

/// How far the start of an array is looked for.
const HEAD: usize = 4096;

/// The line that a row begins on, and its text unless that is too long to hold.
pub type Unread = (u64, Result<Vec<u8>, Failure>);

/// An open file of rows.
pub struct Rows<'s> {
    input: Input,
    holding: Holding<'s>,
    /// How many lines have ended.
    lines: u64,
    array: Option<Nesting>,
}

impl<'s> Rows<'s> {
    /// Tells which it is from the first line that is not blank.
    pub fn open(mut input: Input, service: &'s Service) -> Result<Self, Failure> {
        let head = input.peek(HEAD, |line| !line.trim_ascii().is_empty())?;
        let array = is_array(&head).then(Nesting::default);
        Ok(Self { input, holding: Holding::before_tables_of(service), lines: 0, array })
    }

    /// The next row, or `None` at the end.
    pub fn read(&mut self) -> Result<Option<Unread>, Failure> {
        let mut buffer = Vec::new();
        loop {
            let Self { input, holding, lines, array } = self;
            let (read, line) = match array {
                None => {
                    *lines += 1;
                    (input.read_line(&mut buffer, holding)?, *lines)
                }
                Some(nesting) => {
                    let read =
                        input.read_until(&mut buffer, holding, |piece| nesting.end_in(piece));
                    (read?, nesting.first_line.take().unwrap_or(nesting.lines) + 1)
                }
            };
            match read {
                None => return Ok(None),
                Some(Err(failure)) => return Ok(Some((line, Err(failure)))),
                Some(Ok(_)) => {}
            }
            if array.as_mut().is_some_and(|nesting| std::mem::take(&mut nesting.is_delimited)) {
                buffer.pop();
            }
            if !buffer.trim_ascii().is_empty() {
                return Ok(Some((line, Ok(buffer))));
            }
        }
    }

    /// Whether the next row may have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.input.is_drained()
    }
}

/// Whether a text that begins this way is an array of rows.
pub(crate) fn is_array(head: &str) -> bool {
    let inside = head.trim_start().strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['{', ']']))
}

/// Just enough of JSON to find where an array's items end. Each is checked when it is read.
#[derive(Default)]
struct Nesting {
    depth: u64,
    is_in_string: bool,
    is_escaped: bool,
    /// How many lines have ended, and how many had when this item began.
    lines: u64,
    first_line: Option<u64>,
    /// Whether the item was ended by a comma or a bracket, and not by the end of the file.
    is_delimited: bool,
}

impl Nesting {
    fn end_in(&mut self, piece: &[u8]) -> Option<usize> {
        piece.iter().position(|&byte| self.ends_at(byte)).map(|at| at + 1)
    }

    fn ends_at(&mut self, byte: u8) -> bool {
        self.lines += u64::from(byte == b'\n');
        if !byte.is_ascii_whitespace() {
            self.first_line.get_or_insert(self.lines);
        }
        if self.is_in_string {
            self.is_in_string = self.is_escaped || byte != b'"';
            self.is_escaped = !self.is_escaped && byte == b'\\';
            return false;
        }
        self.is_delimited = matches!((self.depth, byte), (0, b'[') | (1, b',' | b']'));
        match byte {
            b'"' => self.is_in_string = true,
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.is_delimited
    }
}
