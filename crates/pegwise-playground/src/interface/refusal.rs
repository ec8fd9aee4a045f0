//! The library's refusals and warnings, in the page's terms.

use pegwise::{Setting, SolveError, Stop, StopReason};
use pegwise_formats::Failure;

/// The label of a setting's field, if the page has one.
pub fn label(setting: Setting) -> Option<String> {
    let label = match setting {
        Setting::DISKS => "Disks",
        Setting::PEGS => "Pegs",
        Setting::FROM => "Start",
        Setting::TO => "Goal",
        Setting::RULES => "Rules",
        Setting::COSTS => "Costs",
        Setting::ZERO_BASED => "“Pegs count from 0” (under Arrange)",
        Setting::LARGEST_FIRST => "“Largest disk first” (under Arrange)",
        Setting::PEG_NAMES => "Peg names",
        Setting::DISK_NAMES => "Disk names",
        _ => return None,
    };
    Some(label.into())
}

/// The server enforces a request's time limit by cancelling it. So a client that is still there to
/// read of a cancelled search has run out of time.
pub fn as_the_page_sees(stop: Stop) -> Stop {
    if stop == Stop::Cancelled { Stop::OutOfTime } else { stop }
}

pub fn message(failure: &Failure) -> String {
    let Some(error) = failure.as_solve_error() else { return failure.message().worded(label) };
    let mut error = error.clone();
    match &mut error {
        // The page shows the method's title beside this.
        SolveError::Unfit { reason, .. } => return format!("this method does not fit: {reason}"),
        SolveError::Stopped { reason: reason @ StopReason::Cancelled, .. } => {
            *reason = StopReason::TimeLimit;
        }
        _ => {}
    }
    error.message().worded(label)
}
