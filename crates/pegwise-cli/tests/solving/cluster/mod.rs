//! A search divided among real processes on the loopback address, and its faults.

mod admission;
#[cfg(target_os = "linux")]
mod recipes;

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use tempfile::TempDir;

use crate::common::{Ran, command, hanoi};
use crate::waiting::wait_for;

const SHORT: &str = "--pegs 4 --from 3234332213412423 --to 1";
const DISTANCE: &str = "131\n";
/// It takes minutes, so a test can break it at leisure.
const LONG: &str = "--pegs 4 --from 44122321134433411422413133 --to 12212344333424431343241312";

const SECRET: &str = "known to the processes of one test";

/// A hosts file in a folder of its own, in which the processes run.
struct Hosts {
    folder: TempDir,
    lines: Vec<String>,
}

/// Below the ports that systems hand out, so that no other test's connection can take it.
fn free_address() -> String {
    static TRIED: AtomicU16 = AtomicU16::new(0);
    let first = 20_000 + (std::process::id() % 100) as u16 * 100;
    let next = || format!("127.0.0.1:{}", first + TRIED.fetch_add(1, Relaxed));
    std::iter::repeat_with(next).find(|address| TcpListener::bind(address).is_ok()).unwrap()
}

impl Hosts {
    fn new(processes: usize) -> Self {
        Self::of((0..processes).map(|_| free_address()).collect())
    }

    fn of(lines: Vec<String>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("hosts"), lines.join("\n")).unwrap();
        Self { folder, lines }
    }

    fn command(&self, process: usize, args: &str) -> Command {
        let args = format!("{args} --hosts hosts --process {process} --threads 1 --memory 4GiB");
        let mut command = command(&args);
        command.current_dir(&self.folder).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env("HANOI_SECRET", SECRET);
        command
    }

    fn start(&self, process: usize, args: &str) -> Child {
        self.command(process, args).spawn().unwrap()
    }

    fn start_all(&self, args: &str) -> Vec<Child> {
        (0..self.lines.len()).map(|process| self.start(process, args)).collect()
    }

    /// Waits until each process's share of `--checkpoint saved` has more than so many bytes.
    fn await_shares(&self, bytes: u64) {
        for process in 0..self.lines.len() {
            let share = self.folder.path().join(format!("saved.{process}-of-{}", self.lines.len()));
            wait_for("a share", || share.metadata().ok().filter(|file| file.len() > bytes));
        }
    }

    fn call(&self, process: usize) -> TcpStream {
        wait_for("a listener", || TcpStream::connect(&self.lines[process]).ok())
    }

    fn assert_blamed(&self, process: usize, did: &str, survivors: Vec<Child>) {
        for Ran { status, stdout, stderr } in survivors.into_iter().map(ended) {
            assert_eq!(status, 3, "{stderr}");
            let blame = format!("process {process} ({}) {did}", self.lines[process]);
            assert!(stderr.contains(&blame) && stderr.contains("at least"), "{stderr}");
            assert!(!stdout.contains("optimal") && !stderr.contains("panic"), "{stdout}{stderr}");
        }
    }
}

