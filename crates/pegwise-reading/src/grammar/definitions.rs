//! Names that an answer defines for itself, as in "Source (S), Auxiliary (A) and Destination (D)".

use super::cursor::{Cursor, DiskName};
use super::lexicon::Sense;
use super::tokens::{Kind, Token};
use crate::claim::Place;
use crate::names::{Dialect, Names};

/// The first name that a text gives to each peg and each disk. Only three disks have words for
/// their sizes.
#[derive(Default)]
pub struct Definitions {
    by_role: [Option<String>; 3],
    in_order: Vec<String>,
    disks: [Option<String>; 3],
}

impl Definitions {
    /// Takes in any definition that begins here. `text` is what the tokens were cut from.
    pub fn note(&mut self, here: Cursor<'_>, text: &str) {
        let written = |token: Token| text[token.start..token.end].to_owned();
        if self.in_order.is_empty() && here.at(|token| token.has(Sense::PEGS)) {
            self.in_order.extend(listed(here).into_iter().flatten().map(written));
        }
        // Either may come first: `Source (S)` or `S = source peg`.
        let pair = |first: fn(&mut Cursor<'_>) -> Option<Token>,
                    second: fn(&mut Cursor<'_>) -> Option<Token>| {
            let mut it = here;
            let one = first(&mut it)?;
            (it.eat_mark(b"(:=") || it.eat(Sense::FILLER)).then_some(())?;
            while it.eat_if(|token| token.has(Sense::FILLER) && !token.has(Sense::SIDE)) {}
            second(&mut it)
                .filter(|_| it.ends_at(b"),;.") || it.eat(Sense::AND))
                .map(|other| (one, other))
        };
        let found = pair(meaning, name)
            .or_else(|| pair(name, meaning).map(|(name, meaning)| (meaning, name)));
        let Some((meaning, name)) = found else { return };
        let mut it = Cursor { rest: &[meaning], ..here };
        let slot = match (it.disk().and_then(DiskName::number), it.peg().map(|peg| peg.place)) {
            (Some(number), _) => self.disks.get_mut((number as usize).wrapping_sub(1)),
            (_, Some(Place::Peg(index))) => self.by_role.get_mut(usize::from(index)),
            _ => None,
        };
        slot.map(|slot| slot.get_or_insert_with(|| written(name)));
    }

    /// Without those of the pegs.
    pub fn of_disks(self) -> Self {
        Self { disks: self.disks, ..Self::default() }
    }

    /// The names, if the text has a whole set of them that is not the usual one.
    pub fn names(&self, dialect: Dialect<'_>) -> Option<Names> {
        let (pegs, disks) = (dialect.puzzle.pegs(), dialect.puzzle.disks());
        let by_role = self.by_role.iter().cloned().collect::<Option<Vec<_>>>();
        let by_role = by_role.unwrap_or_else(|| self.in_order.clone());
        let is_usual = |name: &String| matches!(name.as_bytes(), [letter] if usize::from(letter - b'A') < pegs);
        let sizes = self.disks.iter().take(disks).cloned().collect::<Option<Vec<_>>>();
        let mut names = Names::new();
        if by_role.len() == pegs && !by_role.iter().all(is_usual) {
            names = names.clone().pegs(by_role).unwrap_or(names);
        }
        if let Some(sizes) = sizes.filter(|sizes| sizes.len() == disks) {
            names = names.clone().disks(sizes).unwrap_or(names);
        }
        let given = dialect.names.cloned().unwrap_or_default();
        Some(given.or(names)).filter(|names| *names != given)
    }
}

fn meaning(it: &mut Cursor<'_>) -> Option<Token> {
    let token =
        it.take(|token| token.has(Sense::SIDE | Sense::ROLE | Sense::SIZE).then_some(*token));
    it.eat(Sense::PEG | Sense::DISK);
    token
}

/// A capital letter, or a word that has no other meaning.
fn name(it: &mut Cursor<'_>) -> Option<Token> {
    it.eat(Sense::PEG | Sense::DISK);
    let is_name = |token: &Token| {
        token.kind == Kind::Letter { is_capital: true }
            || token.kind == Kind::Word && token.senses.is_empty()
    };
    let token = it.take(|token| is_name(token).then_some(*token));
    it.eat(Sense::PEG | Sense::DISK);
    token
}

/// "pegs X, Y and Z", or "the rods are called red, green and blue".
fn listed(mut it: Cursor<'_>) -> Option<Vec<Token>> {
    let pegs = it.dialect.puzzle.pegs();
    (0..4).find_map(|_| {
        it.take(|_| Some(()))?;
        let mut list = it;
        let mut names = vec![name(&mut list)?];
        while names.len() <= pegs && (list.eat_mark(b",") | list.eat(Sense::AND)) {
            names.extend(name(&mut list));
        }
        (names.len() == pegs).then_some(names)
    })
}
