//! Positions in place of moves.

use pegwise_model::{InputError, InputKind, Move, Position, Puzzle, check_fit};

use super::sheet::{self, at_line, without_point};

/// With more pegs than this, a run of digits is one number.
const MOST_PEGS_UNSEPARATED: usize = 9;
/// No notation takes as much for each disk and each peg.
const MOST_BYTES_EACH: usize = 256;

/// One position of a log.
pub(super) struct Entry<'t> {
    pub position: Position,
    pub text: &'t str,
    /// Its place among the trial's rows.
    pub row: usize,
    pub line: u32,
    pub bytes: std::ops::Range<usize>,
}

/// Hands over each position of a log in turn. A log may be played several times, and is not kept.
pub(super) type Entries<'e> = &'e dyn Fn(&mut dyn FnMut(Entry<'_>)) -> Result<(), InputError>;

/// A run such as `113`, without what saving it wraps it in.
pub(super) fn as_run(text: &str, pegs: usize) -> Option<&str> {
    let bare = text.trim_matches(|c: char| c.is_whitespace() || ",;\"'\u{feff}".contains(c));
    // Data frames take a run for a number. With one digit, `1,0` is two pegs.
    let whole = without_point(bare);
    let bare = if whole.len() > 1 || bare.contains('.') { whole } else { bare };
    let is_run = bare.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_run && pegs <= MOST_PEGS_UNSEPARATED).then_some(bare)
}

/// A run has the largest disk first. Any other position is in the puzzle's notation.
pub(super) fn read(text: &str, puzzle: &Puzzle) -> Result<Position, InputError> {
    let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
    if text.len() > MOST_BYTES_EACH * (disks + pegs) {
        let message = format!("it is far too long for a position of {disks} disks");
        return Err(InputError::new(InputKind::Mismatch, message));
    }
    let position = match as_run(text, pegs) {
        Some(run) => puzzle.notation().largest_first(true).read(run, pegs),
        None => puzzle.notation().read(text, pegs),
    }?;
    check_fit(&position, disks, pegs)?;
    Ok(position)
}

/// Reads a position a line. Titles before the first are passed over. A bad line after it would
/// hide a move, so it is refused.
pub(super) fn each_line(
    log: &str,
    puzzle: &Puzzle,
    visit: &mut dyn FnMut(Entry<'_>),
) -> Result<(), InputError> {
    let has_word = |text: &str| text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
    let is_blank = |text: &str| !text.contains(char::is_alphanumeric) || text.starts_with('#');
    let (mut row, mut title_error) = (0, None);
    for (line, text) in sheet::lines(log).filter(|(_, text)| !is_blank(text)) {
        match read(text, puzzle) {
            Ok(position) => {
                let start = sheet::offset(log, text);
                visit(Entry { position, text, row, line, bytes: start..start + text.len() });
                row += 1;
            }
            Err(error) if row > 0 || !has_word(text) => return Err(at_line(error, line)),
            Err(error) => title_error = Some(at_line(error, line)),
        }
    }
    title_error.filter(|_| row == 0).map_or(Ok(()), Err)
}

/// The move between two positions, or how many disks changed pegs if several did.
pub(super) fn change(before: &Position, after: &Position) -> Result<Option<Move>, usize> {
    let pairs = before.pegs().iter().zip(after.pegs()).enumerate();
    let mut changes = pairs.filter(|(_, (from, to))| from != to);
    match (changes.next(), changes.count()) {
        (first, 0) => Ok(first.map(|(disk, (&from, &to))| Move::of(disk, from, to))),
        (_, more) => Err(more + 1),
    }
}
