//! Port tables: the distances between the ports of a cell, which are the same in every cell.

mod growth;
mod quarters;
mod split;
mod table;
mod transit;

pub use quarters::Quarters;
pub use split::{FORMAT_VERSION, MOST_SMALL_DISKS, PortTables, Split};
#[cfg(test)]
pub use table::DIAMETERS;
pub use table::{ClassicTable, Relation};
pub use transit::TRANSIT_PORTS;
#[cfg(test)]
pub use transit::candidates;
