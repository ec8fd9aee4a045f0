//! A block with its surroundings, and the questions that the rules ask of it.

use super::blocks::{Block, Gap, Text, Width};
use super::thread::Thread;
use crate::claim::Place;
use crate::grammar::{Sense, Wording};
use crate::scan::{Layout, Marker, RemarkKind, Step, Voice, Zone};

/// Fewer moves than this are often legal by chance.
const LEAST_EVIDENCE: usize = 3;
/// How far into a candidate a block is looked for.
const FARTHEST_REPEAT: usize = 1024;

pub struct Case<'c> {
    pub text: &'c Text,
    pub block: &'c Block,
    pub steps: &'c [Step],
    pub first: &'c Step,
    pub zone: Zone,
    /// Since the last move of any candidate.
    pub gap: Gap,
    pub next: Option<&'c Block>,
    /// The candidate that it would continue, and the rank of the answer so far.
    pub earlier: &'c Thread<'c>,
    pub best_rank: (bool, Marker),
    pub from_start: Trial,
    pub from_end: Trial,
}

/// How a block, with the moves like it that follow, fares on a board.
#[derive(Clone, Copy, Default)]
pub struct Trial {
    pub legal: usize,
    pub reaches_goal: bool,
}

/// Its own look, and what is said before it.
impl Case<'_> {
    pub fn is_lone(&self) -> bool {
        self.steps.len() == 1
    }

    pub fn says(&self, senses: Sense) -> bool {
        self.gap.senses.intersects(senses)
    }

    pub fn is_example(&self) -> bool {
        self.gap.intro.contains(Sense::EXAMPLE)
    }

    pub fn is_apart(&self) -> bool {
        self.gap.width == Width::Words
    }

    pub fn is_figures(&self) -> bool {
        self.first.voice == Voice::Figures
            && (self.zone == Zone::default() || self.first.form.wording == Wording::Digits)
    }

    /// Figures like these come again and again, a few at a time, among as many moves in words.
    pub fn recurs_between_moves(&self) -> bool {
        let (form, usage) = (self.first.form, self.text.forms[&self.first.form]);
        let others = self.text.forms.iter().filter(|(other, _)| other.wording.has_words());
        let worded: usize = others.map(|(_, usage)| usage.steps).sum();
        match form.wording {
            Wording::Columns => worded > 1,
            Wording::Keys => false,
            _ => {
                usage.blocks >= LEAST_EVIDENCE
                    && usage.steps <= 2 * usage.blocks
                    && worded + 1 >= usage.blocks
            }
        }
    }

    /// It is the only one of its kind in a text with other moves, or is labelled as a position.
    pub fn is_stray_figure(&self) -> bool {
        let is_unique = self.text.forms[&self.first.form].steps == 1;
        let has_others = self.text.blocks.len() > 1
            || !self.text.positions.is_empty()
            || !self.first.is_bare
            || self.first.form.wording == Wording::Digits;
        let positions = Sense::STATE | Sense::START | Sense::END | Sense::PLURAL | Sense::PEGS;
        let label = self.text.remarks_before(self.block.steps.start).last();
        let is_labelled = label.is_some_and(|it| {
            it.kind != RemarkKind::Sentence
                && it.line + 1 >= self.first.line
                && it.senses.intersects(positions)
        });
        self.is_lone()
            && (is_unique && has_others
                || is_labelled
                    && !self.block.gap.intro.contains(Sense::PHASE)
                    && self.may_be_stack())
    }

    /// Its numbers fall as those of a stack do, or are one number, or are set out in columns.
    pub fn may_be_stack(&self) -> bool {
        let (claim, first) = (self.first.claim, self.earlier.first_peg());
        let number = |place| match place {
            Place::Peg(index) => u32::from(index) + first,
            Place::Number(number) => number,
            _ => 0,
        };
        let numbers = claim.disk.into_iter().chain([claim.from, claim.to].map(number));
        numbers.is_sorted_by(|a, b| a > b)
            || !matches!(self.first.form.wording, Wording::Tuple { .. })
    }

    /// It names its pegs by their roles, unlike most of the text's moves.
    pub fn is_general(&self) -> bool {
        let usage = self.text.forms[&self.first.form];
        let is_rare = usage.steps < LEAST_EVIDENCE
            || self.text.steps.iter().rev().take(LEAST_EVIDENCE).any(|it| !it.has_roles);
        self.steps.len() < LEAST_EVIDENCE
            && self.steps.iter().all(|step| step.has_roles)
            && is_rare
            && self.zone.tag == 0
            && self.earlier.disks() > 1
    }
}

