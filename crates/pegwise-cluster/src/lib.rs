//! The link between the processes of one search: [`pegwise::Peers`] over timely dataflow.
//!
//! Each pair of processes has two connections. One is timely's, and carries the rounds. The other
//! carries heartbeats and a last word, so that a process learns of a fault even in the middle of its own
//! work. Every message on both is sealed with the run's [`Secret`].
//!
//! This crate's API is not stable: programs should use `pegwise`.

mod dataflow;
mod greeting;
mod heartbeat;
mod hosts;
mod meeting;
mod sealed;
mod secret;

use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pegwise::{Budget, Peers, Stop, StopReason, Workload};
use pegwise_formats::stats::ClusterStats;

use crate::dataflow::Round;
use crate::heartbeat::Monitor;
pub use crate::heartbeat::{Cause, Fault};
pub use crate::hosts::{Hosts, MOST_PROCESSES};
use crate::meeting::Meeting;
pub use crate::secret::{Secret, ShortSecret};

/// How often a waiting thread looks for a reason to stop.
const POLL: Duration = Duration::from_millis(10);
/// What the buffers and threads for one other process take.
pub const BYTES_PER_PEER: usize = 4 << 20;

/// Two connections, and a pipe if the other process is a child.
const FILES_PER_PEER: usize = 3;
/// The standard streams, and a listener or a checkpoint with its lock.
const OTHER_FILES: usize = 6;
/// How many callers may be proving themselves at once.
const MOST_UNPROVED: usize = 128;

/// The system lets this process open too few files to be linked to all the others.
#[derive(Debug, thiserror::Error)]
#[error("{processes} processes need {needed} open files each, but the limit is {limit}")]
pub struct TooFewFiles {
    processes: usize,
    needed: usize,
    limit: usize,
}

/// Raises the limit on open files as far as so many processes need, and says how many unproved callers
/// there is then room for.
pub fn reserve_files(processes: usize) -> Result<usize, TooFewFiles> {
    let needed = (processes - 1) * FILES_PER_PEER + OTHER_FILES;
    // As many again are left for any that this process has inherited.
    let wanted = needed + 2 * MOST_UNPROVED;
    let limit = rlimit::increase_nofile_limit(wanted as u64).map_or(wanted, |limit| limit as usize);
    let spare = limit.checked_sub(needed).ok_or(TooFewFiles { processes, needed, limit })?;
    Ok((spare / 2).clamp(1, MOST_UNPROVED))
}

/// What a process needs to meet the others.
pub struct Invitation {
    /// Where they all listen.
    pub hosts: Hosts,
    /// Which of them this one is.
    pub process: usize,
    /// What they must prove.
    pub secret: Secret,
    /// A peer is given up if it takes longer than this to appear, or is silent for so long.
    pub timeout: Duration,
}

/// One process's membership of a cluster. Its threads last until the process ends.
pub struct Cluster {
    monitor: Arc<Monitor>,
    rounds: Mutex<(Sender<Round>, Receiver<Round>)>,
    stats: Mutex<ClusterStats>,
}

impl Cluster {
    /// Begins to meet the others, and returns at once. `listener` has this process's own address.
    pub fn join(listener: TcpListener, invitation: Invitation) -> Result<Self, TooFewFiles> {
        let Invitation { hosts, process, secret, timeout } = invitation;
        let room = reserve_files(hosts.processes())?;
        let monitor = Monitor::start(hosts, process, timeout);
        let ((outgoing, requests), (replies, incoming)) = (mpsc::channel(), mpsc::channel());
        let watching = Arc::clone(&monitor);
        monitor.spawn(move || {
            let meeting = Meeting::new(Arc::clone(&watching), secret);
            let Some(links) = meeting.hold(listener, room) else { return };
            // The sender outlives the blame, so that a search never stops without the cause.
            if let Err(error) = dataflow::serve(links, &watching, requests, replies.clone()) {
                watching.blame(process, Cause::Lost, format_args!("cannot use its links: {error}"));
            }
        });
        Ok(Self { monitor, rounds: Mutex::new((outgoing, incoming)), stats: Mutex::default() })
    }

    /// The first fault that this process has seen or been told of.
    pub fn fault(&self) -> Option<&Fault> {
        self.monitor.fault()
    }

    /// Tells the others that this process has its answer, and waits until they have theirs.
    pub fn finish(&self) {
        self.monitor.finish();
    }

    /// Tells the others to stop, because of a known fault or else because this process `did` something.
    pub fn abandon(&self, cause: Cause, did: &str) {
        self.monitor.blame(self.monitor.process, cause, did);
        self.monitor.abandon();
    }

    /// What it has done so far.
    pub fn stats(&self) -> ClusterStats {
        lock(&self.stats).clone()
    }
}

impl Peers for Cluster {
    fn process(&self) -> usize {
        self.monitor.process
    }

    fn processes(&self) -> usize {
        self.monitor.hosts.processes()
    }

    fn exchange(&self, messages: Round, budget: &Budget) -> Result<Round, Stop> {
        let (mut stats, (outgoing, incoming)) = (lock(&self.stats), &*lock(&self.rounds));
        let bytes = messages.iter().map(Vec::len).sum::<usize>() - messages[self.process()].len();
        stats.rounds += 1;
        stats.bytes_sent += bytes as u64;
        drop(outgoing.send(messages));
        loop {
            match incoming.recv_timeout(POLL) {
                Ok(messages) => return Ok(messages),
                Err(RecvTimeoutError::Timeout) if self.fault().is_none() => budget.check()?,
                Err(_) => {
                    // With no fault, the cancellation would be taken for the user's.
                    self.monitor.blame(self.process(), Cause::Lost, "has lost its links");
                    return Err(Stop::Cancelled);
                }
            }
        }
    }

    fn stop_reason(&self) -> Option<StopReason> {
        self.fault().map(|fault| match fault.cause {
            Cause::OutOfTime => StopReason::TimeLimit,
            Cause::OutOfMemory => StopReason::MemoryLimit,
            Cause::Lost | Cause::Refused => StopReason::PeerLost,
        })
    }

    fn note(&self, Workload { cells, divided, repeated, .. }: &Workload) {
        let (mut stats, own) = (lock(&self.stats), *divided as f64 / cells.len() as f64);
        stats.cells.clone_from(cells);
        stats.repeated = *repeated as f64 / (*repeated as f64 + own).max(1.0);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
