//! Turning what a user said into a puzzle, without guessing at a different one.

use super::{Puzzle, check_fit};
use crate::notation::{self, Notation, Written};
use crate::pddl::{self, Names, Posed};
use crate::{
    Cost, Goal, InputError, InputKind, Layout, MOST_DISKS, MOST_PEGS, Peg, Position, Rules,
    Setting, message,
};

const CLASSIC_PEGS: usize = 3;

impl Puzzle {
    /// Begins to describe a puzzle.
    pub fn builder() -> PuzzleBuilder {
        PuzzleBuilder::default()
    }
}

/// Describes a [`Puzzle`]. A later call replaces an earlier one.
///
/// The number of disks alone means three pegs, first to last. A start needs a goal, and a peg per
/// disk needs the number of pegs, unless stacks show it.
///
/// ```
/// use pegwise::{Puzzle, Setting};
///
/// let stacks = Puzzle::builder().from("3 1 | | | 2").to("any").rules("line").build()?;
/// assert_eq!(stacks.pegs(), 4);
/// let refusal = Puzzle::builder().from("1,4,1").to("1").build().unwrap_err();
/// assert_eq!(refusal.suggestions(), [(Setting::PEGS, 4).into()]);
/// # Ok::<(), pegwise::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PuzzleBuilder {
    disks: Option<usize>,
    pegs: Option<usize>,
    start: Option<Given<Position>>,
    goal: Option<Given<Goal>>,
    rules: Option<Given<Vec<(Peg, Peg)>>>,
    costs: Option<Given<Vec<Vec<Cost>>>>,
    notation: Notation,
    names: Names,
}

#[derive(Clone, Debug)]
enum Given<T> {
    Text(String),
    Typed(T),
}

/// What a builder has been told so far.
#[doc(hidden)]
pub struct GivenParts {
    pub disks: Option<usize>,
    pub pegs: Option<usize>,
    pub notation: Notation,
    pub has_start: bool,
    pub has_goal: bool,
}

/// One end of the puzzle, read as far as it can be without the number of pegs.
enum End<'a> {
    Written(Written<'a>),
    Typed(Goal),
    /// A tower on any peg but the start's.
    OtherTower,
}

impl PuzzleBuilder {
    /// The number of disks, up to [`MOST_DISKS`].
    pub fn disks(self, disks: usize) -> Self {
        Self { disks: Some(disks), ..self }
    }

    /// The number of pegs, from 2 to [`MOST_PEGS`].
    pub fn pegs(self, pegs: usize) -> Self {
        Self { pegs: Some(pegs), ..self }
    }

    /// The start as text: a peg per disk (`1,4,1`, `141`, `ADA`) or stacks (`3 1 | | | 2`). With
    /// [`disks`](Self::disks), a lone peg is a tower.
    pub fn from(self, start: impl Into<String>) -> Self {
        Self { start: Some(Given::Text(start.into())), ..self }
    }

    /// The goal as text: a peg for a tower there, `any` for the nearest tower, `other` for one on
    /// any peg but the start's, or a position.
    pub fn to(self, goal: impl Into<String>) -> Self {
        Self { goal: Some(Given::Text(goal.into())), ..self }
    }

    /// The start as a value.
    pub fn start(self, start: Position) -> Self {
        Self { start: Some(Given::Typed(start)), ..self }
    }

