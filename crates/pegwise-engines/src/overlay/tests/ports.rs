//! The port tables.

use super::*;

#[test]
fn port_tables_hold_the_true_distances() {
    let (tables, budget) = (Tables::default(), Budget::new());
    let mut rng = Rng::with_seed(2);
    for small in 0..=8 {
        let table = tables.ports.split(small, &budget).unwrap().all_ports.tables[small];
        for from in Gate::ALL.into_iter().step_by(if small < 7 { 1 } else { 3 }) {
            let port = rng.u16(0..1 << small);
            let truth = bfs(from.position(0, port, small), small);
            for to in Gate::ALL {
                for (&onto, &distance) in
                    table.ports.iter().zip(bytes(table.distances(from, port.into(), to)))
                {
                    assert_eq!(u32::from(distance), truth[&to.position(0, onto, small)]);
                }
            }
        }
    }
}

#[test]
fn a_cell_with_no_table_has_the_distances_of_one_with() {
    let (tables, budget, mut rng) = (Tables::default(), Budget::new(), Rng::with_seed(14));
    for small in 1..=9 {
        let split = tables.ports.split(small, &budget).unwrap();
        let (gate, port) = (Gate::ALL[rng.usize(..6)], rng.u16(..1 << small));
        let (end, space) = (scattered(&mut rng, small + 3, 0), CellSpace::whole(3, false));
        let found = |split: &Split<'_>| {
            let from_port = split.all_ports.distances_from_port(gate, port, small);
            (Root::new(end, space, split).cells, from_port)
        };
        for untabulated in 1..=small.min(2) {
            let mut partial = split.clone();
            partial.all_ports.tables.truncate(small + 1 - untabulated);
            assert!(found(&partial) == found(&split), "{small} {untabulated}");
        }
    }
}

/// Checks that a transit port is best between every `stride`th port of the other gates and any other.
fn check_covering(split: &Split<'_>, stride: usize) {
    let (all_ports, transit_ports) = (split.all_ports.tables[split.small], split.transit_ports);
    let ports = 0..all_ports.ports.len();
    let rows: Vec<(&[Block], Vec<Block>)> = (Gate::ALL[1..].iter())
        .flat_map(|&gate| {
            ports.clone().map(move |port| all_ports.distances(gate, port, Gate::ALL[0]))
        })
        .map(|row| {
            let mut at_transit = vec![Block::FAR; transit_ports.width];
            for (lane, &port) in bytes_mut(&mut at_transit).iter_mut().zip(&transit_ports.ports) {
                *lane = bytes(row)[usize::from(port)];
            }
            (row, at_transit)
        })
        .collect();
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
        assert!(small < 6 || split.transit_ports.ports.len() < 1 << small);
        check_covering(&split, 1);
    }
}

#[test]
fn a_table_with_an_unfilled_row_is_not_sound() {
    let (tables, budget) = (Tables::default(), Budget::new());
    let sound = tables.ports.split(7, &budget).unwrap().all_ports.tables[7];
    let mut copy = sound.restricted(sound.ports.clone(), budget.lease()).unwrap();
    assert!(copy.is_sound(DIAMETERS[7]));
    copy.matrices.blocks_mut()[300 * sound.width..][..sound.width].fill(Block::ZERO);
    assert!(!copy.is_sound(DIAMETERS[7]));
}

/// Workers skip their rows at a failed check, so a hook that said so only once could leave holes.
#[test]
fn a_build_cancelled_just_once_leaves_no_faulty_table() {
    let contents = |tables: &Tables, budget: &Budget| {
        let split = tables.ports.split(8, budget)?;
        let matrices =
            [split.all_ports.tables[8], split.transit_ports].map(|table| table.matrices.blocks());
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
        let ports = split.transit_ports.ports.clone();
        let restricted = split.all_ports.tables[small].restricted(ports, budget.lease()).unwrap();
        assert!(restricted.matrices.blocks() == split.transit_ports.matrices.blocks(), "{small}");
    }
}
