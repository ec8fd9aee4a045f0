//! Logs of people: tables with a row for each move or position, and many trials.
//!
//! | Module | Job |
//! |---|---|
//! | `header` | What each column holds, by its title |
//! | `sheet` | The cells under that header |
//! | `grouping` | Which rows make a trial |
//! | `clock` | What the times mean |
//! | `trials`, `posing` | The log, its trials, and their puzzles |
//! | `plays`, `disk_order` | A trial's moves or positions, and what is doubtful about them |

mod clock;
pub(crate) mod disk_order;
mod grouping;
mod header;
mod plays;
mod posing;
mod sheet;
mod trials;

pub use self::clock::TimeUnit;
pub use self::plays::Played;
pub use self::trials::{Log, LogReader, Trial};
