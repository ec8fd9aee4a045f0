//! The signals that ask a process to end, and the one for a file that grows too large.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::{consts, flag};

#[cfg(unix)]
const ENDING: &[c_int] = &[consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const ENDING: &[c_int] = consts::TERM_SIGNALS;

/// During a search, or a run of another program, Ctrl-C and its like are noted, so that the bounds can be
/// printed and the program ended. Otherwise they end the process at once.
#[derive(Clone)]
pub(crate) struct Interrupt {
    is_idle: Arc<AtomicBool>,
    /// The last to come, or 0.
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    pub fn install() -> Self {
        let (is_idle, noted) = (Arc::new(AtomicBool::new(true)), Arc::default());
        // `nohup` and a shell's background jobs ignore some. One whose handler is refused ends the process.
        for &signal in ENDING.iter().filter(|&&signal| !is_ignored(signal)) {
            let _ = flag::register_conditional_default(signal, Arc::clone(&is_idle));
            let _ = flag::register_usize(signal, Arc::clone(&noted), signal as usize);
        }
        // With any handler, a write past `ulimit -f` fails and does not kill.
        #[cfg(unix)]
        let _ = flag::register(consts::SIGXFSZ, Arc::default());
        Self { is_idle, signal: noted }
    }

    pub fn deferring<T>(&self, search: impl FnOnce() -> T) -> T {
        self.is_idle.store(false, SeqCst);
        let result = search();
        self.is_idle.store(true, SeqCst);
        result
    }

    pub fn has_come(&self) -> bool {
        self.signal.load(SeqCst) != 0
    }

    /// Dies of a signal that was deferred. A shell's loop stops for that, but not for an exit status.
    pub fn deliver(&self) {
        if let signal @ 1.. = self.signal.load(SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as c_int);
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the old.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
