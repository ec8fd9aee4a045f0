//! Positions in place of moves.

use pegwise_model::{InputError, InputKind, Move, Position, Puzzle, check_fit};

use crate::board::Board;
use crate::findings::{Doubt, Findings};
use crate::log::disk_order::{self, Ends};
use crate::names::Dialect;
use crate::scan::{Scanner, Voice, Zones};
use crate::source::{Source, Spelling, line_breaks, lines, range_in};

/// With more pegs than this, a run of digits is one number.
const MOST_PEGS_UNSEPARATED: usize = 9;
/// No notation takes as much for each disk and each peg.
const MOST_BYTES_EACH: usize = 256;

/// One position of a text or a log.
pub struct State<'t> {
    /// Where the disks are.
    pub position: Position,
    /// As it was written.
    pub text: &'t str,
    /// Its place among a trial's rows.
    pub row: usize,
    /// Where it is, with the rest of its row.
    pub source: Source<'t>,
}

/// Hands over each position in turn. They may be gone through several times, and are not kept.
pub(crate) type States<'e> = &'e dyn Fn(&mut dyn FnMut(State<'_>)) -> Result<(), InputError>;

/// Hands over the positions of a text that has no header.
pub fn play(
    text: &str,
    dialect: Dialect<'_>,
    visit: &mut dyn FnMut(State<'_>),
) -> Result<Findings, InputError> {
    follow(dialect.puzzle, Ends::default(), &|visit| each(text, dialect, visit), visit)
}

/// Hands over the `states`, and checks the order of their disks. The ends that are `logged` came
/// from the log itself.
pub(crate) fn follow(
    puzzle: &Puzzle,
    logged: Ends,
    states: States<'_>,
    visit: &mut dyn FnMut(State<'_>),
) -> Result<Findings, InputError> {
    let mut findings = Findings::default();
    states(&mut |state| {
        findings.cover(Spelling::States, state.source.span());
        visit(state);
    })?;
    findings.doubts.extend(disk_order::check(puzzle, logged, states)?.then_some(Doubt::DiskOrder));
    Ok(findings)
}

/// A run such as `113`, without what saving it wraps it in.
pub(crate) fn as_run(text: &str, pegs: usize) -> Option<&str> {
    let bare = text.trim_matches(|c: char| c.is_whitespace() || ",;\"'\u{feff}".contains(c));
    // Data frames take a run for a number. With one digit, `1,0` is two pegs.
    let whole = without_point(bare);
    let bare = if whole.len() > 1 || bare.contains('.') { whole } else { bare };
    let is_run = bare.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_run && pegs <= MOST_PEGS_UNSEPARATED).then_some(bare)
}

/// The digits of a whole number, which data frames and spreadsheets may write as `3.0` or `3,00`.
/// Any other text is as it is.
pub(crate) fn without_point(cell: &str) -> &str {
    let is_made_of = |text: &str, digits: &[u8]| {
        !text.is_empty() && text.bytes().all(|byte| digits.contains(&byte))
    };
    match cell.split_once(['.', ',']) {
        Some((whole, zeros)) if is_made_of(whole, b"0123456789") && is_made_of(zeros, b"0") => {
            whole
        }
        _ => cell,
    }
}

/// Reads one position of a puzzle.
pub(crate) fn position(text: &str, puzzle: &Puzzle) -> Result<Position, InputError> {
    let (disks, pegs, notation) = (puzzle.disks(), puzzle.pegs(), puzzle.notation());
    if text.len() > MOST_BYTES_EACH * (disks + pegs) {
        let message = format!("it is far too long for a position of {disks} disks");
        return Err(InputError::new(InputKind::Mismatch, message));
    }
    let position = match as_run(text, pegs) {
        Some(run) => notation.of_logged_runs().read(run, pegs),
        None => notation.read(text, pegs),
    }?;
    check_fit(&position, disks, pegs)?;
    Ok(position)
}

pub(crate) fn at_line(error: InputError, line: u32) -> InputError {
    error.within(&format!("line {line}"))
}

/// Hands over each position of a text with no header: a line each, the items of one array, or
/// stacks among other words. Whatever could hide a position is refused.
fn each<'t>(
    text: &'t str,
    dialect: Dialect<'_>,
    visit: &mut dyn FnMut(State<'t>),
) -> Result<(), InputError> {
    let is_blank = |text: &str| !text.contains(char::is_alphanumeric) || text.starts_with('#');
    let lines = lines(text).filter(|(_, line)| !is_blank(line));
    let Err(fault) = each_part(text, lines.clone(), dialect.puzzle, &mut |_| {}) else {
        return each_part(text, lines, dialect.puzzle, visit);
    };
    if let Some(items) = array_items(text).filter(|items| {
        items.clone().next().is_some_and(|it| position(it.1, dialect.puzzle).is_ok())
    }) {
        return each_part(text, items, dialect.puzzle, visit);
    }
    // Stacks have brackets or labels, and without those a long text need not be scanned.
    if !text.contains(['[', '(', ':', '=']) {
        return Err(fault);
    }
    let scanner = Scanner::of(text, &Zones::of(text).parts, dialect);
    let shown = scanner.items.positions;
    if shown.iter().all(|shown| shown.position.is_none()) {
        return Err(fault);
    }
    let figures =
        scanner.items.steps.iter().find(|step| step.voice == Voice::Figures).map(|step| step.line);
    let partial = shown.iter().find(|shown| shown.position.is_none()).map(|shown| shown.line);
    if let Some(line) = partial.or(figures).or(scanner.overflow) {
        let message =
            "these stacks are no position; it needs a stack for each peg, and each disk once";
        return Err(at_line(InputError::new(InputKind::IllegalStacks, message), line));
    }
    for (row, shown) in shown.into_iter().enumerate() {
        let bytes = shown.bytes.start as usize..shown.bytes.end as usize;
        let position = shown.position.expect("each has been checked");
        visit(State {
            position,
            text: &text[bytes.clone()],
            row,
            source: Source::of(text, bytes, shown.line),
        });
    }
    Ok(())
}

/// Titles before the first position are passed over.
fn each_part<'t>(
    text: &'t str,
    parts: impl Iterator<Item = (u32, &'t str)>,
    puzzle: &Puzzle,
    visit: &mut dyn FnMut(State<'t>),
) -> Result<(), InputError> {
    let has_word = |text: &str| text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
    let (mut row, mut title_error) = (0, None);
    for (line, part) in parts {
        match position(part, puzzle) {
            Ok(position) => {
                visit(State {
                    position,
                    text: part,
                    row,
                    source: Source::of(text, range_in(text, part), line),
                });
                row += 1;
            }
            Err(error) if row > 0 || !has_word(part) || part.contains('[') => {
                return Err(at_line(error, line));
            }
            Err(error) => title_error = Some(at_line(error, line)),
        }
    }
    title_error.filter(|_| row == 0).map_or(Ok(()), Err)
}

/// The items of a text that is one array, each with its line.
fn array_items(text: &str) -> Option<impl Iterator<Item = (u32, &str)> + Clone> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let (mut depth, mut is_quoted, mut line, mut counted) = (0, false, 1, 0);
    let items = inside.split(move |c| {
        is_quoted ^= c == '"';
        depth += i32::from("[({".contains(c)) - i32::from("])}".contains(c));
        c == ',' && depth == 0 && !is_quoted
    });
    Some(items.map(str::trim).filter(|item| !item.is_empty()).map(move |item| {
        let start = range_in(text, item).start;
        line += line_breaks(&text.as_bytes()[std::mem::replace(&mut counted, start)..start]) as u32;
        (line, item)
    }))
}

/// The move between two positions, or how many disks changed pegs if several did.
pub fn change(before: &Position, after: &Position) -> Result<Option<Move>, usize> {
    let pairs = before.pegs().iter().zip(after.pegs()).enumerate();
    let mut changes = pairs.filter(|(_, (from, to))| from != to);
    match (changes.next(), changes.count()) {
        (first, 0) => Ok(first.map(|(disk, (&from, &to))| Move::of(disk, from, to))),
        (_, more) => Err(more + 1),
    }
}

/// The line of the first position, if the text is positions that make more legal moves than `least`.
pub(crate) fn first_line_if_legal(text: &str, dialect: Dialect<'_>, least: usize) -> Option<u64> {
    let (mut board, mut first, mut legal, mut is_legal) =
        (Board::new(dialect.puzzle), None, 0, true);
    let mut follow = |state: State<'_>| {
        first.get_or_insert(state.source.line);
        match change(board.position(), &state.position) {
            Ok(None) => {}
            Ok(Some(played)) if is_legal && board.try_claim(played.into()).is_some() => legal += 1,
            _ => is_legal = false,
        }
    };
    each(text, dialect, &mut follow).ok()?;
    first.filter(|_| legal > least.max(2) || legal > 0 && is_legal && board.is_solved())
}
