//! Why a search that can be saved or shared has no answer.

use std::io::{self, ErrorKind};

use pegwise_search::Stop;

use crate::StopReason;

#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("{0}")]
    Stopped(StopReason),
    #[error(transparent)]
    Checkpoint(#[from] Refusal),
    #[error(
        "process {0} differs from process 0 in its puzzle, command, checkpoint or release; give \
         every process the same"
    )]
    Disagreement(usize),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop.into())
    }
}

/// Why a checkpoint file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("is some other kind of file; name a new file")]
    Foreign,
    #[error("has format {0}, which needs a later release; upgrade, or name a new file")]
    Newer(u32),
    #[error("is damaged; delete it to start again, or name a new file")]
    Damaged,
    #[error("belongs to another puzzle; name a new file")]
    OtherPuzzle,
    #[error("is in use by another search; wait for that one, or name a new file")]
    InUse,
    #[error("was saved with other transit ports than this build chooses; name a new file")]
    OtherPorts,
    #[error("is one process's share of a search; resume that with all of its processes")]
    OneShare,
    #[error(
        "cannot be resumed, since process {0} has lost its share; restore it, or delete them all"
    )]
    ShareMissing(usize),
    #[error(
        "does not go with the files beside it, which {} saved; resume with as many, or name a new file",
        if *.0 == 1 { "1 process".into() } else { format!("{} processes", .0) }
    )]
    OtherProcesses(usize),
    #[error("cannot be locked against other searches: {0}")]
    Lock(io::Error),
    #[error("cannot be read or written: {0}")]
    Io(io::Error),
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::UnexpectedEof { Self::Damaged } else { Self::Io(error) }
    }
}
