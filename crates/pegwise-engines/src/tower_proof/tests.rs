//! The proof against plain search. A proof that pruned too much would confirm any claim, so most of
//! these hand it claims that are too high, and it must find the shorter solution.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use pegwise::{Method, Move, Peg, Position, Puzzle, Solver};
use pegwise_search::Budget;

use super::TowerProof;
use super::half_search::HalfSearch;
use super::pruning::Claim;
use super::stacks::{MOST_PEGS, Stacks};
use crate::plan::frame_stewart;

fn formula(disks: usize, pegs: usize) -> u64 {
    frame_stewart::length(disks, pegs).try_into().unwrap()
}

fn assert_solves(moves: &[Move], disks: usize, pegs: usize, (from, to): (Peg, Peg)) {
    let puzzle = Puzzle::builder().disks(disks).pegs(pegs).build().unwrap();
    let mut position = Position::from(vec![from; disks]);
    for step in moves {
        assert!(puzzle.rules().legal_moves(&position).contains(step), "{position} {step}");
        position.play_unchecked(*step);
    }
    assert_eq!(position, Position::from(vec![to; disks]));
}

#[test]
fn any_claim_is_settled_as_plain_search_settles_it() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::new());
    let plain = Solver::new().with_method(Method::Bidirectional);
    for (pegs, most) in [(3, 6), (4, 9), (5, 8), (6, 7), (7, 6), (8, 6)] {
        let search =
            |disks| plain.distance(&Puzzle::builder().disks(disks).pegs(pegs).build().unwrap());
        let truth: Vec<u64> =
            (1..=most).map(|disks| search(disks).unwrap().distance.to_u64().unwrap()).collect();
        for _ in 0..25 {
            let disks = rng.usize(2..=most);
            let mut claims = truth.clone();
            claims[1..].iter_mut().for_each(|claim| *claim += 2 * rng.u64(0..3));
            let from = rng.u8(0..pegs as u8);
            let ends = (Peg(from), Peg((from + rng.u8(1..pegs as u8)) % pegs as u8));

            let mut proof = TowerProof::new(disks, pegs, &budget);
            let shorter = proof.settle(|disks| claims[disks - 1], ends).unwrap();
            assert_eq!(proof.lower_bound(), truth[disks - 1], "{pegs} {claims:?}");
            assert_eq!(shorter.is_some(), claims[disks - 1] > truth[disks - 1]);
            if let Some(moves) = shorter {
                assert_eq!(moves.len() as u64, truth[disks - 1]);
                assert_solves(&moves, disks, pegs, ends);
            }
        }
    }
}

/// The formula's own solution is then a counterexample with no move to spare under any rule.
#[test]
fn a_claim_one_step_too_high_is_refuted_beyond_the_reach_of_plain_search() {
    let (budget, ends) = (Budget::new(), (Peg(0), Peg(1)));
    for (pegs, most) in [(4, 15), (5, 20), (6, 13), (7, 11), (8, 10)] {
        for disks in 2..=most {
            let claimed = |size| formula(size, pegs) + 2 * u64::from(size == disks);
            let moves =
                TowerProof::new(disks, pegs, &budget).settle(claimed, ends).unwrap().unwrap();
            assert_eq!(moves.len() as u64, formula(disks, pegs), "{disks} disks, {pegs} pegs");
            assert_solves(&moves, disks, pegs, ends);
        }
    }
}

/// One search covers a run of sizes, and must stop at the least of them that is claimed too high.
#[test]
fn a_search_of_many_sizes_finds_the_first_false_claim() {
    let budget = Budget::new();
    for (pegs, fewest, most) in [(4, 6, 12), (5, 10, 17), (6, 5, 12)] {
        for first_false in fewest..=most {
            let half = |disks| formula(disks + 1, pegs) / 2 + u64::from(disks >= first_false);
            let lengths: Vec<u64> = (0..=most).map(half).collect();
            let claim = Claim::new(pegs, fewest, &lengths);
            let mut search = HalfSearch::new(&claim, &budget).unwrap();
            while search.counterexample().is_none() && !search.is_exhausted() {
                search.advance(&mut Default::default()).unwrap();
            }
            let (moves, disks) = search.counterexample().unwrap();
            assert_eq!((disks, moves.len() as u64), (first_false, lengths[first_false] - 1));
        }
    }
}

