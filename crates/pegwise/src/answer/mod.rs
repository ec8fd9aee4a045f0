//! What a question comes to: an answer and the method behind it, or the reason that there is none.

mod error;
mod findings;

pub use error::SolveError;
pub use findings::{Answer, Census, Farthest, Hint, Proof};
pub use pegwise_engines::{Method, StopReason};
