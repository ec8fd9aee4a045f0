//! Working on many rows at once.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::{iter, thread};

use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Threads for rows. They are not the budget's, which stay free for the searches within a row.
#[derive(Debug)]
pub struct RowThreads(Option<ThreadPool>);

impl RowThreads {
    /// One for each core, or `most`. Where the system refuses threads, the caller does the work.
    pub fn new(most: Option<NonZeroUsize>) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = most.map_or(cores, |most| most.get().min(cores));
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Self(pool.and_then(Result::ok))
    }

    /// Maps items from the front of the queue, in order, while there is `room` for the results.
    pub(crate) fn map_while<T: Send, R: Send>(
        &self,
        queue: &mut VecDeque<T>,
        room: impl Fn() -> bool + Sync,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let (pool, most) = (self.0.as_ref().filter(|_| queue.len() > 1), queue.len());
        let items = iter::from_fn(|| queue.pop_front_if(|_| room()));
        let Some(pool) = pool else { return items.map(work).collect() };
        let mut results = Vec::from_iter((0..most).map(|_| None));
        // With `par_iter`, a thread that waits within a search would start another row, on the
        // first row's clock and memory. `par_bridge` never nests, and hands out one row at a time.
        let rows = items.zip(&mut results).par_bridge();
        pool.install(|| rows.for_each(|(item, slot)| *slot = Some(work(item))));
        results.into_iter().flatten().collect()
    }
}
