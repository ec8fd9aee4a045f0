//! Writing moves by a pattern.
//!
//! `{n}` is the step's number. `{d}` is the disk's number, and `{d:a,b,c}` its name. So are `{f}` and
//! `{t}` for the pegs, which `{F}` and `{T}` give as letters. `{A}`, `{B}` and `{C}` are the stacks
//! after the move, and `↵` is a line break.

/// The indexes of a disk and two pegs.
pub type Triple = [usize; 3];

/// The numbers of the disks on each peg, from the bottom.
pub type Stacks = Vec<Vec<usize>>;

/// A pattern for one move on each line.
pub const SPELLINGS: &str = include_str!("spellings.txt");

/// Moves the top disk, if there is one, whatever the rules say, and writes the move.
pub fn write_move(pattern: &str, number: usize, played: Triple, stacks: &mut Stacks) -> String {
    let top = stacks[played[1]].pop();
    stacks[played[2]].extend(top);
    let mut text = pattern.replace("{F}", "{f:A,B,C,D,E}").replace("{T}", "{t:A,B,C,D,E}");
    for (key, index) in ["d", "f", "t"].into_iter().zip(played) {
        text = text.replace(&format!("{{{key}}}"), &(index + 1).to_string());
        while let Some(start) = text.find(&format!("{{{key}:")) {
            let end = start + text[start..].find('}').unwrap();
            let name = text[start + 3..end].split(',').nth(index).unwrap().to_owned();
            text.replace_range(start..=end, &name);
        }
    }
    let keys = ["{A}", "{B}", "{C}"].into_iter().zip(&*stacks);
    let text = keys.fold(text, |text, (key, stack)| text.replace(key, &format!("{stack:?}")));
    text.replace("{n}", &number.to_string()).replace('↵', "\n")
}
