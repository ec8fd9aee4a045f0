//! Finding the answer in a text, in one pass. `docs/reading.md` has the rules.
//!
//! The `scanner` cuts the text into lines and lists, the `grammar` turns those into steps and
//! remarks, and the `assembly` joins the steps into candidates and chooses one. Only `tags` need
//! hindsight. From the first `<` the text is therefore held back; nothing that Pegwise writes has one.

mod assembly;
mod brackets;
mod breaks;
pub(super) mod cells;
mod exact;
mod grammar;
mod lexicon;
mod scanner;
mod step;
mod tags;

use pegwise_model::{InputError, InputKind, Puzzle};

use self::assembly::Choice;
use self::grammar::MoveReader;
use self::scanner::Scanner;
use self::tags::Zone;
use super::claim::Claim;
use super::names::Names;
use super::replay::Replay;
use super::terms::Terms;
use super::verdict::Candidate;
use super::warning::Warning;

/// The most text that is not moves, and the most that follows a `<`.
const MOST_FREE_TEXT: u64 = 64 << 20;

pub(super) struct Reader<'a> {
    terms: Terms<'a>,
    scanner: Scanner<'a>,
    /// How much the scanner has been given.
    scanned: u64,
    held: Vec<u8>,
}

impl<'a> Reader<'a> {
    pub fn new(terms: Terms<'a>) -> Self {
        Self {
            terms,
            scanner: Scanner::new(terms, Choice::default()),
            scanned: 0,
            held: Vec::new(),
        }
    }

    pub fn take(&mut self, piece: &[u8]) -> Result<(), InputError> {
        let plain = match self.held.is_empty() {
            true => memchr::memchr(b'<', piece).unwrap_or(piece.len()),
            false => 0,
        };
        let (plain, rest) = piece.split_at(plain);
        self.scanner.take(plain);
        self.scanned += plain.len() as u64;
        let free = self.scanned.saturating_sub(self.scanner.useful_bytes);
        if free + (self.held.len() + rest.len()) as u64 > MOST_FREE_TEXT {
            let message = "the attempt has more free text than the limit of 64 MiB; cut it down \
                           to the moves, which may be of any length";
            return Err(InputError::new(InputKind::OutOfRange, message));
        }
        self.held.extend_from_slice(rest);
        Ok(())
    }

    pub fn finish(mut self) -> Replay<'a> {
        let zones = tags::zones(&self.held);
        if zones.begins_in_thinking {
            self.scanner.forget(Choice::default());
        }
        scan_answer(&mut self.scanner, &self.held, &zones);
        let mut replay = self.scanner.runs.into_choice().into_replay(self.terms);
        let is_empty = replay.tried() == 0;
        let warnings = &mut replay.notes.warnings;
        warnings.extend(zones.unclosed.into_iter().map(Warning::UnclosedTag));
        warnings.extend(is_empty.then_some(Warning::NoMoves));
        replay
    }
}

/// The move of a short line that is nothing else, which takes far less setting up than a turn.
pub(super) fn plain_move(puzzle: &Puzzle, names: Option<&Names>, text: &str) -> Option<Claim> {
    let is_plain = text.len() <= 64 && !text.trim().contains(['\n', '\r', '<', '\\']);
    is_plain.then(|| MoveReader::new(puzzle, names).item(text.as_bytes()))?.map(|(claim, _)| claim)
}

/// The move that a player's turn makes, or else how many it has. Of moves that stand apart, as
/// thoughts do, that is the last.
pub(super) fn move_of_turn(terms: Terms<'_>, text: &str) -> Result<Claim, u64> {
    let mut scanner = Scanner::new(terms, Choice::keeping_all());
    scan_answer(&mut scanner, text.as_bytes(), &tags::zones(text.as_bytes()));
    scanner.runs.into_choice().into_turn()
}

/// Gives the scanner all of the text but its thinking.
fn scan_answer(scanner: &mut Scanner<'_>, text: &[u8], zones: &tags::Zones) {
    for (range, zone) in &zones.parts {
        let part = &text[range.clone()];
        let block = match *zone {
            Zone::Ordinary => 0,
            Zone::Answer(block) => block,
            Zone::Thinking | Zone::Tag => {
                scanner.skip(part);
                continue;
            }
        };
        if block != scanner.runs.choice().block {
            scanner.end_passage();
            scanner.forget_lines();
            scanner.runs.choice().block = block;
        }
        scanner.take(part);
    }
    scanner.end_passage();
}

/// Every candidate in the text, in order. Each is judged when it is asked for.
pub(super) fn candidates<'a>(
    terms: Terms<'a>,
    text: &[u8],
) -> Result<impl Iterator<Item = Candidate> + use<'a>, InputError> {
    let mut reader = Reader::new(terms);
    reader.take(text)?;
    let mut answer = Some(reader.finish()).filter(|replay| replay.notes.span.is_some());

    let zones = tags::zones(text);
    let [mut outside, mut inside] = [(); 2].map(|()| Scanner::new(terms, Choice::keeping_all()));
    scan_answer(&mut outside, text, &zones);
    for (range, zone) in zones.parts {
        if zone == Zone::Thinking {
            inside.take(&text[range]);
            inside.end_passage();
        } else {
            inside.skip(&text[range]);
        }
    }
    let mut drafts = Vec::new();
    for (scanner, in_thinking) in [(outside, false), (inside, true)] {
        let found = scanner.runs.into_choice().into_drafts();
        drafts.extend(found.into_iter().map(|draft| (draft, in_thinking)));
    }
    drafts.sort_by_key(|(draft, _)| draft.notes.span.as_ref().map(|span| span.bytes.start));
    Ok(drafts.into_iter().filter_map(move |(draft, in_thinking)| {
        let chosen = answer.take_if(|answer| answer.notes.span == draft.notes.span);
        let is_chosen = chosen.is_some();
        // A few moves from the middle of a solution are not put forward as one.
        let replay = chosen.or_else(|| (!draft.is_fragment).then(|| draft.into_replay()))?;
        Some(Candidate { verdict: replay.conclude(), in_thinking, chosen: is_chosen })
    }))
}
