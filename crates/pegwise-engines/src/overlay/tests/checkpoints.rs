//! Saving and resuming.

use super::*;

/// Saves before each step in turn, from dense cells and from lean ones, and resumes from there.
#[test]
fn a_resumed_search_finds_the_same_moves() {
    let (tables, budget, mut rng) = (Tables::default(), Budget::new(), Rng::with_seed(6));
    let folder = tempfile::tempdir().unwrap();
    for trial in 0..4 {
        let goal = if trial == 0 { tower(14, 2) } else { scattered(&mut rng, 14, 1) };
        let form = NormalForm::new([scattered(&mut rng, 14, 0), goal]);
        let mut plain = Overlay::new(&tables, &budget, None);
        let expected = plain.resume(&form).unwrap();
        let mut staged = plain.begin(&form, plain.schedule.unwrap().forecast.stage).unwrap();
        if trial % 2 == 1 {
            make_lean(&mut staged, &budget);
        }
        for step in 0.. {
            let path = folder.path().join(format!("{trial}-{step}"));
            let (file, _) =
                Checkpoint::open(&path, form.posed, form.disks, Cluster::default(), &budget)
                    .unwrap();
            file.save_search(&staged, &budget).unwrap();
            drop(file);
            // The second time, the file holds the finished search.
            for _ in 0..2 {
                let mut resumed = Overlay::new(&tables, &budget, Some(&path));
                assert_eq!(resumed.resume(&form).unwrap(), expected);
                assert_eq!(resumed.lower_bound, plain.lower_bound);
            }
            if staged.search.distance().is_some() {
                break;
            }
            staged.search.step(&budget).unwrap();
        }
    }
}

/// These files were saved with six small disks. They must open for ever.
#[test]
fn released_checkpoints_resume() {
    let (tables, budget) = (Tables::default(), Budget::new());
    let file = tempfile::NamedTempFile::new().unwrap();
    let (start, goal) = (pegs("323433221"), pegs("141322142"));
    let truth = bfs(pack(&start), 9);
    let overlay = |saved: &[u8]| {
        std::fs::write(&file, saved).unwrap();
        Overlay::new(&tables, &budget, Some(file.path()))
    };
    for saved in [&include_bytes!("searching-1.bin")[..], include_bytes!("searching-2.bin")] {
        assert_eq!(overlay(saved).moves(&start, &goal).unwrap().len() as Cost, truth[&pack(&goal)]);
    }
    for saved in [&include_bytes!("sweeping-1.bin")[..], include_bytes!("sweeping-2.bin")] {
        let (eccentricity, _) = overlay(saved).farthest(&start, 0).unwrap();
        assert_eq!(Some(eccentricity), truth.values().max().copied());
    }
    let far_half = overlay(include_bytes!("far-half-2.bin")).farthest(&[Peg(0); 9], 0);
    assert_eq!(far_half.unwrap().0, DIAMETERS[9].into());
}

/// A version 1 file has both halves of a tower's cells.
#[test]
fn a_sweep_from_a_tower_resumes_whole_or_from_any_far_half() {
    let (tables, budget) = (Tables::default(), Budget::new());
    let (split, start) = (tables.ports.split(3, &budget).unwrap(), [Peg(2); 9]);
    let expected = Overlay::new(&tables, &budget, None).farthest(&start, 50).unwrap();
    let swept = |large| {
        Overlay::new(&tables, &budget, None)
            .sweep(0, cell_space(large, true), &split, None)
            .unwrap()
    };
    for front in (2..=6).map(swept).chain([unswept(0, 6, &split, &budget)]) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let question = [0, Packed::MAX - 9];
        let (checkpoint, _) =
            Checkpoint::open(file.path(), question, 9, Cluster::default(), &budget).unwrap();
        checkpoint.save_sweep(&split, &front, &budget).unwrap();
        drop(checkpoint);
        let resumed = Overlay::new(&tables, &budget, Some(file.path())).farthest(&start, 50);
        assert_eq!(resumed.unwrap(), expected, "{:?}", front.cells.space);
    }
}

#[test]
fn a_checkpoint_serves_one_search_at_a_time() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::new());
    let path = folder.path().join("saved");
    let open = || Checkpoint::open(&path, [0, 1], 1, Cluster::default(), &budget).map(|it| it.0);
    let first = open().unwrap();
    assert!(matches!(open(), Err(Halt::Checkpoint(Refusal::InUse))));
    drop(first);
    assert!(open().is_ok());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_checkpoint_stays_a_link() {
    let (folder, tables, budget) = (tempfile::tempdir().unwrap(), Tables::default(), Budget::new());
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("real", &link).unwrap();
    Overlay::new(&tables, &budget, Some(&link)).distance(&pegs("234"), &pegs("111")).unwrap();
    assert!(link.is_symlink() && folder.path().join("real").is_file());
}
