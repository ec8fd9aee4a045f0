//! Every kernel that this processor can run, against a definition that takes a lane at a time.

use std::cmp::Reverse;

use fastrand::Rng;
use fearless_simd::Level;

use super::*;

fn available() -> Vec<Kernel> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let narrower = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let narrower = [];
    [best, Level::baseline()]
        .into_iter()
        .chain(narrower.into_iter().flatten())
        .map(Kernel)
        .collect()
}

macro_rules! for_every_lane {
    ($check:ident) => {
        for (kernel, seed) in available().into_iter().flat_map(|it| (0..150).map(move |n| (it, n)))
        {
            let (rng, len) = (&mut Rng::with_seed(seed), 1 + seed as usize % 11);
            $check::<u8>(kernel, rng, len);
            $check::<u16>(kernel, rng, len);
            $check::<u32>(kernel, rng, len);
            $check::<u64>(kernel, rng, len);
        }
    };
}

/// Narrow ranges make ties common, and high ones make sums saturate.
fn random_blocks<L: Lane>(rng: &mut Rng, len: usize) -> Vec<Block> {
    let far = L::FAR.cost();
    let range = rng.choice([0..=3, 20..=60, far - 55..=far, 0..=far]).unwrap();
    let mut blocks = vec![Block::ZERO; len];
    lanes_mut(&mut blocks).fill_with(|| L::of(rng.u64(range.clone())));
    blocks
}

fn check_gains<L: Lane>(kernel: Kernel, rng: &mut Rng, len: usize) {
    let [offered, held, entries] = [(); 3].map(|()| random_blocks::<L>(rng, len));
    let matrix = random_blocks::<L>(rng, len + len * L::PER_BLOCK);
    let ([base, their_base], stride) =
        ([(); 2].map(|()| rng.u64(..9)), Stride { first: 0, step: 1 });
    let (offers, below) = (Offers::new(&offered, base, their_base), L::of(rng.u64(..300)));
    let ceiling = lanes::<L>(&entries).iter().copied().max().filter(|_| rng.bool());
    let potentials = GatePotentials { blocks: &entries, ceiling };
    let [offered, held, entries] = [&offered, &held, &entries].map(|blocks| lanes::<L>(blocks));
    let is_gain = |&lane: &usize| {
        let [up, down] = [base.saturating_sub(their_base), their_base.saturating_sub(base)];
        offered[lane].plus(L::of(up)) < held[lane].plus(L::of(down))
    };
    let priority = |lane: usize| {
        let potential = ceiling.map_or(entries[lane], |ceiling| ceiling - entries[lane]);
        offered[lane].plus(potential).min(L::FAR - L::of(1))
    };
    let least = (0..offered.len()).filter(is_gain).map(priority).min().unwrap_or(L::FAR);
    assert_eq!(kernel.least_priority(offers, bytemuck::cast_slice(held), potentials), least);

    let (due, ports) = (rng.bool().then_some(Due { potentials, below }), offered.len() - 3);
    let is_due = |&lane: &usize| due.is_none() || priority(lane) < below;
    let mut gains: Vec<_> = (0..ports).filter(is_gain).filter(is_due).collect();
    gains.sort_by_key(|&lane| offered[lane]);
    let mut expected: Vec<Arrival<L>> = Vec::new();
    for lane in gains {
        let explains = |&nearer: &Arrival<L>| {
            let step = lanes::<L>(&matrix[nearer.lane()..])[lane];
            ({ nearer.distance }) < offered[lane] && step.plus(nearer.distance) <= offered[lane]
        };
        if !expected.iter().any(explains) {
            expected.push(Arrival::new(5, lane, offered[lane]));
        }
    }
    let (mut candidates, mut found) = (Candidates::default(), Vec::new());
    kernel.find_gains(offers, bytemuck::cast_slice(held), due, &mut candidates);
    kernel.undominated(&mut candidates, (5, ports), (&matrix, stride), &mut found);
    assert_eq!(found, expected);
}

#[test]
fn gains_and_their_priorities_are_as_defined() {
    for_every_lane!(check_gains);
}

