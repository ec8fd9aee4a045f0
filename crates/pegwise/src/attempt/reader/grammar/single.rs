//! A text that should be one move: an item of a list, a cell of a log, or a player's turn.

use pegwise_model::Puzzle;

use super::clauses::{self, Found};
use super::cursor::{Cursor, DiskName, Vocabulary};
use super::fields::{self, Record};
use super::phrase::{self, Phrase, Shape};
use super::plan;
use super::tokens::{self, Token};
use crate::attempt::claim::Claim;
use crate::attempt::names::Names;
use crate::attempt::reader::step::{Layout, Voice};

pub struct MoveReader<'a> {
    vocabulary: Vocabulary<'a>,
    tokens: Vec<Token>,
    found: Vec<Found>,
}

impl<'a> MoveReader<'a> {
    pub fn new(puzzle: &'a Puzzle, names: Option<&'a Names>) -> Self {
        Self { vocabulary: Vocabulary::new(puzzle, names), tokens: Vec::new(), found: Vec::new() }
    }

    /// The move with these parts. The disk's may be empty.
    pub fn cells(&mut self, disk: &str, from: &str, to: &str) -> Option<Claim> {
        let disk = self.cell(disk, |it| match it.rest {
            [] => Some(DiskName::Top),
            _ => fields::disk_value(it),
        })?;
        let (from, to) = (self.cell(from, |it| it.peg())?, self.cell(to, |it| it.peg())?);
        Some(Phrase::new(disk, from, to, Shape::Full).claim)
    }

    /// The move that the text makes, if it makes just one, and whether its disk has an unknown name.
    pub fn item(&mut self, text: &[u8]) -> Option<(Claim, bool)> {
        let Vocabulary { puzzle, names, .. } = self.vocabulary;
        if let Some(claim) = plan::action(text, puzzle) {
            return Some((claim, false));
        }
        tokens::split(text, names, &mut self.tokens);
        let cursor = Cursor { vocabulary: &self.vocabulary, rest: &self.tokens };
        let mut record = Record::default();
        record.read(&mut { cursor });
        let phrase = record
            .phrase()
            .or_else(|| phrase::tuple(&mut { cursor }))
            .or_else(|| phrase::row(&mut { cursor }, |it| it.rest.is_empty()))
            .or_else(|| {
                clauses::read(cursor, Layout::Numbered, &mut self.found);
                let mut made = self.found.iter().filter(|found| found.voice == Voice::Made);
                let first = made.next()?.phrase;
                let route = |phrase: Phrase| (phrase.claim.from, phrase.claim.to);
                let phrase = record.disk.map_or(first, |disk| first.of_disk(disk));
                made.all(|other| route(other.phrase) == route(first)).then_some(phrase)
            })?;
        Some((phrase.claim, phrase.has_unknown_disk))
    }

    fn cell<T>(&mut self, text: &str, read: fn(&mut Cursor<'_>) -> Option<T>) -> Option<T> {
        tokens::split(text.as_bytes(), self.vocabulary.names, &mut self.tokens);
        fields::whole(Cursor { vocabulary: &self.vocabulary, rest: &self.tokens }, read)
    }
}
