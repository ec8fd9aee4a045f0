//! `--processes`: the other processes are children of this one, on the loopback address.
//!
//! Each child runs `hanoi peer`. It prints the address that it listens on, and then reads two lines of
//! JSON: the hosts file with a secret made for this run, and its task.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Command, Stdio};
use std::time::Duration;

use clap::Args;
use pegwise::{Goal, Method, Notation, Puzzle, Solver};
use pegwise_cluster::{Hosts, Invitation, Secret, reserve_files};
use pegwise_formats::{Failure, Status};
use pegwise_service::limits::duration;
use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Part, too_few_files};
use crate::console::Console;
use crate::options::Resuming;

/// What a solver is asked.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Question {
    Distance,
    Moves,
    Farthest(usize),
}

#[derive(Serialize, Deserialize)]
struct Task {
    question: Question,
    start: String,
    goal: String,
    checkpoint: Option<OsString>,
}

/// They are ended when this is dropped.
#[derive(Default)]
pub(super) struct Children(Vec<Box<dyn ChildWrapper>>);

impl Children {
    /// Starts processes 1 and up. The listener and the invitation are for process 0.
    pub fn start(
        processes: usize,
        timeout: Duration,
        console: &Console,
    ) -> Result<(Self, TcpListener, Invitation), Failure> {
        reserve_files(processes).map_err(too_few_files)?;
        let start = || -> io::Result<_> {
            let (mut children, listener) = (Self::default(), listen()?);
            let mut hosts = format!("{}\n", listener.local_addr()?);
            for process in 1..processes {
                let command = peer_command(process, timeout, console)?;
                let mut child = CommandWrap::from(command).wrap(KillOnDrop).spawn()?;
                let mut address = BufReader::new(child.stdout().take().expect("it is piped"));
                children.0.push(child);
                if address.read_line(&mut hosts)? == 0 {
                    return Err(io::Error::other("it ended at once"));
                }
            }
            let secret = Secret::random()?;
            children.tell(&(&hosts, &secret));
            let hosts = Hosts::parse(&hosts).map_err(io::Error::other)?;
            Ok((children, listener, Invitation { hosts, process: 0, secret, timeout }))
        };
        start().map_err(|why| Failure::Invalid(format!("--processes: cannot start one: {why}")))
    }

    pub fn ask(&mut self, question: Question, puzzle: &Puzzle, resuming: &Resuming) {
        if self.0.is_empty() {
            return;
        }
        let goal = match puzzle.goal() {
            Goal::Tower(peg) => Notation::new().number(*peg).to_string(),
            Goal::Position(goal) => Notation::new().write(goal),
            _ => "any".into(),
        };
        let checkpoint = resuming.checkpoint.clone().map(Into::into);
        self.tell(&Task {
            question,
            start: Notation::new().write(puzzle.start()),
            goal,
            checkpoint,
        });
        self.0.iter_mut().for_each(|child| drop(child.stdin().take()));
    }

    /// A child that has died needs no report here, since the cluster makes one.
    fn tell(&mut self, line: &impl Serialize) {
        let line = format!("{}\n", serde_json::json!(line));
        for stdin in self.0.iter_mut().filter_map(|child| child.stdin().as_mut()) {
            drop(stdin.write_all(line.as_bytes()));
        }
    }
}

fn listen() -> io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
}

fn peer_command(process: usize, timeout: Duration, console: &Console) -> io::Result<Command> {
    let mut command = match console.launcher.split_first() {
        Some((program, args)) => {
            let mut command = Command::new(program);
            command.args(args);
            command
        }
        None => Command::new(std::env::current_exe()?),
    };
    command.args(["peer", &process.to_string(), &timeout.as_secs_f64().to_string(), "--quiet"]);
    command.args(console.limits.memory.map(|bytes| format!("--memory={bytes}")));
    command.args(console.limits.threads.map(|threads| format!("--threads={threads}")));
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    Ok(command)
}

#[derive(Args)]
pub(crate) struct Peer {
    process: usize,
    #[arg(value_parser = duration)]
    timeout: Duration,
}

impl Peer {
    /// Its parent reports any failure, so it ends in silence.
    pub fn run(self, console: &mut Console) -> Result<Status, Failure> {
        console.is_child = true;
        Ok(self.work(console).map_or_else(|failure| failure.status(), |()| Status::Answered))
    }

    fn work(self, console: &mut Console) -> Result<(), Failure> {
        let listener = listen()?;
        console.line(listener.local_addr()?)?;
        console.out.flush()?;
        let (Self { process, timeout }, (hosts, secret)) = (self, read_line::<(String, _)>()?);
        let hosts = Hosts::parse(&hosts).map_err(Failure::Invalid)?;
        if process >= hosts.processes() {
            return Err(Failure::Invalid("there is no such process".into()));
        }
        let part = Part::new(listener, Invitation { hosts, process, secret, timeout }, console)?;
        let Task { question, start, goal, checkpoint } = read_line()?;
        let puzzle = Puzzle::builder().pegs(4).from(start).to(goal).build()?;
        let resuming = Resuming { checkpoint: checkpoint.map(Into::into) };
        let solver = Solver::new().with_method(Method::Overlay).with_budget(console.budget.clone());
        let solver = resuming.apply(console.divided(solver), console)?;
        let search = || match question {
            Question::Distance => solver.distance(&puzzle).map(drop),
            Question::Moves => solver.solve(&puzzle).map(drop),
            Question::Farthest(most) => solver.farthest(&puzzle, most).map(drop),
        };
        part.search((question, &puzzle, &resuming), console, search).map(drop)
    }
}

fn read_line<T: DeserializeOwned>() -> io::Result<T> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