fn ended(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

fn kill(mut child: Child) {
    child.kill().and_then(|()| child.wait()).unwrap();
}

fn assert_refused(processes: impl IntoIterator<Item = Child>, reason: &str) {
    for Ran { status, stderr, .. } in processes.into_iter().map(ended) {
        assert!(status == 2 && stderr.contains(reason), "{status}: {stderr}");
    }
}

#[test]
fn local_processes_answer_as_one_does() {
    for (question, processes) in [
        (format!("distance {SHORT}"), 1),
        (format!("distance {SHORT}"), 5),
        ("distance --pegs 4 --from 1,4,1 --to 1".into(), 2),
        ("solve --pegs 4 --from 323433221 --to 141322142".into(), 2),
        ("distance --pegs 4 --from 0312301 --to 3300120 --zero-based --largest-first".into(), 2),
        ("census 13 --pegs 4 --eccentricity --farthest 5".into(), 3),
    ] {
        let ran = hanoi(&format!("{question} --processes {processes}"), "");
        assert_eq!((ran.status, ran.stdout), (0, hanoi(&question, "").stdout), "{}", ran.stderr);
    }
    let moves = hanoi(&format!("solve {SHORT} --processes 4"), "").stdout;
    assert_eq!(hanoi(&format!("verify {SHORT} --format json"), moves).rows()[0]["optimal"], true);
}

#[test]
fn only_process_0_prints() {
    let (hosts, args) = (Hosts::new(3), format!("distance {SHORT} --format json --stats"));
    let [first, others @ ..] = [0, 2, 1].map(|process| hosts.start(process, &args));
    let row = ended(first).rows().remove(0);
    assert_eq!(row["distance"].to_string(), hanoi(&format!("distance {SHORT}"), "").stdout.trim());
    assert_eq!(row["stats"]["cluster"]["cells"].as_array().unwrap().len(), 3);
    for other in others.map(ended) {
        assert_eq!((other.status, other.stdout.as_str()), (0, ""));
    }
}

#[test]
fn a_peer_that_never_starts_ends_the_others() {
    let (hosts, args) = (Hosts::new(3), format!("distance {SHORT} --peer-timeout 3s"));
    hosts.assert_blamed(1, "did not appear", vec![hosts.start(0, &args), hosts.start(2, &args)]);
}

#[test]
fn a_peer_that_dies_ends_the_others() {
    for victim in [0, 2] {
        let hosts = Hosts::new(3);
        let mut all = hosts.start_all(&format!("distance {LONG} --format json --checkpoint saved"));
        hosts.await_shares(0);
        kill(all.remove(victim));
        hosts.assert_blamed(victim, "has gone", all);
    }
}

#[cfg(unix)]
#[test]
fn a_peer_that_goes_silent_ends_the_others() {
    use rustix::process::{Pid, Signal, kill_process};

    let hosts = Hosts::new(3);
    let mut all = hosts.start_all(&format!("distance {LONG} --checkpoint saved --peer-timeout 4s"));
    hosts.await_shares(0);
    let frozen = all.remove(1);
    kill_process(Pid::from_child(&frozen), Signal::STOP).unwrap();
    hosts.assert_blamed(1, "was silent", all);
    kill(frozen);
}

#[test]
fn one_process_at_its_limit_ends_the_others() {
    let hosts = Hosts::new(2);
    let all = [(0, ""), (1, "--time-limit 1s")];
    let [first, last] = all.map(|(at, limit)| hosts.start(at, &format!("distance {LONG} {limit}")));
    hosts.assert_blamed(1, "ran out of time", vec![first]);
    assert_eq!(ended(last).status, 3);
}

#[test]
fn the_same_command_resumes_after_a_kill() {
    // With a disk fewer, the sweep ends before it has enough cells to save.
    let question = "census --pegs 4 --from 32343322134124234 --eccentricity";
    let (hosts, args) = (Hosts::new(2), format!("{question} --checkpoint saved"));
    let mut all = hosts.start_all(&args);
    hosts.await_shares(100_000);
    kill(all.remove(1));
    drop(ended(all.remove(0)));
    let resumed: Vec<_> = hosts.start_all(&args).into_iter().map(ended).collect();
    assert_eq!(resumed[0].stdout, hanoi(question, "").stdout, "{}", resumed[0].stderr);
}

#[test]
fn resuming_with_another_number_of_processes_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = |file: &str, flags: &str| -> Ran {
        let mut command = command(&format!("distance {SHORT} --checkpoint {file} {flags}"));
        command.current_dir(&folder).output().unwrap().into()
    };
    for (file, saved, others, reason) in [
        ("two", "--processes 2", ["--processes 3", ""], "2 processes saved"),
        ("one", "", ["--processes 2", "--processes 3"], "1 process saved"),
    ] {
        let answer = run(file, saved).stdout;
        for Ran { status, stderr, .. } in others.map(|flags| run(file, flags)) {
            assert!(status == 2 && stderr.contains(reason), "{status}: {stderr}");
        }
        let again = run(file, saved);
        assert_eq!((again.status, again.stdout), (0, answer));
    }
}

#[cfg(unix)]
#[test]
fn few_open_files_give_an_answer_or_a_refusal() {
    let run = |limit: &str| -> Ran {
        let args = format!("distance {SHORT} --processes 3");
        crate::signals::after(limit, &args, "".as_ref()).output().unwrap().into()
    };
    for Ran { status, stdout, stderr } in ["ulimit -n 12", "ulimit -S -n 10"].map(run) {
        assert_eq!((status, stdout.as_str()), (0, DISTANCE), "{stderr}");
    }
    let Ran { status, stderr, .. } = run("ulimit -n 11");
    assert!(status == 2 && stderr.contains("12 open files"), "{status}: {stderr}");
}

#[test]
fn processes_that_differ_are_all_refused() {
    let (hosts, args) = (Hosts::new(2), format!("distance {SHORT}"));
    for other in [format!("solve {SHORT}"), args.replace("--to 1", "--to 2")] {
        assert_refused([hosts.start(0, &args), hosts.start(1, &other)], "differs from process 0");
    }
    let longer = Hosts::of([&hosts.lines[..], &[free_address()]].concat());
    assert_refused([hosts.start(0, &args), longer.start(1, &args)], "different hosts files");
}

#[test]
fn what_cannot_be_divided_is_refused() {
    let (hosts, args) = (Hosts::new(2), format!("distance {SHORT}"));
    assert_refused([hosts.start(2, &args)], "processes 0 to 1");
    assert_refused([Hosts::of(vec!["nowhere".into()]).start(0, &args)], "line 1");
    let taken = TcpListener::bind(&hosts.lines[0]).unwrap();
    assert_refused([hosts.start(0, &args)], "cannot listen");
    drop(taken);
    assert!(hanoi("distance 9 --pegs 4 --processes 2", "").stderr.contains("a formula answers"));
    for puzzle in
        ["distance 9 --pegs 5", "solve 9 --pegs 4 --rules line", "census 9 --eccentricity"]
    {
        let ran = hanoi(&format!("{puzzle} --processes 2"), "");
        assert!(ran.status == 2 && ran.stderr.contains("four pegs"), "{puzzle}: {}", ran.stderr);
    }
}