/// Its neighbours in the text.
impl Case<'_> {
    pub fn is_first(&self) -> bool {
        self.earlier.steps.is_empty()
    }

    fn last(&self) -> Option<&Step> {
        self.earlier.steps.last().map(|&index| &self.text.steps[index])
    }

    fn next_steps(&self) -> &[Step] {
        self.next.map_or(&[], |next| &self.text.steps[next.steps.clone()])
    }

    pub fn looks_like_earlier(&self) -> bool {
        self.last().is_some_and(|last| last.form == self.first.form)
    }

    /// It or the block before is a single move, and they are no further apart than a list's moves.
    pub fn adjoins(&self) -> bool {
        let is_after_lone = self.earlier.last_block_length == 1;
        let is_bare = self.is_lone() && self.first.is_bare
            || is_after_lone && self.last().is_some_and(|last| last.is_bare);
        let widest = self.block.spacing.max(self.earlier.spacing).max(if is_bare {
            Width::Blank
        } else {
            Width::None
        });
        let is_cued = self.is_apart() && self.says(Sense::CHECK | Sense::FINAL_ANSWER);
        !self.is_first()
            && (self.is_lone() || is_after_lone)
            && self.gap.width <= widest
            && !is_cued
            && !self.gap.has_ellipsis
    }

    fn adjoins_next(&self) -> bool {
        let least = if self.first.is_bare { Width::Blank } else { Width::None };
        self.next.is_some_and(|next| {
            next.gap.width <= next.spacing.max(least) && next.gap.cues().is_empty()
        })
    }

    pub fn adjoins_a_list(&self) -> bool {
        let is_count =
            self.first.form.wording == Wording::Digits && self.first.line == 1 && self.is_first();
        let is_story = self
            .next_steps()
            .first()
            .is_some_and(|next| next.form == self.first.form && self.is_first());
        (self.adjoins() || self.adjoins_next())
            && !is_count
            && !(is_story && self.first.voice == Voice::Told)
    }

    /// It is plainly made, right below the last move, and is no large disk's move said again.
    pub fn is_added(&self) -> bool {
        let remarks = self.text.remarks_before(self.block.steps.start);
        let is_near =
            remarks.iter().all(|it| it.line == self.first.line || it.kind == RemarkKind::Attached);
        let is_new =
            self.repeated_at().is_none() || self.is_lone() && self.first.claim.disk <= Some(1);
        is_near && is_new && self.first.voice <= Voice::Figures && !self.is_example()
    }

    pub fn follows_bare_move(&self) -> bool {
        self.earlier.steps.len() == 1 && self.last().is_some_and(|last| last.is_bare)
    }

    pub fn is_right_below_bare_move(&self) -> bool {
        let is_near = self.last().is_some_and(|last| self.first.line <= last.line + 2);
        is_near && self.follows_bare_move() && !self.earlier.is_example
    }

    /// It is one move, set above a list of others with no heading of its own.
    pub fn heads_next(&self) -> bool {
        let (Some(child), own) = (self.next_steps().first(), self.first.form) else { return false };
        let is_above = own.frame.is_heading
            || self.first.introduces
            || child.form.frame.indent > own.frame.indent
            || own.frame.layout == Layout::Titled && child.form.frame.layout != Layout::Titled;
        let has_sibling_first = self.text.remarks_before(self.block.steps.end).iter().any(|it| {
            it.frame == own.frame && it.kind != RemarkKind::Attached && it.line > self.first.line
        });
        let [headings, children] = [own, child.form].map(|form| self.text.forms[&form].steps);
        let is_cued = self.next.is_some_and(|next| !next.gap.cues().is_empty());
        self.is_lone()
            && is_above
            && !is_cued
            && child.form != own
            && !has_sibling_first
            && children > headings
            && self.zone.marker == Marker::None
    }

    pub fn is_made_in_next(&self) -> bool {
        self.next_steps().iter().any(|step| step.claim.agrees_with(self.first.claim))
    }

    /// Other headings near it are set out as it is.
    pub fn has_sibling_headings(&self) -> bool {
        let (frame, near) = (self.first.form.frame, self.first.remarks as usize);
        let mut remarks = self.text.remarks.iter().skip(near.saturating_sub(64)).take(128);
        let is_marked = frame.is_heading || frame.layout != Layout::Plain;
        is_marked
            && (self.text.forms[&self.first.form].blocks > 1
                || remarks.any(|it| {
                    it.frame == frame
                        && it.kind != RemarkKind::Attached
                        && it.line != self.first.line
                }))
    }

    /// The neighbour of another form whose move it says again, adding nothing.
    pub fn echoed(&self) -> Option<&Step> {
        let is_spoken =
            self.first.voice >= Voice::Told || self.first.introduces || self.first.has_roles;
        let before =
            self.last().filter(|_| self.adjoins() || is_spoken && self.gap.width <= Width::Blank);
        let is_near = self.adjoins_next()
            || is_spoken && self.next.is_some_and(|next| next.gap.width <= Width::Blank);
        let is_same = |other: &&Step| {
            let adds_nothing =
                self.first.claim.disk.is_none() || other.claim.disk.is_some() || is_spoken;
            let is_unlike = other.form != self.first.form
                || other.voice < self.first.voice
                || self.first.introduces != other.introduces;
            other.claim.agrees_with(self.first.claim)
                && is_unlike
                && adds_nothing
                && other.voice <= self.first.voice
                && other.zone.rank() >= self.zone.rank()
        };
        let mut neighbours =
            self.next_steps().first().filter(|_| is_near).into_iter().chain(before);
        neighbours.find(is_same).filter(|_| self.is_lone())
    }

    /// Its sentence is evidently about the move that it echoes.
    pub fn is_announcement(&self) -> bool {
        let Some(other) = self.echoed() else { return false };
        let is_unlike = other.form.frame != self.first.form.frame;
        let is_vague = self.first.claim.from == Place::Unstated;
        let is_told = self.first.voice >= Voice::Told && (is_unlike || is_vague);
        is_told || self.first.introduces || self.first.has_roles && is_vague
    }

    pub fn counts_on(&self) -> bool {
        self.earlier.counts_on_to(self.first)
    }

    /// Its number is far past any that the moves so far could have.
    pub fn leaps_ahead(&self) -> bool {
        let last = self.last().and_then(|last| last.number).unwrap_or(0) as usize;
        self.is_apart()
            && self
                .first
                .number
                .is_some_and(|it| it as usize > 2 * last.max(self.earlier.steps.len()) + 8)
    }

    pub fn interrupts_numbering(&self) -> bool {
        self.next_steps().first().is_some_and(|next| self.earlier.counts_on_to(next))
    }

    /// The earlier step whose number it has, unless that is the first.
    pub fn redone(&self) -> Option<&Step> {
        let place = self
            .earlier
            .place_of(self.first)
            .filter(|&place| place > 0 && self.first.number > Some(1))?;
        Some(&self.text.steps[self.earlier.steps[place]])
    }

    /// Where the earlier candidate has these very moves in a row.
    pub fn repeated_at(&self) -> Option<usize> {
        let places = self.earlier.steps.windows(self.steps.len()).take(FARTHEST_REPEAT);
        places.into_iter().position(|earlier| self.agrees_with(earlier))
    }

    fn agrees_with(&self, earlier: &[usize]) -> bool {
        earlier
            .iter()
            .zip(self.steps)
            .all(|(&at, step)| self.text.steps[at].claim.agrees_with(step.claim))
    }

    pub fn repeats_all(&self) -> bool {
        self.steps.len() == self.earlier.steps.len() && self.agrees_with(&self.earlier.steps)
    }

    pub fn opens_alike(&self) -> bool {
        self.earlier
            .steps
            .get(..2)
            .is_some_and(|opening| !self.is_lone() && self.agrees_with(opening))
    }

    /// The earlier candidate is talk, an example or a small part, and so no rival.
    pub fn outweighs_earlier(&self) -> bool {
        let earlier = self.earlier.steps.len();
        let length = self.steps.len().max(self.from_start.legal);
        self.earlier.is_talk && length >= earlier
            || self.earlier.is_example
            || 2 * earlier < length
            || earlier < length && self.agrees_with(&self.earlier.steps)
    }

    /// A numbered list begins after talk, and does not follow on from it.
    pub fn is_list_after_talk(&self) -> bool {
        let is_list = self.first.number == Some(1) || self.zone.bracket.is_some();
        (self.earlier.is_talk || self.earlier.is_example)
            && is_list
            && !self.is_lone()
            && self.is_apart()
            && !self.looks_like_earlier()
            && !self.follows_on()
    }
}

