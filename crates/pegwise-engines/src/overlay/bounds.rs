//! Lower bounds that are cheap beside a long search, for it to report if it is stopped.
//!
//! Leaving out the smallest disks makes no move illegal. So the distance for the others alone is a lower
//! bound, and the fewest moves of those left out can be added to it.

use pegwise_search::Cost;

use super::engine::Overlay;
use super::normal_form::NormalForm;
use super::positions::unpack;
use crate::approximate::bounds::fewest_moves_of_each;
use crate::checkpoint::Halt;

/// The smaller puzzles may take this part of the forecast time.
const SHARE: f64 = 0.02;
/// About the seconds that so many disks take, and the factor for two more.
const SECONDS: (usize, f64, f64) = (18, 0.04, 6.0);

impl Overlay<'_> {
    /// Raises the lower bound, by more and more of the largest disks.
    pub(super) fn bound_cheaply(&mut self, form: &NormalForm) -> Result<(), Halt> {
        let allowed = self
            .schedule
            .filter(|_| !self.budget.counts_work())
            .map_or(0.0, |schedule| SHARE * schedule.seconds());
        let (mut disks, mut seconds, factor) = SECONDS;
        while disks < form.disks && seconds <= allowed {
            match self.bound_by_largest(form, disks) {
                Err(Halt::Stopped(reason))
                    if reason.stop() == pegwise_search::Stop::OutOfMemory =>
                {
                    break;
                }
                bound => self.lower_bound = self.lower_bound.max(bound?),
            }
            self.report(None)?;
            (disks, seconds) = (disks + 2, seconds * factor);
        }
        Ok(())
    }

    fn bound_by_largest(&self, form: &NormalForm, disks: usize) -> Result<Cost, Halt> {
        let ([start, goal], left_out) =
            (form.ends.map(|end| unpack(end, form.disks)), form.disks - disks);
        let mut part = Overlay::new(self.tables, self.budget, None);
        part.is_quiet = true;
        let others = fewest_moves_of_each(&start, &goal, 4)[..left_out]
            .iter()
            .map(|&moves| Cost::from(moves))
            .sum::<Cost>();
        Ok(part.distance(&start[left_out..], &goal[left_out..])? + others)
    }
}