    /// The goal as a value.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal: Some(Given::Typed(goal)), ..self }
    }

    /// The allowed moves: `classic`, `line`, `ring`, `cycle`, `star`, or a list such as `1>2,2>3,3-1`,
    /// where `3-1` allows both ways.
    pub fn rules(self, rules: impl Into<String>) -> Self {
        Self { rules: Some(Given::Text(rules.into())), ..self }
    }

    /// The cost of each move, a row for each source peg: `0 2 2; 1 0 100; 1 2 0`.
    pub fn costs(self, costs: impl Into<String>) -> Self {
        Self { costs: Some(Given::Text(costs.into())), ..self }
    }

    /// The allowed moves as values: each goes from its first peg to its second.
    ///
    /// ```
    /// use pegwise::{Peg, Puzzle};
    ///
    /// let [a, b, c] = [0, 1, 2].map(Peg::from_index);
    /// let builder = Puzzle::builder().disks(2).allowed_moves([(a, b), (b, c), (c, a)]);
    /// let puzzle = builder.cost_matrix([[0, 5, 1], [1, 0, 1], [1, 1, 0]]).build()?;
    /// assert_eq!([puzzle.rules().cost(a, b), puzzle.rules().cost(b, a)], [Some(5), None]);
    /// # Ok::<(), pegwise::InputError>(())
    /// ```
    pub fn allowed_moves(self, moves: impl IntoIterator<Item = (Peg, Peg)>) -> Self {
        Self { rules: Some(Given::Typed(moves.into_iter().collect())), ..self }
    }

    /// The costs as values, a row for each source peg. The diagonal is ignored.
    pub fn cost_matrix(self, rows: impl IntoIterator<Item = impl AsRef<[Cost]>>) -> Self {
        let rows = rows.into_iter().map(|row| row.as_ref().to_vec()).collect();
        Self { costs: Some(Given::Typed(rows)), ..self }
    }

    /// The disks, pegs, start and goal of a PDDL problem in the `on`, `clear` and `smaller`
    /// domain. The puzzle keeps the problem's names, for reading and writing plans.
    pub fn pddl(self, problem: &str) -> Result<Self, InputError> {
        let Posed { pegs, start, goal, names } =
            pddl::read(problem).map_err(|error| error.concerning(Setting::PROBLEM))?;
        Ok(Self { names, ..self.disks(start.disks()).pegs(pegs).start(start).goal(goal) })
    }

    /// How the text numbers pegs and orders disks.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Takes from `other` each part that this one leaves out.
    #[doc(hidden)]
    pub fn or(self, other: Self) -> Self {
        Self {
            disks: self.disks.or(other.disks),
            pegs: self.pegs.or(other.pegs),
            names: if self.start.is_some() { self.names } else { other.names },
            start: self.start.or(other.start),
            goal: self.goal.or(other.goal),
            rules: self.rules.or(other.rules),
            costs: self.costs.or(other.costs),
            notation: self.notation,
        }
    }

    #[doc(hidden)]
    pub fn given(&self) -> GivenParts {
        let &Self { disks, pegs, notation, .. } = self;
        GivenParts {
            disks,
            pegs,
            notation,
            has_start: self.start.is_some(),
            has_goal: self.goal.is_some(),
        }
    }

    /// Reads and checks everything.
    pub fn build(&self) -> Result<Puzzle, InputError> {
        self.disks.map(check_disks).transpose()?;
        let from = self.start_as_given().map_err(|error| error.concerning(Setting::FROM))?;
        let to = self.goal_as_given().map_err(|error| error.concerning(Setting::TO))?;
        let pegs = self.settle_pegs(from.as_ref(), to.as_ref())?;
        let start =
            self.settle_start(from, pegs).map_err(|error| error.concerning(Setting::FROM))?;
        let to = match to {
            Some(End::OtherTower) => other_towers(&start, pegs).map(|goal| Some(End::Typed(goal))),
            to => Ok(to),
        };
        let goal = to
            .and_then(|to| self.settle_goal(to, start.disks(), pegs))
            .map_err(|error| error.concerning(Setting::TO))?;
        let rules = self.settle_rules(pegs)?;
        let names = self.names.fitted(start.disks(), pegs);
        Ok(Puzzle { rules, start, goal, notation: self.notation, names })
    }

    fn settle_rules(&self, pegs: usize) -> Result<Rules, InputError> {
        let layout = match &self.rules {
            None => Ok(Layout::Classic),
            Some(Given::Text(text)) => notation::read_layout(text, pegs, self.notation),
            Some(Given::Typed(moves)) => notation::check_layout(moves, pegs, self.notation),
        };
        let layout = layout.map_err(|error| error.concerning(Setting::RULES))?;
        let costs = self.costs.as_ref().map(|given| match given {
            Given::Text(text) => notation::read_costs(text, pegs),
            Given::Typed(rows) => notation::check_costs(rows, pegs),
        });
        Ok(Rules::new(
            pegs,
            layout,
            costs.transpose().map_err(|error| error.concerning(Setting::COSTS))?,
        ))
    }

    fn start_as_given(&self) -> Result<Option<End<'_>>, InputError> {
        let Some(given) = &self.start else { return Ok(None) };
        match given {
            Given::Text(text) => self.written(text),
            Given::Typed(start) => Ok(End::Typed(Goal::Position(Position::clone(start)))),
        }
        .map(Some)
    }

    fn goal_as_given(&self) -> Result<Option<End<'_>>, InputError> {
        let Some(given) = &self.goal else { return Ok(None) };
        match given {
            Given::Text(text) if text.trim().eq_ignore_ascii_case("any") => {
                Ok(End::Typed(Goal::AnyTower))
            }
            Given::Text(text) if text.trim().eq_ignore_ascii_case("other") => Ok(End::OtherTower),
            Given::Text(text) => self.written(text),
            Given::Typed(goal) => Ok(End::Typed(Goal::clone(goal))),
        }
        .map(Some)
    }

    fn written<'a>(&self, text: &'a str) -> Result<End<'a>, InputError> {
        // An empty file or an unset shell variable is likelier than a puzzle with no disks.
        if text.trim().is_empty() && self.disks != Some(0) {
            let message = "it is empty; write a peg per disk such as 1,4,1, or [] for no disks";
            return Err(InputError::new(InputKind::Missing, message));
        }
        Written::parse(text, self.notation).map(End::Written)
    }

    /// The number of pegs, once it is clear that nothing needed was left out.
    fn settle_pegs(&self, from: Option<&End>, to: Option<&End>) -> Result<usize, InputError> {
        if from.is_none() && self.disks.is_none() {
            let message = message![
                "there is no puzzle; give the number of disks, or a position as ",
                Setting::FROM
            ];
            return Err(InputError::missing(Setting::FROM, message));
        }
        let ends = [from, to].into_iter().flatten();
        let only_towers = self.disks.is_some() && ends.clone().all(End::is_tower);
        let known = self.pegs.or_else(|| ends.clone().find_map(End::pegs_shown));
        let known = known.or(only_towers.then_some(CLASSIC_PEGS));
        let likely =
            || ends.map(|end| end.pegs_needed(self.notation)).fold(CLASSIC_PEGS, usize::max);
        let pegs = known.unwrap_or_else(|| likely().min(MOST_PEGS));
        if !(2..=MOST_PEGS).contains(&pegs) {
            let message = format!("a puzzle has 2 to {MOST_PEGS} pegs, not {pegs}");
            return Err(InputError::new(InputKind::OutOfRange, message));
        }
        let no_pegs = || {
            message!["a peg per disk does not show how many pegs there are: give ", Setting::PEGS]
        };
        let refusal = if from.is_some() && to.is_none() {
            let no_goal = message![
                "a start needs a goal: ",
                Setting::TO,
                r#" takes a peg, "any" or a position"#
            ];
            let both = if known.is_none() { no_goal.advising(no_pegs()) } else { no_goal };
            let last = self.notation.number(Peg(pegs as u8 - 1));
            InputError::missing(Setting::TO, both).suggesting((Setting::TO, last))
        } else if known.is_none() {
            InputError::missing(Setting::PEGS, no_pegs())
        } else {
            return Ok(pegs);
        };
        Err(if known.is_none() { refusal.suggesting((Setting::PEGS, pegs)) } else { refusal })
    }

    fn settle_start(&self, from: Option<End>, pegs: usize) -> Result<Position, InputError> {
        let start = match (from.map(|end| end.settle(pegs, self.notation)).transpose()?, self.disks)
        {
            (Some(Goal::Position(start)), _) => start,
            (Some(Goal::Tower(peg)), disks) => Position::tower(disks.unwrap_or(1), peg),
            (_, disks) => Position::tower(disks.unwrap_or(0), Peg(0)),
        };
        check_disks(start.disks())?;
        check_fit(&start, self.disks.unwrap_or(start.disks()), pegs)?;
        Ok(start)
    }

    fn settle_goal(&self, to: Option<End>, disks: usize, pegs: usize) -> Result<Goal, InputError> {
        match to
            .map_or(Ok(Goal::Tower(Peg(pegs as u8 - 1))), |end| end.settle(pegs, self.notation))?
        {
            Goal::Position(goal) => {
                check_fit(&goal, disks, pegs)?;
                Ok(goal.tower_peg().map_or(Goal::Position(goal), Goal::Tower))
            }
            Goal::Tower(peg) if peg.index() >= pegs => {
                let message = format!("there is no peg {peg}; there are only {pegs} pegs");
                Err(InputError::new(InputKind::NoSuchPeg, message))
            }
            Goal::OneOf(goals) if goals.is_empty() => {
                Err(InputError::new(InputKind::Missing, "there are no goals to choose from"))
            }
            Goal::OneOf(goals) => {
                goals.iter().try_for_each(|goal| check_fit(goal, disks, pegs))?;
                Ok(Goal::OneOf(goals))
            }
            goal => Ok(goal),
        }
    }
}

