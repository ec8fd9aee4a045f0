//! No command destroys a file, or reads its own output.

#[allow(dead_code)]
mod common;

use std::fs::{self, File, OpenOptions};
use std::process::Command;

use common::Ran;
use tempfile::TempDir;

const ROW: &str = "{\"disks\": 1, \"response\": \"1 3\"}\n";

/// A working folder, with attempts in `a.jsonl` and `b.jsonl`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        ["a.jsonl", "b.jsonl"].into_iter().for_each(|name| desk.write(name, ROW));
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    /// The line may end in redirections: `< FILE`, `>> FILE` and `2>> FILE`.
    fn run(&self, line: &str) -> Ran {
        let mut words = line.split(' ');
        let mut command: Command = common::command("");
        while let Some(word) = words.next() {
            let mut path = || self.0.path().join(words.next().unwrap());
            let append = |path| OpenOptions::new().append(true).create(true).open(path).unwrap();
            match word {
                "<" => command.stdin(File::open(path()).unwrap()),
                ">>" => command.stdout(append(path())),
                "2>>" => command.stderr(append(path())),
                _ => command.arg(word),
            };
        }
        command.current_dir(&self.0).output().unwrap().into()
    }

    fn refuses(&self, line: &str, kept: &str, words: &str) {
        let (before, ran) = (self.read(kept), self.run(line));
        assert!(ran.status == 2 && ran.stderr.contains(words), "{line}: {}", ran.stderr);
        assert_eq!(self.read(kept).unwrap_or_default(), before.unwrap_or_default(), "{line}");
    }
}

#[test]
fn not_even_force_replaces_an_input() {
    let desk = Desk::new();
    fs::hard_link(desk.0.path().join("a.jsonl"), desk.0.path().join("link")).unwrap();
    desk.write("start", "1");
    for (line, kept) in [
        ("grade a.jsonl --summary a.jsonl", "a.jsonl"),
        ("grade - --summary a.jsonl < a.jsonl", "a.jsonl"),
        ("grade a.jsonl --summary link", "a.jsonl"),
        ("grade a.jsonl --plot link", "a.jsonl"),
        ("grade a.jsonl --from @start --to 3 --summary start", "start"),
    ] {
        desk.refuses(&format!("{line} --force"), kept, "an input");
    }
}

#[test]
fn no_file_is_written_twice() {
    let desk = Desk::new();
    desk.refuses("grade a.jsonl --summary o >> o", "o", "stdout");
    desk.refuses("grade a.jsonl --summary both --plot both", "both", "another output");
    assert_eq!(desk.read("both"), None);
    desk.refuses("distance --pegs 4 --from 1234 --to 1 --checkpoint c >> c", "c", "stdout");
    assert_eq!(desk.run("grade a.jsonl --summary log 2>> log").status, 2);
    assert_eq!(desk.run("grade a.jsonl >> all 2>> all").status, 0);
}

#[test]
fn no_command_reads_its_own_output() {
    let desk = Desk::new();
    for line in [
        "grade a.jsonl",
        "grade - < a.jsonl",
        "distance --batch a.jsonl",
        "verify 1 --format json --moves a.jsonl",
        "judge gena < a.jsonl",
    ] {
        desk.refuses(&format!("{line} >> a.jsonl"), "a.jsonl", "where stdout goes");
    }
    desk.refuses("play --format json < a.jsonl >> a.jsonl", "a.jsonl", "where stdout goes");
}

#[test]
fn a_summary_replaces_only_a_summary() {
    let desk = Desk::new();
    desk.refuses("grade --summary a.jsonl b.jsonl", "a.jsonl", "--force");
    desk.write("drawing.svg", "<svg/>");
    desk.refuses("grade a.jsonl --summary new.csv --plot drawing.svg", "drawing.svg", "--force");
    assert_eq!(desk.read("new.csv"), None);

    let outputs = "--summary s.csv --plot p.svg";
    assert_eq!(desk.run(&format!("grade a.jsonl --by rules {outputs}")).status, 0);
    assert_eq!(desk.run(&format!("grade a.jsonl {outputs}")).status, 0);
    assert_eq!(desk.run("grade b.jsonl --summary a.jsonl --force").status, 0);
    assert_eq!(desk.read("a.jsonl"), desk.read("s.csv"));
    if cfg!(unix) {
        assert_eq!(desk.run("grade b.jsonl --summary /dev/null --plot /dev/null").status, 0);
    }
}

#[test]
fn a_folder_holds_one_set_of_problems() {
    let desk = Desk::new();
    let generate = |flags: &str| format!("generate 5 --format pddl --out . {flags}");
    desk.write("domain.pddl", "(define (domain mine))");
    desk.refuses(&generate("--count 3"), "domain.pddl", "--force");
    assert_eq!(desk.run(&generate("--count 3 --force")).status, 0);
    assert_eq!(desk.run(&generate("--count 4")).status, 0);
    desk.refuses(&generate("--count 4 --seed 1"), "hanoi-1.pddl", "--force");
    desk.refuses(&generate("--count 2"), "hanoi-3.pddl", "another set");

    desk.write("hanoi-9.pddl", "(define (problem mine))");
    assert_eq!(desk.run(&generate("--count 2 --seed 1 --force")).status, 0);
    let is_there = |id| desk.read(&format!("hanoi-{id}.pddl")).is_some();
    assert_eq!([2, 3, 4, 9].map(is_there), [true, false, false, true]);
}

#[test]
fn a_manual_page_replaces_only_a_manual_page() {
    let desk = Desk::new();
    desk.write("hanoi.1", "My first try");
    desk.refuses("manual --out .", "hanoi.1", "--force");
    assert_eq!(desk.read("hanoi-solve.1"), None);
    assert_eq!(desk.run("manual --out . --force").status, 0);
    assert_eq!(desk.run("manual --out .").status, 0);
}
