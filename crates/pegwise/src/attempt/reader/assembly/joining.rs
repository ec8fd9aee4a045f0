//! Whether a run continues the moves before it, or starts afresh.
//!
//! Numbering settles it where it can. Otherwise the board does: the run is tried both from the start
//! and from where the moves before it end. That says what the writer meant, and ranks nothing.

use pegwise_model::{Move, Puzzle};

use super::choice::Choice;
use super::draft::{self, Draft};
use super::gap::{Doubts, Gap};
use crate::attempt::board::Board;
use crate::attempt::reader::lexicon::Sense;
use crate::attempt::reader::step::{Layout, Marker, Step, Voice};
use crate::attempt::terms::Terms;

/// How many steps are tried, or looked back over, to place a run.
const REACH: usize = 256;
/// So many legal moves in a row are no accident.
const CONVINCING: usize = 3;

/// Steps that belong together. There are none in the run that ends a passage.
#[derive(Default)]
pub struct Run {
    pub before: Gap,
    pub steps: Vec<Step>,
    pub doubts: Doubts,
    /// It is the rest of a run that was too long to hold.
    pub is_sequel: bool,
}

enum Relation {
    Continues {
        is_guess: bool,
    },
    /// It replaces the steps from this index on.
    Corrects(usize),
    Fresh,
    Fragment,
}

pub struct Joiner<'a> {
    terms: Terms<'a>,
    /// The draft that later runs may continue.
    pub open: Option<Draft<'a>>,
    pub choice: Choice<'a>,
    start: Board<&'a Puzzle>,
    /// After the legal steps that the open draft holds.
    end: Board<&'a Puzzle>,
}

impl<'a> Joiner<'a> {
    pub fn new(terms: Terms<'a>, choice: Choice<'a>) -> Self {
        let (start, end) = (Board::new(terms.puzzle), Board::new(terms.puzzle));
        Self { terms, open: None, choice, start, end }
    }

    pub fn add(&mut self, mut run: Run) {
        self.choice.note_unread(run.before.unread);
        let mut asides = std::mem::take(&mut run.before.asides);
        let last = self.open.as_ref().and_then(Draft::last);
        if last
            .zip(run.steps.first())
            .is_some_and(|(last, first)| run.before.counts_on(last, first))
        {
            asides.clear();
        }
        if !asides.is_empty() {
            asides.dedup_by(|later, earlier| draft::is_same_move(earlier, later, self.terms));
            let mut doubts = Doubts::default();
            match self.story(&asides, &run, &mut doubts) {
                Some(steps) => {
                    self.place(Run { before: run.before.clone(), steps, doubts, is_sequel: false })
                }
                None => self.weave(asides, &run),
            }
        }
        self.place(run);
    }

    pub fn close(&mut self) {
        let ends_at_goal = self.end_board().is_solved();
        if let Some(mut draft) = self.open.take() {
            draft.ends_at_goal = ends_at_goal;
            draft::undo(&draft.steps, &mut self.end);
            self.choice.offer(draft);
        }
    }

