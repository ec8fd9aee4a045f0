//! The forecast, and what is done when memory will not do.

use super::*;

/// Runs a search in this stage, whatever its schedule would choose.
fn finish_from(small: usize, form: &NormalForm, memory: usize) -> (Result<Cost, Halt>, Effort) {
    let (tables, budget) = (Tables::default(), Budget::new().with_memory(memory));
    let mut overlay = Overlay::new(&tables, &budget, None);
    overlay.schedule = Some(Schedule::new(form, &overlay).unwrap());
    let staged = overlay.begin(form, Stage { small, pattern: 0 }).unwrap();
    (overlay.finish(form, staged).map(|staged| staged.search.best), overlay.effort)
}

#[test]
fn a_search_that_runs_out_of_memory_begins_again_with_fewer_cells() {
    let mut rng = Rng::with_seed(1);
    let form = NormalForm::new([scattered(&mut rng, 16, 0), tower(16, 1)]);
    let (small, memory) = (6, 4 << 20);
    let (distance, effort) = finish_from(small, &form, 1 << 30);
    assert!(effort.memory > 2 * memory);
    assert_eq!(finish_from(small, &form, memory).0.unwrap(), distance.unwrap());
}

#[test]
fn a_hopeless_search_is_given_up_with_memory_to_spare() {
    let mut rng = Rng::with_seed(2);
    let form = NormalForm::new([0, 1].map(|largest| scattered(&mut rng, 36, largest)));
    let (found, effort) = finish_from(6, &form, 1 << 30);
    assert!(matches!(found, Err(Halt::Stopped(StopReason::Hopeless { .. }))));
    assert!(effort.memory < 1 << 29);
}

#[test]
fn hope_goes_by_the_length_and_not_by_the_disks() {
    let is_hopeless = |goal: &str| {
        let ends = ["4222132314233241432214211413", goal].map(|end| pack(&pegs(end)));
        let (tables, budget) = (Tables::default(), Budget::new().with_memory(160 << 20));
        let schedule = Schedule::new(&NormalForm::new(ends), &Overlay::new(&tables, &budget, None));
        schedule.unwrap().hopeless.is_some()
    };
    assert!(is_hopeless("1111111111111111111111111111"));
    assert!(!is_hopeless("4111311143112214444413111312"));
}

#[test]
fn the_forecast_is_within_a_factor_of_four() {
    let (tables, budget, mut rng) = (Tables::default(), Budget::new(), Rng::with_seed(3));
    for trial in 0..6 {
        let goal = if trial % 2 == 0 { tower(18, 1) } else { scattered(&mut rng, 18, 1) };
        let mut overlay = Overlay::new(&tables, &budget, None);
        overlay.resume(&NormalForm::new([scattered(&mut rng, 18, 0), goal])).unwrap();
        let schedule = overlay.schedule.unwrap();
        assert!(schedule.upper_bound >= Some(overlay.lower_bound));
        let ratio = schedule.bytes() / overlay.effort.memory as f64;
        assert!((0.25..4.0).contains(&ratio), "{ratio}");
    }
}
