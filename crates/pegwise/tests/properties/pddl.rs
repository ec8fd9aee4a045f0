//! PDDL problems, whole and partial.

use fastrand::Rng;
use pegwise::{Disk, Goal, InputError, Position, Puzzle, Solver};

use crate::reference::*;

const PROBLEM: &str = "; Any names, in any case and order
(DEFINE (problem two) (:domain hanoi)
  (:objects Big Left Small Right - thing Mid unused)
  (:init (smaller left big) (smaller left small) (smaller right big) (smaller right small)
    (smaller mid big) (smaller mid small) (smaller big small) (smaller small small)
    (move small left) (= (total-cost) 0)
    (on big left) (ON SMALL BIG) (clear small) (clear right) (clear mid))
  (:goal (and (on big mid) (and (on small big)))))";

fn read(text: &str) -> Result<Puzzle, InputError> {
    Puzzle::builder().pddl(text)?.build()
}

#[test]
fn a_problem_keeps_its_own_names() {
    let puzzle = read(PROBLEM).unwrap();
    assert_eq!(
        (puzzle.start(), puzzle.goal()),
        (&Position::tower(2, peg(0)), &Goal::Tower(peg(2)))
    );
    assert_eq!(
        [puzzle.disk_name(Disk::from_index(0)), puzzle.peg_name(peg(1))],
        ["Small", "Right"]
    );
    let plan = "(move small big right)\n(move big left mid)\n(move small right big)";
    assert_eq!(Solver::new().verify(&puzzle, plan).unwrap().is_optimal(), Some(true));
    assert_eq!(read(&PROBLEM.replace("(on big mid)", "")).unwrap().goal(), &Goal::AnyTower);
}

#[test]
fn what_is_wrong_is_refused_by_name() {
    for (from, to, cause) in [
        ("(smaller mid small)", "", "(smaller Mid Small) is missing"),
        ("(smaller big small)", "", "(smaller Big Small) is missing"),
        ("(smaller small small)", "(smaller small big)", "cannot both hold"),
        ("(smaller big small)", "(smaller small big)", "(on Small Big) goes against"),
        ("(clear mid)", "", "(clear Mid) is missing"),
        ("(clear mid)", "(clear mid) (clear big)", "(clear Big) is false"),
        ("(clear mid)", "(on small mid)", "cannot both hold"),
        ("(clear mid)", "(clear middle)", "line 7: \"middle\" is not in"),
        ("(on big mid)", "(on big small)", "the goal's (on Big Small)"),
        ("(on big mid)", "(not (on big mid))", "line 8: a goal may use only"),
        ("(on big mid)", "(on big mid", "line 2: this ( is never closed"),
        ("(on big mid)", &"(".repeat(100), "64 deep"),
        ("(on big mid)", &"a ".repeat(100_001), "100,000 names"),
        (
            "(:goal",
            "(:constraints (always (clear right))) (:goal",
            "line 8: the section \":constraints\"",
        ),
        ("(:goal", "(:METRIC minimize (total-cost)) (:goal", "\":METRIC\" is not understood"),
        ("(:goal", "(:horizon 3) (:goal", "\":horizon\" is not understood"),
        ("(clear mid)", "(clear mid) (at 2 (not (clear mid)))", "line 7: a timed literal"),
        ("(clear mid)", "(oneof (clear mid) (clear left))", "\"oneof\" in (:init"),
        ("problem two", "domain two", "not the domain's"),
    ] {
        let message = read(&PROBLEM.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_typed_problem_needs_no_sizes_for_its_pegs() {
    let typed = "(define (problem p) (:objects a b c - peg big small - disk)
      (:init (smaller small big) (on big a) (on small b) (clear big) (clear small) (clear c))
      (:goal (and (on big c) (on small big))))";
    let with_arm =
        typed.replace("- disk", "- disk arm - robot").replace("(:init", "(:init (free arm)");
    for text in [typed, &typed.replace("smaller small big", "smaller big small"), &with_arm] {
        assert_eq!(read(text).unwrap().start().to_string(), "2,1");
    }
    for (from, to, cause) in [
        ("(clear c)", "", "(clear c) is missing"),
        ("(on small big)", "(on small a)", "nothing shows whether"),
        ("- peg big small - disk", "big small", "(smaller big a) is missing"),
        ("(clear c)", "(clear c) (smaller big a)", "(smaller small a) is missing"),
    ] {
        let message = read(&typed.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_damaged_problem_panics() {
    let mut rng = Rng::with_seed(1);
    let words: Vec<_> = PROBLEM.split_inclusive([' ', ')']).collect();
    for _ in 0..5000 {
        let mut damaged = words.clone();
        for _ in 0..rng.u8(1..4) {
            damaged[rng.usize(..words.len())] =
                if rng.bool() { "" } else { words[rng.usize(..words.len())] };
        }
        if let Ok(builder) = Puzzle::builder().pddl(&damaged.concat()) {
            builder.build().unwrap();
        }
    }
}

/// Every `on` and `clear` fact that holds.
fn facts(position: &Position, pegs: usize) -> Vec<String> {
    let mut facts = Vec::new();
    for index in 0..pegs {
        let mut top = format!("p{index}");
        for disk in position.stack(peg(index)) {
            facts.push(format!("(on d{disk} {top})"));
            top = format!("d{disk}");
        }
        facts.push(format!("(clear {top})"));
    }
    facts
}

#[test]
fn a_partial_goal_is_met_by_just_the_positions_where_its_facts_hold() {
    let (mut rng, solver) = (Rng::with_seed(2), Solver::new());
    for _ in 0..150 {
        let (disks, pegs) = (rng.usize(1..=4), rng.usize(2..=5));
        let mut objects: Vec<_> = (1..=disks).map(|disk| format!("d{disk}")).collect();
        objects.extend((0..pegs).map(|index| format!("p{index}")));
        let mut init = facts(&random_position(&mut rng, disks, pegs), pegs);
        let is_smaller_first = rng.bool();
        for (size, lower) in objects.iter().enumerate() {
            let uppers = &objects[..size.min(disks)];
            init.extend(uppers.iter().map(|upper| match is_smaller_first {
                true => format!("(smaller {upper} {lower})"),
                false => format!("(smaller {lower} {upper})"),
            }));
        }
        rng.shuffle(&mut init);
        let mut goal = facts(&random_position(&mut rng, disks, pegs), pegs);
        goal.retain(|_| rng.u8(0..5) < 2);
        let [objects, init, wanted] = [&objects, &init, &goal].map(|items| items.join(" "));
        let text = format!(
            "(define (problem p) (:objects {objects}) (:init {init}) (:goal (and {wanted})))"
        );

        let puzzle = read(&text).unwrap();
        for position in all_positions(disks, pegs) {
            let holding = facts(&position, pegs);
            let is_met = goal.iter().all(|fact| holding.contains(fact));
            assert_eq!(puzzle.goal().is_met_by(&position), is_met, "{text} {position}");
        }
        let (truth, start) = (Truth::new(&puzzle), puzzle.start());
        truth.check(&solver, start);
        if truth.distance(start).is_some() {
            assert_eq!(solver.hint(&puzzle).unwrap().moves, truth.best_moves(start), "{text}");
            assert_eq!(solver.count(&puzzle).unwrap(), truth.ways(start) as u64, "{text}");
        }
    }
}
