//! One puzzle at each of several sizes.

use std::ops::RangeInclusive;
use std::str::FromStr;

use pegwise::{MOST_DISKS, Puzzle, PuzzleBuilder};
use pegwise_formats::Failure;

/// Reads a number, or a range such as `4..12`, which includes both ends. `usage` is the refusal of
/// anything else.
pub fn range<T: FromStr + Ord>(
    text: &str,
    usage: &'static str,
) -> Result<RangeInclusive<T>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let number = |text: &str| text.trim().parse::<T>().ok();
    match number(least).zip(number(most.strip_prefix('=').unwrap_or(most))).ok_or(usage)? {
        (least, most) if least > most => Err("write the smaller number first"),
        (least, most) => Ok(least..=most),
    }
}

/// Reads a number of disks, or a [`range`] of them.
pub fn sizes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    match range(text, "write a number of disks, or a range such as 4..12")? {
        sizes if *sizes.end() > MOST_DISKS => Err("the limit is 1,000,000 disks"),
        sizes => Ok(sizes),
    }
}

/// The puzzle that `builder` poses, at each of the sizes. One that fits only some is refused first.
pub fn at_each_size(
    builder: PuzzleBuilder,
    sizes: RangeInclusive<usize>,
) -> Result<impl Iterator<Item = Result<Puzzle, Failure>>, Failure> {
    let at = move |disks| Ok(builder.clone().disks(disks).build()?);
    at(*sizes.start()).and_then(|_| at(*sizes.end())).map(|_| sizes.map(at))
}
