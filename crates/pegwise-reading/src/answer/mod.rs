//! Finding the answer among the moves of a text.
//!
//! | Module | Job |
//! |---|---|
//! | `blocks`, `labels` | Runs of moves that look alike and stand together |
//! | `rules`, `case` | What a block is to the moves before it, and which other readings are fair |
//! | `thread` | Following those rules, which gives the candidates and the answer |
//! | `doubts` | Whether another reading, or a line that was not read, could change the verdict |

mod blocks;
mod case;
mod doubts;
mod labels;
mod rules;
#[cfg(test)]
mod tests;
mod thread;

use std::ops::RangeInclusive;

use self::blocks::Text;
use self::doubts::Doubter;
use self::rules::Relation;
use self::thread::Reading;
use crate::claim::Claim;
use crate::findings::{Doubt, Findings, Shown};
use crate::names::{Dialect, Names};
use crate::scan::{Scanner, Stacks, Step, Voice, Zone, Zones};
use crate::source::{Source, Spelling};
use crate::states;

/// How many places a warning lists. The last takes in all that are left.
const MOST_PLACES: usize = 5;

/// A text that has been read, and the candidates in it.
pub(crate) struct Answer<'t> {
    written: &'t str,
    text: Text,
    reading: Reading,
    overflow: Option<u32>,
}

impl<'t> Answer<'t> {
    /// Among these parts of the text. Names that it defines are read too.
    pub fn new(
        written: &'t str,
        parts: &[(std::ops::Range<usize>, Zone)],
        dialect: Dialect<'_>,
    ) -> Self {
        let mut scanner = Scanner::of(written, parts, dialect);
        let definitions = std::mem::take(&mut scanner.definitions);
        let with = |names: Names| {
            let dialect = Dialect::new(dialect.puzzle, Some(&names));
            Self::of_scanner(written, Scanner::of(written, parts, dialect), dialect)
        };
        let plain = Self::of_scanner(written, scanner, dialect);
        let Some(named) = definitions.names(dialect).map(with) else { return plain };
        // After "Source (S), Auxiliary (A) and Destination (D)", the moves may still go between A, B and C.
        let has_usual_pegs = plain.steps().count() >= named.steps().count().max(1)
            && plain.steps().all(|it| {
                [it.claim.from, it.claim.to].iter().all(|peg| peg.exists(dialect.puzzle))
            });
        if has_usual_pegs {
            definitions.of_disks().names(dialect).map_or(plain, with)
        } else {
            named
        }
    }

    fn of_scanner(written: &'t str, scanner: Scanner<'_>, dialect: Dialect<'_>) -> Self {
        let text = Text::new(scanner.items, dialect);
        let reading = Reading::of(&text, dialect.puzzle, None);
        Self { written, text, reading, overflow: scanner.overflow }
    }

    /// The steps of the answer itself.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> + Clone {
        self.reading.answer.iter().map(|&index| &self.text.steps[index])
    }

    pub fn source(&self, step: &Step) -> Source<'t> {
        step.source(self.written)
    }

    pub fn findings(&self, dialect: Dialect<'_>, skips_illegal: bool) -> Findings {
        let Reading { answer, rules, .. } = &self.reading;
        let mut doubter = Doubter::new(&self.text, dialect.puzzle, skips_illegal, answer);
        let mut doubts = doubter.doubts(&self.reading);
        doubts.extend(self.overflow.map(|line| Doubt::UnreadList(line.into())));
        if !doubter.is_solved() && self.steps().all(|step| !step.form.wording.has_words()) {
            let positions = states::first_line_if_legal(self.written, dialect, doubter.legal())
                .map(Doubt::Positions);
            doubts = positions.map_or(doubts, |doubt| vec![doubt]);
        }

        let mut is_left_out = vec![false; self.text.steps.len()];
        for (block, rule) in self.text.blocks.iter().zip(rules) {
            is_left_out[block.steps.clone()].fill(rule.relation != Relation::Ignore);
        }
        answer.iter().for_each(|&index| is_left_out[index] = false);
        let others = self.text.steps.iter().zip(is_left_out).filter(|it| it.1).map(|it| it.0);
        let others = others.chain(&self.text.mentioned).map(|step| self.source(step).span().lines);
        Findings {
            doubts,
            passed_over: places(others.collect()),
            shown: self.shown(),
            ..self.describe(answer)
        }
    }

    /// The positions from the answer's first move to the next move that is not its own.
    fn shown(&self) -> Vec<Shown> {
        let (answer, steps) = (&self.reading.answer, &self.text.steps);
        let shown = self.text.positions.iter().filter_map(|Stacks { position, bytes, line }| {
            let before =
                steps.partition_point(|step| step.bytes.start < bytes.start).checked_sub(1)?;
            let after_moves = answer.binary_search(&before).ok()? as u64 + 1;
            let span =
                Source::of(self.written, bytes.start as usize..bytes.end as usize, *line).span();
            Some(Shown { after_moves, position: position.clone()?, span })
        });
        shown.collect()
    }

    /// What can be said of any candidate.
    fn describe(&self, indexes: &[usize]) -> Findings {
        let steps = || indexes.iter().map(|&index| &self.text.steps[index]);
        let ends = [
            steps().min_by_key(|step| step.bytes.start),
            steps().max_by_key(|step| step.bytes.end),
        ];
        let spans = ends.into_iter().flatten().map(|step| self.source(step).span());
        Findings {
            spelling: steps()
                .map(Step::spelling)
                .reduce(|all, one| if all == one { all } else { Spelling::Mixed }),
            span: spans.reduce(|first, last| first.joined(&last)),
            is_truncated: indexes
                .last()
                .is_some_and(|&last| self.text.gap_before(last + 1).has_ellipsis),
            has_unknown_disks: steps()
                .any(|step| step.has_unknown_disk && step.claim.disk.is_none()),
            ..Findings::default()
        }
    }
}

