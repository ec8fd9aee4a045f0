//! A candidate for the answer.

use foldhash::HashSet;
use pegwise_model::{Peg, Puzzle};

use super::gap::Doubts;
use crate::attempt::board::Board;
use crate::attempt::claim::{Claim, Place};
use crate::attempt::reader::lexicon::Senses;
use crate::attempt::reader::step::{Marker, Step, Voice};
use crate::attempt::replay::{Notes, Replay};
use crate::attempt::terms::Terms;
use crate::attempt::verdict::Reason;
use crate::attempt::warning::Warning;

/// The most steps that a run or a draft holds. A longer draft plays the rest as they come, which
/// takes a board of its own, so the bound grows with the board.
pub fn most_held(terms: Terms<'_>) -> usize {
    (terms.puzzle.disks() / 16).max(4096)
}

pub struct Draft<'a> {
    terms: Terms<'a>,
    /// Its steps, or the first of them if it is long.
    pub steps: Vec<Step>,
    /// If it is long: all its steps, played, and the last that the grammar read.
    long: Option<Box<(Replay<'a>, Step)>>,
    pub marker: Marker,
    /// What the words before it say.
    pub cues: Senses,
    /// It neither continues the moves before it nor begins at the start.
    pub is_fragment: bool,
    pub ends_at_goal: bool,
    pub notes: Notes,
    pub doubts: Doubts,
    /// The moves of the first `indexed` steps, with and without their disks.
    index: HashSet<Claim>,
    indexed: usize,
}

impl<'a> Draft<'a> {
    pub fn new(terms: Terms<'a>, marker: Marker, cues: Senses) -> Self {
        Self {
            terms,
            steps: Vec::new(),
            long: None,
            marker,
            cues,
            is_fragment: false,
            ends_at_goal: false,
            notes: Notes::default(),
            doubts: Doubts::default(),
            index: HashSet::default(),
            indexed: 0,
        }
    }

    pub fn is_long(&self) -> bool {
        self.long.is_some()
    }

