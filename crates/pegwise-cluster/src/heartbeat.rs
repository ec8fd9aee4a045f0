//! Noticing a lost process. An empty line is a heartbeat. Any other is a last word in JSON: `null` from
//! a process that has its answer, or the fault that stopped it.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::hosts::Hosts;
use crate::sealed::Sealed;
use crate::{POLL, lock};

const BEAT_EVERY: Duration = Duration::from_millis(200);
const LONGEST_LAST_WORD: u64 = 1 << 16;
/// How long a process that has failed waits for the others to hear why.
const STAY_AFTER_FAULT: Duration = Duration::from_secs(1);

/// What ended a shared search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    /// The process at fault.
    pub process: usize,
    /// What kind of fault it is.
    pub cause: Cause,
    /// What happened, with that process's number and address.
    pub message: String,
}

/// The kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// A process never started, died, went silent or was interrupted.
    Lost,
    /// One met its time limit.
    OutOfTime,
    /// One met its memory limit.
    OutOfMemory,
    /// One was given bad input.
    Refused,
}

pub(crate) struct Monitor {
    pub hosts: Hosts,
    pub process: usize,
    pub timeout: Duration,
    fault: OnceLock<Fault>,
    links: Mutex<Vec<Sealed>>,
    /// The peers that have neither said their last word nor been lost.
    working: AtomicUsize,
}

impl Monitor {
    pub fn start(hosts: Hosts, process: usize, timeout: Duration) -> Arc<Self> {
        let (fault, links, working) = Default::default();
        let monitor = Arc::new(Self { hosts, process, timeout, fault, links, working });
        let beating = Arc::clone(&monitor);
        monitor.spawn(move || {
            loop {
                beating.tell_all("");
                thread::sleep(BEAT_EVERY);
            }
        });
        monitor
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.get()
    }

    /// Records what a process did, unless an earlier fault is known.
    pub fn blame(&self, process: usize, cause: Cause, did: impl Display) {
        let message = format!("process {process} ({}) {did}", self.hosts.name(process));
        self.fault.get_or_init(|| Fault { process, cause, message });
    }

    /// Records why a peer's connection has failed.
    pub fn lose(&self, peer: usize, error: &io::Error) {
        let did = match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => {
                &format!("was silent for {:?}", self.timeout)
            }
            ErrorKind::InvalidData => "sent a message that was changed on the way",
            _ => "has gone",
        };
        self.blame(peer, Cause::Lost, did);
    }

    /// Starts a thread. If the system has no more, that is this process's fault.
    pub fn spawn(&self, work: impl FnOnce() + Send + 'static) {
        if let Err(error) = thread::Builder::new().spawn(work) {
            self.blame(self.process, Cause::Lost, format_args!("cannot start a thread: {error}"));
        }
    }

    /// Beats on this connection from now on, and listens for the peer's beats.
    pub fn watch(self: &Arc<Self>, peer: usize, link: Sealed) {
        let monitor = Arc::clone(self);
        lock(&self.links).push(link.clone());
        self.working.fetch_add(1, SeqCst);
        self.spawn(move || {
            let timed = link.socket().set_read_timeout(Some(monitor.timeout));
            if let Err(error) = timed.and(link.socket().set_write_timeout(Some(BEAT_EVERY))) {
                monitor.blame(peer, Cause::Lost, format_args!("cannot be watched: {error}"));
            }
            let mut reader = BufReader::new(link);
            monitor.await_last_word(peer, &mut reader);
            monitor.working.fetch_sub(1, SeqCst);
            // Its last messages may still be on their way, so it must not be lost yet.
            monitor.await_last_word(peer, &mut reader);
        });
    }

    fn await_last_word(&self, peer: usize, reader: &mut impl BufRead) {
        loop {
            let mut line = String::new();
            let read = reader.take(LONGEST_LAST_WORD).read_line(&mut line);
            match (read, serde_json::from_str(&line)) {
                (Ok(_), _) if line == "\n" => continue,
                (Ok(_), Ok(None)) => {}
                (Ok(_), Ok(Some(fault))) => drop(self.fault.set(fault)),
                (Ok(_), Err(error)) => self.lose(peer, &error.into()),
                (Err(error), _) => self.lose(peer, &error),
            }
            return;
        }
    }

    /// A write that fails needs no report, since the same connection's reader makes one.
    fn tell_all(&self, line: &str) {
        for link in lock(&self.links).iter_mut() {
            drop(link.write_all(format!("{line}\n").as_bytes()));
        }
    }

    pub fn finish(&self) {
        self.tell_all("null");
        while self.working.load(SeqCst) > 0 && self.fault().is_none() {
            thread::sleep(POLL);
        }
    }

    /// Passes on the fault, since not every process need have seen it.
    pub fn abandon(&self) {
        self.tell_all(&serde_json::json!(self.fault()).to_string());
        let began = Instant::now();
        while self.working.load(SeqCst) > 0 && began.elapsed() < STAY_AFTER_FAULT {
            thread::sleep(POLL);
        }
    }
}
