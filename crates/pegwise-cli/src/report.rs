//! Ending a command: the last words, and the exit status.

use std::io::{ErrorKind, Write};

use pegwise_formats::{Failure, Status, json};
use pegwise_service::status::exit_code;

use crate::console::Console;
use crate::options::{Format, flag};

pub(crate) fn conclude(ran: Result<Status, Failure>, console: &mut Console) -> u8 {
    let status = report(ran, console);
    if let Some(stats) = console.take_stats() {
        console.remark(stats);
    }
    status
}

fn report(ran: Result<Status, Failure>, console: &mut Console) -> u8 {
    let failure = match ran.and_then(|status| Ok(console.out.flush().map(|()| status)?)) {
        Ok(status) => return exit_code(status),
        // The reader has all that it wanted.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return 0,
        Err(failure) => failure,
    };
    if console.format == Format::Json && !console.files.is_stdout_an_input() {
        let _ = console.json(&json::failure(&failure, flag));
    }
    let _ = console.out.flush();
    let status = failure.status();
    let prefix = if status == Status::Invalid { "error: " } else { "" };
    console.remark(format_args!("{prefix}{}", failure.message().worded(flag)));
    if let Some(advice) = failure.as_solve_error().and_then(|error| console.adviser.after(error)) {
        console.remark(advice);
    }
    exit_code(status)
}
