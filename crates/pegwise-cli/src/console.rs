//! What every command has: its output, its remarks, and a budget that heeds Ctrl-C.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pegwise::{Answer, Budget, Effort, Message, Method, Peers, Puzzle, Solver};
use pegwise_cluster::Cluster;
use pegwise_formats::stats::{Stats, WithStats};
use pegwise_formats::{Failure, Status, text};
use pegwise_service::Service;
use pegwise_service::holding::Holding;
use pegwise_service::limits::{Limits, less_overhead};
use pegwise_service::status::Tally;
use serde::Serialize;

use crate::advice::Adviser;
use crate::files::Files;
use crate::labelled::Labelled;
use crate::options::{self, Format, Measuring, Posing, Proving, Solving, flag};
use crate::progress::Spinner;
use crate::signals::Interrupt;

/// What a placeholder of a template takes, with the text after it.
pub(crate) const BYTES_PER_PLACEHOLDER: usize = 96;

pub(crate) struct Console {
    pub out: BufWriter<Labelled<StdoutLock<'static>>>,
    /// How a failure is to be reported on stdout.
    pub format: Format,
    pub budget: Budget,
    pub limits: Limits,
    pub adviser: Adviser,
    pub files: Files,
    /// The memory of the texts that have been read whole.
    texts: RefCell<Holding<'static>>,
    /// For `--stats`, until they are reported: how to learn the work that was done.
    meter: Cell<Option<Box<dyn FnOnce() -> Effort>>>,
    /// The time spent in searches.
    searched: Cell<Duration>,
    is_quiet: bool,
    spinner: Arc<Spinner>,
    pub interrupt: Interrupt,
    /// The program and arguments that run this command again, if that is not just this executable.
    pub launcher: Vec<OsString>,
    /// Whether another `hanoi` started this one, and speaks for it.
    pub is_child: bool,
    cluster: Option<Arc<Cluster>>,
}

impl Console {
    pub fn new(adviser: Adviser) -> Self {
        Self {
            out: BufWriter::new(Labelled::new(io::stdout().lock())),
            format: Format::Text,
            budget: Budget::new(),
            limits: Limits::default(),
            adviser,
            files: Files::default(),
            texts: Holding::new(&Budget::new()).into(),
            meter: Cell::default(),
            searched: Cell::default(),
            is_quiet: false,
            spinner: Arc::default(),
            interrupt: Interrupt::install(),
            launcher: Vec::new(),
            is_child: false,
            cluster: None,
        }
    }

    /// Sets the budget of a command that searches.
    pub fn limit(&mut self, flags: &options::Limits) {
        (self.limits, self.is_quiet) = (flags.into(), flags.quiet);
        self.adviser.memory_limit = self.limits.memory_limit();
        self.set_budget(less_overhead(self.adviser.memory_limit));
    }

    fn set_budget(&mut self, memory: usize) {
        let mut budget = self.limits.budget(memory);
        let spinner =
            (io::stderr().is_terminal() && !self.is_quiet).then(|| Arc::clone(&self.spinner));
        if let Some(spinner) = spinner.clone() {
            budget = budget.with_progress(move |progress| spinner.update(Some(progress)));
        }
        let (interrupt, cluster) = (self.interrupt.clone(), self.cluster.clone());
        self.budget = budget.with_cancel(move || {
            // Building a table reports no bound, but it does ask whether to stop.
            if let Some(spinner) = &spinner {
                spinner.update(None);
            }
            interrupt.has_come()
                || cluster.as_ref().is_some_and(|cluster| cluster.fault().is_some())
        });
        self.texts = Holding::new(&self.budget).into();
    }

    /// The whole of a file, or of stdin for `-`. It counts against the memory limit from now on.
    pub fn read(&self, path: &Path) -> Result<String, Failure> {
        self.files.open(path)?.hold_with_copies(&mut self.texts.borrow_mut())
    }

    /// As [`read`](Self::read), for a text that is parsed into `bytes` for each `opener` in it.
    pub fn read_nested(&self, path: &Path, opener: char, bytes: usize) -> Result<String, Failure> {
        let text = self.read(path)?;
        self.texts.borrow_mut().add(text.matches(opener).count().saturating_mul(bytes))?;
        Ok(text)
    }

    /// A flag's text, or the contents of the file if it is `@FILE`. A lone `-` is stdin.
    pub fn value(&self, text: &str) -> Result<String, Failure> {
        match text.strip_prefix('@').or((text == "-").then_some(text)) {
            Some(path) => self.read(Path::new(path)),
            None => Ok(text.into()),
        }
    }

    /// From now on searches are divided, and stop at any process's fault. The link takes `buffers` bytes.
    pub fn enter(&mut self, cluster: Arc<Cluster>, buffers: usize) {
        self.is_quiet |= cluster.process() > 0;
        self.cluster = Some(cluster);
        self.adviser.memory_limit = self.limits.memory_limit();
        let memory = less_overhead(self.adviser.memory_limit);
        self.set_budget(memory - buffers.min(memory / 2));
    }

