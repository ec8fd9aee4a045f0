//! Reads a board from text.

use std::fmt;

use super::Board;
use crate::text::{BYTE_ORDER_MARK, excerpt};

/// The cells of the largest board, with room for a title and a size.
const MOST_TOKENS: usize = 2 * Board::MOST_CELLS;

/// Why a sliding puzzle could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in the {role}, {fault}")]
pub struct BoardError {
    /// The board at fault.
    pub role: BoardRole,
    /// What is wrong with it.
    pub fault: BoardFault,
}

/// One of a sliding puzzle's two boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardRole {
    /// The board to begin from.
    Start,
    /// The board to reach.
    Goal,
}

impl fmt::Display for BoardRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Start { "board" } else { "goal" })
    }
}

/// What is wrong with a board. Rows, columns and characters count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum BoardFault {
    #[error("there are no tiles; write rows such as \"4 1 2/5 0 3\", with 0 for the blank")]
    Empty,
    #[error("there are more than {} cells; give a smaller board", Board::MOST_CELLS)]
    TooLarge,
    #[error("`{bracket}` at character {character} has no partner; write [[4,1,2],[5,0,3]]")]
    UnmatchedBracket { bracket: char, character: usize },
    #[error("row {row} is {found} long but row 1 is {wanted} long; make every row the same length")]
    Ragged { row: usize, found: usize, wanted: usize },
    #[error(
        "`{token}` at row {row}, column {column} is not a tile of this board; use each number \
         from 0 to {last} once, with spaces or commas between them and 0 or _ for the blank"
    )]
    NoSuchTile { token: String, row: usize, column: usize, last: usize },
    #[error(
        "`{token}` at row {row}, column {column} repeats an earlier cell, and {missing} is \
         missing; replace one of the two with {missing}"
    )]
    Repeated { token: String, row: usize, column: usize, missing: usize },
    #[error(
        "the shape is {}x{} but the board's is {}x{} (rows first); give both the same shape",
        found.0, found.1, wanted.0, wanted.1
    )]
    OtherShape { found: (usize, usize), wanted: (usize, usize) },
    #[error("the tiles may be a square or one row; write \"{square}\", or a row inside [[ and ]]")]
    SquareOrRow { square: String },
}

/// A board, and whether it was a flat list that leaves its shape unsaid.
pub(super) struct Written {
    pub board: Board,
    pub is_flat: bool,
}

type Row<'t> = Vec<&'t str>;

/// What people write for the blank, in any letter case.
const BLANKS: [&str; 14] =
    ["_", "__", "x", "-", "--", "*", ".", "b", "-1", "□", "·", "blank", "none", "null"];

pub(super) fn read(text: &str) -> Result<Written, BoardFault> {
    let (mut rows, is_nested) = split_rows(text)?;
    let titles = rows.iter().take_while(|row| row.iter().any(|token| is_word(token))).count();
    if titles < rows.len() {
        rows.drain(..titles);
    }
    // Each other spelling is tried only where the tiles make no board as they stand.
    shaped(&rows, is_nested).or_else(|fault| {
        let others = [cut(&rows, between_hyphens), cut(&rows, characters), with_gap(text, &rows)];
        others.iter().find_map(|rows| shaped(rows, is_nested).ok()).ok_or(fault)
    })
}

fn shaped(rows: &[Row<'_>], is_nested: bool) -> Result<Written, BoardFault> {
    // `2 1/3 0` is a board, so a first row is a size only where it cannot be tiles.
    match board(rows) {
        Ok(board) => {
            let is_flat = !is_nested && (board.rows() == 1 || board.columns == 1);
            Ok(Written { board, is_flat })
        }
        Err(fault) => match under_size(rows).map(|rows| board(&rows)) {
            Some(Ok(board)) => Ok(Written { board, is_flat: false }),
            // A first row as long as the rest is likelier tiles than a size.
            Some(Err(under)) if matches!(fault, BoardFault::Ragged { .. }) => Err(under),
            _ => Err(fault),
        },
    }
}

fn cut<'t>(rows: &[Row<'t>], parts: fn(&'t str) -> Row<'t>) -> Vec<Row<'t>> {
    rows.iter().map(|row| row.iter().flat_map(|token| parts(token)).collect()).collect()
}

/// `1-2-3`
fn between_hyphens(token: &str) -> Row<'_> {
    token.splitn(MOST_TOKENS, '-').collect()
}

/// `123`
fn characters(token: &str) -> Row<'_> {
    token.split_inclusive(|_| true).take(MOST_TOKENS).collect()
}

/// The rows with a blank where the last short one leaves a gap, beside the widest one's tiles.
fn with_gap<'t>(text: &'t str, rows: &[Row<'t>]) -> Vec<Row<'t>> {
    // A cell's place is the number of separators before it on its line, or else its characters.
    let place = |token: &str| {
        let before = &text[..token.as_ptr().addr() - text.as_ptr().addr()];
        let before = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let (separators, start) =
            (before.matches([',', ';', '|', '\t']).count(), before.chars().count());
        if separators > 0 { (separators, 0..1) } else { (0, start..start + token.len()) }
    };
    let is_under = |(own, above): (&&str, &&str)| {
        let ((column, own), (other, above)) = (place(own), place(above));
        column == other && own.start < above.end && above.start < own.end
    };
    let mut rows = rows.to_vec();
    let full = rows.iter().max_by_key(|row| row.len()).cloned().unwrap_or_default();
    let is_lined_up = !text.contains(['/', '[', '(', '{']);
    if let Some(short) = rows.iter_mut().rfind(|row| is_lined_up && row.len() + 1 == full.len()) {
        let gap = short.iter().zip(&full).take_while(|&pair| is_under(pair)).count();
        if short[gap..].iter().zip(&full[gap + 1..]).all(is_under) {
            short.insert(gap, "_");
        }
    }
    rows
}

fn is_word(token: &str) -> bool {
    token.chars().filter(|symbol| symbol.is_alphabetic()).count() > 1 && tile(token).is_none()
}

/// The rows under a first one such as `3`, `2 3` or `2x3`, if that is their size.
fn under_size<'t>(rows: &[Row<'t>]) -> Option<Vec<Row<'t>>> {
    let (size, rest) = rows.split_first()?;
    let sides = size.iter().flat_map(|token| token.split(['x', 'X', '×']));
    let sides = sides.filter(|side| !side.is_empty()).map(|side| tile(side).map(usize::from));
    let (height, width) = match sides.collect::<Option<Vec<_>>>()?[..] {
        [side] => (side, side),
        [height, width] => (height, width),
        _ => return None,
    };
    let tokens = rest.concat();
    if tokens.is_empty() || tokens.len() != height * width {
        return None;
    }
    let is_flat = rest.len() == 1 || rest.len() == tokens.len();
    Some(if is_flat { tokens.chunks(width).map(<[_]>::to_vec).collect() } else { rest.to_vec() })
}