/// Ranges of lines, joined where they meet.
fn places(mut lines: Vec<RangeInclusive<u64>>) -> Vec<RangeInclusive<u64>> {
    lines.sort_by_key(|lines| *lines.start());
    let mut places = Vec::<RangeInclusive<u64>>::new();
    for lines in lines {
        let is_full = places.len() == MOST_PLACES;
        match places.last_mut().filter(|last| is_full || *lines.start() <= last.end() + 1) {
            Some(last) => *last = *last.start()..=*last.end().max(lines.end()),
            None => places.push(lines),
        }
    }
    places
}

/// One of the solutions that a text puts forward.
pub struct Candidate {
    steps: Vec<Step>,
    /// Only the chosen one has doubts.
    pub findings: Findings,
    /// It is in a `<think>` block, or before a lone `</think>`.
    pub is_in_thinking: bool,
    /// It is the answer.
    pub is_chosen: bool,
}

impl Candidate {
    /// Its moves, given the text that it was found in.
    pub fn moves<'t>(&self, text: &'t str) -> impl Iterator<Item = (Claim, Source<'t>)> {
        self.steps.iter().map(|step| (step.claim, step.source(text)))
    }
}

/// Every candidate in a text, in order, those in its thinking included. A few moves from the middle
/// of a solution are not put forward as one.
pub fn candidates(text: &str, dialect: Dialect<'_>, skips_illegal: bool) -> Vec<Candidate> {
    let Zones { thoughts, parts, unclosed_tags } = Zones::of(text);
    let thoughts = Vec::from_iter(thoughts.into_iter().map(|thought| (thought, Zone::default())));
    let mut found = Vec::new();
    for (parts, is_in_thinking) in [(thoughts, true), (parts, false)] {
        let answer = Answer::new(text, &parts, dialect);
        let all = answer.reading.other_candidates.iter().map(|it| (it, false));
        for (indexes, is_chosen) in all.chain([(&answer.reading.answer, !is_in_thinking)]) {
            let moves =
                Vec::from_iter(indexes.iter().map(|&index| answer.text.steps[index].clone()));
            let is_whole = || {
                let opens = moves
                    .first()
                    .is_some_and(|it| crate::Board::new(dialect.puzzle).check(it.claim).is_ok());
                opens && moves.len() > 1
                    || moves.len() > 3
                        && answer.text.steps[indexes[0]].number.is_none_or(|it| it <= 1)
            };
            if is_chosen && !moves.is_empty() || is_whole() {
                let findings = match is_chosen {
                    true => Findings {
                        unclosed_tags: unclosed_tags.clone(),
                        ..answer.findings(dialect, skips_illegal)
                    },
                    false => answer.describe(indexes),
                };
                found.push(Candidate { steps: moves, findings, is_in_thinking, is_chosen });
            }
        }
    }
    found.sort_by_key(|candidate| candidate.steps[0].bytes.start);
    found
}

/// The moves that a player's turn makes: the last block of those that are most surely meant.
pub fn turn(text: &str, dialect: Dialect<'_>) -> Vec<Claim> {
    let Answer { text, .. } = Answer::new(text, &Zones::of(text).parts, dialect);
    let sureness =
        |first: &Step| (first.zone.rank(), std::cmp::Reverse(first.voice.max(Voice::Figures)));
    let blocks = text
        .blocks
        .iter()
        .filter(|block| !block.is_planned)
        .map(|block| &text.steps[block.steps.clone()]);
    let block = blocks.max_by_key(|steps| sureness(&steps[0])).unwrap_or_default();
    // Moves that stand apart, as thoughts do, are not one list.
    let together = block
        .chunk_by(|a, b| (a.remarks, a.blanks) == (b.remarks, b.blanks) || b.number.is_some())
        .last();
    together.unwrap_or_default().iter().map(|step| step.claim).collect()
}
