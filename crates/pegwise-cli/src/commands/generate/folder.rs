//! A folder that holds one set of PDDL problems.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use pegwise_formats::Failure;

use crate::files::{self, Files, Replacing};

pub(super) struct Folder<'a> {
    path: &'a Path,
    replacing: &'a Replacing,
}

impl<'a> Folder<'a> {
    /// Makes room for this many problems. Any beyond them would pass for part of the set.
    pub fn open(
        path: &'a Path,
        problems: u64,
        replacing: &'a Replacing,
        files: &Files,
    ) -> Result<Self, Failure> {
        files::create_folder(path)?;
        let entries = fs::read_dir(path).map_err(files::unwritable(path))?.flatten();
        let stale =
            Vec::from_iter(entries.map(|it| it.path()).filter(|it| is_beyond(problems, it)));
        if let Some(first) = stale.iter().min().filter(|_| !replacing.force) {
            return Err(Failure::Invalid(format!(
                "{first:?} is of another set; name another folder, or replace the set with --force"
            )));
        }
        stale.iter().try_for_each(|problem| files.check_unused(problem))?;
        stale.iter().try_for_each(|it| fs::remove_file(it).map_err(files::unwritable(it)))?;
        Ok(Self { path, replacing })
    }

    /// Plans may have been made for a problem, so another in its place is not the same kind of output.
    pub fn save(
        &self,
        name: &str,
        files: &Files,
        write: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let is_same = |file| {
            let mut rest = Expecting(BufReader::new(file));
            write(&mut rest).is_ok() && rest.0.fill_buf().is_ok_and(<[u8]>::is_empty)
        };
        let path = self.path.join(format!("{name}.pddl"));
        files.create(&path, &format!("this set's {name}"), self.replacing, is_same)?.write(write)
    }
}

pub(super) fn problem_name(id: u64) -> String {
    format!("hanoi-{id}")
}

/// Whether this is a problem that was generated with an id above `last`.
fn is_beyond(last: u64, path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".pddl"));
    let id = name.and_then(|name| name.strip_prefix("hanoi-")?.parse().ok());
    id.filter(|&id| id > last && path.is_file()).is_some_and(|id| {
        let head = File::open(path).map(files::head).unwrap_or_default();
        let definition = format!("(define (problem {})", problem_name(id));
        head.starts_with("; ") && head.lines().nth(1) == Some(&definition)
    })
}

/// It takes only the bytes that come next in a file.
struct Expecting(BufReader<File>);

impl Write for Expecting {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut held = vec![0; bytes.len()];
        self.0.read_exact(&mut held)?;
        if held == bytes { Ok(bytes.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
