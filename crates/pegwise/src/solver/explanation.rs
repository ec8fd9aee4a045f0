//! A strategy in words.

use pegwise_engines::overlay::Overlay;
use pegwise_engines::plan::frame_stewart;
use pegwise_model::{Peg, Rules};

use super::job::Job;
use super::problem::Problem;
use super::strategy::{Engine, Reduction, Strategy};
use super::tower_proof::is_confirmed;
use crate::answer::{Method, SolveError};

/// A few lines on how the job would solve the problem, and why.
pub(super) fn explain(job: Job<'_>, problem: &Problem<'_>) -> Result<Vec<String>, SolveError> {
    let Strategy { engine, reduction } = Strategy::choose(job, problem)?;
    let cheapest = Engine::cheapest(problem, job);
    let mut lines = vec![match job.method {
        Method::Auto => format!("Method: {}, chosen by auto.", engine.name()),
        asked => format!("Method: {asked}, as asked. Auto would choose {}.", cheapest.name()),
    }];
    if problem.settled > 0 && problem.disks() > 0 {
        let first = problem.disks() + 1;
        lines.push(format!("Disks from {first} up are already in place, so they never move."));
    }
    let why = (engine == cheapest).then(|| why_it_suits(engine, problem.rules)).flatten();
    let words = [why, Some(what_it_does(engine)), proof(engine, problem), reduction.map(reduced)];
    lines.extend(words.into_iter().flatten().map(String::from));
    if let (Engine::Overlay, None, Some(goal)) = (engine, reduction, problem.goal()) {
        lines.extend(forecast(job, problem.start, goal));
    }
    Ok(lines)
}

fn why_it_suits(cheapest: Engine, rules: &Rules) -> Option<&'static str> {
    Some(match cheapest {
        Engine::Overlay => {
            "Four pegs have no formula unless both ends are towers, so this needs a search."
        }
        Engine::Sieve => {
            "Four pegs under these rules or costs have no formula, so this needs a search."
        }
        Engine::HalfSearch => {
            "On five or more pegs the Frame-Stewart count is a conjecture, so this needs a search."
        }
        Engine::Guided | Engine::Symmetric => {
            "Five or more pegs need a search, and the overlay's tables would outgrow their use."
        }
        Engine::Generic(_) if rules.is_classic() => {
            "So few disks are searched sooner than tables are built."
        }
        Engine::Generic(Method::Dijkstra) => {
            "Moves differ in cost, and on four or more pegs that has no formula."
        }
        Engine::Generic(_) => {
            "Some moves are forbidden, and on four or more pegs that has no formula."
        }
        _ => return None,
    })
}

fn what_it_does(engine: Engine) -> &'static str {
    match engine {
        Engine::Solved => "The start is already the goal.",
        Engine::TwoPegs => "On two pegs only the smallest disk can ever move.",
        Engine::ThreePegs => {
            "On three pegs the largest misplaced disk moves once or twice, and all else is forced.\n\
             Both ways have a formula, so no search is needed."
        }
        Engine::Recurrence => {
            "On three pegs each disk goes directly or by way of the third peg.\n\
             Both costs follow from those for one disk fewer, so no search is needed."
        }
        Engine::FrameStewart => {
            "A tower moves to another peg, which the Frame-Stewart recursion does without search."
        }
        Engine::HalfSearch => {
            "The half search looks for a quicker way than the formula's to free the largest disk.\n\
             What it has proved for fewer disks limits how often each disk may move."
        }
        Engine::Overlay => {
            "The overlay searches positions of the large disks, and looks up the small disks' moves."
        }
        Engine::Star(_) => {
            "A tower moves between two leaves of a star. Its top disks are parked on the third leaf,\n\
             which Bousch proved optimal, so no search is needed."
        }
        Engine::Sieve => {
            "The sieve adds one disk at a time, and keeps only the positions that larger disks could need.\n\
             Then it searches the positions of the disks that remain."
        }
        Engine::Guided => {
            "The guided search runs from both ends, and counts empty pegs as alike.\n\
             Its heuristic is a pattern database: the largest disks' own distances."
        }
        Engine::Symmetric => {
            "The symmetric search is breadth-first from both ends, and counts empty pegs as alike."
        }
        Engine::Generic(method) => what_generic_does(method),
    }
}