#[test]
fn a_stopped_proof_has_a_sound_bound() {
    // On four pegs the formula is a theorem.
    for (disks, memory) in [(12, 0), (30, 0), (30, 1 << 18), (60, 1 << 20)] {
        let budget = Budget::new().with_memory(memory);
        let mut proof = TowerProof::new(disks, 4, &budget);
        assert!(proof.settle(|size| formula(size, 4), (Peg(0), Peg(1))).is_err());
        assert!((2 * disks as u64..formula(disks, 4)).contains(&proof.lower_bound()));
    }
}

#[test]
fn the_work_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let budget = Budget::new().with_threads(threads);
        let mut proof = TowerProof::new(17, 6, &budget);
        assert_eq!(proof.settle(|size| formula(size, 6), (Peg(0), Peg(1))).unwrap(), None);
        proof.effort
    });
    assert_eq!(one, three);
}

/// Stops a proof of `claimed` moves at its `stop`th look at the budget, and then resumes it.
fn stopped_and_resumed(disks: usize, claimed: u64, stop: u64) -> Option<(Option<Vec<Move>>, u64)> {
    let (file, looks) = (tempfile::NamedTempFile::new().unwrap(), AtomicU64::new(0));
    let settle = |budget: &Budget| {
        let mut proof = TowerProof::new(disks, 6, budget);
        proof.keep_in(file.path()).unwrap();
        let claims = |size| if size == disks { claimed } else { formula(size, 6) };
        proof.settle(claims, (Peg(0), Peg(1))).map(|shorter| (shorter, proof.effort.expanded))
    };
    settle(&Budget::new().with_cancel(move || looks.fetch_add(1, Relaxed) >= stop)).err()?;
    Some(settle(&Budget::new()).unwrap())
}

#[test]
fn a_resumed_proof_ends_as_an_unbroken_one_does_with_less_work() {
    for (disks, claimed) in [(16, formula(16, 6)), (12, formula(12, 6) + 2)] {
        let (expected, work) = stopped_and_resumed(disks, claimed, 0).unwrap();
        let stops = (3..)
            .map(|power| stopped_and_resumed(disks, claimed, 3u64.pow(power) / 2u64.pow(power)));
        let resumed: Vec<_> = stops.map_while(|resumed| resumed).collect();
        assert!(resumed.iter().all(|(shorter, _)| *shorter == expected));
        assert!(resumed.iter().any(|&(_, rest)| rest < work / 4 * 3), "{resumed:?} {work}");
    }
}

/// This file was saved in the middle of a search. It must open for ever.
#[test]
fn a_released_checkpoint_resumes() {
    let (file, budget) = (tempfile::NamedTempFile::new().unwrap(), Budget::new());
    std::fs::write(&file, include_bytes!("proving-2.bin")).unwrap();
    let claims = |size| formula(size, 5) + 2 * u64::from(size == 14);
    assert!(TowerProof::new(14, 6, &budget).keep_in(file.path()).is_err());
    let mut proof = TowerProof::new(14, 5, &budget);
    proof.keep_in(file.path()).unwrap();
    assert!(proof.lower_bound() > TowerProof::new(14, 5, &budget).lower_bound());
    let moves = proof.settle(claims, (Peg(0), Peg(1))).unwrap().unwrap();
    assert_eq!(moves.len() as u64, formula(14, 5));
    assert_solves(&moves, 14, 5, (Peg(0), Peg(1)));
}

#[test]
fn a_key_ignores_the_names_of_pegs_and_loses_a_disk_as_a_list_does() {
    let stacks = |pegs: &[usize]| {
        let on = |peg| (0..32).filter(move |&disk| pegs.get(disk).copied().unwrap_or(0) == peg);
        Stacks(std::array::from_fn(|peg| on(peg).map(|disk| 1 << disk).sum()))
    };
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let pegs: Vec<usize> = (0..rng.usize(1..=32)).map(|_| rng.usize(0..MOST_PEGS)).collect();
        let mut names: Vec<usize> = (0..MOST_PEGS).collect();
        rng.shuffle(&mut names[1..]);
        let key = stacks(&pegs).key();
        assert_eq!(key, stacks(&pegs.iter().map(|&peg| names[peg]).collect::<Vec<_>>()).key());
        let mut sorted = stacks(&pegs);
        sorted.0[1..].sort_by(|one, other| other.cmp(one));
        assert_eq!(key.stacks(), sorted);

        let (disk, mut fewer) = (rng.usize(0..pegs.len()), pegs);
        fewer.remove(disk);
        assert_eq!(key.without(disk), stacks(&fewer).key());
    }
}
