//! Reading a text that comes in pieces.
//!
//! A text is held until it ends, and then read whole. The exception is one long run of plain moves,
//! such as `solve` writes. Its middle goes straight to the player and is cut out of what is held, so
//! the rules still see how the run begins and what follows it.

mod run;

use std::borrow::Cow;

use pegwise_model::{InputError, InputKind, Setting, message};

use self::run::{LOOKAHEAD, Run};
use crate::answer::Answer;
use crate::claim::Claim;
use crate::findings::{Doubt, Findings};
use crate::names::Dialect;
use crate::scan::{LONGEST_LINE, MOST_ITEMS, Scanner, Step, Zone, Zones};
use crate::source::{Source, line_breaks};

/// The most text that is held.
pub const MOST_HELD: usize = 64 << 20;
/// A run is looked for once this much is held, and again at each multiple of four.
const FIRST_LOOK: usize = 1 << 18;
const LAST_LOOK: usize = 1 << 22;
/// It must go on through the last this much of that.
const LEAST_RUN: usize = FIRST_LOOK - (1 << 13);
/// About what a sentence or a move takes in memory, in lists that have just doubled.
const BYTES_PER_ITEM: usize = 200;

/// Takes the moves of the answer, in order.
pub trait Player {
    /// Takes the next one.
    fn play(&mut self, claim: Claim, source: Source<'_>);
    /// Forgets those so far, which were not the answer after all.
    fn restart(&mut self);
    /// Claims this much more memory for the reader, if there is room.
    fn reserve(&mut self, bytes: usize) -> bool;
}

/// Finds the answer in a text, and gives its moves to a [`Player`].
pub struct Reader<'a, P> {
    dialect: Dialect<'a>,
    skips_illegal: bool,
    player: P,
    held: Vec<u8>,
    next_look: usize,
    /// How much of what is held has had its memory claimed. The first part needs no claim.
    reserved: usize,
    items_reserved: usize,
    run: Option<Run<'a>>,
}

impl<'a, P: Player> Reader<'a, P> {
    /// If the judge `skips_illegal` moves, what follows one may still change the verdict.
    pub fn new(dialect: Dialect<'a>, skips_illegal: bool, player: P) -> Self {
        Self {
            dialect,
            skips_illegal,
            player,
            held: Vec::new(),
            next_look: FIRST_LOOK,
            reserved: FIRST_LOOK + LOOKAHEAD,
            items_reserved: 0,
            run: None,
        }
    }

    /// Reads the next piece of UTF-8, which may be cut anywhere.
    pub fn take(&mut self, piece: &[u8]) -> Result<(), InputError> {
        for piece in piece.chunks(LONGEST_LINE) {
            self.held.extend_from_slice(piece);
            if self.run.is_some() {
                self.follow_run(false);
            } else if self.held.len() >= self.next_look && self.next_look <= LAST_LOOK {
                self.look_for_run();
                self.next_look *= 4;
            }
            check_length(self.held.len())?;
            self.reserve()?;
        }
        Ok(())
    }

    /// Claims the memory to read this text whole, or refuses it.
    pub fn hold(&mut self, text: &[u8]) -> Result<(), InputError> {
        check_length(text.len())?;
        self.held.extend_from_slice(text);
        self.reserve()
    }

    fn reserve(&mut self) -> Result<(), InputError> {
        let Some(more) = self.held.get(self.reserved..) else { return Ok(()) };
        let items = more
            .iter()
            .filter(|byte| matches!(byte, b'\n' | b'\r' | b'.' | b',' | b';' | b'>'))
            .count();
        let items = items.min(MOST_ITEMS - self.items_reserved);
        (self.reserved, self.items_reserved) = (self.held.len(), self.items_reserved + items);
        if self.player.reserve(2 * more.len() + items * BYTES_PER_ITEM) {
            return Ok(());
        }
        let message =
            message!["the attempt has too much free text to read within the memory limit"];
        Err(InputError::new(
            InputKind::OutOfRange,
            message.advising(message!["allow more ", Setting::MEMORY]),
        ))
    }

