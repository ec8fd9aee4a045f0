//! The three-peg recurrence for very tall towers.
//!
//! Adding a million disks one at a time means millions of additions of very long numbers. But once
//! every disk makes the same choices the recurrence is linear, and a matrix power finishes it.

use std::array::from_fn;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use pegwise_model::{Peg, Rules};
use pegwise_search::{Budget, Stop};

use crate::plan::ByPair;

/// A price for each pair of pegs, at 3 × source + target, and last the constant 1.
const TERMS: usize = 10;
type Vector<T> = [T; TERMS];
type Matrix<T> = [Vector<T>; TERMS];

/// Floats sum only positive terms here, so a million steps are off by less than a part in 10^9.
const SAFE_MARGIN: f64 = 1.0 + 1e-6;

/// The prices of towers `more` disks taller, if `detours` stays the cheapest choice all the way.
pub(super) fn raise(
    prices: &ByPair<Option<BigUint>>,
    more: usize,
    detours: &ByPair<bool>,
    rules: &Rules,
    budget: &Budget,
) -> Result<Option<ByPair<Option<BigUint>>>, Stop> {
    let terms = prices.as_flattened().iter().cloned().chain([Some(1u8.into())]);
    let Some(Ok(mut terms)) = terms.collect::<Option<Vec<_>>>().map(Vector::try_from) else {
        return Ok(None);
    };
    let way = |term: usize, switch: bool| {
        let (from, to) = (term / 3, term % 3);
        (term < TERMS - 1 && from != to)
            .then(|| row(from, to, detours[from][to] != switch, rules))?
    };
    let mut step: Matrix<u64> = from_fn(|term| way(term, false).unwrap_or_default());
    step[TERMS - 1][TERMS - 1] = 1;
    if !stays_cheapest(&terms, &step, &from_fn(|term| way(term, true)), more) {
        return Ok(None);
    }

    let (mut power, mut times) = (step.map(|row| row.map(BigUint::from)), more);
    // Squaring costs as much as several products with the vector, so the last few are done singly.
    while times > 4 {
        if times % 2 == 1 {
            terms = apply(&power, &terms, budget)?;
        }
        let mut squared = Matrix::<BigUint>::default();
        for column in 0..TERMS {
            let product = apply(&power, &from_fn(|row| power[row][column].clone()), budget)?;
            squared.iter_mut().zip(product).for_each(|(row, entry)| row[column] = entry);
        }
        (power, times) = (squared, times / 2);
    }
    for _ in 0..times {
        terms = apply(&power, &terms, budget)?;
    }
    Ok(Some(from_fn(|from| from_fn(|to| Some(std::mem::take(&mut terms[3 * from + to]))))))
}

/// A tower's price in terms of the prices for one disk fewer, if the rules allow that way.
fn row(from: usize, to: usize, detours: bool, rules: &Rules) -> Option<Vector<u64>> {
    let spare = 3 - from - to;
    let cost = |from: usize, to: usize| rules.cost(Peg(from as u8), Peg(to as u8));
    let mut row = [0; TERMS];
    if detours {
        (row[3 * from + to], row[3 * to + from]) = (2, 1);
        row[TERMS - 1] = cost(from, spare)? + cost(spare, to)?;
    } else {
        (row[3 * from + spare], row[3 * spare + to]) = (1, 1);
        row[TERMS - 1] = cost(from, to)?;
    }
    Some(row)
}

fn stays_cheapest(
    terms: &Vector<BigUint>,
    step: &Matrix<u64>,
    rivals: &Vector<Option<Vector<u64>>>,
    more: usize,
) -> bool {
    let mut terms = terms.each_ref().map(|term| term.to_f64().unwrap_or(f64::NAN));
    (0..more).all(|_| {
        let price =
            |row: &Vector<u64>| row.iter().zip(&terms).map(|(&k, term)| k as f64 * term).sum();
        let next: Vector<f64> = step.each_ref().map(price);
        let wins = |(rival, chosen): (&Option<_>, &f64)| {
            rival.as_ref().is_none_or(|rival| price(rival) > chosen * SAFE_MARGIN)
        };
        let all_win = rivals.iter().zip(&next).all(wins);
        let scale: f64 = next.iter().sum();
        terms = next.map(|term| term / scale);
        all_win
    })
}

fn apply(
    matrix: &Matrix<BigUint>,
    terms: &Vector<BigUint>,
    budget: &Budget,
) -> Result<Vector<BigUint>, Stop> {
    let mut product = Vector::<BigUint>::default();
    for (total, row) in product.iter_mut().zip(matrix) {
        budget.check()?;
        *total =
            row.iter().zip(terms).filter(|(k, _)| !k.is_zero()).map(|(k, term)| k * term).sum();
    }
    Ok(product)
}
