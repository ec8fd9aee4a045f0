//! Why a reading may be wrong. A doubt is raised only where it could change the verdict.

use foldhash::HashMap;
use pegwise_model::{Peg, Position, Puzzle};

use super::blocks::Text;
use super::rules::{Relation, Rule};
use super::thread::Reading;
use crate::board::Board;
use crate::claim::{Claim, Place};
use crate::findings::Doubt;
use crate::grammar::Sense;
use crate::scan::{Layout, Likeness, Remark, RemarkKind, Step, Voice};

/// How many moves may be replayed to settle doubts. Those that are left stand.
const MOST_REPLAYED: usize = 1 << 23;
/// How many blocks that were left out are tried in a failed answer.
const MOST_MENDS: usize = 16;
/// So many sentences of one kind are a list.
const LEAST_LIST: u32 = 3;

/// Other ways to take a move, given the number of disks and that of the first peg.
type Recoding = fn(Claim, u32, u32) -> Option<Claim>;

const RECODINGS: &[(Doubt, Recoding)] = &[
    (Doubt::DiskNumbers, |it, disks, _| {
        Some(Claim { disk: (disks + 1).checked_sub(it.disk?), ..it })
    }),
    (Doubt::DiskNumbers, |it, disks, _| Some(Claim { disk: disks.checked_sub(it.disk?), ..it })),
    (Doubt::DiskNumbers, |it, _, _| Some(Claim { disk: it.disk?.checked_add(1), ..it })),
    // The disk and its target, with or without a step's number after them.
    (Doubt::PartOrder, |it, _, first| match it.disk {
        None => Some(Claim { disk: number(it.from, first), from: Place::Unstated, ..it }),
        Some(_) => {
            Some(Claim { from: Place::Unstated, to: peg(number(it.from, first)?, first)?, ..it })
        }
    }),
    // The disk last.
    (Doubt::PartOrder, |it, _, first| {
        Some(Claim { disk: number(it.to, first), from: peg(it.disk?, first)?, to: it.from })
    }),
    // A plan that names pegs, and not what is underneath.
    (Doubt::PartOrder, |it, _, _| match (it.from, it.to) {
        (Place::OnPeg(from), Place::OnPeg(to)) => {
            Some(Claim { from: Place::Peg(from), to: Place::Peg(to), ..it })
        }
        _ => None,
    }),
    // Pegs from 1, where they should count from 0.
    (Doubt::PegNames, |it, _, first| {
        let [from, to] = [it.from, it.to].map(|place| peg(number(place, first)?, first + 1));
        Some(Claim { from: from?, to: to?, ..it })
    }),
];

fn number(place: Place, first: u32) -> Option<u32> {
    match place {
        Place::Peg(index) => Some(u32::from(index) + first),
        Place::Number(number) => Some(number),
        _ => None,
    }
}

fn peg(number: u32, first: u32) -> Option<Place> {
    number.checked_sub(first)?.try_into().ok().map(Place::Peg)
}

/// As much of a verdict as a doubt can turn on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Outcome {
    is_solved: bool,
    legal: usize,
    has_illegal: bool,
}

impl Outcome {
    /// Whether it gets so much further than `other` that chance does not explain it.
    fn beats(self, other: Self) -> bool {
        !other.is_solved && (self.is_solved || self.legal > other.legal + 3)
    }
}

pub struct Doubter<'d> {
    text: &'d Text,
    puzzle: &'d Puzzle,
    skips_illegal: bool,
    answer: &'d [usize],
    outcome: Outcome,
    replayed: usize,
}

impl<'d> Doubter<'d> {
    pub fn new(
        text: &'d Text,
        puzzle: &'d Puzzle,
        skips_illegal: bool,
        answer: &'d [usize],
    ) -> Self {
        let outcome = Outcome { is_solved: false, legal: 0, has_illegal: false };
        let mut doubter = Self { text, puzzle, skips_illegal, answer, outcome, replayed: 0 };
        doubter.outcome = doubter.play(doubter.claims(answer));
        doubter
    }

