//! `--memory` holds for whatever the input makes the command keep.
//!
//! A child's peak includes its parent's, so these tests are alone in their program and hold little.

#![cfg(target_os = "linux")]

#[allow(dead_code)]
mod common;

use std::io::{BufRead, BufReader, BufWriter, Seek, Write};
use std::process::Stdio;

use wait4::Wait4;

const LIMIT: u64 = 32 << 20;

/// The exit status and the lines of output, for these pieces on stdin.
fn within_limit(args: &str, pieces: impl IntoIterator<Item: AsRef<str>>) -> (i32, usize) {
    let mut input = BufWriter::new(tempfile::tempfile().unwrap());
    pieces.into_iter().for_each(|piece| input.write_all(piece.as_ref().as_bytes()).unwrap());
    input.rewind().unwrap();
    let mut command = common::command(&format!("{args} --memory {LIMIT} --threads 2"));
    command.stdin(input.into_inner().unwrap()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).split(b'\n').count();
    let ended = child.wait4().unwrap();
    assert!(ended.rusage.maxrss < LIMIT, "{args}: {} MiB", ended.rusage.maxrss >> 20);
    (ended.status.code().unwrap(), lines)
}

fn repeated([head, piece, tail]: [&str; 3], times: usize) -> impl Iterator<Item = &str> {
    [head].into_iter().chain(std::iter::repeat_n(piece, times)).chain([tail])
}

#[test]
fn the_text_of_a_puzzle_is_counted_and_is_read_in_little_more() {
    for (args, text, times, status) in [
        ("distance --pegs 3 --to 1 --from @-", ["1", "                ", ""], 2_500_000, 2),
        ("distance --pegs 3 --to 1 --from @-", ["", "||||", ""], 1_000_000, 2),
        ("distance 3 --costs @-", ["", "1;", ""], 1_000_000, 2),
        ("distance 1 --rules @-", ["", "1>3,", ""], 1_300_000, 0),
        ("distance --problem -", ["(define (problem p) (:init ", "(a b)", "))"], 500_000, 2),
        ("generate 3 --template -", ["{puzzle}", "{disks} ", ""], 500_000, 2),
        ("distance --batch -", ["{", "\"a\":1,", "\"disks\":1}"], 500_000, 2),
        ("judge uva-10254", ["", "1\n", ""], 250_000, 0),
    ] {
        assert_eq!(within_limit(args, repeated(text, times)).0, status, "{args}");
    }
}

#[test]
fn too_many_groups_cost_the_summary_and_no_verdict() {
    let row = |group| format!(r#"{{"disks": 1, "response": "", "meta": {{"m": {group}}}}}"#) + "\n";
    assert_eq!(within_limit("grade - --by m", (0..30_000).map(row)), (0, 30_000));
    assert_eq!(within_limit("grade - --by m", (0..100_000).map(row)), (3, 100_000));
}

#[test]
fn what_is_found_for_rows_is_not_held_all_at_once() {
    let long = repeated([r#"{"disks": 2, "response": ""#, r"1 2\n2 1\n", "\"}"], 120_000);
    assert_eq!(within_limit("grade - --each", long), (0, 240_000));
    let tall = repeated(["", "{\"disks\": 50000, \"response\": \"\"}\n", ""], 300);
    assert_eq!(within_limit("grade -", tall), (0, 300));
}
