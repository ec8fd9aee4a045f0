//! What each column of a log holds, by its title.
//!
//! Titles are compared in lower case and by their letters alone, so `Subject ID` is `subjectid`.

use crate::table::{Columns, Plainness};

const POSITION: &[&str] = &["current", "position", "state", "positions", "states", "configuration"];
const MOVE: &[&str] = &["move", "action"];
const WHOLE_ATTEMPT: &[&str] = &["response", "moves", "answer"];
const STEP: &[&str] = &["step", "move", "turn"];
const START: &[&str] = &["start", "initial"];
/// Beside moves, the last two would be the peg that a disk goes to.
const GOAL: &[&str] = &["goal", "end", "target"];
const EVENT: &[&str] = &["event"];
const MOVER: &[&str] = &["by", "movedby", "playedby"];

const PERSON: &[&str] = &[
    "participant",
    "subject",
    "subj",
    "sub",
    "pid",
    "prolificpid",
    "person",
    "student",
    "user",
    "worker",
    "player",
    "model",
];
const OCCASION: &[&str] = &["id", "session", "block", "trial", "game", "problem", "puzzle"];
const SETTING: &[&str] =
    &["name", "group", "condition", "level", "round", "run", "attempt", "item", "task"];

const NUMBER_ENDINGS: &[&str] =
    &["", "id", "number", "num", "no", "nr", "n", "index", "code", "name"];
const POSITION_ENDINGS: &[&str] =
    &["", "state", "position", "pos", "configuration", "config", "conf"];

/// The columns that say what was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Play {
    /// A move a row, in columns for its disk, source and target.
    Parts([Option<usize>; 3]),
    /// A move a row, in one cell.
    Move(usize),
    /// A position a row.
    Position(usize),
    /// A whole attempt a row.
    Attempt(usize),
}

/// How surely a title marks a column that identifies trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Identity {
    /// It always does.
    Person,
    /// It does, unless it numbers the rows.
    Occasion,
    /// It does if each value has one run of rows.
    Setting,
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    /// In lower case, with only their letters.
    pub names: Vec<Vec<u8>>,
    pub play: Play,
    /// The column that numbers a trial's rows.
    pub step: Option<usize>,
    /// The column that says who made each move.
    pub mover: Option<usize>,
    /// The column that says what happened in each row.
    pub event: Option<usize>,
}

/// The columns that pose a trial's puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) struct PuzzleColumns {
    pub start: Option<usize>,
    pub goal: Option<usize>,
    pub disks: Option<usize>,
    pub pegs: Option<usize>,
    pub rules: Option<usize>,
    pub costs: Option<usize>,
    pub zero_based: Option<usize>,
    pub largest_first: Option<usize>,
}

impl PuzzleColumns {
    pub fn all(self) -> impl Iterator<Item = usize> {
        let Self { start, goal, disks, pegs, rules, costs, zero_based, largest_first } = self;
        [start, goal, disks, pegs, rules, costs, zero_based, largest_first].into_iter().flatten()
    }
}

/// A title as it is compared.
pub(super) fn name_of(title: &str) -> Vec<u8> {
    title.bytes().filter(u8::is_ascii_alphabetic).map(|byte| byte.to_ascii_lowercase()).collect()
}