    pub fn is_solved(&self) -> bool {
        self.outcome.is_solved
    }

    pub fn legal(&self) -> usize {
        self.outcome.legal
    }

    pub fn doubts(
        &mut self,
        Reading { forks, other_candidates, rules, .. }: &Reading,
    ) -> Vec<Doubt> {
        let (unread, list, names) = (self.unread_lines(), self.unread_list(), self.other_names());
        let guess = self
            .other_reading(forks, rules)
            .or_else(|| self.missing_block(rules))
            .or_else(|| self.solving_rival(other_candidates))
            .or_else(|| self.only_talk())
            .or_else(|| self.mentions());
        [guess, unread, list, names, self.open_quote()].into_iter().flatten().collect()
    }

    fn steps(&self, indexes: &'d [usize]) -> impl Iterator<Item = &'d Step> + Clone + use<'d> {
        let text = self.text;
        indexes.iter().map(|&index| &text.steps[index])
    }

    fn claims<'i>(
        &self,
        indexes: &'i [usize],
    ) -> impl Iterator<Item = Claim> + Clone + use<'i, 'd> {
        let text = self.text;
        indexes.iter().map(move |&index| text.steps[index].claim)
    }

    fn play(&mut self, claims: impl Iterator<Item = Claim>) -> Outcome {
        let (mut board, mut legal, mut has_illegal) = (Board::new(self.puzzle), 0, false);
        for claim in claims {
            match board.try_claim(claim) {
                Some(_) => legal += 1,
                None if self.skips_illegal => {}
                None => {
                    has_illegal = true;
                    break;
                }
            }
        }
        self.replayed += self.answer.len() + self.puzzle.disks() + 64;
        Outcome { is_solved: !has_illegal && board.is_solved(), legal, has_illegal }
    }

    /// The last fork at which a fair reading comes out otherwise. One that only leaves moves out
    /// must come out better, since leaving out any move spoils a right answer.
    fn other_reading(&mut self, forks: &[(usize, Relation)], rules: &[&Rule]) -> Option<Doubt> {
        let (text, answer) = (self.text, self.answer);
        let start = answer
            .first()
            .map_or(0, |&first| text.blocks.partition_point(|it| it.steps.end <= first));
        let mut forks = forks.iter().rev().take_while(|(block, _)| block + 2 >= start);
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
            !self.outcome.is_solved && self.play(self.claims(&self.with_block(at))).is_solved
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

    /// Lines among the answer's moves that may be moves too, before it goes wrong.
    fn unread_lines(&mut self) -> Option<Doubt> {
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
    fn unread_list(&self) -> Option<Doubt> {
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

    /// Whether the answer does far better if its names or numbers mean something else.
    fn other_names(&mut self) -> Option<Doubt> {
        if !self.outcome.has_illegal {
            return None;
        }
        let (puzzle, claims) = (self.puzzle, self.claims(self.answer));
        let (disks, first) = (puzzle.disks() as u32, puzzle.notation().number(Peg(0)) as u32);
        let recoded = RECODINGS.iter().find(|(_, recode)| {
            let unreadable = Claim { disk: None, from: Place::Unknown, to: Place::Unknown };
            let outcome = self.play(
                claims.clone().map(|claim| recode(claim, disks, first).unwrap_or(unreadable)),
            );
            outcome.beats(self.outcome) && outcome.legal > 1
        });
        // Peg 0 has a warning of its own.
        let is_odd = |place: Place| !place.exists(puzzle) && place != Place::Number(0);
        let odd = claims.filter(|claim| is_odd(claim.from) || is_odd(claim.to)).count();
        let is_foreign = odd > 1 && 3 * odd > self.answer.len();
        recoded.map(|(doubt, _)| doubt.clone()).or(is_foreign.then_some(Doubt::PegNames))
    }

    fn open_quote(&self) -> Option<Doubt> {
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