    fn look_for_run(&mut self) {
        let (text, mut scanner) =
            (as_text(&self.held[..self.next_look]), Box::new(Scanner::new(self.dialect)));
        let mut cut = 0;
        while cut < self.next_look - LEAST_RUN && scanner.overflow.is_none() {
            cut = scanner.read_unit(&text, cut);
        }
        let head = Answer::new(&text[..cut], &[(0..cut, Zone::default())], self.dialect);
        let is_last =
            |step: &&Step| scanner.items.steps.last().is_some_and(|last| last.bytes == step.bytes);
        let Some(last_held) = head.steps().next_back().filter(is_last).cloned() else { return };
        head.steps().for_each(|step| self.player.play(step.claim, head.source(step)));
        let (moves_held, line) = (head.steps().count(), 1 + line_breaks(&self.held[..cut]));
        let end = (last_held.bytes.end.into(), last_held.line.into());
        let mut run = Run {
            scanner: Some(scanner),
            last_held,
            moves_held,
            cut: (cut, line),
            bytes: 0,
            lines: 0,
            end,
        };
        let used = run.follow(
            &self.held[cut..self.next_look],
            false,
            self.dialect.puzzle,
            &mut self.player,
        );
        if run.scanner.is_none() {
            return self.player.restart();
        }
        self.held.drain(cut..cut + used);
        self.run = Some(run);
        self.follow_run(false);
    }

    fn follow_run(&mut self, is_final: bool) {
        if let Some(run) = &mut self.run {
            let cut = run.cut.0;
            let used =
                run.follow(&self.held[cut..], is_final, self.dialect.puzzle, &mut self.player);
            self.held.drain(cut..cut + used);
        }
    }

    /// Ends the text.
    pub fn finish(mut self) -> (P, Findings) {
        self.follow_run(true);
        let text = as_text(&self.held);
        let Zones { parts, unclosed_tags, .. } = Zones::of(&text);
        let answer = Answer::new(&text, &parts, self.dialect);
        let mut findings =
            Findings { unclosed_tags, ..answer.findings(self.dialect, self.skips_illegal) };
        let Some(run) = self.run else {
            answer.steps().for_each(|step| self.player.play(step.claim, answer.source(step)));
            return (self.player, findings);
        };

        let place = answer.steps().position(|step| step.bytes == run.last_held.bytes);
        let is_played = place == Some(run.moves_held - 1);
        if !is_played {
            self.player.restart();
        }
        let rest = answer.steps().skip(if is_played { run.moves_held } else { 0 });
        for step in rest.clone() {
            let Source { start, line, written } = answer.source(step);
            self.player.play(
                step.claim,
                Source { start: run.offset(start), line: run.line(line), written },
            );
        }
        run.correct(&mut findings, is_played);
        // The rules did not see where the run leads.
        let stranger = rest.into_iter().find(|step| !is_played || step.form != run.last_held.form);
        findings.doubts.extend(
            stranger
                .filter(|_| place.is_some())
                .map(|step| Doubt::Guessed(run.line(step.line.into()))),
        );
        (self.player, findings)
    }
}

/// Refuses a text that is too long to hold.
fn check_length(bytes: usize) -> Result<(), InputError> {
    let message = "the attempt has more free text than the limit of 64 MiB; cut it down to one plain \
                   list of moves, which may be of any length";
    if bytes > MOST_HELD { Err(InputError::new(InputKind::OutOfRange, message)) } else { Ok(()) }
}

/// With a space for each byte that is not UTF-8, so that offsets stay as they are.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::from).unwrap_or_else(|_| {
        bytes
            .utf8_chunks()
            .flat_map(|chunk| [chunk.valid(), &"   "[..chunk.invalid().len()]])
            .collect()
    })
}
