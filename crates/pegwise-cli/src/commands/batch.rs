//! `hanoi distance --batch`

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use pegwise::Proof;
use pegwise_formats::rows::{self, Row};
use pegwise_formats::stats::{Stats, WithStats, effort};
use pegwise_formats::{Status, json};
use pegwise_service::holding::Holding;
use pegwise_service::status::Tally;

use super::Ran;
use crate::console::Console;
use crate::options::{Posing, Solving, flag};

pub(super) fn run(path: &Path, posing: &Posing, solving: &Solving, console: &mut Console) -> Ran {
    let defaults = posing.defaults(console)?;
    let (service, name) = (solving.service(console), rows::vocabulary(flag));
    let mut input = console.files.open(path)?;
    let mut tally = Tally::default();
    let (mut buffer, mut number) = (Vec::new(), 0);
    let mut holding = Holding::before_tables_of(&service);
    while let Some(line) = input.read_line(&mut buffer, &mut holding)? {
        number += 1;
        let row = match line {
            Ok(line) if line.trim_ascii().is_empty() => None,
            Ok(line) => Some(Row::read(line, &defaults)),
            Err(failure) => Some(Row::invalid(failure)),
        };
        if let Some(row) = row {
            let began = Instant::now();
            let answer =
                row.puzzle.as_ref().map(|puzzle| console.searching(|| service.distance(puzzle)));
            let answer = answer.as_ref().map_err(|&failure| failure).and_then(Result::as_ref);
            let stats = solving
                .searching
                .measuring
                .stats
                .then(|| Stats::new(effort(answer), began.elapsed()));
            let reply = match answer {
                Ok(answer) => {
                    tally.unproved += u64::from(answer.proof != Proof::Optimal);
                    json::answer(answer)
                }
                Err(failure) => {
                    tally.note(failure.status(), || {
                        format!("line {number}: {}", failure.message().worded(name))
                    });
                    let mut result = json::failure(failure, name);
                    result.line = Some(number);
                    result
                }
            };
            if tally.has(Status::Interrupted) {
                break;
            }
            row.reply(WithStats { reply, stats }).write(&mut console.out)?;
        }
        // A program that feeds rows one at a time waits for each answer.
        if input.is_drained() {
            console.out.flush()?;
        }
    }
    console.out.flush()?;
    Ok(console.conclude(&tally))
}
