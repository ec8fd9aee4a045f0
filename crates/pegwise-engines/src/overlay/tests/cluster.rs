//! A divided search against the search of one machine, with threads for processes.

use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

use super::*;
use crate::peers::Peers;

/// A process that dies at a given round: it has sent its messages, but hears no more.
struct Worker {
    process: usize,
    outgoing: Vec<Sender<Vec<u8>>>,
    incoming: Mutex<Vec<Receiver<Vec<u8>>>>,
    rounds: AtomicU64,
    last_round: u64,
}

impl Peers for Worker {
    fn process(&self) -> usize {
        self.process
    }

    fn processes(&self) -> usize {
        self.outgoing.len()
    }

    fn exchange(&self, messages: Vec<Vec<u8>>, _: &Budget) -> Result<Vec<Vec<u8>>, Stop> {
        self.outgoing.iter().zip(messages).for_each(|(link, message)| drop(link.send(message)));
        if self.rounds.fetch_add(1, Relaxed) == self.last_round {
            return Err(Stop::Cancelled);
        }
        let incoming = self.incoming.lock().unwrap();
        incoming.iter().map(|link| link.recv().map_err(|_| Stop::Cancelled)).collect()
    }

    fn stop_reason(&self) -> Option<StopReason> {
        None
    }
}

#[derive(Clone, Copy)]
struct Workers<'a> {
    processes: usize,
    tables: &'a Tables,
    checkpoint: Option<&'a Path>,
    /// A process, and the round at which it dies.
    death: Option<(usize, u64)>,
}

impl<'a> Workers<'a> {
    fn new(processes: usize, tables: &'a Tables) -> Self {
        Self { processes, tables, checkpoint: None, death: None }
    }

    /// What each gets from `work`, and how many rounds it took.
    fn run<T: Send>(self, work: impl Fn(&mut Overlay<'_>) -> T + Sync) -> Vec<(T, u64)> {
        let mut workers: Vec<_> = (0..self.processes)
            .map(|process| Worker {
                process,
                outgoing: Vec::new(),
                incoming: Mutex::default(),
                rounds: 0.into(),
                last_round: self.death.filter(|it| it.0 == process).map_or(u64::MAX, |it| it.1),
            })
            .collect();
        for link in 0..self.processes.pow(2) {
            let (sender, receiver) = mpsc::channel();
            workers[link / self.processes].outgoing.push(sender);
            workers[link % self.processes].incoming.get_mut().unwrap().push(receiver);
        }
        let run = |worker: Worker| {
            let budget = Budget::new().with_threads(1);
            let found =
                work(&mut Overlay::new(self.tables, &budget, self.checkpoint).among(Some(&worker)));
            (found, worker.rounds.into_inner())
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> = workers.into_iter().map(|it| scope.spawn(|| run(it))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        })
    }
}

#[test]
fn any_number_of_workers_make_the_search_of_one_machine() {
    let (tables, mut rng) = (Tables::default(), Rng::with_seed(11));
    for (disks, small, pattern) in
        [(3, 1, 0), (7, 2, 0), (10, 1, 2), (11, 6, 0), (13, 4, 6), (13, 8, 2)]
    {
        for goal in [tower(disks, 1), scattered(&mut rng, disks, 1), scattered(&mut rng, disks, 2)]
        {
            let form = NormalForm::new([scattered(&mut rng, disks, 0), goal]);
            let search = |overlay: &mut Overlay<'_>| {
                let mut staged = overlay.begin(&form, Stage { small, pattern: 0 }).unwrap();
                staged.search.wants_all = disks % 2 == 1;
                let mut bounds = Vec::new();
                while staged.search.distance().is_none() {
                    if bounds.len() == 3 && overlay.cluster.process() == 1 {
                        make_lean(&mut staged, overlay.budget);
                    }
                    if bounds.len() == 2 && pattern > 0 {
                        guide(&mut staged, Stage { small, pattern }, &form, overlay);
                    }
                    let search = &mut staged.search;
                    search.step(overlay.budget).unwrap();
                    bounds.push((search.lower_bound(), search.upper_bound(), search.size()));
                }
                (bounds, overlay.waypoints(&form, staged).unwrap())
            };
            let expected = search(&mut Overlay::new(&tables, &Budget::new(), None));
            for processes in 1..=5 {
                for (found, _) in Workers::new(processes, &tables).run(search) {
                    assert_eq!(found, expected, "{:?} {small} {processes}", form.posed);
                }
            }
        }
    }
}