fn check_rows<L: Lane>(kernel: Kernel, rng: &mut Rng, len: usize) {
    let (matrix, mut held) = (random_blocks::<L>(rng, 5 * len), random_blocks::<L>(rng, len));
    let mut strides = [Stride { first: 0, step: len as i32 }; 8];
    strides[1] = Stride { first: 4 * len as u32, step: -(len as i32) };
    let arrivals: Vec<_> = (0..rng.usize(0..6))
        .map(|_| Arrival::new(rng.usize(..2), rng.usize(..5), L::of(rng.u64(..80))))
        .collect();
    let mut expected = lanes::<L>(&held).to_vec();
    for &arrival in &arrivals {
        let row = if arrival.gate() == 0 { arrival.lane() } else { 4 - arrival.lane() };
        for (least, entry) in expected.iter_mut().zip(lanes::<L>(&matrix[row * len..])) {
            *least = entry.plus(arrival.distance).min(*least);
        }
    }
    kernel.lower(&mut held, &matrix, &strides, &arrivals);
    assert_eq!(lanes::<L>(&held), expected);
}

#[test]
fn lowering_takes_the_least_of_all_rows() {
    for_every_lane!(check_rows);
}

/// Few values make many ties.
fn random_matrix<D: Distance>(rng: &mut Rng, rows: usize, columns: usize) -> Matrix<D> {
    let entry = |_| if rng.u8(..8) == 0 { D::FAR } else { D::of(rng.u64(..12)) };
    Matrix { entries: (0..rows * columns).map(entry).collect(), rows, columns }
}

fn check_product<D: Distance>(kernel: Kernel, rng: &mut Rng, _: usize) {
    let (rows, middles, columns) = (rng.usize(1..11), rng.usize(1..6), rng.usize(1..200));
    let left = random_matrix::<D>(rng, rows, middles);
    let right = random_matrix::<D>(rng, middles, columns + 2);
    let mut target = random_matrix::<D>(rng, rows, columns + 3);
    let mut expected = target.entries.clone();
    for (row, entries) in expected.chunks_mut(target.columns).enumerate() {
        for (column, entry) in entries[..columns].iter_mut().enumerate() {
            let sums = (0..middles).map(|m| left.row(row)[m].plus(right.row(m)[column + 1]));
            *entry = sums.fold(*entry, D::least);
        }
    }
    let window = right.window(&(0..middles), &(1..columns + 1));
    kernel.multiply(&mut target.entries, target.columns, left.whole(), window);
    assert_eq!(target.entries, expected, "{rows} by {middles} by {columns}");

    let (before, after) = (target.row(0), &random_matrix::<D>(rng, 1, columns + 3).entries);
    let votes: Vec<u32> = before.iter().map(|_| rng.u32(..3)).collect();
    let order = |m: usize| (before[m].plus(after[m]), Reverse(votes[m]));
    let best = (0..before.len()).min_by(|&a, &b| order(a).partial_cmp(&order(b)).unwrap());
    assert_eq!(Some(kernel.best_middle(before, after, &votes)), best);

    let mut found = Vec::new();
    kernel.find_sums(before, after, D::of(9), |place| found.push(place));
    assert!(found.into_iter().eq((0..before.len()).filter(|&place| order(place).0 == D::of(9))));
}

fn check_spans<L: Lane>(kernel: Kernel, rng: &mut Rng, _: usize) {
    let (len, more) = (rng.usize(1..200), L::of(rng.u64(..4)));
    let [one, other] = [(); 2].map(|()| random_matrix::<L>(rng, 1, len).entries);
    let pairs = || one.iter().copied().zip(other.iter().copied());

    let mut found = Vec::new();
    kernel.find_differences(&one, &other, more, |place| found.push(place));
    assert!(found.into_iter().eq((0..len).filter(|&it| one[it] == other[it].plus(more))));

    let mut lowered = one.clone();
    kernel.lower_to(&mut lowered, &other, more);
    assert!(lowered.iter().copied().eq(pairs().map(|(a, b)| a.min(b.plus(more)))));

    let (mut all_but_one, place) = (one.clone(), rng.usize(..len));
    all_but_one[place] = L::ZERO;
    let expected = (one[place] > L::ZERO).then_some(place);
    assert_eq!(kernel.first_less(&all_but_one, &one), expected);

    let (mut raised, above) = (one.clone(), Vec::from_iter(other.iter().map(|it| it.plus(more))));
    let has_risen = kernel.raise_to(&mut raised, &above, more);
    assert!(raised.iter().copied().eq(pairs().map(|(a, b)| a.max(b.plus(more) - more))));
    assert_eq!([has_risen, kernel.raise_to(&mut raised, &above, more)], [raised != one, false]);
}

#[test]
fn passes_over_rows_of_any_length_are_as_defined() {
    for_every_lane!(check_spans);
}

#[test]
fn products_and_best_middles_are_as_defined() {
    for_every_lane!(check_product);
    for (kernel, seed) in available().into_iter().flat_map(|it| (0..150).map(move |n| (it, n))) {
        check_product::<f32>(kernel, &mut Rng::with_seed(seed), 0);
    }
}
