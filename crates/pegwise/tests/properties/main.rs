//! Every solver against an obvious search over stacks of disks.

mod approximate;
mod attempts;
mod census;
mod classic;
mod engines;
mod generating;
mod graph;
mod large;
mod limits;
mod notation;
mod oracle;
mod pddl;
mod reading;
mod reference;
mod variants;
