//! Every kernel that this processor can run, against the definitions.

use std::cmp::Reverse;

use fastrand::Rng;

use super::available;
use crate::lifting::matrix::{FAR, Matrix};

/// Few values make many ties.
fn random_matrix(rng: &mut Rng, rows: usize, columns: usize) -> Matrix {
    let cell = |_| if rng.u8(..8) == 0 { FAR } else { f32::from(rng.u8(..12)) };
    Matrix { cells: (0..rows * columns).map(cell).collect(), rows, columns }
}

#[test]
fn lowering_is_the_min_plus_product_and_keeps_to_its_block() {
    let mut rng = Rng::with_seed(1);
    for columns in 1..100 {
        let (rows, middles) = (rng.usize(1..11), rng.usize(1..6));
        let left = random_matrix(&mut rng, rows, middles);
        let right = random_matrix(&mut rng, middles, columns + 2);
        let before = random_matrix(&mut rng, rows, columns + 3);
        let mut expected = before.cells.clone();
        for row in 0..rows {
            for (column, cell) in expected[row * before.columns..][..columns].iter_mut().enumerate()
            {
                let sums = (0..middles).map(|m| left.row(row)[m] + right.row(m)[column + 1]);
                *cell = sums.fold(*cell, f32::min);
            }
        }
        for kernel in available() {
            let mut target = before.cells.clone();
            let block = right.block(&(0..middles), &(1..columns + 1));
            (kernel.lower)(&mut target, before.columns, left.whole(), block);
            assert_eq!(target, expected, "{rows} by {middles} by {columns}");
        }
    }
}

#[test]
fn the_best_middle_has_the_least_sum_and_then_the_most_votes() {
    let mut rng = Rng::with_seed(2);
    for middles in (1..70).cycle().take(700) {
        let sides = random_matrix(&mut rng, 2, middles);
        let votes: Vec<u32> = (0..middles).map(|_| rng.u32(..3)).collect();
        let order = |&m: &usize| ((sides.row(0)[m] + sides.row(1)[m]) as u32, Reverse(votes[m]));
        let expected = (0..middles).min_by_key(order);
        for kernel in available() {
            assert_eq!(Some((kernel.best_middle)(sides.row(0), sides.row(1), &votes)), expected);
        }
    }
}
