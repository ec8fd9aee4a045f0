//! Memory is claimed before it is allocated, so that a search stops itself in good time.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::stop::Stop;

/// The memory limit that all leases of a budget share.
#[derive(Debug)]
pub(crate) struct Account {
    limit: usize,
    held: AtomicUsize,
}

impl Account {
    pub fn new(limit: usize) -> Self {
        Self { limit, held: AtomicUsize::new(0) }
    }

    pub fn held(&self) -> usize {
        self.held.load(Relaxed)
    }

    pub fn left(&self) -> usize {
        self.limit - self.held()
    }
}

/// A claim on part of a budget's memory, given back when dropped.
#[derive(Debug)]
pub struct Lease {
    account: Arc<Account>,
    held: usize,
    peak: usize,
}

impl Lease {
    pub(crate) fn new(account: Arc<Account>) -> Self {
        Self { account, held: 0, peak: 0 }
    }

    /// Claims `bytes` more, unless that would pass the limit.
    pub fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        let Account { limit, held } = &*self.account;
        let within = |held: usize| held.checked_add(bytes).filter(|total| total <= limit);
        held.fetch_update(Relaxed, Relaxed, within).map_err(|_| Stop::OutOfMemory)?;
        self.held += bytes;
        self.peak = self.peak.max(self.held);
        Ok(())
    }

    /// Gives `bytes` back.
    pub fn shrink(&mut self, bytes: usize) {
        let bytes = bytes.min(self.held);
        self.held -= bytes;
        self.account.held.fetch_sub(bytes, Relaxed);
    }

    /// The most bytes that it has held at once.
    pub fn peak(&self) -> usize {
        self.peak
    }

    /// Pushes `item`, first claiming any memory that `list` needs to grow.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.reserve(list, 1)?;
        list.push(item);
        Ok(())
    }

    /// Makes room for `more` items, first claiming any memory that takes.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if list.capacity() - list.len() < more { self.make_room(list, more) } else { Ok(()) }
    }

    #[cold]
    fn make_room<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let capacity = (list.len() + more).max(list.capacity() + (list.capacity() / 2).max(16));
        self.grow((capacity - list.capacity()).saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(capacity - list.len()).map_err(|_| Stop::OutOfMemory)
    }

    /// Claims and allocates `len` zero bytes.
    pub fn zeroed(&mut self, len: usize) -> Result<Vec<u8>, Stop> {
        self.zeroed_array(len)
    }

    /// As [`zeroed`](Self::zeroed), for items of any size.
    pub fn zeroed_array<T: bytemuck::Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Stop> {
        self.grow(len.saturating_mul(size_of::<T>()))?;
        bytemuck::try_zeroed_vec(len).map_err(|()| Stop::OutOfMemory)
    }

    /// Drops a list that this lease paid for.
    pub(crate) fn free<T>(&mut self, list: Vec<T>) {
        self.shrink(list.capacity() * size_of::<T>());
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink(self.held);
    }
}
