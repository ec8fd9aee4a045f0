//! What to try after a failure. It names only flags that the command accepts, and that could help.

use std::ffi::OsString;

use bytesize::ByteSize;
use clap::ArgMatches;
use pegwise::{Method, SolveError, StopReason};

use crate::options::flag;

/// A longer command is not repeated in full.
const LONGEST_COMMAND: usize = 300;
/// A search that needs more memory than this is not said to need more memory.
const MOST_MEMORY_ADVISED: ByteSize = ByteSize::tib(1);

/// What was asked for, as far as advice depends on it.
pub(crate) struct Adviser {
    args: Vec<OsString>,
    /// `Auto` too for a command that has no `--method`.
    method: Method,
    could_approximate: bool,
    flags: ArgMatches,
    pub memory_limit: usize,
}

impl Adviser {
    pub fn new(args: Vec<OsString>, matches: &ArgMatches) -> Self {
        let (_, flags) = matches.subcommand().expect("a command is required");
        let method = flags.try_get_one("method").ok().flatten().copied().unwrap_or_default();
        let could_approximate = flags.try_contains_id("approximate").unwrap_or(false)
            && !["approximate", "checkpoint", "hosts", "processes", "prove", "trace", "all"]
                .into_iter()
                .any(|flag| is_given(flags, flag));
        Self { args, method, could_approximate, flags: flags.clone(), memory_limit: 0 }
    }

    pub fn is_given(&self, flag: &str) -> bool {
        is_given(&self.flags, flag)
    }

    pub fn after(&self, error: &SolveError) -> Option<String> {
        match error {
            SolveError::Input(error) => {
                let flags = error
                    .suggestions()
                    .iter()
                    .flat_map(|change| [flag(change.setting), change.value.clone()]);
                let flags = Vec::from_iter(flags.flatten()).join(" ");
                (!flags.is_empty()).then(|| command_with(&flags, &self.args))
            }
            // The distance is known and its plan did not fit, so no other solution's would.
            SolveError::Stopped { reason, method: Method::ClosedForm, .. } => {
                self.remedies(*reason, false)
            }
            SolveError::Stopped { reason, .. } => self.after_stop(*reason),
            SolveError::Unfit { .. } if self.method != Method::Auto => {
                Some("Try --method auto.".into())
            }
            _ => None,
        }
    }

    /// What might get a search that was stopped to its answer.
    pub fn after_stop(&self, reason: StopReason) -> Option<String> {
        self.remedies(reason, self.could_approximate)
    }

    fn remedies(&self, reason: StopReason, could_approximate: bool) -> Option<String> {
        let more = match reason {
            StopReason::Cancelled | StopReason::ReplayWindow => return None,
            StopReason::PeerLost => {
                return Some("Start every process again; with --checkpoint they resume.".into());
            }
            StopReason::TimeLimit => Some("a longer --time-limit".into()),
            StopReason::MemoryLimit => {
                Some(format!("more than {} of --memory", ByteSize(self.memory_limit as u64)))
            }
            StopReason::Hopeless { memory_needed: Some(needed), .. }
                if ByteSize(needed) <= MOST_MEMORY_ADVISED =>
            {
                // The process takes some of the limit for itself.
                let needed = ByteSize(needed.max(self.memory_limit as u64) + (16 << 20));
                Some(format!("about {needed} of --memory"))
            }
            _ => None,
        };
        let is_slow = reason != StopReason::TooManyDisks
            && matches!(
                self.method,
                Method::Dfs | Method::Iddfs | Method::Bfs | Method::Astar | Method::Idastar
            );
        let remedies: Vec<String> =
            more.into_iter().chain(is_slow.then(|| "--method auto".into())).collect();
        let mut advice = match remedies.join(", ") {
            none if none.is_empty() => "Try a smaller puzzle.".into(),
            remedies => format!("Try {remedies}, or a smaller puzzle."),
        };
        if could_approximate && !is_slow {
            advice += "\nFor a good solution, add --approximate.";
        }
        Some(advice)
    }
}

fn is_given(flags: &ArgMatches, flag: &str) -> bool {
    flags.ids().any(|id| id == flag)
        && flags.value_source(flag) == Some(clap::parser::ValueSource::CommandLine)
}

/// The command as typed, with `flags` in place of any of the same name.
fn command_with(flags: &str, args: &[OsString]) -> String {
    let is_replaced =
        |name: &str| name.starts_with("--") && flags.split(' ').any(|flag| flag == name);
    let mut typed = args.iter().skip(1).map(|arg| arg.to_string_lossy());
    let mut kept = vec!["hanoi".into()];
    while let Some(arg) = typed.next() {
        match arg.split_once('=') {
            Some((name, _)) if is_replaced(name) => {}
            None if is_replaced(&arg) => drop(typed.next()),
            _ if arg.bytes().all(|byte| byte.is_ascii_alphanumeric() || b",-=".contains(&byte))
                && !arg.is_empty() =>
            {
                kept.push(arg.into_owned());
            }
            _ => kept.extend(shlex::try_quote(&arg).map(String::from)),
        }
    }
    match kept.join(" ") {
        command if command.len() > LONGEST_COMMAND || command.contains(char::is_control) => {
            format!("Try it with {flags}")
        }
        command => format!("Try: {command} {flags}"),
    }
}
