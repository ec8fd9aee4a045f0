//! Puzzles in the `on`, `clear` and `smaller` planning domain.
//!
//! Nothing in that domain marks a peg or a disk. A disk is whatever starts on something, a peg is
//! whatever else is in play, and `smaller` says what may sit on what, in either order.

mod facts;
mod goal;
mod names;
mod start;
mod syntax;

pub use names::{Names, Object};

use self::facts::Facts;
use self::start::Pieces;
use crate::{Goal, InputError, Position};

/// What a problem says.
pub(crate) struct Posed {
    pub pegs: usize,
    pub start: Position,
    pub goal: Goal,
    pub names: Names,
}

pub(crate) fn read(text: &str) -> Result<Posed, InputError> {
    let facts = Facts::read(text)?;
    let pieces = Pieces::sort_out(&facts)?;
    let (start, goal) = (pieces.start(&facts)?, goal::read(&facts, &pieces)?);
    let named = |objects: &[usize]| objects.iter().map(|&at| facts.names[at].into()).collect();
    let names = Names::new(named(&pieces.disks), named(&pieces.pegs));
    Ok(Posed { pegs: pieces.pegs.len(), start, goal, names })
}
