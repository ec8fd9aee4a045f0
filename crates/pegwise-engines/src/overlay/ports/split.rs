//! The port tables for each number of small disks, built when first wanted and then kept.

use std::sync::OnceLock;

use pegwise_search::{Budget, Stop};

use super::all_ports::AllPorts;
use super::growth::{fill_table, first_table};
use super::table::PortTable;
use super::transit::transit_ports;

pub(crate) const MOST_SMALL_DISKS: usize = 12;
/// The greatest distance between two positions of 0, 1, 2, … disks. Up to 14 disks that is the
/// distance between two towers (OEIS A007664).
pub(crate) const DIAMETERS: [u8; MOST_SMALL_DISKS + 1] =
    [0, 1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81];
/// How many transit ports a gate has, for 0, 1, 2, … small disks.
pub(crate) const TRANSIT_PORTS: [usize; MOST_SMALL_DISKS + 1] =
    [1, 2, 4, 8, 16, 28, 50, 86, 152, 244, 408, 656, 1008];
/// A search has tables of all ports up to this many disks. Each wider split's transit ports, less their
/// largest disk, are among those of the split before, so their table grows from that one's.
const MOST_TABULATED: usize = 10;
/// Smaller tables are built about as fast as they are read.
const FEWEST_CACHED: usize = 8;
/// Raise this when the matrices' layout or the choice of transit ports changes.
pub(crate) const FORMAT_VERSION: u32 = 2;

type BySplit = [OnceLock<PortTable>; MOST_SMALL_DISKS + 1];

/// Threads that want the same table may both build it. Waiting instead could deadlock, as a thread
/// that waits inside the pool takes on other work.
#[derive(Default)]
pub(crate) struct PortTables {
    all_ports: BySplit,
    transit_ports: BySplit,
}

/// What a search with `small` small disks needs.
#[derive(Clone)]
pub struct Split<'t> {
    pub small: usize,
    pub transit_ports: &'t PortTable,
    pub all_ports: AllPorts<'t>,
}

impl PortTables {
    pub fn has(&self, small: usize) -> bool {
        self.transit_ports[small].get().is_some()
    }

    /// About how much memory a split takes, with those below it.
    pub fn bytes_for(small: usize) -> usize {
        let tabulated = small.min(MOST_TABULATED);
        let transit = TRANSIT_PORTS[tabulated..=small].iter().copied().map(PortTable::bytes_for);
        Self::bytes_of_all_ports(tabulated) + transit.sum::<usize>()
    }

    /// The same for a [tabulated](Self::tabulated) split.
    pub fn bytes_tabulated(small: usize) -> usize {
        Self::bytes_for(small) + Self::bytes_of_all_ports(small)
            - Self::bytes_of_all_ports(small.min(MOST_TABULATED))
    }

    fn bytes_of_all_ports(disks: usize) -> usize {
        PortTable::bytes_for(1 << disks) / 3 * 4
    }

    pub fn split(&self, small: usize, budget: &Budget) -> Result<Split<'_>, Stop> {
        let tabulated = small.min(MOST_TABULATED);
        let all_ports = self.all_ports(tabulated, budget)?;
        let thinned =
            || all_ports.tables[tabulated].restricted(transit_ports(tabulated), budget.lease());
        let mut table = built_once(&self.transit_ports[tabulated], thinned)?;
        for disks in tabulated + 1..=small {
            let grow = || grown(table, disks, transit_ports(disks), "transit-ports", budget);
            table = built_once(&self.transit_ports[disks], grow)?;
        }
        Ok(Split { small, transit_ports: table, all_ports })
    }

    /// A split with a table of all its ports, for work that goes to those of many cells.
    pub fn tabulated(&self, small: usize, budget: &Budget) -> Result<Split<'_>, Stop> {
        Ok(Split { all_ports: self.all_ports(small, budget)?, ..self.split(small, budget)? })
    }

    fn all_ports(&self, most_disks: usize, budget: &Budget) -> Result<AllPorts<'_>, Stop> {
        let mut tables = vec![built_once(&self.all_ports[0], || first_table(budget))?];
        for disks in 1..=most_disks {
            let grow =
                || grown(tables[disks - 1], disks, (0..1 << disks).collect(), "ports", budget);
            tables.push(built_once(&self.all_ports[disks], grow)?);
        }
        Ok(AllPorts { tables })
    }
}

fn built_once(
    place: &OnceLock<PortTable>,
    build: impl FnOnce() -> Result<PortTable, Stop>,
) -> Result<&PortTable, Stop> {
    match place.get() {
        Some(table) => Ok(table),
        None => build().map(|table| place.get_or_init(|| table)),
    }
}

fn grown(
    smaller: &PortTable,
    disks: usize,
    ports: Vec<u16>,
    kind: &str,
    budget: &Budget,
) -> Result<PortTable, Stop> {
    let mut table = PortTable::blank(ports, budget.lease())?;
    let fill = |table: &mut PortTable| {
        fill_table(table, smaller, budget)?;
        assert!(table.is_sound(DIAMETERS[disks]), "the port table of {disks} disks is faulty");
        Ok(())
    };
    let name = format!("overlay-{disks}-{kind}");
    match disks {
        ..FEWEST_CACHED => fill(&mut table)?,
        _ => budget.cached_in_place(&name, FORMAT_VERSION, &mut table, fill)?,
    }
    Ok(table)
}
