//! Following the rules through a text, so that its blocks become candidates.

use pegwise_model::{Move, Peg, Puzzle};

use super::blocks::{Block, Gap, Text, Width};
use super::case::{Case, Trial};
use super::rules::{RULES, Relation, Rule};
use crate::board::Board;
use crate::grammar::{Sense, Wording};
use crate::scan::{Layout, Marker, Step, Voice, Zone};

/// How many moves past its own end a block is tried with, and how far back a number is sought.
const REACH: usize = 32;
const FARTHEST_CORRECTION: usize = 4096;

/// A candidate that is being put together.
pub struct Thread<'t> {
    text: &'t Text,
    /// Indexes of the text's steps.
    pub steps: Vec<usize>,
    /// Where its legal moves lead, and what each step came to.
    board: Board<&'t Puzzle>,
    played: Vec<Option<Move>>,
    /// The last step that has a number in each layout.
    numbered: [Option<usize>; 6],
    pub zone: Zone,
    pub blocks: usize,
    pub last_block_length: usize,
    pub spacing: Width,
    /// None of it is set out as a list.
    pub is_talk: bool,
    pub is_example: bool,
}

impl<'t> Thread<'t> {
    fn new(text: &'t Text, board: Board<&'t Puzzle>) -> Self {
        let (steps, played, numbered, zone, blocks, last_block_length, spacing) =
            Default::default();
        Self {
            text,
            steps,
            board,
            played,
            numbered,
            zone,
            blocks,
            last_block_length,
            spacing,
            is_talk: true,
            is_example: false,
        }
    }

    pub fn is_at_goal(&self) -> bool {
        self.board.is_solved()
    }

    pub fn disks(&self) -> usize {
        self.board.puzzle().disks()
    }

    pub fn first_peg(&self) -> u32 {
        self.board.puzzle().notation().number(Peg(0)) as u32
    }

    pub fn counts_on_to(&self, step: &Step) -> bool {
        let last = self.numbered[step.form.frame.layout as usize]
            .and_then(|at| self.text.steps[at].number);
        step.number.is_some() && last.and_then(|last| last.checked_add(1)) == step.number
    }

    /// The place of its last step that is numbered and set out as `step` is.
    pub fn place_of(&self, step: &Step) -> Option<usize> {
        let is_twin =
            |other: &Step| other.number == step.number && other.form.frame == step.form.frame;
        let mut places = (0..self.steps.len()).rev().take(FARTHEST_CORRECTION);
        step.number.and_then(|_| places.find(|&place| is_twin(&self.text.steps[self.steps[place]])))
    }

    fn extend(&mut self, block: &Block, zone: Zone) {
        let steps = &self.text.steps[block.steps.clone()];
        for (index, step) in block.steps.clone().zip(steps) {
            self.steps.push(index);
            self.played.push(self.board.try_claim(step.claim));
            if step.number.is_some() {
                self.numbered[step.form.frame.layout as usize] = Some(index);
            }
        }
        if zone.rank() >= self.zone.rank() && (self.blocks == 0 || zone.rank() == self.zone.rank())
        {
            self.zone = zone;
        }
        let is_prose = steps[0].form.frame.layout == Layout::Plain
            && steps[0].form.wording == Wording::Sentence;
        let is_paragraph = is_prose && steps[0].line == steps[steps.len() - 1].line;
        self.is_talk &= steps.len() == 1 || is_paragraph || steps[0].voice >= Voice::Told;
        (self.blocks, self.last_block_length) = (self.blocks + 1, steps.len());
        self.spacing = if steps.len() > 1 { block.spacing } else { self.spacing };
    }

    fn truncate(&mut self, length: usize) {
        self.steps.truncate(length);
        for played in self.played.drain(length..).rev().flatten() {
            self.board.play(played.reversed());
        }
    }

    /// Empties it, and adds what it held to the `finished`.
    fn finish(self, finished: &mut Vec<Vec<usize>>) -> Self {
        let mut old = self;
        finished.extend(Some(old.steps.clone()).filter(|steps| !steps.is_empty()));
        old.truncate(0);
        Self::new(old.text, old.board)
    }
}

/// One way to read a text.
pub struct Reading {
    /// Indexes of the text's steps.
    pub answer: Vec<usize>,
    pub other_candidates: Vec<Vec<usize>>,
    /// For each block, the rule that it came under.
    pub rules: Vec<&'static Rule>,
    /// Other relations that would be fair, with the indexes of their blocks.
    pub forks: Vec<(usize, Relation)>,
}

