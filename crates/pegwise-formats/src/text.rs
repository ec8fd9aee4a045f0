//! Puzzles and positions in words, for people.

use std::fmt;

use pegwise::{
    Answer, Disk, Goal, Message, Move, Notation, Peg, Position, Proof, Puzzle, Setting, message,
};

/// A longer position is cut short in a one-line description.
const LONGEST_SHOWN: usize = 96;

/// A user's token as a message shows it: quoted, short, and free of control characters.
pub fn quote(token: &str) -> String {
    format!("{:?}", shortened(token.trim().into(), 24))
}

fn shortened(mut text: String, longest: usize) -> String {
    if let Some((cut, _)) = text.char_indices().nth(longest) {
        text.replace_range(cut.., "…");
    }
    text
}

/// `1 disk`, `3 disks`.
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// What was understood, leaving out both ends: `3 disks on 4 pegs`.
pub fn describe_size(puzzle: &Puzzle) -> String {
    let (rules, notation) = (puzzle.rules(), puzzle.notation());
    let mut parts = vec![format!("{} on {} pegs", counted(puzzle.disks(), "disk"), puzzle.pegs())];
    if !rules.allows_all_moves() {
        parts.push(format!("rules {}", shortened(notation.write_rules(rules), LONGEST_SHOWN)));
    }
    parts.extend((!rules.has_unit_costs()).then(|| "with costs".into()));
    parts.join(", ")
}

/// What was understood, leaving out the goal: `3 disks on 4 pegs, from 1,4,1`.
pub fn describe_start(puzzle: &Puzzle) -> String {
    let start = describe_position(puzzle.start(), puzzle.notation());
    format!("{}, from {start}", describe_size(puzzle))
}

/// What was understood: `3 disks on 4 pegs, from 1,4,1 to a tower on peg 1`.
pub fn describe(puzzle: &Puzzle) -> String {
    format!("{} to {}", describe_start(puzzle), describe_goal(puzzle))
}

/// The goal alone: `a tower on peg 1`.
pub fn describe_goal(puzzle: &Puzzle) -> String {
    if let Some(barred) = puzzle.barred_peg() {
        return format!("a tower on any peg but {}", puzzle.notation().number(barred));
    }
    match puzzle.goal() {
        Goal::Tower(peg) => describe_tower(*peg, puzzle.notation()),
        Goal::Position(goal) => describe_position(goal, puzzle.notation()),
        Goal::OneOf(goals) => format!("the nearest of {} positions", goals.len()),
        _ => "the nearest tower".into(),
    }
}

fn describe_tower(peg: Peg, notation: Notation) -> String {
    format!("a tower on peg {}", notation.number(peg))
}

fn describe_position(position: &Position, notation: Notation) -> String {
    match position.tower_peg() {
        Some(peg) => describe_tower(peg, notation),
        None if position.disks() == 0 => "empty pegs".into(),
        None => shortened(notation.write(position), LONGEST_SHOWN),
    }
}

/// The warning that goes with an answer that is not proved optimal.
pub fn caveat(answer: &Answer) -> Option<Message> {
    let doubt = match answer.proof {
        Proof::Optimal => return None,
        Proof::Presumed => {
            "presumed optimal, not proved: a Frame-Stewart count that no search has confirmed"
        }
        _ => "bounded, not proved optimal: a shorter solution may exist",
    };
    let caveat = message![doubt, format!("; the distance is at least {}", answer.lower_bound)];
    Some(match answer.proof {
        Proof::Presumed => caveat.advising(message![Setting::PROVE, " runs that search"]),
        _ => caveat,
    })
}

/// A position as it is played. It displays as `Peg 1: [3, 2]  Peg 2: []  Peg 3: [1]`.
#[derive(Clone, Debug)]
pub struct Stacks {
    /// Bottom first.
    disks: Vec<Vec<u64>>,
    notation: Notation,
}

impl Stacks {
    /// The stacks of `position`.
    pub fn new(position: &Position, pegs: usize, notation: Notation) -> Self {
        let mut disks = vec![Vec::new(); pegs];
        for (index, peg) in position.pegs().iter().enumerate().rev() {
            disks[peg.index()].push(index as u64 + 1);
        }
        Self { disks, notation }
    }

    /// Makes a legal move.
    pub fn play(&mut self, played: Move) {
        let disk = self.disks[played.from.index()].pop();
        self.disks[played.to.index()].extend(disk);
    }

    /// The disk on top of `peg`, below the `lifted` ones.
    pub fn top(&self, peg: Peg, lifted: usize) -> Option<Disk> {
        let number = self.disks[peg.index()].iter().nth_back(lifted)?;
        Some(Disk::from_index(*number as u32 - 1))
    }

    /// The stacks on one line, each after its peg's `name`.
    pub fn labelled(&self, name: impl Fn(Peg) -> String) -> String {
        let stacks = (0..=u8::MAX).map(Peg::from_index).zip(&self.disks);
        Vec::from_iter(stacks.map(|(peg, stack)| format!("{}: {stack:?}", name(peg)))).join("  ")
    }
}

impl fmt::Display for Stacks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.labelled(|peg| format!("Peg {}", self.notation.number(peg))))
    }
}
