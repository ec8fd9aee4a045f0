//! The whole decision of how a question is answered. [`run`](super::run) carries a strategy out, and
//! [`explanation`](super::explanation) puts the same one into words.

use pegwise_engines::plan::frame_stewart;
use pegwise_engines::space::{DistanceTable, Packing};
use pegwise_engines::{census, many_pegs, overlay};
use pegwise_model::{InputError, InputKind, Peg, Rules, Setting, message};

use super::job::{Job, Rigour};
use super::problem::Problem;
use super::tower_proof::is_confirmed;
use crate::answer::{Method, SolveError};

/// With fewer disks, setting up the guided search takes longer than the symmetric one does in all.
const FEWEST_DISKS_GUIDED: usize = 8;
/// With fewer disks, plain search ends before the overlay's tables or the sieve's levels are built.
const FEWEST_DISKS_OVERLAID: usize = 11;
/// With costs, and without.
const FEWEST_DISKS_SIEVED: [usize; 2] = [7, 10];
/// With fewer disks, counting every layer is as quick a way to the farthest as the overlay.
const FEWEST_DISKS_SWEPT_BY_OVERLAY: usize = 10;

/// How to find a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strategy {
    pub engine: Engine,
    /// How the problem is turned into simpler ones, if the engine cannot take it as it is. Each of
    /// those gets a strategy of its own.
    pub reduction: Option<Reduction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    Solved,
    TwoPegs,
    ThreePegs,
    Recurrence,
    FrameStewart,
    /// Between leaves of a star with this centre.
    Star(Peg),
    HalfSearch,
    Overlay,
    Sieve,
    Guided,
    Symmetric,
    /// A method of `pegwise-search`, on the plain graph.
    Generic(Method),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reduction {
    /// Solve for each position that the goal allows.
    EachChoice,
    /// Solve for the tower on each peg.
    EachTower,
    /// Solve for the misplaced disks alone, as there are too many disks to pack.
    Projection,
}

/// How to visit every position that a start can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sweep {
    /// This and the next find the farthest distance, and count no layers.
    Formula,
    Overlay,
    BitSets,
    Generic,
}

impl Strategy {
    /// `problem` must be trimmed.
    pub fn choose(job: Job<'_>, problem: &Problem<'_>) -> Result<Self, SolveError> {
        check_patterns(job, problem)?;
        let engine = match job.method {
            Method::Auto => Engine::cheapest(problem, job),
            method => Engine::asked_for(method, problem, job.rigour)?,
        };
        let is_packable = Packing::<u128>::fits(problem.disks(), problem.rules.pegs());
        let reduction = match engine {
            Engine::Solved => None,
            _ if !problem.choices.is_empty() => Some(Reduction::EachChoice),
            Engine::HalfSearch => None,
            _ if engine.is_search() && !is_packable => Some(Reduction::Projection),
            Engine::Generic(_) => None,
            _ => problem.goal().is_none().then_some(Reduction::EachTower),
        };
        if job.peers.is_some() && !engine.is_search() && problem.rules.pegs() == 4 {
            let message = "a formula answers this at once, so there is no search to divide; ask it \
                           of one process";
            return Err(InputError::new(InputKind::Mismatch, message).into());
        } else if job.peers.is_some() && (engine != Engine::Overlay || reduction.is_some()) {
            return Err(cannot_divide());
        }
        let can_resume = matches!(engine, Engine::Overlay | Engine::Sieve | Engine::HalfSearch)
            && reduction.is_none();
        if job.checkpoint.is_some() && engine.is_search() && !can_resume {
            return Err(cannot_resume());
        }
        Ok(Self { engine, reduction })
    }

    /// The generic method whose steps are shown when `asked` is watched.
    pub fn to_watch(asked: Method, rules: &Rules) -> Result<Method, SolveError> {
        match asked {
            Method::Auto => Ok(plain_search(rules)),
            _ if asked.generic().is_some() => Ok(asked),
            _ => Err(SolveError::unfit(
                asked,
                "it does not go position by position, so it has no steps to show",
            )),
        }
    }
}

