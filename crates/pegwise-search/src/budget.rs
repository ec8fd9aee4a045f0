//! What a search may spend, and how it is watched and stopped.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::cache;
use crate::memory::{Account, Lease};
use crate::puzzle::Cost;
use crate::stop::Stop;
use crate::workers::Workers;

const DEFAULT_MEMORY: usize = 2 << 30;

/// How far a running search has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// No solution costs less.
    pub lower_bound: Cost,
    /// Bytes held under the budget.
    pub memory: usize,
    /// The cost of the best solution known, if the search has told of one.
    pub upper_bound: Option<Cost>,
    /// About what part of its work is done, from 0 to 1, if the search can tell.
    pub done: Option<f64>,
}

type Hook<F> = Option<Arc<F>>;

/// Limits, progress and cancellation for a search.
///
/// The library reads no clock and looks for no folder by itself: the caller supplies them. Clones
/// share one memory limit and one set of threads, so searches that run together stay within both.
///
/// ```
/// use std::time::{Duration, Instant};
/// use pegwise_search::Budget;
///
/// let epoch = Instant::now();
/// let budget = Budget::new()
///     .with_memory(512 << 20)
///     .with_time_limit(Duration::from_secs(30), move || epoch.elapsed());
/// assert!(budget.check().is_ok());
/// ```
#[derive(Clone)]
pub struct Budget {
    timer: Option<Timer>,
    /// The steps of work allowed, and those spent.
    work: Option<(u64, Arc<AtomicU64>)>,
    account: Arc<Account>,
    workers: Arc<Workers>,
    cache: Option<Arc<PathBuf>>,
    cancelled: Hook<dyn Fn() -> bool + Send + Sync>,
    progress: Hook<dyn Fn(Progress) + Send + Sync>,
    is_hopeless: Hook<dyn Fn(Progress) -> bool + Send + Sync>,
    /// The first cancellation or time-out that any thread saw.
    stopped: Arc<OnceLock<Stop>>,
}

#[derive(Clone)]
struct Timer {
    clock: Arc<dyn Fn() -> Duration + Send + Sync>,
    began: Duration,
    limit: Duration,
}

impl Budget {
    /// No time limit, 2 GiB of memory, every core, and no cache folder.
    pub fn new() -> Self {
        Self {
            timer: None,
            work: None,
            account: Arc::new(Account::new(DEFAULT_MEMORY)),
            workers: Arc::new(Workers::new(None)),
            cache: None,
            cancelled: None,
            progress: None,
            is_hopeless: None,
            stopped: Arc::default(),
        }
    }

    /// Stops a search `limit` after it begins. `clock` gives the time since any fixed moment.
    #[must_use]
    pub fn with_time_limit(
        mut self,
        limit: Duration,
        clock: impl Fn() -> Duration + Send + Sync + 'static,
    ) -> Self {
        self.timer = Some(Timer { began: clock(), clock: Arc::new(clock), limit });
        Self { stopped: Arc::default(), ..self }
    }

    /// Stops a search as [`Stop::OutOfTime`] after about the work that one core does in `limit`. Work is
    /// counted and not timed, so the search stops at the same point on every machine and under any load.
    #[must_use]
    pub fn with_work_limit(self, limit: Duration) -> Self {
        let steps = u64::try_from(limit.as_nanos()).unwrap_or(u64::MAX);
        Self { work: Some((steps, Arc::default())), stopped: Arc::default(), ..self }
    }

