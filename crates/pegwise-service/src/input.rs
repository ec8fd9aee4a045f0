//! Reading files and standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use pegwise_formats::Failure;

use crate::holding::{Holding, UNCLAIMED_BYTES};

/// The most text that is held at once: a whole file, or a line of a batch.
const MOST_BYTES: usize = 64 << 20;

/// A file, or standard input for `-`. UTF-16 with a byte-order mark is turned into UTF-8.
pub struct Input {
    path: PathBuf,
    reader: BufReader<Box<dyn Read>>,
    /// The last line ended in CR, and its LF may be still to come.
    follows_return: bool,
}

impl Input {
    /// Opens the file.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let raw: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin().lock()),
            _ => Box::new(File::open(path).map_err(|error| unreadable(path, &error))?),
        };
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw);
        Ok(Self { path: path.into(), reader: buffered(decoded), follows_return: false })
    }

    /// The path that it was opened by.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The whole text, which counts against no limit on memory.
    pub fn read_all(self) -> Result<String, Failure> {
        self.text(|_| Ok(()))
    }

    /// The whole text, unless it is too long to hold.
    pub fn hold(self, holding: &mut Holding<'_>) -> Result<String, Failure> {
        self.text(|bytes| holding.add(bytes))
    }

    /// As [`hold`](Self::hold), with room for the two copies that reading a puzzle makes.
    pub fn hold_with_copies(self, holding: &mut Holding<'_>) -> Result<String, Failure> {
        self.text(|bytes| holding.add(3 * bytes))
    }

    /// As [`hold`](Self::hold), for a text whose other characters do not matter.
    pub fn hold_lossy(self, holding: &mut Holding<'_>) -> Result<String, Failure> {
        let text = String::from_utf8(self.bytes(|bytes| holding.add(bytes))?);
        Ok(text.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }

    fn text(self, claim: impl FnMut(usize) -> Result<(), Failure>) -> Result<String, Failure> {
        let not_utf8 = unreadable(&self.path, &"it is not UTF-8; save it as UTF-8");
        String::from_utf8(self.bytes(claim)?).map_err(|_| not_utf8)
    }

    fn bytes(
        self,
        mut claim: impl FnMut(usize) -> Result<(), Failure>,
    ) -> Result<Vec<u8>, Failure> {
        let (path, mut bytes) = (self.path.clone(), Vec::new());
        self.stream(|piece| {
            if bytes.len() + piece.len() > MOST_BYTES {
                return Err(unreadable(&path, &"it is longer than the limit of 64 MiB"));
            }
            claim(piece.len()).map(|()| bytes.extend_from_slice(piece))
        })?;
        Ok(bytes)
    }

    /// The next line, `Some(Err)` if that is too long to hold, or `None` at the end. A line ends in
    /// LF, CR or both. `holding` then covers it and one copy, in place of the line before.
    pub fn read_line<'b>(
        &mut self,
        buffer: &'b mut Vec<u8>,
        holding: &mut Holding<'_>,
    ) -> Result<Option<Result<&'b [u8], Failure>>, Failure> {
        self.read_until(buffer, holding, |piece| {
            memchr::memchr2(b'\n', b'\r', piece).map(|at| match &piece[at..] {
                [b'\r', b'\n', ..] => at + 2,
                _ => at + 1,
            })
        })
    }

    /// As [`read_line`](Self::read_line). `find_end` sees each piece once, and says how much of it is
    /// wanted if the end is in it.
    pub(crate) fn read_until<'b>(
        &mut self,
        buffer: &'b mut Vec<u8>,
        holding: &mut Holding<'_>,
        mut find_end: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Result<Option<Result<&'b [u8], Failure>>, Failure> {
        buffer.clear();
        buffer.shrink_to(UNCLAIMED_BYTES / 2);
        holding.release();
        let mut held = Ok(());
        loop {
            let piece = self.reader.fill_buf().map_err(|error| unreadable(&self.path, &error))?;
            if std::mem::take(&mut self.follows_return) && piece.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            let end = find_end(piece);
            let taken = &piece[..end.unwrap_or(piece.len())];
            held = held.and_then(|()| {
                if buffer.len() + taken.len() > MOST_BYTES {
                    let message = "the row is longer than the limit of 64 MiB";
                    return Err(Failure::Invalid(message.into()));
                }
                holding.add(2 * taken.len()).map(|()| buffer.extend_from_slice(taken))
            });
            self.follows_return = end.is_some() && taken.ends_with(b"\r");
            let taken = taken.len();
            self.reader.consume(taken);
            if end.is_some() || taken == 0 {
                break;
            }
        }
        let has_ended = held.is_ok() && buffer.is_empty();
        Ok((!has_ended).then_some(held.map(|()| &buffer[..])))
    }

    /// Up to `most` bytes from the start, which are still read afterwards. It waits for no more
    /// after a line that `is_enough`.
    pub fn peek(&mut self, most: usize, is_enough: fn(&[u8]) -> bool) -> Result<String, Failure> {
        let mut head = Vec::new();
        loop {
            let (begun, left) = (head.len(), (most - head.len()) as u64);
            let read = self.reader.by_ref().take(left).read_until(b'\n', &mut head);
            if read.map_err(|error| unreadable(&self.path, &error))? == 0
                || is_enough(&head[begun..])
            {
                break;
            }
        }
        let text = String::from_utf8_lossy(&head).into_owned();
        head.extend_from_slice(self.reader.buffer());
        let rest = std::mem::replace(self.reader.get_mut(), Box::new(io::empty()));
        self.reader = buffered(Cursor::new(head).chain(rest));
        Ok(text)
    }

    /// Hands everything to `take`, a piece at a time.
    pub fn stream<E: Into<Failure>>(
        mut self,
        mut take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), Failure> {
        loop {
            let piece = self.reader.fill_buf().map_err(|error| unreadable(&self.path, &error))?;
            if piece.is_empty() {
                return Ok(());
            }
            take(piece).map_err(Into::into)?;
            let length = piece.len();
            self.reader.consume(length);
        }
    }

    /// Whether the next line that is not blank may have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.reader.buffer().trim_ascii_start().is_empty()
    }
}

fn buffered(reader: impl Read + 'static) -> BufReader<Box<dyn Read>> {
    BufReader::with_capacity(1 << 16, Box::new(reader))
}

fn unreadable(path: &Path, reason: &dyn std::fmt::Display) -> Failure {
    let name = if path == Path::new("-") { "standard input".into() } else { format!("{path:?}") };
    Failure::Invalid(format!("cannot read {name}: {reason}"))
}
