//! What an attempt is judged against.

use pegwise_model::Puzzle;

use super::names::Names;
use crate::solver::Oracle;

#[derive(Clone, Copy, Debug)]
pub(super) struct Terms<'a> {
    pub puzzle: &'a Puzzle,
    pub oracle: &'a Oracle,
    pub names: Option<&'a Names>,
    pub keeps_moves: bool,
    pub skips_illegal: bool,
}
