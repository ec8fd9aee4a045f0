//! The actions of a PDDL plan, as Fast Downward, FF and unified-planning print them.

use pegwise_model::pddl::Object;

use super::phrase::{Found, Phrase, Wording};
use crate::claim::{Claim, Place};
use crate::names::Dialect;

const LONGEST_ACTION: usize = 512;

/// The action that the text begins with, and its length: `(move d1 d2 peg3)`, `MOVE D1 D2 PEG3` or
/// `move(d1, d2, peg3)`. Its name does not matter, as its objects show what it is.
pub fn action(text: &str, dialect: Dialect<'_>) -> Option<(Found, usize)> {
    let text = &text[..text.floor_char_boundary(LONGEST_ACTION)];
    let is_bracketed = text.starts_with('(');
    let inside = &text[usize::from(is_bracketed)..];
    let end = inside.find([')', ';']).or((!is_bracketed).then_some(inside.len()))?;
    let mut words = inside[..end].split([' ', '\t', ',', '(']).filter(|word| !word.is_empty());
    let name = words.next().filter(|name| object(name, dialect).is_none())?;
    // An arm or an agent may come first.
    let mut objects = words.map(|word| (object(word, dialect), word)).take(6).peekable();
    objects.next_if(|(object, _)| object.is_none() && is_bracketed);
    let (Some(Object::Disk(disk)), _) = objects.next()? else { return None };
    let objects = Vec::from_iter(objects);
    let known = objects.iter().filter(|(object, _)| object.is_some()).count();
    // Outside brackets, and among letters, only the puzzle's own names tell an action from other moves.
    let is_own = |(_, word): &(_, &str)| dialect.puzzle.object(word.as_bytes()).is_some();
    let is_plain = objects.iter().all(|(_, word)| word.len() == 1) && !objects.iter().any(is_own);
    if is_plain || known < if is_bracketed { 1 } else { 2 } {
        return None;
    }
    let place = |at: usize| objects[at].0.map_or(Place::Unknown, Place::from);
    let (from, to) = match objects.len() {
        2 => (place(0), place(1)),
        // PDDLGym leaves out the source. Under any other name this may be half a move, or a fact.
        1 if name.to_ascii_lowercase().starts_with("move") => (Place::Unstated, place(0)),
        _ => return is_bracketed.then_some((Found::Broken, end + 2)),
    };
    let claim = Claim { disk: Some(disk as u32 + 1), from, to };
    let length = usize::from(is_bracketed) + end + usize::from(inside[end..].starts_with(')'));
    Some((Found::Move(Phrase::of_claim(claim, Wording::Action)), text[..length].trim_end().len()))
}

fn object(word: &str, dialect: Dialect<'_>) -> Option<Object> {
    let named = dialect.names.and_then(|names| names.at_start_of(word.as_bytes()));
    let given = named.filter(|named| named.length == word.len()).and_then(|named| {
        let peg = named.peg.map(|index| Object::Peg(index.into()));
        peg.or(named.disk.map(|index| Object::Disk(index as usize)))
    });
    given.or_else(|| dialect.puzzle.object(word.as_bytes()))
}
