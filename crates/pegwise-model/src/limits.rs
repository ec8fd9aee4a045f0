//! The sizes of puzzle that the library takes.

/// The most disks that a puzzle may have.
pub const MOST_DISKS: usize = 1_000_000;
/// The most pegs that a puzzle may have.
pub const MOST_PEGS: usize = 255;
