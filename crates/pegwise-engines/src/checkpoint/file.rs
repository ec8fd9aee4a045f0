//! A checkpoint's envelope: `pegwise resume\n\0`, the format version, two 16-byte numbers that name
//! the question, the body, and the XXH3-64 of all those. Numbers are little-endian.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::Path;

use pegwise_search::Budget;
use twox_hash::XxHash3_64;

use super::halt::{Halt, Refusal};

const MAGIC: &[u8; 16] = b"pegwise resume\n\0";
const VERSION: u32 = 2;
const BUFFER: usize = 1 << 20;

/// What a file answers.
pub(crate) type Question = [u128; 2];

/// Writes beside the file and then renames, so that a kill leaves the old one whole.
pub(crate) fn write(
    path: &Path,
    question: Question,
    body: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> Result<(), Refusal> {
    let partial = path.with_added_extension("pegwise-partial");
    let write = || {
        let file = BufWriter::with_capacity(BUFFER, File::create(&partial)?);
        let mut out = Writer { file, hash: XxHash3_64::new() };
        out.put(MAGIC)?;
        out.words([VERSION])?;
        question.into_iter().try_for_each(|half| out.position(half))?;
        body(&mut out)?;
        out.put(&out.hash.finish().to_le_bytes())?;
        out.file.into_inner()?.sync_all()?;
        fs::rename(&partial, path)
    };
    write().map_err(Refusal::Io).inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// The body of a whole file for this question, or `None` if the file is missing or empty.
pub(crate) fn read(
    path: &Path,
    question: Question,
    budget: &Budget,
) -> Result<Option<Reader>, Halt> {
    let len = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Err(Refusal::Foreign.into()),
        Ok(found) if found.len() > 0 => found.len(),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(Refusal::Io(error).into()),
        _ => return Ok(None),
    };
    let mut reader = Reader {
        file: BufReader::with_capacity(BUFFER, File::open(path).map_err(Refusal::Io)?),
        version: 0,
    };
    reader.check_kind()?;
    reader.check_sum(len, budget)?;
    if [reader.position()?, reader.position()?] != question {
        return Err(Refusal::OtherPuzzle.into());
    }
    Ok(Some(reader))
}

pub(crate) struct Writer {
    file: BufWriter<File>,
    hash: XxHash3_64,
}

impl Writer {
    pub fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hash.write(bytes);
        self.file.write_all(bytes)
    }

    pub fn position(&mut self, position: u128) -> io::Result<()> {
        self.put(&position.to_le_bytes())
    }

    pub fn words<const N: usize>(&mut self, words: [u32; N]) -> io::Result<()> {
        self.put(words.map(u32::to_le_bytes).as_flattened())
    }
}

pub(crate) struct Reader {
    file: BufReader<File>,
    pub version: u32,
}

impl Reader {
    pub fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Refusal> {
        Ok(self.file.read_exact(bytes)?)
    }

    pub fn take<const N: usize>(&mut self) -> Result<[u8; N], Refusal> {
        let mut bytes = [0; N];
        self.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub fn word(&mut self) -> Result<u32, Refusal> {
        self.take().map(u32::from_le_bytes)
    }

    pub fn position(&mut self) -> Result<u128, Refusal> {
        self.take().map(u128::from_le_bytes)
    }

    fn check_kind(&mut self) -> Result<(), Refusal> {
        if !self.file.fill_buf()?.starts_with(MAGIC) {
            return Err(Refusal::Foreign);
        }
        self.file.consume(MAGIC.len());
        self.version = self.word()?;
        match self.version {
            ..=VERSION => Ok(()),
            later => Err(Refusal::Newer(later)),
        }
    }

    /// Reads the whole file, and comes back to where it was.
    fn check_sum(&mut self, len: u64, budget: &Budget) -> Result<(), Halt> {
        let (mut hash, mut left) = (XxHash3_64::new(), len - size_of::<u64>() as u64);
        let mut buffer = vec![0; BUFFER];
        let here = self.file.stream_position().and_then(|here| self.file.rewind().map(|()| here));
        let here = here.map_err(Refusal::from)?;
        while left > 0 {
            budget.check()?;
            let piece = &mut buffer[..left.min(BUFFER as u64) as usize];
            self.file.read_exact(piece).map_err(Refusal::from)?;
            hash.write(piece);
            left -= piece.len() as u64;
        }
        if self.take()? != hash.finish().to_le_bytes() {
            return Err(Refusal::Damaged.into());
        }
        Ok(self.file.seek(io::SeekFrom::Start(here)).map(drop).map_err(Refusal::from)?)
    }
}