    fn end_board(&mut self) -> &mut Board<&'a Puzzle> {
        self.open.as_mut().and_then(Draft::replay).map_or(&mut self.end, |replay| replay.board())
    }

    /// The asides as an attempt of their own, if they tell one from the start.
    fn story(&mut self, asides: &[Step], next: &Run, doubts: &mut Doubts) -> Option<Vec<Step>> {
        let is_example = |step: &&Step| step.voice == Voice::Example;
        let is_last_resort = self.open.is_none() && next.steps.is_empty();
        let keeps_examples =
            is_last_resort && asides.iter().filter(is_example).count() * 2 > asides.len();
        let (mut steps, mut has_begun) = (Vec::new(), false);
        for step in asides.iter().filter(|step| keeps_examples || !is_example(step)) {
            let played = self.start.try_claim(step.claim);
            has_begun |= played.is_some();
            if played.is_some()
                || step.voice == Voice::Made
                || has_begun && step.voice == Voice::Mentioned
            {
                steps.push(Step { played, ..step.clone() });
            }
        }
        draft::undo(&steps, &mut self.start);
        let legal = steps.iter().take_while(|step| step.played.is_some()).count();
        // Where most moves are only intended, one that is illegal may be the writer's mistake.
        let is_intended = |step: &&Step| step.voice == Voice::Intended;
        let kept = steps.iter().filter(is_intended).count();
        if 2 * kept > steps.len() && kept < asides.iter().filter(is_intended).count() {
            doubts.guess = Some(steps[0].line());
        }
        if is_last_resort && !keeps_examples {
            // Nothing else is on offer, so even a lone mention is.
            let mentions = asides.iter().filter(|step| step.voice == Voice::Mentioned);
            let steps = if steps.is_empty() { mentions.cloned().collect() } else { steps };
            return Some(steps).filter(|steps| !steps.is_empty());
        }
        let follows = if self.open.is_some() { trial(self.end_board(), &steps) } else { 0 };
        (legal >= CONVINCING && legal.min(REACH) > follows).then_some(steps)
    }

    /// Adds the asides that the moves round them need, and passes over the others.
    fn weave(&mut self, asides: Vec<Step>, next: &Run) {
        let (terms, upcoming) = (self.terms, &next.steps[..next.steps.len().min(REACH)]);
        let same = |one: &Step, other: &Step| draft::is_same_move(one, other, terms);
        let unaided = legal_moves(self.end_board(), upcoming);
        let comes_later = |step: &Step| match step.played {
            Some(played) if upcoming.iter().all(|later| later.claim.disk.is_none()) => {
                unaided.contains(&played)
            }
            _ => upcoming.iter().any(|later| same(step, later)),
        };
        let last = self.open.as_ref().and_then(Draft::last).cloned();
        let is_closed = self.open.as_ref().is_some_and(|it| it.marker > Marker::FinalAnswer)
            || next.before.is_ellipsis;
        let in_prose = last.as_ref().is_some_and(|last| last.is_prose);
        let (mut woven, mut doubts) = (Vec::<Step>::new(), Doubts::default());
        let without = unaided.len();
        for mut step in asides {
            let is_echo = woven.last().or(last.as_ref()).is_some_and(|it| same(it, &step))
                || upcoming.first().is_some_and(|first| same(first, &step));
            if is_echo {
                continue;
            }
            let came_before = self.open.as_mut().is_some_and(|open| open.contains(&step));
            let (is_made, is_over) = (step.voice == Voice::Made, self.end_board().is_solved());
            // After a list's last step, only another that is really made can be part of it.
            let is_remark =
                upcoming.is_empty() && !is_made && (!in_prose || step.voice == Voice::Intended);
            if step.voice == Voice::Example || is_closed || is_over || is_remark {
                if is_made && !came_before && upcoming.is_empty() && !is_closed {
                    doubts.guess = doubts.guess.or(Some(step.line()));
                } else if is_remark && step.voice != Voice::Example && !is_closed && !is_over {
                    let board = self.end_board();
                    if let Some(played) = board.try_claim(step.claim) {
                        board.is_solved().then(|| doubts.suspect(step.line()));
                        board.play(played.reversed());
                    }
                }
                self.choice.pass_over(step.span.lines);
                continue;
            }
            step.played = self.end_board().try_claim(step.claim);
            let is_explained = comes_later(&step) || came_before && upcoming.is_empty();
            if step.played.is_some() || is_made && !is_explained {
                woven.push(step);
                continue;
            }
            if !is_explained && !upcoming.is_empty() && last.is_some() {
                match step.voice {
                    Voice::Mentioned if in_prose => doubts.skip(step.line()),
                    _ if !step.is_prose => doubts.suspect(step.line()),
                    _ => {}
                }
            }
            self.choice.pass_over(step.span.lines);
        }
        let with = trial(self.end_board(), upcoming);
        draft::undo(&woven, self.end_board());
        let is_needed = match &last {
            _ if upcoming.is_empty() => true,
            None => with > without && upcoming[0].number != Some(1),
            Some(_) if trial(&mut self.start, upcoming) > with => false,
            Some(_) => {
                let is_own = |step: &Step| step.voice == Voice::Made || !comes_later(step);
                with > without || with == without && woven.iter().all(is_own)
            }
        };
        for step in woven {
            if !is_needed {
                self.choice.pass_over(step.span.lines);
                continue;
            }
            let fresh = || Draft::new(terms, Marker::None, next.before.cues());
            let open = self.open.get_or_insert_with(fresh);
            let is_illegal = step.played.is_none();
            open.doubts.guess = open.doubts.guess.or(is_illegal.then_some(step.line()));
            open.push(step, &mut self.end);
        }
        if let Some(open) = &mut self.open {
            open.doubts.add(doubts);
        }
    }

    fn place(&mut self, run: Run) {
        let Run { before, steps, .. } = &run;
        let relation = if steps.is_empty() { Relation::Fresh } else { self.relation(&run) };
        let mut doubts = Doubts::default();
        match (relation, &mut self.open) {
            (Relation::Continues { is_guess }, Some(open)) => {
                doubts = before.doubts(open.last(), steps.first());
                doubts.guess = is_guess.then(|| steps[0].line());
                open.notes.truncated = false;
            }
            (Relation::Corrects(index), Some(open)) => {
                self.choice.pass_over(open.steps[index].line()..=open.last_line());
                open.rewind(index, &mut self.end);
            }
            (relation, _) => {
                let is_over = self.end_board().is_solved();
                if let Some(open) = &mut self.open {
                    open.doubts.add(before.doubts(open.last(), None));
                    open.notes.truncated |= before.is_ellipsis && !is_over;
                }
                let Some(first) = steps.first() else { return };
                self.close();
                let mut draft = Draft::new(self.terms, first.marker, before.cues());
                draft.is_fragment = matches!(relation, Relation::Fragment);
                doubts = before.doubts(None, Some(first));
                self.open = Some(draft);
            }
        }
        if let Some(open) = &mut self.open {
            open.doubts.add(doubts);
            open.doubts.add(run.doubts);
            run.steps.into_iter().for_each(|step| open.push(step, &mut self.end));
        }
    }

    fn relation(&mut self, run: &Run) -> Relation {
        let Run { before, steps, is_sequel, .. } = run;
        let (first, whole) = (&steps[0], steps.len().min(REACH));
        let starts = trial(&mut self.start, steps);
        let (follows, is_over) = (trial(self.end_board(), steps), self.end_board().is_solved());
        let Some((open, last)) = self.open.as_ref().and_then(|it| Some((it, it.last()?))) else {
            return Relation::Fresh;
        };
        let is_alike = last.layout == first.layout;
        let is_marked = first.marker > Marker::FinalAnswer || open.marker > Marker::FinalAnswer;
        if *is_sequel || before.counts_on(last, first) && !is_marked && follows >= starts.min(1) {
            return Relation::Continues { is_guess: false };
        }
        if is_marked || first.marker != Marker::None {
            // Only the next phase of the same kind goes on with an answer that is marked.
            let is_phase = first.marker == open.marker && follows == whole && starts < whole;
            return match () {
                () if is_phase && !open.notes.truncated => Relation::Continues { is_guess: false },
                () if starts == 0 && first.marker <= Marker::FinalAnswer => Relation::Fragment,
                () => Relation::Fresh,
            };
        }
        if let Some(index) = correction(open, run, self.terms) {
            return Relation::Corrects(index);
        }
        let (retracts, is_first) =
            (before.senses.has(Sense::Retract), first.count().is_none_or(|it| it <= 1));
        let restates = whole > 1 && open.agrees_with(&steps[..whole.min(CONVINCING)]);
        let is_as_long = 2 * steps.len() as u64 > open.length();
        let is_lone = open.length() == 1;
        let starts_over = first.count() < last.count() && first.count().is_some();
        let is_silent = !before.has_words
            && !before.is_ellipsis
            && before.senses.without(Sense::Peg).without(Sense::Lead).is_empty();
        let is_seamless = is_alike && last.spelling == first.spelling || last.touches(first);
        if is_silent
            && is_seamless
            && !starts_over
            && !open.notes.truncated
            && first.layout != Layout::List
        {
            // With no word of it, only the plainest repetition is a fresh start.
            let repeats = restates && starts >= CONVINCING && starts > follows;
            return if repeats {
                Relation::Fresh
            } else {
                Relation::Continues { is_guess: starts >= CONVINCING && follows == 0 }
            };
        }
        let is_fresh = is_first
            && match starts.cmp(&follows) {
                std::cmp::Ordering::Greater => {
                    starts >= whole.clamp(2, CONVINCING)
                        || before.retries()
                        || is_over
                        || is_lone
                        || restates
                }
                std::cmp::Ordering::Equal => {
                    let is_opening = is_lone
                        && (!is_alike
                            || last.played.is_none() && starts > 1
                            || whole > 1 && open.cues.has(Sense::Example));
                    let is_announced =
                        before.retries() && (retracts && whole > 1 || is_as_long && whole > 2);
                    let is_recap = before.senses.has(Sense::Check) || is_as_long && whole > 2;
                    is_opening || is_announced || is_over && is_as_long || restates && is_recap
                }
                std::cmp::Ordering::Less => retracts && first.number.is_some() && follows < whole,
            };
        let breaks_off = before.is_ellipsis || open.notes.truncated;
        let is_remark = before.senses.has(Sense::Check) || !is_alike;
        match () {
            () if is_fresh => Relation::Fresh,
            () if breaks_off
                && (follows < whole || last.layout == Layout::List || first.count().is_some()) =>
            {
                Relation::Fragment
            }
            () if is_over && before.has_words && (follows < whole || is_remark) => {
                Relation::Fragment
            }
            () if follows == 0 && is_remark && before.has_words => Relation::Fragment,
            () => {
                let is_unclear = is_over && before.has_words
                    || follows < whole && (!is_alike || last.layout == Layout::List)
                    || follows == 0
                        && first.count() == Some(1)
                        && whole >= CONVINCING
                        && is_as_long;
                Relation::Continues { is_guess: is_unclear }
            }
        }
    }
}