#[test]
fn workers_follow_one_schedule_to_a_shortest_solution() {
    let (tables, budget, mut rng) = (Tables::default(), Budget::new(), Rng::with_seed(12));
    for (disks, processes) in [(1, 2), (5, 5), (14, 4), (16, 3), (17, 2)] {
        for goal in [tower(disks, 1), scattered(&mut rng, disks, 1)] {
            let start = scattered(&mut rng, disks, 0);
            let [from, to] = [start, goal].map(|end| unpack(end, disks));
            let distance = Overlay::new(&tables, &budget, None).distance(&from, &to).unwrap();
            for (moves, _) in
                Workers::new(processes, &tables).run(|it| it.moves(&from, &to).unwrap())
            {
                assert_eq!((replay(start, &moves), moves.len() as u64), (goal, distance));
            }
        }
    }
}

#[test]
fn workers_find_the_farthest_positions_of_one_machine() {
    let (tables, budget, mut rng) = (Tables::default(), Budget::new(), Rng::with_seed(13));
    for disks in [1, 2, 4, 7, 9, 11] {
        for start in [tower(disks, 2), scattered(&mut rng, disks, 0)] {
            let start = unpack(start, disks);
            let expected = Overlay::new(&tables, &budget, None).farthest(&start, 7).unwrap();
            for processes in 2..=5 {
                for (found, _) in Workers::new(processes, &tables).run(|it| it.farthest(&start, 7))
                {
                    assert_eq!(found.unwrap(), expected, "{start:?} {processes}");
                }
            }
        }
    }
}

/// Kills one of three workers at each round in turn, and resumes.
fn assert_survives_any_kill<T: PartialEq + Send + std::fmt::Debug>(
    work: impl Fn(&mut Overlay<'_>) -> Result<T, Halt> + Sync + Copy,
) {
    let (tables, folder) = (Tables::default(), tempfile::tempdir().unwrap());
    let expected = work(&mut Overlay::new(&tables, &Budget::new(), None)).unwrap();
    let mut rounds_after_resuming = Vec::new();
    for round in 0.. {
        let path = folder.path().join(round.to_string());
        let workers = Workers { checkpoint: Some(&path), ..Workers::new(3, &tables) };
        let death = Some((round as usize % 3, round));
        if (Workers { death, ..workers }).run(work).iter().all(|(found, _)| found.is_ok()) {
            break;
        }
        for (found, rounds) in workers.run(work) {
            assert_eq!(found.unwrap(), expected, "{round}");
            rounds_after_resuming.push(rounds);
        }
    }
    rounds_after_resuming.dedup();
    assert!(rounds_after_resuming.len() >= 3, "{rounds_after_resuming:?}");
    assert!(
        rounds_after_resuming.is_sorted_by(|one, next| one > next),
        "{rounds_after_resuming:?}"
    );
}

#[test]
fn a_divided_search_resumes_after_a_kill_at_any_round() {
    assert_survives_any_kill(|overlay| overlay.moves(&pegs("32343322141"), &pegs("14132214223")));
}

#[test]
fn a_divided_sweep_resumes_after_a_kill_at_any_round() {
    assert_survives_any_kill(|overlay| overlay.farthest(&pegs("323433221"), 0));
    assert_survives_any_kill(|overlay| overlay.farthest(&[Peg(1); 9], 0));
}

/// These files were saved by two processes in the middle of a search. They must open for ever.
#[test]
fn released_shares_resume_but_not_one_alone() {
    let (tables, folder) = (Tables::default(), tempfile::tempdir().unwrap());
    let (start, goal, path) = (pegs("323433221"), pegs("141322142"), folder.path().join("saved"));
    let workers = Workers { checkpoint: Some(&path), ..Workers::new(2, &tables) };
    let distances = || workers.run(|overlay| overlay.distance(&start, &goal));

    let first = path.with_extension("0-of-2");
    std::fs::write(&first, include_bytes!("share-2.0-of-2")).unwrap();
    let alone = Overlay::new(&tables, &Budget::new(), Some(&first)).distance(&start, &goal);
    assert!(matches!(alone, Err(Halt::Checkpoint(Refusal::OneShare))));
    for (found, _) in distances() {
        assert!(matches!(found, Err(Halt::Checkpoint(Refusal::ShareMissing(1)))));
    }

    std::fs::write(path.with_extension("1-of-2"), include_bytes!("share-2.1-of-2")).unwrap();
    for (found, _) in distances() {
        assert_eq!(found.unwrap(), bfs(pack(&start), 9)[&pack(&goal)]);
    }
}

#[test]
fn workers_with_different_questions_all_refuse() {
    let tables = Tables::default();
    let ask = |overlay: &mut Overlay<'_>| {
        let goal = if overlay.cluster.process() == 2 { "112" } else { "111" };
        overlay.distance(&pegs("234"), &pegs(goal))
    };
    for (found, _) in Workers::new(3, &tables).run(ask) {
        assert!(matches!(found, Err(Halt::Disagreement(2))));
    }
}