/// Its marker.
impl Case<'_> {
    pub fn outranks_answer(&self) -> bool {
        self.zone.rank() > self.best_rank
    }

    pub fn is_outranked(&self) -> bool {
        self.zone.rank() < self.earlier.zone.rank()
    }

    /// It is in another block, box or list with the same marker as the answer so far.
    pub fn repeats_marker(&self) -> bool {
        let (own, earlier) = (self.zone, self.earlier.zone);
        let is_other = own.tag != earlier.tag
            || own.marker == Marker::FinalAnswer
            || own.marker > Marker::None && own.bracket != earlier.bracket;
        own.rank() == earlier.rank() && is_other
    }

    /// It is one move in a box or after "final answer", with a longer answer before it and no other
    /// such move after it.
    pub fn is_only_marked_move(&self) -> bool {
        let is_last = || {
            self.text.steps[self.block.steps.end..]
                .iter()
                .take(64)
                .all(|it| it.zone.marker != Marker::Boxed)
        };
        self.is_lone()
            && self.zone.marker <= Marker::Boxed
            && self.zone.tag == self.earlier.zone.tag
            && self.earlier.steps.len() > 1
            && is_last()
    }
}

/// How it fares on a board, which only tells a fresh start from a continuation.
impl Case<'_> {
    pub fn is_after_goal(&self) -> bool {
        !self.is_first() && self.earlier.is_at_goal()
    }

    pub fn follows_on(&self) -> bool {
        self.from_end.legal > self.from_start.legal
    }

    pub fn reaches_goal(&self) -> bool {
        self.from_start.reaches_goal
    }

    pub fn could_open(&self) -> bool {
        self.from_start.legal > 0 && !self.follows_on()
    }

    pub fn starts_afresh(&self) -> bool {
        let is_evident =
            self.from_start.legal >= LEAST_EVIDENCE || self.reaches_goal() && !self.is_lone();
        let is_better = self.from_start.legal > self.from_end.legal
            || self.reaches_goal() && !self.from_end.reaches_goal;
        is_evident
            && (is_better
                || self.from_start.legal == self.from_end.legal && self.says(Sense::RETRACT))
    }

    /// The dots before it were a pause: it has no numbers, and all of it follows on.
    pub fn is_only_paused(&self) -> bool {
        let is_listed = self
            .last()
            .is_some_and(|last| last.form.frame.layout == Layout::List || last.number.is_some());
        !is_listed && self.from_end.legal >= self.steps.len()
    }

    pub fn is_next_turn(&self) -> bool {
        let has_turns = self.earlier.blocks > 1;
        let is_move_a_turn = self.is_lone() && self.earlier.last_block_length == 1;
        let is_new = self.says(Sense::RETRACT | Sense::FINAL_ANSWER)
            || self.gap.has_ellipsis
            || self.starts_afresh() && self.reaches_goal();
        !is_new && (has_turns || !self.is_after_goal() && (self.follows_on() || is_move_a_turn))
    }
}