impl Engine {
    pub fn cheapest(problem: &Problem<'_>, job: Job<'_>) -> Self {
        let (disks, rules) = (problem.disks(), problem.rules);
        let formula_will_do =
            || job.rigour == Rigour::MayPresume || frame_stewart::is_proved(disks, rules.pegs());
        let is_long = |fewest| disks >= fewest || job.checkpoint.is_some() || job.peers.is_some();
        match (rules.pegs(), rules.is_classic()) {
            _ if disks == 0 => Self::Solved,
            (2, _) => Self::TwoPegs,
            (3, true) => Self::ThreePegs,
            (3, false) => Self::Recurrence,
            (_, true) if problem.towers().is_some() && formula_will_do() => Self::FrameStewart,
            (_, true) if problem.towers().is_some() => Self::HalfSearch,
            (4, true) if is_long(FEWEST_DISKS_OVERLAID) => Self::Overlay,
            (4, true) => Self::Generic(Method::Bidirectional),
            (4, false) if let Some(centre) = star_centre(problem) => Self::Star(centre),
            (4, false)
                if is_long(FEWEST_DISKS_SIEVED[usize::from(rules.has_unit_costs())])
                    && rules.is_strongly_connected() =>
            {
                Self::Sieve
            }
            (pegs, true) if disks >= FEWEST_DISKS_GUIDED && many_pegs::fits(disks, pegs) => {
                Self::Guided
            }
            (_, true) => Self::Symmetric,
            _ if rules.has_unit_costs() => Self::Generic(Method::Bidirectional),
            _ => Self::Generic(Method::Dijkstra),
        }
    }

    fn asked_for(
        method: Method,
        problem: &Problem<'_>,
        rigour: Rigour,
    ) -> Result<Self, SolveError> {
        let (disks, pegs) = (problem.disks(), problem.rules.pegs());
        let is_classic = problem.rules.is_classic();
        let needs = |what: &str| Err(SolveError::unfit(method, format!("it needs {what}")));
        let engine = match method {
            _ if method.generic().is_some() => return Ok(Self::Generic(method)),
            Method::Overlay if is_classic && pegs == 4 => Self::Overlay,
            Method::Overlay => return needs("four pegs, the classic rules and unit costs"),
            Method::Sieve if pegs == 4 && problem.rules.is_strongly_connected() => Self::Sieve,
            Method::Sieve => {
                return needs("four pegs, and rules that let a disk reach each from each");
            }
            Method::Symmetric if is_classic && pegs >= 3 => Self::Symmetric,
            Method::Symmetric => {
                return needs("three or more pegs, the classic rules and unit costs");
            }
            Method::Guided if !is_classic || pegs < 5 || !many_pegs::fits(disks.max(3), pegs) => {
                return needs(
                    "five to eight pegs, up to 20 disks, the classic rules and unit costs",
                );
            }
            // Two disks leave none for a pattern database, and without one the engines are the same.
            Method::Guided if !many_pegs::fits(disks, pegs) => Self::Symmetric,
            Method::Guided => Self::Guided,
            Method::ClosedForm if pegs == 2 => Self::TwoPegs,
            Method::ClosedForm if is_classic && pegs == 3 => Self::ThreePegs,
            Method::ClosedForm => return needs("two pegs, or three under the classic rules"),
            Method::Recurrence if pegs == 3 => Self::Recurrence,
            Method::Recurrence if let Some(centre) = star_centre(problem) => Self::Star(centre),
            Method::Recurrence => {
                return needs("three pegs, or a tower from leaf to leaf of a star of four");
            }
            Method::FrameStewart | Method::HalfSearch if !is_classic || pegs < 4 => {
                return needs("four or more pegs, the classic rules and unit costs");
            }
            Method::FrameStewart | Method::HalfSearch
                if disks > 0 && problem.towers().is_none() =>
            {
                return needs("a tower at both ends of every question that it is put");
            }
            Method::FrameStewart if rigour == Rigour::MustProve && !is_confirmed(disks, pegs) => {
                return Err(SolveError::unfit(method, "its count is not proved on so many pegs"));
            }
            Method::FrameStewart => Self::FrameStewart,
            Method::HalfSearch => Self::HalfSearch,
            _ => return Err(SolveError::unfit(method, "only auto can choose it")),
        };
        Ok(if disks == 0 { Self::Solved } else { engine })
    }

