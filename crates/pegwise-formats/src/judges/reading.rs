//! Reading a case of each judge's input.

use pegwise::{Count, Goal, MOST_DISKS, MOST_PEGS, Peg, Position, Puzzle, PuzzleBuilder, Solver};

use super::numbers::Numbers;
use crate::Failure;

/// One puzzle of a judge's input.
#[derive(Debug)]
pub struct Case {
    pub(super) puzzle: PuzzleBuilder,
    /// The number of moves that the question is about, if it is.
    pub(super) played: Count,
}

impl From<PuzzleBuilder> for Case {
    fn from(puzzle: PuzzleBuilder) -> Self {
        Self { puzzle, played: Count::default() }
    }
}

fn disks(numbers: &mut Numbers<'_>) -> Result<usize, Failure> {
    numbers.next_in(0..=MOST_DISKS, || "the number of disks".into())
}

fn position(numbers: &mut Numbers<'_>, disks: usize, pegs: usize) -> Result<Position, Failure> {
    let mut peg = |disk| numbers.next_in(1..=pegs, || format!("the peg of disk {disk}"));
    (1..=disks).map(|disk| Ok(Peg::from_index(peg(disk)? as u8 - 1))).collect()
}

pub(super) fn gena(numbers: &mut Numbers<'_>) -> Result<Option<Case>, Failure> {
    let disks = disks(numbers)?;
    Ok(Some(Puzzle::builder().pegs(4).start(position(numbers, disks, 4)?).to("1").into()))
}

pub(super) fn one_tower(numbers: &mut Numbers<'_>) -> Result<Option<Case>, Failure> {
    Ok(Some(Puzzle::builder().disks(disks(numbers)?).into()))
}

pub(super) fn luogu(numbers: &mut Numbers<'_>) -> Result<Option<Case>, Failure> {
    let disks = disks(numbers)?;
    let mut stacks = |end: &str| {
        let mut pegs = vec![None; disks];
        for (index, name) in (0..3).zip('A'..) {
            for _ in 0..numbers
                .next_in(0..=disks, || format!("the number of disks on peg {name} at the {end}"))?
            {
                let disk =
                    numbers.next_in(1..=disks, || format!("a disk on peg {name} at the {end}"))?;
                if pegs[disk - 1].replace(Peg::from_index(index)).is_some() {
                    return Err(numbers.refuse(&format!(
                        "disk {disk} is listed twice at the {end}; list it once"
                    )));
                }
            }
        }
        match pegs.iter().position(Option::is_none) {
            Some(missing) => Err(numbers.refuse(&format!(
                "disk {} is on no peg at the {end}; list every disk",
                missing + 1
            ))),
            None => Ok(pegs.into_iter().flatten().collect::<Position>()),
        }
    };
    Ok(Some(
        Puzzle::builder()
            .pegs(3)
            .start(stacks("start")?)
            .goal(Goal::Position(stacks("goal")?))
            .into(),
    ))
}

pub(super) fn uva_254(numbers: &mut Numbers<'_>) -> Result<Option<Case>, Failure> {
    let (disks, played) = (disks(numbers)?, numbers.next_count("the number of moves")?);
    // Here the smallest disk always goes round A, B, C, which takes an odd tower to B.
    let puzzle = Puzzle::builder().disks(disks).to(if disks % 2 == 1 { "B" } else { "C" });
    let length = Solver::new().distance(&puzzle.build()?)?.distance;
    if played > length {
        return Err(
            numbers.refuse(&format!("{disks} disks take only {length} moves; ask about no more"))
        );
    }
    Ok((disks > 0).then_some(Case { puzzle, played }))
}

pub(super) fn uva_10254(numbers: &mut Numbers<'_>) -> Result<Option<Case>, Failure> {
    Ok(Some(Puzzle::builder().pegs(4).disks(disks(numbers)?).into()))
}

pub(super) fn uva_10444(numbers: &mut Numbers<'_>) -> Result<Option<Case>, Failure> {
    match (disks(numbers)?, numbers.next_in(0..=MOST_PEGS, || "the number of pegs".into())?) {
        (0, 0) => Ok(None),
        (_, ..3) => Err(numbers.refuse("a case needs at least 3 pegs, and 0 0 ends the input")),
        (disks, pegs) => Ok(Some(Puzzle::builder().disks(disks).pegs(pegs).into())),
    }
}

pub(super) fn uva_10795(numbers: &mut Numbers<'_>) -> Result<Option<Case>, Failure> {
    let disks = disks(numbers)?;
    let (start, goal) = (position(numbers, disks, 3)?, position(numbers, disks, 3)?);
    Ok((disks > 0)
        .then(|| Puzzle::builder().pegs(3).start(start).goal(Goal::Position(goal)).into()))
}

pub(super) fn cf_392b(numbers: &mut Numbers<'_>) -> Result<Option<Case>, Failure> {
    let mut costs = String::new();
    for (from, to) in (1..=3).flat_map(|from| (1..=3).map(move |to| (from, to))) {
        let cost = numbers.next_in(usize::from(from != to)..=u32::MAX as usize, || {
            format!("the cost from peg {from} to peg {to}")
        })?;
        costs += &format!("{cost}{}", if to == 3 { ';' } else { ' ' });
    }
    Ok(Some(Puzzle::builder().costs(costs).disks(disks(numbers)?).into()))
}
