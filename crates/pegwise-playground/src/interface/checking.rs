//! A verdict, with what the page needs to replay the attempt.

use pegwise::{Budget, Names, Oracle, Puzzle, Solver, Verifier, Warning};
use pegwise_formats::json::{self, object};
use pegwise_formats::{Failure, findings, verdicts};
use serde::Deserialize;
use serde_json::json;

use super::{PricedMove, Reply, refusal};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    text: String,
    #[serde(default)]
    peg_names: Vec<String>,
    #[serde(default)]
    disk_names: Vec<String>,
    /// Leaves out the figures that need a search, so that legality is judged at once.
    #[serde(default)]
    without_search: bool,
}

impl Attempt {
    pub fn check(&self, puzzle: &Puzzle, oracle: &Oracle) -> Result<Reply, Failure> {
        let spent = || Solver::new().with_budget(Budget::new().with_cancel(|| true)).oracle(puzzle);
        let oracle = if self.without_search { &spent() } else { oracle };
        let mut names = Names::new();
        if !self.peg_names.is_empty() {
            names = names.pegs(&self.peg_names)?;
        }
        if !self.disk_names.is_empty() {
            names = names.disks(&self.disk_names)?;
        }
        let verifier = Verifier::new(puzzle, oracle)?.keep_moves(true).keep_spans(true);
        let verifier = verifier.names(&names)?;
        let mut verdict = verifier.text(&self.text)?;
        verdict.warnings.retain_mut(|warning| {
            let Warning::BeyondBudget(stop) = warning else { return true };
            *stop = refusal::as_the_page_sees(*stop);
            !self.without_search
        });
        let illegal = verdict.illegal.as_ref().map(|illegal| {
            json!({
                "line": illegal.line,
                "bytes": illegal.bytes,
                "written": illegal.written,
                "why": illegal.explanation,
                "pegs": illegal.pegs.map(|(from, to)| [from.index(), to.index()]),
            })
        });
        // The verdict stands even if no better move is found in time.
        let detour = verdict.first_detour.as_ref();
        let hint = detour.and_then(|detour| oracle.hint(&detour.position).ok());
        let span = detour.and_then(|detour| verdict.move_spans.get(detour.number as usize - 1));
        let better = hint.iter().flat_map(|hint| &hint.moves);
        let mut fields = json::fields(&verdicts::verdict(&verdict, refusal::label));
        fields.extend(object([
            ("headline", findings::headline(puzzle, &verdict).into()),
            ("illegal", illegal.into()),
            ("detour_bytes", json!(span.map(|span| &span.bytes))),
            ("better", better.map(|&played| json!(PricedMove::new(puzzle, played))).collect()),
        ]));
        Ok(Reply::with_moves(fields, puzzle, &verdict.moves))
    }
}
