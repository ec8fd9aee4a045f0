//! Keeping a checkpoint to one search at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::halt::Refusal;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The real path of a checkpoint. Saving replaces that file, so the lock is on another beside it.
pub struct LockedPath {
    pub path: PathBuf,
    lock: Option<(PathBuf, File)>,
}

impl LockedPath {
    pub fn new(path: &Path) -> Result<Self, Refusal> {
        // A link must stay a link, even one whose file does not exist yet.
        let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let links = std::iter::successors(Some(path.to_owned()), target);
        let path = links.take(MOST_LINKS).last().expect("there is the path itself");
        let beside = path.with_added_extension("pegwise-lock");
        // Where no file can be made, nothing can be saved either, and a finished search still reads.
        let Ok(file) = File::options().append(true).create(true).open(&beside) else {
            return Ok(Self { path, lock: None });
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Refusal::InUse),
            // Some network file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, lock: Some((beside, file)) }),
        }
    }
}

impl Drop for LockedPath {
    fn drop(&mut self) {
        if let Some((beside, _)) = &self.lock {
            let _ = fs::remove_file(beside);
        }
    }
}
