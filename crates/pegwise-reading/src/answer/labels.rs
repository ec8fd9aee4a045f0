//! Whether the number before a move, as in `2: A -> B`, is the step's or the disk's.

use foldhash::HashMap;

use crate::names::Dialect;
use crate::scan::{Label, Step};

/// Labels that look alike number the steps if they count up, and otherwise name the disks. A step keeps its
/// label only if that may as well be the other.
pub fn settle(steps: &mut [Step], dialect: Dialect<'_>) {
    let mut kinds = HashMap::<_, Vec<usize>>::default();
    for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.label.is_some()) {
        let is_likely_disk = matches!(step.label, Some(Label::LikelyDisk(_)));
        kinds.entry((step.form, is_likely_disk)).or_default().push(index);
    }
    for ((_, are_likely_disks), indexes) in kinds {
        let run = Run::of(steps, &indexes);
        let could_be_disks = run.largest as usize <= dialect.puzzle.disks();
        let are_disks = match are_likely_disks {
            true => could_be_disks || 4 * run.miscounts >= indexes.len() - 1,
            false if run.falls && run.miscounts > 0 => {
                could_be_disks || 3 * run.miscounts >= indexes.len()
            }
            false => false,
        };
        let is_unsure = could_be_disks && run.varies && are_disks == (run.miscounts == 0);
        for index in indexes {
            let step = &mut steps[index];
            let value = step.label.map(Label::value);
            if are_disks {
                step.claim.disk = step.claim.disk.or(value.map(|it| dialect.disk_numbered(it)));
            } else if run.varies {
                step.number = step.number.or(value);
            }
            step.label =
                value.filter(|_| is_unsure).map(|it| Label::LikelyDisk(dialect.disk_numbered(it)));
        }
    }
}

/// How the labels of one kind go.
struct Run {
    largest: u32,
    /// One number throughout is a player's.
    varies: bool,
    falls: bool,
    /// How often they neither count on, nor begin again after a break.
    miscounts: usize,
}

impl Run {
    fn of(steps: &[Step], indexes: &[usize]) -> Self {
        let value = |index: usize| steps[index].label.map_or(0, Label::value);
        let pairs = || indexes.array_windows().copied();
        let is_spaced = |[a, b]: [usize; 2]| steps[a].blanks != steps[b].blanks;
        let is_all_spaced = pairs().all(is_spaced);
        let is_miscount = |&[a, b]: &[usize; 2]| {
            let rise = value(b).checked_sub(value(a)).map(|rise| rise as usize);
            let is_break =
                steps[a].remarks != steps[b].remarks || is_spaced([a, b]) && !is_all_spaced;
            rise != Some(1)
                && rise != Some(b - a)
                && !(value(b) == 1 && is_break && indexes.len() > 3)
        };
        Self {
            largest: indexes.iter().map(|&index| value(index)).max().unwrap_or(0),
            varies: pairs().any(|[a, b]| value(a) != value(b)),
            falls: pairs().any(|[a, b]| value(a) > value(b)),
            miscounts: pairs().filter(is_miscount).count(),
        }
    }
}
