//! What an attempt is judged against.

use pegwise_model::Puzzle;
use pegwise_reading::{Dialect, Names};

use crate::solver::Oracle;

#[derive(Clone, Copy, Debug)]
pub(super) struct Terms<'a> {
    pub puzzle: &'a Puzzle,
    pub oracle: &'a Oracle,
    pub names: Option<&'a Names>,
    pub keeps_moves: bool,
    pub keeps_spans: bool,
    pub skips_illegal: bool,
}

impl<'a> Terms<'a> {
    pub fn dialect(self) -> Dialect<'a> {
        Dialect::new(self.puzzle, self.names)
    }
}
