//! Whether words that were not read as moves may be moves all the same.

use foldhash::HashMap;
use pegwise_model::{Peg, Position};

use super::{Doubter, LEAST_LIST, MOST_REPLAYED};
use crate::claim::{Claim, Place};
use crate::findings::Doubt;
use crate::grammar::Sense;
use crate::scan::{Layout, Likeness, Remark, RemarkKind, Step, Voice};

impl Doubter<'_> {
    /// Lines among the answer's moves that may be moves too, before it goes wrong.
    pub(super) fn unread_lines(&mut self) -> Option<Doubt> {
        let (text, length) = (self.text, self.answer.len());
        let step = |place: usize| self.answer.get(place).map(|&index| &text.steps[index]);
        let gaps = Vec::from_iter((0..=length).filter_map(|place| {
            let ends = [step(place.wrapping_sub(1)), step(place)];
            Some((place, ends, text.between(ends[0], ends[1])))
                .filter(|it| !it.2.is_empty() && length > 0)
        }));
        // A text that remarks on most of its moves makes none in those remarks.
        let is_wordy =
            |remarks: &[Remark]| remarks.iter().any(|remark| remark.kind != RemarkKind::Attached);
        let remarked = gaps.iter().filter(|(_, [before, after], remarks)| {
            before.and(*after).is_some() && is_wordy(remarks)
        });
        let is_habit = 2 * remarked.count() > length.max(2) - 1 && length > 2;

        let mut lines = Vec::new();
        for (place, ends, remarks) in gaps {
            if self.outcome.has_illegal && place > self.outcome.legal {
                break;
            }
            let neighbour = ends[1].or(ends[0])?;
            let edge = match ends {
                [None, _] => &remarks[remarks.len() - 1..],
                [_, None] => {
                    &remarks[..remarks
                        .iter()
                        .position(|it| it.kind != RemarkKind::Attached)
                        .map_or(remarks.len(), |at| at + 1)]
                }
                _ => remarks,
            };
            let mut is_mendable = None;
            for remark in edge.iter().filter(|remark| remark.tag == neighbour.zone.tag) {
                let has_own_number = ends.iter().zip([1, -1]).any(|(end, rise)| {
                    end.is_some_and(|it| {
                        it.form.frame == remark.frame
                            && remark.number.is_some()
                            && it.number.and_then(|it| it.checked_add_signed(rise)) == remark.number
                    })
                });
                let is_sibling =
                    remark.frame == neighbour.form.frame && remark.frame.layout == Layout::Bullet;
                let is_inside = ends[0].and(ends[1]).is_some() && !is_habit;
                let is_near = ends.iter().flatten().any(|it| it.line.abs_diff(remark.line) <= 2);
                let is_suspect = match remark.likeness {
                    _ if remark.kind == RemarkKind::Heading => false,
                    Likeness::Broken => {
                        is_inside
                            || has_own_number
                            || is_near && (!is_habit || remark.frame == neighbour.form.frame)
                    }
                    Likeness::Plan => {
                        !self.outcome.is_solved
                            && (has_own_number || is_sibling)
                            && ends[1].is_none_or(|it| it.form.frame == remark.frame)
                            && ends[0].is_some()
                    }
                    _ if self.outcome.is_solved || remark.kind == RemarkKind::Attached => false,
                    _ => {
                        (is_inside || has_own_number || is_sibling && !is_habit)
                            && *is_mendable.get_or_insert_with(|| self.is_mendable(place))
                    }
                };
                lines.extend(is_suspect.then_some(remark.line));
            }
        }
        lines.dedup();
        let taken_back = || {
            let after = text.between(step(length.wrapping_sub(1)), None).iter().take(8);
            let is_wrong = length > 0 && !self.outcome.is_solved;
            after.into_iter().find(|it| {
                is_wrong
                    && it.senses.contains(Sense::RETRACT | Sense::STEP)
                    && it.tag == step(0).map_or(0, |it| it.zone.tag)
            })
        };
        let skipped = lines
            .first()
            .map(|&first| Doubt::Skipped { lines: lines.len() as u64, first: first.into() });
        skipped.or_else(|| taken_back().map(|remark| Doubt::Guessed(remark.line.into())))
    }

    /// Whether some one move, put in at this place, lets the answer get further.
    fn is_mendable(&mut self, place: usize) -> bool {
        let (pegs, (before, after)) = (self.puzzle.pegs(), self.answer.split_at(place));
        let routes = Peg::all(pegs).flat_map(|from| Peg::all(pegs).map(move |to| (from, to)));
        routes.filter(|(from, to)| from != to).any(|(from, to)| {
            let missing = Claim { disk: None, from: Place::Peg(from.0), to: Place::Peg(to.0) };
            self.replayed > MOST_REPLAYED || {
                let mended =
                    self.play(self.claims(before).chain([missing]).chain(self.claims(after)));
                mended.is_solved || mended.legal > self.outcome.legal + 2
            }
        })
    }

    /// Sentences with no move between them that make a list, where that could be the answer.
    pub(super) fn unread_list(&self) -> Option<Doubt> {
        let (text, last) = (self.text, self.answer.last().map(|&index| &self.text.steps[index]));
        let is_weak = !self.outcome.is_solved
            && last.is_none_or(|last| last.zone.rank() == Default::default());
        let found = (0..=text.steps.len()).find_map(|index| {
            let remarks = text.remarks_before(index);
            let (length, first) = list_among(remarks)?;
            let is_later = last.is_some_and(|last| {
                first.line > last.line && (last.zone.tag == 0 || first.tag > last.zone.tag)
            });
            let is_retry = remarks
                .iter()
                .take_while(|it| it.line < first.line)
                .any(|it| it.senses.intersects(Sense::RETRACT | Sense::FINAL_ANSWER));
            let outranks = first.tag > last.map_or(0, |last| last.zone.tag);
            let is_rival = 2 * length as usize > self.answer.len()
                && (outranks || is_later && is_retry && last.is_some_and(|it| it.zone.tag == 0));
            (is_rival || is_weak && length as usize > self.answer.len()).then_some(first.line)
        });
        let is_empty = self.answer.is_empty() && !self.outcome.is_solved;
        let is_midway =
            |it: &Position| it != self.puzzle.start() && !self.puzzle.goal().is_met_by(it);
        let mut shown = text.positions.iter().filter(|it| it.position.is_some());
        if is_empty && shown.clone().any(|it| it.position.as_ref().is_some_and(is_midway)) {
            return shown.next().map(|first| Doubt::Positions(first.line.into()));
        }
        // With no moves, even one that is only spoken of may be the answer.
        let is_planned = |step: &&Step| {
            text.remarks
                .iter()
                .skip((step.remarks as usize).saturating_sub(1))
                .take(2)
                .any(|it| it.likeness == Likeness::Plan)
        };
        let mut spoken =
            text.mentioned.iter().chain(&text.steps).filter(|step| {
                !step.has_roles && step.voice != Voice::Figures && !is_planned(step)
            });
        let broken = text
            .remarks
            .iter()
            .find(|remark| remark.likeness == Likeness::Broken)
            .map(|remark| remark.line);
        let lone = || {
            spoken
                .next()
                .map(|step| Doubt::Guessed(step.line.into()))
                .or(broken.map(|line| Doubt::Skipped { lines: 1, first: line.into() }))
        };
        found.map(|line| Doubt::UnreadList(line.into())).or_else(|| is_empty.then(lone)?)
    }

    pub(super) fn open_quote(&self) -> Option<Doubt> {
        let tag = self.steps(self.answer).next().map_or(0, |step| step.zone.tag);
        let is_open = |remark: &Remark| remark.likeness == Likeness::OpenQuote && remark.tag >= tag;
        self.text.remarks.iter().any(is_open).then_some(Doubt::OpenQuote)
    }
}