    /// What an answer calls it.
    pub fn name(self) -> Method {
        match self {
            Self::Solved | Self::TwoPegs | Self::ThreePegs => Method::ClosedForm,
            Self::Recurrence | Self::Star(_) => Method::Recurrence,
            Self::FrameStewart => Method::FrameStewart,
            Self::HalfSearch => Method::HalfSearch,
            Self::Overlay => Method::Overlay,
            Self::Sieve => Method::Sieve,
            Self::Guided => Method::Guided,
            Self::Symmetric => Method::Symmetric,
            Self::Generic(method) => method,
        }
    }

    pub fn is_search(self) -> bool {
        matches!(
            self,
            Self::HalfSearch
                | Self::Overlay
                | Self::Sieve
                | Self::Guided
                | Self::Symmetric
                | Self::Generic(_)
        )
    }
}

/// The centre of a star of four pegs, if the problem moves a tower between two of its leaves.
fn star_centre(problem: &Problem<'_>) -> Option<Peg> {
    let ((from, to), rules) = (problem.towers()?, problem.rules);
    let centre = (rules.pegs() == 4 && rules.has_unit_costs()).then(|| rules.centre())??;
    (centre != from && centre != to).then_some(centre)
}

impl Sweep {
    pub fn for_layers(rules: &Rules, disks: usize) -> Self {
        let fits = rules.pegs() == 4 && rules.is_classic() && census::DISKS.contains(&disks);
        if fits { Self::BitSets } else { Self::Generic }
    }

    pub fn for_farthest(job: Job<'_>, rules: &Rules, disks: usize) -> Result<Self, SolveError> {
        let is_forced = job.checkpoint.is_some() || job.peers.is_some();
        let fewest = if is_forced { 1 } else { FEWEST_DISKS_SWEPT_BY_OVERLAY };
        let fits = (fewest..=overlay::MOST_DISKS).contains(&disks);
        match job.checkpoint {
            _ if rules.pegs() == 4 && rules.is_classic() && fits => Ok(Self::Overlay),
            _ if job.peers.is_some() => Err(cannot_divide()),
            _ if rules.pegs() == 3 && rules.is_classic() && disks > 0 => Ok(Self::Formula),
            Some(_) => Err(cannot_resume()),
            None => Ok(Self::for_layers(rules, disks)),
        }
    }
}

/// Patterns that were asked for must serve the method, and cover each disk once.
pub(super) fn check_patterns(job: Job<'_>, problem: &Problem<'_>) -> Result<(), SolveError> {
    let Some(sizes) = job.patterns else { return Ok(()) };
    let covered = sizes.iter().copied().fold(0, usize::saturating_add);
    let disks = problem.settled + problem.disks();
    let too_large = |&&size: &&usize| DistanceTable::positions(problem.rules, size).is_none();
    let fault = if !matches!(job.method, Method::Astar | Method::Idastar) {
        message!["only astar and idastar use them; choose one as ", Setting::METHOD]
    } else if covered != disks {
        format!("the sizes add up to {covered}, but the puzzle has {disks} disks").into()
    } else if let Some(size) = sizes.iter().find(too_large) {
        format!("a pattern of {size} disks has over 2^32 positions; split it").into()
    } else {
        return Ok(());
    };
    Err(InputError::new(InputKind::Mismatch, fault).concerning(Setting::PATTERNS).into())
}

/// The search from one end that is exact under these rules.
pub(super) fn plain_search(rules: &Rules) -> Method {
    if rules.has_unit_costs() { Method::Bfs } else { Method::Dijkstra }
}

pub(super) fn cannot_resume() -> SolveError {
    let message = "only the overlay and the sieve, which search up to 64 disks on four pegs, \
                   and the proof of a tower can be resumed; leave it out";
    InputError::new(InputKind::Mismatch, message).concerning(Setting::CHECKPOINT).into()
}

pub(super) fn cannot_divide() -> SolveError {
    let message = "processes can divide only the exact search of four pegs under the classic rules, \
                   with one goal and up to 64 disks, and this question does not use it; ask it of \
                   one process";
    InputError::new(InputKind::Mismatch, message).into()
}