/// Where a run that goes back to an earlier step's number takes over.
fn correction(open: &Draft<'_>, run: &Run, terms: Terms<'_>) -> Option<usize> {
    let first = &run.steps[0];
    let number = first.number.filter(|&number| number > 1 && !open.is_long())?;
    let later = open.steps.iter().rev().take(REACH).take_while(|step| {
        (step.layout, step.indent) == (first.layout, first.indent) && step.number >= Some(number)
    });
    let index = open.steps.len() - later.count();
    let replaced = open.steps.get(index).filter(|step| step.number == Some(number))?;
    // A continued answer repeats its last steps, and goes beyond them.
    let overlaps =
        draft::is_same_move(replaced, first, terms) && index + run.steps.len() > open.steps.len();
    let checks = run.before.senses.has(Sense::Check) && draft::is_same_move(replaced, first, terms);
    (run.before.retries() && !checks || overlaps).then_some(index)
}

/// How many of the first steps are legal in a row.
fn trial(board: &mut Board<&Puzzle>, steps: &[Step]) -> usize {
    legal_moves(board, steps).len()
}

/// The first steps, as far as they are legal. The board is left as it was.
fn legal_moves(board: &mut Board<&Puzzle>, steps: &[Step]) -> Vec<Move> {
    let played: Vec<_> = steps
        .iter()
        .take(REACH)
        .filter(|it| !it.may_be_echo)
        .map_while(|it| board.try_claim(it.claim))
        .collect();
    played.iter().rev().for_each(|played| board.play(played.reversed()));
    played
}