    /// The moves of a long draft so far.
    #[inline]
    pub fn replay(&mut self) -> Option<&mut Replay<'a>> {
        self.long.as_mut().map(|long| &mut long.0)
    }

    pub fn length(&self) -> u64 {
        self.long.as_ref().map_or(self.steps.len() as u64, |long| long.0.tried())
    }

    pub fn last(&self) -> Option<&Step> {
        self.long.as_ref().map(|long| &long.1).or(self.steps.last())
    }

    pub fn first_line(&self) -> u64 {
        self.notes.span.as_ref().map_or(0, |span| *span.lines.start())
    }

    pub fn last_line(&self) -> u64 {
        self.notes.span.as_ref().map_or(0, |span| *span.lines.end())
    }

    /// Whether its moves are all only spoken of.
    pub fn is_hearsay(&self) -> bool {
        self.steps.iter().all(|step| step.voice != Voice::Made)
    }

    /// Adds a step. `board` follows the legal ones among those that are held.
    pub fn push(&mut self, mut step: Step, board: &mut Board<&Puzzle>) {
        self.notes.include(step.spelling, &step.span);
        if step.may_be_echo && self.last().is_some_and(|last| is_same_move(last, &step, self.terms))
        {
            return;
        }
        if let Some(long) = &mut self.long {
            play(&mut long.0, &step);
            return long.1 = step;
        }
        step.played = board.try_claim(step.claim);
        self.steps.push(step);
        if self.steps.len() >= most_held(self.terms) {
            let last = self.steps[self.steps.len() - 1].clone();
            self.long = Some(Box::new((self.replay_held(), last)));
        }
    }

    /// Takes back the steps from `index` on, which a long draft cannot.
    pub fn rewind(&mut self, index: usize, board: &mut Board<&Puzzle>) {
        undo(&self.steps[index..], board);
        self.steps.truncate(index);
        self.indexed = self.indexed.min(index);
    }

    fn replay_held(&self) -> Replay<'a> {
        let mut replay = Replay::new(self.terms);
        self.steps.iter().for_each(|step| play(&mut replay, step));
        replay
    }

    /// Whether any step that it holds is this move.
    pub fn contains(&mut self, step: &Step) -> bool {
        let first_peg = first_peg(self.terms);
        for key in self.steps[self.indexed..].iter().map(|step| step.key(first_peg)) {
            let partial = [Claim { disk: None, ..key }, Claim { from: Place::Unstated, ..key }];
            self.index.extend(partial.into_iter().chain([key]));
        }
        self.indexed = self.steps.len();
        // A step out of its place may be legal with another disk, so only what it says counts.
        let key = step.claimed(first_peg);
        self.index.contains(&key)
    }

    /// Whether the shorter of the two is how the other begins.
    pub fn agrees_with(&self, steps: &[Step]) -> bool {
        self.steps.iter().zip(steps).all(|(own, other)| is_same_move(own, other, self.terms))
    }

    /// Its moves played, with what there is to say about them alone.
    pub fn into_replay(mut self) -> Replay<'a> {
        let mut replay = self.long.take().map_or_else(|| self.replay_held(), |long| long.0);
        if let Some((1 | 2, line)) = self.doubts.odd {
            self.doubts.suspect(line);
        }
        let Doubts { mut skipped, suspect, retraction, mut guess, .. } = self.doubts;
        if !replay.is_solved() {
            let failure = replay.illegal().and_then(|illegal| illegal.line).unwrap_or(u64::MAX);
            skipped = skipped.or(suspect.filter(|&line| line <= failure).map(|line| (1, line)));
            let illegal = self.steps.iter().find(|step| step.played.is_none());
            let remark = illegal.filter(|step| step.voice != Voice::Made).map(Step::line);
            guess = guess.or(retraction).or(remark);
            self.notes.warnings.extend(self.misnaming(&replay));
        }
        let warnings = &mut self.notes.warnings;
        warnings.extend(skipped.map(|(lines, first)| Warning::Skipped { lines, first }));
        warnings.extend(guess.map(|line| Warning::Guessed { line }));
        let has_unknown_disks = self.steps.iter().any(|step| step.has_unknown_disk);
        warnings.extend(has_unknown_disks.then_some(Warning::UnknownDisks));
        replay.notes = self.notes;
        replay
    }

    /// Whether the first illegal move shows that the pegs or disks go by other names.
    fn misnaming(&self, replay: &Replay<'_>) -> Option<Warning> {
        let puzzle = self.terms.puzzle;
        let first = self.steps.iter().position(|step| step.played.is_none())?;
        let (Claim { from, to, .. }, disks) = (self.steps[first].claim, puzzle.disks() as u64);
        // The letter after the last peg's is a plain mistake.
        let is_foreign =
            |place| matches!(place, Place::Index(at) if usize::from(at) > puzzle.pegs());
        if is_foreign(from) || is_foreign(to) {
            return Some(Warning::UnknownPegs);
        }
        if first > 1 || replay.illegal().is_some_and(|it| it.reason != Reason::NotOnTop) {
            return None;
        }
        let renumberings: [&dyn Fn(u64) -> Option<u64>; 3] =
            [&|disk| (disks + 1).checked_sub(disk), &|disk| disk.checked_add(1), &|disk| {
                disks.checked_sub(disk)
            }];
        let sample = &self.steps[..self.steps.len().min(7)];
        let fits = |renumber: &dyn Fn(u64) -> Option<u64>| {
            let mut board = Board::new(puzzle);
            sample.iter().all(|Step { claim, .. }| {
                board.try_claim(Claim { disk: claim.disk.and_then(renumber), ..*claim }).is_some()
            })
        };
        (sample.len() >= 3 && renumberings.into_iter().any(fits)).then_some(Warning::DiskNumbers)
    }
}

fn play(replay: &mut Replay<'_>, step: &Step) {
    replay.try_move(step.claim, step.line(), &step.written);
    replay.locate_illegal(|| step.span.bytes.clone());
}

pub fn undo(steps: &[Step], board: &mut Board<&Puzzle>) {
    steps.iter().rev().filter_map(|step| step.played).for_each(|it| board.play(it.reversed()));
}

fn first_peg(terms: Terms<'_>) -> u64 {
    terms.puzzle.notation().number(Peg(0)) as u64
}

/// Whether they agree in all that both say.
pub fn is_same_move(one: &Step, other: &Step, terms: Terms<'_>) -> bool {
    let [one, other] = [one, other].map(|step| step.key(first_peg(terms)));
    let is_unstated = one.from == Place::Unstated || other.from == Place::Unstated;
    one.to == other.to
        && (one.from == other.from || is_unstated)
        && one.disk.zip(other.disk).is_none_or(|(one, other)| one == other)
}
