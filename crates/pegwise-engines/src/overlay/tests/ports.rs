//! The port tables.

use super::*;

#[test]
fn port_tables_hold_the_true_distances() {
    let (tables, budget) = (Tables::default(), Budget::new());
    let mut rng = Rng::with_seed(2);
    for small in 0..=8 {
        let table = tables.ports.split(small, &budget).unwrap().all_ports[small];
        for from in (0..GATES).step_by(if small < 7 { 1 } else { 3 }) {
            let port = rng.u16(0..1 << small);
            let (truth, cell) = (
                bfs(position_at(0, from, port, small), small),
                table.cell_around(from, port.into()),
            );
            for to in 0..GATES {
                for (&onto, &distance) in table.names.iter().zip(table.lanes_of(&cell, to)) {
                    assert_eq!(Cost::from(distance), truth[&position_at(0, to, onto, small)]);
                }
            }
        }
    }
}

#[test]
fn a_root_with_no_table_of_all_ports_is_as_good_as_one_with() {
    let (full, sparse, budget) = (Tables::default(), sparse_tables(), Budget::new());
    let mut rng = Rng::with_seed(14);
    for small in [8, 9, 8, 9] {
        let (end, space) = (scattered(&mut rng, small + 3, 0), cell_space(3, false));
        let [with, without] = [&full.ports, &sparse.ports].map(|tables| {
            root_labels(end, space, &tables.split(small, &budget).unwrap(), tables, &budget)
                .unwrap()
        });
        assert_eq!(with.len(), without.len());
        // It may make more than one crossing, so it may know of shorter ways.
        let split = full.ports.split(small, &budget).unwrap();
        let swept = unswept(end, 3, &split, &budget).swept(SWEPT_BAND, &budget).unwrap().cells;
        for (with, without) in with.iter().zip(&without) {
            let truth = swept.labels_of(with.id).unwrap();
            let mut bounded =
                without.distances::<u8>().zip(truth.distances::<u8>().zip(with.distances::<u8>()));
            assert!(bounded.all(|(found, (least, most))| (least..=most).contains(&found)));
        }
    }
}

/// Checks that a transit port is best between every `stride`th port of the other gates and any other.
fn check_covering(split: &Split<'_>, stride: usize) {
    let (all_ports, transit_ports) = (split.all_ports[split.small], split.transit_ports);
    let ports = 0..all_ports.names.len();
    let rows: Vec<(&[Block], Vec<Block>)> = (1..GATES)
        .flat_map(|gate| ports.clone().map(move |port| all_ports.distances(gate, port, 0)))
        .map(|row| {
            let mut at_transit = vec![Block::FAR; transit_ports.width()];
            for (lane, &port) in lanes_mut(&mut at_transit).iter_mut().zip(&transit_ports.names) {
                *lane = lanes::<u8>(row)[usize::from(port)];
            }
            (row, at_transit)
        })
        .collect();
    let least_sum = |one, other| Kernel::best().least_sum::<u8>(lanes(one), lanes(other));
    for (index, into) in rows.iter().enumerate().step_by(stride) {
        for onward in &rows[index..] {
            assert_eq!(least_sum(&into.1, &onward.1), least_sum(into.0, onward.0));
        }
    }
}

#[test]
fn a_transit_port_is_best_between_any_two_ports() {
    let (tables, budget) = (Tables::default(), Budget::new().with_threads(3));
    for small in 0..=9 {
        let split = tables.ports.split(small, &budget).unwrap();
        assert!(small < 6 || split.transit_ports.names.len() < 1 << small);
        check_covering(&split, 1);
    }
}

#[test]
fn a_table_with_an_unfilled_row_is_not_sound() {
    let (tables, budget) = (Tables::default(), Budget::new());
    let sound = tables.ports.split(7, &budget).unwrap().all_ports[7];
    let mut copy = sound.restricted(7, sound.names.clone(), budget.lease()).unwrap();
    assert!(copy.is_sound());
    copy.matrices_mut()[300 * sound.width()..][..sound.width()].fill(Block::ZERO);
    assert!(!copy.is_sound());
}

/// Workers skip their rows at a failed check, so a hook that said so only once could leave holes.
#[test]
fn a_build_cancelled_just_once_leaves_no_faulty_table() {
    let contents = |tables: &Tables, budget: &Budget| {
        let split = tables.ports.split(8, budget)?;
        let matrices = [split.all_ports[8], split.transit_ports].map(|table| table.rows.blocks());
        Ok::<_, Stop>(matrices.concat())
    };
    let truth = contents(&Tables::default(), &Budget::new());
    for tick in 0.. {
        let (folder, asked) = (tempfile::tempdir().unwrap(), Arc::new(AtomicU64::new(0)));
        let (plain, counter) = (Budget::new().with_cache(folder.path()), Arc::clone(&asked));
        let budget = plain.clone().with_cancel(move || counter.fetch_add(1, Relaxed) == tick);
        let tables = Tables::default();
        let built = contents(&tables, &budget);
        if asked.load(Relaxed) <= tick {
            assert!(tick > 200 && built == truth);
            break;
        }
        assert!(built == Err(Stop::Cancelled));
        // Whatever was kept, by the solver or in the cache, must be whole.
        let later = if tick % 2 == 0 { tables } else { Tables::default() };
        assert!(contents(&later, &plain) == truth);
    }
}

#[test]
#[ignore = "needs a release build"]
fn at_record_size_transit_ports_cover_and_have_the_distances_of_all_ports() {
    let (tables, budget) = (Tables::default(), Budget::new());
    for (small, stride) in [(10, 1), (11, 7), (12, 61)] {
        let split = tables.ports.tabulated(small, &budget).unwrap();
        check_covering(&split, stride);
        let ports = split.transit_ports.names.clone();
        let restricted = split.all_ports[small].restricted(small, ports, budget.lease()).unwrap();
        assert!(restricted.rows.blocks() == split.transit_ports.rows.blocks(), "{small}");
    }
}
