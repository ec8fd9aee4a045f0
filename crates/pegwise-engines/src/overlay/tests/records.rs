//! Second searches for the distances in `docs/results.md`, which no peer reaches. Each has another split or
//! pattern than the schedule chooses, and its moves are replayed.

use super::*;

#[test]
#[ignore = "takes five minutes and 14 GiB"]
fn the_records_hold_in_other_stages() {
    let start = "4222132314233241432214211413";
    for (ends, small, pattern, distance) in [
        (["44122321134433411422413133", "12212344333424431343241312"], 12, 9, 517),
        ([start, "4111311143112214444413111312"], 11, 9, 434),
        ([start, "1111111111111111111111111111"], 12, 9, 705),
    ] {
        let (tables, budget) = (Tables::default(), Budget::new().with_memory(15 << 30));
        let ends = ends.map(|end| pack(&pegs(end)));
        let (form, overlay) = (NormalForm::new(ends), Overlay::new(&tables, &budget, None));
        let (stage, room) = (Stage { small, pattern }, overlay.room());
        assert_ne!(stage, Schedule::new(&form, 6, room, &budget).unwrap().forecast.stage);
        let mut search = overlay.begin(&form, stage).unwrap();
        while search.distance().is_none() {
            search.step(&budget).unwrap();
        }
        assert_eq!(replayed(&overlay, &form, &search), distance);
    }
}
