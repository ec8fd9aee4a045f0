//! What an answer cost, for `--stats`.

use std::fmt;
use std::time::Duration;

use bytesize::ByteSize;
use pegwise::Effort;
use serde::Serialize;

/// The work behind an answer. It displays as one line.
#[derive(Clone, Debug, Serialize)]
pub struct Stats {
    expanded: u64,
    generated: u64,
    memory: usize,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    cluster: Option<ClusterStats>,
}

/// How a search was divided among processes.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ClusterStats {
    /// The exchanges, in each of which every process sends to every other.
    pub rounds: u64,
    /// What this process sent to the others.
    pub bytes_sent: u64,
    /// How many cells each process owned.
    pub cells: Vec<u64>,
    /// The part of a process's expansions that all the others made too.
    pub repeated: f64,
}

impl Stats {
    /// For this much work, which took `time` in all.
    pub fn new(Effort { expanded, generated, memory, .. }: Effort, time: Duration) -> Self {
        Self { expanded, generated, memory, seconds: time.as_secs_f64(), cluster: None }
    }

    /// The same, for a search that a cluster may have divided.
    #[must_use]
    pub fn with_cluster(self, cluster: Option<ClusterStats>) -> Self {
        Self { cluster, ..self }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { expanded, generated, memory, seconds, ref cluster } = *self;
        let memory = ByteSize(memory as u64);
        write!(
            f,
            "expanded {expanded}, generated {generated}, memory {memory}, time {seconds:.4} s"
        )?;
        let Some(ClusterStats { rounds, bytes_sent, cells, repeated }) = cluster else {
            return Ok(());
        };
        let (sent, repeated) = (ByteSize(*bytes_sent), 100.0 * repeated);
        write!(f, ", rounds {rounds}, sent {sent}, cells {cells:?}, repeated {repeated:.0}%")
    }
}

/// A reply, followed by a `stats` field if there are any.
#[derive(Debug, Serialize)]
pub struct WithStats<R> {
    /// It must be an object.
    #[serde(flatten)]
    pub reply: R,
    /// What it cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
}
