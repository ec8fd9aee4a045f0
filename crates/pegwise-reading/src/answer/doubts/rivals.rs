//! Whether another fair choice among the text's moves would change the verdict.

use super::{Doubter, LEAST_LIST, MOST_REPLAYED};
use crate::answer::rules::{Relation, Rule};
use crate::answer::thread::Reading;
use crate::findings::Doubt;
use crate::scan::{Layout, Step, Voice};

/// How many blocks that were left out are tried in a failed answer.
const MOST_MENDS: usize = 16;

impl<'d> Doubter<'d> {
    /// The first reason to think that other moves are the answer.
    pub(super) fn rival(&mut self, reading: &Reading) -> Option<Doubt> {
        let Reading { forks, other_candidates, rules, .. } = reading;
        self.other_reading(forks, rules)
            .or_else(|| self.missing_block(rules))
            .or_else(|| self.solving_rival(other_candidates))
            .or_else(|| self.only_talk())
            .or_else(|| self.mentions())
    }

    /// The last fork at which a fair reading comes out otherwise. One that only leaves moves out
    /// must come out better, since leaving out any move spoils a right answer.
    fn other_reading(&mut self, forks: &[(usize, Relation)], rules: &[&Rule]) -> Option<Doubt> {
        let (text, answer) = (self.text, self.answer);
        let start = answer
            .first()
            .map_or(0, |&first| text.blocks.partition_point(|it| it.steps.end <= first));
        // Nothing outside the `<answer>` blocks bears on an answer inside them.
        let is_tagged = |block: usize| text.steps[text.blocks[block].steps.start].zone.tag > 0;
        let forks = forks.iter().rev().take_while(|(block, _)| block + 2 >= start);
        let mut forks =
            forks.filter(|fork| is_tagged(fork.0) || answer.is_empty() || !is_tagged(start));
        let &(block, relation) = forks.find(|&&fork| {
            if self.outcome.is_solved
                && answer.binary_search(&text.blocks[fork.0].steps.start).is_ok()
                && fork.0 > start
            {
                return false;
            }
            if self.replayed > MOST_REPLAYED {
                return true;
            }
            self.replayed += 8 * text.steps.len() + 64 * text.blocks.len();
            let other = match rules[fork.0].relation {
                Relation::Ignore | Relation::Skip => self.with_block(fork.0),
                _ => Reading::of(text, self.puzzle, Some(fork)).answer,
            };
            let outcome = self.play(self.claims(&other));
            let is_part = other.iter().all(|step| answer.binary_search(step).is_ok());
            let is_start = other.len() <= answer.len()
                && self.claims(&other).zip(self.claims(answer)).all(|(a, b)| a.agrees_with(b));
            match fork.1 {
                _ if is_part || is_start => outcome.beats(self.outcome),
                Relation::Continue | Relation::Retract | Relation::Correct => {
                    outcome != self.outcome
                }
                _ => outcome.is_solved != self.outcome.is_solved || outcome.beats(self.outcome),
            }
        })?;
        let line = |index: usize| text.steps[index].line.into();
        let own = text.blocks[block].steps.start;
        Some(match relation {
            Relation::Replace if !answer.contains(&own) => Doubt::Rival(line(own)),
            Relation::SetAside => {
                Doubt::Rival(line(text.blocks[block.saturating_sub(1)].steps.start))
            }
            _ => Doubt::Guessed(line(own)),
        })
    }

    /// The answer with this block in its place.
    fn with_block(&self, block: usize) -> Vec<usize> {
        let steps = self.text.blocks[block].steps.clone();
        let (before, after) =
            self.answer.split_at(self.answer.partition_point(|&it| it < steps.start));
        before.iter().copied().chain(steps).chain(after.iter().copied()).collect()
    }

    /// Whatever the rules say, a block that they leave out may belong to an answer that it mends.
    fn missing_block(&mut self, rules: &[&Rule]) -> Option<Doubt> {
        let is_left_out =
            |&at: &usize| matches!(rules[at].relation, Relation::Ignore | Relation::Skip);
        let mut blocks = (0..rules.len()).filter(is_left_out).take(MOST_MENDS);
        let block = blocks.find(|&at| {
            !self.outcome.is_solved && {
                let mended = self.play(self.claims(&self.with_block(at)));
                let added = self.text.blocks[at].steps.len();
                mended.is_solved || !mended.has_illegal && mended.legal > self.outcome.legal + added
            }
        })?;
        Some(Doubt::Guessed(self.text.steps[self.text.blocks[block].steps.start].line.into()))
    }

    /// Whatever the rules say, a failed answer may not be the one that was meant if another
    /// candidate is right, and is either far longer or comes later with as good a marker.
    fn solving_rival(&mut self, candidates: &[Vec<usize>]) -> Option<Doubt> {
        let (steps, &own) =
            (&self.text.steps, self.answer.first().filter(|_| !self.outcome.is_solved)?);
        let rival = candidates.iter().find(|other| {
            let is_later = other[0] > own && steps[other[0]].zone.rank() >= steps[own].zone.rank();
            let is_longer = other.len() > 2 * self.answer.len()
                && steps[other[0]].zone.tag >= steps[own].zone.tag;
            (is_later || is_longer)
                && (self.replayed > MOST_REPLAYED || self.play(self.claims(other)).is_solved)
        });
        rival.map(|other| Doubt::Rival(steps[other[0]].line.into()))
    }

    /// A failed answer of a move or two that are only told of may be no answer at all.
    fn only_talk(&self) -> Option<Doubt> {
        let is_talk = self.answer.len() < LEAST_LIST as usize
            && self.steps(self.answer).all(|step| step.voice >= Voice::Told);
        self.steps(self.answer)
            .next()
            .filter(|_| is_talk && !self.outcome.is_solved)
            .map(|step| Doubt::Guessed(step.line.into()))
    }

    /// Whether the answer does far better with the moves that it only seems to speak of, or comes
    /// out otherwise with the few among its own that are put as orders.
    fn mentions(&mut self) -> Option<Doubt> {
        let mut starts = self.steps(self.answer).map(|step| step.bytes.start);
        let (start, end) = (starts.next()?, starts.last().unwrap_or(0));
        let later = self.text.mentioned.iter().filter(|step| step.bytes.start > start);
        let orders = later.clone().filter(|step| {
            step.is_hedged_order && step.bytes.start < end && step.form.frame.layout != Layout::Row
        });
        let own = self.outcome;
        let mut with = |more: Vec<&'d Step>| {
            let doubt = Doubt::Guessed(more.first()?.line.into());
            let mut all = Vec::from_iter(self.steps(self.answer).chain(more));
            all.sort_by_key(|step| step.bytes.start);
            Some((doubt, self.play(all.iter().map(|step| step.claim))))
        };
        let better =
            with(later.collect()).filter(|(_, it)| it.beats(own) && it.legal > own.legal + 1);
        let orders =
            Some(Vec::from_iter(orders)).filter(|orders| orders.len() < LEAST_LIST as usize);
        better
            .or_else(|| with(orders?).filter(|(_, it)| it.is_solved != own.is_solved))
            .map(|it| it.0)
    }
}