    /// The solver, with the cluster that this process has entered.
    pub fn divided(&self, solver: Solver) -> Solver {
        match self.cluster.clone() {
            Some(cluster) => solver.with_peers(cluster),
            None => solver,
        }
    }

    /// A template given as text, in which `\n` is a new line, or as `@FILE`.
    pub fn template(&self, text: &str) -> Result<String, Failure> {
        match text.strip_prefix('@') {
            Some(path) => self.read_nested(Path::new(path), '{', BYTES_PER_PLACEHOLDER),
            None => Ok(text.replace("\\n", "\n")),
        }
    }

    /// Runs a search with a spinner, and with Ctrl-C cancelling it through the budget.
    pub fn watching<T>(&self, search: impl FnOnce() -> T) -> T {
        self.spinner.begin();
        let began = Instant::now();
        let result = self.interrupt.deferring(search);
        self.searched.update(|time| time + began.elapsed());
        self.spinner.end();
        result
    }

    /// As [`watching`](Self::watching), for a search that more work or long output may follow.
    pub fn searching<T, E: Into<Failure>>(
        &self,
        search: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, Failure> {
        let result = self.watching(search).map_err(Into::into);
        let has_noticed =
            result.as_ref().is_err_and(|failure| failure.status() == Status::Interrupted);
        // In a cluster, a peer that got the same Ctrl-C may have been noticed first.
        if !has_noticed && (result.is_ok() || self.cluster.is_none()) {
            self.interrupt.deliver();
        }
        result
    }

    /// Whether Ctrl-C was pressed during a search.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.has_come()
    }

    pub fn solver(&self, solving: &Solving) -> Solver {
        let solver = self.divided(solving.solver(self));
        let measured = solver.clone();
        self.measure(&solving.searching.measuring, move || measured.effort());
        solver
    }

    /// The service for judging attempts.
    pub fn judge(&self, proving: &Proving) -> Service {
        let service = self.limits.for_verdicts().service(Method::Auto, &self.budget);
        service.adjusted(|solver| solver.with_proof(proving.prove)).speaking(flag)
    }

    /// If `--stats` was given, reports this work with the next JSON reply, or else at the end.
    pub fn measure(&self, flags: &Measuring, effort: impl FnOnce() -> Effort + 'static) {
        if flags.stats {
            self.meter.set(Some(Box::new(effort)));
        }
    }

    /// The statistics that are still to be reported, with the time since the last were.
    pub fn take_stats(&self) -> Option<Stats> {
        let stats = Stats::new(self.meter.take()?(), self.searched.take());
        Some(stats.with_cluster(self.cluster.as_ref().map(|cluster| cluster.stats())))
    }

    /// Says what was understood, and explains the method if asked to.
    pub fn begin(&self, puzzle: &Puzzle, solving: &Solving) -> Result<Solver, Failure> {
        let solver = self.solver(solving);
        self.understood(|| text::describe(puzzle));
        if solving.searching.explain {
            self.remark(solver.explain(puzzle)?);
        }
        Ok(solver)
    }

    /// Reads the puzzle, and [begins](Self::begin) on it.
    pub fn pose(&self, posing: &Posing, solving: &Solving) -> Result<(Puzzle, Solver), Failure> {
        let puzzle = posing.puzzle(self)?;
        self.begin(&puzzle, solving).map(|solver| (puzzle, solver))
    }

    /// Begins each line of output with `label` from now on. Its puzzle then goes without saying.
    pub fn label(&mut self, label: String) -> io::Result<()> {
        self.out.flush()?;
        self.out.get_mut().label = label;
        Ok(())
    }

    pub fn understood(&self, description: impl FnOnce() -> String) {
        if !self.is_quiet && self.out.get_ref().label.is_empty() {
            self.remark(description());
        }
    }

    /// Warns of an answer that is not proved optimal, however quiet the command is.
    pub fn qualify(&self, answer: &Answer) {
        let label = &self.out.get_ref().label;
        text::caveat(answer).inspect(|it| self.remark(format_args!("{label}{}", it.worded(flag))));
    }

    pub fn warn(&self, warning: &Message) {
        self.remark(format_args!("warning: {}", warning.worded(flag)));
    }

    pub fn warn_of_peer(&self, fault: &str) {
        if !self.is_child {
            self.remark(fault);
        }
    }

    /// Ends a batch, with a word on the rows that were not plainly answered.
    pub fn conclude(&self, tally: &Tally) -> Status {
        tally.remarks().for_each(|remark| self.remark(remark));
        tally.status()
    }

    /// A line on stderr. With nowhere else to complain, a failure to write it is ignored.
    pub fn remark(&self, line: impl Display) {
        // A short line is one write, so that other processes cannot cut into it.
        let _ = writeln!(BufWriter::new(io::stderr()), "{line}");
    }

    pub fn line(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.out, "{line}")
    }

    pub fn json(&mut self, reply: &impl Serialize) -> io::Result<()> {
        match self.take_stats() {
            None => serde_json::to_writer(&mut self.out, reply)?,
            stats => serde_json::to_writer(&mut self.out, &WithStats { reply, stats })?,
        }
        self.out.write_all(b"\n")
    }
}
