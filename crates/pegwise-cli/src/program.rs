//! Running a user's program on one input, as a judge would.
//!
//! Its three streams are temporary files, so it never blocks on a pipe and no thread waits on it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::thread::sleep;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};

/// How much is kept of the end of stderr, where a crash is explained.
const STDERR_KEPT: u64 = 1500;
const POLL: Duration = Duration::from_millis(1);

/// A program, which no shell reads, and its time limit for one input.
pub(crate) struct Program<'a> {
    pub name: &'a OsStr,
    pub arguments: &'a [OsString],
    pub time_limit: Duration,
}

pub(crate) enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    EndlessOutput,
    Interrupted,
}

pub(crate) struct Run {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
}

impl Program<'_> {
    /// Runs it, and ends it and whatever it started before returning. More than `most_output`
    /// bytes on a stream are taken to be endless.
    pub fn run(
        &self,
        input: &str,
        most_output: u64,
        is_interrupted: impl Fn() -> bool,
    ) -> io::Result<Run> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(self.name);
        command.args(self.arguments).stdin(stdin);
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

        let (began, mut tree) = (Instant::now(), start_tree(command)?);
        // The program's own end counts, whatever it leaves running. It is inside the two wrappers.
        let root = tree.inner_mut().inner_mut();
        let ending = loop {
            let status = root.try_wait()?;
            if stdout.metadata()?.len().max(stderr.metadata()?.len()) > most_output {
                break Ending::EndlessOutput;
            } else if is_interrupted() {
                break Ending::Interrupted;
            } else if let Some(status) = status {
                break Ending::Exited(status);
            } else if began.elapsed() > self.time_limit {
                break Ending::OutOfTime;
            }
            sleep(POLL);
        };
        let time = began.elapsed();
        drop(tree);
        let last_words = stderr.metadata()?.len().saturating_sub(STDERR_KEPT);
        let (stdout, stderr) =
            (text_of(stdout, 0, most_output)?, text_of(stderr, last_words, STDERR_KEPT)?);
        Ok(Run { ending, stdout, stderr, time })
    }
}

fn text_of(mut file: File, offset: u64, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into()))
}

/// Dropping the result ends the program and its descendants.
fn start_tree(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    // If this process is killed outright, Linux ends the program, and Windows the whole job.
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::new(libc::SIGKILL)?);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.wrap(KillOnDrop).spawn()
}