impl End<'_> {
    fn pegs_shown(&self) -> Option<usize> {
        match self {
            Self::Written(written) => written.pegs_shown(),
            Self::Typed(_) | Self::OtherTower => None,
        }
    }

    fn pegs_needed(&self, notation: Notation) -> usize {
        match self {
            Self::Written(written) => written.pegs_needed(notation),
            Self::Typed(Goal::Position(at)) => at.pegs().iter().max().map_or(0, |peg| peg.number()),
            Self::Typed(Goal::Tower(peg)) => peg.number(),
            Self::Typed(Goal::AnyTower | Goal::OneOf(_)) | Self::OtherTower => 0,
        }
    }

    fn is_tower(&self) -> bool {
        match self {
            Self::Written(written) => written.is_lone_peg(CLASSIC_PEGS),
            Self::Typed(goal) => matches!(goal, Goal::Tower(_) | Goal::AnyTower),
            Self::OtherTower => true,
        }
    }

    /// A lone peg comes back as a tower, of a height still to be settled.
    fn settle(self, pegs: usize, notation: Notation) -> Result<Goal, InputError> {
        match self {
            Self::Typed(goal) => Ok(goal),
            Self::OtherTower => unreachable!("the start has settled it"),
            Self::Written(written) => {
                let is_lone_peg = written.is_lone_peg(pegs);
                let position = written.into_position(pegs, notation)?;
                Ok(if is_lone_peg {
                    Goal::Tower(position.pegs()[0])
                } else {
                    Goal::Position(position)
                })
            }
        }
    }
}

fn other_towers(start: &Position, pegs: usize) -> Result<Goal, InputError> {
    if start.disks() == 0 {
        return Ok(Goal::AnyTower);
    }
    let own = start.tower_peg().ok_or_else(|| {
        let message = r#""other" needs a start that is a tower; write "any", or a peg"#;
        InputError::new(InputKind::Mismatch, message)
    })?;
    let others = Peg::all(pegs).filter(|&peg| peg != own);
    Ok(Goal::OneOf(others.map(|peg| Position::tower(start.disks(), peg)).collect()))
}

fn check_disks(disks: usize) -> Result<(), InputError> {
    if disks <= MOST_DISKS {
        return Ok(());
    }
    let message = format!("{disks} disks are too many; the limit is 1,000,000");
    Err(InputError::new(InputKind::OutOfRange, message))
}
