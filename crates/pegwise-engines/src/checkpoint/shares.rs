//! Noticing that a search was saved by another number of processes.
//!
//! Process I of N saves to `FILE.I-of-N`, and a process alone to `FILE`. Each number has its own names,
//! so without a look at the folder another would find nothing, and start again.

use std::ffi::OsStr;
use std::path::Path;

/// If nothing is saved at `path`: the other number of processes that saved under the same name, if any.
pub(super) fn saved_by_others(path: &Path) -> Option<usize> {
    let is_saved = |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if is_saved(path) {
        return None;
    }
    let (name, processes) = name_and_processes(path)?;
    let files = std::path::absolute(path).ok()?.parent()?.read_dir().ok()?;
    files.flatten().map(|file| file.path()).find_map(|other| {
        let (other_name, others) = name_and_processes(&other)?;
        (other_name == name && others != processes && is_saved(&other)).then_some(others)
    })
}

fn name_and_processes(path: &Path) -> Option<(&OsStr, usize)> {
    let processes = || {
        let (process, processes) = path.extension()?.to_str()?.split_once("-of-")?;
        process.parse::<usize>().and(processes.parse()).ok()
    };
    match processes() {
        Some(processes) => Some((path.file_stem()?, processes)),
        None => Some((path.file_name()?, 1)),
    }
}
