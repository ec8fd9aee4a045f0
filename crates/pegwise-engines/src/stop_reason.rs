//! Why a search stopped short of an answer.

use std::fmt;

use pegwise_search::Stop;

/// Why a search stopped. It tells apart the cases that [`Stop::OutOfMemory`] covers, since more
/// memory mends only some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit passed.
    TimeLimit,
    /// The memory limit was met.
    MemoryLimit,
    /// The caller asked it to stop.
    Cancelled,
    /// It was judged unable to finish in the memory, and given up before it had filled it.
    #[non_exhaustive]
    Hopeless {
        /// About how many bytes it would need, if that can be estimated.
        memory_needed: Option<u64>,
    },
    /// More disks must move than a search can represent, in any amount of memory.
    TooManyDisks,
    /// An attempt is longer than the stretch of moves that the verifier keeps for looking back.
    ReplayWindow,
    /// Another process that shared the search never started, died or went silent.
    PeerLost,
}

impl StopReason {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::Cancelled => "cancelled",
            Self::Hopeless { .. } => "hopeless",
            Self::TooManyDisks => "too_many_disks",
            Self::ReplayWindow => "replay_window",
            Self::PeerLost => "peer_lost",
        }
    }

    /// The kind of limit that it counts as.
    pub fn stop(self) -> Stop {
        match self {
            Self::TimeLimit | Self::PeerLost => Stop::OutOfTime,
            Self::Cancelled => Stop::Cancelled,
            _ => Stop::OutOfMemory,
        }
    }

    /// For a search that would need about this many bytes.
    #[doc(hidden)]
    pub fn needing(bytes: f64) -> Self {
        Self::Hopeless { memory_needed: (bytes < u64::MAX as f64).then_some(bytes as u64) }
    }
}

impl From<Stop> for StopReason {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::OutOfMemory => Self::MemoryLimit,
            Stop::Cancelled => Self::Cancelled,
            _ => Self::TimeLimit,
        }
    }
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hopeless { .. } => f.pad("the search would run out of memory"),
            Self::TooManyDisks => f.pad("too many disks to search in any amount of memory"),
            Self::ReplayWindow => f.pad("the attempt is too long to look back over"),
            Self::PeerLost => f.pad("a process was lost"),
            _ => self.stop().fmt(f),
        }
    }
}
