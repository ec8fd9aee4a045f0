//! The `hanoi` command as a function, so that other packages can ship it.
//!
//! The command line is stable. For a Rust API, use the `pegwise` crate.

mod advice;
mod commands;
mod console;
mod dividing;
mod files;
mod labelled;
mod options;
mod program;
mod progress;
mod report;
mod signals;
mod testing;

use std::ffi::OsString;

use clap::{ArgAction, CommandFactory, FromArgMatches, Parser};

use crate::advice::Adviser;
use crate::commands::Command;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  hanoi solve 8                                  the classic: three pegs, first to last
  hanoi solve 8 --pegs 4 --from B --to A         a tower on four pegs
  hanoi distance --pegs 4 --from 1,4,1 --to 1    any start, gathered on peg 1

Exit status: 0 answered, 1 the answer is no, 2 bad input, 3 out of time or memory.";

/// The fewest moves between any two Tower of Hanoi positions.
#[derive(Parser)]
#[command(name = "hanoi", version, after_help = EXAMPLES, args_override_self = true)]
#[command(disable_help_flag = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print help. `hanoi help COMMAND` also describes each choice
    #[arg(short, long, global = true, action = ArgAction::HelpShort)]
    help: (),
}

/// Runs the command on the process's standard streams, and returns its exit status. The first
/// argument is the program's name. After Ctrl-C it does not return, but ends the process.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    run_embedded(args, Vec::new())
}

/// As [`run`], inside another program. `launcher` is the program and arguments that start the command.
pub fn run_embedded(
    args: impl IntoIterator<Item = impl Into<OsString>>,
    launcher: Vec<OsString>,
) -> u8 {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let parsed = Cli::command().try_get_matches_from(&args);
    let (cli, matches) = match parsed.and_then(|flags| Ok((Cli::from_arg_matches(&flags)?, flags)))
    {
        Ok(parsed) => parsed,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    let mut console = Console::new(Adviser::new(args, &matches));
    console.launcher = launcher;
    let ran = cli.command.run(&mut console);
    let status = report::conclude(ran, &mut console);
    console.interrupt.deliver();
    status
}
