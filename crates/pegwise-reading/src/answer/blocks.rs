//! Gathering moves into blocks: runs that look alike and stand together. No board is in sight.

use std::ops::Range;

use foldhash::HashMap;

use super::labels;
use crate::grammar::{Sense, Wording};
use crate::names::Dialect;
use crate::scan::{Form, Items, Likeness, Remark, RemarkKind, Stacks, Step, Voice};

/// A text, as far as it can be understood without its puzzle's rules.
pub struct Text {
    /// The moves that may count, each said once.
    pub steps: Vec<Step>,
    pub mentioned: Vec<Step>,
    pub remarks: Vec<Remark>,
    pub positions: Vec<Stacks>,
    pub blocks: Vec<Block>,
    pub forms: HashMap<Form, Usage>,
}

pub struct Block {
    pub steps: Range<usize>,
    /// What lies between it and the block before.
    pub gap: Gap,
    /// How far apart its own moves are.
    pub spacing: Width,
    /// It stands between two items of a plan that have no moves of their own.
    pub is_planned: bool,
}

/// How much a text has of one form.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub steps: usize,
    pub blocks: usize,
}

/// What lies between two moves.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub width: Width,
    pub senses: Sense,
    /// Those of the last sentence or heading.
    pub intro: Sense,
    pub has_ellipsis: bool,
    has_plan: bool,
}

/// Stacks take up no room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    #[default]
    None,
    Blank,
    Words,
}

impl Gap {
    /// With a further gap, past moves that do not count.
    pub fn then(self, next: Self) -> Self {
        Self {
            width: self.width.max(next.width),
            senses: self.senses | next.senses,
            intro: if next.width == Width::Words { next.intro } else { self.intro },
            has_ellipsis: self.has_ellipsis || next.has_ellipsis,
            has_plan: self.has_plan || next.has_plan,
        }
    }

    pub fn cues(self) -> Sense {
        self.senses & (Sense::RETRACT | Sense::CHECK | Sense::FINAL_ANSWER)
    }
}

impl Text {
    pub fn new(Items { mut steps, remarks, positions }: Items, dialect: Dialect<'_>) -> Self {
        let mentioned = steps.extract_if(.., |step| step.voice == Voice::Mentioned).collect();
        labels::settle(&mut steps, dialect);
        unfold(&mut steps);
        let mut text = Self {
            steps,
            mentioned,
            remarks,
            positions,
            blocks: Vec::new(),
            forms: HashMap::default(),
        };
        text.merge_echoes();
        text.cut_blocks();
        text.find_plans();
        text
    }

    /// The remarks between two steps, where `None` is an end of the text.
    pub fn between(&self, before: Option<&Step>, after: Option<&Step>) -> &[Remark] {
        let end = after.map_or(self.remarks.len(), |step| step.remarks as usize);
        self.remarks.get(before.map_or(0, |step| step.remarks as usize)..end).unwrap_or_default()
    }

    /// The remarks just before the step with this index, or after the last.
    pub fn remarks_before(&self, index: usize) -> &[Remark] {
        self.between(self.steps.get(index.wrapping_sub(1)), self.steps.get(index))
    }

    pub fn gap_before(&self, index: usize) -> Gap {
        let blanks = |index| self.steps.get(index).map(|step: &Step| step.blanks);
        let width =
            if blanks(index.wrapping_sub(1)) == blanks(index) { Width::None } else { Width::Blank };
        self.remarks_before(index).iter().fold(Gap { width, ..Gap::default() }, |gap, remark| {
            gap.then(Gap {
                width: if matches!(remark.kind, RemarkKind::Attached | RemarkKind::Listed) {
                    Width::None
                } else {
                    Width::Words
                },
                senses: remark.senses,
                intro: remark.senses,
                has_ellipsis: remark.likeness == Likeness::Ellipsis && gap.width < Width::Words,
                has_plan: remark.likeness == Likeness::Plan,
            })
        })
    }

