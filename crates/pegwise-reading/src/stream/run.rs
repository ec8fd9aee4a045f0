//! A long run of plain moves, which is played as it comes and not held.

use pegwise_model::Puzzle;

use super::{Player, as_text};
use crate::claim::Claim;
use crate::exact::{Exact, Format};
use crate::findings::{Doubt, Findings};
use crate::scan::{LONGEST_LINE, Scanner, Step};
use crate::source::{Source, Span, line_breaks};

pub const LOOKAHEAD: usize = 2 * LONGEST_LINE;

/// The part of a run that is cut out.
pub struct Run<'a> {
    /// It reads the run's moves, until something else comes.
    pub scanner: Option<Box<Scanner<'a>>>,
    /// The last move before the cut, and how many the answer had by then.
    pub last_held: Step,
    pub moves_held: usize,
    /// The offset and the line at which the cut is made, and how much has been cut.
    pub cut: (usize, u64),
    pub bytes: u64,
    pub lines: u64,
    /// The offset and the line at which the run's last move ends.
    pub end: (u64, u64),
}

impl Run<'_> {
    /// Plays the moves that `text` begins with, and returns how much of it they take up.
    pub fn follow(
        &mut self,
        text: &[u8],
        is_final: bool,
        puzzle: &Puzzle,
        player: &mut impl Player,
    ) -> usize {
        let (mut at, mut decoded) = (0, None);
        while let Some(mut scanner) = self.scanner.take() {
            at += match scanner.format.as_ref().map(|&(format, _)| format) {
                // Each format gets a loop of its own.
                Some(Format::Sentence) => {
                    self.follow_exactly(Format::Sentence, &text[at..], puzzle, player)
                }
                Some(Format::Step) => {
                    self.follow_exactly(Format::Step, &text[at..], puzzle, player)
                }
                Some(Format::Pair) => {
                    self.follow_exactly(Format::Pair, &text[at..], puzzle, player)
                }
                Some(Format::Arrow) => {
                    self.follow_exactly(Format::Arrow, &text[at..], puzzle, player)
                }
                Some(Format::Row) => self.follow_exactly(Format::Row, &text[at..], puzzle, player),
                Some(Format::Action) => {
                    self.follow_exactly(Format::Action, &text[at..], puzzle, player)
                }
                Some(Format::Item) => {
                    self.follow_exactly(Format::Item, &text[at..], puzzle, player)
                }
                None => 0,
            };
            if at + if is_final { 0 } else { LOOKAHEAD } >= text.len() {
                self.scanner = Some(scanner);
                break;
            }
            scanner.restart();
            let (was_listing, next) = (
                scanner.is_in_list(),
                scanner.read_unit(decoded.get_or_insert_with(|| as_text(text)), at),
            );
            let (unit, steps) = (&text[at..next], &scanner.items.steps);
            let is_plain = scanner.items.remarks.is_empty()
                && scanner.is_in_list() == was_listing
                && !unit.contains(&b'<')
                && steps.iter().all(|step| {
                    step.form == self.last_held.form && step.voice == self.last_held.voice
                });
            if !is_plain || !scanner.is_between_moves() {
                break;
            }
            for step in steps {
                let words = step.bytes.start as usize - at..step.bytes.end as usize - at;
                // A label is of the same kind as the last one that was held.
                let label = step
                    .label
                    .filter(|_| self.last_held.claim.disk.is_some())
                    .map(|label| scanner.disk_labelled(label));
                self.play(
                    Claim { disk: step.claim.disk.or(label), ..step.claim },
                    unit,
                    words,
                    player,
                );
            }
            (self.bytes, self.lines) =
                (self.bytes + unit.len() as u64, self.lines + line_breaks(unit));
            (at, self.scanner) = (next, Some(scanner));
        }
        at
    }

    #[inline(always)]
    fn follow_exactly(
        &mut self,
        format: Format,
        text: &[u8],
        puzzle: &Puzzle,
        player: &mut impl Player,
    ) -> usize {
        // Locals stay in registers.
        let (start, mut line, mut at, mut end) =
            (self.cut.0 as u64 + self.bytes, self.cut.1 + self.lines, 0, self.end);
        loop {
            let rest = &text[at..];
            at += if let Some(Exact { claim, words, next, .. }) = format.read(rest, puzzle) {
                end = (start + (at + words.end) as u64, line);
                player.play(
                    claim,
                    Source {
                        start: start + (at + words.start) as u64,
                        line,
                        written: &rest[words],
                    },
                );
                next
            } else if format == Format::Step
                && rest.starts_with(b"Rod A: [")
                && let Some(end) = memchr::memchr(b'\n', rest)
            {
                end + 1
            } else {
                (self.bytes, self.lines, self.end) =
                    (self.bytes + at as u64, line - self.cut.1, end);
                return at;
            };
            line += u64::from(format != Format::Item);
        }
    }

    /// Plays a move of the unit that comes next.
    #[inline(always)]
    fn play(
        &mut self,
        claim: Claim,
        unit: &[u8],
        words: std::ops::Range<usize>,
        player: &mut impl Player,
    ) {
        let (start, line) = (self.cut.0 as u64 + self.bytes, self.cut.1 + self.lines);
        self.end = (start + words.end as u64, line);
        player
            .play(claim, Source { start: start + words.start as u64, line, written: &unit[words] });
    }

    /// Where an offset or a line of what is held is in the whole text.
    pub fn offset(&self, held: u64) -> u64 {
        if held < self.cut.0 as u64 { held } else { held + self.bytes }
    }

    pub fn line(&self, held: u64) -> u64 {
        if held < self.cut.1 { held } else { held + self.lines }
    }

    pub fn correct(&self, findings: &mut Findings, is_played: bool) {
        if let Some(Span { bytes, lines }) = &mut findings.span {
            let (end, last_line) = if is_played { self.end } else { (0, 0) };
            *bytes = self.offset(bytes.start)..end.max(self.offset(bytes.end - 1) + 1);
            *lines = self.line(*lines.start())..=last_line.max(self.line(*lines.end()));
        }
        // Those that are in the run have been cut out, and the rest cannot be counted up to.
        findings.shown.clear();
        for lines in &mut findings.passed_over {
            let holds_run = !is_played && lines.contains(&self.last_held.line.into());
            *lines = self.line(*lines.start())..=self.line(*lines.end()).max(if holds_run {
                self.end.1
            } else {
                0
            });
        }
        for doubt in &mut findings.doubts {
            if let Doubt::Guessed(line)
            | Doubt::Rival(line)
            | Doubt::UnreadList(line)
            | Doubt::Skipped { first: line, .. } = doubt
            {
                *line = self.line(*line);
            }
        }
    }
}
