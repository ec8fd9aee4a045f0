//! Building the overlay's pattern databases. A tower's may serve every start, and is then kept.

use std::sync::Arc;

use pegwise_search::{Side, Stop};

use super::engine::Overlay;
use super::forecast::Stage;
use super::normal_form::NormalForm;
use super::ports::{FORMAT_VERSION, Split};
use super::root::{SWEPT_BAND, root_labels};
use crate::cells::{CellSpace, Cells, Density, Front, Packed, PatternDatabase, Potentials};

/// A smaller database is built about as fast as it is read, and a larger one would clutter the cache.
pub const BYTES_CACHED: std::ops::Range<usize> = 1 << 20..64 << 20;
/// Ranges are stored as they lie in memory, so a machine of the other byte order must rebuild them.
const VERSION_IN_BYTE_ORDER: u32 = FORMAT_VERSION.to_le();

fn file_name(Stage { small, pattern, .. }: Stage) -> String {
    format!("overlay-{small}-tower-{pattern}")
}

impl<'a> Overlay<'a> {
    /// Whether a stage's database is here, or can be read from the cache.
    pub(super) fn has_database(&self, stage: Stage) -> bool {
        let is_kept =
            self.tables.towers[stage.small].get().is_some_and(|it| it.pattern == stage.pattern);
        !stage.is_averaged
            && !self.cluster.is_shared()
            && (is_kept || self.budget.has_cached(&file_name(stage), VERSION_IN_BYTE_ORDER))
    }

    /// The database whose pattern is the stage's largest disks and its small ones.
    pub(super) fn database(
        &self,
        form: &NormalForm,
        stage: Stage,
        split: &Split<'a>,
    ) -> Result<Arc<PatternDatabase<u8>>, Stop> {
        let (budget, cluster, kept) =
            (self.budget, self.cluster.for_pattern(), &self.tables.towers[stage.small]);
        // The processes of a cluster may have different caches, and must sweep together.
        let may_keep = !stage.is_averaged && !cluster.is_shared();
        if let Some(database) = kept.get().filter(|it| may_keep && it.pattern == stage.pattern) {
            return Ok(Arc::clone(database));
        }
        let space = CellSpace { large: stage.pattern, ..form.space(stage.small) };
        let [start, goal] = form.ends.map(|end| {
            let (large, small) = (end >> (2 * stage.small), end % (1 << (2 * stage.small)));
            form.space(stage.small).projected(large, stage.pattern) << (2 * stage.small) | small
        });
        let mut database = PatternDatabase::zero(split.transit_ports, space, budget)?;
        let build = |database: &mut PatternDatabase<u8>| {
            database.set_distances(&self.sweep_pattern(goal, space, split)?, budget);
            if stage.is_averaged {
                database.average_with(&self.sweep_pattern(start, space, split)?, budget)?;
            }
            database.share(cluster, space, budget)
        };
        match may_keep && BYTES_CACHED.contains(&database.bytes()) {
            true => budget.cached_in_place(
                &file_name(stage),
                VERSION_IN_BYTE_ORDER,
                &mut database,
                build,
            )?,
            false => build(&mut database)?,
        }
        let database = database.finish();
        if may_keep && database.bytes() < BYTES_CACHED.end {
            kept.get_or_init(|| Arc::clone(&database));
        }
        Ok(database)
    }

    fn sweep_pattern(
        &self,
        end: Packed,
        space: CellSpace<'a>,
        split: &Split<'a>,
    ) -> Result<Front<'a, u8>, Stop> {
        let (table, budget) = (split.transit_ports, self.budget);
        let root = root_labels(end, space, split, &self.tables.ports, budget)?;
        let cells = Cells::new(table, space, Density::All, self.cluster.for_pattern(), budget);
        let (mut front, potentials) =
            (Front::rooted(cells, &root, Side::Forward)?, Potentials::zero(table, space, budget)?);
        front.requeue(&potentials, budget)?;
        while front.sweep_band(SWEPT_BAND, &potentials, budget)? {
            self.report(None)?;
        }
        Ok(front)
    }
}
