//! Building the overlay's pattern databases. A tower's serves every start, and so is kept.

use std::sync::Arc;

use pegwise_search::{Side, Stop};

use super::engine::Overlay;
use super::forecast::{Stage, dense_bytes};
use super::normal_form::NormalForm;
use super::ports::{FORMAT_VERSION, Split};
use super::positions::cell_space;
use super::root::{SWEPT_BAND, root_labels};
use super::tables::Database;
use crate::cells::{CellSpace, Cells, Density, Front, Labels, Packed, PatternDatabase, Potentials};

/// A smaller database is built about as fast as it is read, and a larger one would clutter the cache.
const BYTES_CACHED: std::ops::Range<usize> = 1 << 20..64 << 20;
/// Ranges are stored as they lie in memory, so a machine of the other byte order must rebuild them.
const VERSION_IN_BYTE_ORDER: u32 = FORMAT_VERSION.to_le();

/// Whether a tower's database for this stage goes in the cache.
pub(super) fn is_cached(Stage { small, pattern }: Stage) -> bool {
    BYTES_CACHED.contains(&dense_bytes(cell_space(pattern, true), small))
}

fn file_name(disks: usize, Stage { small, pattern }: Stage) -> String {
    format!("overlay-{small}-tower-{pattern}-of-{disks}")
}

impl<'a> Overlay<'a> {
    /// The processes of a cluster may have different caches, and must sweep together.
    pub(super) fn may_keep(&self, form: &NormalForm) -> bool {
        form.has_tower && !self.cluster.is_shared()
    }

    fn kept(&self, form: &NormalForm, stage: Stage) -> Option<&'a Database> {
        let kept = self.tables.tower(form.disks, stage.small);
        kept.filter(|database| self.may_keep(form) && database.pattern == stage.pattern)
    }

    /// Whether a stage's database is here, or can be read from the cache.
    pub(super) fn has_database(&self, form: &NormalForm, stage: Stage) -> bool {
        self.kept(form, stage).is_some()
            || self.may_keep(form)
                && is_cached(stage)
                && self.budget.has_cached(&file_name(form.disks, stage), VERSION_IN_BYTE_ORDER)
    }

    /// The database whose pattern is the stage's largest disks and its small ones.
    pub(super) fn database(
        &self,
        form: &NormalForm,
        stage: Stage,
        split: &Split<'a>,
    ) -> Result<Database, Stop> {
        if let Some(database) = self.kept(form, stage) {
            return Ok(Arc::clone(database));
        }
        let space = CellSpace { large: stage.pattern, ..form.space(stage.small) };
        let mut database = PatternDatabase::zero(split.transit_ports, space, self.budget)?;
        let fill = |database: &mut PatternDatabase<u8>| match form.has_tower {
            true => self.fill_towards_tower(database, form.disks, split),
            false => self.fill_between(database, form, split),
        };
        if self.may_keep(form) && is_cached(stage) {
            let name = file_name(form.disks, stage);
            self.budget.cached_in_place(&name, VERSION_IN_BYTE_ORDER, &mut database, fill)?;
        } else {
            fill(&mut database)?;
        }
        let database = database.finish();
        if self.may_keep(form) && database.bytes() < BYTES_CACHED.end {
            self.tables.towers[stage.small].get_or_init(|| (form.disks, Arc::clone(&database)));
        }
        Ok(database)
    }

    /// Averages the distances to the goal with those from the start.
    fn fill_between(
        &self,
        database: &mut PatternDatabase<u8>,
        form: &NormalForm,
        split: &Split<'a>,
    ) -> Result<(), Stop> {
        let (whole, bits) = (form.space(split.small), 2 * split.small);
        let space = CellSpace { large: database.pattern, ..whole };
        let sweep = |end: Packed| {
            let (large, small) = (end >> bits, end % (1 << bits));
            let end = whole.projected(large, space.large) << bits | small;
            let root = root_labels(end, space, split, &self.tables.ports, self.budget)?;
            self.sweep_pattern(&root, space, split)
        };
        database.set_distances(0, &sweep(form.ends[1])?, self.budget);
        database.average_with(&sweep(form.ends[0])?, self.budget)?;
        database.share(0, self.cluster.for_pattern(), space, self.budget)
    }

    pub(super) fn sweep_pattern(
        &self,
        root: &[Labels<'_>],
        space: CellSpace<'a>,
        split: &Split<'a>,
    ) -> Result<Front<'a, u8>, Stop> {
        let (table, budget) = (split.transit_ports, self.budget);
        let cells = Cells::new(table, space, Density::All, self.cluster.for_pattern(), budget);
        let (mut front, potentials) =
            (Front::rooted(cells, root, Side::Forward)?, Potentials::zero(table, space, budget)?);
        front.requeue(&potentials, budget)?;
        while front.sweep_band(SWEPT_BAND, &potentials, budget)? {
            self.report(None)?;
        }
        Ok(front)
    }
}