impl Header {
    /// The header with these titles, if they say what was played.
    pub fn of(titles: &[String], wants_positions: bool) -> Option<Self> {
        let names: Vec<_> = titles.iter().map(|title| name_of(title)).collect();
        let find = |stems, endings| first_titled(&names, stems, endings, |_| true);
        let position = find(POSITION, POSITION_ENDINGS).map(Play::Position);
        // With a row for each step, a response is one move, or a key that was pressed.
        let attempt = find(WHOLE_ATTEMPT, &[""]).filter(|_| find(STEP, NUMBER_ENDINGS).is_none());
        let parts = || {
            // "Start" and "goal" give the puzzle.
            let columns =
                Columns::titled(titles.iter().map(String::as_str).enumerate(), Plainness::Role);
            columns.has_parts().then(|| Play::Parts(columns.parts()))
        };
        let play = match attempt {
            _ if wants_positions => position,
            // Beside a response, `from` and `to` are the ends of the puzzle, as in JSON Lines.
            Some(at) if names[at] == b"response" => Some(Play::Attempt(at)),
            _ => parts()
                .or(position)
                .or(attempt.map(Play::Attempt))
                .or(find(WHOLE_ATTEMPT, &[""]).or(find(MOVE, &[""])).map(Play::Move)),
        };
        // `moves = [[1,1,3]]` and `Move,1,from,A,to,C` are moves, whatever words they have.
        let is_peg_after = |at: usize| titles.get(at + 1).is_some_and(|title| title.len() == 1);
        let is_a_move = match play? {
            Play::Parts([_, from, to]) => {
                from.is_some_and(is_peg_after) && to.is_some_and(is_peg_after)
            }
            Play::Move(at) | Play::Attempt(at) => {
                titles[at].contains(|c: char| c.is_ascii_digit() || "=:[".contains(c))
            }
            Play::Position(_) => false,
        };
        if is_a_move {
            return None;
        }
        let header = Self { play: play?, names, step: None, mover: None, event: None };
        let (step, mover) = (header.find(STEP, NUMBER_ENDINGS), header.find(MOVER, &[""]));
        Some(Self { step, mover, event: header.find(EVENT, &[""]), ..header })
    }

    /// Whether this column holds moves, or a part of one.
    pub fn is_move(&self, at: usize) -> bool {
        match self.play {
            Play::Parts(parts) => parts.contains(&Some(at)),
            Play::Move(column) | Play::Attempt(column) => column == at,
            Play::Position(_) => false,
        }
    }

    fn find(&self, stems: &[&str], endings: &[&str]) -> Option<usize> {
        first_titled(&self.names, stems, endings, |at| !self.is_move(at))
    }

    pub fn identity(&self, at: usize) -> Option<Identity> {
        let kinds = [
            (PERSON, Identity::Person),
            (OCCASION, Identity::Occasion),
            (SETTING, Identity::Setting),
        ];
        let is_one_of = |stems: &[&str]| {
            stems.iter().any(|stem| is_titled(&self.names[at], stem, NUMBER_ENDINGS))
        };
        kinds.into_iter().find(|(stems, _)| is_one_of(stems)).map(|(_, identity)| identity)
    }

    /// Whether its title is one that often numbers the rows, such as `id` or `trial_index`.
    pub fn is_index(&self, at: usize) -> bool {
        self.names[at] == b"id" || self.names[at].ends_with(b"index")
    }

    pub fn puzzle(&self) -> PuzzleColumns {
        let exactly = |titles| self.find(titles, &[""]);
        let as_in_rows = |title| exactly(title).filter(|_| matches!(self.play, Play::Attempt(_)));
        let goal = match self.play {
            Play::Position(_) => self.find(GOAL, POSITION_ENDINGS),
            _ => {
                self.find(&GOAL[..1], POSITION_ENDINGS).or(self.find(GOAL, &POSITION_ENDINGS[1..]))
            }
        };
        PuzzleColumns {
            start: self.find(START, POSITION_ENDINGS).or(as_in_rows(&["from"])),
            goal: goal.or(as_in_rows(&["to"])),
            disks: exactly(&["disks", "discs", "ndisks", "ndiscs", "numdisks", "numdiscs"]),
            pegs: exactly(&["pegs", "npegs", "numpegs"]),
            rules: exactly(&["rules"]),
            costs: exactly(&["costs"]),
            zero_based: exactly(&["zerobased"]),
            largest_first: exactly(&["largestfirst"]),
        }
    }
}

/// The column with the earliest of `stems` that any free column has.
fn first_titled(
    names: &[Vec<u8>],
    stems: &[&str],
    endings: &[&str],
    is_free: impl Fn(usize) -> bool,
) -> Option<usize> {
    stems.iter().find_map(|stem| {
        (0..names.len()).find(|&at| is_free(at) && is_titled(&names[at], stem, endings))
    })
}

fn is_titled(name: &[u8], stem: &str, endings: &[&str]) -> bool {
    let rest = name.strip_prefix(stem.as_bytes());
    rest.is_some_and(|rest| endings.iter().any(|ending| rest == ending.as_bytes()))
}