/// About how many moves these remarks would be if they are a list, and the first of them.
fn list_among(remarks: &[Remark]) -> Option<(u32, &Remark)> {
    // Half of its words could name a peg or a disk, as in `on(1, b, 3)` or `(grab small)`.
    let is_terse = |remark: &Remark| 2 * remark.names >= remark.length;
    let is_prose = |remark: &&Remark| {
        (remark.likeness != Likeness::Code || is_terse(remark))
            && !matches!(remark.likeness, Likeness::Plan | Likeness::Ellipsis)
            && remark.kind != RemarkKind::Heading
            && !remark.senses.intersects(Sense::PLURAL | Sense::PEGS)
    };
    let remarks = || remarks.iter().filter(is_prose);
    let mut patterns = HashMap::<_, u32>::default();
    let pattern = |remark: &Remark| (remark.length, (!is_terse(remark)).then_some(remark.first));
    remarks().for_each(|remark| *patterns.entry(pattern(remark)).or_default() += 1);
    let moves = |remark: &Remark| match remark.likeness {
        _ if remark.names >= 2 * LEAST_LIST && 2 * remark.names > remark.length => remark.names / 2,
        Likeness::Path => 2,
        Likeness::Arrow | Likeness::Broken => 1,
        _ => u32::from(
            patterns[&pattern(remark)] >= LEAST_LIST || remark.names > 1 && remark.number.is_some(),
        ),
    };
    let length = remarks().map(moves).sum();
    remarks()
        .find(|remark| moves(remark) > 0)
        .filter(|_| length >= LEAST_LIST)
        .map(|first| (length, first))
}