fn board(rows: &[Row<'_>]) -> Result<Board, BoardFault> {
    let columns = rows.first().ok_or(BoardFault::Empty)?.len();
    if let Some(index) = rows.iter().position(|row| row.len() != columns) {
        return Err(BoardFault::Ragged {
            row: index + 1,
            found: rows[index].len(),
            wanted: columns,
        });
    }
    let tokens = rows.concat();
    if tokens.len() > Board::MOST_CELLS {
        return Err(BoardFault::TooLarge);
    }
    let last = tokens.len() - 1;
    let locate = |cell: usize| (excerpt(tokens[cell]), cell / columns + 1, cell % columns + 1);
    // With no other blank, the number after the last tile is the blank.
    let has_blank = tokens.iter().any(|token| tile(token) == Some(0));
    let read = |cell: usize| {
        let is_blank = !has_blank && tokens[cell].parse() == Ok(tokens.len());
        let tile = if is_blank { Some(0) } else { tile(tokens[cell]) };
        tile.filter(|&tile| usize::from(tile) <= last).ok_or_else(|| {
            let (token, row, column) = locate(cell);
            BoardFault::NoSuchTile { token, row, column, last }
        })
    };
    let tiles = (0..=last).map(read).collect::<Result<Vec<u8>, _>>()?;
    let repeat = (0..=last).find(|&cell| tiles[..cell].contains(&tiles[cell]));
    let missing = (0..=last).find(|&tile| !tiles.contains(&(tile as u8)));
    if let Some((cell, missing)) = repeat.zip(missing) {
        let (token, row, column) = locate(cell);
        return Err(BoardFault::Repeated { token, row, column, missing });
    }
    Ok(Board { columns, tiles })
}

fn tile(token: &str) -> Option<u8> {
    match token {
        _ if BLANKS.iter().any(|blank| token.eq_ignore_ascii_case(blank)) => Some(0),
        _ if token.starts_with('+') => None,
        // Data frames write whole numbers as `3.0`.
        _ => token.strip_suffix(".0").unwrap_or(token).parse().ok(),
    }
}

/// The tokens of each row that has any, and whether the rows were lists within a list.
fn split_rows(text: &str) -> Result<(Vec<Row<'_>>, bool), BoardFault> {
    // Each line holds its runs of tokens between semicolons.
    let (mut lines, mut line, mut run) = (Vec::new(), Vec::new(), Vec::new());
    let (mut open_brackets, mut is_nested) = (Vec::new(), false);
    let (mut token_start, mut tokens, mut is_comment) = (0, 0, false);
    let symbols = text.char_indices().chain([(text.len(), '\n')]);
    for (character, (offset, symbol)) in (1..).zip(symbols) {
        if is_comment && !matches!(symbol, '\n' | '\r') {
            token_start = offset + symbol.len_utf8();
            continue;
        }
        is_comment = symbol == '#';
        let ends_line = match symbol {
            '[' | '(' | '{' => {
                is_nested |= !open_brackets.is_empty();
                open_brackets.push((symbol, character));
                true
            }
            ']' | ')' | '}' => {
                let unmatched = BoardFault::UnmatchedBracket { bracket: symbol, character };
                open_brackets.pop().ok_or(unmatched)?;
                true
            }
            '/' => true,
            // Indented JSON puts each tile of an inner list on a line of its own.
            '\n' | '\r' => open_brackets.len() < 2,
            ',' | ';' | '|' | '"' | '\'' | '`' | '#' | BYTE_ORDER_MARK => false,
            _ if symbol.is_whitespace() => false,
            _ => continue,
        };
        if token_start < offset {
            run.push(&text[token_start..offset]);
            tokens += 1;
            if tokens > MOST_TOKENS {
                return Err(BoardFault::TooLarge);
            }
        }
        token_start = offset + symbol.len_utf8();
        if (ends_line || symbol == ';') && !run.is_empty() {
            line.push(std::mem::take(&mut run));
        }
        if ends_line && !line.is_empty() {
            lines.push(std::mem::take(&mut line));
        }
    }
    if let Some((bracket, character)) = open_brackets.pop() {
        return Err(BoardFault::UnmatchedBracket { bracket, character });
    }
    let has_lines = lines.len() > 1;
    let rows = lines.into_iter().flat_map(|runs: Vec<Row<'_>>| {
        // Among several lines, semicolons between single tiles separate cells, as in a spreadsheet.
        let is_one_row = has_lines && runs.iter().all(|run| run.len() == 1);
        if is_one_row { vec![runs.concat()] } else { runs }
    });
    Ok((rows.collect(), is_nested))
}
