//! The port tables for each number of small disks, built when first wanted and then kept.

use std::sync::OnceLock;

use pegwise_search::{Budget, Stop};

use super::growth::fill_table;
use super::quarters::Quarters;
use super::table::ClassicTable;
use super::transit::{TRANSIT_PORTS, transit_ports};
use crate::cells::{Packed, Scratch, peg_of};
use crate::kernel::Block;

pub const MOST_SMALL_DISKS: usize = TRANSIT_PORTS.len() - 1;
/// A search has tables of all ports up to this many disks. Each wider split's transit ports, less their
/// largest disk, are among those of the split before, so their table grows from that one's.
const MOST_TABULATED: usize = 10;
/// Smaller tables are built about as fast as they are read.
const FEWEST_CACHED: usize = 8;
/// Raise this when the layout of a cached table changes, or the choice of transit ports.
pub const FORMAT_VERSION: u32 = 3;

type BySplit = [OnceLock<ClassicTable>; MOST_SMALL_DISKS + 1];

/// Threads that want the same table may both build it. Waiting instead could deadlock, as a thread
/// that waits inside the pool takes on other work.
pub struct PortTables {
    pub most_tabulated: usize,
    all_ports: BySplit,
    transit_ports: BySplit,
}

/// What a search with `small` small disks needs.
#[derive(Clone)]
pub struct Split<'t> {
    pub small: usize,
    pub transit_ports: &'t ClassicTable,
    /// The tables of all ports for 0, 1, 2, … disks, as far as there are any.
    pub all_ports: Vec<&'t ClassicTable>,
}

impl Split<'_> {
    /// Whether it has a table of all its ports.
    pub fn is_tabulated(&self) -> bool {
        self.small < self.all_ports.len()
    }

    /// The distances from a position of the small disks to all ports. It must be tabulated.
    pub fn distances_from(&self, position: Packed) -> Vec<Block> {
        let (tables, scratch) = (&self.all_ports, &mut Scratch::default());
        (0..self.small).fold(tables[0].cell_around(0, 0), |distances, disk| {
            Quarters::around(tables[disk], distances, peg_of(position, disk), scratch)
                .joined(tables[disk + 1])
        })
    }
}

impl Default for PortTables {
    fn default() -> Self {
        let [all_ports, transit_ports] = Default::default();
        Self { most_tabulated: MOST_TABULATED, all_ports, transit_ports }
    }
}

impl PortTables {
    pub fn has(&self, small: usize) -> bool {
        self.transit_ports[small].get().is_some()
    }

    /// Whether a split's table is here, or can be read from the cache.
    pub fn is_at_hand(&self, small: usize, budget: &Budget) -> bool {
        let kind = if small <= self.most_tabulated { ALL } else { TRANSIT };
        self.has(small) || budget.has_cached(&file_name(small, kind), FORMAT_VERSION)
    }

    /// About how much memory a split takes, with those below it.
    pub fn bytes_for(small: usize) -> usize {
        let tabulated = small.min(MOST_TABULATED);
        let transit = TRANSIT_PORTS[tabulated..=small].iter().copied().map(ClassicTable::bytes_for);
        Self::bytes_of_all_ports(tabulated) + transit.sum::<usize>()
    }

    /// The same for a [tabulated](Self::tabulated) split.
    pub fn bytes_tabulated(small: usize) -> usize {
        Self::bytes_for(small) + Self::bytes_of_all_ports(small)
            - Self::bytes_of_all_ports(small.min(MOST_TABULATED))
    }

    fn bytes_of_all_ports(disks: usize) -> usize {
        ClassicTable::bytes_for(1 << disks) / 3 * 4
    }

    pub fn split(&self, small: usize, budget: &Budget) -> Result<Split<'_>, Stop> {
        let tabulated = small.min(self.most_tabulated);
        let all_ports = self.all_ports(tabulated, budget)?;
        let thinned =
            || all_ports[tabulated].restricted(tabulated, transit_ports(tabulated), budget.lease());
        let mut table = built_once(&self.transit_ports[tabulated], thinned)?;
        for disks in tabulated + 1..=small {
            let grow = || grown(table, disks, transit_ports(disks), TRANSIT, budget);
            table = built_once(&self.transit_ports[disks], grow)?;
        }
        Ok(Split { small, transit_ports: table, all_ports })
    }

    /// A split with a table of all its ports, for work that goes to those of many cells.
    pub fn tabulated(&self, small: usize, budget: &Budget) -> Result<Split<'_>, Stop> {
        Ok(Split { all_ports: self.all_ports(small, budget)?, ..self.split(small, budget)? })
    }

    fn all_ports(&self, most_disks: usize, budget: &Budget) -> Result<Vec<&ClassicTable>, Stop> {
        // With no disks each gate has one port, and all are the same position.
        let mut tables = vec![built_once(&self.all_ports[0], || {
            ClassicTable::blank(0, vec![0], budget.lease())
        })?];
        for disks in 1..=most_disks {
            let grow = || grown(tables[disks - 1], disks, (0..1 << disks).collect(), ALL, budget);
            tables.push(built_once(&self.all_ports[disks], grow)?);
        }
        Ok(tables)
    }
}

const ALL: &str = "ports";
const TRANSIT: &str = "transit-ports";

fn file_name(disks: usize, kind: &str) -> String {
    format!("overlay-{disks}-{kind}")
}

fn built_once(
    place: &OnceLock<ClassicTable>,
    build: impl FnOnce() -> Result<ClassicTable, Stop>,
) -> Result<&ClassicTable, Stop> {
    match place.get() {
        Some(table) => Ok(table),
        None => build().map(|table| place.get_or_init(|| table)),
    }
}

fn grown(
    smaller: &ClassicTable,
    disks: usize,
    ports: Vec<u16>,
    kind: &str,
    budget: &Budget,
) -> Result<ClassicTable, Stop> {
    let mut table = ClassicTable::blank(disks, ports, budget.lease())?;
    let fill = |table: &mut ClassicTable| {
        fill_table(table, smaller, budget)?;
        assert!(table.is_sound(), "the port table of {disks} disks is faulty");
        Ok(())
    };
    match disks {
        ..FEWEST_CACHED => fill(&mut table)?,
        _ => budget.cached_in_place(&file_name(disks, kind), FORMAT_VERSION, &mut table, fill)?,
    }
    Ok(table)
}