fn what_generic_does(method: Method) -> &'static str {
    match method {
        Method::Dfs => "Depth-first search stops at its first solution, seldom the shortest.",
        Method::UnmarkedDfs => "With no visited set, depth-first search ends at its first cycle.",
        Method::Iddfs => "Iterative deepening repeats a depth-first search, deeper each time.",
        Method::Bfs => "Breadth-first search visits every position nearer than the goal.",
        Method::Bidirectional => {
            "Plain breadth-first search from both ends is exact when every move costs the same."
        }
        Method::Dijkstra => {
            "Dijkstra's algorithm is exact for any costs; breadth-first search is not."
        }
        Method::Astar => "A* expands positions by cost plus an additive pattern database's bound.",
        Method::Idastar => {
            "IDA* repeats a depth-first search, cut off by an additive pattern database's bound."
        }
        _ => "Union-find joins the positions that a move connects, and keeps no path.",
    }
}

fn proof(engine: Engine, problem: &Problem<'_>) -> Option<&'static str> {
    let (disks, pegs) = (problem.disks(), problem.rules.pegs());
    (engine == Engine::FrameStewart).then(|| match frame_stewart::is_proved(disks, pegs) {
        true => "Its count is proved optimal on four pegs, and with more pegs than disks.",
        false if is_confirmed(disks, pegs) => "A quick half search proves its count optimal.",
        false => "For so many disks on five or more pegs, its count is only conjectured optimal.",
    })
}

fn reduced(reduction: Reduction) -> &'static str {
    match reduction {
        Reduction::EachChoice => "The goal allows several positions, so each is solved in turn.",
        Reduction::EachTower => "Any tower will do, so the one on each peg is solved in turn.",
        Reduction::Projection => {
            "There are too many disks to search at once, so only a short solution can be found.\n\
             The misplaced disks are solved alone, and any disk in their way is brought in."
        }
    }
}

/// A few lines on what the overlay's search would take.
fn forecast(job: Job<'_>, start: &[Peg], goal: &[Peg]) -> Vec<String> {
    // The budget may be spent already, and then the search itself will say so.
    let Ok(schedule) =
        Overlay::new(job.tables, job.budget, None).among(job.peers).forecast(start, goal)
    else {
        return Vec::new();
    };
    let length = (schedule.upper_bound).map(|length| {
        format!("Lifting finds a solution of {length} moves, to be proved or beaten.")
    });
    let cost = match schedule.hopeless {
        Some(needed) => format!(
            "Forecast: it needs about {} of memory, so it will stop unless a short solution shows.",
            memory_in_words(needed)
        ),
        None => format!(
            "Forecast: about {} on one core, in about {} of memory.",
            time_in_words(schedule.seconds()),
            memory_in_words(schedule.bytes())
        ),
    };
    length.into_iter().chain([cost]).collect()
}

fn memory_in_words(bytes: f64) -> String {
    let units = [(1 << 20, "MiB"), (1 << 30, "GiB"), (1 << 40, "TiB")];
    in_units(bytes, units.map(|(size, name): (u64, _)| (size as f64, name)))
}

fn time_in_words(seconds: f64) -> String {
    in_units(seconds, [(1e-3, "ms"), (1.0, "s"), (60.0, "min"), (3600.0, "h")])
}

/// To two figures, in the largest unit of which it is at least two.
fn in_units<const N: usize>(amount: f64, units: [(f64, &str); N]) -> String {
    let (size, name) = units.into_iter().rfind(|unit| amount >= 2.0 * unit.0).unwrap_or(units[0]);
    let step = 10f64.powi((amount / size).log10() as i32 - 1).max(1.0);
    format!("{} {name}", (amount / size / step).round().max(1.0) * step)
}
