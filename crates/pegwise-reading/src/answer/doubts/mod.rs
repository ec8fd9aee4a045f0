//! Why a reading may be wrong. A doubt is raised only where it could change the verdict.

mod recoding;
mod rivals;
mod unread;

use pegwise_model::Puzzle;

use super::blocks::Text;
use super::thread::Reading;
use crate::board::Board;
use crate::claim::Claim;
use crate::findings::Doubt;
use crate::scan::Step;

/// How many moves may be replayed to settle doubts. Those that are left stand.
const MOST_REPLAYED: usize = 1 << 23;
/// So many sentences of one kind are a list.
const LEAST_LIST: u32 = 3;

/// As much of a verdict as a doubt can turn on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Outcome {
    is_solved: bool,
    legal: usize,
    has_illegal: bool,
}

impl Outcome {
    /// Whether it gets so much further than `other` that chance does not explain it.
    fn beats(self, other: Self) -> bool {
        !other.is_solved && (self.is_solved || self.legal > other.legal + 3)
    }
}

pub struct Doubter<'d> {
    text: &'d Text,
    puzzle: &'d Puzzle,
    skips_illegal: bool,
    answer: &'d [usize],
    outcome: Outcome,
    replayed: usize,
}

impl<'d> Doubter<'d> {
    pub fn new(
        text: &'d Text,
        puzzle: &'d Puzzle,
        skips_illegal: bool,
        answer: &'d [usize],
    ) -> Self {
        let outcome = Outcome { is_solved: false, legal: 0, has_illegal: false };
        let mut doubter = Self { text, puzzle, skips_illegal, answer, outcome, replayed: 0 };
        doubter.outcome = doubter.play(doubter.claims(answer));
        doubter
    }

    pub fn is_solved(&self) -> bool {
        self.outcome.is_solved
    }

    pub fn legal(&self) -> usize {
        self.outcome.legal
    }

    pub fn doubts(&mut self, reading: &Reading) -> Vec<Doubt> {
        let (unread, list, names) = (self.unread_lines(), self.unread_list(), self.other_names());
        let guess = self.rival(reading).or_else(|| self.other_labels());
        [guess, unread, list, names, self.open_quote()].into_iter().flatten().collect()
    }

    fn steps(&self, indexes: &'d [usize]) -> impl Iterator<Item = &'d Step> + Clone + use<'d> {
        let text = self.text;
        indexes.iter().map(|&index| &text.steps[index])
    }

    fn claims<'i>(
        &self,
        indexes: &'i [usize],
    ) -> impl Iterator<Item = Claim> + Clone + use<'i, 'd> {
        let text = self.text;
        indexes.iter().map(move |&index| text.steps[index].claim)
    }

    fn play(&mut self, claims: impl Iterator<Item = Claim>) -> Outcome {
        let (mut board, mut legal, mut has_illegal) = (Board::new(self.puzzle), 0, false);
        for claim in claims {
            match board.try_claim(claim) {
                Some(_) => legal += 1,
                None if self.skips_illegal => {}
                None => {
                    has_illegal = true;
                    break;
                }
            }
        }
        self.replayed += self.answer.len() + self.puzzle.disks() + 64;
        Outcome { is_solved: !has_illegal && board.is_solved(), legal, has_illegal }
    }
}
