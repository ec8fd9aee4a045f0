//! Dividing a search among processes: the flags, and a process's part from joining to leaving.

mod local;

use std::fmt::Display;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use pegwise::{Peers, Puzzle, SolveError};
use pegwise_cluster::{
    BYTES_PER_PEER, Cause, Cluster, Hosts, Invitation, MOST_PROCESSES, Secret, TooFewFiles,
};
use pegwise_formats::{Failure, Status};
use pegwise_service::limits::duration;

use self::local::Children;
pub(crate) use self::local::{Peer, Question};
use crate::console::Console;
use crate::options::{Format, Resuming};

const SECRET_VARIABLE: &str = "HANOI_SECRET";
const MAKE_A_SECRET: &str = "\
Make one with
  (umask 077; head -c 32 /dev/urandom | base64 > cluster.secret)
and give it to every process, with --secret-file cluster.secret or in $HANOI_SECRET";

#[derive(Args)]
#[command(next_help_heading = "Several machines")]
pub(crate) struct Dividing {
    /// Divide a four-peg search among the processes in FILE, which has a host:port on each line
    #[arg(long, value_name = "FILE", requires = "process", conflicts_with = "processes")]
    hosts: Option<PathBuf>,
    /// Which of those this one is, from 0. Process 0 prints the answer
    #[arg(long, value_name = "I", requires = "hosts")]
    process: Option<usize>,
    /// The secret that those share, unless it is in $HANOI_SECRET; - is stdin
    #[arg(long, value_name = "FILE", requires = "hosts")]
    secret_file: Option<PathBuf>,
    /// Divide it among N processes on this machine
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_PROCESSES as u64))]
    processes: Option<usize>,
    /// Give up on a process that takes this long to start, or is silent for this long
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = peer_timeout)]
    peer_timeout: Duration,
}

/// This process's part in a search, which may be the whole.
#[derive(Default)]
pub(crate) struct Part {
    cluster: Option<Arc<Cluster>>,
    children: Children,
}

impl Dividing {
    /// Joins any cluster that the flags name. The console's solvers then divide their searches.
    pub fn join(&self, console: &mut Console) -> Result<Part, Failure> {
        let timeout = self.peer_timeout;
        if let Some((path, process)) = self.hosts.as_ref().zip(self.process) {
            let hosts = Hosts::parse(&console.read(path)?);
            let hosts = hosts.map_err(|fault| Failure::Invalid(format!("--hosts: {fault}")))?;
            let secret = self.secret(console)?;
            let listener = listen(&hosts, process)?;
            Part::new(listener, Invitation { hosts, process, secret, timeout }, console)
        } else if let Some(processes) = self.processes {
            console.limits = console.limits.divided(processes);
            let (children, listener, invitation) = Children::start(processes, timeout, console)?;
            Ok(Part { children, ..Part::new(listener, invitation, console)? })
        } else {
            Ok(Part::default())
        }
    }

    /// Never an argument, since other users can read those.
    fn secret(&self, console: &Console) -> Result<Secret, Failure> {
        let refusal = |why: &dyn Display| Failure::Invalid(format!("{why}. {MAKE_A_SECRET}"));
        let text = match &self.secret_file {
            Some(path) => console.read(path).map_err(|why| refusal(&why)),
            None => std::env::var(SECRET_VARIABLE)
                .map_err(|_| refusal(&"--hosts needs a secret, so that no stranger can join")),
        };
        Secret::new(&text?).map_err(|short| refusal(&short))
    }
}

fn too_few_files(cause: TooFewFiles) -> Failure {
    Failure::Invalid(format!("{cause}; raise it with ulimit -n, or use fewer processes"))
}

fn listen(hosts: &Hosts, process: usize) -> Result<TcpListener, Failure> {
    let last = hosts.processes() - 1;
    if process > last {
        let message = format!("--process: the hosts file has processes 0 to {last}, not {process}");
        return Err(Failure::Invalid(message));
    }
    hosts.listen(process).map_err(|error| {
        Failure::Invalid(format!(
            "--hosts: process {process} cannot listen on {}: {error}; that line must have this \
             machine's address and a free port",
            hosts.name(process)
        ))
    })
}

fn peer_timeout(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_secs(1)..=Duration::from_secs(24 * 60 * 60);
    Some(duration(text)?).filter(|time| allowed.contains(time)).ok_or("write a time from 1s to 24h")
}

impl Part {
    fn new(
        listener: TcpListener,
        invitation: Invitation,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let cluster = Arc::new(Cluster::join(listener, invitation).map_err(too_few_files)?);
        console.enter(Arc::clone(&cluster), (cluster.processes() - 1) * BYTES_PER_PEER);
        if cluster.process() > 0 {
            console.format = Format::Text;
        }
        Ok(Self { cluster: Some(cluster), children: Children::default() })
    }

    /// Runs the search, which puts `question` to a solver. Only process 0 is given the answer.
    pub fn search<T>(
        mut self,
        (question, puzzle, resuming): (Question, &Puzzle, &Resuming),
        console: &Console,
        search: impl FnOnce() -> Result<T, SolveError>,
    ) -> Result<Option<T>, Failure> {
        self.children.ask(question, puzzle, resuming);
        let found = console.searching(search);
        let Some(cluster) = &self.cluster else { return found.map(Some) };
        let failure = match found {
            Ok(answer) => {
                cluster.finish();
                return Ok((cluster.process() == 0).then_some(answer));
            }
            Err(failure) => failure,
        };
        let known = cluster.fault().cloned().filter(|_| failure.status() != Status::Invalid);
        match failure.status() {
            Status::OutOfTime => cluster.abandon(Cause::OutOfTime, "ran out of time"),
            Status::OutOfMemory => cluster.abandon(Cause::OutOfMemory, "ran out of memory"),
            Status::Interrupted => cluster.abandon(Cause::Lost, "was interrupted"),
            _ => cluster.abandon(Cause::Refused, &format!("reports: {failure}")),
        }
        match known {
            Some(fault) if fault.cause == Cause::Refused => Err(Failure::Invalid(fault.message)),
            Some(fault) if !console.is_interrupted() => {
                console.warn_of_peer(&fault.message);
                Err(failure)
            }
            _ => Err(failure),
        }
    }
}