    /// Limits the bytes that searches and their tables hold at once.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.account = Arc::new(Account::new(bytes));
        self
    }

    /// Uses at most this many threads. Without the `threads` feature there is always one.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.workers = Arc::new(Workers::new(Some(threads)));
        self
    }

    /// Keeps slow-to-build tables in `folder`, for later runs.
    #[must_use]
    pub fn with_cache(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cache = Some(Arc::new(folder.into()));
        self
    }

    /// Stops a search once `cancelled` returns true. It is asked often, from any thread, and
    /// need say so only once: the budget stays cancelled until it is [restarted](Self::restarted).
    #[must_use]
    pub fn with_cancel(mut self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.cancelled = Some(Arc::new(cancelled));
        Self { stopped: Arc::default(), ..self }
    }

    /// Tells `watcher` how a search is going. It is called often, so it should be quick.
    #[must_use]
    pub fn with_progress(mut self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(watcher));
        self
    }

    /// Stops a search as [`Stop::OutOfMemory`] once `is_hopeless` judges from its progress that the
    /// memory will not be enough. That spares the time that filling it would take.
    #[must_use]
    pub fn with_early_stop(
        mut self,
        is_hopeless: impl Fn(Progress) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.is_hopeless = Some(Arc::new(is_hopeless));
        self
    }

    /// The same budget for a new search: not cancelled, and with its time and work counted from now.
    #[must_use]
    pub fn restarted(&self) -> Self {
        let timer = self.timer.as_ref().map(|old| Timer { began: (old.clock)(), ..old.clone() });
        let work = self.work.as_ref().map(|&(limit, _)| (limit, Arc::default()));
        Self { timer, work, stopped: Arc::default(), ..self.clone() }
    }

    /// Whether it has a [work limit](Self::with_work_limit).
    pub fn counts_work(&self) -> bool {
        self.work.is_some()
    }

    /// Counts `steps` of about a nanosecond each against any work limit. Past it, this fails, and so does
    /// every later [`check`](Self::check). The steps must not depend on threads, memory or the cache.
    pub fn spend(&self, steps: u64) -> Result<(), Stop> {
        match &self.work {
            Some((limit, spent))
                if spent.fetch_add(steps, Relaxed).saturating_add(steps) > *limit =>
            {
                Err(*self.stopped.get_or_init(|| Stop::OutOfTime))
            }
            _ => Ok(()),
        }
    }

    /// Fails once the search is cancelled or out of time, and from then on always does, on this
    /// budget and its clones. So a worker may drop its task at a failed check, and leave a later
    /// check to report that.
    pub fn check(&self) -> Result<(), Stop> {
        if let Some(&stop) = self.stopped.get() {
            return Err(stop);
        }
        let is_late = |timer: &Timer| (timer.clock)().saturating_sub(timer.began) >= timer.limit;
        let stop = if self.cancelled.as_ref().is_some_and(|cancelled| cancelled()) {
            Stop::Cancelled
        } else if self.timer.as_ref().is_some_and(is_late) {
            Stop::OutOfTime
        } else {
            return Ok(());
        };
        Err(*self.stopped.get_or_init(|| stop))
    }

    /// Reports progress, then does as [`check`](Self::check).
    pub fn report(&self, lower_bound: Cost) -> Result<(), Stop> {
        self.report_forecast(lower_bound, None, None)
    }

    /// As [`report`](Self::report), for a search that knows more of its [`Progress`].
    pub fn report_forecast(
        &self,
        lower_bound: Cost,
        upper_bound: Option<Cost>,
        done: Option<f64>,
    ) -> Result<(), Stop> {
        let progress = Progress { lower_bound, memory: self.account.held(), upper_bound, done };
        if let Some(watcher) = &self.progress {
            watcher(progress);
        }
        self.check()?;
        match &self.is_hopeless {
            Some(is_hopeless) if is_hopeless(progress) => Err(Stop::OutOfMemory),
            _ => Ok(()),
        }
    }

    /// An empty claim on this budget's memory.
    pub fn lease(&self) -> Lease {
        Lease::new(Arc::clone(&self.account))
    }

    /// The bytes that no lease holds.
    pub fn memory_left(&self) -> usize {
        self.account.left()
    }

    /// Runs `work` on every item, on this budget's threads and in no fixed order.
    pub fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        self.workers.for_each(items, work);
    }

    /// The table called `name` from the cache folder, or else from `build`, which is then saved.
    ///
    /// `name` is a file name that settles the table's contents; raise `version` whenever their
    /// layout changes. A file that is damaged, incomplete or of another version is replaced, and
    /// one that cannot be written is done without. Either way `lease` pays for the bytes.
    pub fn cached(
        &self,
        name: &str,
        version: u32,
        lease: &mut Lease,
        build: impl FnOnce(&mut Lease) -> Result<Vec<u8>, Stop>,
    ) -> Result<Vec<u8>, Stop> {
        let Some(folder) = &self.cache else { return build(lease) };
        let entry = cache::Entry { folder, name, version, workers: &self.workers };
        if let Some(table) = entry.load(lease) {
            return Ok(table);
        }
        let table = build(lease)?;
        self.check_never_stopped()?;
        // A cache only saves time, so failing to write it must not fail the search.
        let _ = entry.store(&table);
        Ok(table)
    }

    /// As [`cached`](Self::cached), for a table of known size that already has its memory. That
    /// spares a copy. `fill` must write every byte, as a damaged file may have been read into them.
    pub fn cached_in_place<T: AsMut<[u8]>>(
        &self,
        name: &str,
        version: u32,
        table: &mut T,
        fill: impl FnOnce(&mut T) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some(folder) = &self.cache else { return fill(table) };
        let entry = cache::Entry { folder, name, version, workers: &self.workers };
        if entry.load_into(table.as_mut()).is_none() {
            fill(table)?;
            self.check_never_stopped()?;
            let _ = entry.store(table.as_mut());
        }
        Ok(())
    }

    /// Whether the cache folder seems to have this table, so that it would not have to be built.
    pub fn has_cached(&self, name: &str, version: u32) -> bool {
        let entry = |folder| cache::Entry { folder, name, version, workers: &self.workers };
        self.cache.as_ref().is_some_and(|folder| entry(folder).is_present())
    }

    /// A table may have gaps if a check failed while it was built, so it must not be stored.
    fn check_never_stopped(&self) -> Result<(), Stop> {
        self.stopped.get().map_or(Ok(()), |&stop| Err(stop))
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_limit", &self.timer.as_ref().map(|timer| timer.limit))
            .field("memory", &self.account)
            .field("cache", &self.cache)
            .finish_non_exhaustive()
    }
}
