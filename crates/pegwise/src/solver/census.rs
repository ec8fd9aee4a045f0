//! Visiting every position that a start can reach: how many lie at each distance, and how far they go.

use std::collections::BinaryHeap;

use pegwise_engines::census;
use pegwise_engines::formula::three_pegs;
use pegwise_engines::space::{Packing, Space, Word};
use pegwise_model::{Count, Peg, Position, Rules};
use pegwise_search::{Cost, Effort, End, Search, Side, Stop};

use super::four_pegs;
use super::job::Job;
use super::strategy::{Sweep, plain_search};
use crate::answer::{Census, Farthest, Method, SolveError, StopReason};

pub(super) fn take(job: Job<'_>, rules: &Rules, start: &[Peg]) -> Result<Census, SolveError> {
    let swept = match Sweep::for_layers(rules, start.len()) {
        Sweep::BitSets => by_bit_sets(job, start),
        _ => by_generic_search(job, rules, start, 0).map(|(census, _)| census),
    };
    swept.map_err(|stopped| failure(stopped, rules))
}

/// The greatest distance from `start`, and up to `most` of the positions that have it.
pub(super) fn farthest(
    job: Job<'_>,
    rules: &Rules,
    start: &[Peg],
    most: usize,
) -> Result<Farthest, SolveError> {
    let swept = match Sweep::for_farthest(job, rules, start.len())? {
        Sweep::Formula => return on_three_pegs(job, start, most),
        Sweep::Overlay => return four_pegs::farthest(job, start, most),
        Sweep::BitSets if most == 0 => by_bit_sets(job, start).map(|census| (census, Vec::new())),
        _ => by_generic_search(job, rules, start, most),
    };
    let (census, positions) = swept.map_err(|stopped| failure(stopped, rules))?;
    Ok(Farthest { eccentricity: census.eccentricity().into(), positions })
}

fn on_three_pegs(job: Job<'_>, start: &[Peg], most: usize) -> Result<Farthest, SolveError> {
    let (eccentricity, farthest) = three_pegs::farthest(start);
    let (eccentricity, mut positions, mut lease) =
        (Count(eccentricity), Vec::new(), job.budget.lease());
    for position in farthest.take(most) {
        let kept = job.budget.check().and_then(|()| lease.grow(position.len()));
        kept.and_then(|()| lease.push(&mut positions, Position::from(position))).map_err(
            |stop| SolveError::stopped(stop, Method::ClosedForm, 0).with_distance(&eccentricity),
        )?;
    }
    Ok(Farthest { eccentricity, positions })
}

/// Why a sweep stopped, and the farthest distance that it had met.
type Stopped = (StopReason, Cost);

fn failure((reason, farthest): Stopped, rules: &Rules) -> SolveError {
    SolveError::stopped(reason, plain_search(rules), farthest)
}

fn by_bit_sets(job: Job<'_>, start: &[Peg]) -> Result<Census, Stopped> {
    let (mut layers, mut effort) = (Vec::new(), Effort::default());
    let counted = census::count_layers(start, job.budget, &mut layers, &mut effort);
    job.tally.add(effort);
    match counted {
        Ok(()) => Ok(Census { layers }),
        Err(stop) => Err((stop.into(), layers.len().max(1) as u64 - 1)),
    }
}

/// The census, and up to `most` positions of its last layer.
fn by_generic_search(
    job: Job<'_>,
    rules: &Rules,
    start: &[Peg],
    most: usize,
) -> Result<(Census, Vec<Position>), Stopped> {
    // On two pegs only the smallest disk can move.
    let disks = if rules.pegs() == 2 { start.len().min(1) } else { start.len() };
    let bytes_for_all = (rules.pegs() as f64).powi(disks as i32) / 8.0;
    if !Packing::<u128>::fits(disks, rules.pegs()) {
        Err((StopReason::TooManyDisks, 0))
    } else if bytes_for_all > job.budget.memory_left() as f64 && rules.is_strongly_connected() {
        Err((StopReason::needing(bytes_for_all), 0))
    } else if Packing::<u64>::fits(disks, rules.pegs()) {
        sweep::<u64>(job, rules, start.split_at(disks), most)
    } else {
        sweep::<u128>(job, rules, start.split_at(disks), most)
    }
}

fn sweep<W: Word>(
    job: Job<'_>,
    rules: &Rules,
    (start, unmoved): (&[Peg], &[Peg]),
    most: usize,
) -> Result<(Census, Vec<Position>), Stopped> {
    let space = Space::<W>::new(rules, start, Some(start));
    let (mut layers, mut lease) = (Vec::<u64>::new(), job.budget.lease());
    // The least states of the latest layer, so that the order of the search never shows.
    let (mut kept, mut paid_for) = (BinaryHeap::new(), 0);
    let bytes_for_each = 2 * size_of::<W>() + size_of::<Position>() + start.len() + unmoved.len();
    let mut note = |state: W, distance: Cost| -> Result<(), Stop> {
        if distance >= layers.len() as u64 {
            // Dear moves leave long gaps. The list may double, so each entry is claimed twice.
            let more = usize::try_from(distance + 1 - layers.len() as u64).unwrap_or(usize::MAX);
            lease.grow(more.saturating_mul(2 * size_of::<u64>()))?;
            layers.resize(layers.len() + more, 0);
            kept.clear();
        }
        layers[distance as usize] += 1;
        if kept.len() < most {
            if kept.len() == paid_for {
                lease.grow(bytes_for_each)?;
                paid_for += 1;
            }
            kept.push(state);
        } else if let Some(mut greatest) = kept.peek_mut() {
            *greatest = state.min(*greatest);
        }
        Ok(())
    };
    let (mut farthest, mut noted) = (0, Ok(()));
    let outcome = Search::new(&space, job.budget).sweep(Side::Forward, |&state, distance| {
        farthest = distance;
        noted = noted.and_then(|()| note(state, distance));
    });
    job.tally.add(outcome.effort);
    if let (End::Stopped(stop), _) | (_, Err(stop)) = (outcome.end, noted) {
        return Err((stop.into(), farthest));
    }
    let position = |state| space.packing.unpack(state).chain(unmoved.iter().copied()).collect();
    Ok((Census { layers }, kept.into_sorted_vec().into_iter().map(position).collect()))
}