impl Reading {
    /// Follows the rules, except at the `fork`.
    pub fn of(text: &Text, puzzle: &Puzzle, fork: Option<(usize, Relation)>) -> Self {
        let mut start = Board::new(puzzle);
        let [mut answer, mut aside] = [(); 2].map(|()| Thread::new(text, start.clone()));
        let (mut other_candidates, mut rules, mut forks) = (Vec::new(), Vec::new(), Vec::new());
        let mut gap = Gap::default();
        for (index, block) in text.blocks.iter().enumerate() {
            let (steps, best_rank) = (&text.steps[block.steps.clone()], answer.zone.rank());
            let (first, mut zone) = (&steps[0], steps[0].zone);
            gap = gap.then(block.gap);
            if gap.senses.contains(Sense::FINAL_ANSWER) {
                zone.marker = zone.marker.max(Marker::FinalAnswer);
            }
            let resumes_answer = zone.rank() > aside.zone.rank() && zone.rank() >= best_rank
                || answer.counts_on_to(first) && !aside.counts_on_to(first);
            let is_aside = !aside.steps.is_empty() && !resumes_answer;
            let earlier = if is_aside { &mut aside } else { &mut answer };
            let [from_start, from_end] = match earlier.steps.is_empty() {
                true => Default::default(),
                false => [&mut start, &mut earlier.board].map(|board| try_out(text, block, board)),
            };
            let next = text.blocks.get(index + 1);
            let case = Case {
                text,
                block,
                steps,
                first,
                zone,
                gap,
                next,
                earlier,
                best_rank,
                from_start,
                from_end,
            };
            let rule =
                RULES.iter().find(|rule| (rule.applies)(&case)).expect("the last always applies");
            let may_count =
                !is_aside || zone.rank() >= best_rank && rule.relation != Relation::Continue;
            let others = rule.others.iter().filter(|(_, is_fair)| may_count && is_fair(&case));
            forks.extend(others.map(|&(relation, _)| (index, relation)));
            rules.push(rule);

            // A block that is made to count is not then pushed out by its neighbour.
            let is_forced = |&(at, relation): &(usize, Relation)| {
                at == index
                    || at + 1 == index && relation == Relation::Continue && gap.width < Width::Words
            };
            let (is_example, forced) = (case.is_example(), fork.filter(is_forced));
            let thread = match forced.map_or(rule.relation, |(_, relation)| relation) {
                Relation::Ignore | Relation::Skip => continue,
                Relation::Replace if zone.rank() >= best_rank || forced.is_some() => {
                    (aside, answer) =
                        (aside.finish(&mut other_candidates), answer.finish(&mut other_candidates));
                    &mut answer
                }
                Relation::Replace | Relation::SetAside => {
                    aside = aside.finish(&mut other_candidates);
                    &mut aside
                }
                relation => {
                    let length = match relation {
                        Relation::Retract => earlier.steps.len().checked_sub(1),
                        Relation::Correct => earlier.place_of(first),
                        _ => None,
                    };
                    length.inspect(|&length| earlier.truncate(length));
                    if !is_aside {
                        aside = aside.finish(&mut other_candidates);
                    }
                    if is_aside { &mut aside } else { &mut answer }
                }
            };
            thread.is_example |= is_example && thread.steps.is_empty();
            thread.extend(block, zone);
            if forced.is_some() && zone.rank() > thread.zone.rank() {
                thread.zone = zone;
            }
            gap = Gap::default();
        }
        aside.finish(&mut other_candidates);
        Self { answer: answer.steps, other_candidates, rules, forks }
    }
}

/// Plays a block and the next few moves of its form until one is illegal, and takes them back.
fn try_out(text: &Text, block: &Block, board: &mut Board<&Puzzle>) -> Trial {
    let (form, end) = (text.steps[block.steps.start].form, block.steps.end);
    let is_unbroken = |&index: &usize| {
        let remarks = text.remarks_before(index);
        text.steps[index].zone == text.steps[end - 1].zone
            && remarks.len() < REACH
            && !remarks
                .iter()
                .any(|it| it.senses.intersects(Sense::RETRACT | Sense::CHECK | Sense::FINAL_ANSWER))
    };
    let ahead = (end..text.steps.len()).take(REACH).take_while(is_unbroken);
    let (mut played, mut reaches_goal) = (Vec::new(), false);
    for index in block.steps.clone().chain(ahead.filter(|&index| text.steps[index].form == form)) {
        let Some(legal) = board.try_claim(text.steps[index].claim) else { break };
        played.push(legal);
        reaches_goal = index + 1 >= end && board.is_solved();
        if reaches_goal {
            break;
        }
    }
    played.iter().rev().for_each(|legal| board.play(legal.reversed()));
    Trial { legal: played.len(), reaches_goal }
}
