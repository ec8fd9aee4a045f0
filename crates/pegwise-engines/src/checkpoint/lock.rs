//! Keeping a checkpoint to one search at a time.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{NotFound, PermissionDenied, ReadOnlyFilesystem, Unsupported};
use std::path::{Path, PathBuf};

use super::halt::Refusal;
use super::shares::saved_by_others;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The real path of a checkpoint. Saving replaces that file, so the lock is on another beside it.
pub struct LockedPath {
    pub path: PathBuf,
    lock: Option<(PathBuf, File)>,
}

impl LockedPath {
    pub fn new(path: &Path) -> Result<Self, Refusal> {
        if let Some(processes) = saved_by_others(path) {
            return Err(Refusal::OtherProcesses(processes));
        }
        // A link must stay a link, even one whose file does not exist yet.
        let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let links = std::iter::successors(Some(path.to_owned()), target);
        let path = links.take(MOST_LINKS).last().expect("there is the path itself");
        let beside = path.with_added_extension("pegwise-lock");
        let lock = lock(&beside)?.map(|file| (beside, file));
        Ok(Self { path, lock })
    }
}

/// `None` where there can be no such file.
fn lock(path: &Path) -> Result<Option<File>, Refusal> {
    // Windows locks no file that is open only for appending.
    let file = match File::options().write(true).create(true).truncate(false).open(path) {
        Ok(file) => file,
        // Where no file can be made, nothing can be saved either, and a finished search still reads.
        Err(error)
            if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem) && !path.exists() =>
        {
            return Ok(None);
        }
        Err(error) if error.kind() == NotFound => return Err(Refusal::Io(error)),
        Err(error) => return Err(Refusal::Lock(error)),
    };
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Err(Refusal::InUse),
        // Some network file systems have no locks.
        Err(TryLockError::Error(error)) if error.kind() == Unsupported => Ok(Some(file)),
        Err(TryLockError::Error(error)) => Err(Refusal::Lock(error)),
    }
}

impl Drop for LockedPath {
    fn drop(&mut self) {
        if let Some((beside, _)) = &self.lock {
            let _ = fs::remove_file(beside);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_cannot_be_taken_is_a_refusal() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("saved.pegwise-lock")).unwrap();
        assert!(matches!(LockedPath::new(&folder.path().join("saved")), Err(Refusal::Lock(_))));
    }
}
