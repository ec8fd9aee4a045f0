//! Port tables: the distances between the ports of a cell, which are the same in every cell.

mod all_ports;
mod growth;
mod quarters;
mod split;
mod table;
mod transit;

pub(crate) use all_ports::AllPorts;
pub(crate) use split::{
    DIAMETERS, FORMAT_VERSION, MOST_SMALL_DISKS, PortTables, Split, TRANSIT_PORTS,
};
pub(crate) use table::{Arrival, PortTable, Relation, Scratch, unreached};
