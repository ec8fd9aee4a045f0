//! A well-formed puzzle.

mod builder;
mod names;

pub use builder::PuzzleBuilder;

use crate::notation::Notation;
use crate::pddl::Names;
use crate::{Goal, InputError, InputKind, Peg, Position, Rules};

/// A start, a goal and the rules between them, checked to fit together.
///
/// ```
/// use pegwise::Puzzle;
///
/// let classic = Puzzle::builder().disks(8).build()?;
/// let scattered = Puzzle::builder().pegs(4).from("1,4,1").to("1").build()?;
/// assert_eq!((classic.pegs(), scattered.disks()), (3, 3));
/// # Ok::<(), pegwise::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) rules: Rules,
    pub(crate) start: Position,
    pub(crate) goal: Goal,
    pub(crate) notation: Notation,
    pub(crate) names: Names,
}

impl Puzzle {
    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.start.disks()
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.rules.pegs()
    }

    /// Where the disks begin.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where they should end. A goal that is a tower is always [`Goal::Tower`].
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The one peg that will not do, if the goal is a tower on any other.
    #[doc(hidden)]
    pub fn barred_peg(&self) -> Option<Peg> {
        let Goal::OneOf(goals) = &self.goal else { return None };
        let towers: Vec<Peg> = goals.iter().map(Position::tower_peg).collect::<Option<_>>()?;
        let mut barred = Peg::all(self.pegs()).filter(|peg| !towers.contains(peg));
        barred.next().filter(|_| barred.next().is_none())
    }

    /// The allowed moves and their costs.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The notation that it was posed in, which its answers should use too.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// The same goal and rules, from another start.
    pub fn with_start(&self, start: Position) -> Result<Self, InputError> {
        check_fit(&start, self.disks(), self.pegs())?;
        let (rules, goal, names) = (self.rules.clone(), self.goal.clone(), self.names.clone());
        Ok(Self { start, rules, goal, names, ..*self })
    }

    /// The same start and rules, to another position.
    pub fn with_goal(&self, goal: Position) -> Result<Self, InputError> {
        check_fit(&goal, self.disks(), self.pegs())?;
        let goal = goal.tower_peg().map_or(Goal::Position(goal), Goal::Tower);
        Ok(Self { goal, ..self.clone() })
    }
}

/// Checks that `position` has this many disks, on pegs that exist.
#[doc(hidden)]
pub fn check_fit(position: &Position, disks: usize, pegs: usize) -> Result<(), InputError> {
    if position.disks() != disks {
        let message = format!(
            "it places {} disks, but the puzzle has {disks}; give each disk a peg",
            position.disks()
        );
        return Err(InputError::new(InputKind::Mismatch, message));
    }
    match position.pegs().iter().position(|peg| peg.index() >= pegs) {
        None => Ok(()),
        Some(disk) => {
            let (disk, peg) = (disk + 1, position.pegs()[disk]);
            let message = format!("disk {disk} is on peg {peg}, but there are only {pegs} pegs");
            Err(InputError::new(InputKind::NoSuchPeg, message))
        }
    }
}
