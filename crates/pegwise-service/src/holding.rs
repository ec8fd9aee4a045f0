//! Counting input that is held whole against the memory limit.

use pegwise::{Budget, InputError, InputKind, LogReader, Setting, message};
use pegwise_formats::Failure;
use pegwise_search::Lease;

use crate::service::Service;

/// This much is part of the program's own share of the limit.
pub(crate) const UNCLAIMED_BYTES: usize = 2 << 20;
/// What reading takes beside the text and its cells, measured on logs of up to three million rows.
const BYTES_PER_LOGGED_ROW: usize = 120;
const BYTES_PER_TRIAL: usize = 250;
const BYTES_PER_POSITION: usize = 24;

/// A claim on the memory for input, or for what is kept of it.
pub struct Holding<'s> {
    lease: Lease,
    pub(crate) bytes: usize,
    /// Its tables give way.
    service: Option<&'s Service>,
}

impl<'s> Holding<'s> {
    /// A claim on nothing yet.
    pub fn new(budget: &Budget) -> Self {
        Self { lease: budget.lease(), bytes: 0, service: None }
    }

    /// One that the service's tables make way for.
    pub fn before_tables_of(service: &'s Service) -> Self {
        Self { service: Some(service), ..Self::new(service.budget()) }
    }

    /// Claims more, or refuses the input.
    pub fn add(&mut self, bytes: usize) -> Result<(), Failure> {
        let claimed = |bytes: usize| bytes.saturating_sub(UNCLAIMED_BYTES);
        let more = claimed(self.bytes.saturating_add(bytes)) - claimed(self.bytes);
        let is_granted = more == 0
            || self.lease.grow(more).is_ok()
            || self.service.is_some_and(Service::free_tables) && self.lease.grow(more).is_ok();
        if !is_granted {
            let message = message!["the input is too long to hold within the memory limit"]
                .advising(message!["allow more ", Setting::MEMORY]);
            return Err(InputError::new(InputKind::OutOfRange, message).into());
        }
        self.bytes += bytes;
        Ok(())
    }

    pub(crate) fn release(&mut self) {
        if std::mem::take(&mut self.bytes) > UNCLAIMED_BYTES {
            self.lease.shrink(usize::MAX);
        }
    }

    /// Adds what it takes to read this text, which is held already, as a log or as bare positions.
    pub fn add_rows_of(&mut self, text: &str, has_states: bool) -> Result<(), Failure> {
        let count = |end| memchr::memchr_iter(end, text.as_bytes()).count();
        let lines = count(b'\n').max(count(b'\r'));
        match LogReader::new().positions(has_states).head(text) {
            Some(_) => self.add(2 * text.len() + lines * BYTES_PER_LOGGED_ROW),
            None => self.add(lines * BYTES_PER_POSITION),
        }
    }

    pub(crate) fn add_trials(&mut self, trials: usize) -> Result<(), Failure> {
        self.add(trials * BYTES_PER_TRIAL)
    }
}
