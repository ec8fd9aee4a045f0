//! Online judges' problems, in each judge's own input and output format, and tests for programs
//! that answer them.

mod judge;
mod numbers;
mod reading;
mod samples;
mod testing;

pub use judge::{JUDGES, Judge, Solved};
pub use reading::Case;
pub use testing::Sample;
