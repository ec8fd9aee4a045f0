//! The limits that a user sets, and what is assumed of those left unset.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use pegwise::{Budget, Method, Solver};

use crate::machine;
pub use crate::machine::less_overhead;
use crate::service::Service;

/// A verdict is worth having without its distances, so their searches do not run for ever.
const VERDICT_TIME_LIMIT: Duration = Duration::from_secs(30);
/// Half of it goes to exact searches.
const APPROXIMATION_EFFORT: Duration = Duration::from_secs(1);

/// What the user asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// The most threads.
    pub threads: Option<NonZeroUsize>,
    /// The most memory, in bytes.
    pub memory: Option<u64>,
    /// The most time for one puzzle.
    pub time: Option<Duration>,
    /// Whether a good solution with a lower bound will do.
    pub is_approximate: bool,
}

impl Limits {
    /// The limits for judging attempts, which is always exact and always has a time limit.
    #[must_use]
    pub fn for_verdicts(self) -> Self {
        Self { time: self.time.or(Some(VERDICT_TIME_LIMIT)), is_approximate: false, ..self }
    }

    /// The limits for each of so many processes on this machine, which share whatever was left unset.
    #[must_use]
    pub fn divided(self, processes: usize) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.or(NonZeroUsize::new((cores / processes).max(1)));
        let memory =
            machine::memory_limit(self.memory.map(|each| each.saturating_mul(processes as u64)));
        Self { threads, memory: Some((memory / processes) as u64), ..self }
    }

    /// The memory to work within: what was asked for, but never more than is really there.
    pub fn memory_limit(&self) -> usize {
        machine::memory_limit(self.memory)
    }

    /// A budget of `memory` bytes, with the other limits and the user's cache folder.
    pub fn budget(&self, memory: usize) -> Budget {
        let mut budget = Budget::new().with_memory(memory);
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads.get());
        }
        if let Some(folder) = machine::cache_folder() {
            budget = budget.with_cache(folder);
        }
        self.timed(budget)
    }

    /// A solver that works within `budget`, and approximates if that was asked for.
    pub fn solver(&self, method: Method, budget: &Budget) -> Solver {
        let solver = Solver::new().with_method(method);
        if !self.is_approximate {
            return solver.with_budget(self.timed(budget.clone()));
        }
        let budget = match self.time {
            Some(limit) => with_time_limit(budget.clone(), limit),
            None => budget.clone().with_work_limit(APPROXIMATION_EFFORT / 2),
        };
        solver.with_budget(budget).with_approximation(self.time.unwrap_or(APPROXIMATION_EFFORT))
    }

    /// A service around that [`solver`](Self::solver).
    pub fn service(&self, method: Method, budget: &Budget) -> Service {
        Service::with_solver(self.solver(method, budget), budget.clone(), self.is_approximate)
    }

    fn timed(&self, budget: Budget) -> Budget {
        match self.time {
            Some(limit) => with_time_limit(budget, limit),
            None => budget,
        }
    }
}

/// `budget` with a limit that is measured by the system's clock.
pub fn with_time_limit(budget: Budget, limit: Duration) -> Budget {
    let epoch = Instant::now();
    budget.with_time_limit(limit, move || epoch.elapsed())
}

/// Reads bytes, or a size with a unit.
pub fn size(text: &str) -> Result<u64, &'static str> {
    text.parse()
        .map(|size: ByteSize| size.as_u64())
        .map_err(|_| "write a size such as 512MiB or 2GiB")
}

/// Reads a time. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or("write a time such as 500ms, 30s or 5m")
}
