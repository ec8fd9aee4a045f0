//! Every file that the command reads or writes is opened here, so that none is lost.
//!
//! No file is both read and written, or written twice. Files are compared by identity, so links and
//! redirected streams count. What a file already holds is replaced only by the same kind of output.

use std::cell::{Cell, RefCell};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use clap::Args;
use pegwise_formats::Failure;
use pegwise_service::input::Input;
use same_file::Handle;

/// How much of a file is read to tell its kind.
const HEAD: u64 = 64 << 10;

#[derive(Args)]
pub(crate) struct Replacing {
    /// Replace files that hold something else
    #[arg(long)]
    pub force: bool,
}

/// The regular files in use. Pipes, terminals and devices hold nothing that could be lost.
#[derive(Default)]
pub(crate) struct Files {
    inputs: RefCell<Vec<Handle>>,
    /// Those that are still open.
    outputs: RefCell<Vec<Weak<Handle>>>,
    is_stdout_an_input: Cell<bool>,
}

impl Files {
    /// Opens a file to read, or stdin for `-`.
    pub fn open(&self, path: &Path) -> Result<Input, Failure> {
        let is_stdin = path == Path::new("-");
        if let Some(file) = if is_stdin { regular(Handle::stdin()) } else { identify(path) } {
            if let Some(output) = self.writer_of(&file) {
                self.is_stdout_an_input.set(is(Handle::stdout(), &file));
                let name = if is_stdin { "the file on stdin".into() } else { format!("{path:?}") };
                return Err(Failure::Invalid(format!("{name} is an input, and {output} as well")));
            }
            self.inputs.borrow_mut().push(file);
        }
        Input::open(path)
    }

    /// Whether even a report of failure would spoil a file.
    pub fn is_stdout_an_input(&self) -> bool {
        self.is_stdout_an_input.get()
    }

    /// Refuses to have a file replaced or removed while it has another use.
    pub fn check_unused(&self, path: &Path) -> Result<(), Failure> {
        let other_use = identify(path).and_then(|file| {
            self.inputs.borrow().contains(&file).then_some("an input").or(self.writer_of(&file))
        });
        other_use.map_or(Ok(()), |other| {
            Err(Failure::Invalid(format!("{path:?} is {other} as well, which would be lost")))
        })
    }

    /// Opens a file to write `what` in later. One with something in it must be of the `same_kind`.
    pub fn create(
        &self,
        path: &Path,
        what: &str,
        replacing: &Replacing,
        same_kind: impl FnOnce(File) -> bool,
    ) -> Result<Output, Failure> {
        self.check_unused(path)?;
        let has_contents = fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() > 0);
        if has_contents && !replacing.force && !File::open(path).is_ok_and(same_kind) {
            return Err(Failure::Invalid(format!(
                "{path:?} holds something other than {what}; name another, or replace it with --force"
            )));
        }
        let is_new = fs::symlink_metadata(path).is_err();
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path);
        let (file, identity) = (file.map_err(unwritable(path))?, identify(path).map(Rc::new));
        let mut outputs = self.outputs.borrow_mut();
        outputs.retain(|output| output.strong_count() > 0);
        outputs.extend(identity.as_ref().map(Rc::downgrade));
        Ok(Output { path: path.into(), file, _identity: identity, is_new })
    }

    fn writer_of(&self, file: &Handle) -> Option<&'static str> {
        if is(Handle::stdout(), file) {
            return Some("where stdout goes");
        } else if is(Handle::stderr(), file) {
            return Some("where stderr goes");
        }
        let outputs = self.outputs.borrow();
        outputs.iter().filter_map(Weak::upgrade).any(|it| *it == *file).then_some("another output")
    }
}

/// A file that is left as it was until it is written.
pub(crate) struct Output {
    path: PathBuf,
    file: File,
    _identity: Option<Rc<Handle>>,
    is_new: bool,
}

impl Output {
    pub fn write(
        mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let replace = || {
            if self.file.metadata()?.is_file() {
                self.file.set_len(0)?;
            }
            let mut out = BufWriter::new(&self.file);
            write(&mut out).and_then(|()| out.flush())
        };
        replace().map_err(unwritable(&self.path))?;
        self.is_new = false;
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.is_new {
            let _ = fs::remove_file(&self.path);
        }
    }
}

pub(crate) fn create_folder(path: &Path) -> Result<(), Failure> {
    fs::create_dir_all(path).map_err(unwritable(path))
}

/// The start of a file, as text.
pub(crate) fn head(file: File) -> String {
    let mut head = Vec::new();
    let _ = file.take(HEAD).read_to_end(&mut head);
    String::from_utf8_lossy(&head).into_owned()
}

pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::Invalid(format!("cannot write {path:?}: {error}"))
}

/// Only a regular file is opened for this, since opening a named pipe has effects.
fn identify(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn regular(stream: io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|stream| stream.as_file().metadata().is_ok_and(|it| it.is_file()))
}

fn is(stream: io::Result<Handle>, file: &Handle) -> bool {
    stream.is_ok_and(|stream| stream == *file)
}
