//! Ctrl-C and its like, and the limits and masks that a shell passes on.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::hanoi;
use crate::limits::FORTY;
use crate::waiting::wait_for;

const EIGHTEEN: &str = "distance --pegs 4 --from 323433221341242314 --to 1";

/// The command, after a line of shell.
pub fn after(setup: &str, args: &str, cache: &Path) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" {args}"), env!("CARGO_BIN_EXE_hanoi")]);
    shell.env("HANOI_CACHE", cache).stdout(Stdio::piped()).stderr(Stdio::piped());
    shell
}

/// These tests may have inherited an "ignore" themselves, but a handler is not passed on.
fn heed(signal: Signal) {
    signal_hook::flag::register_conditional_default(signal.as_raw(), Arc::new(true.into()))
        .unwrap();
}

fn ended_by(signal: Signal, child: Child) -> Output {
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap()
}

/// Sends the signal once a search that cannot finish is under way.
fn interrupted(signal: Signal, setup: &str, flags: &str) -> Output {
    heed(signal);
    let folder = tempfile::tempdir().unwrap();
    let args = format!("distance {FORTY} {flags} --checkpoint begun");
    let child = after(setup, &args, "".as_ref()).current_dir(&folder).spawn().unwrap();
    wait_for("the checkpoint", || folder.path().read_dir().unwrap().flatten().next());
    ended_by(signal, child)
}

#[test]
fn a_signal_prints_the_bounds_and_then_kills() {
    // A child that was left behind would hold stderr open, and this would never end.
    for (signal, flags) in [(Signal::INT, ""), (Signal::INT, "--processes 3"), (Signal::TERM, "")] {
        let output = interrupted(signal, "true", flags);
        assert_eq!(output.status.signal(), Some(signal.as_raw()), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("at least"), "{output:?}");
    }
}

#[test]
fn an_inherited_ignore_is_left_alone() {
    for signal in [Signal::INT, Signal::HUP] {
        let output = interrupted(signal, "trap '' INT HUP", "--time-limit 1s");
        assert_eq!(output.status.code(), Some(3));
    }
}

/// Whether a script that holds a pipe open outlives `judge --test`. Left alone, it writes to the pipe.
fn survives(signal: Signal, script: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let script = shlex::try_quote(script).unwrap();
    let args = format!("judge gena --time-limit 1h --test -- sh -c {script}");
    let mut judge = after("ulimit -c 0; mkfifo pipe", &args, "".as_ref());
    let judge = judge.current_dir(&folder).spawn().unwrap();
    let mut pipe = wait_for("the pipe", || File::open(folder.path().join("pipe")).ok());
    assert_eq!(ended_by(signal, judge).status.signal(), Some(signal.as_raw()));
    pipe.read(&mut [0]).unwrap() > 0
}

#[test]
fn a_signal_ends_the_program_under_test_and_what_it_started() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        heed(signal);
        assert!(!survives(signal, "(sleep 20; echo) > pipe & wait"), "{signal:?}");
    }
    #[cfg(target_os = "linux")]
    assert!(!survives(Signal::KILL, "exec 3> pipe; sleep 20 3>&-; echo >&3"));
}

#[test]
fn cached_tables_follow_the_umask() {
    for (umask, mode) in [("umask 022", 0o644), ("umask 077", 0o600)] {
        let cache = tempfile::tempdir().unwrap();
        assert!(after(umask, EIGHTEEN, cache.path()).output().unwrap().status.success());
        let table = cache.path().read_dir().unwrap().next().unwrap().unwrap();
        assert_eq!(table.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_limit_on_file_size_spoils_only_the_cache() {
    let cache = tempfile::tempdir().unwrap();
    let output = after("ulimit -f 0", EIGHTEEN, cache.path()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), hanoi(EIGHTEEN, "").stdout);
    assert_eq!(cache.path().read_dir().unwrap().count(), 0);
}

#[test]
fn only_stale_temporary_files_are_cleared_from_the_cache() {
    let cache = tempfile::tempdir().unwrap();
    let table = "pegwise tab\n";
    let files =
        [(".tmpOld", table, 48), (".tmpNew", table, 0), (".tmpAlien", "someone else's", 48)];
    for (name, text, hours) in files {
        let mut file = File::create(cache.path().join(name)).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_hours(hours)).unwrap();
    }
    assert!(after("true", EIGHTEEN, cache.path()).output().unwrap().status.success());
    let kept = files.map(|(name, ..)| fs::exists(cache.path().join(name)).unwrap());
    assert_eq!(kept, [false, true, true]);
}