    /// Where a text is in the habit of saying each move again in another form, each counts once.
    fn merge_echoes(&mut self) {
        let look = |step: &Step| (step.form, step.zone.rank());
        let echo = |[first, second]: &[Step; 2]| {
            let has_words = first.voice != Voice::Figures || second.voice != Voice::Figures;
            let is_near = second.line <= first.line + 2;
            let is_echo = has_words
                && is_near
                && look(first) != look(second)
                && first.claim.agrees_with(second.claim);
            is_echo.then(|| (look(first), look(second)))
        };
        let (mut echoes, mut uses) =
            (HashMap::<_, usize>::default(), HashMap::<_, usize>::default());
        self.steps
            .array_windows()
            .filter_map(echo)
            .for_each(|pair| *echoes.entry(pair).or_default() += 1);
        if echoes.is_empty() {
            return;
        }
        self.steps.iter().for_each(|step| *uses.entry(look(step)).or_default() += 1);
        // An answer that is then listed again in either form has twice as many of that.
        let all = echoes.clone();
        echoes.retain(|(first, second), &mut count| {
            all.get(&(*second, *first)) < Some(&count)
                && 2 * count > uses[first].min(uses[second])
                && 3 * count > uses[first].max(uses[second]) + 1
        });
        let is_echo = self.steps.array_windows().map(|pair| {
            let count = echo(pair).and_then(|looks| echoes.get(&looks));
            // A numbered step is a move of its own, unless there is a habit to show otherwise.
            let is_apart =
                pair[0].line != pair[1].line && pair.iter().any(|it| it.number.is_some());
            count.is_some_and(|&count| count > 1 || !is_apart)
        });
        let mut is_echo = Vec::from_iter(is_echo).into_iter();
        self.steps.dedup_by(|echo, step| {
            let is_echo = is_echo.next() == Some(true);
            if is_echo {
                step.claim = step.claim.completed_by(echo.claim);
                step.zone = std::cmp::max_by_key(echo.zone, step.zone, |zone| zone.rank());
                (step.voice, step.introduces) = (Voice::Made, echo.introduces);
            }
            is_echo
        });
    }

    /// A block ends where the look or the numbering changes, or a gap is unlike its neighbours.
    fn cut_blocks(&mut self) {
        let (mut before, mut gap, mut number) = (None::<Gap>, self.gap_before(0), None::<u32>);
        for (index, step) in self.steps.iter().enumerate() {
            let is_alike = |other: &Step| {
                let is_listed = step.zone.bracket.is_some() && step.form.frame == other.form.frame;
                other.zone == step.zone
                    && (is_listed || other.form == step.form && other.voice == step.voice)
            };
            let next = self.gap_before(index + 1);
            let after = self.steps.get(index + 1).filter(|it| is_alike(it)).map(|_| next);
            let neighbours = || before.into_iter().chain(after);
            let is_habit =
                neighbours().any(|it| it.cues().contains(gap.cues())) || gap.cues().is_empty();
            let goes_on = self.steps.get(index.wrapping_sub(1)).is_some_and(|last| {
                is_alike(last)
                    && is_habit
                    && !gap.has_plan
                    && !gap.has_ellipsis
                    && match (number, step.number) {
                        (Some(last), Some(own)) => last.checked_add(1) == Some(own),
                        _ if step.line == last.line && gap.width == Width::None => true,
                        (None, None) => neighbours().all(|it| it.width >= gap.width),
                        _ => false,
                    }
            });
            match self.blocks.last_mut().filter(|_| goes_on) {
                Some(block) => (block.steps.end, block.spacing) = (index + 1, gap.width),
                None => self.blocks.push(Block {
                    steps: index..index + 1,
                    gap,
                    spacing: Width::None,
                    is_planned: false,
                }),
            }
            number = step.number.or(number.filter(|_| goes_on));
            (before, gap) = (goes_on.then_some(gap), next);
        }
        for block in &self.blocks {
            let usage = self.forms.entry(self.steps[block.steps.start].form).or_default();
            *usage = Usage { steps: usage.steps + block.steps.len(), blocks: usage.blocks + 1 };
        }
    }

    /// In "move the top two to B; move disk 3 to C; move the two to C", none of the three is a move.
    fn find_plans(&mut self) {
        let plans = |text: &Self, index| {
            let plans = text
                .remarks_before(index)
                .iter()
                .filter(|remark| remark.likeness == Likeness::Plan);
            Vec::from_iter(plans.map(|remark| remark.frame))
        };
        let mut open = Vec::new();
        for at in 0..self.blocks.len() {
            let steps = self.blocks[at].steps.clone();
            open.extend(plans(self, steps.start));
            open.drain(..open.len().saturating_sub(16));
            let own = &self.steps[steps.clone()];
            let frame = own[0].form.frame;
            // Any real list soon moves the smallest disk.
            let is_of_large_disks =
                own.iter().all(|step| step.claim.disk.map_or(own.len() == 1, |disk| disk > 1));
            let is_planned = is_of_large_disks
                && own[0].form.wording != Wording::Cells
                && open.contains(&frame)
                && plans(self, steps.end).contains(&frame);
            self.blocks[at].is_planned = is_planned;
            if !is_planned {
                open.clear();
            }
        }
    }
}

/// Where a list is folded into columns, its numbers give the order.
fn unfold(steps: &mut [Step]) {
    let is_run = |a: &Step, b: &Step| {
        a.form == b.form && a.number.and(b.number).is_some() && a.remarks == b.remarks
    };
    for run in steps.chunk_by_mut(is_run) {
        let is_leap = |[a, b]: &[Step; 2]| {
            a.line == b.line && b.number > a.number.map(|it| it.saturating_add(1))
        };
        if run.array_windows().any(is_leap) {
            run.sort_by_key(|step| step.number);
        }
    }
}
